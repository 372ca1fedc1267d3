"""Bulk grading: scaling over cores, the coordinator's memory, and a cluster that loses a worker.

The problem is the tests' tiny one, so the figures are the cost of grading itself. Each game is
played by a different script.
"""

import os
import subprocess
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

from benchmarks.floor import ASKJURY, SCRATCH, print_table
from testbed.cluster import Cluster
from testbed.contest import PROBLEM, SOLUTIONS, Contest

ROWS = []


def contest_of(size: int, one_in: int = 1) -> tuple[Contest, list[str]]:
    """With the verdicts that it deserves. One in so many plays, and the rest do not compile."""
    contest = Contest(SCRATCH / f"{size}-{one_in}")
    (contest.folder / "echo.py").write_text(PROBLEM.replace(', ("largest", 7)', ""))
    (contest.folder / "broken.py").write_text("def")
    files, verdicts = ["broken.py"] * size, ["CE"] * size
    for number, verdict in zip(range(0, size, one_in), cycle(SOLUTIONS)):
        files[number], verdicts[number] = f"submissions/{number}", verdict
        contest.script(files[number], f"{SOLUTIONS[verdict]} # {number}")
    contest.submit(*files)
    return contest, verdicts


def measure(
    label: str,
    contest: Contest,
    verdicts: list[str],
    *options: str,
    cores: int = 2,
    midway: Callable[[], object] | None = None,
) -> float:
    """Submissions a second."""
    contest.out.unlink(missing_ok=True)
    pinned = ["taskset", "-c", ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))]
    command = [*pinned, ASKJURY, "grade", contest.manifest, "--out", contest.out, *options]
    cold_cache = os.environ | {"XDG_CACHE_HOME": str(SCRATCH / f"cache-{len(ROWS)}")}
    start, peak_kib = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=cold_cache) as run:
        while run.poll() is None:
            # The peak in `rusage` would be that of the largest worker.
            status = Path(f"/proc/{run.pid}/status").read_text()
            peak_kib = max([peak_kib, *map(int, status.partition("VmHWM:")[2].split()[:1])])
            if midway and len(contest.lines()) >= len(verdicts) / 2:
                midway()
                midway = None
            time.sleep(0.05)
    rate = len(verdicts) / (time.perf_counter() - start)
    assert run.returncode == 0 and midway is None and contest.verdicts() == verdicts
    ROWS.append([label, f"{len(verdicts):,}", f"{rate:.0f}", f"{peak_kib / 1024:.1f}"])
    return rate


def main() -> None:
    small = contest_of(1_000)
    one = measure("one core", *small, "--no-sandbox", cores=1)
    two = measure("two cores", *small, "--no-sandbox")
    measure("two cores, sandbox", *small)
    for size in (1_000, 10_000):
        measure("two cores, nine in ten do not compile", *contest_of(size, 10), "--no-sandbox")
    with Cluster(SCRATCH / "cluster") as cluster:
        cluster.start_scheduler()
        doomed, _ = cluster.start_worker(), cluster.start_worker()
        options = "--no-sandbox", "--scheduler", cluster.address
        measure("Dask, one of two workers killed midway", *small, *options, midway=doomed.kill)
    print_table(["run", "submissions", "a second", "coordinator's peak MiB"], ROWS)
    print(f"Two cores grade {two / one:.2f} times as fast as one. Every verdict is as expected.")


if __name__ == "__main__":
    main()
