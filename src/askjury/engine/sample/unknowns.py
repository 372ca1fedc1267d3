"""Stand-ins for the values of a test, so that one run of the jury covers many tests.

Idea: an `Unknown` is a range of integers. Comparing it with a number forks the run, and narrows
the range on either side. Arithmetic gives a value of which nothing is known, and comparing that
forks too. Any other use, such as an index, forks once for each integer in the range.

Invariant: whatever a jury does on a real test, it also does along some path of forks. Some paths
belong to no test. So if every path misses the sample, every test does. This holds only for a jury
that cannot tell a stand-in from a number, as `type` can: `source.py` checks that.

Cost: a run for each path.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

from askjury.engine.errors import Halt
from askjury.engine.protocol.tape import Unfit

from .blocks import number_in

WIDEST_FORK, _DEEPEST_PATH = 1000, 300
_FAR = 10**30


class TooWide(Halt):
    """The paths from here on cannot all be tried."""


class Paths:
    """Goes through the paths of forks depth first."""

    def __init__(self, small: int) -> None:
        """Arithmetic on a range of up to `small` integers forks, and so stays exact."""
        self.small = small
        self._forks: list[list[int]] = []  # The way taken, and how many there are.
        self._depth = 0

    def fork(self, ways: int) -> int:
        if ways == 1:
            return 0
        if self._depth == _DEEPEST_PATH:
            raise TooWide
        if self._depth == len(self._forks):
            self._forks.append([0, ways])
        self._depth += 1
        return self._forks[self._depth - 1][0]

    def share_done(self) -> float:
        """Roughly: as if every way of a fork led to as many paths."""
        share = 1.0
        for way, ways in reversed(self._forks):
            share = (way + share) / ways
        return share

    def advance(self) -> bool:
        """To the next path. False if there is none."""
        forks, self._depth = self._forks, 0
        while forks and forks[-1][0] + 1 == forks[-1][1]:
            forks.pop()
        if forks:
            forks[-1][0] += 1
        return bool(forks)


class StandIn:
    """What a subclass does not provide for, its real value does."""

    def real_value(self) -> Any:
        raise NotImplementedError

    def becomes(self, word: str) -> bool:
        """Takes the value that this word spells, if it can."""
        raise NotImplementedError

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real_value(), name)

    def __hash__(self) -> int:
        return hash(self.real_value())


class Unknown(StandIn):
    __class__ = int  # type: ignore[assignment]  # For `isinstance`.
    __hash__ = StandIn.__hash__

    def __init__(
        self,
        paths: Paths,
        low: Any = -math.inf,
        high: Any = math.inf,
        taken: set[int] | None = None,
    ) -> None:
        """With no bounds it is any number, and need not be whole. Those that are to be distinct
        share `taken`."""
        self._paths, self.low, self.high, self._bounds = paths, low, high, (low, high)
        self._taken = set() if taken is None else taken
        self._refused: set[int] = set()

    def widen(self) -> None:
        """Lets it leave its bounds, unless it is needed as a real integer."""
        self.low, self.high = self.low - _FAR, self.high + _FAR

    @property
    def is_out_of_bounds(self) -> bool:
        return not self._legal()

    def some_value(self) -> int:
        """One that it can still have, where there is one."""
        self._fix(next(filter(self._may_be, self._legal()), self.low))
        return int(self.low)

    def real_value(self) -> int:
        if self.low != self.high:
            if self._legal()[WIDEST_FORK:]:
                raise TooWide
            if not (values := list(filter(self._may_be, self._legal()))):
                raise Unfit
            self._fix(values[self._paths.fork(len(values))])
        return int(self.low)

    def becomes(self, word: str) -> bool:
        number = number_in(word)
        if number is None or self.low == -math.inf:
            return number is not None
        if fits := self._may_be(whole := round(number)) and ("." in word or whole == number):
            self._fix(whole)
        return fits

    def _legal(self) -> range:
        if self.low == -math.inf:
            raise TooWide
        return range(max(self.low, self._bounds[0]), min(self.high, self._bounds[1]) + 1)

    def _may_be(self, value: int) -> bool:
        is_free = self.low == self.high or not (value in self._taken or value in self._refused)
        return is_free and bool(self.low <= value <= self.high)

    def _fix(self, value: int) -> None:
        self.low = self.high = value
        self._taken.add(value)

    def _settled(self) -> Any:
        return self.real_value() if self.high - self.low < self._paths.small else self

    def _compare(self, relation: Callable[[Any, Any], Any], other: Any) -> Any:
        if type(other) is Unknown and other is not self:
            other = other._settled()
            if type(other) is Unknown and type(own := self._settled()) is int:
                return relation(own, other)
        if self.low == self.high or other is self:
            return relation(0, 0) if other is self else relation(self.low, other)
        if not isinstance(other, (int, float)):
            return NotImplemented
        if self.low == -math.inf or type(other) is not int:
            return bool(self._paths.fork(2))
        if relation in (operator.eq, operator.ne):
            return self._equals(other) == (relation is operator.eq)
        below = self._at_most(other - (relation in (operator.lt, operator.ge)))
        return below == (relation in (operator.lt, operator.le))

    def _equals(self, value: int) -> bool:
        if self._may_be(value) and not self._paths.fork(2):
            self._fix(value)
            return True
        self._refused.add(value)
        return False

    def _at_most(self, bound: int) -> bool:
        if self.low <= bound < self.high:
            if self._paths.fork(2):
                self.low = bound + 1
            else:
                self.high = bound
            if self.low == self.high and self.low in self._refused:
                raise Unfit
        return bool(self.high <= bound)

    def _compute(self, operation: Callable[..., Any], *operands: Any) -> Any:
        known = [each._settled() if type(each) is Unknown else each for each in operands]
        if not any(type(each) is Unknown for each in known):
            return operation(*known)
        if all(isinstance(each, (int, float)) for each in known):
            return Unknown(self._paths)
        return operation(*(each.real_value() if type(each) is Unknown else each for each in known))

    def __bool__(self) -> bool:
        return bool(self._compare(operator.ne, 0))


class Letters(StandIn):
    """A string of a known length. Each cell is the place of a letter in the alphabet."""

    __class__ = str  # type: ignore[assignment]
    __hash__ = StandIn.__hash__

    def __init__(self, cells: Sequence[Unknown], alphabet: Sequence[str]) -> None:
        self._cells, self._alphabet = cells, alphabet

    def real_value(self) -> str:
        return "".join(self._alphabet[cell.real_value()] for cell in self._cells)

    def becomes(self, word: str) -> bool:
        codes = self._codes(word)
        return len(codes) == len(self) and all(map(Unknown.becomes, self._cells, map(str, codes)))

    def _codes(self, word: str) -> list[int]:
        return [self._alphabet.index(each) if each in self._alphabet else -1 for each in word]

    def __len__(self) -> int:
        return len(self._cells)

    def __getitem__(self, at: Any) -> Any:
        cells = self._cells[at] if isinstance(at, slice) else [self._cells[at]]
        return Letters(cells, self._alphabet) if cells else ""

    def __eq__(self, other: object) -> bool:
        if type(other) is not str:
            return bool(self.real_value() == other)
        return len(other) == len(self) and all(map(operator.eq, self._cells, self._codes(other)))


def widest(low: Any, high: Any) -> tuple[Any, Any]:
    """Bounds that hold whatever these two turn out to be."""
    return low.low if type(low) is Unknown else low, high.high if type(high) is Unknown else high


def _by_real_value(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *others: function(self.real_value(), *others)


def _add_operators() -> None:
    for name in ("eq", "ne", "lt", "le", "gt", "ge"):
        relation = getattr(operator, name)
        setattr(Unknown, f"__{name}__", lambda a, b, r=relation: a._compare(r, b))
        if name not in ("eq", "ne"):
            setattr(Letters, f"__{name}__", _by_real_value(relation))
    for name in "add sub mul truediv floordiv mod pow lshift rshift and or xor".split():  # noqa: SIM905
        operation = getattr(operator, f"__{name}__")
        setattr(Unknown, f"__{name}__", lambda a, b, f=operation: a._compute(f, a, b))
        setattr(Unknown, f"__r{name}__", lambda a, b, f=operation: a._compute(f, b, a))
    for name in ("neg", "pos", "abs", "invert"):
        operation = getattr(operator, name)
        setattr(Unknown, f"__{name}__", lambda a, f=operation: a._compute(f, a))
    for function in (int, float, str, repr, format, round, divmod, math.floor, operator.index):
        setattr(StandIn, f"__{function.__name__}__", _by_real_value(function))
    for name in ("add", "mul", "contains"):
        setattr(Letters, f"__{name}__", _by_real_value(getattr(operator, name)))


_add_operators()
