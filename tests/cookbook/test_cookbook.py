"""Each problem of the cookbook verifies, and `stress` shrinks its bug as far as it can go."""

import json
import re
from contextlib import suppress
from functools import cache
from itertools import permutations, product
from pathlib import Path

import pytest

from askjury import Game, InputError, load
from askjury.cookbook import KINDS
from testbed.support import COOKBOOK, ROOT, askjury

every_kind = pytest.mark.parametrize("kind", KINDS)


def numbers(n):
    return (f"{n} {x}" for x in range(1, n + 1))


def rankings(n):
    """In one case, or in two."""
    cases = [f"{k} {' '.join(p)}" for k in range(1, n + 1) for p in permutations("123"[:k])]
    return (f"{t} {' '.join(run)}" for t in (1, 2) for run in product(cases, repeat=t))


def trees(n):
    """Every list of pairs. The jury refuses those that are no tree."""
    return (f"{n} {' '.join(ends)}" for ends in product("123"[:n], repeat=2 * n - 1))


# All tests of a size, written out without askjury's generator. Reals and seeds are sampled.
TESTS = {
    "hidden-number": numbers,
    "several-cases": rankings,
    "given-tree": trees,
    "cost-budget": numbers,
    "moving-secret": numbers,
    "two-players": lambda n: (f"{n} {most} {seed}" for most in range(2, 11) for seed in range(3)),
    "own-adversary": lambda n: [str(n)],
    "lying-jury": lambda n: (
        f"choices: {'0 ' * truths}1\n{test}" for test in numbers(n) for truths in range(22)
    ),
    "opponent": lambda n: (f"choices: {a} {b}\n{n}" for a, b in product(range(n), repeat=2)),
    "real-numbers": lambda n: (f"{n} {n * step / 13}" for step in range(14)),
    "scored-groups": numbers,
    "run-twice": lambda n: (f"{n} kept", f"{n} turned"),
}


def verdict(problem, test, solution):
    """With the solution in this process, and its `print` and `input` joined to a `Game`."""
    game, code, due = Game(problem, test), compile(solution.read_text(), solution, "exec"), []

    def say(*words, flush=False):
        due.extend((game.send(" ".join(map(str, words))) or "").splitlines())

    def hear():
        if not due:
            raise EOFError
        return due.pop(0)

    run = 0
    while run < game.run:
        run, due[:] = game.run, game.opening.splitlines()
        with suppress(EOFError):
            exec(code, {"print": say, "input": hear})
    return game.finish().verdict


@cache
def smallest_failing_size(kind):
    problem = load(COOKBOOK / kind)
    for size in range(1, 20):
        for test in TESTS[kind](size):
            try:
                assert verdict(problem, test, COOKBOOK / kind / "solver.py") == "AC", test
            except InputError:
                continue
            if verdict(problem, test, COOKBOOK / kind / "bug.py") != "AC":
                return size
    return None


def test_the_kinds_are_the_folders_and_help_lists_them():
    assert {file.parent.name for file in COOKBOOK.glob("*/problem.py")} == set(KINDS)
    assert set(KINDS) <= set(askjury("new", "--help").stdout.split())


def test_new_copies_a_kind_and_names_it_after_the_folder(tmp_path):
    for name, options, kind in (("a", [], KINDS[0]), ("b c", ["--like", "run-twice"], "run-twice")):
        assert askjury("new", name, *options, cwd=tmp_path).returncode == 0
        written = {file.name: file.read_bytes() for file in (tmp_path / name).iterdir()}
        assert written == {file.name: file.read_bytes() for file in (COOKBOOK / kind).glob("*.py")}
        assert load(tmp_path / name).name == name
    run = askjury("new", "d", "--like", "nim", cwd=tmp_path)
    assert run.returncode == 2 and "two-players" in run.stderr and not (tmp_path / "d").exists()


@every_kind
def test_the_reference_gives_the_smallest_failing_size(kind):
    row = re.search(rf"\[`{kind}`\].* (\d+) \|\n", (ROOT / "docs" / "juries.md").read_text())
    assert int(row[1]) == smallest_failing_size(kind)


@pytest.mark.slow
@every_kind
def test_it_verifies_with_and_without_strict(kind):
    found = json.loads(askjury("verify", COOKBOOK / kind, "--json").stdout)
    assert found["ok"] and not found["warnings"], found
    assert [each["expected"] for each in found["submissions"]][:2] == ["AC", "AC --strict"]


@pytest.mark.slow
@every_kind
def test_stress_shrinks_the_bug_to_its_smallest_size(tmp_path, kind):
    bug = COOKBOOK / kind / "bug.py"
    # A number of games makes the search the same on a slow machine.
    run = askjury("stress", COOKBOOK / kind, bug, "--games", 1000, "--json", cwd=tmp_path)
    failure = json.loads(run.stdout)["failure"]
    assert failure["size"] == smallest_failing_size(kind)
    assert f"expect: {failure['verdict']}\n" in bug.read_text()
    if kind == "several-cases":
        assert Path(tmp_path, failure["test"]).read_text().split()[0] == "2"
