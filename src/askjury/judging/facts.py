"""What the processes of a game did. With the jury's report, it makes the verdict."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from askjury.system.exits import Exit

if TYPE_CHECKING:
    from .findings import Finding


class Stop(Enum):
    """Why the judge killed the solution."""

    CPU = auto()
    MEMORY = auto()
    ASLEEP = auto()
    LONG_READ = auto()
    BOTH_READ = auto()
    BOTH_WRITE = auto()
    UNOPENED = auto()
    """One side waits for the other to open a FIFO, which it never will."""
    UNOPENED_BY_JURY = auto()
    """Likewise, and only the task's own code opens them."""
    FLOOD = auto()
    """The jury's time went on queries that the solution still sends without waiting."""
    ENDLESS = auto()
    JURY_DONE = auto()
    """It has rejected the solution, crashed or run out of time."""
    DEADLINE = auto()


MUTUAL_READS = (Stop.BOTH_READ, Stop.LONG_READ)


@dataclass(frozen=True)
class Facts:
    solution: Exit
    jury: Exit
    stop: Stop | None = None
    jury_hung: bool = False
    jury_cut_off: bool = False
    """It was killed after the solution had failed, so its exit says nothing."""
    jury_first: bool = False
    """The jury ended before it was shown that the solution had gone."""
    rejected_first: bool = False
    """A referee rejected the solution before it was shown that, though it may have ended later."""
    order_unknown: bool = False
    """The solution failed and the jury ended, and either may have caused the other."""
    new_files: tuple[str, ...] = ()
    """Those that the solution left in a working folder of its own."""
    last_lines: tuple[str, ...] = ()
    """If the solution runs as several processes, these replace the end of the transcript."""
    cpu_s: float = 0.0
    wall_s: float = 0.0
    memory_mib: float = 0.0
    """The peak, up to a referee's rejection."""
    output_bytes: int | None = None
    """What the solution wrote to the jury, if a proxy counted that."""
    finding: "Finding | None" = None
    """What killed a debug build."""

    def with_files(self, names: set[str]) -> "Facts":
        return replace(self, new_files=tuple(sorted(names))) if names else self

    def with_finding(self, finding: "Finding | None") -> "Facts":
        """It takes the place of a sanitizer's long report."""
        exit = self.solution
        if finding and finding.by_sanitizer:
            exit = replace(exit, stderr=finding.own_stderr)
        return replace(self, solution=exit, finding=finding)
