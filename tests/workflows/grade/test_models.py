"""What an evaluator needs: code in the manifest, `meta`, scores, repeats, and `askjury.grade`."""

import json
import subprocess
import sys

import psutil
import pytest

import askjury
from askjury.sources.opening import open_source
from testbed import making
from testbed.contest import CODE, is_alive, wait_until
from testbed.support import COOKBOOK, needs, quick, slow_cases, write
from tests.sources import test_config_yaml, test_olympiad, test_polygon, test_scoring
from tests.test_examples import blocks

SCORED = """import askjury

@askjury.interactive(groups={"all": 40})
def jury(test, player):
    test.size(9, 9)
    player.tell(test.secret.integer(1, 10**6))
    player.score(player.integer(1, 4) / 4)
"""


def python(code, **more):
    return {"code": code, "language": "python"} | more


def graded(contest, **options):
    return askjury.grade(
        contest.manifest, sandbox=False, **{"jobs": 1, "out": contest.out} | options
    )


def test_code_is_graded_and_other_keys_are_kept(contest):
    write(contest.folder / "a.py", CODE)
    contest.list_rows(
        python(CODE, model="a", sampling={"t": float("nan")}, solution=None),
        {"code": "", "language": ".PY"},
        python("```python\n\ud800\0"),
        {"solution": "a.py", "language": "English", "code": "T17"},
    )
    said = []
    results = list(graded(contest, warn=said.append))
    assert [each.to_json() for each in results] == contest.rows()
    assert [each.verdict for each in results] == ["AC", "PE", "CE", "AC"]
    assert [each.budget_share for each in results] == [1, None, None, 1]
    assert results[0].meta == {"model": "a", "sampling": {"t": None}}
    assert results[3].meta == {"language": "English", "code": "T17"}
    assert results[0].source_sha256 == results[3].source_sha256
    assert {each.language for each in results} == {"python"}
    assert len(said) == 1 and "line 4: where a row has both" in said[0]


def test_a_message_does_not_name_the_copy_in_the_cache(contest, monkeypatch):
    table = """
        mainless = {extensions = [".a"], build = "true", run = "true {class}"}
        absent = {extensions = [".b"], build = "no-such-compiler", run = "true"}
    """
    monkeypatch.setenv("ASKJURY_LANGUAGES", str(write(contest.folder / "languages.toml", table)))
    contest.list_rows(*({"code": "", "language": name} for name in ("mainless", "absent")))
    said = []
    (result,) = graded(contest, warn=said.append)
    assert result.message.startswith("solution.a: no class has")
    assert len(said) == 1 and said[0].endswith("is not executable; the source needs it")


def test_an_empty_cell_of_a_table_is_no_code(contest):
    contest.list_rows({"solution": "AC", "code": None, "language": float("nan")})
    assert [each.verdict for each in graded(contest, warn=pytest.fail)] == ["AC"]


@pytest.mark.slow
@needs("javac", "bwrap")
def test_a_java_class_may_have_any_name(contest):
    code = """package my.own; public class Answer { public static void main(String[] a) {
        var in = new java.util.Scanner(System.in); in.next();
        System.out.println("?"); System.out.println("! " + in.next()); } }"""
    contest.list_rows({"code": code, "language": "Java", "problem": "pack"})
    assert [each.verdict for each in askjury.grade(contest.manifest, time_limit=20)] == ["AC"]


def test_bad_rows_from_python_are_reported_by_number(contest, monkeypatch, capsys):
    monkeypatch.chdir(contest.folder)
    deep = json.loads("[" * 60 + "]" * 60)
    bad = [
        ({"code": CODE}, "`language` is missing"),
        (python(None), "`code` must be a string"),
        (python(CODE, language="cobol\x1b"), "`cobol\\x1b`; choose from c, cpp, python"),
        (python(CODE, when=object()), "type object"),
        (python(CODE, deep=deep), "too deeply nested"),
        (python(" " * (16 << 20)), "limit of 16 MiB"),
    ]
    rows = [row for row, _ in bad] + [{"solution": contest.folder / "AC"}]
    rows = ({"id": id, "problem": "pack"} | row for id, row in enumerate(rows))
    assert [each.id for each in askjury.grade(rows, sandbox=False)] == [6]
    said = capsys.readouterr().err.splitlines()
    for number, (line, (_, cause)) in enumerate(zip(said, bad, strict=True), 1):
        assert line.startswith(f"askjury: row {number}: ") and cause in line
    with pytest.raises(askjury.InputError, match="repeats"):
        askjury.grade([], repeat=0)


@pytest.mark.slow
def test_a_line_that_is_too_long_stops_nothing(contest):
    contest.list_rows({"solution": "AC"}, python("#" * (17 << 20)), {"solution": "WA"})
    assert "line 2: longer than" in contest.grade(code=2).stderr
    assert contest.verdicts() == ["AC", "WA"]


def test_other_meta_is_written_without_grading_again(contest):
    log = contest.folder / "games"
    contest.script("notes", f"echo >> '{log}'")
    contest.list_rows({"solution": "notes", "problem": "pack", "model": "a", "best": 1})
    (before,) = graded(contest)
    for meta in ({"model": "b", "best": 1}, {"model": "b", "best": True}, {}):
        contest.list_rows({"solution": "notes", "problem": "./pack"} | meta)
        (after,) = graded(contest)
        expected = before.to_json() | {"meta": meta, "listed_as": "./pack"}
        assert contest.lines() == [json.dumps(expected).encode() + b"\n"]
        assert after.to_json() == expected
    assert log.read_text() == "\n" and not contest.replaced()


@pytest.mark.slow
def test_a_run_that_the_jury_failed_is_a_failed_run(contest):
    files = icpc(test_scoring.MODERN, "data/secret/test_group.yaml", "max_score: 40")
    jury = 'read said; [ "$said" = 1 ] || exit 1; echo 40 > score.txt'
    making.make(contest.folder / "scored", files | {"data/secret/1.in": jury})
    log = contest.folder / "games"
    contest.script("learns", f"echo >> '{log}'; wc -l < '{log}'")
    contest.submit("learns", problem="scored")
    assert " 20.00 " in contest.grade("--time-limit", 9, "--repeat", 2, code=3).stdout
    repeats = contest.rows()[0]["repeats"]
    assert (repeats["pass_rate"], repeats["counted"], repeats["scores"]["mean"]) == (0.5, 1, 20)


GUEST = """
import gc, os, resource, signal, sys, warnings
import askjury

def state():
    limits = [resource.getrlimit(getattr(resource, n)) for n in dir(resource) if "RLIMIT_" in n]
    streams = [(sys.stdin, sys.stdout, sys.stderr), [os.fstat(fd).st_ino for fd in range(3)]]
    memory = sys.getrecursionlimit(), gc.get_threshold(), gc.get_freeze_count(), sorted(sys.path)
    problems = [name for name in sys.modules if "_askjury_problem" in name]
    others = dict(os.environ), os.stat, [*warnings.filters], signal.getsignal(signal.SIGINT)
    return limits, streams, memory, problems, others, len(os.listdir("/dev/fd"))

before = state()
for _ in range(2):
    for result in askjury.grade("manifest.jsonl", out="results.jsonl", sandbox=False):
        assert state()[:-1] == before[:-1]
    assert state() == before
"""


@pytest.mark.slow
def test_the_callers_process_is_left_as_it_was(contest):
    contest.list_rows(python(CODE), {"solution": "WA", "problem": "pack"})
    done = subprocess.run([sys.executable, "-c", GUEST], cwd=contest.folder, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert contest.verdicts() == ["AC", "WA"]


@pytest.mark.slow
def test_scores_and_repeats(contest):
    files = icpc(test_scoring.MODERN, "data/secret/test_group.yaml", "max_score: 40")
    jury = 'read said || exit 43; echo "$said" > score.txt'
    making.make(contest.folder / "scored", files | {"data/secret/1.in": jury})
    codes = ("print(40)", "print(10)", "def", "")
    contest.list_rows(*(python(code, problem="scored") for code in codes))
    shown = contest.grade("--time-limit", 9).stdout
    assert shown.splitlines()[:2] == [
        "problem  graded  AC  WA  CE  full score  mean score  % of full",
        "scored        4   2   1   1           1       12.50      31.25",
    ]
    assert "less than the full score: 1" in shown
    before = contest.lines()
    assert len(list(graded(contest, time_limit=9))) == 4 and contest.lines() == before
    log = contest.folder / "games"
    contest.script("learns", f"echo >> '{log}'; wc -l < '{log}'")
    contest.list_rows({"solution": "learns", "problem": "scored"})
    (result,) = graded(contest, time_limit=9, repeat=6)
    assert [run.score for run in result.repeats.runs] == [1, 2, 3, 4, 5, 6]
    shown = contest.grade("--time-limit", 9, "--repeat", 6).stdout
    assert " 3.50 " in shown and "earlier run: 1" in shown
    (kept,) = graded(contest, time_limit=9, repeat=6)
    assert kept.repeats == result.repeats and kept.to_json() == result.to_json()


def icpc(settings, file, text):
    files = {"problem.yaml": settings, "output_validator/run": test_scoring.OBEYS}
    return files | {"data/secret/1.in": "", file: text}


def olympiad(scoring):
    settings = test_olympiad.LIMITS + f"n_input: 2\n{scoring}"
    return test_olympiad.TASK | {"task.yaml": settings, "input/input1.txt": "4\n"}


def polygon(first, second):
    text = test_polygon.XML.replace('method="manual"', first).replace('method="generated"', second)
    return test_polygon.FULL | {"problem.xml": text}


@slow_cases(
    ("files", "best"),
    [
        quick(icpc(test_scoring.MODERN, "data/secret/test_group.yaml", "max_score: 60"), 60),
        (icpc(test_scoring.MODERN, "data/secret/test_group.yaml", "max_score: unbounded"), None),
        (icpc(test_scoring.LEGACY, "data/testdata.yaml", "range: 0 25"), 25),
        (making.ICPC, None),
        (polygon('points="30"', 'points="20.5"'), 50.5),
        (polygon("", ""), None),
        (test_config_yaml.FILES, 100),
        (olympiad(""), 100),
        (olympiad("total_value: 35"), 35),
        (olympiad("score_type: Sum\nscore_type_parameters: 2.5"), 5),
        (olympiad("score_type: GroupMin\nscore_type_parameters: [[7, 1], [13, 1]]"), 20),
        ({"problem.py": SCORED}, 40),
        ({"problem.py": SCORED.replace('groups={"all": 40}', "scored=True")}, 100),
        ({"problem.py": (COOKBOOK / "hidden-number/problem.py").read_text()}, None),
    ],
)
def test_the_full_score_of_each_kind_of_problem(tmp_path, files, best):
    with open_source(
        making.make(tmp_path / "p", {"solver.py": "", "bug.py": ""} | files)
    ) as source:
        assert source.full_score() == best


def endless(contest):
    """The second submission never ends, and the first ends only after that one has begun."""
    begun = contest.folder / "begun"
    contest.script("first", f"until [ -s '{begun}' ]; do sleep 0.02; done")
    contest.script("endless", f"sleep 600 & echo $! > '{begun}'; wait")
    contest.submit("first", "endless", "AC", problem="pack")
    return begun


def test_a_caller_who_stops_halfway_leaves_nothing_running_and_loses_nothing(contest):
    endless(contest)
    before = set(psutil.Process().children(recursive=True))
    for result in graded(contest, jobs=2, time_limit=600):
        rows = [result.to_json()]
        started = set(psutil.Process().children(recursive=True)) - before
        with pytest.raises(askjury.InputError, match="is writing to it"):
            next(graded(contest))
        break
    assert len(started) >= 4 and not any(map(is_alive, started))
    assert contest.rows() == rows == [next(graded(contest, time_limit=600)).to_json()]


@pytest.mark.slow
def test_a_program_that_ends_halfway_leaves_nothing_running(contest):
    begun = endless(contest)
    program = (
        "import askjury; kept = askjury.grade('manifest.jsonl', out='results.jsonl', sandbox=False,"
        " jobs=2, time_limit=600); next(kept)"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=contest.folder, capture_output=True)
    assert (done.returncode, done.stderr, len(contest.rows())) == (0, b"", 1)
    wait_until(lambda: not psutil.pid_exists(int(begun.read_text())))


@pytest.mark.slow
@needs("bwrap")
def test_the_first_example_of_the_docs(tmp_path):
    script, shown = (blocks("docs/grade.md", language)[0] for language in ("sh", "text"))
    done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.endswith(shown), done.stdout + done.stderr


def test_a_memory_limit_may_be_a_float_that_is_whole(contest):
    contest.submit("AC")
    assert [each.verdict for each in graded(contest, memory_limit=256.0)] == ["AC"]
    rows = contest.lines()
    contest.grade("--memory-limit", 256)
    assert (contest.lines(), contest.replaced()) == (rows, [])
    with pytest.raises(askjury.InputError, match="whole number of MiB"):
        graded(contest, memory_limit=100.5)


@pytest.mark.slow
def test_a_row_may_have_its_own_seed(contest):
    write(contest.folder / "scored.py", SCORED)
    code = "print(int(input()) % 4 + 1)"

    def scores(*seeds, **options):
        contest.list_rows(*(python(code, problem="scored.py", seed=seed) for seed in seeds))
        results = sorted(graded(contest, warn=said.append, **options), key=lambda each: each.id)
        return [[test.score for test in each.tests] for each in results]

    said = []
    first, second, usual = scores(1, 2.0, None, "x", seed=2)
    assert first != second == usual and "`seed` must be an integer" in said[0]
    assert scores(2, 1, None, seed=2) == [second, first, usual]
    assert len({row["setup_sha256"] for row in contest.rows()}) == 1  # `summary` sees no mix.
