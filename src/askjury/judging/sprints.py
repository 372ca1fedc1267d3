"""Many short games of one program against referees, of which nearly all will be accepted."""

from collections.abc import Sequence
from functools import partial

from askjury.engine.protocol.ruling import Verdict
from askjury.system.exits import Exit
from askjury.system.native import Unsupervised, was_ended_from_outside
from askjury.system.sprinter import Course, Sprinter

from .facts import Facts
from .games import Games
from .last_words import thread_crash
from .one_test import OneTest
from .pipe_game import take_over
from .records import Record
from .referees import Outcome, RefereeJury, Rules, serve


class Sprints:
    """Only for a jury that does nothing but compute. Use it in one worker only."""

    def __init__(self, games: Games, rules: Rules, strict: bool) -> None:
        self._games, self._rules, self._strict = games, rules, strict
        self._sprinter: Sprinter | None = None
        # A game that is handed over costs two forks, so each makes the next pause longer.
        self._calls_to_skip, self._pause = 0, 1

    def play(self, tests: Sequence[object]) -> list[Record]:
        """Of the first few games, or of none. The caller is to play the others."""
        games = self._games
        if not self._is_possible():
            return []
        if self._calls_to_skip:
            self._calls_to_skip -= 1
            return []
        juries = [RefereeJury(self._rules, test, self._strict, games.keep) for test in tests]
        sprinter = self._idle_sprinter()
        accepted, begun = sprinter.run([each.task for each in juries])
        if sprinter.is_idle:
            self._pause = max(1, self._pause - 1)
        else:
            self._calls_to_skip, self._pause = self._pause, 2 * self._pause
        test, records = OneTest(games.program, games.limits), []
        for jury, (outcome, cpu_s, mib, wall_s) in zip(juries, accepted, strict=False):
            facts = Facts(Exit(0), Exit(0), cpu_s=cpu_s, wall_s=wall_s, memory_mib=mib)
            records.append(test.record("", jury, [(facts, outcome.report)]))
        if begun:
            jury = juries[len(accepted)]
            facts = take_over(begun, jury, jury.playing_in(sprinter), games.limits)
            # A wrapper may have asked to die with its parent, which the hand-over has ended.
            is_sound = facts.stop or not was_ended_from_outside(facts.solution.code)
            records.append(test.record("", jury, test.passes(jury, facts if is_sound else None)))
        return records

    def _is_possible(self) -> bool:
        """A sandbox ends with its parent, and a debug build may report a fault and exit with 0."""
        program = self._games.program
        is_plain = program.confined_to is None and not (program.debugged or program.files)
        return is_plain and Unsupervised.is_possible()

    def _idle_sprinter(self) -> Sprinter:
        if self._sprinter and self._sprinter.is_idle:
            return self._sprinter
        if self._sprinter:
            self._sprinter.dismiss()
        program, limits, rules = self._games.program, self._games.limits, self._rules
        command, play = program.command(limits.memory_mib), partial(serve, rules)
        course = Course(play, _accepts, _tells_of_a_crash, command, program.cwd, limits)
        self._sprinter = Sprinter(course, rules.guard)
        return self._sprinter


def _accepts(outcome: Outcome) -> bool:
    return outcome.resumed_test is None and outcome.report.ruling.verdict is Verdict.AC


def _tells_of_a_crash(stderr: bytes) -> bool:
    return bool(thread_crash(Exit(0, stderr)))
