"""What the threads of a job wait for.

Windows does not say, but a thread that waits stands in the function of ntdll.dll that it called,
and all processes have that library at one address. So the threads of a job that has not moved since
the last look are each stopped for a moment, to see where they stand.

That does not show which file a thread reads. So a job counts as stuck only once all its threads
have stood in a read or a write for longer than a disk takes. Any other wait may end by itself, and
a program that is not for x64 cannot be seen at all: doubt delays a verdict until the wall limit.

The timeout of a wait cannot be read either. Only the python.exe of a virtual environment is known
to have none: it is a launcher, which starts the real one and waits for its end.
"""

import ctypes
import re
import sysconfig
import time
from collections.abc import Iterable
from ctypes import byref
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..activity import ANY_FIFO, Activity
from ..limits import CROWDING
from .calls import Handle, kernel32
from .jobs import Job
from .pipes import FORWARDED
from .processes import CHILDREN, modules_of, threads_of

_STUCK_S = 0.7
_LONGEST_SPAN_S = 0.07  # If a look comes later, the judge or the machine was held up.
_READ, _WRITE = "NtReadFile", "NtWriteFile"
_WAITS = "NtWaitForSingleObject", "NtWaitForMultipleObjects"
_SPARE = "NtWaitForWorkViaWorkerFactory"  # The loader leaves idle helpers in every process.
_CALL_BYTES = 32
_CALLS = {
    name: ctypes.cast(call, Handle).value or 0
    for name in (_READ, _WRITE, _SPARE, *_WAITS)
    if (call := getattr(ctypes.windll.ntdll, name, None))
}
_PYTHON = re.compile(r"python[\d.]*t?\.exe")
_INTERPRETER = re.compile(r"(python|libpypy)\d.*\.dll")
_SUSPEND_RESUME, _GET_CONTEXT = 0x2, 0x8
# The CONTEXT of x64, in winnt.h.
_CONTEXT_BYTES, _ALIGNMENT, _FLAGS_AT, _RIP_AT, _CONTEXT_CONTROL = 0x4D0, 16, 0x30, 0xF8, 0x10_0001
_NO_EMULATION, _AMD64 = 0, 0x8664


class _Seen(NamedTuple):
    state: str
    cpu_s: float
    time: float
    stood_s: float = 0.0
    """How long it has stood in reads and writes, while the game has not moved."""


_last_seen = WeakKeyDictionary[Job, _Seen]()


def activity(pids: Iterable[int], input: int = ANY_FIFO, output: int = ANY_FIFO) -> Activity:
    """A game has one job on each side, as only tasks with FIFOs have more."""
    job = next((CHILDREN[pid] for pid in pids if pid in CHILDREN), None)
    if not job or job.poll() is not None:
        return Activity(stuck=True)
    now, members, (cpu_s, transfers) = time.monotonic(), job.pids(), job.usage()
    cpu_s = cpu_s or sum(threads_of(members).values())
    state, before = f"{members} {cpu_s} {transfers} {FORWARDED.total()}", _last_seen.get(job)
    _last_seen[job] = _Seen(state, cpu_s, now)
    # Waiting for a core cannot be seen, so the most that is allowed for is assumed.
    blind = Activity(reading=None, wakeups=(state,), busy_s={job.pid: CROWDING * cpu_s})
    if not before or before.cpu_s != cpu_s:
        return blind._replace(running=True)
    if not _is_x64(job) or not (calls := _calls_of(members)):
        return blind
    stands = calls <= {_READ, _WRITE, _SPARE} and calls != {_SPARE} and before.state == state
    stood_s = before.stood_s + min(now - before.time, _LONGEST_SPAN_S) if stands else 0.0
    _last_seen[job] = _Seen(state, cpu_s, now, stood_s)
    return blind._replace(
        reading=_READ in calls,
        writing=_WRITE in calls,
        stuck=stood_s > _STUCK_S,
    )


def _calls_of(members: list[int]) -> set[str | None]:
    found: set[str | None] = set()
    for pid in members:
        calls = set(map(_call_of, threads_of([pid])))
        if not (len(members) > 1 and calls <= {_SPARE, *_WAITS} and _is_launcher(pid)):
            found |= calls
    return found


def _is_launcher(pid: int) -> bool:
    """It has Python's name, but not the library that runs Python code."""
    program, *libraries = modules_of(pid) or [""]
    return bool(_PYTHON.fullmatch(program)) and not any(map(_INTERPRETER.fullmatch, libraries))


def _is_x64(job: Job) -> bool:
    emulated, machine = ctypes.c_ushort(), ctypes.c_ushort()
    kernel32.IsWow64Process2(Handle(job.process), byref(emulated), byref(machine))
    is_native = (emulated.value, machine.value) == (_NO_EMULATION, _AMD64)
    return is_native and sysconfig.get_platform() == "win-amd64"


def _call_of(thread_id: int) -> str | None:
    thread = Handle(kernel32.OpenThread(_SUSPEND_RESUME | _GET_CONTEXT, False, thread_id))
    room = ctypes.create_string_buffer(_CONTEXT_BYTES + _ALIGNMENT)
    context = ctypes.addressof(room) + -ctypes.addressof(room) % _ALIGNMENT
    ctypes.c_uint32.from_address(context + _FLAGS_AT).value = _CONTEXT_CONTROL
    if thread and kernel32.SuspendThread(thread) != -1:
        try:
            kernel32.GetThreadContext(thread, Handle(context))
        finally:
            kernel32.ResumeThread(thread)
    kernel32.CloseHandle(thread)
    place = ctypes.c_uint64.from_address(context + _RIP_AT).value
    return next((name for name, start in _CALLS.items() if 0 <= place - start < _CALL_BYTES), None)
