"""Supervising the processes of one game: one or several of the solution, and those of a jury.

It waits for them, measures them ten or twenty times a second, and ends them. It reports facts and
decides nothing. blame.py keeps the accounts of time. How the processes are connected, and when
the game is over, is up to pipe_game.py or a module of olympiad/. Invariants:

1. Time that the judge causes is nobody's: a look that comes late, a full pipe that the judge has
   to empty, and the forwarding of a game that is recorded.
2. Every wait ends at the deadline, whatever the system says of the processes.
3. The CPU of a solution's processes is added up, and each has the whole memory limit, as in CMS.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from askjury.system import native
from askjury.system.activity import ANY_FIFO, Activity
from askjury.system.exits import Exit
from askjury.system.hosts import HostedTree
from askjury.system.limits import Limits
from askjury.system.native import ProcessTree, Streams
from askjury.system.pipes import Pipe, keep_empty
from askjury.system.streams import GamePipes

from .blame import Accounts, Look
from .facts import Facts, Stop
from .juries import Hosted
from .watch_buffer import Tape, Voice

QUICK_LOOK_S, SLOW_LOOK_S = 0.01, 0.05
_CLOSE_LOOK_S = 0.002
_BUSY_LOOK_S, _LONG_GAME_S = 0.1, 0.3  # Looks take the core from a game that never sleeps.
_FIFOS = ANY_FIFO, ANY_FIFO


@contextmanager
def supervising(limits: Limits, pipes: GamePipes | None = None) -> Iterator["Supervisor"]:
    """For one game, on a core of its own. Call this in a worker only.

    A game that has begun has its `pipes` already.
    """
    with native.own_core(), ExitStack() as cleanup:
        yield Supervisor(cleanup, limits, pipes)


class Supervisor:
    def __init__(self, cleanup: ExitStack, limits: Limits, pipes: GamePipes | None) -> None:
        self.cleanup, self.limits = cleanup, limits
        self.waiter, self.accounts = native.Waiter(cleanup), Accounts(limits)
        self.errors = Pipe(cleanup, pipes and pipes.errors)
        self.jury_errors = Pipe(cleanup, pipes and pipes.jury_errors)
        self.processes: list[ProcessTree] = []
        """Of the solution."""
        self.failed: int | None = None
        """The number of the first of them that failed by itself."""
        self.pause_s = SLOW_LOOK_S if limits.in_bulk else QUICK_LOOK_S
        """From the last look to the next. Each look sets it anew."""
        self._jury: ProcessTree | None = None
        self._owners = native.Owners()
        self._started = self._looked = self._own_busy_s = 0.0
        native.share_pipe(self.errors.writes)
        keep_empty(self.waiter, self.errors.reads, self.errors.drain)
        keep_empty(self.waiter, self.jury_errors.reads, self.jury_errors.drain)

    def start_solution(
        self,
        command: Sequence[str],
        stdin: int,
        stdout: int,
        cwd: Path,
        gate: native.WriteGate | None = None,
    ) -> ProcessTree:
        """One process of it. All are to be started before the jury."""
        streams = Streams(stdin, stdout, self.errors.writes)
        return self.add_solution(native.spawn_solution(command, streams, cwd, self.limits, gate))

    def add_solution(self, pid: int) -> ProcessTree:
        self.processes.append(ProcessTree(pid, self._owners, with_memory=True))
        self._started = self._looked = time.monotonic()
        return self.processes[-1]

    def add_jury(self, started: int | Hosted) -> ProcessTree:
        if isinstance(started, Hosted):
            self._jury = HostedTree(started.host, started.notes, self._owners)
            self.waiter.wake_for(started.host.connection.fd)
        else:
            self._jury = ProcessTree(started, self._owners)
        return self._jury

    def tape_errors(self, tape: Tape | None) -> None:
        if tape:
            self.errors.listener = lambda data: tape.add(Voice.STDERR, data)

    @property
    def solution_lives(self) -> bool:
        return any(each.alive for each in self.processes)

    @property
    def cpu_s(self) -> float:
        return sum(each.cpu_s for each in self.processes)

    @property
    def peak_memory(self) -> int:
        return max(each.peak_memory for each in self.processes)

    @property
    def wall_s(self) -> float:
        return time.monotonic() - self._started

    def over_limit(self) -> Stop | None:
        if self.peak_memory > self.limits.memory_mib << 20:
            return Stop.MEMORY
        return Stop.CPU if self.cpu_s > self.limits.cpu_s else None

    def wait(self, at_most_s: float = 1.0) -> bool:
        """Until a process ends, a referee sends a note or a look is due. True if one is due."""
        due = self._looked + self.pause_s
        if self.waiter.wait(min(due - time.monotonic(), at_most_s)):
            self.reap()
        return time.monotonic() >= due

    def reap(self) -> None:
        if self._jury:  # First, so that a solution that died before it is seen to have.
            self._jury.reap()
        for number, process in enumerate(self.processes):
            process.reap()
            if process.exit_code and self.failed is None:
                self.failed = number

    def look(
        self,
        pipes: tuple[int, int] = _FIFOS,
        jury_pipes: tuple[int, int] = _FIFOS,
        queries: int = 0,
        replies: int = 0,
    ) -> tuple[Activity, Activity]:
        """What the solution and the jury do, given the inodes of their inputs and outputs.

        `queries` and `replies` count unread bytes. The span since the last look counts as planned:
        if it was longer, the judge did not run, and saw nothing.
        """
        self._looked = time.monotonic()
        juries = [self._jury] if self._jury else []
        seen = _activity(self.processes, pipes), _activity(juries, jury_pipes)
        # To wait for a FIFO to be opened is to wait for the other side, as a reader does.
        solution, jury = (each._replace(reading=each.opening or each.reading) for each in seen)
        jury_cpu_s = sum(each.cpu_s for each in juries)
        look = Look(solution, jury, self.cpu_s, jury_cpu_s, queries, replies)
        self.accounts.add(look, self.pause_s, self._kept_waiting_s())
        self.pause_s = self._next_pause_s()
        return seen

    def end_solution(self) -> None:
        for process in reversed(self.processes):
            process.end()

    def solution_exit(self) -> Exit:
        """With the code of the first process that failed by itself, or else 0."""
        code = None if self.failed is None else self.processes[self.failed].exit_code
        return self.errors.exit(code or 0)

    def jury_exit(self) -> Exit:
        """Once it has ended."""
        code = self._jury.exit_code if self._jury else 0
        assert code is not None
        return self.jury_errors.exit(code)

    def facts(self, stop: Stop | None, wall_s: float) -> Facts:
        """Once all have ended. They do not yet say who failed first."""
        return Facts(
            solution=self.solution_exit(),
            jury=self.jury_exit(),
            stop=stop,
            cpu_s=self.cpu_s,
            wall_s=wall_s,
            memory_mib=self.peak_memory / (1 << 20),
        )

    def _next_pause_s(self) -> float:
        if any(each.hides_cpu for each in self.processes):
            return _CLOSE_LOOK_S
        if self.accounts.suspects_deadlock:
            return QUICK_LOOK_S
        busy = self._looked - self._started > _LONG_GAME_S and not self.accounts.idle_s
        return min(2 * self.pause_s, _BUSY_LOOK_S if busy else SLOW_LOOK_S)

    def _kept_waiting_s(self) -> float:
        """A full pipe wakes the judge, so its writer waits only while the judge is busy."""
        if not self.waiter.held_up:
            return 0.0
        self.waiter.held_up = False
        before, self._own_busy_s = self._own_busy_s, native.own_busy_s()
        return self._own_busy_s - before or self.pause_s


def _activity(trees: Sequence[ProcessTree], pipes: tuple[int, int]) -> Activity:
    pids = [pid for tree in trees if tree.alive for pid in tree.sample()]
    return native.activity(pids, *pipes) if pids else Activity(stuck=True)
