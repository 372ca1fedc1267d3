"""Deadlocks on macOS, as far as a stand-in for its kernel can show them."""

import pytest

from testbed.support import quick, slow_cases
from tests.judging import libproc
from tests.judging.test_blame import ANSWERS, direct, replying  # noqa: F401

ASKS_LATE = "threading.Timer(0.4, os.write, (1, b'?\\n')).start()"
ALARM = "signal.signal(signal.SIGALRM, lambda *_: os.write(1, b'?\\n')); signal.alarm(1)"
CHILD = "if not os.fork(): time.sleep(0.4); os.write(1, b'?\\n'); os._exit(0)"
ORPHAN = f"if not os.fork():\n if os.fork(): os._exit(0)\n {CHILD}\n os._exit(0)\nos.wait()"


@pytest.fixture
def play(direct, monkeypatch):  # noqa: F811
    libproc.as_on_macos(monkeypatch)
    return direct


@slow_cases(
    ("jury", "solution", "words"),
    [
        quick(replying(), "print('?'); sys.stdin.readline()", "does not flush"),
        (replying(), f"ask(); sys.stdin.read(); {ANSWERS}", "waits for the end of its input"),
        (replying(), "while True: print('?')", "both sides wait to write"),
    ],
)
def test_a_deadlock_is_found_at_once(play, jury, solution, words):
    test = play(jury, solution, time_limit=1000, jury_time_limit=10)
    assert test.verdict == "ILE" and test.message.startswith("deadlock") and words in test.message


@slow_cases(
    "waits",
    [
        quick("time.sleep(0.4)"),
        "select.select([0], [], [], 0.4)",
        "spin(0.4)",
        *(f"{waker}\ninput()" for waker in (ASKS_LATE, ALARM, CHILD, ORPHAN)),
    ],
    ids=["sleep", "select", "compute", "thread", "alarm", "child", "orphan"],
)
def test_a_wait_that_ends_by_itself_is_no_deadlock(play, monkeypatch, waits):
    monkeypatch.setattr(libproc, "STALE_MARK", libproc.MARKS["read"])
    assert play(replying(), f"{waits}\n{ANSWERS}", time_limit=2).verdict == "AC"


@pytest.mark.slow
def test_a_deadlock_of_two_threads_ends_at_the_wall_limit(play):
    test = play(replying(), "threading.Thread(target=input).start()", time_limit=0.2)
    assert test.verdict == "ILE" and "until the wall limit" in test.message
