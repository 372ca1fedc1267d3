"""The rules of one game, for a player in a chat."""

import re
from collections.abc import Mapping
from functools import lru_cache

from askjury.engine.text import digits

_HOW_TO_PLAY = (
    "You are the player, and I am the jury. Each message of yours must be exactly one move: all"
    " that you say before the jury speaks again, or before the case ends. Write the move alone,"
    " with no other words."
)
_SENTENCE = r"(?:(?<=[.!?]\s)|(?<=\n\n)|\A)(?:[^.\n]|\.(?=\S)|\n(?!\n))*+\.?"
_NOT_FOR_CHAT = re.compile(
    r"(?i)flush|\b(CPU|time limit|memory limit)\b|^\s*The (original: <|sample\s+only\s+shows)"
)


def prompt(
    title: str,
    statement: str,
    size: int | None,
    budgets: Mapping[str, float],
    opening: str,
    has_cases: bool,
) -> str:
    """`size` is None unless the player may know it."""
    facts = [] if size is None else [f"The size of this game is {digits(size)}."]
    if budgets:
        listed = ", ".join(f"{digits(most)} ({kind})" for kind, most in budgets.items())
        scope = " in the first case" if has_cases else ""
        facts.append(f"Your budget{scope}: {listed}.")
    start = f"The jury says:\n{opening}" if opening else "You speak first."
    parts = [
        f"# {title}",
        _for_chat(statement),
        "## How to play",
        _HOW_TO_PLAY,
        " ".join(facts),
        start,
    ]
    return "\n\n".join(filter(None, parts))


@lru_cache(maxsize=256)
def _for_chat(statement: str) -> str:
    return re.sub(
        _SENTENCE, lambda s: "" if _NOT_FOR_CHAT.search(s[0]) else s[0], statement
    ).strip()
