"""The files of a child, and of a game, by their descriptors."""

from typing import NamedTuple


class Streams(NamedTuple):
    stdin: int
    stdout: int
    stderr: int


class Ends(NamedTuple):
    """Of a pipe."""

    reads: int
    writes: int


class GamePipes(NamedTuple):
    queries: Ends
    replies: Ends
    errors: Ends
    jury_errors: Ends
