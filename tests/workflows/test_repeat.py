"""`--repeat`. A solution that counts its games in a file stands for a randomised one."""

import json
import shlex

import pytest

import askjury
from askjury.judging.options import Options
from askjury.sources.opening import open_source
from askjury.workflows.judge import judge_solution, judge_suite
from testbed import support
from testbed.support import quick, slow_cases, write
from tests.workflows import kinds

SCORED = """import askjury

@askjury.interactive(scored=True)
def jury(test, player):
    test.size(1, 9)
    said = player.integer(0, 100)
    assert said != 13
    player.require(said, "nothing")
    player.score(said / 100)
"""


def counting(folder):
    """Code that sets `game` to 1, 2, 3 and so on."""
    return f"with open({str(folder / 'count')!r}, 'a') as f: f.write('.'); game = f.tell()\n"


@pytest.fixture
def saying(tmp_path):
    """Judges a solution that says these numbers in turn, each of which is its score."""

    def judge(*numbers, **options):
        solution = write(tmp_path / "a.py", f"{counting(tmp_path)}print({numbers}[game - 1])")
        problem, test = write(tmp_path / "scored.py", SCORED), write(tmp_path / "1.in", "1\n")
        return askjury.judge(problem, solution, tests=[test], repeat=len(numbers), **options)

    return judge


@slow_cases("kind", kinds.KINDS, quick=["problem"])
def test_any_failure_gives_its_verdict(kind, tmp_path):
    write(tmp_path / "a.py", counting(tmp_path) + kinds.slipping_if("game == 3"))
    words = [*kinds.written(kind, tmp_path), "a.py", "--test", "1.in", "--repeat", 4, "--json"]
    run = support.askjury("judge", *words, cwd=tmp_path)
    found = json.loads(run.stdout)
    assert (run.returncode, found["verdict"], found["tests"][0]["verdict"]) == (1, "WA", "WA")
    repeats = found["repeats"]
    assert (repeats["passed"], repeats["counted"], repeats["pass_rate"]) == (3, 4, 0.75)
    assert repeats["runs"][repeats["shown"]] == {"seed": None, "verdict": "WA", "score": None}
    failure = {"verdict": "WA", "count": 1, "seed": None, "message": found["message"]}
    assert repeats["tests"][0]["failures"] == [failure]


def test_the_spread_of_scores(saying):
    result = saying(20, 90, 40)
    spread = result.repeats.tests[0].scores
    assert (result.verdict, result.tests[0].score, result.repeats.pass_rate) == ("AC", 0.2, 1)
    assert (spread.min, spread.median, spread.mean, spread.max) == (0.2, 0.4, 0.5, 0.9)
    assert spread.stdev == pytest.approx(0.13**0.5)


def test_the_spread_of_a_whole_suites_scores(tmp_path):
    problem, solution = write(tmp_path / "s.py", SCORED), write(tmp_path / "a.sh", "echo 50")
    result = askjury.judge(problem, ["sh", str(solution)], repeat=2)
    assert result.repeats.scores.min == result.repeats.scores.max == result.score > 0
    assert [run.seed for run in result.repeats.runs] == [0, 1]


def test_a_fault_of_the_jury_is_not_counted(saying):
    result = saying(50, 13, 70)
    repeats = result.repeats
    assert (result.verdict, repeats.passed, repeats.counted, repeats.pass_rate) == ("JE", 2, 2, 1)
    assert repeats.tests[0].scores.min == 0.5


def test_a_fault_of_the_jury_hides_no_failure(saying):
    result = saying(13, 0, 50)
    assert (result.verdict, result.repeats.shown, result.repeats.pass_rate) == ("WA", 1, 0.5)


def test_nothing_but_faults_gives_no_rate(saying):
    assert saying(13, 13).repeats.pass_rate is None


def test_fail_fast_ends_the_repeats(saying):
    assert [run.verdict for run in saying(5, 0, 5, fail_fast=True).repeats.runs] == ["AC", "WA"]


def test_each_run_keeps_its_transcripts(saying, tmp_path):
    saying(5, 6, transcripts=tmp_path / "games")
    saved = [(tmp_path / f"games/run-{run}/1.interaction").read_text() for run in (1, 2)]
    assert saved == [">5\n", ">6\n"]


def test_a_report_gets_the_games_of_the_run_that_is_shown(tmp_path):
    solution = write(tmp_path / "a.py", f"{counting(tmp_path)}print([5, 13, 0, 6][game - 1])")
    options, records = Options(tests=[write(tmp_path / "1.in", "1\n")], repeat=4), []
    with open_source(write(tmp_path / "s.py", SCORED), options) as source:
        judge_solution(source, solution, report=records)
    assert [record.transcript.data for record in records] == [b">0\n"]


@slow_cases("kind", kinds.OWN, quick=["problem"])
def test_seeds_are_fresh_and_the_command_has_the_right_one(kind, tmp_path):
    (problem,) = kinds.written(kind, tmp_path)
    with open_source(tmp_path / problem) as source:
        name = [name for name in source.suite(False) if "random" in name][-1]
    tell = "import sys; print(low, file=sys.stderr)\n"
    solution = write(tmp_path / "a.py", kinds.RIGHT + tell)
    secrets = [
        askjury.judge(tmp_path / problem, solution, only=[name], seed=seed).tests[0].stderr
        for seed in (5, 6, 7)
    ]
    assert len(set(secrets)) == 3
    write(solution, kinds.slipping_if(f"-(low == {secrets[1]})"))
    words = ["judge", problem, "a.py", "--only", name, "--seed", 5, "--repeat", 3]
    shown = support.askjury(*words, cwd=tmp_path).stdout
    assert "2 of 3 runs passed (66.6%)" in shown and "Run 2 of 3, with seed 6" in shown
    command = f"askjury judge {problem} a.py --seed 6 --only {name}"
    assert shown.count(command) == 2
    assert support.askjury(*shlex.split(command)[1:], cwd=tmp_path).returncode == 1


def test_a_suite_is_built_once_and_repeated_for_any_caller(tmp_path):
    builds = []
    with open_source(tmp_path / kinds.written("icpc", tmp_path)[0], Options(repeat=3)) as source:
        build = lambda: builds.append(1) or source.program(None)  # noqa: E731
        result = judge_suite(source, build, strict=False, fail_fast=False)
    assert (result.repeats.passed, len(builds)) == (3, 1)


@slow_cases("repeat", [quick(0), -1, 1.5])
def test_a_bad_count_is_refused(repeat):
    with pytest.raises(askjury.InputError, match="repeats"):
        askjury.judge("median", repeat=repeat)
