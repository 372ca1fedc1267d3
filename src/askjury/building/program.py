"""A solution that is ready to run."""

import os
import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from askjury.engine.errors import InputError
from askjury.system.native import find_program, with_settings

# Placeholders in a command until the memory limit is known. No path can hold a NUL.
MEMORY, HEAP = "\0memory", "\0heap"
_RUNTIME_MIB = 48  # What the JVM or Node holds beside its heap.
_DEBUG_STACK_MIB = 1024  # AddressSanitizer knows of no more.
_LIBRARIES = re.compile(r"\busr/(local/)?(include|lib)|lib/python|include/c\+\+|node_modules")


class CompileError(Exception):
    """The text is the compiler's."""


@dataclass(frozen=True)
class OwnFiles:
    """Tells the user's files from those of libraries, in the frames of a stack."""

    folders: tuple[Path, ...]
    """The compiler ran in the first."""
    copies: Mapping[str, str]
    """The user's names for files that were built or run under these."""
    cache: Path

    def name_of(self, path: str) -> str | None:
        if (name := Path(path).name) in self.copies and (
            path == name or Path(path).is_relative_to(self.cache)
        ):
            return self.copies[name]
        file = self.folders[0] / path
        for folder in (*self.folders, *map(Path.resolve, self.folders)):
            if file.is_relative_to(folder) and os.path.isfile(file):  # noqa: PTH113 (may be long)
                name = os.path.relpath(file, folder)
                return None if _LIBRARIES.search(name) else self.copies.get(name, name)
        return None


@dataclass(frozen=True)
class Program:
    words: tuple[str, ...]
    cwd: Path | None = None
    """Where it runs, if not in an empty folder of its own."""
    files: tuple[Path, ...] = ()
    """Folders whose contents it finds in its working folder."""
    confined_to: tuple[Path, ...] | None = None
    """If it runs in the sandbox: the paths of its own that it sees there."""
    environment: tuple[str, ...] = ()
    """Each as NAME=value."""
    launcher: tuple[str, ...] = ()
    """A command that starts it, inside the sandbox if there is one."""
    debugged: OwnFiles | None = None
    """Set if it was built with --debug."""
    results: tuple[Path, ...] = ()
    """Files in its working folder that outlast the sandbox."""
    language: str = ""
    """Its name in the table of languages, if it was built from a source."""
    warnings: tuple[str, ...] = ()
    """What the user should know of its build."""

    def command(self, memory_mib: int) -> list[str]:
        memory, heap = str(memory_mib), str(max(memory_mib - _RUNTIME_MIB, 8))
        words = [word.replace(MEMORY, memory).replace(HEAP, heap) for word in self.words]
        if self.confined_to is None:
            return [*self._launcher(memory_mib), *words]
        from .sandbox import wrap

        inputs = [path for folder in self.files for path in folder.iterdir()]
        launcher = self._launcher(memory_mib)
        return wrap(words, self.confined_to, inputs=inputs, launcher=launcher, results=self.results)

    def _launcher(self, memory_mib: int) -> list[str]:
        # With checks, endless recursion must overflow the stack before the memory limit.
        stack_mib = min(memory_mib // 2, _DEBUG_STACK_MIB) if self.debugged else 0
        return [*self.launcher, *with_settings(self.environment, stack_mib)]

    def set_up_cwd(self, folder: Path) -> Path:
        """Put its files into this new working folder. Returns the one that it is to run in."""
        folder.mkdir(exist_ok=True)
        for files in self.files:
            shutil.copytree(files, folder, dirs_exist_ok=True)
        return self.cwd or folder


def find_tool(program: str, purpose: str) -> Path:
    if found := find_program(program):
        return Path(found)
    raise InputError(f"`{program}` was not found or is not executable; {purpose} needs it")
