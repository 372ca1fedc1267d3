"""A jury function at work outside a game, where no judge would stop it if it looped."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from askjury.engine import recursion
from askjury.engine.errors import InputError
from askjury.engine.files import read_text
from askjury.engine.mistakes import authors_fault
from askjury.engine.protocol.ruling import Ruling
from askjury.engine.protocol.transcript import JURY, SOLUTION, Transcript
from askjury.engine.protocol.transports import NextRun, Recorded
from askjury.engine.referee import FunctionReferee
from askjury.engine.rulebook import ParsedTest, Rulebook
from askjury.engine.testdata.instances import jury_position
from askjury.engine.text import quote
from askjury.system.native import deep_stack
from askjury.system.watchdog import watchdog

if TYPE_CHECKING:
    from askjury.engine.testdata.generation import Shapes

Made = TypeVar("Made")


def text_of(test: str | Path) -> tuple[str, str]:
    """A test's text, and what to call it in a message."""
    return (read_text(test), str(test)) if isinstance(test, Path) else (test, "the test")


class Caller:
    def __init__(self, rulebook: Rulebook, silence_s: float) -> None:
        """The function is stopped after `silence_s` in which it is not called anew."""
        self.rulebook, self.problem, self.silence_s = rulebook, rulebook.jury, silence_s
        self._is_guarded = False

    @cached_property
    def shapes(self) -> "Shapes":
        return self.patiently(lambda: self.rulebook.shapes)

    def suite(self, seed: int, strict: bool) -> Mapping[str, Callable[[], ParsedTest]]:
        return self.patiently(lambda: self.rulebook.suite(seed, strict))

    def parsed(self, test: str, source: str = "the test") -> Any:
        return self.patiently(lambda: self.rulebook.parse(test, source))

    def patiently(self, work: Callable[[], Made]) -> Made:
        guard = nullcontext() if self._is_guarded else self.guarded()
        with guard, authors_fault(self.problem.file):
            return work()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """One guard may stand around many small calls, as it costs as much as each."""
        with recursion.restored(), deep_stack(), watchdog(self.silence_s, jury_position):
            self._is_guarded = True
            try:
                yield
            finally:
                self._is_guarded = False

    def played_back(
        self, transcript: Transcript, test: str | Path
    ) -> tuple[FunctionReferee, Ruling]:
        """The game again, audited. The jury must say what the transcript has, as far as both go."""
        transcript.tidied()
        referee = self.rulebook.referee(self.parsed(*text_of(test)), strict=True)
        try:
            ruling = self.patiently(lambda: referee.play(Recorded(transcript.sides(SOLUTION))))
        except NextRun:
            raise InputError(
                f"{transcript.source}: the jury runs the solution again, and it ends"
            ) from None
        pairs = zip(
            tokens_said(referee.recording.transcript(), JURY),
            tokens_said(transcript, JURY),
            strict=False,
        )
        if differing := next((pair for pair in pairs if pair[0] != pair[1]), None):
            now, then = differing
            cause = f"the transcript has {quote(then)} where the jury says {quote(now)}"
            raise InputError(f"{transcript.source}: not a game of this test: {cause}")
        return referee, ruling


def tokens_said(transcript: Transcript, mark: str) -> list[bytes]:
    return b" ".join(transcript.sides(mark)).split()
