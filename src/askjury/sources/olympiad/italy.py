"""The italy_yaml layout, as CMS imports it and as task-maker fills it from sources."""

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cached_property, partial
from pathlib import Path
from statistics import fmean

from askjury.building.languages import languages
from askjury.building.staging import HEADERS, entries, read_file, staged
from askjury.engine.errors import InputError
from askjury.engine.files import read_bytes, read_text
from askjury.engine.text import quote
from askjury.interactors.interactor import Interactor
from askjury.interactors.olympiad import GraderJury, ManagerJury, OlympiadJury
from askjury.judging.olympiad.fifos import Wiring
from askjury.judging.olympiad.grader_game import FileNames
from askjury.system.tools import without_windows_marks

from ..labels import Rule, Submission
from ..settings import Settings, read_settings, read_toml
from ..validators import Validator
from .cases_gen import read_cases
from .expectations import FULL, TASK_MAKER
from .gen_file import WRITTEN_BY_TASK_MAKER, default_validator, read_gen
from .gen_toml import read_gen_toml
from .generating import Generators, Invocation
from .plan import GENERATOR, VALIDATED_FILE, VALIDATOR, Plan
from .scoring import Subtask, stated_subtasks, summed
from .task import MAX_PROCESSES, MAX_TESTS, OlympiadTask, file_name, read_limits
from .tools import find_program

_CHECK = re.compile(r"@check-([\w-]+):(.*)")
_INPUT = re.compile(r"input(0|[1-9]\d{0,5})\.txt")
_SOURCES = (".c", ".cpp", ".py", ".java", ".pas", ".rs", ".go", ".js", ".kt", ".cs", ".hs", ".php")
_SCORING = ("score_type", "score_type_parameters", "n_input")
_ITALIAN = {GENERATOR: "gen/generatore", VALIDATOR: "gen/valida"}
_CONSTRAINTS = ("gen/limiti.yaml", "gen/constraints.yaml")


class ItalyTask(OlympiadTask):
    def __init__(self, root: Path, name: str, scratch: Path) -> None:
        super().__init__(root, name, scratch)
        self._config = config = _read_config(root)
        self._for_cms = config.file.name == "task.yaml"
        if self._for_cms:
            self.name = file_name(config, "name" if "name" in config else "nome_breve") or name
        else:  # task-maker uses the folder's name. A zip with no top folder gives its own.
            self.name = name if root.parent == scratch.parent else root.resolve().name
        self.title = config.text("title", config.text("nome"))
        time_key = config.required("time_limit", "timeout")
        self.limits = read_limits(config, time_key, config.required("memory_limit", "memlimit"))
        self._manager = self._find("check/manager", "cor/manager")
        self.shows_queries = bool(self._manager)
        self._read_kind()
        self.jury_files = [config.file]
        self._plan = self._read_plan()
        self._names, self.subtasks = self._read_scoring()

    @cached_property
    def model(self) -> Path | None:  # type: ignore[override]
        files = entries(self.root / "sol")
        named = (file for file in files if file.stem in ("solution", "soluzione"))
        return max(filter(self.can_build, named), key=lambda f: f.suffix == ".cpp", default=None)

    def _find(self, *places: str) -> Path | None:
        return find_program(self.root / place for place in places)

    def _read_kind(self) -> None:
        config = self._config
        for key in ("output_only", "output_only_testcases", "output_optional_testcases"):
            if config.raw(key) not in (None, False, ""):
                config.refuse(key, "is set, and tasks with submitted outputs are not supported")
        if controller := self._find("check/controller", "cor/controller"):
            raise InputError(f"{controller}: tasks with a controller are not supported")
        # task-maker takes either name in either kind of task.
        files = entries(self.root / "sol")
        stems = {file.stem for file in files if file.suffix in _SOURCES}
        names = ("stub", "grader") if self._manager else ("grader", "stub")
        self.entry = next((name for name in names if name in stems), "")
        if graders := [f for f in files if f.stem == self.entry and f.suffix in _SOURCES]:
            self.companions = graders + [file for file in files if file.suffix in HEADERS]
        elif not self._manager:
            raise InputError(
                f"{config.file}: the task has neither check/manager nor sol/grader.*,"
                " and askjury judges only interactive problems"
            )
        processes = config.integer("num_processes", 1, MAX_PROCESSES)
        kinds = ("fifo_io", "std_io") if graders and self._for_cms else ("std_io", "fifo_io")
        standard = config.choice("user_io", *kinds) == "std_io"
        self._wiring = Wiring(processes, standard, numbered=processes > 1, stubbed=bool(graders))
        defaults = ("input.txt", "output.txt") if self._for_cms else ("", "")
        self._file_names = FileNames(
            file_name(config, "infile", defaults[0]), file_name(config, "outfile", defaults[1])
        )

    def _read_plan(self) -> Plan:
        toml, cases, gen = (self.root / "gen" / name for name in ("gen.toml", "cases.gen", "GEN"))
        only_toml = toml.exists() and not (cases.exists() or gen.exists())
        if only_toml or self._config.file.name == "task.toml":
            return read_gen_toml(toml, self.name)
        return read_cases(cases) if cases.exists() else read_gen(gen)

    def _read_scoring(self) -> tuple[list[str], list[Subtask]]:
        config, plan = self._config, self._plan
        stated = self._for_cms and all(key in config for key in _SCORING)
        count = len(plan.tests) or max(self._input_numbers(), default=-1) + 1
        if "n_input" in config and self._for_cms:
            count = config.integer("n_input", 0, MAX_TESTS)
        if plan.tests and count != len(plan.tests) and not stated:
            listed = f"gen/{plan.file.name} lists {len(plan.tests)} tests"
            config.refuse("n_input", f"is {count}, and {listed}")
        if not (names := [f"{place:03}" for place in range(count)]):
            raise InputError(f"{self.root / 'input'}: there are no tests, and no gen/GEN lists any")
        if not self._for_cms:
            return names, self._task_makers_subtasks(names)
        if not stated:
            return names, plan.subtasks() or [summed(config.number("total_value", 100), names)]
        subtasks = stated_subtasks(config, names)
        if len(subtasks) == len(plan.sections) and subtasks[0].name:
            pairs = zip(subtasks, plan.subtasks(), strict=True)
            subtasks = [subtask._replace(name=named.name) for subtask, named in pairs]
        return names, subtasks

    def _task_makers_subtasks(self, tests: list[str]) -> list[Subtask]:
        config, subtasks = self._config, self._plan.subtasks() or [summed(100, tests)]
        sums = len(subtasks) == 1 and config.file.name != "task.toml"
        if "score_type" in config:
            sums = config.choice("score_type", "min", "GroupMin", "sum", "Sum").lower() == "sum"
        return [subtask._replace(share=fmean if sums else min) for subtask in subtasks]

    def _input_numbers(self) -> list[int]:
        found = (_INPUT.fullmatch(file.name) for file in entries(self.root / "input"))
        return sorted(int(each[1]) for each in found if each)

    def statement_files(self) -> list[Path]:
        files = [*entries(self.root / "statement"), *entries(self.root / "testo")]
        texts = [file for file in files if file.suffix in (".md", ".tex", ".pdf")]
        return sorted(texts, key=lambda file: file.stem != "english")

    @cached_property
    def interactor(self) -> OlympiadJury:
        if self._manager:
            return ManagerJury(program=self.tool(self._manager), wiring=self._wiring)
        checker = self._find("check/checker", "cor/correttore")
        return GraderJury(checker=self.tool(checker) if checker else None, names=self._file_names)

    def read_tests(self) -> Mapping[str, Interactor]:
        root = self.root
        held = {
            name: (root / f"input/input{place}.txt", root / f"output/output{place}.txt")
            for place, name in enumerate(self._names)
        }
        listed = self._plan.tests if len(self._plan.tests) == len(held) else {}
        due = {name: self._recipe(name) for name in listed if self._generates(name, held[name][0])}
        constraints = self._existing(*_CONSTRAINTS)
        generators = Generators(root / "gen", root, self.tool, copied_to_cwd=constraints)
        return self.juries(held, generators.inputs(due, self.options.jobs))

    def _generates(self, test: str, held: Path) -> bool:
        """CMS imports input/ as it is. To task-maker, that is only what an earlier run left."""
        if self._for_cms or not held.exists():
            return not held.exists()
        file, arguments = self._plan.tests[test]
        if arguments is None:
            return (self.root / file).is_file()
        return bool((generator := self._program(file)) and generator.suffix in languages())

    def _existing(self, *names: str) -> list[Path]:
        return [self.root / name for name in names if (self.root / name).is_file()]

    def _program(self, place: Path) -> Path | None:
        if place.suffix and (self.root / place).is_file():
            return self.root / place
        return self._find(str(place), *filter(None, [_ITALIAN.get(place)]))

    def _recipe(self, test: str) -> Invocation:
        file, arguments = self._plan.tests[test]
        if arguments is None:
            return Invocation(self.root / file)
        if not (generator := self._program(file)):
            place, name = (self.root / file).parent, file.name if file.suffix else f"{file.name}.*"
            raise InputError(f"{place}: test {test} is missing, and so is {name}")
        return Invocation(generator, arguments)

    def validators(self) -> Iterator[Validator]:
        """A subtask's validator sees the tests that it includes, too."""
        plan = self._plan
        if not plan.sections or len(plan.tests) != len(self._names):
            yield from self._validator(default_validator(0), 0, None)
            return
        for place, subtask in enumerate(plan.subtasks()):
            if call := plan.sections[place].validator:
                yield from self._validator(call, place, subtask)

    def _validator(self, call: Invocation, place: int, subtask: Subtask | None) -> list[Validator]:
        """None, if the task does without the default one."""
        if not (file := self._program(call.file)):
            if call.file != VALIDATOR:
                raise InputError(f"{self.root / call.file}: no such validator")
            return []
        arguments, common = call.arguments or (), [f"TM_SUBTASK={place}"]
        if subtask and subtask.name != str(place):
            common.append(f"TM_SUBTASK_NAME={subtask.name}")
        given = self._existing(*_CONSTRAINTS, "gen/gen.toml")
        folder = staged({each.name: without_windows_marks(read_bytes(each)) for each in given})
        validator = Validator(
            " ".join([file.name, *(word for word in arguments if word != VALIDATED_FILE)]),
            partial(self.tool, file),
            arguments=lambda test: arguments,
            tests=subtask.tests if subtask else None,
            files=lambda test: folder,
            variables=lambda test: [*common, f"TM_TESTCASE={int(test) if test.isdigit() else 0}"],
            input_name=VALIDATED_FILE,
        )
        return [validator]

    def listed_submissions(self) -> Iterator[Submission]:
        for file in sorted(entries(self.root / "sol"), key=lambda file: file != self.model):
            if file.stem in ("grader", "stub") or file.suffix not in (*_SOURCES, *languages()):
                continue
            words, labels = self._labels(file)
            if file == self.model and not labels:
                words, labels = ["accepted"], [(each, FULL) for each in self.subtasks]
            full = {subtask.name for subtask, label in labels if label is FULL}
            yield self.submission(file, ", ".join(words), labels, len(full) == len(self.subtasks))

    def _labels(self, file: Path) -> tuple[list[str], list[tuple[Subtask, Rule]]]:
        """From comments such as `@check-accepted: small large`."""
        text = read_file(file).decode(errors="replace") if file.is_file() else ""
        words, labels = dict[str, None](), []
        for word, patterns in _CHECK.findall(text):
            if word not in TASK_MAKER:
                raise InputError(f"{file}: {quote(f'@check-{word}')} is no label")
            words[word] = None
            for pattern in patterns.replace("*/", " ").split():
                if not (matched := [s for s in self.subtasks if fnmatchcase(s.name, pattern)]):
                    raise InputError(
                        f"{file}: its label names {quote(pattern)}, which is no subtask"
                    )
                labels += [(subtask, TASK_MAKER[word]) for subtask in matched]
        return list(words), labels

    def unjudged(self) -> Iterator[str]:
        absent = [key for key in _SCORING if key not in self._config]
        if self._for_cms and absent and "score_type_parameters" not in absent:
            yield f"task.yaml lacks {absent[0]}, so score_type_parameters is ignored, as in CMS"
        for place in self._input_numbers():
            if place >= len(self._names):
                yield f"input/input{place}.txt is ignored, as the task has {len(self._names)} tests"


def _read_config(root: Path) -> Settings:
    """task-maker writes task.yaml from one of the others, unless its mark has been removed."""
    toml, original, plain = (root / f"task.{end}" for end in ("toml", "yaml.orig", "yaml"))
    if toml.exists():
        return read_toml(toml)
    is_derived = not plain.exists() or WRITTEN_BY_TASK_MAKER in read_text(plain)
    return read_settings(original if original.exists() and is_derived else plain)
