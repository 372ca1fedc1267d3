"""A host plays short games by itself, and each ends as it would have under the supervisor."""

import random
import sys
from dataclasses import replace

import psutil
import pytest

from askjury.judging.games import Games
from askjury.judging.options import Options
from askjury.judging.sprints import Sprints
from askjury.sources import making
from askjury.sources.opening import own_source
from askjury.sources.purity import only_computes
from askjury.system.native import Unsupervised, own_core
from askjury.system.workers import run_alone
from testbed import soak
from testbed.support import needs, quick, slow_cases, write

pytestmark = pytest.mark.skipif(not Unsupervised.is_possible(), reason="needs Linux")

RULES = """
import random, time
def jury(test, player):
    code = test.integer(0, 10**9)
    player.tell(code)
    random.seed(code)
    if code == 101:
        sum(range(10**12))
    if code == 105:
        time.sleep(0.3)
        player.require(random.random() == random.Random(code).random(), "chance was lost")
    if code == 106:
        1 / 0
    player.expect(7)
"""
_THREAD_CRASH = """echo 'Exception in thread "t" Oops' >&2"""


def source_of(problem, solution, **options):
    source = own_source(problem, Options(time_limit=0.4, **options))
    return source, Games(source.program(solution), replace(source.game_limits, in_bulk=True))


def sprinted(source, games, texts):
    def play():
        with own_core():
            return Sprints(games, source, strict=False).play([making.Test(1, t) for t in texts])

    return run_alone(play)


def odd_on_1(tmp_path, script):
    command = ["sh", "-c", f'read n; if [ "$n" = 1 ]; then {script}; else echo 7; fi']
    return source_of(write(tmp_path / "rules.py", RULES), command)


def last_of_three(source, games, code):
    """A crowded machine may end the sprint early, so it gets several tries."""
    for _ in range(20):
        records = sprinted(source, games, [b"0", b"0", b"%d" % code])
        assert not any(each.failed for each in records[:2])
        if len(records) == 3:
            return records[2]
    raise AssertionError("the third game was never played")


@slow_cases(
    ("script", "verdict"),
    [
        ("printf 7", "AC"),
        ("echo chatter >&2; echo 7", "AC"),
        ("head -c 300000 /dev/zero >&2; echo 7", "AC"),
        quick("sleep 0.2; echo 7", "AC"),
        quick("echo chatter >&2; echo 8", "WA"),
        ("echo 8; exit 3", "WA"),
        ("echo 8; read more", "WA"),
        quick("echo 7; exit 3", "RE"),
        ("echo 7; exec >&-; sleep 0.02; kill -SEGV $$", "RE"),
        (_THREAD_CRASH, "RE"),
        (f"echo 8; {_THREAD_CRASH}", "WA"),
        ("true", "PE"),
        ("sleep 100 & echo 7", "AC"),
        ("echo 7 7", "PE"),
        quick("read more", "ILE"),
        ("echo 7; while :; do :; done", "TLE"),
    ],
)
def test_a_game_ends_as_it_does_under_the_supervisor(tmp_path, script, verdict):
    source, games = odd_on_1(tmp_path, script)
    jury = source.jury_for(making.Test(1, b"1"), None)
    supervised, record = run_alone(lambda: games.play("", jury)), last_of_three(source, games, 1)
    assert record.result.verdict == supervised.result.verdict == verdict
    assert record.deadlocked == supervised.deadlocked
    if verdict not in ("AC", "TLE"):
        assert record.result.message == supervised.result.message
        assert record.result.stderr == supervised.result.stderr


@slow_cases(
    ("failure", "verdict"),
    [quick("exit 3", "RE"), ("sleep 100 & exit 3", "RE"), ("while :; do :; done", "TLE")],
)
def test_a_failure_that_would_not_happen_again_is_reported(tmp_path, failure, verdict):
    once = f"if mkdir '{tmp_path}/failed' 2>/dev/null; then {failure}; fi; echo 7"
    assert last_of_three(*odd_on_1(tmp_path, once), 1).result.verdict == verdict


def test_a_file_that_the_solution_wrote_is_noticed(tmp_path):
    script = write(tmp_path / "writes.sh", "#!/bin/sh\necho 7 > output.txt\n")
    script.chmod(0o755)
    (record,) = sprinted(*source_of(write(tmp_path / "rules.py", RULES), script), [b"0"])
    assert record.new_files == ("output.txt",)


def test_what_a_solution_leaves_running_is_ended(tmp_path):
    source, games = odd_on_1(tmp_path, f"sleep 100 >/dev/null & echo $! > '{tmp_path}/id'; echo 7")

    def outlives_the_sprint():
        Sprints(games, source, strict=False).play([making.Test(1, b"1")])
        return psutil.pid_exists(int((tmp_path / "id").read_text()))

    assert not run_alone(outlives_the_sprint)


@slow_cases(("code", "verdict"), [(105, "AC"), (106, "JE")])
def test_the_jury_goes_on_after_a_hand_over(tmp_path, code, verdict):
    assert last_of_three(*odd_on_1(tmp_path, "true"), code).result.verdict == verdict


@pytest.mark.slow
def test_a_jury_that_is_stuck_in_one_call_leaves_its_game_to_be_played_anew(tmp_path):
    source, games = odd_on_1(tmp_path, "true")
    assert len(sprinted(source, games, [b"0"])) == 1
    assert sprinted(source, games, [b"101"]) == []


@pytest.mark.slow
def test_memory_is_watched_while_the_jury_is_stuck(tmp_path):
    grows = "import time\nheld = []\nfor mib in range(1000):\n"
    grows += f"    held.append(b'x' * 2**20); open(r'{tmp_path}/held', 'a').write('x')\n"
    grows += "    time.sleep(0.002)"
    rules, command = write(tmp_path / "rules.py", RULES), [sys.executable, "-S", "-c", grows]
    assert sprinted(*source_of(rules, command, memory_limit=32), [b"101"]) == []
    assert (tmp_path / "held").stat().st_size < 300


@pytest.mark.slow
@needs("setpriv")
def test_a_wrapper_that_dies_with_its_parent_is_not_blamed(tmp_path):
    command = ["setpriv", "--pdeathsig", "KILL", "sh", "-c", "sleep 0.3; echo 7"]
    (record,) = sprinted(*source_of(write(tmp_path / "rules.py", RULES), command), [b"0"])
    assert record.result.verdict == "AC"


@pytest.mark.parametrize(
    ("imports", "helper", "may_sprint"),
    [
        ("import math\nfrom askjury import interactive", "import os", True),
        ("from . import helper", "from .rules import *\nimport bisect", True),
        ("import logging", "", False),
        ("def later():\n    from signal import alarm", "", False),
        ("from .helper import *", "import concurrent.futures", False),
    ],
)
def test_only_a_jury_that_does_nothing_but_compute_may_sprint(
    tmp_path, imports, helper, may_sprint
):
    write(tmp_path / "helper.py", helper)
    assert only_computes(write(tmp_path / "rules.py", f"{imports}\n{RULES}")) == may_sprint


def test_too_much_memory_is_seen_in_a_short_game(tmp_path):
    command = ["sh", "-c", "dd if=/dev/zero of=/dev/null bs=20M count=1 2>/dev/null; echo 7"]
    source, games = source_of(write(tmp_path / "rules.py", RULES), command, memory_limit=16)
    assert [each.result.verdict for each in sprinted(source, games, [b"0"])] == ["MLE"]


def soaked(count, seed):
    """The soak's games, each with its result."""
    rng, setting = random.Random(seed), soak.Setting(False, False, False, "soak_jury.c", "c")
    source, games = source_of(soak.PROGRAMS / "soak_function.py", soak.PROGRAMS / "soak_solution.c")
    left = [soak.draw(rng, setting) for _ in range(count)]
    while left:
        records = sprinted(source, games, [" ".join(map(str, each)).encode() for each in left[:8]])
        yield from zip(left, (each.result for each in records), strict=False)
        del left[: len(records) or 1]


@pytest.mark.slow
@needs("cc")
def test_the_soak_gives_no_wrong_verdict():
    played = list(soaked(40, seed=1))
    assert len(played) > 30
    assert [(game, test) for game, test in played if not soak.is_right(game, test, False)] == []
