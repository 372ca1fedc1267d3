"""A mistake in a jury is JE, with one message that has its line. A bad test is the user's input."""

import json

import pytest

import askjury
from testbed import support
from testbed.support import write

ECHO = ["sh", "-c", 'read n; echo "$n"']
MISTAKES = {
    "bounds that cross": ("n = test.integer(5, 1)", "the bounds cross: from 5 to 1"),
    "the player's bounds": ("player.tell(1); player.integer(9, 1)", "the bounds cross"),
    "reading late": ("player.tell(1); player.word(); test.integer(1, 2)", "all of its test before"),
    "requiring late": ("player.tell(1); player.word(); test.require(1)", "all of its test before"),
    "global chance": ("player.tell(random.randint(1, 1)); player.word()", "`test.random()`"),
    "unseeded chance": ("player.tell(random.Random().random()); player.word()", "`test.random()`"),
    "chance in the answer": (
        "player.tell(1); player.expect(random.getrandbits(60))",
        "`test.random()`",
    ),
    "the clock": ("player.tell(time.time_ns()); player.word()", "does not repeat itself"),
    "a hopeless require": ("test.require(test.size(1, 9) > 9, 'big')", "at any size: big; if one"),
    "a score out of range": ("player.tell(1); player.word(); player.score(1.5)", "from 0 to 1"),
    "a score unannounced": ("player.tell(1); player.word(); player.score(1)", "scored=True"),
    "a loop that tells": ("while True: player.tell(1)", "never reads"),
    "a loop at the start": ("while True: pass", "never reads"),
    "a loop in the game": (
        "while player.tell(1) or player.take('x') or any(0 for _ in iter(int, 1)): pass",
        "never reads",
    ),
    "an exception": ("player.tell(1); player.word(); [][0]", "IndexError: list index"),
    "an exit": ("player.tell(1); player.word(); exit()", "it should return"),
    "an exact real": ("player.tell(1); player.expect(0.5)", "use `player.real`"),
    "telling nothing": ("player.tell(None)", "None cannot be said"),
    "two words as one": ("player.tell(1); player.take('? 1')", "is no word"),
    "a number as a word": ("player.tell(1); player.word(1, 2)", "is no word"),
    "the wrong require": ("player.require(False, 'odd')", "rejects before it has read"),
    "an unknown group": ("test.group('small', True)", "there is no group `small`"),
    "an endless test": ("test.permutation(10**9)", "more than the limit"),
    "too few values": ("test.integers(3, 1, 2, distinct=True)", "no 3 different integers"),
}


def jury_file(tmp_path, body):
    return write(
        tmp_path / "a jury.py", f"import random, time\ndef jury(test, player):\n    {body}\n"
    )


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_one_message_with_its_line(tmp_path, name):
    body, said = MISTAKES[name]
    patience = 1 if "never reads" in said and "tells" not in name else 60
    result = askjury.judge(jury_file(tmp_path, body), ECHO, jury_time_limit=patience, jobs=1)
    assert (result.verdict, len(result.tests)) == ("JE", 1)
    first, code = result.message.split("\n")
    assert ("a jury.py, line 3: " in first, said in first) == (True, True), first
    assert code.strip()[:30] == body[:30]


@pytest.mark.parametrize("name", ["reading late", "global chance", "the clock", "an exception"])
def test_verify_needs_no_solution_to_find_it(tmp_path, name):
    body, said = MISTAKES[name]
    done = support.askjury("verify", jury_file(tmp_path, body), "--json")
    (fault,) = json.loads(done.stdout)["faults"]
    assert (done.returncode, "line 3: " in fault, said in fault) == (1, True, True)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("def jury(test, player):\n    yield", "no `yield`"),
        ("async def jury(test, player): pass", "no `yield` and no `async`"),
        ("@interactive(case=3)\ndef jury(t, p): pass", "line 2: .*there is no setting `case`"),
        ("@interactive(cases=0)\ndef jury(t, p): pass", "`cases` must be a positive number"),
        ("@interactive(groups=['a'])\ndef jury(t, p): pass", "`groups` must be a dict"),
        ("def jury(test, player)\n    pass", "line 2: SyntaxError"),
    ],
)
def test_a_mistake_outside_the_function(tmp_path, text, said):
    with pytest.raises(askjury.InputError, match=said):
        askjury.load(write(tmp_path / "a.py", f"from askjury import interactive\n{text}\n"))


def test_a_neighbour_without_its_dot(tmp_path):
    write(tmp_path / "beside.py", "")
    with pytest.raises(askjury.InputError, match=r"line 1: .*`from \.beside import"):
        askjury.load(write(tmp_path / "a.py", "import beside\ndef jury(test, player): pass\n"))


@pytest.mark.parametrize("value", ["False", "'WA'", "0.5"])
def test_a_returned_verdict_is_not_taken_for_acceptance(tmp_path, value):
    game = askjury.Game(jury_file(tmp_path, f"player.word(); return {value}"), "")
    game.send("wrong")
    found = game.finish()
    assert (found.verdict, f"the jury returns `{value}`" in found.message) == ("JE", True)


@askjury.interactive(cases=3)
def forest(test, player):
    n = test.size(1, 5, total=6, name="the number of vertices")
    test.tree(n)
    test.require(test.secret.word("odd", "even") == ("even", "odd")[n % 2], "the parity is wrong")
    player.word()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("4", "line 1: expected the number of cases from 1 to 3, got `4`"),
        ("1\n\n9", "line 3: expected the number of vertices from 1 to 5, got `9`"),
        ("1\n3\n1 2\n2 7\nodd", "line 4: expected an integer from 1 to 3, got `7` .*test.tree"),
        ("1\n3\n1 2\n2 1\nodd", "line 4: a tree has the edge 2 1 twice"),
        ("1\n1\neven", "line 3: the parity is wrong"),
        ("1\n1", "but the text ends"),
        ("1\n1\nodd\n5", "line 4: .* and yet `5` follows"),
        ("2\n3 1 2 2 3 odd\n4", "line 3: .* the sum is over its total of 6"),
        ("adaptive 1 1 odd", "line 1: expected `adaptive \\[SEED\\]` on a line of its own"),
    ],
)
def test_a_bad_test_is_named_by_line_and_value(text, said):
    with pytest.raises(askjury.InputError, match=said):
        askjury.Game(forest, text)


def test_a_bad_test_file_exits_2_and_an_untidy_one_plays(tmp_path):
    jury = jury_file(tmp_path, "n = test.size(1, 9); player.tell(n); player.expect(n)")
    bad, untidy = write(tmp_path / "bad.in", "10"), write(tmp_path / "a b.in", "\ufeff\r\n\t7 \r\n")
    done = support.askjury("judge", jury, "--test", bad, "--", *ECHO)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert askjury.judge(jury, ECHO, tests=[untidy]).verdict == "AC"


def test_verify_lets_a_jury_write_to_standard_output(tmp_path):
    body = "import sys; sys.stdout.write('x'); player.tell(test.size(1, 3)); player.word()"
    assert (
        json.loads(support.askjury("verify", jury_file(tmp_path, body), "--json").stdout)["faults"]
        == []
    )
