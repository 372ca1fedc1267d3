"""The audit and the adversary of jury functions, against brute force over test files."""

from collections import Counter
from functools import cache
from itertools import permutations, product
from random import Random

import pytest

import askjury
from testbed.juries import bisect, guess, maximum, played, result, seek_maximum
from testbed.support import COOKBOOK


def each_number(n, rng):
    return [f"{n} {x}" for x in range(1, n + 1)]


def each_den(n, rng):
    edges = " ".join(f"{rng.randint(1, vertex - 1)} {vertex}" for vertex in range(2, n + 1))
    return [f"{n} {edges} {den}" for den in range(1, n + 1)]


def each_ranking(n, rng):
    return [f"1 {n} {' '.join(map(str, p))}" for p in permutations(range(1, n + 1))]


def number(n, rng):
    return f"? {rng.randint(1, n)}"


def stretch(n, rng):
    first = rng.randint(1, n)
    return f"? {first} {min(n, first + rng.randint(0, 1))}"


def weighing(n, rng):
    first = rng.randint(1, n - 1)
    return f"? {first} {rng.randint(1, (n - first + 1) // 2)}"


def numbers(n):
    return [f"! {x}" for x in range(1, n + 9)]


# By kind: all tests with the same public values, a query, the answers, and the largest size.
KINDS = {
    "hidden-number": (each_number, number, numbers, 8),
    "cost-budget": (each_number, stretch, numbers, 8),
    "moving-secret": (each_number, number, numbers, 8),
    "scored-groups": (each_number, weighing, numbers, 10),
    "given-tree": (each_den, number, numbers, 7),
    "lying-jury": (
        lambda n, rng: [
            f"choices: {'0 ' * truths}1\n{n} {x}"
            for x, truths in product(range(1, n + 1), range(9))
        ],
        number,
        numbers,
        3,
    ),
    "several-cases": (
        each_ranking,
        lambda n, rng: "? {} {}".format(*rng.sample(range(1, n + 1), 2)),
        lambda n: [f"! {' '.join(map(str, p))}" for p in permutations(range(1, n + 1))],
        4,
    ),
}


@cache
def problem_of(kind):
    return askjury.load(COOKBOOK / kind)


def heard(problem, test, lines):
    """The replies that the solution waited for, and whether it was accepted."""
    game, replies = askjury.Game(problem, test), []
    for line in lines:
        reply = game.send(line)
        if game.over:
            break
        replies.append(reply)
    return replies, game.finish().verdict == "AC"


def has_rival(problem, tests, lines, replies):
    others = (heard(problem, test, lines) for test in tests)
    return any(not accepted and said == replies[: len(said)] for said, accepted in others)


@pytest.mark.parametrize("count", [3, pytest.param(60, marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", KINDS)
def test_the_audit_agrees_with_brute_force(kind, count):
    problem, rng, seen = problem_of(kind), Random(count), Counter()
    all_tests, query, answers, largest = KINDS[kind]
    while seen.total() < count:
        n = rng.randint(2, largest)
        test = rng.choice(tests := all_tests(n, rng))
        queries = [query(n, rng) for _ in range(rng.randint(0, 7))]
        games = ([*queries, answer] for answer in answers(n))
        if lines := next((each for each in games if heard(problem, test, each)[1]), None):
            rival = has_rival(problem, tests, lines, heard(problem, test, lines)[0])
            game = askjury.Game(problem, test, strict=True)
            for line in lines:
                game.send(line)
            seen[found := game.finish().audit] += 1
            assert found == ("rival" if rival else "unique"), (test, lines)
    assert count < 60 or min(seen["rival"], seen["unique"]) > 3


@pytest.mark.parametrize("count", [1, pytest.param(20, marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", KINDS)
def test_an_adversary_says_only_what_some_fixed_test_would(kind, count):
    problem, rng = problem_of(kind), Random(count)
    all_tests, query, answers, largest = KINDS[kind]
    for seed in range(count):
        n = rng.randint(2, largest)
        tests = all_tests(n, rng)
        lines = [*(query(n, rng) for _ in range(rng.randint(0, 6))), rng.choice(answers(n)[:n])]
        replies, accepted = heard(problem, f"adaptive {seed}\n{rng.choice(tests)}", lines)
        assert (replies, accepted) in [heard(problem, test, lines) for test in tests]
        assert accepted != has_rival(problem, tests, lines, replies)


@pytest.mark.parametrize(
    ("kind", "test", "lines"),
    [
        ("real-numbers", "1 0.0", [*(f"? {2**-k}" for k in range(30)), "! 0"]),
        ("run-twice", "1 kept", ["1", "1"]),
    ],
)
def test_a_real_or_a_second_run_never_gives_a_proof(kind, test, lines):
    game = askjury.Game(problem_of(kind), test, strict=True)
    for line in lines:
        game.send(line)
    assert (game.finish().verdict, game.finish().audit) == ("AC", "undecided")


def test_a_game_without_a_secret_is_not_audited():
    assert result(lambda t, p: p.expect(t.integer(1, 9)), "5", "5", strict=True).audit is None


def test_an_acknowledgement_hides_no_guess():
    def jury(test, player):
        x = test.secret.integer(1, 3)
        right = player.integer(1, 3) == x
        player.tell("ok" if right else "no")
        player.require(right, "another number")

    assert result(jury, "2", "2", strict=True).audit == "rival"


def test_a_hit_that_ends_the_game_is_no_guess():
    def jury(test, player):
        x = test.secret.integer(1, 9)
        while player.integer(1, 9) != x:
            player.tell("cold")
        player.tell("hit")

    assert result(jury, "2", "1", "2", strict=True).audit == "unique"


@pytest.mark.parametrize(
    ("constrain", "text", "audit"),
    [
        (lambda test, x: None, "1", "rival"),
        (lambda test, x: test.require(x % 2, "odd"), "1", "unique"),
        (lambda test, x: test.group("odd", x % 2), "1", "unique"),
        (lambda test, x: test.group("odd", x > 1), "1", "rival"),
        (lambda test, x: test.integer(x, x), "1 1", "unique"),
    ],
    ids=["nothing", "require", "group", "further group", "public value"],
)
def test_another_secret_counts_only_in_the_same_kind_of_test(constrain, text, audit):
    def jury(test, player):
        constrain(test, x := test.secret.integer(1, 2))
        player.expect(x)

    assert result(jury, text, "1", strict=True, groups={"odd": 100}).audit == audit


def test_another_secret_keeps_to_the_total():
    def jury(test, player):
        player.expect(test.secret.size(1, 9, total=2))

    assert result(jury, "2 1 1", "1 1", strict=True, cases=2).audit == "unique"
    assert result(jury, "1 1", "1", strict=True, cases=2).audit == "rival"


def test_a_guess_in_one_case_of_many_is_named():
    found = result(guess, "3 1 1 2 1 1 1", "! 1", "! 1", "! 1", strict=True, cases=5)
    assert (found.audit, found.rival, "case 2 of 3" in found.message) == ("rival", 2, True)


def test_a_secret_that_costs_later_cases_more_leaves_no_proof():
    def jury(test, player):
        cost = test.secret.integer(1, 2)
        player.tell("go")
        player.word("open")
        player.spend(cost, budget=3, shared=True)

    assert result(jury, "2 2 2", "open", "open", cases=5).verdict == "QLE"
    assert result(jury, "2 1 2", "open", "open", strict=True, cases=5).audit == "undecided"


def test_hits_that_end_cases_are_no_guesses():
    def jury(test, player):
        x = test.secret.integer(1, 3)
        player.tell("go")
        while (said := player.integer(1, 3)) != x:
            player.tell("<" if x < said else ">")
        player.tell("=")

    assert result(jury, "2 3 3", "2", "3", "2", "3", strict=True, cases=5).audit == "unique"


def test_cases_that_reject_only_together():
    def jury(test, player):
        secrets = [test.secret.integer(1, 200) for _ in test.cases(2, 2)]
        right = 0
        for secret in player.cases(secrets):
            player.tell(secret // 2)
            right += player.integer(1, 200) == secret
        player.require(right, "one must be right")

    assert result(jury, "2 4 6", "4", "6", strict=True).audit == "rival"
    assert result(jury, "2 1 6", "1", "6", strict=True).audit == "unique"


def test_near_secrets_refute_a_guess_among_too_many():
    n, x = 10**9, 123_456_789
    found = result(guess, f"{n} {x}", f"? {x - 1}", f"? {x + 1}", f"! {x}", strict=True)
    assert (found.audit, found.rival) == ("rival", x + 1)
    assert bisect(played(guess, f"{n} {x}", strict=True)).audit == "undecided"


def test_a_transcript_is_audited_with_its_test():
    asked = "<4\n>? 2\n<no\n"
    outcomes = {
        end: askjury.audit(guess, asked + end, "4 3").outcome for end in (">! 1", ">! 3", ">! 4")
    }
    assert outcomes == {">! 1": "inconsistent", ">! 3": "rival", ">! 4": "rival"}
    assert askjury.audit(guess, f"{asked}>? 3\n<yes\n>! 3", "4 3").outcome == "unique"
    for text, test, said in [
        (asked, "4 3", "not a finished game"),
        (asked, "4 1", "not a game of this test"),
        (asked, None, "--test"),
    ]:
        with pytest.raises(askjury.InputError, match=said):
            askjury.audit(guess, text, test)


def test_where_secrets_are_few_the_adversary_gives_the_majoritys_reply():
    for seed in range(5):
        game = askjury.Game(guess, f"adaptive {seed}\n101 1")
        assert [game.send("? 50"), game.send("? 76"), game.send("? 63")][:2] == ["no", "yes"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_sound_solutions_beat_the_adversary_and_unsound_ones_do_not(seed):
    def adaptive(jury, size):
        return askjury.Game(
            jury, f"adaptive {seed}\n{askjury.Game(jury, size=size, seed=seed).test}"
        )

    assert (
        bisect(adaptive(guess, 10**9)).verdict
        == seek_maximum(adaptive(maximum, 20)).verdict
        == "AC"
    )
    assert seek_maximum(adaptive(maximum, 20), skipped=11).verdict == "WA"
    assert bisect(adaptive(guess, 10**9), share=0.45).verdict == "QLE"
