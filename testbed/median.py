"""Games of `median` by direct calls, and solvers of several sound designs to play them."""

from functools import partial
from itertools import combinations
from random import Random

from askjury.engine.dialogue import Dialogue
from askjury.problems.median import problem
from askjury.problems.median.solvers.plain import Scan, solve
from askjury.problems.median.wrong.pairs_first import PairsFirst
from askjury.problems.median.wrong.random_pivots import RandomPivots
from askjury.problems.median.wrong.restarts import Restarts

RULES = {query.kind: query.reply for query in problem.queries}
JURIES = [*problem.generators, *problem.adversaries]


class Jury:
    """The generator or adversary of this name, with no budget."""

    def __init__(self, name, n, seed=0):
        self.n, self.exchanges = n, []
        if name in problem.adversaries:
            adversary = problem.adversaries[name](n, Random(seed))
            self._reply, self.secret = adversary.reply, adversary.secret
        else:
            secret = problem.generators[name](n, Random(seed))
            self._reply = lambda kind, members: RULES[kind](secret, members)
            self.secret = lambda: secret

    def ask(self, kind, *members):
        reply = self._reply(kind, members)
        self.exchanges.append((kind, members, reply))
        return reply

    def play(self, solver, seed=0):
        """The solver's answer."""
        return tuple(
            solver(self.n, partial(self.ask, "median"), partial(self.ask, "compare"), seed)
        )

    def count(self, kind):
        return sum(asked == kind for asked, _, _ in self.exchanges)

    def dialogue(self):
        """The game so far, with the jury's own secret as the answer."""
        return Dialogue(self.n, self.n, list(self.exchanges), self.secret())


def ask_at_random(jury, rng):
    kind, members = ("compare", 2) if rng.random() < 0.1 else ("median", 3)
    jury.ask(kind, *rng.sample(range(1, jury.n + 1), members))


def random_dialogue(seed, largest=7):
    """Most end with the two comparisons without which none could be unique."""
    rng = Random(seed)
    n = rng.randint(4, largest)
    jury = Jury(rng.choice(["random", *problem.adversaries]), n, seed)
    for _ in range(rng.randint(0, 3 * n)):
        ask_at_random(jury, rng)
    for value in 1, n - 1:
        if rng.random() < 0.9:
            secret = jury.secret()
            jury.ask("compare", secret.index(value) + 1, secret.index(value + 1) + 1)
    return jury.dialogue()


def textbook(shuffles, probe):
    """The plain method, but it probes with each pair's "oldest", "newest" or a "random" member."""

    def solver(n, median, compare, seed):
        rng = Random(seed)
        order = rng.sample(range(1, n + 1), n) if shuffles else range(1, n + 1)
        turn = {position: place for place, position in enumerate(order)}

        def choose(pair):
            members = sorted((pair.probe, pair.spare), key=turn.get, reverse=probe == "newest")
            pair.probe, pair.spare = rng.sample(members, 2) if probe == "random" else members

        class Probing(Scan):
            def add(self, position):
                choose(self.low)
                choose(self.high)
                super().add(position)

            def join(self, position, reply, near, far):
                choose(far)
                super().join(position, reply, near, far)

        scan = Probing(n, median)
        scan.run(order)
        return scan.finish(compare)

    return solver


def by_elimination(n, median, compare, seed):
    """Where it can, it names the last position's value without asking about it."""
    scan = Scan(n, median)
    *order, last = Random(seed).sample(range(1, n + 1), n)
    if n == 4:
        return solve(n, median, compare, seed)
    scan.run(order)
    gaps = set(range(scan.low.inner + 1, scan.high.inner)).difference(scan.values.values())
    if gaps:
        scan.values[last] = gaps.pop()
    else:
        scan.add(last)
    return scan.finish(compare)


def by_every_triple(n, median, compare, seed):
    """For small n: it shares no idea with the scan. A value is held by all triples that give it."""
    holders = {}
    for triple in combinations(range(1, n + 1), 3):
        holders.setdefault(median(*triple), set(triple)).intersection_update(triple)
    for outer, inner in (1, 2), (n, n - 1):
        pair = holders[inner]
        lesser = {compare(*pair)}
        holders[min(outer, inner)], holders[max(outer, inner)] = lesser, pair - lesser
    values = {position: value for value, (position,) in holders.items()}
    return [values[position] for position in range(1, n + 1)]


TEXTBOOK = {
    f"{'shuffled' if shuffles else 'in-order'}-{probe}": textbook(shuffles, probe)
    for shuffles in (True, False)
    for probe in ("oldest", "newest", "random")
}
# These never guess. Some break the budget, which is no concern of an adversary or of the audit.
SOUND = {
    "plain": solve,
    **TEXTBOOK,
    "elimination": by_elimination,
    "pairs-first": partial(solve, method=PairsFirst),
    "random-pivots": partial(solve, method=RandomPivots),
    "restarts": partial(solve, method=Restarts),
}
