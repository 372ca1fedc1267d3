"""An adversary that the problem's author has written.

Idea: the jury is called twice. The first call has the adversary's first secret. It reads and checks
the queries, and each `player.reply` sends the adversary's reply in place of its own. That call
stops before the jury ends the round or tells anything else. The second call has the adversary's
last secret. It must give every reply that was sent, and then it plays on.

Invariant: the verdict comes from the second call alone, so it is that of a fixed test.

Cost: the dialogue is read twice.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

from askjury.engine.errors import Halt, Illegal, JuryError
from askjury.engine.protocol.channel import Channel
from askjury.engine.protocol.engine_player import EnginePlayer
from askjury.engine.protocol.player import Rejected
from askjury.engine.protocol.recording_channel import RecordingChannel
from askjury.engine.protocol.tape import Call, Tape, Unfit
from askjury.engine.settings import Interactive
from askjury.engine.testdata.instances import Round, RoundSums, rehearse
from askjury.engine.text import quote

from .other_secrets import varied
from .playback import Diverged, Playback, Resumed, Turn
from .repeating import play_own_round


class LeavesGroup(JuryError):
    """A secret is valid, but takes its test out of a group."""


def with_secret(
    problem: Interactive, own: Round, others: RoundSums, secret: Any, source: str
) -> Round:
    """The round with a secret that `source` made: one value, or a list of one for each call."""
    several = len(own.secrets()) != 1 and isinstance(secret, (list, tuple))
    values = list(secret)[::-1] if several else [secret]

    def choice(call: Call, place: int) -> Any:
        if not values:
            raise Unfit("it has too few values")
        value = call.domain.adopt(given := values.pop())
        if value is None or not call.domain.holds(value):
            raise Unfit(f"the jury's call on `test.secret` refuses {quote(repr(given))}")
        return value

    totals, ruled_out = others.without(own)
    public = [entry for entry in reversed(own.entries) if not entry.call.secret]
    try:
        made = rehearse(problem, Tape(varied(public, choice), problem.groups, totals, own.choices))
        if values or public:
            raise Unfit("it has too many values" if values else "")
    except (Unfit, Illegal) as fault:
        why = str(fault) or "it does not go with the test's public values"
        raise JuryError(f"{source} made an invalid secret: {why}") from None
    if left := made.ruled_out - own.ruled_out - ruled_out:
        raise LeavesGroup(f"{source} made a secret outside the test's group {quote(min(left))}")
    return made


def misfit(source: str, turns: Sequence[Turn], at: int, messages_before: int) -> JuryError:
    """The error for a secret under which the jury does not say what it said before this turn."""
    query = turns[at - 1].messages - messages_before if at else 0
    said = quote(" ".join(turns[min(at, len(turns) - 1)].due.split()))
    what = f"the reply {said} to query {query}" if query > 0 else "the opening message"
    return JuryError(f"{source} made a secret that contradicts {what}")


class _MustSettle(Halt):
    """The jury is about to do something that may depend on its secret."""


class _Recorder(Channel):
    """The channel of the first call. It sends only the opening and the adversary's replies."""

    def __init__(self, recording: RecordingChannel) -> None:
        self._recording, self.turns = recording, list[Turn]()
        self.ended, self.open_line = recording.ended, recording.open_line
        self.unsent_replies = 0

    def turn(self, due: str) -> list[str]:
        return self.turn_after([due] if due else [])

    def turn_after(self, due: list[str]) -> list[str]:
        if self.ended:
            return []
        if self.turns or self.unsent_replies:
            self.unsent_replies -= len(due)
            if self.unsent_replies < 0:
                raise _MustSettle
        recording, text = self._recording, "".join(due)
        words = recording.turn_after(due)
        self.ended, self.open_line, self.unfinished = (
            recording.ended,
            recording.open_line,
            recording.unfinished,
        )
        self.turns.append(
            Turn(
                text, None if recording.ended else words[:], recording.messages, recording.open_line
            )
        )
        return words

    @property
    def messages(self) -> int:
        return self._recording.messages

    @property
    def progress(self) -> int:
        return self._recording.progress

    @property
    def stalled(self) -> bool:
        return self._recording.stalled

    def end_token(self) -> list[str]:
        words = self._recording.end_token()
        self.turns.append(Turn("", words[:], self.messages, open_line=True))
        return words

    def end_message(self, rest: list[str]) -> None:
        if rest and (words := self.turns[-1].words):
            del words[: len(rest)]
        self._recording.end_message(rest)

    def expect_end(self, again: bool) -> None:
        raise _MustSettle


class OwnAdversary:
    """For one round, whose secret it replaces in `rounds`."""

    def __init__(
        self, problem: Interactive, name: str, rounds: list[Round], index: int, others: RoundSums
    ) -> None:
        self._problem, self._name, self._others = problem, name, others
        self._rounds, self._index = rounds, index
        self._source = f"the adversary {quote(name)}"

    @contextmanager
    def playing(
        self,
        player: EnginePlayer,
        recording: RecordingChannel,
        rng: Random,
        show: Callable[[EnginePlayer], None],
    ) -> Iterator[Channel]:
        """Makes the first call. The block makes the second, on the channel that it is given.

        `show` is told which player stands for the game meanwhile.
        """
        before = recording.messages
        turns = self._first_call(player, recording, rng, show)
        show(player)
        heard = Playback(turns, 0, before)
        try:
            yield Resumed(heard, len(turns), recording)
        except Diverged:
            raise misfit(self._source, turns, heard.at, before) from None
        except Rejected:
            if unsaid := [at for at in range(heard.at, len(turns)) if turns[at].due]:
                raise misfit(self._source, turns, unsaid[0], before) from None
            raise
        if heard.at < len(turns):
            raise misfit(self._source, turns, heard.at, before)

    def _first_call(
        self,
        player: EnginePlayer,
        recording: RecordingChannel,
        rng: Random,
        show: Callable[[EnginePlayer], None],
    ) -> list[Turn]:
        own = self._rounds[self._index]
        adversary = self._problem.adversaries[self._name](*own.public_values(), rng)
        recorder = _Recorder(recording)

        def reply(kind: str, arguments: Any, _: Any) -> Any:
            recorder.unsent_replies += 1
            return adversary.reply(kind, arguments)

        def take_its_secret() -> None:
            secret = adversary.secret()
            made = with_secret(self._problem, own, self._others, secret, self._source)
            self._rounds[self._index] = made

        stand_in = player.continued(recorder)
        stand_in.on_reply = reply
        show(stand_in)
        take_its_secret()
        with suppress(Rejected, _MustSettle):
            play_own_round(self._problem, self._rounds, self._index, stand_in)
        take_its_secret()
        self._others.add(own, -1)
        self._others.add(self._rounds[self._index], 1)
        return recorder.turns
