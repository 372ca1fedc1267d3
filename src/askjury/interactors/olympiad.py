"""The juries of olympiad tasks: a manager on FIFOs, or a grader that is part of the solution."""

import dataclasses
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from askjury.building.program import Program
from askjury.engine.errors import InputError
from askjury.engine.protocol.ruling import Ruling, Verdict
from askjury.engine.protocol.transcript import KEPT_BYTES
from askjury.engine.text import number
from askjury.judging.facts import Facts
from askjury.judging.juries import GameMaster, Report
from askjury.judging.olympiad.fifos import Wiring
from askjury.judging.olympiad.grader_game import MAX_OUTPUT_BYTES, FileNames, play_with_grader
from askjury.judging.olympiad.manager_game import play_with_manager
from askjury.judging.transcript_log import TranscriptLog
from askjury.judging.watch_buffer import Tape, Voice
from askjury.system.exits import Exit
from askjury.system.limits import Limits
from askjury.system.native import EXTRA_FILES, Streams, spawn, with_settings
from askjury.system.tools import MEMORY_MIB, unix_text

from .interactor import Interactor
from .outcomes import check, compare, first_line, read_outcome
from .reports import fault


@dataclass(frozen=True, kw_only=True)
class OlympiadJury(Interactor, GameMaster):
    groups: tuple[str, ...] | None = None

    def report(self, exit: Exit, folder: Path) -> Report:
        return self._placed(super().report(exit, folder))

    def _placed(self, report: Report) -> Report:
        return dataclasses.replace(report, groups=self.groups, failed_score=0.0)

    def _check(self, folder: Path, seconds: float) -> Report:
        if self.recording:
            return Report(Ruling(Verdict.AC))
        files = [*self.test_files(folder), str(self.output_file(folder))]
        if self.checker:
            return self._placed(check(self.checker, files, folder, seconds))
        return self._placed(compare(Path(files[1]), Path(files[2])))


@dataclass(frozen=True, kw_only=True)
class GraderJury(OlympiadJury):
    program: Program = Program(())  # noqa: RUF009 (it is frozen)
    """Empty: the grader is linked into the solution, so no jury process runs."""
    names: FileNames = FileNames()  # noqa: RUF009
    needs_answer = True

    def start(self, streams: Streams, folder: Path) -> int:
        raise InputError("this task cannot be played by hand: its grader calls a function")

    def run_game(
        self, solution: Program, scratch: Path, folder: Path, limits: Limits, tape: Tape | None
    ) -> Facts:
        if tape:
            tape.remark("the grader's calls pass through no pipe, so only standard error shows")
        input, output = unix_text(self.input, folder / "input"), self.output_file(folder)
        facts = play_with_grader(solution, scratch, self.names, input, output, limits, tape)
        if log := self.transcript_log(folder):
            for voice, file in ((Voice.JURY, input), (Voice.SOLUTION, output)):
                with file.open("rb") as opened:
                    if data := opened.read(KEPT_BYTES):
                        log.add(voice, data)
            log.finish()
        return facts

    def interpret(self, exit: Exit, folder: Path) -> Report:
        return Report(Ruling(Verdict.AC), check=partial(self._check, folder))

    def _check(self, folder: Path, seconds: float) -> Report:
        report = super()._check(folder, seconds)
        if not self.names.output or self.output_file(folder).stat().st_size:
            return report
        unwritten = (
            f"nothing was written to {self.names.output};"
            ' for standard streams, task.yaml needs `infile: ""` and `outfile: ""`'
        )
        if self.recording:  # Every solution would match an empty answer.
            return fault(unwritten)
        if report.ruling.verdict is not Verdict.WA:
            return report
        ruling = Ruling(Verdict.WA, f"{report.ruling.message}\n{unwritten}")
        return dataclasses.replace(report, ruling=ruling)


@dataclass(frozen=True, kw_only=True)
class ManagerJury(OlympiadJury):
    """`MANAGER from to ...`, with the test as its standard input and as input.txt."""

    wiring: Wiring = Wiring()  # noqa: RUF009 (it is frozen)
    checker_s: float = Limits.jury_s

    def start(self, streams: Streams, folder: Path) -> int:
        """For a person, whose two pipes stand in for the FIFOs."""
        if self.wiring.processes > 1 or not self.wiring.standard:
            raise InputError(
                "this task cannot be played by hand: that needs one process on standard streams"
            )
        return self._spawn(EXTRA_FILES, streams.stderr, folder, streams[:2])

    def launch(self, fifos: Sequence[Path], errors: int, folder: Path) -> int:
        return self._spawn(list(map(str, fifos)), errors, folder)

    def _spawn(
        self, fifos: Sequence[str], errors: int, folder: Path, extra: Sequence[int] = ()
    ) -> int:
        cwd, output = self.program.set_up_cwd(folder / "work"), self.output_file(folder)
        shutil.copyfile(unix_text(self.input, folder / "input"), cwd / "input.txt")
        launcher = with_settings(file_bytes=MAX_OUTPUT_BYTES)
        command = [*launcher, *self.program.command(MEMORY_MIB), *fifos, *self.arguments]
        with (cwd / "input.txt").open("rb") as stdin, output.open("wb") as stdout:
            streams = Streams(stdin.fileno(), stdout.fileno(), errors)
            return spawn(command, streams, cwd, MEMORY_MIB, extra)

    def has_rejected(self, folder: Path) -> bool:
        return not self.checker and (number(first_line(self.output_file(folder))) or 0) <= 0

    def run_game(
        self, solution: Program, scratch: Path, folder: Path, limits: Limits, tape: Tape | None
    ) -> Facts:
        log = self.transcript_log(folder)
        recorder = _Recorder(log, tape) if log or tape else None
        try:
            return play_with_manager(solution, scratch, self, folder, limits, recorder, tape)
        finally:
            if log:
                log.finish()

    def interpret(self, exit: Exit, folder: Path) -> Report:
        if self.checker and not exit.code:  # At once, as its rejection may precede a crash.
            return self._check(folder, self.checker_s)
        return read_outcome(exit, self.output_file(folder), "manager")


class _Recorder:
    """A transcript has one solution at a time, so a change of process is shown as a new run."""

    def __init__(self, log: TranscriptLog | None, tape: Tape | None) -> None:
        self._log, self._tape, self._process = log, tape, 0

    def __call__(self, process: int, voice: Voice, data: bytes) -> None:
        log, tape = self._log, self._tape
        if process != self._process:
            self._process = process
            if log:
                log.restart()
            if tape:
                tape.remark(f"process {process}")
        if log:
            log.add(voice, data)
        if tape:
            tape.add(voice, data)
            tape.turns += 1
