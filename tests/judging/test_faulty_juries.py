"""A problem's own code going wrong. The solution is right, and must never be blamed."""

import dataclasses
import os
import signal
import time

import pytest

import askjury
from testbed.support import quick, slow_cases

ASKS_THEN_ANSWERS = ["sh", "-c", "read n; echo '? 1'; read reply; echo '! 7'"]


def problem_with(reply=lambda secret, _: secret, **changes):
    def read_digit(tokens, size):
        return tokens.integer("a digit", 0, 9)

    problem = askjury.Problem(
        name="digit",
        sizes=[1],
        queries=[askjury.Query("peek", "?", read_digit, reply, budget=1)],
        read_secret=read_digit,
        generators={"seven": lambda size, rng: 7},
        time_limit=0.1,
    )
    return dataclasses.replace(problem, **changes)


def spin(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass


@pytest.mark.slow
@pytest.mark.parametrize("delay", [time.sleep, spin])
def test_a_slow_jury_is_not_charged_to_the_solution(delay):
    (test,) = askjury.judge(problem_with(lambda *_: delay(1.5) or 7), ASKS_THEN_ANSWERS).tests
    assert test.verdict == "AC"
    assert test.wall_s > 1.5
    assert test.cpu_s < 0.1


@slow_cases("delay", [quick(time.sleep), spin])
def test_a_hung_jury(delay):
    problem = problem_with(lambda *_: delay(1000))
    result = askjury.judge(problem, ASKS_THEN_ANSWERS, jury_time_limit=0.3)
    assert (result.verdict, result.message) == ("JE", "the jury hung: it used up its 0.3 s")


@slow_cases(
    ("problem", "said"),
    [
        quick(problem_with(lambda *_: 1 // 0), "test_faulty_juries.py"),
        (problem_with(lambda *_: os.kill(os.getpid(), signal.SIGKILL)), "SIGKILL"),
        (problem_with(lambda *_: print("last words") or os._exit(0)), "last words"),
        (problem_with(generators={"bad": lambda *_: 10}), "`bad` made an invalid secret"),
        (problem_with(generators={"bad": lambda *_: [][0]}), "IndexError"),
        (problem_with(accepts=lambda *_: {}[0]), "KeyError"),
    ],
)
def test_a_broken_jury(problem, said):
    result = askjury.judge(problem, ASKS_THEN_ANSWERS)
    assert result.verdict == "JE"
    assert said in result.message


class Liar:
    def __init__(self, size, rng):
        pass

    def reply(self, kind, arguments):
        return 3

    def secret(self):
        return 7


@slow_cases("ending", [quick("echo '! 7'"), "echo '! 3'", "exit 1", "read more", "echo x"])
def test_an_inconsistent_adversary_is_at_fault_however_the_game_ends(ending):
    problem = problem_with(adversaries={"liar": Liar}, adaptive=True, suite=[("liar", 1)])
    result = askjury.judge(problem, ["sh", "-c", f"read n; echo '? 1'; read reply; {ending}"])
    assert result.verdict == "JE"
    assert result.message.endswith("contradicts the reply `3` to query 1")


def test_a_reply_to_a_solution_that_has_gone_is_no_fault():
    problem = problem_with(lambda *_: time.sleep(0.2) or 7)
    assert askjury.judge(problem, ["echo", "? 1 ! 7"]).verdict == "AC"


def test_a_slow_rejection_still_comes_before_the_crash_that_followed_it():
    problem = problem_with(accepts=lambda *_: time.sleep(0.3) or False)
    assert askjury.judge(problem, ["sh", "-c", "echo '! 1'; exit 1"]).verdict == "WA"


def test_the_problems_prints_stay_out_of_the_game():
    problem = problem_with(lambda secret, _: print("debug") or secret)
    solution = ["sh", "-c", "read n; echo '? 1'; read reply; echo \"! $reply\""]
    assert askjury.judge(problem, solution).verdict == "AC"
