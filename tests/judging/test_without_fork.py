"""Workers and hosts start from a description, as they must where there is no fork."""

import json
import os
import subprocess
import sys

import pytest

import askjury
from askjury.building import time_limit
from askjury.system.posix import pythons
from askjury.system.workers import run_alone
from testbed.support import slow_cases, write
from tests.workflows.kinds import OWN, generator_for, slipping_if, written

COMMAND = """import os
from askjury import cli
from askjury.system.posix import pythons
pythons.FORKS = os.fork = False
cli.main()"""
KINDS = (*OWN, "icpc", "zip", "polygon", "bare-testlib")


@pytest.fixture(autouse=True)
def no_fork(monkeypatch):
    monkeypatch.setattr(pythons, "FORKS", False)
    monkeypatch.delattr(os, "fork")


@pytest.fixture
def run(tmp_path):
    def run(*words):
        command = [sys.executable, "-c", COMMAND, *map(str, words)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


@slow_cases("kind", KINDS, quick={"function"})
def test_judge(run, kind, tmp_path):
    problem = written(kind, tmp_path)
    done = run("judge", *problem, "right.py", "--test", "1.in", "--watch")
    assert done.returncode == 0 and "> ! 3\n" in done.stdout, done
    write(tmp_path / "a.py", "import sys\ninput()\nprint('? 1')\nsys.stdin.readline()")
    done = run("judge", *problem, "a.py", "--test", "1.in")
    assert done.returncode == 1 and "The solution does not flush" in done.stdout, done


@slow_cases("kind", KINDS)
def test_stress(run, kind, tmp_path):
    write(tmp_path / "a.py", slipping_if("-(n >= 2 and low == n)"))
    done = run("stress", *written(kind, tmp_path), "a.py", "--games", 99, *generator_for(kind))
    assert (done.returncode, done.stdout.partition("\n")[0]) == (1, "WA at size 2"), done


@slow_cases("kind", ["new", "icpc", "polygon"])
def test_verify(run, kind, tmp_path):
    problem = ["guess"] if kind == "new" and run("new", "guess") else written(kind, tmp_path)
    done = run("verify", *problem)
    assert done.returncode == 0, done


@slow_cases("kind", ["function", "icpc"])
def test_grade(run, kind, tmp_path):
    (problem,) = written(kind, tmp_path)
    solutions = {"AC": slipping_if("0"), "WA": slipping_if("-(low > 1)")}
    rows = [
        {"id": name, "problem": problem, "solution": str(write(tmp_path / f"{name}.py", text))}
        for name, text in solutions.items()
    ]
    write(tmp_path / "rows.jsonl", "\n".join(map(json.dumps, rows)))
    done = run("grade", "rows.jsonl", "--out", "out.jsonl", "--no-sandbox")
    assert done.returncode == 0, done
    results = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert {row["id"]: row["verdict"] for row in results} == {"AC": "AC", "WA": "WA"}


@pytest.mark.slow
def test_a_built_in_problem(tmp_path):
    assert askjury.judge("median", ["true"], fail_fast=True).verdict == "PE"


def test_a_jury_function_that_is_a_closure(tmp_path):
    wanted = 7

    def jury(test, player):
        player.tell(test.integer(1, 9))
        player.require(player.integer(0, 99) == wanted, "not that")

    tests = [write(tmp_path / f"{number}.in", f"{number}\n") for number in (7, 8)]
    result = askjury.judge(jury, ["sh", "-c", "read n; echo $n"], tests=tests, jobs=1)
    assert [each.verdict for each in result.tests] == ["AC", "WA"]


def test_a_worker_is_told_the_limit_on_builds():
    with time_limit.compile_time_limit(7):
        assert run_alone(lambda: time_limit.COMPILE_CPU_S.get()) == 7
