"""An author's own adversary and audit on a jury function: used, and never trusted."""

import subprocess
import sys
from itertools import product

import pytest

import askjury
from askjury import Audit
from askjury.engine.protocol.transports import Recorded
from askjury.engine.rulebook import Rulebook
from askjury.sources.opening import own_source
from testbed.juries import played, result
from testbed.support import write


class Halving:
    def __init__(self, n, rng):
        self.low, self.high = 1, n

    def reply(self, kind, guess):
        if guess - self.low >= self.high - guess - 1:
            self.high = min(self.high, guess)
            return "yes"
        self.low = max(self.low, guess + 1)
        return "no"

    def secret(self):
        return self.low


def exact(dialogue):
    low = max([1] + [x + 1 for _, x, reply in dialogue.exchanges if reply == "no"])
    high = min([dialogue.size] + [x for _, x, reply in dialogue.exchanges if reply == "yes"])
    return Audit("unique") if low == high else Audit("rival", low + high - dialogue.answer)


def guess(test, player):
    n = test.size(1, 10**18)
    x = test.secret.integer(1, n)
    player.tell(n)
    while player.take("?"):
        asked = player.integer(1, n)
        player.spend(budget=60)
        player.reply("yes" if x <= asked else "no", to=asked)
    player.expect("!", x)


OWN = {"adversaries": {"halving": Halving}, "audit": exact}


def search(game, n, share):
    low, high = 1, n
    while low < high and not game.over:
        middle = low + (high - low) * share // 100
        low, high = (low, middle) if game.send(f"? {middle}") == "yes" else (middle + 1, high)
    return game.send(f"! {low}")


@pytest.mark.parametrize(("share", "verdict", "audit"), [(50, "AC", "unique"), (49, "QLE", None)])
def test_they_are_exact_at_any_size_in_every_case(share, verdict, audit):
    game = played(guess, f"adaptive halving 0\n2  8 1  {10**18} 1", cases=2, **OWN)
    assert game.opening == "2\n8"
    assert search(game, 8, 50) == str(10**18)
    search(game, 10**18, share)
    found = game.finish()
    assert (found.verdict, found.audit) == (verdict, audit)
    assert found.queries == {"queries": 60 + (verdict == "QLE")}


def test_an_adaptive_game_is_that_of_its_fixed_test():
    """For every short game, however its lines are cut."""
    rulebook = Rulebook(askjury.interactive(cases=2, **OWN)(guess))
    verdicts = set()
    messages = ["? 1", "? 9", "! 1", "! 2"]
    for said, gap in product(product(messages, repeat=4), "\n "):
        output = gap.join(said).encode()
        adaptive = rulebook.referee(rulebook.parse("adaptive halving 0\n2  2 1  2 1"), strict=True)
        verdict = adaptive.play(Recorded([output])).verdict
        fixed = rulebook.referee(rulebook.parse(adaptive.fixed_test()), strict=False)
        assert fixed.play(Recorded([output])).verdict == verdict, said
        verdicts.add(verdict)
    assert verdicts == {"AC", "WA", "PE"}


def test_a_rival_in_a_later_case_is_replayed():
    found = result(guess, "2  1 1  9 2", "! 1", "? 3", "! 2", strict=True, cases=2, audit=exact)
    assert found.verdict == "JE" and "a rival that accepts the answer" in found.message
    found = result(guess, "2  1 1  9 1", "! 1", "? 3", "! 1", strict=True, cases=2, audit=exact)
    assert (found.verdict, found.audit, found.rival) == ("WA", "rival", 3)
    assert "case 2 of 2" in found.message


def test_a_rival_lowers_a_score():
    def jury(test, player):
        n = test.size(1, 100)
        x = test.secret.integer(1, n)
        player.tell(n)
        asked = player.integer(1, n)
        player.reply("yes" if x <= asked else "no", to=asked)
        player.score(1 / (1 + abs(player.integer(1, n) - x)))

    found = result(jury, "adaptive halving\n6 6", "4", "1", scored=True, **OWN)
    assert (found.verdict, found.score, found.rival) == ("AC", 0.25, 4)


def test_they_get_the_public_values_and_give_a_secret_of_several_parts():
    seen = []

    class Late:
        def __init__(self, n, weights, rng):
            seen.append((n, weights))

        def reply(self, kind, pair):
            seen.append((kind, pair))
            return [[1, 2], [3]]

        def secret(self):
            return [2, 1], "b"

    def jury(test, player):
        n = test.size(2, 2)
        test.integers(n, 1, 9)
        p, letter = test.secret.permutation(n), test.secret.word("a", "b")
        player.reply([p[::-1], [3]], to=player.integers(2, 1, 9), kind="look")
        player.tell(letter)  # From here on, the secret is fixed.
        player.expect(letter, p)

    def audit(dialogue):
        seen.append(dialogue)
        return Audit("undecided")

    game = played(jury, "adaptive late\n2 7 8 1 2 a", adversaries={"late": Late}, audit=audit)
    assert game.send("4 5") == "1 2\n3\nb"
    game.send("b 2 1")
    assert (game.finish().verdict, game.finish().audit) == ("AC", "undecided")
    exchanges = [("look", [4, 5], [[1, 2], [3]])]
    dialogue = askjury.Dialogue(2, [2, [7, 8]], exchanges, ("b", 2, 1))
    assert seen == [(2, [7, 8]), ("look", [4, 5]), dialogue]


@pytest.mark.parametrize("ending", [["! 1"], ["! 2"], ["? 99"], []])
@pytest.mark.parametrize(
    ("secret", "said"),
    [
        (lambda self: 1, "`sly` made a secret that contradicts the reply `no` to query 2"),
        (lambda self: 10, "`sly` made an invalid secret"),
        (lambda self: [4, 4], "`sly` made an invalid secret"),
        (lambda self: 1 // 0, "ZeroDivisionError"),
    ],
)
def test_an_adversary_must_end_with_a_secret_that_fits(secret, said, ending):
    sly = type("Sly", (Halving,), {"secret": secret})
    found = result(guess, "adaptive sly\n9 1", "? 9", "? 2", *ending, adversaries={"sly": sly})
    assert found.verdict == "JE" and said in found.message


def test_a_secret_that_would_have_ended_the_game_sooner_does_not_fit():
    class Mover(Halving):
        def secret(self):
            return self.high

    def jury(test, player):
        x = test.secret.integer(1, test.size(9, 9))
        while (asked := player.integer(1, 9)) != x:
            player.reply("yes" if x <= asked else "no", to=asked)

    found = result(jury, "adaptive mover\n9 1", "6", "1", adversaries={"mover": Mover})
    assert found.verdict == "JE" and "contradicts the reply `yes` to query 1" in found.message


@pytest.mark.parametrize(
    ("finding", "said"),
    [
        (Audit("rival", 5), "contradicts the reply `yes` to query 1"),
        (Audit("rival", 1), "a rival that accepts the answer"),
        (Audit("rival", 0), "the audit made an invalid secret"),
        (Audit("inconsistent"), "overlooked the jury's own secret"),
        ("unique", "must return"),
    ],
)
def test_a_faulty_audit_blames_no_solution(finding, said):
    found = result(guess, "9 1", "? 3", "! 1", strict=True, audit=lambda _: finding)
    assert found.verdict == "JE" and said in found.message


def test_a_secret_must_keep_its_test_in_its_groups():
    def jury(test, player):
        x = test.secret.integer(1, test.size(9, 9))
        test.group("high", x > 5)
        player.expect(player.integer(1, 1) * x)

    settings = {"groups": {"high": 100}, "strict": True}
    found = result(jury, "adaptive halving\n9 7", **settings, **OWN)
    assert found.verdict == "JE" and "outside the test's group `high`" in found.message
    found = result(jury, "9 7", "1 7", **settings, audit=lambda _: Audit("rival", 2))
    assert (found.verdict, found.audit) == ("AC", "undecided")
    suite = Rulebook(askjury.interactive(groups={"high": 100}, **OWN)(jury)).suite(0, strict=True)
    own = [make() for name, make in suite.items() if "halving" in name]
    assert own and all(test.ruled_out == {"high"} for test in own)


def test_bad_settings_and_files_are_named():
    def looping(test, player):
        for _ in test.cases(1, 3):
            test.secret.integer(1, 2)

    with pytest.raises(askjury.JuryError, match="use `cases=`"):
        played(looping, "1 1", **OWN)
    with pytest.raises(askjury.InputError, match=r"adaptive \[halving\] \[SEED\]"):
        played(guess, "adaptive halfing\n9 1", **OWN)
    with pytest.raises(ValueError, match="must be one word"):
        askjury.interactive(adversaries={"my own": Halving})(guess)


def test_the_suite_has_tests_of_each_adversary_and_their_files_read_back():
    rulebook = Rulebook(askjury.interactive(**OWN)(guess))
    assert not any("adaptive" in name for name in rulebook.suite(0, strict=False))
    suite = rulebook.suite(0, strict=True)
    test = next(make() for name, make in suite.items() if f"-adaptive-halving-{10**18}" in name)
    assert test.text().startswith("adaptive halving ") and rulebook.parse(test.text()) == test


@pytest.mark.slow
def test_verify_plays_an_adversary_with_no_solution():
    class Liar(Halving):
        def secret(self):
            return 1

    assert not own_source(askjury.interactive(**OWN)(guess)).faults()
    faults = own_source(askjury.interactive(adversaries={"liar": Liar})(guess)).faults()
    assert "the adversary `liar` made a secret that contradicts" in faults[0]


PROBLEM = """import askjury
first = {}
def read(tokens, n): return [tokens.integer("a number", 1, n)]
def reply(secret, x): RULE
problem = askjury.Problem("p", range(1, 10), [askjury.Query("ask", "?", read, reply, 9)], read,
                          {"last": lambda n, rng: [n]})
"""


def test_a_problem_that_keeps_state_between_games_blames_no_solution(tmp_path):
    file = write(tmp_path / "p.py", PROBLEM.replace("RULE", "return first.setdefault(0, secret)"))
    tests = [write(tmp_path / f"{secret}.in", f"9 {secret}") for secret in (3, 4)]
    echo = ["sh", "-c", "read n; echo '? 1'; read x; echo \"! $x\""]
    found = askjury.judge(file, echo, tests=tests, jobs=1)
    assert [test.verdict for test in found.tests] == ["AC", "JE"]
    assert "keeps state" in found.message


def test_a_problems_rule_may_change_its_secret(tmp_path):
    file = write(tmp_path / "p.py", PROBLEM.replace("RULE", "secret[0] += 1; return secret"))
    for answer, verdict in (5, "AC"), (3, "WA"):
        game = askjury.Game(file, "9 3")
        assert [game.send("? 1"), game.send("? 1"), game.send(f"! {answer}")] == ["4", "5", None]
        assert game.finish().verdict == verdict


def test_a_game_loads_only_the_engine():
    code = "import askjury, sys; askjury.Game('median').finish(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    packages = {name.split(".")[1] for name in loaded.split() if name.startswith("askjury.")}
    assert packages == {"catalogue", "cookbook", "engine", "problems", "sources", "workflows"}
