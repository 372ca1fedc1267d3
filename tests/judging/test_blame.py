"""Who is to blame when time runs out or both sides fail, with real processes."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

import askjury
from askjury.system import tools
from askjury.system.activity import Activity
from askjury.system.posix import kernel
from askjury.system.workers import run_alone
from testbed.soak import crowd
from testbed.support import COMMAND, needs, quick, slow_cases, write
from tests.judging.libproc import as_on_macos
from tests.judging.test_faulty_juries import Liar, problem_with
from tests.judging.test_runs import wait_until

PRELUDE = """
import contextlib, os, select, signal, sys, threading, time
def spin(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass
def ask():
    print("?", flush=True)
    input()
"""
ANSWERS = 'print("!", flush=True)'
LOOPS_AT_THE_END = "while sys.stdin.read(1) != '!': pass\nexit(42)"


def replying(before_each="pass"):
    return f"""
for line in sys.stdin:
    if line == "!\\n":
        exit(42)
    {before_each}
    print("no", flush=True)
exit(43)"""


@pytest.fixture
def direct(tmp_path):
    def run(jury, solution, **options):
        sources = [
            write(tmp_path / name, PRELUDE + text)
            for name, text in (("jury.py", jury), ("solution.py", solution))
        ]
        options = {"time_limit": 0.3, "tests": [write(tmp_path / "1.in", "")], **options}
        return askjury.judge(*sources, style="icpc", **options).tests[0]

    return run


@pytest.fixture(
    params=[
        "direct",
        *(pytest.param(way, marks=pytest.mark.slow) for way in ("recorded", "macos")),
    ]
)
def play(request, direct, tmp_path, monkeypatch):
    if request.param == "macos":
        as_on_macos(monkeypatch)
    transcripts = tmp_path / "games" if request.param == "recorded" else None
    return lambda *arguments, **options: direct(*arguments, transcripts=transcripts, **options)


@pytest.mark.slow
@pytest.mark.parametrize(("nap", "queries"), [(0.001, 4000), (0.2, 15)])
def test_a_napping_jury_costs_the_solution_nothing(play, nap, queries):
    solution = f"for _ in range({queries}): ask()\n{ANSWERS}"
    assert play(replying(f"time.sleep({nap})"), solution, time_limit=0.5).verdict == "AC"


@pytest.mark.slow
def test_a_jury_whose_reader_thread_waits_while_another_naps(direct):
    jury = replying("threading.Timer(0.3, os.write, (1, b'no\\n')).start(); continue")
    assert direct(jury, f"for _ in range(10): ask()\n{ANSWERS}").verdict == "AC"


def test_a_jury_that_naps_while_the_solution_computes_is_not_charged(play):
    jury = "while not select.select([0], [], [], 0)[0]: time.sleep(0.05)\nexit(42)"
    assert play(jury, f"spin(1)\n{ANSWERS}", time_limit=2, jury_time_limit=0.7).verdict == "AC"


@pytest.mark.slow
def test_waiting_for_the_judge_to_empty_standard_error_is_free(direct):
    solution = f"for _ in range(300): os.write(2, bytes(1 << 20))\n{ANSWERS}"
    with crowd(4):
        assert direct(replying(), solution, time_limit=1, jury_time_limit=0.5).verdict == "AC"


@pytest.mark.slow
def test_a_solution_that_naps_before_each_query_is_idle(direct):
    test = direct(replying(), "while True: time.sleep(0.02); ask()")
    assert (test.verdict, "wall limit" in test.message) == ("ILE", True)


@pytest.mark.slow
def test_a_sleeper_is_idle_though_the_jury_waits_with_a_timeout(direct):
    jury = "while not select.select([0], [], [], 0.2)[0]: pass\nexit(43)"
    assert direct(jury, "time.sleep(99)", jury_time_limit=3).verdict == "ILE"


@pytest.mark.slow
def test_a_game_that_moves_for_ever_ends_though_nobody_is_seen_to_hold_it_up(play):
    solution = "while True: threading.Timer(0.02, os.write, (1, b'?\\n')).start(); input()"
    test = play(replying(), solution, time_limit=0.5, jury_time_limit=0.5)
    assert test.verdict in ("TLE", "ILE")


@pytest.mark.slow
def test_queries_without_end_are_the_solutions_fault_when_the_jurys_time_is_up(play):
    solution = "while True: print('? 1', flush=True)"
    test = play(replying("time.sleep(0.001)"), solution, time_limit=1, jury_time_limit=1)
    assert (test.verdict, "more keeps coming" in test.message) == ("TLE", True)


def test_a_jury_that_hangs_under_such_queries_is_still_at_fault(play):
    solution = "while True: print('?' * 999, flush=True)"
    assert play("time.sleep(99)", solution, jury_time_limit=0.5).verdict == "JE"


def test_a_jury_too_slow_for_a_solution_that_waits_its_turn_is_at_fault(direct):
    solution = f"for _ in range(1000): ask()\n{ANSWERS}"
    assert direct(replying("time.sleep(0.05)"), solution, jury_time_limit=0.5).verdict == "JE"


@pytest.mark.slow
def test_a_crash_stands_if_the_jury_has_no_time_for_all_that_came_before(play):
    solution = "print('?\\n' * 5000, flush=True); exit(1)"
    assert play(replying("time.sleep(0.01)"), solution, jury_time_limit=0.6).verdict == "RE"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("solution", "verdict"),
    [("exit(1)", "RE"), ("spin(99)", "TLE"), ("print('?'); sys.stdin.read()", "ILE"), ("", "JE")],
)
def test_a_jury_that_loops_at_the_end_of_its_input(play, solution, verdict):
    limit = 0.5 if verdict == "JE" else 1000  # The others must not wait for it.
    assert play(LOOPS_AT_THE_END, solution, jury_time_limit=limit).verdict == verdict


@slow_cases("ending", [quick("os.abort()"), "exit(7)"])
@slow_cases(("solution", "verdict"), [quick("exit(1)", "RE"), ("", "JE")])
def test_a_jury_that_crashes_at_the_end_of_its_input(direct, ending, solution, verdict):
    assert direct(f"sys.stdin.read(); {ending}", solution).verdict == verdict


@pytest.mark.parametrize("hang", ["time.sleep(99)", "spin(99)", "while True: time.sleep(0.01)"])
@pytest.mark.slow
def test_a_jury_that_hangs_on_what_came_before_the_crash_is_at_fault(direct, hang):
    test = direct(f"input()\n{hang}", "print('?', flush=True); exit(1)", jury_time_limit=0.6)
    assert test.verdict == "JE"


@pytest.mark.slow
@pytest.mark.parametrize("delay", ["time.sleep(5.5)", "spin(1.5)"])
def test_a_very_slow_rejection_comes_before_the_crash(direct, delay):
    assert direct(f"input(); {delay}; exit(43)", f"{ANSWERS}; exit(1)").verdict == "WA"


def test_a_referee_may_take_its_time_to_find_that_it_contradicted_itself():
    class SlowLiar(Liar):
        def secret(self):
            return time.sleep(1.5) or 7

    problem = problem_with(adversaries={"liar": SlowLiar}, adaptive=True, suite=[("liar", 1)])
    result = askjury.judge(problem, ["sh", "-c", "read n; echo '? 1'; read reply; exit 1"])
    assert (result.verdict, "contradicts" in result.message) == ("JE", True)


def test_the_transcript_is_whole_when_the_jury_is_cut_off(direct, tmp_path):
    jury = replying().replace("exit(43)", "spin(99)")
    solution = "for _ in range(1000): ask()\nprint('last', flush=True); input(); exit(1)"
    test = direct(jury, solution, transcripts=tmp_path, time_limit=1, jury_time_limit=1)
    assert (test.verdict, test.last_lines[-2:]) == ("RE", (">last", "<no"))


READS_ALL = "said = sys.stdin.read(); print('bye', flush=True); exit(42 if said == '7' else 43)"


@pytest.mark.parametrize(
    ("solution", "verdict"),
    [
        ("os.write(1, b'7'); os.close(1); input()", "AC"),
        ("os.write(1, b'8'); os.close(1); input(); input()", "WA"),
        ("os.write(1, b'7'); os.close(1); input(); os.abort()", "RE"),
        ("os.close(1); time.sleep(0.2); os.abort()", "RE"),
        ("os.close(1); spin(99)", "TLE"),
        ("os.write(1, b'7'); input()", "ILE"),
    ],
)
@pytest.mark.slow
def test_a_solution_that_closes_its_output(play, solution, verdict):
    assert play(READS_ALL, solution).verdict == verdict


@needs("bwrap")
def test_a_closed_output_shows_through_the_sandbox(direct):
    solution = "os.write(1, b'7'); os.close(1); input()"
    assert direct(READS_ALL, solution, sandbox=True).verdict == "AC"


@pytest.mark.parametrize(("children", "each"), [(10, 0.2), (200, 0.01)])
@pytest.mark.slow
def test_children_that_nobody_waits_for_count(direct, children, each):
    solution = f"""
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
for _ in range({children}):
    if os.fork() == 0:
        spin({each})
        os._exit(0)
    with contextlib.suppress(ChildProcessError):
        os.wait()
{ANSWERS}"""
    assert direct(replying(), solution, time_limit=0.5).verdict == "TLE"


def test_children_that_are_waited_for_count_once(direct):
    solution = (
        f"for _ in range(3): os.wait() if os.fork() else spin(0.15) or os._exit(0)\n{ANSWERS}"
    )
    test = direct(replying(), solution, time_limit=0.8)
    assert (test.verdict, test.cpu_s > 0.45) == ("AC", True)


def test_what_a_recorded_jury_leaves_running_is_not_the_solutions(direct, tmp_path):
    jury = "os.fork() or spin(99)\nexit(42)"
    assert direct(jury, "time.sleep(1)", transcripts=tmp_path).verdict == "AC"


@pytest.mark.slow
@pytest.mark.parametrize(("solution", "verdict"), [("input()", "JE"), ("exit(1)", "RE")])
def test_the_deadline_needs_no_state_of_any_process(direct, monkeypatch, solution, verdict):
    monkeypatch.setattr(kernel.host, "activity", lambda *_: Activity(running=True))
    monkeypatch.setattr("askjury.system.limits.CROWDING", 1)
    test = direct(replying(), solution, jury_time_limit=0.5)
    assert (test.verdict, "not over after 2.1 s" in test.message) == (verdict, verdict == "JE")


def test_a_kernel_that_lists_no_children_gets_the_portable_path(small_test):
    script = f"""
import os
access = os.access
os.access = lambda path, *rest: not str(path).endswith("/children") and access(path, *rest)
import askjury
from askjury.system.posix import kernel
result = askjury.judge("median", ["echo", "! 3 5 4 1 2"], tests=[{str(small_test)!r}])
print(kernel.host.__name__, result.verdict)"""
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert said == "askjury.system.posix.portable AC\n"


@pytest.mark.slow
def test_a_run_that_is_stopped_and_continued_loses_nothing(tmp_path):
    jury = write(tmp_path / "jury.py", PRELUDE + replying("time.sleep(0.01)"))
    solution = f"ask(); open({str(tmp_path / 'up')!r}, 'w')\nfor _ in range(50): ask()\n{ANSWERS}"
    words = ["judge", jury, write(tmp_path / "solution.py", PRELUDE + solution), "--style", "icpc"]
    words += ["--test", write(tmp_path / "1.in", ""), "--transcripts", tmp_path]
    with psutil.Popen([*COMMAND, *words, "--time-limit", "0.3", "--jury-time-limit", "2"]) as run:
        wait_until((tmp_path / "up").exists)
        family = [run, *run.children(recursive=True)]
        for process in family:
            process.send_signal(signal.SIGSTOP)
        time.sleep(4)
        for process in reversed(family):
            process.send_signal(signal.SIGCONT)
    assert run.returncode == 0


@pytest.mark.slow
def test_a_tool_is_not_hung_because_it_waits_for_a_core(tmp_path):
    def crowded():
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
        with crowd(3):
            command = [sys.executable, "-c", f"{PRELUDE}spin(0.6)"]
            return tools.run_tool(command, tmp_path, seconds=1.5)

    assert run_alone(crowded).code == 0


@slow_cases("hang", [quick("sleep 99"), "while :; do :; done", "while sleep 0.01; do :; done"])
def test_a_tool_that_hangs(tmp_path, hang):
    assert run_alone(lambda: tools.run_tool(["sh", "-c", hang], tmp_path, seconds=0.3)) is None
