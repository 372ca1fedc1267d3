"""Which tests catch which wrong designs, and that none of them catches a sound one."""

from functools import partial

import pytest

import askjury
from askjury.engine.adapter.cases import make_case, suite
from askjury.problems.median import problem
from askjury.problems.median.solvers.plain import solve
from askjury.problems.median.wrong.regroups_below import RegroupsBelow
from askjury.problems.median.wrong.regroups_on_low_tie import RegroupsOnLowTie
from testbed.games import play
from testbed.median import SOUND, TEXTBOOK, Jury

WRONG = {path.stem: path for path in problem.wrong_solutions}
ADAPTIVE = {name for name, _ in problem.suite if name in problem.adversaries}


def small_cases(seed):
    makers = suite(problem, seed).items()
    return [make() for name, make in makers if not name.endswith("-60000")]


def verdict(source, case):
    return play(problem, case, source).ruling.verdict.value


@pytest.mark.slow
@pytest.mark.parametrize("name", WRONG)
def test_the_small_tests_reject_each_wrong_solution_whatever_their_seed(name):
    label = WRONG[name].read_text().split("expect: ")[1].split()[0]
    for seed in range(5):
        assert {verdict(WRONG[name], case) for case in small_cases(seed)} == {"AC", label}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "catchers"),
    [
        ("regroups_on_low_tie", {"repeat"}),
        ("regroups_below", {"novel-high"}),
        ("regroups_beyond", {"novel-low", "novel-high"}),
        ("restarts", ADAPTIVE),
        ("confirms_between", {"random"}),
    ],
)
def test_no_one_jury_catches_everything(name, catchers):
    cases = {jury: make_case(problem, jury, 1000) for jury in ["random", *ADAPTIVE]}
    assert {jury for jury in cases if verdict(WRONG[name], cases[jury]) != "AC"} == catchers


@pytest.mark.parametrize(
    ("method", "catcher"), [(RegroupsOnLowTie, "repeat"), (RegroupsBelow, "novel-low")]
)
def test_the_same_waste_at_the_high_end_is_caught_too(method, catcher):
    def mirrored(n, median, compare, seed):
        def mirrored_median(*triple):
            return n + 1 - median(*triple)

        def mirrored_compare(i, j):
            return i + j - compare(i, j)

        return [n + 1 - v for v in solve(n, mirrored_median, mirrored_compare, seed, method)]

    jury = Jury(catcher, 101)
    assert jury.play(mirrored) == jury.secret()
    assert jury.count("median") > 2 * 101


@pytest.mark.parametrize("name", ["never_compares", "compares_once"])
def test_an_adaptive_test_refutes_a_guess_even_when_it_is_lucky(name):
    for jury in ADAPTIVE:
        for seed in range(12):
            ruling = play(problem, make_case(problem, jury, 20, seed), WRONG[name]).ruling
            assert (ruling.verdict, ruling.audit.outcome) == ("WA", "rival")


@pytest.mark.slow
@pytest.mark.parametrize("design", [*TEXTBOOK, "elimination"])
def test_the_strict_suite_accepts_sound_designs(design):
    def ask(game, prefix, *members):
        return int(game.send(" ".join(map(str, (prefix, *members)))))

    for case in small_cases(seed=1):
        game = askjury.Game(problem, case.text(), strict=True)
        answer = SOUND[design](case.size, partial(ask, game, "? 1"), partial(ask, game, "? 2"), 0)
        game.send(" ".join(map(str, ("!", *answer))))
        result = game.finish()
        assert (result.verdict, result.audit) == ("AC", "unique")
