"""It tells the solution which fault to show. To `? k` it replies k, and the answer is 7."""

from askjury import interactive

FAULTS = (
    "right deep nap greedy wrong garbled curious spin hog crash endless divide overflow mute hang"
    " timer impatient"
)


@interactive(time_limit=5)
def jury(test, player):
    fault = test.word(*FAULTS.split(), "broken")
    player.tell(fault)
    while player.word("?", "!") == "?":
        player.spend(budget=2000)
        number = player.integer(0, 10**6)
        assert number != 424_242
        player.tell(str(number).rjust(1000 if fault == "greedy" else 0))
    player.expect(7)
