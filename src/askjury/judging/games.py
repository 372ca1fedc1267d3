"""Playing a program on one test, and on many at once."""

import dataclasses
import tempfile
from collections import deque
from collections.abc import Callable, Generator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from askjury.building.program import Program
from askjury.engine.errors import InputError, JuryError
from askjury.engine.protocol.ruling import Verdict
from askjury.system.limits import Limits
from askjury.system.workers import run_alone, run_jobs

from .juries import Jury
from .one_test import OneTest
from .records import Keep, Record
from .results import TestResult
from .watch_buffer import Audience, Tape, Voice

Progress = Callable[[int, int], object]
"""Told how many of how many are done, first with none done."""


def no_progress(done: int, total: int) -> None:
    pass


@dataclass(frozen=True)
class Setup:
    """What one test gives the solution, besides its input."""

    arguments: tuple[str, ...] = ()
    files: Path | None = None

    def applied(self, program: Program) -> Program:
        if self.files and program.cwd:
            raise InputError(f"{self.files}: a command after -- cannot be given these files")
        files = (*program.files, self.files) if self.files else program.files
        return dataclasses.replace(program, words=program.words + self.arguments, files=files)


@dataclass(frozen=True)
class Games:
    """How one program plays."""

    program: Program
    limits: Limits
    keep: Keep = Keep.RESULT
    setups: Mapping[str, Setup] = dataclasses.field(default_factory=dict)
    """By test name."""
    jobs: int | None = None
    audience: Audience | None = None
    """With one, `play_all` plays a test at a time before it."""
    diagnosed: dict[bool, TestResult] = dataclasses.field(default_factory=dict)
    """What was experimented on, by whether it deadlocked. Copies share it, so a run pays once."""

    def play_all(
        self, juries: Mapping[str, Jury], progress: Progress = no_progress, fail_fast: bool = False
    ) -> Generator[Record, None, None]:
        """In the order of the tests, whichever ends first."""
        awaited, early = deque(juries), {}
        progress(0, len(juries))
        if self.audience:
            games = ((name, self.play_watched(name, jury)) for name, jury in juries.items())
        else:
            games = run_jobs(partial(self._for_worker()._play_one_of, juries), juries, self.jobs)
        with closing(games) as finished:
            for done, (name, record) in enumerate(finished, 1):
                progress(done, len(juries))
                early[name] = record
                while awaited and awaited[0] in early:
                    name = awaited.popleft()
                    record = self._diagnosed_once(early.pop(name), juries[name])
                    yield record
                    if fail_fast and record.failed:
                        return

    def _for_worker(self) -> "Games":
        """The audience stays in this process."""
        return dataclasses.replace(self, audience=None)

    def _play_one_of(self, juries: Mapping[str, Jury], name: str) -> Record:
        return self.play(name, juries[name])

    def _diagnosed_once(self, record: Record, jury: Jury) -> Record:
        """Once the jury is shown to cause deadlocks, none of them counts against the solution."""
        if record.needs_diagnosis and (deadlocked := record.deadlocked) not in self.diagnosed:
            record = self.diagnose(record, jury)
            self.diagnosed[deadlocked] = record.result
        if record.deadlocked and (first := self.diagnosed[True]).verdict is Verdict.JE:
            cause = (
                f"The jury caused the deadlock on test {first.name}, so this one does not count."
            )
            return record.explained(cause, by_jury=True)
        return record

    def diagnose(self, record: Record, jury: Jury) -> Record:
        """The same record, with what experiments on its test have found."""
        from .diagnosis import diagnose

        name = record.result.name
        program = self.setups.get(name, Setup()).applied(self.program)
        work = partial(diagnose, record, program, jury, self.limits, partial(_replay, name))
        with suppress(InputError, JuryError):  # The verdict stands, whatever goes wrong here.
            return run_alone(work)
        return record

    def play_watched(
        self, name: str, jury: Jury, wanted: Verdict | None = None, tries: int = 1
    ) -> Record:
        """The audience sees one game: the first with the `wanted` verdict, or else the last try."""
        audience = self.audience
        assert audience
        audience.begin(name)
        for left in reversed(range(tries)):
            with tempfile.TemporaryDirectory() as folder:
                tape = Tape(Path(folder, "tape"))
                show = partial(tape.play_to, audience)
                work = partial(self._for_worker()._play_taped, name, jury, tape)
                record, remarks = run_alone(work, meanwhile=None if left else show)
                if record.deadlocked and not jury.is_referee:  # Its verdict may yet become JE.
                    record = self._diagnosed_once(record, jury)
                if not left or record.result.verdict is wanted:
                    show()
                    break
        if wanted and record.result.verdict is not wanted:
            remarks.append(f"played again, it did not end in {wanted}")
        audience.hear([(Voice.JUDGE, remark.encode()) for remark in remarks])
        audience.end(record.result)
        return record

    def _play_taped(self, name: str, jury: Jury, tape: Tape) -> tuple[Record, list[str]]:
        """With last remarks. They do not go on the tape, which may be full."""
        with closing(tape):
            record = self.play(name, jury, tape)
        remarks = [f"the rest of the game is not shown: {tape.cut}"] if tape.cut else []
        if tape.skewed:
            watched, record = record.result.verdict, self.play(name, jury)
            if record.result.verdict is not watched:
                remarks.append(
                    f"this {watched} may be due to watching; the verdict is from a game without"
                )
        return record, remarks

    def play(self, name: str, jury: Jury, tape: Tape | None = None) -> Record:
        """Call this in a worker only."""
        program = self.setups.get(name, Setup()).applied(self.program)
        test = OneTest(program, self.limits, tape)
        return test.record(name, jury, test.passes(jury.keeping(self.keep)))


def _replay(name: str, program: Program, jury: Jury, limits: Limits, tape: Tape) -> TestResult:
    return Games(program, limits).play(name, jury, tape).result
