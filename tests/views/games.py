"""Pages of short games with wrong answers, by name. Each takes the path to write."""

from functools import partial
from random import Random

import askjury
from askjury.engine.adapter.cases import Case, make_case
from askjury.engine.adapter.referee import ProblemReferee
from askjury.engine.protocol.transports import Recorded
from askjury.engine.referee import FunctionReferee
from askjury.engine.testdata.instances import parse_instance
from askjury.engine.text import spell
from askjury.judging.records import Replay
from askjury.problems import built_in
from askjury.views.html import Page


def page_of(referee, lines, path, drawing=None):
    ruling = referee.play(Recorded(["".join(f"{line}\n" for line in lines).encode()]))
    replay = Replay(referee.recording.transcript(), referee.replay_data(), [ruling.message])
    path.write_text(Page("a game", drawing).of_replay("game", replay), "utf-8")
    return path


def swapped(values):
    """With the last value, and the last one unlike it, in each other's places."""
    other = max(at for at, value in enumerate(values) if value != values[-1])
    return [*values[:other], values[-1], *values[other + 1 : -1], values[other]]


def built_in_game(name, shape, size, change, path):
    problem = built_in(name)
    secret = make_case(problem, shape, size).secret
    answer = change(list(secret))
    wrong = [at + 1 for at in range(len(secret)) if secret[at] != answer[at]] or [3]
    query = {
        "median": f"? 1 {wrong[-1]} 1 2",
        "among-us": f"? {spell(list(range(size, 0, -1)))}",
        "subtrees": f"? 3 {wrong[-1] + 1} 1 2",
    }[name]
    referee = ProblemReferee(problem, Case(size, secret))
    return page_of(referee, [query, f"! {spell(answer)}"], path, problem.drawing)


def function_game(read, test, answers, path, strict=False, **settings):
    def jury(test, player):
        secret = read(test.secret, test.size(1, 10**6))
        player.tell("go")
        while player.take("?"):
            player.tell(sum(player.integers(2, 1, 10**6)))
        player.expect("!", secret)

    problem = askjury.interactive(**settings)(jury)
    referee = FunctionReferee(problem, parse_instance(problem, spell(test)), strict)
    lines = [line for answer in answers for line in ("? 2 5", f"! {spell(answer)}")]
    return page_of(referee, lines, path)


def tree_game(size, parent, path):
    edges = [(parent(vertex), vertex) for vertex in range(2, size + 1)]
    answer = [*edges[:-1], (2 if edges[-1][0] != 2 else 3, size)]
    return function_game(lambda secret, n: secret.tree(n), [size, *edges], [answer], path)


def moved_leaves_game(size, seed, path):
    """A random tree, whose last two vertices hang elsewhere in the answer."""
    rng = Random(seed)
    edges = [(rng.randrange(1, vertex), vertex) for vertex in range(2, size + 1)]
    moved = [
        (next(other for other in rng.sample(range(1, size - 1), 3) if other != parent), vertex)
        for parent, vertex in edges[-2:]
    ]
    answer = [*edges[:-2], *moved]
    return function_game(lambda secret, n: secret.tree(n), [size, *edges], [answer], path)


def list_game(size, path):
    values = Random(0).sample(range(1, size + 1), size)
    read = lambda secret, n: secret.permutation(n, name="the ranking")  # noqa: E731
    return function_game(read, [size, values], [swapped(values)], path)


def graph_game(size, count, path):
    rng = Random(1)
    edges = {(vertex - 1, vertex) for vertex in range(2, size + 1)}
    while len(edges) < count:
        edges.add(tuple(sorted(rng.sample(range(1, size + 1), 2))))
    edges = sorted(edges)
    answer = [*edges[:-2], (3, 3), edges[0]]
    return function_game(lambda secret, n: secret.graph(n, count), [size, *edges], [answer], path)


def several(secret, n):
    return (
        secret.integer(1, 99, name="the year"),
        secret.integers(n, -50, 50, name="the heights"),
        secret.string(40 * n, "ab<", name="the password"),
        secret.tree(n, name="the roads"),
    )


def scrambled(values):
    rng = Random(2)
    return [rng.randint(1, len(values)) for _ in values]


_ROADS = [(1, 2), (2, 3), (2, 4), (4, 5)]
TREES = {
    **{
        f"subtrees-{shape}-{size}": partial(built_in_game, "subtrees", shape, size, change)
        for shape, size, change in [
            ("star", 100, lambda parents: [*parents[:-1], 100]),
            ("caterpillar", 100, swapped),
            ("random", 100, swapped),
            ("random-cubic", 100, scrambled),
            ("random", 13, swapped),
            ("double-star", 40, swapped),
        ]
    },
    "path": partial(tree_game, 100, lambda vertex: vertex - 1),
    "short-path": partial(tree_game, 7, lambda vertex: vertex - 1),
    "star": partial(tree_game, 30, lambda vertex: 1),
    "binary": partial(tree_game, 63, lambda vertex: vertex // 2),
    "huge-tree": partial(tree_game, 20_000, lambda vertex: Random(vertex).randrange(1, vertex)),
    "graph": partial(graph_game, 12, 20),
    "dense-graph": partial(graph_game, 60, 900),
}
GAMES = TREES | {
    **{
        f"{name}-{size}-{change.__name__}": partial(built_in_game, name, "random", size, change)
        for name, sizes in (("median", (9, 5000)), ("among-us", (9, 40)))
        for size in sizes
        for change in (swapped, scrambled)
    },
    **{f"list-{size}": partial(list_game, size) for size in (8, 40, 30_000)},
    "several": partial(
        function_game,
        several,
        [5, 7, [3, -50, 0, 50, 9], "ab<b" * 50, *_ROADS],
        [[8, [3, -50, 0, 40, 9], "ab<b" * 49 + "abab", *_ROADS[:-1], (3, 5)]],
    ),
    "cases": partial(
        function_game,
        lambda secret, n: secret.permutation(n),
        [2, 3, [3, 1, 2], 6, [1, 2, 3, 4, 5, 6]],
        [[3, 1, 2], [1, 5, 3, 4, 2, 6]],
        cases=2,
    ),
    "rival": partial(
        function_game,
        lambda s, n: s.permutation(n),
        [5, 1, 2, 3, 4, 5],
        [[1, 2, 3, 4, 5]],
        strict=True,
    ),
}
