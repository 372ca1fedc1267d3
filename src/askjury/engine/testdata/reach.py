"""How large the valid tests of a jury function get, and warnings where they stay small or dull."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain, groupby
from random import Random

from askjury.engine.mistakes import authors_line, located
from askjury.engine.protocol.domains import Graph, Real, Row
from askjury.engine.protocol.tape import Entry, Unfit
from askjury.engine.sizes import spread

from .drafts import aim, in_style
from .generation import Frame, Shapes
from .repair import lists_of

NAMED_SIZES = 3
"""A jury with more sizes than this reads them in a loop."""
_FEW, _MANY = (1, 4, 24), 200  # Above the lowest size: where variety is compared.
_EXAMPLES = {"integer": "number", "integers": "numbers", "string": "text", "grid": "rows"}


class Reach:
    def __init__(self, shapes: Shapes) -> None:
        self._shapes = shapes

    @cached_property
    def tops(self) -> list[Frame]:
        return self.largest_in("")

    def largest_in(self, group: str) -> list[Frame]:
        """The largest frame with all sizes in step, and then with each size alone."""
        frame = self._shapes.frame
        if not (top := frame(aim(), group)):
            return []
        count = min(len(top.draft.sizes), NAMED_SIZES)
        if count < 2:
            return [top]
        for index in range(count):
            sizes: list[int | None] = [*top.draft.sizes]
            if top.draft.sizes[index] < top.draft.bounds[index][1]:
                sizes[index] = None
                top = frame(aim(*sizes), group, top) or top
        alone = (frame(partial(_alone, index), group) for index in range(count))
        frames: dict[tuple[int, ...], Frame] = {}
        for each in filter(None, (top, *alone)):
            frames.setdefault(each.draft.sizes, each)
        return [*frames.values()]

    @cached_property
    def ladder(self) -> list[Frame]:
        """Sizes spread by ratio, and two in the upper half, as the largest is often special."""
        shapes = self._shapes
        if not (self.tops and shapes.has_size):
            return []
        top = self.tops[0].draft.sizes
        sizes = range(shapes.sizes[0], max(top[0], shapes.sizes[0]) + 1)
        upper = Random(0).randint((sizes[0] + sizes[-1]) // 2, sizes[-1])
        firsts = sorted(n for n in {*spread(sizes, 7), upper, top[0] - 1} if n in sizes[:-1])
        frames = (shapes.frame(shapes.in_step(n, "random", Random(n))) for n in firsts)
        return [*{f.draft.sizes: f for f in frames if f and f.draft.sizes != top}.values()]

    def warnings(self) -> list[str]:
        """At most one. Where there are generators, their author has seen to variety."""
        shapes = self._shapes
        if not (shapes.requires and shapes.least):
            return []
        dull = () if shapes.problem.generators else self._too_dull()
        for fault, finding in chain(self._too_small(), dull):
            file = self._shapes.problem.file
            code = authors_line(fault, file)[1]
            said = located(fault, file, f"{finding}, as chance seldom meets this: {fault}")
            lines = [said, f"    {code}"] if code else [said]
            return ["\n".join([*lines, *self._generator_to_fill_in()])]
        return []

    def _too_small(self) -> Iterator[tuple[Unfit, str]]:
        for index in range(min(len(self.tops[0].draft.sizes), NAMED_SIZES)):
            frames = [each for each in self.tops if index < len(each.draft.sizes)]
            best = max(frames, key=lambda each: each.draft.sizes[index])
            size, (low, high) = best.draft.sizes[index], best.draft.bounds[index]
            if 2 * size < high:
                size = max([size, *(each[index] for each in self._generated if each[index:])])
            if 2 * size < high and size - low < (high - low) // 2 and best.blocker.args:
                which = ("size", "second size", "third size")[index]
                yield best.blocker, f"no test has a {which} above {size}, of up to {high}"

    @cached_property
    def _generated(self) -> list[list[int]]:
        """The sizes of each generator's largest test."""
        shapes = self._shapes
        rounds = (
            shapes.generated(name, shapes.sizes[-1], Random(0))
            for name in shapes.problem.generators
        )
        return [
            [value[0] for call, value in each.entries if call.role == "size"] for each in rounds
        ]

    def _too_dull(self) -> Iterator[tuple[Unfit, str]]:
        """A list with k marks is dull by right. This is for one that is varied only while small."""
        frame, large = self._odd_entries(_MANY)
        if all(20 * odd >= length for odd, length in large):
            return
        smaller = (self._odd_entries(up)[1] for up in _FEW)
        for (odd, length), *small in zip(large, *smaller):
            was_varied = any(3 * few >= count > 3 for few, count in small)
            has_marks = odd == small[-1][0] == max(few for few, _ in small)
            if was_varied and 20 * odd < length and not has_marks:
                drafter = self._shapes.drafter(Random(0))
                if not drafter.attempt(aim(*frame.draft.sizes), in_style("random", drafter.rng)):
                    size = next(iter(frame.draft.sizes), 1)
                    yield drafter.fault, f"at size {size}, nearly all values of a test are the same"

    def _odd_entries(self, up: int) -> tuple[Frame, list[tuple[int, int]]]:
        """Of each list: the most entries off its commonest value in four tests, and its length."""
        shapes, top = self._shapes, self.tops[0].draft.sizes
        frame = shapes.frame(lambda at, low, high: min([low + up, *top[at : at + 1]]))
        assert frame
        drafts = (shapes.drawn(frame, "random", shapes.drafter(Random(seed))) for seed in range(4))
        return frame, [
            max((len(each) - max(Counter(each).values()), len(each)) for each in same)
            for same in zip(*map(lists_of, drafts))
        ]

    def _generator_to_fill_in(self) -> list[str]:
        small = self._shapes.small
        assert small
        entries = [e for e in small.draft.round.entries if e.call.role != "count"]
        if any(entry.call.case for entry in entries):
            entries = [entry for entry in entries if entry.call.case == 1]
        sizes = iter("nmk")
        names = (next(sizes, "size") if entry.call.role else _example(entry) for entry in entries)
        values: list[str] = []
        for name, run in groupby(names):
            count = len(list(run))
            values += [name] * count if count <= 3 else [f"*each_{name}"]
        return [
            "  Fill in this generator, which returns a value for each call on `test`:",
            "    def valid(n, rng):",
            "        ...",
            f"        return {', '.join(values if len(values) <= 8 else [*values[:8], '...'])}",
            '    @interactive(generators={"valid": valid})',
        ]


def _alone(large: int, index: int, low: int, high: int) -> int:
    return high if index == large else low


def _example(entry: Entry) -> str:
    domain = entry.call.domain
    if isinstance(domain, Row):
        return _EXAMPLES.get(domain.form, domain.form)
    return {Graph: "edges", Real: "real"}[type(domain)]
