"""Empty folders for a worker's games. To make and remove one costs a tenth of a small game."""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_unused: dict[int, list[Path]] = {}  # By process. They go with the worker's own folder.


@contextmanager
def empty_folder() -> Iterator[Path]:
    """One that is left as it was found serves again. Call this in a worker or its host."""
    unused = _unused.setdefault(os.getpid(), [])
    folder = unused.pop() if unused else Path(tempfile.mkdtemp())
    try:
        yield folder
    finally:
        if _is_untouched(folder):
            unused.append(folder)
        else:
            shutil.rmtree(folder, ignore_errors=True)


def files_in(folder: Path) -> set[str]:
    with suppress(OSError), os.scandir(folder) as entries:  # A solution may have removed it.
        return {each.name for each in entries if each.is_file()}
    return set()


def _is_untouched(folder: Path) -> bool:
    with suppress(OSError):
        return os.lstat(folder).st_mode == stat.S_IFDIR | stat.S_IRWXU and not os.listdir(folder)  # noqa: PTH208
    return False
