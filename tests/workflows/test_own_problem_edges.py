"""A `Problem` with no opening, huge sizes or no solver; odd file names; `verify -j 1`."""

import json
import os
import subprocess

from askjury import Game
from askjury.sources.opening import own_source
from testbed.support import COMMAND, askjury, quick, slow_cases, write
from tests.workflows.kinds import ICPC, PROBLEM, RIGHT, slipping_if, written


def problem_with(tmp_path, *settings):
    text = PROBLEM.replace(
        "    read_secret", "".join(f"    {s},\n" for s in settings) + "    read_secret"
    )
    return write(tmp_path / "p.py", text)


@slow_cases("nothing", [quick("()"), "None"])
def test_an_opening_of_nothing_sends_nothing(tmp_path, nothing):
    problem = problem_with(tmp_path, f"opening=lambda secret: {nothing}")
    write(problem, problem.read_text().replace('"a number", 1, n', '"a number", 1, 4'))
    test = write(tmp_path / "1.in", "4 3\n")
    done = askjury("jury", problem, "--test", test, input="? 2\n! 3\n")
    assert (done.returncode, done.stdout) == (0, "no\n")
    assert Game(problem, "4 3").opening == ""


def test_huge_sizes_are_spread_by_ratio_after_the_tests_that_there_were(tmp_path):
    listing = "list_secrets=lambda n: range(1, n + 1) if n <= 200 else None"
    problem = problem_with(tmp_path, listing, "adaptive=True")
    write(problem, problem.read_text().replace("range(1, 2000000001)", "range(2, 10**9 + 1)"))
    names = list(own_source(problem).suite(strict=False))
    assert names[:2] + names[7:9] == [
        "01-random-2",
        "02-last-2",
        "08-last-6",
        "09-random-100000001",
    ]
    sizes = sorted({int(name.rpartition("-")[2]) for name in names})
    assert max(high / low for low, high in zip(sizes, sizes[1:])) < 15  # noqa: B905, RUF007
    assert max(int(name.rpartition("-")[2]) for name in names if "majority" in name) == 200


def test_verify_warns_of_no_solver(tmp_path):
    found = json.loads(askjury("verify", problem_with(tmp_path), "--json").stdout)
    assert (found["ok"], "there is no solver" in found["warnings"][0]) == (True, True)


@slow_cases("name", [quick("my\N{NO-BREAK SPACE}try.py"), "it's\ta $x.py"])
def test_the_rerun_command_runs_whatever_the_files_are_called(tmp_path, name):
    problem = written("problem", tmp_path)
    write(tmp_path / name, slipping_if("True"))
    report = askjury("judge", *problem, name, "--test", "1.in", cwd=tmp_path).stdout
    rerun = report.partition("Run this test again:\n  askjury ")[2].splitlines()[0]
    shell = ["sh", "-c", f'"$@" {rerun}', "sh", *COMMAND]
    done = subprocess.run(shell, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "WA on test 1" in done.stdout) == (1, True)


def test_one_job_is_one_game_at_a_time_while_a_time_limit_is_derived(tmp_path):
    written("icpc", tmp_path)
    busy, overlap = os.fspath(tmp_path / "busy"), tmp_path / "overlap"
    alone = f"""import os, time
try:
    os.mkdir({busy!r})
except FileExistsError:
    open({os.fspath(overlap)!r}, "w")
time.sleep(0.2)
os.rmdir({busy!r})
"""
    write(tmp_path / "hidden/problem.yaml", ICPC["problem.yaml"].partition("limits")[0])
    write(tmp_path / "hidden/submissions/accepted/model.py", alone + RIGHT)
    write(tmp_path / "hidden/data/secret/2.in", "4 1\n")
    done = askjury("verify", tmp_path / "hidden", "-j", 1)
    assert (done.returncode, overlap.exists()) == (0, False)
