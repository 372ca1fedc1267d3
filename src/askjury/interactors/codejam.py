"""The convention of Code Jam's testing tools."""

from dataclasses import dataclass
from pathlib import Path

from askjury.engine.protocol.ruling import Ruling, Verdict
from askjury.judging.juries import Report
from askjury.system.exits import Exit

from .interactor import Interactor
from .reports import contradiction, crash, fault, message, rejection, unknown_exit


@dataclass(frozen=True, kw_only=True)
class CodeJamInteractor(Interactor):
    """`JUDGE ARGUMENTS`, which makes its own data."""

    def file_arguments(self, folder: Path) -> list[str]:
        return []

    def interpret(self, exit: Exit, folder: Path) -> Report:
        if exit.code == 0:
            return contradiction(exit) or Report(Ruling(Verdict.AC))
        if exit.code != 1:
            return unknown_exit(exit, "codejam")
        if exit.stderr.startswith(b"JUDGE_ERROR"):
            return fault("the interactor reports a failure of its own", exit)
        return crash(exit) or rejection(Verdict.WA, message(exit.stderr), exit.code)
