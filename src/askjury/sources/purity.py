"""Whether a problem's code can do nothing to its process but compute, as its imports show."""

from pathlib import Path

from askjury.building.imports import imported_modules, relatively_imported_files

# None of these starts a thread or a child, holds a lock, or sets a timer or a limit.
_HARMLESS = """
__future__ abc array askjury bisect cmath collections contextlib copy dataclasses decimal enum
fractions functools graphlib hashlib heapq itertools json math operator pathlib random re statistics
string sys textwrap time typing
"""


def only_computes(file: Path) -> bool:
    files, harmless = [file.resolve()], {"", *_HARMLESS.split()}
    for each in files:
        if any(name.split(".")[0] not in harmless for name in imported_modules(each.read_bytes())):
            return False
        files += [other for other in relatively_imported_files(each) if other not in files]
    return True
