"""What a name in a row's `inputs` stands for now."""

import os
from pathlib import Path

from askjury.building.cache import digest, file_digest

from .jobs import GradingRun
from .toolchains import toolchain
from .trees import installed_state, listing


def fingerprint(name: str, run: GradingRun, sandbox: bool = False) -> str:
    """Of `language:NAME`, `library:PATH`, `variable:NAME`, or a full path."""
    kind, _, rest = name.partition(":")
    if kind == "language":
        return toolchain(rest, run, sandbox).fingerprint
    if kind == "library":
        return installed_state(Path(rest), run.own_files)
    if kind == "variable":
        return digest(os.environ.get(rest))
    try:
        if (path := Path(name)).is_dir():
            return digest([entry.name for entry in listing(path.resolve(), run.own_files)])
        if not path.is_file():  # A pipe must not be read.
            return "absent"
        return file_digest(path)[:32]
    except (OSError, ValueError):
        return "unreadable"
