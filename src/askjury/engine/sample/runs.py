"""Running a jury against one case of a sample. Work is counted in calls and in the jury's lines."""

from __future__ import annotations

import math
import sys
from collections import Counter
from collections.abc import Sequence
from inspect import CO_GENERATOR
from types import FrameType
from typing import Any

from askjury.engine.errors import Halt, Illegal, Interrupted, Mistake
from askjury.engine.protocol.player import Rejected
from askjury.engine.protocol.readers import Ended
from askjury.engine.protocol.tape import Call, Tape, Unfit
from askjury.engine.protocol.test import EngineTest, Secret
from askjury.engine.settings import Interactive

from .blocks import Sample
from .listener import Doubt, Missed, Place, SamplePlayer
from .source import JurySource
from .unknowns import TooWide, widest

Key = tuple[int, bool, int]
"""Of a call on `test`: its case, whether it is secret, and how many such came before it."""
_WORK_OF_A_RUN, _WORK_PAST_A_FAULT = 100, 20_000
_MOST_VALUES = 20_000


class OutOfWork(Halt):
    """The work that a run may take is used up."""


class Budget:
    def __init__(self, work: int) -> None:
        self.left = work


class SampleTape(Tape):
    """Takes a pinned value from the sample, and leaves the others to a subclass."""

    def __init__(self, runs: Runs) -> None:
        super().__init__(self._supplied, runs.problem.groups, {})
        self.runs, self.listener = runs, runs.latest
        self.keys: list[Key] = []
        """Of the entries."""
        self._counts: Counter[tuple[int, bool]] = Counter()

    def free_value(self, key: Key, call: Call) -> Any:
        raise NotImplementedError

    def _supplied(self, call: Call, name: str) -> Any:
        if self.length > _MOST_VALUES:
            raise TooWide
        key = call.case, call.secret, self._counts[call.case, call.secret]
        self._counts[call.case, call.secret] += 1
        if key not in self.runs.pins:
            value = self.free_value(key, call)
        else:
            told, at = self.runs.sample.told, self.runs.pins[key]
            self.listener.last_pin = max(self.listener.last_pin, at)
            try:
                value = told.value_at(at, call.domain, name)
            except Illegal as fault:
                raise Unfit(f"{told.shown(at)}, but the jury {fault}") from None
            except Ended as missing:
                text = f"{told.name} ends, and the jury tells {missing}"
                self.listener.note_miss(text, Doubt.CUT_SHORT)
                raise Missed from None
        self.keys.append(key)
        return value


class Runs:
    """Of the case with this number among so many, or of a whole game if the number is 0."""

    def __init__(
        self,
        problem: Interactive,
        source: JurySource,
        sample: Sample,
        budget: Budget,
        start: Place = Place(),  # noqa: B008
        case: tuple[int, int] = (0, 1),
    ) -> None:
        self.problem, self.sample, self.budget, self.start = problem, sample, budget, start
        self.source, self._file, (self._number, self._count) = source, str(problem.file), case
        self.pins: dict[Key, int] = {}
        """Where the sample has those values that the jury tells as they are."""
        self.latest: SamplePlayer
        self.dead_ends: set[Place] = set()
        """If the case ends at one of these, the next cannot fit."""
        self._floor = 0

    def of_next_case(self, start: Place) -> Runs | None:
        if self._number == self._count:
            return None
        case = self._number + 1, self._count
        return Runs(self.problem, self.source, self.sample, self.budget, start, case)

    def begin(self, goes_on: bool) -> None:
        """The next run. Make its tapes, and then `play` them."""
        self.latest = SamplePlayer(self.problem, self.source, self.sample, self.start, goes_on)

    def play(self, tapes: Sequence[Tape]) -> SamplePlayer:
        listener, earlier = self.latest, sys.gettrace()
        self.budget.left -= _WORK_OF_A_RUN
        self._floor = 0
        try:
            try:
                sys.settrace(self._on_call)
                self._play(tapes, listener)
            finally:
                sys.settrace(earlier)
        except Interrupted:
            raise
        except (Exception, SystemExit, Halt) as error:
            self._note(error, listener)
        self.budget.left -= sum(tape.length for tape in tapes) // 2
        return listener

    def _play(self, tapes: Sequence[Tape], listener: SamplePlayer) -> None:
        has_cases = bool(self.problem.cases)
        listener.tape = tapes[0]
        if has_cases and not self._number:
            listener.tell(len(tapes))
        for number, tape in enumerate(tapes, self._number or 1):
            listener.tape = tape
            listener.begin_round(tape.close, number if has_cases else 0, self._count)
            self.problem.jury(_Test(tape, self), listener)
            listener.end_round(has_cases)
        if self._number in (0, self._count):
            listener.note_end()
        elif listener.place in self.dead_ends:
            listener.note_miss("the next case does not fit", None)
        listener.has_returned = True

    def _note(self, error: BaseException, listener: SamplePlayer) -> None:
        if isinstance(error, Rejected):
            listener.note_rejection(error)
        elif isinstance(error, Unfit):
            listener.note_miss(str(error), Doubt.INVALID, error=error)
        elif isinstance(error, (OutOfWork, TooWide)):
            listener.note_miss("the jury takes too much work to search", Doubt.UNTRIED, error=error)
        elif not isinstance(error, Missed):
            # Other errors may come from a function that a stand-in cannot be given to.
            is_real = isinstance(error, (LookupError, NameError)) or not listener.has_stand_ins
            kind = "" if isinstance(error, Mistake) else f"{type(error).__name__}: "
            text = f"the jury fails: {kind}{error if is_real else ''}"
            listener.note_miss(text, None if is_real else Doubt.UNTRIED, error=error)

    def limit_what_follows(self) -> None:
        """A jury that is led past a failed `require` may never end."""
        self._floor = self._floor or max(0, self.budget.left - _WORK_PAST_A_FAULT)

    def _on_call(self, frame: FrameType, event: str, _: object) -> Any:
        self.budget.left -= 1
        # A generator may be on its way out, and Python would only print the exception.
        if self.budget.left < self._floor and not frame.f_code.co_flags & CO_GENERATOR:
            raise OutOfWork
        return self._on_line if frame.f_code.co_filename == self._file else None

    def _on_line(self, frame: FrameType, event: str, _: object) -> Any:
        self.budget.left -= 1
        if self.budget.left < self._floor and event == "line":
            raise OutOfWork
        return self._on_line


class _Secret(Secret):
    def integer(self, low: Any, high: Any, name: str = "") -> int:
        wide = widest(low, high)
        is_usable = -math.inf < wide[0] <= wide[1] < math.inf
        return super().integer(*(wide if is_usable else (low, high)), name)


class _Test(_Secret, EngineTest):
    def __init__(self, tape: Tape, runs: Runs) -> None:
        super().__init__(tape)
        self.secret, self._runs = _Secret(tape), runs

    def require(self, ok: object, why: str = "a requirement is not met") -> None:
        try:
            super().require(ok, why)
        except Unfit:
            self._runs.limit_what_follows()
            self._runs.latest.note_broken_require(why)
