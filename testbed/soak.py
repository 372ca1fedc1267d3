"""Many short games whose verdicts are known from how they were built. None may get another.

A game counts from 0 to its number of rounds: to `? k` the jury replies k + 1, and the answer is the
last reply. The test's input tells the jury how to behave, and the jury tells the solution.
"""

import itertools
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import askjury
from askjury.system.conventions import HAS_SANDBOX
from askjury.system.native import core_count
from testbed.programs.soak_function import UNSOUND

PROGRAMS = Path(__file__).with_name("programs")
JURIES = ("compute", "sleep", "burst", "loop")
UNSOUND_JURIES = ("state", "hang")
"""Only a jury function has these. Its host plays the games after them too."""
VERDICTS = {
    "right": "AC",
    "chatty": "AC",
    "slow": "AC",
    "threaded": "AC",
    "crashing": "RE",
    "silent": "ILE",
    "spinning": "TLE",
    "wrong": "WA",  # And then it crashes.
}
_WEIGHTS = (3, 3, 3, 3, 2, 2, 1, 1)
_TIME_LIMIT_S, _JURY_TIME_LIMIT_S = 0.4, 10
_UNSOUND_SHARE = 0.08
# What a jury sleeps in all. The long is past the wall limit.
_SHORT_US, _LONG_US = 40_000, 3_000_000
_CORES = core_count()


class Setting(NamedTuple):
    crowded: bool
    sandbox: bool
    relay: bool
    jury_file: str
    solution_language: str


_JURY_FILES = ("soak_jury.c", "soak_jury.py", "soak_function.py")
SETTINGS = [
    setting
    for each in itertools.product(*[(False, True)] * 3, _JURY_FILES, ("c", "py"))
    if not (setting := Setting(*each)).sandbox or HAS_SANDBOX
]


class Game(NamedTuple):
    jury: str
    jury_amount: int
    """Microseconds for each reply, or the bytes of a burst."""
    solution: str
    solution_amount: int
    """Microseconds for each query, 64 KiB pieces of chatter, or the round in which it fails."""
    rounds: int


def draw(rng: random.Random, setting: Setting) -> Game:
    if "function" in setting.jury_file and rng.random() < _UNSOUND_SHARE:
        return Game(rng.choices(UNSOUND_JURIES, (3, 1))[0], UNSOUND, "right", 0, rng.randint(1, 40))
    jury, (solution,) = rng.choice(JURIES), rng.choices(list(VERDICTS), _WEIGHTS)
    jury_amount, rounds = rng.randint(100, 1000), rng.randint(1, 40)
    if jury == "sleep":
        jury_amount = round(200 * 100 ** rng.random())
        total_us = _LONG_US if rng.random() < 0.05 else _SHORT_US
        rounds = min(total_us // jury_amount, 300 if solution == "threaded" else 1500)
    elif jury == "burst":
        jury_amount = rng.randint(1_000, 300_000)
    amounts = {"chatty": rng.randint(1, 600), "slow": rng.randint(10_000, 60_000) // rounds}
    return Game(jury, jury_amount, solution, amounts.get(solution, rng.randrange(rounds)), rounds)


@contextmanager
def crowd(size: int) -> Iterator[None]:
    with ExitStack() as spinners:
        for _ in range(size):
            spinner = subprocess.Popen([sys.executable, "-S", "-c", "while True: pass"])
            spinners.enter_context(spinner)
            spinners.callback(spinner.kill)
        yield


def play(setting: Setting, games: list[Game]) -> tuple[askjury.TestResult, ...]:
    """On a crowded machine, each core has four games and two busy processes."""
    with tempfile.TemporaryDirectory() as folder, crowd(2 * _CORES * setting.crowded):
        tests = [Path(folder, f"{number}.in") for number in range(len(games))]
        for test, game in zip(tests, games, strict=True):
            test.write_text(" ".join(map(str, game)))
        result = askjury.judge(
            PROGRAMS / setting.jury_file,
            PROGRAMS / f"soak_solution.{setting.solution_language}",
            style=None if "function" in setting.jury_file else "icpc",
            tests=tests,
            time_limit=_TIME_LIMIT_S,
            jury_time_limit=_JURY_TIME_LIMIT_S,
            jobs=4 * _CORES if setting.crowded else _CORES,
            transcripts=folder if setting.relay else None,
            sandbox=setting.sandbox,
        )
    assert result.tests, result.message
    rest = games[len(result.tests) :]  # A run ends at a jury function's first JE.
    return result.tests + (play(setting, rest) if rest else ())


def is_right(game: Game, test: askjury.TestResult, spoiled: bool) -> bool:
    """`spoiled` says whether a jury that keeps state has played before it."""
    if game.jury == "hang":
        return test.verdict == "JE"
    blames_state = test.verdict == "JE" and "keeps state" in test.message
    return test.verdict == VERDICTS[game.solution] or (spoiled and blames_state)


def soak(count: int, seed: int) -> Iterator[tuple[Setting, Game, askjury.TestResult, bool]]:
    """So many games, shared evenly among the settings, each with whether its verdict is right."""
    rng = random.Random(seed)
    for place, setting in enumerate(SETTINGS[:count]):
        games, spoiled = [draw(rng, setting) for _ in range(place, count, len(SETTINGS))], False
        for game, test in zip(games, play(setting, games), strict=True):
            yield setting, game, test, is_right(game, test, spoiled)
            spoiled |= game.jury == "state"
