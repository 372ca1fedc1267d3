"""Playing fresh tests on all cores."""

import tempfile
import time
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from askjury.engine.protocol.ruling import Verdict
from askjury.engine.text import shorten
from askjury.judging.games import Games
from askjury.judging.juries import Jury
from askjury.judging.records import Record
from askjury.judging.sprints import Sprints
from askjury.sources.making import Candidate, Clues, InvalidTest, Recipe, Test
from askjury.sources.own import OwnSource
from askjury.sources.source import Source
from askjury.system.folders import empty_folder
from askjury.system.native import own_core
from askjury.system.workers import Pool, run_jobs


@dataclass(frozen=True)
class Played:
    test: Test
    record: Record

    @property
    def verdict(self) -> Verdict:
        return self.record.result.verdict

    @property
    def cost(self) -> float:
        return sum(self.record.result.queries.values())

    @property
    def clues(self) -> Clues:
        return Clues(self.record.transcript, self.record.fixed_test, self.record.chosen)

    @property
    def length(self) -> int:
        """Of the test and the dialogue together, in bytes."""
        transcript = self.record.transcript
        return len(self.test.text) + (len(transcript.data) if transcript else 0)


class Job(NamedTuple):
    """Its tests are played, up to the first failure. Its recipes are only made."""

    number: int
    candidates: Sequence[Candidate]
    is_suspect: bool = False
    """Its tests are likely to fail."""


class Done(NamedTuple):
    what: Played | Test | InvalidTest
    seconds: float

    @property
    def has_failed(self) -> bool:
        return isinstance(self.what, Played) and self.what.record.failed


class Arena:
    def __init__(self, source: Source, games: Games, models: Mapping[str, Games]) -> None:
        """A test that one of the `models` fails too is invalid, and so held against nobody."""
        games = replace(games, limits=replace(games.limits, in_bulk=True))
        self._source, self.maker, self._games, self._models = source, source.maker, games, models
        source.build_jury()
        self.knows_scores = isinstance(source, OwnSource)
        """Whether a score is a share of full marks. In a package, a lower one may be better."""
        self._sprints = None
        if isinstance(source, OwnSource) and source.only_computes:
            self._sprints = Sprints(games, source, source.options.strict)
        self.count = 0
        """Of the games that `played` has given."""
        self._pool: Pool | None = None

    @contextmanager
    def keeping_workers(self) -> Iterator[None]:
        """For many short runs."""
        try:
            with Pool() as self._pool:
                yield
        finally:
            self._pool = None

    def run(self, jobs: Iterable[Job]) -> Generator[tuple[Job, list[Done]], None, None]:
        return run_jobs(self._do, jobs, self._games.jobs, pool=self._pool)

    def played(self, tests: Iterable[Test], until: Verdict | None = None) -> list[Played]:
        """The valid ones, in order, up to the first that gets the verdict `until`."""
        games: dict[int, Played] = {}
        ends: list[int] = []
        numbered = enumerate(takewhile(lambda _: not ends, tests))
        jobs = (Job(number, [test], is_suspect=True) for number, test in numbered)
        for job, ((game, _),) in self.run(jobs):
            if isinstance(game, Played):
                games[job.number] = game
                if game.verdict is until:
                    ends.append(job.number)
        kept = [games[number] for number in sorted(games) if not ends or number <= min(ends)]
        self.count += len(kept)
        return kept

    def diagnosed(self, game: Played) -> Played:
        """With the cause of a deadlock. That takes further games, so only one failure gets it."""
        if not game.record.needs_diagnosis:
            return game
        with tempfile.TemporaryDirectory() as folder:
            jury = self._source.jury_for(game.test, Path(folder))
            return replace(game, record=self._games.diagnose(game.record, jury))

    def _do(self, job: Job) -> list[Done]:
        with own_core():  # Once for all its games.
            outcomes = self._sprinted(job)
            for each in job.candidates[len(outcomes) :]:
                if outcomes and outcomes[-1].has_failed:
                    break
                started = time.monotonic()
                outcomes.append(Done(self._what_comes_of(each), time.monotonic() - started))
        return outcomes

    def _sprinted(self, job: Job) -> list[Done]:
        """The first few, or none."""
        tests = [each for each in job.candidates if isinstance(each, Test)]
        if not self._sprints or job.is_suspect or len(tests) < len(job.candidates):
            return []
        outcomes = []
        for test, record in zip(tests, self._sprints.play(tests), strict=False):
            outcomes.append(Done(_played(test, record), record.result.wall_s))
            if record.failed:
                break
        return outcomes

    def _what_comes_of(self, candidate: Candidate) -> Played | Test | InvalidTest:
        try:
            return self._make(candidate) if isinstance(candidate, Recipe) else self._play(candidate)
        except InvalidTest as cause:
            return cause

    def _make(self, recipe: Recipe) -> Test:
        """As text, which is quicker to read again than its values are to send."""
        return self.maker.make(recipe)._replace(parsed=None)

    def _play(self, test: Test) -> Played:
        with empty_folder() as folder:
            jury = self._source.jury_for(test, folder)
            if (record := self._games.play("", jury)).failed:
                self._check_models(jury, test)
        return _played(test, record)

    def _check_models(self, jury: Jury, test: Test) -> None:
        for name, games in self._models.items():
            if (result := games.play("", jury).result).verdict is not Verdict.AC:
                cause = shorten(" ".join(result.message.split()), 90)
                raise InvalidTest(
                    f"the package's own {name} fails a generated test of size {test.size} too"
                    f" ({result.verdict}: {cause}), so it may break the constraints or need an"
                    " answer file"
                )


def _played(test: Test, record: Record) -> Played:
    if record.failed and record.fixed_test and not (test.adaptive or record.result.rival):
        test = test._replace(text=record.fixed_test.encode())  # It lists the jury's choices.
    return Played(test._replace(parsed=None), record)
