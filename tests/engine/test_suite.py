"""The tests that follow from a jury function, and their scores."""

from random import Random
from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

import askjury
from askjury.engine.protocol.domains import Graph, Real, Row
from askjury.engine.testdata.enumeration import Enumeration
from askjury.engine.testdata.generation import Shapes
from askjury.engine.testdata.instances import parse_instance
from askjury.engine.testdata.mutations import every, fitted, how_many, near
from askjury.engine.testdata.suite import Suite
from askjury.engine.testdata.values import LIST_STYLES, STYLES, TREE_STYLES, drawn
from testbed.support import write


def suite(jury, strict=False, seed=0, **settings):
    problem = askjury.interactive(**settings)(jury)
    tests = {name: make() for name, make in Suite(Shapes(problem)).tests(seed, strict).items()}
    assert all(parse_instance(problem, each.text()) == each for each in tests.values())
    return tests


def values(instance, place):
    entries = (each.entries[place] for each in instance.rounds)
    return [call.domain.expose(value) for call, value in entries]


def everything(test, player):
    n = test.size(1, 40)
    test.integers(n, -(10**18), 10**30)
    test.secret.permutation(n)
    test.tree(n)
    test.graph(n, test.size(n - 1, min(60, n * (n - 1) // 2)))
    test.integers(n, 1, 10**30, distinct=True)
    test.string(n, "ab"), test.string(range(1, 5), "xé"), test.word("in", "out")
    test.real(-1e-9, 1e20), test.random(), test.secret.random()


def test_the_suite_leans_to_bounds_and_shapes():
    tests = [*suite(everything).values()]
    assert len(tests) >= 20
    assert {1, 2, 3, 40} <= {each.size for each in tests}
    largest = [each for each in tests if each.size == 40]
    lists = [values(each, 1)[0] for each in largest]
    assert [-(10**18)] * 40 in lists and [10**30] * 40 in lists
    varied = [each for each in lists if len(set(each)) > 20]
    assert {(each == sorted(each), each[::-1] == sorted(each)) for each in varied} >= {
        (1, 0),
        (0, 1),
    }
    trees = [[end for edge in values(each, 3)[0] for end in edge] for each in largest]
    assert {max(map(ends.count, ends)) for ends in trees} >= {2, 39}
    assert {values(each, 4)[0] for each in largest} >= {39, 60}


def test_a_seed_fixes_the_suite_and_strict_only_adds():
    plain, strict = suite(everything), suite(everything, strict=True)
    assert plain == suite(everything) != suite(everything, seed=1)
    assert plain.items() < strict.items()
    assert all(strict[name].adversary is not None for name in strict.keys() - plain.keys())
    assert suite(everything, adaptive=True) == strict


def test_a_jury_without_a_size_has_a_suite_too():
    tests = suite(lambda test, player: test.secret.integer(1, 10**18))
    assert len({each.text() for each in tests.values()}) >= 12 and len(tests) >= 20


@pytest.mark.parametrize("explicit", [False, True])
def test_cases_are_many_and_tiny_or_one_and_huge_within_their_total(explicit):
    def case(test, player):
        test.require(test.size(2, 500, total=1000) != 3, "not three")

    def jury(test, player):
        for _ in test.cases(1, 100):
            case(test, player)

    tests = suite(jury) if explicit else suite(case, cases=100)
    runs = [[size for each in test.rounds for size in each.sizes()] for test in tests.values()]
    assert all(sum(sizes) <= 1000 and 3 not in sizes for sizes in runs)
    assert [500] in runs and [500, 500] in runs
    assert any(len(sizes) == 100 and max(sizes) <= 10 for sizes in runs)
    assert any(
        len(sizes) > 3 and sizes[0] > sizes[1] and sizes[1:] != sorted(sizes[1:])[::-1]
        for sizes in runs
    )


@pytest.mark.parametrize("allowed", [lambda n: n % 2, lambda n: n & (n - 1) == 0, lambda n: n > 4])
def test_a_size_moves_to_meet_a_requirement(allowed):
    tests = suite(lambda test, player: test.require(allowed(test.size(1, 1024))))
    assert max(each.size for each in tests.values()) >= 1023


@pytest.mark.slow
def test_generators_make_what_chance_would_miss():
    def jury(test, player):
        n = test.size(4, 300)
        a = test.secret.integers(n, 1, 10**9)
        test.require(a == a[::-1] and len(set(a)) == 2, "a palindrome of two values")

    def ends(n, rng):
        return n, [7, *[rng.randint(8, 99)] * (n - 2), 7]

    assert max(each.size for each in suite(jury, generators={"ends": ends}).values()) == 300
    for made, said in [
        ((4,), "gives no value"),
        ((4, [0] * 4), "refuses"),
        ((4, [1, 2, 2, 1], 5), "too much"),
    ]:
        with pytest.raises(askjury.JuryError, match=said):
            suite(jury, generators={"bad": lambda n, rng, made=made: made})


@askjury.interactive(groups={"small": 30, "flat": 20, "all": 50})
def scored(test, player):
    n = test.size(1, 1000)
    a = test.integers(n, 0, 9)
    test.group("small", n <= 77)
    test.group("flat", len(set(a)) == 1)
    player.tell(n)
    player.score(player.real(0, 1))


def test_each_group_gets_its_largest_test():
    tests = [make() for make in Suite(Shapes(scored)).tests(0, False).values()]
    largest = {g: max(t.size for t in tests if g not in t.ruled_out) for g in scored.groups}
    assert largest == {"small": 77, "flat": 1000, "all": 1000}


def largest_in_group(belongs, most):
    @askjury.interactive(groups={"some": 100})
    def jury(test, player):
        n = test.size(1, most)
        kind = test.integer(1, 10)
        test.group("some", belongs(n, kind))

    plan = Suite(Shapes(jury))
    suites = (plan.tests(seed, False) for seed in range(2))
    tests = [make() for each in suites for make in each.values()]
    return max(test.size for test in tests if not test.ruled_out)


@pytest.mark.parametrize(
    ("belongs", "most", "largest"),
    [
        (lambda n, kind: kind == 7, 1, 1),
        (lambda n, kind: kind == 7, 20000, 20000),
        (lambda n, kind: kind == 7 and n <= 777, 20000, 777),
        (lambda n, kind: 500 <= n <= 1000, 20000, 1000),
        (lambda n, kind: n == 777, 1000, 777),
        (lambda n, kind: n == 3000, 10**18, 3000),
    ],
)
def test_a_group_may_need_a_lucky_value_or_an_exact_size(belongs, most, largest):
    assert largest_in_group(belongs, most) == largest


def test_a_group_that_no_draw_meets_is_the_jurys_fault():
    with pytest.raises(askjury.JuryError, match="no test of the group `some`"):
        largest_in_group(lambda n, kind: kind == 11, 20000)


@pytest.mark.parametrize(
    ("script", "verdict", "score"),
    [
        ("echo 1", "AC", 100),
        ("[ $n -le 77 ] && echo 1 || echo 0.5", "AC", 65),
        ("[ $n -le 77 ] && echo 1", "RE", 30),
        ("[ $n -le 76 ] && echo 1 || echo 0", "WA", 0),
    ],
)
def test_a_group_earns_its_points_times_its_lowest_score(script, verdict, score):
    result = askjury.judge(scored, ["sh", "-c", f"read n; {script}"])
    assert (result.verdict, result.score) == (verdict, score)
    assert all(test.score == 0 for test in result.tests if test.verdict != "AC")


def test_without_groups_the_total_is_the_mean_and_files_join_the_suite(tmp_path):
    @askjury.interactive(scored=True, tests=[write(tmp_path / "mine.in", "123")])
    def jury(test, player):
        player.score(0.5 if test.size(1, 1000) == 123 else 1)

    result = askjury.judge(jury, ["true"])
    assert (result.tests[-1].name, result.tests[-1].score) == ("file-mine", 0.5)
    counted = [test for test in result.tests if not test.name.startswith("tiny-")]
    assert result.score == pytest.approx(100 - 50 / len(counted))


def row(count, low, spare, distinct):
    return Row(range(count, count + 1), low, low + count * distinct + spare, "integers", distinct)


rows = st.builds(row, st.integers(0, 3), st.integers(-2, 2), st.integers(0, 2), st.booleans())
graphs = st.integers(1, 7).flatmap(
    lambda n: st.builds(Graph, st.just(n), st.integers(n - 1, n * (n - 1) // 2))
)
reals = st.builds(lambda low, span: Real(low, low + span), st.floats(-9, 9), st.floats(0, 9))


@given(
    st.sampled_from([rows, graphs, reals]).flatmap(lambda kind: st.tuples(kind, kind)),
    st.sampled_from([*STYLES, *LIST_STYLES, *TREE_STYLES]),
    st.integers(0, 99),
)
def test_drawn_and_fitted_values_are_legal(domains, style, seed):
    one, other = domains
    value = drawn(one, style, Random(seed))
    assert one.holds(value) and fitted(one, value) == value
    assert other.holds(fitted(other, value))


@pytest.mark.parametrize(
    ("domain", "count"),
    [
        (Row(range(3, 4), 1, 3, "integers", True), 6),
        (Row(range(2, 3), 1, 4, "integers", True), 12),
        (Row(range(1, 4), 0, 1, "string"), 14),
        (Graph(3, 2), 3 * 2 * 4),
        (Graph(1, 0), 1),
    ],
)
def test_listing_and_near_moves_both_reach_every_value(domain, count):
    listed, rng = list(every(domain)), Random(0)
    assert len(set(listed)) == len(listed) == count <= how_many(domain)
    reached = [listed[0]]
    for _ in range(3000):
        if domain.holds(value := near(domain, rng.choice(reached), rng)) and value not in reached:
            reached.append(value)
    assert set(reached) == set(listed)


def test_a_second_size_may_be_far_above_the_first():
    def grid(test, player):
        test.size(1, 1000), test.size(1, 1000)

    shapes = {(*values(each, 0), *values(each, 1)) for each in suite(grid).values()}
    assert any(rows <= 3 and columns > 100 for rows, columns in shapes)
    assert {(1000, 1000), (1000, 1)} <= shapes


def test_the_suite_has_large_sizes_that_are_no_round_numbers():
    sizes = {each.size for each in suite(lambda test, player: test.size(3, 10**18)).values()}
    assert 10**18 - 1 in sizes
    assert any(10**18 // 2 < size < 10**18 - 1 for size in sizes)


def test_a_failing_requirement_lowers_other_sizes_before_the_first():
    def area(test, player):
        test.require(test.size(1, 10**5) * test.size(1, 10**5) <= 10**5)

    shapes = Shapes(askjury.interactive(area))
    for seed in range(10):
        assert 3000 - 20 < shapes.make("highest", 3000, seed).size < 3000 + 20


def test_a_tree_keeps_its_shape_where_only_a_list_fails_a_requirement():
    def jury(test, player):
        test.tree(n := test.size(30, 30))
        test.require(sum(test.integers(n, 0, 1)) < 5)

    shapes = Shapes(askjury.interactive(jury))
    trees = [values(shapes.make("star", 30, seed), 1)[0] for seed in range(20)]
    assert sum(bool(set.intersection(*map(set, tree))) for tree in trees) >= 5


@pytest.mark.slow
def test_a_jury_may_recurse_down_a_long_path(tmp_path):
    source = """
        def jury(test, player):
            n = test.size(20000, 20000)
            near = [[] for _ in range(n + 1)]
            for u, v in test.tree(n):
                near[u].append(v), near[v].append(u)
            def below(u, parent):
                return 1 + sum(below(v, u) for v in near[u] if v != parent)
            player.expect(below(1, 0))
    """
    problem = write(tmp_path / "deep.py", dedent(source))
    path = "20000\n" + "".join(f"{v} {v + 1}\n" for v in range(1, 20000))
    test = write(tmp_path / "path.in", path)
    assert askjury.judge(problem, ["echo", "20000"], tests=[test]).verdict == "AC"
    game = askjury.Game(problem, path)
    game.send("20000")
    assert game.finish().verdict == "AC"


@pytest.mark.parametrize(
    "bounds", [lambda k: (k, 100), lambda k: (1, 100 // k), lambda k: (1, 2 * k)]
)
def test_the_sizes_are_reached_where_an_earlier_value_bounds_them(bounds):
    def jury(test, player):
        player.tell(k := test.integer(1, 50))
        player.expect(test.size(*bounds(k)))

    shapes = Shapes(askjury.interactive(jury))
    sizes = [make().size for make in Suite(shapes).tests(0, strict=False).values()]
    assert shapes.sizes == range(1, 101) and (min(sizes), max(sizes)) == (1, 100)


@pytest.mark.parametrize("fewest", [1, 2])
def test_a_listing_is_not_complete_where_cases_of_mixed_sizes_are_left_out(fewest):
    def jury(test, player):
        player.expect([test.size(1, 9, total=10) for _ in test.cases(fewest, 4)])

    listing = Enumeration(askjury.interactive(jury), 6, 1000)
    assert len(list(listing)) == listing.complete == (fewest == 1)
