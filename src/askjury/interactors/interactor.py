"""A program from elsewhere as the jury of one test. Each convention has a module here."""

import dataclasses
import os
import tempfile
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from askjury.building.program import Program
from askjury.engine.errors import MachineError
from askjury.engine.protocol.transcript import Transcript
from askjury.judging.juries import Report
from askjury.judging.records import Keep
from askjury.judging.transcript_log import TranscriptLog
from askjury.system.exits import Exit
from askjury.system.native import Streams, spawn
from askjury.system.tools import MEMORY_MIB, unix_text

TRANSCRIPT = "game.interaction"


@dataclass(frozen=True, kw_only=True)
class Interactor(ABC):
    program: Program
    input: Path = Path(os.devnull)
    answer: Path = Path(os.devnull)
    arguments: tuple[str, ...] = ()
    recorded: bool = False
    """Whether the judge stands between the two sides, to write the transcript."""
    passes: int = 1
    """How many times at most the solution is run on this test."""
    passes_declared: bool = True
    """Else `passes` is only a bound, and the problem may well have one pass."""
    this_pass: int = 1
    checker: Program | None = None
    """It rules on what the game leaves in the output file."""
    recording: Path | None = None
    """Where to keep that output as the test's answer, instead of checking it."""
    is_referee = False

    @property
    def needs_answer(self) -> bool:
        """Whether a model solution is to make the answer file, if the test has none."""
        return self.checker is not None

    def file_arguments(self, folder: Path) -> list[str]:
        """What comes before `arguments` on its command line: as a rule, input, output, answer."""
        self.output_file(folder).write_bytes(b"")
        input, answer = self.test_files(folder)
        return [input, str(self.output_file(folder)), answer]

    def output_file(self, folder: Path) -> Path:
        return self.recording or folder / "output"

    def accepted(self, exit: Exit) -> bool:
        return exit.code == 0

    @abstractmethod
    def interpret(self, exit: Exit, folder: Path) -> Report: ...

    def keeping(self, keep: Keep) -> "Interactor":
        return dataclasses.replace(self, recorded=keep >= Keep.TRANSCRIPT)

    def with_program(self, program: Program) -> "Interactor":
        return dataclasses.replace(self, program=program)

    def transcript_log(self, folder: Path) -> TranscriptLog | None:
        return TranscriptLog(folder / TRANSCRIPT, self.this_pass > 1) if self.recorded else None

    def start(self, streams: Streams, folder: Path) -> int:
        command = [*self.program.command(MEMORY_MIB), *self.file_arguments(folder), *self.arguments]
        return spawn(command, streams, self.program.set_up_cwd(folder / "work"), MEMORY_MIB)

    def report(self, exit: Exit, folder: Path) -> Report:
        if self.recorded and not (folder / TRANSCRIPT).exists():  # It could not be written.
            raise MachineError(f"{tempfile.gettempdir()}: no room for the transcript of a game")
        has_passes = self.passes_declared and self.passes > 1
        report = dataclasses.replace(self.interpret(exit, folder), has_passes=has_passes)
        if not self.recorded:
            return report
        game = Transcript((folder / TRANSCRIPT).read_bytes())
        return dataclasses.replace(report, transcript=game, last_lines=game.last_lines())

    def test_files(self, folder: Path) -> list[str]:
        """The input and the answer, as the program is to be given them."""
        return [
            str(unix_text(self.input, folder / "input")),
            str(unix_text(self.answer, folder / "answer")),
        ]

    def next_pass(self, input: Path, folder: Path) -> "Interactor":
        """The jury of the next pass. The file is taken away to be its input."""
        moved = input.replace(folder / f"input-{self.this_pass + 1}")
        return dataclasses.replace(self, input=moved, this_pass=self.this_pass + 1)
