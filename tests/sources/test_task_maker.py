"""Tasks as they are written for task-maker, before it has made anything for CMS."""

import pytest

import askjury
from askjury.sources.opening import open_source
from testbed.making import from_windows, make
from testbed.support import quick, slow_cases, write
from tests.sources.test_olympiad import FUNCTION, LIMITS, MANAGER, OPENING, RIGHT, STUB, verified

ECHO = "import sys; print(*sys.argv[1:])"
BASE = {"check/manager": MANAGER, "gen/generator.py": ECHO, "sol/solution.py": RIGHT}
YAML = BASE | {"task.yaml": LIMITS, "gen/GEN": "#ST: 100\n5"}
ORIG = BASE | {"task.yaml.orig": LIMITS, "gen/GEN": "#ST: 100\n5\n7"}
TOML = BASE | {"task.toml": "time_limit = 5.0\nmemory_limit = 128\n"}
TELLS = """import os, sys
told = [os.environ.get(f"TM_{key}", "-") for key in ("SUBTASK", "SUBTASK_NAME", "TESTCASE")]
exit(" ".join([*told, open(sys.argv[1]).read().strip(), *sys.argv[2:]]))"""
GEN_TOML = """samples = 1
N = 3
[group.extra]
copy = ["hand.txt"]
[subtask.small]
score = 40
include = ["samples"]
testcases = ["$N $#", {args = ["a b"], generator = "other", repeat = 2}]
[subtask.full]
score = 60
N = 1e3
include = ["*"]
validator_args = "$FILENAME# $N"
testcases = ["$N"]
"""
CASES = """:GEN first gen/other.py
:GEN default gen/generator.py N
:VAL default gen/validator.py
:VAL named gen/validator.py $INPUT $ST_NAME
:CONSTRAINT 1 <= $N < 10

:SUBTASK 40 so small  # Its name loses the space.
:VAL named
:COPY hand.txt
5
:SUBTASK 60
:STDEP sosmall
:RUN first 'a b'
:GEN first
50
"""
HELPERS = {
    "gen/other.py": "import sys; print(sys.argv[1:])",
    "gen/validator.py": TELLS,
    "hand.txt": "hand",
    "statement/twice.input0.txt": "sample",
}


@pytest.fixture
def task(tmp_path):
    return lambda files: make(tmp_path / "a b" / "twice", files)


def contents(folder):
    """Each test's input with its subtasks, and all that the validator said."""
    with open_source(folder) as source:
        tests = [(jury.input.read_text().strip(), *jury.groups) for jury in source.tests.values()]
        return tests, [fault.split(": ")[1].split(" (")[0] for fault in source.faults()]


@slow_cases("saved", [quick(dict), from_windows])
def test_gen_toml(task, saved):
    tests, told = contents(task(saved(TOML | HELPERS | {"gen/gen.toml": GEN_TOML})))
    both = "small", "full"
    assert tests == [
        ("sample", *both),
        ("hand", "full"),
        ("3 2", *both),
        ("['a b']", *both),
        ("['a b']", *both),
        ("1000", "full"),
    ]
    assert (told[1], told[-1], len(told)) == ("0 small 2 3 2 small", "1 full 5 1000 1000", 10)


@slow_cases("saved", [quick(dict), from_windows])
def test_cases_gen(task, saved):
    tests, told = contents(task(saved(ORIG | HELPERS | {"gen/cases.gen": CASES})))
    both = "sosmall", "1"
    assert tests == [("hand", *both), ("5", *both), ("['a b']", "1"), ("['50']", "1")]
    assert (told[1], told[-1], len(told)) == ("0 sosmall 1 5 sosmall", "1 - 3 ['50'] 1", 6)


@slow_cases(
    ("gen", "made"),
    [
        quick("generator.py 5", "5"),
        ("# tm-allow-delete\nother.py 5", "['5']"),
        ("other.py 5", "other.py 5"),
    ],
)
def test_a_line_of_gen_may_name_its_generator(task, gen, made):
    assert contents(task(YAML | HELPERS | {"gen/GEN": f"#ST: 100\n{gen}"}))[0] == [(made, "0")]


def test_the_constraints_lie_in_the_working_folder(task):
    reads = "import sys; most = int(open('constraints.yaml').read().split()[1])\n"
    files = {
        "gen/constraints.yaml": "N: 4",
        "gen/generator.py": reads + "print(most)",
        "gen/validator.py": reads + "assert int(open(sys.argv[1]).read()) == most == 4",
    }
    assert verified(task(YAML | files)) == ([], [(True, 100)])


def test_labels_name_the_subtasks_of_gen_toml_beside_a_task_for_cms(task):
    scoring = "n_input: 2\nscore_type: GroupMin\nscore_type_parameters: [[40, 1], [60, 1]]"
    files = {
        "task.yaml": LIMITS + scoring,
        "gen/gen.toml": "subtask.a = {score = 40, testcases = ['1']}\n"
        "subtask.b = {score = 60, testcases = ['2']}",
        "sol/two.py": "# @check-accepted: a\n# @check-wrong-answer: b\ninput(); print(2)",
    }
    assert verified(task(BASE | files)) == ([], [(True, 100), (True, 40)])


@slow_cases(
    ("changes", "score"),
    [
        quick({}, 75),
        ({"task.yaml.orig": LIMITS + "score_type: min"}, 50),
        ({"gen/GEN": "#ST: 40\n5\n#ST: 60\n5\n7"}, 70),
        ({"task.yaml": "# tm-allow-delete\nstale", "input/input1.txt": "5"}, 75),
        ({"task.yaml": LIMITS, "input/input1.txt": "5"}, 100),
    ],
)
def test_task_yaml_orig_is_scored_as_task_maker_does(task, changes, score):
    assert askjury.judge(task(ORIG | changes)).score == score


@slow_cases(("base", "opening"), [quick(YAML, OPENING), (ORIG | {"gen/GEN": "5"}, "")])
def test_a_managers_stub_may_be_named_grader(task, tmp_path, base, opening):
    folder = task(base | {"sol/grader.py": opening + STUB})
    assert askjury.judge(folder, write(tmp_path / "mine.py", FUNCTION)).score == 100


@slow_cases(
    ("generator", "text", "library", "definition"),
    [
        quick(
            "gen/generator.py",
            "import sys; sys.path[0] += '/../lib'; from most import N; print(N)",
            "lib/most.py",
            "N = ",
        ),
        (
            "gen/generator.c",
            '#include <stdio.h>\n#include "../lib/most.h"\nint main(void) { printf("%d", N); }',
            "lib/most.h",
            "#define N ",
        ),
    ],
)
def test_a_generated_test_follows_a_library(task, generator, text, library, definition):
    for value in "12":
        files = YAML | {"gen/generator.py": None} | {generator: text, library: definition + value}
        assert contents(task(files))[0] == [(value, "0")]


@slow_cases(
    ("file", "text", "said"),
    [
        quick("cases.gen", CASES.replace("\n5\n", "\n10\n"), "line 10: .* breaks the constraint"),
        ("cases.gen", CASES.replace(":RUN first", ":RUN third"), "no :GEN line declares `third`"),
        ("cases.gen", CASES + ":SUBTASKS 5", "line 16: .* not understood"),
        ("cases.gen", CASES + "'", "line 16: No closing"),
        ("gen.toml", "samples = ", "not valid TOML"),
        ("gen.toml", GEN_TOML.replace("$#", "$M"), r"has `\$M`"),
        ("gen.toml", GEN_TOML.replace('"*"', '"tiny"'), "`tiny` is included"),
        ("gen.toml", GEN_TOML.replace('"*"', '"small"'), "test 001 is in no subtask"),
    ],
)
def test_a_mistake_is_named(task, file, text, said):
    files = (TOML if file == "gen.toml" else ORIG) | HELPERS | {f"gen/{file}": text}
    with pytest.raises(askjury.InputError, match=f"{file}.*{said}"):
        askjury.judge(task(files))
