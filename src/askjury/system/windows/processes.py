"""Starting, measuring and ending the processes of a game. Each child has a job to itself."""

import _winapi
import ctypes
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from ctypes import byref, c_size_t, c_uint32, sizeof
from pathlib import Path
from typing import Any

import psutil

from ..limits import Limits
from ..streams import Streams
from .calls import Handle, checked, fields, kernel32
from .jobs import Job

CHILDREN: dict[int, Job] = {}
"""Until they are reaped. A handle keeps each id from passing to a stranger."""
RESIDENTS: set[int] = set()
READERS: dict[int, int] = {}
"""The child that was given each pipe as its input."""
_NO_ERROR_DIALOGS = 0x8003  # As for a missing DLL. Children inherit it.
_MOST_MODULES, _LONGEST_NAME = 256, 260


class _Memory(ctypes.Structure):
    _fields_ = fields((c_uint32, "size faults"), (c_size_t, "peak now"), (c_size_t * 6, "others"))


def start_tool(command: Sequence[str], **options: Any) -> Job:
    kernel32.SetErrorMode(_NO_ERROR_DIALOGS)
    job = Job(command, **options)
    if earlier := CHILDREN.get(job.pid):
        earlier.close()
    CHILDREN[job.pid] = job
    return job


def spawn(
    command: Sequence[str],
    streams: Streams,
    folder: Path,
    stack_mib: int,
    extra: Sequence[int] = (),
) -> int:
    """The size of a stack is set when a program is linked."""
    if extra:
        refuse_fifos()
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    pid = start_tool(command, cwd=folder, env=environment, **streams._asdict()).pid
    READERS[streams.stdin] = pid
    return pid


def spawn_solution(
    command: Sequence[str], streams: Streams, folder: Path, limits: Limits, gate: object = None
) -> int:
    return spawn(command, streams, folder, limits.memory_mib)


def refuse_fifos(*_: object, **__: object) -> Any:
    raise OSError("a task with a manager needs FIFOs, which Windows lacks; judge it in WSL")


def kill_child(pid: int) -> None:
    CHILDREN[pid].end()


def end_child(pid: int) -> None:
    if job := CHILDREN.pop(pid, None):
        job.end()
        job.close()


def kill_all_children() -> None:
    for pid in CHILDREN.keys() - RESIDENTS:
        end_child(pid)


def has_children() -> bool:
    """Of a host, whose job holds nothing else."""
    ids = (c_size_t * 8)()
    kernel32.QueryInformationJobObject(None, 3, byref(ids), sizeof(ids), None)
    return c_uint32.from_buffer(ids).value > 1


def has_ended_child() -> bool:
    return any(job.poll() is not None for pid, job in CHILDREN.items() if pid not in RESIDENTS)


def threads_of(pids: Sequence[int]) -> dict[int, float]:
    """With the CPU seconds of each."""
    threads = {}
    for pid in pids:
        with suppress(psutil.Error, OSError):
            for thread in psutil.Process(pid).threads():
                threads[thread.id] = thread.user_time + thread.system_time
    return threads


def modules_of(pid: int) -> list[str]:
    """The names of its program and then its libraries, in small letters. Empty unless all show."""
    modules, size = (Handle * _MOST_MODULES)(), c_uint32()
    names, name = [], ctypes.create_unicode_buffer(_LONGEST_NAME)
    with suppress(OSError), _opened(pid) as process:
        checked(kernel32.K32EnumProcessModules(process, modules, sizeof(modules), byref(size)))
        for module in modules[: size.value // sizeof(Handle)]:
            checked(kernel32.K32GetModuleBaseNameW(process, Handle(module), name, len(name)))
            names.append(name.value.lower())
        return names if size.value <= sizeof(modules) else []
    return []


class Owners:
    """Nothing to keep: a job follows its orphans."""


class ProcessTree:
    hides_cpu = False

    def __init__(
        self, pid: int, owners: Owners | None = None, with_memory: bool = False, used_s: float = 0.0
    ) -> None:
        self.pid, self._job = pid, CHILDREN[pid]
        self._with_memory, self._used_s = with_memory, used_s
        self._threads: dict[int, float] = {}
        self.exit_code: int | None = None
        self.cpu_s, self.peak_memory = 0.0, 0

    @property
    def alive(self) -> bool:
        return self.exit_code is None

    def sample(self) -> list[int]:
        if self.pid not in CHILDREN:
            return []
        pids = [self.pid, *(pid for pid in self._job.pids() if pid != self.pid)]
        if not (cpu_s := self._job.usage()[0]):  # Wine counts it for threads only.
            self._threads |= threads_of(pids)
            cpu_s = sum(self._threads.values())
        self.cpu_s = max(self.cpu_s, cpu_s - self._used_s)
        if self._with_memory:
            sizes = [_working_set(pid) for pid in pids]
            together = sum(size.now for size in sizes)
            self.peak_memory = max(self.peak_memory, together, *(size.peak for size in sizes))
        return pids

    def reap(self) -> None:
        if self.alive and self._job.poll() is not None:
            self.end()

    def end(self) -> None:
        if CHILDREN.get(self.pid) is self._job:
            self.sample()  # The figures of a process last while it has a handle.
            end_child(self.pid)
        if self.alive:
            self.exit_code = self._job.exit_code()


def _working_set(pid: int) -> _Memory:
    """psutil tells nothing of a process that has ended."""
    memory = _Memory()
    with suppress(OSError), _opened(pid) as process:
        kernel32.K32GetProcessMemoryInfo(process, byref(memory), sizeof(memory))
    return memory


@contextmanager
def _opened(pid: int) -> Iterator[Handle]:
    process = _winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, pid)
    try:
        yield Handle(process)
    finally:
        _winapi.CloseHandle(process)
