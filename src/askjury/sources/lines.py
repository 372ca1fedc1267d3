"""Playing accepted tests again with other choices of the jury's.

Work is counted in short games. Only a slow solution meets the cap on its CPU time first.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from askjury.engine.errors import JuryError
from askjury.engine.protocol.ruling import Verdict
from askjury.engine.search.lines import Chosen, Walk, advanced, every_line, long_lines
from askjury.engine.testdata.instances import Instance
from askjury.judging.games import Games
from askjury.judging.records import Record
from askjury.judging.referees import RefereeJury
from askjury.system.workers import run_jobs

from .own import OwnSource
from .source import Source

_MESSAGES_A_GAME, _VALUES_A_GAME = 300, 5000  # Each costs about as much as starting a solution.
_SHARES = 2  # Not the number of cores, so that every machine plays the same games.
_SEARCHED_TESTS = 3  # In each share, evenly spread from the largest down.


class Effort(NamedTuple):
    every: float
    """The work for trying every line."""
    search: float
    """That for a search, where the lines are too many."""
    cpu_s: float


_PLAIN, _ADAPTIVE, _STRICT = Effort(100, 0, 6), Effort(200, 100, 20), Effort(1000, 200, 80)


class LineSearch:
    """On one test, from a record that has `chosen`. It plays, so use it in a worker only."""

    def __init__(self, source: Source, games: Games, first: Record) -> None:
        assert isinstance(source, OwnSource)
        assert first.chosen
        self._source, self._games, self._first = source, games, first.chosen
        self.worst = first
        """The failure, or else the game with the lowest score, given the most queries of any."""
        self.test: Instance | None = None
        """That of `worst`, unless it is still the first game."""
        self.played, self.work, self.cpu_s = 0, 0.0, 0.0
        self.complete = False
        """Whether the solution has won every line."""

    def run(self, effort: Effort, seed: int = 0) -> None:
        problem, first, cpu_s = self._source.rulebook.jury, self._first, self.cpu_s + effort.cpu_s
        if not self.complete:
            most = max(0, int(effort.every / _work_of(first)))
            self._follow(every_line(problem, first, most), effort.every, cpu_s)
        if effort.search > 0 and not self.complete:
            self._follow(long_lines(problem, first, Random(seed)), effort.search, cpu_s)

    def _follow(self, walk: Walk, work: float, cpu_s: float) -> None:
        game, work = None, self.work + work
        while not self.worst.failed:
            try:
                test = self._source.caller.patiently(partial(advanced, walk, game))
            except JuryError as fault:  # Under other choices, the jury fails before it reads.
                result = replace(self.worst.result, verdict=Verdict.JE, message=str(fault))
                self.worst = Record(replace(result, score=None))
                return
            if isinstance(test, bool):
                self.complete = test
                return
            if self.work >= work or self.cpu_s >= cpu_s or not (game := self._play(test)):
                return

    def _play(self, test: Instance) -> Chosen | None:
        before = self.worst.result
        record = self._games.play(before.name, RefereeJury(self._source, test, strict=False))
        result = record.result
        self.played += 1
        self.work += _work_of(record.chosen or self._first)
        self.cpu_s += result.cpu_s
        if record.failed or (result.score or 0) < (before.score or 0):
            self.worst, self.test = record, test
        if not record.failed:
            kinds = {**before.queries, **result.queries}
            most = {k: max(before.queries.get(k, 0), result.queries.get(k, 0)) for k in kinds}
            self.worst = replace(self.worst, result=replace(self.worst.result, queries=most))
        return record.chosen


def _work_of(game: Chosen) -> float:
    messages = sum(line.messages for line in game.lines)
    values = game.tokens + sum(each.length for each in game.test.rounds)
    values += sum(len(line.taken) for line in game.lines)
    return 1 + messages / _MESSAGES_A_GAME + values / _VALUES_A_GAME


def with_other_lines(
    source: Source, games: Games, records: Iterable[Record], strict: bool
) -> Iterator[Record]:
    """Each test's worst game. From the first in which the jury chose, they wait for the suite's
    end, as the work goes to the smallest tests first."""
    held: list[Record] = []
    for record in records:
        if held or record.chosen:
            held.append(record)
            if record.result.verdict is Verdict.JE:
                break
        else:
            yield record
    if not held:
        return
    assert isinstance(source, OwnSource)
    twins: dict[object, list[Record]] = {}  # Tests that differ only in their choices.
    if source.rulebook.jury.scored or not any(record.failed for record in held):
        for record in held:
            if record.chosen:
                values = tuple((each.entries, each.ruled_out) for each in record.chosen.test.rounds)
                twins.setdefault(values, []).append(record)
    groups = sorted(twins.values(), key=lambda group: _rank(group[0]))
    effort = _STRICT if strict else _ADAPTIVE if source.problem.adaptive else _PLAIN
    count = min(_SHARES, len(groups))
    shares = [groups[start::count] for start in range(count)]
    each = Effort(*(amount / max(1, count) for amount in effort))
    job = partial(_search_share, source, replace(games, audience=None), each, shares)
    found: dict[str, Record] = {}
    for _, results in run_jobs(job, range(count), games.jobs) if count else ():
        for record, test in results:
            found[record.result.name] = _shown(source, games, record, test)
    yield from (found.get(record.result.name, record) for record in held)


def _rank(record: Record) -> tuple[int, float]:
    assert record.chosen
    return record.chosen.test.size, record.chosen.fewest_games * _work_of(record.chosen)


def _search_share(
    source: OwnSource,
    games: Games,
    effort: Effort,
    shares: Sequence[Sequence[list[Record]]],
    share: int,
) -> list[tuple[Record, Instance | None]]:
    groups, work = shares[share], effort.every
    searches = [LineSearch(source, games, first) for first, *_ in groups]

    def run(search: LineSearch, every: float, searched: float) -> None:
        if source.rulebook.jury.scored or not any(each.worst.failed for each in searches):
            left_s = effort.cpu_s - sum(each.cpu_s for each in searches)
            search.run(Effort(every, searched, left_s), source.options.seed)

    for search in searches:
        run(search, work, 0)
        work -= search.work
    unfinished = [each for each in searches if not each.complete]
    chosen = unfinished[:: -math.ceil(len(unfinished) / _SEARCHED_TESTS) or 1]
    for search in reversed(chosen):
        run(search, 0, effort.search / len(chosen))
    found = []
    for search, (_, *others) in zip(searches, groups, strict=True):
        for record in (search.worst, *others):
            if search.complete:
                record = replace(record, result=replace(record.result, choices="all"))
            found.append((record, search.test if record.failed else None))
    return found


def _shown(source: OwnSource, games: Games, record: Record, failed: Instance | None) -> Record:
    """A failure gets what any other does: an audience, and the cause of a deadlock."""
    if not failed:
        return record
    jury = RefereeJury(source, failed, strict=False)
    if games.audience:
        games.play_watched(record.result.name, jury, record.result.verdict)
    return games.diagnose(record, jury) if record.needs_diagnosis else record
