"""Problems unlike the built-in ones, and their authors' mistakes."""

import json
import shutil

import pytest

import askjury
from askjury.engine.adapter.cases import suite
from askjury.engine.sizes import describe_sizes
from testbed.support import GUESS, quick, slow_cases, write
from testbed.support import askjury as run_askjury


def number(tokens, n):
    return tokens.integer("a number", 1, n)


def problem(reply=lambda secret, x: int(secret <= x), read=number, **changes):
    fields = {
        "name": "own",
        "sizes": range(1, 10),
        "queries": [askjury.Query("ask", "?", read, reply, 5)],
        "read_secret": number,
        "generators": {"last": lambda n, rng: n},
        "list_secrets": lambda n: range(1, n + 1),
    }
    return askjury.Problem(**fields | changes)


def played(problem, test, *messages):
    game = askjury.Game(problem, test, strict=True)
    for message in messages:
        game.send(message)
    return game


@slow_cases(
    ("changes", "said"),
    [
        quick({"suite": [("lats", 3)]}, "the suite names 'lats'"),
        ({"suite": [("last", 10)]}, "the size 10"),
        ({"sizes": 1000}, "`sizes` must be a sequence"),
        ({"sizes": [10, 5, 1]}, "`sizes` must rise"),
        ({"sizes": range(9, 0, -1)}, "`sizes` must rise"),
        ({"solvers": ["solver.py"]}, "`solvers` must be a dict"),
    ],
)
def test_a_faulty_description_is_refused(changes, said):
    with pytest.raises((TypeError, ValueError), match=said):
        problem(**changes)


def test_no_solution_passes_for_want_of_tests():
    with pytest.raises(askjury.InputError, match="only adaptive tests"):
        askjury.judge(problem(suite=[("majority", 3)]), ["false"])


def test_strict_adds_adversaries_to_a_suite_without_any():
    own = problem(sizes=[2, 3], suite=[("last", 3)])
    assert list(suite(own)) == ["01-last-3"]
    assert list(suite(own, strict=True)) == ["01-last-3", "02-majority-2", "03-majority-3"]


@slow_cases("replies", [quick(("011", "11")), ("-0", "0"), ((), 1)])
def test_a_transcript_reads_back_as_it_was_played(replies):
    own = problem(lambda secret, x: replies[secret - 1])
    game = played(own, "2 1", "? 1", "! 1")
    assert game.finish().audit == askjury.audit(own, game.transcript).outcome == "unique"


@slow_cases("reply", [quick(None), {1}, iter([1])])
def test_a_reply_that_cannot_be_said_is_the_jurys_fault(reply):
    assert played(problem(lambda secret, x: reply), "5 3", "? 1").finish().verdict == "JE"


@pytest.mark.parametrize(
    ("right", "verdict"),
    [("WA", "JE"), ((False, "why"), "JE"), (iter([False]), "JE"), (None, "WA"), (1, "AC")],
)
def test_what_accepts_returns_is_not_just_taken_for_true(right, verdict):
    game = askjury.Game(problem(accepts=lambda secret, answer: right), "5 3")
    game.send("! 1")
    assert game.finish().verdict == verdict


def test_an_empty_list_takes_nothing_from_the_next():
    def pans(tokens, n):
        counts = tokens.integers(2, "a count", 0, n)
        return [tokens.integers(count, "a coin", 1, n) for count in counts]

    game = askjury.Game(problem(lambda secret, pans: tuple(map(len, pans)), pans), "5 3")
    assert [game.send(word) for word in ("?", "0", "2", "1", "2")] == [*[None] * 4, "0 2"]


def test_nothing_is_proved_where_the_opening_hides_the_size():
    hidden = problem(read_answer=lambda tokens, _: number(tokens, 9), opening=lambda secret: "go")
    game = played(hidden, "1 1", "! 1")
    assert (game.finish().verdict, game.finish().audit) == ("AC", "undecided")
    with pytest.raises(askjury.InputError, match="does not tell the size"):
        askjury.audit(hidden, game.transcript)


def test_huge_sizes_are_never_walked():
    huge = problem(sizes=range(2, 10**12, 2))
    assert describe_sizes(huge.sizes) == "2, 4, 6, ..., 999999999998"
    assert f"majority-{10**12 - 2}" not in " ".join(suite(huge, strict=True))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "key", "value"),
    [
        ("judge . --test a.in", "verdict", "AC"),
        ("judge . --test a.in --report a.html", "verdict", "AC"),
        ("stress . --games 3", "failure", None),
        ("profile . --size 3 --games 1", "format", 1),
        ("verify .", "ok", True),
        ("show .", "max_size", 1000),
    ],
)
def test_a_problems_prints_stay_out_of_the_json(tmp_path, words, key, value):
    shutil.copytree(GUESS, tmp_path, dirs_exist_ok=True)
    file = tmp_path / "problem.py"
    text = file.read_text().replace("return ", "print('debug'); return ")
    write(file, text.replace("lambda n: ", "lambda n: print('debug') or "))
    write(tmp_path / "a.in", "5 3")
    run = run_askjury(*words.split(), "--json", cwd=tmp_path)
    assert json.loads(run.stdout)[key] == value
    assert "debug" in run.stderr


@pytest.mark.slow
def test_no_output_replaces_a_file_of_the_problem(tmp_path):
    shutil.copytree(GUESS, tmp_path, dirs_exist_ok=True)
    before = {file: file.read_bytes() for file in tmp_path.glob("*.py")}
    assert len(before) == 3
    for file in before:
        assert run_askjury("judge", tmp_path, "--report", file).returncode == 2
        assert run_askjury("export", tmp_path, "--as", "solver", "-o", file).returncode == 2
    assert before == {file: file.read_bytes() for file in before}
