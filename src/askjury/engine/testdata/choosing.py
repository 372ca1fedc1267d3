"""Giving fresh tests a seed for their choices, if their jury may choose.

A rehearsal stops at the first read, and a random player seldom lasts long. So the jury's code is
searched for `.choose`. No verdict rests on that: a test with no seed takes first options, and a
finished game tells of its choices, from which other lines are then tried.
"""

from __future__ import annotations

import dis
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from random import Random
from types import CodeType, FunctionType, ModuleType

from askjury.engine.caching import kept_on_argument
from askjury.engine.protocol.choices import PLAIN, Choices
from askjury.engine.settings import Interactive


def drawn_choices(problem: Interactive, rng: Random) -> Choices:
    return Choices(seed=rng.randrange(10**6)) if may_choose(problem) else PLAIN


@kept_on_argument
def may_choose(problem: Interactive) -> bool:
    """Follows the names that the author's functions use, through their classes and modules."""

    def is_authors(name: str | None) -> bool:
        path = Path(name or "/")
        return path.is_relative_to(problem.file.parent) and "site-packages" not in path.parts

    seen, waiting = set(), list[object]([problem.jury])
    while waiting:
        if id(each := waiting.pop()) in seen:
            continue
        seen.add(id(each))
        if isinstance(each, FunctionType) and is_authors(each.__code__.co_filename):
            attributes, variables = _names_in(each.__code__)
            if "choose" in attributes:
                return True
            waiting += map(each.__globals__.get, variables)
            for cell in each.__closure__ or ():
                with suppress(ValueError):  # It is empty.
                    waiting.append(cell.cell_contents)
        elif isinstance(each, type) and not each.__module__.startswith("askjury.engine"):
            waiting += [*vars(each).values(), *each.__bases__]
        elif isinstance(each, ModuleType) and is_authors(vars(each).get("__file__")):
            waiting += vars(each).values()
    return False


@lru_cache(maxsize=1024)
def _names_in(code: CodeType) -> tuple[set[str], set[str]]:
    """Of the attributes and the globals that it reads. Each `Game` asks anew."""
    steps = list(_instructions(code))
    attributes = {step.argval for step in steps if step.opname in ("LOAD_ATTR", "LOAD_METHOD")}
    return attributes, {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)
