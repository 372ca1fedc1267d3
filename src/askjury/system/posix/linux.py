"""Linux: orphans come back to the judge, games get a core each, and /proc tells the rest."""

import ctypes
import fcntl
import itertools
import os
import resource
import signal
import socket
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from .linux_waits import activity, busy_s, entries, proc

__all__ = ["activity"]

ADOPTS_ORPHANS = True
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
_libc = ctypes.CDLL(None)


def become_supervisor() -> None:
    _libc.prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1))
    _libc.prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGTERM))


def core_count() -> int:
    return len(os.sched_getaffinity(0))


@contextmanager
def own_core() -> Iterator[None]:
    """Pin this process, and what it starts, to a core that the fewest other games are on.

    A round trip is fastest within one core. A seat on a core is a name in the abstract socket
    namespace: every run on the machine sees it, it is no file, and it goes when its holder does.
    """
    if len(allowed := os.sched_getaffinity(0)) == 1:  # As within another such block.
        yield
        return
    current = _libc.sched_getcpu()  # The scheduler's choice avoids load that is not ours.
    cores = sorted(allowed, key=lambda core: core != current)
    with socket.socket(socket.AF_UNIX) as seat:
        for row, core in itertools.product(range(64), cores):
            with suppress(OSError):
                seat.bind(f"\0askjury-core-{core}-seat-{row}")
                os.sched_setaffinity(0, {core})
                break
        try:
            yield
        finally:
            os.sched_setaffinity(0, allowed)


def share_core(pid: int) -> None:
    os.sched_setaffinity(pid, os.sched_getaffinity(0))


def limit_cpu(pid: int, seconds: int) -> None:
    with suppress(OSError, ValueError):  # It has a lower one already.
        resource.prlimit(pid, resource.RLIMIT_CPU, (seconds, seconds))


def widen_pipe(fd: int) -> None:
    with suppress(PermissionError):  # The user's quota of pipe memory is spent.
        fcntl.fcntl(fd, fcntl.F_SETPIPE_SZ, 1 << 20)


def open_files() -> Iterable[int]:
    return map(int, entries("self/fd"))


def children(pid: int) -> list[int]:
    threads = entries(f"{pid}/task")
    return [int(child) for tid in threads for child in proc(f"{pid}/task/{tid}/children").split()]


def own_children() -> list[int]:
    """Each thread has a list of its own, but a worker seldom has a second."""
    if threading.active_count() > 1:
        return children(os.getpid())
    return [int(child) for child in proc("thread-self/children").split()]


def peak_memory(usage: resource.struct_rusage) -> int:
    return usage.ru_maxrss << 10


def process_cpu_s(pid: int) -> float:
    """Without its children. Nothing if it has gone."""
    clock = ctypes.c_int()
    with suppress(OSError):
        if _libc.clock_getcpuclockid(pid, ctypes.byref(clock)) == 0:
            return time.clock_gettime(clock.value)
    return 0.0


def own_busy_s() -> float:
    return busy_s("thread-self")


def written_bytes() -> int | None:
    words = proc("self/io").split()
    return int(words[words.index("wchar:") + 1]) if words else None


def usage(pids: Iterable[int], with_memory: bool) -> tuple[float, int]:
    """CPU seconds of the processes and the children they waited for, and their resident bytes."""
    # Fields as in proc(5), less 3: the name before them may hold spaces.
    stats = {pid: stat for pid in pids if (stat := proc(f"{pid}/stat").rpartition(")")[2].split())}
    cpu_s = sum(int(ticks) for stat in stats.values() for ticks in stat[11:15]) / _TICKS_PER_SECOND
    if not with_memory:  # That of several processes takes a millisecond.
        return cpu_s, 0
    if len(stats) == 1:
        (stat,) = stats.values()
        return cpu_s, int(stat[21]) * resource.getpagesize()
    # A page shared after fork counts once. After vfork, the child is its parent's memory again.
    owners = [
        pid for pid, stat in stats.items() if stats.get(int(stat[1]), [])[20:22] != stat[20:22]
    ]
    return cpu_s, sum(map(_proportional_memory, owners))


def _proportional_memory(pid: int) -> int:
    kibibytes = proc(f"{pid}/smaps_rollup").partition("\nPss:")[2].split(maxsplit=1)
    return int(kibibytes[0]) << 10 if kibibytes else 0
