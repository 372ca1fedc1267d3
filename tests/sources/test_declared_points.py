"""A solution of a scored problem may declare its points, and `verify` holds it to them."""

import json

import pytest

from askjury import InputError
from askjury.sources.own_labels import wrong_label_of
from testbed.support import askjury, write

JURY = """
from askjury import interactive

GROUPS = {"small": 30, "the rest": 70}

@interactive(groups=GROUPS, solvers={"best": "best.py"}, statement="Echo.", wrong_solutions=WRONG)
def jury(test, player):
    n = test.size(1, 3)
    test.group("small", n == 1)
    player.tell(n)
    player.expect(n)
    player.score(player.real(0, 1))
"""
SOLUTIONS = {
    "best": "print(input(), 1)",
    "half": "n = int(input()); print(n, 1 if n == 1 else 0.5)",
    "small": "input(); print(1, 1)",
}


def problem(folder, **labels):
    for name, code in SOLUTIONS.items():
        write(folder / f"{name}.py", f"# expect: {labels.get(name, '')}\n{code}\n")
    wrong = [f"{name}.py" for name in labels if name != "best"]
    write(folder / "problem.py", JURY.replace("WRONG", str(wrong)))
    return folder


@pytest.mark.parametrize(
    ("comment", "label"),
    [
        ("// expect: WA because n=3 is missed", "WA"),
        ("# expect:\t30 points --strict\r", "30 points --strict"),
        ("/* expect: QLE, small = 30 the rest=0 to 17.5 */", "QLE, small=30, the rest=0 to 17.5"),
        ("# we expect: nothing\n# expect: 12.5 points", "12.5 points"),
    ],
)
def test_a_label_is_read_from_any_comment(tmp_path, comment, label):
    file = write(tmp_path / "a.cpp", comment)
    assert str(wrong_label_of(file, ["small", "the rest"])) == label


@pytest.mark.parametrize(
    ("comment", "cause"), [("expect: smal=30", "`smal`"), ("expect: 30", "`expect: 30 points`")]
)
def test_a_label_that_is_not_understood_is_refused(tmp_path, comment, cause):
    with pytest.raises(InputError, match=cause):
        wrong_label_of(write(tmp_path / "a.py", comment), ["small"])


def test_judge_gives_the_points_of_each_group(tmp_path):
    run = askjury("judge", problem(tmp_path), tmp_path / "half.py", "--json")
    found = json.loads(run.stdout)
    assert (found["score"], found["groups"]) == (65, {"small": 30, "the rest": 35})


@pytest.mark.slow
def test_verify_prints_solutions_against_groups(tmp_path):
    run = askjury("verify", problem(tmp_path, half="60 to 70 points", small="WA, small=30"))
    rows = [line.split() for line in run.stdout.splitlines()]
    assert run.returncode == 0 and rows[0][-4:] == ["small", "the", "rest", "score"]
    assert [row[-3:] for row in rows[2:5]] == [
        ["30", "70", "100"],
        ["30", "35", "65"],
        ["30", "0", "30"],
    ]


@pytest.mark.slow
def test_verify_holds_solutions_to_their_points_and_solvers_to_full_marks(tmp_path):
    problem(tmp_path, half="the rest=70", small="QLE, 30 points")
    write(tmp_path / "best.py", SOLUTIONS["half"])
    found = json.loads(askjury("verify", tmp_path, "--json").stdout)
    messages = [each["message"] for each in found["submissions"]]
    assert messages[:3] == [
        *["it earns 65 points, not 100"] * 2,
        "it earns 35 points in the rest, not 70",
    ]
    assert messages[3].startswith("WA on test")
    problem(tmp_path)
    write(tmp_path / "best.py", f"# expect: 65 points\n{SOLUTIONS['half']}")
    assert askjury("verify", tmp_path).returncode == 0


@pytest.mark.slow
def test_an_export_files_a_solution_that_declares_only_points(tmp_path):
    folder = problem(tmp_path / "p", half="65 points", small="30 points")
    run = askjury("export", folder, "--as", "icpc-legacy", "-o", tmp_path / "out")
    assert run.returncode == 0, run.stderr
    partial = (tmp_path / "out" / "submissions" / "partially_accepted").iterdir()
    assert sorted(file.name for file in partial) == ["half.py", "small.py"]
