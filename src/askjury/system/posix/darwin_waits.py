"""Whether a process on macOS is blocked on a pipe of the game, asked through libproc.

The kernel marks a pipe while a plain read or write, which has no timeout, sleeps on it. It does not
say whose, so only a process that is alone in its group, with one thread, can be shown to be stuck.
Two more things must hold:

- It catches no SIGALRM, as an alarm may be set.
- Its thread waits and keeps its kernel stack. A call that is cut short leaves the mark behind, but
  a later `sleep`, `select` or `poll` gives the stack up.

A call that fails shows nothing, so doubt delays a verdict until the wall limit. The sources are
bsd/kern/sys_pipe.c and osfmk/kern/thread.c of xnu, and the layouts are the same on both processors.
"""

import ctypes
import os
import signal
import struct
import sys
from collections.abc import Iterable
from ctypes import byref, c_int, c_size_t, c_uint64, create_string_buffer

LIBC = ctypes.CDLL(None) if sys.platform == "darwin" else None

# Of each structure in sys/proc_info.h and sys/sysctl.h, the fields that are used.
_PIPE = struct.Struct("=160x Q 8x i 4x")  # pipe_fdinfo: pipe_handle, pipe_status
_THREAD = struct.Struct("=24x i i 80x")  # proc_threadinfo: pth_run_state, pth_flags
_PROCESS = struct.Struct("=40x i 192x I 408x")  # kinfo_proc: p_pid, p_sigcatch
_PIDTHREADINFO, _PIDLISTTHREADS, _PIDFDPIPEINFO = 5, 6, 6
_KERN_PROC_PID = 1, 14, 1
_PIPE_WANTR, _PIPE_WANTW = 0x8, 0x10
_TH_STATE_WAITING, _TH_FLAGS_SWAPPED = 3, 0x1


def marks(own_files: Iterable[int], input: int, output: int) -> tuple[bool, bool]:
    """For a read and for a write. This process must hold the ends from which both are read."""
    found, pipe = {}, create_string_buffer(_PIPE.size)
    for fd in own_files:
        if LIBC and LIBC.proc_pidfdinfo(os.getpid(), fd, _PIDFDPIPEINFO, pipe, len(pipe)):
            inode, status = _PIPE.unpack(pipe)
            found[inode] = status
    return bool(found.get(input, 0) & _PIPE_WANTR), bool(found.get(output, 0) & _PIPE_WANTW)


def is_stuck(pid: int) -> bool:
    """If one of its pipes is marked."""
    return LIBC is not None and _waits_alone(LIBC, pid) and _sets_no_alarm(LIBC, pid)


def _waits_alone(libc: ctypes.CDLL, pid: int) -> bool:
    members, threads = (c_int * 2)(), (c_uint64 * 2)()
    if libc.proc_listpgrppids(pid, members, ctypes.sizeof(members)) != 1:
        return False
    listed = libc.proc_pidinfo(pid, _PIDLISTTHREADS, c_uint64(), threads, ctypes.sizeof(threads))
    if listed != ctypes.sizeof(c_uint64):
        return False
    thread = create_string_buffer(_THREAD.size)
    libc.proc_pidinfo(pid, _PIDTHREADINFO, c_uint64(threads[0]), thread, len(thread))
    state, flags = _THREAD.unpack(thread)
    return state == _TH_STATE_WAITING and not flags & _TH_FLAGS_SWAPPED


def _sets_no_alarm(libc: ctypes.CDLL, pid: int) -> bool:
    name, process = (c_int * 4)(*_KERN_PROC_PID, pid), create_string_buffer(_PROCESS.size)
    libc.sysctl(name, len(name), process, byref(c_size_t(len(process))), None, c_size_t())
    found, caught = _PROCESS.unpack(process)
    return found == pid and not caught >> (signal.SIGALRM - 1) & 1
