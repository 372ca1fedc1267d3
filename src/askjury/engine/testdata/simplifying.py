"""Smaller and simpler values of one call, for `shrinking` to try."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import Any

from askjury.engine.protocol.domains import Domain, Graph, Real, Row
from askjury.engine.protocol.tape import Entry

from .mutations import renamed
from .values import drawn

SHORT_LIST = 12
"""Its entries are made smaller one by one."""
_CUTS_A_LENGTH = 16  # Places at which a stretch of one length is deleted.


def stretches(length: int) -> Iterator[tuple[int, int]]:
    """Halves, quarters and so on, down to single places. Of many short ones, only some."""
    step = length // 2
    while step:
        starts = range(0, length, step)
        stride = -(-len(starts) // _CUTS_A_LENGTH) if length > 2 * _CUTS_A_LENGTH else 1
        yield from ((start, min(start + step, length)) for start in starts[::stride])
        step = step // 2 if length < 1000 or step > length // 16 else 0


def without(entry: Entry, size: int, start: int, end: int) -> Entry:
    """With this stretch gone from whatever has about `size` entries, or counts up to `size`."""
    domain, value = entry.call.domain, entry.value
    if isinstance(domain, Graph) and domain.vertices == size:
        order = [*range(1, start + 1), *range(end + 1, size + 1), *range(start + 1, end + 1)]
        return entry._replace(value=renamed(value, {old: new for new, old in enumerate(order, 1)}))
    if isinstance(domain, Row) and (width := domain.columns):
        rows = [value[at : at + width] for at in range(0, len(value), width)]
        if len(rows) == size:
            del rows[start:end]
        if width == size:
            rows = [row[:start] + row[end:] for row in rows]
        call = entry.call._replace(domain=domain._replace(columns=len(rows[0]) if rows else 1))
        return Entry(call, tuple(cell for row in rows for cell in row))
    if isinstance(domain, Row) and not entry.call.role:
        if domain.form in ("integers", "string") and abs(len(value) - size) <= 1:
            value = value[:start] + value[end:]
        are_places = abs(domain.high - size) <= 1 and not (domain.symbols or domain.distinct)
        if are_places and domain.form != "choices":
            value = tuple(v if v <= start else max(v - (end - start), start) for v in value)
    return entry._replace(value=value)


def simplest(row: Row) -> int:
    return min(max(0, row.low), row.high)


def simpler(domain: Domain, value: Any) -> Iterator[Any]:
    """The boldest first. Some may be illegal, or no simpler."""
    if isinstance(domain, Real):
        yield from (min(max(0.0, domain.low), domain.high), *(round(value, d) for d in range(9)))
    elif isinstance(domain, Graph):
        yield drawn(domain, "lowest", Random(0))
        yield tuple(sorted((min(edge), max(edge)) for edge in value))
    elif domain.form == "seed":
        yield from ((seed,) for seed in range(4))
    elif domain.columns:  # Stretches become floor, and the marks stay.
        for start, end in [(0, len(value)), *stretches(len(value))]:
            marks = (cell if cell in domain.marks else 0 for cell in value[start:end])
            yield (*value[:start], *marks, *value[end:])
    else:
        yield (simplest(domain),) * len(value)
        yield value[: domain.lengths[0]]
        yield tuple(sorted(value))
        ranks = {each: rank for rank, each in enumerate(sorted(set(value)))}
        yield tuple(simplest(domain) + ranks[each] for each in value)
        if len(domain.lengths) > 1:
            yield from (value[:start] + value[end:] for start, end in stretches(len(value)))
        if len(value) > SHORT_LIST and not domain.distinct:
            for start, end in stretches(len(value)):
                yield value[:start] + (simplest(domain),) * (end - start) + value[end:]
