"""`verify` on packages."""

import json

import pytest

from askjury import InputError
from askjury.sources.opening import open_source
from testbed import support
from testbed.making import ICPC, LEGACY, MODERN, make, verify, zipped
from testbed.support import quick, slow_cases

# The jury says its input, and wants to hear it back.
INTERACTOR = """#!/bin/sh
cat "$1"; read -r word
[ "$word" = "$(cat "$1")" ] && exit 42
echo "not $word" >"$3judgemessage.txt"; exit 43
"""
RIGHT, WRONG, CRASH, IDLE = "print(input())", "print(input() * 2)", "exit(1)", "input(); input()"
ONLY_7 = "input(); print(7)"
WHOLE = ICPC | {
    "output_validator/run": INTERACTOR,
    "statement/problem.en.md": "Say it back.",
    "input_validators/check/run": "#!/bin/sh\nexit 42",
    "submissions/accepted/right.py": RIGHT,
}
SECOND_TEST = {"data/secret/2.in": "8\n", "data/secret/2.ans": ""}


@pytest.fixture
def run(tmp_path):
    return lambda changes, **options: verify(make(tmp_path / "p", WHOLE | changes), **options)


def complaints(found):
    return {each.path.removeprefix("submissions/"): each.message for each in found.submissions}


def test_a_sound_package(run):
    files = {
        "wrong_answer/a.py": WRONG,
        "run_time_error/a.py": CRASH,
        "time_limit_exceeded/a.py": IDLE,
        "brute_force/a.py": CRASH,
        "rejected/several/main.py": "import part",
        "rejected/several/part.py": WRONG,
        "other/a.py": f"# @EXPECTED_RESULTS@: TIMELIMIT, RUN-ERROR\n{CRASH}",
        **dict.fromkeys(["accepted/README", "accepted/.gitkeep", "accepted/a.py.disabled"], ""),
    }
    found = run({f"submissions/{name}": text for name, text in files.items()})
    assert (found.ok, found.faults, found.warnings) == (True, [], [])
    assert " ".join(str(each.verdict) for each in found.submissions) == "AC RE RE WA RE ILE WA"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("accepted/a.py", WRONG, "WA on test secret/1: not 77"),
        ("wrong_answer/a.py", RIGHT, "no test gets WA or PE or QLE"),
        ("wrong_answer/a.py", CRASH, "RE on test secret/1: exit code 1"),
        ("rejected/a.py", "(", "a.py does not compile"),
        ("other/a.py", f"# @EXPECTED_RESULTS@: CORRECT\n{WRONG}", "WA on test secret/1"),
    ],
)
def test_a_submission_that_misses_its_label(run, name, text, complaint):
    found = run({f"submissions/{name}": text})
    assert not found.ok
    assert complaint in complaints(found)[name]
    assert sum(each.ok for each in found.submissions) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("settings", "ok"), [(LEGACY, True), (MODERN, False)])
def test_only_legacy_lets_a_slow_submission_be_wrong_too(run, settings, ok):
    slow = {"submissions/time_limit_exceeded/a.py": "input() == '7' and input(); print(0)"}
    assert run({"problem.yaml": settings, **SECOND_TEST, **slow}).ok is ok


def test_a_jurys_failure_is_no_rejection(run):
    found = run({"output_validator/run": "#!/bin/sh\nexit 1", "submissions/rejected/a.py": CRASH})
    assert complaints(found)["rejected/a.py"].startswith("JE on test secret/1")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        ("wrong_answer/*.{py,c}: {secret/1: {permitted: [AC]}, message: not 7}", ""),
        ("wrong_answer/a.py: {secret/*: {permitted: [AC]}}", "WA on test secret/2: not 7"),
        ("wrong_answer/a.py: {secret/1: {required: [WA]}}", "no test of secret/1 gets WA"),
        ("wrong_answer/a.py: {sample: {permitted: [AC]}}", "its label is about `sample`"),
        ("wrong_answer/a.py: {message: not 8}", "no test has `not 8` in its message"),
        ("wrong_answer: {required: [AC]}", ""),
        ("wrong_answer: {permitted: [WA]}", "AC on test secret/1"),
        ("wrong_answer/a.py: {score: 50, secret/1: {score: [49, 51]}}", ""),
        ("wrong_answer/a.py: {secret: {score: [60, 70]}}", "secret scores 50, not 60 to 70"),
    ],
)
def test_submissions_yaml(run, rules, complaint):
    files = {"submissions/wrong_answer/a.py": ONLY_7, "submissions/submissions.yaml": rules}
    scoring = MODERN.replace("interactive", "[interactive, scoring]")
    said = complaints(run({"problem.yaml": scoring, **SECOND_TEST, **files}))["wrong_answer/a.py"]
    assert said.startswith(complaint) if complaint else not said


@slow_cases(("glob", "ok"), [quick("wrong_answer", True), ("wrong_answer/*", False)])
def test_a_folders_name_replaces_its_rule_and_a_glob_adds_one(run, glob, ok):
    rules = f"{glob}: {{permitted: [RTE], required: [RTE]}}"
    assert (
        run({"submissions/wrong_answer/a.py": CRASH, "submissions/submissions.yaml": rules}).ok
        is ok
    )


def test_an_entry_point(run):
    files = {"two/a.py": WRONG, "two/b.py": RIGHT}
    files = {f"submissions/accepted/{name}": text for name, text in files.items()}
    rules = "accepted/two: {language: python3, entrypoint: b.py}"
    assert run(files | {"submissions/submissions.yaml": rules}).ok


def test_a_bad_submissions_yaml(run):
    with pytest.raises(InputError, match=r"submissions\.yaml: `accepted\.permitted` has `OK`"):
        run({"submissions/submissions.yaml": "accepted: {permitted: [OK]}"})


@pytest.mark.slow
def test_partially_accepted_is_accepted_with_less_than_the_best_score(run):
    files = {
        "problem.yaml": LEGACY + "type: scoring",
        "data/testdata.yaml": "{range: 0 2, grader_flags: accept_if_any_accepted}",
        "submissions/partially_accepted/half.py": ONLY_7,
        "submissions/partially_accepted/all.py": RIGHT,
        "submissions/partially_accepted/none.py": WRONG,
    }
    assert complaints(run(files | SECOND_TEST)) == {
        "accepted/right.py": "",
        "partially_accepted/all.py": "it gets the best score, 2",
        "partially_accepted/half.py": "",
        "partially_accepted/none.py": "it is not accepted with a score",
    }


def test_a_graders_failure_is_reported(run):
    files = {
        "problem.yaml": LEGACY + "type: scoring",
        "data/testdata.yaml": "grading: custom",
        "graders/run": "#!/bin/sh\nexit 1",
    }
    assert complaints(run(files)) == {"accepted/right.py": "the grader failed: exit code 1"}


def test_an_input_validator_sees_each_test_with_its_arguments(run):
    validator = '#!/bin/sh\n[ "$(cat)" -le "$1" ] && exit 42; echo too large >&2; exit 43'
    arguments = {"data/secret/test_group.yaml": "input_validator_args: {check: ['7']}"}
    found = run({"input_validators/check/run": validator, **SECOND_TEST, **arguments})
    assert not found.ok
    assert found.faults == [
        "input_validators/check rejects test secret/2: too large (exit code 43)"
    ]


def test_what_a_package_lacks(tmp_path):
    files = {"problem.yaml": MODERN + "colour: 1", "data/secret/1.in": None, "data/sample/1.in": ""}
    found = verify(make(tmp_path, ICPC | files | {"submissions/wrong-answer/a.py": WRONG}))
    assert (found.ok, found.faults) == (False, ["there is no accepted submission"])
    assert found.warnings == [
        "problem.yaml has the unknown key `colour`",
        "there is no statement",
        "there is no test in data/secret/",
        "data/sample/1.ans is missing, and counts as empty",
        "there is no input validator",
        "submissions/wrong-answer/a.py has no label, and was not run",
    ]


@pytest.mark.slow
def test_a_missing_time_limit_follows_from_the_submissions(run):
    # Its CPU time is at least 0.1 s on any machine.
    busy = f"import time\nwhile time.process_time() < 0.1: pass\n{RIGHT}"
    limits = "{time_resolution: 7, time_multipliers: {ac_to_time_limit: 100}}"
    files = {
        "problem.yaml": f"type: interactive\nlimits: {limits}",
        "submissions/accepted/a.py": busy,
    }
    seconds = run(files).time_limit
    assert seconds >= 14 and seconds % 7 == 0
    assert run(files, time_limit=3).time_limit == 3


def test_judge_too_counts_a_slow_wrong_submission_towards_the_time_limit(tmp_path):
    files = {
        "problem.yaml": "problem_format_version: 2025-09\ntype: interactive\n"
        "limits: {time_multipliers: {ac_to_time_limit: 100}}",
        "submissions/wrong_answer/a.py": "import time\nwhile time.process_time() < 0.3: pass",
    }
    with open_source(make(tmp_path / "p", WHOLE | files)) as source:
        assert source.game_limits.cpu_s >= 30


@pytest.mark.slow
def test_the_command(tmp_path):
    done = support.askjury("verify", zipped(tmp_path / "p.zip", WHOLE), "--json")
    document = json.loads(done.stdout)
    assert (done.returncode, document["format"], document["ok"]) == (0, 1, True)
    (entry,) = document["submissions"]
    wanted = {"path": "submissions/accepted/right.py", "expected": "accepted", "verdict": "AC"}
    assert entry.items() >= (wanted | {"ok": True}).items()

    files = WHOLE | {"problem.yaml": LEGACY, "submissions/accepted/\x1b.py": WRONG}
    done = support.askjury("verify", zipped(tmp_path / "p.zip", files))
    assert done.returncode == 1
    assert (
        "submissions/accepted/\\x1b.py is not as labelled, accepted:\n  WA on test secret/1"
        in done.stdout
    )
    assert done.stdout.endswith("FAILED  1 of 2 as labelled, with a time limit of 1 s\n")

    done = support.askjury("verify", zipped(tmp_path / "p.zip", WHOLE | {"problem.yaml": ""}))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
