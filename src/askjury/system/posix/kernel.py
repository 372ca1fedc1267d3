"""What differs among POSIX systems. `linux` and `portable` offer the same functions.

They are called as `kernel.host.function`, so that tests can choose the portable ones on Linux too.
"""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

from ..activity import ANY_FIFO, Activity


def _lists_children() -> bool:
    """Linux can be built without these files, and /proc may not be mounted."""
    return os.access(f"/proc/{os.getpid()}/task/{os.getpid()}/children", os.R_OK)


if TYPE_CHECKING or (sys.platform == "linux" and _lists_children()):
    from . import linux as host
else:
    from . import portable as host

__all__ = ["host"]


def activity(pids: Iterable[int], input: int = ANY_FIFO, output: int = ANY_FIFO) -> Activity:
    """What these processes are doing now. Their two pipes are given by inode."""
    return host.activity(pids, input, output)


def become_supervisor() -> None:
    """Adopt every orphaned descendant, and be asked to stop if the parent dies."""
    host.become_supervisor()


def core_count() -> int:
    return host.core_count()


def own_core() -> AbstractContextManager[None]:
    """Keep this process, and what it starts, on one core, where a round trip is fastest."""
    return host.own_core()


def share_core(pid: int) -> None:
    """Bring a child that is older than this game to its core."""
    host.share_core(pid)


def own_busy_s() -> float:
    """How long this thread has computed or waited for a core."""
    return host.own_busy_s()


def written_bytes() -> int | None:
    """To any file or pipe, by this process and the descendants that have ended. None if unknown."""
    return host.written_bytes()


@contextmanager
def yielding_to_game() -> Iterator[None]:
    """When this process wakes, the one that runs may first finish its turn: fewer switches."""
    with ExitStack() as undo:
        with suppress(AttributeError, OSError):
            if os.sched_getscheduler(0) == os.SCHED_OTHER:
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
                undo.callback(os.sched_setscheduler, 0, os.SCHED_OTHER, os.sched_param(0))
        yield
