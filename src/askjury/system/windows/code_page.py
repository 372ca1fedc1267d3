"""Paths for programs that get their arguments in the system's code page, as MinGW's and Java do.

They see any other letter as `?`. But a file with such a name has a short name too, in plain
letters, unless its disk keeps none.
"""

# ruff: noqa: PTH118, PTH119, PTH122 (pathlib would respell the rest of the path)

import ctypes
import os
import re

from .calls import kernel32

_LONGEST_PATH = 1 << 15


def in_code_page(word: str, folder: str | os.PathLike[str]) -> str:
    """If it is a path as seen from the folder, perhaps after an option such as `-I`."""
    if _fits(word):
        return word
    option, path = (word[:2], word[2:]) if word.startswith("-") else ("", word)
    done = ""
    for part in re.split(r"([\\/])", path):
        done += part if _fits(part) else _short_name(os.path.join(folder, done + part)) or part
    return option + done


def _fits(text: str) -> bool:
    return text.encode("mbcs", "replace").decode("mbcs") == text


def _short_name(path: str) -> str:
    """Empty if there is no such file."""
    found = ctypes.create_unicode_buffer(_LONGEST_PATH)
    kernel32.GetShortPathNameW(path, found, len(found))
    stem, suffix = os.path.splitext(os.path.basename(found.value))
    own = os.path.splitext(path)[1]
    return stem + (own if own.upper() == suffix else suffix)  # To GCC, .C means C++.
