"""One game under rules that askjury knows: a jury function's or a `Problem`'s.

Invariants:
- The replies and the verdict depend on the solution's tokens, never on how they were cut up.
- The first fault decides, and nothing is read after it.
- A right answer is accepted only at the end of the output, as more would be a fault.
- However the game ends, an adversary shows a secret that fits all its replies, or the ruling is
  JE. So is any exception from the problem's own code.
"""

from __future__ import annotations

import traceback
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from askjury.engine.errors import JuryError
from askjury.engine.text import quote

from .recording_channel import RecordingChannel
from .ruling import Ruling, Verdict
from .tally import Spending
from .transports import Transport

ANSWER = "The solution's answer"
RIVAL = "A rival that fits every reply"


def secret_title(adaptive: bool, accepts: bool) -> str:
    title = "The adversary's last secret" if adaptive else "The jury's secret"
    return f"{title}, which accepts the answer" if accepts else title


class SecretPart(NamedTuple):
    """What one call of a jury function has read of a secret."""

    form: str
    """"graph", "real", or that of a `Row`."""
    name: str
    text: str
    vertices: int = 0
    first: int = 1
    """The number of a graph's first vertex."""


class Sketch(NamedTuple):
    """The secrets of one case, for drawing them with no script from the author."""

    first_step: int
    end_step: int
    case: str
    size: int
    secrets: Mapping[str, Sequence[SecretPart]]


class StepLabel(NamedTuple):
    """What one step of a jury function's game is."""

    role: str
    """"opening", "query", "answer", or "message" for any other that `spend` has not counted."""
    first: int = 0
    last: int = 0
    """The numbers of its queries within its case, or else its number among the messages."""
    total: int = 0
    """How many of those its case has."""


@dataclass(frozen=True)
class ReplayData:
    """What the rules add to the steps of a transcript, for showing it."""

    size: int
    kinds: list[str | None]
    """Of each legal query. These are the steps after the opening, unless there are `labels`."""
    budgets: Mapping[str, float]
    answer: str
    """The step after those, or nothing if there is no answer."""
    secrets: Mapping[str, str]
    """At most two, as text, by a title that says which it is. Only an answer with a `flaw` is
    not valid."""
    prefixes: Mapping[str, str] = field(default_factory=dict)
    """By kind: the words that start such a query."""
    spent: list[str] = field(default_factory=list)
    """In words, for each step; empty where counting the kinds tells it."""
    labels: Sequence[StepLabel] = ()
    """For each step, if the game is more than an opening, queries and one answer."""
    breaks: Sequence[int] = ()
    """The transcript's lines, from 0, at which a new case cuts a step in two."""
    fault: int | None = None
    """The first step that breaks the rules, unless it is the one after the queries and answer."""
    decisive: int | None = None
    """The step at which the game was lost, or its score set."""
    notes_case: str = ""
    """The case that the result's notes are of."""
    passes: int = 0
    """How many the problem declares."""
    contradictions: Mapping[int, str] = field(default_factory=dict)
    """By step, where the answer claims to be the whole secret: the reply that it would get."""
    differences: Sequence[str] = ()
    """Between such an answer and the jury's secret, in words."""
    flaw: str = ""
    """Why the answer is no possible secret."""
    cases: Mapping[int, str] = field(default_factory=dict)
    """By the step at which each begins: "case 2 of 3"."""
    opening: str = ""
    """For a drawing, which needs it even if only the end of the game is shown."""
    sketches: Sequence[Sketch] = ()
    """The first is of `secrets`, and stands at each step that is in no case."""


class _Silence(NamedTuple):
    """How the game stood when the solution's output ended."""

    where: str
    said: bytes = b""
    """The message that had begun."""
    lacks: str = ""
    """What its last token or line was waiting for."""
    answered: bool = False


class Listener:
    """Hears of a rejection early, as checking and explaining it take time that decides nothing."""

    def rejects(self) -> None:
        """Nothing that the solution does from now on matters."""

    def rules(self, ruling: Ruling) -> None:
        """The verdict is certain, and only its message may still improve."""


class Referee(ABC):
    """It plays one game."""

    recording: RecordingChannel
    score: float | None = None
    """From 0 to 1, where the problem is scored."""
    groups: tuple[str, ...] | None = None
    notes: Mapping[str, str] = {}
    passes = 1
    """How often the problem says that it runs the solution."""
    depth = 0
    """How deep its jury may need to recurse."""
    checks_wins = True
    """Whether a short game is played back even if it is accepted, to find a jury's faults."""
    listener = Listener()
    warning = ""
    """Of something that is accepted here, and may not be elsewhere."""
    _by_message = _exact_lines = False
    _silence: _Silence | None = None
    _lacking = "the rest"

    def play(self, transport: Transport) -> Ruling:
        """Raises `NextRun` if the game goes on beyond this transport."""
        self.recording = RecordingChannel(
            transport, self._note_silence, self._by_message, self._exact_lines
        )
        ruling = self._conduct()
        self.recording.leave(self._last_words())
        return ruling

    @abstractmethod
    def spending(self) -> Spending:
        """So far. Of several cases, the most that one spent."""

    @abstractmethod
    def remaining(self) -> dict[str, float]: ...

    @abstractmethod
    def replay_data(self) -> ReplayData:
        """Of a game that has ended, and not with JE."""

    @abstractmethod
    def fixed_test(self) -> str:
        """If the jury chose, an adversary played or the audit found a rival: a fixed test for the
        same ending."""

    @abstractmethod
    def feedback(self, ruling: Ruling) -> str:
        """As much of its message as depends on nothing but the verdict and the dialogue."""

    def chosen(self) -> Any:
        """Of an accepted game in which the jury had a choice: its `Chosen`. Else None."""
        return None

    def resumed_test(self) -> str:
        """After `NextRun`: the test from which another referee can play the game again."""
        raise NotImplementedError

    def slip(self, line: str) -> str:
        """Why a person should not send this line next, if the rules can tell beyond a trial."""
        return ""

    @property
    def answered(self) -> bool:
        """Whether the solution had nothing more to say when its output ended."""
        return bool(self._silence and self._silence.answered)

    def position(self) -> str:
        """Where the output ended, to finish a sentence such as "it crashed ...". Else nothing."""
        if not self._silence:
            return ""
        where, said, lacks, _ = self._silence
        return f"in {where}, where {quote(said)} lacks {lacks or self._lacking}" if said else where

    def missing(self) -> str:
        """What the solution's last message lacked, if the output ended in the middle of one."""
        return self._lacking if self._silence and self._silence.said else ""

    @abstractmethod
    def _conduct(self) -> Ruling: ...

    @abstractmethod
    def _place(self, said: bytes) -> str:
        """The message that the solution is saying: "query 3"."""

    @abstractmethod
    def _replied(self) -> str:
        """The latest query that has its reply, if any: "query 2"."""

    def _last_words(self) -> str:
        return ""

    def _has_begun(self) -> bool:
        """Whether the solution has said a part of the message that the jury is reading."""
        return not self.recording.jury_spoke_last

    def _idle(self) -> str:
        """Where a game stands in which the solution has not begun its next message."""
        if query := self._replied():
            return f"after {query} ({quote(self.recording.last_said())}) and its reply"
        return "after the opening message" if self.recording.transcript().data else "at the start"

    def _final_position(self) -> str:
        """Like `position`, once an unfinished token has counted as whole."""
        if not self._has_begun():
            return self._idle()
        said = self.recording.last_said()
        return f"in {self._place(said)}, where {quote(said)} lacks {self._lacking}"

    def _note_silence(self) -> None:
        recording = self.recording
        begun = recording.last_said() if self._has_begun() else b""
        if recording.ending:
            self._silence = _Silence("after the answer", answered=True)
        elif held := bytes(recording.held.strip()):
            self._silence = _Silence(self._place(held), held, "its line end")
        elif said := b" ".join(filter(None, [begun, recording.unfinished])):
            lacks = (
                f"white space after {quote(recording.unfinished)}" if recording.unfinished else ""
            )
            self._silence = _Silence(self._place(said), said, lacks)
        else:
            self._silence = _Silence(self._idle())


def jury_fault(error: Exception) -> Ruling:
    if isinstance(error, JuryError):
        return Ruling(Verdict.JE, str(error))
    trace = traceback.format_exception(type(error), error, error.__traceback__)
    return Ruling(Verdict.JE, f"the jury crashed:\n{''.join(trace).rstrip()}")
