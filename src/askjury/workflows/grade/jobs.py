"""What the coordinator hands to a worker, and what it gets back. All of it pickles."""

import hashlib
import os
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from askjury.building.build import MAX_SOURCE_MIB
from askjury.building.languages import Language, suffix_for, usual_suffix
from askjury.engine.errors import InputError
from askjury.engine.files import require_file
from askjury.judging.options import Options
from askjury.judging.results import Result


@dataclass(frozen=True)
class GradingRun:
    """One run of `grade`."""

    build: str
    """The hash of askjury's own files."""
    own_files: frozenset[str]
    """The manifest and the results, which are no part of a problem wherever they lie."""
    id: str = field(default_factory=lambda: uuid.uuid4().hex)


class ManifestRow(NamedTuple):
    """A row of the manifest, with its paths as they stand there."""

    line: int
    id: str | int
    problem: str
    solution: str | None
    """None if it has `code` and `language`."""
    code: str | None
    language: str | None
    meta: Mapping[str, Any]
    """With its own `seed`, if it has one."""


@dataclass(frozen=True)
class SolutionFile:
    """A solution's file, read once, so that what is judged is what was hashed."""

    content: bytes
    suffix: str
    executable: bool

    @classmethod
    def read(cls, path: Path) -> "SolutionFile":
        require_file(path)
        if path.stat().st_size > MAX_SOURCE_MIB << 20:
            raise InputError(f"{path}: larger than the limit of {MAX_SOURCE_MIB} MiB")
        return cls(path.read_bytes(), path.suffix, os.access(path, os.X_OK))

    @classmethod
    def of_code(cls, code: str, language: str, known: Mapping[str, Language]) -> "SolutionFile":
        return cls(code.encode(errors="replace"), suffix_for(language, known), executable=False)

    def language(self, known: Mapping[str, Language]) -> Language | None:
        return known.get(usual_suffix(self.suffix, known))

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


class ProblemOrigin(NamedTuple):
    """Where a problem comes from."""

    place: str | Path
    """A built-in name, or a path."""
    files: tuple[Path, ...]
    """What it is known to be made of, relative to `folder`."""
    sha256: str

    @property
    def folder(self) -> Path:
        return Path(self.place).parent


class Job(NamedTuple):
    entry: ManifestRow
    """Without its `code`, which need not travel twice."""
    source: SolutionFile
    origin: ProblemOrigin
    options: Options
    run: GradingRun


class Judged(NamedTuple):
    result: Result
    full_score: float | None = None
    lower_is_better: bool = False
    inputs: Mapping[str, str] = {}


Outcome = Judged | InputError
"""An error means that the manifest's row cannot be graded; a `MachineError`, not now."""
