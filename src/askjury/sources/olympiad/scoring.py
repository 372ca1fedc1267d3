"""Subtasks, and how the outcomes of their tests become points."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from askjury.engine.text import number, quote
from askjury.judging.results import TestResult

from ..labels import WHOLE
from ..settings import Settings

_KEY = "score_type_parameters"
_SHARES: dict[str, Callable[[list[float]], float]] = {"GroupMin": min, "GroupMul": math.prod}


class Subtask(NamedTuple):
    name: str
    points: float
    tests: Sequence[str]
    share: Callable[[list[float]], float] = min
    """Of the points, given the outcomes."""

    def earned(self, results: Mapping[str, TestResult]) -> float:
        return self.points * self.share([results[test].score or 0.0 for test in self.tests])


def summed(points: float, tests: Sequence[str]) -> Subtask:
    """Each test has an equal part of the points."""
    return Subtask(WHOLE, points, tests, fmean)


def stated_subtasks(config: Settings, tests: Sequence[str]) -> list[Subtask]:
    """From CMS's `score_type` and its parameters."""
    kind = config.choice("score_type", "Sum", *_SHARES)
    if kind == "Sum":
        return [summed(config.number(_KEY, 0) * len(tests), tests)]
    if not (isinstance(rows := config.raw(_KEY), list) and rows):
        config.refuse(_KEY, "must be a list of subtasks")
    subtasks, ordered, counted = [], sorted(tests), 0
    for place, row in enumerate(rows):
        if isinstance(row, dict):
            row = [row.get("max_score"), row.get("testcases")]
        if not isinstance(row, list) or len(row) < 2 or (points := number(str(row[0]))) is None:
            config.refuse(_KEY, "must give each subtask as [points, tests]")
        if type(row[1]) is int and row[1] > 0:
            members, counted = ordered[counted : counted + row[1]], counted + row[1]
        elif isinstance(row[1], list):
            members = list(map(str, row[1]))
        elif isinstance(row[1], str):
            members = _matching(config, row[1], ordered)
        else:
            config.refuse(_KEY, f"must give the tests of subtask {place} by count, pattern or list")
        if not members or counted > len(tests) or set(members) - set(tests):
            cause = f"gives subtask {place} no tests, or some that do not exist"
            config.refuse(_KEY, f'{cause}; the tests are "{tests[0]}" to "{tests[-1]}", in quotes')
        subtasks.append(Subtask(str(place), points, members, _SHARES[kind]))
    return subtasks


def _matching(config: Settings, pattern: str, tests: Sequence[str]) -> list[str]:
    try:
        return list(filter(re.compile(pattern).match, tests))
    except re.error:
        config.refuse(_KEY, f"has {quote(pattern)}, which is no regular expression")
