"""Which files a problem is made of: they tell when it has changed, and travel to a cluster."""

import hashlib
import io
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from functools import cache, partial
from pathlib import Path

import askjury
from askjury.building.cache import file_digest
from askjury.engine.errors import InputError, JuryError
from askjury.problems import NAMES
from askjury.sources.formats import is_package
from askjury.sources.loading import in_catalogue, load, problem_file, unknown_problem
from askjury.system.workers import run_alone

from .jobs import GradingRun, ProblemOrigin
from .reads import Reads
from .trees import files_below


def find_origin(problem: str, folder: Path, run: GradingRun) -> ProblemOrigin:
    """The problem that a manifest in this folder names."""
    if problem in NAMES:
        return ProblemOrigin(problem, (), hashlib.sha256(problem.encode()).hexdigest())
    listed = in_catalogue(problem, folder / problem) or folder / problem
    if not listed.exists():
        raise unknown_problem(problem)
    if is_package(listed):
        # A zip's own name tells what kind it is, even if it is a link.
        place = listed.resolve() if listed.is_dir() else listed.parent.resolve() / listed.name
        return _origin(place, [place], run)
    problem_file(listed, "an interactor needs a package around it")
    known = _origin(place := listed.resolve(), [place], run)
    try:
        more = run_alone(partial(_named_by, known, run))
    except JuryError as error:
        raise InputError(f"{problem}: cannot be loaded: {error}") from None
    return _origin(place, [place, *more], run) if more else known


def _origin(place: Path, parts: Iterable[Path], run: GradingRun) -> ProblemOrigin:
    paths: set[str | Path] = set()
    for part in parts:
        part = part.parent.resolve() / part.name if ".." in part.parts else part
        if part.is_dir():
            paths |= {file.path for file in files_below(part, run.own_files)}
        elif part.is_file():
            paths.add(part)
    files = tuple(sorted({Path(os.path.relpath(path, place.parent)) for path in paths}))
    return ProblemOrigin(place, files, hash_files(place.parent, files))


def _named_by(origin: ProblemOrigin, run: GradingRun) -> list[Path]:
    """The files that loading a Python problem reads, and all that its settings name."""
    reads = Reads(origin, run)
    with redirect_stdout(io.StringIO()), reads.noting():
        problem = load(origin.place)
    read = (origin.folder / name for name in reads.found())  # `library:` and the like are no files.
    return [*filter(Path.is_file, read), *_paths_in(vars(problem))]


def _paths_in(setting: object) -> Iterator[Path]:
    if isinstance(setting, Path):
        yield setting
    elif isinstance(setting, Mapping | list | tuple):
        for item in setting.values() if isinstance(setting, Mapping) else setting:
            yield from _paths_in(item)


def hash_files(folder: Path, files: Iterable[Path]) -> str:
    whole = hashlib.sha256()
    for name in files:
        file = folder / name
        whole.update(ascii((str(name), os.access(file, os.X_OK), file_digest(file))).encode())
    return whole.hexdigest()


@cache
def own_build() -> str:
    """A hash of askjury's files, since two builds may bear one version."""
    folder = Path(askjury.__file__).parent
    files = (Path(file.path).relative_to(folder) for file in files_below(folder, ()))
    return hash_files(folder, files)
