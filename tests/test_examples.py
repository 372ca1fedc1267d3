"""The examples, and the pages as a reader would follow them."""

import re
import shlex
import shutil

import pytest
import yaml

from askjury import Game
from testbed.support import ROOT, askjury, needs, write

LEAK = ROOT / "examples" / "leak"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def run_line(line, folder, *more):
    return askjury(*shlex.split(line.removeprefix("$ "))[1:], *more, cwd=folder)


def test_the_tutorial_builds_the_example():
    jury, group, top, settings = blocks("docs/tutorial.md", "python")
    reads_k = "    k = test.integer(1, n)\n"
    jury = jury.replace(reads_k, reads_k + group)
    assert f"{top}\n\n{settings}{jury}" == (LEAK / "problem.py").read_text()


def test_the_jury_of_the_tutorial_is_a_problem_by_itself(tmp_path):
    game = Game(write(tmp_path / "leak.py", blocks("docs/tutorial.md", "python")[0]), "5 2 3 5")
    assert (game.opening, game.send("? 1 2"), game.send("! 5")) == ("5 2", "holds", None)
    assert game.finish().verdict == "AC"


@pytest.mark.slow
@needs("g++")
def test_the_commands_of_the_tutorial_succeed(tmp_path):
    for block in blocks("docs/tutorial.md", "sh"):
        for line in block.splitlines():
            run = run_line(line, tmp_path)
            assert run.returncode == 0, line + run.stdout + run.stderr
        shutil.copytree(LEAK, tmp_path / "leak", dirs_exist_ok=True)
    task = yaml.safe_load((tmp_path / "contest" / "leak" / "task.yaml").read_text())
    assert [points for points, _ in task["score_type_parameters"]] == [30, 70]


@pytest.mark.slow
@needs("g++")
def test_the_readme_shows_what_stress_prints(tmp_path):
    shutil.copy(ROOT / "examples" / "local_minimum.cpp", tmp_path / "mine.cpp")
    command, shown = blocks("README.md", "console")[0].split("\n", 1)
    # A number of games makes the search the same on a slow machine.
    assert shown in run_line(f"{command} --games 300", tmp_path).stdout


@pytest.mark.slow
@needs("g++")
def test_an_overflow_above_a_billion_is_found_with_no_option(tmp_path):
    jury, solution, command, shown = (
        blocks("docs/statement.md", language)[0] for language in ("python", "cpp", "sh", "text")
    )
    write(tmp_path / "guess.py", jury)
    write(tmp_path / "mine.cpp", solution)
    # The largest sum that it forms is (n - 1) + n, which first passes 2^31 - 1 at this n.
    assert shown == f"PE at size {2**30 + 1}\n"
    assert shown in run_line(command, tmp_path).stdout


@pytest.mark.parametrize(
    ("word", "test", "lines"),
    [
        ("heights", blocks("docs/juries.md", "text")[-1], ["? 1 2", "! 2", "? 1 2", "! 1"]),
        ("tree", "2 1 2 2", ["? 1", "! 2"]),
        ("exact_lines", "3", ["2", "1 2"]),
        ("misses", "9 2 4 5", ["? 4", "4", "1"]),
        ("palindrome", "2 abba", ["? 1", "? 2", "! abba"]),
    ],
)
def test_the_juries_of_the_reference_work(tmp_path, word, test, lines):
    (jury,) = (block for block in blocks("docs/juries.md", "python") if word in block)
    file = write(tmp_path / "jury.py", jury)
    game = Game(file, test)
    for line in lines:
        game.send(line)
    assert game.finish().verdict == "AC"
    assert Game(file, size=40).opening


def test_the_median_solution_in_c_is_accepted():
    run = askjury("judge", "median", ROOT / "examples" / "median.c", "--only", "11-sorted-101")
    assert run.returncode == 0, run.stdout + run.stderr
