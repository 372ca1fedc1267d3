"""Whole runs: their order, their end by a signal, their cores, and an ordinary user's rights."""

import ctypes
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

import askjury
from askjury.system.posix import linux
from askjury.system.workers import run_alone, run_jobs
from testbed.support import COMMAND, quick, slow_cases, write


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@slow_cases("fail_fast", [quick(False), True])
def test_the_first_failure_in_suite_order_decides_though_it_finishes_last(tmp_path, fail_fast):
    tests = [
        write(tmp_path / f"{n}.in", f"{n} {' '.join(map(str, range(n, 0, -1)))}") for n in (4, 5)
    ]
    script = "read n; [ $n = 5 ] && exit 1; sleep 0.3; echo '! 1 2 3 4'"
    result = askjury.judge("median", ["sh", "-c", script], tests=tests, jobs=2, fail_fast=fail_fast)
    assert result.verdict == "WA"
    assert [test.verdict for test in result.tests] == (["WA"] if fail_fast else ["WA", "RE"])


@pytest.mark.slow
@pytest.mark.parametrize("phase", ["game", "build"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_no_process_and_no_file(tmp_path, small_test, number, phase):
    (tmp_path / "tmp").mkdir()
    script = write(
        tmp_path / "a.sh", f"mktemp >&2; setsid sleep 999 & touch '{tmp_path}/up'; sleep 999"
    )
    step = "build = 'sh {source}'\nrun = 'true'" if phase == "build" else "run = 'sh {source}'"
    table = write(tmp_path / "languages.toml", f"[sh]\nextensions = ['.sh']\n{step}")
    places = {"TMPDIR": tmp_path / "tmp", "XDG_CACHE_HOME": tmp_path, "ASKJURY_LANGUAGES": table}
    with psutil.Popen(
        [*COMMAND, "judge", "median", script, "--test", small_test],
        env=os.environ | places,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        wait_until((tmp_path / "up").exists)
        family = run.children(recursive=True)
        run.send_signal(number)
        assert run.stderr.read() == b""
    assert len(family) >= 3
    if number == signal.SIGKILL:
        wait_until(lambda: all(map(ended, family)))
    else:
        assert run.returncode == 128 + number
        assert not list(tmp_path.glob("askjury/*"))
    assert all(map(ended, family))
    assert not list((tmp_path / "tmp").iterdir())


def test_judging_leaves_the_callers_other_children_alone(run_faulty):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        assert run_faulty("none").verdict == "AC"
        assert bystander.poll() is None


def test_games_take_turns_at_the_cores(monkeypatch):
    """On made-up cores, so that other runs on this machine do not matter."""
    cores, pinned = {10_000 + os.getpid(), 5_000_000 + os.getpid()}, []
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: cores)
    monkeypatch.setattr(os, "sched_setaffinity", lambda pid, chosen: pinned.append(chosen))
    with linux.own_core(), linux.own_core(), linux.own_core(), linux.own_core():
        assert pinned[0] | pinned[1] == pinned[2] | pinned[3] == cores
        assert all(len(chosen) == 1 for chosen in pinned)
    assert pinned[-1] == cores


def test_a_solution_is_pinned_to_one_core(run_faulty):
    test = run_faulty(
        "", solution=[sys.executable, "-c", "import os; exit(str(len(os.sched_getaffinity(0))))"]
    )
    assert test.stderr == "1"


def test_an_ordinary_user_sees_a_deadlock():
    def judge_as_nobody():
        arguments = ("median", ["/bin/sh", "-c", "read size; read more"])
        askjury.judge(*arguments, tests=[test])  # Loads every module while it can be read.
        if os.getuid() == 0:
            tempfile.tempdir = folder
            os.chdir(folder)
            os.setuid(65534)
            ctypes.CDLL(None).prctl(4, 1)  # PR_SET_DUMPABLE, as after a login.
        return askjury.judge(*arguments, tests=[test]).message

    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        Path(folder).chmod(0o777)
        test = write(Path(folder, "small.in"), "4 1 2 3 4")
        assert run_alone(judge_as_nobody).startswith("deadlock")


def test_jobs_are_drawn_only_as_workers_come_free():
    drawn = []
    results = run_jobs(lambda job: job * job, (drawn.append(n) or n for n in range(100)), 2)
    job, square = next(results)
    results.close()
    assert (square, drawn) == (job * job, [0, 1])


def test_a_failure_in_a_worker_is_the_judges_fault():
    with pytest.raises(askjury.JuryError, match="ZeroDivisionError"):
        run_alone(lambda: 1 // 0)
    with pytest.raises(askjury.JuryError, match="was killed"):
        run_alone(lambda: os.kill(os.getpid(), signal.SIGKILL))
