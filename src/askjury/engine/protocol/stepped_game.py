"""A referee that its caller talks to a piece at a time."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable

from askjury.engine.errors import JuryError

from .referee import Referee
from .ruling import Ruling, Verdict
from .transports import Transport

_INTERRUPTED = Ruling(Verdict.JE, "the game was interrupted")


class Handover(Transport):
    pauses = True

    def __init__(self, pause: Callable[[], bytes]) -> None:
        """`pause` stops the jury until the next piece comes, and returns that."""
        self._pause = pause
        self.said = [b""]
        """By the jury since the last piece, with a new entry for each new run."""
        self.rest = b""
        """What follows the last piece, unless the jury replies to that or ends the run."""
        self._again = self._has_ended = False

    def exchange(self, due: bytes) -> bytes:
        self.leave(due)
        if self._again:  # There is no process to wait for.
            return b""
        if self.rest and self.said == [b""] and not self._has_ended:
            rest, self.rest = self.rest, b""
            return rest
        return self._pause()

    def leave(self, due: bytes) -> None:
        self.said[-1] += due

    def expect_end(self, again: bool) -> None:
        self._again, self._has_ended = again, True

    def restart(self) -> None:
        self._again = self._has_ended = False
        self.said.append(b"")


class SteppedGame(ABC):
    """A jury blocks when it reads, so it needs a stack of its own, which a subclass gives it."""

    def __init__(self, referee: Referee, transport: Handover) -> None:
        self.referee, self._transport = referee, transport
        self.ruling: Ruling | None = None
        self.run = 1
        """How often the solution has been started."""
        self.opening = b""
        """What the jury says at the start of this run."""
        self.has_spoken = False
        """Whether the jury has said something in this run since the last piece."""
        said = self._send(None)
        if self.run == 1:
            self.opening = said

    @property
    def over(self) -> bool:
        """Whether the jury wants to hear no more."""
        return self.ruling is not None or self.referee.recording.ending

    def feed(self, piece: bytes) -> bytes:
        """Take any piece of the solution's output, and return the replies that are now due."""
        return self._send(piece) if piece and not self.ruling else b""

    def feed_if_unanswered(self, piece: bytes, rest: bytes = b"") -> bytes | None:
        """Like `feed` of both. None if the jury replies or ends the run before it has the rest."""
        self._transport.rest = rest
        reply = self.feed(piece)
        unheard, self._transport.rest = self._transport.rest, b""
        return None if unheard else reply

    def close(self) -> Ruling:
        """End the solution's output."""
        while not self.ruling:
            self._send(b"")
        return self.ruling

    @abstractmethod
    def _resume(self, piece: bytes | None) -> Ruling | None:
        """Run the jury until it pauses or rules. None starts it. Raises `JuryError` if it hangs."""

    def _send(self, piece: bytes | None) -> bytes:
        self.ruling = _INTERRUPTED  # It stays if an exception ends the wait.
        try:
            self.ruling = self._resume(piece)
        except JuryError as hung:
            self.ruling = Ruling(Verdict.JE, str(hung))
        reply, *openings = self._transport.said
        self.has_spoken, self._transport.said = bool(self._transport.said[-1]), [b""]
        if openings:
            self.run += len(openings)
            self.opening = openings[-1]
        return reply
