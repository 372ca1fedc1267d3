"""A host that plays a run of short games by itself, which takes half the work of supervising each.

It settles only one kind of game: the solution exits soon with 0, and the jury accepts. Any other is
handed to the worker as it stands, so a rare failure is never lost, and the supervisor judges it.
"""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from . import garbage, native
from .folders import empty_folder
from .hosts import Done, Host, Play, is_clear, serving
from .limits import Limits
from .native import RESIDENTS, Connection, Unsupervised

_SPRINT_S = 0.2  # No game starts after that.
_PATIENCE_S = 2.0  # Nobody watches the solution while a jury is stuck in one call.


class Course(NamedTuple):
    """What all of a sprinter's games have in common."""

    play: Play
    accepts: Callable[[Any], bool]
    """Tells by the jury's last note."""
    is_alarming: Callable[[bytes], bool]
    command: Sequence[str]
    cwd: Path | None
    limits: Limits


class Accepted(NamedTuple):
    note: Any
    cpu_s: float
    peak_memory: int
    wall_s: float


class Begun(NamedTuple):
    """A game that the worker is to take over, with the host's next notes."""

    host: int
    solution: int
    folder: Path
    ends: Sequence[int] = ()
    """Of its pipes, as `Unsupervised` lists them."""


class Sprinter(Host):
    def __init__(self, course: Course, guard: Callable[[], AbstractContextManager[None]]) -> None:
        super().__init__(partial(_serve, course, guard))

    def run(self, tasks: Sequence[object]) -> tuple[list[Accepted], Begun | None]:
        """The games of the first few tasks. The rest are still to be played."""
        native.share_core(self.pid)
        with suppress(ConnectionError, EOFError):
            self.connection.send(tasks)
            if native.readable([self.connection.fd], _PATIENCE_S):
                (accepted, begun, stays), ends = self.connection.receive()
                if begun:
                    RESIDENTS.remove(self.pid)
                    native.end_child(self.pid)  # From then on, its children are the worker's.
                    self.pid, begun = begun.host, begun._replace(ends=ends)
                elif not stays:
                    self._end()
                return accepted, begun
        self._end()
        return [], None

    def _end(self) -> None:
        self.dismiss()
        native.kill_all_children()


def _serve(course: Course, guard: Callable[[], AbstractContextManager[None]], fd: int) -> int:
    with serving(guard):
        sprint = _Sprint(course, Connection(fd))
        while sprint.run():
            garbage.collect_between_games()
    return 0


class _Sprint:
    """The host's side."""

    def __init__(self, course: Course, connection: Connection) -> None:
        self._course, self._connection = course, connection
        self._solutions = Unsupervised(course.is_alarming, self._tell_of_hand_over)
        self._accepted: list[Accepted] = []

    def run(self) -> bool:
        """True if the host may play again."""
        tasks, _ = self._connection.receive()
        self._accepted, until, stays = [], time.monotonic() + _SPRINT_S, True
        for task in tasks:
            with empty_folder() as self._folder:
                stays = self._play(task)
            if not stays or time.monotonic() > until:
                break
        self._connection.send((self._accepted, None, stays))
        return stays

    def _play(self, task: object) -> bool:
        course, solutions, started = self._course, self._solutions, time.monotonic()
        reads, writes = solutions.start(self._spawn)
        last, stays = course.play(task, reads, writes, self._note)
        if os.getpid() != solutions.host:  # The jury has forked.
            os._exit(0)
        if not course.accepts(last):
            solutions.hand_over()
        if not (usage := solutions.finish()):
            os.close(reads)
            os.close(writes)
            self._connection.send(Done(last, False, time.process_time()))
            os._exit(0)
        if not is_clear():  # What the solution has left may count against it.
            return False
        self._accepted.append(Accepted(last, *usage, time.monotonic() - started))
        return stays

    def _spawn(self, streams: native.Streams) -> int:
        command, cwd, limits = self._course.command, self._course.cwd, self._course.limits
        return native.spawn_solution(command, streams, cwd or self._folder, limits)

    def _note(self, note: object) -> None:
        """Any before the last is of a rejection."""
        self._solutions.hand_over()
        self._connection.send(note)

    def _tell_of_hand_over(self, solution: int, ends: Sequence[int]) -> None:
        begun = Begun(os.getpid(), solution, self._folder)
        self._connection.send((self._accepted, begun, False), ends)
