import json
import shlex
import signal
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial

import pytest

from askjury import JuryError, load
from askjury.building.bundle import bundle
from askjury.judging.options import Options
from askjury.sources.opening import open_source
from askjury.workflows.stress import run
from testbed.support import COMMAND, EXAMPLE, askjury, quick, slow_cases, write
from tests.workflows.kinds import LARGEST, PROBLEM, slipping_if, written

# Right for the example problem, but for a slip where CONDITION holds.
SOLVER = """
import os
n, leaks = map(int, input().split())
low, high = 1, n - leaks + 1
while low < high:
    middle = (low + high) // 2
    print("?", low, middle, flush=True)
    low, high = (low, middle) if input() == "drops" else (middle + 1, high)
assert not (CONDITION)
print("!", low)
"""


@pytest.fixture
def stress(tmp_path):
    def run(problem, text, *options):
        write(tmp_path / "a.py", text)
        done = askjury("stress", problem, "a.py", "--json", *options, cwd=tmp_path)
        return done.returncode, json.loads(done.stdout)

    return run


def slips_if(condition):
    return SOLVER.replace("CONDITION", condition)


def test_a_right_solution_plays_the_games_asked_for(stress, tmp_path):
    code, found = stress(EXAMPLE, slips_if("False"), "--games", 12)
    assert (code, found["games"], found["failure"]) == (0, 12, None)
    assert list(tmp_path.glob("failures/*")) == [tmp_path / found["closest"]["test"]]


def test_the_search_stops_when_time_is_up(stress):
    code, found = stress(EXAMPLE, slips_if("False"), "--seconds", 0.01)
    assert (code, found["failure"], found["games"] > 0) == (0, None, True)


@pytest.mark.slow
def test_a_failure_is_shrunk_to_the_smallest_size(stress, tmp_path):
    # Of the 31 secrets of size 5, one fails; the first sweep meets a larger one first.
    code, found = stress(EXAMPLE, slips_if("leaks == 3 and low >= 3"), "--games", 500, "--seed", 1)
    failure = found["failure"]
    assert (code, failure["verdict"], failure["size"], failure["flaky"]) == (1, "RE", 5, False)
    assert (tmp_path / failure["test"]).read_text() == "5\n0 0 1 1 1\n"
    with (tmp_path / failure["input"]).open() as replies:
        alone = subprocess.run([sys.executable, tmp_path / "a.py"], stdin=replies, stderr=-1)
    assert b"AssertionError" in alone.stderr


def test_a_refuted_guess_is_saved_as_a_fixed_test_with_a_command_that_fails(tmp_path):
    (guesser,) = (each for each in load("median").wrong_solutions if each.stem == "never_compares")
    write(tmp_path / "my guess.py", bundle(guesser))
    done = askjury("stress", "median", "my guess.py", "--strict", "--games", 99, cwd=tmp_path)
    saved = (tmp_path / "failures" / "WA-4.in").read_text()
    assert (done.returncode, sorted(saved.split()[1:])) == (1, ["1", "2", "3", "4"])
    rerun = shlex.split(done.stdout.partition("Run this test again:\n")[2].splitlines()[0])
    rerun.remove("--strict")
    assert askjury(*rerun[1:], cwd=tmp_path).returncode == 1


def test_a_flaky_failure_is_called_so(stress, tmp_path):
    mark = str(tmp_path / "failed once")
    _, found = stress(EXAMPLE, slips_if(f"not os.path.exists({mark!r}) and open({mark!r}, 'w')"))
    assert found["failure"]["flaky"]


def test_an_earlier_failure_is_not_overwritten(stress, tmp_path):
    earlier = write(tmp_path / "failures" / "RE-1.in", "mine")
    _, found = stress(EXAMPLE, slips_if("True"))
    assert (found["failure"]["test"], earlier.read_text()) == ("failures/RE-1-2.in", "mine")


def test_a_compile_error(stress):
    code, found = stress(EXAMPLE, "def (")
    assert (code, found["games"], found["failure"]["verdict"]) == (1, 0, "CE")


def test_a_generator_that_never_ends_is_the_jurys_fault(tmp_path):
    generators = {"stuck": lambda n, rng: time.sleep(1000)}
    stuck = replace(load(EXAMPLE), generators=generators, list_secrets=None)
    with (
        open_source(stuck, Options(jury_time_limit=0.1)) as source,
        pytest.raises(JuryError, match="still running"),
    ):
        run.stress(source, ["true"], tmp_path, games=1)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["confirms_between", "random_pivots", "regroups_on_low_tie"])
def test_a_rare_overspend_is_found_at_the_smallest_size(stress, name):
    """No permutation of 8 beats these, and under 1% of those of 9."""
    (source,) = (path for path in load("median").wrong_solutions if path.stem == name)
    _, found = stress("median", bundle(source), "--games", 500, "--seconds", 999)
    assert (found["failure"]["verdict"], found["failure"]["size"]) == ("QLE", 9)


# As `(low + high) / 2` does in 32 bits.
OVERFLOWING = slipping_if("False").replace("(low + high)", "((low + high + 2**31) % 2**32 - 2**31)")
ONLY_LAST = PROBLEM.replace('"random": lambda n, rng: rng.randint(1, n), ', "")


@pytest.mark.slow
def test_large_sizes_are_played_unasked_and_named(tmp_path):
    problem = written("problem", tmp_path)
    done = askjury("stress", *problem, "right.py", "--games", 130, cwd=tmp_path)
    assert done.stdout.startswith("No failure in 130 games")
    assert ", at sizes 1 to " in done.stdout
    assert done.stdout.splitlines()[0].endswith(f" to {LARGEST}.")


def test_a_largest_size_is_kept_to(tmp_path):
    words = [*written("problem", tmp_path), "right.py", "--max-size", 3, "--games", 12]
    assert askjury("stress", *words, cwd=tmp_path).stdout.count(", at sizes 1 to 3.\n") == 1


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--max-size", LARGEST]], ids=["unasked", "asked"])
def test_an_overflow_is_bisected_to_its_first_size(stress, tmp_path, options):
    write(tmp_path / "p.py", ONLY_LAST)
    _, found = stress("p.py", OVERFLOWING, "--games", 300, *options)
    assert (found["failure"]["size"], found["failure"]["shrunk"]) == (2**30 + 1, True)
    assert found["games"] < 200
    assert {path.stem for path in (tmp_path / "failures").iterdir()} == {f"PE-{2**30 + 1}"}


@pytest.fixture
def stuck_shrinking(tmp_path):
    """The words for a run that fails from size 40 on, and whose games never end from then on."""
    waits = f"import os, time\nos.path.exists({str(tmp_path / 'failures')!r}) and time.sleep(999)\n"
    write(tmp_path / "p.py", ONLY_LAST)
    write(tmp_path / "a.py", waits + slipping_if("-(n >= 40)"))
    return ["stress", "p.py", "a.py", "--max-size", "99", "--games", "99", "--time-limit", "30"]


@slow_cases("number", [quick(signal.SIGINT), signal.SIGTERM])
def test_an_interrupt_keeps_and_names_the_failure(stuck_shrinking, tmp_path, number):
    command = [*COMMAND, *stuck_shrinking, "-j", "1"]
    heeds = partial(signal.signal, number, signal.SIG_DFL)  # A background job ignores SIGINT.
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=heeds, **streams) as process:
        announced = process.stderr.readline()
        (saved,) = (path.relative_to(tmp_path) for path in tmp_path.glob("failures/*.in"))
        process.send_signal(number)
        report, errors = process.communicate()
    assert (process.returncode, errors) == (128 + number, "")
    assert f"saved it as {saved}." in announced
    assert "Interrupted while shrinking" in report
    assert f"Test:        {saved} " in report
    assert len(list((tmp_path / "failures").iterdir())) == 3


def test_shrinking_ends_when_its_time_is_up(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "_SHRINKING_S", 0)
    solution = write(tmp_path / "a.py", slipping_if("-(n >= 5)"))
    with open_source(write(tmp_path / "p.py", ONLY_LAST)) as source:
        found = run.stress(source, solution, tmp_path, games=99)
    assert (found.shrunk, found.saved.test.read_text()) == (False, "5\n5\n")


def test_the_same_failure_again_keeps_its_files(stress, tmp_path):
    names = [stress(EXAMPLE, slips_if("True"))[1]["failure"]["test"] for _ in range(2)]
    assert names == ["failures/RE-1.in"] * 2
    assert len(list((tmp_path / "failures").iterdir())) == 3
