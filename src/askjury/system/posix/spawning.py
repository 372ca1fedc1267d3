"""Starting a solution or an interactor."""

import fcntl
import math
import os
import resource
import signal
import socket
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..limits import Limits
from ..streams import Streams
from . import kernel
from .commands import allowed_stack, shell, stack_limits
from .signals import CATCHABLE
from .waiter import readable

if TYPE_CHECKING:
    from .seccomp_writes import WriteGate

EXTRA_FILES = ("/dev/fd/3", "/dev/fd/4")
"""The names by which a program opens the `extra` files of `spawn`."""
_CATCHABLE_NUMBERS = tuple(map(int, CATCHABLE))
_LAUNCH_S = 60

start_tool = partial(subprocess.Popen, process_group=0)
"""As `Popen`, but `kill_child` and `ProcessTree` reach what the tool starts."""


def spawn(
    command: Sequence[str],
    streams: Streams,
    folder: Path,
    stack_mib: int,
    extra: Sequence[int] = (),
) -> int:
    """Start a command in a new process group."""
    words = [*_in_folder(folder, stack_mib, 'exec "$@"'), *command]
    return spawn_plainly(words, [*streams, *extra])


def _in_folder(folder: Path, stack_mib: int, script: str) -> list[str]:
    return shell(f'cd "$1" || exit; shift; {stack_limits(stack_mib)}; {script}', str(folder))


def spawn_plainly(
    command: Sequence[str],
    files: Sequence[int],
    group: int = 0,
    environment: Mapping[str, str] | None = None,
    held: Sequence[int] = (),
) -> int:
    """The files get the numbers from 0 on. `held` are the signals that it starts with blocked."""
    with ExitStack() as copies:
        if min(files) < len(files):  # Putting one in its place could close another.
            files = [fcntl.fcntl(fd, fcntl.F_DUPFD_CLOEXEC, len(files)) for fd in files]
            for fd in files:
                copies.callback(os.close, fd)
        return os.posix_spawnp(
            command[0],
            list(command),
            environment or _environment(os.getpid()),
            file_actions=[(os.POSIX_SPAWN_DUP2, fd, place) for place, fd in enumerate(files)],
            setsigmask=held,
            setsigdef=_CATCHABLE_NUMBERS,
            setpgroup=group,
        )


@cache
def _environment(process: int) -> dict[bytes, bytes]:
    """Read once in each process. PYTHONUNBUFFERED would hide a missing flush."""
    return {name: value for name, value in os.environb.items() if name != b"PYTHONUNBUFFERED"}


def spawn_solution(
    command: Sequence[str],
    streams: Streams,
    folder: Path,
    limits: Limits,
    gate: "WriteGate | None" = None,
) -> int:
    """Start the solution so that its peak memory is its own. The caller must adopt orphans."""
    # The judge enforces the CPU limit itself. This one ends a spinner if the judge is killed.
    cpu_s = math.ceil(limits.cpu_s) + 2
    if limits.in_bulk and not gate and 2 * _inherited_memory() < limits.memory_mib << 20:
        with suppress(OSError):  # A shell can start more, or else says why not.
            return _spawn_directly(command, streams, folder, limits.memory_mib, cpu_s)
    script = f'ulimit -t {cpu_s} 2>/dev/null; echo >&3; read -r _ <&3; exec "$@" 3>&-'
    if kernel.host.ADOPTS_ORPHANS:
        # A child inherits its parent's peak memory. So the parent is a tiny shell, which is killed
        # while the child waits at `read`, and leaves it to the worker to measure.
        script = f"({script}); :"
    words = [*_in_folder(folder, limits.memory_mib, script), *command]
    ours, its = socket.socketpair()
    with ours, its:
        its.setblocking(True)  # Whatever default a caller has set.
        launch = partial(spawn_plainly, words, [*streams, its.fileno()])
        pid = parent = gate.start(command[0], launch) if gate else launch()
        _await_shell(ours.fileno(), gate)
        if kernel.host.ADOPTS_ORPHANS:
            (pid,) = kernel.host.children(parent)
            os.kill(parent, signal.SIGKILL)
            os.waitpid(parent, 0)
        ours.send(b"\n")
    return pid


def _inherited_memory() -> int:
    """A child that is started directly seems to have held at least so much."""
    return kernel.host.peak_memory(resource.getrusage(resource.RUSAGE_SELF))


def _spawn_directly(
    command: Sequence[str], streams: Streams, folder: Path, stack_mib: int, cpu_s: int
) -> int:
    """Without the two shells, which cost as much as a small game. The worker lends its state."""
    stack, home = resource.getrlimit(resource.RLIMIT_STACK), os.getcwd()  # noqa: PTH109
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        resource.setrlimit(resource.RLIMIT_STACK, (allowed_stack(stack_mib), stack[1]))
        os.chdir(folder)
        pid = spawn_plainly(command, streams)
    finally:
        resource.setrlimit(resource.RLIMIT_STACK, stack)
        os.chdir(home)
    kernel.host.limit_cpu(pid, cpu_s)
    return pid


def _await_shell(line: int, gate: "WriteGate | None") -> None:
    fds = [line, gate.fd] if gate and gate.fd is not None else [line]
    while line not in (ready := readable(fds, _LAUNCH_S)):
        if not (gate and ready and gate.admit()):
            raise OSError("the shell that starts the solution did not come up")
    os.read(line, 1)
