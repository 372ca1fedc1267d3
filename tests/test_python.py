"""What `import askjury` offers."""

import dataclasses

import pytest

import askjury
from askjury.building.languages import languages, suffix_for
from testbed.support import EXAMPLE, ROOT, write


def test_the_public_names_are_these():
    assert askjury.__all__ == [
        *("Audit", "Dialogue", "Game", "Illegal", "InputError", "JuryError", "Player", "Problem"),
        *("Query", "Result", "Test", "TestResult", "Tokens", "Verdict"),
        *("audit", "grade", "interactive", "judge", "list_problems", "load"),
    ]
    assert all(getattr(askjury, name).__name__ == name for name in askjury.__all__)


@pytest.mark.parametrize("name", ["python.md", "models.md"])
def test_the_examples_of_a_page_run(name):
    page = (ROOT / "docs" / name).read_text()
    blocks = [part.partition("```")[0] for part in page.split("```python\n")[1:]]
    assert blocks
    exec("\n".join(blocks), {})


def test_stepping_through_a_game():
    game = askjury.Game("median", "5\n3 5 4 1 2")
    assert (game.opening, game.send("? 1 1 2"), game.send("3")) == ("5", None, "4")
    assert (game.remaining, game.over) == ({"median": 9, "compare": 2}, False)
    assert (game.send("! 3 5 4 1 2"), game.over, game.finish().verdict) == (None, True, "AC")
    assert game.transcript == "<5\n>? 1 1 2 3\n<4\n>! 3 5 4 1 2\n"


@pytest.mark.parametrize(("section", "verdict"), [(2, "AC"), (4, "AC"), (3, "WA"), (6, "PE")])
def test_an_opening_of_its_own_words_and_several_right_answers(section, verdict):
    game = askjury.Game(EXAMPLE, "5 0 1 0 1 0")
    assert (game.opening, game.send("? 1 1"), game.send("? 1 2")) == ("5 2", "holds", "drops")
    game.send(f"! {section}")
    assert game.finish().verdict == verdict


@pytest.mark.parametrize(("section", "outcome"), [(2, "unique"), (4, "rival"), (1, "inconsistent")])
def test_the_audit_by_listing(section, outcome):
    found = askjury.audit(EXAMPLE, f"<5 2\n>? 1 1\n<holds\n>? 1 2\n<drops\n>! {section}")
    assert found.outcome == outcome
    assert (outcome == "rival") == bool(found.rival and found.rival[:2] == (0, 1))


def test_the_majority_adversary_leaves_the_most_secrets():
    game = askjury.Game("median", "5 adaptive majority")
    assert game.send("? 1 1 2 3") == "3"  # 48 permutations, against 36 each for 2 and 4.


def test_a_lucky_guess_passes_a_fixed_test_unless_strict():
    results = []
    for strict in (False, True):
        game = askjury.Game("median", "4 1 2 3 4", strict=strict)
        game.send("! 1 2 3 4")
        results.append(game.finish())
    assert [(each.verdict, each.audit) for each in results] == [("AC", None), ("WA", "rival")]


@pytest.mark.parametrize(
    ("found", "verdict"),
    [
        (askjury.Audit("undecided"), "AC"),
        (askjury.Audit("rival", (4, 3, 2, 1)), "JE"),
        (askjury.Audit("rival", (1, 2, 3, 4)), "JE"),
        (askjury.Audit("rival", (1, 1, 1, 1)), "JE"),
        (askjury.Audit("rival", (2, 1, 3, 4)), "WA"),
    ],
)
def test_only_a_rival_that_replays_is_held_against_a_solution(found, verdict):
    problem = dataclasses.replace(askjury.load("median"), audit=lambda dialogue: found)
    game = askjury.Game(problem, "4 1 2 3 4", strict=True)
    game.send("? 1 1 2 3 ! 1 2 3 4")
    assert game.finish().verdict == verdict


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("import askjury\n\n1 / 0", "problem.py, line 3: ZeroDivisionError"),
        ("import askjury\ndef (", "problem.py, line 2: SyntaxError"),
        ("import askjury", "it must set `problem"),
        ("import askjury\nproblem = askjury.Problem(name='x')", "line 2: TypeError"),
        ("input()", "not an askjury problem"),
    ],
)
def test_a_mistake_in_a_problem_file_is_reported_with_its_line(tmp_path, text, said):
    with pytest.raises(askjury.InputError, match=said):
        askjury.load(write(tmp_path / "problem.py", text).parent)


def test_every_listed_problem_loads():
    names = askjury.list_problems()
    assert {"median", "cf1479a", "cookbook/run-twice"} < set(names)
    assert [askjury.load(name).name for name in names] == [name.split("/")[-1] for name in names]


@pytest.mark.parametrize(
    ("suffix", "labels"),
    {
        ".c": "c C c11",
        ".cpp": "cpp CPP C++17 cpp20",
        ".c++": "c++ C++",
        ".py": "py Python python3 .PY",
        ".js": "js JavaScript node",
        ".rs": "rs Rust",
        ".go": "go Golang",
        ".kt": "kt kotlin",
    }.items(),
)
def test_the_labels_of_code_fences_name_a_language(suffix, labels):
    assert {suffix_for(label, languages()) for label in labels.split()} == {suffix}


def test_judging_code(tmp_path):
    test = write(tmp_path / "t.in", "1 1")
    options = {"problem": "cookbook/hidden-number", "tests": [test], "language": "python3"}
    assert askjury.judge(code="input(); print('! 1')", **options).reward == 1
    assert "SyntaxError" in askjury.judge(code="def", **options).feedback
    for bad in ({"code": None}, {"language": None}, {"solution": test}, {"language": "python2"}):
        with pytest.raises(askjury.InputError, match="language"):
            askjury.judge(**{"code": "", **options, **bad})
