"""A problem as the engine offers it: reading and making its tests, and a referee for each."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from .caching import cached_property
from .settings import Interactive
from .testdata.instances import parse_instance, spelled

if TYPE_CHECKING:
    from .referee import FunctionReferee
    from .testdata.generation import Shapes
    from .testdata.suite import Suite


class ParsedTest(Protocol):
    @property
    def size(self) -> int: ...

    @property
    def adversary(self) -> object:
        """None in a fixed test."""

    @property
    def ruled_out(self) -> frozenset[str]:
        """The groups that it is not in."""

    @property
    def hides_size(self) -> bool:
        """Whether its size is a part of the secret."""

    def text(self) -> str: ...


class Rulebook:
    """Imports only what is used, as an exported validator is started thousands of times."""

    def __init__(self, jury: Interactive) -> None:
        self.jury = jury

    @cached_property
    def shapes(self) -> Shapes:
        from .testdata.generation import Shapes

        return Shapes(self.jury)

    @cached_property
    def plan(self) -> Suite:
        from .testdata.suite import Suite

        return Suite(self.shapes)

    @property
    def sizes(self) -> Sequence[int]:
        return self.shapes.sizes

    def fixed_shapes(self) -> list[str]:
        """For fresh tests. Runs of very many cases would slow a search among small ones."""
        return [*self.shapes.fixed, *(["waves"] if self.shapes.most_cases else [])]

    def adversaries(self, size: int) -> list[str]:
        return self.shapes.adversaries

    def make(self, shape: str, size: int, seed: int) -> ParsedTest:
        """`shape` may also name an adversary."""
        return self.shapes.make(shape, size, seed)

    def suite(self, seed: int, strict: bool) -> Mapping[str, Callable[[], ParsedTest]]:
        """The tests by name, each made on demand."""
        return self.plan.tests(seed, strict)

    def parse(self, text: str, source: str = "the test") -> ParsedTest:
        """Raises `InputError` unless the test is legal. `source` names it in the message."""
        return parse_instance(self.jury, text, source)

    def secret_in(self, test: Any) -> str:
        """Of a fixed test, as text."""
        cases = [spelled(each.secrets()).strip() for each in test.rounds]
        if len(cases) > 1:
            cases = [f"case {number}: {case}" for number, case in enumerate(cases, 1) if case]
        return "\n".join(cases)

    def referee(self, test: Any, strict: bool, shown: bool = True) -> FunctionReferee:
        """`test` comes from this rulebook. Only a `shown` game is asked for its replay data."""
        from .referee import FunctionReferee

        return FunctionReferee(self.jury, test, strict)
