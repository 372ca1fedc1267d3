"""A submission's result, and the row that stores it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from askjury.engine.protocol.ruling import Verdict
from askjury.engine.sizes import TINY
from askjury.judging.results import Result

Number = Annotated[float, Meta(gt=-1e100, lt=1e100)]  # Sums and squares of these stay finite.


@dataclass(frozen=True, kw_only=True)
class GradedResult(Result):
    id: str | int
    meta: Mapping[str, Any]
    listed_as: str
    """The problem as the manifest names it."""
    problem_path: str
    language: str | None = None
    full_score: float | None = None
    lower_is_better: bool = False
    budget_share: float | None = None
    source_sha256: str
    problem_sha256: str
    setup_sha256: str
    inputs: Mapping[str, str] = field(default_factory=dict)
    """A fingerprint of each toolchain, further file and variable that grading used."""

    def to_json(self) -> dict[str, Any]:
        added = {
            each.name: getattr(self, each.name) for each in fields(self)[len(fields(Result)) :]
        }
        return {"id": self.id, **super().to_json(), **added}


class StoredOutcome(Struct, gc=False):
    """Of a test, or of a run of the suite."""

    verdict: Verdict = Verdict.AC
    score: Number | None = None
    queries: dict[str, Number] = {}
    budgets: dict[str, Number] = {}
    name: str = ""


class StoredRepeatedTest(Struct):
    failures: list[StoredOutcome]


class StoredRepeats(Struct):
    runs: list[StoredOutcome]
    tests: list[StoredRepeatedTest] = []


class StoredRow(Struct, kw_only=True):
    """What resuming and summing up need of a stored `GradedResult`. The rest is skipped unread.

    migration.py fills in the keys that older releases did not write.
    """

    id: str | int
    format: Literal[1]
    problem: str
    verdict: Verdict
    message: str = ""
    score: Number | None = None
    tests: list[StoredOutcome] = []
    repeats: StoredRepeats | None = None
    warnings: list[str] = []
    meta: dict[str, Any] = {}
    listed_as: str = ""
    problem_path: str = ""
    language: str | None = None
    full_score: Number | None = None
    lower_is_better: bool = False
    budget_share: Number | None = None
    source_sha256: str = ""
    problem_sha256: str = ""
    setup_sha256: str = ""
    inputs: dict[str, str] = {}


def budget_share(result: Result | StoredRow) -> float | None:
    """The mean over the games, of the budget that each came nearest to using up.

    Only AC has one: a solution that fails may have asked little because it gave up. Tiny
    tests would swamp the mean, so they count only if there are no others.
    """
    shares = []
    tests = [test for test in result.tests if not test.name.startswith(TINY)] or result.tests
    for test in tests if result.verdict is Verdict.AC else ():
        if used := [test.queries.get(k, 0) / most for k, most in test.budgets.items() if most]:
            shares.append(max(used))
    return round(sum(shares) / len(shares), 9) if shares else None
