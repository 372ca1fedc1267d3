"""Making a failing test of a jury function smaller.

It drops cases, bisects sizes, deletes entries and simplifies values, and goes round again while
any of that helps. An edited test is rehearsed, and where an earlier value has changed a later
call's bounds, the later value moves to the nearest legal one. So every candidate is a legal test.
Only one that is simpler than the best so far is played, so it ends.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from random import Random
from typing import Any

from askjury.engine.errors import JuryError
from askjury.engine.mistakes import authors_fault
from askjury.engine.protocol.choices import MOST_CHOICES, Choices
from askjury.engine.protocol.domains import Row
from askjury.engine.protocol.tape import Call, Entry, Tape, Totals, Unfit
from askjury.engine.settings import Interactive

from .choosing import drawn_choices
from .instances import Instance, Round, rehearse
from .mutations import fitted
from .simplifying import SHORT_LIST, simpler, simplest, stretches, without
from .values import drawn

Parts = list[list[Entry]]
"""A test's entries: first those outside any case, and then those of each case."""
Place = tuple[int, int, object]
"""Where an entry is in `Parts`, and the kind of its call."""
Oracle = Callable[[Iterable[Instance]], "Instance | None"]
"""Plays these tests, and gives the first on which the solution fails as before."""

_REDRAWS = 3
_LISTED = Row(range(MOST_CHOICES + 1), 0, 0, "choices")


def shrink(problem: Interactive, instance: Instance, first_failure: Oracle) -> None:
    _Shrinker(problem, instance, first_failure).run()


class _Shrinker:
    def __init__(self, problem: Interactive, instance: Instance, first_failure: Oracle) -> None:
        self._problem, self._best, self._first_failure = problem, instance, first_failure
        self._rng = Random(0)

    def run(self) -> None:
        for role, shrink_at in (("size", self._lower), ("", self._simplify)):
            before = None
            while before is not self._best:
                before = self._best
                while self._try(self._fewer_cases()):
                    pass
                for place, (call, value) in self._entries():
                    if call.role == role:
                        shrink_at(place, call.domain, value)

    @property
    def _parts(self) -> Parts:
        if self._best.counted:
            return [[], *([*each.entries, *_choices(each)] for each in self._best.rounds)]
        by_case = defaultdict(list)
        cases = 0
        for entry in self._best.rounds[0].entries:
            by_case[entry.call.case].append(entry)
            cases = entry.value[0] if entry.call.role == "count" else cases
        by_case[0] += _choices(self._best.rounds[0])
        return [by_case[case] for case in range(cases + 1)]

    def _entries(self) -> Iterator[tuple[Place, Entry]]:
        """Those of the best test, which may change on the way."""
        best, parts, case, place = self._best, self._parts, 0, 0
        while case < len(parts):
            if place < len(parts[case]):
                yield (case, place, parts[case][place].call.kind), parts[case][place]
                place += 1
            else:
                case, place = case + 1, 0
            if best is not self._best:
                best, parts = self._best, self._parts

    def _try(self, edits: Iterable[Parts]) -> bool:
        complexity = _complexity(self._best)
        built = (
            each for each in map(self._built, edits) if each and _complexity(each) < complexity
        )
        found = self._first_failure(built)
        self._best = found or self._best
        return found is not None

    def _built(self, parts: Parts) -> Instance | None:
        """Each call takes the next entry of its own kind, so a shorter loop shifts no other."""
        queues: dict[Any, deque[Any]] = defaultdict(deque)
        for case, entries in enumerate(parts):
            for call, value in entries:
                queues[case, call.kind].append((value, call.domain))

        def supply(call: Call, case: int) -> Any:
            if call.role == "count":
                if not call.domain.holds(count := (len(parts) - 1,)):
                    raise Unfit
                return count
            queue = queues[case or call.case, call.kind]
            if not queue:
                return drawn(call.domain, "lowest", self._rng)
            value, former = queue.popleft()
            if value is None:
                return drawn(call.domain, "random", self._rng)
            return fitted(call.domain, value, former)

        totals: Totals = {}

        def tape_of(case: int) -> Tape:
            value = next((v for call, v in parts[case] if call.domain is _LISTED), ())
            if value is None:
                value = drawn_choices(self._problem, self._rng)
            choices = value if isinstance(value, Choices) else Choices.exactly(value)
            return Tape(lambda call, _: supply(call, case), self._problem.groups, totals, choices)

        tapes = map(tape_of, range(1, len(parts)) if self._best.counted else [0])
        try:
            with authors_fault(self._problem.file):
                rounds = tuple(rehearse(self._problem, tape) for tape in tapes)
        except (Unfit, JuryError):
            return None
        return self._best._replace(rounds=rounds) if rounds else None

    def _fewer_cases(self) -> Iterator[Parts]:
        outer, *cases = self._parts
        for start, end in stretches(len(cases)):
            yield [outer, *cases[:start], *cases[end:]]

    def _value(self, place: Place) -> Any:
        return next((entry.value for where, entry in self._entries() if where == place), None)

    def _with(self, place: Place, value: Any) -> Iterator[Parts]:
        """The best test with this value, unless it has lost that place."""
        parts, (case, at, _) = self._parts, place
        if self._value(place) is not None:
            parts[case][at] = parts[case][at]._replace(value=value)
            yield parts

    def _bisect(self, current: int, goal: int, edits: Callable[[int], Iterable[Parts]]) -> None:
        """Towards the goal, as if failing were monotone. Small distances are tried first."""
        sign, passes, fails = (1 if current > goal else -1), -1, abs(current - goal)
        if fails > SHORT_LIST:  # It is often as small as it gets already, which few games show.
            probes = (0, 1, fails // 2, fails - 1, fails - 2)
            found = next((d for d in probes if self._try(edits(goal + sign * d))), None)
            if found is None:
                return
            passes, fails = max((d for d in probes[:3] if d < found), default=-1), found
        while fails - passes > 1:
            distance = passes + 1 if passes < 1 else (passes + fails) // 2
            if passes > 0 and passes * 16 < fails:
                distance = 1 << (passes.bit_length() + fails.bit_length()) // 2
            if self._try(edits(goal + sign * distance)):
                fails = distance
            else:
                passes = distance

    def _lower(self, place: Place, domain: Any, value: Any) -> None:
        (size,) = value
        self._bisect(size, domain.low, partial(self._resized, place))
        while self._try(self._deletions(place, domain.low)):
            pass

    def _resized(self, place: Place, size: int) -> Iterator[Parts]:
        """With the case's other values cut to fit, and then drawn afresh."""
        for parts in self._with(place, (size,)):
            yield parts
            case = place[0]
            blank = [e if e.call.role else e._replace(value=None) for e in parts[case]]
            yield from [[*parts[:case], blank, *parts[case + 1 :]]] * _REDRAWS

    def _deletions(self, place: Place, low: int) -> Iterator[Parts]:
        """The size is lowered, and a stretch goes from all that have about its length."""
        (size,) = self._value(place) or (0,)
        for start, end in stretches(size):
            if (left := size - (end - start)) >= low:
                for parts in self._with(place, (left,)):
                    for part in [parts[place[0]]] if place[0] else parts:
                        part[:] = [without(each, size, start, end) for each in part]
                    yield parts

    def _simplify(self, place: Place, domain: Any, value: Any) -> None:
        edits = (parts for other in simpler(domain, value) for parts in self._with(place, other))
        if self._try(edits):
            return  # The next pass goes on from the new value.
        if isinstance(domain, Row) and not domain.distinct and domain.form != "seed":
            for at, number in enumerate(value if len(value) <= SHORT_LIST else ()):
                self._bisect(number, simplest(domain), partial(self._with_number, place, at))

    def _with_number(self, place: Place, at: int, number: int) -> Iterator[Parts]:
        row = self._value(place) or ()
        return self._with(place, (*row[:at], number, *row[at + 1 :]))


def _choices(each: Round) -> list[Entry]:
    """They shrink as one more list of the round. While a seed picks some, they are left alone."""
    if each.choices.seed:
        return [Entry(Call(_LISTED, False, 0, "seeded"), each.choices)]
    return [Entry(Call(_LISTED, False, 0), each.choices.listed)] if each.choices.listed else []


def _complexity(instance: Instance) -> tuple[Any, ...]:
    """Simpler is a lower size, then fewer cases, a lower sum of sizes, fewer walls, less text."""
    text = instance.text()
    sizes = sum(v[0] for each in instance.rounds for call, v in each.entries if call.role)
    entries = (entry for each in instance.rounds for entry in each.entries)
    walls = sum(sum(value) for call, value in entries if getattr(call.domain, "columns", 0))
    return instance.size, len(instance.rounds), sizes, walls, len(text), text
