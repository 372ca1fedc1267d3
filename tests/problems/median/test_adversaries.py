from random import Random

import pytest

from askjury.engine.adapter.secrets import misfit
from askjury.problems.median import problem
from askjury.problems.median.solvers.plain import solve
from testbed.median import SOUND, TEXTBOOK, Jury, ask_at_random


def assert_honest(jury):
    dialogue = jury.dialogue()
    assert sorted(dialogue.answer) == list(range(1, jury.n + 1))
    assert misfit(problem, dialogue, dialogue.answer) is None


@pytest.mark.slow
@pytest.mark.parametrize("name", problem.adversaries)
def test_a_secret_fits_after_every_random_query(name):
    for seed in range(300):
        rng = Random(seed)
        jury = Jury(name, rng.randint(4, 25), seed)
        assert_honest(jury)
        for _ in range(3 * jury.n):
            ask_at_random(jury, rng)
            assert_honest(jury)


@pytest.mark.slow
@pytest.mark.parametrize("name", problem.adversaries)
def test_a_secret_fits_when_a_few_positions_are_in_most_queries(name):
    """Those have too many queries to read, so their swaps are checked by value or refused."""
    for seed in range(30):
        rng, jury = Random(seed), Jury(name, 150, seed)
        for turn in range(400):
            hubs = rng.randint(1, 2)
            others = rng.sample(range(5, 7 + turn // 3), 3 - hubs)
            jury.ask("median", *rng.sample(range(1, 5), hubs), *others)
        assert_honest(jury)


@pytest.mark.parametrize("name", problem.adversaries)
def test_showing_the_secret_changes_no_reply(name):
    games = Jury(name, 30, seed=1), Jury(name, 30, seed=1)
    for turn in range(60):
        games[0].secret()
        for jury in games:
            ask_at_random(jury, Random(turn))
    assert games[0].exchanges == games[1].exchanges


@pytest.mark.slow
@pytest.mark.parametrize("variant", TEXTBOOK)
def test_repeat_forces_the_textbook_solver_to_its_worst_case(variant):
    for n in [*range(4, 60), 2000]:
        for seed in range(3):
            jury = Jury("repeat", n, seed)
            jury.play(TEXTBOOK[variant], seed)
            assert jury.count("median") == 2 * n - 4


@pytest.mark.parametrize(
    ("name", "onward"), [("novel-low", range(10, 500)), ("novel-high", range(490, 1, -1))]
)
def test_novel_gives_new_values_that_move_away_from_its_end(name, onward):
    jury = Jury(name, 500)
    jury.play(solve)
    replies = [reply for kind, _, reply in jury.exchanges[4:] if kind == "median"]
    assert len(set(replies)) == len(replies) == 496
    assert [reply for reply in replies if reply in onward] == list(onward)


@pytest.mark.slow
@pytest.mark.parametrize("design", SOUND)
@pytest.mark.parametrize("name", problem.adversaries)
def test_a_sound_solver_ends_with_the_adversarys_secret(name, design):
    for n in [*range(4, 20), 200]:
        jury = Jury(name, n, seed=n)
        assert jury.play(SOUND[design], seed=n) == jury.secret()
        assert_honest(jury)
