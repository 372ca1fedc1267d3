"""A dialogue played back to a jury function, which must say what was said then."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from typing import NamedTuple

from askjury.engine.errors import Halt
from askjury.engine.protocol.channel import BLANK, Channel, tokens_of
from askjury.engine.protocol.recording_channel import RecordingChannel
from askjury.engine.protocol.transcript import RESTART, SOLUTION, Transcript


class Turn(NamedTuple):
    due: str
    """What the jury said first."""
    words: list[str] | None
    """The solution's next line, as a channel gives it. None is the end of its output."""
    messages: int
    open_line: bool = False


class Diverged(Halt):
    """The jury said something else, and then read again."""


class Waiting(Halt):
    """The dialogue has been played, and the jury reads on."""

    def __init__(self, due: str) -> None:
        self.due = due


def turns_of(transcript: Transcript) -> list[Turn]:
    """Of a transcript as askjury writes it."""
    turns: list[Turn] = []
    due: list[bytes] = []
    messages, begins = 0, True
    for line in [*io.BytesIO(transcript.data), RESTART.encode()]:
        if line.startswith(b"<"):
            due.append(line[1:])
            continue
        words = (tokens_of(line[1:]) or BLANK) if line.startswith(SOLUTION.encode()) else None
        messages += words is not None and (begins or bool(due))
        turns.append(Turn(b"".join(due).decode(errors="surrogateescape"), words, messages))
        due, begins = [], words is None
    return turns


class Playback(Channel):
    def __init__(self, turns: Sequence[Turn], at: int = 0, messages: int = 0) -> None:
        """`messages` are those before the first of the turns."""
        self._turns, self.at, self._before = turns, at, messages
        self.ending = self.again = False

    def turn(self, due: str) -> list[str]:
        if self.ended:
            return []
        if self.at == len(self._turns):
            raise Waiting(due)
        then, words, _, self.open_line = self._turns[self.at]
        if due != then:
            raise Diverged
        self.at += 1
        self.ended = words is None
        return words[:] if words else []

    @property
    def at_last_words(self) -> bool:
        """Whether the jury has finished, and so had the solution."""
        return self.ending and not self.again and self.at == len(self._turns) - 1

    def expects(self, due: str) -> bool:
        """Whether the jury may yet come to say what it did."""
        return self.ended or self.at == len(self._turns) or self._turns[self.at].due.startswith(due)

    @property
    def messages(self) -> int:
        return self._turns[self.at - 1].messages if self.at else self._before

    @property
    def progress(self) -> int:
        return self.at

    def expect_end(self, again: bool) -> None:
        self.ending, self.again = True, again

    def restart(self) -> None:
        self.ended = self.ending = False


class Watched(Playback):
    """`on_turn` is shown what the jury is about to say, before each line that it takes."""

    on_turn: Callable[[list[str]], None]

    def turn_after(self, due: list[str]) -> list[str]:
        if not self.ended:
            self.on_turn(due)
        return Playback.turn_after(self, due)


class Resumed(Channel):
    """Plays back what an adversary has heard, and then goes on live."""

    def __init__(self, heard: Playback, length: int, recording: RecordingChannel) -> None:
        self._heard, self._length, self._recording = heard, length, recording
        self._source: Channel = heard if length else recording

    def turn(self, due: str) -> list[str]:
        words = self._source.turn(due)
        self.ended, self.open_line = self._source.ended, self._source.open_line
        self.unfinished = self._recording.unfinished
        if self._heard.at == self._length:
            self._source = self._recording
        return words

    @property
    def messages(self) -> int:
        return self._source.messages

    @property
    def progress(self) -> int:
        return self._heard.progress + self._recording.progress

    @property
    def stalled(self) -> bool:
        return self._source.stalled

    def end_token(self) -> list[str]:
        return self._source.end_token()

    def end_message(self, rest: list[str]) -> None:
        self._source.end_message(rest)

    def expect_end(self, again: bool) -> None:
        self._source.expect_end(again)

    def restart(self) -> None:
        self._recording.restart()
        self.ended = False
