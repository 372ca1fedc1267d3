"""Trying out values on a jury function: what every search for a valid test is made of.

Values are grouped by their site, the line of the jury that reads them. So the rows of a grid, or a
thousand queries, are drawn and changed as one thing.
"""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from random import Random
from types import CodeType, FrameType
from typing import Any, NamedTuple, Union

from askjury.engine.caching import kept_on_argument
from askjury.engine.errors import Mistake
from askjury.engine.protocol.domains import Domain, Row
from askjury.engine.protocol.tape import MOST_VALUES, Call, Entry, Tape, Unfit
from askjury.engine.protocol.test import Secret
from askjury.engine.settings import Interactive

from .choosing import drawn_choices
from .instances import Round, rehearse
from .mutations import fitted
from .values import drawn

Site = tuple[object, ...]
ValueSupply = Callable[[Site, int, Domain, Sequence[int]], Any]
"""(site, how many calls it has made, domain, numbers that may matter) -> a value of the domain."""
Sizing = Callable[[int, int, int], int]
"""(how many sizes came before, low, high) -> the size wanted, which may be out of bounds."""

Shape = Union[str, Mapping[tuple[Site, int], str]]
"""A style for all calls; or for some, by site and place, while the others are random."""

_NUMBERS_KEPT = 8
_READERS = Secret.size.__code__.co_filename


class Draft(NamedTuple):
    """A valid round."""

    round: Round
    sites: Mapping[Site, Sequence[Entry]]
    """All but its sizes."""
    sizes: tuple[int, ...]
    bounds: tuple[tuple[int, int], ...]
    """Of each size."""


class Drafter:
    """Rehearses, and keeps what the latest rehearsal showed."""

    def __init__(
        self, problem: Interactive, rng: Random, group: str = "", may_overflow: bool = False
    ):
        """With a `group`, a round must also be in that. If it `may_overflow`, a test with too many
        values is just invalid, as a later `require` may say."""
        self.problem, self.rng, self._group = problem, rng, group
        self._may_overflow = may_overflow
        self._choices = drawn_choices(problem, rng)
        self._constants = _constants_of(problem)
        self.numbers: list[int] = []
        """The constants in the jury's code, and then the numbers that it has read."""
        self.sites: dict[Site, list[Entry]] = {}
        self.bounds: list[tuple[int, int]] = []
        self.most_cases = problem.cases or 0
        self.fault = Unfit()
        self.required = self.work = self.cost = self.highest_offset = 0

    @property
    def patience(self) -> int:
        """The attempts that one search gets: 200 for a tiny test, and 14 for 200,000 values."""
        return min(200, round(4000 / max(1, self.cost) ** 0.4))

    def attempt(self, sizing: Sizing, source: ValueSupply) -> Draft | None:
        sites: dict[Site, list[Entry]] = defaultdict(list)
        sizes: list[int] = []
        bounds: list[tuple[int, int]] = []
        numbers = [*self._constants]

        def supply(call: Call, name: str) -> Any:
            domain = call.domain
            if not call.role:
                site = _authors_line(sys._getframe(2)), call.kind
                value = source(site, len(sites[site]), domain, numbers)
                sites[site].append(Entry(call, value))
            else:
                assert isinstance(domain, Row)
                low, high = domain.low, domain.high
                if call.total:
                    high = tape.largest_size(domain, call.total[1] - tape.totals.get(call.total, 0))
                wanted = 1 if call.role == "count" else sizing(len(sizes), low, high)
                value = (max(low, min(wanted, high)),)
                if call.role == "size":
                    sizes.append(value[0])
                    bounds.append((low, high))
                else:
                    self.most_cases = self._counted(high)
            if isinstance(domain, Row) and value and not domain.symbols:
                del numbers[len(self._constants) + _NUMBERS_KEPT :]
                numbers.append(value[0] if len(value) == 1 else self.rng.choice(value))
            return value

        tape = Tape(supply, self.problem.groups, {}, self._choices)
        try:
            made = rehearse(self.problem, tape)
            if self._group in made.ruled_out:
                raise Unfit("it is not in the group")
            return Draft(made, dict(sites), tuple(sizes), tuple(bounds))
        except Unfit as fault:
            self.fault = fault
            if tape.taken:  # A choice may be what the guarantee refuses.
                self._choices = drawn_choices(self.problem, self.rng)
        except Mistake as mistake:
            if not (self._may_overflow and tape.length > MOST_VALUES):
                raise
            self.fault = Unfit(str(mistake)).with_traceback(mistake.__traceback__)
        finally:
            self.sites, self.bounds, self.numbers = sites, bounds, numbers
            self.required = tape.required
            self.highest_offset = max((n - low for n, (low, _) in zip(sizes, bounds)), default=0)
            self.cost = 400 + 200 * len(tape.entries) + 8 * tape.length  # In about 50 ns.
            self.work += self.cost
            del tape.supply  # It forms a cycle, which is slow to collect.
        return None

    def _counted(self, most: int) -> int:
        if self.problem.cases:
            raise Mistake("use either `cases=` or `test.cases`")
        return most

    def edited(self, draft: Draft, changed: Site, values: Sequence[Any]) -> Draft | None:
        """The draft with other values at one site. Later values move to fit their new bounds."""

        def source(site: Site, index: int, domain: Domain, numbers: Sequence[int]) -> Any:
            if index >= len(entries := draft.sites.get(site, ())):
                return drawn(domain, "random", self.rng)
            call, old = entries[index]
            value = values[index] if site == changed else old
            if value is old and call.domain == domain:
                return old
            return value if domain.holds(value) else fitted(domain, value, call.domain)

        made = self.attempt(aim(*draft.sizes), source)
        return made if made and made.sizes == draft.sizes else None


def aim(*sizes: int | None) -> Sizing:
    """None is the upper bound. The last stands for all further sizes too."""
    wanted = sizes or (None,)

    def sizing(index: int, low: int, high: int) -> int:
        size = wanted[min(index, len(wanted) - 1)]
        return high if size is None else size

    return sizing


def style_at(shape: Shape, site: Site, index: int) -> str:
    return shape if isinstance(shape, str) else shape.get((site, index), "random")


def in_style(shape: Shape, rng: Random) -> ValueSupply:
    return lambda site, index, domain, numbers: drawn(domain, style_at(shape, site, index), rng)


def is_list(domain: Domain) -> bool:
    return isinstance(domain, Row) and domain.lengths[-1] > 1 and domain.form != "interval"


def _authors_line(frame: FrameType) -> int:
    while frame.f_code.co_filename == _READERS and frame.f_back:
        frame = frame.f_back
    return frame.f_lineno


@kept_on_argument
def _constants_of(problem: Interactive) -> list[int]:
    """A bound on a sum or a count is nearly always written in the jury, or just above it."""
    jury: Any = problem.jury
    codes, found = [getattr(jury, "__code__", None)], [1, 2]
    while code := codes and codes.pop():
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
        found += [*code.co_consts, *map(jury.__globals__.get, code.co_names)]
    return sorted({each for each in found if type(each) is int})
