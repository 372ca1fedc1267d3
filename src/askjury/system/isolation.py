"""Giving input to one side of a game, cut off from the other, to see how it reacts."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from . import native
from .activity import ANY_FIFO, Activity
from .pipes import Pipe, read_available

_LOOK_S, _BLIND_LOOK_S = 0.001, 0.005
_LONGEST_SPAN_S = 0.01  # If a look comes later, the judge was slow or held up.
_BLIND_WAIT_S = 0.05  # Where waits cannot be seen, so long without CPU counts as one.


class Restless(Exception):
    """The side neither ends nor waits for input again, within its time and memory."""


@dataclass
class IsolatedSide:
    processes: native.ProcessTree
    input: int
    """The only end that writes to its input. It does not block."""
    output: int
    """The only end from which its output is read."""
    errors: Pipe
    close_input: Callable[[], object]
    memory_mib: float = math.inf
    inodes: tuple[int, int] = ANY_FIFO, ANY_FIFO
    """Of its input and output."""
    left_s: float = 3.0
    """For all its reactions together."""
    most_bytes: int = 1 << 20
    input_ended: bool = False

    @property
    def alive(self) -> bool:
        return self.processes.alive

    @property
    def crashed(self) -> bool:
        return bool(self.processes.exit_code)

    def give(self, data: bytes) -> bytes:
        """What it writes, until it has ended, waits for input again, or has written too much."""
        looked, before, said = time.monotonic(), Activity(running=True), bytearray()
        spent_s = heard_s = moved_s = 0.0
        while len(said) < self.most_bytes:
            is_too_large = self.alive and self.processes.peak_memory > self.memory_mib * 2**20
            if spent_s > self.left_s or is_too_large:
                raise Restless
            sent = self._send(data) if data else 0
            data = data[sent:]
            self.processes.reap()
            now = native.activity(self.processes.sample(), *self.inodes)
            logged = self.errors.drain()
            said += (piece := read_available(self.output))
            earlier, looked = looked, time.monotonic()
            spent_s += min(looked - earlier, _LONGEST_SPAN_S)
            if sent or piece or now.running or now.wakeups != before.wakeups:
                moved_s = spent_s
            if sent or piece:
                before, heard_s = Activity(running=True), spent_s
                continue
            waits = not data and self.waits(before, now, spent_s - heard_s, spent_s - moved_s)
            if waits or not self.alive:
                break
            before = now
            if not logged:
                time.sleep(_BLIND_LOOK_S if now.reading is None else _LOOK_S)
        self.left_s -= moved_s  # The time that it took to be sure is not the side's.
        return bytes(said)

    def end_input(self) -> bytes:
        """What it writes once its input has ended. It can be given nothing after this."""
        self.close_input()
        self.input_ended = True
        return self.give(b"")

    def waits(self, before: Activity, now: Activity, silent_s: float, still_s: float) -> bool:
        """Whether two looks in a row show that it waits for input."""
        if before.running or now.running or now.gone or before.wakeups != now.wakeups:
            return False
        return still_s >= _BLIND_WAIT_S if now.reading is None else now.reading

    def _send(self, data: bytes) -> int:
        try:
            return native.write_now(self.input, data)
        except BlockingIOError:
            return 0
        except BrokenPipeError:
            return len(data)
