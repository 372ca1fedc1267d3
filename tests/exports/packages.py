"""Exporting, and problems for it."""

import shutil
from contextlib import nullcontext
from unittest.mock import patch

from askjury.engine.testdata import smallest
from askjury.sources.opening import open_source
from askjury.workflows import verify as verifying
from askjury.workflows.export import export_package
from testbed.support import COOKBOOK, write

FORMS = ("icpc", "icpc-legacy", "cms")

TINY = """
from askjury import interactive

@interactive(statement="Repeat n.", solvers={{"plain": "solver.py"}}, {settings})
def jury(test, player):
    n = test.size(1, 4)
    {body}
"""


def played_export(problem, form, path, seed=1, with_tool=False, **options):
    """In this process, which saves starting one. A testing tool takes a second to make."""
    told, no_tool = [], patch("askjury.workflows.export.testing_tool", return_value="")
    few_tiny_tests = patch.multiple(smallest, SMALLEST=6, _MOST_RUNS=8, _VARIED=2)
    with nullcontext() if with_tool else no_tool, few_tiny_tests:
        export_package(str(problem), form, path, told.append, seed, **options)
    warnings = [line for line in told if line.startswith("Warning: ")]
    by_machine = ("pdflatex is not installed", "on a slower machine")
    assert all(any(words in each for words in by_machine) for each in warnings), warnings
    return path


def export(*arguments, **options):
    """Without playing the package, which takes most of the time."""
    with patch("askjury.workflows.export.tried", lambda source, form, contents, warn: contents):
        return played_export(*arguments, **options)


def tiny(folder, settings="", body="player.tell(n); player.expect(n)"):
    """A problem with a handful of different tests."""
    write(folder / "solver.py", "print(input())\n")
    return write(folder / "problem.py", TINY.format(settings=settings, body=body))


def scored(folder, grouped):
    """Its groups overlap and leave n = 4 out. Its bug.py is right up to n = 2."""
    scoring = 'groups={"low": 30, "odd": 50, "top": 7}' if grouped else "scored=True"
    groups = 'test.group("low", n < 3); test.group("odd", n % 2); test.group("top", n == 3); '
    write(folder / "bug.py", "print(min(int(input()), 2))  # expect: WA\n")
    settings = f'{scoring}, sample=("1", "<1\\n>1"), wrong_solutions=["bug.py"]'
    body = "player.tell(n); player.expect(n); player.score(1 / n)"
    return tiny(folder, settings, groups * grouped + body)


def changed(kind, folder, old, new):
    """A copy of a cookbook problem."""
    file = shutil.copytree(COOKBOOK / kind, folder) / "problem.py"
    assert old in file.read_text()
    return write(file, file.read_text().replace(old, new))


def keep_only(package, *starts):
    """Thin an ICPC package's secret tests out, by how their names start."""
    for file in package.glob("data/secret/**/*.in"):
        if not file.name.startswith(starts):
            file.unlink()
            file.with_suffix(".ans").unlink()
    return package


def verify(package):
    with open_source(package) as source:
        return verifying.verify(source)
