"""Any POSIX system. Where a process is not seen to be stuck, the wall limit catches idleness."""

import os
import resource
import time
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext, suppress

import psutil

from ..activity import Activity
from ..limits import CROWDING
from . import darwin_waits

ADOPTS_ORPHANS = False
_MOST_UNLISTED_FILES = 1 << 12


def become_supervisor() -> None:
    """Nothing to do: a process that leaves both its parent and its group is out of reach."""


def core_count() -> int:
    return psutil.cpu_count() or 1


def own_core() -> AbstractContextManager[None]:
    return nullcontext()


def share_core(pid: int) -> None:
    """Nothing to do: no game has a core of its own."""


def limit_cpu(pid: int, seconds: int) -> None:
    """Nothing to do: a process can limit only itself."""


def widen_pipe(fd: int) -> None:
    """Nothing to do: pipes have a fixed size."""


def open_files() -> Iterable[int]:
    """Perhaps with some numbers that are not in use."""
    with suppress(OSError):
        listed = [int(name) for name in os.listdir("/dev/fd")]  # noqa: PTH208
        if max(listed, default=0) > 2:  # The BSDs may list only the standard streams.
            return listed
    return range(_MOST_UNLISTED_FILES)


def children(pid: int) -> list[int]:
    with suppress(psutil.Error):
        return [child.pid for child in psutil.Process(pid).children()]
    return []


def own_children() -> list[int]:
    return children(os.getpid())


def peak_memory(usage: resource.struct_rusage) -> int:
    """Unknown: `ru_maxrss` may be the judge's own, so only samples count."""
    return 0


def usage(pids: Iterable[int], with_memory: bool) -> tuple[float, int]:
    cpu_s, memory = 0.0, 0
    for pid in pids:
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            cpu_s += sum(process.cpu_times()[:4])
            memory += process.memory_info().rss if with_memory else 0
    return cpu_s, memory


def process_cpu_s(pid: int) -> float:
    with suppress(psutil.Error):
        return sum(psutil.Process(pid).cpu_times()[:2])
    return 0.0


def own_busy_s() -> float:
    return CROWDING * time.process_time()


def written_bytes() -> int | None:
    return None


def activity(pids: Iterable[int], input_pipe: int, output_pipe: int) -> Activity:
    """Whether they run goes by CPU used, as psutil calls a sleeping process on macOS running.

    Waiting for a core cannot be seen, so the most that is allowed for is assumed.
    """
    wakeups, busy_s = [], {}
    for pid in pids:
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if process.status() != psutil.STATUS_ZOMBIE:
                busy_s[pid] = CROWDING * process_cpu_s(pid)
                wakeups.append(f"{pid} {busy_s[pid]} {_switches(process)}")
    reading, writing = darwin_waits.marks(open_files(), input_pipe, output_pipe)
    seen = Activity(reading=reading or None, wakeups=tuple(wakeups), busy_s=busy_s)
    if (reading or writing) and len(busy_s) == 1 and darwin_waits.is_stuck(min(busy_s)):
        return seen._replace(reading=reading, writing=writing, stuck=True)
    return seen


def _switches(process: psutil.Process) -> int:
    with suppress(psutil.Error, NotImplementedError):
        return sum(process.num_ctx_switches())
    return 0
