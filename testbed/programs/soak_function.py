"""soak_jury.py as a jury function, which cannot loop at the end of its input.

It can also hang, or leave state that spoils later games. No random test has the amount for that.
"""

import time

UNSOUND = 424_242
spoilers = set()


def jury(test, player):
    kind = test.word("compute", "sleep", "burst", "loop", "hang", "state")
    amount = test.integer(0, {"compute": 1000, "sleep": 20_000}.get(kind, 10**6))
    solution = test.word(
        "right", "chatty", "slow", "threaded", "crashing", "silent", "spinning", "wrong"
    )
    solution_amount, rounds = test.integer(0, 10**6), test.size(1, 1500)
    player.tell(solution, solution_amount, rounds)
    while player.word("?", "!") == "?":
        number = player.integer(0, rounds)
        player.require(spoilers <= {(kind, rounds)}, "an earlier game has left this behind")
        if kind == "state" and amount == UNSOUND:
            spoilers.add((kind, rounds))
        if kind == "hang" and amount == UNSOUND:
            time.sleep(1000)
        end = time.process_time() + amount / 1e6
        while kind == "compute" and time.process_time() < end:
            pass
        if kind == "sleep":
            time.sleep(amount / 1e6)
        player.tell(str(number + 1).rjust(amount if kind == "burst" and number % 8 == 0 else 0))
    player.expect(rounds)
