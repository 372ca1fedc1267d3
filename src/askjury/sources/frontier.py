"""The layout of Frontier-CS and LiveCodeBench Pro: config.yaml, a testlib interactor, testdata/."""

import dataclasses
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from statistics import fmean

from askjury.building.languages import Dialect
from askjury.building.staging import entries
from askjury.engine.errors import InputError
from askjury.engine.protocol.ruling import Ruling, Verdict
from askjury.interactors.interactor import Interactor
from askjury.interactors.reports import once_passed
from askjury.interactors.testlib import TestlibInteractor
from askjury.judging.juries import Report
from askjury.judging.results import TestResult
from askjury.system.exits import Exit

from . import hydro
from .config_yaml import OwnKeys, read_config, read_limits
from .labels import WHOLE, Grade
from .package import Package, with_files
from .programs import build_program
from .settings import read_settings

_LIMITS = {"time_limit", "memory_limit"}
_NAMING = {"input_prefix", "input_suffix", "output_prefix", "output_suffix"}
_KEYS = OwnKeys(
    top={*_LIMITS, *_NAMING, "interactor_type"}, subtask={*_LIMITS, "n_cases"}, case=set()
)
_RATIO = re.compile(rb"Ratio: (\d+\.?\d*|\.\d+)")


def frontier_or_hydro(root: Path, name: str, scratch: Path) -> Package:
    """The two share config.yaml, but only Hydro counts the scores of its subtasks."""
    config = read_settings(root / "config.yaml")
    if _KEYS.occur_in(config):
        return FrontierPackage(root, name, scratch)
    if hydro.KEYS.occur_in(config) or not (root / "testdata").is_dir():
        return hydro.HydroPackage(root, name, scratch)
    package, subtasks = FrontierPackage(root, name, scratch), config.sections("subtasks")
    # Both give the same total only where each test is a subtask, for an equal share of 100.
    if any("score" in each for each in subtasks) and not all(
        len(each.sections("cases")) == 1 and each.number("score", 0) * len(subtasks) == 100
        for each in subtasks
    ):
        config.refuse(
            "subtasks",
            "may be Hydro's or Frontier-CS's, which score them differently;"
            " add `type: min` to each for Hydro, or remove `score` for Frontier-CS",
        )
    return package


class FrontierPackage(Package):
    dialect = Dialect(17, macros=(), properties=())

    def __init__(self, root: Path, name: str, scratch: Path) -> None:
        super().__init__(root, name, scratch)
        self._data = root / "testdata"
        self._config = read_config(root / "config.yaml", _KEYS)
        self._config.choice("interactor_type", "testlib")
        self.limits = read_limits(self._config)

    def statement_files(self) -> list[Path]:
        return sorted(self.root.glob("statement.*"))

    @cached_property
    def interactor(self) -> TestlibInteractor:
        source = self.root / self._config.text("interactor", "interactor.cc")
        program = build_program(source, self.dialect)
        return TestlibInteractor(program=program, rescore=_by_ratio)

    def read_tests(self) -> Mapping[str, Interactor]:
        if not self._cases:
            raise InputError(f"{self._data}: there are no tests")
        return {
            input.removesuffix(".in"): with_files(
                self.interactor, self._data / input, *self._answer_files(answer)
            )
            for input, answer in self._cases
        }

    def grades(self, results: Mapping[str, TestResult]) -> dict[str, Grade]:
        ratios = [results[input.removesuffix(".in")].score or 0 for input, _ in self._cases]
        return {WHOLE: Grade(100 * fmean(ratios))}

    def full_score(self) -> float:
        return 100.0

    def unjudged(self) -> Iterator[str]:
        listed = dict(self._cases)
        for input in self._inputs():
            if input not in listed:
                yield f"testdata/{input} is ignored, as no subtask lists it"

    @cached_property
    def _cases(self) -> list[tuple[str, str]]:
        """Each input with its answer. If no subtask lists any, all in the folder count."""
        return list(self._listed()) or [(n, f"{Path(n).stem}.ans") for n in self._inputs()]

    def _inputs(self) -> list[str]:
        names = [file.name for file in entries(self._data) if file.suffix == ".in"]
        return sorted(names, key=lambda name: (len(name), name))

    def _answer_files(self, answer: str) -> list[Path]:
        file = self._data / answer
        spare = [file.with_suffix(".ans"), file.with_suffix(".out")]
        return spare if file.suffix == ".out" else [file, *spare]

    def _listed(self) -> Iterator[tuple[str, str]]:
        text, count = self._config.text, 0
        for subtask in self._config.sections("subtasks"):
            for case in [] if "n_cases" in subtask else subtask.sections("cases"):
                yield case.text("input"), case.text("output", "missing")
            for _ in range(int(subtask.number("n_cases", 0, least=0))):
                count += 1
                input = f"{text('input_prefix')}{count}{text('input_suffix', '.in')}"
                if not (self._data / input).is_file():
                    subtask.refuse("n_cases", f"counts {self._data / input}, which is missing")
                yield input, f"{text('output_prefix')}{count}{text('output_suffix', '.ans')}"


def _by_ratio(report: Report, exit: Exit) -> Report:
    """The first ratio is the score, whatever the outcome, and only a ratio of 1 passes."""
    if report.ruling.verdict is Verdict.JE:
        return report
    stated = _RATIO.search(exit.stderr)
    if report.ruling.verdict is not Verdict.AC:
        return dataclasses.replace(report, score=float(stated[1]) if stated else None)
    if not stated and exit.code:
        cause = f"{report.ruling.message}\nWith no `Ratio: NUMBER`, this scores 0."
        return Report(Ruling(Verdict.WA, cause), score=0.0)
    ratio = float(stated[1]) if stated else 1.0
    if ratio == 1:
        return dataclasses.replace(report, score=ratio)
    return once_passed(Report(Ruling(Verdict.WA, report.ruling.message), score=ratio))
