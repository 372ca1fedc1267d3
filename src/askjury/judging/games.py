"""Playing a program on one test, and on many at once."""

import dataclasses
import os
import tempfile
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from askjury.building.program import Program
from askjury.building.python import missing_module
from askjury.engine.errors import InputError, JuryError
from askjury.engine.protocol.results import reward_of
from askjury.engine.protocol.ruling import MEANINGS, Verdict
from askjury.system import native
from askjury.system.folders import empty_folder
from askjury.system.limits import Limits, rounded_up
from askjury.system.workers import run_alone, run_jobs

from .facts import MUTUAL_READS, Facts, Stop
from .juries import GameMaster, Jury, Report
from .pipe_game import play_on_pipes
from .records import Keep, Record
from .results import TestResult
from .stderr import BRIEF, FULL, excerpt
from .verdict import decide, feedback, writes_too_much
from .watch_buffer import Audience, Tape, Voice

_FREE_TURNS = 200  # Watching so many costs each side a few milliseconds, less than runs differ by.
_BY_TIME = (Stop.ASLEEP, Stop.LONG_READ, Stop.FLOOD, Stop.ENDLESS, Stop.DEADLINE)

Progress = Callable[[int, int], object]
"""Told how many of how many are done, first with none done."""


def no_progress(done: int, total: int) -> None:
    pass


@dataclass(frozen=True)
class Setup:
    """What one test gives the solution, besides its input."""

    arguments: tuple[str, ...] = ()
    files: Path | None = None

    def applied(self, program: Program) -> Program:
        if self.files and program.cwd:
            raise InputError(f"{self.files}: a command after -- cannot be given these files")
        files = (*program.files, self.files) if self.files else program.files
        return dataclasses.replace(program, words=program.words + self.arguments, files=files)


@dataclass(frozen=True)
class Games:
    """How one program plays."""

    program: Program
    limits: Limits
    keep: Keep = Keep.RESULT
    setups: Mapping[str, Setup] = dataclasses.field(default_factory=dict)
    """By test name."""
    jobs: int | None = None
    audience: Audience | None = None
    """With one, `play_all` plays a test at a time before it."""
    diagnosed: dict[str, Verdict] = dataclasses.field(default_factory=dict)
    """The test that was experimented on, and its verdict. Copies share it: a run pays for one."""

    def play_all(
        self, juries: Mapping[str, Jury], progress: Progress = no_progress, fail_fast: bool = False
    ) -> Generator[Record, None, None]:
        """In the order of the tests, whichever ends first."""
        awaited, early = deque(juries), {}
        progress(0, len(juries))
        if self.audience:
            games = ((name, self.play_watched(name, jury)) for name, jury in juries.items())
        else:
            games = run_jobs(partial(self._for_worker()._play_one_of, juries), juries, self.jobs)
        with closing(games) as finished:
            for done, (name, record) in enumerate(finished, 1):
                progress(done, len(juries))
                early[name] = record
                while awaited and awaited[0] in early:
                    name = awaited.popleft()
                    record = self._diagnosed_once(early.pop(name), juries[name])
                    yield record
                    if fail_fast and record.failed:
                        return

    def _for_worker(self) -> "Games":
        """The audience stays in this process."""
        return dataclasses.replace(self, audience=None)

    def _play_one_of(self, juries: Mapping[str, Jury], name: str) -> Record:
        return self.play(name, juries[name])

    def _diagnosed_once(self, record: Record, jury: Jury) -> Record:
        """Once the jury is shown to cause deadlocks, none of them counts against the solution."""
        if record.needs_diagnosis and not self.diagnosed:
            record = self.diagnose(record, jury)
            self.diagnosed[record.result.name] = record.result.verdict
        for name, verdict in self.diagnosed.items():
            if record.deadlocked and verdict is Verdict.JE:
                cause = f"The jury caused the deadlock on test {name}, so this one does not count."
                return record.explained(cause, by_jury=True)
        return record

    def diagnose(self, record: Record, jury: Jury) -> Record:
        """The same record, with what experiments on its test have found."""
        from .diagnosis import diagnose

        name = record.result.name
        program = self.setups.get(name, Setup()).applied(self.program)
        work = partial(diagnose, record, program, jury, self.limits, partial(_replay, name))
        with suppress(InputError, JuryError):  # The verdict stands, whatever goes wrong here.
            return run_alone(work)
        return record

    def play_watched(
        self, name: str, jury: Jury, wanted: Verdict | None = None, tries: int = 1
    ) -> Record:
        """The audience sees one game: the first with the `wanted` verdict, or else the last try."""
        audience = self.audience
        assert audience
        audience.begin(name)
        for left in reversed(range(tries)):
            with tempfile.TemporaryDirectory() as folder:
                tape = Tape(Path(folder, "tape"))
                show = partial(tape.play_to, audience)
                work = partial(self._for_worker()._play_taped, name, jury, tape)
                record, remarks = run_alone(work, meanwhile=None if left else show)
                if record.deadlocked and not jury.is_referee:  # Its verdict may yet become JE.
                    record = self._diagnosed_once(record, jury)
                if not left or record.result.verdict is wanted:
                    show()
                    break
        if wanted and record.result.verdict is not wanted:
            remarks.append(f"played again, it did not end in {wanted}")
        audience.hear([(Voice.JUDGE, remark.encode()) for remark in remarks])
        audience.end(record.result)
        return record

    def _play_taped(self, name: str, jury: Jury, tape: Tape) -> tuple[Record, list[str]]:
        """With last remarks. They do not go on the tape, which may be full."""
        with closing(tape):
            record = self.play(name, jury, tape)
        remarks = [f"the rest of the game is not shown: {tape.cut}"] if tape.cut else []
        if tape.skewed:
            watched, record = record.result.verdict, self.play(name, jury)
            if record.result.verdict is not watched:
                remarks.append(
                    f"this {watched} may be due to watching; the verdict is from a game without"
                )
        return record, remarks

    def play(self, name: str, jury: Jury, tape: Tape | None = None) -> Record:
        """Call this in a worker only."""
        program = self.setups.get(name, Setup()).applied(self.program)
        passes = self._passes_within_output_limit(jury.keeping(self.keep), program, tape)
        facts, report = passes[-1]
        verdict, message = decide(facts, report, self.limits)
        if verdict is Verdict.RE and (
            absent := missing_module(program.words[0], facts.solution.stderr)
        ):
            message = f"{message}\n{absent}"
        failed, audit = verdict is not Verdict.AC, report.ruling.audit
        if failed and (len(passes) > 1 or report.has_passes):
            message = f"pass {len(passes)}: {message}"
        exits = [each.solution for each, _ in passes]
        told = feedback(facts, report, self.limits) if failed else MEANINGS[verdict]
        brief_stderr = excerpt(exits, BRIEF) if failed else ""
        score = report.score if verdict is report.ruling.verdict else report.failed_score
        result = TestResult(
            name=name,
            verdict=verdict,
            message=message,
            queries=report.queries,
            budgets=report.budgets,
            cpu_s=rounded_up(max(each.cpu_s for each, _ in passes), 3),
            wall_s=round(max(each.wall_s for each, _ in passes), 3),
            memory_mib=rounded_up(max(each.memory_mib for each, _ in passes), 1),
            score=score,
            audit=audit.outcome if audit else None,
            rival=audit.rival if audit else None,
            last_lines=(facts.last_lines or report.ending()) if failed else (),
            stderr=excerpt(exits, FULL),
            brief_stderr=brief_stderr,
            judge_message=report.judge_message,
            reward=reward_of(verdict, score if jury.is_referee else None),
            feedback=f"{told}\n{brief_stderr}".strip() if verdict is Verdict.RE else told,
            groups=report.groups,
            notes=report.notes,
            warning=report.warning,
            choices="some" if report.chosen and not failed else None,
        )
        idle = verdict is Verdict.ILE
        return Record(
            result,
            report.transcript,
            report.scene,
            report.fixed_test,
            None if failed else report.chosen,
            deadlocked=idle and facts.stop in MUTUAL_READS and not report.answered,
            new_files=facts.new_files if idle or verdict in (Verdict.PE, Verdict.WA) else (),
        )

    def _passes_within_output_limit(
        self, jury: Jury, program: Program, tape: Tape | None
    ) -> list[tuple[Facts, Report]]:
        """Only a proxy can count the solution's output, and it is slow. So if the system tells how
        much all processes write, a game is counted only once it has passed with too much of that.
        """

        def played(counts_output: bool) -> list[tuple[Facts, Report]]:
            with empty_folder() as folder:
                return list(self._passes(jury, program, folder, tape, counts_output))

        limits = self.limits
        if limits.output_mib is None or (before := native.written_bytes()) is None:
            return played(counts_output=limits.output_mib is not None)
        direct = played(counts_output=False)
        facts, report = direct[-1]
        in_doubt = facts.output_bytes is None and decide(facts, report, limits)[0] is Verdict.AC
        if not (in_doubt and writes_too_much((native.written_bytes() or 0) - before, limits)):
            return direct
        counted = played(counts_output=True)
        return counted if writes_too_much(counted[-1][0].output_bytes or 0, limits) else direct

    def _passes(
        self, first: Jury, program: Program, jury_folder: Path, tape: Tape | None, counts: bool
    ) -> Iterator[tuple[Facts, Report]]:
        """Each run of the solution starts afresh. Nearly always there is one."""
        jury: Jury | None = first
        limits = self.limits
        while jury:
            with empty_folder() as scratch:
                if isinstance(jury, GameMaster):
                    facts = jury.run_game(program, scratch, jury_folder, limits, tape)
                else:
                    command, cwd = (
                        program.command(limits.memory_mib),
                        program.set_up_cwd(scratch),
                    )
                    given = os.listdir(scratch) if program.files else []  # noqa: PTH208
                    facts = play_on_pipes(command, cwd, jury, jury_folder, limits, tape, counts)
                    if new_files := _new_files(scratch, given):
                        facts = dataclasses.replace(facts, new_files=new_files)
            if tape and tape.turns > _FREE_TURNS and _is_late(facts, limits):
                tape.skewed = True
            if program.debugged:
                from .findings import finding_in

                facts = facts.with_finding(finding_in(facts.solution, program.debugged))
            report = jury.report(facts.jury, jury_folder)
            passed = decide(facts, report, limits)[0] is Verdict.AC
            if passed and report.check:
                checked = report.check(limits.jury_s)
                report = dataclasses.replace(
                    checked, last_lines=report.last_lines, transcript=report.transcript
                )
            jury = report.next_pass if passed else None
            if tape and jury:
                tape.remark("the solution is run again")
            yield facts, dataclasses.replace(report, transcript=None) if jury else report


def _replay(name: str, program: Program, jury: Jury, limits: Limits, tape: Tape) -> TestResult:
    return Games(program, limits).play(name, jury, tape).result


def _new_files(folder: Path, given: list[str]) -> tuple[str, ...]:
    with suppress(OSError), os.scandir(folder) as entries:  # The solution may have removed it.
        return tuple(sorted({each.name for each in entries if each.is_file()} - set(given)))
    return ()


def _is_late(facts: Facts, limits: Limits) -> bool:
    return facts.cpu_s > limits.cpu_s or facts.jury_hung or facts.stop in _BY_TIME
