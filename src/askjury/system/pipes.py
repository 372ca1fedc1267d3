"""The pipes of a game."""

import os
from collections.abc import Callable
from contextlib import ExitStack

from . import native
from .exits import KEPT_BYTES, Exit, with_gap
from .streams import Ends

MAY_BE_FULL_BYTES = 1 << 13  # Half of what the smallest pipes hold: pages may be half empty.


def read_available(fd: int) -> bytes:
    """What the pipe holds now. Never blocks."""
    return os.read(fd, count) if (count := native.unread_bytes(fd)) else b""


class Pipe:
    """Both ends, each of which the worker holds until it closes it."""

    def __init__(self, cleanup: ExitStack, ends: Ends | None = None) -> None:
        self.reads, self.writes = ends or native.new_pipe()
        self.drained = 0
        self.listener: Callable[[bytes], None] | None = None
        """It is told all that is drained."""
        self._inode, self._ends = 0, b""
        self._open = {self.reads, self.writes}
        cleanup.callback(self.close, self.reads, self.writes)

    @property
    def inode(self) -> int:
        self._inode = self._inode or native.pipe_inode(self.reads)
        return self._inode

    def close(self, *ends: int) -> None:
        for end in self._open.intersection(ends):
            os.close(self.hand_over(end))

    def hand_over(self, end: int) -> int:
        """The caller is to close it."""
        self._open.remove(end)
        return end

    def let_go(self) -> bool:
        """Close the worker's end for writing. True if it was the last, so that the input ends."""
        if self.writes not in self._open:
            return False
        self.close(self.writes)
        return native.has_lost_writers(self.reads)

    def unread(self) -> int:
        return native.unread_bytes(self.reads)

    def drain(self) -> bytes:
        """Take what the pipe holds, and keep the start and the end of all that was taken."""
        if data := read_available(self.reads):
            ends = self._ends + data
            self._ends = ends[:KEPT_BYTES] + ends[KEPT_BYTES:][-KEPT_BYTES:]
            self.drained += len(data)
            if self.listener:
                self.listener(data)
        return data

    def exit(self, code: int) -> Exit:
        """Of a process that had this pipe as its standard error."""
        self.drain()
        kept = self._ends
        if len(kept) < self.drained:
            kept = with_gap(kept[:KEPT_BYTES], kept[KEPT_BYTES:])
        return Exit(code, kept.replace(b"\r\n", b"\n"), self.drained - len(kept))


def keep_empty(waiter: native.Waiter, fd: int, drain: Callable[[], bytes]) -> None:
    """From now on, so that the writer of a pipe that nobody else reads can go on."""

    def on_data(_: bool) -> None:
        if not (data := drain()):  # Ready yet empty: all its writers have gone.
            waiter.forget(fd)
        waiter.held_up |= len(data) >= MAY_BE_FULL_BYTES

    waiter.on_readable(fd, on_data)
