"""Values of a domain by chance. Each takes time in step with its length, whatever its bounds."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from itertools import combinations
from random import Random
from typing import Any

from askjury.engine.protocol.domains import Domain, Graph, Real, Row

from .grids import GRID_STYLES, floor_plan, marked

STYLES = ("random", "lowest", "highest", "extreme", "small")
LIST_STYLES = ("sorted", "reversed", "constant", "sparse", "dense", "organ-pipe", "zigzag")
_ORDERS = ("sorted", "reversed", "organ-pipe", "zigzag")
TREE_STYLES = ("path", "star", "caterpillar", "broom", "binary")


def drawn(domain: Domain, style: str, rng: Random) -> Any:
    """A style that means nothing to the domain is "random"."""
    if isinstance(domain, Graph):
        return _graph(domain, style, rng)
    if isinstance(domain, Real):
        return _real(domain, style, rng)
    if domain.form == "seed":
        return (rng.randrange(10**9),)
    if domain.form == "interval":
        return _interval(domain, style, rng)
    if domain.form == "grid":
        return _grid(domain, style, rng)
    count = domain.lengths[integer(0, len(domain.lengths) - 1, style, rng)]
    values = (
        _distinct(domain, count, style, rng) if domain.distinct else _any(domain, count, style, rng)
    )
    return tuple(ordered(values, "sorted" if domain.sorted else style))


def ordered(values: list[int], style: str) -> list[int]:
    if style in _ORDERS:
        values.sort(reverse=style == "reversed")
    if style == "organ-pipe":  # Up, and down again.
        return values[::2] + values[1::2][::-1]
    if style == "zigzag":  # The lowest, the highest, the second lowest, and so on.
        return [values[-(at + 1) // 2 if at % 2 else at // 2] for at in range(len(values))]
    return values


def _interval(row: Row, style: str, rng: Random) -> tuple[int, ...]:
    low, high = row.low, row.high
    if style == "dense":
        return low, high
    if style in ("constant", "sparse"):  # One point, or a few.
        left = rng.randint(low, high)
        return left, left if style == "constant" else min(high, left + step(8, rng))
    return tuple(sorted(integer(low, high, style, rng) for _ in range(2)))


def _grid(grid: Row, style: str, rng: Random) -> tuple[int, ...]:
    count, wall = grid.lengths[0], grid.high - grid.once
    if style in GRID_STYLES:
        floor = floor_plan(count // grid.columns, grid.columns, style, rng)
        others = rng.choice((0, 0.1))  # The share of the floor that has letters other than a wall.
        cells = [
            wall if not free else rng.randrange(wall) if wall and rng.random() < others else 0
            for free in floor
        ]
    else:
        cells = ordered(_any(grid._replace(high=wall), count, style, rng), style)
    return tuple(marked(grid, cells, style, rng))


def integer(low: int, high: int, style: str, rng: Random) -> int:
    if style == "extreme":
        inward = min(rng.choice((0, 0, 1, 2)), high - low)
        return rng.choice((low + inward, high - inward))
    if style == "small":
        return min(max(0, low) + step(high - low, rng) - 1, high)
    return low if style == "lowest" else high if style == "highest" else rng.randint(low, high)


def step(most: int, rng: Random) -> int:
    """From 1 to about `most`, with every scale as likely as any other."""
    return rng.randint(1, 1 << rng.randint(0, most.bit_length()))


def _any(row: Row, count: int, style: str, rng: Random) -> list[int]:
    low, high = row.low, row.high
    if style in ("lowest", "highest", "constant"):
        return [integer(low, high, style, rng)] * count
    if style in ("sparse", "dense"):  # Nearly all at one bound.
        usual, share = low if style == "sparse" else high, rng.choice((0.01, 0.05, 0.2))
        return [rng.randint(low, high) if rng.random() < share else usual for _ in range(count)]
    if style == "small" and count > 1:  # One scale for all, so that values repeat.
        high, style = max(low, integer(low, high, style, rng)), "random"
    if style not in ("small", "extreme") and high - low < 1 << 40:  # Five times as fast.
        return rng.choices(range(low, high + 1), k=count)
    return [max(low, integer(low, high, style, rng)) for _ in range(count)]


def _distinct(row: Row, count: int, style: str, rng: Random) -> list[int]:
    lowest, highest = range(row.low, row.low + count), range(row.high, row.high - count, -1)
    if style in ("lowest", "highest"):
        return list(lowest if style == "lowest" else highest)
    if style == "extreme":  # Both ends in turn.
        return [(highest if place % 2 else lowest)[place // 2] for place in range(count)]
    span = row.high - row.low + 1
    if span == count:
        return list(lowest) if row.sorted or style in _ORDERS else _shuffled(lowest, rng)
    span = min(span, 2 * count) if style == "small" else span
    if span < 1 << 62:
        return rng.sample(range(row.low, row.low + span), count)
    chosen: dict[int, None] = {}  # `sample` needs a length that the machine can hold.
    while len(chosen) < count:
        chosen[row.low + rng.randrange(span)] = None
    return list(chosen)


def _shuffled(items: Iterable[Any], rng: Random) -> list[Any]:
    """Twice as fast as `rng.shuffle`."""
    return sorted(items, key=lambda _: rng.random())


def _real(domain: Real, style: str, rng: Random) -> float:
    low, high = domain
    near = 10 ** rng.uniform(-9, 0)
    shares = {"lowest": 0.0, "highest": 1.0, "small": near, "extreme": rng.choice((near, 1 - near))}
    share = shares.get(style, rng.random())
    return min(max(low * (1 - share) + high * share, low), high)


def _graph(domain: Graph, style: str, rng: Random) -> tuple[tuple[int, int], ...]:
    """A tree in which each vertex hangs from an earlier one, and then further edges."""
    n = domain.vertices
    spine, legs = max(1, n // 2), math.isqrt(n)
    parents: dict[str, Callable[[int], int]] = {
        "path": lambda vertex: vertex - 1,
        "lowest": lambda vertex: vertex - 1,
        "star": lambda vertex: 1,
        "highest": lambda vertex: 1,
        "caterpillar": lambda vertex: vertex - 1 if vertex <= spine else rng.randint(1, spine),
        "broom": lambda vertex: min(vertex - 1, spine),
        "binary": lambda vertex: vertex // 2,
        "extreme": lambda vertex: max(1, vertex - legs),  # A spider.
        "small": lambda vertex: max(1, vertex - rng.randint(1, 4)),
    }
    parent = parents.get(style, lambda vertex: 1 + int(rng.random() * (vertex - 1)))
    edges = [(parent(vertex), vertex) for vertex in range(2, n + 1)]
    edges += further_edges(n, edges, domain.edges - len(edges), rng)
    if style in ("lowest", "highest", "sorted"):
        return tuple(edges)
    names = [0, *_shuffled(range(1, n + 1), rng)]
    if rng.random() < 0.5:  # Many statements root the tree at its first vertex.
        names[names.index(1)], names[1] = names[1], 1
    turned = (
        (names[a], names[b]) if rng.random() < 0.5 else (names[b], names[a]) for a, b in edges
    )
    return tuple(_shuffled(turned, rng))


def further_edges(
    n: int, edges: Iterable[tuple[int, int]], count: int, rng: Random
) -> list[tuple[int, int]]:
    if count <= 0:
        return []
    taken = {(min(edge), max(edge)) for edge in edges}
    if 2 * (len(taken) + count) > math.comb(n, 2):
        free = [edge for edge in combinations(range(1, n + 1), 2) if edge not in taken]
        return rng.sample(free, count)
    added: list[tuple[int, int]] = []
    while len(added) < count:
        one, other = sorted(rng.sample(range(1, n + 1), 2))
        if (one, other) not in taken:
            taken.add((one, other))
            added.append((one, other))
    return added
