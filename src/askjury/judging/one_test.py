"""A program on one test: its runs, of which there is nearly always one, and their record."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from askjury.building.program import Program
from askjury.building.python import missing_module
from askjury.engine.protocol.results import reward_of
from askjury.engine.protocol.ruling import MEANINGS, Verdict
from askjury.system import native
from askjury.system.folders import empty_folder, files_in
from askjury.system.limits import Limits, rounded_up

from .facts import MUTUAL_READS, Facts, Stop
from .juries import GameMaster, Jury, Report
from .pipe_game import play_on_pipes
from .records import Record
from .results import TestResult
from .stderr import BRIEF, FULL, excerpt
from .verdict import decide, feedback, writes_too_much
from .watch_buffer import Tape

_FREE_TURNS = 200  # Watching so many costs each side a few milliseconds, less than runs differ by.
_BY_TIME = (Stop.ASLEEP, Stop.LONG_READ, Stop.FLOOD, Stop.ENDLESS, Stop.DEADLINE)

Pass = tuple[Facts, Report]


@dataclass(frozen=True)
class OneTest:
    """Use it in a worker only."""

    program: Program
    limits: Limits
    tape: Tape | None = None
    counts_output: bool = False

    def passes(self, jury: Jury, first: Facts | None = None) -> list[Pass]:
        """With `first`, the solution's first run is over already.

        Only a proxy can count the solution's output, and it is slow. So if the system tells how
        much all processes write, a game is counted only once it has passed with too much of that.
        """
        limits = self.limits
        if first or limits.output_mib is None or self.counts_output:
            return list(self._passes(jury, first))
        counting = dataclasses.replace(self, counts_output=True)
        if (before := native.written_bytes()) is None:
            return counting.passes(jury)
        direct = list(self._passes(jury, None))
        facts, report = direct[-1]
        in_doubt = facts.output_bytes is None and decide(facts, report, limits)[0] is Verdict.AC
        if not (in_doubt and writes_too_much((native.written_bytes() or 0) - before, limits)):
            return direct
        counted = counting.passes(jury)
        return counted if writes_too_much(counted[-1][0].output_bytes or 0, limits) else direct

    def _passes(self, first: Jury, played: Facts | None) -> Iterator[Pass]:
        """Each run of the solution starts afresh."""
        jury: Jury | None = first
        with empty_folder() as jury_folder:
            while jury:
                facts, played = played or self._run(jury, jury_folder), None
                facts, report = self._examined(facts), jury.report(facts.jury, jury_folder)
                passed = decide(facts, report, self.limits)[0] is Verdict.AC
                if passed and report.check:
                    checked = report.check(self.limits.jury_s)
                    report = dataclasses.replace(
                        checked, last_lines=report.last_lines, transcript=report.transcript
                    )
                jury = report.next_pass if passed else None
                if self.tape and jury:
                    self.tape.remark("the solution is run again")
                yield facts, dataclasses.replace(report, transcript=None) if jury else report

    def _run(self, jury: Jury, jury_folder: Path) -> Facts:
        program, limits, tape = self.program, self.limits, self.tape
        with empty_folder() as scratch:
            if isinstance(jury, GameMaster):
                return jury.run_game(program, scratch, jury_folder, limits, tape)
            command, cwd = program.command(limits.memory_mib), program.set_up_cwd(scratch)
            given = files_in(scratch) if program.files else set()
            facts = play_on_pipes(command, cwd, jury, jury_folder, limits, tape, self.counts_output)
            return facts.with_files(files_in(scratch) - given)

    def _examined(self, facts: Facts) -> Facts:
        """With what a debug build has found. A tape is told if watching may have cost the game."""
        is_late = facts.cpu_s > self.limits.cpu_s or facts.jury_hung or facts.stop in _BY_TIME
        if self.tape and self.tape.turns > _FREE_TURNS and is_late:
            self.tape.skewed = True
        if not self.program.debugged:
            return facts
        from .findings import finding_in

        return facts.with_finding(finding_in(facts.solution, self.program.debugged))

    def record(self, name: str, jury: Jury, passes: Sequence[Pass]) -> Record:
        facts, report = passes[-1]
        verdict, message = decide(facts, report, self.limits)
        if verdict is Verdict.RE and (
            absent := missing_module(self.program.words[0], facts.solution.stderr)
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
        is_wanting = idle or verdict in (Verdict.PE, Verdict.WA)
        is_confined = self.program.confined_to is not None and not isinstance(jury, GameMaster)
        spoke = any(line.startswith(">") for line in result.last_lines)
        return Record(
            result,
            report.transcript,
            report.replay_data,
            report.fixed_test,
            None if failed else report.chosen,
            deadlocked=idle and facts.stop in MUTUAL_READS and not report.answered,
            new_files=facts.new_files if is_wanting else (),
            hides_files=is_wanting and is_confined and not spoke,
        )
