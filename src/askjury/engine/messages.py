"""What the referee of a jury function says of a rejection or a rival."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from .mistakes import authors_line
from .protocol.answer_diff import JURYS, RIVALS
from .protocol.choices import MARK, Choices
from .protocol.engine_player import EnginePlayer
from .protocol.player import Rejected
from .protocol.recording_channel import RecordingChannel
from .protocol.referee import Referee
from .protocol.ruling import AUDIT_MESSAGES, Audit, Ruling, Verdict
from .search.numbering import Move, Numbering
from .search.trials import Trial
from .settings import Interactive
from .testdata.instances import Round, spelled
from .text import all_digits, quote, shorten

JURYS_LINE = "\nThe jury was at "
_MOST_COMPARED = 1000  # Each secret value is compared with all the others.


class WordingReferee(Referee):
    """The part of the referee that says where in the game a fault or a silence came."""

    _problem: Interactive
    _player: EnginePlayer
    _numbering: Numbering | None = None
    _knows_its_protocol = False
    """Whether it can tell queries and the answer apart with no playback, as for a `Problem`."""

    def _rejected(self, rejection: Rejected) -> Ruling:
        if rejection.kind == "lacks":
            self.recording.offending_line()
            self._lacking = rejection.why
            message = f"the output ended {self._final_position()}"
            if not self._has_begun():
                message += f", and the jury expected {rejection.why}"
        else:
            place = self._place(self.recording.offending_line())
            message = refusal(self._player, self.recording, rejection, self._move(), place)
        needs_code = rejection.expected or rejection.kind in ("lacks", "unnamed")
        if needs_code and not self._knows_its_protocol:
            place, code = authors_line(rejection, self._problem.file)
            message += place and f"{JURYS_LINE}{place}" + (code and f": {code}")
        return Ruling(rejection.verdict, message)

    def _move(self) -> Move:
        """The latest. Until the game has been played back, only its message can be numbered."""
        if self._numbering and self._numbering.moves:
            return self._numbering.moves[-1]
        tally = self._player.tally
        return Move(tally.case, tally.case_name, self.recording.messages - tally.messages_before)

    def _number_silence(self) -> None:
        if (silence := self._silence) and not silence.answered:
            where = self._place(silence.said) if silence.said else self._idle()
            self._silence = silence._replace(where=where)

    def _place(self, said: bytes) -> str:
        move = self._move()
        if (
            (self.recording.unfinished or self.recording.held)
            and not self._numbering
            and not self._has_begun()
        ):
            move.number += 1
        return place_of(move)

    def _has_begun(self) -> bool:
        """A line of the case before is no part of this one's."""
        return super()._has_begun() and self.recording.messages > self._player.tally.messages_before

    def _idle(self) -> str:
        move = self._move()
        if move.case_name and self.recording.messages == self._player.tally.messages_before:
            return f"at the start of {move.case_name}"
        return super()._idle() + (move.case_name and f", in {move.case_name}")

    def _replied(self) -> str:
        move = self._move()
        return move.name if move.number else ""


def place_of(move: Move) -> str:
    """Of a message that is faulty or unfinished. One that cost nothing yet may be the answer."""
    is_uncounted = move.earlier and not move.queries
    name = f"a message after query {move.earlier}" if is_uncounted else move.name
    return _in_case(move, ", ", name)


def wrong_answer(move: Move, why: str) -> str:
    return _in_case(move, ": ", f"wrong answer {_when(move)}: {why}")


def _when(move: Move) -> str:
    if move.earlier and not move.queries:
        return f"after query {move.earlier}"
    return f"in {move.name}" if move.queries or move.number > 1 else "with no query"


def _in_case(move: Move, separator: str, text: str) -> str:
    return f"{move.case_name}{separator}{text}" if move.case_name else text


def refusal(
    player: EnginePlayer, recording: RecordingChannel, rejection: Rejected, move: Move, place: str
) -> str:
    """Of something that the solution said, as opposed to what it left out."""
    why, said = rejection.why, recording.offending_line()
    if rejection.kind == "answer":
        return wrong_answer(move, why)
    if rejection.kind == "blank":
        before = f"after query {move.earlier}" if move.earlier else f"in {move.name}"
        return _in_case(move, ", ", f"{'after the answer' if recording.ending else before}: {why}")
    if recording.ending:
        return f"after the answer: {why}, in {quote(said)}"
    if not move.number:
        return _in_case(move, ", ", f"at the start: {why}")
    if player.due and not player.unread:  # That line has had its reply.
        return _in_case(move, ", ", f"after {move.name}: {why}")
    if rejection.verdict is Verdict.WA:  # It may be a query or the answer.
        return _in_case(move, ": ", f"wrong answer at {quote(said)}, {_when(move)}: {why}")
    return f"{place}: {why}, in {quote(said)}"


def blank_line(messages: int, line: bytes) -> str:
    where = f"after {quote(line)}, in message {messages}" if line else "before its first message"
    return (
        f"the solution prints a blank line {where}. Codeforces allows that, and AtCoder may not;"
        " `exact_lines=True` makes it PE"
    )


def listed_briefly(options: Sequence[object]) -> str:
    """A long run of one option is counted."""
    runs = ([*run] for _, run in groupby(map(str, options)))
    return ", ".join(f"{run[0]} ({len(run)} times)" if run[3:] else ", ".join(run) for run in runs)


def rival_audit(own: Round, rival: Trial) -> Audit:
    secrets = rival.round.secrets()
    cases = set()
    if len(secrets) < _MOST_COMPARED:
        cases = {entry.call.case for entry in secrets if entry not in own.secrets()}
    shown = [entry for entry in secrets if entry.call.case in cases] or secrets
    choices = Choices.exactly(rival.taken).text() if any(rival.taken) else ""
    text = shorten((spelled(shown) + choices).strip().replace("\n", " / "))
    if secrets == own.secrets():
        text = shorten(" ".join(all_digits(rival.taken)))
        message = f"luck, as other choices of the jury's fit every reply: under `{MARK} {text}`"
    else:
        message = f"{AUDIT_MESSAGES['rival']}: under `{text}`"
    if rejection := rival.player.rejection:
        why = rejection.why.replace(JURYS, RIVALS) if rejection.kind == "answer" else rejection.why
        message += f", the jury would expect {why}" if rejection.kind == "lacks" else f", {why}"
    else:
        message += f", the score is {rival.score:g}"
    return Audit("rival", exposed(rival.round), message)


def exposed(each: Round) -> Any:
    values = [call.domain.expose(value) for call, value in each.secrets()]
    return values[0] if len(values) == 1 else values
