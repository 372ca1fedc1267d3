"""A game with no process, which its caller steps through. It needs nothing but the engine."""

import math
import re
from collections.abc import Callable
from numbers import Integral
from typing import NamedTuple, TypeVar

from askjury.engine.adapter.problem import Problem
from askjury.engine.errors import InputError
from askjury.engine.mistakes import authors_fault
from askjury.engine.protocol.referee import Referee
from askjury.engine.protocol.results import TestResult, reward_of
from askjury.engine.protocol.ruling import MEANINGS, Ruling, Verdict
from askjury.engine.protocol.stepped_game import SteppedGame
from askjury.engine.protocol.threaded_game import JURY_S, ThreadedGame, within
from askjury.engine.rulebook import ParsedTest
from askjury.engine.search.decoys import Said, in_two
from askjury.sources.loading import Named

from .loaded_problem import LoadedProblem
from .prompt import prompt

Made = TypeVar("Made")

GAME_OVER = "The game is over: "
_QUOTED = re.compile(r"(?s)```[^\n`]*\n(.*)```|`++([^`]*)`+")
_NEXT_RUN = "A new run begins, in which the player knows only what follows."


class Step(NamedTuple):
    observation: str
    reward: float
    done: bool


class Game:
    """A jury to talk to in-process.

    `test` is the text of a test file. Without it, the game makes one from `size`, `seed` and
    `adaptive`, which by default is as the statement says.
    """

    def __init__(
        self,
        problem: Named | LoadedProblem,
        test: str | None = None,
        *,
        strict: bool = False,
        size: int | None = None,
        seed: int | None = None,
        adaptive: bool | None = None,
        retries: int = 3,
        jury_time_limit: float | None = None,
    ) -> None:
        if test is not None and (size, seed, adaptive) != (None, None, None):
            raise InputError("give either a test, or a size and a seed; a test says if it adapts")
        self._seconds = JURY_S if jury_time_limit is None else jury_time_limit
        if not 0 < self._seconds < math.inf:
            raise InputError("a time limit must be a positive number")
        if not isinstance(test, str | None):
            raise InputError(f"`test` must be the text of a test file, not {test!r}")
        size, seed = None if size is None else _whole(size, "size"), _whole(seed or 0, "seed")
        if _whole(retries, "number of retries") < 0:
            raise InputError("the number of retries must be at least 0")
        loaded = problem if isinstance(problem, LoadedProblem) else LoadedProblem(problem)
        self._loaded, self._rulebook = loaded, loaded.rulebook

        def prepare() -> tuple[str, ParsedTest]:
            text = loaded.fresh_test(size, seed, adaptive).text() if test is None else test
            return text, loaded.rulebook.parse(text.removeprefix("\ufeff"))

        self.test, self._parsed = self._by_jury(prepare)
        self.retries = retries
        """How many more moves `step` may refuse."""
        self._strict, self._moves = strict, list[Said]()
        self._pieces: list[bytes] = []
        """The moves, cut as they were fed, since that can change an adversary's replies."""
        self._result: TestResult | None = None
        self._start()
        self._first_decoys, self._first_budgets = self._referee.decoys(), self.remaining

    @property
    def prompt(self) -> str:
        """The rules for a player in a chat, up to the opening of this run."""
        problem, size = self._loaded.problem, self._parsed.size
        is_told = str(size) in self.opening.split() and not self._parsed.hides_size
        title = problem.title or problem.name
        told, has_cases = size if is_told else None, bool(self._rulebook.jury.cases)
        return prompt(title, problem.statement, told, self._budgets(), self.opening, has_cases)

    @property
    def opening(self) -> str:
        """What the jury says first, in the current run."""
        return self._stepper.opening.decode().removesuffix("\n")

    @property
    def run(self) -> int:
        """1, until the jury starts the solution again."""
        return self._stepper.run

    @property
    def remaining(self) -> dict[str, float]:
        """What is left of each budget that the jury has named."""
        return self._referee.remaining()

    @property
    def over(self) -> bool:
        """Whether the jury wants to hear no more, after an answer or a fault."""
        return self._stepper.over

    @property
    def transcript(self) -> str:
        return self._referee.recording.transcript().data.decode(errors="replace")

    def send(self, message: str) -> str | None:
        """Say one line. Returns the reply, or None if none is due."""
        said = Said(f"{message}\n".encode(errors="replace"), self._stepper.has_spoken)
        return self._heard(said, [said.text], self._stepper.feed(said.text)) or None

    def step(self, text: str) -> Step:
        """Make exactly one move. Anything else changes nothing, and the observation says why."""
        if self._result or self.over:
            return self._last_step("")
        move = Said(_move_in(text), self._stepper.has_spoken)
        if not move.text:
            return self._refused("it is empty")
        stepper, decoys, pieces = self._stepper, self._referee.decoys(), in_two(move.text)
        run, reply = stepper.run, stepper.feed_if_unanswered(*pieces)
        is_whole = reply or stepper.over or stepper.run > run or self._referee.is_between_moves
        verdict = stepper.ruling and stepper.ruling.verdict
        if verdict is not Verdict.JE and (verdict or reply is None or not is_whole):
            why = self._by_jury(lambda: decoys.refusal(self._moves, move))
            if why or reply is None:
                self._start()
                if why:
                    return self._refused(why)
                pieces, reply = [move.text], self._stepper.feed(move.text)
        observation = self._heard(move, pieces, reply or b"")
        if self.run > run:
            observation = f"{observation}\n{_NEXT_RUN}\n{self.opening}".strip()
        return self._last_step(observation) if self.over else Step(observation, 0.0, False)

    def finish(self) -> TestResult:
        """End the solution's side, and get the verdict."""
        if not self._result:
            ruling, referee = self._stepper.close(), self._referee
            if ruling.verdict is Verdict.AC:
                self._end(ruling, referee.feedback(ruling))
            else:  # The jury plays decoys.
                self._end(ruling, self._by_jury(lambda: referee.feedback(ruling)))
        assert self._result
        return self._result

    def _budgets(self) -> dict[str, float]:
        if isinstance(self._loaded.problem, Problem):
            return self._first_budgets
        return self._by_jury(lambda: self._loaded.budgets(self._first_decoys))

    def _by_jury(self, work: Callable[[], Made]) -> Made:
        return self._guarded(authors_fault(self._rulebook.jury.file)(work))

    def _guarded(self, work: Callable[[], Made]) -> Made:
        """This and `_stepped` say where the problem's code runs. The server has its own place."""
        return within(self._seconds, work)

    def _stepped(self, referee: Referee) -> SteppedGame:
        return ThreadedGame(referee, self._seconds)

    def _start(self) -> None:
        """A jury cannot take a move back, so a new one is told all those that stand."""
        self._referee = self._rulebook.referee(self._parsed, self._strict)
        self._stepper = self._stepped(self._referee)
        for piece in self._pieces:
            self._stepper.feed(piece)

    def _heard(self, move: Said, pieces: list[bytes], reply: bytes) -> str:
        self._moves.append(move)
        self._pieces += pieces
        return reply.decode().removesuffix("\n")

    def _refused(self, why: str) -> Step:
        if self.retries:
            self.retries -= 1
            return Step(
                f"Refused: {why}. Nothing has changed, so make your move again.", 0.0, False
            )
        ruling = self._stepper.close()
        if ruling.verdict is not Verdict.JE:
            ruling = Ruling(Verdict.PE, f"too many moves were refused; the last, as {why}")
        self._end(ruling, f"{MEANINGS[ruling.verdict]}: too many moves were refused")
        return self._last_step(f"Refused: {why}.")

    def _last_step(self, last_words: str) -> Step:
        result = self.finish()
        return Step(f"{last_words}\n{GAME_OVER}{result.feedback}".strip(), result.reward, True)

    def _end(self, ruling: Ruling, feedback: str) -> None:
        referee = self._referee
        queries, budgets = referee.spending()
        score = None if ruling.verdict is Verdict.JE else referee.score
        self._result = TestResult(
            name="game",
            verdict=ruling.verdict,
            message=ruling.message,
            queries=queries,
            budgets=budgets,
            score=score,
            audit=ruling.audit.outcome if ruling.audit else None,
            rival=ruling.audit.rival if ruling.audit else None,
            groups=referee.groups,
            notes=referee.notes,
            reward=reward_of(ruling.verdict, score),
            feedback=feedback,
        )


def _whole(number: object, name: str) -> int:
    """NumPy's integers are welcome, though `Random` refuses them."""
    if not isinstance(number, Integral):
        raise InputError(f"the {name} must be a whole number, not {number!r}")
    return int(number)


def _move_in(text: str) -> bytes:
    """Without blank lines, and without backticks around it, which models like to add."""
    if quoted := _QUOTED.fullmatch(text := text.strip()):
        text = quoted[1] or quoted[2] or ""
    lines = (line.strip() for line in text.encode(errors="replace").splitlines())
    return b"".join(line + b"\n" for line in lines if line)
