"""Changing a valid draft and keeping it valid: at random, towards a shape, or to a larger size.

A `require` only says yes or no, and at the largest size there is time for a dozen attempts. So a
move changes a whole block of values, in a way that keeps something: their counts, sum or order.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from operator import eq, ne
from random import Random
from typing import Any

from askjury.engine.protocol.domains import Domain, Row
from askjury.engine.protocol.tape import Entry

from .drafts import Draft, Drafter, Shape, Site, ValueSupply, is_list, style_at
from .mutations import fitted, near
from .recipes import any_way, by_way
from .values import drawn, step

_MOVES = ("shuffle", "shuffle", "redraw", "redraw", "reuse", "flatten", "spread", "trade", "turn")
_MIXED = 3  # A site is stirred until each value has changed about so often.


class _Cells:
    """The values of a site as one list."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.values: list[int] = [each for _, value in entries for each in value]
        self._ends = [0, *accumulate(len(value) for _, value in entries)]
        self.rows: list[tuple[range, Row]] = []
        """The places of each list or row of a grid, and its domain."""
        for (call, value), start in zip(entries, self._ends):
            assert isinstance(call.domain, Row)
            width = call.domain.columns or len(value) or 1
            starts = range(start, start + len(value), width)
            self.rows += [(range(at, at + width), call.domain) for at in starts]

    def split(self, values: Sequence[int]) -> list[tuple[int, ...]]:
        return [tuple(values[start:end]) for start, end in zip(self._ends, self._ends[1:])]


def _has_cells(entries: Sequence[Entry]) -> bool:
    domain = entries[0].call.domain
    return isinstance(domain, Row) and domain.form != "seed" and any(value for _, value in entries)


def lists_of(draft: Draft) -> list[list[int]]:
    """The values of each site that has several, with a choice."""
    sites = (each for each in draft.sites.values() if _has_cells(each))
    cells = (_Cells(each) for each in sites if len(each) > 1 or is_list(each[0].call.domain))
    return [each.values for each in cells if each.rows[-1][1].low < each.rows[-1][1].high]


def variety(draft: Draft) -> float:
    """The share of neighbours that differ, in its dullest list."""
    return min((sum(map(ne, each, each[1:])) / len(each) for each in lists_of(draft)), default=1)


def stirred(drafter: Drafter, draft: Draft) -> Draft:
    """A random walk. Blocks shrink for a move that fails, and grow for one that succeeds."""
    rng, tries = drafter.rng, 0
    shares: dict[tuple[Site, str], float] = defaultdict(lambda: 1.0)
    mixed: dict[Site, float] = defaultdict(float)
    while tries < drafter.patience * min(3, len(draft.sites)):
        if not (sites := [site for site in draft.sites if mixed[site] < _MIXED]):
            break
        site, move, tries = rng.choice(sites), rng.choice(_MOVES), tries + 1
        entries = draft.sites[site]
        if _has_cells(entries):
            cells = _Cells(entries)
            changed = _moved(cells, move, shares[site, move], drafter)
            share = sum(map(ne, changed, cells.values)) / len(changed)
            values = cells.split(changed)
        else:
            redraw = move == "redraw"
            values = [
                drawn(call.domain, "random", rng) if redraw else near(call.domain, value, rng)
                for call, value in entries
            ]
            share = _MIXED if redraw else 1 / len(entries)
        moved = drafter.edited(draft, site, values) if share else None
        # From a list of one value, as a flattened palindrome, no move may lead back.
        if moved and 4 * variety(moved) >= variety(draft):
            draft = moved
            mixed[site] += share
            shares[site, move] = min(1.0, 2 * shares[site, move])
        elif share:
            shares[site, move] /= 3
    return draft


def _moved(cells: _Cells, move: str, share: float, drafter: Drafter) -> list[int]:
    """The values after one move in a rectangle, or in each of its rows."""
    rng, values = drafter.rng, list(cells.values)
    side = share**0.5 if 1 < len(cells.rows) < len(values) else share
    left, right = _stretch(len(cells.rows[0][0]), side, rng)
    top, bottom = _stretch(len(cells.rows), side, rng)
    blocks: list[tuple[Sequence[int], Row]] = [
        (places[left:right], row) for places, row in cells.rows[top:bottom] if places[left:right]
    ]
    if not blocks:
        return values
    if move != "redraw" and (right - left == 1 or rng.random() < 0.6):
        blocks = [([at for places, _ in blocks for at in places], blocks[0][1])]
    way = any_way(blocks[0][1], rng)
    for places, row in blocks:
        block = [values[at] for at in places]
        if move == "redraw":
            part = Row(range(len(block), len(block) + 1), row.low, row.high - row.once, "integers")
            block = by_way(way, part, drafter.numbers, rng)
        elif move == "flatten":
            block = [values[rng.choice((places[0] - 1, places[-1]))]] * len(block)
        else:
            block = _rearranged(block, move, row, rng)
        for at, value in zip(places, block):
            values[at] = value
    return values


def _stretch(length: int, share: float, rng: Random) -> tuple[int, int]:
    if share == 1 and rng.random() < 0.5:  # All, or all but an end.
        return (rng.randrange(2), length - rng.randrange(2)) if length > 2 else (0, length)
    size = min(length, 1 + round(length * share * rng.random()))
    start = rng.randint(0, length - size)
    return start, start + size


def _rearranged(block: list[int], move: str, row: Row, rng: Random) -> list[int]:
    if move == "reuse":
        return rng.choices(block, k=len(block))
    if move == "spread":  # Other values between the same extremes, in the same order.
        low, high = min(block), max(block)
        return _in_order_of(block, [rng.randint(low, high) for _ in block])
    if move == "turn":
        cut = rng.randrange(len(block))
        return rng.choice((block[::-1], block[cut:] + block[:cut], sorted(block)))
    rng.shuffle(block)
    if move == "trade":  # Each pair keeps its sum.
        for at in range(1, len(block), 2):
            total = block[at - 1] + block[at]
            low, high = max(row.low, total - row.high), min(row.high, total - row.low)
            block[at] = rng.randint(min(low, high), high)
            block[at - 1] = total - block[at]
    return block


def _in_order_of(model: Sequence[int], values: Sequence[int]) -> list[int]:
    arranged = list(model)
    for place, value in zip(sorted(range(len(model)), key=model.__getitem__), sorted(values)):
        arranged[place] = value
    return arranged


def pulled(drafter: Drafter, draft: Draft, shape: Shape) -> tuple[Draft, float]:
    """As near to the shape as stays valid, and the least share of a list that has reached it."""
    reached = 1.0
    for site in list(draft.sites):
        entries = draft.sites.get(site, ())
        styles = [style_at(shape, site, index) for index in range(len(entries))]
        if set(styles) <= {"random"}:
            continue
        wanted = [drawn(e.call.domain, style, drafter.rng) for e, style in zip(entries, styles)]
        if moved := drafter.edited(draft, site, wanted):
            draft = moved
        elif not _has_cells(entries):
            reached = 0.0 if isinstance(wanted[0], tuple) else reached
        elif moved := _reordered(drafter, draft, site, wanted):
            draft = moved
        else:
            pairs = zip(wanted, entries)
            goal = [v for new, (_, old) in pairs for v in (new if len(new) == len(old) else old)]
            if len(goal) <= 4 and not is_list(entries[0].call.domain):
                draft = _bisected(drafter, draft, site, goal)
            else:
                draft, share = _blended(drafter, draft, site, goal)
                reached = min(reached, share)
    return draft, reached


def _reordered(drafter: Drafter, draft: Draft, site: Site, wanted: list[Any]) -> Draft | None:
    """Each list keeps its values, and takes the order of the one that is wanted."""
    pairs = [(new, old) for new, (_, old) in zip(wanted, draft.sites[site])]
    if any(len(new) != len(old) for new, old in pairs) or all(len(set(n)) < 2 for n in wanted):
        return None
    if not is_list(draft.sites[site][0].call.domain):
        return None
    return drafter.edited(draft, site, [tuple(_in_order_of(new, old)) for new, old in pairs])


def _bisected(drafter: Drafter, draft: Draft, site: Site, goal: list[int]) -> Draft:
    """Each number in turn. Where one fails, so must its neighbour, as every other may be valid."""

    def moved(at: int, value: int) -> Draft | None:
        cells = _Cells(draft.sites[site])
        values = [*cells.values[:at], value, *cells.values[at + 1 :]]
        return drafter.edited(draft, site, cells.split(values))

    for at, (good, wanted) in enumerate(zip(_Cells(draft.sites[site]).values, goal)):
        sign = 1 if wanted > good else -1
        bad, middle = wanted + sign, wanted
        while abs(bad - good) > 1:
            if found := moved(at, middle):
                draft, good = found, middle
            elif middle - sign != good and (found := moved(at, middle - sign)):
                draft, good = found, middle - sign
            else:
                bad = middle
            middle = (good + bad) // 2
    return draft


def _blended(drafter: Drafter, draft: Draft, site: Site, goal: list[int]) -> tuple[Draft, float]:
    """Blocks take the goal's values, or else its order. A block that fails both is halved."""
    cells, size = _Cells(draft.sites[site]), len(goal)
    values, done, tries = cells.values, 0, 0
    blocks = deque([(1, size), (0, size - 1), (1, size - 1), (0, size)])
    while blocks and tries < drafter.patience:
        start, end = blocks.popleft()
        options = [goal[start:end]] if not cells.rows[0][1].distinct else []
        if len(set(goal[start:end])) > 1:
            options.append(_in_order_of(goal[start:end], values[start:end]))
        for block in options:
            tries += 1
            other = values[:start] + block + values[end:]
            if moved := drafter.edited(draft, site, cells.split(other)):
                draft, values, done = moved, other, done + end - start
                if end - start >= size - 2:
                    return draft, 1.0
                break
        else:
            if end - start > 1 and (end - start == size or end - start < size - 2):
                blocks += [(start, (start + end) // 2), ((start + end) // 2, end)]
    return draft, max(done, sum(map(eq, values, goal))) / size


def grown(draft: Draft, sizes: Sequence[int], rng: Random) -> ValueSupply:
    """Values for a larger test: each entry is repeated, or one run of them is.

    `sizes` fills as the new test is read, and tells how many calls a site will make.
    """
    stretches, scales, pads = rng.random() < 0.4, rng.random() < 0.5, rng.random() < 0.2

    @cache
    def origins(old: int, new: int, axis: str) -> list[int]:
        if stretches or new <= old:
            return [at * old // new for at in range(new)]
        run = min(old, step(old, rng))
        end = rng.randint(run, old)
        return [*range(end), *(end - run + at % run for at in range(new - old)), *range(end, old)]

    def source(site: Site, index: int, domain: Domain, numbers: Sequence[int]) -> Any:
        entries = draft.sites.get(site, ())
        if not entries or (pads and index >= len(entries)):
            return drawn(domain, "random", rng)
        calls = len(entries)
        for old, new in zip(draft.sizes, sizes):
            if len(entries) > 1 and abs(old - len(entries)) <= 1:
                calls = max(calls, len(entries) + new - old)
        call, value = entries[
            index if pads else origins(len(entries), calls, "rows")[index % calls]
        ]
        former = call.domain
        if isinstance(domain, Row) and isinstance(former, Row) and value:
            count = domain.lengths[-1]
            was, width = former.columns or len(value), domain.columns or count or 1
            rows = origins(len(value) // was, count // width, "rows")
            value = [value[r * was + c] for r in rows for c in origins(was, width, "columns")]
            if scales and former.low < former.high:
                old, new = former.high - former.low, domain.high - domain.low
                value = [domain.low + (each - former.low) * new // old for each in value]
            value, former = tuple(value), domain
        return value if domain.holds(value) else fitted(domain, value, former)

    return source
