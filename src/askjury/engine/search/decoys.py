"""What may be said of a faulty move without giving the secret away.

Idea: a bound, a budget or the length of the answer may depend on the secret, and so may any words
about them. So the same moves are also played under a few other secrets, the decoys. A fault is
public if each game that gets as far as the move finds that same fault. Wrong values are forgiven
in these games: else the right half of an answer would be told from a wrong one.

Cost: the game is played up to seven times, and fewer if it is long.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from itertools import islice
from random import Random
from typing import NamedTuple

from askjury.engine.errors import Halt, Mistake
from askjury.engine.protocol.player import Rejected
from askjury.engine.protocol.recording_channel import RecordingChannel
from askjury.engine.protocol.ruling import Verdict
from askjury.engine.protocol.tally import Tally
from askjury.engine.protocol.tape import Tape, Unfit
from askjury.engine.protocol.transcript import Transcript
from askjury.engine.protocol.transports import Transport
from askjury.engine.settings import Interactive
from askjury.engine.testdata.instances import Instance, Round, rehearse, spelled

from .other_secrets import SecretSupply, afresh, keeping, moved, varied
from .random_player import play_at_random
from .repeating import play_own_round

_DECOYS, _DRAWS, _WORK = 6, 40, 200_000
SEVERAL = "it is more than one move; send the first alone, and wait for the reply"


class Said(NamedTuple):
    """What a player said in one go."""

    text: bytes
    is_prompted: bool
    """Whether the jury had spoken just before."""


def _said_in(transcript: Transcript) -> list[Said]:
    turns: list[tuple[list[bytes], bool]] = []
    last = b""
    for line in transcript.data.splitlines(keepends=True):
        if line.startswith(b">"):
            if last != b">":
                turns.append(([], last == b"<"))
            turns[-1][0].append(line[1:])
        last = line[:1]
    return [Said(b"".join(lines), is_prompted) for lines, is_prompted in turns]


def in_two(move: bytes) -> list[bytes]:
    """Cut before its last token. A jury that replies to the first part has heard a whole move."""
    cut = len(move.rstrip()) - len(b"".join(move.rsplit(None, 1)[-1:]))
    return [part for part in (move[:cut], move[cut:]) if part]


class Decoys:
    """For a game whose latest case has this number, or 0."""

    def __init__(
        self, problem: Interactive, rounds: Sequence[Round], case: int, has_public_rules: bool
    ) -> None:
        """With `has_public_rules`, no reader or budget can see the secret."""
        self._problem, self._rounds = problem, rounds
        self._index = max(case - 1, 0) if problem.cases else 0
        self._own = rounds[self._index]
        self._case, self._has_public_rules = case, has_public_rules

    @property
    def _cases(self) -> set[int]:
        """Those whose secrets are varied."""
        return {entry.call.case for entry in self._own.secrets()} & {0, self._case or 1}

    @property
    def _is_needed(self) -> bool:
        return not self._has_public_rules and bool(self._cases)

    def refusal(self, earlier: Sequence[Said], move: Said) -> str:
        """Why this is not one legal move. Nothing if it is, or if that depends on the secret."""
        why, is_tried = self._fault(earlier, move, is_one_move=True)
        return why if is_tried or why in ("", SEVERAL) else "it is not one whole, legal move"

    def agree(self, game: Transcript) -> bool:
        """Whether the reason for this game's PE or QLE is public."""
        if not self._is_needed:
            return True
        if game.is_cut:
            return False
        *earlier, last = _said_in(game) or [Said(b"", False)]
        why, is_tried = self._fault(earlier, last, is_one_move=False)
        return bool(why) and is_tried

    def budgets(self) -> dict[str, float]:
        """Those that random games of the case all show. The jury's own secret has no say."""
        drawn = filter(None, self._fresh()) if self._is_needed else [self._own] * _DECOYS
        seen: dict[str, set[float]] = {}
        for number, decoy in enumerate(islice(drawn, _DECOYS)):
            for seed in range(3 * number, 3 * number + 3):
                game = play_at_random(self._problem, Instance((decoy,), False), seed)
                for kind, most in game.budgets.items():
                    seen.setdefault(kind, set()).add(most)
        return {kind: min(values) for kind, values in seen.items() if len(values) == 1}

    def digest(self) -> bytes:
        """Of all that `budgets` depends on: the round without the secrets that are varied."""
        own, cases = self._own, self._cases if self._is_needed else ()
        kept = [each for each in own.entries if not (each.call.secret and each.call.case in cases)]
        return sha256(f"{own.choices.text()}{spelled(kept)}".encode()).digest()

    def _fault(self, earlier: Sequence[Said], move: Said, is_one_move: bool) -> tuple[str, bool]:
        """The fault that all games find, if any, and whether two decoys were among them."""
        script = partial(_Script, earlier, move, is_one_move, {})
        own = self._played(self._own, script())
        if own == "" or not self._is_needed:
            return own or "", True
        length = sum(len(each.text) for each in (*earlier, move)) // 2
        most = min(_DECOYS, _WORK // (1 + length + sum(each.length for each in self._rounds)))
        games = (self._played(each, script()) for each in islice(self._different(), most))
        found = [why for why in games if why is not None]
        faults = {*found, own} - {None}
        return (faults.pop() or "") if len(faults) == 1 else "", len(found) > 1

    def _different(self) -> Iterator[Round]:
        """Fresh secrets. Where a `require` refuses those, small changes to the jury's own.

        The jury's own is not skipped if it is drawn, or the choice of decoys would tell of it.
        """
        own, rng, seen = self._own, Random(0), []

        def candidates() -> Iterator[Round | None]:
            is_refused = False
            for decoy in self._fresh():
                is_refused |= not decoy
                yield decoy
            if is_refused:
                yield own
                for _ in range(self._draws):
                    yield self._under(keeping(moved(own, own, self._cases, rng) or own.secrets()))

        for decoy in filter(None, candidates()):
            if decoy.entries not in seen:
                seen.append(decoy.entries)
                yield decoy

    @property
    def _draws(self) -> int:
        return min(_DRAWS, _WORK // self._own.length + 1)

    def _fresh(self) -> Iterator[Round | None]:
        rng = Random(0)
        return (self._under(afresh(self._own, self._cases, rng)) for _ in range(self._draws))

    def _under(self, secrets: SecretSupply) -> Round | None:
        """The jury's own round with these, unless it refuses them."""
        public = [entry for entry in reversed(self._own.entries) if not entry.call.secret]
        with suppress(Unfit, Mistake, Exception):
            tape = Tape(varied(public, secrets), self._problem.groups, {}, self._own.choices)
            return rehearse(self._problem, tape)
        return None

    def _played(self, secret: Round, script: _Script) -> str | None:
        """What is wrong with the last move. None if the game does not get that far."""
        problem, rounds = self._problem, [*self._rounds]
        rounds[self._index] = secret
        channel = RecordingChannel(script, lambda: None, exact_lines=problem.exact_lines)
        player = problem.player_on(channel)
        script.tally = player.tally
        player.forgive(Verdict.WA, *([Verdict.QLE] if script.is_one_move else []))
        why = ""
        try:
            if problem.cases:
                player.tell(len(rounds))
            for index in range(len(rounds)):
                play_own_round(problem, rounds, index, player)
            player.finish()
        except _Ended as ended:
            why = str(ended)
        except Rejected as rejection:
            why = rejection.why
            if script.is_one_move and channel.ending:
                why = SEVERAL
            elif script.is_one_move and rejection.kind == "lacks":
                has_begun = channel.messages > player.tally.messages_before
                why = f"it is only a part of a move: {why} must follow" if has_begun else ""
        except (Halt, Exception):  # The jury may well fail on what it would have rejected.
            pass
        return why if script.has_arrived else None


class _Ended(Halt):
    """With the fault of the last move, if any."""


class _Script(Transport):
    """Says the moves whatever the replies are, as long as one comes where one came."""

    tally: Tally

    def __init__(
        self, earlier: Sequence[Said], move: Said, is_one_move: bool, cases: dict[int, int]
    ) -> None:
        """The first game notes in `cases` where each move comes. A decoy that is in another case by
        then drops out, or that case's secret would have a say."""
        self._cases = cases
        self._moves, self.is_one_move = [move, *reversed(earlier)], is_one_move
        self._rest: list[bytes] = []
        self._again = self._is_over = self.has_arrived = False

    def exchange(self, due: bytes) -> bytes:
        if self.has_arrived:
            if self.is_one_move and (due or self._is_over):
                raise _Ended(SEVERAL if self._rest else "")
            return self._rest.pop() if self._rest else b""
        if self._again:
            return b""
        text, is_prompted = self._moves.pop()
        case = self._cases.setdefault(len(self._moves), self.tally.case)
        if self._is_over or case != self.tally.case or (bool(due) != is_prompted and text):
            raise _Ended
        self.has_arrived = not self._moves
        if self.has_arrived and self.is_one_move:
            # Line by line, or a fault of a second move could tell of the reply to the first.
            text, *rest = (line for part in in_two(text) for line in part.splitlines(keepends=True))
            self._rest = rest[::-1]
        return text

    def expect_end(self, again: bool) -> None:
        self._again, self._is_over = again, True

    def restart(self) -> None:
        self._again = self._is_over = False
