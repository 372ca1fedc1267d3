"""Running a task's generators, and telling all that an input depends on."""

import dataclasses
import os
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from askjury.building import cache
from askjury.building.imports import imported_modules
from askjury.building.program import Program
from askjury.building.staging import copy_executable, walk
from askjury.engine.errors import InputError
from askjury.system.tools import without_windows_marks
from askjury.system.workers import run_jobs

from ..missing_tests import Made, identity, kept, run_generator

_SECONDS = 300


class Invocation(NamedTuple):
    """A file to copy, or a program with its arguments."""

    file: Path
    arguments: tuple[str, ...] | None = None


@dataclasses.dataclass(frozen=True)
class Generators:
    folder: Path
    """That of the generators."""
    home: Path
    """Where they expect to run. They get copies of their folder and of files that they name."""
    build: Callable[[Path], Program]
    header: bytes = b""
    footer: bytes = b""
    copied_to_cwd: Sequence[Path] = ()
    """Files that they open by their bare names."""

    def inputs(self, recipes: Mapping[str, Invocation], jobs: int | None) -> dict[str, Path]:
        if not recipes:
            return {}
        root = self.folder.parent
        needs = {
            name: [(file.name, cache.file_digest(file)) for file in self._needs(recipe)]
            for name, recipe in recipes.items()
        }
        generators = dict.fromkeys(file for file, words in recipes.values() if words is not None)
        programs = {file: self.build(file) for file in generators}
        builds = {file: identity(program, root) for file, program in programs.items()}
        common = fingerprint(root, [*walk(self.folder), *generators]), self.header, self.footer
        keys = {
            n: (common, builds.get(file), words, needs[n]) for n, (file, words) in recipes.items()
        }

        def make(due: list[str], top: Path) -> Made:
            return run_jobs(lambda name: self._make(recipes[name], programs, top / name), due, jobs)

        return kept(keys, make)

    def _needs(self, recipe: Invocation) -> list[Path]:
        if not recipe.file.is_file():
            raise InputError(f"{recipe.file}: no such file, and a test is made from it")
        inside = (word for word in recipe.arguments or () if ".." not in word and word[:1] != "/")
        named = (self.home / word for word in inside)
        return [recipe.file, *filter(os.path.isfile, named)]

    def _make(self, recipe: Invocation, programs: Mapping[Path, Program], made: Path) -> Path:
        with tempfile.TemporaryDirectory() as scratch:
            text = recipe.file
            if recipe.arguments is not None:
                self._copy_files(Path(scratch, "work"), recipe)
                words = [str(recipe.file), *recipe.arguments]
                text = run_generator(programs[recipe.file], words, Path(scratch), _SECONDS)
            parts = self.header, text.read_bytes(), self.footer
            made.write_bytes(b"".join(map(without_windows_marks, parts)))
        return made

    def _copy_files(self, cwd: Path, recipe: Invocation) -> None:
        files = (*walk(self.folder), *self._needs(recipe))
        places = {os.path.relpath(file, self.home): file for file in files}
        for name, file in (places | {file.name: file for file in self.copied_to_cwd}).items():
            if file.is_file() and not name.startswith("../"):
                copy_executable(file, cwd / name)


def fingerprint(root: Path, files: Iterable[Path]) -> list[tuple[str, str]]:
    """Of these files, and of every Python module in the task that they may import."""
    found = dict.fromkeys(filter(Path.is_file, files))
    pending = [file for file in found if file.suffix == ".py"]
    modules = sorted(root.rglob("*.py")) if pending else []
    for file in pending:
        names = {part for name in imported_modules(file.read_bytes()) for part in name.split(".")}
        for module in modules:
            name = module.parent.name if module.stem == "__init__" else module.stem
            if name in names and module not in found and module.is_file():
                found[module] = None
                pending.append(module)
    return [(os.path.relpath(file, root), cache.file_digest(file)) for file in found]
