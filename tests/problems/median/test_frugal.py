"""The frugal solver of `median`: its proof, step by step, and whole games."""

from functools import partial
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from askjury.engine.adapter.cases import make_case
from askjury.engine.protocol.ruling import Verdict
from askjury.problems.median import problem, rules
from askjury.problems.median.solvers import frugal
from askjury.problems.median.solvers.frugal import End, FrugalScan, Lane
from askjury.problems.median.solvers.plain import Pair, solve
from testbed.games import play

SOURCE = Path(frugal.__file__)


def bound(n):
    return min(2 * n - 4, (5 * n + 34) // 3)


class Jury:
    """Counts the queries to a function of their kind and positions."""

    def __init__(self, reply):
        self.reply, self.used = reply, {"median": 0, "compare": 0}

    @classmethod
    def holding(cls, secret):
        return cls(lambda kind, positions: getattr(rules, kind)(secret, positions))

    def ask(self, kind, *positions):
        assert len(set(positions)) == len(positions)
        self.used[kind] += 1
        return self.reply(kind, positions)

    def play(self, n, seed=0):
        median, compare = partial(self.ask, "median"), partial(self.ask, "compare")
        answer = solve(n, median, compare, seed, FrugalScan)
        assert self.used["compare"] == 2
        return tuple(answer)


# The induction step. The solver only compares values, so what it does at one end depends on their
# order alone, and there are finitely many orders. Here each position is named by its value.

FAR = 100


def freeze(end):
    """The end's state, renumbered 2, 4, 6, ... so that a new value fits into every gap."""
    floor = end.floored[1] if end.floored else None
    lanes = [(lane.inner, lane.probe, lane.spare) for lane in end.lanes]
    named = {floor, *(value for lane in lanes for value in lane)} - {None}
    ranks = enumerate(sorted(named, key=lambda value: end.sign * value), 1)
    renamed = {None: None} | {value: 2 * rank * end.sign for rank, value in ranks}
    return (
        tuple(tuple(renamed[value] for value in lane) for lane in lanes),
        end.floored and (end.lanes.index(end.floored[0]), renamed[floor]),
        tuple(map(end.lanes.index, end.rivals)),
    )


def thaw(state, sign, jury):
    """A scan with this state at one end, and with the other end out of the way."""
    lanes, floored, rivals = state
    scan = FrugalScan(0, partial(jury.ask, "median"))
    far = End(scan, Pair(FAR * sign, (FAR + 1) * sign, FAR * sign), None, -sign)
    end = End(scan, Pair(None, None, None), FAR * sign, sign)
    end.lanes = [Lane(*lane) for lane in lanes]
    end.floored = floored and (end.lanes[floored[0]], floored[1])
    end.rivals = [end.lanes[index] for index in rivals]
    scan.low_end, scan.high_end = (end, far)[::sign]
    return scan, end


def members(end):
    return [p for lane in end.lanes for p in (lane.probe, lane.spare) if p is not None]


def credit_in_thirds(end):
    lanes = sum(1 if lane.spare is None else 4 for lane in end.lanes)
    return lanes + bool(end.floored) + {2: 1, 3: 3}.get(len(end.rivals), 0)


def assert_knows_only_truths(end):
    assert 1 <= len(end.lanes) <= 3
    for lane in end.lanes:
        if lane.spare is None:
            assert end.sign * lane.probe < end.sign * lane.inner
        else:
            assert end.sign * lane.inner == max(end.sign * lane.probe, end.sign * lane.spare)
    assert sum(rival.probe == rival.inner for rival in end.rivals) <= 1
    if end.floored:
        pair, floor = end.floored
        assert end.sign * floor < end.sign * pair.spare


@pytest.mark.slow
@pytest.mark.parametrize("sign", [1, -1], ids=["low", "high"])
def test_every_step_from_every_state_keeps_the_invariant(sign):
    outer, inner = 2 * sign, 4 * sign
    states = [(((inner, *pair),), None, ()) for pair in permutations((outer, inner))]
    seen = set(states)
    for state in states:
        top = max(abs(lane[0]) for lane in state[0])
        for position in range(sign, (top + 2) * sign, 2 * sign):
            jury = Jury(lambda _, triple: sorted(triple)[1])
            scan, end = thaw(state, sign, jury)
            credit, before = credit_in_thirds(end), members(end)
            kept = scan.offer(position)

            assert all(place == value for place, value in scan.values.items())
            assert sorted([*members(end), *scan.values]) == sorted(before + [position] * kept)
            assert_knows_only_truths(end)
            earned = 5 * len(scan.values) + credit_in_thirds(end) - credit
            assert 3 * jury.used["median"] <= earned
            if (following := freeze(end)) not in seen:
                seen.add(following)
                states.append(following)

    assert any(floored for _, floored, _ in states)
    assert {len(rivals) for _, _, rivals in states} == {0, 1, 2, 3}


# Whole games.


@pytest.mark.slow
@pytest.mark.parametrize("n", range(4, 9))
def test_the_sweep_and_its_finish_win_on_every_small_permutation(n, monkeypatch):
    monkeypatch.setattr(frugal, "BREAK_EVEN", 0)
    for secret in permutations(range(1, n + 1)):
        assert Jury.holding(secret).play(n) == secret


def test_the_sweep_starts_where_its_bound_is_no_worse_than_the_plain_one():
    assert 5 * frugal.BREAK_EVEN + 34 == 3 * (2 * frugal.BREAK_EVEN - 4)


def outward_secret(n, rng, seed):
    """Values that reach the solver of this seed from the middle outward, with local disorder."""
    order = list(range(1, n + 1))
    Random(seed).shuffle(order)
    centre, blur = rng.uniform(0, n), rng.choice([0, 2, 4, 8, 16])
    values = sorted(order, key=lambda value: abs(value - centre) + blur * rng.random())
    return tuple(value for _, value in sorted(zip(order, values, strict=True)))


@pytest.mark.slow
def test_the_bound_holds_when_new_extremes_leave_gaps():
    rng = Random(1)
    dearest = 0
    for seed in range(1500):
        n = rng.randint(4, 200)
        secret = outward_secret(n, rng, seed)
        jury = Jury.holding(secret)
        assert jury.play(n, seed) == secret
        assert jury.used["median"] <= bound(n)
        dearest = max(dearest, jury.used["median"] - 1.4 * n)
    assert dearest > 10, "these secrets are too easy to test the bound"


@pytest.mark.slow
@pytest.mark.parametrize("name", problem.adversaries)
def test_the_bound_holds_against_each_adversary(name):
    for n in [*range(4, 120), 5000]:
        adversary = problem.adversaries[name](n, Random(n))
        jury = Jury(adversary.reply)
        assert jury.play(n, seed=n) == adversary.secret()
        assert jury.used["median"] <= bound(n)


@pytest.mark.parametrize("shape", problem.generators)
def test_a_fixed_permutation_takes_little_more_than_one_median_a_position(shape):
    secret = problem.generators[shape](5000, Random(2))
    jury = Jury.holding(secret)
    assert jury.play(5000) == secret
    assert jury.used["median"] <= 5100


@pytest.mark.parametrize("shape", ["random", *problem.adversaries])
def test_the_audit_confirms_that_the_export_does_not_guess(shape):
    for seed, n in enumerate([45, 46, 47, 300]):
        referee = play(problem, make_case(problem, shape, n, seed), SOURCE, seed, strict=True)
        assert referee.ruling.verdict is Verdict.AC, referee.ruling
        assert referee.ruling.audit.outcome == "unique"
