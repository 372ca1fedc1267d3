"""A host that plays a run of short games by itself, which takes half the work of supervising each.

It settles only one kind of game: the solution exits soon with 0, and the jury accepts. Any other is
handed to the worker as it stands, and the supervisor judges it. So a rare failure is not lost.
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
from .hosts import Done, Host, Play, serving
from .limits import Limits
from .native import RESIDENTS, Connection, Unsupervised
from .streams import Ends, GamePipes, Streams

_SPRINT_S = 0.15  # No game starts after that.
_OVERDUE_S, _LOOK_S, _LOOKS = 0.25, 0.05, 100


class Course(NamedTuple):
    """What all of a sprinter's games have in common."""

    play: Play
    accepts: Callable[[Any], bool]
    """Tells by the jury's last note."""
    tells_of_a_crash: Callable[[bytes], bool]
    command: Sequence[str]
    cwd: Path | None
    limits: Limits


class Accepted(NamedTuple):
    note: Any
    cpu_s: float
    memory_mib: float
    wall_s: float


class Begun(NamedTuple):
    """A game that the worker is to take over, with the host's next notes."""

    host: int
    solution: int
    folder: Path
    pipes: GamePipes


class Sprinter(Host):
    def __init__(self, course: Course, guard: Callable[[], AbstractContextManager[None]]) -> None:
        super().__init__(partial(_serve, course, guard))
        self._memory_mib = course.limits.memory_mib

    def run(self, tasks: Sequence[object]) -> tuple[list[Accepted], Begun | None]:
        """The games of the first few tasks, or of none. The rest are still to be played."""
        native.share_core(self.pid)
        with suppress(ConnectionError, EOFError):
            self.connection.send(tasks)
            if self._answers():
                (accepted, begun), ends = self.connection.receive()
                return accepted, begun and self._adopted(begun, ends)
        self.dismiss()
        native.kill_all_children()
        return [], None

    def _answers(self) -> bool:
        """While its jury is stuck in one call, it cannot hand over a solution that eats memory."""
        if native.readable([self.connection.fd], _OVERDUE_S):
            return True
        tree = native.ProcessTree(self.pid, with_memory=True)
        for _ in range(_LOOKS):
            tree.sample()
            if is_ready := native.readable([self.connection.fd], _LOOK_S):
                break
            if tree.peak_memory > 2 * self._memory_mib << 20:
                break
        return bool(is_ready)

    def _adopted(self, begun: Begun, ends: Sequence[int]) -> Begun:
        RESIDENTS.remove(self.pid)
        native.end_child(self.pid)  # From then on, its children are the worker's.
        self.pid = begun.host
        return begun._replace(pipes=GamePipes(*map(Ends, ends[::2], ends[1::2])))


def _serve(course: Course, guard: Callable[[], AbstractContextManager[None]], fd: int) -> int:
    with serving(guard):
        side = _HostsSide(course, Connection(fd))
        while True:
            side.sprint()
            garbage.collect_between_games()
    return 0


class _HostsSide:
    def __init__(self, course: Course, connection: Connection) -> None:
        self._course, self._connection = course, connection
        self._solutions = Unsupervised(course.tells_of_a_crash, self._announce)
        self._accepted, self._folder = list[Accepted](), Path()

    def sprint(self) -> None:
        tasks, _ = self._connection.receive()
        self._accepted, until = [], time.monotonic() + _SPRINT_S
        for task in tasks:
            with empty_folder() as self._folder:
                self._accepted.append(self._played(task))
            if time.monotonic() > until:
                break
        self._connection.send((self._accepted, None))

    def _played(self, task: object) -> Accepted:
        """If the game is handed over, this process ends with it."""
        course, started = self._course, time.monotonic()
        reads, writes = self._solutions.start(self._spawn)
        last, _ = course.play(task, reads, writes, self._note_rejection)
        if usage := self._solutions.finish(course.accepts(last)):
            return Accepted(last, *usage, time.monotonic() - started)
        os.close(reads)
        os.close(writes)
        self._connection.send(Done(last, False, time.process_time()))
        os._exit(0)

    def _spawn(self, streams: Streams) -> int:
        command, cwd, limits = self._course.command, self._course.cwd, self._course.limits
        return native.spawn_solution(command, streams, cwd or self._folder, limits)

    def _note_rejection(self, note: object) -> None:
        self._solutions.finish(is_accepted=False)
        self._connection.send(note)

    def _announce(self, solution: int, pipes: GamePipes) -> None:
        begun = Begun(os.getpid(), solution, self._folder, pipes)
        self._connection.send((self._accepted, begun), [end for pipe in pipes for end in pipe])
