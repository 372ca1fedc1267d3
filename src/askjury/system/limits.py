"""What a game may take."""

from dataclasses import dataclass, replace

CROWDING = 10
"""How many times slower a crowded machine may make a program, before the judge gives up."""


@dataclass(frozen=True)
class Limits:
    cpu_s: float
    memory_mib: int
    jury_s: float = 60.0
    """What the jury may take, not counting its waiting for the solution."""
    output_mib: float | None = None
    """What one run of the solution may write to a jury on pipes."""
    report_s: float = 0.0
    """CPU that a rejected solution may go on to use, as a sanitizer may be writing its report."""
    in_bulk: bool = False
    """The game is one of many whose figures nobody reads. It starts faster and is looked at later,
    so a peak of memory far below the limit may be misstated."""

    def for_debugging(self) -> "Limits":
        """Checks slow a program down, and surround its data with guards."""
        memory_mib = 4 * self.memory_mib + 256
        return replace(self, cpu_s=10 * self.cpu_s, memory_mib=memory_mib, report_s=2.0)

    @property
    def wall_s(self) -> float:
        """What the solution may compute and sleep. Waiting for the jury or a core is free."""
        return 2 * self.cpu_s + 1

    @property
    def game_s(self) -> float:
        """What both sides may compute and sleep together, whoever is the reason."""
        return self.wall_s + self.jury_s

    @property
    def deadline_s(self) -> float:
        """What a game may take by the clock, waiting for a core included."""
        return CROWDING * self.game_s


def rounded_up(used: float, digits: int) -> float:
    """For showing what was used: an amount over its limit must not look equal to it."""
    nearest = round(used, digits)
    return nearest if nearest >= used else round(nearest + 1 / 10**digits, digits)
