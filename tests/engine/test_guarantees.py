"""A `require` as people write it gets varied tests at the largest size, or a warning."""

from collections import Counter
from itertools import accumulate, combinations, pairwise, product
from random import Random

import pytest

import askjury
from askjury.engine.testdata.enumeration import Enumeration
from askjury.engine.testdata.generation import Shapes
from askjury.engine.testdata.instances import parse_instance
from askjury.engine.testdata.suite import Suite
from askjury.engine.testdata.walking import neighbour

slow = pytest.mark.slow


def planned(jury, **settings):
    problem = askjury.interactive(**settings)(jury)
    plan = Suite(Shapes(problem))
    tests = {name: make() for name, make in plan.tests(0, False).items()}
    assert all(parse_instance(problem, each.text()) == each for each in tests.values())
    return tests, plan.reach.warnings()


def values(each):
    return [call.domain.expose(value) for call, value in each.entries]


def cases(tests):
    return [values(each) for test in tests.values() for each in test.rounds]


def is_balanced(row):
    depths = list(accumulate(1 - 2 * each for each in row))
    return min(depths) == depths[-1] == 0


GUARANTEES = {
    "increasing": (10**9, lambda a: all(x < y for x, y in pairwise(a))),
    "fixed ends": (999, lambda a: a[0] == 0 and a[-1] == 999),
    "bounded sum": (10**9, lambda a: sum(a) <= 5000),
    "three marks": (1, lambda a: sum(a) == 3),
    "brackets": (1, is_balanced),
    "palindrome": (9, lambda a: a == a[::-1]),
    "neighbours differ": (2, lambda a: all(x != y for x, y in pairwise(a))),
}


@pytest.mark.parametrize(
    "name", ["increasing", *(pytest.param(name, marks=slow) for name in [*GUARANTEES][1:])]
)
def test_a_guarantee_about_a_list_is_met_in_many_ways_at_the_largest_size(name):
    high, holds = GUARANTEES[name]

    def jury(test, player):
        test.require(holds(test.secret.integers(test.size(2, 400), 0, high)))

    tests, warnings = planned(jury)
    rows = [values(test.rounds[0])[1] for name, test in tests.items() if "random-400" in name]
    assert len(set(map(tuple, rows))) >= 4 and not warnings
    off_the_commonest = max(400 - max(Counter(row).values()) for row in rows)
    assert off_the_commonest >= (3 if name == "three marks" else 100)
    assert all(name.endswith(f"-{test.size}") for name, test in tests.items())


@slow
@pytest.mark.parametrize(("name", "n"), [("brackets", 10000), ("palindrome", 1500)])
def test_large_random_tests_are_neither_alike_nor_flat(name, n):
    high, holds = GUARANTEES[name]

    @askjury.interactive
    def jury(test, player):
        test.require(holds(test.secret.integers(test.size(2, n), 0, high)))

    tests = Suite(Shapes(jury)).tests(0, False)
    rows = [values(tests[each]().rounds[0])[1] for each in tests if f"random-{n}" in each]
    assert len(set(map(tuple, rows))) == len(rows) >= 3 and min(map(len, map(set, rows))) > 1


@slow
def test_fixed_ends_keep_their_shapes_at_200000():
    def jury(test, player):
        text = test.secret.string(test.size(2, 200000), "01")
        test.require(text[0] == "0" and text[-1] == "1")

    texts = {case[1] for case in cases(planned(jury)[0])}
    assert {"0" * 199999 + "1", "0" + "1" * 199999} <= texts
    assert any(99000 < text.count("1") < 101000 for text in texts)


@slow
def test_a_board_with_one_mark_is_grown_and_named_by_both_sizes():
    def jury(test, player):
        n, m = test.size(1, 40), test.size(1, 40)
        test.require("".join(test.string(m, ".#X") for _ in range(n)).count("X") == 1)

    tests, warnings = planned(jury)
    assert {(40, 40), (40, 1), (1, 40)} <= {tuple(case[:2]) for case in cases(tests)}
    boards = ["".join(case[2:]) for case in cases(tests) if case[:2] == [40, 40]]
    assert any(400 < board.count("#") < 1200 for board in boards) and not warnings
    for name, test in tests.items():
        assert name.endswith("-{}x{}".format(*values(test.rounds[0])))


@slow
def test_a_connected_part_is_neither_a_dot_nor_the_whole():
    def jury(test, player):
        n = test.size(1, 16)
        rows = [test.string(n, ".#") for _ in range(n)]
        cells = {(r, c) for r, c in product(range(n), repeat=2) if rows[r][c] == "#"}
        waiting = [cells.pop()] if cells else []
        for r, c in waiting:
            waiting += cells & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
            cells.difference_update(waiting[-4:])
        test.require(bool(waiting) and not cells)

    parts = {"".join(case[1:]) for case in cases(planned(jury)[0]) if case[0] == 16}
    assert sum(30 < part.count("#") < 226 for part in parts) >= 3


@slow
def test_tests_that_stay_small_get_a_warning_with_a_generator_to_fill_in():
    def jury(test, player):
        n = test.size(1, 60)
        row = test.secret.integers(n, 0, 9)
        test.require(n < 4 or row == [at * at % 10 for at in range(n)], "it has the squares")
        player.expect(row)

    (warning,) = askjury.judge(askjury.interactive(jury), ["true"], only=["tiny-01-1"]).warnings
    assert "it has the squares" in warning and "of up to 60" in warning
    assert "def valid(n, rng):" in warning and "return n, numbers" in warning


@slow
def test_tests_that_are_nearly_constant_get_a_warning():
    def jury(test, player):
        n = test.size(1, 30)
        rows = [test.integers(n, 0, 9) for _ in range(n)]
        test.require(rows == list(map(list, zip(*rows, strict=True))), "it is symmetric")

    (warning,) = planned(jury)[1]
    assert "nearly all values" in warning and "it is symmetric" in warning


def test_a_guarantee_that_nothing_meets_gets_one_message():
    def jury(test, player):
        test.require(sum(test.integers(test.size(1, 5), 1, 9)) < 0, "the sum is negative")

    result = askjury.judge(askjury.interactive(jury), ["true"])
    assert (result.verdict, len(result.tests)) == ("JE", 1)
    assert "no valid test was found at any size: the sum is negative" in result.message


def test_many_lists_with_a_count_each_still_take_an_order():
    def jury(test, player):
        n = test.size(2, 8)
        for _ in range(6):
            test.require(test.secret.string(2 * n, "DR").count("D") == n)

    assert [8, *["D" * 8 + "R" * 8] * 6] in cases(planned(jury)[0])


def test_a_generator_gets_a_real_share():
    def sevens(n, rng):
        return n, [7] * n + [rng.randrange(10**6)]

    def jury(test, player):
        test.integers(test.size(1, 100) + 1, 0, 10**6)

    names = [name for name in planned(jury, generators={"sevens": sevens})[0] if name[0] != "t"]
    assert 4 * sum("sevens" in name for name in names) > len(names)


def test_each_corner_is_played():
    def jury(test, player):
        n = test.size(1, 18)
        left = test.integer(0, 2**n - 1)
        test.integer(left, 2**n - 1), test.secret.integer(5, 500)

    top = 2**18 - 1
    ends = [(18, 0, 0), (18, 0, top), (18, top, top), (1, 0, 0), (1, 0, 1), (1, 1, 1)]
    played = cases(planned(jury)[0])
    assert all([*each, secret] in played for each in ends for secret in (5, 500))


def test_a_group_is_tested_up_to_its_own_bounds():
    def jury(test, player):
        n = test.size(1, 10**6)
        test.group("edge", test.secret.integer(1, n) <= 10)
        test.group("tiny", n <= 50)

    played = cases(planned(jury, groups={"tiny": 10, "edge": 90})[0])
    assert [10**6, 10] in played and [50, 50] in played and [50, 1] in played


@pytest.mark.parametrize("most_cases", [None, 100])
def test_the_fifty_smallest_tests_are_played_once_each(most_cases):
    def jury(test, player):
        test.secret.string(test.size(1, 100, total=300), "ab")

    tests = planned(jury, cases=most_cases)[0]
    tiny = {name: test for name, test in tests.items() if name.startswith("tiny-")}
    played = [text for _, text in cases(tiny)]
    smallest = ["".join(each) for n in range(1, 6) for each in product("ab", repeat=n)]
    assert set(smallest) <= set(played) and len(set(played)) == len(played)
    assert len(tiny) < 20 < 300 < len(played) if most_cases else len(tiny) <= 80


@pytest.mark.parametrize("size", [1, 2, 3, pytest.param(4, marks=slow)])
def test_the_listing_of_a_size_agrees_with_brute_force(size):
    @askjury.interactive
    def jury(test, player):
        n = test.size(1, 9)
        row = test.secret.integers(n, -1, 2)
        test.require(sum(row) % 3 != 1)
        test.integer(min(row), 2), test.integers(min(n, 2), 4, 7, distinct=True, sorted=True)

    brute = [
        [size, list(row), number, list(pair)]
        for row in product(range(-1, 3), repeat=size)
        if sum(row) % 3 != 1
        for number in range(min(row), 3)
        for pair in combinations(range(4, 8), min(size, 2))
    ]
    listing = Enumeration(jury, size, 10**7)
    assert sorted(values(test.rounds[0]) for test in listing) == brute and listing.complete
    short = Enumeration(jury, size, 100)
    assert len(list(short)) < len(brute) and not short.complete


@pytest.mark.parametrize(("edge_orders", "count"), [(False, 16), (True, 16 * 6 * 8)])
def test_trees_are_listed_with_or_without_the_orders_of_their_edges(edge_orders, count):
    jury = askjury.interactive(lambda test, player: test.tree(test.size(1, 9)))
    listing = Enumeration(jury, 4, 10**6, edge_orders)
    assert len(set(listing)) == count and listing.complete


@pytest.mark.parametrize(
    "read",
    [
        lambda test: test.real(0, 1),
        lambda test: test.random(),
        lambda test: test.integer(0, test.choose([1, 2])),
    ],
)
def test_a_listing_is_not_complete_with_values_that_it_cannot_reach(read):
    listing = Enumeration(askjury.interactive(lambda test, player: read(test)), 1, 2000)
    assert list(listing) and not listing.complete


def test_a_walk_reaches_every_valid_test_of_its_size():
    @askjury.interactive
    def jury(test, player):
        test.require(sum(test.secret.integers(test.size(1, 9), 0, 3)) == 3)

    rng, reached = Random(0), [parse_instance(jury, "3 3 0 0")]
    for _ in range(300):
        reached.append(neighbour(jury, reached[-1], rng) or reached[-1])
    assert set(reached) == set(Enumeration(jury, 3, 10**5))
