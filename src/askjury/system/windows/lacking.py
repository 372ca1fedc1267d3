"""What Windows has no way to do, or no need to."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext

from ..limits import CROWDING
from .jobs import SETTING
from .processes import refuse_fifos

EXTRA_FILES = ("", "")
make_fifo = open_fifo = opening_fifos = refuse_fifos


def _nothing(*_: object) -> None:
    pass


def _no_change() -> AbstractContextManager[None]:
    return nullcontext()


become_supervisor = become_worker = share_core = share_pipe = widen_pipe = _nothing
deep_stack = own_core = yielding_to_game = _no_change


def is_root() -> bool:
    return False


def core_count() -> int:
    return os.cpu_count() or 1


def own_busy_s() -> float:
    return CROWDING * time.process_time()


def written_bytes() -> int | None:
    return None


def with_settings(
    environment: Sequence[str] = (), stack_mib: int = 0, file_bytes: int = 0
) -> list[str]:
    """Only the environment can be set."""
    return [SETTING + each for each in environment]


def unbuffering() -> list[str]:
    return ["PYTHONUNBUFFERED=1"]


def folder_script(name: str) -> list[str]:
    return [name]


class Unsupervised:
    @staticmethod
    def is_possible() -> bool:
        return False


class WriteGate:
    fd: int | None = None

    def __init__(self, cleanup: ExitStack) -> None:
        pass

    def admit(self, first: Callable[[], object] = _nothing) -> bool:
        return False
