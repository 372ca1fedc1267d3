"""A game with a jury function.

The function runs live, once. Before a solution loses anything or is audited, the dialogue is played
back to it, and the case that lost also to a freshly loaded copy. If either acts otherwise, the
ruling is JE. Short games are played back even if they are accepted. A jury that is known to keep no
state is spared these checks after an accepted game.
"""

from __future__ import annotations

import random
import time
from contextlib import AbstractContextManager, nullcontext
from random import Random

from . import feedback
from .auditing import Auditor, accepted
from .caching import cached_property
from .dialogue import Dialogue
from .errors import JuryError
from .messages import (
    WordingReferee,
    blank_line,
    exposed,
    listed_briefly,
    wrong_answer,
)
from .mistakes import authors_fault
from .protocol.channel import Channel
from .protocol.choices import Choices
from .protocol.engine_player import EnginePlayer
from .protocol.player import Rejected
from .protocol.referee import ReplayData
from .protocol.ruling import AUDIT_MESSAGES, MEANINGS, Audit, Ruling, Verdict
from .protocol.tally import Spending
from .protocol.tape import Tape
from .recursion import depth_for
from .replay_data import FinishedGame, Rival, replay_data_of
from .search import adversary, audit
from .search.claims import Claim, claim_of
from .search.decoys import Decoys
from .search.lines import Chosen, lines_of
from .search.numbering import Numbering
from .search.own_adversary import OwnAdversary
from .search.own_audit import dialogue_of
from .search.playback import Playback, Resumed, Turn, turns_of
from .search.repeating import Start, confirm, own_tape, play_again
from .search.trials import Bench
from .settings import Interactive
from .testdata.instances import Instance, RoundSums, play_round, warm_up
from .text import shorten

_SHORT_GAME = 20_000  # Messages and values together.
_MOST_RUNS = 1000
_NOTE_WIDTH = 20_000


class FunctionReferee(WordingReferee):
    def __init__(self, problem: Interactive, instance: Instance, strict: bool = False) -> None:
        self._problem, self._instance, self._rounds = problem, instance, list(instance.rounds)
        self._adaptive = instance.adversary is not None and instance.has_secret
        self._strict = strict
        self._tapes: list[Tape] = []
        self._moments: list[list[int]] = []
        self._picked: list[list[object]] = []
        self._work_left, self._used_chance = adversary.WORK, False
        self._player = EnginePlayer(Playback([]))
        self._rival: Rival | None = None
        self._rivals_score = 1.0
        self._claim: Claim | None = None
        self.passes, self._exact_lines = problem.passes or 1, problem.exact_lines
        self.depth = depth_for(max(each.length for each in instance.rounds))
        self._ruling = Ruling(Verdict.JE)
        self.score = 0.0 if problem.scored else None
        if problem.groups:
            self.groups = tuple(name for name in problem.groups if name not in instance.ruled_out)

    def spending(self) -> Spending:
        return self._player.tally.spending()

    def remaining(self) -> dict[str, float]:
        spent, budgets = self._player.tally.latest()
        return {kind: max(0, most - spent[kind]) for kind, most in budgets.items()}

    def fixed_test(self) -> str:
        if not (self._rival or self._adaptive or self._has_chosen):
            return ""
        rounds = [*self._rounds]
        for index, tape in enumerate(self._tapes):
            rounds[index] = rounds[index]._replace(choices=Choices.exactly(tape.taken))
        if self._rival:
            rounds[self._rival.place] = self._rival.round
        return self._instance._replace(rounds=tuple(rounds), adversary=None).text()

    def chosen(self) -> Chosen | None:
        if self._ruling.verdict is not Verdict.AC or not self._has_chosen:
            return None
        test = self._instance._replace(rounds=tuple(self._rounds), adversary=None)
        transcript = self.recording.transcript()
        lines = lines_of(self._tapes, self._moments, [] if transcript.is_cut else self._turns)
        return Chosen(test, list(lines), len(transcript.data) // 4)

    @property
    def _has_chosen(self) -> bool:
        return any(tape.taken for tape in self._tapes)

    @property
    def _audited(self) -> bool:
        return (self._strict or self._adaptive) and (self._instance.has_secret or self._has_chosen)

    def decoys(self) -> Decoys:
        """For the case that is being played."""
        case = self._player.tally.case or (len(self._tapes) if self._problem.cases else 0)
        return Decoys(self._problem, [*self._rounds], case, self._knows_its_protocol)

    @property
    def is_between_moves(self) -> bool:
        """Whether the jury waits for a move of which it has heard nothing."""
        return not (self._has_begun() or self.recording.held)

    def feedback(self, ruling: Ruling) -> str:
        if (verdict := ruling.verdict) in (Verdict.AC, Verdict.JE):
            return MEANINGS[verdict]
        game, brief = self.recording.transcript(), feedback.in_brief(verdict, self._player.tally)
        if feedback.hides_count(self._player.tally, game):  # The name of a case would tell it.
            return MEANINGS[verdict]
        if verdict is not Verdict.WA:
            return feedback.in_full(ruling) if self.decoys().agree(game) else brief
        if reason := self._disproof_of_answer():
            return f"{brief}: it {reason}"
        if not self._audited and feedback.hides_nothing(self._rounds[: len(self._tapes)], game):
            return feedback.in_full(ruling)
        return f"{brief}; it must hold for every secret that fits" if self._audited else brief

    def _disproof_of_answer(self) -> str:
        """Empty where the jury chose, as that would show which replies were lies."""
        return self._claim.disproof.reason if self._claim and not self._has_chosen else ""

    def resumed_test(self) -> str:
        return self._instance._replace(rounds=tuple(self._rounds)).text()

    def _conduct(self) -> Ruling:
        try:
            with authors_fault(self._problem.file):
                self._ruling = self._ruled()
        except JuryError as error:
            self._ruling = Ruling(Verdict.JE, str(error))
        tally, verdict = self._player.tally, self._ruling.verdict
        may_be_blank = self._knows_its_protocol or self._player.read_an_empty_list
        if verdict is Verdict.AC and self.recording.first_blank and not may_be_blank:
            self.warning = blank_line(*self.recording.first_blank)
        if self._problem.scored:
            score = min(tally.score, self._rivals_score)
            self.score = {Verdict.AC: score, Verdict.JE: None}.get(verdict, 0.0)
        if verdict is Verdict.AC and not self._rival and tally.worst and tally.worst.name:
            lowest = f"{tally.worst.name} has the lowest score"
            self._ruling = Ruling(verdict, lowest, self._ruling.audit)
        return self._ruling

    def _ruled(self) -> Ruling:
        problem = self._problem
        chance = None if problem.is_stateless else random.getstate()
        audited = None
        try:
            self._play_rounds()
            if self._audited and self._knows_its_protocol:
                audited = self._audit()
                if self._rival:  # A guess is the first fault, whatever follows it.
                    return audited
            self._player.finish()
        except Rejected:
            self.listener.rejects()
        tally, rejection = self._player.tally, self._player.rejection
        worst = None if rejection else tally.worst
        notes = tally.notes | worst.notes if worst else tally.notes
        if rejection and self._picked and (picked := self._picked[-1]):
            notes = {"choices": listed_briefly(picked[:_NOTE_WIDTH])} | notes
        self.notes = {name: shorten(str(value), _NOTE_WIDTH) for name, value in notes.items()}
        self._used_chance = bool(chance) and chance != random.getstate()
        short = self.recording.messages + sum(each.length for each in self._rounds) < _SHORT_GAME
        loses = rejection or tally.score < 1
        checks = (
            loses or self._used_chance or (short and self.checks_wins and not problem.is_stateless)
        )
        audits = self._audited and not (audited or rejection)
        ruling = self._rejected(rejection) if rejection else audited or Ruling(Verdict.AC)
        if (checks or audits) and not self.recording.transcript().is_cut:
            ruling = self._checked(ruling, bool(loses))
        return self._audit() if audits else ruling

    def _checked(self, ruling: Ruling, loses: bool) -> Ruling:
        """Plays the game back, which also numbers its queries. So the message may improve."""
        rejection, turns = self._player.rejection, self._turns
        if (rejection or not self.answered) and not self._knows_its_protocol:
            self._numbering = Numbering(turns)
        began, starts = time.thread_time(), self._starts
        game_s = time.thread_time() - began
        if self._numbering:
            ruling = self._rejected(rejection) if rejection else ruling
            self._number_silence()
        if rejection:
            self.listener.rules(ruling)
        if loses:
            index = self._decisive_round()
            confirm(self._problem, self._rounds, index, starts[index], turns, self._player)
        return self._explained(ruling, game_s) if rejection else ruling

    def _decisive_round(self) -> int:
        """The round that was rejected, or else the first with the lowest score."""
        if not self._player.rejection:
            for index, after in enumerate(self._starts[1:]):
                if after.player.tally.score == self._player.tally.score:
                    return index
        return len(self._starts) - 1

    @cached_property
    def _turns(self) -> list[Turn]:
        return turns_of(self.recording.transcript())

    @cached_property
    def _starts(self) -> list[Start]:
        """Of each round, from playing the game back."""
        game = self._problem, self._rounds, self._turns, self._player.rejection
        return play_again(*game, self._used_chance, self._numbering)

    @cached_property
    def _rng(self) -> Random:
        return Random(self._instance.adversary or 0)

    def _new_player(self) -> EnginePlayer:
        return self._problem.player_on(self.recording, self._problem.passes or _MOST_RUNS)

    def _show(self, player: EnginePlayer) -> None:
        self._player = player

    def _play_rounds(self) -> None:
        problem, rounds = self._problem, self._rounds
        player = self._player = self._new_player()
        warm_up(problem)
        if problem.cases:
            player.tell(len(rounds))
        for index in range(len(rounds)):
            with self._channel_for(index, player) as channel:
                player.attach(channel)
                self._play_round(index, player)
            player.attach(self.recording)

    def _play_round(self, index: int, player: EnginePlayer) -> None:
        """Notes how many messages had come at its start, at each choice, and at its end."""
        tape, moments = own_tape(self._problem, self._rounds[index]), [player.channel.messages]
        self._picked.append(picked := list[object]())

        def note(option: object) -> None:
            moments.append(player.channel.messages)
            picked.append(option)

        tape.on_choice = note
        self._tapes.append(tape)
        self._moments.append(moments)
        play_round(self._problem, tape, player, index + 1, len(self._rounds))
        moments.append(player.channel.messages)

    @cached_property
    def _others(self) -> RoundSums:
        return RoundSums(self._rounds)

    def _channel_for(self, index: int, player: EnginePlayer) -> AbstractContextManager[Channel]:
        """An adversary plays the round first, until it settles on a secret. The channel then brings
        the jury to that point."""
        problem, rounds, recording = self._problem, self._rounds, self.recording
        if not self._adaptive or recording.transport.is_past or not rounds[index].secrets():
            return nullcontext(recording)
        if name := self._instance.adversary_name:
            own = OwnAdversary(problem, name, rounds, index, self._others)
            return own.playing(player, recording, self._rng, self._show)
        if recording.ended or self._work_left <= 0:
            return nullcontext(recording)
        heard: list[Turn] = []
        bench = Bench(problem, rounds, index, self._others, player, heard)
        work = self._work_left // min(len(rounds) - index, audit.ROUNDS_AHEAD)
        derived = adversary.DerivedAdversary(bench, heard, work, self._rng)
        settled = derived.play(recording, self._show).round
        self._others.add(rounds[index], -1)
        self._others.add(settled, 1)
        rounds[index], self._player = settled, player
        self._work_left -= bench.work
        return nullcontext(Resumed(bench.playback(), len(heard), recording))

    def _dialogue(self, index: int) -> Dialogue:
        return dialogue_of(self._problem, self._rounds, index, self._starts[index], self._turns)

    def _auditor(self) -> Auditor:
        choosing = {index for index, tape in enumerate(self._tapes) if tape.taken}
        test = self._problem, self._rounds, self._others, choosing
        return Auditor(*test, self._starts, self._turns, self._player, self._rng)

    def _audit(self) -> Ruling:
        if self.recording.transcript().is_cut:  # No rival could be replayed.
            return accepted("undecided").ruling
        ruling, self._rival, self._rivals_score = self._auditor().of_a_win(self._dialogue)
        return ruling

    def audit_of_a_loss(self) -> Audit:
        """After WA: whether some other secret that fits would have accepted."""
        with authors_fault(self._problem.file):
            if self._auditor().every_secret_rejects():
                return Audit("inconsistent", message=AUDIT_MESSAGES["inconsistent"])
        message = f"the test's own secret fits every reply: {self._ruling.message}"
        return Audit("rival", exposed(self._rounds[len(self._starts) - 1]), message)

    def _explained(self, ruling: Ruling, game_s: float) -> Ruling:
        """With what speaks against an answer that claims to be the whole secret."""
        player, recording = self._player, self.recording
        if not (self._numbering and player.rejection and player.rejection.expected):
            return ruling
        game = self._problem, self._rounds, self._starts, self._turns
        claim = claim_of(*game, player, recording, self._numbering, game_s)
        del self._turns  # More of the answer may have been read.
        if not (claim and claim.differences.total):
            return ruling
        self._claim = claim
        why = claim.disproof.after(claim.differences)
        return Ruling(Verdict.WA, wrong_answer(self._move(), why))

    def _last_words(self) -> str:
        return "" if self._ruling.verdict is Verdict.JE else "".join(self._player.due)

    def replay_data(self) -> ReplayData:
        game = (
            self._problem,
            self._rounds,
            self._adaptive,
            self._player,
            self.recording.transcript(),
        )
        ending = FinishedGame(*game, self._ruling.verdict, self._rival, self._claim)
        return replay_data_of(ending, self._instance.size)
