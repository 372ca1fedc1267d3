"""Running a problem's code in a thread, which gives it a deep stack and a time limit.

Only one of the two threads runs at any moment. A jury's ends with the game, when the game is
dropped, or when its time is up.
"""

from __future__ import annotations

import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from askjury.engine import recursion
from askjury.engine.errors import Halt, JuryError, Mistake

from .referee import Referee
from .ruling import Ruling
from .stepped_game import Handover, SteppedGame

Made = TypeVar("Made")

JURY_S = 60.0
_FRAME_BYTES, _USUAL_STACK, _DEEPEST_STACK = 1 << 10, 8 << 20, 128 << 20
_GRACE_S = 1.0
_starting = threading.Lock()


class _Dropped(Halt):
    pass


class Hung(Mistake):
    def __str__(self) -> str:
        return "the jury hung: it used up its time, as in a loop that never reads"


def within(seconds: float, work: Callable[[], Made]) -> Made:
    """Run a problem's own code on a deep stack. Raises `JuryError` if it hangs."""
    outcomes: SimpleQueue[Any] = SimpleQueue()
    with recursion.restored():
        made: Made = _outcome(started(partial(_report, work, outcomes)), outcomes, seconds)
    return made


def started(work: Callable[[], object], stack: int = _DEEPEST_STACK) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    with _starting:
        usual = threading.stack_size(stack if stack > _USUAL_STACK else 0)
        try:
            thread.start()
        finally:
            threading.stack_size(usual)
    return thread


def interrupt(thread: threading.Thread) -> None:
    """Raise `Hung` in its next line of Python. A long sleep is not cut short."""
    import ctypes

    ident = ctypes.c_ulong(thread.ident or 0)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(Hung))


def _report(work: Callable[[], object], outcomes: SimpleQueue[Any]) -> None:
    try:
        outcomes.put(work())
    except BaseException as error:
        outcomes.put(error)


def _outcome(thread: threading.Thread, outcomes: SimpleQueue[Any], seconds: float) -> Any:
    try:
        outcome = outcomes.get(timeout=seconds)
    except Empty:
        interrupt(thread)
        outcome = Hung()
        with suppress(Empty):
            outcome = outcomes.get(timeout=_GRACE_S) or outcome
    if isinstance(outcome, Hung):
        raise JuryError(str(outcome)) from None
    if isinstance(outcome, BaseException):
        raise outcome
    return outcome


def _pause(outcomes: SimpleQueue[Any], pieces: SimpleQueue[bytes | None]) -> bytes:
    outcomes.put(None)
    if (piece := pieces.get()) is None:
        pieces.put(None)  # For a jury that catches everything, and reads on.
        raise _Dropped
    return piece


def _drop(thread: threading.Thread, pieces: SimpleQueue[bytes | None]) -> None:
    pieces.put(None)
    with suppress(RuntimeError):  # The collector may call this in that very thread.
        thread.join(1)


class ThreadedGame(SteppedGame):
    def __init__(self, referee: Referee, seconds: float = JURY_S) -> None:
        """The jury may take so many `seconds` for one reply."""
        self._seconds = seconds
        self._pieces: SimpleQueue[bytes | None] = SimpleQueue()
        self._outcomes: SimpleQueue[Any] = SimpleQueue()
        super().__init__(referee, Handover(partial(_pause, self._outcomes, self._pieces)))

    def _resume(self, piece: bytes | None) -> Ruling | None:
        with recursion.restored():
            recursion.allow(self.referee.depth)
            if piece is None:
                play = partial(self.referee.play, self._transport)
                stack = min(self.referee.depth * _FRAME_BYTES, _DEEPEST_STACK) >> 20 << 20
                self._thread = started(partial(_report, play, self._outcomes), stack)
                weakref.finalize(self, _drop, self._thread, self._pieces)
            else:
                self._pieces.put(piece)
            try:
                ruling: Ruling | None = _outcome(self._thread, self._outcomes, self._seconds)
            except JuryError:
                self._pieces.put(None)
                raise
        return ruling
