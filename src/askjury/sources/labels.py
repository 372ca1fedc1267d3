"""What a package says that each of its submissions must get, and whether a result agrees."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from math import fsum
from typing import NamedTuple

from askjury.building.program import Program
from askjury.engine.protocol.ruling import Verdict
from askjury.engine.text import quote
from askjury.judging.results import TestResult

Verdicts = frozenset[Verdict]

AC = frozenset({Verdict.AC})
WA = frozenset({Verdict.WA, Verdict.PE, Verdict.QLE})
TLE = frozenset({Verdict.TLE, Verdict.ILE})
RTE = frozenset({Verdict.RE, Verdict.MLE})
CE = frozenset({Verdict.CE})
CLASSES = {"AC": AC, "WA": WA, "TLE": TLE, "RTE": RTE}
REJECTED = WA | TLE | RTE
ANY = AC | REJECTED

WHOLE = ""
"""The name of the group of all tests."""
_SCORE_TOLERANCE = 1e-6


class Grade(NamedTuple):
    score: float
    verdict: str = "AC"
    """One of `CLASSES`. A grader may accept a group in spite of failed tests."""


class Points(NamedTuple):
    """The least and the most that a solution may earn."""

    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.low:g}" if self.low == self.high else f"{self.low:g} to {self.high:g}"

    def holds(self, score: float) -> bool:
        """As far as a score is shown: to six digits."""
        return self.low <= float(f"{score:g}") <= self.high or (
            self.low - _SCORE_TOLERANCE <= score <= self.high + _SCORE_TOLERANCE
        )


@dataclass(frozen=True)
class Rule:
    permitted: Verdicts = ANY
    """Every test gets one of these."""
    required: Verdicts = ANY
    """Some test gets one of these."""
    tests: str = WHOLE
    """A glob for the tests or groups that the rule is about."""
    members: frozenset[str] | None = None
    """The tests by name, if no glob can select them. `tests` is then only a name for messages."""
    score: tuple[float, float] | None = None
    short_of: float | None = None
    """The grader accepts the submission, with a score other than this best one."""
    full_outcome: bool | None = None
    """In an olympiad task: whether the least outcome of its tests must be 1, or must be below 1."""
    message: str = ""
    """Part of judgemessage.txt on some test."""
    times_the_limit: bool = True
    """Whether the time limit may be derived from these tests. Never if TLE is permitted on them."""

    def covers(self, name: str) -> bool:
        if self.members is not None:
            return name in self.members
        return self.tests == WHOLE or matches(self.tests, name)


@dataclass(frozen=True)
class Submission:
    path: str
    """Within the package."""
    label: str
    rules: Sequence[Rule]
    prepare: Callable[[bool], Program]
    """Builds it, in the sandbox or not."""
    strict: bool = False
    """Whether its label is for the strict suite."""
    by_first_failure: bool = False
    """Whether its rules are about the tests up to the first that it fails, and not about all."""
    points: Mapping[str, Points] = field(default_factory=dict)
    """By group, and of the `WHOLE`."""
    obstacle: str = ""
    """What keeps it from being built, as the rest of a sentence about it."""

    @property
    def is_right(self) -> bool:
        return any(rule.permitted == AC and rule.tests == WHOLE for rule in self.rules)

    @property
    def may_fail_to_compile(self) -> bool:
        return any(rule.permitted >= CE for rule in self.rules)

    def must_be_in_time(self, test: str) -> bool:
        return any(
            rule.times_the_limit and not rule.permitted & TLE and rule.covers(test)
            for rule in self.rules
        )

    def mismatch(self, tests: Sequence[TestResult], grades: Mapping[str, Grade]) -> str | None:
        """The first way in which these results break its rules."""
        failed = (place for place, test in enumerate(tests) if test.verdict is not Verdict.AC)
        if self.by_first_failure:
            tests = tests[: next(failed, len(tests)) + 1]
        faults = chain(
            (fault for rule in self.rules for fault in _faults(rule, tests, grades)),
            (fault for rule in self.rules for fault in _outcome_faults(rule, tests)),
            _points_faults(self.points, grades),
        )
        return next(faults, None)


def _faults(
    rule: Rule, results: Sequence[TestResult], grades: Mapping[str, Grade]
) -> Iterable[str]:
    tests = [test for test in results if rule.covers(test.name)]
    among = f" of {rule.tests}" if rule.tests else ""
    if not tests:
        yield f"its label is about {quote(rule.tests)}, and there is no such test"
    for test in tests:
        if test.verdict not in rule.permitted:
            yield f"{test.verdict} on test {test.name}" + (test.message and f": {test.message}")
    if not any(test.verdict in rule.required for test in tests):
        wanted = " or ".join(verdict for verdict in Verdict if verdict in rule.required)
        yield f"no test{among} gets {wanted}"
    if rule.message and not any(rule.message.encode() in test.judge_message for test in tests):
        yield f"no test{among} has {quote(rule.message)} in its message"
    if rule.score:
        scores = {test.name: test.score or 0.0 for test in tests}
        scores = {name: grade.score for name, grade in grades.items()} | scores if grades else {}
        names = [name for name in scores if re.fullmatch(_pattern(rule.tests), name)]
        if not names:
            yield f"its label asks for a score{among}, and there is none"
        for name in names:
            if not (wanted_score := Points(*rule.score)).holds(scores[name]):
                yield f"{name or 'it'} scores {scores[name]:g}, not {wanted_score}"
    if rule.short_of is not None:
        if WHOLE not in grades or grades[WHOLE].verdict != "AC":
            yield "it is not accepted with a score"
        elif abs(grades[WHOLE].score - rule.short_of) <= _SCORE_TOLERANCE:
            yield f"it gets the best score, {rule.short_of:g}"


def _points_faults(points: Mapping[str, Points], grades: Mapping[str, Grade]) -> Iterable[str]:
    for group, wanted in points.items():
        if group not in grades:
            yield "its label asks for points, and there are none"
        elif not wanted.holds(earned := grades[group].score):
            yield f"it earns {earned:g} points{group and f' in {group}'}, not {wanted}"


def _outcome_faults(rule: Rule, results: Sequence[TestResult]) -> Iterable[str]:
    if rule.full_outcome is not None:
        least = min(test.score or 0.0 for test in results if rule.covers(test.name))
        if (least >= 1) != rule.full_outcome:
            wanted = "1" if rule.full_outcome else "below 1"
            yield f"its least outcome in {rule.tests or 'the task'} is {least:g}, and not {wanted}"


def grades_of(earned: Mapping[str, float]) -> dict[str, Grade]:
    """The grades of groups whose points add up."""
    return {name: Grade(score) for name, score in {**earned, WHOLE: fsum(earned.values())}.items()}


def icpc_class(verdict: Verdict) -> str:
    return next(name for name, verdicts in CLASSES.items() if verdict in verdicts)


def matches(glob: str, path: str) -> bool:
    """Whether the glob, with `*` and `{a,b}`, matches the path or a folder above it."""
    return bool(re.fullmatch(f"{_pattern(glob.rstrip('/'))}(/.*)?", path))


def _pattern(glob: str) -> str:
    def translate(found: re.Match[str]) -> str:
        if found[1] is not None:
            return f"(?:{'|'.join(_pattern(each.strip()) for each in found[1].split(','))})"
        return "[^/]*" if found[0][0] == "*" else re.escape(found[0])

    return re.sub(r"\{([^{}]*)\}|\*+|.", translate, glob)
