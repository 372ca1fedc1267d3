"""`summary` on many rows: its time, and that its memory does not grow with them.

Each row is a copy of a real one, as one of 10 models on one of 100 problems. It needs GNU time.
"""

import json
import subprocess
from itertools import cycle, islice
from pathlib import Path

import askjury
from benchmarks.floor import ASKJURY, SCRATCH, print_table
from testbed.support import COOKBOOK, ROOT


def real_rows() -> list[dict]:
    """One that passes, and one that does not."""
    problem = COOKBOOK / "scored-groups"
    rows = [{"id": n, "problem": problem, "solution": problem / n} for n in ("solver.py", "bug.py")]
    return [result.to_json() for result in askjury.grade(rows, sandbox=False, jobs=1)]


def oldest_rows() -> list[dict]:
    lines = (ROOT / "tests/released/files/results.jsonl").read_text().splitlines()
    by_id = {row["id"]: row for row in map(json.loads, lines)}
    return [by_id["folder"], by_id["1"]]


def results(real: list[dict], count: int, tests: int) -> Path:
    real = [row | {"tests": list(islice(cycle(row["tests"]), tests))} for row in real]
    with (path := SCRATCH / "results.jsonl").open("w") as file:
        for id in range(count):
            problem, meta = str(id % 100), {"model": f"model {id // 100 % 10}"}
            own = {"id": id, "problem": problem, "meta": meta}
            own |= {"listed_as": problem, "problem_path": problem}
            row = real[id // 1000 % 2]
            print(json.dumps({key: own.get(key, value) for key, value in row.items()}), file=file)
    return path


def measure(path: Path, count: int, by: str, size: int) -> list[str]:
    words = [ASKJURY, "summary", path, *f"--by {by} --pass-at 1 --pass-at 5 --json".split()]
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%U %S %M", *words], capture_output=True, check=True
    )
    groups = json.loads(done.stdout)["groups"]
    found = [(each["graded"], each["pass_at"]["1"]) for each in groups]
    assert found == [(count // size, 0.5)] * size
    user, system, kib = map(float, done.stderr.split())
    return [f"{user + system:.1f}", f"{kib / 1024:.1f}"]


def main() -> None:
    real, table = real_rows(), []
    sizes = ((10_000, 3), (100_000, 3), (100_000, 10))
    runs = [("this version", real, *size, "model", 10) for size in sizes]
    runs.append(("0.1.0, oldest form", oldest_rows(), 100_000, 10, "problem", 100))
    for writer, rows, count, tests, *groups in runs:
        path = results(rows, count, tests)
        mib = path.stat().st_size >> 20
        table.append([writer, f"{count:,}", tests, mib, *measure(path, count, *groups)])
    titles = ["written by", "rows", "tests in a row", "file's MiB", "CPU seconds", "peak MiB"]
    print_table(titles, table)


if __name__ == "__main__":
    main()
