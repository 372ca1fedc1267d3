"""`askjury serve`, as OpenEnv's own client and validator see it."""

import asyncio
import json
import re
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from functools import partial
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from askjury import Game, InputError
from testbed.support import COMMAND, write

pytestmark = pytest.mark.slow

FAULTY = """def jury(test, player):
    if (n := test.size(1, 99)) == 50:
        raise ValueError("the secret is 4711")
    player.word()
    raise ValueError("the secret is 4711")
"""


@contextmanager
def serving(folder, *arguments):
    with (log := folder / "log").open("w") as file:
        server = subprocess.Popen([*COMMAND, "serve", "--port=0", *arguments], stderr=file)
    try:
        while not (found := re.search(r"http://127\.0\.0\.1:\d+", log.read_text())):
            assert server.poll() is None, log.read_text()
            time.sleep(0.1)
        yield found[0]
    finally:
        server.kill()
        server.wait()


def session(url):
    from openenv.core import GenericEnvClient

    return GenericEnvClient(base_url=url).sync()


def test_a_server(tmp_path):
    """All in one, as OpenEnv takes seconds to import."""
    faulty = write(tmp_path / "faulty.py", FAULTY)
    with serving(tmp_path, "cookbook/hidden-number", "cookbook/run-twice", faulty) as url:
        validate = [sys.executable, "-m", "openenv.cli", "validate", "--url", url, "--timeout=60"]
        assert json.loads(subprocess.check_output([*validate, "--json"]))["passed"]
        with session(url) as first, session(url) as second:
            check_that_sessions_have_their_own_fresh_secrets([first, second])
            check_that_a_new_run_gets_a_new_prompt(first)
            check_refusals(first, faulty)
            check_that_faults_are_hidden(first)
            assert "4711" in (tmp_path / "log").read_text()
        for body, code in [({"seed": 1}, 400), ({"problem": "x" * (1 << 20)}, 413)]:
            with pytest.raises((HTTPError, ConnectionError)) as error:
                headers = {"Content-Type": "application/json"}
                urlopen(Request(f"{url}/reset", json.dumps(body).encode(), headers))
            assert getattr(error.value, "code", 413) == code


def check_that_sessions_have_their_own_fresh_secrets(clients):
    found = set()
    for _ in range(2):
        for client in clients:
            prompt = client.reset(problem="hidden-number", size=1000).observation["text"]
            assert prompt.endswith("\n1000")
        for client in clients:
            low, high = 1, 1000
            while low < high:
                middle = (low + high) // 2
                is_at_most = client.step({"text": f"? {middle}"}).observation["text"] == "1"
                low, high = (low, middle) if is_at_most else (middle + 1, high)
            assert client.state().keys() == {"episode_id", "step_count"}
            last = client.step({"text": f"! {low}"})
            assert (last.reward, last.done, last.observation["verdict"]) == (1, True, "AC")
            found.add(low)
    assert len(found) > 1


def check_that_a_new_run_gets_a_new_prompt(client):
    client.reset(problem="cookbook/run-twice")
    seen = client.step({"text": "101"}).observation
    assert seen["run"] == 2 and seen["text"].startswith("# ") and seen["text"].endswith("read 101")


def check_refusals(client, path):
    for options, why in [
        ({"problem": str(path)}, "choose from hidden-number, run-twice, faulty"),
        ({"problem": "median"}, "unknown problem"),
        ({"size": 1001}, "at most 1000"),
        ({"size": "5"}, "whole number"),
        ({"size": 0}, "no size 0"),
        ({"seed": 1}, "--allow-seeds"),
        ({"strict": False}, "unknown option"),
    ]:
        with pytest.raises(RuntimeError, match=why):
            client.reset(**options)
    with pytest.raises(RuntimeError, match="Invalid message"):
        client.step({"text": "1" * 70_000})


def check_that_faults_are_hidden(client):
    with pytest.raises(RuntimeError, match="the jury failed") as error:
        client.reset(problem="faulty", size=50)
    with pytest.raises(RuntimeError, match="reset first"):
        client.step({"text": "x"})
    client.reset(problem="faulty")
    last = client.step({"text": "x"})
    assert (last.reward, last.done, last.observation["verdict"]) == (None, True, "JE")
    assert "4711" not in f"{error.value} {last}"


def test_seeds_where_allowed_strictness_and_the_limit_on_moves(monkeypatch, tmp_path):
    from askjury.harnesses import openenv_server
    from askjury.harnesses.openenv_server import Move

    name = "cookbook/hidden-number"
    guess = Move(text=f"! {Game(name, size=1000, seed=5).test.split()[1]}")
    for strict in (False, True):
        with closing(sessions_of(name, strict=strict)()) as games:
            games.reset(seed=5, size=1000)
            assert games.step(guess).reward == (not strict)
    monkeypatch.setattr(openenv_server, "GAME_MOVES", 2)
    games.reset()
    assert [games.step(Move(text="? 1")).verdict for _ in range(3)] == [None, None, "PE"]
    games.close()
    with pytest.raises(InputError, match="the same name"):
        sessions_of(name, write(tmp_path / "hidden-number.py", FAULTY))


def sessions_of(*problems, strict=False):
    """What makes a session of one server, with no socket."""
    from askjury.harnesses.openenv_server import Games, Offer
    from askjury.harnesses.session_thread import Relay

    return partial(Games, Offer([*map(str, problems)], 8, 9000, strict, allow_seeds=True), Relay())


async def moved(games, text):
    from askjury.harnesses.openenv_server import Move

    return await games.step_async(Move(text=text))


HANGS = """import time
calls = 0
def jury(test, player):
    global calls
    word = player.word()
    calls += 1
    if word == "sleep":
        time.sleep(4)
    while word == "loop" or (word == "later" and calls > 1):
        pass
"""


@pytest.mark.parametrize("word", ["sleep", "loop", "later"])
def test_a_jury_that_hangs_holds_up_only_its_own_session(monkeypatch, tmp_path, word):
    monkeypatch.setattr("askjury.harnesses.session_thread.JURY_S", 2)
    session = sessions_of(write(tmp_path / "hangs.py", HANGS))

    async def play():
        with closing(session()) as slow, closing(session()) as quick:
            await asyncio.gather(slow.reset_async(), quick.reset_async())
            hanging = asyncio.create_task(moved(slow, word))
            await asyncio.sleep(0)
            assert (await moved(quick, "x")).verdict == "AC" and not hanging.done()
            assert ((await hanging).verdict, hanging.result().reward) == ("JE", None)
            await slow.reset_async()
            assert (await moved(slow, "x")).verdict == "AC"

    asyncio.run(play())


SCRATCH = """from functools import cache
def jury(test, player):
    global n
    n = test.size(1, 9000)
    test.secret.integers(n, 0, 1)
    depth = cache(lambda k: k and depth(k - 1) + 1)
    player.tell(n)
    while player.take("?"):
        player.spend(budget=n + 1)
        player.tell(depth(n))
    player.expect("!")
"""


def test_games_at_once_have_their_own_variables_budgets_and_a_deep_stack(tmp_path):
    session, before = sessions_of(write(tmp_path / "scratch.py", SCRATCH)), threading.enumerate()

    async def play(sizes):
        with closing(session()) as games:
            for size in sizes:
                assert f"budget: {size + 1} " in (await games.reset_async(size=size)).text
                assert (await moved(games, "? ?")).text.startswith("Refused")
                assert (await moved(games, "?")).text == str(size)

    async def both():
        await asyncio.gather(play([5, 9000, 7]), play([7, 5, 6]))

    asyncio.run(both())
    for thread in set(threading.enumerate()) - set(before):
        thread.join()
