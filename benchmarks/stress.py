"""Small games a second: `stress` beside a bare loop that starts the same program on each core.

`python -m benchmarks.stress memory` plays 100,000 games instead, and prints the memory held.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median

import psutil

from .floor import ASKJURY, PROGRAMS, SCRATCH, print_table

ROUNDS, LARGEST = 3, 30
SECONDS = 10  # As long as `stress` runs by default.
CORES = len(os.sched_getaffinity(0))
PROBLEM = SCRATCH / "guess"
# Find x to the next thousand. A plain hidden number has just 465 such tests, each played once.
JURY = """from askjury import interactive

@interactive()
def jury(test, player):
    n = test.size(1, 10**9)
    x = test.secret.integer(1, n * 1000)
    player.tell(n)
    while player.word("?", "!") == "?":
        player.spend(budget=31)
        player.tell(int(x <= 1000 * player.integer(1, n)))
    player.expect((x + 999) // 1000)
"""


def bare_games(command: list[str]) -> int:
    """With no limit, no check of a query and no record."""
    games, end = 0, time.perf_counter() + SECONDS
    while time.perf_counter() < end:
        n = random.randint(1, LARGEST)
        secret = random.randint(1, n)
        with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
            reads, writes = program.stdout.fileno(), program.stdin.fileno()
            os.write(writes, b"%d\n" % n)
            while (said := os.read(reads, 100).split())[0] == b"?":
                os.write(writes, b"%d\n" % (secret <= int(said[1])))
            assert int(said[1]) == secret
        games += 1
    return games


def bare_rate(command: list[str]) -> float:
    with ProcessPoolExecutor(CORES) as pool:
        return sum(pool.map(bare_games, [command] * CORES)) / SECONDS


def stress_command(source: object, *options: object) -> list[str]:
    words = [ASKJURY, "stress", PROBLEM, source, "--max-size", LARGEST, "--json", *options]
    words += ["--save", SCRATCH]
    return list(map(str, words))


def stress_rate(source: object) -> float:
    ran = subprocess.run(stress_command(source, "--seconds", SECONDS), capture_output=True)
    found = json.loads(ran.stdout)
    assert not found["failure"], found
    return found["games"] / found["seconds"]


def speed() -> None:
    binary, python = SCRATCH / "halving", PROBLEM / "solver.py"
    subprocess.run(["c++", "-O2", "-o", binary, PROGRAMS / "halving.cpp"], check=True)
    # A version manager's shim would slow only the bare loop.
    asked = [shutil.which("python3"), "-c", "import sys; print(sys.executable)"]
    interpreter = subprocess.check_output(asked, text=True).strip()
    programs = {
        "C++": (JURY, PROGRAMS / "halving.cpp", [str(binary)]),
        "Python": (JURY, python, [interpreter, str(python)]),
        "C++, and the jury imports `os`": (
            f"import os\n{JURY}",
            PROGRAMS / "halving.cpp",
            [str(binary)],
        ),
    }
    rows = []
    for language, (jury, source, command) in programs.items():
        (PROBLEM / "problem.py").write_text(jury)
        subprocess.run(stress_command(source, "--games", 1), capture_output=True)  # To build it.
        pairs = [(bare_rate(command), stress_rate(source)) for _ in range(ROUNDS)]
        rates = [f"{median(each):.0f}" for each in zip(*pairs, strict=True)]
        rows.append([language, *rates, f"{median(ours / bare for bare, ours in pairs):.2f}"])
    print_table(["solution", "bare loop", "`stress`", "ratio"], rows)


def memory() -> None:
    samples = []
    with subprocess.Popen(stress_command(PROGRAMS / "halving.cpp", "--games", 100_000)) as stress:
        top = psutil.Process(stress.pid)
        while time.sleep(1) or stress.poll() is None:
            try:
                ours = [top, *top.children(recursive=True)]
                pythons = [each for each in ours if each.name() == top.name()]
                samples.append(sum(each.memory_full_info().pss for each in pythons) / 2**20)
            except psutil.Error:  # A solution has ended meanwhile.
                continue
    rows = [[f"{part}0%", f"{samples[len(samples) * part // 10]:.1f}"] for part in (1, 3, 5, 7, 9)]
    print_table(["of 100,000 games", "MiB in all of askjury's processes"], rows)


if __name__ == "__main__":
    subprocess.run([ASKJURY, "new", PROBLEM], check=True, capture_output=True)
    (PROBLEM / "problem.py").write_text(JURY)
    memory() if sys.argv[1:] == ["memory"] else speed()
