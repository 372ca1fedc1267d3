"""Starting a program in a job object, which holds all that it starts.

Only this process has the job's handle, and Windows ends a job when its last handle is closed. So
nothing outlives its starter, even one that is killed, and nothing else is ever ended.
"""

import _winapi
import ctypes
import errno
import os
import re
import shutil
import subprocess
import time
from collections.abc import Mapping, Sequence
from ctypes import byref, c_size_t, c_uint32, c_uint64, sizeof
from typing import Any

from .calls import Handle, checked, fields, kernel32
from .code_page import in_code_page

KILLED = 0xE000_0009 - (1 << 32)
SETTING = "\0"
"""A word before a command that starts with this is a NAME=value for its environment."""
_CREATE_SUSPENDED = 0x4
_DIE_ON_UNHANDLED_EXCEPTION, _KILL_ON_JOB_CLOSE = 0x400, 0x2000
_PROCESS_IDS, _EXTENDED_LIMITS, _ACCOUNTING = 3, 9, 8
_MOST_LISTED = 1024
_ENDING_S = 10
_READS_UNICODE = re.compile(r"(py|python[\d.]*|node)\.exe", re.IGNORECASE)


class _BasicLimits(ctypes.Structure):
    _fields_ = fields(
        (c_uint64 * 2, "times"), (c_uint32, "flags"), (c_size_t * 2, "working_set"),
        (c_uint32, "processes"), (c_size_t, "affinity"), (c_uint32 * 2, "classes"),
    )  # fmt: skip


class _Limits(ctypes.Structure):
    _fields_ = fields((_BasicLimits, "basic"), (c_uint64 * 6, "io"), (c_size_t * 4, "memory"))


class _Accounting(ctypes.Structure):
    _fields_ = fields(
        (c_uint64, "user kernel"), (c_uint64 * 2, "period"), (c_uint32 * 4, "counts"),
        (c_uint64, "reads writes"), (c_uint64 * 4, "other_io"),
    )  # fmt: skip


class _ProcessIds(ctypes.Structure):
    _fields_ = fields((c_uint32, "assigned listed"), (c_size_t * _MOST_LISTED, "ids"))


def find_program(name: str) -> str | None:
    """Before Python 3.12, `which` tries no extensions on a name that has a folder."""
    return shutil.which(f"{name}.exe") or shutil.which(name)


class Job(subprocess.Popen[bytes]):
    def __init__(
        self,
        command: Sequence[str],
        env: Mapping[str, str] | None = None,
        hears_ctrl_c: bool = False,
        **options: Any,
    ) -> None:
        self._child_created = False  # `Popen.__del__` asks.
        settings = dict(word[1:].split("=", 1) for word in command if word.startswith(SETTING))
        words = _runnable([word for word in command if not word.startswith(SETTING)])
        flags = _CREATE_SUSPENDED  # It may start nothing before it is in the job.
        if not hears_ctrl_c:
            flags |= subprocess.CREATE_NEW_PROCESS_GROUP
        if not kernel32.GetConsoleCP():  # With no console to share, each would open a window.
            flags |= subprocess.CREATE_NO_WINDOW
        limits = _Limits(_BasicLimits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION))
        self._job = Handle(checked(kernel32.CreateJobObjectW(None, None)))
        checked(
            kernel32.SetInformationJobObject(
                self._job, _EXTENDED_LIMITS, byref(limits), sizeof(limits)
            )
        )
        environment = {**(os.environ if env is None else env), **settings}
        if not _READS_UNICODE.fullmatch(os.path.basename(words[0])):  # noqa: PTH119
            words = [in_code_page(word, options.get("cwd") or "") for word in words]
            for name in environment.keys() & {"TEMP", "TMP"}:
                environment[name] = in_code_page(environment[name], "")
        super().__init__(words, env=environment, creationflags=flags, **options)
        try:
            self.process = _winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, self.pid)
            checked(kernel32.AssignProcessToJobObject(self._job, Handle(self.process)))
            # `Popen` keeps no handle of the thread. This is the call behind psutil's `resume`.
            if ctypes.windll.ntdll.NtResumeProcess(Handle(self.process)):
                raise OSError(errno.EIO, "it could not be started", words[0])
        except BaseException:
            self.kill()
            raise

    def exit_code(self) -> int | None:
        """Signed, so that the codes of crashes are negative."""
        code = self.poll()
        return code and ctypes.c_int32(code).value

    def pids(self) -> list[int]:
        found = self._query(_PROCESS_IDS, _ProcessIds())
        return list(found.ids[: found.listed])

    def usage(self) -> tuple[float, int]:
        """CPU seconds, and the number of reads and writes, of all that ever were in it."""
        used = self._query(_ACCOUNTING, _Accounting())
        return (used.user + used.kernel) / 1e7, used.reads + used.writes

    def end(self) -> None:
        """Until all have gone, as a folder cannot be removed while one of them uses it."""
        kernel32.TerminateJobObject(self._job, KILLED)
        self.wait()
        deadline = time.monotonic() + _ENDING_S
        while self.pids() and time.monotonic() < deadline:
            time.sleep(0.001)

    def close(self) -> None:
        kernel32.CloseHandle(self._job)
        _winapi.CloseHandle(self.process)

    def _query(self, kind: int, answer: Any) -> Any:
        kernel32.QueryInformationJobObject(self._job, kind, byref(answer), sizeof(answer), None)
        return answer


def _runnable(words: list[str]) -> list[str]:
    """With the program's whole path, as Windows would look in Python's own folder first."""
    program = find_program(words[0]) or words[0]
    if program.lower().endswith((".bat", ".cmd")):
        if unsafe := next((word for word in words if re.search(r'[&|<>^%!"\n]', word)), None):
            raise OSError(errno.EINVAL, f"{program} would take a part of this as a command", unsafe)
    elif os.path.isfile(program):  # noqa: PTH113
        with open(program, "rb") as file:  # noqa: PTH123
            if file.read(2) != b"MZ":
                cause = "Windows cannot run a shell script or a program for another system"
                raise OSError(errno.ENOEXEC, cause, program)
    return [program, *words[1:]]


def run_instead(command: Sequence[str], environment: Mapping[str, str]) -> int:
    """Windows cannot replace a process, so this one waits, and leaves Ctrl-C to the other."""
    import signal

    for number in (signal.SIGINT, signal.SIGBREAK):
        signal.signal(number, lambda *_: None)
    job = Job(command, environment, hears_ctrl_c=True, stdin=0, stdout=1, stderr=2)
    job.wait()
    return job.exit_code() or 0
