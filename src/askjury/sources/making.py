"""Fresh tests at any size, and smaller ones: what `stress`, `profile` and `play` need."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import count, cycle
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from askjury.engine.errors import InputError
from askjury.engine.protocol.transcript import Transcript

if TYPE_CHECKING:
    from askjury.engine.search.lines import Chosen

SMALL = 30
"""Sizes up to this one are played one by one."""


class InvalidTest(InputError):
    """A user's generator gave no legal test for this seed and size."""


class Test(NamedTuple):
    size: int
    text: bytes
    adaptive: bool = False
    parsed: object = None
    """As its source reads it, where that is at hand."""
    cases: Sequence[int] = ()
    """The size of each, where that is known."""
    ruled_out: frozenset[str] = frozenset()
    """The groups that it is not in."""


class Recipe(NamedTuple):
    """A test that is yet to be made, which a worker can do."""

    shape: str
    size: int
    seed: int
    group: str = ""


class Clues(NamedTuple):
    """What an accepted game shows of how to vary its test. Its `Record` describes each."""

    transcript: Transcript | None
    fixed_test: str
    chosen: "Chosen | None"


Candidate = Test | Recipe
Listing = Generator[Test, None, bool]
"""Gives different tests, and returns whether they were all."""
Walk = Generator[Test, "Chosen", bool]
"""Gives each line of choices as a test, and is sent its game. Returns whether they were all."""
FirstFailure = Callable[[Iterable[Candidate]], Test | None]
"""Plays these, and gives the first on which the solution fails as it did before."""


class Maker(ABC):
    sizes: Sequence[int]
    """Those that are legal, rising."""
    has_sizes = True
    knows_largest = True
    """Else nothing says where the constraints end, and beyond them a failure means nothing."""
    has_cases = False
    """Whether one test may hold several cases."""
    runs_a_program = False
    has_neighbours = False
    simplifies_fully = False
    """Whether one call of `simplify` goes as far as it can."""

    @abstractmethod
    def shapes(self, size: int) -> list[str]:
        """Of fixed tests."""

    def adversaries(self, size: int, hunting: bool) -> list[str]:
        """Those that may play. In a hunt for a failure, some play against their statement."""
        return []

    @abstractmethod
    def make(self, recipe: Recipe) -> Test: ...

    def making_many(self) -> AbstractContextManager[None]:
        """Its other methods may be quicker within this."""
        return nullcontext()

    def known_sizes(self) -> Sequence[int]:
        """Those that are surely legal, for a user who names no largest one."""
        return self.sizes

    def sizes_in(self, group: str) -> Sequence[int]:
        raise InputError(
            "--group needs a jury function with `groups=`, and tests of its own making;"
            " give --generator a program that keeps to the group instead"
        )

    def every_test(self, size: int) -> Listing:
        """Each with one case, the plainest first."""
        yield from ()
        return False

    def every_line(self, first: "Chosen", most: int) -> Walk:
        """The other lines of this game's test, unless they are more than `most`."""
        yield from ()
        return False

    def in_few_runs(self, tests: Sequence[Test]) -> Sequence[Test]:
        """Tests that hold all the cases of these fixed ones."""
        return tests

    def fresh(self, size: int, rng: Random) -> Iterator[Candidate]:
        """Different tests of this size, the likeliest to fail first."""
        shapes = cycle([*self.adversaries(size, hunting=True), *self.shapes(size)])
        return map(Recipe, shapes, cycle([size]), count(rng.randrange(10**6)))

    def simplify(self, test: Test, first_failure: FirstFailure) -> None:  # noqa: B027
        """Try tests that are like this failing one, and smaller."""

    def neighbours(self, test: Test, game: Clues, rng: Random) -> Iterator[Test]:
        """Tests like this one, if it `has_neighbours`. The game on it shows what to change."""
        return iter(())
