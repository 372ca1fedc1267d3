"""The config.yaml layout of Frontier-CS and LiveCodeBench Pro."""

import pytest

import askjury
from askjury.sources.opening import open_source
from testbed.making import from_windows, judge, make, refusal, verdicts
from testbed.support import needs, quick, slow_cases, write

# It says its input as its verdict, with its answer as the exit code.
INTERACTOR = """import sys
sys.stdin.read()
print(open(sys.argv[1]).read(), file=sys.stderr)
sys.exit(int(open(sys.argv[3]).read() or 0))
"""
CONFIG = """type: interactive
interactor: jury.py
time: 1s
memory: 512m
subtasks:
  - score: 100
    n_cases: 1
"""
FILES = {"config.yaml": CONFIG, "jury.py": INTERACTOR, "testdata/1.in": "ok"}


@pytest.fixture
def package(tmp_path):
    return lambda changes: make(tmp_path / "p", FILES | changes)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("said", "code", "verdict", "score"),
    [
        ("ok Ratio: 0.5", 0, "WA", 75),
        ("points 31 Ratio: 0.2500, RatioUnbounded: 3.0", 7, "WA", 62.5),
        ("points 1 Ratio: 1.0000", 7, "AC", 100),
        ("ok", 0, "AC", 100),
        ("points 0.5", 7, "WA", 50),
        ("points 31", 7, "WA", 50),
        ("points 1 Ratio: 0.0000", 7, "WA", 50),
        ("Ratio: .5\npoints 1 Ratio: 1.0", 7, "WA", 75),
        ("wrong answer Ratio: 0.5", 1, "WA", 75),
        ("wrong answer", 1, "WA", 50),
        ("FAIL Ratio: 1.0", 3, "JE", None),
    ],
)
def test_the_score_is_the_mean_of_the_first_ratios(package, said, code, verdict, score):
    files = {"testdata/2.in": said, "testdata/2.ans": str(code)}
    result = judge(package(files | {"config.yaml": CONFIG.replace("n_cases: 1", "n_cases: 2")}))
    assert (result.verdict, result.score) == (verdict, score)


def test_a_solution_that_crashes_after_the_game_loses_its_ratio(package):
    jury = "import sys; print('ok Ratio: 0.5', file=sys.stderr)"
    result = judge(package({"jury.py": jury}), "cat; sleep 0.1; exit 1")
    assert (result.verdict, result.score) == ("RE", 0)


@needs("cc")
def test_online_judge_is_not_defined(package, tmp_path):
    source = "#ifndef ONLINE_JUDGE\nint main(void) { return 1; }\n#endif\n"
    assert askjury.judge(package({}), write(tmp_path / "a.c", source)).verdict == "RE"


def test_only_listed_tests_count(tmp_path):
    config = CONFIG.replace("n_cases: 1", "cases: [{input: z.txt, output: z.expected}]")
    config = config.replace("score: 100\n    ", "")
    files = FILES | {"config.yaml": config, "testdata/z.txt": "", "testdata/z.expected": "1"}
    root = make(tmp_path / "a b", from_windows(files))
    assert verdicts(judge(root)) == {"z.txt": "WA"}
    with open_source(root) as opened:
        assert list(opened.unjudged()) == ["testdata/1.in is ignored, as no subtask lists it"]


def test_with_no_list_all_tests_count_by_number(package):
    files = {"testdata/10.in": "", "testdata/2.in": "", "testdata/2.out": "2"}
    result = judge(package(files | {"config.yaml": CONFIG.partition("subtasks")[0]}))
    assert list(verdicts(result).items()) == [("1", "AC"), ("2", "PE"), ("10", "AC")]


@pytest.mark.slow
@pytest.mark.parametrize("time", ["50ms", "0.05 s"])
def test_the_time_limit(package, time):
    result = judge(package({"config.yaml": CONFIG.replace("1s", time)}), "while :; do :; done")
    assert "over the time limit of 0.05 s" in result.message


@slow_cases(
    ("old", "new", "start"),
    [
        quick("interactive", "default", "p/config.yaml: `type` must be `interactive`"),
        ("1s", "1000", "p/config.yaml: `time` must be a positive number and a unit"),
        ("512m", "0m", "p/config.yaml: `memory` must be a positive number and a unit"),
        ("n_cases: 1", "n_cases: 2", "p/config.yaml: `subtasks.n_cases` counts"),
        ("n_cases: 1", "n_cases: 1\n  - time: 2s", "p/config.yaml: `subtasks` have different"),
        ("n_cases: 1", "n_cases: 1\n    type: min", "p/config.yaml: `subtasks.type` is unknown"),
        ("time: 1s", "scoring: best", "p/config.yaml: `scoring` is unknown"),
        ("n_cases: 1", "cases: [{input: 1.in}, {input: 2.in}]", "p/config.yaml: `subtasks` may be"),
        ("jury.py", "gone.cc", "p/gone.cc: no such file"),
    ],
)
def test_a_broken_package(package, old, new, start):
    assert refusal(package({"config.yaml": CONFIG.replace(old, new)})).startswith(start)
