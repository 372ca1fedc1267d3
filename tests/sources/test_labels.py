"""What `verify` reads, runs and passes over in an ICPC package."""

import pytest

from testbed.making import ICPC, LEGACY, MODERN, make, verify
from testbed.support import quick, slow_cases

RIGHT, WRONG = "print(7)", "print(8)"
WHOLE = ICPC | {
    "statement/problem.en.md": "Say seven.",
    "input_validators/check/run": "#!/bin/sh\nexit 42",
    "submissions/accepted/right.py": RIGHT,
}


@pytest.fixture
def run(tmp_path):
    return lambda changes: verify(make(tmp_path / "p", WHOLE | changes), jobs=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("comment", "text", "ok"),
    [
        ("@EXPECTED_RESULTS@: COMPILER-ERROR", "(", True),
        ("@EXPECTED_RESULTS@: COMPILER-ERROR", RIGHT, False),
        ("@EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER", "(", False),
        ("@expected_results@: runtime_error", "exit(1)", True),
        ("@EXPECTED_SCORE@: CORRECT", RIGHT, True),
        ("@EXPECTED_SCORE@: CORRECT", WRONG, False),
        ("@EXPECTED_SCORE@: 100", RIGHT, True),
        ("@EXPECTED_SCORE@: 99.5", RIGHT, False),
    ],
)
def test_comments_of_domjudge(run, comment, text, ok):
    scoring = MODERN.replace("interactive", "[interactive, scoring]")
    found = run({"problem.yaml": scoring, "submissions/mixed/a.py": f"# {comment}\n{text}"})
    assert [each.ok for each in found.submissions] == [True, ok]


@slow_cases(("sought", "ok"), [quick("in the middle", True), ("exit code 1", False)])
def test_a_message_is_sought_in_all_that_the_jury_wrote_whatever_the_verdict(run, sought, ok):
    jury = """#!/bin/sh
read -r word && exit 42
{ seq 50000; echo in the middle; seq 50000; } >"$3judgemessage.txt"; exit 43"""
    files = {
        "output_validator/run": jury,
        "submissions/run_time_error/a.py": "exit(1)",
        "submissions/submissions.yaml": f"run_time_error/a.py: {{message: {sought}}}",
    }
    assert [(each.verdict, each.ok) for each in run(files).submissions][1] == ("RE", ok)


def test_an_input_validator_gets_the_tests_arguments_and_files(run):
    files = {
        "input_validators/check/run": '#!/bin/sh\n[ "$* $(cat extra)" = "own hard x" ] && exit 42',
        "data/secret/1.yaml": "{args: [hard], input_validator_args: [own]}",
        "data/secret/1.files/extra": "x",
    }
    assert run(files).faults == []


@slow_cases(
    ("name", "text"),
    [
        quick("data/secret/1 copy.in", "8"),
        ("data/secret/-off.in", "8"),
        ("submissions/accepted/a b.py", WRONG),
        ("submissions/accepted/right.py~", WRONG),
        ("output_validator/build~", ""),
    ],
)
def test_names_that_the_format_does_not_allow(run, name, text):
    found = run({name: text, "data/.DS_Store": ""})
    assert found.ok
    assert found.warnings == [f"{name} is ignored, as the format does not allow its name"]


def test_older_versions_judge_such_names(run):
    assert not run({"problem.yaml": LEGACY, "data/secret/1 copy.in": "8"}).ok


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("submissions/accepted/a.hs", ""),
        ("submissions/accepted/old.py", "#!/usr/bin/env python2\nprint 7"),
        ("submissions/accepted/named.py", RIGHT),
        ("input_validators/a.ctd", ""),
    ],
)
def test_a_program_in_an_unknown_language(run, name, text):
    found = run({name: text, "submissions/submissions.yaml": "accepted/named.py: {language: ada}"})
    assert (found.ok, len(found.submissions)) == (True, 1)
    assert found.warnings == [
        f"{name} is in a language that askjury does not know, and was not run"
    ]
