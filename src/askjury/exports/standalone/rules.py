"""The exported problem, whether the package `jury` holds a jury function or a `Problem`."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from askjury.engine.adapter.problem import Problem
from askjury.engine.adapter.rulebook import rulebook_of
from askjury.engine.protocol.ruling import Ruling, Verdict
from askjury.engine.protocol.transports import NextRun, Recorded, Transport
from askjury.engine.settings import Interactive, interactive

if TYPE_CHECKING:
    from askjury.engine.protocol.referee import Referee
    from askjury.engine.rulebook import ParsedTest, Rulebook

# BAPCtools gives the solution TLE if a game lasts a few seconds by the clock, whoever is slow.
_THRIFT = 10


class Game(NamedTuple):
    """What it takes to start a game, or to go on with it in the solution's next run."""

    test: str
    earlier: Sequence[bytes] = ()
    """What the solution said in each of its runs so far."""

    def play(self, transport: Transport, strict: bool, passes: int) -> Game | FinalRuling:
        """One run of the solution."""
        referee = _referee(self.test, strict, passes)
        try:
            ruling = referee.play(Recorded(self.earlier, transport) if self.earlier else transport)
        except NextRun:
            from askjury.engine.protocol.transcript import SOLUTION

            if not (transcript := referee.recording.transcript()).is_cut:
                return Game(referee.resumed_test(), transcript.sides(SOLUTION))
            ruling = Ruling(Verdict.JE, "the game is too long to be run again")
        counts = ", ".join(f"{count} {kind}" for kind, count in referee.spending().queries.items())
        score = float(ruling.verdict is Verdict.AC) if referee.score is None else referee.score
        return FinalRuling(
            ruling.verdict, f"{ruling.verdict} {ruling.message or counts}".strip(), score
        )


class FinalRuling(NamedTuple):
    verdict: Verdict
    report: str
    """It may give the secret away."""
    score: float


def _referee(test: str, strict: bool, passes: int) -> Referee:
    rulebook = _rulebook()
    _be_thrifty()
    # A run beyond those that the package declares is then the jury's fault.
    rulebook.jury = dataclasses.replace(rulebook.jury, passes=passes)
    return rulebook.referee(rulebook.parse(test), strict, shown=False)


@cache
def _be_thrifty() -> None:
    from askjury.engine.search import adversary, audit

    adversary.WORK //= _THRIFT
    audit.WORK //= _THRIFT


def parse(test: str) -> ParsedTest:
    """Raises `InputError` unless the test is legal."""
    return _rulebook().parse(test)


def _rulebook() -> Rulebook:
    module = import_module("jury")
    problem = getattr(module, "problem", None)
    is_set = isinstance(problem, (Problem, Interactive))
    return rulebook_of(module.problem if is_set else interactive(module.jury))
