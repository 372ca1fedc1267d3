"""A referee as a jury. It plays in a host, which has the problem loaded and is sent each test.

One host plays many games only if a loss can be confirmed by a freshly loaded jury. Otherwise
something that one game left behind could cost a solution the next.
"""

import dataclasses
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from askjury.engine.protocol.referee import Listener, Referee, jury_fault
from askjury.engine.protocol.ruling import Ruling, Verdict
from askjury.engine.protocol.transcript import SOLUTION, Transcript
from askjury.engine.protocol.transports import NextRun, Pipes, Recorded
from askjury.system import hosts
from askjury.system.exits import Exit, describe_exit, with_stderr
from askjury.system.hosts import Host, Note
from askjury.system.native import KILLED, PipeCalls, Streams

from .juries import Hosted, Report
from .records import Keep


class Rules(Protocol):
    @property
    def confirms_losses(self) -> bool: ...

    def referee_on(self, test: Any, strict: bool, keep: Keep) -> Referee:
        """`test` is a description that pickles, or the text from `Referee.resumed_test`."""

    def guard(self) -> AbstractContextManager[None]:
        """Stands around all of a host's games."""


class _Task(NamedTuple):
    test: object
    strict: bool
    keep: Keep
    earlier: Sequence[bytes]


class Outcome(NamedTuple):
    report: Report
    resumed_test: str | None = None
    """If the solution is to run again."""


_hosts: list[tuple[Rules, Host]] = []  # A worker keeps the latest.


@dataclass(frozen=True)
class RefereeJury:
    """For another run of the solution, a new referee is first told the earlier runs again."""

    rules: Rules
    test: object
    strict: bool
    keep: Keep = Keep.RESULT
    earlier: Sequence[bytes] = ()
    _notes: list[object] = field(default_factory=list, init=False)
    is_referee = True

    def keeping(self, keep: Keep) -> "RefereeJury":
        return self if keep is self.keep else dataclasses.replace(self, keep=keep)

    def transcript_log(self, folder: Path) -> None:
        return None  # A referee keeps its own.

    def start(self, streams: Streams, folder: Path) -> Hosted:
        host = _idle_host(self.rules)
        host.start(self.task, streams)
        return self.playing_in(host)

    @property
    def task(self) -> _Task:
        return _Task(self.test, self.strict, self.keep, self.earlier)

    def playing_in(self, host: Host) -> Hosted:
        self._notes.clear()
        return Hosted(host, self._notes)

    def accepted(self, exit: Exit) -> bool:
        return False  # A referee accepts only at the end of the solution's output.

    def report(self, exit: Exit, folder: Path) -> Report:
        last = self._notes[-1] if self._notes else None
        if exit.code == KILLED and isinstance(last, Report):
            return last
        if not isinstance(last, Outcome):
            cause = with_stderr(f"the jury crashed: {describe_exit(exit.code)}", exit.stderr)
            return Report(Ruling(Verdict.JE, cause))
        report, test = last
        if test is None or not report.transcript:
            return report
        again = dataclasses.replace(self, test=test, earlier=report.transcript.sides(SOLUTION))
        return dataclasses.replace(report, next_pass=again)


def _idle_host(rules: Rules) -> Host:
    if _hosts:
        served, host = _hosts[0]
        if served is rules and host.is_idle:
            return host
        host.dismiss()
    _hosts[:] = [(rules, Host(partial(hosts.serve, partial(serve, rules), rules.guard)))]
    return _hosts[0][1]


def serve(rules: Rules, task: _Task, reads: int, writes: int, note: Note) -> tuple[Outcome, bool]:
    try:
        with Pipes(reads, writes, PipeCalls) as pipes:
            outcome = _play(rules, task, pipes, note)
    except Exception as error:
        outcome = Outcome(Report(jury_fault(error)))
    return outcome, rules.confirms_losses and outcome.report.ruling.verdict is not Verdict.JE


def _play(rules: Rules, task: _Task, pipes: Pipes, note: Note) -> Outcome:
    referee, keep, test = rules.referee_on(task.test, task.strict, task.keep), task.keep, None
    referee.listener = _EarlyNotes(referee, keep, note)
    try:
        ruling = referee.play(Recorded(task.earlier, pipes) if task.earlier else pipes)
    except NextRun:
        ruling, test = Ruling(Verdict.AC), referee.resumed_test()
    transcript = referee.recording.transcript()
    if test is not None and transcript.is_cut:
        return Outcome(Report(Ruling(Verdict.JE, "the game is too long to be run again")))
    sound = ruling.verdict is not Verdict.JE and test is None
    report = _report(
        referee,
        ruling,
        transcript=transcript if keep or test is not None else None,
        replay_data=referee.replay_data() if sound and keep is Keep.REPLAY else None,
        fixed_test=referee.fixed_test() if sound and keep else "",
        feedback=referee.feedback(ruling),
        chosen=referee.chosen() if sound else None,
    )
    return Outcome(report, test)


@dataclass(frozen=True)
class _EarlyNotes(Listener):
    referee: Referee
    keep: Keep
    note: Note

    def rejects(self) -> None:
        self.note(None)

    def rules(self, ruling: Ruling) -> None:
        referee = self.referee
        report = _report(
            referee,
            ruling,
            transcript=referee.recording.transcript() if self.keep else None,
            fixed_test=referee.fixed_test() if self.keep else "",
            unexplained=True,
        )
        self.note(report)


def _last_lines(referee: Referee) -> tuple[str, ...]:
    """If the output ended in a message, a reply to that came only after the solution had gone."""
    data = referee.recording.recent().data
    if referee.missing():
        reply = data.find(b"\n<", max(0, data.rfind(b"\n>")))
        data = data if reply < 0 else data[: reply + 1]
    return Transcript(data).last_lines()


def _report(referee: Referee, ruling: Ruling, transcript: Transcript | None, **more: Any) -> Report:
    queries, budgets = referee.spending()
    tells_ending = transcript and not (transcript.is_cut or referee.missing())
    return Report(
        ruling,
        score=referee.score,
        queries=queries,
        budgets=budgets,
        position=referee.position(),
        answered=referee.answered,
        last_lines=() if tells_ending else _last_lines(referee),
        groups=referee.groups,
        has_passes=referee.passes > 1,
        notes=referee.notes,
        warning=referee.warning,
        failed_score=None if referee.score is None else 0.0,
        transcript=transcript,
        **more,
    )
