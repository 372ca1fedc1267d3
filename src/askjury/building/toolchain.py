"""Fitting the table's commands for C and C++ to the compiler that a person has.

They are written for GCC or Clang on Linux. Elsewhere the compiler has another name, may be old, and
may lack sanitizers. So it is asked once which flags it takes, by building an empty program.
"""

import json
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from askjury.engine.errors import MachineError
from askjury.engine.files import write_whole
from askjury.system import conventions
from askjury.system.limited import Spent, run_limited
from askjury.system.native import find_program

from . import cache, dependencies
from .languages import Language

_HEADERS = Path(__file__).with_name("include")
_STANDARDS = {
    "gnu++": ("2b", "20", "2a", "17", "14", "11"),
    "gnu": ("17", "11"),
}
_TRAPPING = "-fsanitize=undefined -fsanitize-undefined-trap-on-error"
_TRIAL_S = 300


def fitted(language: Language) -> tuple[Language, tuple[str, ...]]:
    """With a warning, if the compiler lacks checks that --debug asks for."""
    tool, *words = language.build or [""]
    if tool not in conventions.COMPILERS:
        return language, ()
    names = conventions.COMPILERS[tool]
    found = next(filter(find_program, names), names[0])
    choices = {word: options for word in words if (options := _instead_of(word))}
    extras = [[*flags, ""] for flags in conventions.LINKING]
    chosen = _first_taken(found, ".cpp" if tool == "c++" else ".c", [*choices.values(), *extras])
    changes = dict(zip(choices, chosen, strict=False))
    build = [part for word in words for part in _changed(word, changes)]
    # The user's own flags come later, and so win.
    added = [*" ".join(chosen[len(choices) :]).split(), "-idirafter", str(_HEADERS)]
    lacks = [now for word, now in changes.items() if "address" in word and now != word]
    warnings = tuple(_what_it_lacks(found, instead) for instead in lacks)
    return language._replace(build=(found, *added, *build)), warnings


def _changed(word: str, changes: dict[str, str]) -> list[str]:
    return changes[word].split() if word in changes else [word]


def _instead_of(word: str) -> list[str]:
    """The flag itself, and what to try in turn if the compiler refuses it."""
    if found := re.fullmatch(r"-std=(gnu\+*)(\w+)", word):
        years = _STANDARDS.get(found[1], ())
        older = years[years.index(found[2]) + 1 :] if found[2] in years else ()
        return [word, *(f"-std={found[1]}{year}" for year in older)]
    if word.startswith("-fsanitize=address"):
        return [word, _TRAPPING, ""]
    return [word, ""] if word in ("-lm", "-pthread", "-no-pie", "-fno-sanitize-recover=all") else []


def _what_it_lacks(compiler: str, instead: str) -> str:
    lacks = f"{compiler} has no sanitizers, so --debug misses bad uses of pointers"
    if instead:
        return f"{lacks}; an overflow or a bad index of an array ends in an illegal instruction"
    return f"{lacks}, overflows and bad indices of arrays"


def _first_taken(compiler: str, suffix: str, choices: list[list[str]]) -> list[str]:
    """Of each list, the first that the compiler takes together with those before it."""
    chosen = [options[0] for options in choices]
    if not (path := find_program(compiler)):
        return chosen
    note = cache.entry("flags", path, dependencies.state(Path(), path), suffix, choices)
    if note.exists():
        return list(json.loads(note.read_bytes()))
    if not _takes(path, suffix, chosen):
        if not _takes(path, suffix, []):  # The real build will say what is wrong.
            return chosen
        chosen = []
        for options in choices:
            taken = (each for each in options[:-1] if _takes(path, suffix, [*chosen, each]))
            chosen.append(next(taken, options[-1]))
    note.parent.mkdir(parents=True, exist_ok=True)
    write_whole(note, json.dumps(chosen).encode())
    return chosen


def _takes(compiler: str, suffix: str, flags: Sequence[str]) -> bool:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, f"trial{suffix}").write_bytes(b"int main(void) { return 0; }\n")
        command = [compiler, f"trial{suffix}", *" ".join(flags).split()]
        end = run_limited(command, Path(folder), lambda spent: spent.clock_s > _TRIAL_S)
    if isinstance(end, Spent):
        raise MachineError(f"{compiler} has not built an empty program in {_TRIAL_S} s")
    return not end.code
