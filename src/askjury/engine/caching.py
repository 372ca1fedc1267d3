"""Caches for a process in which many juries play at once."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Owner = TypeVar("Owner")
Found = TypeVar("Found")


class cached_property(Generic[Found]):
    """Before Python 3.12, that of `functools` has one lock for all objects of a class. With it, a
    jury that hangs would stop every other game."""

    def __init__(self, find: Callable[[Any], Found]) -> None:
        self._find = find

    def __get__(self, owner: object, kind: object = None) -> Found:
        if owner is None:  # `ABC` looks at each attribute of the class.
            raise AttributeError(self._find.__name__)
        found = vars(owner)[self._find.__name__] = self._find(owner)
        return found


def kept_on_argument(find: Callable[[Owner], Found]) -> Callable[[Owner], Found]:
    """The result lives as long as the argument does, which need not be hashable."""

    def kept(owner: Owner) -> Found:
        if find.__name__ not in vars(owner):
            vars(owner)[find.__name__] = find(owner)
        found: Found = vars(owner)[find.__name__]
        return found

    return kept
