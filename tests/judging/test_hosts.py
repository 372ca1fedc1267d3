"""One process plays the jury of many games, and none of them changes the next."""

import psutil
import pytest

import askjury
from askjury.judging.games import Games
from askjury.judging.options import Options
from askjury.sources import making
from askjury.sources.opening import own_source
from testbed.support import quick, slow_cases, write

RULES = """
import os, subprocess, threading, time
seen = set()
def jury(test, player):
    # No random test does any of this, so the probe before the games sees nothing.
    code = test.integer(0, 10**9)
    player.tell(8 if seen - {code} else 7)
    number = player.integer(0, 99)
    player.note(host=os.getpid())
    if code == 101:
        time.sleep(100)
    if code == 102:
        os._exit(1)
    if code == 103:
        player.note(child=subprocess.Popen(["sleep", "100"]).pid)
    if code == 104:
        threading.Thread(target=time.sleep, args=[100], daemon=True).start()
    if code == 105:
        seen.add(code)
    end = time.process_time() + 0.1
    while code == 106 and time.process_time() < end:
        pass
    player.require(number == 7, "not 7")
"""
ECHO = ["sh", "-c", "read n; echo $n"]


def played(problem, *codes, command=ECHO):
    source = own_source(problem, Options(jury_time_limit=1))
    juries = {
        str(place): source.jury_for(making.Test(1, b"%d" % code), None)
        for place, code in enumerate(codes)
    }
    games = Games(source.program(command), source.game_limits, jobs=1)
    return [record.result for record in games.play_all(juries)]


def hosts_of(results):
    return {each.notes["host"] for each in results}


@pytest.fixture
def rules(tmp_path):
    return write(tmp_path / "rules.py", RULES)


def test_games_that_are_won_or_lost_share_a_host(rules):
    assert len(hosts_of(played(rules, 0, 0, 0))) == 1
    lost = played(rules, 0, 0, command=["echo", "8"])
    assert [each.verdict for each in lost] == ["WA", "WA"] and len(hosts_of(lost)) == 1


def test_a_jury_that_cannot_be_loaded_afresh_has_a_host_for_each(rules):
    assert len(hosts_of(played(askjury.load(rules), 0, 0, 0))) == 3


@slow_cases(("code", "verdict"), [quick(101, "JE"), (102, "JE"), (103, "AC"), (104, "AC")])
def test_a_host_that_hangs_dies_or_leaves_something_running_is_replaced(rules, code, verdict):
    before, odd, after = played(rules, 0, code, 0)
    assert (before.verdict, odd.verdict, after.verdict) == ("AC", verdict, "AC")
    assert len(hosts_of([before, after])) == 2
    assert "child" not in odd.notes or not psutil.pid_exists(int(odd.notes["child"]))


def test_what_one_game_leaves_behind_is_never_the_solutions_fault(rules):
    results = played(rules, 105, 0, 0)
    assert [each.verdict for each in results] == ["AC", "JE", "AC"]
    assert "keeps state between calls" in results[1].message


@pytest.mark.slow
def test_a_jurys_time_counts_for_one_game_only(rules):
    results = played(rules, *[106] * 8)
    assert {each.verdict for each in results} == {"AC"} and len(hosts_of(results)) == 1
