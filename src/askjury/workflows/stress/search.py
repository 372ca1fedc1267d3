"""Looking for a failure, by several strands that share the effort.

The next job comes from the strand that is furthest behind its share. Against the clock, effort is
time, and an outcome is learnt as it arrives. With a number of games, effort is counted, and
outcomes are learnt in the order of their jobs and only when the plan needs one. Then neither the
clock nor the number of workers bears on what is played. Every search begins in that way, so that an
easy bug always shows on the same test.
"""

import math
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from askjury.judging.games import Progress
from askjury.sources.making import Candidate, InvalidTest, Test
from askjury.system.workers import WAIT

from .arena import Arena, Done, Job, Played
from .climb import Climb
from .exhaustive import Exhaustive
from .findings import Findings
from .repetition import Repetition
from .strands import Strand, strands_by_chance
from .supply import Scope, Supply

_BATCH_S = 0.1
_COUNTED_BATCH, _COUNTED_JOBS = 6, 12  # Short games in a job, and jobs that are planned ahead.
_BYTES_A_GAME = 5000  # So much dialogue or test costs about as much as starting a solution.
_HEAD_START, _HEAD_START_GAMES = 0.2, 40
_DRY = 60  # After so many draws in a row that find no new test, a strand rests.


class _Found(Exception):
    pass


@dataclass
class _Account:
    """Of one strand."""

    strand: Strand
    spent: float = 0.0
    """Effort over share, with an estimate for its running jobs."""
    usual: float = 0.0
    """The effort of one game lately."""
    batch: int = 1
    running: int = 0
    misses: int = 0
    made: deque[Test] = field(default_factory=deque)
    """By workers, and not yet played."""

    @property
    def waits(self) -> bool:
        return self.strand.waits or bool(self.running and not self.usual)


class Search:
    def __init__(
        self, arena: Arena, scope: Scope, seed: int, seconds: float, games: int | None
    ) -> None:
        self._arena, self._seconds, self._most_games = arena, seconds, games or math.inf
        self._is_counted, self._has_head_start, rng = True, True, Random(seed)
        self._supply = supply = Supply(arena.maker, scope)
        self._exhaustive, self._climb = Exhaustive(supply, 18), Climb(supply, 30, rng)
        strands = [self._exhaustive, *strands_by_chance(supply, rng), self._climb]
        self._accounts = [_Account(strand) for strand in strands]
        self._repetition = Repetition()
        self._running: dict[int, tuple[Job, _Account | None, float]] = {}
        self._arrived: dict[int, list[Done]] = {}
        self._planned = self._reserved = 0
        self._first_lost: float = math.inf
        """The number of the first job that was not played to its end."""
        self._woken_at = -1
        self._started = math.inf
        """When the first job ended. On a slow machine, workers may take long to start."""
        self.found = Findings(arena.knows_scores)
        self.ended_early = False
        """Whether it ran out of new tests."""

    @property
    def randomised(self) -> bool:
        return self._repetition.differs

    @property
    def chooses(self) -> bool:
        return self._exhaustive.chooses

    @property
    def exhausted_size(self) -> int | None:
        """Lines of choices can only be gone through against a solution that repeats itself."""
        return None if self.randomised and self.chooses else self._supply.exhausted

    def run(self, progress: Progress) -> None:
        """`progress` is told percents."""
        with suppress(_Found):
            for job, outcomes in self._arena.run(self._jobs(progress)):
                self._arrived[job.number] = outcomes
                self._started = min(self._started, time.monotonic())

    def _jobs(self, progress: Progress) -> Iterator[Job]:
        while True:
            if self._has_head_start and self._is_past_head_start():
                self._end_head_start()
            while self._arrived and not self._is_counted:
                self._learn(min(self._arrived))
            progress(int(100 * min(self._done(), 1)), 100)
            if job := self._next_job():
                yield job
            elif not self._running:
                self._exhaustive.draw()  # It may find that a size has no further test.
                self._claim()
                return
            elif self._is_counted:
                while (oldest := min(self._running)) not in self._arrived:
                    yield WAIT
                self._learn(oldest)
            else:
                yield WAIT

    def _is_past_head_start(self) -> bool:
        games, is_timed = self.found.games, self._most_games == math.inf
        done = self._time_used() if is_timed else games / self._most_games
        return games >= _HEAD_START_GAMES or done >= _HEAD_START

    def _end_head_start(self) -> None:
        self._has_head_start = False
        if self._most_games == math.inf:  # From now on, effort is in seconds.
            self._is_counted = False
            self._running = {key: (job, of, 0.0) for key, (job, of, _) in self._running.items()}
            for account in self._accounts:
                account.spent, account.usual, account.batch = 0.0, 0.0, 1

    def _done(self) -> float:
        return max(self._time_used(), self.found.games / self._most_games)

    def _time_used(self) -> float:
        return max(0, time.monotonic() - self._started) / self._seconds

    def _is_over(self) -> bool:
        is_late = self._time_used() >= 1 and self.found.games > 0
        return is_late or self._reserved >= self._most_games

    def _next_job(self) -> Job | None:
        """None if an outcome must be learnt first, or the search is over."""
        if self._is_counted and len(self._running) >= _COUNTED_JOBS:
            return None
        if any(outcomes[-1].has_failed for outcomes in self._arrived.values()):
            return None
        while not self._is_over():
            if replays := self._repetition.replays(self.found.games):
                return self._job(None, replays)
            ready = self._with_tests_left()
            if ready and (self._is_counted or any(not each.waits for each in ready)):
                account = min(ready, key=self._turn)
                if account.waits:
                    return None
                with self._supply.maker.making_many():
                    batch = self._batch(account)
                if batch:
                    return self._job(account, batch)
            elif self._running:
                return None
            elif self._woken_at < self.found.games:  # A strand may only have been unlucky.
                self._woken_at = self.found.games
                self._claim()
                for account in self._accounts:
                    account.misses = 0
            else:
                replays = self._repetition.last_replays()
                self.ended_early = not replays
                return self._job(None, replays) if replays else None
        return None

    def _turn(self, account: _Account) -> tuple[bool, float]:
        """Against the clock, no worker should idle for a strand that waits."""
        return account.waits and not self._is_counted, account.spent

    def _with_tests_left(self) -> list[_Account]:
        if self._supply.has_nothing_new(self._supply.scope.sizes[-1]):
            return []
        ready = [each for each in self._accounts if each.misses < _DRY or each.made]
        if self._has_head_start:
            return [each for each in ready if not each.strand.starts_late] or ready
        return ready

    def _batch(self, account: _Account) -> list[Candidate]:
        started, strand, batch = time.monotonic(), account.strand, list[Candidate]()
        length = min(account.batch, self._most_games - self._reserved)
        if account.made:
            while account.made and len(batch) < length:
                batch.append(account.made.popleft())
            return batch
        misses = 0
        while len(batch) < length and account.misses < _DRY and not strand.waits:
            if not (drawn := strand.draw()):
                misses, account.misses = misses + 1, account.misses + 1
            elif isinstance(drawn[0], Test):
                account.misses = 0
            batch += drawn
        effort = misses / 10 if self._is_counted else time.monotonic() - started
        account.spent += effort / strand.share
        return batch

    def _job(self, account: _Account | None, batch: Sequence[Candidate]) -> Job:
        job = Job(self._planned, batch[: int(min(len(batch), self._most_games - self._reserved))])
        if len(job.candidates) < len(batch):
            self._first_lost = min(self._first_lost, job.number)
        estimate = 0.0
        if account:
            estimate = account.usual * len(batch) / account.strand.share
            account.spent += estimate
            account.running += 1
        self._running[job.number] = job, account, estimate
        self._planned += 1
        self._reserved += len(job.candidates)
        return job

    def _learn(self, number: int) -> None:
        (job, account, estimate), outcomes = self._running[number], self._arrived.pop(number)
        for candidate, (outcome, _) in zip(job.candidates, outcomes, strict=False):
            if isinstance(outcome, Played):
                assert isinstance(candidate, Test)
                self._note(outcome, account)
                if account:
                    account.strand.learn(candidate, outcome)
                continue
            self._reserved -= 1
            if isinstance(outcome, InvalidTest):
                self._supply.scope.refuse(candidate.size, outcome)
            elif account and self._supply.fresh(outcome):
                account.made.append(outcome)
            if account:
                account.misses = 0 if account.made else account.misses + 1
        if account:
            self._charge(account, estimate, outcomes)
        del self._running[number]
        self._claim()

    def _claim(self) -> None:
        accepted = min(self._first_lost, self._planned, *self._running)
        self._exhaustive.claim(self._planned, int(accepted))

    def _charge(self, account: _Account, estimate: float, outcomes: list[Done]) -> None:
        if self._is_counted:
            effort, job_effort = sum(_counted(each) for each in outcomes), float(_COUNTED_BATCH)
        else:
            effort, job_effort = sum(each.seconds for each in outcomes), _BATCH_S
        account.spent += effort / account.strand.share - estimate
        account.running -= 1
        account.usual = effort / len(outcomes) + 1e-9
        fitting = round(job_effort / account.usual)
        account.batch = max(1, min(fitting, 2 * account.batch, account.strand.longest_batch))

    def _note(self, game: Played, account: _Account | None) -> None:
        self.found.add(game)
        if game.record.failed:
            raise _Found
        self._repetition.observe(game)
        self._supply.repeats_tests = self.randomised
        self._exhaustive.observe(game)
        self._climb.observe(game, is_own=account is not None and account.strand is self._climb)
        for each in self._accounts:  # This game may have given a dry strand something to do.
            each.misses = min(each.misses, _DRY - 1)


def _counted(outcome: Done) -> float:
    return 1 + outcome.what.length / _BYTES_A_GAME if isinstance(outcome.what, Played) else 1
