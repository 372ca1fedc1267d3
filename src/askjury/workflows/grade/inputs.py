"""What a row of results is made from, and whether an earlier row was made from the same."""

import dataclasses
import hashlib
import sys
from pathlib import Path
from typing import Any

from askjury.building.compiler import still_holds
from askjury.building.languages import languages
from askjury.building.time_limit import compile_time_limit
from askjury.engine.errors import InputError, os_errors
from askjury.engine.protocol.ruling import Verdict
from askjury.judging.options import Options

from ..results.problems import real_path
from ..results.rows import GradedResult, StoredRow, budget_share
from .fingerprints import fingerprint
from .jobs import GradingRun, Job, Judged, ManifestRow, ProblemOrigin, SolutionFile
from .origins import find_origin
from .pools import Pool


class Inputs:
    """Of one run. It looks at each problem, and takes each fingerprint, only once."""

    def __init__(self, folder: Path, options: Options, run: GradingRun, pool: Pool) -> None:
        """`folder` is the manifest's."""
        self._folder, self._options, self._run, self._pool = folder, options, run, pool
        self._languages = languages()
        self._origins: dict[str, ProblemOrigin | str] = {}
        self._fingerprints: dict[str, set[str]] = {}
        # The compile time limit bears only on results whose message names it.
        hashed = dataclasses.replace(options, jobs=None, compile_time_limit=None)
        self._setup = ascii((hashed, run.build, sys.version))

    def job(self, entry: ManifestRow) -> Job:
        origin = self._origin(entry.problem)
        if entry.solution:
            source = SolutionFile.read(self._folder / entry.solution)
        else:
            source = SolutionFile.of_code(entry.code or "", entry.language or "", self._languages)
        return Job(entry._replace(code=None), source, origin, self._options, self._run)

    def hashes(self, job: Job) -> str:
        """What `holds` compares with a row's."""
        return job.source.sha256 + self._setup_sha256(job)

    def labels(self, entry: ManifestRow) -> dict[str, Any]:
        """The keys of a result that only repeat the manifest."""
        path = real_path(entry.problem, self._folder)
        return {"meta": entry.meta, "listed_as": entry.problem, "problem_path": path}

    def result(self, job: Job, judged: Judged) -> GradedResult:
        language = job.source.language(self._languages)
        return GradedResult(
            **vars(judged.result),
            **self.labels(job.entry),
            id=job.entry.id,
            language=language.name if language else None,
            full_score=judged.full_score,
            lower_is_better=judged.lower_is_better,
            budget_share=budget_share(judged.result),
            source_sha256=job.source.sha256,
            problem_sha256=job.origin.sha256,
            setup_sha256=self._setup_sha256(job),
            inputs=judged.inputs,
        )

    def holds(self, row: StoredRow, entry: ManifestRow, hashes: str) -> bool:
        """Whether an earlier result is still valid. JE never is: it says nothing of a solution."""
        if row.verdict is Verdict.JE or hashes != row.source_sha256 + row.setup_sha256:
            return False
        if entry.meta.get("seed") != row.meta.get("seed"):
            return False
        if row.verdict is Verdict.CE:
            with compile_time_limit(self._options.compile_time_limit):
                if not still_holds(row.message, self._options.sandbox):
                    return False
        origin, path = self._origin(entry.problem), real_path(entry.problem, self._folder)
        # A full path may have been worked out from where the problem was.
        if row.problem_path != path and any(Path(name).is_absolute() for name in row.inputs):
            return False
        return all(seen in self._current(name, origin) for name, seen in row.inputs.items())

    def _current(self, name: str, origin: ProblemOrigin) -> set[str]:
        """The fingerprints that an input has now. The problem's own files are on this machine."""
        is_here = name.startswith(".")
        name = str(origin.folder / name) if is_here else name
        if name not in self._fingerprints:
            self._fingerprints[name] = (
                {fingerprint(name, self._run)}
                if is_here
                else self._pool.fingerprints(name, self._run, self._options.sandbox)
            )
        return self._fingerprints[name]

    def _setup_sha256(self, job: Job) -> str:
        language = job.source.language(self._languages)
        kind = language.name if language else job.source.executable
        return hashlib.sha256(ascii((job.origin.sha256, kind, self._setup)).encode()).hexdigest()

    def _origin(self, problem: str) -> ProblemOrigin:
        if problem not in self._origins:
            try:
                with os_errors():
                    self._origins[problem] = find_origin(problem, self._folder, self._run)
            except InputError as error:
                self._origins[problem] = str(error)
        if isinstance(origin := self._origins[problem], str):
            raise InputError(origin)
        return origin
