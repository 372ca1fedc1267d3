"""A jury as files that need nothing but Python: askjury's engine, and the package `jury`."""

import ast
import base64
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from askjury.building.imports import relatively_imported_files
from askjury.engine.adapter.problem import Problem
from askjury.engine.errors import InputError
from askjury.engine.files import read_text
from askjury.engine.settings import Interactive
from askjury.judging.options import Options

from .tree import Tree, zipped

_ASKJURY = Path(__file__).parents[1]
_STANDALONE = Path(__file__).with_name("standalone")
_ONLY_COPIED_NAMES = b"""
__all__ = [name for name in __all__ if _HOMES[name].startswith("engine.")]
"""
_BUILD = b"""#!/bin/sh
if command -v python3 >/dev/null; then
    python3 -m zipfile -e source.zip source && python3 -m compileall -q source
else # As in DOMjudge's chroot. The jury itself runs outside it.
    pypy3 -m zipfile -e source.zip source
fi
"""
_RUN = """#!/bin/sh
{first}ulimit -s "$(ulimit -H -s)" # The jury may recurse deeply.
export PYTHONHASHSEED=0 PYTHONPATH= # A set of strings has the same order in every game.
exec python3 -S "$(dirname "$0")/source/main.py" "$@"{flags}
"""


def jury_files(problem: Problem[Any] | Interactive, file: Path) -> Tree:
    """`file` defines the problem. Solutions and tests stay out, unless the jury imports them."""
    file = file.resolve()
    ours = [
        *_ASKJURY.glob("engine/**/*.py"),
        *_ASKJURY.glob("problems/*.py"),
        _STANDALONE / "rules.py",
    ]
    files = {f"askjury/{path.relative_to(_ASKJURY).as_posix()}": path.read_bytes() for path in ours}
    files["askjury/__init__.py"] = (_ASKJURY / "__init__.py").read_bytes() + _ONLY_COPIED_NAMES
    not_data = {path.resolve() for path in _named_files(problem)}
    needed = _needed(file, not_data)
    for module in needed:
        _check_paths(module, not_data)
    files |= {
        f"jury/{path.relative_to(file.parent).as_posix()}": path.read_bytes() for path in needed[1:]
    }
    files["jury/__init__.py"] = file.read_bytes()
    return files


def authors_files(problem: Problem[Any] | Interactive, file: Path) -> list[Path]:
    """Those that the problem and its solutions are made of."""
    starts = [file, *_named_files(problem)]
    return [path for start in starts for path in _needed(start.resolve(), set())]


def _needed(file: Path, not_data: set[Path]) -> list[Path]:
    """The file, and then those in its folder that it leads to."""
    needed = [file]
    for path in needed:
        if path.suffix == ".py":
            with suppress(OSError, SyntaxError, ValueError):  # Running the file reports those.
                for other in _mentioned(path, file.parent, not_data):
                    if other.is_relative_to(file.parent) and other not in needed:
                        needed.append(other)
    return needed


def _named_files(problem: Problem[Any] | Interactive) -> list[Path]:
    """Those that its settings name. The jury needs none of them."""
    places = problem.tests if isinstance(problem, Interactive) else ()
    tests = Options(tests=places).test_files().values()
    named = [*problem.solvers.values(), *problem.wrong_solutions, *tests, problem.drawing]
    return [Path(path) for path in named if path]


def passes_of(problem: Problem[Any] | Interactive, jury: Tree) -> int:
    """The most runs of the solution in a test, which every form must know beforehand.

    No trial could rule out a restart, as it may wait for a right answer. So the code is read.
    """
    if isinstance(problem, Problem):
        return 1
    modules = [name for name in jury if name.startswith("jury/") and name.endswith(".py")]
    for name in [] if problem.passes else modules:
        for node in ast.walk(ast.parse(jury[name])):
            if isinstance(node, ast.Attribute) and node.attr == "restart":
                file = problem.file.name if name == "jury/__init__.py" else Path(name).name
                raise InputError(
                    f"{problem.name} cannot be exported: line {node.lineno} of {file} has"
                    " `restart`, so set `passes` to the most runs of the solution in a test"
                    " (to 1, if that `restart` is not the player's)"
                )
    return problem.passes or 1


def _mentioned(module: Path, top: Path, not_data: set[Path]) -> Iterator[Path]:
    """The files that it imports relatively, and the data files that its strings name."""
    candidates = relatively_imported_files(module)
    names = list(_possible_paths(module))
    folders = [module.parent, *(module.parent / name for name in names)]
    data = [folder / name for folder in folders if folder.is_dir() for name in names]
    data = [path for path in data if path.suffix != ".py" and path.is_file()]
    candidates += [path for path in data if path.resolve() not in not_data]
    return (path for path in sorted(candidates) if path.is_file() and path != top / "__init__.py")


def _possible_paths(module: Path) -> dict[str, int]:
    """Its strings that may be paths, each with a line on which it stands."""
    nodes = (
        each for each in ast.walk(ast.parse(module.read_bytes())) if type(each) is ast.Constant
    )
    strings = {node.value: node.lineno for node in nodes if isinstance(node.value, str)}
    return {
        text: line
        for text, line in strings.items()
        if text.isprintable() and 0 < len(text.encode()) < 200 and ".." not in text
    }


def _check_paths(module: Path, not_data: set[Path]) -> None:
    """No game on this machine could show that such a file is missing on the contest's."""
    for text, line in _possible_paths(module).items() if module.suffix == ".py" else ():
        if text.startswith("/") and Path(text).is_file() and Path(text).resolve() not in not_data:
            raise InputError(
                f"{module}:{line}: a package cannot take {text} along; put it beside the problem,"
                " and find it from `__file__`"
            )


def validator(jury: Tree) -> Tree:
    return _program("validator.py", jury)


def interactor(jury: Tree, flags: list[str], opens_with_size: bool) -> Tree:
    """Flags are in its script, as DOMjudge gives an interactor no arguments of the package's."""
    words = "".join(f" {flag}" for flag in flags)
    if not opens_with_size:
        return _program("interactor.py", jury, words)
    # BAPCtools warns unless the opening comes within 0.1 s, and Python takes longer to start.
    return _program("interactor.py", jury, f"{words} opened", 'head -n 1 "$1"\n')


def manager(jury: Tree, strict: bool) -> bytes:
    """One text file, as CMS takes nothing else along."""
    blob = base64.encodebytes(zipped(jury)).decode()
    text = read_text(_STANDALONE / "manager.py").replace("STRICT = False", f"STRICT = {strict}")
    return text.replace('JURY = ""', f'JURY = """\n{blob}"""').encode()


def _program(main: str, jury: Tree, flags: str = "", first: str = "") -> Tree:
    """The source is zipped, as BAPCtools allows no folders in a program."""
    return {
        "source.zip": zipped(jury | {"main.py": (_STANDALONE / main).read_bytes()}),
        "build": _BUILD,
        "run": _RUN.format(first=first, flags=flags).encode(),
    }
