"""How often two unsound solutions of jury functions lose, on fixed tests and to the adversary."""

import time
from random import Random

import askjury
from testbed.juries import bisect, guess, maximum, seek_maximum

from .floor import print_table

FIXED, ADAPTIVE = 1000, 100


def lopsided(header, seed):
    test = askjury.Game(guess, size=10**9, seed=seed).test
    return bisect(askjury.Game(guess, header + test), share=0.49)


def skipping(header, seed):
    size = Random(seed).randint(10, 60)
    test = askjury.Game(maximum, size=size, seed=seed).test
    return seek_maximum(
        askjury.Game(maximum, header + test), skipped=Random(-seed).randint(1, size)
    )


if __name__ == "__main__":
    rows = []
    for title, play in {
        "splits 10^9 numbers at 49%, with 30 queries": lopsided,
        "seeks the maximum of 10 to 60, but skips a position": skipping,
    }.items():
        fixed = sum(play("", seed).verdict != "AC" for seed in range(FIXED)) / FIXED
        started = time.process_time()
        lost = (
            sum(play(f"adaptive {seed}\n", seed).verdict != "AC" for seed in range(ADAPTIVE))
            / ADAPTIVE
        )
        seconds = (time.process_time() - started) / ADAPTIVE
        rows.append([title, f"{fixed:.1%}", f"{lost:.0%}", f"{lost / fixed:.1f}", f"{seconds:.2f}"])
    print_table(["solution", "loses fixed", "loses adaptive", "ratio", "CPU s a game"], rows)
