"""A task as it is written for TPS, the IOI's Task Preparation System."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path

from askjury.building.languages import languages
from askjury.building.staging import HEADERS, entries
from askjury.engine.errors import InputError
from askjury.engine.files import read_bytes, read_text
from askjury.engine.text import quote
from askjury.interactors.interactor import Interactor
from askjury.interactors.olympiad import GraderJury, ManagerJury, OlympiadJury
from askjury.judging.olympiad.fifos import Wiring

from ..labels import Submission
from ..settings import Settings, read_json
from ..validators import Validator
from .expectations import FULL, TPS
from .generating import Generators, Invocation
from .scoring import Subtask
from .task import MAX_PROCESSES, OlympiadTask, file_name, read_limits
from .tools import find_program
from .tps_data import Listing, read_data, read_mapping

_RUNNERS = ("run.judge.communication.sh", "run.judge.sh")


class TpsTask(OlympiadTask):
    dialect = OlympiadTask.dialect._replace(cpp_standard=17)

    def __init__(self, root: Path, name: str, scratch: Path) -> None:
        super().__init__(root, name, scratch)
        self._config = config = read_json(root / "problem.json")
        if "task_type" in config and "type" not in config:
            config.refuse("task_type", "marks an export for CMS; give the task's own folder")
        self.name, self.title = file_name(config, "name") or name, config.text("title")
        has_manager = config.choice(config.required("type"), "Batch", "Communication") != "Batch"
        self.limits = read_limits(
            config, config.required("time_limit"), config.required("memory_limit")
        )
        self._has_checker = config.flag("has_checker", not has_manager or _always_checks(root))
        self.shows_queries = has_manager
        self._manager = self._needed("grader/manager") if has_manager else None
        if config.flag("has_grader", True):
            self.entry = file_name(config, "grader_name") or "grader"
            files = [file for folder in entries(root / "grader") for file in entries(folder)]
            self.companions = [f for f in files if f.stem == self.entry or f.suffix in HEADERS]
            if not any(file.stem == self.entry for file in files):
                raise InputError(f"{root / 'grader/cpp' / self.entry}.cpp: no such file")
        elif not has_manager:
            config.refuse("has_grader", "is false, and askjury judges only interactive problems")
        self.jury_files = [config.file, *entries(root / "grader")]
        self._stated = read_json(root / "subtasks.json")
        labels = root / "solutions.json"
        self._labels = read_json(labels) if labels.exists() else Settings(None, labels)
        verdicts = {file: self._labels.section(file).text("verdict") for file in self._labels}
        models = [file for file, verdict in verdicts.items() if verdict == "model_solution"]
        self.model = root / "solution" / models[0] if models else None

    def _needed(self, place: str) -> Path:
        path = self.root / place
        is_source = path.suffix in (*languages(), ".sh")
        if is_source and path.is_file():
            return path
        if found := find_program([path.with_suffix("") if is_source or ".exe" in place else path]):
            return found
        raise InputError(f"{path}{'' if path.suffix else '.cpp'}: no such file")

    def statement_files(self) -> list[Path]:
        return [self.root / "statement/index.md"]

    @cached_property
    def interactor(self) -> OlympiadJury:
        checker = self.tool(self._needed("checker/checker")) if self._has_checker else None
        if not self._manager:
            return GraderJury(checker=checker)
        wiring, logs = self._read_run_script()
        return ManagerJury(
            program=self.tool(self._manager),
            arguments=("manager.log",) if logs else (),
            wiring=wiring,
            checker=checker,
            checker_s=self.game_limits.jury_s,
        )

    def _read_run_script(self) -> tuple[Wiring, bool]:
        """How the processes are called, and whether the manager gets the path of a log.

        That differs between the versions of TPS, and only the task's own script tells it.
        """
        processes = self._config.integer("num_processes", 1, MAX_PROCESSES)
        scripts = (self.root / "scripts/templates" / name for name in _RUNNERS)
        if not (script := next(filter(Path.exists, scripts), None)):
            stubs = b"".join(read_bytes(f) for f in self.companions if f.stem == self.entry)
            standard = not re.search(rb"argv\[2\]|args\[1\]", stubs)
            return Wiring(processes, standard, processes > 1, bool(self.entry)), False
        text = read_text(script)
        if not (call := re.search(r'(?m)^[^#\n]*exec\.sh"([^<\n]*)< *(\S+)', text)):
            raise InputError(f"{script}: how it starts the solution is not understood")
        standard = bool(re.search("mgr2sol|m2g", call[2]))
        numbered = bool(re.search(r"\$\{?i\b", re.sub(r"\[.*?\]", "", call[1])))
        return Wiring(processes, standard, numbered, bool(self.entry)), "manager_log" in text

    @cached_property
    def _data(self) -> Listing:
        return read_data(self.root / "gen", self.tool)

    @cached_property
    def _listing(self) -> Listing:
        mapping = self.root / "tests/mapping"
        return read_mapping(mapping) if mapping.exists() else self._data

    @cached_property
    def subtasks(self) -> list[Subtask]:  # type: ignore[override]
        stated, (file, members, _) = self._stated.section("subtasks"), self._listing
        for name in members.keys() - set(stated):
            raise InputError(f"{file}: subtask {quote(name)} is not in subtasks.json")
        subtasks = []
        for name in sorted(stated, key=lambda name: stated.section(name).number("index", 0)):
            own = stated.section(name)
            points = own.number(own.required("score"), 0, least=0)
            if members.get(name):
                subtasks.append(Subtask(name, points, members[name]))
            elif points:
                raise InputError(f"{file}: subtask {quote(name)} has no tests")
        if not subtasks:
            raise InputError(f"{file}: there are no tests")
        return subtasks

    def read_tests(self) -> Mapping[str, Interactor]:
        tests, gen = self.root / "tests", self.root / "gen"
        names = (name for subtask in self.subtasks for name in subtask.tests)
        held = {name: (tests / f"{name}.in", tests / f"{name}.out") for name in names}
        absent = [name for name, (input, _) in held.items() if not input.exists() and gen.is_dir()]
        recipes = {name: self._recipe(name) for name in absent if name in self._data.commands}
        ends = (gen / "input.header", gen / "input.footer")
        header, footer = (read_bytes(file) if file.exists() else b"" for file in ends)
        made = Generators(gen, gen, self.tool, header, footer).inputs(recipes, self.options.jobs)
        return self.juries(held, made)

    def _recipe(self, test: str) -> Invocation:
        command, *arguments = self._data.commands[test]
        if command in ("manual", "copy"):
            folder = self.root / ("gen/manual" if command == "manual" else "gen")
            return Invocation(folder / arguments[0])
        return Invocation(self._needed(f"gen/{command}"), tuple(arguments))

    def validators(self) -> Iterator[Validator]:
        stated = self._stated
        for line in filter(str.strip, stated.words("global_validators")):
            yield self._validator(line, None)
        for name, _, tests, _ in self.subtasks:
            own = stated.section("subtasks").section(name).words("validators")
            for line in filter(str.strip, (*stated.words("subtask_sensitive_validators"), *own)):
                yield self._validator(line.replace("{subtask}", name), tests)

    def _validator(self, line: str, tests: Sequence[str] | None) -> Validator:
        command, *arguments = line.split()
        file = self._needed(f"validator/{command}")
        name = " ".join([file.name, *arguments])
        return Validator(name, partial(self.tool, file), lambda test: arguments, tests=tests)

    def listed_submissions(self) -> list[Submission]:
        found = map(self._submission, self._labels)
        return sorted(found, key=lambda each: each.label != "model_solution")

    def _submission(self, name: str) -> Submission:
        stated = self._labels.section(name)
        word = stated.choice(stated.required("verdict"), *TPS)
        exceptions = stated.section("except")
        for subtask in set(exceptions) - set(self._stated.section("subtasks")):
            exceptions.refuse(subtask, "is no subtask")
        # Authors seldom note that a wrong solution passes the samples.
        labels = [
            (each, TPS[exceptions.choice(each.name, word, *TPS)])
            for each in self.subtasks
            if each.points or each.name in exceptions or TPS[word] is FULL
        ]
        is_right = TPS[word] is FULL and all(label is FULL for _, label in labels)
        return self.submission(self.root / "solution" / name, word, labels, is_right)

    def unjudged(self) -> Iterator[str]:
        held = [file.stem for file in entries(self.root / "tests") if file.suffix == ".in"]
        judged = {name for subtask in self.subtasks for name in subtask.tests}
        for name in sorted({*held, *self._listing.commands} - judged):
            yield f"test {name} is ignored, as it is in no subtask"


def _always_checks(root: Path) -> bool:
    """Early versions of TPS know no `has_checker`, and run the checker after a manager too."""
    script = root / "scripts/internal/problem_data.sh"
    knows_key = script.exists() and "has_checker" in read_text(script)
    return not knows_key and find_program([root / "checker/checker"]) is not None
