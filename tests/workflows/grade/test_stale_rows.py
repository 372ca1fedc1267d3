"""A row is graded again when anything that was read to make it has changed, and only then."""

import json
import shutil
import subprocess

import pytest

from testbed.contest import CODE
from testbed.support import COMMAND, ROOT, needs, write
from tests.workflows.grade.test_resuming import regraded

HARD = "read n; echo '?'; read x; [ $x = 613 ] && x=1; echo \"! $x\""


def jury(refuses="False", settings="", start=""):
    """A jury of the contest's game, which evaluates `refuses` only after the solution's query."""
    return f"""
import subprocess, sys
from pathlib import Path
import askjury
HERE = Path(__file__)
{start}

@askjury.interactive({settings})
def jury(test, player):
    player.tell(test.size(9, 9))
    x = test.secret.integer(1, 1000)
    player.word("?")
    player.tell(x)
    player.require(not ({refuses}), "refused")
    player.expect("!", x)
"""


def change_makes_it_wrong(contest, file, text, verdict="WA"):
    contest.grade()
    assert contest.verdicts() == ["AC"]
    write(contest.folder / "unrelated.txt", "")
    assert regraded(contest) == []
    write(contest.folder / file, text)
    contest.grade()
    assert contest.verdicts() == [verdict]


@pytest.mark.slow
@pytest.mark.parametrize("problem", ["p/problem.py", "p"])
def test_a_hack_in_a_folder_that_a_setting_names(contest, problem):
    write(contest.folder / "p/problem.py", jury(settings='tests=["../hand"]'))
    write(contest.folder / "hand/a.in", "9 2\n")
    contest.script("hard", HARD)
    contest.submit("hard", problem=problem)
    change_makes_it_wrong(contest, "hand/hack.in", "9 613\n")


LATE_READS = {
    "file": ("int((HERE.parents[1] / 'data/a').read_text())", "data/a"),
    "hidden": ("int((HERE.parent / '.data/a').read_text())", "p/.data/a"),
    "link": ("int(HERE.with_name('link').read_text())", "data/a"),
    "missing": ("(HERE.parents[1] / 'data/b').exists()", "data/b"),
    "listing": ("any((HERE.parents[1] / 'data').glob('b*'))", "data/b"),
    "program": ("int(subprocess.check_output(['cat', HERE.parents[1] / 'data/a']))", "data/a"),
    "library": ("len(Path(__import__('own').__file__).read_text())", "site-packages/own.py"),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", LATE_READS)
def test_what_a_jury_reads_during_a_game(contest, kind):
    refuses, file = LATE_READS[kind]
    start = "sys.path.append(str(HERE.parents[1] / 'site-packages'))"
    write(contest.folder / "p/problem.py", jury(refuses, start=start))
    for name, text in {"data/a": "0", "p/.data/a": "0", "site-packages/own.py": ""}.items():
        write(contest.folder / name, text)
    (contest.folder / "p/link").symlink_to("../data/a")
    contest.submit("AC", problem="p" if kind == "hidden" else "p/problem.py")
    change_makes_it_wrong(contest, file, "1")


@pytest.mark.slow
@pytest.mark.parametrize("refuses", ["AT_START", "'REFUSE' in os.environ"])
def test_a_variable_that_a_jury_reads(contest, monkeypatch, refuses):
    start = "import os; os.getenv('TMPDIR')"
    if refuses == "AT_START":
        start += "; AT_START = os.getenv('REFUSE')"
    write(contest.folder / "p/problem.py", jury(refuses, start=start))
    contest.submit("AC", problem="p")
    contest.grade()
    monkeypatch.setenv("UNRELATED", "1")
    assert contest.verdicts() == ["AC"] and regraded(contest) == []
    monkeypatch.setenv("REFUSE", "1")
    assert regraded(contest) == [0] and contest.verdicts() == ["WA"]


@pytest.mark.slow
@needs("cc")
def test_a_header_outside_a_package(contest):
    shutil.rmtree(folder := contest.folder / "pack/output_validators/echo")
    header = write(contest.folder / "common/code.h", "#define CODE 42\n")
    write(folder / "echo.c", f'#include "{header}"\nint main() {{ return CODE; }}\n')
    contest.script("silent", "")
    contest.submit("silent", problem="pack")
    change_makes_it_wrong(contest, "common/code.h", "#define CODE 43\n")


@pytest.mark.slow
@needs("cc")
def test_a_header_on_the_compilers_search_path(contest, monkeypatch):
    (folder := contest.folder / "include").mkdir()
    monkeypatch.setenv("C_INCLUDE_PATH", str(folder))
    code = """#include <stdio.h>\n#include <d.h>\nint main() { int x; scanf("%d", &x); puts("?");
        fflush(stdout); scanf("%d", &x); printf("! %d\\n", x + D); }"""
    contest.list_rows({"code": code, "language": "c"})
    contest.grade()
    assert contest.verdicts() == ["CE"] and regraded(contest) == []
    write(folder / "d.h", "#define D 0\n")
    change_makes_it_wrong(contest, "include/d.h", "#define D 1\n")


@pytest.mark.slow
def test_another_interpreter(contest, monkeypatch):
    contest.script("tool", 'exec sh "$1"')
    run = json.dumps([str(contest.folder / "tool"), "{source}"])
    table = write(contest.folder / "table.toml", f'[own]\nextensions = [".own"]\nrun = {run}')
    monkeypatch.setenv("ASKJURY_LANGUAGES", str(table))
    contest.list_rows({"code": HARD, "language": "own"})
    change_makes_it_wrong(contest, "tool", "#!/bin/sh\nexit 1", "RE")


@pytest.mark.slow
def test_a_missing_module_is_counted_and_installing_it_is_a_change(contest, monkeypatch):
    (folder := contest.folder / "modules").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(folder))
    row = {"code": f"import not_there; {CODE}", "language": "python"}
    contest.list_rows(row, row, {"solution": "RE"})
    for _ in ("graded", "kept"):
        assert "python3 lacks (not_there): 2\n" in contest.grade().stdout
    write(folder / "not_there.py", "")
    assert regraded(contest) == [0, 1] and contest.verdicts() == ["AC", "AC", "RE"]


@pytest.mark.slow
def test_a_copy_of_the_contest_keeps_its_rows_but_another_build_of_askjury_does_not(
    contest, tmp_path
):
    contest.submit("AC")
    contest.grade()
    copy = shutil.copytree(contest.folder, tmp_path / "copy")
    build = shutil.copytree(ROOT / "src/askjury", copy / "askjury")

    def resumed():
        words = [*COMMAND, "grade", "manifest.jsonl", "--out", "results.jsonl", "--no-sandbox"]
        return subprocess.check_output(words, cwd=copy, text=True)

    assert "Kept from an earlier run: 1" in resumed()
    write(build / "problems/median/statement.md", "Another build of the same version.")
    assert "Replaced, and moved to results.jsonl.replaced: 1" in resumed()
