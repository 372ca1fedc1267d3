"""A wrong answer to a jury function that claims to be the whole secret.

Idea: `player.expect` has refused the answer, and its values were those of the secret. So read the
answer as a secret, play the solution's lines to the jury under it, and note each other reply.

The values may be equal by chance, as when the jury expects the sorted list and the secret is
sorted. So other secrets are played too, and nothing is claimed unless each is expected as it is.

Cost: the case is played four more times, or up to 32 if it is short. No verdict may depend on this,
so a slow jury is not asked at all: it could run out of time.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, repeat, zip_longest
from random import Random
from typing import Any, NamedTuple

from askjury.engine.errors import Halt, Illegal, Mistake
from askjury.engine.protocol.answer_diff import JURYS, Differences, Disproof, difference, noun_in
from askjury.engine.protocol.channel import Text
from askjury.engine.protocol.domains import Graph
from askjury.engine.protocol.engine_player import EnginePlayer
from askjury.engine.protocol.formatting import flattened
from askjury.engine.protocol.player import Rejected
from askjury.engine.protocol.readers import Ended, Readers
from askjury.engine.protocol.recording_channel import RecordingChannel
from askjury.engine.protocol.tape import Call, Tape, Unfit
from askjury.engine.protocol.transcript import Step
from askjury.engine.settings import Interactive
from askjury.engine.testdata.instances import Round, play_round, spelled
from askjury.engine.testdata.values import drawn
from askjury.engine.text import all_digits

from .numbering import Numbering
from .other_secrets import keeping, varied
from .playback import Playback, Turn, Waiting
from .repeating import Start

_PROBING_WORK, _FEWEST_PROBES, _MOST_PROBES = 20_000, 2, 30
_SLOW_GAME_S, _PROBING_S = 2.0, 0.25


class Part(NamedTuple):
    """What one call reads of a secret. An answer's tokens may be illegal there."""

    call: Call
    name: str
    tokens: list[str]


class Claim(NamedTuple):
    case: int
    """Its number in `test.cases`, or 0 if the answer stands for all the secrets of its round."""
    answer: list[Part]
    differences: Differences
    disproof: Disproof


def claim_of(
    problem: Interactive,
    rounds: Sequence[Round],
    starts: Sequence[Start],
    turns: Sequence[Turn],
    player: EnginePlayer,
    recording: RecordingChannel,
    numbering: Numbering,
    game_s: float,
) -> Claim | None:
    """Of a player who has just been rejected. The rest of the answer may be read from `recording`.

    `game_s` is the CPU time that it took to play the game back.
    """
    if game_s > _SLOW_GAME_S:
        return None
    own, rejection = rounds[len(starts) - 1], player.rejection
    cases = {entry.call.case for entry in own.secrets()}
    case = player.tally.case if 0 not in cases and not problem.cases else 0
    secret = spelled([each for each in own.secrets() if case in (0, each.call.case)]).split()
    if not (rejection and secret and ends_with(rejection.expected, secret)):
        return None
    with suppress(Exception, Mistake):  # The jury's code may fail under a secret that is not its.
        lost = _LostRound(problem, own, len(starts), len(rounds), starts[-1], turns, case)
        length = len(turns) - starts[-1].at + own.length
        probes = min(_PROBING_WORK // length, int(_PROBING_S / (game_s + 1e-9)), _MOST_PROBES)
        lead = rejection.expected[: -len(secret)]
        return lost.claim(lead, player, recording, numbering, max(probes, _FEWEST_PROBES))
    return None


def ends_with(expected: Sequence[int | str], secret: list[str]) -> bool:
    """Only words such as `!` may come before it."""
    lead = expected[: max(0, len(expected) - len(secret))]
    return all(type(each) is str for each in lead) and all_digits(expected[len(lead) :]) == secret


class _Arrived(Halt):
    pass


class _Lenient(Playback):
    """Notes where the jury says something else, and goes on."""

    def __init__(self, turns: Sequence[Turn], start: Start) -> None:
        super().__init__(turns, start.at, start.player.channel.messages)
        self.otherwise: dict[int, str] = {}

    def turn(self, due: str) -> list[str]:
        if self.ended or self.at == len(self._turns):
            return super().turn(due)
        then = self._turns[self.at].due
        if due != then and due.split() != then.split():
            self.otherwise.setdefault(self.messages, due.strip())
        return super().turn(then)


class _Run(NamedTuple):
    parts: list[Part]
    expected: list[str] | None
    """Where the answer began, if the jury got there."""
    otherwise: dict[int, str]

    @property
    def tokens(self) -> list[str]:
        return [token for part in self.parts for token in part.tokens]


class _LostRound:
    """The round that was lost, played again as far as the answer."""

    def __init__(
        self,
        problem: Interactive,
        own: Round,
        number: int,
        rounds: int,
        start: Start,
        turns: Sequence[Turn],
        case: int,
    ) -> None:
        self._problem, self._own, self._place = problem, own, (number, rounds)
        self._start, self._turns, self._case = start, turns, case
        self._answer_at: tuple[int, int] | None = None  # The turn, and the tokens left of it.
        self._latest = 0, 0

    def claim(
        self,
        lead: Sequence[int | str],
        player: EnginePlayer,
        recording: RecordingChannel,
        numbering: Numbering,
        probes: int,
    ) -> Claim | None:
        own = self._run(None)
        self._answer_at, fold = self._latest, player.fold
        others = [run for run in self._probes(probes) if run.expected is not None]
        if any(run.expected != [*lead, *run.tokens] for run in others):
            return None
        said = self._said(len(lead) + len(own.tokens), recording)
        if list(map(fold, said[: len(lead)])) != [fold(str(word)) for word in lead]:
            return None
        said = said[len(lead) :]
        readers = Readers(Text(" ".join(said)), self._problem.ignore_case)
        try:
            run = self._run(lambda call, name: call.domain.read(readers, name))
        except Ended:
            return None
        except (Illegal, Unfit) as fault:
            tokens = iter(said)
            parts = [p._replace(tokens=list(islice(tokens, len(p.tokens)))) for p in own.parts]
            # A string in the other letter case is legal to `expect`, and not in a test.
            sure = str(fault) and others and parts[-1].tokens and fold is str
            found = Disproof.impossible(str(fault)) if sure else Disproof()
            return Claim(self._case, parts, differences(parts, own.parts, fold=fold), found)
        if run.expected != [*lead, *run.tokens] and (run.expected is not None or not others):
            return None
        found = Disproof()
        opening = player.tally.messages_before
        if run.otherwise and not player.restarts and min(run.otherwise) >= opening:
            steps = recording.transcript().steps()
            due = {step: reply for step, reply in run.otherwise.items() if steps[step].reply}
            if due and (move := numbering.of_message(min(due))).number:
                first = Step(numbering.said_in(move), steps[min(due)].reply)
                found = Disproof.by_replies(due, first, move.name)
            elif due:
                found = Disproof("contradicts the opening message", "", due)
        return Claim(self._case, run.parts, differences(run.parts, own.parts), found)

    def _probes(self, count: int) -> Iterator[_Run]:
        styles, rng = chain(("random", "random", "lowest", "highest"), repeat("random")), Random(0)
        for style in islice(styles, count):
            with suppress(Unfit):
                yield self._run(lambda call, _: drawn(call.domain, style, rng))  # noqa: B023

    def _said(self, count: int, recording: RecordingChannel) -> list[str]:
        """The answer's tokens: so many, if they come soon, and the rest of the last one's line."""
        at, left = self._latest
        said = (self._turns[at - 1].words or [])[:left][::-1]
        for turn in self._turns[at:]:
            said += filter(None, reversed(turn.words or []))
        while len(said) < count and (words := recording.overhear()):
            said += reversed(words)
        return said

    def _run(self, secret: Callable[[Call, str], Any] | None) -> _Run:
        """Under the secret that this gives call by call, or else under the test's own."""
        playback = _Lenient(self._turns, self._start)
        player, parts = self._start.player.continued(playback), []
        public = [entry for entry in reversed(self._own.entries) if not entry.call.secret]
        kept = varied(public, keeping(self._own.secrets()))

        def supply(call: Call, name: str) -> Any:
            if not (call.secret and self._case in (0, call.case)):
                return kept(call, name)
            value = (secret or kept)(call, name)
            parts.append(Part(call, name, call.domain.text(value).split()))
            return value

        def on_expect(values: tuple[object, ...]) -> None:
            left = len(player.unread)
            if not self._answer_at:
                self._latest = playback.at, left
            elif (playback.at, left) == self._answer_at:
                raise _Arrived(all_digits(flattened(values)))

        player.on_expect = on_expect
        tape, expected = Tape(supply, self._problem.groups, {}, self._own.choices), None
        try:
            play_round(self._problem, tape, player, *self._place)
        except _Arrived as arrival:
            expected = arrival.args[0]
        except (Rejected, Waiting):
            pass
        player.on_expect = None  # It forms a cycle, which is slow to collect.
        if public:
            raise Unfit
        return _Run(parts, expected, playback.otherwise)


def differences(
    answer: Sequence[Part],
    secret: Sequence[Part],
    whose: str = JURYS,
    fold: Callable[[str], str] = str,
) -> Differences:
    found = []
    for number, (yours, theirs) in enumerate(zip_longest(answer, secret), 1):
        part = theirs or yours
        unit, held = _entries(theirs or part._replace(tokens=[]))
        said = _entries(yours)[1] if yours else []
        owner = f"part {number}" if max(len(answer), len(secret)) > 1 else ""
        noun = (
            "" if unit in ("edge", "letter", "row", "end") else noun_in(part.name, single=not unit)
        )
        if unit and part.name and not noun:
            owner = part.name
        for place, pair in enumerate(zip_longest(said, held, fillvalue=""), 1):
            if fold(pair[0]) != fold(pair[1]):
                found.append((unit, place, "" if noun and not unit else owner, noun, pair))
    texts = (
        difference(" of ".join(filter(None, [unit and f"{unit} {at}", owner])), noun, *pair, whose)
        for unit, at, owner, noun, pair in found
    )
    return Differences.of(texts, len(found))


def _entries(part: Part) -> tuple[str, list[str]]:
    """What one entry of the part is called, unless it can have only one; and its entries."""
    domain, tokens = part.call.domain, part.tokens
    if isinstance(domain, Graph):
        return "edge", [" ".join(tokens[at : at + 2]) for at in range(0, len(tokens), 2)]
    form = getattr(domain, "form", "")
    if form == "string":
        return "letter", list("".join(tokens))
    return {"integers": "position", "interval": "end", "grid": "row"}.get(form, ""), tokens
