"""Noting what a problem reads beyond the files it is known to be made of.

An audit hook sees every file that Python opens, and every folder that it lists. Juries inherit
it from the worker, and report through a file. A hook cannot be removed, so all of this is for
workers only.
"""

import importlib.util
import json
import os
import re
import sys
import sysconfig
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial, wraps
from pathlib import Path
from stat import S_ISREG
from typing import Any

import askjury
from askjury.building import cache as build_cache
from askjury.system.inheritance import inherited

from .fingerprints import fingerprint
from .jobs import GradingRun, ProblemOrigin

_EVENTS = {"open", "os.listdir", "os.scandir", "sqlite3.connect", "ctypes.dlopen"}
_LIBRARY = re.compile(r".*[/\\](?:site|dist)-packages[/\\][^/\\]+")
_WORKERS_VARIABLES = {"TMPDIR", "TEMP", "TMP"}  # Each worker has a new folder.
_active: list["Reads"] = []
_thread = threading.local()


class Reads:
    def __init__(self, origin: ProblemOrigin, run: GradingRun) -> None:
        self._folder, self._place, self._run = origin.folder, Path(origin.place), run
        self._known = {os.path.normpath(origin.folder / name) for name in origin.files}
        self._is_python = self._place.suffix == ".py" or (self._place / "problem.py").exists()
        self._is_folder = isinstance(origin.place, Path) and origin.place.is_dir()
        self._found: dict[str, str] = {}
        self._covered: tuple[str, ...] = ()
        self._log = Path(tempfile.mkdtemp(), "reads")
        self._log.touch()
        # Files under these are never inputs of a problem.
        roots = [Path(askjury.__file__).parent, build_cache.root(), Path(tempfile.gettempdir())]
        self._ours = _prefixes(*roots, "/proc", "/sys", "/dev")
        self._standard_library = _prefixes(sysconfig.get_path("stdlib"))

    @contextmanager
    def noting(self, covered: Sequence[Path] = ()) -> Iterator[None]:
        """`covered` are the places of toolchains, which have fingerprints of their own."""
        system = ["/etc", "/lib", "/usr/lib", "/usr/include", *os.get_exec_path()]
        self._covered = _prefixes(*covered, *system)
        self.start_noting()
        try:
            with inherited(self.start_noting):
                yield
        finally:
            _active.clear()

    def start_noting(self) -> None:
        _install_hooks()
        _active[:] = [self]

    def found(self) -> dict[str, str]:
        """Each one's fingerprint when first read. Names with `./` are relative to the problem."""
        if lines := self._log.read_text().splitlines():
            self._log.write_text("")
        for line in lines:
            with suppress(ValueError):  # The jury was killed as it wrote.
                self._found.setdefault(*json.loads(line))
        return dict(sorted(self._found.items()))

    def note(self, given: str, opened: bool) -> None:
        """`opened` is false for a listing, and for a mere look at whether it is there."""
        is_installed = given.startswith(self._covered) and not given.startswith(str(self._place))
        if given.startswith(self._ours) or (is_installed and not self._problem_is_running()):
            return  # At once, as a build looks for thousands of headers.
        if name := self._name(Path(given).absolute(), opened):
            self._add(name)

    def note_variable(self, name: str) -> None:
        if name not in _WORKERS_VARIABLES and self._problem_is_running():
            self._add(f"variable:{name}")

    def _add(self, name: str) -> None:
        if name not in self._found:
            place = str(self._folder / name) if name.startswith(".") else name
            self._found[name] = fingerprint(place, self._run)
            with self._log.open("a") as log:
                log.write(f"\n{json.dumps([name, self._found[name]])}\n")

    def _name(self, path: Path, opened: bool) -> str | None:
        if path.parent.name == "__pycache__":
            if path.suffix != ".pyc":
                return None
            path = Path(importlib.util.source_from_cache(str(path)))
        text = f"{os.path.normpath(path)}{os.sep}"
        if text[:-1] in self._known or text[:-1] in self._run.own_files or self._is_inside(path):
            return None
        library = _LIBRARY.match(text)
        if text.startswith(self._ours) or (text.startswith(self._standard_library) and not library):
            return None
        if self._problem_is_running():
            if library:
                return f"library:{library[0]}" if opened else None
        elif not self._is_for_problem(path, opened):
            return None
        inside = self._known and path.is_relative_to(self._folder)
        return f"./{path.relative_to(self._folder).as_posix()}" if inside else str(path)

    def _is_inside(self, path: Path) -> bool:
        """Whether the hash of the problem's folder would change with it."""
        if not (self._is_folder and path.is_relative_to(self._place)):
            return False
        return not any(part[0] == "." for part in path.relative_to(self._place).parts[:-1])

    def _problem_is_running(self) -> bool:
        frames = traceback.walk_stack(None) if self._is_python else ()
        return any(frame.f_code.co_filename in self._known for frame, _ in frames)

    def _is_for_problem(self, path: Path, opened: bool) -> bool:
        """For a file that askjury reads, or only checks, as it does an interactor's tests."""
        if self._is_folder and not self._is_python and path.is_relative_to(self._place):
            return True  # Such as PACKAGE/../common/testlib.h.
        text = f"{os.path.normpath(path)}{os.sep}"
        is_table = path.name == "languages.toml" or str(path) == os.getenv("ASKJURY_LANGUAGES")
        if is_table or text.startswith(self._covered) or _LIBRARY.match(text):
            return False
        return path.is_file() and (opened or not os.access(path, os.X_OK))


@cache
def _prefixes(*places: str | Path) -> tuple[str, ...]:
    return tuple(
        {f"{each}{os.sep}" for place in places for each in (place, os.path.realpath(place))}
    )


def _tell(note: Callable[[Reads, str], None], name: Any) -> None:
    is_name = isinstance(name, str | bytes | os.PathLike)
    if _active and is_name and not getattr(_thread, "is_noting", False):
        _thread.is_noting = True  # Noting reads files and variables too.
        try:
            with suppress(ValueError):  # No file has such a name.
                note(_active[0], os.fsdecode(name))
        finally:
            _thread.is_noting = False


def _note(path: Any, opened: bool) -> None:
    _tell(partial(Reads.note, opened=opened), path)


@cache
def _install_hooks() -> None:
    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "subprocess.Popen":
            words = arguments[1] if isinstance(arguments[1], list) else ()  # Windows has one text.
            for word in filter(None, (arguments[0], *words)):
                if os.access(word, os.R_OK):
                    _note(word, opened=False)
        elif event not in _EVENTS or (event == "open" and arguments[2] & os.O_WRONLY):
            return
        elif event.startswith("os."):
            # An import lists its whole folder, but depends only on the module that it opens.
            if "importlib" not in sys._getframe(1).f_code.co_filename:
                _note(arguments[0] or ".", opened=False)
        else:
            _note(arguments[0], opened=True)

    real_stat = os.stat

    @wraps(real_stat)
    def stat(path: Any, **options: Any) -> os.stat_result:
        """Python has no audit event for `exists` and the like."""
        try:
            status = real_stat(path, **options)
        except FileNotFoundError:
            _note(path, opened=False)
            raise
        if S_ISREG(status.st_mode):
            _note(path, opened=False)
        return status

    real_lookup = type(os.environ).__getitem__

    def lookup(environment: Any, name: Any) -> Any:
        """Nor for variables. `getenv`, `get` and `in` all come here."""
        _tell(Reads.note_variable, name)
        return real_lookup(environment, name)

    type(os.environ).__getitem__ = lookup  # type: ignore[method-assign]
    sys.addaudithook(audit)
    for abilities in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        abilities.add(stat)  # shutil asks.
    os.stat = stat
