"""Playing the same games through the real jury and through a new tool.

Each game is played again with a changed number, a stray word or line end, an early end, and a query
repeated until its budget is used up. This runs as a process of its own, which has the juries' hash
seed and uses askjury as any program would.
"""

import json
import re
import sys
from collections.abc import Iterator
from random import Random
from types import ModuleType
from typing import Any

from .runtime.reading import Input, shorten

_MOST_REPEATS = 3000
Ruling = tuple[str, float | None, list[list[str]]]
"""The verdict, the score, and the words of the jury's lines."""


class Script(Input):
    """A program whose output is known: this text in each of its runs."""

    def __init__(self, runs: list[str]) -> None:
        self.runs, self.told = runs, ""
        self.run_again()

    def run_again(self) -> None:
        super().__init__([b"", self.runs.pop(0).encode() if self.runs else b""].pop)

    def send(self, lines: str) -> None:
        self.told += lines

    def check_exit(self) -> None:
        pass


def main(askjury: Any) -> None:
    """Reads the job from standard input, and prints the first difference, if there is one."""
    job = json.load(sys.stdin)
    report, sys.stdout = sys.stdout, sys.stderr  # The rules may print.
    tool = sys.modules["testing_tool"] = ModuleType("testing_tool")
    exec(job["tool"].partition('\nif __name__ == "__main__":')[0], vars(tool))
    try:
        copy = tool.load_rules(job["tool"])
    except Exception as error:
        print(f"alone, the rules fail with {type(error).__name__}: {error}", file=report)
        return
    problem, rng = askjury.load(job["file"]), Random(0)
    overspent = set()
    for test, lines in job["games"]:
        variants = list(_variants(lines, rng))
        if test not in overspent and (greedy := _over_budget(askjury.Game(problem, test), lines)):
            overspent.add(test)  # Such games are long, so one for each test will do.
            variants.append(greedy)
        for variant in variants:
            real, runs = _real_ruling(askjury.Game(problem, test), variant)
            if (copied := _tools_ruling(tool, copy, test, runs)) != real:
                print(_difference(real, copied, test, variant), file=report)
                return


def _variants(lines: list[str], rng: Random) -> Iterator[list[str]]:
    yield lines
    if not lines:
        return
    at = rng.randrange(len(lines))
    yield [*lines[:-1], re.sub("[0-9]+$", lambda last: str(int(last[0]) + 1), lines[-1])]
    yield [*lines[:at], f"{lines[at]} stray", *lines[at + 1 :]]
    yield lines[:at]
    yield [*lines[:at], "", *lines[at:]]
    yield [*lines[:at], lines[at].replace(" ", "\n", 1), *lines[at + 1 :]]


def _over_budget(game: Any, lines: list[str]) -> list[str]:
    """The game up to its first charged line, which is then repeated too often."""
    for count, line in enumerate(lines, 1):
        before = game.remaining
        game.send(line)
        spent = [left for kind, left in game.remaining.items() if left != before.get(kind)]
        if spent and not game.over and min(spent) < _MOST_REPEATS:
            return lines[:count] + [line] * int(min(spent) + 2)
    return []


def _real_ruling(game: Any, lines: list[str]) -> tuple[Ruling, list[str]]:
    """With what was said in each run."""
    runs: dict[int, list[str]] = {}
    for line in lines:
        runs.setdefault(game.run, []).append(f"{line}\n")
        game.send(line)
    result = game.finish()
    told = re.findall("(?m)^<(.*)", game.transcript)
    said = ["".join(runs.get(run, ())) for run in range(1, game.run + 1)]
    return _ruling(str(result.verdict), result.score, told), said


def _tools_ruling(tool: Any, jury: Any, test: str, runs: list[str]) -> Ruling:
    program = Script(runs)
    error = tool.attempt(lambda: (jury.load(test.encode()), jury.play(program)), 60, 128)
    verdict = error.args[0] if isinstance(error, tool.Rejected) else "JE" if error else "AC"
    score = min(jury.scores) if verdict == "AC" and jury.scored else None
    return _ruling(verdict, score, program.told.split("\n")[:-1])


def _ruling(verdict: str, score: float | None, told: list[str]) -> Ruling:
    words = [] if verdict == "JE" else [line.split() for line in told]
    return verdict, score if verdict == "AC" else None, words


def _difference(real: Ruling, copied: Ruling, test: str, lines: list[str]) -> str:
    if real[0] != copied[0]:
        what = f"gives {copied[0]} where askjury gives {real[0]}"
    elif real[1] != copied[1]:
        what = f"gives the score {copied[1]} where askjury gives {real[1]}"
    else:
        what = "replies otherwise than askjury"
    return (
        f"on the test `{shorten(' '.join(test.split()))}`, with the output"
        f" `{shorten(' / '.join(lines))}`, the copy of the rules {what};"
        " let them depend on nothing but their own functions and constants"
    )
