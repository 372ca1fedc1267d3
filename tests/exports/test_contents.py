"""What a package holds, and what is refused."""

import re
import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml

from askjury import InputError
from askjury.exports.cms import cms_statement
from askjury.sources.opening import own_source
from askjury.workflows.export import export_file, export_package
from testbed.support import COOKBOOK, GUESS, askjury, quick, slow_cases, write
from tests.exports.packages import changed, export, played_export, tiny, verify

ONCE = "player.tell(n); player.expect(n)"
TWICE = ONCE + "\n    if {}: player.restart(); " + ONCE


def contents(package, pattern="**/*"):
    files = (path for path in package.glob(pattern) if path.is_file())
    return {str(path.relative_to(package)): path.read_bytes() for path in files}


@pytest.mark.slow
@pytest.mark.parametrize("form", ["icpc", "cms"])
def test_the_seed_is_long_and_new_and_only_for_the_jury(tmp_path, form):
    problem = COOKBOOK / "hidden-number"
    first = contents(export(problem, form, tmp_path / "first", seed=None, with_tool=True))
    seed = first["seed.txt"].decode().strip()
    assert len(seed) > 25
    assert [name for name, data in first.items() if seed.encode() in data] == ["seed.txt"]

    tests = "input/*" if form == "cms" else "data/secret/*.in"
    again = export(problem, form, tmp_path / "again", int(first["seed.txt"]))
    other = export(problem, form, tmp_path / "other", seed=None, with_tool=True)
    assert contents(again, tests) == contents(tmp_path / "first", tests) != contents(other, tests)
    public = "att/*" if form == "cms" else "attachments/*"
    assert len(contents(other, public)) == 2 and contents(other, public).items() <= first.items()


@slow_cases("problem", [quick(GUESS), COOKBOOK / "hidden-number"], ids=["class", "function"])
def test_hand_made_tests_join_the_suite(tmp_path, problem):
    text = "777\n123\n"
    test = write(tmp_path / "my test.in", "\ufeff" + text.replace("\n", " \r\n"))
    export(problem, "icpc", tmp_path / "package", tests=[test])
    tests = contents(tmp_path / "package/data/secret", "*.in")
    assert tests["file-my_test.in"] == text.encode() and len(tests) > 10

    write(test, "5 6")
    run = askjury("export", problem, "--as", "icpc", "--test", test, "-o", tmp_path / "other")
    assert (run.returncode, run.stderr.count("\n")) == (2, 1) and "my test.in" in run.stderr
    assert not (tmp_path / "other").exists()
    assert askjury("export", problem, "--as", "solver", "--test", test).returncode == 2


def test_every_solver_ships_unless_one_is_named(tmp_path):
    solvers = {"plain": "solver.py", "twin": "more/solver.py", "java": "a+b.java"}
    file = changed("hidden-number", tmp_path / "mine", '{"plain": "solver.py"}', repr(solvers))
    write(file.parent / "more/solver.py", "pass\n")
    write(file.with_name("a+b.java"), "public class Halving {}")
    accepted = export(file, "icpc", tmp_path / "all") / "submissions/accepted"
    assert set(contents(accepted)) == {"solver.py", "solver-2.py", "a_b/Halving.java"}
    accepted = export(file, "icpc", tmp_path / "one", solver="twin") / "submissions/accepted"
    assert contents(accepted) == {"solver.py": b"pass\n"}


@slow_cases("form", [quick("icpc"), "testing-tool"])
def test_a_problem_that_fails_the_quick_checks_is_refused(tmp_path, form):
    file = tiny(tmp_path, r'sample=("3\n", "<3\n>2\n")')
    run = askjury("export", file, "--as", form, "-o", tmp_path / "out")
    assert run.returncode == 2 and "fails `askjury verify`: the jury contradicts" in run.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_a_package_ships_without_a_testing_tool_that_is_refused(tmp_path):
    file, warnings = tiny(tmp_path, body=f"__import__('math'); {ONCE}"), []
    export_package(str(file), "icpc", tmp_path / "package", warnings.append, 1)
    assert "the package has no testing tool" in warnings[-1]
    assert not contents(tmp_path / "package", "attachments/*")


@slow_cases("form", [quick("solver"), "testing-tool"])
def test_a_single_file_replaces_only_an_unedited_export(tmp_path, form):
    file, out = tiny(tmp_path), tmp_path / "out.py"
    export_file(str(file), form, out, print)
    earlier = out.read_bytes()
    compile(earlier, "out.py", "exec")
    for theirs in (b"print(1)\n", b"# mine\n" + earlier, earlier + b"# mine\n"):
        out.write_bytes(theirs)
        with pytest.raises(InputError, match="will not be overwritten"):
            export_file(str(file), form, out, print)
        assert out.read_bytes() == theirs

    tiny(tmp_path, body=f"{ONCE}; player.tell(12345)")
    write(tmp_path / "solver.py", "print(input())  # 12345\n")
    for ours in (
        earlier.replace(b"\n", b"\r\n"),
        export_file(str(file), form, None, print).encode(),
    ):
        out.write_bytes(ours)
        export_file(str(file), form, out, print)
        assert b"12345" in out.read_bytes()


@slow_cases("name", [quick("rules.py"), "words.txt", "helper.py"])
def test_a_single_file_overwrites_no_part_of_the_problem(tmp_path, name):
    file = tiny(tmp_path, 'wrong_solutions=["broken.py", "gone.py"]')
    write(file, f"{file.read_text()}from . import rules\n")
    texts = {"rules.py": "WORDS = 'words.txt'", "words.txt": "a", "helper.py": "b = 1"}
    for each, text in {**texts, "solver.py": "from .helper import b", "broken.py": "("}.items():
        write(tmp_path / each, text)
    with pytest.raises(InputError, match="will not be overwritten"):
        export_file(str(file), "testing-tool", tmp_path / name, print)
    assert (tmp_path / name).read_text() == texts[name]


def test_source_on_standard_output_is_utf_8(tmp_path, monkeypatch):
    file = tiny(tmp_path)
    write(tmp_path / "solver.py", "# é ≤\n")
    monkeypatch.setenv("PYTHONIOENCODING", "latin-1")
    assert askjury("export", file, "--as", "solver").stdout == "# é ≤\n"


def test_without_latex_the_setter_is_told_what_cms_lacks(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    warnings = []
    files = cms_statement(own_source(str(file := tiny(tmp_path))), file, warnings.append)
    assert len(warnings) == 1 and "compile statement.tex" in warnings[0]
    assert list(files) == ["statement/statement.tex"]


def test_cms_keeps_the_best_of_each_subtask_and_has_time_for_every_run(tmp_path):
    task = export(
        tiny(tmp_path, "passes=2, time_limit=1.5", TWICE.format(1)), "cms", tmp_path / "t"
    )
    settings = yaml.safe_load((task / "task.yaml").read_text())
    assert (settings["score_mode"], settings["time_limit"]) == ("max_subtask", 3)


@pytest.mark.slow
def test_a_problem_may_have_more_sizes_than_a_list_can(tmp_path):
    file = shutil.copytree(GUESS, tmp_path / "mine") / "problem.py"
    write(file, file.read_text().replace("range(1, 1001)", "range(1, 2**64)"))
    tests = contents(export(file, "icpc", tmp_path / "package"), "data/secret/*.in")
    assert max(int(text.split()[0]) for text in tests.values()) == 2**64 - 1


def test_a_jury_that_names_a_file_of_this_machine_is_refused(tmp_path):
    table = write(tmp_path / "table.txt", "")
    with pytest.raises(InputError, match=r"problem.py:7: a package cannot take .*table.txt along"):
        export(tiny(tmp_path, body=f"open({str(table)!r}).close(); {ONCE}"), "icpc", tmp_path / "p")


@pytest.mark.slow
def test_any_name_and_time_limit_make_a_valid_package(tmp_path):
    settings = 'time_limit=1.5, generators={"x=1": lambda n, _: [n, 77]}, groups={"n ≤ 2/.": 5}'
    body = 'test.integer(1, 999); test.group("n ≤ 2/.", n <= 2); player.tell(n); player.expect(n)'
    package = export(tiny(tmp_path, settings, body), "icpc", tmp_path / "package")
    assert all(re.fullmatch(r"\w[\w.-]*", path.name, re.ASCII) for path in package.rglob("*"))
    assert any(package.glob("data/secret/*/*x_1*.in"))
    limits = yaml.safe_load((package / "problem.yaml").read_text())["limits"]
    assert limits["time_limit"] == 1.5 and 1.5 % limits["time_resolution"] == 0
    found = verify(package)
    assert (found.ok, list(found.warnings), found.submissions[0].score) == (True, [], 5)


@slow_cases(
    ("form", "settings", "body", "reason"),
    [
        quick("icpc-legacy", "passes=2", TWICE.format(True), "runs the solution only once"),
        ("icpc", "", TWICE.format(True), "line 8 of problem.py has `restart`, so set `passes`"),
        ("cms", "passes=2", TWICE.format("n > 1"), "accepts after 1 of the 2 runs"),
        ("domjudge", "scored=True", ONCE, "DOMjudge only accepts or rejects"),
        ("icpc", 'groups={"all": 2.5}', ONCE, "only whole points"),
    ],
)
def test_what_a_form_cannot_hold_is_refused(tmp_path, form, settings, body, reason):
    with pytest.raises(InputError, match=reason):
        played_export(tiny(tmp_path, settings, body), form, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_validator_wants_a_legal_and_tidy_test(tmp_path):
    package = export(COOKBOOK / "several-cases", "icpc", tmp_path / "package")
    zipfile.ZipFile(package / "input_validators/validator/source.zip").extractall(tmp_path / "it")

    def code(text):
        command = [sys.executable, "-E", "-S", tmp_path / "it" / "main.py"]
        return subprocess.run(command, input=text, capture_output=True, text=True).returncode

    assert code("1\n2\n2 1\n") == code("adaptive 5\n1\n2\n2 1\n") == 42
    assert code("1\n2\n2 2\n") == code("1 2 2 1\n") == code("2\n2\n2 1\n") == code("") == 43


@pytest.mark.slow
def test_a_jury_takes_along_what_it_needs_and_no_more(tmp_path):
    file = changed("hidden-number", tmp_path / "mine", "solvers=", 'tests=["hard.in"], solvers=')
    write(file.with_name("private.txt"), "")
    write(file.parent / "data" / "words.txt", "")
    write(file.with_name("extra.py"), "open(__file__[:-8] + 'data' + '/' + 'words.txt').close()")
    write(file.with_name("hard.in"), "1234  567")
    write(file, file.read_text() + "from . import extra\n")
    package = export(file, "icpc", tmp_path / "package")
    with zipfile.ZipFile(package / "output_validator/source.zip") as source:
        names = {name for name in source.namelist() if re.fullmatch("jury/.*[^/]", name)}
    assert names == {"jury/__init__.py", "jury/extra.py", "jury/data/words.txt"}
    assert (package / "data/secret/file-hard.in").read_text() == "1234\n567\n"

    file.write_text(file.read_text() + "import click\n")
    run = askjury("export", file, "--as", "icpc", "-o", tmp_path / "other")
    assert (run.returncode, "No module named 'click'" in run.stderr) == (2, True)


@pytest.mark.slow
def test_a_star_import_loads_without_askjury(tmp_path):
    file = tiny(tmp_path)
    write(file, file.read_text().replace("import interactive", "import *"))
    write(file, file.read_text().replace("(test, player)", "(test: Test, player: Player)"))
    assert (played_export(file, "icpc", tmp_path / "package") / "output_validator/run").exists()
