"""Hydro's problems, in each of their layouts."""

import pytest

import askjury
from askjury.sources.opening import open_source
from testbed.making import from_windows, judge, make, refusal, verdicts, zipped
from testbed.support import needs, quick, slow_cases, write

# It says its input as its verdict.
JURY = '#!/bin/sh\ncat >/dev/null; cat "$1" >&2\n'
HEAD = "type: interactive\ninteractor: jury\n"
SAID = {"a": "ok fine", "b": "ok fine", "half": "points 0.5 so so", "bad": "wrong answer no"}
TESTS = {f"{name}.in": said for name, said in SAID.items()}


def subtask(tests, **keys):
    cases = [{"input": f"{name}.in"} for name in tests.split()]
    return {key.rstrip("_"): value for key, value in keys.items()} | {"cases": cases}


@pytest.fixture
def package(tmp_path):
    def build(config, files=TESTS, jury=JURY):
        root = make(tmp_path / "p", {"config.yaml": HEAD + config, "jury": jury} | files)
        (root / "jury").chmod(0o755)
        return root

    return build


@slow_cases(
    ("subtasks", "score"),
    [
        quick([subtask("a", score=30), subtask("b bad", score=70, type="min")], 30),
        ([subtask("a half", score=31)], 15),
        ([subtask("bad half", score=40, type="max")], 20),
        ([subtask("a b bad", score=100, type="sum")], 66),
        ([subtask("a", score=11), subtask("bad"), subtask("a")], 56),
        ([subtask("half", score=20), subtask("a", if_=[1]), subtask("b", if_=[2])], 10),
        ([subtask("a", id=7, score=60, if_=[5]), subtask("b", id=5, score=40)], 100),
    ],
)
def test_subtasks_score_by_their_type_and_needs(package, subtasks, score):
    assert judge(package(f"subtasks: {subtasks}")).score == score


@slow_cases(
    ("said", "verdict", "score"),
    [
        quick("points 100 all", "AC", 100),
        ("points 1 all", "AC", 100),
        ("points 37 some", "WA", 37),
        ("partially correct (100) all", "WA", 100),
        ("wrong output format no", "PE", 0),
        ("wrong answer score(12) near", "WA", 12),
        ("ok fine\nstatus(2) score(0)", "WA", 0),
        ("asked 3\nok fine", "JE", None),
        ("FAIL broken", "JE", None),
        ("", "JE", None),
    ],
)
def test_the_start_of_the_message_decides(package, said, verdict, score):
    result = judge(package("cases: [{input: a.in}]", {"a.in": said}))
    assert (result.verdict, result.score) == (verdict, score)


def test_a_subtask_with_no_points_left_is_not_played(package):
    subtasks = [subtask("bad", score=0), subtask("a", score=100, if_=[1])]
    result = judge(package(f"subtasks: {subtasks}"))
    assert (verdicts(result), result.score) == ({"a": "AC"}, 100)


def test_a_solution_that_crashes_after_the_game_loses_its_points(package):
    root = package("cases: [{input: half.in}]", jury=JURY.replace("cat >/dev/null;", ""))
    result = judge(root, "cat; sleep 0.1; exit 1")
    assert (result.verdict, result.score) == ("RE", 0)


def test_tests_are_found_by_their_names(package):
    said = {"1-2": "ok ", "1-10": "ok ", "2-1": "ok ", "2-2": "wrong answer "}
    files = {f"{name}.in": text for name, text in said.items()} | {f"{n}.out": "" for n in said}
    root = package("subtasks: [{id: 1, score: 15}]", files | {"9.in": ""})
    result = judge(root)
    assert (list(verdicts(result)), result.score) == (list(said), 15)
    with open_source(root) as opened:
        assert list(opened.unjudged()) == ["9.in is ignored, as no subtask with points has it"]
        assert opened.full_score() == 100


def test_the_interactor_has_its_extra_files_and_the_number_of_its_test(package):
    jury = '#!/bin/sh\necho "$(cat word) $HYDRO_TESTCASE" >&2'
    root = package(
        "judge_extra_files: [word]\ncases: [{input: a.in}]", TESTS | {"word": "ok"}, jury
    )
    assert judge(root, "true").tests[0].message == "ok 1"


@slow_cases("home", [quick(""), "testdata/"], ids=["config above the tests", "export"])
def test_the_other_layouts(tmp_path, home):
    subtasks = [subtask("a", score=30, type="min"), subtask("b bad", score=70)]
    files = {f"testdata/{name}": text for name, text in TESTS.items()}
    files[f"{home}config.yaml"] = (
        f"{HEAD.replace('jury', 'jury.py')}time: 1500\nsubtasks: {subtasks}"
    )
    files[f"{home}jury.py"] = "import sys; sys.stderr.write(open(sys.argv[1]).read())"
    if home:
        files |= {"problem.yaml": "pid: P7\ntitle: Seven\ntag: []\n", "problem_zh.md": "Say it.\n"}
    archive = zipped(tmp_path / "a b.zip", from_windows(files), "7/")
    assert judge(archive, "true").score == 30
    with open_source(archive) as opened:
        assert opened.limits.cpu_s == 1.5
        assert (opened.title, opened.statement()) == (("Seven", "Say it.\n") if home else ("", ""))


@pytest.mark.slow
@needs("cc")
def test_what_depends_on_the_language(package, tmp_path):
    config = "time: 50ms\ntime_limit_rate: {py.py3: 3}\nuser_extra_files: [a.h]\nlangs: [c, py.py3]"
    root = package(
        f"{config}\ncases: [{{input: a.in}}]",
        TESTS | {"a.h": "#ifndef ONLINE_JUDGE\n#define EVER ;;\n#endif\n"},
    )
    python = write(tmp_path / "a.py", "while 1: pass")
    c = write(tmp_path / "a.c", '#include "a.h"\nint main(void) { for (EVER); }')
    assert "time limit of 0.15 s" in askjury.judge(root, python).message
    assert "time limit of 0.05 s" in askjury.judge(root, c).message
    refused = askjury.judge(package("langs: [cc]\ncases: [{input: a.in}]"), python)
    assert (refused.verdict, refused.message) == ("CE", "a.py: the problem allows only cc")


@slow_cases(
    ("config", "cause"),
    [
        quick(f"subtasks: {[subtask('a', type='mul')]}", "`subtasks.type` is `mul`"),
        (f"subtasks: {[subtask('a', depends=[1])]}", "`subtasks.depends` is unknown"),
        (f"subtasks: {[subtask('a'), subtask('b', if_=[0])]}", "`subtasks.if` names 0"),
        (f"subtasks: {[subtask('a'), subtask('')]}", "give no tests to subtask 2"),
        ("cases: [{input: a.in, weight: 2}]", "`cases.weight` is unknown"),
        ("cases: [{input: a.in, output: a.out}]", "a.out: no such file"),
        ("cases: [{input: a.in}]\nmulti_pass: 2", "`multi_pass` is unknown here, or not supported"),
        ("cases: [{input: a.in}]\nuser_extra_files: [compile.sh]", "may only be headers"),
        ("", "there are no tests"),
    ],
)
def test_a_config_that_is_not_understood(package, config, cause):
    assert cause in refusal(package(config))
