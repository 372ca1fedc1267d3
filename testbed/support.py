"""What tests of real processes share."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "askjury"]
ROOT = Path(__file__).parents[1]
GUESS = ROOT / "tests" / "released" / "files" / "guess"
"""A small `Problem` with a solver and a wrong solution."""
EXAMPLE = ROOT / "tests" / "fixtures" / "leak"
"""A `Problem` with an opening of its own. examples/leak is the same game as a jury function."""
COOKBOOK = ROOT / "src" / "askjury" / "cookbook"


def needs(*programs):
    """A mark that skips the test, with the reason, unless all these programs are on PATH."""
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {' and '.join(missing)}")


def askjury(*arguments, **options):
    """Run the command as a user would."""
    options.setdefault("input", "")
    words = [*COMMAND, *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, **options)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def quick(*values, marks=(), id=None):
    """A case of `slow_cases` that `make test` runs too."""
    marks = marks if isinstance(marks, list | tuple) else [marks]
    return pytest.param(*values, marks=[*marks, pytest.mark.quick], id=id)


def slow_cases(names, cases, quick=(), **options):
    """Like `parametrize`, for a test that starts processes: its cases are slow, unless they are
    written as `quick(...)` or `quick` lists their id or first value."""
    has_one_name = isinstance(names, str) and "," not in names
    marked = []
    for case in cases:
        if not hasattr(case, "marks"):
            case = pytest.param(case) if has_one_name else pytest.param(*case)
        is_quick = pytest.mark.quick in case.marks or case.id in quick or case.values[0] in quick
        marks = case.marks if is_quick else [*case.marks, pytest.mark.slow]
        marked.append(pytest.param(*case.values, marks=marks, id=case.id))
    return pytest.mark.parametrize(names, marked, **options)
