"""`grade` killed at 50 random moments, during first runs and regrades, loses no finished row."""

from benchmarks.floor import SCRATCH, print_table
from testbed.contest import Contest
from testbed.killing import kill_repeatedly

KILLS, SEED = 50, 1


def main() -> None:
    landed = kill_repeatedly(Contest(SCRATCH / "kills"), KILLS, SEED)
    print_table(["during a", "moment", "kills"], [[*key, landed[key]] for key in sorted(landed)])
    print(f"{landed.total()} kills lost no finished row. Every finished run has each id once.")


if __name__ == "__main__":
    main()
