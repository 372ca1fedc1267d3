from collections import Counter
from itertools import combinations, pairwise, product
from pathlib import Path
from random import Random

import pytest

from askjury.engine.adapter.cases import Case, parse_case, suite
from askjury.engine.adapter.referee import ProblemReferee
from askjury.engine.adapter.secrets import validated
from askjury.engine.errors import Illegal, InputError
from askjury.engine.protocol.threaded_game import ThreadedGame
from askjury.problems.subtrees import problem
from askjury.problems.subtrees.generators import GENERATORS
from askjury.problems.subtrees.rules import SIZES, span
from askjury.problems.subtrees.solvers import all_pairs
from askjury.problems.subtrees.trees import all_trees, edges_of, neighbours_of
from testbed.games import play
from tests.problems.subtrees.dialogues import leaves_of, random_query, random_tree


def span_as_stated(tree, chosen):
    edges = {frozenset(edge) for edge in enumerate(tree, 2)}
    kept = set(range(1, len(tree) + 2))
    for removable_degree in (1, 2):  # Prune to the smallest subtree, then smooth.
        while True:
            degrees = Counter(vertex for edge in edges for vertex in edge)
            removable = [v for v in kept - set(chosen) if degrees[v] == removable_degree]
            if not removable:
                break
            vertex = removable[0]
            touching = {edge for edge in edges if vertex in edge}
            edges -= touching
            kept.remove(vertex)
            if removable_degree == 2:
                edges.add(frozenset().union(*touching) - {vertex})
    return len(kept)


def is_valid(tree):
    try:
        return validated(problem, len(tree) + 1, tree) == tree
    except Illegal:
        return False


@pytest.mark.parametrize("n", [2, 4, 5, 6])
def test_span_follows_the_statement_on_every_small_query(n):
    for tree, count in product(all_trees(n), range(1, n + 1)):
        for chosen in combinations(range(1, n + 1), count):
            assert span(tree, chosen) == span(tree, chosen[::-1]) == span_as_stated(tree, chosen)


def test_span_follows_the_statement_on_large_trees():
    rng = Random(0)
    for n in SIZES * 3:
        tree, chosen = random_tree(n, rng), random_query(n, rng)
        assert span(tree, chosen) == span_as_stated(tree, chosen)


@pytest.mark.parametrize(("n", "count"), [(2, 1), (4, 4), (5, 5), (6, 96)])
def test_the_listed_trees_are_those_that_a_test_file_may_hold(n, count):
    valid = list(filter(is_valid, product(range(1, n + 1), repeat=n - 1)))
    assert sorted(problem.list_secrets(n)) == valid
    assert len(valid) == count


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3\n1 1", "there is no size 3"),
        ("101\n" + "1 " * 100, "a size"),
        ("4\n1 2 3", "vertex 2 has degree 2"),
        ("6\n1 1 3 3 3", "vertex 1 has degree 2"),
        ("4\n3 4 2", "cycle"),
        ("4\n1 1 4", "cycle"),
        ("4\n1 1 5", "a parent"),
        ("4\n1 1", "a parent"),
    ],
)
def test_an_invalid_test_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_case(problem, text)


@pytest.mark.parametrize(
    ("message", "verdict"),
    [
        ("? 0", "PE"),
        ("? 5 1 2 3 4 4", "PE"),
        ("? 2 3 3", "PE"),
        ("? 1 5", "PE"),
        ("! 1 1 0", "PE"),
        ("! 3 4 2", "WA"),
        ("! 1 2 3", "WA"),
        ("! 1 2 2", "WA"),
        ("! 1 1 1", "AC"),
    ],
)
@pytest.mark.parametrize("strict", [False, True])
def test_verdicts(message, verdict, strict):
    referee = ThreadedGame(ProblemReferee(problem, Case(4, (1, 1, 1)), strict))
    referee.feed(f"? 3 2 3 4\n{message}\n".encode())
    assert referee.close().verdict.name == verdict


@pytest.mark.slow
@pytest.mark.parametrize("shape", GENERATORS)
def test_a_generator_is_valid_and_repeatable_at_every_size(shape):
    for n in SIZES:
        tree = GENERATORS[shape](n, Random(n))
        assert len(tree) == n - 1 and is_valid(tree)
        assert tree == GENERATORS[shape](n, Random(n))


@pytest.mark.parametrize(
    ("shape", "inner", "tips"),
    [
        ("caterpillar", 49, 2),
        ("shorter-caterpillar", 48, 2),
        ("hairy-caterpillar", 40, 2),
        ("cherry-path", 49, 25),
        ("balanced-cubic", 49, 25),
        ("cherry-star", 34, 33),
        ("double-star", 2, 2),
        ("star", 1, 0),
    ],
)
def test_a_generator_has_its_shape(shape, inner, tips):
    """A tip is an inner vertex next to just one other."""
    neighbours = neighbours_of(edges_of(GENERATORS[shape](100, Random(0))))
    core = {vertex for vertex, near in enumerate(neighbours) if len(near) > 1}
    assert len(core) == inner
    assert sum(len(core.intersection(neighbours[vertex])) == 1 for vertex in core) == tips


def test_random_trees_are_uniform():
    rng = Random(0)
    counts = Counter(GENERATORS["random"](6, rng) for _ in range(96 * 50))
    assert len(counts) == 96
    assert sum((count - 50) ** 2 / 50 for count in counts.values()) < 144  # Chi-squared, 0.1%.


@pytest.mark.slow
def test_the_suite_drives_the_all_pairs_method_to_exactly_the_budget():
    spent = []
    for make in suite(problem).values():
        referee = play(problem, make(), Path(all_pairs.__file__))
        assert referee.ruling.verdict.name == "AC"
        spent.append(referee.counts["span"])
    assert max(spent) == 2550 and spent.count(2550) >= 4


def test_smaller_trees_are_valid_and_similar():
    rng = Random(0)
    assert not list(problem.smaller((1,)))
    for below, n in pairwise(SIZES[:30]):
        tree = random_tree(n, rng)
        smaller = list(problem.smaller(tree))
        assert smaller
        for other in smaller:
            assert len(other) + 1 == below and is_valid(other)
            assert len(leaves_of(tree)) - len(leaves_of(other)) in (0, 1)
