"""A package, judged by askjury, rules and scores as the problem that it was made from."""

import re
import sys
from itertools import cycle

import pytest

from askjury import judge
from askjury.cookbook import KINDS
from askjury.sources.labels import icpc_class
from testbed.support import COOKBOOK, EXAMPLE, write
from tests.exports.packages import (
    FORMS,
    changed,
    export,
    keep_only,
    played_export,
    scored,
    tiny,
    verify,
)

pytestmark = pytest.mark.slow
# What these two show is written differently in each form. The others share the forms out.
IN_EACH_FORM = {"scored-groups": FORMS, "run-twice": ("icpc", "domjudge", "cms")}
PAIRS = [
    (kind, form)
    for kind, turn in zip(KINDS, cycle([*FORMS, "domjudge"]))
    for form in IN_EACH_FORM.get(kind, [turn])
]
PATIENT = {"time_limit": 20}


def files_of(package):
    """Its tests by the names that they have in the problem."""
    if (task := package / "task.yaml").exists():
        names = re.findall(r"# (\S+) is (.*)", task.read_text())
        return {name: package / "input" / file for file, name in names}
    return {file.stem: file for file in sorted(package.glob("data/secret/**/*.in"))}


def verdicts(problem, solution, tests, **options):
    result = judge(problem, solution, tests=tests, **PATIENT, **options)
    return [icpc_class(test.verdict) for test in result.tests]


@pytest.mark.parametrize(("kind", "form"), PAIRS)
def test_the_cookbook_gets_the_same_verdicts(tmp_path, kind, form):
    problem = COOKBOOK / kind
    package = export(problem, form, tmp_path / "package", strict=True)
    files = files_of(package)
    bug = problem / "bug.py"
    caught = judge(problem, bug, tests=list(files.values()), fail_fast=True, jobs=1).tests
    adaptive = [file for name, file in files.items() if "adaptive" in name]
    tests = [list(files.values())[len(caught) - 1], *adaptive[1:2]]
    assert verdicts(package, problem / "solver.py", tests) == ["AC"] * len(tests)
    found = verdicts(package, bug, tests)
    assert found[0] == "WA" and found == verdicts(problem, bug, tests, strict=True)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("grouped", [True, False], ids=["groups", "mean"])
def test_a_package_gives_the_same_score(tmp_path, grouped, form):
    file, bug = scored(tmp_path, grouped), tmp_path / "bug.py"
    package = (played_export if form == "icpc-legacy" else export)(file, form, tmp_path / "package")
    own = judge(file, bug, seed=1, **PATIENT).score
    assert 0 < own < 100 and judge(package, bug, **PATIENT).score == pytest.approx(own)
    if form == "icpc-legacy":
        assert (package / "submissions/partially_accepted/bug.py").exists()


@pytest.mark.parametrize("form", ["icpc-legacy", "cms"])
def test_a_strict_zip_audits_fixed_tests(tmp_path, form):
    test = [export(EXAMPLE, "icpc", tmp_path / "folder") / "attachments/sample.in"]
    lucky = [sys.executable, "-c", "input(); print('! 3')"]
    plain = export(EXAMPLE, form, tmp_path / "plain.zip")
    strict = export(EXAMPLE, form, tmp_path / "strict.zip", strict=True)
    assert verdicts(plain, lucky, test) == ["AC"]
    assert "a guess" in judge(strict, lucky, tests=test, **PATIENT).message


def test_a_cms_task_has_labels_and_is_all_or_nothing(tmp_path):
    write(tmp_path / "bug.py", "print(min(int(input()), 3))  # expect: WA")
    found = verify(export(tiny(tmp_path, 'wrong_solutions=["bug.py"]'), "cms", tmp_path / "task"))
    assert found.ok and [each.score for each in found.submissions] == [100, 0]


def test_a_built_in_problem_verifies_as_a_package(tmp_path):
    package = keep_only(export("among-us", "icpc", tmp_path / "package"), "05-")
    for wrong in package.glob("submissions/[!a]*/*"):
        wrong.unlink()
    found = verify(package)
    assert found.ok and len(found.submissions) > 1


@pytest.mark.parametrize("form", ["icpc", "cms"])
def test_a_jury_may_print_and_its_crash_is_its_own(tmp_path, form):
    noisy = "import sys; print(0); sys.stderr.write('0'); 1 / (n - 777)\n    "
    file = changed("hidden-number", tmp_path / "mine", "player.expect(", f"{noisy}player.expect(")
    tests = [write(tmp_path / f"{n}.in", f"{n}\n5\n") for n in (776, 777)]
    package = export(file, form, tmp_path / "package")
    result = judge(package, file.with_name("solver.py"), tests=tests, **PATIENT)
    assert [test.verdict for test in result.tests] == ["AC", "JE"]
    assert "ZeroDivisionError" in result.tests[1].message


def test_every_pass_finds_a_set_in_the_same_order(tmp_path):
    """The jury of each pass is a new process, which plays the earlier ones again."""
    body = "words = list(set('abcdefghijkl')); player.tell(words); player.expect(words)"
    body += "; player.restart(); player.tell(n); player.expect(n)"
    package = export(tiny(tmp_path, "passes=2", body), "icpc", tmp_path / "package")
    assert verdicts(package, tmp_path / "solver.py", [write(tmp_path / "a.in", "1\n")]) == ["AC"]


def test_cms_does_not_blame_a_solution_for_a_run_that_the_jury_leaves_out(tmp_path):
    again = "player.restart(); player.tell(n); player.expect(n)"
    body = f"player.tell(n)\n    if player.integer(0, 4): {again}"
    package = export(tiny(tmp_path, "passes=2", body), "cms", tmp_path / "package")
    brief = [sys.executable, "-c", "input(); print(0)"]
    (test,) = judge(package, brief, tests=[package / "input/input0.txt"], **PATIENT).tests
    assert test.verdict == "JE" and "after 1 of the 2 runs" in test.message
