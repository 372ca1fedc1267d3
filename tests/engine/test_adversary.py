"""The derived adversary: exact for one hidden number, and bounded whatever it is asked."""

from bisect import bisect_left
from random import Random

import pytest

import askjury
from testbed.juries import played


def replying(reply):
    def jury(test, player):
        n = test.size(1, 10**18)
        x = test.secret.integer(1, n)
        player.tell(n)
        while player.take("?"):
            player.spend(budget=100)
            player.tell(reply(x, player.integer(0, 4 * 10**18)))
        player.expect("!", x)

    return jury


@pytest.mark.parametrize("factor", [1, 3], ids=["at the query's number", "elsewhere"])
def test_a_search_never_gets_the_narrower_range(factor):
    game = played(replying(lambda x, asked: int(factor * x <= asked)), f"adaptive 1\n{10**18} 5")
    low, high = 1, 10**18
    while low < high:
        middle = (low + high - 3) // 2 if high - low > 3 else low
        wider = max(middle - low + 1, high - middle)
        low, high = (
            (low, middle) if game.send(f"? {factor * middle}") == "1" else (middle + 1, high)
        )
        assert high - low + 1 == wider
    game.send(f"! {low}")
    assert game.finish().verdict == "AC"


@pytest.mark.parametrize(
    "reply",
    [lambda x, asked: (x > asked) - (x < asked), lambda x, asked: int(abs(x - asked) < 1500)],
    ids=["three ways", "a window"],
)
def test_its_reply_is_that_of_most_numbers(reply):
    rng, fitting = Random(0), list(range(1, 20_001))
    game = played(replying(reply), "adaptive 2\n20000 5")
    for _ in range(8):
        asked, groups = rng.choice(fitting), {}
        for x in fitting:
            groups.setdefault(str(reply(x, asked)), []).append(x)
        fitting = groups[game.send(f"? {asked}")]
        assert len(fitting) == max(map(len, groups.values()))


@pytest.mark.parametrize("seed", range(1, 9))
def test_one_losing_number_in_a_thousand_is_found(seed):
    def jury(test, player):
        x = test.secret.integer(1, 1001 * 1000 * 1000)
        while True:
            player.spend(budget=3)
            marks = player.integers(1000, 1, 2 * 10**9)
            place = bisect_left(marks, x)
            if marks[place : place + 1] == [x]:
                return player.tell(-1)
            player.tell(place)

    game, low = played(jury, f"adaptive {seed}\n5"), 0
    for step in 1002 * 1000, 1002, 1:
        low += step * int(game.send(" ".join(str(low + step * i) for i in range(1, 1001))))
    assert game.finish().verdict == "QLE"


def test_replies_that_follow_no_ranges_still_expose_a_skipped_bit():
    game = played(replying(lambda x, bit: x >> bit & 1), f"adaptive 0\n{2**20 - 1} 5")
    x = sum(int(game.send(f"? {bit}")) << bit for bit in range(20) if bit != 7)
    game.send(f"! {x}")
    assert game.finish().verdict == "WA"


def test_long_queries_are_read_again_only_so_often():
    read = []

    def jury(test, player):
        n = test.size(1, 10**5)
        x, _ = test.secret.integer(1, n), test.secret.integers(40, 0, 1)
        player.tell(n)
        while player.take("?"):
            chosen = player.integers(player.integer(1, n), 1, n)
            read.append(len(chosen))
            player.tell(int(x in chosen))
        player.expect("!", x)

    game, x = askjury.Game(jury, "adaptive\n20000 777" + " 0" * 40), 0
    for bit in range(15):
        chosen = [value for value in range(1, 20_001) if value >> bit & 1]
        x |= int(game.send(f"? {len(chosen)} {' '.join(map(str, chosen))}")) << bit
    game.send(f"! {x}")
    assert game.finish().verdict == "AC"
    assert sum(read) < 5_000_000
