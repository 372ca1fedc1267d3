"""A stand-in on Linux for the calls to macOS that posix/darwin_waits.py makes.

It answers from /proc by xnu's rules, through C's calling convention.
"""

import os
import struct
from contextlib import suppress
from ctypes import CFUNCTYPE, c_int, c_size_t, c_uint64, c_void_p, memmove
from types import SimpleNamespace

import psutil

from askjury.system.posix import darwin_waits, kernel, linux, portable
from askjury.system.posix.linux_waits import _CALLS, _target, entries, proc

MARKS = {"read": 0x8, "write": 0x10}
STALE_MARK = 0
"""What every pipe shows besides, as if a call on it had been cut short."""


def _call(thread):
    """The kind of call in which it sleeps, and the file that its first argument names."""
    number, fd, *_ = *proc(f"{thread}/syscall").split(), "", ""
    if not number.isdigit():
        return "", ""
    return _CALLS.get(int(number), [""])[0], _target(thread, int(fd, 16))


def _threads_below(pid):
    for child in linux.children(pid):
        yield from map(int, entries(f"{child}/task"))
        yield from _threads_below(child)


def _answer(address, room, size, fields):
    data = bytearray(size)
    for offset, (kind, value) in fields.items():
        struct.pack_into(kind, data, offset, value)
    if room < size:
        return 0
    memmove(address, bytes(data), size)
    return size


def _status(pid, name):
    return proc(f"{pid}/status").partition(f"\n{name}:\t")[2].partition("\n")[0]


@CFUNCTYPE(c_int, c_int, c_void_p, c_int)
def proc_listpgrppids(group, address, room):
    count = 0
    for pid in psutil.pids():
        with suppress(ProcessLookupError):
            count += os.getpgid(pid) == group
    return min(count, room // 4)


@CFUNCTYPE(c_int, c_int, c_int, c_uint64, c_void_p, c_int)
def proc_pidinfo(pid, flavor, thread, address, room):
    handle = 1 << 40
    if flavor == 6:
        size = min(8 * int(_status(pid, "Threads") or 1), room)
        return _answer(address, room, size, {0: ("Q", handle)})
    if (flavor, thread) != (5, handle):
        return 0
    keeps_stack = _call(pid)[0] in MARKS
    state = 3 if _status(pid, "State").startswith("S") else 1
    return _answer(address, room, 112, {24: ("i", state), 28: ("i", not keeps_stack)})


@CFUNCTYPE(c_int, c_int, c_int, c_int, c_void_p, c_int)
def proc_pidfdinfo(pid, fd, flavor, address, room):
    if flavor != 6 or not (pipe := _target(pid, fd)).startswith("pipe:"):
        return 0
    calls = map(_call, _threads_below(pid))
    marks = sum({STALE_MARK, *(MARKS.get(kind, 0) for kind, file in calls if file == pipe)})
    return _answer(address, room, 184, {160: ("Q", os.fstat(fd).st_ino), 176: ("i", marks)})


@CFUNCTYPE(c_int, c_void_p, c_int, c_void_p, c_void_p, c_void_p, c_size_t)
def sysctl(name, length, address, room, new, new_size):
    *path, pid = (c_int * length).from_address(name)
    if path != [1, 14, 1] or not (caught := _status(pid, "SigCgt")):
        return -1
    fields = {40: ("i", pid), 236: ("I", int(caught, 16) % (1 << 32))}
    return 0 if _answer(address, c_size_t.from_address(room).value, 648, fields) else -1


def as_on_macos(monkeypatch):
    """There, psutil calls a sleeping process running."""
    libc = SimpleNamespace(
        proc_listpgrppids=proc_listpgrppids,
        proc_pidinfo=proc_pidinfo,
        proc_pidfdinfo=proc_pidfdinfo,
        sysctl=sysctl,
    )
    monkeypatch.setattr(darwin_waits, "LIBC", libc)
    monkeypatch.setattr(kernel, "host", portable)
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
