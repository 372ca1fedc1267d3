"""Solutions that a host starts by itself, and how it leaves one to the worker in mid-game.

Only a parent can measure a process. So the host forks and exits: the worker adopts the solution,
and also the fork, in which the jury goes on as if nothing had happened. Linux alone allows that.

Invariant: as in a supervised game, the jury sees the end of its input only after a clean exit.
"""

import os
import random
import signal
import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .. import console
from ..streams import Streams
from . import kernel
from .pipes import unread_bytes

_ALONE_S, _AGAIN_S = 0.1, 0.01


class Usage(NamedTuple):
    cpu_s: float
    peak_memory: int


class Unsupervised:
    """One solution at a time. It is handed over if it takes long, or does not end cleanly."""

    def __init__(
        self, is_alarming: Callable[[bytes], bool], tell: Callable[[int, Sequence[int]], None]
    ) -> None:
        """`is_alarming` looks at the standard error of a solution that has exited with 0.

        `tell` is called in the fork, with the solution's id and both ends of four pipes: queries,
        replies, its standard error and the jury's.
        """
        self._is_alarming, self._tell = is_alarming, tell
        self.host = os.getpid()
        self._solution = 0
        self._errors = os.pipe()
        kernel.become_supervisor()
        signal.signal(signal.SIGCHLD, lambda *_: self._on_exit())
        signal.signal(signal.SIGALRM, lambda *_: self.hand_over())

    @staticmethod
    def is_possible() -> bool:
        return kernel.host.ADOPTS_ORPHANS

    def start(self, spawn: Callable[[Streams], int]) -> tuple[int, int]:
        """Gives the jury's input and output."""
        self._queries, self._replies = os.pipe(), os.pipe()
        self._solution = spawn(Streams(self._replies[0], self._queries[1], self._errors[1]))
        signal.setitimer(signal.ITIMER_REAL, _ALONE_S, _AGAIN_S)
        return self._queries[0], self._replies[1]

    def finish(self) -> Usage | None:
        """Once the jury has accepted. None if the game has been handed over."""
        if not (solution := self._take()):
            return None
        signal.setitimer(signal.ITIMER_REAL, 0)
        usage = os.wait4(solution, 0)[2]
        self._stderr()
        for end in (*self._queries, *self._replies):
            os.close(end)
        return Usage(usage.ru_utime + usage.ru_stime, kernel.host.peak_memory(usage))

    def hand_over(self) -> None:
        """If that cannot be done, the host exits, and the worker plays the game anew."""
        if not (solution := self._take()):
            return
        try:
            self._go_on_in_a_fork(solution)
            jury_errors = os.pipe()
            self._tell(solution, [*self._queries, *self._replies, *self._errors, *jury_errors])
            console.redirect(1, 2, to=jury_errors[1])
            for end in (self._queries[1], self._replies[0], *self._errors, *jury_errors):
                os.close(end)
        except BaseException:  # It would be raised in the jury's code, and count as its fault.
            os._exit(1)

    def _take(self) -> int:
        """So that no signal's handler deals with it too. 0 if it is taken, or in a jury's fork."""
        solution, self._solution = self._solution, 0
        return solution if os.getpid() == self.host else 0

    def _go_on_in_a_fork(self, solution: int) -> None:
        if threading.active_count() > 1 or kernel.host.own_children() != [solution]:
            raise ChildProcessError("a fork would lose the jury's threads and children")
        chance, watchdog = random.getstate(), signal.getitimer(signal.ITIMER_VIRTUAL)
        if os.fork():
            os._exit(0)
        self.host = os.getpid()
        os.setpgid(0, 0)
        random.setstate(chance)
        signal.setitimer(signal.ITIMER_VIRTUAL, *watchdog)
        for number in (signal.SIGCHLD, signal.SIGALRM):
            signal.signal(number, signal.SIG_DFL)

    def _on_exit(self) -> None:
        if not (solution := self._take()):
            return
        ended = os.waitid(os.P_PID, solution, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        if is_clean := ended and not ended.si_status and not self._has_alarmed():
            os.dup2(0, self._queries[1], inheritable=False)  # Closes it, and keeps its number.
        self._solution = solution
        if ended and not is_clean:
            self.hand_over()

    def _has_alarmed(self) -> bool:
        if not (said := self._stderr()):
            return False
        os.write(self._errors[1], said)  # The worker may yet need it.
        return self._is_alarming(said)

    def _stderr(self) -> bytes:
        count = unread_bytes(self._errors[0])
        return os.read(self._errors[0], count) if count else b""
