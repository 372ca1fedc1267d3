"""What must work on Linux, macOS and Windows alike. `.ci/wine` can run this under Wine.

It needs no shell. Each command takes seconds under Wine, so one plays many games.
"""

import json
import os
import re
import subprocess
import sys
import time
import venv
from pathlib import Path

import psutil
import pytest

from askjury import Game
from askjury.system.conventions import HAS_SANDBOX
from testbed.support import COMMAND, COOKBOOK, ROOT, write
from tests.workflows.kinds import RIGHT, slipping_if, written

pytestmark = pytest.mark.slow
WINDOWS = sys.platform == "win32"
PROGRAMS = Path(__file__).with_name("programs")
VERDICTS = {
    "mute": "ILE",  # First, as only the first failure is diagnosed.
    "right": "AC",
    "deep": "AC",
    "nap": "AC",
    "greedy": "AC",
    "wrong": "WA",
    "garbled": "PE",
    "curious": "QLE",
    "spin": "TLE",
    "hog": "MLE",
    "crash": "RE",
    "broken": "JE",
}


@pytest.fixture
def home(tmp_path):
    (folder := tmp_path / "мои задачи").mkdir()
    return folder


@pytest.fixture
def run(home):
    def run(*words, code=0, input=""):
        command = [*COMMAND, *map(str, words)]
        done = subprocess.run(command, cwd=home, input=input, capture_output=True, encoding="utf-8")
        assert done.returncode == code and "Traceback" not in done.stderr, done
        return done.stdout + done.stderr

    return run


def played(run, home, solution, faults, *options, code):
    for fault in faults:
        write(home / f"{fault}.in", f"{fault}\r\n")
    tests = [word for fault in faults for word in ("--test", f"{fault}.in")]
    said = run("judge", PROGRAMS / "jury.py", solution, *tests, "--json", *options, code=code)
    return json.JSONDecoder().raw_decode(said)[0]


@pytest.mark.parametrize("solution", ["faulty.cpp", "faulty.py"])
def test_every_verdict(run, home, solution):
    copy = write(home / solution.replace("faulty", "решение"), (PROGRAMS / solution).read_text())
    limits = "--time-limit", 1.5, "--memory-limit", 200
    tests = {t["name"]: t for t in played(run, home, copy, VERDICTS, *limits, code=1)["tests"]}
    assert {name: test["verdict"] for name, test in tests.items()} == VERDICTS, tests
    assert "does not flush" in tests["mute"]["message"]
    assert tests["mute"]["message"].startswith("deadlock")


def test_only_a_launchers_wait_is_part_of_a_deadlock(run, home, monkeypatch):
    venv.create(home / "env", symlinks=not WINDOWS)
    monkeypatch.setenv("PATH", str(home / "env" / ("Scripts" if WINDOWS else "bin")), os.pathsep)
    verdicts = {"mute": "ILE", "timer": "AC", "impatient": "AC"}
    tests = played(run, home, PROGRAMS / "faulty.py", verdicts, code=1)["tests"]
    assert {test["name"]: test["verdict"] for test in tests} == verdicts, tests
    assert tests[0]["message"].startswith("deadlock")


def test_crashes_are_named(run, home):
    names = {"crash": "access violation", "divide": "division by zero", "endless": "stack overflow"}
    if not WINDOWS:
        names = {"crash": "killed by SIG"}
    tests = played(run, home, PROGRAMS / "faulty.cpp", names, "--memory-limit", 2000, code=1)
    for test in tests["tests"]:
        assert test["verdict"] == "RE" and names[test["name"]] in test["message"], test


def test_debug_uses_the_checks_that_the_compiler_has(run, home):
    result = played(run, home, PROGRAMS / "faulty.cpp", ["right", "overflow"], "--debug", code=1)
    assert [test["verdict"] for test in result["tests"]] == ["AC", "RE"]
    is_explained = "overflow" in result["tests"][1]["message"]
    assert is_explained != ("has no sanitizers" in str(result["warnings"]))


def test_the_example_of_the_readme_and_its_command_to_run_again(run, home):
    readme = (ROOT / "README.md").read_text("utf-8")
    write(home / "run ners.py", re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1])
    write(home / "mine.py", (COOKBOOK / "several-cases" / "bug.py").read_text())
    said = run("stress", "run ners.py", "mine.py", "--games", 9999, code=1)
    assert said.startswith("WA at size 2")
    assert b"\r" not in (home / "failures" / "WA-2.in").read_bytes()
    again = re.search(r"(?m)^  askjury (judge .*)", said)[1]
    done = subprocess.run(
        f'"{sys.executable}" -m askjury {again}', shell=True, cwd=home, capture_output=True
    )
    assert done.returncode == 1 and b"wrong answer" in done.stdout, done


@pytest.mark.parametrize("kind", ["zip", "polygon", "bare-testlib"])
def test_a_foreign_jury_is_watched(run, home, kind):
    said = run("judge", *written(kind, home), "right.py", "--test", "1.in", "--watch")
    assert "> ! 3\n" in said


def test_the_last_exchanges_show_no_carriage_returns(run, home):
    words = written("bare-icpc", home)
    write(home / "crlf.py", "import os\ninput()\nos.write(1, b'! 1\\r\\n')")
    assert "  <4\n  >! 1\n" in run("judge", *words, "crlf.py", "--test", "1.in", code=1)


def test_grade_never_drops_the_sandbox_unasked(run, home):
    (problem,) = written("function", home)
    solutions = {"AC": RIGHT, "WA": slipping_if("-(low > 1)")}
    rows = [
        {"id": name, "problem": problem, "solution": str(write(home / f"{name}.py", text))}
        for name, text in solutions.items()
    ]
    write(home / "rows.jsonl", "\n".join(map(json.dumps, rows)))
    words = "grade", "rows.jsonl", "--out", "out.jsonl"
    if not HAS_SANDBOX:
        assert "no sandbox on this system" in run(*words, code=2)
    run(*words, "--no-sandbox", "--fail-fast")
    results = map(json.loads, (home / "out.jsonl").read_text().splitlines())
    assert {row["id"]: row["verdict"] for row in results} == {"AC": "AC", "WA": "WA"}


def test_being_the_jury_and_playing_in_python(run, home):
    (problem,) = written("function", home)
    assert run("jury", problem, "--test", "1.in", input="? 2\r\n! 3\r\n").startswith("4\nno\n")
    game = Game(home / problem, "4 3")
    game.send("! 3")
    assert game.finish().verdict == "AC"


# macOS does not tell a worker that its parent was killed.
@pytest.mark.parametrize("interrupt", [True] if sys.platform == "darwin" else [True, False])
def test_no_process_outlives_the_command(home, interrupt):
    write(home / "hang.in", "hang\n")
    words = ["judge", PROGRAMS / "jury.py", PROGRAMS / "faulty.py", "--test", "hang.in"]
    command = [sys.executable, PROGRAMS / "interrupted.py"] if interrupt else COMMAND
    environment = os.environ | {"STARTED": str(started := home / "started")}
    with subprocess.Popen(
        [*command, *words, "--time-limit", "99"], cwd=home, env=environment
    ) as it:
        try:
            while not started.exists():
                assert it.poll() is None
                time.sleep(0.05)
            family = psutil.Process(it.pid).children(recursive=True)
            assert len(family) >= 3
            if interrupt:
                write(home / "interrupt", "")
                assert it.wait() == 130
        finally:
            it.kill()
    deadline = time.monotonic() + 60
    while any(map(_lives, family)):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def _lives(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
