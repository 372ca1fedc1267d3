"""A wrong answer's message says whose value is whose, and names the first query against it."""

import sys
import time
from dataclasses import replace
from itertools import count, permutations
from random import Random

import pytest

import askjury
from askjury.engine.adapter.cases import Case, make_case
from askjury.engine.adapter.referee import ProblemReferee
from askjury.engine.protocol.referee import ANSWER, RIVAL
from askjury.engine.protocol.transports import Recorded
from askjury.engine.referee import FunctionReferee
from askjury.engine.testdata.instances import parse_instance
from askjury.engine.text import spell
from askjury.problems import NAMES, built_in
from testbed.juries import guess, result
from testbed.support import GUESS, write

QUERIES = {
    "median": lambda rng: ("? 1", rng.sample(range(1, 8), 3), []),
    "among-us": lambda rng: ("?", rng.sample(range(1, 8), 7), []),
    "subtrees": lambda rng: ("?", rng.sample(range(1, 8), 4), [4]),
}


def ruled(referee, *lines):
    return referee.play(Recorded(["".join(f"{line}\n" for line in lines).encode()]))


def refereed(jury, test, *lines, strict=False, **settings):
    problem = askjury.interactive(**settings)(jury)
    referee = FunctionReferee(problem, parse_instance(problem, test), strict)
    return ruled(referee, *lines).message, referee.replay_data()


def ranks(test, player):
    n = test.size(2, 60)
    p = test.secret.permutation(n, name="a rank")
    player.tell(n)
    while player.take("?"):
        i, j = player.integers(2, 1, n)
        player.spend(budget=1000)
        player.tell("<" if p[i - 1] < p[j - 1] else ">")
    player.expect("!", p)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("strict", "shown"), [(False, False), (False, True), (True, True)])
def test_the_contradictions_of_a_built_in_are_those_of_brute_force(name, strict, shown):
    problem, rng, seen = built_in(name), Random(1), set()
    rule = problem.queries[0].reply
    for seed in range(60):
        secret, answer = (make_case(problem, "random", 7, 2 * seed + k).secret for k in (0, 1))
        asked = [QUERIES[name](rng) for _ in range(rng.randrange(5))]
        lines = [spell([prefix, *counted, *query]) for prefix, query, counted in asked]
        replies = [[spell(rule(s, tuple(q))) for _, q, _ in asked] for s in (secret, answer)]
        due = {k: b for k, (a, b) in enumerate(zip(*replies, strict=True), 1) if a != b}
        referee = ProblemReferee(problem, Case(7, secret), strict, shown)
        message = ruled(referee, *lines, f"! {spell(answer)}").message
        seen.add(min(due, default=0))
        assert ("contradicts" in message) == bool(due)
        if due:
            assert f"; it contradicts query {min(due)}, `{lines[min(due) - 1]}`, whose" in message
            assert message.rstrip("`").endswith(replies[0][min(due) - 1])
        assert referee.replay_data().contradictions == due
    assert seen >= {0, 1}


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    ("name", "test", "lines", "why"),
    [
        (
            "subtrees",
            "6 1 1 1 2 2",
            ["? 1 1", "? 3 2 3 4", "! 1 2 1 2 1"],
            "vertex 3: your parent is 2, the jury's is 1; vertex 6: your parent is 1, the jury's"
            " is 2; it contradicts query 2, `? 3 2 3 4`, whose reply was 4",
        ),
        (
            "subtrees",
            "4 1 1 1",
            ["! 1 1 2"],
            "vertex 4: your parent is 2, the jury's is 1; it is no possible secret: vertex 1 has"
            " degree 2",
        ),
        (
            "among-us",
            "2 1 2",
            ["! 1 1"],
            "crewmate 2: your suspect is 1, the jury's is 2; it is no possible secret: not a"
            " permutation: a value is repeated, and 2 is missing",
        ),
        (
            "median",
            "4 1 2 3 4",
            ["? 2 1 2", "! 4 3 2 1"],
            "position 1: your value is 4, the jury's is 1; position 2: your value is 3, the jury's"
            " is 2; position 3: your value is 2, the jury's is 3; 1 more differs; it contradicts"
            " query 1, `? 2 1 2`, whose reply was 1",
        ),
    ],
)
def test_the_built_ins_speak_in_their_own_terms(name, test, lines, why, strict):
    game = askjury.Game(name, test, strict=strict)
    for line in lines:
        game.send(line)
    when = f"after query {len(lines) - 1}" if len(lines) > 1 else "with no query"
    assert game.finish().message == f"wrong answer {when}: {why}"


def test_a_rivals_value_is_not_called_the_jurys():
    found = askjury.audit("among-us", "<2\n>! 1 2\n")
    assert "crewmate 1: your suspect is 1, the rival's is 2" in found.message
    message, replay_data = refereed(ranks, "2 1 2", "! 1 2", strict=True)
    assert message.endswith("yours is 1, the rival's is 2")
    assert replay_data.differences[0] == "position 1: your rank is 1, the rival's is 2"
    assert replay_data.secrets[RIVAL] == "2 1"


def test_a_users_problem_is_described_by_the_names_in_its_reader():
    def read(tokens, n):
        return tokens.integer("a number", 1, n)

    query = askjury.Query("at-most", "?", read, lambda x, y: "yes" if x <= y else "no", 9)
    problem = askjury.Problem("p", range(1, 99), [query], read, {"low": lambda n, rng: 1})

    def message(problem, answer=3):
        referee = ProblemReferee(problem, Case(10, 7), shown=False)
        ruling = ruled(referee, "? 9 ?", "5", f"! {answer}")
        assert ruling.verdict == "WA"
        return ruling.message.removeprefix("wrong answer after query 2: ")

    plain = "your number is 3, the jury's is 7"
    assert message(problem) == f"{plain}; it contradicts query 2, `? 5`, whose reply was `no`"
    assert message(problem, 8) == "your number is 8, the jury's is 7"
    near = replace(problem, accepts=lambda x, y: abs(x - y) < 2)
    assert message(near) == "the jury's secret `7` does not accept your answer `3`"
    fails_on_the_answer = replace(query, reply=lambda x, y: 1 // (x - 3))
    assert message(replace(problem, queries=[fails_on_the_answer])) == plain


def test_an_answer_that_an_adversary_has_ruled_out():
    game = askjury.Game(GUESS, "8 adaptive")
    game.send("? 8"), game.send("? 4")
    reply = game.transcript.split()[-1][1:]
    game.send(f"! {8 if reply == '1' else 1}")
    assert f"it contradicts query 2, `? 4`, whose reply was {reply}" in game.finish().message


def test_the_contradictions_of_a_function_are_those_of_brute_force():
    asked = [(1, 2), (3, 4), (2, 3), (1, 2)]
    lines = [f"? {i} {j}" for i, j in asked]
    for secret in [(1, 2, 3, 4), (3, 1, 4, 2)]:
        for answer in set(permutations(range(1, 5))) - {secret}:
            due = {
                step: "<>"[answer[i - 1] > answer[j - 1]]
                for step, (i, j) in enumerate(asked, 1)
                if (answer[i - 1] > answer[j - 1]) != (secret[i - 1] > secret[j - 1])
            }
            message, replay_data = refereed(ranks, f"4 {spell(secret)}", *lines, "!", *answer)
            assert replay_data.contradictions == due and replay_data.secrets[ANSWER] == spell(
                answer
            )
            assert len(replay_data.differences) == sum(map(int.__ne__, answer, secret))
            named = f"contradicts query {min(due)}, `{lines[min(due) - 1]}`" if due else ""
            assert named in message and ("contradicts" in message) == bool(due)


def test_a_case_counts_its_own_queries():
    lines = ["? 1 2", "! 1 2", "? 1 3", "? 1 2", "! 1 2 3"]
    message, replay_data = refereed(ranks, "3  2 1 2  3 2 1 3  2 1 2", *lines, cases=3)
    assert message == (
        "case 2 of 3: wrong answer after query 2: position 1: your rank is 1, the jury's is 2;"
        " position 2: your rank is 2, the jury's is 1; it contradicts query 2, `? 1 2`, whose"
        " reply was `>`"
    )
    assert replay_data.contradictions == {5: "<"}
    assert replay_data.cases == {0: "case 1 of 3", 3: "case 2 of 3"}
    assert [sketch[:4] for sketch in replay_data.sketches] == [
        (3, 7, "case 2 of 3", 3),
        (0, 3, "case 1 of 3", 2),
    ]


def test_cases_that_the_jury_loops_over():
    def jury(test, player):
        numbers = [test.secret.integer(1, 9) for _ in test.cases(1, 5)]
        player.tell(len(numbers))
        for number in player.cases(numbers):
            while player.take("?"):
                player.spend(budget=9)
                player.tell(int(number <= player.integer(1, 9)))
            player.expect(number)
            player.tell("ok")

    message, replay_data = refereed(jury, "2 3 8", "3", "? 9", "? 5", "4")
    assert message.endswith("jury's is 8; it contradicts query 2, `? 5`, whose reply was 0")
    assert list(replay_data.secrets.values()) == ["4", "8"] and replay_data.contradictions == {
        3: "1"
    }


def test_an_answer_that_is_no_possible_secret_is_kept_with_the_reason():
    message, replay_data = refereed(ranks, "3 1 2 3", "! 1 1 3")
    assert message.endswith("the jury's is 2; it is no possible secret: 1 appears twice")
    assert (replay_data.flaw, replay_data.secrets[ANSWER]) == ("1 appears twice", "1 1 3")
    assert "from 1 to 9, got `10`" in result(guess, "9 4", "! 10").message


def test_a_secret_of_several_parts():
    def jury(test, player):
        n = test.secret.size(2, 5, name="the number of cities")
        edges, word = test.secret.tree(n), test.secret.string(2, "ab", name="the password")
        test.require(word != "bb", "it has an a")
        player.word("?")
        player.tell(n)
        player.expect(n, edges, word)

    _, replay_data = refereed(jury, "3 1 2 1 3 ab", "?", "2", "2 1", "aa")
    assert replay_data.differences == [
        "your number of cities is 2, the jury's is 3",
        "edge 1 of part 2: yours is `2 1`, the jury's is `1 2`",
        "edge 2 of part 2: yours is nothing, the jury's is `1 3`",
        "letter 2 of the password: yours is `a`, the jury's is `b`",
    ]
    assert replay_data.contradictions == {1: "2"}
    assert refereed(jury, "2 1 2 ab", "?", "2 1 2 bb")[1].flaw == "it has an a"


@pytest.mark.parametrize(
    "wanted", [sorted, lambda p: [p.index(v) + 1 for v in sorted(p)], lambda p: p.sort() or p]
)
def test_values_that_equal_the_secret_by_chance_are_no_claim(wanted):
    def jury(test, player):
        p = test.secret.integers(4, 1, 4) if wanted is sorted else test.secret.permutation(4)
        player.tell(p[player.integer(1, 4) - 1])
        player.expect(wanted(p))

    message, replay_data = refereed(
        jury, "1 2 3 4", "1", "2 2 3 4" if wanted is sorted else "2 1 3 4"
    )
    assert "entry 1 of 4: yours is 2, the jury's is 1\n" in message
    assert not replay_data.contradictions and ANSWER not in replay_data.secrets


def test_a_jury_that_fails_under_the_answer_still_gives_wa():
    def jury(test, player):
        x = test.secret.integer(0, 10**9)
        player.tell(player.integer(1, 9) // (x - 5))
        player.expect(x)

    found = result(jury, "7", "4", "5")
    assert found.verdict == "WA" and ": yours is 5, the jury's is 7\n" in found.message


@pytest.mark.parametrize(
    ("then", "whole"),
    [
        ("time.sleep(0.02); print(1); time.sleep(0.02); print(3, end='')", True),
        ("input()", False),
        ("time.sleep(99)", False),
        ("while True: pass", False),
        ("while True: print(' ' * 999)", False),
        ("raise SystemExit(1)", False),
        ("pass", False),
    ],
)
def test_the_rest_of_an_answer_is_read_only_if_it_comes(then, whole, tmp_path):
    source = f"import time\ninput(); print('? 1 2'); input(); print('! 2')\n{then}\n"
    command = [sys.executable, "-u", str(write(tmp_path / "wrong.py", source))]
    (test,) = askjury.judge(ranks, command, tests=[write(tmp_path / "t.in", "3 1 2 3")]).tests
    assert test.verdict == "WA"
    assert ("it contradicts query 1" if whole else "yours is 2, the jury's is 1") in test.message


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        ("", "time.sleep(0.1); held = b'x' * (200 << 20); input()", "WA"),
        ("b'x' * (200 << 20)", "input()", "MLE"),
        ("", "while True: pass", "WA"),
    ],
)
def test_only_what_comes_before_a_wrong_answer_counts(before, after, verdict, tmp_path):
    source = f"import time\n{before}\ninput(); print('! 2')\n{after}\n"
    command = [sys.executable, "-u", str(write(tmp_path / "wrong.py", source))]
    tests = [write(tmp_path / "t.in", "3 1 2 3")]
    assert askjury.judge(ranks, command, tests=tests, memory_limit=64).verdict == verdict


@pytest.mark.parametrize("then", ["input()", "pass", "raise SystemExit(1)", "while True: pass"])
@pytest.mark.parametrize("problem", [ranks, "among-us"])
def test_explaining_past_the_jurys_time_leaves_the_verdict(problem, then, monkeypatch, tmp_path):
    def endless(*_):
        time.sleep(99)

    monkeypatch.setattr("askjury.engine.referee.claim_of", endless)
    monkeypatch.setattr("askjury.engine.adapter.referee.disproof", endless)
    source = write(tmp_path / "wrong.py", f"input(); print('! 2 1 3')\n{then}\n")
    tests = [write(tmp_path / "t.in", "3 1 2 3")]
    command = [sys.executable, "-u", str(source)]
    result = askjury.judge(problem, command, tests=tests, time_limit=1, jury_time_limit=0.5)
    assert result.verdict == "WA"
    assert "is 2, the jury's is 1" in result.message


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "verdict"), [(1, "AC"), (2, "WA")])
def test_a_game_that_is_played_back_is_not_taken_for_a_loop(answer, verdict, tmp_path):
    def laborious(test, player):
        secret = test.secret.integer(1, 2)
        while player.take("?"):
            until = time.process_time() + 0.05
            while time.process_time() < until:
                sum(range(10_000))
            player.tell(0)
        player.expect("!", secret)

    source = f"for _ in range(30): print('?'); input()\nprint('! {answer}')\n"
    command = [sys.executable, "-u", str(write(tmp_path / "asks.py", source))]
    tests = [write(tmp_path / "t.in", "1")]
    assert askjury.judge(laborious, command, tests=tests, jury_time_limit=4).verdict == verdict


def test_a_slow_jury_spends_no_time_on_explaining(monkeypatch):
    clock = count(step=10)
    monkeypatch.setattr("time.thread_time", lambda: next(clock))
    assert "yours is 2, the jury's is 1\n" in refereed(ranks, "2 1 2", "? 1 2", "! 2 1")[0]
    referee = ProblemReferee(built_in("among-us"), Case(2, (1, 2)))
    assert ruled(referee, "? 1 2", "! 2 1").message.endswith("is 1, the jury's is 2")


def search_unannounced(player, secret):
    while player.word("?", "!") == "?":
        player.spend(budget=2)
        player.tell(int(secret <= player.integer(1, 8)))
    player.expect(secret)


def one_case_a_call(test, player):
    search_unannounced(player, test.secret.integer(1, 8))


def all_cases_in_one_call(test, player):
    secrets = [test.secret.integer(1, 8) for _ in test.cases(1, 5)]
    for secret in player.cases(secrets):
        search_unannounced(player, secret)


@pytest.mark.parametrize("gap", ["\n", " ", " \n\n"])
@pytest.mark.parametrize(
    ("jury", "settings"), [(one_case_a_call, {"cases": 5}), (all_cases_in_one_call, {})]
)
def test_queries_count_from_1_in_a_case_that_the_solution_opens(jury, settings, gap):
    def second_case(*lines):
        return refereed(jury, "2 1 1", "? 1", "! 1" + gap + "\n".join(lines), **settings)

    assert second_case("? 9")[0].startswith("case 2 of 2, query 1: ")
    assert second_case("? 1", "? 1", "? 1")[0].startswith("case 2 of 2, query 3: 3 is over")
    assert second_case("! 2")[0].startswith("case 2 of 2: wrong answer with no query")
    message, replay_data = second_case("? 1", "! 2")
    assert "wrong answer after query 1" in message and "contradicts query 1" in message
    assert replay_data.cases[min(replay_data.contradictions)] == "case 2 of 2"
