"""A problem with its own interactor program, whatever its format. Each format is a subclass."""

import dataclasses
import os
import tempfile
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NoReturn

from askjury.building import cache
from askjury.building.folders import language_of, prepare_sources
from askjury.building.languages import USUAL, Dialect, Language, languages, usual_suffix
from askjury.building.preparing import as_source, prepare
from askjury.building.program import CompileError, Program
from askjury.building.staging import Files, read_file
from askjury.engine.errors import InputError, JuryError, MachineError
from askjury.engine.files import read_bytes
from askjury.engine.protocol.ruling import Verdict
from askjury.interactors.interactor import Interactor
from askjury.judging.games import Games
from askjury.judging.options import Options, Solution
from askjury.system.limits import Limits

from .labels import Submission
from .making import Candidate, Recipe
from .missing_tests import Made, identity, kept, make_answers
from .programs import UNKNOWN_LANGUAGE
from .source import About, Source
from .validators import Validator

DEFAULT_LIMITS = Limits(cpu_s=2.0, memory_mib=2048)
MEASURING_S = 20.0
_NO_ANSWER = Path(os.devnull)


class Package(Source):
    limits = DEFAULT_LIMITS
    dialect = USUAL
    """The C++ standard and the macros with which its own judge builds."""
    time_limit_for: Callable[[float], float] | None = None
    """If it states no time limit: the limit that follows from the slowest right run."""
    answer_suffixes: Sequence[str] = (".ans",)
    """For a test that is given with --test."""

    def __init__(self, root: Path, name: str, scratch: Path) -> None:
        """Each format goes on to read its name and its limits. `scratch` is an empty folder."""
        self.root, self.name, self.scratch = root, name, scratch

    @property
    @abstractmethod
    def interactor(self) -> Interactor:
        """Not yet given a test. `with_files` gives it one."""

    @abstractmethod
    def read_tests(self) -> Mapping[str, Interactor]:
        """By name, in order. It is called once, and may generate inputs."""

    def model_solution(self, test: str) -> Program | None:
        """To make the answer of this test, and any others that are missing."""
        return None

    def answer_sources(self) -> object:
        """What a made answer depends on, beside its input and the builds of the two programs."""
        return self.interactor.passes

    def included(self, language: Language) -> Files:
        """What is added to every solution in this language."""
        return {}

    def why_refused(self, source: Path, language: Language) -> str:
        """Why its own system would not take this submission, which must then not get AC."""
        return ""

    def validators(self) -> Iterable[Validator]:
        return ()

    def listed_submissions(self) -> Iterable[Submission]:
        """With those that cannot be run, or have no label. A model solution comes first."""
        return ()

    def statement_files(self) -> Iterable[Path]:
        """The preferred one first. They need not exist."""
        return ()

    def statement(self) -> str:
        """The first that is text, or else where to find one that is not."""
        present = [file for file in self.statement_files() if file.is_file()]
        for file in present:
            if file.suffix in (".md", ".tex", ".txt"):
                text = read_bytes(file).decode("utf-8-sig", "replace")
                return "\n".join(text.splitlines()) + "\n"
        for file in present:
            if file.suffix in (".pdf", ".html"):
                return f"The statement is in the package's {file.relative_to(self.root)}.\n"
        return ""

    @cached_property
    def tests(self) -> Mapping[str, Interactor]:
        juries = dict(self.read_tests())
        due = [name for name, jury in juries.items() if _lacks_answer(jury)]
        if not (due and (model := self._model(due[0]))):
            return juries

        def make(names: list[str], folder: Path) -> Made:
            return make_answers(self, model, {name: juries[name] for name in names}, folder)

        builds = [identity(each, self.root) for each in (model, self.interactor.program)]
        common = builds, self.answer_sources()
        answers = kept({n: (common, cache.file_digest(juries[n].input)) for n in due}, make)
        return juries | {n: dataclasses.replace(juries[n], answer=answers[n]) for n in due}

    def _model(self, test: str) -> Program | None:
        try:
            return self.model_solution(test)
        except CompileError as error:
            raise JuryError(f"the model solution has to make the answers: {error}") from None

    def suite(self, strict: bool) -> Mapping[str, Interactor]:
        return self.tests

    def jury_on(self, test: Path) -> Interactor:
        """Its answer is not kept in the cache, as `stress` makes thousands."""
        answers = *map(test.with_suffix, self.answer_suffixes), Path(f"{test}.a")
        jury = with_files(self.interactor, test, *answers)
        if not (_lacks_answer(jury) and (model := self._model(test.stem))):
            return jury
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        ((_, answer),) = make_answers(self, model, {test.stem: jury}, folder)
        return dataclasses.replace(jury, answer=answer)

    def jury_for(self, test: Candidate, folder: Path) -> Interactor:
        file = Path(tempfile.mkdtemp(dir=folder), "test.in")
        file.write_bytes(self.maker.make(test).text if isinstance(test, Recipe) else test.text)
        return self.jury_on(file)

    def build_jury(self) -> None:
        _ = self.interactor

    def own_maker(self) -> NoReturn:
        raise InputError(
            f"{self.name} cannot make fresh tests, so this needs --generator PROGRAM: a source file"
            " or an executable that gets SEED and SIZE as its arguments, and prints one test"
        )

    def rejection(self, test: Path) -> str | None:
        causes = ((each.name, each.cause(built, "", test)) for each, built in self._validators)
        return next((f"{name} says: {cause}" for name, cause in causes if cause), None)

    def checks_tests(self) -> bool:
        return bool(self._validators)

    @cached_property
    def _validators(self) -> list[tuple[Validator, Program]]:
        """Those that can check a fresh test."""
        return [(each, each.build()) for each in self.validators() if each.build and not each.tests]

    def refuse_unused(self, options: Options, makes_tests: bool = False) -> None:
        if options.strict or (options.seed and not makes_tests):
            raise InputError("--strict and --seed are for askjury's own problems only")

    def faults(self) -> Sequence[str]:
        inputs, faults = {name: jury.input for name, jury in self.tests.items()}, []
        for validator in self.validators():
            try:
                faults += validator.rejections(inputs, self.options.jobs)
            except MachineError:
                raise
            except InputError as error:  # Such as Python 2. The solutions can still be checked.
                faults.append(str(error))
        if not self.solvers():
            faults.append("there is no accepted submission")
        return list(dict.fromkeys(faults))

    def submissions(self) -> list[Submission]:
        runnable = [each for each in self.listed_submissions() if each.rules and not each.obstacle]
        return sorted(runnable, key=lambda each: not each.is_right)

    def warnings(self) -> Iterator[str]:
        yield from self.unjudged()
        if not (validators := list(self.validators())):
            yield "there is no input validator"
        for name in (each.name for each in validators if not each.build):
            yield f"{name} {UNKNOWN_LANGUAGE}, and was not run"
        for each in self.listed_submissions():
            if cause := each.obstacle if each.rules else "has no label":
                yield f"{each.path} {cause}, and was not run"

    def about(self) -> About:
        about = super().about()
        if not self.time_limit_for:
            return about
        limits = {**about.limits, "CPU": "not stated; it follows from the package's own solutions"}
        return dataclasses.replace(
            about, limits=limits, summary={**about.summary, "time_limit": None}
        )

    @cached_property
    def game_limits(self) -> Limits:
        limits = self.options.limits(self.limits)
        derive = self.time_limit_for if self.options.time_limit is None else None
        if derive and (times := list(self._times(dataclasses.replace(limits, cpu_s=MEASURING_S)))):
            return dataclasses.replace(limits, cpu_s=derive(max(times)))
        return limits

    def _times(self, generous: Limits) -> Iterator[float]:
        """The CPU of each run that must be in time."""
        for submission in self.submissions():
            juries = {n: jury for n, jury in self.tests.items() if submission.must_be_in_time(n)}
            try:
                program = submission.prepare(False) if juries else None
            except MachineError:  # Leaving this one out would give another limit.
                raise
            except (CompileError, InputError):  # `verify` reports these.
                continue
            if program:
                games = Games(program, generous, setups=self.setups(), jobs=self.options.jobs)
                tests = (
                    each.result for each in games.play_all(juries, fail_fast=submission.is_right)
                )
                yield from (test.cpu_s for test in tests if test.verdict is not Verdict.TLE)

    def prepare(self, solution: Solution, sandbox: bool) -> Program:
        if source := as_source(solution):
            path, language = source
            if cause := self.why_refused(path, language):
                raise CompileError(f"{path.name}: {cause}")
            if self.included(language):
                name = path.stem + usual_suffix(path.suffix, languages())
                return self.prepare_files({name: read_file(path)}, path, sandbox)
        return prepare(solution, sandbox, dialect=self.dialect)

    def prepare_files(
        self,
        files: Files,
        place: Path,
        sandbox: bool,
        language: Language | None = None,
        entry: str = "",
        dialect: Dialect | None = None,
    ) -> Program:
        language = language or language_of(files, place)
        files = self.with_included(files, place, language)
        return prepare_sources(files, place, language, entry, sandbox, dialect or self.dialect)

    def with_included(self, files: Files, place: Path, language: Language) -> Files:
        return {**files, **self.included(language)}


def _lacks_answer(jury: Interactor) -> bool:
    return jury.needs_answer and jury.answer == _NO_ANSWER


def with_files(interactor: Interactor, input: Path, *answers: Path) -> Interactor:
    """The first of the answer files that exists counts. Without one, the answer is empty."""
    answer = next((_readable(file) for file in answers if os.path.lexists(file)), _NO_ANSWER)
    return dataclasses.replace(interactor, input=_readable(input), answer=answer)


def _readable(file: Path) -> Path:
    if file.is_file() and os.access(file, os.R_OK):
        return file.absolute()
    missing = "a symbolic link to nothing" if file.is_symlink() else "no such file"
    raise InputError(f"{file}: {'not a readable file' if file.exists() else missing}")
