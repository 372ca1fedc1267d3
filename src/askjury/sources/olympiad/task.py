"""What the layouts of olympiad tasks have in common, once their settings are read."""

import dataclasses
import os
import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from askjury.building.build import check_encoding
from askjury.building.folders import prepare_sources
from askjury.building.languages import C_FAMILY, Dialect, Language, languages
from askjury.building.preparing import as_source, prepare
from askjury.building.program import CompileError, Program
from askjury.building.staging import HEADERS, Files, read_file
from askjury.building.tuning import TUNING, Tuning, tuned
from askjury.engine.errors import InputError, JuryError
from askjury.engine.text import quote
from askjury.interactors.interactor import Interactor
from askjury.interactors.olympiad import OlympiadJury
from askjury.judging.options import Solution
from askjury.judging.results import TestResult
from askjury.system.limits import Limits
from askjury.system.tools import without_windows_marks

from ..labels import AC, Grade, Rule, Submission, grades_of
from ..package import Package, with_files
from ..programs import UNKNOWN_LANGUAGE
from ..settings import Settings
from .generating import fingerprint
from .scoring import Subtask
from .tools import build_tool

MAX_TESTS, MAX_PROCESSES = 100_000, 64


class OlympiadTask(Package):
    dialect = Dialect(macros=("EVAL",), properties=("eval",))  # As in CMS.
    answer_suffixes = (".ans", ".out")
    subtasks: Sequence[Subtask]
    companions: Sequence[Path] = ()
    """The graders or stubs of all languages, and the headers."""
    entry = ""
    """The stem of those graders, such as `grader` or `stub`. Empty if it has none."""
    model: Path | None = None
    jury_files: Sequence[Path] = ()
    """Files that a generated answer depends on: the settings, and a manager's script."""

    @property
    @abstractmethod
    def interactor(self) -> OlympiadJury: ...

    def tool(self, file: Path) -> Program:
        return build_tool(file, self.dialect)

    def juries(
        self, held: Mapping[str, tuple[Path, Path]], made: Mapping[str, Path]
    ) -> dict[str, Interactor]:
        """From the inputs and answers that the task holds, and the inputs that were generated.

        An answer that it holds for one of those may be for an older input.
        """
        juries = {}
        for name, files in held.items():
            groups = tuple(each.name for each in self.subtasks if each.name and name in each.tests)
            jury = dataclasses.replace(self.interactor, groups=groups if self.points() else None)
            juries[name] = (
                with_files(jury, made[name]) if name in made else with_files(jury, *files)
            )
        return juries

    def model_solution(self, test: str) -> Program:
        if not self.model:
            raise InputError(
                f"{self.root}: test {test} has no answer, and there is no model solution to make it"
            )
        return self.prepare(self.model, sandbox=False)

    def answer_sources(self) -> object:
        return fingerprint(self.root, [*self.jury_files, *filter(None, [self.model])])

    def points(self) -> Mapping[str, float]:
        return {each.name: each.points for each in self.subtasks if each.name}

    def grades(self, results: Mapping[str, TestResult]) -> dict[str, Grade]:
        return grades_of({each.name: each.earned(results) for each in self.subtasks})

    def full_score(self) -> float | None:
        return round(float(sum(each.points for each in self.subtasks)), 9)

    def submission(
        self, file: Path, label: str, wanted: Sequence[tuple[Subtask, Rule]], is_right: bool
    ) -> Submission:
        rules = [Rule(permitted=AC)] if is_right else []
        for subtask, rule in wanted:
            name = subtask.name and f"subtask {subtask.name}"
            rules.append(dataclasses.replace(rule, tests=name, members=frozenset(subtask.tests)))
        path, build = Path(os.path.relpath(file, self.root)).as_posix(), partial(self.prepare, file)
        lack = f"has no {self.entry}" if file.suffix in languages() else UNKNOWN_LANGUAGE
        return Submission(path, label, rules, build, obstacle="" if self.can_build(file) else lack)

    def can_build(self, solution: Path) -> bool:
        language = languages().get(solution.suffix)
        return bool(language and (not self.entry or self._grader(language)))

    def _grader(self, language: Language) -> Path | None:
        known = languages()
        graders = (file for file in self.companions if file.stem == self.entry)
        return next((file for file in graders if known.get(file.suffix) == language), None)

    def included(self, language: Language) -> Files:
        files = list(filter(None, [self._grader(language)]))
        if language.name in C_FAMILY:
            files += [file for file in self.companions if file.suffix in HEADERS]
        return {file.name: without_windows_marks(read_file(file)) for file in files}

    def prepare(self, solution: Solution, sandbox: bool) -> Program:
        if self.entry and (source := as_source(solution)):
            return self._prepare_with_grader(*source, sandbox)
        return prepare(solution, sandbox, dialect=self.dialect)

    def _prepare_with_grader(self, path: Path, language: Language, sandbox: bool) -> Program:
        if not (grader := self._grader(language)):
            have = " ".join(file.name for file in self.companions if file.stem == self.entry)
            raise InputError(
                f"{path}: the task has no {self.entry} in {language.name}, only {have}"
            )
        files, name = dict(self.included(language)), self.name + grader.suffix
        # Graders find the solution by the task's name. One that is only linked with it does not,
        # so there it keeps its own name, and compiler errors point to the user's file.
        if language.name in C_FAMILY and name.encode() not in files[grader.name]:
            name = name if path.stem == self.entry else path.stem + grader.suffix
        check_encoding(path, path.name)
        if language.name == "python":  # Only a main file's syntax is checked.
            with tuned(Tuning()):
                prepare(path, sandbox)
        files[name] = read_file(path)
        try:
            return prepare_sources(files, grader, language, grader.name, sandbox, self.dialect)
        except CompileError as error:
            said = str(error).partition("does not compile:")[2]
            if said and _fails_alone(grader, files, name, language, said):
                raise JuryError(f"{grader}: it does not compile:{said}") from None
            raise CompileError(f"{path.name} does not compile:{said}" if said else error) from None


def _fails_alone(grader: Path, files: Files, solution: str, language: Language, said: str) -> bool:
    """Whether this compiler error is the grader's own, whatever the solution and --flags."""
    if language.name == "python":
        return f'{grader.name}", line' in said
    first = re.search(r"(?m)^(?:\./)?(.*):\d+:\d+: (?:fatal )?error", said)
    apart = language.name in C_FAMILY and solution.encode() not in files[grader.name]
    return apart and not TUNING.get().flags and bool(first and first[1] == grader.name)


def file_name(config: Settings, key: str, default: str = "") -> str:
    if not re.fullmatch(r"(\w[^/\0]{0,100})?", name := config.text(key, default)):
        config.refuse(key, f"is {quote(name)}, which cannot be the name of a file")
    return name


def read_limits(config: Settings, time_key: str, memory_key: str) -> Limits:
    return Limits(config.number(time_key, 0, least=0.001), config.integer(memory_key, 0, 2**20))
