"""What the judge needs of a jury, and what one reports."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from askjury.building.program import Program
from askjury.engine.protocol.referee import ReplayData
from askjury.engine.protocol.ruling import Ruling
from askjury.engine.protocol.transcript import Transcript
from askjury.system.exits import Exit
from askjury.system.hosts import Host
from askjury.system.limits import Limits
from askjury.system.native import Streams

from .facts import Facts
from .records import Keep
from .transcript_log import TranscriptLog
from .watch_buffer import Tape

if TYPE_CHECKING:
    from askjury.engine.search.lines import Chosen


@dataclass(frozen=True)
class Report:
    """A jury's account. An interactor from elsewhere can tell little beyond its ruling."""

    ruling: Ruling
    score: float | None = None
    queries: Mapping[str, float] = field(default_factory=dict)
    budgets: Mapping[str, float] = field(default_factory=dict)
    position: str = ""
    """Where the game stood when the solution fell silent: "after the answer"."""
    answered: bool = False
    last_lines: tuple[str, ...] = ()
    """Of the transcript, shortened and printable."""
    feedback: str = ""
    """The public part of the ruling's message, if it is known."""
    judge_message: bytes = b""
    """All that the jury wrote for the judges, where a label may ask about it."""
    transcript: Transcript | None = None
    replay_data: ReplayData | None = None
    fixed_test: str = ""
    chosen: "Chosen | None" = None
    groups: tuple[str, ...] | None = None
    notes: Mapping[str, str] = field(default_factory=dict)
    warning: str = ""
    failed_score: float | None = None
    """The score if the solution fails in a way that the jury cannot see."""
    gives_way: bool = False
    """The jury's failure may be its way of meeting the end of a solution that has failed."""
    unexplained: bool = False
    """The ruling is certain, but the jury was stopped while it looked for a better message."""
    has_passes: bool = False
    """Whether the problem says that it runs the solution more than once."""
    next_pass: "Jury | None" = None
    """If the solution has passed so far, it is run again with this jury."""
    check: "Callable[[float], Report] | None" = None
    """If the solution has passed so far, this has the last word, within so many seconds."""

    def ending(self) -> tuple[str, ...]:
        """Its last lines, which a whole transcript need not come with."""
        return self.last_lines or (self.transcript.last_lines() if self.transcript else ())


class Hosted(NamedTuple):
    """A referee's game, which has been handed to a host."""

    host: Host
    notes: list[object]
    """Its side adds them as they come."""


class Jury(Protocol):
    """The jury of one test. The folder is its own, and empty at the start."""

    @property
    def is_referee(self) -> bool:
        """Whether it is askjury's own, and so hears the game even if no transcript is kept."""

    def keeping(self, keep: Keep) -> "Jury":
        """The same jury, whose report has so much of the game."""

    def transcript_log(self, folder: Path) -> TranscriptLog | None:
        """Where the judge is to record the dialogue, if that is wanted and the jury cannot."""

    def start(self, streams: Streams, folder: Path) -> int | Hosted:
        """Start a child process, in a process group of its own, and return its id."""

    def accepted(self, exit: Exit) -> bool:
        """Whether a solution that outlives this exit may still pass, and so must run on."""

    def report(self, exit: Exit, folder: Path) -> Report: ...


class GameMaster(ABC):
    """A jury whose game is not one on two pipes, and which therefore starts the solution itself."""

    @abstractmethod
    def run_game(
        self, solution: Program, scratch: Path, folder: Path, limits: Limits, tape: Tape | None
    ) -> Facts:
        """As `play_on_pipes`. The empty `scratch` is for the solution, and `folder` its own."""
