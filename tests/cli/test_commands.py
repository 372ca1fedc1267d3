"""The commands as users call them: their output, JSON and exit codes."""

import json
import os
import pty
import shlex
import subprocess
from contextlib import suppress

import pytest

from askjury import load
from askjury.problems import NAMES
from testbed.support import COMMAND, askjury, write

TEST_KEYS = {"name", "verdict", "message", "queries", "cpu_s", "wall_s", "memory_mib", "score"}


@pytest.fixture
def small(tmp_path):
    return write(tmp_path / "my tests" / "small.in", "5\n3 5 4 1 2\n")


@pytest.mark.slow
def test_list_and_show():
    assert [row.split()[0] for row in askjury("list").stdout.splitlines()[1:]] == list(NAMES)
    assert len(json.loads(askjury("list", "--json").stdout)["problems"]) == len(NAMES)
    shown = askjury("show", "subtrees").stdout
    assert all(part in shown for part in ("2, 4 to 100", "2550 span", ">! 1 2 2 3 3"))


def test_judge_as_json(small):
    run = askjury("judge", "median", "--test", small, "--json")
    document = json.loads(run.stdout)
    assert (run.returncode, run.stderr) == (0, "")
    assert document.items() >= {"format": 1, "problem": "median", "verdict": "AC"}.items()
    assert document["tests"][0].keys() >= TEST_KEYS | {"audit", "rival"}


def test_a_failure_report_and_its_rerun_command(small):
    script = r"read n; echo '? 1 1 2 3'; read m; printf 'm=\033[2J\n' >&2; echo '? 1 1 1 2'"
    run = askjury("judge", "median", "--time-limit", 3, "--test", small, "--", "sh", "-c", script)
    assert run.returncode == 1
    for part in ("query 2: 1 appears twice", ">? 1 1 2 3\n  <4", r"m=\x1b[2J", "--time-limit 3"):
        assert part in run.stdout
    rerun = shlex.split(run.stdout.partition("Run this test again:\n")[2].splitlines()[0])
    assert "query 2: 1 appears twice" in askjury(*rerun[1:]).stdout


def test_a_jury_that_runs_out_of_time_is_offered_more(tmp_path, small):
    slow = write(tmp_path / "slow.py", "import time; time.sleep(1000)")
    words = ["--style", "icpc", "--test", small, "--jury-time-limit", 0.2, "--", "cat"]
    run = askjury("judge", slow, *words)
    assert run.returncode == 3 and "give it more time with --jury-time-limit" in run.stdout


def test_a_generated_test_can_be_rerun_alone():
    run = askjury("judge", "among-us", "--seed", 5, "--fail-fast", "--", "true")
    assert "askjury judge among-us --seed 5 --only 01-identity-2 -- true" in run.stdout


@pytest.mark.slow
def test_transcripts_can_be_audited(tmp_path, small):
    askjury("judge", "median", "--test", small, "--transcripts", tmp_path / "games")
    run = askjury("audit", "median", tmp_path / "games" / "small.interaction", "--json")
    assert (run.returncode, json.loads(run.stdout)["audit"]) == (0, "unique")
    run = askjury("audit", "median", write(tmp_path / "sample", load("median").sample))
    assert (run.returncode, run.stdout[:6]) == (1, "rival:")


def test_the_report_is_written_for_a_failure_too(tmp_path, small):
    page = tmp_path / "report.html"
    run = askjury("judge", "median", "--test", small, "--report", page, "--", "echo", "oops")
    assert run.returncode == 1
    assert "oops" in page.read_text()


@pytest.mark.slow
def test_solve_and_jury_play_each_other(small):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "jury", "median", "--test", small], **pipes) as jury:
        solver = [*COMMAND, "solve", "median", "--solver", "frugal", "--seed", "3"]
        subprocess.run(solver, stdin=jury.stdout, stdout=jury.stdin, check=True)
        assert (jury.stderr.read(), jury.wait()) == (b"AC\n", 0)
    assert askjury("jury", "median", "--test", small, input="! 1 2 3 4 5").returncode == 1


def test_a_terminal_gets_a_progress_bar(small):
    screen, terminal = pty.openpty()
    words = [*COMMAND, "judge", "median", "--test", small, "--json"]
    subprocess.run(words, stderr=terminal, check=True)
    os.close(terminal)
    with suppress(OSError), os.fdopen(screen, "rb") as file:
        shown = file.read1()
    assert b"Judging" in shown


def test_a_compile_error_exits_1(tmp_path):
    run = askjury("judge", "median", write(tmp_path / "a.c", "oops"))
    assert (run.returncode, "CE" in run.stdout, "oops" in run.stdout) == (1, True, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("judge mean", "unknown problem `mean`"),
        ("judge median absent.cpp", "absent.cpp: no such file"),
        ("judge median --test absent.in", "absent.in: No such file"),
        ("judge median --test bad.in", "bad.in: not a permutation"),
        ("judge median bad.in", "no language is set up for .in files"),
        ("judge median --solver sly", "choose plain or frugal"),
        ("judge median --time-limit 0", "must be a positive number"),
        ("judge median --only 99", "there is no test `99`"),
        ("judge median --transcripts bad.in", "cannot be made a folder"),
        ("judge median -- no-such-program", "`no-such-program` was not found"),
        ("audit median bad.in", "must start with < or >"),
        ("export median --as icpc -o bad.in", "exists already"),
        ("stress median --max-size 3", "the smallest size is 4"),
        ("new .", "not empty"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(tmp_path, arguments, said):
    write(tmp_path / "bad.in", "4 1 1 2 3")
    run = askjury(*arguments.split(), cwd=tmp_path)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert said in run.stderr
