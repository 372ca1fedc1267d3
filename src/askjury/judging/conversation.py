"""A third-party jury that a person talks to. No clock runs while it waits for the person."""

import tempfile
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Self

from askjury.engine.protocol.ruling import Ruling, Verdict
from askjury.engine.protocol.transcript import KEPT_BYTES
from askjury.system import native
from askjury.system.activity import Activity
from askjury.system.isolation import IsolatedSide, Restless
from askjury.system.limits import Limits
from askjury.system.pipes import Pipe
from askjury.system.workers import run_alone

from .juries import Jury, Report

_QUIET_S = 1.0  # Where a jury's waiting cannot be seen, so long a silence counts as that.


class _JuryOfAPerson(IsolatedSide):
    def waits(self, before: Activity, now: Activity, silent_s: float, still_s: float) -> bool:
        seen = now.reading or now.listening
        return not (self.input_ended or now.running) and (seen or silent_s > _QUIET_S)


class Conversation:
    def __init__(self, jury: Jury, limits: Limits) -> None:
        self._jury, self._limits, self._cleanup = jury, limits, ExitStack()
        self.report: Report | None = None
        """Once the game is over."""

    def __enter__(self) -> Self:
        self._folder = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()))
        self._start()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def listen(self) -> list[str]:
        return self.say("")

    def say(self, line: str | None) -> list[str]:
        """What the jury then says until it waits, with a further entry for each new run.

        None ends the output of this run. An empty line only looks for what was said meanwhile.
        """
        if self.report:
            return [""]
        side = self._side
        side.left_s, said = self._limits.jury_s, None
        with suppress(Restless):
            if line is None:
                said = side.end_input()
            else:
                said = side.give(line.encode(errors="replace") + b"\n" if line else b"")
        if said is None or len(said) >= side.most_bytes:
            self.report = Report(Ruling(Verdict.JE, "the jury neither ends nor waits for you"))
            return []
        text = said.decode(errors="backslashreplace")
        if side.processes.exit_code is None:
            return [text]
        self._conclude(side.processes.exit_code)
        return [text] if self.report else [text, *self.listen()]

    def _start(self) -> None:
        queries, replies, errors = (Pipe(self._cleanup) for _ in range(3))
        streams = native.Streams(queries.reads, replies.writes, errors.writes)
        pid = self._jury.start(streams, self._folder)
        assert isinstance(pid, int)
        self._cleanup.callback((processes := native.ProcessTree(pid)).end)
        native.never_block(queries.writes)
        self._side = _JuryOfAPerson(
            processes,
            queries.writes,
            replies.reads,
            errors,
            close_input=partial(queries.close, queries.writes),
            inodes=(queries.inode, replies.inode),
            most_bytes=KEPT_BYTES,
        )
        queries.close(queries.reads)

    def _conclude(self, code: int) -> None:
        report = self._jury.report(self._side.errors.exit(code), self._folder)
        if report.check:
            report = run_alone(partial(report.check, self._limits.jury_s))
        if report.next_pass:
            self._jury = report.next_pass
            self._start()
        else:
            self.report = report
