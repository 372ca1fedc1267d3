"""Judging a solution on a problem's tests."""

import dataclasses
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Protocol

from askjury.building.program import CompileError, Program
from askjury.engine.errors import InputError, JuryError, MachineError, os_errors
from askjury.engine.protocol.results import reward_of
from askjury.engine.protocol.ruling import Verdict
from askjury.engine.text import quote
from askjury.judging.games import Games, Progress, no_progress
from askjury.judging.juries import Jury
from askjury.judging.options import Solution, StrPath
from askjury.judging.records import Keep, Record
from askjury.judging.results import Result, TestResult
from askjury.judging.watch_buffer import Audience, Voice
from askjury.sources.labels import WHOLE
from askjury.sources.lines import with_other_lines
from askjury.sources.source import Source

from .repeating import repeated
from .report import ReportRecords
from .transcripts import write_transcript

_REPLAYED_S = 30  # A failed game that took longer is not played again for its last lines.


class ResultListener(Protocol):
    """Hears of results as they come, in the suite's order."""

    def run_begins(self, tests: Sequence[str]) -> None: ...

    def test_ended(self, test: TestResult) -> None: ...


def judge_solution(
    source: Source,
    solution: Solution | None,
    progress: Progress = no_progress,
    report: list[Record] | None = None,
    audience: Audience | None = None,
    listener: ResultListener | None = None,
) -> Result:
    """As the source's options say. `report` gets the records of the result's tests, for a page."""
    options = source.options
    source.refuse_unused(options)
    files = options.test_files()
    given = {name: source.jury_on(file) for name, file in files.items()}
    juries = _narrowed(given or source.suite(options.strict), options.only)
    folder, latest = _writable_folder(options.transcripts), ReportRecords()

    def each(place: int, record: Record) -> None:
        if folder and record.transcript:
            run = f"run-{place + 1}" if options.repeat else ""
            path = folder / run / f"{record.result.name}.interaction"
            with os_errors(path.parent):
                path.parent.mkdir(parents=True, exist_ok=True)
            write_transcript(path, record.transcript)
        if listener:
            listener.test_ended(record.result)
        if report is not None:
            latest.add(record)

    def run(seeded: Source, place: int) -> Result:
        def advance(done: int, total: int) -> None:
            progress(place * total + done, (options.repeat or 1) * total)

        latest.clear()
        own = _narrowed(given or seeded.suite(options.strict), options.only) if place else juries
        watched = dataclasses.replace(games, audience=audience)
        if audience and options.repeat:
            audience.hear([(Voice.JUDGE, f"run {place + 1} of {options.repeat}".encode())])
        if listener:
            listener.run_begins(list(own))
        show = partial(each, place)
        tests = play(source, watched, own, options.strict, options.fail_fast, advance, show)
        whole = not options.only and len(tests) == len(own)
        return concluded(source, tests, scored=whole and (not files or source.scores_any_tests()))

    def report_run() -> None:
        if report is not None:
            report[:] = latest.records

    keep = Keep.REPLAY if report is not None else Keep.TRANSCRIPT if folder else Keep.RESULT
    program = ready(source, lambda: source.program(solution))
    if isinstance(program, Result):
        return program
    games = games_of(source, program, keep, own_tests=not files)
    result = _with_warnings(source, program, repeated(source, run, options.fail_fast, report_run))
    if keep:
        return result
    return dataclasses.replace(result, tests=tuple(_with_last_lines(result.tests, games, juries)))


def judge_suite(
    source: Source, build: Callable[[], Program], strict: bool, fail_fast: bool
) -> Result:
    """On the source's own tests, for a caller that shows no game."""
    program, first = ready(source, build), source.suite(strict)
    if isinstance(program, Result):
        return program
    games = games_of(source, program)

    def run(seeded: Source, place: int) -> Result:
        juries = seeded.suite(strict) if place else first
        tests = play(source, games, juries, strict, fail_fast)
        return concluded(source, tests, scored=len(tests) == len(juries))

    return _with_warnings(source, program, repeated(source, run, fail_fast))


def _with_warnings(source: Source, program: Program, result: Result) -> Result:
    of_tests = [f"on {test.name}, {test.warning}" for test in result.tests if test.warning]
    warnings = (*source.check_jury(), *program.warnings, *of_tests[:1])
    return dataclasses.replace(result, warnings=warnings, sample=source.sample.outcome)


def ready(source: Source, build: Callable[[], Program]) -> Program | Result:
    """The program, or the result if it does not compile or the jury is unfit to judge it."""
    try:
        source.check_jury()
    except JuryError as fault:
        return _unplayed(source, Verdict.JE, fault)
    return built(source, build)


def built(source: Source, build: Callable[[], Program]) -> Program | Result:
    """The one place where a compiler's complaint becomes CE."""
    try:
        return build()
    except CompileError as error:
        return _unplayed(source, Verdict.CE, error)


def _unplayed(source: Source, verdict: Verdict, cause: Exception) -> Result:
    sample = source.sample.outcome
    return Result(problem=source.name, verdict=verdict, message=str(cause), sample=sample)


def games_of(
    source: Source, program: Program, keep: Keep = Keep.RESULT, own_tests: bool = True
) -> Games:
    setups = source.setups() if own_tests else {}
    limits = source.limits_for(program)
    if program.debugged:
        limits = limits.for_debugging()
    return Games(program, limits, keep, setups, source.options.jobs)


def play(
    source: Source,
    games: Games,
    juries: Mapping[str, Jury],
    strict: bool,
    fail_fast: bool,
    progress: Progress = no_progress,
    each: Callable[[Record], object] = lambda record: None,
) -> list[TestResult]:
    tests = []
    with closing(games.play_all(juries, progress, fail_fast)) as records:
        for record in with_other_lines(source, games, records, strict):
            each(record)
            tests.append(record.result)
            is_fault = source.stops_at_jury_fault and record.result.verdict is Verdict.JE
            if is_fault or (fail_fast and record.failed):
                break
    return tests


def concluded(source: Source, tests: Sequence[TestResult], scored: bool) -> Result:
    failure = next((test for test in tests if test.verdict is not Verdict.AC), None)
    verdict, message = (failure.verdict, failure.message) if failure else (Verdict.AC, "")
    points: dict[str, float] = {}
    # A score that counts a jury's failure against the solution would be wrong.
    if scored and all(test.verdict is not Verdict.JE for test in tests):
        try:
            grades = source.grades({test.name: test for test in tests})
            points = {name: round(float(grade.score), 9) for name, grade in grades.items()}
        except JuryError as error:
            verdict, message = Verdict.JE, str(error)
    score, best = points.pop(WHOLE, None), source.full_score()
    if score is not None and best and not source.lower_is_better:
        reward = reward_of(verdict, score / best)
    else:
        reward = min((test.reward for test in tests), default=0) if verdict is Verdict.AC else 0.0
    return Result(
        problem=source.name,
        verdict=verdict,
        reward=reward,
        message=message,
        score=score,
        groups=points,
        tests=tuple(tests),
    )


def _with_last_lines(
    tests: Sequence[TestResult], games: Games, juries: Mapping[str, Jury]
) -> Sequence[TestResult]:
    """An interactor's dialogue is not recorded on direct pipes. So the first failure is played
    again, and recorded. Its verdict stands, and the lines are shown only if they end in the
    same one."""
    first = next((test for test in tests if test.verdict is not Verdict.AC), None)
    if not first or first.wall_s > _REPLAYED_S or next(iter(juries.values())).is_referee:
        return tests
    recorded = dataclasses.replace(games, keep=Keep.TRANSCRIPT)
    (again,) = recorded.play_all({first.name: juries[first.name]})
    lines = again.result.last_lines if again.result.verdict is first.verdict else ()
    return [dataclasses.replace(t, last_lines=lines) if t is first else t for t in tests]


def _narrowed(juries: Mapping[str, Jury], only: Sequence[str]) -> Mapping[str, Jury]:
    for name in only:
        if name not in juries:
            example = next(iter(juries))
            raise InputError(f"there is no test {quote(name)}; the first is {quote(example)}")
    return {name: jury for name, jury in juries.items() if name in only or not only}


def _writable_folder(folder: StrPath | None) -> Path | None:
    if folder is None:
        return None
    with os_errors(f"{folder}: cannot be made a folder"):
        Path(folder).mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK | os.X_OK):
        raise MachineError(f"{folder}: the folder cannot be written to")
    return Path(folder)
