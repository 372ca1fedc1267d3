"""A problem that is ready for game after game, and keeps what they have in common."""

import weakref
from collections.abc import Callable, Sequence
from random import Random

from askjury.engine.errors import os_errors
from askjury.engine.rulebook import ParsedTest
from askjury.engine.search.decoys import Decoys
from askjury.engine.sizes import at_least, check_size, count_of, up_to
from askjury.engine.testdata.generation import ADVERSARY
from askjury.sources.loading import Named, is_name, load_rules, rulebook_for, unload
from askjury.sources.making import Recipe

Budgets = dict[str, float]
_COMFORTABLE_SIZE = 6
_BUDGETS_KEPT = 4096


class LoadedProblem:
    """With its own copy of a file's variables. It serves one game at a time."""

    def __init__(self, problem: Named, budgets: dict[bytes, Budgets] | None = None) -> None:
        self.given = problem
        with os_errors():
            self.problem = load_rules(problem, "a game needs the rules")
        if is_name(problem):
            weakref.finalize(self, unload, self.problem)
        self.rulebook = rulebook_for(self.problem)
        self._budgets = {} if budgets is None else budgets

    def copy(self) -> "LoadedProblem":
        """Loaded afresh. It shares only the budgets that have been found."""
        return LoadedProblem(self.given, self._budgets)

    def budgets(self, decoys: Decoys) -> Budgets:
        if (found := self._budgets.get(key := decoys.digest())) is None:
            if len(self._budgets) >= _BUDGETS_KEPT:
                self._budgets.clear()
            found = self._budgets[key] = decoys.budgets()
        return found

    def fresh_test(self, size: int | None, seed: int, adaptive: bool | None) -> ParsedTest:
        rulebook = self.rulebook

        def made(size: int | None) -> ParsedTest:
            recipe = fresh_recipe(rulebook.sizes, lambda _: rulebook.fixed_shapes(), size, seed)
            adapts = rulebook.jury.adaptive if adaptive is None else adaptive
            if adapts and (names := rulebook.adversaries(recipe.size)):
                # The author's own is the stronger one.
                recipe = recipe._replace(shape=min(names, key=lambda name: name == ADVERSARY))
            return rulebook.make(recipe.shape, recipe.size, recipe.seed)

        if not (test := made(size)).hides_size:
            return test
        sizes = up_to(rulebook.sizes, rulebook.sizes[-1] if size is None else size)
        return made(sizes[Random(seed).randrange(count_of(sizes))])


def fresh_recipe(
    sizes: Sequence[int], shapes_at: Callable[[int], list[str]], size: int | None, seed: int | None
) -> Recipe:
    """For a player who brings no test."""
    size = at_least(sizes, _COMFORTABLE_SIZE) if size is None else size
    check_size(sizes, size)
    shapes = shapes_at(size)
    shape = "random" if "random" in shapes else Random(seed or 0).choice(shapes)
    return Recipe(shape, size, seed or 0)
