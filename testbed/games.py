"""Playing a Python solution's exported bytes against the referee, without a process."""

import io
import sys
from collections import namedtuple
from contextlib import redirect_stdout, suppress
from functools import cache
from unittest.mock import patch

from askjury.building.bundle import bundle
from askjury.engine.adapter.referee import ProblemReferee
from askjury.engine.protocol.threaded_game import ThreadedGame

Played = namedtuple("Played", "ruling counts dialogue transcript")


class _Wire(io.TextIOBase):
    """Both standard streams of the solution."""

    def __init__(self, game):
        self.game, self.said = game, ""
        self.lines = [game.opening.decode()]

    def write(self, text):
        self.said += text
        if text.endswith("\n"):
            self.lines += self.game.feed(self.said.encode()).decode().splitlines(keepends=True)
            self.said = ""
        return len(text)

    def readline(self):
        if not self.lines:
            raise SystemExit
        return self.lines.pop(0)


@cache
def _compiled(source):
    return compile(bundle(source), str(source), "exec")


def play(problem, case, source, *arguments, strict=False):
    """What one game came to."""
    referee = ProblemReferee(problem, case, strict)
    transport = _Wire(game := ThreadedGame(referee))
    with (
        patch.multiple(sys, stdin=transport, argv=[str(source), *map(str, arguments)]),
        redirect_stdout(transport),
        suppress(SystemExit),
    ):
        exec(_compiled(source), {"__name__": "__main__"})
    ruling, counts = game.close(), referee.spending().queries
    return Played(ruling, counts, referee.dialogue, referee.recording.transcript().data)
