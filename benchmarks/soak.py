"""The tests' soak, with many more games. None may get a wrong verdict.

`python -m benchmarks.soak [GAMES [SEED]]` needs a C compiler and bubblewrap.
"""

import sys
import time
from collections import Counter

from testbed.soak import VERDICTS, soak

from .floor import print_table


def main(count: int = 2000, seed: int = 0) -> bool:
    start, played, wrong, faults = time.monotonic(), Counter(), Counter(), Counter()
    for setting, game, test, right in soak(count, seed):
        played[game.solution] += 1
        faults[game.jury == "hang"] += test.verdict == "JE"
        if not right:
            wrong[game.solution] += 1
            print(f"{setting} {game}: {test.verdict}, {test.message}", flush=True)
    rows = [[kind, verdict, played[kind], wrong[kind]] for kind, verdict in VERDICTS.items()]
    print_table(["solution", "verdict", "games", "wrong verdicts"], rows)
    print(f"JE for {faults[True]} juries that hung, and for {faults[False]} that kept state")
    print(f"{count} games in {time.monotonic() - start:.0f} s, {wrong.total()} wrong")
    return not wrong


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
