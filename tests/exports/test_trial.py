"""`export` plays a package, and writes none that would misjudge."""

import os
import shutil
import sys

import pytest

from askjury import InputError, judge
from askjury.exports.data import secret_tests
from askjury.judging.options import Options
from askjury.sources.opening import own_source
from askjury.workflows.export import export_file, export_package
from testbed.support import askjury, needs, write
from tests.exports.packages import export, played_export, tiny

pytestmark = pytest.mark.slow
ECHO = "player.tell(n); player.expect(n)"
SET_ORDER = "words = list(set('abcdefghijkl')); player.tell(words); player.expect(words)"


@pytest.mark.parametrize(
    ("form", "late", "cause"),
    [
        ("icpc", "import click", "No module named 'click'"),
        ("cms", "import click", "No module named 'click'"),
        ("domjudge", "open(__file__.rpartition('/')[0] + f'/words{n}.txt').close()", "words4.txt"),
    ],
)
def test_a_jury_that_fails_late_in_its_package_is_refused(tmp_path, monkeypatch, form, late, cause):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "my cache"))
    write(tmp_path / "words4.txt", "")
    file = tiny(tmp_path, body=f"{ECHO}\n    if n == 4: {late}")
    with pytest.raises(
        InputError, match=f"the jury fails on [^/]*line 8: [^/]*{cause}.*it has only"
    ):
        played_export(file, form, tmp_path / "package")
    assert not (tmp_path / "package").exists()


def test_every_solver_is_played(tmp_path):
    file = tiny(tmp_path)
    write(file, file.read_text().replace('"solver.py"', '"solver.py", "other": "other.py"'))
    write(tmp_path / "other.py", "print(min(int(input()), 3))")
    with pytest.raises(InputError, match=r"the solver other\.py gets WA on test .*4"):
        played_export(file, "icpc", tmp_path / "package")


def test_a_solver_is_refused_only_if_it_needs_its_neighbour(tmp_path):
    file = tiny(tmp_path)
    write(tmp_path / "near.py", "")
    write(tmp_path / "solver.py", "import near\nprint(input())")
    with pytest.raises(InputError, match=r"uses near\.py, but is exported as one file"):
        played_export(file, "icpc", tmp_path / "package")
    with pytest.raises(InputError, match=r"gets RE .* uses near\.py"):
        export_file(str(file), "solver", None, print)
    text = "if __name__ == 'debugged':\n    import near\nprint(input())\n"
    write(tmp_path / "solver.py", text)
    assert export_file(str(file), "solver", None, print) == text


def test_a_test_is_added_for_a_wrong_solution_that_the_seed_misses(tmp_path):
    body = "x = test.integer(1, 10**9); player.tell(x); player.expect(x)"
    file = tiny(tmp_path, 'wrong_solutions=["bug.py"]', body)
    suite = secret_tests(own_source(str(file), Options(seed=1)))
    known = {test.text.split()[1] for test in suite}
    write(tmp_path / "bug.py", f"x = input()\nprint(x if x in {known} else 0)  # expect: WA")
    package = played_export(file, "icpc", tmp_path / "package")
    result = judge(package, tmp_path / "bug.py", only=["secret/catches-bug"], time_limit=20)
    assert result.verdict == "WA"
    assert [file.name for file in package.glob("data/secret/catches*.in")] == ["catches-bug.in"]


def test_a_wrong_solution_that_nothing_catches_is_refused(tmp_path):
    write(tmp_path / "bug.py", "print(input())  # expect: WA")
    with pytest.raises(InputError, match=r"none of 4 tests gives bug\.py its WA; add one"):
        played_export(tiny(tmp_path, 'wrong_solutions=["bug.py"]'), "icpc", tmp_path / "package")


def test_the_time_of_a_slow_jury_is_held_against_the_systems_clock(tmp_path):
    busy = "import time\n    while __name__ == 'jury' and n == 4 and time.process_time() < 0.7: 0"
    file, warnings = tiny(tmp_path, "time_limit=1", f"{busy}\n    {ECHO}"), []
    export_package(str(file), "icpc", tmp_path / "package", warnings.append, 1)
    (warning,) = (line for line in warnings if "gives TLE" in line)
    assert "BAPCtools gives TLE when both together take 1 s" in warning
    assert float(warning.partition("the jury ")[2].split()[0]) > 0.6


@pytest.mark.parametrize("form", ["icpc", "cms"])
def test_a_set_has_one_order_whatever_the_environment(tmp_path, form, monkeypatch):
    package = export(tiny(tmp_path, body=SET_ORDER), form, tmp_path / "package")
    tests, teller = [write(tmp_path / "a.in", "1\n")], "import sys; sys.exit(input())"
    told = set()
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        (test,) = judge(package, [sys.executable, "-c", teller], tests=tests, time_limit=20).tests
        told.add(test.stderr)
    assert [len(words.split()) for words in told] == [12]


@needs("pypy3")
@pytest.mark.parametrize("form", ["icpc", "cms"])
def test_a_jury_that_plays_otherwise_on_the_packages_python_is_refused(tmp_path, form, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "0")
    command = ["export", tiny(tmp_path, body=SET_ORDER), "--as", form, "-o"]
    assert askjury(*command, tmp_path / "same").returncode == 0
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python3").symlink_to(shutil.which("pypy3"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    run = askjury(*command, tmp_path / "other")
    assert run.returncode == 2 and "where askjury's says" in run.stderr
