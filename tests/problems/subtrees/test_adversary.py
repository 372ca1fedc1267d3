from pathlib import Path
from random import Random

import pytest

from askjury.engine.adapter.cases import Case, make_case
from askjury.engine.adapter.secrets import replay
from askjury.problems.subtrees import problem
from askjury.problems.subtrees.adversary import ADVERSARIES
from askjury.problems.subtrees.rules import SIZES
from askjury.problems.subtrees.solvers import all_pairs
from testbed.games import play
from tests.problems.subtrees.dialogues import dialogue_of, random_query

PLAIN, ALL_PAIRS = problem.solvers["plain"], Path(all_pairs.__file__)
LUCKY = ALL_PAIRS.parents[1] / "wrong" / "lucky.py"


@pytest.mark.slow
@pytest.mark.parametrize("name", ADVERSARIES)
def test_its_secret_fits_random_queries_at_every_size(name):
    moves = 0
    for n in SIZES:
        rng, exchanges = Random(n), []
        adversary = ADVERSARIES[name](n, rng)
        for query in [random_query(n, rng) for _ in range(15)] * 2:
            held = adversary.secret()
            exchanges.append(("span", query, adversary.reply("span", query)))
            moves += adversary.secret() != held
        dialogue = dialogue_of(adversary.secret(), [query for _, query, _ in exchanges])
        assert dialogue.exchanges == exchanges
        replay(problem, dialogue, adversary.secret(), name)
    assert moves > len(SIZES)


@pytest.mark.slow
@pytest.mark.parametrize("name", ADVERSARIES)
@pytest.mark.parametrize("solver", [PLAIN, ALL_PAIRS], ids=["plain", "all-pairs"])
def test_a_sound_solver_is_accepted_with_a_proof(name, solver):
    for n in SIZES[:25]:
        ruling = play(problem, Case(n, adversary=name, seed=n), solver).ruling
        assert (ruling.verdict.name, ruling.audit.outcome) == ("AC", "unique")


@pytest.mark.slow
@pytest.mark.parametrize("name", ADVERSARIES)
def test_it_beats_a_solver_that_is_lucky_on_fixed_trees(name):
    shape = name.removeprefix("shifting-")
    fixed = [play(problem, make_case(problem, shape, 100, seed), LUCKY) for seed in range(10)]
    assert sum(game.ruling.verdict.name == "AC" for game in fixed) >= 3
    for seed in range(3):
        ruling = play(problem, Case(100, adversary=name, seed=seed), LUCKY).ruling
        assert (ruling.verdict.name, ruling.audit.outcome) == ("WA", "rival")


@pytest.mark.slow
@pytest.mark.parametrize("name", ADVERSARIES)
def test_it_costs_the_plain_solver_more_than_fixed_trees(name):
    def spent(shape):
        games = [play(problem, make_case(problem, shape, 100, seed), PLAIN) for seed in range(3)]
        return sum(game.counts["span"] for game in games)

    assert spent(name) > spent(name.removeprefix("shifting-")) + 3 * 5


def test_a_seed_decides_the_game():
    games = [
        play(problem, Case(20, adversary="shifting-random", seed=seed), PLAIN).transcript
        for seed in (1, 1, 2)
    ]
    assert games[0] == games[1] != games[2]
