"""Killing `grade` again and again, and looking after each kill for every row ever finished."""

import json
import random
import time
from collections import Counter

from testbed.contest import SOLUTIONS


def kill_repeatedly(contest, kills, seed, size=12):
    """Counts the kills by what they interrupted. Fails if a row is lost or a verdict wrong.

    A kill comes after a random number of rows and a random pause, so that it also lands before the
    first row and in the rewrite after the last. Each finished run is followed by a first run or a
    regrade, by turns.
    """
    rng = random.Random(seed)
    verdicts = rng.choices(list(SOLUTIONS), k=size)
    contest.submit(*verdicts)
    landed, finished, round = Counter(), set(), 0

    def rows():
        return [line for line in contest.lines() if line.endswith(b"\n")]

    while landed.total() < kills:
        options = "--time-limit", str(60 + round)
        before = rows()
        left = size * (1 + round % 2) - len(before)
        wanted = len(before) + min(left, rng.randrange(size))
        with contest.grading(*options) as run:
            deadline = time.monotonic() + 120
            while run.poll() is None and len(seen := rows()) < wanted:
                assert time.monotonic() < deadline
                finished.update(seen)
                time.sleep(0.0005)
            time.sleep(rng.uniform(0, 0.3) if wanted == len(before) else rng.expovariate(500))
            finished.update(rows())
        if run.returncode:
            assert run.returncode == -9
            stage = "regrade" if round % 2 else "first run"
            landed[stage, "after the last row" if wanted - len(before) == left else "earlier"] += 1
        assert finished <= {*contest.lines(), *contest.replaced()}
        assert _ids(before) <= _ids(rows())
        if wanted - len(before) == left or not run.returncode or landed.total() == kills:
            contest.grade(*options)
            assert contest.verdicts() == verdicts
            assert finished <= {*contest.lines(), *contest.replaced()}
            finished.update(rows())
            round += 1
            if round % 2 == 0:
                contest.out = contest.folder / f"results-{round}.jsonl"
                finished.clear()
    return landed


def _ids(lines):
    return {json.loads(line)["id"] for line in lines}
