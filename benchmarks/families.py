"""The tables of docs/among-us.md and docs/subtrees.md. Name the problem as the argument."""

import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import askjury
from askjury.engine.adapter.cases import make_case, suite
from askjury.problems.subtrees.solvers import all_pairs
from testbed.games import play

from .floor import print_table

SIZE, GAMES, SEED = 100, 50, 2027


def judged(problem, source, shape, strict=True):
    games = replace(problem, suite=[(shape, SIZE)] * GAMES, adaptive=True)
    only = list(suite(games))
    return askjury.judge(games, source, only=only, seed=SEED, strict=strict, jobs=1).tests


def queries(tests):
    counts = [sum(test.queries.values()) for test in tests]
    return f"{fmean(counts):.{1 if max(counts) < 100 else 0}f} / {max(counts)}"


def solvers(problem):
    shapes = [*problem.generators, *problem.adversaries]
    played = {
        name: {shape: judged(problem, source, shape) for shape in shapes}
        for name, source in problem.solvers.items()
    }
    budget, bound = problem.queries[0].budget, problem.lower_bound(SIZE)
    rows = [
        [f"`{shape}`", budget, *(queries(games[shape]) for games in played.values()), bound]
        for shape in shapes
    ]
    print_table(["family", "budget", *played, "worst-case bound"], rows)
    rows = []
    for name, games in played.items():
        tests = [test for shape in shapes for test in games[shape]]
        assert {test.verdict for test in tests} == {"AC"}
        cpu = [test.cpu_s for test in tests]
        audits = Counter(test.audit for test in tests)
        memory = max(test.memory_mib for test in tests)
        proved = f"{audits['unique']} / {audits['undecided']}"
        rows.append([name, f"{fmean(cpu):.2f} / {max(cpu):.2f}", f"{memory:.0f}", proved])
    print_table(["solver", "CPU s, mean / most", "most MiB", "`unique` / `undecided`"], rows)


def lucky_solver(problem):
    (source,) = (path for path in problem.wrong_solutions if path.stem == "lucky")
    rows = []
    for shape in ("random", *problem.adversaries):
        wins = sum(test.verdict == "AC" for test in judged(problem, source, shape, strict=False))
        rows.append([f"`{shape}`", f"{wins} of {GAMES}"])
    print_table(["jury", "`wrong/lucky.py` wins"], rows)


def audits(problem):
    sources = dict(problem.solvers)
    if problem.name == "subtrees":
        sources["all-pairs"] = Path(all_pairs.__file__)
    rows = []
    for name, source in sources.items():
        seconds, outcomes = [], Counter()
        for shape in problem.generators:
            for seed in range(3):
                dialogue = play(problem, make_case(problem, shape, SIZE, seed), source).dialogue
                start = time.process_time()
                outcomes[problem.audit(dialogue).outcome] += 1
                seconds.append(time.process_time() - start)
        rows.append([name, f"{outcomes['unique']} of {len(seconds)}", f"{max(seconds):.2f}"])
    print_table(["audit of", "`unique`", "most CPU s"], rows)


if __name__ == "__main__":
    for table in (solvers, lucky_solver, audits):
        table(askjury.load(sys.argv[1]))
