"""A jury function as a source."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from askjury.engine.errors import InputError, JuryError
from askjury.engine.protocol.ruling import Audit, Verdict
from askjury.engine.protocol.transcript import Transcript
from askjury.engine.sample.outcome import SampleCheck
from askjury.engine.settings import Interactive
from askjury.engine.sizes import TINY
from askjury.engine.testdata.choosing import may_choose
from askjury.judging.records import Replay
from askjury.judging.results import TestResult

from .function_probe import Probed, probe
from .function_sample import check_sample
from .labels import WHOLE, Grade, grades_of
from .making import Maker
from .own import OwnSource
from .source import About

_NOTHING_TO_VARY = (
    "--strict has nothing to vary, as the jury uses neither `test.secret` nor `test.choose`;"
    " read what the solution is not told from `test.secret`"
)


class FunctionSource(OwnSource):
    problem: Interactive
    stops_at_jury_fault = True
    _silences = 4

    def own_maker(self) -> Maker:
        from .function_maker import FunctionMaker

        return FunctionMaker(self.caller, self.options.strict)

    def is_tiny(self, test: str) -> bool:
        return test.startswith(TINY) and not self.options.tests

    def points(self) -> Mapping[str, float]:
        return self.problem.groups or {}

    def grades(self, results: Mapping[str, TestResult]) -> dict[str, Grade]:
        if not self.problem.scored:
            return {}
        tests = list(results.values())
        if not self.problem.groups:
            return {WHOLE: Grade(100 * self._mean_score(tests))}
        earned = {
            name: points
            * min((t.score or 0 for t in tests if t.groups is None or name in t.groups), default=0)
            for name, points in self.problem.groups.items()
        }
        return grades_of(earned)

    def _mean_score(self, tests: Sequence[TestResult]) -> float:
        """Tiny tests would swamp it. If only they fail, they count as one test with 0."""
        if not any(test.name[0].isdigit() for test in tests):  # The suite has only tiny tests.
            return sum(test.score or 0 for test in tests) / len(tests)
        scores = [test.score or 0 for test in tests if not self.is_tiny(test.name)]
        if all(scores) and not all(test.score for test in tests):
            scores.append(0)
        return sum(scores) / len(scores)

    def full_score(self) -> float | None:
        return float(sum(self.points().values()) or 100) if self.problem.scored else None

    @cached_property
    def _probed(self) -> Probed:
        thin: list[str] = []
        if not self.options.tests:
            with suppress(JuryError):  # The first test reports that.
                thin = self.caller.patiently(lambda: self.rulebook.plan.reach.warnings())
        probed = probe(self.caller)
        return probed._replace(warnings=(*probed.warnings, *thin))

    def check_jury(self) -> Sequence[str]:
        if self._probed.fault:
            raise JuryError(self._probed.fault)
        if self.sample.outcome == "contradicts":
            raise JuryError(self.sample.message)
        warnings = [*self._probed.warnings, *self._sample_warnings()]
        if self.options.strict and self._has_nothing_to_vary():
            warnings.append(_NOTHING_TO_VARY)
        return warnings

    @cached_property
    def sample(self) -> SampleCheck:
        found = check_sample(self.caller)
        if found.outcome == "contradicts" and self._probed.fault:  # That may be the cause.
            return found._replace(outcome="undecided")
        return found

    def _sample_warnings(self) -> list[str]:
        return [self.sample.message] if self.sample.outcome == "undecided" else []

    def _has_nothing_to_vary(self) -> bool:
        with suppress(JuryError):  # The first test reports that.
            return not (self.caller.shapes.adversaries or may_choose(self.problem))
        return False

    def faults(self) -> Sequence[str]:
        from .function_checks import faults

        if self.sample.outcome == "contradicts":
            return [self.sample.message]
        return faults(self.caller, self.options.seed) or self._probed.fault.splitlines()[:1]

    def warnings(self) -> Iterator[str]:
        yield from super().warnings()
        yield from self._probed.warnings
        yield from self._sample_warnings()

    def about(self) -> About:
        problem = self.problem
        groups = ", ".join(f"{name} {points:g}" for name, points in problem.groups.items())
        limits = {"cases": problem.cases and f"up to {problem.cases}", "points": groups}
        about = self._about(
            self.caller.shapes.sizes, [], {k: str(v) for k, v in limits.items() if v}
        )
        rows = {k: v for k, v in about.limits.items() if k != "size" or self.caller.shapes.has_size}
        if not problem.adaptive and (may_choose(problem) or not self.caller.shapes.adversaries):
            del rows["jury"]  # It may adapt by its own means, which only its statement tells.
        return dataclasses.replace(about, limits=rows)

    def replay(self, transcript: Transcript, test: Path | None) -> Replay:
        if test is None:
            return Replay(transcript, findings=["give --test to have the game checked"])
        referee, ruling = self.caller.played_back(transcript, test)
        if ruling.verdict is Verdict.JE:
            raise JuryError(ruling.message)
        found = ruling.audit
        finding = f"{found.outcome}: {found.message}" if found else ruling.message
        played = referee.recording.transcript().continued(
            transcript
        )  # It may go on after its fault.
        return Replay(played, referee.replay_data(), [finding] if finding else [], found)

    def audit(self, transcript: Transcript, test: str | Path | None) -> Audit:
        if test is None:
            raise InputError(
                "a transcript does not hold the public values; name its test with --test"
            )
        referee, ruling = self.caller.played_back(transcript, test)
        if ruling.verdict is Verdict.JE:
            raise JuryError(ruling.message)
        if not ruling.audit and ruling.verdict is Verdict.AC:
            raise InputError(f"{self.name} reads no `test.secret`, so there is nothing to audit")
        if not ruling.audit and ruling.verdict is not Verdict.WA:
            cause = ruling.message.partition("\n")[0]
            raise InputError(f"{transcript.source}: not a finished game: {cause}")
        return ruling.audit or referee.audit_of_a_loss()
