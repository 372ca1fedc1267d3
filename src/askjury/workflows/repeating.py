"""Playing a suite several times, for a solution that does not always do the same."""

import dataclasses
from collections import Counter
from collections.abc import Callable

from askjury.engine.protocol.ruling import Verdict
from askjury.judging.repeats import Failure, RepeatedTest, Repeats, Run, Spread
from askjury.judging.results import Result, TestResult
from askjury.sources.source import Source


def repeated(
    source: Source,
    play: Callable[[Source, int], Result],
    fail_fast: bool,
    chosen: Callable[[], object] = lambda: None,
) -> Result:
    """As often as the source's options say. `play` gets a run's source and its place.

    The result is that of the first run that the solution failed, or else of the first JE, or else
    of the first. `chosen` is called after each run that is that one so far.
    """
    options = source.options
    runs: list[Run] = []
    histories: dict[str, _TestHistory] = {}
    shown: tuple[int, Result] | None = None
    for place in range(options.repeat or 1):
        seed = options.seed + place if source.has_seeds and not options.tests else None
        result = play(source if seed is None else source.with_seed(seed), place)
        runs.append(Run(seed, result.verdict, result.score))
        for test in result.tests:
            histories.setdefault(test.name, _TestHistory()).add(test, seed)
        if not shown or _severity(result) > _severity(shown[1]):
            shown = place, result
            chosen()
        if fail_fast and result.verdict is not Verdict.AC:
            break
    assert shown
    if options.repeat is None:
        return shown[1]
    counted = [run for run in runs if run.verdict is not Verdict.JE]
    passed = sum(run.verdict is Verdict.AC for run in counted)
    repeats = Repeats(
        runs=tuple(runs),
        shown=shown[0],
        passed=passed,
        counted=len(counted),
        pass_rate=passed / len(counted) if counted else None,
        scores=Spread.of([run.score for run in counted]),
        tests=tuple(history.total(name) for name, history in histories.items()),
    )
    return dataclasses.replace(shown[1], repeats=repeats)


def _severity(result: Result) -> int:
    return {Verdict.AC: 0, Verdict.JE: 1}.get(result.verdict, 2)


class _TestHistory:
    """Of one test. It keeps no results, which may be many and long."""

    def __init__(self) -> None:
        self._counts: Counter[Verdict] = Counter()
        self._firsts: dict[Verdict, tuple[int | None, str]] = {}
        self._scores: list[float | None] = []

    def add(self, test: TestResult, seed: int | None) -> None:
        self._counts[test.verdict] += 1
        if test.verdict is not Verdict.AC:
            self._firsts.setdefault(test.verdict, (seed, test.message))
        if test.verdict is not Verdict.JE:
            # An interactor gives a failed game no score. Leaving it out would raise the mean.
            self._scores.append(test.score if test.verdict is Verdict.AC else test.score or 0.0)

    def total(self, name: str) -> RepeatedTest:
        counts = self._counts
        failures = (Failure(kind, counts[kind], *first) for kind, first in self._firsts.items())
        scores = Spread.of(self._scores) if any(self._scores) else None
        return RepeatedTest(name, counts.total(), counts[Verdict.AC], tuple(failures), scores)
