"""A game between a solution and a jury on two pipes, and the order in which its sides end.

1. The worker holds the solution's ends of both pipes. So the jury can always write, and it sees
   the end of its input only when the worker lets go: after a clean exit, after the jury has dealt
   with all that a failed solution sent, or when both wait and the solution has closed its output.
   "Who failed first" then does not depend on scheduling. The jury's end of its output is not
   held, so closing that shows at once.
2. A jury that has caught up with a failed solution can no longer hang: it is cut off instead.

If the game is watched, its output counted or an interactor's dialogue recorded, each side has pipes
of its own, and proxy.py joins them as if they were one.
"""

import shutil
from collections.abc import Sequence
from pathlib import Path

from askjury.system import native
from askjury.system.folders import files_in
from askjury.system.hosts import HostedTree
from askjury.system.limits import Limits
from askjury.system.native import Streams
from askjury.system.pipes import Pipe, keep_empty
from askjury.system.sprinter import Begun
from askjury.system.streams import GamePipes

from .facts import MUTUAL_READS, Facts, Stop
from .juries import Hosted, Jury
from .last_words import thread_crash
from .proxy import Proxy
from .supervisor import QUICK_LOOK_S, SLOW_LOOK_S, Supervisor, supervising
from .watch_buffer import Tape

_LAST_WORDS_S = 1.0  # Of an interactor's own time, once it has seen the end of a failed solution.
# A silent jury that may yet wake by itself counts as having caught up after so much sleep.
_READER_S, _POLLER_S = 0.5, 5.0


def play_on_pipes(
    command: Sequence[str],
    cwd: Path,
    jury: Jury,
    jury_folder: Path,
    limits: Limits,
    tape: Tape | None = None,
    counts_output: bool = False,
) -> Facts:
    """Play the game to its end. No process of it is left. Call this in a worker only."""
    with supervising(limits) as supervisor:
        game = _Game(supervisor, jury, jury_folder, tape, counts_output)
        game.start(command, cwd, jury_folder)
        return game.finish()


def take_over(begun: Begun, jury: Jury, hosted: Hosted, limits: Limits) -> Facts:
    """Likewise, for a game that a host has started by itself."""
    with supervising(limits, begun.pipes) as supervisor:
        game = _Game(supervisor, jury, begun.folder, pipes=begun.pipes)
        game.adopt(begun.solution, hosted)
        facts = game.finish().with_files(files_in(begun.folder))
    shutil.rmtree(begun.folder, ignore_errors=True)
    return facts


class _Game:
    def __init__(
        self,
        supervisor: Supervisor,
        rules: Jury,
        folder: Path,
        tape: Tape | None = None,
        counts: bool = False,
        pipes: GamePipes | None = None,
    ) -> None:
        self._supervisor, self._rules = supervisor, rules
        self._limits, self._accounts = supervisor.limits, supervisor.accounts
        self._queries = Pipe(supervisor.cleanup, pipes and pipes.queries)
        self._replies = Pipe(supervisor.cleanup, pipes and pipes.replies)
        self._jury_input, self._jury_output = self._queries, self._replies
        self._peak_at_rejection: int | None = None
        self._proxy: Proxy | None = None
        native.widen_pipe(self._replies.writes)
        if (log := rules.transcript_log(folder)) or tape or counts:
            self._proxy = Proxy(supervisor, self._queries, self._replies, log, tape)
            self._jury_input, self._jury_output = (
                self._proxy.queries.sink,
                self._proxy.replies.source,
            )

    def start(self, command: Sequence[str], cwd: Path, jury_folder: Path) -> None:
        supervisor, proxy = self._supervisor, self._proxy
        ends = self._replies.reads, self._queries.writes
        for end in ends:
            native.share_pipe(end)
        self._solution = supervisor.start_solution(
            command, *ends, cwd, proxy.gate if proxy else None
        )
        streams = Streams(
            self._jury_input.reads, self._jury_output.writes, supervisor.jury_errors.writes
        )
        self._jury = supervisor.add_jury(self._rules.start(streams, jury_folder))
        if not self._rules.is_referee:  # Its exit ends the game, and need not crash the solution.
            self._jury_output.close(self._jury_output.writes)
        if proxy:
            proxy.start(self._solution, self._jury)

    def adopt(self, solution: int, hosted: Hosted) -> None:
        self._solution = self._supervisor.add_solution(solution)
        self._jury = self._supervisor.add_jury(hosted)
        self._supervisor.reap()  # No signal tells of an exit before now.
        self._supervisor.pause_s = QUICK_LOOK_S

    def finish(self) -> Facts:
        supervisor, proxy, solution = self._supervisor, self._proxy, self._solution
        stop = self._until_solution_ends()
        wall_s = supervisor.wall_s
        if stop in MUTUAL_READS and proxy:
            proxy.at_deadlock()
        # Before the kill: after a deadlock it ends the jury's input, which a referee may reject.
        jury_first, rejected_first, excused = not self._jury.alive, self._has_rejected, False
        supervisor.end_solution()
        if proxy:
            proxy.solution_has_gone()
        if stop not in (Stop.JURY_DONE, Stop.DEADLINE):
            keep_empty(supervisor.waiter, self._replies.reads, self._replies.drain)
            if stop in (*MUTUAL_READS, Stop.FLOOD):
                excused = True  # It has caught up already, or never will.
            elif stop or solution.exit_code or supervisor.over_limit():
                excused = self._until_jury_catches_up()
                jury_first, rejected_first = not self._jury.alive, self._has_rejected
            elif thread_crash(supervisor.solution_exit()):
                self._until_jury_catches_up()  # It is not cut off, as it may yet accept.
                jury_first, rejected_first = not self._jury.alive, self._has_rejected
            self._queries.close(self._queries.writes)
            self._until_jury_ends(self._last_words_s() if excused else self._limits.jury_s)
        unfinished = self._jury.alive
        self._jury.end()
        if proxy:
            proxy.finish()
        assert solution.exit_code is not None
        return Facts(
            solution=supervisor.errors.exit(solution.exit_code),
            jury=supervisor.jury_exit(),
            stop=Stop.DEADLINE if self._accounts.past_deadline and not excused else stop,
            jury_hung=unfinished and not excused,
            jury_cut_off=unfinished and excused,
            jury_first=jury_first,
            rejected_first=rejected_first,
            cpu_s=solution.cpu_s,
            wall_s=wall_s,
            memory_mib=(self._peak_at_rejection or solution.peak_memory) / (1 << 20),
            output_bytes=proxy.queries.forwarder.taken if proxy else None,
        )

    @property
    def _has_rejected(self) -> bool:
        return isinstance(self._jury, HostedTree) and self._jury.has_rejected

    def _until_solution_ends(self) -> Stop | None:
        supervisor, outlives_referee = self._supervisor, False
        while True:
            due = self._wait()
            if not self._solution.alive:
                self._jury.reap()  # It may have ended first.
                return None
            if not self._jury.alive:
                if not (outlives_referee or self._rules.accepted(supervisor.jury_exit())):
                    self._until_report_ends()
                    return Stop.JURY_DONE
                keep_empty(supervisor.waiter, self._jury_input.reads, self._jury_input.drain)
            if not due:
                continue
            self._look()
            stop = supervisor.over_limit() or self._accounts.stop()
            if stop in MUTUAL_READS and self._queries.let_go():
                self._accounts.forgive_stall()  # Only the judge kept the jury waiting.
                # A referee may now accept. Its exit must then end the solution's input.
                outlives_referee = self._rules.is_referee
                self._jury_output.close(self._jury_output.writes)
            elif stop:
                return stop

    def _until_report_ends(self) -> None:
        """Let a rejected solution run until it waits, so that no race decides about a finding."""
        supervisor, accounts = self._supervisor, self._accounts
        until_s = self._solution.cpu_s + self._limits.report_s
        while self._solution.cpu_s < until_s:
            if supervisor.over_limit() or accounts.past_deadline:
                return
            supervisor.pause_s = QUICK_LOOK_S
            due = self._wait()
            if not self._solution.alive:
                return
            if due:
                self._look()
                before, now = accounts.before.solution, accounts.now.solution
                if not (before.running or now.running) and before.wakeups == now.wakeups:
                    return

    def _until_jury_catches_up(self) -> bool:
        """After the solution has failed. False if the jury may be hanging on what it was sent."""
        accounts, pause_s, silent_s = self._accounts, 0.0002, 0.0
        patience_s = (self._limits.jury_s - accounts.jury_s) / 2
        while self._jury_has_time(self._limits.jury_s):
            if not self._looks_at_jury(pause_s):
                continue
            pause_s = min(pause_s + 0.001, SLOW_LOOK_S)  # Slowly, as the verdict waits for it.
            before, now, jury = accounts.before, accounts.now, accounts.now.jury
            woke = before.jury.wakeups != jury.wakeups
            if before.queries or now.queries or before.replies != now.replies:
                silent_s = 0.0
            elif jury.reading and jury.stuck and not woke:
                return True
            elif woke or jury.listening or jury.reading is not False:  # One long sleep is no poll.
                silent_s += accounts.idle_s
                if silent_s > min(patience_s, _POLLER_S if jury.reading is False else _READER_S):
                    self._jury.reap()  # An exit looks like a wait where waits cannot be seen.
                    return jury.listening or jury.reading is not False
        return accounts.jury_works or accounts.past_deadline

    def _last_words_s(self) -> float:
        """The jury's time at which it is cut off, now that it cannot be blamed for hanging."""
        soon = self._accounts.jury_s + min(_LAST_WORDS_S, self._limits.jury_s / 2)
        # A referee does not loop at the end of its input: it checks itself, which may take long.
        return max(soon, self._limits.jury_s) if self._rules.is_referee else soon

    def _until_jury_ends(self, jury_s: float) -> None:
        while self._jury_has_time(jury_s):
            self._looks_at_jury(SLOW_LOOK_S)

    def _jury_has_time(self, jury_s: float) -> bool:
        accounts = self._accounts
        return self._jury.alive and accounts.jury_s <= jury_s and not accounts.past_deadline

    def _looks_at_jury(self, pause_s: float) -> bool:
        """Wait, and take a look if so long has passed since the last, and the jury still lives."""
        self._supervisor.pause_s = pause_s
        if due := self._wait() and self._jury.alive:
            self._look()
        return due

    def _wait(self) -> bool:
        due = self._supervisor.wait()
        if self._proxy and not self._jury.alive:
            self._proxy.jury_has_gone()
        if self._peak_at_rejection is None and self._jury.alive and self._has_rejected:
            self._solution.sample()
            self._peak_at_rejection = self._solution.peak_memory
        return due

    def _look(self) -> None:
        proxy = self._proxy
        queries, replies = (
            (proxy.queries, proxy.replies) if proxy else (self._queries, self._replies)
        )
        self._supervisor.look(
            (self._replies.inode, self._queries.inode),
            (self._jury_input.inode, self._jury_output.inode),
            queries.unread(),
            replies.unread() + self._replies.drained,
        )
        if proxy:
            proxy.catch_up()
