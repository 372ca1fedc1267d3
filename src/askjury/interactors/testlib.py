"""The convention of testlib.h: an exit code, and a message that begins with the outcome's name."""

import dataclasses
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from askjury.building.program import Program
from askjury.engine.protocol.ruling import Ruling, Verdict
from askjury.engine.text import number
from askjury.judging.juries import Report
from askjury.system.exits import Exit
from askjury.system.tools import MEMORY_MIB, run_tool

from .interactor import Interactor
from .reports import crash, fault, message, rejection, unknown_exit, with_diagnostics

_OK, _FAIL, _POINTS = 0, 3, 7
_REJECTIONS = {1: Verdict.WA, 2: Verdict.PE, 4: Verdict.PE, 8: Verdict.PE}
_NAMES = {
    1: rb"wrong answer",
    2: rb"wrong output format",
    _FAIL: rb"FAIL",
    4: rb"wrong output format",
    _POINTS: rb"points (?:(?P<points>[-+]?\.?\d\S*)|points_info=\S*)",
    8: rb"unexpected eof",
}
_PARTIAL_BASES = (0, 16, 50)
"""`_pc(n)` exits with one of these plus n, so only its message tells it from other outcomes."""
_ONLY_OK = re.compile(rb"ok\b.*\s*")


def zero_rejects(report: Report) -> Report:
    """Juries that give points reject a solution by giving none."""
    if report.ruling.verdict is Verdict.AC and report.score == 0:
        return Report(Ruling(Verdict.WA, report.ruling.message), score=0.0)
    return report


@dataclass(frozen=True, kw_only=True)
class TestlibInteractor(Interactor):
    """`INTERACTOR input output answer`, and then `CHECKER input output answer`."""

    checker_arguments: tuple[str, ...] = ()
    rescore: Callable[[Report, Exit], Report] = lambda report, exit: zero_rejects(report)
    """The package's scoring rule. It gets the final report, and the exit that it was read from."""
    first_input: Path | None = None

    def read(self, exit: Exit, role: str) -> Report:
        return read_exit(exit, role)

    def accepted(self, exit: Exit) -> bool:
        return self.read(exit, "interactor").ruling.verdict is Verdict.AC

    def interpret(self, exit: Exit, folder: Path) -> Report:
        report = self.read(exit, "interactor")
        goes_on = exit.code == _OK and report.score is None
        if goes_on and self.this_pass < self.passes:
            again = dataclasses.replace(self, first_input=self.first_input or self.input)
            return Report(
                report.ruling, next_pass=again.next_pass(self.output_file(folder), folder)
            )
        if goes_on and self.checker and not self.recording:
            diagnostics = b"" if _ONLY_OK.fullmatch(exit.stderr) else exit.stderr
            check = partial(self._check, self.checker, folder, diagnostics)
            return Report(report.ruling, check=check)
        return self.rescore(report, exit)

    def _check(self, checker: Program, folder: Path, diagnostics: bytes, seconds: float) -> Report:
        original = dataclasses.replace(self, input=self.first_input or self.input)
        input, answer = original.test_files(folder)
        words = [input, str(self.output_file(folder)), answer, *self.checker_arguments]
        exit = run_tool([*checker.command(MEMORY_MIB), *words], folder, seconds=seconds)
        if exit is None:
            return fault(f"the checker hung: it used up its {seconds:g} s")
        report = self.rescore(self.read(exit, "checker"), exit)
        if report.ruling.verdict is Verdict.AC:
            return report
        said = with_diagnostics(report.ruling.message, diagnostics)
        return dataclasses.replace(report, ruling=Ruling(report.ruling.verdict, said))


def read_exit(exit: Exit, role: str) -> Report:
    """The score is the number that the jury gave."""
    outcome = _find_outcome(exit)
    start = outcome.start("name") if outcome else 0
    # Within a line, the outcome's name may be part of a traceback.
    since = start if outcome and not outcome["before"] else 0
    if crashed := crash(Exit(exit.code, exit.stderr[since:]), role):
        return crashed
    said = message(exit.stderr[start:], exit.stderr[:start], role)
    parts = outcome.groupdict() if outcome else {}
    score = number(parts.get("share") or parts.get("points") or b"")
    if exit.code == _OK or score is not None:
        return Report(Ruling(Verdict.AC, said), score=score)
    if exit.code in _REJECTIONS:
        return rejection(_REJECTIONS[exit.code], said, exit.code, role)
    if exit.code == _FAIL:
        return fault(f"the {role} reports a failure of its own (exit code 3)", exit)
    if exit.code == _POINTS and outcome and not parts["points"]:
        return fault(f"the {role} ended in `quitpi`, which only a scorer can read", exit)
    if exit.code == _POINTS:
        return fault(f"the {role} gave points (exit code 7) but no line `points NUMBER`", exit)
    return unknown_exit(exit, "testlib", role)


def _find_outcome(exit: Exit) -> re.Match[bytes] | None:
    """Where testlib's own message begins in the standard error. A plain `ok` is not looked for.

    Debugging text comes before it, perhaps with no line end, and the message may have several
    lines. Both may quote the solution. So only the names that fit the exit code count, and only
    the first on each line. One that starts its line is preferred, and then the last.
    """
    shares = b"|".join(b"%d" % (exit.code - base) for base in _PARTIAL_BASES if exit.code >= base)
    names = [rb"partially correct \((?P<share>%b)\)" % shares]
    names += [_NAMES[exit.code]] if exit.code in _NAMES else []
    pattern = rb"(?m)^(?P<before>.*?)(?P<name>%b)(?!\S)" % b"|".join(names)
    found = re.finditer(pattern, exit.stderr)
    return max(found, key=lambda each: (not each["before"], each.start()), default=None)
