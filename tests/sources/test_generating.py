"""ICPC packages whose tests are still to be generated."""

import os
import shutil

import pytest

import askjury
from askjury.sources.opening import open_source
from testbed.making import ICPC, LEGACY, MODERN, judge, make, refusal, verdicts
from testbed.support import needs, quick, slow_cases

RULES = """data:
  secret:
    data:
      - eight: {in: '8'}
      - group:
          data:
            - made: {generate: 'gen.py {count}', count: 6..=7}
"""
UNGENERATED = ICPC | {
    "generators/generators.yaml": RULES,
    "generators/gen.py": "import sys\nprint(sys.argv[1])\n",
    "data/secret/1.in": None,
    "data/secret/1.ans": None,
    "data/sample/1.in": "7\n",
}


@pytest.fixture
def package(tmp_path):
    return lambda changes: make(tmp_path / "A b", UNGENERATED | changes)


@pytest.fixture
def without_bapctools(monkeypatch):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name == "bt" else which(name))


@pytest.mark.slow
@needs("bt")
@pytest.mark.parametrize("settings", [MODERN, LEGACY + "validator_flags: a b"], ids=["new", "old"])
def test_bapctools_makes_the_tests_in_a_copy(package, settings):
    root = package({"problem.yaml": settings, "data/secret/stale.in": "9\n"})
    before = {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}
    assert verdicts(judge(root)) == {
        "sample/1": "AC",
        "secret/1-eight": "WA",
        "secret/1-group/2-made-6": "WA",
        "secret/1-group/3-made-7": "AC",
    }
    assert before == {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}


@pytest.mark.slow
@needs("bt")
def test_legacy_flags_are_given_once(package):
    with open_source(package({"problem.yaml": LEGACY + "validator_flags: a b"})) as opened:
        assert {jury.arguments for jury in opened.tests.values()} == {("a", "b")}


@pytest.mark.slow
@needs("bt")
def test_a_generator_that_fails_is_the_jurys_fault(package, monkeypatch):
    monkeypatch.setenv("CI", "true")
    with pytest.raises(askjury.JuryError, match=r"`bt generate` failed, as .* 1 of the 3") as error:
        judge(package({"generators/gen.py": "exit(5)"}))
    assert "[0m" not in str(error.value)


@slow_cases("held", [quick(0), 2])
def test_without_bapctools_the_remedy_is_named(package, without_bapctools, held):
    line = refusal(package({f"data/secret/{n}.in": "7" for n in range(held)}))
    assert f"has {held} of the 3 tests that are listed; install BAPCtools" in line


def test_tests_that_are_all_there_need_no_tool(package, without_bapctools):
    assert judge(package({f"data/secret/{n}.in": "7" for n in range(3)})).verdict == "AC"


@slow_cases(("link", "held"), [quick("group/1.in", 1), ("2.in", 2)])
def test_an_included_test_counts_once_and_a_repeated_one_again(
    package, without_bapctools, link, held
):
    root = package({"data/secret/1.in": "7", "data/secret/group/test_group.yaml": ""})
    (root / "data/secret" / link).symlink_to(root / "data/secret/1.in")
    assert f"has {held} of the 3 tests" in refusal(root)


def test_tests_that_another_tool_has_yet_to_make(package):
    line = refusal(package({"generators/generators.yaml": None}))
    assert line.endswith("data/secret: it has no tests; run the package's generators")


@pytest.mark.slow
@needs("bt")
@pytest.mark.parametrize(("held", "proved"), [("8", False), ("7", True)])
def test_tests_that_are_older_than_their_generator_are_made_again(package, held, proved):
    rules = "data: {secret: {data: {a: {generate: gen.py 7}}}}"
    root = package({"generators/generators.yaml": rules, "data/secret/a.in": f"{held}\n"})
    for test in root.glob("data/*/*.in"):
        os.utime(test, (0, 0))
    assert judge(root).verdict == "AC"
    if proved:
        with open_source(root) as opened:
            assert opened.tests["secret/a"].input.is_relative_to(root)
