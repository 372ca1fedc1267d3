"""A child of the worker that plays one side of game after game, which spares a start for each.

The worker sends it a task with the three streams of a game, and it sends notes back. Its last note
ends its part in that game, as an exit would. A host that is killed or has left is replaced.
"""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from typing import Any, NamedTuple

from . import console, garbage, native
from .native import RESIDENTS, Connection, Streams

Note = Callable[[object], None]
Play = Callable[[Any, int, int, Note], tuple[object, bool]]
"""(task, its input, its output, note) -> the last note, and whether the host may play again."""


class Done(NamedTuple):
    note: object
    stays: bool
    cpu_s: float
    """Of all its games."""


class Host:
    def __init__(self, main: Callable[[int], int]) -> None:
        """As a rule, `main` is `serve`. It gets the host's end of the connection."""
        self.connection, its_end = Connection.pair()
        with closing(its_end), open(os.devnull, "r+b") as nowhere:  # noqa: PTH123
            streams = Streams(*[nowhere.fileno()] * 3)
            self.pid = native.start_python(main, [its_end.fd], streams)
        self.cpu_s = 0.0
        RESIDENTS.add(self.pid)

    @property
    def is_idle(self) -> bool:
        """Between games, it speaks only by dying."""
        return self.pid in RESIDENTS and not self.connection.has_message()

    def dismiss(self) -> None:
        self.connection.close()
        if self.pid in RESIDENTS:
            RESIDENTS.remove(self.pid)
            native.end_child(self.pid)

    def start(self, task: object, streams: Streams) -> None:
        """From now on it is a child like any other, until its last note."""
        RESIDENTS.remove(self.pid)
        native.share_core(self.pid)
        with suppress(ConnectionError):  # Its exit tells the rest.
            self.connection.send(task, streams, self.pid)


class HostedTree(native.ProcessTree):
    def __init__(self, host: Host, notes: list[Any], owners: native.Owners) -> None:
        """It adds the host's `notes` as they come. Any before the last is of a rejection."""
        super().__init__(host.pid, owners, used_s=host.cpu_s)
        self._host, self._notes = host, notes
        self._is_done = self._host_is_free = False
        self.has_rejected = False
        """A referee says so at once, though it may take long to explain why."""

    def reap(self) -> None:
        self._take_notes()
        if self.alive:
            super().reap()
            self._take_notes()  # It may have sent its last one, and left, in between.

    def end(self) -> None:
        self.reap()
        if not self._host_is_free:
            super().end()
            self._take_notes()

    def _take_notes(self) -> None:
        while not self._is_done and self._host.connection.has_message():
            try:
                note, _ = self._host.connection.receive()
            except EOFError:
                return
            if isinstance(note, Done):
                self._is_done, self._host_is_free = True, note.stays and self.alive
                self.exit_code, self._host.cpu_s, note = 0, note.cpu_s, note.note
                if self._host_is_free:
                    RESIDENTS.add(self._host.pid)
            else:
                self.has_rejected = True
            self._notes.append(note)


@contextmanager
def serving(guard: Callable[[], AbstractContextManager[None]]) -> Iterator[None]:
    """Stands around all of a host's games, until the worker hangs up."""
    garbage.collect_seldom()
    with native.deep_stack(), guard(), suppress(EOFError):
        yield


def serve(play: Play, guard: Callable[[], AbstractContextManager[None]], fd: int) -> int:
    connection, host, stays = Connection(fd), os.getpid(), True
    with serving(guard):
        while stays:
            task, (reads, writes, errors) = connection.receive()
            console.redirect(1, 2, to=errors)  # A problem's own prints must stay out of the game.
            last, stays = play(task, reads, writes, connection.send)
            if os.getpid() != host:  # The jury has forked.
                break
            for fd in (reads, writes, errors):
                os.close(fd)
            # All that a game starts must end with it.
            stays = stays and not native.has_children() and threading.active_count() == 1
            connection.send(Done(last, stays, time.process_time()))
            garbage.collect_between_games()
    return 0
