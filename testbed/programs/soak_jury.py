"""The jury of ../soak.py, in the icpc style. soak_jury.c does the same."""

import sys
import time

with open(sys.argv[1]) as test:  # noqa: PTH123 (importing pathlib would slow every game)
    kind, amount, solution, solution_amount, rounds = test.read().split()
print(solution, solution_amount, rounds, flush=True)
for line in sys.stdin:
    mark, number = line.split()
    if mark == "!":
        sys.exit(42 if number == rounds else 43)
    end = time.process_time() + int(amount) / 1e6
    while kind == "compute" and time.process_time() < end:
        pass
    if kind == "sleep":
        time.sleep(int(amount) / 1e6)
    width = int(amount) if kind == "burst" and int(number) % 8 == 0 else 0
    print(str(int(number) + 1).rjust(width), flush=True)
while kind == "loop" and sys.stdin.read(1) != "!":
    pass
sys.exit(43)
