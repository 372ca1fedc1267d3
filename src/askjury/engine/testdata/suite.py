"""The suite of a jury function: which shapes it has at which sizes.

The plan, and so each name, is the same for every seed. Planning makes frames, and the tests that
are cheap, to drop their twins. A large test is made when it is played.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain, count, cycle, islice
from random import Random
from typing import NamedTuple

from askjury.engine.errors import JuryError
from askjury.engine.mistakes import authors_fault
from askjury.engine.sizes import TINY, spread
from askjury.engine.text import quote

from .corners import corners_of
from .drafts import Shape
from .generation import Frame, Shapes
from .instances import Instance, Round
from .many_cases import many_cases
from .packing import packed
from .reach import NAMED_SIZES, Reach
from .smallest import tiny_rounds

_CHEAP, _HEAVY = 50, 20_000  # Values in a test.
_MOST_TINY_RUNS, _SMALL_GENERATED, _LEAST_LARGE = 100, 60, 8


class _Planned(NamedTuple):
    name: str
    make: Callable[[int], Instance]
    salt: int
    """It makes the test's own seed from the suite's."""
    made: Instance | None
    """With the suite's seed 0, if planning has made it."""


class Suite:
    def __init__(self, shapes: Shapes) -> None:
        self._shapes, self._problem, self._salts = shapes, shapes.problem, count(1)
        self.reach = Reach(shapes)

    def tests(self, seed: int, strict: bool) -> dict[str, Callable[[], Instance]]:
        """By name, each made on demand. Those that `strict` adds come last."""
        with authors_fault(self._problem.file):
            tiny, plan = self._tiny, self._fixed_plan
            if strict or self._problem.adaptive:
                plan = plan + self._adaptive_plan
        tests: dict[str, Callable[[], Instance]] = {
            name: partial(_same, test) for name, test in tiny.items()
        }
        for number, planned in enumerate(plan, 1):
            tests[f"{number:02}-{planned.name}"] = partial(self._make, planned, seed)
        return tests

    def _make(self, planned: _Planned, seed: int) -> Instance:
        if planned.made and seed == 0:
            return planned.made
        with authors_fault(self._problem.file):
            return planned.make(seed * 1000 + planned.salt)

    @cached_property
    def _tiny_rounds(self) -> list[Round]:
        return tiny_rounds(self._shapes)

    @cached_property
    def _tiny(self) -> dict[str, Instance]:
        """The very smallest is alone, as a solution may go wrong just when there is one case."""
        rounds = self._tiny_rounds
        tests = (self._packed(rounds[:1]) + self._packed(rounds[1:]))[:_MOST_TINY_RUNS]
        return {_name(f"{TINY}{at:02}", sizes_of(test)): test for at, test in enumerate(tests, 1)}

    def _packed(self, rounds: Sequence[Round]) -> list[Instance]:
        return packed(self._problem, rounds, self._shapes.most_cases or 1)

    @cached_property
    def _fixed_plan(self) -> list[_Planned]:
        self._shapes.recipes  # noqa: B018 - Learnt once here, and not in each worker.
        by_chance = chain(self._rising(), self._corners(), self._largest(), self._many_cases())
        plan, seen = [], set(self._tiny.values())
        for planned in chain(by_chance, self._generated(), self._groups()):
            if planned.made not in seen:
                plan.append(planned)
            if planned.made:
                seen.add(planned.made)
        return plan

    def _planned(
        self, shape: str, sizes: Sequence[int], make: Callable[[int], Instance], now: bool = False
    ) -> _Planned:
        salt = next(self._salts)
        return _Planned(_name(shape, sizes), make, salt, make(salt) if now else None)

    def _in(self, frame: Frame, name: str, shape: Shape = "") -> _Planned:
        def make(seed: int) -> Instance:
            drafter = self._shapes.drafter(Random(seed), frame.group)
            draft = self._shapes.drawn(frame, shape or name, drafter)
            return Instance((draft.round,), bool(self._problem.cases))

        label = f"group-{frame.group}-{name}" if frame.group else name
        sketch = frame.draft.round
        return self._planned(label, sizes_in(sketch), make, now=sketch.length <= _CHEAP)

    def _rising(self) -> Iterator[_Planned]:
        styles, ladder = self._shapes.styles, self.reach.ladder
        others = cycle([each for each in styles[1:] if each not in ("lowest", "highest")] or styles)
        for place, frame in enumerate(ladder if styles else ()):
            yield self._in(frame, styles[0])
            if frame.draft.round.length < _HEAVY and place % 2:
                yield self._in(frame, next(others))

    def _largest(self) -> Iterator[_Planned]:
        if not (styles := self._shapes.styles):
            return
        top, *alone = self.reach.tops
        more = 2 if top.draft.round.length > _HEAVY else 4 if self._shapes.has_size else 12
        more = max(more, _LEAST_LARGE - len(styles))
        yield from (self._in(top, style) for style in (*[styles[0]] * more, *styles))
        yield from (self._in(frame, styles[0]) for frame in alone)

    def _corners(self) -> Iterator[_Planned]:
        """Of the frames whose sizes are at their bounds. With cases, cheap ones share runs."""
        least, shared = self._shapes.least, list[Round]()
        for frame in (least, *self.reach.tops) if least else ():
            most = 16 if frame is self.reach.tops[0] else 8
            for corner in corners_of(
                frame.draft, most if frame.draft.round.length < _HEAVY else most // 4
            ):
                planned = self._in(frame, "corner", corner)
                if planned.made and self._shapes.most_cases:
                    shared += planned.made.rounds
                else:
                    yield planned
        yield from self._sharing("corners", shared)

    def _sharing(self, name: str, rounds: Sequence[Round]) -> Iterator[_Planned]:
        known = set(self._tiny_rounds)
        for test in self._packed([each for each in dict.fromkeys(rounds) if each not in known]):
            yield self._planned(name, sizes_of(test), partial(_same, test), now=True)

    def _many_cases(self) -> Iterator[_Planned]:
        for name, first, make in many_cases(self._shapes, self.reach, self._tiny_rounds):
            yield self._planned(name, first.sizes()[:1], make)

    @cached_property
    def _ladder_sizes(self) -> list[int]:
        sizes = self._shapes.sizes
        return sorted({*sizes[:3], *spread(sizes, 7)})

    def _generated(self) -> Iterator[_Planned]:
        shapes, names = self._shapes, list(self._problem.generators)
        if not names:
            return
        *smaller, largest = self._ladder_sizes
        turns = cycle(names)
        for size in smaller:
            yield from (
                self._by_generator(name, size) for name in islice(turns, min(2, len(names)))
            )
        for name in islice(cycle(names), max(len(names), 6 if shapes.least else 12)):
            yield self._by_generator(name, largest)
        if shapes.most_cases >= _SMALL_GENERATED // 4:
            rng, small = Random(0), islice(cycle(shapes.sizes[:8]), _SMALL_GENERATED)
            rounds = [shapes.generated(rng.choice(names), size, rng) for size in small]
            yield from islice(self._sharing("many-generated", rounds), 4)

    def _by_generator(self, name: str, size: int) -> _Planned:
        """Only the test itself shows its size, so it is made now."""
        planned = self._planned("", (), partial(self._shapes.make, name, size), now=True)
        assert planned.made
        sizes = [planned.made.size] if self._shapes.has_size else []
        return planned._replace(name=_name(name, sizes))

    def _groups(self) -> Iterator[_Planned]:
        for group in self._problem.groups:
            frames, styles = self.reach.largest_in(group), self._shapes.styles
            if frames:
                # A group of full size has the other tests of that size too, or few of the shapes.
                is_whole = frames[0].draft.sizes == self.reach.tops[0].draft.sizes
                others = Random(group).sample(
                    styles[3:], min(0 if is_whole else 3, len(styles[3:]))
                )
                yield from (
                    self._in(frames[0], each) for each in ("random", "lowest", "highest", *others)
                )
                yield from (self._in(frame, "random") for frame in frames[1:])
            made = [
                each for name in self._problem.generators for each in self._in_group(name, group)
            ]
            if not (frames or made):
                raise JuryError(
                    f"chance makes no test of the group {quote(group)}; give `generators=`"
                )
            yield from made

    def _in_group(self, name: str, group: str) -> Iterator[_Planned]:
        """The generator's largest test in the group, if that is below its largest of all."""

        def is_in(size: int) -> Instance | None:
            test = Instance(
                (self._shapes.generated(name, size, Random(size)),), bool(self._problem.cases)
            )
            return None if group in test.ruled_out else test

        sizes = self._ladder_sizes
        for good, bad in zip(sizes[::-1], [sizes[-1] + 1, *sizes[::-1]]):
            if test := is_in(good):
                while bad - good > 1:
                    if larger := is_in(middle := (good + bad) // 2):
                        good, test = middle, larger
                    else:
                        bad = middle
                yield self._planned(
                    f"group-{group}-{name}", sizes_of(test), partial(_same, test), True
                )
                return

    @cached_property
    def _adaptive_plan(self) -> list[_Planned]:
        shapes = self._shapes
        if not shapes.least:
            sizes = self._ladder_sizes
            return [
                self._by_generator(adversary, size)
                for adversary in shapes.adversaries
                for size in sizes * (1 if shapes.has_size else 4)
            ]
        lowest = (shapes.frame(shapes.in_step(n, "random", Random(n))) for n in shapes.sizes[:3])
        frames = (*filter(None, lowest), *self.reach.ladder[:-2], self.reach.tops[0])
        different = [*{each.draft.sizes: each for each in frames}.values()]
        return [
            self._planned(
                adversary, sizes_in(frame.draft.round), partial(self._against, adversary, frame)
            )
            for adversary in shapes.adversaries
            for frame in different * (1 if shapes.has_size else 4)
        ]

    def _against(self, adversary: str, frame: Frame, seed: int) -> Instance:
        shapes, rng = self._shapes, Random(seed)
        draws = range(shapes.draws_for(adversary))
        rounds = (shapes.drawn(frame, "random", shapes.drafter(rng)).round for _ in draws)
        tests = [Instance((each,), bool(self._problem.cases)) for each in rounds]
        return shapes.adaptive(adversary, tests, seed)


def sizes_in(each: Round) -> list[int]:
    """Those of its first case, and those outside its cases."""
    sizes = [value[0] for call, value in each.entries if call.role == "size" and call.case <= 1]
    return sizes if len(sizes) <= NAMED_SIZES else sizes[:1]


def sizes_of(test: Instance) -> list[int]:
    """Of several cases, only the largest first size."""
    if len(test.rounds) == 1 and len(test.rounds[0].sizes()) <= 1:
        return sizes_in(test.rounds[0])
    return [test.size] if any(each.sizes() for each in test.rounds) else []


def _name(shape: str, sizes: Sequence[int]) -> str:
    return f"{shape}-{'x'.join(map(str, sizes))}" if sizes else shape


def _same(test: Instance, seed: int = 0) -> Instance:
    return test
