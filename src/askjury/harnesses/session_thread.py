"""Each session runs its problems' code in a thread of its own, so a slow jury holds up no other.

Waking a thread costs more than a move does, and much more while others want Python's lock. So:
- All the work of a request is one job, and the jury waits in a greenlet of that same thread.
- The requests that have come are run as a relay: each thread wakes the next, and the last wakes
  the event loop. When no job has ended for a moment, another relay starts beside the slow one.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from greenlet import getcurrent, greenlet

from askjury.engine import recursion
from askjury.engine.protocol.referee import Referee
from askjury.engine.protocol.ruling import Ruling
from askjury.engine.protocol.stepped_game import Handover, SteppedGame
from askjury.engine.protocol.threaded_game import JURY_S, Hung, interrupt, started
from askjury.workflows.game import Game

Made = TypeVar("Made")
_SLOW_S = 0.01


class SessionThread:
    def __init__(self) -> None:
        jobs = self.jobs = SimpleQueue[Callable[[], None] | None]()
        """None ends the thread."""

        def work() -> None:
            with suppress(Hung):
                for job in iter(jobs.get, None):
                    job()

        self.thread = started(work)


class _Job(NamedTuple):
    session: SessionThread
    work: Callable[[], object]
    outcome: asyncio.Future[Any]


class Relay:
    """Of one event loop. The threads touch only `_waiting` and `_finished`."""

    def __init__(self) -> None:
        self._waiting = deque[_Job]()
        self._finished = deque[tuple[_Job, object]]()
        self._deadlines: dict[_Job, float] = {}
        self._is_running = False
        self._watcher: asyncio.Task[None] | None = None

    async def run(self, session: SessionThread, work: Callable[[], Made]) -> Made | BaseException:
        """Returns what it raises, too. After `Hung`, that thread may never be free again."""
        loop = asyncio.get_running_loop()
        job = _Job(session, work, loop.create_future())
        self._deadlines[job] = time.monotonic() + JURY_S
        self._waiting.append(job)
        if not self._is_running:
            self._is_running = True
            loop.call_soon(self._go_on)
        if not self._watcher or self._watcher.done():
            self._watcher = loop.create_task(self._watch())
        outcome: Made | BaseException = await job.outcome
        return outcome

    def _go_on(self) -> None:
        self._deliver()
        self._is_running = self._wake_next()

    def _wake_next(self) -> bool:
        try:
            job = self._waiting.popleft()
        except IndexError:
            return False
        job.session.jobs.put(partial(self._do, job))
        return True

    def _do(self, job: _Job) -> None:
        try:
            with recursion.restored():
                outcome = job.work()
        except BaseException as error:
            outcome = error
        self._finished.append((job, outcome))
        if not self._wake_next():
            with suppress(RuntimeError):  # The server has stopped.
                job.outcome.get_loop().call_soon_threadsafe(self._go_on)

    def _deliver(self) -> None:
        while self._finished:
            job, outcome = self._finished.popleft()
            self._deadlines.pop(job, None)
            if not job.outcome.done():
                job.outcome.set_result(outcome)

    async def _watch(self) -> None:
        while self._deadlines:
            oldest, deadline = next(iter(self._deadlines.items()))
            if time.monotonic() > deadline:
                interrupt(oldest.session.thread)
                self._finished.append((oldest, Hung()))
                self._deliver()
            await asyncio.sleep(_SLOW_S)
            if self._finished:
                self._deliver()
            else:
                self._go_on()


class _GreenletGame(SteppedGame):
    def __init__(self, referee: Referee) -> None:
        transport = Handover(partial(getcurrent().switch, None))
        self._jury = greenlet(lambda _: referee.play(transport))
        super().__init__(referee, transport)

    def _resume(self, piece: bytes | None) -> Ruling | None:
        recursion.allow(self.referee.depth)
        ruling: Ruling | None = self._jury.switch(piece)
        return ruling


class SessionGame(Game):
    """To be made, played and dropped in one `SessionThread`."""

    def _guarded(self, work: Callable[[], Made]) -> Made:
        return work()

    def _stepped(self, referee: Referee) -> SteppedGame:
        return _GreenletGame(referee)
