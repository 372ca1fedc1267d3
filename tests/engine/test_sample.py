"""The sample as pasted: what fits, what is proved to contradict, and what is left undecided."""

import itertools
import json
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import askjury as api
from askjury.engine.errors import InputError
from askjury.engine.sample import check
from askjury.engine.sample.check import check_samples
from testbed.support import askjury, write

GUESS = """
n = test.size(1, 10**18)
x = test.secret.integer(1, n)
player.tell(n)
while player.word("?", "!") == "?":
    player.spend(budget=60)
    player.tell("yes" if x <= player.integer(1, n) else "no")
player.expect(x)
"""
SMALL = GUESS.replace("10**18", "3")
TOLD, SAID = "1000000000000|no|yes", "? 776|? 777|! 777"
SUMS = """
n = test.size(2, 1000)
a = test.secret.integers(n, 1, 10**9)
player.tell(n)
while player.word("?", "!") == "?":
    i, j = player.integers(2, 1, n)
    player.tell(a[i - 1] + a[j - 1])
player.expect(a)
"""
LETTERS = """
n = test.size(1, 1000)
text = test.secret.string(n, "abcdefghijklmnopqrstuvwxyz")
player.tell(n)
while player.word("?", "!") == "?":
    player.tell("same" if text[player.integer(1, n) - 1] == player.word() else "other")
player.expect(text)
"""
NIM = """
left = test.size(1, 100)
player.tell(left)
while left := left - player.integer(1, min(3, left)):
    move = test.choose(range(1, min(3, left) + 1))
    player.tell(move)
    left -= move
    player.require(left, "the jury took the last one")
"""
TREE = """
edges = test.secret.tree(n := test.size(2, 100))
player.tell(n)
while player.word("?", "!") == "?":
    player.tell(edges.distance(*player.integers(2, 1, n)))
player.integer(1, n)
"""
RIGHT = """
low, high = 1, int(input())
while low < high:
    middle = (low + high) // 2
    print("?", middle, flush=True)
    low, high = (low, middle) if input() == "yes" else (middle + 1, high)
print("!", low)
"""


@pytest.fixture(autouse=True)
def _less_work(monkeypatch):
    monkeypatch.setattr(check, "WORK", 200_000)


def jury_file(folder, body, told=None, said=None, **given):
    """A `|` in a block stands for a line end."""
    for name, block in (("sample_input", told), ("sample_output", said)):
        if block is not None:
            lines = [each.replace("|", "\n") for each in ([block] if type(block) is str else block)]
            given[name] = lines[0] if type(block) is str else lines
    head = f"from askjury import interactive\n@interactive(**{given!r})\ndef jury(test, player):"
    return write(folder / "jury.py", head + textwrap.indent(body, "    "))


@pytest.fixture
def checked(tmp_path):
    return lambda *given, **more: check_samples(api.load(jury_file(tmp_path, *given, **more)))


def test_the_found_test_and_the_turns(checked):
    found = checked(GUESS, TOLD, SAID)
    game = "<1000000000000\n>? 776\n<no\n>? 777\n<yes\n>! 777\n"
    assert (found.outcome, found.examples) == ("fits", [(game, "1000000000000\n777\n")])


def test_a_secret_may_decide_where_a_case_ends(checked):
    body = "\nfor _ in range(test.secret.integer(1, 3)):\n    player.integer(1, 9)"
    outcomes = [checked(body, "2", "1|" * lines, cases=2).outcome for lines in (5, 6, 7)]
    assert outcomes == ["fits", "fits", "contradicts"]


def test_a_later_case_alone_contradicts(checked):
    found = checked(GUESS, f"2|{TOLD}|{TOLD}", f"{SAID}|? 776|? 777|! 778", cases=2)
    assert found.outcome == "contradicts" and "line 6 of `sample_output`" in found.message


def test_no_sample(checked):
    assert checked(GUESS).outcome is checked(GUESS, " |", "").outcome is None


@pytest.mark.parametrize(
    ("body", "told", "said", "given"),
    [
        (GUESS, "9|no", "? 2|! 7", {}),  # A lucky guess.
        (GUESS, "9|NO|Yes", "? 6|? 7|! 7", {"ignore_case": True}),
        (SUMS, "3|+11|1000000005.0", "? 1 2|? 2 3|! 6 5 1000000000", {}),
        (LETTERS, "9|same|other", "? 1 q|? 2 q|! quizzical", {}),
        (NIM, "9|3|1", "1|1|3", {}),
        (GUESS, ["2|yes", "3|no"], ["? 1|! 1", "? 2|! 3"], {}),
        (GUESS, "30|" + "500|no|yes|" * 30, "? 76|? 77|! 77|" * 30, {"cases": 99}),
    ],
)
def test_fits(checked, body, told, said, given):
    found = checked(body, told, said, **given)
    assert (found.outcome, found.message) == ("fits", "")
    assert len(found.examples) == (1 if type(told) is str else len(told))


def test_cases_of_the_jurys_own_loop(checked):
    body = """
cases = [(n := test.size(1, 999), test.secret.integer(1, n)) for _ in test.cases(1, 50)]
player.tell(len(cases))
for n, x in player.cases(cases):
    player.tell(n)
    while player.take("?"):
        player.tell("yes" if x <= player.integer(1, n) else "no")
    player.expect("!", x)
"""
    found = checked(body, "3|90|no|8|yes|300", "? 70|! 71|? 5|! 4|! 299")
    assert found.examples[0].test.split() == ["3", "90", "71", "8", "4", "300", "299"]


def test_reals_in_another_precision(checked):
    body = """
x = test.secret.integer(1, 10**6)
while player.take("?"):
    player.tell((x * player.integer(1, 9)) ** 0.5)
player.expect("!", x)
"""
    assert checked(body, "1.4142|2.000000000|2.45", "? 1|? 2|? 3|! 2").outcome == "fits"
    assert checked(body, "1.4142|5.000", "? 1|? 2|! 2").outcome != "fits"


def test_two_runs(checked):
    body = """
x = test.integer(0, 99)
player.tell("write", x)
code = player.word()
player.restart()
player.tell("read", code)
player.expect(x)
"""
    (example,) = checked(body, "write 5|read v", "v|5").examples
    assert example.transcript == "<write 5\n>v\n---\n<read v\n>5\n"


@pytest.mark.parametrize(
    ("body", "slip", "told", "said", "shown"),
    [
        (GUESS, ("x <= ", "x < "), TOLD, SAID, "`yes`, but the jury says `no`"),
        (GUESS, ("", ""), "9|no", "? 5|! 2", "lie or choose"),  # A jury that never lies.
        (GUESS, ('"no"', '"NO"'), TOLD, SAID, "`no`, but the jury says `NO`"),
        (GUESS, ('"?", "!"', '"?", "="'), TOLD, SAID, "`! 777`, but the jury gives PE"),
        (GUESS, ("budget=60", "budget=1"), TOLD, SAID, "gives QLE"),
        (GUESS, ("player.tell(n)", ""), TOLD, SAID, "line 1 of `sample_input`"),
        (GUESS, ("", ""), TOLD + "|OK", SAID, "`OK`, but the jury has ended the game"),
        (SUMS, ("+ a[j", "- a[j"), "3|11|1005", "? 1 2|? 2 3|! 6 5 1000", "says `1`"),
        (SUMS, ("a[j - 1]", "a[j]"), "3|1005", "? 2 3|! 6 5 1000", "IndexError"),
        (LETTERS, ("== player", "!= player"), "9|same", "? 1 q|! quizzical", "says `other`"),
        (TREE, ('"?"', '"ask"'), "9|2", "? 1 2|! 1", "`? 1 2`, but the jury"),
        (NIM, ("1, min(3, left)):", "1, min(2, left)):"), "9|3|1", "1|1|3", "gives PE"),
    ],
)
def test_contradicts(checked, body, slip, told, said, shown):
    found = checked(body.replace(*slip), told, said)
    assert found.outcome == "contradicts" and shown in found.message, found.message


NEAREST = """
n = test.size(2, 50)
x = test.secret.integer(1, n)
player.tell(n)
while player.word("?", "!") == "?":
    asked = player.integers(2, 1, n)
    player.tell(min(asked, key=lambda each: abs(each - x)))
player.expect(x)
"""
CANDIDATES = """
n = test.size(1, 50)
low, high = 1, n
player.tell(n)
while player.word("?", "!") == "?":
    y = player.integer(1, n)
    is_below = y - low >= high - y - 1
    low, high = (low, min(high, y)) if is_below else (max(low, y + 1), high)
    player.tell("yes" if is_below else "no")
player.require(low == high == player.integer(1, n), "a guess")
"""
HUNDRED = """
x = test.secret.integer(0, 99)
player.word("?")
player.tell(sum(player.integers(100, 0, 99)) ^ x)
player.expect("!", x)
"""
LISTING = """
x = test.secret.integer(1, 9)
player.word("?")
for neighbour in (x - 1, x + 1):
    player.tell(neighbour)
player.expect("!", x)
"""
FIRST_LIE = """
x = test.secret.integer(1, 9)
player.tell(9)
player.word("?")
y = player.integer(1, 9)
player.tell({})
while player.word("?", "!") == "?":
    y = player.integer(1, 9)
    player.tell("yes" if x <= y else "no")
player.expect(x)
"""
SHUFFLE = """
a, chance = test.secret.integers(9, 1, 9), test.random()
player.word("?")
player.tell(chance.sample(a, 9))
player.expect(a)
"""


@pytest.mark.parametrize(
    ("body", "told", "said", "shown"),
    [
        (GUESS.replace("size(1,", "size(10,"), "5|no", "? 4|! 5", "from 10 to"),
        (GUESS.replace("test.size(1, 10**18)", "1000"), "5|no", "? 4|! 5", "bounds"),
        (GUESS.replace("(1, n)\nplayer.t", "(2, n)\nplayer.t"), "5|yes", "? 1|! 1", ""),
        (
            GUESS.replace("player.tell(n)", "test.require(n % 2)\nplayer.tell(n)"),
            "4",
            "! 2",
            "`req",
        ),
        (GUESS.replace("player.tell(n)", "test.require(x % 2)\nplayer.tell(n)"), "4", "! 2", ""),
        (HUNDRED, "0", "? 2 3|! 5", "100 numbers"),
        (NEAREST, "5|4", "? 2 4|! 3", ""),  # A tie, which the statement may break otherwise.
        (NIM.replace("test.choose(range(1, min(3, left) + 1))", "1"), "9|3|1", "1|1|3", "choose"),
        (CANDIDATES, "8|yes", "? 4|! 2", "a guess"),
        (CANDIDATES, "8|no", "? 7|! 8", ""),
        (SHUFFLE, "9 8 7 6 5 4 3 2 1", "?|1 2 3 4 5 6 7 8 9", ""),
        (LISTING, "3|1", "?|! 2", ""),
        (GUESS.replace("while", "player.word('?')\nplayer.tell(0)\nwhile"), "9|1", "?|! 2", ""),
        (FIRST_LIE.format('"no"'), "9|yes", "? 5|! 2", ""),
        (FIRST_LIE.format('"no" if x <= y else "yes"'), "9|yes", "? 5|! 2", "lie"),
        (GUESS, TOLD, "? 776|? 777", "cut short"),
        (GUESS, "1000|no", SAID, "cut short"),
        (GUESS, "1000|no|...|yes", "? 776|...|? 777|! 777", "cut short"),
    ],
)
def test_a_right_jury_is_never_contradicted(checked, body, told, said, shown):
    found = checked(body, told, said)
    assert found.outcome == "undecided" and shown in found.message, found.message


ASKING = """
n = test.size(1, 1000)
x = test.secret.integer(1, n)
{before}
player.tell(n)
while player.word("?", "!") == "?":
    y = player.integer(1, n)
    {each}
    player.tell({reply})
player.expect(x)
"""
YES_IF = '"yes" if {} else "no"'.format


@pytest.mark.parametrize(
    ("before", "each", "reply"),
    [
        ("asked = 0", "asked += 1", YES_IF("(x <= y) != (asked == 2)")),
        ("", "asked = player.spend(budget=9)", '["no", "yes"][(x <= y) + asked & 1]'),
        ("lied = False", "lie, lied = not lied and x <= y, x <= y", YES_IF("(x <= y) != lie")),
        ("seen = []", "seen.append(y)", YES_IF("x <= y - len(seen) % 2")),
        ("", "", YES_IF("(x <= y) ^ (y % 2)")),
        ("", "truth = x <= y", YES_IF("(truth if y % 2 else not truth)")),
        ("", "if y % 3 == 0: player.tell('no'); continue", YES_IF("x <= y")),
        ("lies = [at % 4 == 0 for at in range(n + 1)]", "", YES_IF("(x <= y) != lies[y]")),
        ("def said(t): return t if n % 2 else not t", "", YES_IF("said(x <= y)")),
        ("import random; own = random.Random(1)", "", YES_IF("x <= y + own.randrange(2)")),
    ],
)
def test_a_jury_with_a_fixed_way_to_lie_is_not_contradicted(
    checked, monkeypatch, before, each, reply
):
    monkeypatch.setattr(check, "WORK", 50_000)
    body = ASKING.format(before=before, each=each, reply=reply)
    found = checked(body, "10|yes|yes|no|yes", "? 4|? 6|? 6|? 6|! 4")
    assert found.outcome == "undecided" and "test.choose" in found.message, found.message


@pytest.mark.parametrize(
    "each",
    [
        "z = x if type(x) is int else 0",
        "z = x if isinstance(x / 2, float) else 0",
        "z = x if x * 0 is y * 0 else 0",
        "try: z = int.bit_length(x)\n    except TypeError: z = 0",
    ],
)
def test_a_jury_that_can_tell_a_stand_in_from_a_number_is_not_contradicted(
    checked, monkeypatch, each
):
    monkeypatch.setattr(check.Annealing, "search", lambda self, until: None)  # Only the proof.
    body = ASKING.format(before="", each=f"{each}\n    player.require(z)", reply=YES_IF("x <= y"))
    assert checked(body, "900|no|yes", "? 776|? 777|! 777").outcome != "contradicts"


def test_a_jury_that_never_ends_or_takes_chance_from_outside(checked):
    assert checked(GUESS + "while True: x = 1\n", TOLD, SAID).outcome == "undecided"
    body = GUESS.replace('"yes" if', '"maybe" if __import__("random").random() < 2 else "yes" if')
    assert checked(body, TOLD, SAID).outcome == "undecided"


def test_exact_lines_that_no_solution_could_meet(checked):
    body = "\nplayer.integer(1, 9)\nplayer.integer(1, 9)\nplayer.tell('ok')\n"
    assert "exact_lines" in checked(body, "ok", "1|2", exact_lines=True).message
    assert checked(body, "ok", "1 2", exact_lines=True).outcome == "fits"


MAY_BE_A_LIE = "a[j] if a[i] != k else 0"
REPLIES = ["a[i] < a[j]", "a[i] <= k", "a[i] == k", "a[i] + a[j] > k", "a.count(k)", "a[i] % 2"]
REPLIES += ["a[a[i] - 1]", "max(a[i], k)", MAY_BE_A_LIE, "len({a[i], k})"]


@settings(max_examples=25)
@given(st.data())
def test_the_outcome_is_that_of_brute_force(tmp_path_factory, data):
    reply = f"+({data.draw(st.sampled_from(REPLIES))})"
    distinct, answer = data.draw(st.booleans()), data.draw(st.sampled_from(["a[0]", "sum(a)"]))
    body = f"""
a = test.secret.integers(3, 1, 3, distinct={distinct})
while player.take("?"):
    i, j, k = player.integers(3, 0, 3)
    player.tell({reply})
player.expect("!", {answer})
"""
    place = st.integers(0, 2)
    queries = data.draw(st.lists(st.tuples(place, place, st.integers(1, 3)), max_size=3))

    def game(a):
        replies = [eval(reply, {"a": a, "i": i, "j": j, "k": k}) for i, j, k in queries]
        return [*replies, eval(answer, {"a": a})]

    secrets = [
        a for a in itertools.product((1, 2, 3), repeat=3) if len(set(a)) == 3 or not distinct
    ]
    games = list(map(game, secrets))
    words = [data.draw(st.sampled_from(games))[at] for at in range(len(queries) + 1)]
    said = "|".join([*(f"? {i} {j} {k}" for i, j, k in queries), f"! {words[-1]}"])
    file = jury_file(tmp_path_factory.mktemp("jury"), body, "|".join(map(str, words[:-1])), said)
    misses = ("contradicts", "undecided") if MAY_BE_A_LIE in reply else ("contradicts",)
    assert check_samples(api.load(file)).outcome in (("fits",) if words in games else misses)


def test_untidy_blocks_give_the_same(checked):
    body = GUESS.replace("integer(1, n)", "integer(-n, n)")
    untidy = "\ufeff\r|\t 9\r|\u00a0\r|  no\u200b", "|   ?\u00a0\u22123\r|\r|!\t\u22122  |"
    assert checked(body, *untidy) == checked(body, "9|no", "? -3|! -2")
    assert checked(body, *untidy).outcome == "fits"


@pytest.mark.parametrize(
    ("told", "said", "given", "cause"),
    [
        (SAID, TOLD, {}, "are swapped"),
        (SAID, "1|" + TOLD, {"cases": 5}, "are swapped"),
        ("Input|Copy|" + TOLD, SAID, {}, "line 1 of `sample_input` is `Input`, which is a heading"),
        (TOLD, "OutputCopy|" + SAID, {}, "is a heading"),
        (TOLD + "|Sample Output 1", SAID, {}, "is a heading"),
        (TOLD, None, {}, "`sample_output` is missing"),
        ([TOLD, TOLD], SAID, {}, "has 2 blocks"),
    ],
)
def test_a_bad_paste_is_named(checked, told, said, given, cause):
    with pytest.raises(InputError, match=cause):
        checked(GUESS, told, said, **given)


def test_a_wrong_jury_blames_no_solution(tmp_path):
    game = "<3\n>? 2\n<yes\n>? 1\n<no\n>! 2\n"
    jury = jury_file(tmp_path, GUESS.replace("x <=", "x <"), sample=("3\n2\n", game))
    run = askjury("judge", jury, write(tmp_path / "right.py", RIGHT))
    assert run.returncode == 3 and "WA" not in run.stdout
    assert "line 3 of the sample is `yes`, but the jury says `no`" in run.stdout
    assert 'jury.py, line 9: player.tell("yes" if x <' in run.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slip", "said", "outcome", "code"),
    [
        ("x <=", "? 1|? 2|! 2", "fits", 0),
        ("x <", "? 1|? 2|! 2", "contradicts", 3),
        ("x <=", "? 1", "undecided", 0),
    ],
)
def test_every_command_reports_it(tmp_path, slip, said, outcome, code):
    jury = jury_file(
        tmp_path, SMALL.replace("x <=", slip), "3|no|yes", said, solvers={"a": "right.py"}
    )
    right = write(tmp_path / "right.py", RIGHT)
    for command in (["judge"], ["stress", "--games", "2"], ["verify"]):
        run = askjury(command[0], jury, *command[1:], "--json", cwd=tmp_path)
        report = json.loads(run.stdout)
        assert (report["sample"], run.returncode) == (outcome, code)
        assert any("cut short" in each for each in report["warnings"]) == (outcome == "undecided")
    result = api.judge(jury, right)
    assert (result.sample, result.verdict) == (outcome, "JE" if code else "AC")
    assert ("sample" in [test.name for test in result.tests]) == (outcome == "fits")


@pytest.mark.slow
def test_the_found_tests_serve_show_and_exports(tmp_path):
    told, said = ["2|yes", "3|no"], ["? 1|! 1", "? 2|! 3"]
    jury = jury_file(tmp_path, SMALL, told, said, solvers={"a": "right.py"}, statement="Guess.")
    write(tmp_path / "right.py", RIGHT)
    assert "<3\n    >? 2\n    <no\n    >! 3" in askjury("show", jury).stdout
    run = askjury("export", jury, "--as", "icpc", "-o", tmp_path / "out")
    assert run.returncode == 0 and "no testing tool" not in run.stderr, run.stderr
    samples = tmp_path / "out/data/sample"
    assert (samples / "1.interaction").read_text() == "<2\n>? 1\n<yes\n>! 1\n"
    assert (samples / "2.in").read_text() == "3\n3\n"
    assert (tmp_path / "out/attachments/sample-2.in").read_text() == "3\n3\n"
