"""Checks of a problem's own code that need no solution: its generators, readers and adversaries."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from askjury.engine.adapter.audit import audit_dialogue
from askjury.engine.adapter.cases import Case, make_case
from askjury.engine.adapter.jury import instance_of
from askjury.engine.adapter.listing import adversaries_at, listed
from askjury.engine.adapter.problem import Problem
from askjury.engine.adapter.reading import sample_dialogue
from askjury.engine.adapter.secrets import opening_of, vouch
from askjury.engine.adapter.tokens import read_whole
from askjury.engine.errors import Illegal, JuryError
from askjury.engine.mistakes import authors_fault
from askjury.engine.sizes import count_of
from askjury.engine.text import quote, spell
from askjury.system.watchdog import watchdog

from .function_calls import Caller
from .function_checks import Check, check_games, faults_of
from .loading import rulebook_for

CHECK_S = 60
_SEEDS, _LISTED = 3, 10_000
_JUNK = ("", "x", "-1", "0", "1.5", "9" * 30, "\0é", "1 1 1 1 1", "! ? <")


def check_problem(problem: Problem[Any]) -> list[str]:
    """One line for each fault, with its place in the author's file where there is one."""
    file = rulebook_for(problem).jury.file

    def guarded(check: Check) -> None:
        with authors_fault(file), watchdog(CHECK_S):
            check()

    return faults_of(lambda: (partial(guarded, check) for check in _checks(problem)))


def _checks(problem: Problem[Any]) -> Iterator[Check]:
    every = problem.sizes
    sizes = sorted({*every[:6], every[count_of(every) // 2], every[-1]})
    for shape in problem.generators:
        yield partial(_check_generator, problem, shape, sizes)
    for check in (_check_readers, _check_games, _check_smaller, _check_listing):
        yield partial(_at_each_size, check, problem, sizes)
    yield partial(_check_suite, problem)
    yield partial(_check_sample, problem)


def _at_each_size(check: Callable[..., None], problem: Problem[Any], sizes: list[int]) -> None:
    for size in sizes:
        check(problem, size, make_case(problem, next(iter(problem.generators)), size).secret)


def _check_generator(problem: Problem[Any], shape: str, sizes: list[int]) -> None:
    for size in sizes:
        for seed in range(_SEEDS if size < sizes[-1] else 1):
            if make_case(problem, shape, size, seed) != make_case(problem, shape, size, seed):
                raise JuryError(
                    f"the generator {quote(shape)} does not repeat with its seed at size {size};"
                    " take all randomness from its `rng`"
                )


def _check_readers(problem: Problem[Any], size: int, secret: Any) -> None:
    """Junk may be rejected or read, but nothing may crash on it."""
    opening = opening_of(problem, size, secret)
    readers = [(problem.read_secret, size), *((query.read, opening) for query in problem.queries)]
    if problem.read_answer:
        readers.append((problem.read_answer, opening))
    for read, context in readers:
        for junk in _JUNK:
            with suppress(Illegal):
                read_whole(junk, lambda tokens: read(tokens, context))  # noqa: B023


def _check_games(problem: Problem[Any], size: int, secret: Any) -> None:
    """Whatever the readers let through must get a ruling, from a secret and from each adversary."""
    case, caller = Case(size, secret), Caller(rulebook_for(problem), CHECK_S)
    adaptive = [Case(size, adversary=name, seed=size) for name in adversaries_at(problem, size)]
    check_games(caller, instance_of(problem, case), [case, *adaptive])


def _check_smaller(problem: Problem[Any], size: int, secret: Any) -> None:
    if problem.smaller and (place := problem.sizes.index(size)):
        for variant in islice(problem.smaller(secret), _SEEDS):
            vouch(problem, problem.sizes[place - 1], variant, "`smaller`")


def _check_listing(problem: Problem[Any], size: int, secret: Any) -> None:
    """An audit by listing proves nothing unless the list is complete."""
    secrets = list(islice(listed(problem, size) or (), _LISTED))
    if 0 < len(secrets) < _LISTED:
        known = {spell(vouch(problem, size, each, "`list_secrets`")) for each in secrets}
        for shape in problem.generators:
            if (made := spell(make_case(problem, shape, size).secret)) not in known:
                raise JuryError(f"`list_secrets` leaves out {quote(made)} at size {size}")


def _check_suite(problem: Problem[Any]) -> None:
    for shape, size in problem.suite:
        make_case(problem, shape, size)


def _check_sample(problem: Problem[Any]) -> None:
    if dialogue := sample_dialogue(problem):
        found = audit_dialogue(problem, dialogue)
        if found.outcome == "inconsistent":
            raise JuryError(f"the sample is wrong: {found.message}")
