"""What a game leaves. Views read only this."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import TYPE_CHECKING

from askjury.engine.protocol.referee import ReplayData
from askjury.engine.protocol.ruling import MEANINGS, Audit, Verdict
from askjury.engine.protocol.transcript import Gap, Transcript

from .results import TestResult

if TYPE_CHECKING:
    from askjury.engine.search.lines import Chosen


class Keep(IntEnum):
    """How much of a game its record holds. Each costs more than the one before."""

    RESULT = 0
    TRANSCRIPT = 1
    REPLAY = 2


@dataclass(frozen=True)
class Record:
    result: TestResult
    transcript: Transcript | None = None
    replay_data: ReplayData | None = None
    """Only rules that askjury knows give one."""
    fixed_test: str = ""
    """If the solution lost to an adversary, the audit or choices: a fixed test for that game."""
    chosen: "Chosen | None" = None
    """If the solution was accepted, and the jury might have chosen otherwise."""
    note: str = ""
    """Why it holds less than was asked for."""
    gap: Gap | None = None
    """If the transcript is only a tail. The replay's `spent` then starts after the gap too."""
    deadlocked: bool = False
    """Both sides waited to read, and the answer was still to come."""
    new_files: tuple[str, ...] = ()
    """Those that the solution left in its working folder, if the jury found its output wanting."""
    hides_files: bool = False
    """It may have left some in the sandbox, and is not known to have said anything."""

    @property
    def failed(self) -> bool:
        return self.result.verdict is not Verdict.AC

    @property
    def needs_diagnosis(self) -> bool:
        return self.deadlocked or bool(self.new_files) or self.hides_files

    def explained(self, cause: str, by_jury: bool, advice: str = "") -> "Record":
        """With the cause in its message. If that is the jury's doing, it is a JE with no score.

        `advice` joins the feedback.
        """
        result = replace(self.result, message=f"{self.result.message}\n{cause}")
        result = replace(result, feedback=f"{result.feedback}\n{advice}".strip())
        if by_jury:
            result = replace(result, verdict=Verdict.JE, score=None, feedback=MEANINGS[Verdict.JE])
        return replace(self, result=result, deadlocked=False, new_files=(), hides_files=False)


@dataclass(frozen=True)
class Replay:
    """The record of a game that comes from a file, and so has findings in place of a verdict."""

    transcript: Transcript
    replay_data: ReplayData | None = None
    findings: Sequence[str] = ()
    audit: Audit | None = None
