"""Making a test of a jury function by chance, in a shape and at a size.

A frame comes first: sizes that are known to have a valid test, and one such test, made cheaply.
A shape is then drawn in the frame. If it breaks a `require`, a valid draft is found, stirred, and
pulled as near to the shape as it can go. So making a test in a frame cannot fail.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from askjury.engine.caching import cached_property
from askjury.engine.errors import JuryError
from askjury.engine.mistakes import authors_fault, with_code
from askjury.engine.protocol.domains import Graph, Row
from askjury.engine.protocol.tape import Unfit
from askjury.engine.settings import Interactive

from .drafts import Draft, Drafter, Shape, Sizing, aim, in_style, is_list
from .finding import Finder
from .generators import generated
from .grids import GRID_STYLES
from .instances import Instance, Round
from .packing import Room, joined
from .recipes import OTHER_SITES, Recipe, Way
from .repair import pulled, stirred
from .values import LIST_STYLES, STYLES, TREE_STYLES, drawn

ADVERSARY, WAVES = "adaptive", "waves"
LOPSIDED = "lopsided"
"""The first size is tiny, and the others are as if it had been the size asked for."""
TELLING_SIZE = 24  # Above the lowest: lists are long enough by then for luck to run out.
_HIGHEST: Recipe = {OTHER_SITES: Way("highest")}
_LOWEST: Recipe = {OTHER_SITES: Way("lowest")}
_WAVES = (1.0, 0.0, 0.5, 1.0, 0.0, 0.5, 0.25)  # As powers of the size.
_DRAWS_FOR_GROUPS, _MANY_ATTEMPTS = 16, 40


class Exhausted(JuryError):
    """No test was found that meets the jury's requirements."""


class Frame(NamedTuple):
    draft: Draft
    recipes: Sequence[Recipe]
    blocker: Unfit
    """What kept it from being as large as was asked, if anything did."""
    group: str = ""


class Shapes:
    """What tests a jury function has, as two small ones show."""

    def __init__(self, problem: Interactive) -> None:
        self.problem, self.requires = problem, False
        with authors_fault(problem.file):
            first = self.drafter(Random(0))
            first.attempt(lambda index, low, high: low, in_style("lowest", first.rng))
            self.requires = first.required > 0
            self.most_cases = first.most_cases  # 0 if it has no cases.
            self.least = self._least()
            # A value that is read before the size may move its bounds, so both extremes count.
            bounds = [*first.bounds[:1], *(self.least.draft.bounds[:1] if self.least else ())]
            lows, highs = zip(*bounds or [(1, 1)])
            self.sizes, self.has_size = range(min(lows), max(highs) + 1), bool(bounds)
            self._cheap = [_LOWEST, _HIGHEST] if highs[0] > highs[-1] else [_HIGHEST, _LOWEST]
            self.small: Frame | None = None
            self.small = self.frame(lambda index, low, high: low + TELLING_SIZE)
            sample = self.small.draft.round if self.small else self._by_any_generator()
        self.adversaries: list[str] = []
        """The derived one comes first."""
        if sample.secrets():
            self.adversaries = [ADVERSARY, *(f"{ADVERSARY}-{name}" for name in problem.adversaries)]

    def drafter(self, rng: Random, group: str = "") -> Drafter:
        return Drafter(self.problem, rng, group, may_overflow=self.requires)

    def _least(self) -> Frame | None:
        finder = Finder(self.drafter(Random(0)), [_HIGHEST, _LOWEST, {}])
        draft = finder.smallest()
        self.requires |= finder.drafter.required > 0
        self.most_cases = finder.drafter.most_cases
        if not (draft or self.problem.generators):
            fault = finder.blocker
            why = f"no valid test was found at any size: {fault}; if one exists, give `generators=`"
            raise Exhausted(with_code(fault, self.problem.file, why))
        return draft and Frame(draft, finder.recipes, finder.blocker)

    def _by_any_generator(self) -> Round:
        name = next(iter(self.problem.generators))
        return self.generated(name, self.sizes[0] + TELLING_SIZE, Random(0))

    @cached_property
    def styles(self) -> list[str]:
        """Those that mean something to the jury's calls, and that its guarantees allow."""
        if not self.small:
            return []
        domains = [each[-1].call.domain for each in self.small.draft.sites.values()]
        styles = [*STYLES]
        if any(map(is_list, domains)) or any(getattr(d, "form", "") == "interval" for d in domains):
            styles += LIST_STYLES
        if any(isinstance(each, Graph) for each in domains):
            styles += TREE_STYLES
        if any(isinstance(each, Row) and each.columns for each in domains):
            styles += GRID_STYLES
        # A sorted permutation is the lowest one too, and a sparse one is just random.
        is_short = self.small.draft.round.length < 5000
        different: dict[object, str] = {}
        for style in styles:
            draws = (drawn(each, style, Random(seed)) for seed in range(4) for each in domains)
            different.setdefault(tuple(draws) if is_short else style, style)
        styles = list(different.values())
        if self.requires:
            with authors_fault(self.problem.file):
                styles = [styles[0], *filter(self._is_feasible, styles[1:])]
        return styles

    def _is_feasible(self, style: str) -> bool:
        assert self.small
        drafter = self.drafter(Random(0))
        if self._drawn(self.small, style, drafter):
            return True
        return pulled(drafter, self.small.draft, style)[1] > 0.7

    @cached_property
    def fixed(self) -> list[str]:
        """The shapes that `make` takes. The author's come first."""
        lopsided = [LOPSIDED] if self.small and len(self.small.draft.sizes) > 1 else []
        return [*dict.fromkeys([*self.problem.generators, *self.styles, *lopsided])]

    @cached_property
    def recipes(self) -> list[Recipe]:
        """Those that give varied tests. None are needed if plain draws are valid."""
        drafter = self.drafter(Random(0))
        if not (self.small and self.requires):
            return []
        sizing, plain = aim(*self.small.draft.sizes), in_style("random", drafter.rng)
        if all(drafter.attempt(sizing, plain) for _ in range(8)):
            return []
        return Finder(drafter).learn(self.small.draft)

    def frame(self, sizing: Sizing, group: str = "", start: Frame | None = None) -> Frame | None:
        """The largest up to these sizes, or else the least. None if chance finds no test at all."""
        if not self.least:
            return None
        known = [*self._cheap, *(self.recipes[:2] if self.small else ()), {}]
        finder = Finder(self.drafter(Random(0), group), known)
        draft = finder.largest(sizing, start and start.draft)
        if draft or group:
            if not draft and (least := finder.smallest()):
                draft = finder.largest(sizing, least)
            return draft and Frame(draft, finder.recipes, finder.blocker, group)
        return self.least._replace(blocker=finder.blocker)

    def drawn(self, frame: Frame, shape: Shape, drafter: Drafter) -> Draft:
        if draft := self._drawn(frame, shape, drafter):
            return draft
        sizes, learnt = frame.draft.sizes, drafter.rng.sample(self.recipes, len(self.recipes))
        finder = Finder(drafter, learnt)
        draft = finder.find(aim(*sizes)) or Finder(drafter, frame.recipes).find(aim(*sizes))
        draft = draft if draft and draft.sizes == sizes else frame.draft
        # A large test takes long to stir, and a recipe that was learnt for variety needs it least.
        if drafter.patience > _MANY_ATTEMPTS or finder.recipes[0] not in learnt:
            draft = stirred(drafter, draft)
        return pulled(drafter, draft, shape)[0]

    def _drawn(self, frame: Frame, shape: Shape, drafter: Drafter) -> Draft | None:
        """Drawing again gives the fairest test, where it is cheap and soon succeeds."""
        sizes, tries = frame.draft.sizes, 0
        while tries <= drafter.patience // 20:
            draft, tries = drafter.attempt(aim(*sizes), in_style(shape, drafter.rng)), tries + 1
            if draft and draft.sizes == sizes:
                return draft
        return None

    def generated(self, name: str, size: int, rng: Random) -> Round:
        return generated(self.problem, name, size, self.sizes, self.most_cases > 0, rng)

    def make(self, shape: str, size: int, seed: int) -> Instance:
        """Its largest first size is `size`, or as near as a valid test is found."""
        if shape in self.adversaries and shape not in self.problem.generators:
            plain = "random" if self.styles else self.fixed[seed % len(self.fixed)]
            draws = range(seed, seed + self.draws_for(shape))
            return self.adaptive(shape, [self.make(plain, size, each) for each in draws], seed)
        rng, sizes = Random(seed), [size]
        if shape == WAVES:
            sizes = [size if power == 1 else round(max(size, 1) ** power) for power in _WAVES]
        elif self.most_cases and size <= 100:
            others = rng.choice((0, 1, 1, 2))
            sizes += [rng.choice((size, rng.randint(min(0, size), size))) for _ in range(others)]
            rng.shuffle(sizes)
        with authors_fault(self.problem.file):
            room = Room(self.most_cases or 1)
            rounds = [self._round(shape, each, rng) for each in sizes]
            fitting = {id(each) for each in sorted(rounds, key=_largest_first) if room.take(each)}
            return next(joined(self.problem, [each for each in rounds if id(each) in fitting]))

    def draws_for(self, adversary: str) -> int:
        """The author's adversary knows nothing of groups, so it needs a test that is in few."""
        return _DRAWS_FOR_GROUPS if adversary != ADVERSARY and self.problem.groups else 1

    def adaptive(self, adversary: str, tests: Sequence[Instance], seed: int) -> Instance:
        test = max(tests, key=lambda each: len(each.ruled_out))
        return test._replace(adversary=seed, adversary_name=adversary[len(ADVERSARY) + 1 :])

    def _round(self, shape: str, size: int, rng: Random) -> Round:
        if shape == WAVES:
            shape = rng.choice([each for each in self.fixed if each != LOPSIDED])
        if shape in self.problem.generators:
            return self.generated(shape, size, rng)
        drafter, sizing = self.drafter(rng), self.in_step(size, shape, rng)
        style = "random" if shape == LOPSIDED else shape
        if draft := drafter.attempt(sizing, in_style(style, rng)):
            return draft.round
        finder = Finder(drafter, self.recipes)
        for halvings in (0, 1, 2, 4, 8, 16, 64)[: 7 if len(drafter.bounds) > 1 else 1]:
            lower = _halved(sizing, halvings)  # Further sizes give way before the first does.
            if draft := finder.find(lower, effort=0.2):
                break
        frame = Frame(draft, finder.recipes, finder.blocker) if draft else self.frame(sizing)
        assert frame
        return self.drawn(frame, style, drafter).round

    def in_step(self, size: int, shape: str, rng: Random) -> Sizing:
        """Each further size is at most as far up its range, by ratio, as the first."""
        above = max(0, min(size, self.sizes[-1]) - self.sizes[0])
        span = self.sizes[-1] - self.sizes[0]
        level = math.log(above + 1) / math.log(span + 1) if span else rng.random()
        first = self.sizes[0] + rng.randint(0, 2) if shape == LOPSIDED else size
        spare = rng.choice((0, 0, 1, 3))  # Or a second size would never exceed the first.
        full = shape in ("highest", LOPSIDED)
        shares = [1000 if full else rng.choice((1000, 1000, rng.randrange(1000))) for _ in range(8)]

        def sizing(index: int, low: int, high: int) -> int:
            if not index:
                return first
            reach = high - low if level == 1 else round(math.exp(level * math.log(high - low + 1)))
            reach = min(high - low, max(above, reach - 1 + (level == 1)) + spare)
            return low + reach * shares[index % 8] // 1000

        return sizing


def _largest_first(each: Round) -> int:
    return -max(each.sizes(), default=1)


def _halved(sizing: Sizing, times: int) -> Sizing:
    def halved(index: int, low: int, high: int) -> int:
        size = sizing(index, low, high)
        return low + (size - low >> times) if index else size

    return halved
