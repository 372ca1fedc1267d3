import socket

import psutil
import pytest

from askjury import grade
from testbed.cluster import Cluster
from testbed.contest import CODE, INTERACTOR, SOLUTIONS, is_alive, wait_until
from testbed.support import askjury, needs, write
from tests.workflows.grade.test_stale_rows import jury

pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path):
    with Cluster(tmp_path / "cluster") as cluster:
        cluster.start_scheduler()
        yield cluster


@pytest.mark.slow
def test_a_worker_killed_midway_loses_nothing(contest, cluster):
    begun, gate = contest.folder / "begun", contest.folder / "gate"
    wait = f"touch '{begun}'; until [ -e '{gate}' ]; do sleep 0.05; done"
    contest.script("waits", f"{wait}; {SOLUTIONS['AC']}")
    write(contest.folder / "broken.py", "def")
    for problem in ("echo.py", "pack"):
        contest.submit(*["AC", "WA", "RE", "broken.py"] * 4, "waits", "AC", problem=problem)
    # Alone at first, so that it holds the only copy of the problem, and a game, when it dies.
    doomed = cluster.start_worker()
    with contest.grading("--scheduler", cluster.address, "--time-limit", "60") as run:
        wait_until(begun.exists)
        its_processes = psutil.Process(doomed.pid).children(recursive=True)
        doomed.kill()
        wait_until(lambda: not any(map(is_alive, its_processes)))
        gate.touch()
        cluster.start_worker(threads=2)
        assert run.communicate()[1] == b"" and run.returncode == 0
    on_cluster = contest.verdicts()
    assert "earlier run: 36" in contest.grade("--time-limit", 60).stdout
    contest.out.unlink()
    contest.grade()
    assert on_cluster == contest.verdicts() == (["AC", "WA", "RE", "CE"] * 4 + ["AC", "AC"]) * 2


@pytest.mark.slow
@needs("bwrap")
def test_problems_travel_and_are_played_in_the_sandbox(contest, cluster):
    # Both juries fail if they are run from the coordinator's folder.
    rules = "def reply(secret, _):\n    assert 'a contest' not in __file__\n    return secret"
    write(contest.folder / "rules.py", rules)
    check = '\ncase "$1" in *"a contest"*) exit 1; esac\n'
    write(contest.folder / "pack/output_validators/echo/run", INTERACTOR.replace("\n", check, 1))
    contest.script("AC", f"[ -e '{contest.manifest}' ] && exit 1; {SOLUTIONS['AC']}")
    write(contest.folder / "notes.txt", "no program")
    contest.submit("AC", "notes.txt")
    contest.submit("AC", problem="pack")
    cluster.start_worker()
    done = askjury("grade", contest.manifest, "--out", contest.out, "--scheduler", cluster.address)
    assert done.returncode == 2 and "line 2: notes.txt: no language" in done.stderr
    assert contest.verdicts() == ["AC", "AC"]


@pytest.mark.slow
def test_a_cluster_judges_as_this_machine_does_or_refuses(contest, cluster):
    cluster.start_worker(PYTHONHASHSEED="6640")  # As Dask's nanny sets it.
    plain = f"import os; assert 'PYTHONHASHSEED' not in os.environ; {CODE}"
    write(contest.folder / "p/named.py", jury(settings='tests=["../hand"]'))
    write(contest.folder / "hand/a.in", "9 8\n")
    write(contest.folder / "late.py", jury("HERE.with_name('statement.md').exists()"))
    problems = "echo.py", "p/named.py", "late.py"
    contest.list_rows(*({"code": plain, "language": "python", "problem": p} for p in problems))
    said = contest.grade("--scheduler", cluster.address, code=2).stderr
    assert "late.py reads ./statement.md, which does not travel" in said
    assert contest.verdicts() == ["AC", "AC"] and contest.rows()[1]["tests"][-1]["name"] == "file-a"
    assert "earlier run: 2" in contest.grade("--scheduler", cluster.address, code=2).stdout


@pytest.mark.slow
def test_code_from_python_is_repeated_on_a_cluster(contest, cluster):
    cluster.start_worker()
    row = {"problem": contest.folder / "echo.py", "code": CODE, "language": "python", "model": "a"}
    rows = [row | {"id": id} for id in range(9)]
    results = grade(rows, out=contest.out, repeat=2, sandbox=False, scheduler=cluster.address)
    first = next(results)
    results.close()
    assert (first.verdict, first.meta, first.repeats.passed) == ("AC", {"model": "a"}, 2)
    assert contest.rows() == [first.to_json()]


@pytest.mark.slow
def test_a_worker_without_bubblewrap_stops_the_run(contest, cluster):
    contest.submit("AC")
    cluster.start_worker(PATH=str(contest.folder))
    done = askjury("grade", contest.manifest, "--out", contest.out, "--scheduler", cluster.address)
    assert done.returncode == 2 and not contest.lines()
    assert "on the worker tcp://127.0.0.1" in done.stderr and "--no-sandbox" in done.stderr


@pytest.mark.slow
def test_a_lost_scheduler_is_one_line_and_no_verdict(contest, cluster, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "1s")
    contest.submit("AC", "WA")
    with contest.grading("--scheduler", cluster.address) as run:
        assert b"waiting for a worker" in run.stderr.readline()
        cluster.processes[0].kill()
        (line,) = run.stderr.readlines()
        assert run.wait() == 3 and b"the cluster failed" in line
    assert not contest.lines()


@pytest.mark.slow
def test_an_address_with_no_scheduler(contest, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "1s")
    contest.submit("AC", "WA", "RE")
    contest.grade("--seed", 5)
    before = contest.lines()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        (line,) = contest.grade("--scheduler", address, code=2).stderr.splitlines()
    assert f"no Dask scheduler answers at {address}" in line
    assert contest.lines() == before and not contest.replaced()


@pytest.mark.slow
@pytest.mark.parametrize(
    "address", ["tcp://127.0.0.1:notaport", "127.0.0.1", "127.0.0.1:99999", "tpc://127.0.0.1:1"]
)
def test_a_malformed_address_is_refused_before_any_work(contest, address):
    contest.submit("AC")
    (line,) = contest.grade("--scheduler", address, code=2).stderr.splitlines()
    assert "is no address" in line and not contest.out.exists()
