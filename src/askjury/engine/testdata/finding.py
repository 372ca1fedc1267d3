"""Finding a valid draft of some sizes, or the largest that there is below them.

At one size, recipes are varied one site at a time, and a change stays if the jury gets at least as
far through its guarantees. Where that fails, sizes climb from the lowest, each draft grown from the
last, and the final gap is bisected. Each step has a counted number of attempts.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import count
from operator import ge
from random import Random

from .drafts import Draft, Drafter, Sizing, aim
from .recipes import Recipe, any_way, source_of
from .repair import grown, stirred, variety

_EVERY_SIZE = 1000  # Up to here, each is tried as a last resort.
_GLANCE = 0.1  # An effort that tries little but what worked last.
_LEARNT, _LEARNING_WORK = 6, 2_000_000


class Finder:
    def __init__(self, drafter: Drafter, recipes: Sequence[Recipe] = ()) -> None:
        self.drafter, self._rng = drafter, drafter.rng
        self.recipes = [*recipes] or [{}]
        """Those to try first. The latest that worked leads."""
        self.blocker = drafter.fault
        """Why the latest search for some exact sizes failed."""

    def find(
        self, sizing: Sizing, smaller: Draft | None = None, loose: bool = False, effort: float = 1
    ) -> Draft | None:
        """If `loose`, sizes may be somewhat lower, but they must exceed those of `smaller`."""
        drafter, rng = self.drafter, self._rng
        known = self.recipes if effort > _GLANCE else self.recipes[:1]
        best, furthest, patience = known[0], -1, math.inf
        for tries in count():
            if tries >= max(len(known) + 1, patience * effort):
                break
            grows = smaller is not None and tries >= len(known) and tries % 2 == 1
            if tries < len(known) or (loose and tries % 4 == 0):
                recipe = known[tries % len(known)]
            else:
                recipe = self._varied(best)
            aimed = _loosened(sizing, tries, tries > patience / 2, rng) if loose else sizing
            source = source_of(recipe, rng)
            draft = self._grown(smaller, aimed) if smaller and grows else None
            draft = draft if grows else drafter.attempt(aimed, source)
            patience = min(patience, drafter.patience)
            if draft and (not smaller or _exceeds(draft, smaller)):
                if grows:
                    return stirred(drafter, draft)
                others = [each for each in self.recipes if each != recipe]
                self.recipes = [recipe, *others][:_LEARNT]
                return draft
            if not (loose or drafter.sites):  # The sizes alone are at fault.
                break
            if not grows and drafter.required >= furthest:
                best, furthest = recipe, drafter.required
        if not loose:
            self.blocker = drafter.fault
        return None

    def _grown(self, smaller: Draft, sizing: Sizing) -> Draft | None:
        sizes: list[int] = []

        def noting(index: int, low: int, high: int) -> int:
            sizes.append(max(low, min(sizing(index, low, high), high)))
            return sizes[-1]

        return self.drafter.attempt(noting, grown(smaller, sizes, self._rng))

    def _varied(self, recipe: Recipe) -> Recipe:
        """A guarantee is most often about what was read last."""
        rng, varied = self._rng, dict(recipe)
        sites = [*self.drafter.sites.items()]
        for _ in range(rng.choice((1, 1, 2, 3)) if sites else 0):
            site, entries = rng.choice((sites[-1], rng.choice(sites), rng.choice(sites)))
            varied[site] = any_way(entries[0].call.domain, rng)
        return varied

    def largest(self, sizing: Sizing, start: Draft | None = None) -> Draft | None:
        """All sizes rise in step, from those of `start`."""
        if exact := self.find(sizing, start):
            return exact
        beyond = self.drafter.highest_offset
        best = self.find(sizing, start, loose=True, effort=0.5)
        if not best:
            best = start
            for cap in _rungs(beyond):
                if _is_within(sizing, cap, best):
                    continue
                if found := self._at_rung(sizing, cap, best):
                    best = found
                elif best and cap > 16:
                    beyond = cap
                    break
        reached = 0
        while best and beyond - reached > 1:
            cap = (reached + beyond) // 2
            if _is_within(sizing, cap, best):
                reached = cap
            elif found := self.find(_capped(sizing, cap, best), best, effort=_GLANCE):
                best, reached = found, cap
            else:
                beyond = cap
        return best

    def _at_rung(self, sizing: Sizing, cap: int, smaller: Draft | None) -> Draft | None:
        capped = _capped(sizing, cap, smaller)
        effort = 1 if smaller or cap <= 64 else _GLANCE  # There may be no valid test at all.
        exact = self.find(capped, smaller, effort=effort)
        return exact or self.find(capped, smaller, loose=True, effort=effort)

    def smallest(self) -> Draft | None:
        """Any draft at all. Rungs can step over n = 777, so the last resort is each round size."""
        if draft := self._at_rung(aim(), 0, None):
            return draft
        top = max((high - low for low, high in self.drafter.bounds), default=0)
        for cap in list(_rungs(top))[1:]:
            if draft := self._at_rung(aim(), cap, None):
                return draft
        rounds = (digit * 10**zeros for zeros in range(len(str(top))) for digit in range(1, 10))
        for size in sorted({*range(min(top + 2, _EVERY_SIZE)), *rounds}):
            if draft := self.drafter.attempt(aim(size), source_of(self.recipes[0], self._rng)):
                return draft
        return None

    def learn(self, sketch: Draft) -> list[Recipe]:
        """Recipes that work again and again at these sizes, and give varied values."""
        drafter, sizing = self.drafter, aim(*sketch.sizes)
        learnt: list[tuple[float, Recipe]] = []
        until = drafter.work + _LEARNING_WORK
        while drafter.work < until and sum(worth > 0.3 for worth, _ in learnt) < _LEARNT:
            self.recipes = [self._varied(self._rng.choice([{}, *(each for _, each in learnt)]))]
            if self.find(sizing) and (worth := self._worth(self.recipes[0], sizing)):
                learnt.append((worth, self.recipes[0]))
        learnt.sort(key=lambda pair: -pair[0])
        return [recipe for worth, recipe in learnt[:_LEARNT] if 2 * worth >= learnt[0][0]]

    def _worth(self, recipe: Recipe, sizing: Sizing) -> float:
        """0 if it worked just by luck, and little if it gives a test twice."""
        drafts = []
        for _ in range(4):
            if not (draft := self.drafter.attempt(sizing, source_of(recipe, self._rng))):
                return 0
            drafts.append(draft)
        differ = len({each.round.entries for each in drafts}) == len(drafts)
        return min(map(variety, drafts)) / (1 if differ else 8)


def _rungs(top: int) -> Iterator[int]:
    """How far a size is above its lower bound."""
    start = 0
    while start < top:
        yield start
        start = start + 1 if start < 4 else 2 * start if start < 64 else 4 * start
    yield top


def _is_within(sizing: Sizing, cap: int, draft: Draft | None) -> bool:
    """Whether the draft is already as large as this cap asks."""
    if not draft:
        return False
    capped, bounds = _capped(sizing, cap, draft), enumerate(draft.bounds)
    return all(min(capped(at, low, high), high) <= draft.sizes[at] for at, (low, high) in bounds)


def _exceeds(draft: Draft, other: Draft) -> bool:
    return draft.sizes != other.sizes and all(map(ge, draft.sizes[:3], other.sizes))


def _capped(sizing: Sizing, cap: int, smaller: Draft | None) -> Sizing:
    def capped(index: int, low: int, high: int) -> int:
        floor = smaller.sizes[index] if smaller and index < len(smaller.sizes) else low
        return max(floor, min(sizing(index, low, high), low + cap))

    return capped


def _loosened(sizing: Sizing, tries: int, jumps: bool, rng: Random) -> Sizing:
    def lower(index: int, low: int, high: int) -> int:
        size = min(sizing(index, low, high), high)
        if index and jumps and rng.random() < 0.3:
            return size >> rng.randint(1, 3)
        return size if index and rng.random() < 0.5 else loosened(size, tries, jumps, rng)

    return lower


def loosened(size: int, tries: int, jumps: bool, rng: Random) -> int:
    """A size may have to be even or prime, or, if it `jumps`, a power of two or a square."""
    if jumps and size > 1 and rng.random() < 0.5:
        power = 1 << size.bit_length() - 1
        return rng.choice((power, power - 1, min(size, power + 1), math.isqrt(size) ** 2))
    return size - rng.randint(0, min(1 + tries, max(3, size // 8)))
