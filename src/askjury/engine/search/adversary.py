"""An adversary for any jury function: it gives the reply that most fitting secrets give.

Invariant: every secret of the crowd gives each line that has been sent. Where the secrets are few,
the crowd is all of them. Else it is a sample, refilled after each line by near moves, which are
tried on the whole dialogue. One hidden integer is kept as `Ranges`, as long as the replies follow
any. It prefers a secret that rejects to one that goes on, and that to one that accepts; of those,
the lowest score. Where the jury chooses, a member splits into one for each option.

Cost: a trial for each secret and line, so quadratic in the game's length. Each line may take a
share of the work that is left. When that no longer pays for a choice, one secret plays on.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from random import Random

from askjury.engine.errors import Mistake
from askjury.engine.protocol.engine_player import EnginePlayer
from askjury.engine.protocol.recording_channel import RecordingChannel

from .other_secrets import afresh, keeping, moved
from .playback import Turn
from .ranges import Ranges
from .trials import Bench, Fate, TooMany, Trial

WORK = 2_000_000
_LISTED = 5040  # Secrets that make up a crowd by themselves, at most.
_CROWD, _MOVES_A_LINE = 64, 160
_BRANCHES = 4  # Ways in which one member may go on, where the jury chooses.
_LINES_AHEAD = 8  # A line may take this share of the work that is left.
UNREPEATABLE = (
    "the jury keeps state between calls, or reads a clock: it does not repeat itself on the same"
    " test and dialogue; keep no global variable or cache that depends on the test or the game"
)


class DerivedAdversary:
    """For one round. The bench's turns are its own list, which it fills."""

    def __init__(self, bench: Bench, heard: list[Turn], work: int, rng: Random) -> None:
        self._bench, self._heard, self._work, self._rng = bench, heard, work, rng
        self._cases = {entry.call.case for entry in bench.own.secrets()}
        self._whole = False  # Whether the crowd has every secret that fits.
        self._ranges: Ranges | None = None

    def play(self, recording: RecordingChannel, show: Callable[[EnginePlayer], None]) -> Trial:
        """Until it settles on a secret. `show` is told which player stands for the game."""
        own = self._bench.trial(keeping(self._bench.own.secrets()))
        if not own:
            raise Mistake(UNREPEATABLE)
        crowd = self._gathered(own) if _is_open(own) else [own]
        while _is_open(crowd[0]) and self._trials_due() > 1 and not recording.ended:
            if self._whole and len(crowd) == 1:
                break
            show(crowd[0].player)
            since = len(self._heard)
            if not (leader := self._after_a_line(recording, crowd[0])):
                break
            trials = self._trials_due()
            if self._ranges and not self._ranges.is_scattered:
                line = [word for turn in self._heard[since:] for word in turn.words or ()]
                crowd = self._ranges.narrowed(leader, line, trials)
                self._rng.shuffle(crowd)
            else:
                crowd = self._chosen(self._asked(leader, crowd, trials))
        return crowd[0]

    def _after_a_line(self, recording: RecordingChannel, leader: Trial) -> Trial | None:
        """A long line comes in parts, which only the leader hears one by one.

        None if the line is too long for the work that is left.
        """
        while True:
            self._hear(recording, leader.due)
            if self._trials_due() <= 1:
                return None
            leader = self._again(leader)
            if leader.due or not (recording.open_line and _is_open(leader)):
                return leader

    def _again(self, member: Trial) -> Trial:
        """On the dialogue as it is now."""
        if not (trial := self._bench.trial(keeping(member.round.secrets()), member.round.choices)):
            raise Mistake(UNREPEATABLE)
        return trial

    def _trials_due(self) -> int:
        bench = self._bench
        return (self._work - bench.work) // _LINES_AHEAD // bench.cost(len(self._heard) + 1)

    def _gathered(self, own: Trial) -> list[Trial]:
        """Secrets that open as the test's own does."""
        bench, others = self._bench, None
        if bench.how_many(self._cases) <= min(_LISTED, self._trials_due()):
            with suppress(TooMany):
                others, self._whole = list(bench.every(self._cases, _LISTED)), True
        if others is None:
            self._ranges = Ranges.of(bench, self._rng)
            if self._ranges:
                return [own]
            draws = range(min(_CROWD, self._trials_due()))
            others = [bench.trial(afresh(bench.own, self._cases, self._rng)) for _ in draws]
        alike = [each for each in others if each and _is_open(each) and each.due == own.due]
        return list({each.key: each for each in (own, *alike)}.values())

    def _hear(self, recording: RecordingChannel, due: str) -> None:
        was_open = recording.open_line
        words = recording.turn(due)
        while not (words or recording.ended or recording.open_line != was_open):
            words = recording.turn("")
        self._heard.append(
            Turn(due, None if recording.ended else words, recording.messages, recording.open_line)
        )

    def _asked(self, leader: Trial, before: list[Trial], trials: int) -> list[Trial]:
        """What the crowd and its newcomers make of the latest line, which `leader` has heard."""
        bench, rng = self._bench, self._rng
        others = before if leader.taken else before[1:]
        if len(others) >= trials:
            others, self._whole = rng.sample(others, trials // 2), False
        crowd = [leader, *others]
        # One that would have spoken in the middle of the line drops out.
        branches = (bench.lines(keeping(each.round.secrets()), each.taken) for each in others)
        again = (trial for lines in branches for trial in islice(lines, _BRANCHES))
        asked = {trial.key: trial for trial in (leader, *again) if trial}
        rounds = [member.round for member in crowd]
        for _ in range(0 if self._whole else min(_MOVES_A_LINE, trials - len(crowd))):
            if len(asked) >= max(_CROWD, len(crowd)) + 4:
                break
            secrets = moved(start := rng.choice(rounds), rng.choice(rounds), self._cases, rng)
            is_new = secrets and tuple(entry.value for entry in secrets) not in asked
            if secrets and is_new and (trial := bench.trial(keeping(secrets), start.choices)):
                asked[trial.key] = trial
                rounds.append(trial.round)
        return list(asked.values())

    def _chosen(self, trials: list[Trial]) -> list[Trial]:
        groups = defaultdict(list)
        for trial in trials:
            groups[trial.reaction].append(trial)
        best = min((result, -len(group)) for (result, *_), group in groups.items())
        tied = [group for (result, *_), group in groups.items() if (result, -len(group)) == best]
        crowd = self._rng.choice(tied)
        self._rng.shuffle(crowd)
        return crowd if self._whole else crowd[:_CROWD]


def _is_open(trial: Trial) -> bool:
    return trial.fate is Fate.GOES_ON and not trial.playback.ending
