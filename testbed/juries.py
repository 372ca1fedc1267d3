"""Small jury functions, and ways to play them without a process."""

import askjury


def guess(test, player):
    n = test.size(1, 10**9)
    x = test.secret.integer(1, n)
    player.tell(n)
    while not player.take("!"):
        player.word("?")
        player.spend(budget=30)
        player.tell("yes" if x <= player.integer(1, n) else "no")
    player.expect(x)


def maximum(test, player):
    n = test.size(2, 60)
    p = test.secret.permutation(n)
    player.tell(n)
    while not player.take("!"):
        player.word("?")
        i, j = player.integers(2, 1, n, distinct=True)
        player.spend(budget=n - 1)
        player.tell("<" if p[i - 1] < p[j - 1] else ">")
    player.expect(p.index(n) + 1)


def bisect(game, share=0.5):
    low, high = 1, int(game.opening)
    while low < high and not game.over:
        middle = min(high - 1, low + int((high - low) * share))
        low, high = (low, middle) if game.send(f"? {middle}") == "yes" else (middle + 1, high)
    game.send(f"! {low}")
    return game.finish()


def seek_maximum(game, skipped=None):
    best, *others = (place for place in range(1, int(game.opening) + 1) if place != skipped)
    for other in others:
        best = other if game.send(f"? {best} {other}") == "<" else best
    game.send(f"! {best}")
    return game.finish()


def played(jury, test, *lines, strict=False, **settings):
    game = askjury.Game(askjury.interactive(**settings)(jury), test, strict=strict)
    for line in lines:
        game.send(line)
    return game


def result(jury, test, *lines, **options):
    return played(jury, test, *lines, **options).finish()
