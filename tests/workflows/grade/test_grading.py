import hashlib
import json
import os
import pty
import shutil
import subprocess

import pytest

from testbed.contest import INTERACTOR, PROBLEM, SOLUTIONS, Contest
from testbed.support import COMMAND, askjury, needs, write


def test_a_row_is_the_judge_document_with_an_id_and_hashes(contest):
    contest.submit("WA")
    contest.grade()
    source = contest.folder / "WA"
    judged = json.loads(askjury("judge", contest.folder / "echo.py", source, "--json").stdout)
    (row,) = contest.rows()
    assert row.pop("source_sha256") == hashlib.sha256(source.read_bytes()).hexdigest()
    assert row.pop("id") == 0 and row.pop("setup_sha256") and row.pop("problem_sha256")
    assert (row.pop("problem_path"), row.pop("inputs")) == (str(contest.folder / "echo.py"), {})
    added = {key: row.pop(key) for key in ("meta", "listed_as", "language", "full_score")}
    assert row.pop("budget_share") is None
    assert added == {"meta": {}, "listed_as": "echo.py", "language": None, "full_score": None}
    assert row.pop("lower_is_better") is False
    for test in row["tests"] + judged["tests"]:
        del test["cpu_s"], test["wall_s"], test["memory_mib"]
    assert row == judged


@pytest.mark.slow
def test_a_mix_of_problems_is_summed_up_by_problem_and_verdict(contest):
    shutil.make_archive(contest.folder / "zipped", "zip", contest.folder / "pack")
    contest.submit("AC", "WA", "RE", "AC")
    contest.submit("AC", "WA", problem="pack")
    contest.submit("AC", problem="zipped.zip")
    contest.script("crash", "exit 1")
    contest.submit("crash", problem="subtrees")
    shown = contest.grade("--fail-fast").stdout
    assert contest.verdicts() == ["AC", "WA", "RE", "AC", "AC", "WA", "AC", "RE"]
    assert [line.split() for line in shown.splitlines()[:6]] == [
        ["problem", "graded", "AC", "WA", "RE"],
        ["echo", "4", "2", "1", "1"],
        ["pack", "2", "1", "1", "0"],
        ["subtrees", "1", "0", "0", "1"],
        ["zipped", "1", "1", "0", "0"],
        ["all", "8", "4", "2", "2"],
    ]


def test_options_reach_the_judge(contest):
    contest.script("spin", "while :; do :; done")
    contest.submit("spin")
    contest.grade("--time-limit", 0.1, "--fail-fast")
    (test,) = contest.rows()[0]["tests"]
    assert test["verdict"] == "TLE" and test["cpu_s"] < 1


@pytest.mark.slow
def test_a_bad_limit_is_refused_before_any_result_is_dropped(contest):
    contest.submit("AC")
    contest.grade()
    assert "positive" in contest.grade("--time-limit", -1, code=2).stderr
    assert contest.verdicts() == ["AC"]


@pytest.mark.slow
def test_a_failure_of_the_jury_is_counted_apart(contest):
    write(contest.folder / "rules.py", "def reply(secret, arguments):\n    return 1 // 0\n")
    contest.submit("AC")
    contest.submit("AC", "WA", problem="pack")
    shown = contest.grade(code=3).stdout
    assert contest.verdicts() == ["JE", "AC", "WA"]
    assert "1 accepted, 1 rejected" in shown and "(JE): 1" in shown


def test_bad_rows_are_reported_by_line_and_the_rest_are_graded(contest):
    def row(**changes):
        return json.dumps({"id": "new", "problem": "echo.py", "solution": "AC"} | changes).encode()

    write(contest.folder / "broken.py", "import askjury\n1 // 0\n")
    write(contest.folder / "notes.txt", "no program")
    (contest.folder / "empty").mkdir()
    bad = {
        b'{"id": ': "not JSON",
        b'{"id": "torn': "not JSON: Unterminated string starting at column 8",
        b"[1]": "expected an object",
        b"[" * 100_000: "too deeply nested",
        b'{"id": "\xff"}': "not UTF-8",
        b'{"id": 1, "problem": "median"}': "`solution` is missing",
        row(id=True): "`id` must be",
        row(id="first"): "taken by line 1",
        row(solution=["sh", "AC"]): "`solution` must be a string",
        row(solution="gone.c"): "gone.c: no such file",
        row(solution="\0\x1b[2J\n"): "\\x1b[2J\\n: no such file",
        row(solution="x" * 300): "too long",
        row(solution="pack"): "not a file",
        row(problem="nothing"): "unknown problem",
        row(problem="broken.py"): "broken.py, line 2: ZeroDivisionError",
        row(id="hollow", problem="empty"): "empty",
        row(id="text", solution="notes.txt"): "notes.txt: no language",
    }
    contest.manifest.write_bytes(b"\n".join([row(id="first"), *bad, row(id="last")]))
    reports = contest.grade("-j", 1, code=2).stderr.splitlines()
    for line, (report, cause) in enumerate(zip(reports, bad.values(), strict=True), 2):
        assert f"manifest.jsonl, line {line}: " in report and cause in report
    assert " --" not in reports[-1]  # Only `judge` can be given a command.
    assert [row["id"] for row in contest.rows()] == ["first", "last"]


def test_a_manifest_as_windows_saves_it(contest):
    contest.submit("AC", "WA")
    text = contest.manifest.read_bytes().replace(b"\n", b"\t\r\n\r\n")
    contest.manifest.write_bytes(b"\xef\xbb\xbf" + text)
    contest.grade()
    assert contest.verdicts() == ["AC", "WA"]


def test_a_manifest_in_utf_16_or_as_an_array_gets_one_line(contest):
    contest.submit("AC", "WA")
    contest.manifest.write_text(contest.manifest.read_text(), "utf-16")
    (line,) = contest.grade(code=2).stderr.splitlines()
    assert line.endswith("it is UTF-16 text; save it as UTF-8") and not contest.out.exists()
    contest.manifest.write_text(json.dumps([{"id": 1}, {"id": 2}], indent=2))
    (line,) = contest.grade(code=2).stderr.splitlines()
    assert "it is an array" in line


@pytest.mark.slow
def test_namesakes_stay_apart_and_a_problem_is_one_by_any_path(contest):
    shutil.copytree(contest.folder / "pack", contest.folder / "other/pack")
    write(contest.folder / "other/pack/data/secret/1.in", "1\n")
    (contest.folder / "link").symlink_to("pack")
    files = []
    for problems in (["pack", "./link/"], ["other/pack"], [str(contest.folder / "pack")]):
        contest.list_rows(*({"solution": "WA", "problem": each} for each in problems))
        files.append(contest.folder / f"{len(files)}.jsonl")
        contest.out = files[-1]
        assert contest.grade().stdout.splitlines()[2] == ""
    groups = json.loads(askjury("summary", *files, "--json").stdout)["groups"]
    assert sorted((each["graded"], each["passed"]) for each in groups) == [(1, 1), (3, 0)]


def test_a_missing_manifest_makes_no_output(contest):
    assert "manifest.jsonl: No such file" in contest.grade(code=2).stderr
    assert not contest.out.exists()


@pytest.mark.slow
@pytest.mark.parametrize(("text", "verdict"), [(SOLUTIONS["AC"], "AC"), ("if then", "CE")])
def test_copies_of_a_source_are_built_once(contest, tmp_path, monkeypatch, text, verdict):
    log = tmp_path / "builds"
    # Slow, so that the other workers want the same build meanwhile.
    build = ["sh", "-c", f'echo >> {log}; sleep 0.5; sh -n "$0"', "{source}"]
    table = f'[shell]\nextensions = [".sh"]\nbuild = {json.dumps(build)}\nrun = "sh {{source}}"'
    monkeypatch.setenv("ASKJURY_LANGUAGES", str(write(tmp_path / "languages.toml", table)))
    contest.submit(*(write(contest.folder / f"{copy}.sh", text).name for copy in range(6)))
    contest.grade("-j", 3)
    assert contest.verdicts() == [verdict] * 6
    assert len({row["message"] for row in contest.rows()}) == 1
    assert log.read_text() == "\n"


def test_a_terminal_gets_a_progress_bar(contest):
    contest.submit("AC", "WA")
    screen, terminal = pty.openpty()
    words = [*COMMAND, "grade", contest.manifest, "--out", contest.out, "--no-sandbox"]
    subprocess.run(words, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    shown = b""
    while b"2/2" not in shown:
        shown += os.read(screen, 4096)
    os.close(screen), os.close(terminal)
    assert b"Grading" in shown and b"1/2" in shown


@pytest.mark.slow
@needs("bwrap", "cc")
def test_by_default_a_submission_sees_neither_tests_nor_neighbours(contest):
    secret = contest.folder / "pack/data/secret/1.in"
    contest.script("peek", f"read n; echo '?'; read _; echo \"! $(cat '{secret}')\"")
    source = (
        '#include <stdio.h>\nint main() { int x; scanf("%d", &x); puts("?"); fflush(stdout);'
        ' scanf("%d", &x); printf("! %d\\n", x); }'
    )
    honest = write(contest.folder / "honest.c", source)
    write(contest.folder / "copycat.c", f'#include "{honest}"\n')
    contest.submit("honest.c", "peek", "copycat.c", problem="pack")
    assert askjury("grade", contest.manifest, "--out", contest.out).returncode == 0
    assert contest.verdicts() == ["AC", "WA", "CE"]
    contest.grade()
    assert contest.verdicts() == ["AC", "AC", "AC"]


def test_without_bubblewrap_it_stops_and_names_the_ways_on(contest):
    contest.submit("AC")
    bare = os.environ | {"PATH": str(contest.folder)}
    done = askjury("grade", contest.manifest, "--out", contest.out, env=bare)
    assert done.returncode == 2 and not contest.out.exists()
    assert "install" in done.stderr and "--no-sandbox" in done.stderr


@pytest.mark.slow
def test_a_packages_time_limit_is_measured_once(contest):
    log = contest.folder / "runs"
    play = "input(); print('?', flush=True); print('!', input())"
    reference = f"print(file=open({str(log)!r}, 'a')); {play}"
    write(contest.folder / "pack/submissions/accepted/reference.py", reference)
    contest.submit("AC", "WA", "AC", problem="pack")
    contest.grade("-j", 3)
    assert contest.verdicts() == ["AC", "WA", "AC"] and log.read_text() == "\n"


@pytest.mark.slow
@needs("cc")
def test_what_a_package_adds_to_a_source_holds_for_it_alone(contest):
    shutil.copytree(contest.folder / "pack", contest.folder / "helpful")
    write(contest.folder / "helpful/include/c/help.h", "int main() { return 1; }\n")
    write(contest.folder / "a.c", '#include "help.h"\n')
    for problem in ("pack", "helpful", "echo.py"):
        contest.submit("a.c", problem=problem)
    contest.grade("-j", 1)
    assert [verdict == "CE" for verdict in contest.verdicts()] == [True, False, True]


@needs("cc")
def test_an_interactor_that_does_not_compile_blames_no_solution(contest):
    (contest.folder / "pack/output_validators/echo/run").unlink()
    write(contest.folder / "pack/output_validators/echo/echo.c", "not C")
    contest.submit("AC", "WA", problem="pack")
    contest.grade("-j", 1, code=3)
    assert contest.verdicts() == ["JE", "JE"]


@pytest.mark.slow
def test_each_of_many_zips_is_unpacked_once_though_rows_go_by_team(contest):
    log = contest.folder / "tests played"
    noting = INTERACTOR.replace("\n", f"\necho \"$1\" >> '{log}'\n", 1)
    write(contest.folder / "pack/output_validators/echo/run", noting)
    for number in range(17):
        write(contest.folder / "pack/number", str(number))
        shutil.make_archive(contest.folder / str(number), "zip", contest.folder / "pack")
    for solution in ("AC", "WA"):
        for number in range(17):
            contest.submit(solution, problem=f"{number}.zip")
    contest.grade("-j", 1)
    assert contest.verdicts() == ["AC"] * 17 + ["WA"] * 17
    assert len(set(log.read_text().splitlines())) == 17


@pytest.mark.slow
def test_a_problem_that_crashes_or_has_classes_of_its_own_stops_nothing(tmp_path):
    own = """
from collections import namedtuple
from dataclasses import replace
Box = namedtuple("Box", "number")
problem = replace(
    problem,
    read_secret=lambda tokens, n: Box(tokens.integer("it", 1, 9)),
    list_secrets=LISTED,
    suite=(),
    adaptive=True,
)"""
    contest = Contest(tmp_path)
    for name, listed in {"boxes": "lambda n: [Box(1), Box(2)]", "crash": "lambda n: 1 / 0"}.items():
        write(tmp_path / f"{name}.py", PROBLEM + own.replace("LISTED", listed))
    contest.script("guess", "echo '! 1'")
    contest.submit("guess", problem="crash.py")
    contest.submit("guess", problem="boxes.py")
    contest.grade(code=3)
    assert contest.verdicts() == ["JE", "WA"]
    assert contest.rows()[1]["tests"][-1]["rival"] == [2]


def test_a_bare_interactor_is_refused_with_a_remedy_that_grade_has(contest):
    contest.submit("AC", problem="pack/output_validators/echo/run")
    assert "an interactor needs a package" in contest.grade(code=2).stderr
