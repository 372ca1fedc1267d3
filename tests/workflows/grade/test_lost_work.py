"""No row goes before its replacement exists, and the machine's trouble makes no row."""

import os
import resource

import pytest

from testbed.contest import SOLUTIONS, wait_until
from testbed.killing import kill_repeatedly
from testbed.support import needs, write
from tests.machines import compile_with, computing, on_small_disk
from tests.workflows.grade.test_resuming import gate, regraded


@pytest.mark.slow
def test_no_kill_loses_a_finished_row(contest):
    landed = kill_repeatedly(contest, kills=8, seed=1, size=5)
    assert {stage for stage, _ in landed} == {"first run", "regrade"}


@pytest.mark.slow
def test_replaced_rows_are_kept_beside_the_results_and_can_come_back(contest):
    contest.submit("AC", "WA")
    contest.grade("--seed", 5)
    first = contest.lines()
    assert "moved to results.jsonl.replaced: 2" in contest.grade().stdout
    second = contest.lines()
    assert contest.replaced() == first and contest.verdicts() == ["AC", "WA"]
    contest.out.write_bytes(b"".join(first + second))
    assert "Kept from an earlier run: 2" in contest.grade("--seed", 5).stdout
    assert (contest.lines(), contest.replaced()) == (first, first + second)


@pytest.mark.slow
def test_an_interrupted_regrade_replaces_only_what_it_finished(contest):
    opened = gate(contest)
    opened.touch()
    contest.submit("AC", "waits")
    contest.grade("-j", 1)
    first, second = contest.lines()
    opened.unlink()
    with contest.grading("-j", "1", "--time-limit", "60") as run:
        wait_until(lambda: len(contest.lines()) == 3)
        run.terminate()
        assert run.wait() == 143
    assert contest.lines()[0] == second and contest.replaced() == [first]
    assert contest.verdicts() == ["AC", "AC"]


@pytest.mark.slow
def test_litter_makes_no_row_stale_but_a_hidden_setting_does(contest):
    contest.submit("AC", problem="pack")
    contest.grade()
    for name in (".DS_Store", "data/secret/._1.in", "Thumbs.db", "problem.yaml~", "__MACOSX/a"):
        write(contest.folder / "pack" / name, "litter")
    assert regraded(contest) == []
    write(contest.folder / "pack/.timelimit", "3")
    assert regraded(contest) == [0]


@pytest.mark.slow
def test_raising_the_compile_time_limit_regrades_only_what_passed_it(contest, monkeypatch):
    compile_with(computing(0.6), contest.folder, monkeypatch)
    write(contest.folder / "slow.sh", SOLUTIONS["AC"])
    contest.submit("AC", "slow.sh")
    contest.grade("--compile-time-limit", 0.1)
    assert contest.verdicts() == ["AC", "CE"]
    assert regraded(contest, "--compile-time-limit", 0.1) == []
    contest.grade("--compile-time-limit", 9)
    assert [(row["verdict"], "earlier" in row) for row in contest.rows()] == [
        ("AC", True),
        ("AC", False),
    ]


@pytest.mark.slow
@needs("cc", "bwrap")
def test_a_full_cache_makes_no_row_and_holds_up_no_other(contest, tmp_path):
    write(contest.folder / "big.c", "char big[1 << 20] = {1}; int main(void) { return big[0]; }")
    contest.submit("big.c", "big.c", "AC")
    disk = tmp_path / "disk"
    words = "grade", contest.manifest, "--out", contest.out, "--no-sandbox", "-j", 1
    done = on_small_disk(disk, 256, *words, env=os.environ | {"XDG_CACHE_HOME": str(disk)})
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2 and "No space left" in line and "run this again: 2" in done.stdout
    assert contest.verdicts() == ["AC"]
    contest.grade()
    assert contest.verdicts() == ["RE", "RE", "AC"]


@pytest.mark.slow
def test_results_that_cannot_grow_lose_nothing(contest):
    contest.submit("AC", "WA", "RE")
    contest.grade()
    before, room = contest.lines(), contest.out.stat().st_size * 3 // 2

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    (line,) = contest.grade("--seed", 1, code=2, preexec_fn=limit).stderr.splitlines()
    assert "results.jsonl: File too large" in line
    assert set(before) <= {*contest.lines(), *contest.replaced()}
    contest.grade("--seed", 1)
    assert contest.verdicts() == ["AC", "WA", "RE"] and set(contest.replaced()) >= set(before)


FATAL = """
import os, pathlib
if (mark := pathlib.Path(__file__).parent.with_name("loaded")).exists():
    os._exit(0)
mark.touch()
def jury(test, player): 0
"""


def test_a_killed_worker_costs_only_its_own_submission(contest):
    write(contest.folder / "fatal/problem.py", FATAL)
    contest.submit("AC", "AC", problem="fatal")
    contest.submit("AC", "WA")
    said = contest.grade("--jobs", 1, code=2).stderr
    assert "the worker that took submission 0 was killed" in said
    assert contest.verdicts() == ["AC", "WA"]
