"""Playing a package's solutions against its own jury, built and started as its system does.

Each solver must pass every test, and get the same replies there as from askjury's jury. Each wrong
solution must fail some test. If none catches it, other choices of the jury's and the suites of
other seeds are searched.

A package's jury takes long to start. So askjury's own jury plays most of the tiny tests. It also
picks the tests that may catch a wrong solution, and the package only confirms them.
"""

import math
import os
import re
import shutil
import tempfile
from collections.abc import Generator, Iterable
from contextlib import closing
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple, cast

from askjury.building.program import Program
from askjury.engine.errors import InputError, MachineError
from askjury.engine.protocol.ruling import Verdict
from askjury.engine.protocol.transcript import JURY, SOLUTION, Transcript
from askjury.engine.protocol.transports import NextRun, Recorded
from askjury.engine.sizes import TINY
from askjury.engine.text import quote
from askjury.judging.games import Games
from askjury.judging.records import Keep
from askjury.judging.results import TestResult
from askjury.sources.function_calls import tokens_said
from askjury.sources.labels import icpc_class
from askjury.sources.opening import open_source
from askjury.sources.own import OwnSource
from askjury.sources.source import Source
from askjury.system.conventions import RUNS_SCRIPTS
from askjury.system.workers import run_jobs

from . import icpc_groups
from .contents import Contents
from .data import Secret, sample_tests, secret_tests
from .forms import Form
from .solutions import Labelled, built_alone, lost_lines, own_results, single_file_hint
from .statement import Warn
from .tree import UniqueNames, write_folder

_OTHER_SEEDS = 20
_SMALL_TEST = 10_000  # Characters. Recording a long game would take several times as long.
_SAFE_SHARE = 1 / 3  # Of the time that a system allows, as its machines may be slower or busier.


class TrialGame(NamedTuple):
    test: Secret
    result: TestResult
    jury_s: float
    """CPU."""
    difference: str
    """What askjury's own jury does otherwise."""


def tried(source: OwnSource, form: Form, contents: Contents, warn: Warn) -> Contents:
    """With the tests that it lacked. Raises `InputError` if the package would misjudge."""
    with tempfile.TemporaryDirectory(prefix="askjury-") as scratch:
        if not RUNS_SCRIPTS:
            warn("the package's scripts cannot run here, so askjury's own jury played its trial")
            return _PackageTrial(source, form, source, Path(scratch), warn).run(contents)
        if not shutil.which("python3"):
            raise MachineError("a package starts its jury with `python3`, which is not on the PATH")
        write_folder(form.files(source, contents), root := Path(scratch, "package"))
        with open_source(root) as package:
            package.build_jury()
            return _PackageTrial(source, form, package, Path(scratch), warn).run(contents)


class _PackageTrial:
    def __init__(
        self, source: OwnSource, form: Form, package: Source, scratch: Path, warn: Warn
    ) -> None:
        self._source, self._form, self._package = source, form, package
        self._scratch, self._warn = scratch, warn
        self._unaudited = copy(source)
        self._unaudited.options = replace(source.options, strict=False)

    def run(self, contents: Contents) -> Contents:
        programs = {
            each: built_alone(self._package, each.file, self._scratch)
            for each in contents.solutions
        }
        solvers = {each.file: program for each, program in programs.items() if each.is_right}
        tests = [*contents.tests]
        samples = [Secret(*sample) for sample in sample_tests(self._source).items()]
        tiny = [test for test in tests if test.name.startswith(TINY)]
        one_of_each_size = {test.name.rpartition("-")[2]: test for test in tiny}.values()
        spared = [test for test in tiny if test not in one_of_each_size]
        for program in solvers.values():  # The package then shows what goes wrong.
            results = list(own_results(self._source, program, spared))
            spared = [t for t, r in zip(spared, results, strict=True) if r.verdict is Verdict.AC]
        self._check_solvers(solvers, [*samples, *(test for test in tests if test not in spared)])
        for each, program in programs.items():
            if not (each.is_right or self._catching(each, program, tests)):
                tests.append(self._new_test(each, program, tests))
        if added := tests[len(contents.tests) :]:
            self._check_solvers(solvers, added)
        solutions = contents.solutions
        if self._form.marks_partial_solutions and self._source.rulebook.jury.scored:
            solutions = [
                each._replace(partial=not each.is_solver and self._passes_part(program, tests))
                for each, program in programs.items()
            ]
        return contents._replace(tests=tests, solutions=solutions)

    def _check_solvers(self, solvers: dict[Path, Program], tests: list[Secret]) -> None:
        slowest: list[tuple[Path, TrialGame]] = []
        for file, program in solvers.items():
            # One solver's dialogues show whether the two juries agree.
            with closing(self._games(program, tests, compare=not slowest)) as games:
                passed = [self._passed(file, game) for game in games]
            slowest.append((file, max(passed, key=_seconds)))
        for file, game in slowest:
            if self._is_tight(game):  # Once more, unrecorded and with no other game beside it.
                (alone,) = self._games(solvers[file], [game.test])
                if self._is_tight(alone):
                    self._warn_of_time(file, alone)

    def _passed(self, solver: Path, game: TrialGame) -> TrialGame:
        if game.result.verdict is not Verdict.AC:
            cause = " ".join(game.result.message.split())
            raise self._refusal(
                f"in the package, the solver {solver.name} gets {game.result.verdict} on test"
                f" {game.test.name}: {cause}{single_file_hint(solver)}"
            )
        if game.difference:
            raise self._refusal(
                f"on test {game.test.name}, {game.difference}. The package runs on"
                f" {shutil.which('python3')}, and each Python orders a set in its own way; sort"
                " sets before use, and read nothing but the test and the files beside the jury"
            )
        return game

    def _catching(self, wrong: Labelled, program: Program, tests: list[Secret]) -> Secret | None:
        """A test on which it fails as its label says, and which the package rejects too."""
        with closing(own_results(self._source, program, tests)) as results:
            for test, result in zip(tests, results, strict=True):
                if icpc_class(result.verdict) == icpc_class(wrong.verdict):
                    (game,) = self._games(program, [test])
                    if game.result.verdict is not Verdict.AC:
                        return test
        return None

    def _new_test(self, wrong: Labelled, program: Program, tests: list[Secret]) -> Secret:
        seen, seed = {test.text for test in tests}, self._source.options.seed
        seeds = range(seed + 1, seed + 1 + _OTHER_SEEDS)
        suites = (secret_tests(cast(OwnSource, self._source.with_seed(each))) for each in seeds)
        for suite in chain([lost_lines(self._source, program, tests)], suites):
            fresh = [test for test in suite if test.text not in seen]
            seen.update(test.text for test in fresh)
            if found := self._catching(wrong, program, fresh):
                names = UniqueNames(test.name for test in tests)
                return found._replace(name=names.new(f"catches-{wrong.file.stem}"))
        remedy = single_file_hint(wrong.file) or "; add one with --test, or correct its label"
        raise self._refusal(
            f"none of {len(seen)} tests gives {wrong.file.name} its {wrong.verdict}{remedy}"
        )

    def _passes_part(self, program: Program, tests: list[Secret]) -> bool:
        """Whether it passes any group, or without groups any test."""
        results = zip(tests, own_results(self._source, program, tests), strict=True)
        passed = {test.text for test, result in results if result.verdict is Verdict.AC}
        if not self._source.points():
            return bool(passed)
        folders = icpc_groups.folders(self._source, tests)
        return any(all(test.text in passed for test in folder.tests) for folder in folders)

    def _games(
        self, program: Program, tests: Iterable[Secret], compare: bool = False
    ) -> Generator[TrialGame, None, None]:
        """In the package, as they end. Equal tests are played once."""
        different = {test.text: test for test in tests}.values()
        with closing(run_jobs(partial(self._play, program, compare), different, None)) as finished:
            for test, game in finished:
                if game.result.verdict is Verdict.JE:
                    cause = _jury_fault(game.result.message)
                    raise self._refusal(f"in the package, the jury fails on {test.name}: {cause}")
                yield game

    def _play(self, program: Program, compare: bool, test: Secret) -> TrialGame:
        """In a worker, whose only children are the processes of this game."""
        # The package's adversary does less work, and so may choose other replies.
        recorded = compare and not test.adaptive and len(test.text) < _SMALL_TEST
        keep = Keep.TRANSCRIPT if recorded else Keep.RESULT
        with tempfile.TemporaryDirectory(dir=self._scratch) as folder:
            (file := Path(folder, "test.in")).write_bytes(test.text.encode())
            jury, before = self._package.jury_on(file), _children_s()
            record = Games(program, self._package.game_limits, keep).play(test.name, jury)
            jury_s = _children_s() - before - record.result.cpu_s
        difference = ""
        if recorded and record.transcript and not (record.failed or record.transcript.is_cut):
            difference = self._difference(test, record.transcript)
        return TrialGame(test, record.result, jury_s, difference)

    def _difference(self, test: Secret, accepted: Transcript) -> str:
        """Replays the solver's side of this game to askjury's own jury, and compares."""
        referee = self._unaudited.referee(test.text)
        try:
            ruling = referee.play(Recorded(accepted.sides(SOLUTION)))
        except NextRun:
            return "askjury's jury runs the solution more often than the package's"
        said = (tokens_said(each, JURY) for each in (referee.recording.transcript(), accepted))
        for ours, theirs in zip(*said, strict=False):
            if ours != theirs:
                return f"the package's jury says {quote(theirs)} where askjury's says {quote(ours)}"
        if ruling.verdict is not Verdict.AC:
            return f"the package accepts a game to which askjury gives {ruling.verdict}"
        return ""

    @property
    def _clock_s(self) -> float:
        return self._form.clock_s(self._package.game_limits.cpu_s)

    def _is_tight(self, game: TrialGame) -> bool:
        return _seconds(game) > _SAFE_SHARE * self._clock_s

    def _warn_of_time(self, solver: Path, game: TrialGame) -> None:
        limit = math.floor(self._source.problem.time_limit) + 1
        while _seconds(game) > _SAFE_SHARE * self._form.clock_s(limit):
            limit += 1
        self._warn(
            f"on test {game.test.name}, {solver.name} takes {game.result.cpu_s:.2f} s and the jury"
            f" {game.jury_s:.2f} s. {self._form.system} gives TLE when both together take"
            f" {self._clock_s:g} s, as they may on a slower machine; `time_limit={limit}` is safer"
        )

    def _refusal(self, cause: str) -> InputError:
        return InputError(f"{self._source.name} cannot be exported: {cause}")


def _seconds(game: TrialGame) -> float:
    return game.result.cpu_s + game.jury_s


def _children_s() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _jury_fault(message: str) -> str:
    """The jury's own line, without the scratch folder in which it ran."""
    if report := re.search(r"(?m)^\W*JE (.*)", message):
        message = report[1]
    elif "Traceback" in message:
        message = message.strip().splitlines()[-1]
    cause = " ".join(re.sub(r"(/[^':,]*/|[^\s']*)jury/(__init__\.py, )?", "", message).split())
    if "No such file" in cause or "No module named" in cause:
        cause += (
            "; there it has only the standard library, its relative imports, and the files that its"
            " strings name in full, which it must find from `__file__`"
        )
    return cause
