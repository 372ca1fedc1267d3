"""A judge, juries and solvers for interactive problems. docs/python.md is the reference.

Only the names in `__all__` are public. They load on first use, so that the command starts fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .engine.adapter.problem import Problem as Problem
    from .engine.adapter.problem import Query as Query
    from .engine.adapter.tokens import Tokens as Tokens
    from .engine.dialogue import Dialogue as Dialogue
    from .engine.errors import Illegal as Illegal
    from .engine.errors import InputError as InputError
    from .engine.errors import JuryError as JuryError
    from .engine.protocol.player import Player as Player
    from .engine.protocol.results import TestResult as TestResult
    from .engine.protocol.ruling import Audit as Audit
    from .engine.protocol.ruling import Verdict as Verdict
    from .engine.protocol.test import Test as Test
    from .engine.settings import interactive as interactive
    from .judging.results import Result as Result
    from .sources.loading import list_problems as list_problems
    from .sources.loading import load as load
    from .workflows.api import judge as judge
    from .workflows.game import Game as Game
    from .workflows.grade.api import grade as grade
    from .workflows.refereeing import audit as audit

_PUBLIC = {
    "workflows.game": ("Game",),
    "workflows.refereeing": ("audit",),
    "workflows.grade.api": ("grade",),
    "workflows.api": ("judge",),
    "sources.loading": ("list_problems", "load"),
    "engine.settings": ("interactive",),
    "engine.protocol.player": ("Player",),
    "engine.protocol.test": ("Test",),
    "engine.errors": ("Illegal", "InputError", "JuryError"),
    "engine.adapter.problem": ("Problem", "Query"),
    "engine.dialogue": ("Dialogue",),
    "engine.protocol.ruling": ("Audit", "Verdict"),
    "engine.adapter.tokens": ("Tokens",),
    "engine.protocol.results": ("TestResult",),
    "judging.results": ("Result",),
}
_HOMES = {name: module for module, names in _PUBLIC.items() for name in names}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
