"""A jury that would give wrong verdicts is found before anyone is blamed or accepted."""

import json
import os
import subprocess
import sys

import pytest

import askjury
from askjury.judging.options import Options
from askjury.sources.making import Recipe
from askjury.sources.opening import own_source
from testbed.juries import result
from testbed.support import askjury as command
from testbed.support import write

JURY = """
from functools import cache
from askjury import interactive
{top}
@interactive({settings})
def jury(test, player):
    global x, count
    n = test.size(1, 1000)
    x = test.secret.integer(1, n)
    player.tell(n)
    while player.word("?", "!") == "?":
        {charge}
        player.tell(int({reply}(player.integer(1, n))))
    {check}
"""
PARTS = {
    "top": "count = 0",
    "settings": "",
    "charge": "player.spend(budget=10)",
    "reply": "x.__le__",
    "check": "player.expect(x)",
}
CACHED = {"top": "@cache\ndef at_most(y): return x <= y", "reply": "at_most"}
COUNTED = {"charge": "count += 1; player.require(count <= 10, 'too many')"}
CHECKS_QUERY = "player.spend(budget=10); player.require(player.integer(1, n) != 3)"
HALVING = """
low, high = 1, int(input())
while low < high:
    middle = (low + high) // 2
    print("?", middle, flush=True)
    low, high = (low, middle) if input() == "1" else (middle + 1, high)
print("!", low, flush=True)
"""
ONE = ["sh", "-c", "read n; echo ! 1"]


def jury_file(folder, **parts):
    return write(folder / "rules.py", JURY.format(**PARTS | parts))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("wrong", False), "swapped"),
        (((ok for ok in [False]), "wrong"), "generator"),
        ((map(bool, [0]), "wrong"), "map"),
        ((lambda: False, "wrong"), "function"),
        (((False, "wrong"),), "tuple"),
        (([True, False], "wrong"), "list"),
    ],
)
@pytest.mark.parametrize("side", ["player", "test"])
def test_a_condition_that_is_always_true_is_the_jurys_fault(side, arguments, cause):
    def jury(test, player):
        {"player": player, "test": test}[side].require(*arguments)

    with pytest.raises(askjury.JuryError, match=f"line \\d+: .*{cause}"):
        askjury.Game(jury, "")


@pytest.mark.parametrize(("ok", "verdict"), [([3], "AC"), ([], "WA"), ("a", "AC"), (0, "WA")])
def test_other_values_are_conditions_as_in_python(ok, verdict):
    def jury(test, player):
        player.word()
        player.require(ok, "wrong")

    assert result(jury, "", "x").verdict == verdict


@pytest.mark.parametrize(
    ("parts", "warns"),
    [
        ({"check": "player.integer(1, n) == x or player.tell(-1)"}, True),
        ({"check": "player.expect('is'); player.integer(1, n)"}, True),
        ({"check": "player.word()", "charge": CHECKS_QUERY}, True),
        ({}, False),
        ({"check": "player.require(player.integer(1, n) == x)"}, False),
        ({"check": "player.word(str(x))"}, False),
        ({"check": "while player.integer(1, n) != x: player.spend(budget=4)"}, False),
        ({"check": "player.score(1 / (1 + abs(player.integer(1, n) - x)))"}, False),
    ],
)
def test_a_jury_that_accepts_every_answer_is_pointed_out(tmp_path, parts, warns):
    rules = jury_file(tmp_path, **parts, settings="scored=True")
    judged = command("judge", rules, "--only", "tiny-01-1", "--json", "--", *ONE)
    assert len(json.loads(judged.stdout)["warnings"]) == warns
    assert ("Warning: the jury accepted all" in judged.stderr) == warns


def test_guesses_that_run_out_only_on_a_large_test_are_a_check(tmp_path):
    rules = write(
        tmp_path / "rocket.py",
        "def jury(test, player):\n"
        "    player.tell(n := test.size(1, 10**9))\n"
        "    x = test.secret.integer(1, n)\n"
        "    while player.integer(1, n) != x:\n"
        "        player.spend(budget=100)\n",
    )
    judged = command("judge", rules, "--only", "tiny-01-1", "--json", "--", "echo", "1")
    assert json.loads(judged.stdout)["warnings"] == []


def test_verify_warns_of_it_too(tmp_path):
    verified = command("verify", jury_file(tmp_path, check="player.word()"), "--json")
    assert any("accepted all" in each for each in json.loads(verified.stdout)["warnings"])


@pytest.mark.parametrize("parts", [CACHED, COUNTED])
@pytest.mark.parametrize("words", [["judge", "--strict"], ["stress"]])
def test_a_jury_that_keeps_state_judges_nobody(tmp_path, parts, words):
    solution = write(tmp_path / "halving.py", HALVING)
    ran = command(*words, jury_file(tmp_path, **parts), solution, cwd=tmp_path)
    assert ran.returncode == 3 and "the jury keeps state between calls" in ran.stdout


def test_so_does_one_that_is_passed_as_an_object():
    replies = {}

    def jury(test, player):
        x = test.secret.integer(1, 9)
        while player.word("?", "!") == "?":
            y = player.integer(1, 9)
            player.tell(replies.setdefault(y, x <= y))
        player.expect(x)

    assert askjury.judge(jury, ONE).verdict == "JE" and not replies


def halve(game, cases):
    said = game.opening.split()[-1]
    for _ in range(cases):
        low, high = 1, int(said)
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if game.send(f"? {middle}") == "1" else (middle + 1, high)
        said = game.send(f"! {low}")
    return game.finish()


@pytest.mark.parametrize(
    ("parts", "test", "cases"),
    [
        (CACHED | {"settings": "cases=2"}, "2  8 3  8 6", 2),
        (
            CACHED
            | {
                "settings": "cases=3, scored=True",
                "check": "player.score(1 if player.integer(1, n) == x else 0.5)",
            },
            "3  8 3  8 6  8 3",
            3,
        ),
        (CACHED, "8 3", 1),
        (COUNTED, "8 3", 1),
    ],
    ids=["rejected", "lower score", "rival by a cache", "rival by a counter"],
)
def test_a_loss_is_confirmed_by_a_fresh_jury(tmp_path, parts, test, cases):
    ended = halve(askjury.Game(jury_file(tmp_path, **parts), test, strict=cases == 1), cases)
    assert ended.verdict == "JE" and "keeps state between calls" in ended.message


def test_a_cache_that_depends_on_its_arguments_alone_is_no_state(tmp_path):
    top = "@cache\ndef at_most(x, y): return x <= y"
    rules = jury_file(tmp_path, top=top, reply="(lambda y: at_most(x, y))")
    assert halve(askjury.Game(rules, "8 3", strict=True), 1).audit == "unique"
    assert askjury.judge(rules, ONE, only=["tiny-01-1"]).verdict == "AC"


def test_a_jury_that_hangs_on_odd_words_still_judges_those_who_never_say_them(tmp_path):
    rules = jury_file(tmp_path, charge="10 ** 10 ** 10")
    assert askjury.judge(rules, ONE, only=["tiny-01-1"]).verdict == "AC"


SETS = """
def jury(test, player):
    player.tell(list({f"name{i}" for i in range(50)}))
    player.note(seed=player.word())
"""
SEED = ["sh", "-c", "read names; echo $names >&2; echo seed-$PYTHONHASHSEED"]


@pytest.mark.parametrize("from_python", [False, True])
def test_sets_have_one_order_and_the_solution_the_users_own_hash_seed(tmp_path, from_python):
    rules, orders = write(tmp_path / "sets.py", SETS), set()
    call = f"askjury.judge({str(rules)!r}, {SEED}, only=['tiny-01'])"
    words = ["-m", "askjury", "judge", rules, "--json", "--only", "tiny-01", "--", *SEED]
    if from_python:
        words = ["-c", f"import askjury, json; print(json.dumps({call}.to_json()))"]
    for seed in ("", "1"):
        env = {name: value for name, value in os.environ.items() if name != "PYTHONHASHSEED"}
        env |= {"PYTHONHASHSEED": seed} if seed else {}
        ran = subprocess.run([sys.executable, *words], capture_output=True, env=env, check=True)
        (test,) = json.loads(ran.stdout)["tests"]
        assert test["notes"] == {"seed": f"seed-{seed}"}
        orders.add(test["stderr"])
    assert len(orders) == 1


def scored_guess(test, player):
    x = test.secret.integer(1, 4)
    while player.word("?", "!") == "?":
        player.tell(x <= player.integer(1, 4))
    miss = abs(player.integer(1, 4) - x)
    player.score(1 / (1 + miss))
    player.tell("OK" if not miss else "off")


@pytest.mark.parametrize(
    ("test", "lines", "settings", "score", "audit"),
    [
        ("1", ["! 1"], {}, 0.25, "rival"),
        ("1", ["? 2", "! 1"], {}, 0.5, "rival"),
        ("1", ["? 1", "! 1"], {}, 1, "unique"),
        ("4", ["! 1"], {}, 0.25, "unique"),
        ("adaptive\n1", ["! 2"], {}, 1 / 3, "unique"),
        ("2 1 1", ["? 2", "! 1", "? 1", "! 1"], {"cases": 2}, 0.5, "rival"),
    ],
)
def test_a_lucky_guess_gets_its_worst_score(test, lines, settings, score, audit):
    ended = result(scored_guess, test, *lines, strict=True, scored=True, **settings)
    assert (ended.verdict, ended.score, ended.audit) == ("AC", score, audit)


def test_reading_a_large_test_is_not_the_jurys_time():
    def jury(test, player):
        player.tell(len(test.secret.tree(test.size(1, 10**5))))

    source = own_source(jury, Options(jury_time_limit=0.04))
    assert source.maker.make(Recipe("random", 10**5, 0)).size == 10**5


@pytest.mark.parametrize("module", ["wanted", "folder.wanted"])
def test_a_neighbour_that_changed_within_its_second_is_read_again(tmp_path, monkeypatch, module):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    (tmp_path / "folder").mkdir()
    rules = f"from .{module} import WORD\ndef jury(test, player): player.tell(WORD)"
    file = write(tmp_path / "rules.py", rules)
    for word in ("old", "new"):
        os.utime(write(tmp_path / f"{module.replace('.', '/')}.py", f"WORD = {word!r}"), (9, 9))
        assert askjury.Game(file, "").opening == word
