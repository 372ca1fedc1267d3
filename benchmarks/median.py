"""The tables of docs/median.md."""

import subprocess
import sys
import time
from collections import Counter
from functools import partial
from importlib import import_module
from random import Random

import askjury
from askjury.engine.adapter.audit import audit_dialogue
from askjury.engine.adapter.listing import audit_by_listing
from askjury.engine.dialogue import Dialogue
from askjury.engine.text import spell
from askjury.problems.median import problem
from askjury.problems.median.solvers.plain import Scan, solve
from testbed.median import TEXTBOOK, Jury, random_dialogue

from .floor import SCRATCH, print_table

FULL = problem.sizes[-1]
JURIES = ["random", "repeat", "novel-low", "novel-high"]
# The peak is read from /proc, as `getrusage` would include the memory of the parent at the fork.
_AUDIT_A_FILE = """
import sys, askjury
outcome = askjury.audit("median", sys.argv[1]).outcome
print(outcome, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def cpu_seconds(work) -> float:
    """The best of three runs."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def plain_game(name: str, n: int) -> Dialogue:
    jury = Jury(name, n, seed=1)
    assert jury.play(solve) == jury.secret()
    return jury.dialogue()


def solvers() -> None:
    full, costs = {}, []
    for solver in problem.solvers:
        start = time.perf_counter()
        result = askjury.judge(problem, solver=solver, jobs=2)
        seconds = time.perf_counter() - start
        assert result.verdict == "AC", result.message
        for test in result.tests:
            if test.name.endswith(f"-{FULL}"):
                jury = test.name.split("-", 1)[1].rsplit("-", 1)[0]
                full.setdefault(jury, []).append(test.queries["median"])
        cpu = max(test.cpu_s for test in result.tests)
        memory = max(test.memory_mib for test in result.tests)
        audits = Counter(test.audit for test in result.tests if test.audit)
        proved = f"{audits['unique']} of {audits.total()}"
        costs.append([solver, f"{cpu:.2f}", f"{memory:.0f}", proved, f"{seconds:.1f}"])
    bound = problem.lower_bound(FULL) - 2
    rows = [[f"`{jury}`", 2 * FULL, *counts, bound] for jury, counts in full.items()]
    print_table([f"medians at N = {FULL}", "budget", *problem.solvers, "worst-case bound"], rows)
    print_table(["solver", "most CPU, s", "most MiB", "audits `unique`", "whole suite, s"], costs)


def textbook_variants() -> None:
    rows = []
    for variant, solver in TEXTBOOK.items():
        jury = Jury("repeat", FULL)
        assert jury.play(solver) == jury.secret()
        rows.append([variant, jury.count("median"), problem.audit(jury.dialogue()).outcome])
    print_table(["order and probe", "medians against `repeat`", "audit"], rows)


def wrong_solutions(n: int = 1000) -> None:
    rows = []
    for path in problem.wrong_solutions:
        module = import_module(f"askjury.problems.median.wrong.{path.stem}")
        (method,) = (kind for kind in Scan.__subclasses__() if kind.__module__ == module.__name__)
        cells = []
        for name in JURIES:
            jury = Jury(name, n, seed=1)
            jury.play(partial(solve, method=method))
            count = jury.count("median")
            cells.append(f"**{count}**" if count > 2 * n else count)
        result = askjury.judge(problem, path, fail_fast=True, jobs=1)
        rows.append([f"`{path.stem}`", *cells, f"{result.verdict} on `{result.tests[-1].name}`"])
    print_table([f"medians at N = {n}", *(f"`{name}`" for name in JURIES), "default suite"], rows)


def replay_against(name: str, dialogue: Dialogue) -> None:
    adversary = problem.adversaries[name](dialogue.size, Random(1))
    for kind, members, reply in dialogue.exchanges:
        assert adversary.reply(kind, members) == reply


def audit_peak_mib(dialogue: Dialogue) -> float:
    """Of a fresh process that reads the transcript and audits it."""
    prefixes = {query.kind: query.prefix for query in problem.queries}
    lines = [
        f">{prefixes[kind]} {spell(asked)}\n<{reply}" for kind, asked, reply in dialogue.exchanges
    ]
    path = SCRATCH / "median.interaction"
    path.write_text("\n".join([f"<{dialogue.size}", *lines, f">! {spell(dialogue.answer)}\n"]))
    output = subprocess.check_output([sys.executable, "-c", _AUDIT_A_FILE, path], text=True)
    outcome, kib = output.split()
    assert outcome == "unique"
    return int(kib) / 1024


def jury_costs() -> None:
    rows = []
    for name in JURIES:
        tenth, full = plain_game(name, FULL // 10), plain_game(name, FULL)
        per_query = ""
        if name in problem.adversaries:
            seconds = cpu_seconds(partial(replay_against, name, full))
            per_query = f"{seconds / len(full.exchanges) * 1e6:.1f}"
        audits = [f"{cpu_seconds(partial(problem.audit, game)):.2f}" for game in (tenth, full)]
        rows.append([f"`{name}`", per_query, *audits, f"{audit_peak_mib(full):.0f}"])
    sizes = (f"audit at {n}, s" for n in (FULL // 10, FULL))
    print_table(["`plain` against", "µs a reply", *sizes, "audit, MiB"], rows)


def audit_against_brute_force(games: int = 10_000) -> None:
    outcomes: Counter[str] = Counter()
    for seed in range(games):
        dialogue = random_dialogue(seed)
        found = audit_dialogue(problem, dialogue).outcome
        outcomes[found] += 1
        outcomes["disagree"] += found != audit_by_listing(problem, dialogue).outcome
    columns = ["unique", "rival", "undecided", "disagree"]
    print_table(["dialogues up to N = 7", *columns], [[games, *(outcomes[key] for key in columns)]])


if __name__ == "__main__":
    solvers()
    textbook_variants()
    wrong_solutions()
    jury_costs()
    audit_against_brute_force()
