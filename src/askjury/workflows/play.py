"""A game for a person, with no clock."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from askjury.engine.errors import Illegal, InputError
from askjury.engine.files import read_text
from askjury.engine.protocol.referee import ReplayData
from askjury.engine.protocol.ruling import Ruling, Verdict
from askjury.engine.protocol.threaded_game import ThreadedGame, within
from askjury.engine.protocol.transcript import SOLUTION
from askjury.engine.protocol.transports import Recorded
from askjury.judging.conversation import Conversation
from askjury.sources.making import Maker, Test
from askjury.sources.own import OwnSource
from askjury.sources.source import Source

from .loaded_problem import fresh_recipe


class Ending(NamedTuple):
    ruling: Ruling | None
    """None if the person gave up."""
    score: float | None = None
    asked: int | None = None
    luck: Any = None
    """After a right answer: another secret that fitted every reply, if one is found."""
    secret: str = ""


class Table(Protocol):
    """The jury's side of such a game."""

    forgives: bool
    """Whether a slip costs nothing."""

    @property
    def over(self) -> bool: ...

    @property
    def remaining(self) -> Mapping[str, float]: ...

    @property
    def missing(self) -> str:
        """What the lines typed last still lack. Until it comes they are held back."""

    def begin(self) -> list[str]:
        """What the jury says, with a further entry for each new run of the solution."""

    def say(self, line: str) -> list[str]:
        """Likewise. A slip raises `Illegal`, and leaves the game as it was."""

    def hang_up(self) -> list[str]:
        """End the output of this run, as a solution does by exiting."""

    def end(self) -> Ending: ...


@contextmanager
def open_table(
    source: Source, test: Path | None, size: int | None, seed: int | None
) -> Iterator[Table]:
    generated = size is not None or seed is not None
    if test and (generated or source.options.generator):
        raise InputError("give either --test, or --size and --seed")
    if isinstance(source, OwnSource):
        if test:
            yield Practice(source, read_text(test), str(test))
        else:
            yield Practice(source, _fresh_test(source.maker, size, seed).text.decode())
        return
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="askjury-")))
        if test:
            jury = source.jury_on(test)
        elif generated or source.options.generator:
            jury = source.jury_for(_fresh_test(source.maker, size, seed), folder)
        else:
            jury = next(iter(source.suite(strict=False).values()))
        yield _ForeignTable(stack.enter_context(Conversation(jury, source.limits)))


def _fresh_test(maker: Maker, size: int | None, seed: int | None) -> Test:
    return maker.make(fresh_recipe(maker.sizes, maker.shapes, size, seed))


class Practice:
    """Each line is tried out first, on a game that is played again, so a slip never counts.

    A message may take several lines. They are sent together, once the message is whole.
    """

    forgives = True

    def __init__(self, source: OwnSource, test: str, name: str = "the test") -> None:
        self._source, self._test = source, test
        self._game = self._fresh_game(name)
        self._said: list[bytes] = []
        self._held = b""
        self.missing = ""

    @property
    def over(self) -> bool:
        return self._game.over

    @property
    def remaining(self) -> Mapping[str, float]:
        return self._game.referee.remaining()

    def begin(self) -> list[str]:
        return [self._game.opening.decode()]

    def say(self, line: str) -> list[str]:
        if slip := self._game.referee.slip(line):
            raise Illegal(slip)
        message, self.missing = self._tried(line.encode(errors="replace") + b"\n")
        self._held = message if self.missing else b""
        if self.missing:
            return []
        self._said.append(message)
        game = self._game
        run, reply = game.run, game.feed(message).decode()
        return [reply, game.opening.decode()] if game.run > run else [reply]

    def hang_up(self) -> list[str]:
        return []

    def end(self) -> Ending:
        secret = self._source.secret_in(self._test)
        if not self.over:
            return Ending(None, secret=secret)
        ruling, referee = self._game.close(), self._game.referee
        asked = None if ruling.verdict is Verdict.JE else _queries_in(referee.replay_data())
        if ruling.verdict is not Verdict.AC:
            return Ending(ruling, referee.score, asked, secret=secret)
        return Ending(ruling, referee.score, asked, None if ruling.audit else self._rival())

    def _fresh_game(self, name: str = "the test") -> ThreadedGame:
        source, seconds = self._source, self._source.game_limits.jury_s
        return ThreadedGame(within(seconds, lambda: source.referee(self._test, name)), seconds)

    def _tried(self, line: bytes) -> tuple[bytes, str]:
        """The message that this line goes on with, or else starts afresh, and what it lacks."""
        try:
            return self._held + line, self._trial(self._held + line)
        except Illegal:
            if not self._held:
                raise
            starts_alike = line.split()[:1] == self._held.split()[:1]
            with nullcontext() if starts_alike else suppress(Illegal):
                return line, self._trial(line)
            raise

    def _trial(self, message: bytes) -> str:
        """What the message lacks. Raises `Illegal` if the jury would refuse it."""
        trial = self._fresh_game()
        for line in (*self._said, message):
            trial.feed(line)
        if trial.ruling and trial.ruling.verdict in (Verdict.PE, Verdict.QLE):
            raise Illegal(trial.ruling.message.partition("\n")[0])
        if trial.ruling and trial.ruling.verdict is Verdict.JE:
            self._game = trial  # Else a jury that hangs would be waited for twice.
        if trial.over or trial.close().verdict is not Verdict.PE:
            return ""
        return trial.referee.missing()

    def _rival(self) -> Any:
        source, said = self._source, self._game.referee.recording.transcript().sides(SOLUTION)
        strict = source.rulebook.referee(source.caller.parsed(self._test), strict=True)
        found = strict.play(Recorded(said)).audit
        return found.rival if found else None


def _queries_in(replay_data: ReplayData) -> int | None:
    """Over all cases. None if the jury has counted none."""
    if not replay_data.labels:
        return len(replay_data.kinds)
    queries = (label for label in replay_data.labels if label.role == "query")
    return sum(label.last - label.first + 1 for label in queries) or None


class _ForeignTable:
    forgives = False
    missing = ""
    remaining: Mapping[str, float] = {}

    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation

    @property
    def over(self) -> bool:
        return self._conversation.report is not None

    def begin(self) -> list[str]:
        return self._conversation.listen()

    def say(self, line: str) -> list[str]:
        if line in ("help", "quit"):  # Nothing says whether they are words of this game.
            raise Illegal(line)
        return self._conversation.say(line)

    def hang_up(self) -> list[str]:
        return self._conversation.say(None)

    def end(self) -> Ending:
        report = self._conversation.report
        return Ending(report.ruling, report.score) if report else Ending(None)
