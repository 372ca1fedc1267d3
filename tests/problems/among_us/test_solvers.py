import re
import subprocess
from random import Random
from statistics import mean

import pytest

from askjury.engine.adapter.cases import make_case
from askjury.problems.among_us import problem
from askjury.problems.among_us.solvers import frugal as frugal_module
from askjury.problems.among_us.solvers.plain import solve_plainly
from askjury.problems.among_us.solvers.twins import Rehearsal, find_twins
from askjury.problems.permutation import random_permutation
from testbed.games import play
from testbed.support import askjury, needs
from tests.problems.among_us.brute_force import (
    fitting,
    naive_meeting,
    random_dialogue,
)
from tests.problems.among_us.oracles import frugal, lucky, play_adversary, play_fixed

SHAPES = [*problem.generators, *problem.adversaries]


def meetings_to_win(solver, shape, n, seed):
    case = make_case(problem, shape, n, seed)
    referee = play(problem, case, problem.solvers[solver], seed + 1, strict=True)
    assert referee.ruling.verdict.name == "AC"
    assert referee.ruling.audit.outcome == "unique"
    return referee.counts["meeting"]


@pytest.mark.slow
def test_plain_takes_2n_plus_1_at_every_size():
    for n in problem.sizes:
        assert meetings_to_win("plain", SHAPES[n % len(SHAPES)], n, seed=n) == 2 * n + 1


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
def test_frugal_takes_at_most_10(shape):
    for n in (9, 16, 41, 99, 100):
        assert meetings_to_win("frugal", shape, n, seed=n) <= 10


@pytest.mark.slow
def test_frugal_averages_at_most_7_and_a_half_on_random_permutations():
    assert mean(meetings_to_win("frugal", "random", 100, seed) for seed in range(30)) <= 7.5


def test_frugal_falls_back_within_its_bound_if_its_orders_are_useless(monkeypatch):
    monkeypatch.setattr(frugal_module, "next_order", lambda *_: list(range(100)))
    secret = random_permutation(100, Random(5))
    dialogue = play_fixed(frugal(0), secret)
    assert dialogue.answer == secret
    assert len(dialogue.exchanges) == 2 * 100 + 21


@pytest.mark.slow
@pytest.mark.parametrize("work", [0, 20])
def test_frugal_does_not_guess_when_its_search_is_cut_short(monkeypatch, work):
    monkeypatch.setattr(frugal_module, "PROOF_WORK", work)
    rng = Random(work)
    for seed in range(200):
        secret = random_permutation(6, rng)
        dialogue = play_fixed(frugal(seed), secret)
        assert fitting(dialogue) == [dialogue.answer]


@pytest.mark.parametrize("solver", [solve_plainly, frugal(1), lucky(spare_edges=0, seed=1)])
def test_a_sound_solver_leaves_the_adversary_one_secret(solver):
    for n in range(2, 8):
        for seed in range(5):
            dialogue = play_adversary(solver, n, seed)
            assert fitting(dialogue) == [dialogue.answer]


def test_twins_fit_and_their_rehearsal_agrees_with_the_rule():
    rng = Random(0)
    compared = 0
    for _ in range(40):
        dialogue = random_dialogue(7, 2, rng)
        secrets = fitting(dialogue)
        twins = find_twins([tuple(j - 1 for j in secret) for secret in secrets], rng)
        order = random_permutation(7, rng)
        confused = Rehearsal(twins).confused([i - 1 for i in order]) if twins else 0
        for k, (base, patch, _) in enumerate(twins):
            one = tuple(j + 1 for j in base)
            other = tuple(patch.get(i, j) + 1 for i, j in enumerate(base))
            assert other in secrets
            assert confused >> k & 1 == (naive_meeting(one, order) == naive_meeting(other, order))
            compared += 1
    assert compared > 100


@needs("pypy3")
def test_under_pypy_the_frugal_export_says_the_same_and_spares_the_jit(tmp_path):
    program = tmp_path / "frugal.py"
    askjury("export", "among-us", "--as", "solver", "--solver", "frugal", "-o", program)
    askjury("judge", "among-us", program, "--only", "21-pentagons-100", "--transcripts", tmp_path)
    lines = (tmp_path / "21-pentagons-100.interaction").read_text().splitlines(keepends=True)
    heard, said = ("".join(line[1:] for line in lines if line[0] == side) for side in "<>")
    words = ["env", f"PYPYLOG=jit-summary:{tmp_path / 'log'}", "pypy3", program]
    assert subprocess.check_output(words, input=heard, text=True) == said
    loops = re.search(r"Total # of loops:\s*(\d+)", (tmp_path / "log").read_text())
    assert int(loops[1]) < 10  # With the JIT on, over 50 are compiled.
