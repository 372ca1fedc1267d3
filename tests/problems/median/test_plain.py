from functools import partial
from itertools import permutations

import pytest

from askjury.engine.adapter.cases import make_case
from askjury.problems.median import problem, rules
from askjury.problems.median.solvers.plain import solve
from testbed.games import play
from testbed.median import Jury

PLAIN = problem.solvers["plain"]


@pytest.mark.parametrize("n", range(4, 8))
def test_the_worst_case_is_2n_minus_4_medians(n):
    def medians_used(secret):
        asked = []

        def median(*triple):
            asked.append(triple)
            return rules.median(secret, triple)

        assert tuple(solve(n, median, lambda *pair: rules.compare(secret, pair))) == secret
        return len(asked)

    assert max(map(medians_used, permutations(range(1, n + 1)))) == 2 * n - 4


@pytest.mark.slow
@pytest.mark.parametrize("shape", problem.generators)
def test_a_fixed_permutation_takes_at_most_n_plus_60_medians(shape):
    for n in {size for name, size in problem.suite if name == shape}:
        jury = Jury(shape, n)
        assert jury.play(solve) == jury.secret()
        assert jury.count("median") <= n + 60
        assert jury.count("compare") == 2


def test_the_seed_decides_the_dialogue():
    game = partial(play, problem, make_case(problem, "random", 30), PLAIN)
    assert game().transcript == game(0).transcript != game(1).transcript
