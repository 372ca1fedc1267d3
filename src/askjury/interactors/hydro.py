"""Hydro's reading of a testlib interactor: by how its standard error starts, not by its exit."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

from askjury.engine.protocol.ruling import Ruling, Verdict
from askjury.engine.text import number
from askjury.judging.juries import Report
from askjury.system.exits import Exit

from .interactor import Interactor
from .reports import fault, message, once_passed
from .testlib import read_exit

_OUTCOME = re.compile(
    rb"(?P<ok>(?=ok ))|wrong answer |(?P<pe>wrong output format )"
    rb"|partially correct \((?P<share>[^)]*)\)|points (?P<points>\S+) ?"
)
_OVERRIDE = re.compile(rb"(?m)^\s*(status|score)\((\d{1,9})\)\s*(.*)$")


@dataclass(frozen=True, kw_only=True)
class HydroInteractor(Interactor):
    """`INTERACTOR input output answer`. Hydro runs no checker afterwards."""

    worth: float = 100.0

    def accepted(self, exit: Exit) -> bool:
        return self.interpret(exit).ruling.verdict is Verdict.AC

    def interpret(self, exit: Exit, folder: Path | None = None) -> Report:
        if not (outcome := _OUTCOME.match(exit.stderr)):
            by_exit = read_exit(exit, "interactor")
            if by_exit.ruling.verdict is not Verdict.AC:
                return by_exit
            cause = "the interactor accepts, but Hydro would give WA: its standard error must start"
            return fault(f"{cause} with `ok `, `points ` or `partially correct `", exit)
        share = 0.0 if outcome["ok"] is None else 1.0
        if stated := outcome["share"] or outcome["points"]:
            if (given := number(stated)) is None:
                return fault("the interactor's points are not a number", exit)
            share = given / 100 if given > 1 else given
        is_right = share == 1 and not outcome["share"]
        score = self.worth if is_right else float(math.floor(self.worth * share))
        rest = exit.stderr if outcome["points"] and not is_right else exit.stderr[outcome.end() :]
        # The message itself may overrule both.
        while override := _OVERRIDE.search(rest):
            what, value, rest = override.groups()
            if what == b"score":
                score = float(value)
            else:
                is_right = int(value) == 1
        verdict = Verdict.AC if is_right else Verdict.PE if outcome["pe"] else Verdict.WA
        report = Report(Ruling(verdict, message(exit.stderr)), score=score)
        return once_passed(report) if score and not is_right else report
