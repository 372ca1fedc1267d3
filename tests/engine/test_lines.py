"""Line ends: the warning for a blank line, and `exact_lines`, in askjury and in a testing tool."""

import json
import sys
from random import Random

import pytest

import askjury
from askjury.engine.protocol.transcript import SOLUTION
from askjury.engine.protocol.transports import Recorded, Transport
from askjury.exports.testing_tool.replay import Script
from askjury.exports.testing_tool.runtime import function, reading
from askjury.exports.testing_tool.runtime.lines import ExactPlayer
from askjury.sources.opening import own_source
from testbed.juries import guess, result
from testbed.support import write


def every_layout(test, player):
    x = test.secret.integer(1, 9)
    player.tell("go")
    while player.word("?", "!") == "?":
        player.spend(budget=5)
        player.tell(x <= player.interval(1, 9)[0])
    player.tree(3)
    count = player.integer(0, 2)
    player.end_line()
    player.integers(count, 1, 9)
    player.end_line()
    player.grid(1, 2, ".#")
    player.expect("..\n")
    while player.take("+"):
        while player.more():
            player.integer(1, 9)
    player.word("=")
    player.expect([(1, 2), (x, 4)])
    player.tell("ok")


CASE = "? 1 2\n? 3 4\n!\n1 2\n2 3\n2\n5 6\n.#\n..\n+ 1 2\n+\n=\n1 2\n3 4\n"


class Cut(Transport):
    def __init__(self, pieces):
        self.pieces = [piece for piece in reversed(pieces) if piece]

    def exchange(self, due):
        return self.pieces.pop() if self.pieces else b""


def cut(text, rng):
    data, share = text.encode(), rng.choice((0.1, 0.5, 1))
    places = [at for at in range(len(data)) if rng.random() < share]
    return [data[start:end] for start, end in zip([0, *places], [*places, None], strict=True)]


def ruled(source, test, transport, strict=False):
    referee = source.rulebook.referee(source.rulebook.parse(test, "the test"), strict=strict)
    return referee.play(transport), referee


def by_tool(text, exact_lines):
    player_class = ExactPlayer if exact_lines else function.Player
    jury = function.Jury(every_layout, cases=2, player_class=player_class)
    jury.load(b"2 3 3")
    try:
        jury.play(Script([text]))
    except reading.Rejected as rejected:
        return rejected.args[0]
    return "AC"


EXACT = own_source(askjury.interactive(cases=2, exact_lines=True)(every_layout))
LENIENT = own_source(askjury.interactive(cases=2)(every_layout))


def check(text, verdict, warns):
    """However the bytes are cut, again from the transcript, and in the testing tool."""
    rng, data = Random(text), text.encode()
    games = [
        ruled(EXACT, "2 3 3", Cut(pieces))
        for pieces in ([data], data.splitlines(keepends=True), cut(text, rng))
    ]
    assert {ruling.verdict for ruling, _ in games} == {verdict}, text
    assert len({(ruling.message, each.recording.transcript().data) for ruling, each in games}) == 1
    ruling, referee = games[0]
    again = ruled(EXACT, "2 3 3", Recorded(referee.recording.transcript().sides(SOLUTION)))[0]
    assert again.verdict == by_tool(text, True) == verdict, text
    replay_data = referee.replay_data()
    assert len(replay_data.labels) == len(
        referee.recording.transcript().parted(replay_data.breaks).steps()
    )
    for pieces in (data.splitlines(keepends=True), cut(text, rng)):
        lenient, referee = ruled(LENIENT, "2 3 3", Cut(pieces))
        assert lenient.verdict == by_tool(text, False) != "JE"
        assert bool(referee.warning) == (warns and lenient.verdict == "AC"), text
    return ruling.message


@pytest.mark.parametrize(
    "text",
    [
        2 * CASE,
        2 * CASE.replace("\n", "\r\n"),
        2 * CASE.replace("\n", " \n  ").replace("1 2", "1\t 2"),
        (2 * CASE)[:-1],
        2 * CASE.replace("2\n5 6\n", "0\n\n"),
        2 * CASE.replace("2\n5 6\n", "0\n"),
    ],
    ids=["plain", "crlf", "spaces", "no-last-line-end", "empty-list", "empty-list-left-out"],
)
def test_spacing_within_lines_is_no_fault(text):
    check(text, "AC", warns=False)


def test_each_stray_or_missing_line_end_is_a_fault():
    text = 2 * CASE
    check("\n" + text, "PE", warns=True)
    for at, letter in enumerate(text):
        before, after = text[:at], text[at + 1 :]
        if letter == "\n":
            assert "a blank line" in check(f"{before}\r\n \r\n{after}", "PE", warns=True)
        if letter == "\n" and after:
            check(f"{before} {after}", "PE", warns=False)
        if letter == " ":
            check(f"{before}\n{after}", "PE", warns=False)


def test_an_empty_list_excuses_one_blank_line():
    check(2 * CASE.replace("2\n5 6\n", "0\n\n\n"), "PE", warns=False)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["? 1", ""], "after query 1: a blank line, which `exact_lines` forbids"),
        (["! 3", ""], "after the answer: a blank line, which `exact_lines` forbids"),
        (["? 1", "!"], "a message after query 1: the line ends, and the jury reads on with no"),
        (["? 1 ? 2"], "after query 1: expected the end of the line, got `?`"),
    ],
)
def test_the_message_names_the_place(lines, message):
    ended = result(guess, "9 3", *lines, exact_lines=True)
    assert ended.verdict == "PE" and ended.message.startswith(message)


@pytest.mark.parametrize("test", ["9 3", "adaptive\n9 3"])
def test_the_audit_and_the_adversary_keep_to_the_lines(test):
    def verdict(*lines):
        return result(guess, test, *lines, exact_lines=True, strict=True).verdict

    assert verdict("! 3") == "WA"
    assert verdict("? 4", "", "? 2") == verdict("? 4 ? 2") == verdict("? 4", "?") == "PE"


def test_a_wrong_table_is_still_read_as_a_secret():
    def jury(test, player):
        grid = test.secret.grid(2, 2, ".#")
        player.tell(grid[player.integer(1, 2) - 1])
        player.expect("!", grid)

    ended = result(jury, ".# ..", "1", "!\n##\n..", exact_lines=True)
    assert "row 1: yours is `##`, the jury's is `.#`; it contradicts message 1" in ended.message


JURY = """
from askjury import interactive

@interactive(exact_lines={})
def jury(test, player):
    n = test.size(1, 3)
    player.tell(n)
    player.expect("?", 1)
    player.tell(n)
    player.expect("!", n)
"""


def judged(tmp_path, exact_lines, code):
    jury, test = (
        write(tmp_path / "jury.py", JURY.format(exact_lines)),
        write(tmp_path / "a.in", "2"),
    )
    tests = [test, write(tmp_path / "b.in", "3")]
    return askjury.judge(jury, [sys.executable, "-Su", "-c", f"input(); {code}"], tests=tests)


def test_a_blank_line_gets_one_warning_or_is_a_fault(tmp_path):
    code = r"print('? 1\n'); print('!\n' + input())"
    lenient = judged(tmp_path, False, code)
    (warning,) = json.loads(json.dumps(lenient.to_json()))["warnings"]
    assert lenient.verdict == "AC"
    assert warning.startswith("on a, the solution prints a blank line after `? 1`, in message 1.")
    assert judged(tmp_path, True, code).verdict == "PE"


@pytest.mark.parametrize(
    ("code", "verdict", "message"),
    [
        ("print('? 1', end=' '); input()", "ILE", "`? 1` lacks its line end"),
        ("print('?', end=' '); 1 / 0", "RE", ""),
        ("print('? 1'); print('!', input(), end='')", "AC", ""),
    ],
)
def test_a_line_that_does_not_end(tmp_path, code, verdict, message):
    ended = judged(tmp_path, True, code)
    assert ended.verdict == verdict and message in ended.message


def test_stress_warns_of_a_blank_line(tmp_path):
    from askjury.workflows.stress.run import stress

    source = own_source(write(tmp_path / "jury.py", JURY.format(False)))
    solution = ["sh", "-c", "read n; echo '? 1'; echo; read n; echo ! $n"]
    found = stress(source, solution, tmp_path / "failure", games=3)
    (warning,) = found.to_json()["warnings"]
    assert found.verdict == "AC" and "on the test `" in warning and "a blank line" in warning
