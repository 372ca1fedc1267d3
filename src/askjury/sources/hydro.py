"""A problem of Hydro: its folder of test data with config.yaml, or the export around that."""

import dataclasses
import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

from askjury.building.languages import C_FAMILY, Dialect, Language
from askjury.building.program import Program
from askjury.building.staging import HEADERS, Files, entries, read_files, staged
from askjury.engine.errors import InputError
from askjury.engine.protocol.ruling import Verdict
from askjury.interactors.hydro import HydroInteractor
from askjury.interactors.interactor import Interactor
from askjury.judging.results import TestResult
from askjury.system.limits import Limits

from .config_yaml import OwnKeys, read_config, read_limits
from .hydro_subtasks import HydroCase, earned, read_subtasks
from .labels import WHOLE, Grade, grades_of
from .package import Package, with_files
from .programs import build_program
from .settings import read_settings

_EXTRAS = {"judge_extra_files", "user_extra_files"}
_BY_LANGUAGE = {"langs", "time_limit_rate", "memory_limit_rate"}
_WITHOUT_EFFECT = {"score", "detail", "validator", "template"}
KEYS = OwnKeys(
    top={"cases", *_EXTRAS, *_BY_LANGUAGE, *_WITHOUT_EFFECT},
    subtask={"type", "id", "if"},
    case={"score", "id"},
)
# Hydro's names for the languages that are built most like ours.
_LANGUAGES = {
    "c": "c",
    "cpp": "cc.cc17o2",
    "python": "py.py3",
    "java": "java",
    "kotlin": "kt.jvm",
    "javascript": "js",
    "rust": "rs",
    "go": "go",
}
_TIME_FACTORS = {"java": 2, "kotlin": 2}


class HydroPackage(Package):
    dialect = Dialect(17, macros=(), properties=())

    def __init__(self, root: Path, name: str, scratch: Path) -> None:
        super().__init__(root, name, scratch)
        self._data = root / "testdata" if (root / "testdata").is_dir() else root
        self._home = self._data if (self._data / "config.yaml").exists() else root
        self._config = read_config(self._home / "config.yaml", KEYS)
        self.title = read_settings(root / "problem.yaml").text("title")
        self.limits = read_limits(self._config, plain_numbers=True)
        self._subtasks = read_subtasks(self._config, self._data)
        self._cases = [case for subtask in self._subtasks for case in subtask.cases]
        if any(Path(each).suffix not in HEADERS for each in self._config.words("user_extra_files")):
            self._config.refuse("user_extra_files", "may only be headers; others are not supported")

    def statement_files(self) -> list[Path]:
        return [self.root / "problem_en.md", *sorted(self.root.glob("problem*.md"))]

    @cached_property
    def interactor(self) -> HydroInteractor:
        config, key = self._config, "interactor"
        if isinstance(config.raw(key), dict):  # It names the language too.
            config, key = config.section(key), "file"
        if not (name := config.text(key)):
            self._config.refuse("interactor", "is missing")
        program = build_program(self._home / name, self.dialect)
        if extras := self._extras("judge_extra_files"):
            program = dataclasses.replace(program, files=(*program.files, staged(extras)))
        return HydroInteractor(program=program)

    def read_tests(self) -> Mapping[str, Interactor]:
        return {case.name: self._jury(case) for case in self._cases}

    def included(self, language: Language) -> Files:
        return self._extras("user_extra_files") if language.name in C_FAMILY else {}

    def why_refused(self, source: Path, language: Language) -> str:
        allowed = self._config.words("langs")
        family = _LANGUAGES.get(language.name, language.name).partition(".")[0]
        if allowed and family not in {each.partition(".")[0] for each in allowed}:
            return f"the problem allows only {', '.join(allowed)}"
        return ""

    def limits_for(self, program: Program) -> Limits:
        limits, key = self.game_limits, _LANGUAGES.get(program.language, "")
        time = self._config.section("time_limit_rate").number(key, 0, least=0)
        memory = self._config.section("memory_limit_rate").number(key, 0, least=0)
        return dataclasses.replace(
            limits,
            cpu_s=limits.cpu_s * (time or _TIME_FACTORS.get(program.language, 1)),
            memory_mib=math.ceil(limits.memory_mib * (memory or 1)),
        )

    def grades(self, results: Mapping[str, TestResult]) -> dict[str, Grade]:
        return grades_of(earned(self._subtasks, results))

    def full_score(self) -> float:
        perfect = {
            case.name: TestResult(name=case.name, verdict=Verdict.AC, score=case.worth)
            for case in self._cases
        }
        return self.grades(perfect)[WHOLE].score

    def unjudged(self) -> Iterator[str]:
        played = {case.input for case in self._cases}
        for file in entries(self._data):
            if file.suffix == ".in" and file.name not in played:
                yield f"{file.relative_to(self.root)} is ignored, as no subtask with points has it"

    def _jury(self, case: HydroCase) -> Interactor:
        environment = (*self.interactor.program.environment, f"HYDRO_TESTCASE={case.id}")
        program = dataclasses.replace(self.interactor.program, environment=environment)
        jury = dataclasses.replace(self.interactor, program=program, worth=case.worth)
        if case.answer in ("", "/dev/null"):
            return with_files(jury, self._data / case.input)
        if not (self._data / case.answer).exists():
            raise InputError(f"{self._data / case.answer}: no such file")
        return with_files(jury, self._data / case.input, self._data / case.answer)

    def _extras(self, key: str) -> Files:
        files: dict[str, bytes] = {}
        for name in self._config.words(key):
            files |= read_files(self._home / name)
        return files
