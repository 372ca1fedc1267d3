"""Why a game fell silent, found by experiment.

The failed test is played again, at most eight times, under limits cut down to what it used. These
games add words to its message. They change the verdict only to JE, if the jury's output never left.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Protocol, runtime_checkable

from askjury.building.program import Program
from askjury.engine.protocol.ruling import Verdict
from askjury.engine.text import quote
from askjury.system.isolation import Restless
from askjury.system.limits import Limits
from askjury.system.native import kill_all_children, unbuffering

from ..juries import GameMaster, Jury
from ..records import Record
from ..results import TestResult
from ..watch_buffer import Deadlock, Tape, Voice
from . import experiments
from .advice import in_words
from .causes import Cause, Culprit, Diagnosis
from .dialogue import Dialogue, Enough

_LONGEST_CPU_S, _LONGEST_WALL_S = 10, 30  # A longer game is not played again.
_SMALLEST_BLOCK = 256
_REJECTIONS = (Verdict.WA, Verdict.PE, Verdict.QLE)
_OWN_BUFFERS = ("java", "kotlin", "javascript", "rust", "go")  # No setting switches these off.
# Runs a command for $0 seconds. The files that it was given are read-only.
_LIST_FILES = """exec 3<&0; "$@" <&3 >/dev/null & sleep "$0"
for file in *; do [ -f "$file" ] && [ -w "$file" ] && printf '%s\\n' "$file"; done"""

Play = Callable[[Program, Jury, Limits, Tape], TestResult]


@runtime_checkable
class Foreign(Protocol):
    """A jury that is a program, and so can have the same faults as a solution."""

    @property
    def program(self) -> Program: ...

    def with_program(self, program: Program) -> Jury: ...


def diagnose(record: Record, program: Program, jury: Jury, limits: Limits, play: Play) -> Record:
    """The record of a failed game, with what is found. Call this in a worker only."""
    result = record.result
    if result.cpu_s > _LONGEST_CPU_S or result.wall_s > _LONGEST_WALL_S:
        return record
    cpu_s, jury_s = 3 * result.cpu_s + 0.5, 3 * result.wall_s + 2
    brief = replace(limits, cpu_s=min(limits.cpu_s, cpu_s), jury_s=min(limits.jury_s, jury_s))
    case = _Investigation(program, jury, brief, play)
    found = case.of_deadlock() if record.deadlocked else None
    # Output that never comes out may as well have gone to the file.
    is_open = not found or found.cause is None or found is experiments.RAN_MUTE
    if is_open and (record.new_files or record.hides_files):
        found = case.of_files(record.new_files, result.wall_s) or found
    if not found:
        return record
    language = case.jury_language if found.culprit is Culprit.JURY else program.language
    called = "manager" if isinstance(jury, GameMaster) else "interactor"
    # The evidence may quote the jury's ruling.
    advice = in_words(found._replace(evidence="an experiment shows it"), language, called)
    words = in_words(found, language, called)
    return record.explained(words, found.clears_solution, advice if found.cause else "")


class _Investigation:
    def __init__(self, program: Program, jury: Jury, limits: Limits, play: Play) -> None:
        self._program, self._jury, self._limits, self._play = program, jury, limits, play
        self.jury_language = jury.program.language if isinstance(jury, Foreign) else ""
        self._first, self._stubbed = Dialogue(), False
        self._reaction: experiments.Reaction | None = None

    def of_files(self, names: Sequence[str], wall_s: float) -> Diagnosis | None:
        if self._first_words(self._program) or (self._reaction and self._reaction.output):
            return None
        if not names:  # The sandbox's folder ends with it, so it is listed from inside.
            launcher = "/bin/sh", "-c", _LIST_FILES, f"{2 * wall_s + 0.2:.1f}"
            names = self._first_words(replace(self._program, launcher=launcher)).splitlines()
        if not names:
            return None
        evidence = f"it made {quote(names[0])}, and wrote nothing to the jury"
        return Diagnosis(evidence, Cause.WRITES_TO_A_FILE)

    def _first_words(self, program: Program) -> str:
        dialogue = Dialogue(stop_when=lambda heard: bool(heard.said[Voice.SOLUTION]))
        self._replay(program, self._jury, dialogue)
        return dialogue.said[Voice.SOLUTION].decode(errors="replace")

    def of_deadlock(self) -> Diagnosis:
        found, result = self._at_deadlock(self._first, self._experiment)
        if found is None:
            return Diagnosis("played again, the game did not stop in the same way")
        if found.cause is Cause.NO_LINE_END:
            found = self._with_ruling(found, result)
        elif found.cause is not Cause.READS_TO_THE_END:
            found = self._with_spaces() or found
        if found.cause is None:
            found = self._without_buffers() or self._with_opening() or found
        if self._stubbed and found.culprit is Culprit.SOLUTION:
            return found._replace(culprit=Culprit.STUB)
        return found

    def _experiment(self, deadlock: Deadlock) -> Diagnosis:
        dialogue, self._stubbed = self._first, deadlock.stubbed
        open_line = dialogue.open_line(Voice.SOLUTION)
        # A long line may have been cut by a full buffer, and then the jury must get its real end.
        is_cut = (
            dialogue.speaker is Voice.SOLUTION and len(open_line) >= experiments.SMALLEST_BUFFER
        )
        if not is_cut and (found := experiments.give_line_end(deadlock, dialogue)):
            return found
        if dialogue.speaker is Voice.SOLUTION and not is_cut:
            if isinstance(self._jury, Foreign):
                return experiments.probe_jury(deadlock, dialogue, self.jury_language)
            return Diagnosis("the jury has read all that the solution wrote, and needs more")
        found, self._reaction = experiments.probe_solution(
            deadlock, dialogue, self._program.language
        )
        if is_cut and found.cause is None and len(self._reaction.messages) < 2:
            return experiments.give_line_end(deadlock, dialogue) or found
        if dialogue.speaker is None and found.cause is None:
            return Diagnosis("neither side has written anything")
        return found

    def _with_ruling(self, found: Diagnosis, result: TestResult | None) -> Diagnosis:
        """The line may be wrong as well."""
        if found.culprit is Culprit.JURY or not result or result.verdict not in _REJECTIONS:
            return found
        why = result.message.partition("\n")[0]
        return found._replace(evidence=f"{found.evidence}, and then ruled {result.verdict} ({why})")

    def _with_spaces(self) -> Diagnosis | None:
        """If it took much input to draw a word, the amount may be all that mattered."""
        reaction = self._reaction
        if not (reaction and reaction.output and reaction.given_bytes >= _SMALLEST_BLOCK):
            return None
        count = reaction.given_bytes
        return self._at_deadlock(Dialogue(), lambda at: experiments.give_spaces(at, count))[0]

    def _with_opening(self) -> Diagnosis | None:
        if self._first.speaker is not None or not isinstance(self._jury, Foreign):
            return None
        return self._at_deadlock(Dialogue(), experiments.draw_opening)[0]

    def _without_buffers(self) -> Diagnosis | None:
        evidence = "with its buffer switched off, the game got further"
        program, jury = self._program, self._jury
        if program.language not in _OWN_BUFFERS:  # noqa: SIM102
            if self._gets_further(_unbuffered(program), jury, Voice.SOLUTION):
                return Diagnosis(evidence, Cause.NO_FLUSH)
        if isinstance(jury, Foreign) and self.jury_language not in _OWN_BUFFERS:  # noqa: SIM102
            if self._gets_further(
                program, jury.with_program(_unbuffered(jury.program)), Voice.JURY
            ):
                return Diagnosis(evidence, Cause.NO_FLUSH, Culprit.JURY)
        return None

    def _gets_further(self, program: Program, jury: Jury, voice: Voice) -> bool:
        length = len(self._first.said[voice])
        dialogue = Dialogue(stop_when=lambda heard: len(heard.said[voice]) > length)
        dialogue.at_deadlock = _stop_replay  # What a side says once the other is killed is no news.
        self._replay(program, jury, dialogue)
        return dialogue.goes_beyond(self._first, voice)

    def _at_deadlock(
        self, dialogue: Dialogue, experiment: Callable[[Deadlock], Diagnosis | None]
    ) -> tuple[Diagnosis | None, TestResult | None]:
        """What the experiment finds, and the result of the game if the jury then ended it."""
        found: Diagnosis | None = None

        def conduct(deadlock: Deadlock) -> None:
            nonlocal found
            try:
                found = experiment(deadlock)
            except Restless:
                found = Diagnosis("given more input, a side neither ended nor waited again")
            if deadlock.jury.alive or not (found and found.cause is Cause.NO_LINE_END):
                raise Enough

        dialogue.at_deadlock = conduct
        result = self._replay(self._program, self._jury, dialogue)
        return found, result

    def _replay(self, program: Program, jury: Jury, dialogue: Dialogue) -> TestResult | None:
        with suppress(Enough):
            return self._play(program, jury, self._limits, dialogue)
        kill_all_children()
        return None


def _stop_replay(_: Deadlock) -> None:
    raise Enough


def _unbuffered(program: Program) -> Program:
    return replace(program, environment=(*program.environment, *unbuffering()))
