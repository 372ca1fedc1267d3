"""`test.choose`: its files and mistakes, and every line of it against minimax."""

from collections import Counter
from itertools import product
from random import Random

import pytest

import askjury
from askjury.engine.protocol.choices import Choices
from askjury.engine.protocol.transports import Recorded
from askjury.engine.rulebook import Rulebook
from askjury.engine.search.lines import advanced, every_line, long_lines
from askjury.engine.testdata.choosing import may_choose
from askjury.engine.testdata.shrinking import shrink
from testbed.juries import guess, played, result
from testbed.support import COOKBOOK

STEPS = (1, 3, 4)


def stones(test, player):
    """The jury moves first, before it has read anything. Whoever takes the last stone wins."""
    left = test.size(5, 60)
    player.tell(left)
    while left:
        taken = test.choose([step for step in STEPS if step <= left])
        player.require(taken < left, "the jury takes the last stone")
        player.tell(taken)
        left -= taken
        left -= int(player.word(*(str(step) for step in STEPS if step <= left)))


def rules(jury, **settings):
    return Rulebook(askjury.interactive(**settings)(jury))


def referee_after(rulebook, test, strategy):
    """`strategy` gives the move for the stones that are left."""
    game, said = askjury.Game(rulebook.jury, test.text()), []
    numbers = list(map(int, game.opening.split()))[bool(rulebook.jury.cases) :]
    left = 0
    while not game.over and numbers:
        left = (left or numbers.pop(0)) - (numbers.pop(0) if numbers else 0)
        said.append(f"{(move := strategy(left))}\n")
        left -= move
        numbers = list(map(int, (game.send(str(move)) or "").split()))
    game.finish()
    referee = rulebook.referee(test, strict=False)
    referee.play(Recorded(["".join(said).encode()]))
    return referee


def walked(rulebook, text, strategy, most=10_000):
    """ "lost", "all" or "gave up"; and the lines that were won."""
    game = referee_after(rulebook, rulebook.parse(text), strategy).chosen()
    won, walk = [], game and every_line(rulebook.jury, game, most)
    try:
        while game:
            won.append(tuple(tuple(line.taken) for line in game.lines))
            test = walk.send(game) if len(won) > 1 else next(walk)
            game = referee_after(rulebook, test, strategy).chosen()
    except StopIteration as end:
        return "all" if end.value else "gave up", won
    return "lost", won


def best(left):
    return next((step for step in STEPS if step <= left and (left - step) % 7 in (0, 2)), 1)


def lines_won(left, strategy):
    """By minimax, with the jury to move: how many lines there are, or None if one is lost."""
    counts = []
    for taken in (step for step in STEPS if step <= left):
        rest = left - taken
        counts.append(lines_won(rest - strategy(rest), strategy) if rest else None)
    return None if None in counts else sum(counts) or 1


def test_every_line_is_played_once_and_finds_what_minimax_does():
    rulebook, rng, seen = rules(stones), Random(0), Counter()
    for _ in range(40):
        size, slip = rng.choice((7, 9, 14, 16)), rng.randint(1, 16)

        def strategy(left, slip=slip):
            return 1 if left == slip else best(left)

        outcome, won = walked(rulebook, f"choices: seed {rng.randrange(99)}\n{size}", strategy)
        count = lines_won(size, strategy)
        assert outcome == ("all" if count else "lost")
        assert len(won) == len(set(won)) == (count or len(won))
        seen[outcome] += 1
    assert min(seen["all"], seen["lost"]) > 5


def test_cases_take_their_lines_in_the_same_runs():
    outcome, won = walked(rules(stones, cases=3), "3 7 14 9", best)
    counts = [lines_won(size, best) for size in (7, 14, 9)]
    assert outcome == "all" and len(won) == max(counts)
    assert [len(set(lines)) for lines in zip(*won, strict=True)] == counts


def test_no_proof_comes_of_too_few_games():
    count = lines_won(14, best)
    assert walked(rules(stones), "14", best, count - 1)[0] == "all"
    for most in range(count - 1):
        outcome, won = walked(rules(stones), "14", best, most)
        assert outcome == "gave up" and len(won) <= most + 1


def test_no_proof_comes_of_a_solution_that_does_not_repeat_itself():
    def jury(test, player):
        player.word()
        player.tell(test.choose("ab"))

    rulebook = rules(jury)

    def game(test, word):
        referee = rulebook.referee(test, strict=False)
        referee.play(Recorded([word]))
        return referee.chosen()

    for second, is_proof in ((b"x\n", True), (b"y\n", False)):
        walk = every_line(rulebook.jury, game(rulebook.parse(""), b"x\n"), 9)
        with pytest.raises(StopIteration) as end:
            walk.send(game(next(walk), second))
        assert end.value.value is is_proof


def test_a_search_finds_a_slip_that_needs_a_long_game():
    rulebook = rules(stones)

    def strategy(left):
        return 3 if left == 1 + 7 * 2 else best(left)

    game = referee_after(rulebook, rulebook.parse("choices: seed 1\n58"), strategy).chosen()
    walk = long_lines(rulebook.jury, game, Random(0))
    test = next(walk)
    for _ in range(40):
        if not (game := referee_after(rulebook, test, strategy).chosen()):
            return
        test = walk.send(game)
    pytest.fail("every game was won")


def test_a_choice_that_the_test_depends_on_is_drawn_with_it_and_varied_where_it_fits():
    def jury(test, player):
        low = test.choose(range(5))
        test.require(low != 0)
        player.tell(low, test.integer(low, 9))
        player.word()

    rulebook = rules(jury)
    tests = [make() for make in rulebook.suite(0, strict=False).values()]
    openings = {askjury.Game(rulebook.jury, each.text()).opening.split()[0] for each in tests}
    assert openings <= set("1234") and len(openings) > 1
    assert other_lines(rulebook, "choices: 2\n3") == (["choices: 3\n3\n", "choices: 1\n3\n"], False)
    assert other_lines(rulebook, "choices: 2\n4")[1]


def other_lines(rulebook, text):
    """Their tests, against a solution that says one word; and whether those are all."""
    test, walk, texts = rulebook.parse(text), None, []
    while not isinstance(test, bool):
        texts.append(test.text())
        (referee := rulebook.referee(test, strict=False)).play(Recorded([b"x\n"]))
        game = referee.chosen()
        test = advanced(walk, game) if walk else None
        if not walk:
            test = advanced(walk := every_line(rulebook.jury, game, 9), None)
    return texts[1:], test


@pytest.mark.parametrize(
    "change", [lambda test: test.secret.integer(1, 2), lambda test: test.group("easy", False)]
)
def test_no_proof_comes_of_skipping_a_line_that_needs_another_test(change):
    def jury(test, player):
        if test.choose([False, True]):
            change(test)
        player.word()

    assert other_lines(rules(jury, groups={"easy": 1}), "") == ([], False)


def coins(test, player):
    for _ in range(40):
        player.word()
        player.tell(test.choose("HT"))


def tosses(text):
    game = played(coins, text)
    return "".join(game.send("x") for _ in range(40))


def test_a_file_lists_choices_and_then_a_seed_or_the_first_option_goes_on():
    assert tosses("") == tosses("choices:") == "H" * 40
    assert tosses("\r\n choices:\t0 1  7\r\n") == "HTT" + "H" * 37
    assert tosses("choices: 0 seed 1") == "H" + "T" * 39
    assert tosses("choices: seed 2")[2:] == tosses("choices: 1 0 seed 2")[2:]


def test_stored_seeds_keep_their_choices():
    picks = [[Choices(seed=seed).pick(at, 10) for at in range(12)] for seed in (2, 4, 21)]
    assert picks == [
        [8, 8, 4, 4, 3, 2, 9, 7, 1, 9, 5, 9],
        [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5],
        [9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9],
    ]


@pytest.mark.parametrize(
    "line", ["choices: x", "choices: -1", "choices: seed", "choices: seed 1 2"]
)
def test_a_bad_line_of_choices_is_refused(line):
    with pytest.raises(askjury.InputError, match="the test"):
        played(coins, line)


def test_a_game_with_no_values_has_many_tests_and_one_lie_comes_early_and_late():
    texts = [make().text() for make in rules(coins).suite(0, strict=False).values()]
    assert len(set(map(tosses, texts))) > 8
    firsts = Counter(
        next((at // 10 for at in range(40) if Choices(seed=seed).pick(at, 2)), None)
        for seed in range(1000)
    )
    assert min(firsts[part] for part in (0, 1, 2, 3, None)) > 10


def test_a_failure_counts_a_long_run_of_one_choice():
    def jury(test, player):
        player.expect(sum(test.choose([0, 1]) for _ in range(40)))

    assert result(jury, "choices: 0 0 1", "0").notes == {"choices": "0, 0, 1, 0 (37 times)"}


def test_a_huge_range_is_never_listed():
    def jury(test, player):
        player.tell(test.choose(range(10**30, 0, -3)))
        player.word()

    assert played(jury, "choices: seed 1").opening == "1"
    assert played(jury, f"choices: {10**29}").opening == str(7 * 10**29)
    assert 10**20 < int(played(jury, "choices: seed 2").opening) < 10**30
    assert result(jury, "", "x", strict=True).audit == "undecided"


class Opponent:
    def move(self, test):
        return (lambda: test.choose([1, 2]))()


def test_choose_is_found_in_helpers_and_a_jury_without_it_keeps_its_files():
    def choose(n, k):
        return n * k

    assert may_choose(rules(lambda test, player: player.tell(Opponent().move(test))).jury)
    assert not may_choose(rules(lambda test, player: player.tell(choose(1, 2))).jury)
    assert not any("choices" in make().text() for make in rules(guess).suite(0, True).values())


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], "has no options"),
        (range(3, 3), "has no options"),
        (set(), "has no options"),
        ({1, 2}, "not this `set`; give `sorted"),
        ({1: 2}, "not this `dict`; give `sorted"),
        (iter([1]), "give a list"),
        (3, "not this `int`"),
    ],
)
def test_bad_options_get_one_message_with_the_line(options, words):
    def jury(test, player):
        player.word()
        test.choose(options)

    found = result(jury, "", "x")
    assert found.verdict == "JE" and words in found.message
    assert "test_choose.py, line" in found.message and "test.choose(options)" in found.message


def test_choosing_until_one_suits_is_named(monkeypatch):
    def jury(test, player):
        player.word()
        while test.choose(range(5)) == 0:
            pass

    monkeypatch.setattr("askjury.engine.protocol.tape.MOST_CHOICES", 100)
    assert "offer only those that do" in result(jury, "", "x").message


def test_a_number_that_is_only_chosen_is_audited():
    def jury(test, player):
        x = test.choose(range(1, 4))
        while player.take("?"):
            player.tell(int(x == player.integer(1, 3)))
        player.expect(x)

    lucky = result(jury, "", "? 2", "1", strict=True)
    assert (lucky.verdict, lucky.audit) == ("WA", "rival") and "`choices: 2`" in lucky.message
    assert result(jury, "", "? 2", "? 3", "1", strict=True).audit == "unique"


def liar(test, player):
    n = test.size(1, 10**6)
    x, lies = test.secret.integer(1, n), 0
    player.tell(n)
    while player.take("?"):
        lie = lies < 2 and test.choose([False, True])
        lies += lie
        player.tell(int((x <= player.integer(1, n)) != lie))
    player.expect(x)


def test_the_audit_finds_other_lies_where_the_secrets_are_too_many():
    queries = ["? 499999", "? 499999", "? 500000", "? 500000"]
    found = result(liar, "1000000 500000", *queries, "500000", strict=True)
    assert found.audit == "rival" and "choices: " in found.message
    found = result(liar, "9 5", *["? 4", "? 5"] * 3, "5", strict=True)
    assert found.audit == "unique"


def test_an_authors_rival_may_need_other_choices():
    def audit(dialogue):
        return askjury.Audit("rival", 2)

    found = result(liar, "2 1", "? 1", "1", strict=True, audit=audit)
    assert (found.verdict, found.rival) == ("WA", 2)
    assert result(liar, "2 1", *["? 1"] * 3, "1", strict=True, audit=audit).verdict == "JE"


def test_a_failure_shrinks_to_the_choices_that_matter():
    def jury(test, player):
        player.word()
        moves = [test.choose(range(1000)) for _ in range(30)]
        player.require(not (moves[4] > 500 and moves[2]), "lost")

    rulebook = rules(jury, cases=5)

    def fixed(test):
        referee = rulebook.referee(test, strict=False)
        ruling = referee.play(Recorded([b"x\n" * len(test.rounds)]))
        return rulebook.parse(referee.fixed_test()) if ruling.verdict == "WA" else None

    found = [fixed(rulebook.parse("3\nchoices:\nchoices: 9 9\nchoices: seed 1"))]

    def first_failure(tests):
        failed = next(filter(None, map(fixed, tests)), None)
        found[0] = failed or found[0]
        return failed

    shrink(rulebook.jury, found[0], first_failure)
    assert found[0].text() == "1\nchoices: 0 0 1 0 501\n"


def test_the_adversary_lies_where_it_hurts():
    """Asking twice and trusting the second reply loses to one lie, wherever the seed puts it."""
    problem = askjury.load(COOKBOOK / "lying-jury")
    for seed in range(5):
        game, low, high = askjury.Game(problem, f"adaptive {seed}\n8 3"), 1, 8
        while low < high:
            middle = (low + high) // 2
            replies = game.send(f"? {middle}"), game.send(f"? {middle}")
            low, high = (low, middle) if replies[1] == "yes" else (middle + 1, high)
        game.send(f"! {low}")
        assert game.finish().verdict == "WA"


@pytest.mark.slow
def test_the_audit_of_a_loop_of_cases_agrees_with_brute_force():
    def jury(test, player):
        numbers = [test.secret.integer(1, 2) for _ in test.cases(2, 2)]
        lies = 0
        for number in player.cases(numbers):
            while player.take("?"):
                lie = not lies and test.choose([False, True])
                lies += lie
                player.tell(3 - number if lie else number)
            player.expect(number)

    def outcome(test, lines):
        game = played(jury, test)
        return [game.send(line) for line in lines if not game.over], game.finish().verdict

    tests = [f"choices: {'0 ' * k}1\n2 {a} {b}" for k, a, b in product(range(7), "12", "12")]
    seen = Counter()
    for test, first, second in product(tests[::4], (1, 3), (1, 3)):
        lines = [*"?" * first, "1", *"?" * second, "1"]
        replies = [each for each in outcome(test, lines)[0] if each]
        heard = (outcome(other, lines) for other in tests)
        lost = ([each for each in said if each] for said, verdict in heard if verdict != "AC")
        has_rival = any(said == replies[: len(said)] for said in lost)
        seen[found := result(jury, test, *lines, strict=True).audit] += 1
        assert found == ("rival" if has_rival else "unique"), (test, lines)
    assert min(seen["rival"], seen["unique"]) > 2
