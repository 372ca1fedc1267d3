"""The channel of a real game. It does no I/O: a `Transport` moves the bytes.

The jury sees the same lines however the bytes were cut up, and the transcript has each where the
jury took it. So a solution that asks ahead gives the same transcript on every run. Only a line
that is still open is handed over in parts, since a reply may be due before it ends. With
`exact_lines` it is held back, as a judge that reads lines would not see it either.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

from .channel import BLANK, MAX_TOKEN_BYTES, PLAIN, Channel, tokens_of
from .transcript import KEPT_BYTES, Transcript, Writer
from .transports import Transport

_BATCH, _USUAL_BATCH = 256, 3 * 256
_PART_WORDS = 64


class RecordingChannel(Channel):
    """A game on a transport, which it writes down."""

    def __init__(
        self,
        transport: Transport,
        on_end: Callable[[], None],
        by_message: bool = False,
        exact_lines: bool = False,
    ) -> None:
        """`on_end` is told of the end of the output, before any unfinished token counts as whole.

        With `by_message`, a line of the transcript ends only at `end_message`.
        """
        self.transport, self._on_end, self._by_message = transport, on_end, by_message
        self._exact_lines = exact_lines
        self.held = bytearray()
        """With `exact_lines`, the line that has not ended yet."""
        self.first_blank: tuple[int, bytes] | None = None
        """Without it: how many messages, and which line, came before the first blank line."""
        self._line_has_words = False  # Of the line that is coming in.
        # Lines, and whether each is open. None only gives the reader a look at an unfinished token.
        self._ahead: deque[tuple[list[str], bool] | None] = deque()
        self._unsent: list[str] = []
        self._in_step = False  # Whether the solution's latest line is whole, and all that has come.
        self._usual: list[bytes] = []  # Turns that are not in the log yet: reply, NUL, and line.
        self._drained = False
        self._glue = "\n\0"  # What comes before the solution's next words, if the jury is silent.
        self._log: list[str] = []
        self._data = bytearray()
        self._writer = Writer(self._data.extend)
        self._messages = self._lines = 0
        self.jury_spoke_last = True
        self.ending = False
        """Whether the solution should say no more."""

    def turn(self, due: str) -> list[str]:
        if not self.ended:
            self._note(due)
            self._unsent.append(due)
            if not (self._ahead or self._drained):
                self._take_in(self.transport.exchange(self._outgoing()))
        return self._next_line()

    def turn_after(self, due: list[str]) -> list[str]:
        """With a fast path for the usual turn: one reply, and then one tidy line.

        In a long game each step here costs a percent, as it runs just after a context switch.
        """
        if not self._in_step or len(due) != 1:
            return Channel.turn_after(self, due)  # `super` would slow every call.
        reply = due.pop().encode()
        data = self.transport.exchange(reply)
        if data.lstrip(PLAIN) == b"\n" and (words := data.decode().split()):
            usual = self._usual
            if len(usual) > _USUAL_BATCH:
                self._flush()
            usual += reply, b"\0", data
            words.reverse()
            return words
        self._note(reply.decode())
        self._take_in(data)
        return self._next_line()

    @property
    def messages(self) -> int:
        return self._messages + len(self._usual) // 3

    @property
    def progress(self) -> int:
        return self._lines + len(self._usual) // 3

    @property
    def stalled(self) -> bool:
        return bool(self.unfinished) and not self._ahead

    def end_token(self) -> list[str]:
        self._ahead.append((tokens_of(self.unfinished), True))
        self.unfinished, self._line_has_words = b"", True
        return self._next_line()

    def offending_line(self) -> bytes:
        """The latest line, with all of it that has come by now, read or not."""
        while self.open_line and self._glue == " " and (self._ahead or self.unfinished):
            self._next_line() if self._ahead else self.end_token()
        return self.last_said()

    def overhear(self) -> list[str]:
        """The next line of a game that is decided, or nothing unless it comes soon.

        The end of the output is not noted, so how the game stood stays as it was.
        """
        blank = 0
        while blank <= 2 * MAX_TOKEN_BYTES:
            while self._ahead:
                if any(words := self._next_line()):
                    return words
            data = None if self._drained else self.transport.overhear()
            if not (data or (data is not None and (self.unfinished or self.held))):
                break
            self._take_in(data or b"\n")
            blank += len(data)
        return []

    def end_message(self, rest: list[str]) -> None:
        """The transcript's line ends before these unread words, which move to the next line."""
        if rest:
            self._log_usual()
            self._log[-1] = self._log[-1][: -len(" ".join(rest)) - 1]
            # In parts, or many messages on one line would take quadratic time.
            parts = [rest[at : at + _PART_WORDS] for at in range(0, len(rest), _PART_WORDS)]
            self._ahead.extendleft((part, self.open_line or part is not parts[0]) for part in parts)
            self._in_step = False
            rest.clear()
        self._glue = "\n\0"

    def expect_end(self, again: bool) -> None:
        self.ending, self._in_step = True, False
        self.transport.expect_end(again)

    def restart(self) -> None:
        self.transport.restart()
        self._flush()
        self._writer.restart()
        self._unsent.clear()
        self.ended = self._drained = self.ending = self.open_line = False
        self._glue, self.jury_spoke_last = "\n\0", True

    def leave(self, due: str) -> None:
        self._on_end = lambda: None  # It forms a cycle, which is slow to collect.
        if not self.ended:
            self._note(due)
            self._unsent.append(due)
        self.transport.leave(self._outgoing())

    def transcript(self) -> Transcript:
        self._flush()
        return _ended(self._data)

    def recent(self) -> Transcript:
        """The transcript, or the end of one that is cut off."""
        return _ended(self._latest())

    def last_said(self) -> bytes:
        """The solution's latest line."""
        data = self._latest()
        line = bytes(data[data.rfind(b"\n>") + 1 :]).partition(b"\n")[0]
        return line[1:] if line.startswith(b">") else b""

    def _latest(self) -> bytes | bytearray:
        """The bytes of `recent`. A copy of them all would cost a long game a percent."""
        self._flush()
        overflow = self._writer.overflow
        return overflow.partition(b"\n")[2] if overflow else self._data

    def _outgoing(self) -> bytes:
        due = "".join(self._unsent).encode(errors="replace")
        self._unsent.clear()
        return due

    def _take_in(self, data: bytes) -> None:
        if not data:
            self._drained = True
            self._on_end()
        if self._exact_lines:
            self.held += data
            if data and b"\n" not in data and len(self.held) < KEPT_BYTES:
                return
            end = (self.held.rfind(b"\n") + 1 if data else 0) or len(self.held)
            text, self.held = bytes(self.held[:end]), self.held[end:]
        else:
            text = data
        *lines, last = (self.unfinished + text).split(b"\n")
        self.unfinished = b""
        for line in lines:
            words = tokens_of(line)
            if words or self._line_has_words:
                self._ahead.append((words, False))
            elif self._exact_lines or not self.first_blank:
                self._ahead.append((BLANK[:], False))
            self._line_has_words = False
        if not data:  # The end of the output ends a line, and is never a blank one.
            self._ahead.append((tokens_of(last), False))
            self._line_has_words = False
            return
        if last and not last[-1:].isspace():
            begun = last.rsplit(None, 1)[-1]
            if len(begun) <= MAX_TOKEN_BYTES:
                last, self.unfinished = last[: -len(begun)], begun
        if words := tokens_of(last):
            self._line_has_words = True
            self._ahead.append((words, True))
        if self.unfinished:
            self._ahead.append(None)

    def _next_line(self) -> list[str]:
        words: list[str] = []
        if self._ahead:
            words, self.open_line = self._ahead.popleft() or ([], self.open_line)
        elif self._drained:
            self.ended, self.open_line = True, False
        if words == BLANK and not self._exact_lines:
            self.first_blank, words = self.first_blank or (self.messages, self.last_said()), []
        if words:
            self._write(self._glue + " ".join(reversed(words)))
            self._messages += self.jury_spoke_last
            self.jury_spoke_last = False
        if not self.jury_spoke_last and (words or not self._by_message):
            self._glue = " " if self.open_line or self._by_message else "\n\0"
        begun = self.unfinished or self.open_line or self.held
        waits = (
            begun
            or self._ahead
            or self._drained
            or self._unsent
            or self.jury_spoke_last
            or self.ending
        )
        self._in_step = not (waits or self.transport.pauses)
        return words

    def _note(self, due: str) -> None:
        if due:
            self._write(f"\n{due[:-1]}")
            self._glue, self.jury_spoke_last = "\n\0", True

    def _write(self, text: str) -> None:
        if self._usual or len(self._log) > _BATCH or len("".join(self._log[-1:])) > _BATCH:
            self._flush()
        self._log.append(text)
        self._lines += 1

    def _log_usual(self) -> None:
        """Write the usual turns down, with their spacing tidied."""
        if usual := self._usual:
            said = b"\n" + b"".join(usual[2::3])
            if b"  " in said or b" \n" in said or b"\n " in said:
                usual[2::3] = [b" ".join(line.split()) + b"\n" for line in usual[2::3]]
            self._log.append("\n" + b"".join(usual)[:-1].decode())
            self._messages, self._lines = self.messages, self.progress
            usual.clear()

    def _flush(self) -> None:
        self._log_usual()
        self._writer.turns("".join(self._log))
        self._log.clear()


def _ended(lines: bytes | bytearray) -> Transcript:
    is_open = lines and not lines.endswith(b"\n")
    return Transcript(b"".join([lines, b"\n" if is_open else b""]))
