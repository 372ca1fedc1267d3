"""The convention of InteractBench: an exit code, and a log with the count of queries."""

import re
from dataclasses import dataclass
from pathlib import Path

from askjury.engine.protocol.ruling import Ruling, Verdict
from askjury.judging.juries import Report
from askjury.system.exits import Exit

from .interactor import Interactor
from .reports import crash, fault, message, rejection, unknown_exit

_REJECTIONS = {1: Verdict.WA, 2: Verdict.PE}


@dataclass(frozen=True, kw_only=True)
class InteractBenchInteractor(Interactor):
    """`INTERACTOR input log`."""

    def file_arguments(self, folder: Path) -> list[str]:
        return super().file_arguments(folder)[:2]

    def interpret(self, exit: Exit, folder: Path) -> Report:
        said = message(exit.stderr)
        if exit.code == 0:
            return over_query_limit(self.output_file(folder)) or Report(Ruling(Verdict.AC, said))
        if exit.code in _REJECTIONS:
            return crash(exit) or rejection(_REJECTIONS[exit.code], said, exit.code)
        if exit.code == 3:
            return fault("the interactor reports a failure of its own (exit code 3)", exit)
        return unknown_exit(exit, "InteractBench")


def over_query_limit(log: Path) -> Report | None:
    """Such an interactor may only count. The last count and the last limit in its log decide."""
    text = log.read_bytes() if log.exists() else b""
    counts = re.findall(rb"queries\s*=\s*(\d{1,100})", text)
    limits = re.findall(rb"query_limit\s*=\s*(\d{1,100})", text)
    if not counts or not limits or int(counts[-1]) <= int(limits[-1]):
        return None
    cause = f"the interactor's log has {int(counts[-1])} queries, over its limit of"
    return Report(Ruling(Verdict.QLE, f"{cause} {int(limits[-1])}"))
