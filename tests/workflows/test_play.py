import os
import pty
import select
import subprocess
import time

import pytest

from askjury import Illegal
from askjury.judging.options import Options
from askjury.problems import NAMES
from askjury.sources.opening import own_source
from askjury.workflows.play import Practice
from testbed.support import COMMAND, askjury, quick, slow_cases, write
from tests.workflows.kinds import ICPC, written


@pytest.fixture
def test(tmp_path):
    return write(tmp_path / "test", "5\n3 5 4 1 2\n")


@slow_cases(
    ("slip", "explanation"),
    [
        quick("? 1 1 2", "number 3 of 3"),
        ("? 1 1 2 2", "2 appears twice"),
        ("? 1 1 2 6", "a position from 1 to 5, got `6`"),
        ("? 1 1 2 3 4", "the line goes on"),
        ("?1 1 2 3", "got `?1`"),
        ("? 2 1 2", "no `compare` queries are left"),
        ("! 3 5 4 1", "the line ends"),
        ("! 3 5 4 1 1", "not a permutation"),
    ],
)
def test_a_slip_is_explained_and_costs_nothing(slip, explanation):
    game = Practice(own_source("median"), "5\n3 5 4 1 2\n")
    assert [game.say("? 2 1 2"), game.say("? 2 2 4")] == [["1\n"], ["4\n"]]
    with pytest.raises(Illegal) as raised:
        game.say(slip)
    assert explanation in str(raised.value)
    assert game.remaining == {"median": 10, "compare": 0}
    assert game.say("? 1 1 2 3") == ["4\n"]
    game.say("! 3 5 4 1 2")
    assert game.end().ruling.verdict == "AC"


def test_piped_input_reads_as_a_dialogue(test):
    typed = "\ufeff? 1 1 2 3\r\n\r\noops\x1b\r\nhelp\r\n? 2 2 4\r\n! 3 5 4 1 2"
    done = askjury("play", "median", "--test", test, input=typed)
    assert done.returncode == 0
    assert "< 5\n[10 median, 2 compare left] > ? 1 1 2 3\n< 4\n" in done.stdout
    assert "[9 median, 2 compare left] > oops\\x1b\nNot sent: " in done.stdout
    assert "## Limits" in done.stdout
    assert "AC  accepted, after 2 queries\nWith some luck: " in done.stdout


@slow_cases("typed", [quick("! 1 2 3 4 5\n"), "quit\n! 3 5 4 1 2\n", ""])
def test_a_lost_game_reveals_the_secret(test, typed):
    done = askjury("play", "median", "--test", test, input=typed)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "The secret was 3 5 4 1 2")


def test_an_adversary_refutes_a_guess(tmp_path):
    test = write(tmp_path / "test", "4\nadaptive\n")
    done = askjury("play", "median", "--test", test, input="! 1 2 3 4\n")
    assert done.returncode == 1
    assert "a guess" in done.stdout


@slow_cases("name", NAMES, quick=["median"])
def test_the_seed_picks_the_secret(name):
    first, again, other = (askjury("play", name, "--size", 9, "--seed", n) for n in (1, 1, 2))
    assert "\n< 9\n" in first.stdout
    assert first.stdout == again.stdout != other.stdout


def test_an_illegal_size_is_refused():
    done = askjury("play", "subtrees", "--size", 3)
    assert (done.returncode, done.stdout) == (2, "")
    assert "the sizes are 2, 4 to 100" in done.stderr


def test_a_terminal_can_play(test):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"? 1 1 2 3\n! 3 5 4 1 2\n")
    command = [*COMMAND, "play", "median", "--test", test]
    done = subprocess.run(command, stdin=terminal, capture_output=True, text=True)
    os.close(keyboard)
    os.close(terminal)
    assert done.returncode == 0
    assert "[10 median, 2 compare left] > < 4\n" in done.stdout


@pytest.fixture
def foreign(tmp_path):
    """Plays the ICPC package, with this before and after its interactor's code."""

    def words(before="", after=""):
        written("icpc", tmp_path)
        text = ICPC["output_validator/jury.py"].replace("sys.exit(", f"{after}\nsys.exit(")
        write(tmp_path / "hidden/output_validator/jury.py", f"{before}\n{text}")
        return ["play", tmp_path / "hidden"]

    return words


def test_a_person_at_a_terminal_takes_their_time_and_ends_their_output(foreign, tmp_path):
    words = foreign(after="right = right and not sys.stdin.read()")
    limits = "type: interactive\nlimits: {time_limit: 0.1, validation_time: 2}\n"
    write(tmp_path / "hidden/problem.yaml", f"problem_format_version: 2025-09\n{limits}")
    keyboard, terminal = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)

    def await_prompt(after):
        screen = b""
        while not (after in screen and screen.endswith(b"> ")):
            assert select.select([keyboard], [], [], 60)[0], screen
            screen += os.read(keyboard, 9999)

    with subprocess.Popen([*COMMAND, *words], **streams) as process:
        try:
            await_prompt(b"< 4")
            time.sleep(2.2)
            for typed, reply in [(b"help", b"Find the"), (b"? 3", b"< yes"), (b"! 3", b"\n")]:
                os.write(keyboard, typed + b"\n")
                await_prompt(reply)
            os.write(keyboard, b"\x04")
            assert process.wait(60) == 0
        finally:
            process.kill()
            os.close(keyboard)
            os.close(terminal)


@slow_cases(
    ("typed", "ending"),
    [
        quick("! 2\n", "WA  wrong answer\nit was 3\n"),
        ("", "WA  wrong answer\nit was 3\n"),
        ("quit\n! 3\n", "The game ends without an answer.\n"),
    ],
)
def test_a_lost_foreign_game(foreign, typed, ending):
    done = askjury(*foreign(), input=typed)
    assert (done.returncode, done.stdout.endswith(ending)) == (1, True)


def test_an_interactors_text_stays_text_and_its_crash_is_its_own(foreign):
    done = askjury(*foreign("print('\\x1b[2J', flush=True); 1 / 0"))
    assert (done.returncode, "< \\x1b[2J\nJE " in done.stdout) == (3, True)
    assert "ZeroDivisionError" in done.stdout


def test_an_interactor_that_never_stops_talking_is_at_fault(foreign):
    done = askjury(*foreign("while True: print('x' * 99999)"))
    assert (done.returncode, "neither ends nor waits" in done.stdout) == (3, True)


def test_a_jury_function_that_restarts_the_solution(tmp_path):
    jury = "def jury(test, player):\n player.tell(test.size(1, 9))\n player.expect(1)\n"
    write(tmp_path / "p.py", jury + " player.restart()\n player.tell(0)\n player.expect(2)\n")
    done = askjury("play", tmp_path / "p.py", input="1\n2\n")
    assert "< 6\n> 1\n--- The solution starts afresh.\n< 0\n> 2\nAC " in done.stdout


def test_the_reply_to_an_answer_is_not_counted_as_a_query(tmp_path):
    jury = """def jury(test, player):
    while player.take("?"):
        player.tell(player.spend(budget=5))
    player.word("!")
    player.tell("OK")
"""
    done = askjury("play", write(tmp_path / "acknowledged.py", jury), input="?\n!\n")
    assert done.stdout.endswith("< OK\nAC  accepted, after 1 query\n")


LIST_QUERIES = """def jury(test, player):
    player.tell(test.size(1, 9))
    while player.word("?", "!") == "?":
        player.spend(budget=2)
        player.tell(sum(player.integers(2, 1, 6)))
    player.expect(1)
"""


def test_an_unfinished_message_to_a_function_costs_nothing(tmp_path):
    table = Practice(own_source(write(tmp_path / "sums.py", LIST_QUERIES)), "6")
    assert (table.say("?"), table.remaining) == ([], {})
    assert table.missing == "an integer from 1 to 6 (number 1 of 2)"
    with pytest.raises(Illegal, match="got `9`"):
        table.say("? 9 9")
    assert (table.say("? 1 2"), table.remaining, table.missing) == (["3\n"], {"queries": 1}, "")
    assert [table.say(line) for line in ("?", "4", "5")] == [[], [], ["9\n"]]
    table.say("! 1")
    ending = table.end()
    assert (ending.ruling.verdict, ending.asked) == ("AC", 2)


def test_a_jury_that_loops_ends_the_game_at_its_time_limit(tmp_path):
    jury = "def jury(test, player):\n player.word()\n while True: pass\n"
    source = own_source(write(tmp_path / "loops.py", jury), Options(jury_time_limit=0.3))
    table = Practice(source, "")
    table.say("hello")
    assert (table.over, table.end().ruling.verdict) == (True, "JE")
