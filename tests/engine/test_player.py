"""What `player` reads, tells and rules."""

import gc
import math
import threading
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import askjury
from askjury.engine.protocol.threaded_game import ThreadedGame
from askjury.sources.opening import own_source
from testbed.juries import guess, played, result

HUGE = 10**5000
HUGE_TEXT = "1" + "0" * 5000


@pytest.mark.parametrize(
    ("read", "said", "value"),
    [
        (lambda p: p.integer(-5, 5), "-3", -3),
        (lambda p: p.integer(0, 1e9), "007", 7),
        (lambda p: p.integer(-math.inf, math.inf) == -HUGE, f"-{HUGE_TEXT}", True),
        (lambda p: p.integers(3, 1, 9), "4\n 5\t4", [4, 5, 4]),
        (lambda p: p.integers(0, 1, 9), "", []),
        (lambda p: p.real(-1, 1), "-.5", -0.5),
        (lambda p: p.real(0, 1), "1.0E-3", 0.001),
        (lambda p: p.real(0, 1e9), "+1e+06", 1e6),
        (lambda p: p.word(), "é+1", "é+1"),
        (lambda p: int(p.word("+1", "-1")), "+1", 1),
        (lambda p: p.string(3, "ab"), "aba", "aba"),
        (lambda p: p.string(range(1, 4), "ab"), "b", "b"),
        (lambda p: p.string(0, "ab"), "", ""),
        (lambda p: p.permutation(3), "2 3 1", [2, 3, 1]),
        (lambda p: p.tree(3), "1 2\n3 2", [(1, 2), (3, 2)]),
        (lambda p: p.graph(3, 3), "1 2 2 3 3 1", [(1, 2), (2, 3), (3, 1)]),
        (
            lambda p: [p.word(), p.more(), p.word(), p.more(), p.word()],
            "a b \nc",
            [*"a", 1, *"b", 0, *"c"],
        ),
        (lambda p: [p.take("!"), p.take("?"), p.take("?")], "?", [False, True, False]),
        (lambda p: [p.peek(), p.peek(), p.integer(1, 9), p.peek()], "7", ["7", "7", 7, ""]),
    ],
)
def test_a_reader_gives_its_value(read, said, value):
    seen = []
    assert result(lambda test, player: seen.append(read(player)), "", said).verdict == "AC"
    assert seen[-1] == value


@pytest.mark.parametrize(
    ("read", "said", "message"),
    [
        (
            lambda p: p.integer(1, 5),
            "6",
            "message 1: expected an integer from 1 to 5, got `6`, in `6`",
        ),
        (lambda p: p.integer(1, 5, name="a door"), "+1", "expected a door from 1 to 5, got `+1`"),
        (lambda p: p.integer(1, 50), "1_0", "got `1_0`"),
        (lambda p: p.integer(1, 5), "\N{ARABIC-INDIC DIGIT THREE}", "expected an integer"),
        (lambda p: p.integer(1, 5), HUGE_TEXT, "expected an integer"),
        (lambda p: p.integer(p.integer(1, 5) + 1, 5), "5 5", "from 6 to 5"),
        (lambda p: p.integers(2, 1, 5, distinct=True), "2 2", "2 appears twice"),
        (
            lambda p: p.integers(2, 1, 5),
            "2",
            "where `2` lacks an integer from 1 to 5 (number 2 of 2)",
        ),
        (lambda p: p.real(0, 1), "nan", "expected a number from 0 to 1"),
        (lambda p: p.real(0, math.inf), "1e999", "expected a number"),
        (lambda p: p.word("yes", "no"), "YES", "expected `yes` or `no`, got `YES`"),
        (lambda p: p.string(2, "ab"), "ac", "a string of length 2 over `ab`"),
        (lambda p: p.tree(4), "1 2 2 3 3 1", "a tree has a cycle through the edge 3 1"),
        (lambda p: p.graph(3, 3), "1 2 2 3 2 1", "a graph has the edge 2 1 twice"),
        (lambda p: p.graph(5, 5), "1 2 2 3 3 1 1 4 4 2", "is not connected"),
        (lambda p: p.expect(5), "five", "expected an integer, got `five`"),
        (lambda p: p.expect(5), "", "the output ended at the start"),
        (lambda p: p.expect(5), "5 5", "nothing may follow the answer"),
        (
            lambda p: p.require(p.word() == "a", "not a", verdict="PE"),
            "b",
            "message 1: not a, in `b`",
        ),
    ],
)
def test_an_illegal_token_is_a_protocol_error(read, said, message):
    found = result(lambda test, player: read(player), "", said)
    assert (found.verdict, message in found.message) == ("PE", True), found.message


def test_a_rejection_says_where_the_game_stood():
    def jury(test, player):
        while player.spend(budget=2) and player.take("?"):
            player.tell("no")
        player.require(player.word() == "x", "another word")

    assert result(jury, "", "?", "?").message == "after query 2: 3 is over the budget of 2 queries"
    assert result(jury, "", "?", "y").message == "wrong answer at `y`, in query 2: another word"


def test_a_reader_without_a_name_quotes_the_jurys_line():
    assert result(guess, "5 3", "? 9").message.endswith(
        'juries.py, line 13: player.tell("yes" if x <= player.integer(1, n) else "no")'
    )


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ((), "\n"),
        ((1, "a", True), "1 a 1\n"),
        ((3, [1, 2], (4,), range(2)), "3 1 2 4 0 1\n"),
        (([(1, 2), (2, 3)],), "1 2\n2 3\n"),
        ((2, [[1], [2, 3]], "end"), "2\n1\n2 3\nend\n"),
        (("..#\n#..",), "..#\n#..\n"),
        ((1e-7, 1e22, 0.1, Fraction(1, 4)), "0.0000001 10000000000000000000000 0.1 0.25\n"),
        ((HUGE,), f"{HUGE_TEXT}\n"),
        (([HUGE],), f"{HUGE_TEXT}\n"),
    ],
)
def test_what_is_told(values, text):
    assert played(lambda test, player: player.tell(*values), "").opening + "\n" == text


def test_a_tree_with_no_edge_is_no_line():
    assert played(lambda test, player: player.tell(1, test.tree(1)), "").transcript == "<1\n"


@pytest.mark.parametrize(
    ("said", "verdict", "message"),
    [
        ("YES 01 -0 2", "AC", ""),
        ("NO", "WA", "entry 1 of 4: yours is `NO`, the jury's is `YES`"),
        ("YES 1 0 3", "WA", "entry 4 of 4: yours is 3, the jury's is 2"),
        ("YES 1 " + "9" * 10**6, "WA", "entry 3"),
    ],
    ids=["right", "word", "integer", "a million digits"],
)
def test_expect(said, verdict, message):
    found = result(lambda test, player: player.expect("YES", [1, (0, 2)]), "", said)
    assert (found.verdict, message in found.message) == (verdict, True)


def test_letter_case_can_be_ignored():
    def jury(test, player):
        player.tell(player.take("Go"), player.word("Left", "Right"))
        player.expect("YES")

    game = played(jury, "", "gO LEFT", "yes", ignore_case=True)
    assert (game.finish().verdict, game.transcript) == ("AC", ">gO LEFT\n<1 Left\n>yes\n")


def spender(test, player):
    while not player.take("!"):
        player.spend(player.integer(0, 9), budget=10, kind="coins")
        player.spend(budget=3, shared=True)
        player.tell("ok")


@pytest.mark.parametrize(
    ("lines", "verdict", "coins", "said"),
    [
        (["9", "1", "!", "9", "!"], "AC", 10, ""),
        (
            ["9", "!", "9", "2"],
            "QLE",
            11,
            "case 2 of 2, query 2: 11 is over the budget of 10 coins",
        ),
        (["1", "1", "!", "1", "1"], "QLE", 2, "4 is over the budget of 3 queries in all"),
    ],
)
def test_budgets_are_for_each_case_unless_shared(lines, verdict, coins, said):
    def jury(test, player):
        player.tell("go")
        spender(test, player)

    found = result(jury, "2", *lines, cases=5)
    assert (found.verdict, found.queries["coins"], found.budgets) == (
        verdict,
        coins,
        {"coins": 10, "queries": 3},
    )
    assert said in found.message


def test_a_cost_of_nothing_declares_a_budget():
    assert played(lambda t, p: (p.spend(0, budget=7), p.word()), "").remaining == {"queries": 7}


@pytest.mark.parametrize(
    ("lines", "verdict", "score"), [("4 2 3", "AC", 0.5), ("4 0 4", "WA", 0), ("4 x", "PE", 0)]
)
def test_a_test_scores_as_its_worst_case(lines, verdict, score):
    found = result(lambda t, p: p.score(p.integer(0, 4) / 4), "3", lines, cases=3, scored=True)
    assert (found.verdict, found.score) == (verdict, score)


def test_cases_may_have_any_layout():
    def jury(test, player):
        most = test.integer(1, 9)
        secrets = [test.secret.integer(1, most) for _ in test.cases(1, 5)]
        player.tell(len(secrets), most)
        right = 0
        for secret in player.cases(secrets):
            player.note(secret=secret)
            right += player.integer(1, most) == secret
        player.require(2 * right > len(secrets), "most must be right")

    assert result(jury, "9 3 1 2 3", "1 2 9").verdict == "AC"
    assert result(jury, "9 3 1 2 3", "1 9 9").verdict == "WA"
    illegal = result(jury, "9 3 1 2 3", "1 10")
    assert (illegal.message[:12], illegal.notes) == ("case 2 of 3,", {"secret": "2"})


@pytest.mark.parametrize("caught", [Exception, BaseException])
def test_an_author_cannot_swallow_a_verdict(caught):
    def jury(test, player):
        try:
            player.expect(1)
        except caught as error:
            if type(error).__name__ != "Rejected":
                raise

    assert result(jury, "", "2").verdict == "WA"


def relay(test, player):
    message = test.secret.integer(1, 99)
    player.tell("send", message)
    code = player.integer(1, 999)
    player.spend(budget=2)
    player.restart()
    player.tell("receive", code)
    player.spend(budget=2)
    player.expect(message)


def test_a_game_shows_each_run():
    game = played(relay, "7")
    assert (game.run, game.opening, game.send("70")) == (1, "send 7", None)
    assert (game.run, game.opening, game.over) == (2, "receive 70", False)
    game.send("7")
    assert game.transcript == "<send 7\n>70\n---\n<receive 70\n>7\n"
    assert (game.finish().verdict, game.finish().queries) == ("AC", {"queries": 2})
    assert result(relay, "7", "70 71").verdict == "PE"


def test_a_game_makes_its_own_test():
    first, again, other = (askjury.Game(guess, size=1000, seed=seed) for seed in (1, 1, 2))
    assert first.opening == "1000"
    assert first.test == again.test != other.test
    with pytest.raises(askjury.InputError, match="there is no size 0"):
        askjury.Game(guess, size=0)


def test_a_dropped_game_leaves_nothing_running():
    gc.collect()
    before = threading.active_count()
    games = [played(guess, "9 3", "? 4") for _ in range(5)]
    assert threading.active_count() == before + 5
    del games
    assert threading.active_count() == before


def lister(test, player):
    player.tell("go")
    while not player.take("!"):
        asked = [player.integer(1, 9)]
        while player.more():
            asked.append(player.integer(1, 9))
        player.tell(sum(asked))
    player.expect(7)


@given(
    st.lists(st.sampled_from(["1", "2", "12", "!", "7", " ", " ", "\n", "\r\n", "\t"]), max_size=30)
)
def test_the_game_does_not_depend_on_how_the_bytes_are_cut(parts):
    def outcome(pieces):
        game = ThreadedGame(own_source(lister).referee(""))
        return b"".join(map(game.feed, pieces)), game.close().verdict

    whole = "".join(parts).encode()
    assert outcome([bytes([byte]) for byte in whole]) == outcome([whole])


def test_replies_within_a_line_do_not_end_it():
    def jury(test, player):
        player.word("?")
        while player.more():
            player.tell(-player.integer(1, 9))
        player.word("!")

    game = ThreadedGame(own_source(jury).referee(""))
    replies = b"".join(map(game.feed, [b"? 1 ", b"2 ", b"3\n", b"!\n"]))
    assert (replies, game.close().verdict) == (b"-1\n-2\n-3\n", "AC")


def test_any_token_may_be_told_back():
    game = played(lambda t, p: (p.tell(p.word()), p.expect(1)), "", "\0a", "2")
    assert game.finish().verdict == "WA"


def test_long_words_are_compared_by_where_they_differ():
    found = result(lambda t, p: p.expect("0" * 200), "", "0" * 99 + "1" + "0" * 100)
    assert "they first differ at character 100\n" in found.message
