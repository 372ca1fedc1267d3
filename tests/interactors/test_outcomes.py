"""Reading a verdict, a score and a reason from how an interactor ends."""

import pytest

import askjury
from testbed.support import write

LONG = "x" * 200_000


@pytest.fixture
def run(tmp_path):
    def script(name, text):
        path = write(tmp_path / name, f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)
        return path

    def judge(jury, said="", solution="true", style="testlib", checker=None):
        """What is said is the test's input."""
        tests = [write(tmp_path / "1.in", said)]
        options = {"style": style, "tests": tests, "checker": checker and script("check", checker)}
        return askjury.judge(script("jury", jury), ["sh", "-c", solution], **options)

    return judge


@pytest.mark.parametrize("speaker", ["interactor", "checker"])
@pytest.mark.parametrize(
    ("said", "code", "verdict", "score"),
    [
        ("", 0, "AC", None),
        ("wrong answer no", 1, "WA", None),
        ("wrong output format no", 2, "PE", None),
        ("unexpected eof no", 8, "PE", None),
        ("points 12.5 good", 7, "AC", 12.5),
        ("points 0 bad", 7, "WA", 0),
        ("points nan", 7, "JE", None),
        ("points points_info=7 fine", 7, "JE", None),
        ("partially correct (3) so so", 3, "AC", 3),
        ("partially correct (30) so so", 80, "AC", 30),
        # A rejection, and yet exit code 0.
        ("WA", 0, "JE", None),
        ("OK\n0", 0, "JE", None),
        ("asked 3\nVerdict: Wrong Answer", 0, "JE", None),
        ("wrong guess, go on\nWA so far\nok found", 0, "AC", None),
        # Debugging text with no line end.
        ("q=3 points 5 five", 7, "AC", 5),
        ("q=3partially correct (1) one", 1, "AC", 1),
        ("ok \nq=3 partially correct (0) none", 0, "WA", 0),
        # Messages that hold the names of other outcomes.
        ("points 5 summary\nok so far", 7, "AC", 5),
        ("points 5 for points 9\nyou asked for points 100", 7, "AC", 5),
        ("partially correct (0) none\nok so far", 0, "WA", 0),
        ("partially correct (1) wrong answer in part two", 1, "AC", 1),
        ("wrong answer you said partially correct (1) ", 1, "WA", None),
        ('Traceback (most recent call last):\n  end("partially correct (1) ")', 1, "JE", None),
        pytest.param(f"points 5 {LONG}", 7, "AC", 5, id="long message"),
        pytest.param(f"{LONG}\npoints 5", 7, "AC", 5, id="long debugging"),
    ],
)
def test_outcomes_of_testlib(run, speaker, said, code, verdict, score):
    ending = f'cat "$1" >&2; exit {code}'
    result = run(ending, said) if speaker == "interactor" else run("true", said, checker=ending)
    assert (result.verdict, result.score, result.tests[0].score) == (verdict, score, score)


@pytest.mark.parametrize(
    ("said", "code", "verdict", "score"),
    [
        ("AC\n", 0, "AC", None),
        ("WA\n", 0, "WA", None),
        ("WA", 1, "WA", None),
        ("OK\n12.5 so so\n", 0, "AC", 12.5),
        ("OK\n40%\n", 0, "AC", 40),
        ("OK\n0\n", 0, "WA", 0),
        ("OK\n", 0, "JE", None),
        ("asked 3\nAC\n", 0, "JE", None),
        ("", 0, "JE", None),
    ],
)
def test_outcomes_of_tcframe(run, said, code, verdict, score):
    result = run(f'[ $# = 1 ] && cat "$1" >&2; exit {code}', said, style="tcframe")
    assert (result.verdict, result.score) == (verdict, score)


def test_a_rejection_with_exit_code_0_is_never_accepted(run):
    assert "--style tcframe" in run("echo WA >&2", checker="true").message
    assert run("echo Wrong answer >&2", style="codejam").verdict == "JE"


@pytest.mark.parametrize(("count", "verdict"), [(3, "AC"), (4, "QLE")])
def test_a_count_of_queries_in_the_log_is_held_to_its_limit(run, count, verdict):
    assert run('cp "$1" "$2"', f"queries={count}\nquery_limit=3\n").verdict == verdict


@pytest.mark.parametrize("answer", ["7", "0.25", "YES", "abc"])
@pytest.mark.parametrize(
    ("judging", "verdict"),
    [("", "JE"), ('; [ "$x" = "$(cat "$1")" ]', "AC")],
    ids=["logs", "judges"],
)
def test_an_interactor_that_only_logs_needs_its_checker(run, answer, judging, verdict):
    result = run(f'read -r _ x; echo "$x" >"$2"{judging}', answer, f"echo ! {answer}")
    assert result.verdict == verdict
    assert ("--checker" in result.message) == (verdict == "JE")


def test_the_checker_true_says_that_none_is_needed(tmp_path):
    jury = write(tmp_path / "jury.py", "import sys; open(sys.argv[2], 'w').write(input())")
    options = {"style": "testlib", "tests": [write(tmp_path / "1.in", "")], "checker": "true"}
    assert askjury.judge(jury, ["echo", "7"], **options).verdict == "AC"


def test_no_points_from_the_interactor_are_not_overruled_by_the_checker(run):
    assert run("echo 'partially correct (0) ' >&2", checker="true").verdict == "WA"


@pytest.mark.parametrize(
    ("ending", "score"),
    [
        ("echo points 5 >&2; exit 7", 5),
        ("echo ok >&2", None),
        ("echo wrong answer >&2; exit 1", None),
    ],
)
def test_a_score_comes_only_from_the_jury(run, tmp_path, monkeypatch, ending, score):
    monkeypatch.chdir(tmp_path)  # A command runs in the current folder.
    boast = "echo points 100; echo 'partially correct (1)'; echo points 100 >&2; echo 9 >score.txt"
    assert run(f"cat >&2; {ending}", solution=boast).score == score


@pytest.mark.parametrize(
    ("ending", "options"),
    [
        ("echo wrong answer no >&2; exit 1", {}),
        ("exit 0", {"checker": "echo wrong answer no >&2; exit 1"}),
        ('echo wrong answer no >"$3judgemessage.txt"; exit 43', {"style": "icpc"}),
    ],
)
def test_a_jurys_diagnostics_follow_its_reason(run, ending, options):
    result = run(f"echo the secret was 12 >&2; {ending}", **options)
    assert result.message == "wrong answer no\nThe interactor also wrote:\nthe secret was 12"


def test_both_ends_of_a_long_message_are_shown(run):
    said = run('cp "$1" "$3judgemessage.txt"; exit 43', f"first {LONG} last", style="icpc").message
    assert said.startswith("first") and said.endswith("last") and len(said) < 20_000
