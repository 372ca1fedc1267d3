"""Solutions that a host starts by itself, and how it leaves one to the worker in mid-game.

Only a parent can measure a process. So the host forks and exits: the worker adopts the solution,
and also the fork, in which the jury goes on as if nothing had happened. Linux alone allows that.
The fork is made by a signal's handler, so the jury may have no thread, child, lock or timer.

Invariant: as in a supervised game, the jury sees the end of its input only after a clean exit.
"""

import os
import random
import signal
from collections.abc import Callable
from typing import NamedTuple

from .. import console
from ..streams import Ends, GamePipes, Streams
from . import kernel
from .pipes import unread_bytes

_ALONE_S = 0.1
_RETRY_S = 0.01  # The timer repeats, as its handler may find the solution taken.


class Usage(NamedTuple):
    cpu_s: float
    memory_mib: float


class Unsupervised:
    """One solution at a time. It is handed over if it takes long, or does not end cleanly."""

    def __init__(
        self, tells_of_a_crash: Callable[[bytes], bool], announce: Callable[[int, GamePipes], None]
    ) -> None:
        """`tells_of_a_crash` reads standard error. `announce` is called in the fork."""
        self._tells_of_a_crash, self._announce = tells_of_a_crash, announce
        self._solution, self._has_ended_cleanly = 0, False
        self._queries = self._replies = self._errors = Ends(*os.pipe())
        kernel.become_supervisor()
        signal.signal(signal.SIGCHLD, lambda *_: self._on_exit())
        signal.signal(signal.SIGALRM, lambda *_: self._hand_over())

    @staticmethod
    def is_possible() -> bool:
        return kernel.host.ADOPTS_ORPHANS

    def start(self, spawn: Callable[[Streams], int]) -> tuple[int, int]:
        """Gives the jury's input and output."""
        queries, replies = self._queries, self._replies = Ends(*os.pipe()), Ends(*os.pipe())
        self._has_ended_cleanly = False
        self._solution = spawn(Streams(replies.reads, queries.writes, self._errors.writes))
        signal.setitimer(signal.ITIMER_REAL, _ALONE_S, _RETRY_S)
        return queries.reads, replies.writes

    def finish(self, is_accepted: bool) -> Usage | None:
        """Once the jury has ruled. None if the game is handed over, now or earlier."""
        if not (is_accepted and self._has_ended_cleanly):
            self._hand_over()
        if not (solution := self._take()):
            return None
        signal.setitimer(signal.ITIMER_REAL, 0)
        usage = os.wait4(solution, 0)[2]
        self._read_errors()
        for end in (*self._queries, *self._replies):
            os.close(end)
        return Usage(usage.ru_utime + usage.ru_stime, kernel.host.peak_memory(usage) / (1 << 20))

    def _take(self) -> int:
        """So that no signal's handler deals with it too. 0 if it is taken already."""
        solution, self._solution = self._solution, 0
        return solution

    def _on_exit(self) -> None:
        if not (solution := self._take()):
            return
        ended = os.waitid(os.P_PID, solution, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        if ended and not ended.si_status and self._has_left_nothing(solution):
            self._has_ended_cleanly = True
            os.dup2(0, self._queries.writes, inheritable=False)  # Closes it, and keeps its number.
        self._solution = solution
        if ended and not self._has_ended_cleanly:
            self._hand_over()

    def _has_left_nothing(self, solution: int) -> bool:
        """No process, and no word of a crashed thread."""
        if kernel.host.own_children() != [solution]:
            return False
        if not (said := self._read_errors()):
            return True
        os.write(self._errors.writes, said)  # The worker may yet need it.
        return not self._tells_of_a_crash(said)

    def _read_errors(self) -> bytes:
        count = unread_bytes(self._errors.reads)
        return os.read(self._errors.reads, count) if count else b""

    def _hand_over(self) -> None:
        if not (solution := self._take()):
            return
        try:
            _go_on_in_a_fork()
            pipes = GamePipes(self._queries, self._replies, self._errors, Ends(*os.pipe()))
            self._announce(solution, pipes)
            console.redirect(1, 2, to=pipes.jury_errors.writes)
            for end in pipes.queries.writes, pipes.replies.reads, *pipes.errors, *pipes.jury_errors:
                os.close(end)
        except BaseException:  # It would be raised in the jury's code, and count as its fault.
            os._exit(1)


def _go_on_in_a_fork() -> None:
    chance, watchdog = random.getstate(), signal.getitimer(signal.ITIMER_VIRTUAL)
    if os.fork():
        os._exit(0)
    os.setpgid(0, 0)
    random.setstate(chance)
    signal.setitimer(signal.ITIMER_VIRTUAL, *watchdog)
    for number in (signal.SIGCHLD, signal.SIGALRM):
        signal.signal(number, signal.SIG_DFL)
