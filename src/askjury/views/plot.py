"""A profile as an SVG file with two panels.

The left one has plain counts, which show the growth. The right one has each count as a share of
the budget, over a logarithmic size, which shows the small sizes and how close the limit is.
Where no budget is known it has the counts again, and logarithmic growth is a straight line there.
"""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from askjury.engine.text import shorten
from askjury.workflows.profile import Profile

_COLOURS = ("#2f7bd9", "#e07b00", "#1a9e77", "#c252b5", "#8a6fdf", "#a58a00")
_GREY, _RED = "#8a9099", "#e0484f"
_WIDTH, _PANEL_WIDTH, _TOP, _BOTTOM = 960, 370, 76, 356
_STYLE = """
    svg { --paper: #fff; --ink: #1f2328; --grid: #e4e7eb; font: 13px system-ui, sans-serif }
    @media (prefers-color-scheme: dark) {
        svg { --paper: #14171c; --ink: #e3e6ea; --grid: #2c323b }
    }
    rect { fill: var(--paper) }
    text { fill: var(--ink) }
    line { stroke: var(--grid) }
"""
_OPENING = re.compile(
    rb'<svg xmlns="[^"]*" viewBox="0 0 960 \d+">\s*<style>\s*svg \{ --paper:.*?</style>'
    rb"\s*<rect [^>]*>\s*<text [^>]*>[^<]*: (queries|turns) against size</text>",
    re.DOTALL,
)


@dataclass(frozen=True)
class _Series:
    label: str
    colour: str
    values: Sequence[float | None]
    """By row; None leaves a gap."""
    dashes: str = "none"
    dotted: bool = False


def is_plot(content: bytes) -> bool:
    """Whether askjury wrote this file, in any release."""
    return bool(_OPENING.match(content))


def plot(profile: Profile) -> str:
    series = _series(profile)
    failures = [
        (row.size, place, f"{shorten(name)}, size {row.size}: {counts.verdict}")
        for row in profile.rows
        for place, (name, counts) in enumerate(row.solutions.items())
        if counts.failed
    ]
    left, right = ("Turns", series), ("Turns (a straight line grows as log n)", series)
    if profile.has_budget:
        budget, *others = series
        title = "Queries"
        if _highest([budget]) > 3 * _highest(others) > 0:
            title, series = "Queries (the budget is off the scale)", others
        left = title, series
        right = "Per cent of the budget", [_as_share(each, budget.values) for each in series]
    # The legend has a column for the limits, and one for each solution.
    columns = [list(group) for _, group in groupby(series, lambda s: s.dotted and s.colour)]
    height = _BOTTOM + 66 + 44 * math.ceil(len(columns) / 3)
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {_WIDTH} {height}")
    _add(svg, "style", _STYLE)
    _add(svg, "rect", width=_WIDTH, height=height)
    unit = "queries" if profile.has_budget else "turns"
    title = f"{shorten(profile.problem)}: {unit} against size"
    _add(svg, "text", title, x=24, y=30, font_size=17, font_weight=600)

    sizes = [row.size for row in profile.rows]
    for panel in (_Panel(svg, 80, *left, sizes, False), _Panel(svg, 550, *right, sizes, True)):
        for failure in failures:
            panel.mark_failure(*failure)
    _legend(svg, columns)
    if failures:
        note = "\N{MULTIPLICATION SIGN} a solution failed at this size, and has no counts there"
        _add(svg, "text", note, x=_WIDTH - 40, y=30, text_anchor="end")
    indent(svg)
    return tostring(svg, encoding="unicode") + "\n"


def _series(profile: Profile) -> list[_Series]:
    rows = profile.rows
    series = [_Series("budget", _RED, [row.budget for row in rows])] if profile.has_budget else []
    if any(row.lower_bound is not None for row in rows):
        series.append(_Series("lower bound", _GREY, [row.lower_bound for row in rows]))
    for name, colour in zip(rows[0].solutions, cycle(_COLOURS)):
        label, counts = shorten(name, 24), [row.solutions[name] for row in rows]
        series.append(_Series(f"{label}, worst", colour, [c.worst for c in counts], dotted=True))
        series.append(_Series(f"{label}, mean", colour, [c.mean for c in counts], "5 4", True))
    return series


def _highest(series: list[_Series]) -> float:
    return max(value or 0 for each in series for value in each.values)


def _as_share(series: _Series, budgets: Sequence[float | None]) -> _Series:
    shares = [
        100 * value / budget if value is not None and budget else None
        for value, budget in zip(series.values, budgets, strict=True)
    ]
    return replace(series, values=shares)


class _Panel:
    def __init__(
        self,
        svg: Element,
        left: int,
        title: str,
        series: list[_Series],
        sizes: list[int],
        logarithmic: bool,
    ) -> None:
        self._group = _add(svg, "g")
        across, up = _ticks(sizes[-1]), _ticks(_highest(series))
        self._y = _scale(0, up[-1], _BOTTOM, _TOP)
        self._x = _scale(0, across[-1], left, left + _PANEL_WIDTH)
        if logarithmic:
            across = sizes
            scale = _scale(_log(sizes[0]), _log(sizes[-1]), left, left + _PANEL_WIDTH)
            self._x = lambda size: scale(_log(size))
        self._add("text", title, x=left, y=_TOP - 16, font_weight=600)
        label = "size, logarithmic" if logarithmic else "size"
        self._add("text", label, x=left + _PANEL_WIDTH / 2, y=_BOTTOM + 40, text_anchor="middle")
        self._grid(left, across, up)
        for each in series:
            self._curve(sizes, each)

    def mark_failure(self, size: int, solution: int, title: str) -> None:
        """A cross in the solution's colour. Those of several solutions stand on one another."""
        path = f"M{self._x(size)},{_TOP + 12 * (solution + 1)} m-4,-4 l8,8 m0,-8 l-8,8"
        colour = _COLOURS[solution % len(_COLOURS)]
        _add(self._add("path", d=path, stroke=colour, stroke_width=2), "title", title)

    def _grid(self, left: int, across: list[int], up: list[int]) -> None:
        for value in up:
            y = self._y(value)
            self._add("line", x1=left, x2=left + _PANEL_WIDTH, y1=y, y2=y)
            self._add("text", _short(value), x=left - 8, y=y + 4, text_anchor="end")
        free_up_to = math.inf
        for size in reversed(across):
            x, label = self._x(size), _short(size)
            if x + 4 * len(label) < free_up_to:
                self._add("line", x1=x, x2=x, y1=_TOP, y2=_BOTTOM)
                self._add("text", label, x=x, y=_BOTTOM + 20, text_anchor="middle")
                free_up_to = x - 4 * len(label) - 10

    def _curve(self, sizes: list[int], series: _Series) -> None:
        path, move = "", "M"
        for size, value in zip(sizes, series.values, strict=True):
            if value is not None:
                x, y = self._x(size), self._y(value)
                path += f"{move}{x},{y} "
                if series.dotted or len(sizes) == 1:
                    dot = self._add("circle", cx=x, cy=y, r=3, fill=series.colour)
                    _add(dot, "title", f"{series.label}, size {size}: {round(value, 2):,}")
            move = "M" if value is None else "L"
        _stroke(self._group, path.strip(), series)

    def _add(self, tag: str, text: str = "", **attributes: object) -> Element:
        return _add(self._group, tag, text, **attributes)


def _legend(svg: Element, columns: list[list[_Series]]) -> None:
    for place, column in enumerate(columns):
        for row, each in enumerate(column, 2 * (place // 3)):
            x, y = 80 + 290 * (place % 3), _BOTTOM + 68 + 22 * row
            _stroke(svg, f"M{x},{y} h32", each)
            _add(svg, "text", each.label, x=x + 40, y=y + 4)


def _stroke(parent: Element, path: str, series: _Series) -> None:
    look = {"fill": "none", "stroke": series.colour, "stroke_dasharray": series.dashes}
    _add(parent, "path", "", d=path, stroke_width=2, **look)


def _ticks(highest: float) -> list[int]:
    """At most seven round numbers, from 0 to at least `highest`."""
    steps = (factor * 10**power for power in range(400) for factor in (1, 2, 5))
    step = next(step for step in steps if 6 * step >= highest)
    return [step * index for index in range(max(1, math.ceil(highest / step)) + 1)]


def _scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    if low == high:
        return lambda _: (start + end) / 2
    return lambda value: round(start + (end - start) * (value - low) / (high - low), 1)


def _short(number: int) -> str:
    return f"{number:,}" if number < 10**7 else f"{number:.3g}".replace("+0", "+").replace("+", "")


def _log(size: float) -> float:
    return math.log(max(size, 0.5))


def _add(parent: Element, tag: str, text: str = "", **attributes: object) -> Element:
    named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    element = SubElement(parent, tag, named)
    element.text = text or None
    return element
