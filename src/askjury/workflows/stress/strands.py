"""The strands of a search, each of which is one way to come by tests. Here are those by chance."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import count, islice
from random import Random

from askjury.engine.sizes import count_of, spread, up_to
from askjury.sources.making import Candidate, Test

from .arena import Played
from .supply import Supply

ShapesAndSizes = Iterator[tuple[str, int]]

_SHAPES_A_SIZE, _RUNGS = 3, 8
_MOST_CASES, _RUN_BYTES = 256, 20_000
_UNEVEN_BATCH_BYTES = 2000


class Strand(ABC):
    longest_batch = 1000
    starts_late = False
    """Small tests show a bug best, so they have the first games alone."""

    def __init__(self, supply: Supply, share: float) -> None:
        self.supply, self.maker, self.share = supply, supply.maker, share
        self.cases = 1
        """How many tests should share a run, if the problem has cases."""

    @abstractmethod
    def draw(self) -> Sequence[Candidate]:
        """What to play next. A try may find nothing."""

    @property
    def waits(self) -> bool:
        """Whether it needs the outcome of its own games to go on."""
        return False

    def learn(self, test: Test, game: Played) -> None:
        """Of an accepted game on a test that it drew."""
        if self.maker.has_cases and len(test.cases) * 4 >= self.cases:
            fitting = len(test.cases) * _RUN_BYTES // max(1, game.length)
            self.cases = max(1, min(fitting, 2 * self.cases, _MOST_CASES))


class Draws(Strand):
    def __init__(self, supply: Supply, share: float, wanted: ShapesAndSizes, rng: Random) -> None:
        super().__init__(supply, share)
        self._wanted, self._rng = wanted, rng

    def draw(self) -> Sequence[Candidate]:
        """Half the runs have one test alone, as the climb needs to know which one was hard."""
        supply, rng = self.supply, self._rng
        shared, alone = list[Test](), list[Candidate]()
        for shape, size in islice(self._wanted, rng.choice((1, self.cases))):
            if not supply.has_nothing_new(size):
                drawn = supply.fresh(supply.recipe(shape, size, rng.randrange(10**9)))
                if isinstance(drawn, Test) and not drawn.adaptive:
                    shared.append(drawn)
                elif drawn:
                    alone.append(drawn)
                    break
        return [*self.maker.in_few_runs(shared), *alone]


class UnevenDraws(Draws):
    """Its games differ much in length, so a batch is sized for the longest so far."""

    longest_batch = _longest_game = 1

    def learn(self, test: Test, game: Played) -> None:
        super().learn(test, game)
        self._longest_game = max(self._longest_game, game.length)
        self.longest_batch = max(1, _UNEVEN_BATCH_BYTES // self._longest_game)


def strands_by_chance(supply: Supply, rng: Random) -> list[Strand]:
    sweeps = Draws(supply, 14, _sweeps(supply, rng), rng)
    adversaries = Draws(supply, 10, _adversaries(supply), rng)
    plain = Draws(supply, 30, _largest(supply, plain=True), rng)
    shaped = UnevenDraws(supply, 8, _largest(supply, plain=False), rng)
    ladders = UnevenDraws(supply, 8, _ladders(supply, rng), rng)
    plain.starts_late = shaped.starts_late = ladders.starts_late = True
    return [sweeps, adversaries, plain, shaped, ladders]


def _sweeps(supply: Supply, rng: Random) -> ShapesAndSizes:
    while True:
        for size in supply.scope.small:
            shapes = supply.maker.shapes(size)
            for shape in rng.sample(shapes, min(len(shapes), _SHAPES_A_SIZE)):
                yield shape, size


def _adversaries(supply: Supply) -> ShapesAndSizes:
    sizes, maker = supply.scope.small, supply.maker
    sweep = [(name, size) for size in sizes for name in maker.adversaries(size, hunting=True)]
    while sweep:
        yield from sweep


def _all_shapes(supply: Supply, size: int) -> list[str]:
    return [*supply.maker.shapes(size), *supply.maker.adversaries(size, hunting=True)]


def _largest(supply: Supply, plain: bool) -> ShapesAndSizes:
    for turn in count():
        size = supply.scope.largest
        shapes = supply.maker.shapes(size) if plain else _all_shapes(supply, size)
        if plain and "random" in shapes and (turn % 2 or shapes[0] == "random"):
            yield "random", size
        elif plain and "random" in shapes:  # The author's generators come before it.
            yield shapes[turn // 2 % shapes.index("random")], size
        else:
            yield shapes[turn % len(shapes)], size


def _ladders(supply: Supply, rng: Random) -> ShapesAndSizes:
    """Sizes that rise by ratio from the small ones to just below the largest."""
    scope = supply.scope
    while sizes := up_to(scope.sizes, scope.largest - 1)[count_of(scope.small) :]:
        upper = sizes[rng.randrange(count_of(sizes) // 2, count_of(sizes))]
        for size in (*spread(sizes, _RUNGS, rng.random()), upper):
            if size < scope.largest:
                yield rng.choice(_all_shapes(supply, size)), size
