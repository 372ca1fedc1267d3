"""The ruling on a finished game, once other secrets have been tried against its dialogue."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from .dialogue import Dialogue
from .messages import rival_audit
from .protocol.choices import Choices
from .protocol.engine_player import EnginePlayer
from .protocol.ruling import AUDIT_MESSAGES, Audit, Ruling, Verdict
from .replay_data import Rival
from .search import audit
from .search.own_audit import own_rivals
from .search.playback import Turn
from .search.repeating import Start, confirm
from .search.trials import Bench, Fate, Trial
from .settings import Interactive
from .testdata.instances import Round, RoundSums


class Audited(NamedTuple):
    ruling: Ruling
    rival: Rival | None = None
    score: float = 1.0
    """Under a rival that accepts."""


def accepted(outcome: Literal["unique", "undecided"]) -> Audited:
    return Audited(Ruling(Verdict.AC, audit=Audit(outcome, message=AUDIT_MESSAGES[outcome])))


@dataclass
class Auditor:
    problem: Interactive
    rounds: Sequence[Round]
    others: RoundSums
    choosing: Collection[int]
    """The rounds in which the jury made choices."""
    starts: Sequence[Start]
    turns: Sequence[Turn]
    player: EnginePlayer
    rng: Random

    def of_a_win(self, dialogue_of: Callable[[int], Dialogue]) -> Audited:
        problem, rounds = self.problem, self.rounds
        if problem.audit and any(each.secrets() for each in rounds):
            rivals = own_rivals(problem, rounds, self.others, dialogue_of, self._bench)
        else:
            rivals = self._fitting(range(len(rounds)))
        worst, is_whole = audit.worst_of(rivals, self.player.tally.score)
        return self._refuted(*worst) if worst else accepted("unique" if is_whole else "undecided")

    def every_secret_rejects(self) -> bool:
        """After WA. False unless that is proved of all that fit the last round."""
        fitting = self._fitting([len(self.starts) - 1])
        return all(each and each.fate is Fate.REJECTS for _, each in fitting)

    def _bench(self, index: int) -> Bench:
        player, at = self.starts[index]
        bench = Bench(self.problem, self.rounds, index, self.others, player, self.turns, at)
        bench.ignores_last_words = True
        return bench

    def _fitting(self, indexes: Sequence[int]) -> Iterator[audit.Finding]:
        yield from audit.fitting(self.rounds, indexes, self.choosing, self._bench, self.rng)
        if self.player.restarts:  # The audit proves nothing of a game with several runs.
            yield indexes[-1], None

    def _refuted(self, index: int, trial: Trial) -> Audited:
        rounds, rejection = [*self.rounds], trial.player.rejection
        rounds[index] = trial.round._replace(choices=Choices.exactly(trial.taken))
        confirm(self.problem, rounds, index, self.starts[index], self.turns, trial.player)
        rival = Rival(index, rounds[index], rejection.expected if rejection else ())
        found, case = rival_audit(self.rounds[index], trial), trial.player.tally.case_name
        if not rejection:
            return Audited(Ruling(Verdict.AC, found.message, found), rival, trial.score)
        place = f" in {case}" if case else ""
        return Audited(Ruling(Verdict.WA, f"wrong answer{place}: {found.message}", found), rival)
