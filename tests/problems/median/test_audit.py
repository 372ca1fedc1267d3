from collections import Counter
from random import Random

import pytest

import askjury
from askjury.engine.adapter.audit import audit_dialogue
from askjury.engine.adapter.listing import audit_by_listing
from askjury.engine.adapter.reading import sample_dialogue
from askjury.engine.adapter.secrets import misfit
from askjury.engine.dialogue import Dialogue
from askjury.problems.median import problem
from askjury.problems.median.solvers.plain import solve
from testbed.median import (
    JURIES,
    SOUND,
    Jury,
    ask_at_random,
    by_every_triple,
    random_dialogue,
)


def outcome(dialogue):
    """The engine replays each rival, and raises if it is invalid, misfits or is the answer."""
    return audit_dialogue(problem, dialogue).outcome


def played(solver, name, n, seed=0):
    jury = Jury(name, n, seed)
    assert jury.play(solver, seed) == jury.secret()
    return jury.dialogue()


def without_some(dialogue, count, seed):
    rng = Random(seed)
    for _ in range(count):
        dialogue.exchanges.pop(rng.randrange(len(dialogue.exchanges)))
    return dialogue


def test_the_sample_has_19_rivals():
    dialogue = sample_dialogue(problem)
    assert sum(not misfit(problem, dialogue, secret) for secret in problem.list_secrets(5)) == 20
    assert askjury.audit(problem, problem.sample).outcome == "rival"


@pytest.mark.slow
def test_it_agrees_with_brute_force_on_random_dialogues():
    outcomes = Counter()
    for seed in range(2000):
        dialogue = random_dialogue(seed)
        found = outcome(dialogue)
        assert found == audit_by_listing(problem, dialogue).outcome, seed
        outcomes[found] += 1
    assert min(outcomes["unique"], outcomes["rival"]) > 500


@pytest.mark.slow
@pytest.mark.parametrize("design", SOUND)
def test_it_agrees_with_brute_force_on_games_that_lack_a_query_or_two(design):
    for seed in range(30):
        dialogue = played(SOUND[design], JURIES[seed % len(JURIES)], 7, seed)
        without_some(dialogue, 1 + seed % 2, seed)
        assert outcome(dialogue) == audit_by_listing(problem, dialogue).outcome, seed


@pytest.mark.parametrize("design", SOUND)
def test_it_proves_every_sound_design(design):
    for name in JURIES:
        for n in 4, 5, 9, 30, 150:
            assert outcome(played(SOUND[design], name, n, seed=n)) == "unique"


@pytest.mark.slow
@pytest.mark.parametrize("name", problem.adversaries)
def test_it_proves_a_sound_solver_that_first_asks_at_random(name):
    for seed in range(200):
        rng = Random(seed)
        jury = Jury(name, rng.randint(4, 40), seed)
        for _ in range(rng.randint(1, jury.n)):
            ask_at_random(jury, rng)
        assert jury.play(solve, seed) == jury.secret()
        assert outcome(jury.dialogue()) == "unique"


@pytest.mark.parametrize("name", JURIES)
def test_it_proves_a_design_that_is_no_scan(name):
    assert outcome(played(by_every_triple, name, 12)) == "unique"


@pytest.mark.parametrize("name", ["novel-low", "novel-high"])
def test_a_game_without_a_repeated_value_needs_no_more_than_its_share_of_work(name, monkeypatch):
    """The base allowance is what hides this at small sizes, and it is little at full size."""
    monkeypatch.setattr("askjury.problems.median.audit._BASE_STEPS", 0)
    for seed in range(40):
        assert outcome(played(solve, name, 200, seed)) == "unique"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["repeat", "novel-high"])
def test_at_full_size_it_proves_the_plain_solver_and_misses_no_comparison(name):
    dialogue = played(solve, name, 60_000)
    assert problem.audit(dialogue).outcome == "unique"
    dialogue.exchanges.pop()
    rival = problem.audit(dialogue).rival
    assert {a for a, b in zip(rival, dialogue.answer, strict=True) if a != b} == {59_999, 60_000}


@pytest.mark.slow
@pytest.mark.parametrize("name", JURIES)
def test_it_finds_a_rival_in_a_long_game_with_many_queries_missing(name):
    assert outcome(without_some(played(solve, name, 1000), 300, seed=1)) == "rival"


@pytest.mark.parametrize("queries", [0, 500, 2000])
def test_it_finds_a_rival_after_random_queries(queries):
    rng, jury = Random(0), Jury("random", 1000)
    for _ in range(queries):
        jury.ask("median", *rng.sample(range(1, 1001), 3))
    assert outcome(jury.dialogue()) == "rival"


def test_it_gives_up_when_its_work_runs_out():
    """Far over budget: a chain of comparisons, along which each pass moves the bounds by one."""

    def chain(n):
        exchanges = [("compare", (p, p + 1), p) for p in range(1, n)]
        return Dialogue(n, n, exchanges, tuple(range(1, n + 1)))

    assert outcome(chain(100)) == "unique"
    assert outcome(chain(2000)) == "undecided"
