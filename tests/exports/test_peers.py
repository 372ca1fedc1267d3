"""The contest systems' own verifiers, on packages cut down to a few tests: each start is slow."""

import os
import re
import subprocess

import pytest

from testbed.support import GUESS, needs
from tests.exports.packages import changed, export, keep_only, played_export, scored

pytestmark = pytest.mark.slow
# They only warn: of a long game, or of an interactor that takes 0.1 s to start.
BT = ["--no-test-case-sanity-checks", "--no-bar", "--jobs", "1"]


def check(*command, cwd):
    # BAPCtools remembers each package's uuid among its settings, and fails on meeting it again.
    own = dict.fromkeys(["TMPDIR", "XDG_CONFIG_HOME"], str(cwd.parent))
    # With either mark of a CI service, it colours what it writes to a pipe.
    environment = os.environ | own | dict.fromkeys(["PYTHONUNBUFFERED", "CI", "GITLAB_CI"], "")
    run = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout + run.stderr


@needs("bt", "pypy3")
def test_bapctools_accepts_two_runs_and_an_odd_time_limit(tmp_path):
    file = changed("run-twice", tmp_path / "mine", "passes=2,", "passes=2, time_limit=9.5,")
    package = export(file, "icpc", tmp_path / "package", tests=[hard(tmp_path, "11 turned")])
    keep_only(package, "file-")
    said = check("bt", "validate", *BT, cwd=package) + check("bt", "run", *BT, cwd=package)
    assert "time_resolution" not in said and re.search(r"bug.py: +WA", said)


@needs("bt", "pypy3")
def test_bapctools_runs_a_problem_whose_script_speaks_first(tmp_path):
    package = export(GUESS, "icpc", tmp_path / "package", tests=[hard(tmp_path, "999 998")])
    said = check("bt", "run", "--time-limit", "10", *BT, cwd=keep_only(package, "file-"))
    assert re.search(r"solver.py: +AC", said) and re.search(r"one_by_one.py: +WA", said)


@needs("verifyproblem", "pypy3")
def test_problemtools_accepts_groups_and_gives_their_points(tmp_path):
    package = played_export(scored(tmp_path, grouped=True), "icpc-legacy", tmp_path / "package")
    parts = ["config", "validators", "graders", "data", "submissions"]  # A statement needs more.
    said = check("verifyproblem", package, "--fixed_timelim", "10", "-p", *parts, cwd=package)
    assert "0 errors" in said and re.findall(r"OK: AC \((.*?)\)", said) == ["34", "15"]


def hard(folder, text):
    (test := folder / "hard.in").write_text(text)
    return test
