"""A game of a `Problem`. The engine plays it; this only describes it in the `Problem`'s terms."""

from __future__ import annotations

from contextlib import nullcontext, suppress
from typing import Any

from askjury.engine.caching import cached_property
from askjury.engine.dialogue import Dialogue, Exchange
from askjury.engine.errors import Illegal
from askjury.engine.messages import wrong_answer
from askjury.engine.protocol.answer_diff import JURYS, Disproof
from askjury.engine.protocol.channel import Text
from askjury.engine.protocol.engine_player import EnginePlayer, EngineReaders
from askjury.engine.protocol.player import Rejected
from askjury.engine.protocol.readers import Ended
from askjury.engine.protocol.referee import ReplayData
from askjury.engine.protocol.ruling import Ruling, Verdict
from askjury.engine.referee import FunctionReferee
from askjury.engine.search.numbering import Move
from askjury.engine.settings import Interactive
from askjury.engine.text import quote

from .answers import contrast, disproof
from .audit import refuted_by
from .cases import Case
from .grammar import prefix_trie, read_message
from .jury import adapted, instance_of
from .problem import Problem
from .replay_data import replay_data_of
from .secrets import opening_of, validated

_SLOW_GAME_S = 5.0  # After such a game, asking all its queries again could use up the jury's time.


class ProblemReferee(FunctionReferee):
    _by_message = True
    _knows_its_protocol = True

    def __init__(
        self,
        problem: Problem[Any],
        case: Case,
        strict: bool = False,
        shown: bool = True,
        jury: Interactive | None = None,
    ) -> None:
        """`jury` is the problem once it has been adapted."""
        super().__init__(jury or adapted(problem), instance_of(problem, case), strict)
        self._rules, self._case, self._disproof = problem, case, Disproof()
        self._exchanges: list[Exchange] | None = [] if shown or self._audited else None

    @cached_property
    def dialogue(self) -> Dialogue:
        """Once the game has ended."""
        dialogue = self._start()
        (dialogue.answer,) = self._player.answer or (None,)
        kept = self._exchanges
        dialogue.exchanges = super()._dialogue(0).exchanges if kept is None else kept
        return dialogue

    def replay_data(self) -> ReplayData:
        answer = self._answer_line() if self._player.answer else ""
        found = self._ruling.audit
        game = self._rules, self.dialogue, answer, self._case
        return replay_data_of(*game, self._secret, found and found.rival, self._disproof)

    def slip(self, line: str) -> str:
        """Each line must be one message, and an answer a possible secret."""
        readers, rules = EngineReaders(Text(line)), self._rules
        try:
            query, arguments = read_message(rules, self._start(), readers, prefix_trie(rules))
            if readers.any_more():
                return f"the message ends before {quote(readers.unread[-1])}, but the line goes on"
            if query and not self.remaining()[query.kind]:
                return f"no `{query.kind}` queries are left"
            if not query and not rules.accepts:
                validated(rules, self._case.size, arguments)
        except Ended as missing:
            return f"expected {missing}, but the line ends"
        except Illegal as fault:
            return str(fault)
        return ""

    @property
    def _secret(self) -> Any:
        return self._rounds[0].entries[-1].value

    def _start(self) -> Dialogue:
        return Dialogue(self._case.size, opening_of(self._rules, self._case.size, self._secret))

    def _answer_line(self) -> str:
        """The first line of the solution after the jury's last."""
        data = b"\n" + self.recording.transcript().data
        after = data[max(0, data.rfind(b"\n<")) :].partition(b"\n>")[2]
        return after.partition(b"\n")[0].decode(errors="backslashreplace")

    def _new_player(self) -> EnginePlayer:
        player = super()._new_player()
        if (kept := self._exchanges) is not None:

            def keep(kind: str, arguments: Any, reply: Any) -> Any:
                kept.append((kind, arguments, reply))
                return reply

            player.on_reply = keep
        return player

    def _dialogue(self, index: int) -> Dialogue:
        return self.dialogue

    def _rejected(self, rejection: Rejected) -> Ruling:
        ruling = super()._rejected(rejection)
        is_silent = rejection.kind == "lacks"
        return Ruling(ruling.verdict, f"no answer: {ruling.message}") if is_silent else ruling

    def _explained(self, ruling: Ruling, game_s: float) -> Ruling:
        if ruling.verdict is not Verdict.WA or (game_s > _SLOW_GAME_S and not self._audited):
            return ruling
        rules, dialogue = self._rules, self.dialogue
        # The rules may fail on the answer. Unless the game is audited, nothing depends on them.
        with nullcontext() if self._audited else suppress(Exception):
            self._disproof = disproof(rules, dialogue, self.recording.transcript())
        if self._disproof.reason or not self._audited:
            why = self._disproof.after(contrast(rules, dialogue, self._secret))
            return Ruling(Verdict.WA, wrong_answer(self._move(), why))
        found = refuted_by(rules, dialogue, self._secret, JURYS)
        return Ruling(Verdict.WA, wrong_answer(self._move(), found.message), found)

    def _disproof_of_answer(self) -> str:
        return self._disproof.reason

    def _move(self) -> Move:
        asked = int(sum(self.spending().queries.values()))
        return Move(0, "", asked + 1, earlier=asked)

    def _place(self, said: bytes) -> str:
        asked, prefix = self._move().earlier, self._rules.answer_prefix.encode().split()
        if said.split(None, len(prefix))[: len(prefix)] == prefix:
            return f"the answer after query {asked}"
        rejection = self._player.rejection
        return f"query {asked if rejection and rejection.verdict is Verdict.QLE else asked + 1}"

    def _replied(self) -> str:
        return f"query {asked}" if (asked := self._move().earlier) else ""
