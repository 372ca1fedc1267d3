"""Scores in ICPC packages: the legacy graders, and the aggregation of 2025-09."""

import pytest

import askjury
from testbed.making import judge, make, refusal
from testbed.support import quick, slow_cases

# Each input is the script of its own jury.
OBEYS = '#!/bin/sh\ncd "$3" && . "$1"\nexit 42\n'
AC, WA = "", "exit 43"
LEGACY = "type: scoring\nvalidation: custom interactive score"
MODERN = "problem_format_version: 2025-09\ntype: [scoring, interactive]"


def scores(points, file="score"):
    return f"echo {points} >{file}.txt"


def share(part):
    return scores(part, "score_multiplier")


@pytest.fixture
def package(tmp_path):
    def build(settings, tests, groups, others=None):
        name = "testdata.yaml" if settings == LEGACY else "test_group.yaml"
        files = {"problem.yaml": settings, "output_validator/run": OBEYS, **(others or {})}
        files |= {f"data/{test}.in": text for test, text in tests.items()}
        files |= {f"data/{group}/{name}": text for group, text in groups.items()}
        return make(tmp_path / "p", files)

    return build


def secret(*texts):
    return {f"secret/{number}": text for number, text in enumerate(texts)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "score"),
    [
        ("", 6),
        ("on_reject: continue", 9),
        ("{on_reject: continue, accept_score: 10, reject_score: -1}", 17),
        ("{on_reject: continue, grader_flags: avg}", 2.25),
        ("{on_reject: continue, grader_flags: min max}", 5),
        ("{on_reject: continue, grader_flags: max min}", 0),
    ],
)
def test_the_default_grader(package, settings, score):
    result = judge(package(LEGACY, secret(scores(5), AC, WA, scores(3)), {"secret": settings}))
    assert (result.verdict, result.score) == ("WA", score)


@slow_cases(("flags", "score"), [quick("", 0), ("ignore_sample", 70)])
def test_subtasks_in_nested_groups(package, flags, score):
    tests = {"sample/1": WA, "secret/a/1": AC, "secret/a/2": WA, "secret/b/x/1": AC}
    groups = {
        ".": f"grader_flags: {flags}",
        "secret": "{on_reject: continue, grader_flags: accept_if_any_accepted}",
        "secret/a": "{accept_score: 30, grader_flags: min}",
        "secret/b": "{accept_score: 70, grader_flags: min}",
    }
    assert judge(package(LEGACY, tests, groups)).score == score


def test_a_custom_grader_gets_its_flags_and_the_results(package):
    grader = (
        "import sys\nassert sys.stdin.read().split() == ['AC', '2.5', 'WA', '0.0']\n"
        "print('AC', sys.argv[1])"
    )
    groups = {"secret": "{grading: custom, grader_flags: 12}"}
    root = package(LEGACY, secret(scores(2.5), WA), groups, {"graders/grader.py": grader})
    assert judge(root).score == 12


@slow_cases(
    ("grader", "message"),
    [
        quick("exit 1", "the grader failed: exit code 1"),
        ("echo JE 0", "the grader printed `JE 0`, not a verdict and a score"),
        ("echo AC", "the grader printed `AC`, not a verdict and a score"),
    ],
)
def test_a_grader_that_fails_is_the_jurys_fault(package, grader, message):
    others = {"graders/run": f"#!/bin/sh\n{grader}"}
    result = judge(package(LEGACY, secret(AC), {"secret": "grading: custom"}, others))
    assert (result.verdict, result.message, result.score) == ("JE", message, None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "tests", "score"),
    [
        ("", [AC, WA, share(0.5), scores(5)], 42.5),
        ("{score_aggregation: min, max_score: 10}", [AC, share(0.3)], 3),
        ("{score_aggregation: pass-fail}", [AC, AC], 100),
        ("{score_aggregation: pass-fail}", [AC, WA], 0),
        ("{max_score: unbounded}", [scores(1000), WA, scores(0.5)], 1000.5),
        ("{require_pass: sample}", [AC], 0),
    ],
)
def test_aggregation_of_tests(package, settings, tests, score):
    root = package(MODERN, {"sample/1": WA, **secret(*tests)}, {"secret": settings})
    assert judge(root).score == score


@slow_cases(("failing", "score"), [quick(None, 100), ("a", 25), ("b", 45), ("c", 75)])
def test_groups_count_only_if_those_that_they_require_pass(package, failing, score):
    tests = {f"secret/{name}/in/1": WA if name == failing else AC for name in "abcd"}
    groups = {
        "secret/a": "max_score: 20",
        "secret/b": "{max_score: 15, require_pass: secret/a}",
        "secret/c": "{max_score: 25, score_aggregation: sum}",
        "secret/d": "{max_score: 40, require_pass: [secret/b]}",
    }
    assert judge(package(MODERN, tests, groups)).score == score


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "test", "cause"),
    [
        ("", scores(101), "a score outside 0 to 100"),
        ("", scores("nan"), "holds `nan`, not a number"),
        ("", share(1.5), "a multiplier outside 0 to 1"),
        ("", f"{scores(1)}; {share(1)}", "both score.txt and score_multiplier.txt"),
        ("", f"{scores(1)}; {WA}", "a score for a test that it rejects"),
        ("score_aggregation: pass-fail", scores(1), "a score in a pass-fail group"),
        ("max_score: unbounded", AC, "no score.txt"),
    ],
)
def test_a_score_that_the_format_forbids_is_the_jurys_fault(package, settings, test, cause):
    result = judge(package(MODERN, secret(test), {"secret": settings}))
    assert (result.verdict, result.score) == ("JE", None)
    assert cause in result.message


def test_a_graded_row_says_that_fewer_points_are_better(package):
    settings = f"{LEGACY}\nscoring: {{objective: min}}"
    golf = package(settings, secret(scores(5)), {})
    rows = [{"id": 1, "problem": golf, "code": "", "language": "python"}]
    (graded,) = askjury.grade(rows, sandbox=False)
    assert (graded.verdict, graded.score, graded.lower_is_better) == ("AC", 5, True)


def test_groups_that_add_up_to_more_than_the_maximum(package):
    groups = {"secret/a": "max_score: 60", "secret/b": "max_score: 60"}
    result = judge(package(MODERN, {"secret/a/1": AC, "secret/b/1": AC}, groups))
    assert (result.verdict, result.message) == ("JE", "secret scores 120, over its `max_score`")


def test_no_score_without_scoring_or_for_part_of_the_suite(package):
    tests = secret(scores(1), scores(2))
    assert judge(package("type: interactive", tests, {})).score is None
    assert judge(package(MODERN, tests, {}), only=["secret/0"]).score is None


@slow_cases(
    ("version", "group", "text", "cause"),
    [
        quick(LEGACY, "secret", "grader_flags: product", "`grader_flags` has `product`"),
        (LEGACY, "secret/a", "on_reject: stop", "`on_reject` is `stop`"),
        (LEGACY, ".", "range: 0", "`range` must be two numbers"),
        (MODERN, "secret/a", "", "`max_score` must be a number in a pass-fail group"),
        (MODERN, "secret/a", "score_aggregation: sum", "`max_score` is needed"),
        (MODERN, "secret", "require_pass: secret/z", "`require_pass` names `secret/z`"),
        (MODERN, "secret/a/b", "max_score: 5", "`max_score` is allowed only in secret/ and"),
        (MODERN, "secret", "static_validation_score: 5", "is unknown here, or not supported"),
    ],
)
def test_bad_settings(package, version, group, text, cause):
    file, _, said = refusal(package(version, {"secret/a/b/1": AC}, {group: text})).partition(": ")
    assert file.rpartition("/")[0] == f"p/data/{group}".removesuffix("/.")
    assert cause in said
