"""All that askjury needs from an operating system, from `posix/` or from `windows/`.

Pipes and files are given by their descriptors, and processes by their ids. An exit code is negative
if the system ended the process. Each name is documented where `posix/` defines it.
"""

import sys

from .streams import Streams

if sys.platform == "win32":
    from .windows.jobs import KILLED, find_program
    from .windows.lacking import (
        EXTRA_FILES,
        Unsupervised,
        WriteGate,
        become_supervisor,
        become_worker,
        core_count,
        deep_stack,
        folder_script,
        is_root,
        make_fifo,
        open_fifo,
        opening_fifos,
        own_busy_s,
        own_core,
        share_core,
        share_pipe,
        unbuffering,
        widen_pipe,
        with_settings,
        written_bytes,
        yielding_to_game,
    )
    from .windows.pipes import (
        Waiter,
        has_lost_reader,
        has_lost_writers,
        never_block,
        new_pipe,
        pipe_inode,
        pipe_room,
        read_now,
        readable,
        unread_bytes,
        write_now,
    )
    from .windows.pipes import WindowsPipeCalls as PipeCalls
    from .windows.processes import (
        RESIDENTS,
        Owners,
        ProcessTree,
        end_child,
        has_children,
        kill_all_children,
        kill_child,
        spawn,
        spawn_solution,
        start_tool,
    )
    from .windows.pythons import Connection, start_python
    from .windows.signals import (
        BROKEN_PIPE,
        describe_exit,
        end_self_after,
        interrupts_held,
        stop_worker,
        ticking,
        was_ended_from_outside,
    )
    from .windows.waits import activity
else:
    from shutil import which as find_program

    from askjury.engine.protocol.transports import PipeCalls

    # Commands that change how another runs.
    from .posix.commands import folder_script, opening_fifos, unbuffering, with_settings

    # Messages and open files from one Python to another.
    from .posix.connection import Connection

    # Cores, and what threads wait for. A system may know little of this: see posix/portable.py.
    from .posix.kernel import (
        activity,
        become_supervisor,
        core_count,
        own_busy_s,
        own_core,
        share_core,
        written_bytes,
        yielding_to_game,
    )
    from .posix.own_process import become_worker, deep_stack, is_root

    # Pipes. Only olympiad tasks with a manager need FIFOs.
    from .posix.pipes import (
        has_lost_reader,
        has_lost_writers,
        make_fifo,
        never_block,
        new_pipe,
        open_fifo,
        pipe_inode,
        pipe_room,
        read_now,
        share_pipe,
        unread_bytes,
        widen_pipe,
        write_now,
    )

    # Measuring and ending processes.
    from .posix.processes import (
        RESIDENTS,
        Owners,
        ProcessTree,
        end_child,
        has_children,
        kill_all_children,
        kill_child,
    )

    # Starting a worker or a host.
    from .posix.pythons import start_python

    # Holding up each write of a watched solution. A gate whose `fd` is None does nothing.
    from .posix.seccomp_writes import WriteGate

    # Interrupts, timers and exit codes.
    from .posix.signals import (
        BROKEN_PIPE,
        KILLED,
        describe_exit,
        end_self_after,
        interrupts_held,
        stop_worker,
        ticking,
        was_ended_from_outside,
    )

    # Starting programs.
    from .posix.spawning import EXTRA_FILES, spawn, spawn_solution, start_tool

    # Games that a host plays by itself, where `is_possible` says so.
    from .posix.unsupervised import Unsupervised

    # Waiting for pipes and exits.
    from .posix.waiter import Waiter, readable
