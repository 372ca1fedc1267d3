"""Intervals, sorted lists, grids, numbering from 0, costs of sizes, and what a tree can answer."""

from itertools import permutations, product
from random import Random

import pytest

import askjury
from askjury.engine.protocol.domains import Graph, Row
from askjury.engine.protocol.tape import Tape
from askjury.engine.protocol.test import EngineTest
from askjury.engine.testdata.grids import GRID_STYLES
from askjury.engine.testdata.instances import parse_instance
from askjury.engine.testdata.mutations import every, fitted, how_many, near
from askjury.engine.testdata.shrinking import shrink
from askjury.engine.testdata.values import LIST_STYLES, STYLES, TREE_STYLES, drawn
from askjury.exports.testing_tool.runtime import function, reading
from testbed.juries import played, result

ALL_STYLES = (*STYLES, *LIST_STYLES, *TREE_STYLES, *GRID_STYLES)


def domain_of(read):
    tape = Tape(lambda call, _: drawn(call.domain, "lowest", Random(0)), (), {})
    read(EngineTest(tape))
    return tape.entries[0].call.domain


@pytest.mark.parametrize(
    ("read", "text", "value", "illegal"),
    [
        (lambda r: r.interval(1, 5), "2 2", (2, 2), ["3 2", "0 1", "1 6"]),
        (lambda r: r.integers(3, 1, 5, sorted=True), "1 4 4", [1, 4, 4], ["1 4 3"]),
        (lambda r: r.integers(2, 1, 5, True, sorted=True), "1 4", [1, 4], ["4 4", "4 1"]),
        (lambda r: r.grid(2, 2, "#."), ".#\n##", [".#", "##"], [".#\n#", ".#\n#x", ".###"]),
        (lambda r: r.grid(1, 3, ".S", "ST"), "T.S", ["T.S"], ["T..", "TSS"]),
        (lambda r: r.permutation(3, 0), "2 0 1", [2, 0, 1], ["1 2 3"]),
        (lambda r: r.tree(3, first=0), "0 2\n1 0", [(0, 2), (1, 0)], ["1 2\n2 3", "0 1\n1 0"]),
        (lambda r: r.graph(2, 1, first=0), "1 0", [(1, 0)], ["0 0"]),
    ],
)
def test_a_value_is_read_told_and_written_alike_everywhere(read, text, value, illegal):
    def echo(test, player):
        secret = read(test.secret)
        player.tell(secret)
        player.require(read(player) == secret == value)

    game = played(echo, text, text, exact_lines=True)
    assert game.opening == text and game.finish().verdict == "AC"
    domain = domain_of(read)
    assert domain.holds(domain.adopt(value)) and domain.text(domain.adopt(value)) == f"{text}\n"
    assert read(function.Test(text.encode())) == value
    for other in illegal:
        assert result(echo, text, other).verdict == "PE"
        with pytest.raises(askjury.InputError):
            played(echo, other)
        with pytest.raises(reading.BadTest):
            read(function.Test(other.encode()))


@pytest.mark.parametrize(
    ("read", "count"),
    [
        (lambda test: test.interval(-1, 2), 10),
        (lambda test: test.integers(3, 1, 3, sorted=True), 10),
        (lambda test: test.integers(3, 1, 5, distinct=True, sorted=True), 10),
        (lambda test: test.integers(2, 1, 2, distinct=True, sorted=True), 1),
        (lambda test: test.integers(0, 1, 1, sorted=True), 1),
        (lambda test: test.grid(2, 2, ".#"), 16),
        (lambda test: test.grid(1, 3, ".#", "ST"), 12),
        (lambda test: test.grid(2, 2, ".", "S"), 4),
        (lambda test: test.grid(1, 1, ".", "S"), 1),
    ],
)
def test_listing_and_near_moves_reach_what_brute_force_finds(read, count):
    domain, rng = domain_of(read), Random(0)
    rows = product(range(domain.low, domain.high + 1), repeat=domain.lengths[0])
    legal = sorted(filter(domain.holds, rows))
    assert sorted(every(domain)) == legal and len(legal) == count == how_many(domain)
    reached = [legal[0]]
    for _ in range(1000):
        if domain.holds(value := near(domain, rng.choice(reached), rng)) and value not in reached:
            reached.append(value)
    assert sorted(reached) == legal


@pytest.mark.parametrize(
    "read",
    [
        lambda test, a, b: test.interval(-a, b),
        lambda test, a, b: test.integers(a, 1, b, sorted=True),
        lambda test, a, b: test.integers(a, 1, a + b - 1, distinct=True, sorted=True),
        lambda test, a, b: test.grid(a, b, "ab#", "STU"[: a * b]),
        lambda test, a, b: test.grid(a, b, ".", "S"),
        lambda test, a, b: test.tree(a, first=0),
    ],
)
def test_drawn_and_fitted_values_are_legal(read):
    rng = Random(0)
    domains = [domain_of(lambda t, s=s: read(t, *s)) for s in product((1, 2, 3, 6), repeat=2)]
    for one, style in product(domains, ALL_STYLES):
        value, other = drawn(one, style, rng), rng.choice(domains)
        assert one.holds(value) and fitted(one, value) == value
        assert other.holds(fitted(other, value, one))


@pytest.mark.parametrize("style", ["maze", "snake", "walls", "cave"])
def test_the_floor_is_connected_from_corner_to_corner(style):
    for rows, columns in product((1, 2, 5, 12), (2, 7, 12)):
        domain = domain_of(lambda test: test.grid(rows, columns, "#.", "S"))  # noqa: B023
        grid = domain.expose(drawn(domain, style, Random(rows * columns)))
        floor = {(y, x) for y, x in product(range(rows), range(columns)) if grid[y][x] != "#"}
        reached = [(0, 0)]
        for y, x in reached:
            reached += {(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)} & floor - {*reached}
        assert set(reached) == floor and (rows - 1, columns - 1) in floor
        assert len(floor) < rows * columns or min(rows, columns) < 5


def test_a_grid_may_have_no_cells():
    def jury(test, player):
        grids = [
            reader.grid(*sides, ".#") for reader in (test, player) for sides in ((0, 2), (1, 0))
        ]
        player.require(grids == [[], [""]] * 2)

    assert result(jury, "").verdict == "AC"


def test_orders_of_a_permutation():
    row = Row(range(5, 6), 1, 5, "integers", True)
    assert drawn(row, "organ-pipe", Random(0)) == (1, 3, 5, 4, 2)
    assert drawn(row, "zigzag", Random(0)) == (1, 5, 2, 4, 3)


def test_a_grid_shrinks_to_the_cells_that_matter():
    @askjury.interactive
    def jury(test, player):
        test.secret.grid(test.size(1, 9), test.size(2, 9), ".#", "S")

    def first_failure(tests):
        for test in tests:
            if "#S" in test.text():
                found.append(test.text())
                return test
        return None

    found = []
    shrink(jury, parse_instance(jury, "4 5 #..## .#.#. ##.#S #..#."), first_failure)
    assert found[-1] == "1\n2\n#S\n"


def test_a_cost_counts_towards_the_total():
    @askjury.interactive(cases=50)
    def jury(test, player):
        player.tell(test.size(1, 100, total=400, cost=lambda n: n * n))

    assert played(jury.jury, "2 12 16", cases=50).finish().verdict == "AC"
    with pytest.raises(askjury.InputError, match="over its total of 400"):
        played(jury.jury, "2 12 17", cases=50)
    with pytest.raises(reading.BadTest):
        function.Jury(jury.jury, cases=50).load(b"2 12 17")
    judged = askjury.judge(jury, ["true"])
    assert judged.verdict == "AC" and any(test.name.endswith("-20") for test in judged.tests)


def shortest_path(edges, start, end):
    paths = [[start]]
    for path in paths:
        if path[-1] == end:
            return path
        paths += [[*path, a + b - path[-1]] for a, b in edges if path[-1] in (a, b)]
        paths[:] = [each for each in paths if len(set(each)) == len(each)]
    raise AssertionError


@pytest.mark.parametrize("style", ["random", "extreme", *TREE_STYLES])
@pytest.mark.parametrize(("n", "first"), [(1, 1), (9, 0), (10, 1)])
def test_a_tree_answers_as_brute_force_does(style, n, first):
    domain = Graph(n, n - 1, first)
    tree = domain.expose(drawn(domain, style, Random(n)))
    paths = {ends: shortest_path(tree, *ends) for ends in product(tree.vertices, repeat=2)}
    tree.clear()  # The list is the jury's own.
    for (one, root), path in paths.items():
        assert tree.path(one, root) == path
        assert tree.distance(one, root) == tree.distances(one)[root] == len(path) - 1
        assert (root in tree.neighbours(one)) == (len(path) == 2)
        assert tree.parent(one, root) == [*path, None][1]
        assert sorted(tree.subtree(one, root)) == [
            v for v in tree.vertices if one in paths[v, root]
        ]
        for other in tree.vertices:
            lowest = next(vertex for vertex in path if vertex in paths[other, root])
            assert tree.common_ancestor(one, other, root) == lowest
            assert root != first or tree.common_ancestor(one, other) == lowest


def test_a_graph_has_shortest_paths_and_no_parents():
    domain = Graph(8, 11)
    graph = domain.expose(drawn(domain, "path", Random(0)))
    for ends in permutations(graph.vertices, 2):
        path = graph.path(*ends)
        assert len(path) == len(shortest_path(graph, *ends)) == graph.distance(*ends) + 1
        assert (path[0], path[-1]) == ends
        assert all(path[at - 1] in graph.neighbours(path[at]) for at in range(1, len(path)))
    with pytest.raises(ValueError, match="only a tree"):
        graph.parent(2)


def test_a_long_path_needs_no_recursion():
    domain = Graph(20_000, 19_999)
    tree = domain.expose(drawn(domain, "lowest", Random(0)))
    assert tree.distance(1, 20_000) == 19_999 == len(tree.subtree(2))
