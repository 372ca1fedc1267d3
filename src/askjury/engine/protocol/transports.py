"""How bytes get from a referee to a solution and back. All of a game's I/O is here."""

from __future__ import annotations

import os
import select
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from os import read

from askjury.engine.errors import Halt, InputError

PIECE = 1 << 16
_SMALL_PIECE = 470  # Python allocates a buffer this small much faster.
_PAUSES, _PAUSE_S = 50, 0.005  # All the waiting for the rest of a wrong answer.


class NextRun(Halt):
    """The game goes on with a fresh process, which this transport does not reach."""


class Transport(ABC):
    pauses = False
    """Whether the transcript may be read while `exchange` waits, and so must be up to date."""

    @property
    def is_past(self) -> bool:
        """Whether the game is being brought back to where an earlier process left it."""
        return False

    @abstractmethod
    def exchange(self, due: bytes) -> bytes:
        """Send this, and return the next piece of the solution's output: nothing at its end."""

    def leave(self, due: bytes) -> None:  # noqa: B027
        """Send last words, as far as that takes no waiting."""

    def expect_end(self, again: bool) -> None:  # noqa: B027
        """The solution should now exit; with `again`, to be run once more."""

    def restart(self) -> None:
        raise NextRun

    def overhear(self) -> bytes | None:
        """Like `exchange`, once the game is decided: it sends nothing, and soon gives up."""
        return None


class PipeCalls:
    """What `Pipes` needs of the system, as POSIX has it."""

    write: Callable[[int, bytes], int] = staticmethod(os.write)
    """It raises `BlockingIOError` where it would wait."""

    @contextmanager
    def unblocked(self, writes: int) -> Iterator[None]:
        was_blocking = os.get_blocking(writes)
        os.set_blocking(writes, os.isatty(writes))  # A terminal's input shares the flag.
        try:
            yield
        finally:
            os.set_blocking(writes, was_blocking)

    def can_read(self, reads: int, seconds: float) -> bool:
        return bool(select.select([reads], [], [], seconds)[0])

    def wait(self, reads: int, writes: int) -> bool:
        """Until it can read, and then True, or until it is worth trying to write."""
        return bool(select.select([reads], [writes], [])[0])


class Pipes(Transport):
    """Two file descriptors. Replies that the solution is not ready for are held back, so that it
    may send any number of queries before it reads."""

    def __init__(self, reads: int, writes: int, calls: type[PipeCalls] = PipeCalls) -> None:
        self._reads, self._writes, self._calls = reads, writes, calls()
        self._write = self._calls.write
        self._backlog = bytearray()
        self._pauses_left = _PAUSES

    def __enter__(self) -> Pipes:
        self._unblocked = self._calls.unblocked(self._writes)
        self._unblocked.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._unblocked.__exit__(None, None, None)

    def exchange(self, due: bytes) -> bytes:
        sent = 0
        if due and not self._backlog:
            try:  # noqa: SIM105 (`suppress` would slow every turn)
                sent = self._write(self._writes, due)
            except (BlockingIOError, BrokenPipeError):
                pass
            if sent == len(due):
                data = read(self._reads, _SMALL_PIECE)
                if len(data) == _SMALL_PIECE and self._calls.can_read(self._reads, 0):
                    data += read(self._reads, PIECE)
                return data
        self.leave(due[sent:])
        while self._backlog:
            readable = self._calls.wait(self._reads, self._writes)
            self._send()
            if readable:
                break
        return read(self._reads, PIECE)

    def leave(self, due: bytes) -> None:
        self._backlog += due
        self._send()

    def overhear(self) -> bytes | None:
        """It sleeps between looks, as a wait on the pipe could be taken for a deadlock."""
        while self._pauses_left:
            if self._calls.can_read(self._reads, 0):
                return read(self._reads, PIECE)
            self._pauses_left -= 1
            time.sleep(_PAUSE_S)
        return None

    def _send(self) -> None:
        try:
            with suppress(BlockingIOError):
                del self._backlog[: self._write(self._writes, bytes(self._backlog[:PIECE]))]
        except BrokenPipeError:  # The solution has gone, but what it sent still counts.
            self._backlog.clear()


class OtherRunner(Pipes):
    """Pipes of a runner that may never close them, and cannot start the solution again."""

    SILENCE_S = 1.0
    _ending, _early = False, b""

    def expect_end(self, again: bool) -> None:
        if again:
            raise InputError("this jury runs the solution again, which takes `askjury judge`")
        self._ending = True

    def exchange(self, due: bytes) -> bytes:
        if not (self._ending or self._early):
            return super().exchange(due)
        self.leave(due)
        early, self._early = self._early, b""
        return early or (super().exchange(b"") if self._backlog else self.within(self.SILENCE_S))

    def within(self, seconds: float) -> bytes:
        """The next piece of the input, or nothing unless it comes so soon."""
        return read(self._reads, PIECE) if self._calls.can_read(self._reads, seconds) else b""

    def put_back(self, data: bytes) -> None:
        self._early = data


class Recorded(Transport):
    """Says again what the solution said in each of its earlier runs, and then hands over."""

    def __init__(self, runs: Sequence[bytes], then: Transport | None = None) -> None:
        self._runs, self._then = list(runs), then

    @property
    def is_past(self) -> bool:
        return bool(self._runs and self._then)

    def exchange(self, due: bytes) -> bytes:
        if self._runs:
            said, self._runs[0] = self._runs[0], b""
            return said
        return self._then.exchange(due) if self._then else b""

    def leave(self, due: bytes) -> None:
        if self._then and not self._runs:
            self._then.leave(due)

    def restart(self) -> None:
        if not self._runs:
            raise NextRun
        del self._runs[0]
