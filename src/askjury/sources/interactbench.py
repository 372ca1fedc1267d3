"""A problem of InteractBench: meta.json, cases/, and a fixed or an adaptive interactor."""

import dataclasses
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

from askjury.building.languages import Dialect
from askjury.building.program import Program
from askjury.building.staging import entries
from askjury.engine.errors import InputError
from askjury.interactors.interactbench import InteractBenchInteractor
from askjury.interactors.interactor import Interactor
from askjury.system.limits import Limits

from .package import Package, with_files
from .programs import build_program
from .settings import read_json

_KEYS = ("cpu_time_limit_ms", "memory_limit_mb", "interactor_mode", "difficulty", "cate")
_FIXED, _ADAPTIVE = ("non_adaptive.cpp", range(1, 101)), ("adaptive.cpp", range(101, 201))
# InteractBench's own default for `both` draws no case from the adaptive ones.
_MODES = {"non_adaptive": _FIXED, "adaptive": _ADAPTIVE, "both": _FIXED}
_TIME_FACTORS = {"python": 2, "java": 2}


class InteractBenchPackage(Package):
    dialect = Dialect(17, macros=(), properties=())

    def __init__(self, root: Path, name: str, scratch: Path) -> None:
        super().__init__(root, name, scratch)
        if name.upper().startswith("IOI") or (root / "problem.json").exists():
            raise InputError(f"{root}: InteractBench's IOI tasks, with graders, are not supported")
        meta = read_json(root / "meta.json")
        meta.allow_only(_KEYS)
        mode = meta.text("interactor_mode").strip().lower().replace("-", "_").replace(" ", "_")
        self._mode = mode or "both"
        if self._mode not in _MODES:
            meta.refuse("interactor_mode", f"must be {' or '.join(_MODES)}")
        self._source, self._numbers = _MODES[self._mode]
        self.limits = Limits(
            (meta.number("cpu_time_limit_ms", 0, least=0) or 2000) / 1000,
            int(meta.number("memory_limit_mb", 0, least=0)) or 256,
        )

    def statement_files(self) -> list[Path]:
        return [self.root / "desc.md"]

    def limits_for(self, program: Program) -> Limits:
        factor = _TIME_FACTORS.get(program.language, 1)
        return dataclasses.replace(self.game_limits, cpu_s=factor * self.game_limits.cpu_s)

    @cached_property
    def interactor(self) -> InteractBenchInteractor:
        source = self.root / "interactor" / self._source
        return InteractBenchInteractor(program=build_program(source, self.dialect))

    def read_tests(self) -> Mapping[str, Interactor]:
        played = sorted(filter(self._is_played, self._inputs()), key=lambda file: int(file.stem))
        if not played:
            raise InputError(f"{self.root / 'cases'}: there are no tests; {self._choice()}")
        return {file.stem: with_files(self.interactor, file) for file in played}

    def unjudged(self) -> Iterator[str]:
        if count := sum(not self._is_played(file) for file in self._inputs()):
            yield f"{self._choice()}, which leaves out {count} in cases/"

    def _choice(self) -> str:
        return f"the mode `{self._mode}` plays cases {self._numbers[0]} to {self._numbers[-1]}"

    def _inputs(self) -> list[Path]:
        return [file for file in entries(self.root / "cases") if file.suffix == ".in"]

    def _is_played(self, file: Path) -> bool:
        return file.stem.isdecimal() and int(file.stem) in self._numbers
