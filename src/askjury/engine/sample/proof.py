"""Trying every test of one case at once, with stand-ins for the values that have no pin.

A path that gets through the sample gives a guess. If every path misses, and none in a way that a
right jury could, the jury contradicts the sample.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import Any

from askjury.engine.protocol.domains import Real, Row
from askjury.engine.protocol.tables import Grid
from askjury.engine.protocol.tape import Call, Entry
from askjury.engine.testdata.mutations import every, how_many

from .annealing import Annealing
from .listener import Doubt
from .moves import Guess
from .runs import Key, Runs, SampleTape
from .unknowns import WIDEST_FORK, Letters, Paths, TooWide, Unknown

_HOPELESS_PATHS = 30


class _UnknownTape(SampleTape):
    def __init__(self, runs: Runs, paths: Paths, lists: dict[Any, list[Any]]) -> None:
        super().__init__(runs)
        self._paths, self._lists = paths, lists
        self._cells: dict[int, list[Unknown]] = {}  # By entry.
        self._stand_in: Any = None
        self._has_real = self._has_seed = False

    def read(self, call: Call, name: str, length: int = 1) -> Any:
        self._stand_in = None
        value = super().read(call, name, length)
        return value if self._stand_in is None else self._stand_in

    def free_value(self, key: Key, call: Call) -> Any:
        """With a stand-in, the entry itself gets any value."""
        domain, paths = call.domain, self._paths
        if isinstance(domain, Real):
            self._stand_in = Unknown(paths)
            self._has_real = self.listener.has_stand_ins = True
            return domain.low
        if isinstance(domain, Row) and domain.form == "seed":
            self._has_seed = True
            return (0,)
        if isinstance(domain, Row) and self._takes_stand_in(domain):
            length = domain.lengths[paths.fork(len(domain.lengths))]
            taken: set[int] | None = set() if domain.distinct else None
            cells = [Unknown(paths, domain.low, domain.high, taken) for _ in range(length)]
            if paths.small == 1 and not (domain.symbols or call.role):
                for cell in cells:
                    cell.widen()  # To notice a sample whose secret breaks the bounds.
            self._cells[len(self.entries)], self.listener.has_stand_ins = cells, True
            self.runs.budget.left -= 2 * length
            self._stand_in = _exposed(domain, cells)
            return (domain.low,) * length
        if how_many(domain) > 20 * WIDEST_FORK:
            raise TooWide
        if domain not in self._lists:
            self._lists[domain] = list(islice(every(domain), 20 * WIDEST_FORK))
        return self._lists[domain][paths.fork(len(self._lists[domain]))]

    def _takes_stand_in(self, row: Row) -> bool:
        is_text = row.form == "word" or (row.symbols and self.runs.problem.ignore_case)
        return not is_text and how_many(row) > self._paths.small

    def pick(self, options: Sequence[object], width: int) -> int:
        if width > WIDEST_FORK:
            raise TooWide
        return self._paths.fork(width)

    @property
    def covers_its_tests(self) -> bool:
        """Whether its run does what the jury does on every test of this path."""
        is_blind = self.runs.source.is_blind_to_stand_ins or not self.listener.has_stand_ins
        return is_blind and not self._has_seed

    @property
    def is_one_test(self) -> bool:
        cells = (cell for each in self._cells.values() for cell in each)
        return not self._has_real and all(cell.low == cell.high for cell in cells)

    @property
    def breaks_bounds(self) -> bool:
        return any(cell.is_out_of_bounds for each in self._cells.values() for cell in each)

    def guess(self) -> Guess:
        values = dict(zip(self.keys, self.entries))
        for index, cells in self._cells.items():
            if index < len(self.entries):
                value = tuple(cell.some_value() for cell in cells)
                values[self.keys[index]] = Entry(self.entries[index].call, value)
        return Guess(values, self.taken)


def _exposed(row: Row, cells: list[Unknown]) -> Any:
    if row.columns:
        starts = range(0, len(cells), row.columns)
        rows: list[Any] = [Letters(cells[at : at + row.columns], row.symbols) for at in starts]
        return Grid(rows)
    return Letters(cells, row.symbols) if row.symbols else row.expose(tuple(cells))  # type: ignore[arg-type]


def refutes(runs: Runs, annealing: Annealing, small: int, until: int) -> bool:
    """Whether no test fits. It stops when one does, or when only so much work is left."""
    paths, lists = Paths(small), dict[Any, list[Any]]()
    hopeless, furthest, began = 0, -1, runs.budget.left
    is_open = doubts_furthest = False
    while annealing.best.miss and runs.budget.left > until and hopeless < _HOPELESS_PATHS:
        runs.begin(goes_on=False)
        tape = _UnknownTape(runs, paths, lists)
        listener = runs.play([tape])
        miss = listener.first_miss
        is_open |= not tape.covers_its_tests
        if not miss:
            annealing.fits_if_invalid |= tape.breaks_bounds
            is_one_test = tape.is_one_test
            miss = annealing.offer(tape.guess()).miss
            is_open |= not is_one_test
        elif sum(miss.place) > furthest and miss.doubt is not Doubt.INVALID:
            annealing.offer(tape.guess())
        if miss and miss.doubt is not Doubt.INVALID:
            reach = sum(miss.place)
            doubt = miss.doubt or (Doubt.OWN_MOVE if listener.may_have_picked else None)
            hopeless += doubt is Doubt.UNTRIED
            if doubt is Doubt.OWN_MOVE and not listener.has_secret:
                # The dialogue is all its state, so only the path that gets furthest matters.
                doubts_furthest |= reach >= furthest
            else:
                is_open |= doubt is not None
                doubts_furthest &= reach <= furthest
            furthest = max(furthest, reach)
        spent = (began - runs.budget.left) / max(1, began - until)
        if spent > 0.2 and paths.share_done() < spent / 30:
            return False  # It would never get through.
        if not paths.advance():
            return furthest >= 0 and not (is_open or doubts_furthest)
    return False
