"""askjury leaves its caller's streams, limits and memory, and the user's files, as they were."""

import json
import resource
import signal
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import askjury
from testbed.support import COMMAND, write
from testbed.support import askjury as command

DEEP = """
from functools import cache
def jury(test, player):
    n = test.size(1, 5000)
    test.secret.integers(n, 0, 1)
    depth = cache(lambda k: k and depth(k - 1) + 1)
    player.tell(depth(n))
    player.expect(n)
    depth.cache_clear()
    player.tell(depth(n))
"""
ECHO = ["sh", "-c", "read n; echo $n; read n"]


def callers_state():
    stack = resource.getrlimit(resource.RLIMIT_STACK)
    return sys.stdin, sys.stdout, sys.getrecursionlimit(), stack, threading.stack_size()


def test_games_in_threads_leave_streams_and_limits_alone(tmp_path):
    rules, before = write(tmp_path / "deep.py", DEEP), callers_state()

    def play(seed):
        game = askjury.Game(rules, size=5000, seed=seed)
        return game.send(game.opening), game.finish().verdict

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(play, range(12))) == {("5000", "AC")}
    assert callers_state() == before


def test_so_does_judge(tmp_path):
    rules, before = write(tmp_path / "deep.py", DEEP), callers_state()
    test = write(tmp_path / "t.in", "5000" + " 0" * 5000)
    for problem in (rules, askjury.load(rules)):
        assert askjury.judge(problem, ECHO, tests=[test]).verdict == "AC"
    assert askjury.audit(rules, "<5000\n>5000\n<5000\n", test).outcome == "undecided"
    assert callers_state() == before


def test_a_dropped_game_frees_its_problems_memory_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "tables", tables := weakref.WeakSet(), raising=False)
    table = "import sys\nclass Table: pass\nTABLE = Table()\nsys.tables.add(TABLE)\n"
    rules = write(tmp_path / "rules.py", table + DEEP)
    game = askjury.Game(rules, "1 0")
    assert game.finish().verdict == "PE" and len(tables) == 1
    del game
    assert not tables


@pytest.mark.parametrize("hang", ["while True: pass", "__import__('time').sleep(3)"])
def test_a_jury_that_hangs_ends_its_game(tmp_path, hang):
    rules = write(tmp_path / "rules.py", f"def jury(test, player):\n player.word()\n {hang}\n")
    game = askjury.Game(rules, "", jury_time_limit=0.5)
    assert game.send("x") is None and game.over
    assert game.finish().verdict == "JE" and "hung" in game.finish().message


def test_one_that_hangs_before_the_game_names_its_line():
    def jury(test, player):
        while True:
            pass

    with pytest.raises(askjury.JuryError, match=r"line \d+: the jury hung"):
        askjury.Game(jury, "", jury_time_limit=0.2)


def test_transcripts_replace_only_earlier_ones(tmp_path):
    def judge(answer):
        words = "--only", "01-identity-2", "--transcripts", tmp_path, "--", "echo", answer
        return command("judge", "among-us", *words)

    saved = tmp_path / "01-identity-2.interaction"
    assert judge("x").returncode == judge("y").returncode == 1 and ">y" in saved.read_text()
    write(saved, "<2\n>mine\n")
    assert judge("x").returncode == 2 and saved.read_text() == "<2\n>mine\n"


def test_judge_prints_each_test_as_it_ends(tmp_path):
    rules = write(tmp_path / "deep.py", DEEP)
    slow = "read n; [ $n -lt 5000 ] || sleep 100; echo $n; read n"
    words = [*COMMAND, "judge", rules, "--time-limit", "100", "--", "sh", "-c", slow]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as judge:
        rows = [judge.stdout.readline().split() for _ in range(2)]
        judge.terminate()
    assert "verdict" in rows[0] and "AC" in rows[1]


def test_an_interrupted_stress_tells_what_it_has_played(tmp_path):
    rules = write(tmp_path / "deep.py", DEEP)
    script = f"read n; [ $n = 3 ] && {{ echo > {tmp_path}/reached; sleep 100; }}; echo $n; read n"
    subprocess.run(["mkfifo", tmp_path / "reached"], check=True)
    options = ["--json", "-j", "1", "--games", "99", "--time-limit", "100"]
    words = [*COMMAND, "stress", rules, *options, "--", "sh", "-c", script]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as stress:
        (tmp_path / "reached").read_text()
        stress.send_signal(signal.SIGTERM)
        found = json.load(stress.stdout)
    assert (found["sizes"][0], found["failure"], stress.returncode) == (1, None, 143)


def test_sizes_past_a_machine_word_are_verified(tmp_path):
    rules = """import askjury
read = lambda tokens, n: tokens.integer("x", 1, n)
problem = askjury.Problem("huge", range(1, 2**64), [], read, {"top": lambda n, rng: n})
"""
    assert command("verify", write(tmp_path / "huge.py", rules)).returncode == 0
