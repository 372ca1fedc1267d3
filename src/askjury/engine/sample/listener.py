"""A player who says the sample's output, and holds what the jury tells to the sample's input."""

from __future__ import annotations

import math
import sys
import traceback
from enum import Enum
from typing import Any, NamedTuple

from askjury.engine.errors import Halt
from askjury.engine.protocol.engine_player import EnginePlayer
from askjury.engine.protocol.formatting import flattened
from askjury.engine.protocol.player import Rejected
from askjury.engine.protocol.ruling import Verdict
from askjury.engine.protocol.tape import Tape
from askjury.engine.protocol.transcript import JURY
from askjury.engine.settings import Interactive
from askjury.engine.text import digits, quote

from .blocks import BlockChannel, Sample, number_in, same_number
from .source import JurySource
from .unknowns import StandIn, widest

_STAND_IN = "\0"
_ELLIPSES = (
    "...",
    "\N{HORIZONTAL ELLIPSIS}",
    "\N{VERTICAL ELLIPSIS}",
    "\N{MIDLINE HORIZONTAL ELLIPSIS}",
)
_LONG_LIST = 10


class Doubt(Enum):
    """Why a right jury too might miss the sample in this way."""

    CUT_SHORT = "The sample seems to be cut short: paste both blocks whole."
    OUT_OF_BOUNDS = (
        "The sample may be outside the jury's bounds: check those against the statement."
    )
    INVALID = "The sample may break the jury's constraints: check those against the statement."
    OWN_MOVE = "If the statement lets the jury lie or choose here, say so with `test.choose`."
    UNTRIED = ""


class Place(NamedTuple):
    """How many words of each block lie before it."""

    told: int = 0
    said: int = 0


class Miss(NamedTuple):
    place: Place
    text: str
    line: int = 0
    """In the jury's file."""
    doubt: Doubt | None = None
    word: str = ""
    """The sample's, which the jury does not say or take."""


class Missed(Halt):
    """Ends a run that is not to go on past its first miss."""


class SamplePlayer(EnginePlayer):
    def __init__(
        self, problem: Interactive, source: JurySource, sample: Sample, start: Place, goes_on: bool
    ) -> None:
        """If it `goes_on` past a miss, `cost` says how close the whole game came."""
        self._log: list[str] = []
        self._output = BlockChannel(sample.said, start.said, self._log)
        super().__init__(self._output, problem.ignore_case, problem.scored)
        self._file, self._source, self._sample = str(problem.file), source, sample
        self._told, self.goes_on = start.told, goes_on
        self._telling = 0, ""  # The latest `tell`: where it began, and its text.
        self._stand_ins: list[StandIn] = []
        self.tape: Tape
        self.has_stand_ins = False
        self.opening: list[str] = []
        """What the jury told before it read, or before the game left the sample."""
        self.last_pin, self._opening_end, self._last_true_turn = -1, start.told, 0
        self.may_have_picked = False
        """Whether a stand-in took the sample's word where the jury was free to say another."""
        self.miss: Miss | None = None
        self.broken_requires: list[Miss] = []
        self.cost, self.wrong_words = 0.0, 0
        self.has_refused = self.has_returned = False

    @property
    def place(self) -> Place:
        return Place(self._told, self._output.at - len(self.unread))

    @property
    def first_miss(self) -> Miss | None:
        return self.broken_requires[0] if self.broken_requires else self.miss

    @property
    def turns(self) -> int:
        return self._output.turns

    @property
    def has_secret(self) -> bool:
        calls = (entry.call for entry in self.tape.entries)
        return any(call.secret and getattr(call.domain, "form", "") != "seed" for call in calls)

    def transcript(self) -> str:
        return "".join(f"{line}\n" for line in self._log)

    def tell(self, *values: object) -> None:
        super().tell(*self._marked(values))
        text = self.due.pop()
        self._telling = self._told, text
        for line in text.splitlines():
            self._log.append(JURY + line)
            words, told, start = line.split(), self._sample.told, self._told
            if not self.miss:
                self._last_true_turn = self.turns
            if self.turns == self._last_true_turn:
                self.opening += words
            if not self.turns:
                self._opening_end = start + len(words)
            if words == told.words[start : start + len(words)]:
                self._told += len(words)
                continue
            cost = self.cost
            for word in words:
                self._hear(word, words, start)
            if self.cost > cost and told.line(start).start == start:  # Keeps the lines in step.
                self._told = told.line(start).stop

    def expect(self, *values: object) -> None:
        for wanted in flattened(self._marked(values)):
            right = wanted if isinstance(wanted, str) else digits(wanted)
            said = self.word() if isinstance(wanted, str) else self._digits()
            if right[0] == _STAND_IN:
                if not self._stand_ins[int(right[1:])].becomes(said):
                    self._refuse_word(f"the jury refuses {quote(said)}", None)
            elif self.fold(said) != self.fold(right):
                why = "" if self.miss else f"the jury expects {quote(right)} for {quote(said)}"
                self._refuse_word(why, self._doubt_in(Verdict.WA), _distance(right, said))

    def require(self, ok: object, why: str = "", verdict: Any = "WA") -> None:
        try:
            super().require(ok, why, verdict)
        except Rejected as rejection:
            self._rejection = None
            self._refuse_word(
                f"the jury gives {verdict}: {rejection.why}", self._doubt_in(rejection.verdict)
            )

    def _integer(self, low: float, high: float, name: str, place: str = "") -> int:
        return super()._integer(*widest(low, high), name, place)

    def _integers(
        self, count: int, low: float, high: float, distinct: bool, name: str
    ) -> list[int]:
        if count > len(self._sample.said.words) + _LONG_LIST:  # A statement may shorten a list.
            self.note_miss(f"the jury reads {count} numbers at once", Doubt.CUT_SHORT)
        return super()._integers(count, low, high, distinct, name)

    def note_miss(
        self,
        text: str,
        doubt: Doubt | None,
        cost: float = 1,
        error: BaseException | None = None,
        word: str = "",
    ) -> None:
        """Only the first is kept. An `error` has ended the run already."""
        self.cost, self.wrong_words = self.cost + cost, self.wrong_words + 1
        if not self.miss:
            self.miss = Miss(self.place, text, self.line_of(error), doubt, word)
        if not (self.goes_on or error):
            raise Missed

    def note_broken_require(self, why: str) -> None:
        miss = Miss(self.place, f"a `require` fails: {why}", self.line_of(), Doubt.INVALID)
        self.broken_requires.append(miss)
        if not self.goes_on:
            raise Missed

    def note_rejection(self, rejection: Rejected) -> None:
        if rejection.kind != "lacks":
            text = f"the jury gives {rejection.verdict}: {rejection.why}"
            self._refuse_word(text, self._doubt_in(rejection.verdict), error=rejection)
        else:
            text = f"the solution's lines end, and the jury expects {rejection.why}"
            self.note_miss(text, Doubt.CUT_SHORT, error=rejection)

    def note_end(self) -> None:
        """The jury has returned for the last time."""
        told, said = self._sample.told, self._sample.said
        for block, at in zip((told, said), self.place):
            if at < len(block.words):
                doubt = Doubt.CUT_SHORT if block.words[at] in _ELLIPSES else None
                text = f"{block.shown(at)}, but the jury has ended the game"
                self.has_refused = True
                self.note_miss(text, doubt, len(block.words) - at, word=block.words[at])

    def _hear(self, word: str, line: list[str], start: int) -> None:
        told, at = self._sample.told, self._told
        if at == len(told.words):
            text = f"the jury's lines end, and it says {self._quoted(line)}"
            self.note_miss(text, Doubt.CUT_SHORT)
            return
        wanted = told.words[at]
        if word[0] == _STAND_IN:
            is_same = self._stand_ins[int(word[1:])].becomes(wanted)
            self.may_have_picked = self.may_have_picked or self._may_be_own_move()
        else:
            is_same = self.fold(word) == self.fold(wanted) or same_number(word, wanted)
        if not is_same and self.miss:
            self.note_miss("", None, _distance(word, wanted))
        elif not is_same:
            text = f"{told.shown(at)}, but the jury says {self._quoted(line)}"
            self.note_miss(
                text, self._doubt_about(word, line, start), _distance(word, wanted), word=wanted
            )
        self._told += 1

    def _doubt_about(self, word: str, line: list[str], start: int) -> Doubt | None:
        told = self._sample.told
        wanted, samples = told.words[self._told], told.text(told.line(start)).split()
        if wanted in _ELLIPSES:
            return Doubt.CUT_SHORT
        if self._source.lacks(wanted):
            return None
        one, other = number_in(word), number_in(wanted)
        if one is not None and other is not None and "." in word + wanted and abs(one - other) < 1:
            return Doubt.UNTRIED  # The statement may allow such an error.
        if not self.turns and len(line) == len(samples):  # A sample may be scaled down.
            is_larger = one is not None and other is not None and one > other
            return Doubt.OUT_OF_BOUNDS if is_larger else Doubt.OWN_MOVE
        is_free = self._may_be_own_move() or (self.turns and not self.has_secret)
        return Doubt.OWN_MOVE if is_free or self._is_reordered() else None

    def _may_be_own_move(self) -> bool:
        lines = self._source.lines_with_one_rule
        return self.turns > 0 and not (lines and self.line_of() in lines)

    def _is_reordered(self) -> bool:
        """Whether the latest `tell` has the sample's words, or their letters, in another order."""
        start, words = self._telling[0], self._telling[1].split()
        jurys, samples = (
            sorted(word if number_in(word) is not None else "".join(sorted(word)) for word in each)
            for each in (words, self._sample.told.words[start : start + len(words)])
        )
        return jurys == samples

    def _doubt_in(self, verdict: Verdict) -> Doubt | None:
        """A jury with no secret and no choices is its own adversary, and refuses a lucky guess."""
        adapts = not (self.has_secret or self.tape.taken) and self.turns > 1
        adapts &= self.last_pin < self._opening_end  # Else its replies are part of the test.
        if verdict is Verdict.WA and (adapts or self.tally.score == 0):
            return Doubt.UNTRIED
        return None

    def _refuse_word(
        self, why: str, doubt: Doubt | None, cost: float = 1, error: BaseException | None = None
    ) -> None:
        said, at = self._sample.said, self.place.said - 1
        self.has_refused = True
        if at >= 0 and not self.miss:
            why = f"{said.shown(at)}, but {why}"
            doubt = Doubt.CUT_SHORT if said.words[at] in _ELLIPSES else doubt
        self.note_miss(why, doubt, cost, error, said.words[at] if at >= 0 else "")

    def _marked(self, values: Any) -> Any:
        """With a word of its own in place of each stand-in."""
        if not self.has_stand_ins:
            return values
        if isinstance(values, StandIn):
            self._stand_ins.append(values)
            return f"{_STAND_IN}{len(self._stand_ins) - 1}"
        return tuple(map(self._marked, values)) if isinstance(values, (list, tuple)) else values

    def _quoted(self, line: list[str]) -> str:
        return quote(" ".join("?" if word[0] == _STAND_IN else word for word in line))

    def line_of(self, error: BaseException | None = None) -> int:
        """The jury's, at which this was raised, or else at which it is now."""
        frames = traceback.walk_stack(sys._getframe())
        if error:
            frames = reversed([*traceback.walk_tb(error.__traceback__)])
        return next((line for frame, line in frames if frame.f_code.co_filename == self._file), 0)


def _distance(first: str, second: str) -> float:
    """From 0.5 to 1. It leads a search towards a number."""
    one, other = number_in(first), number_in(second)
    if one is None or other is None:
        return 1
    return 1 - 2 / (4 + math.log2(1 + min(float(abs(one - other)), 1e300)))
