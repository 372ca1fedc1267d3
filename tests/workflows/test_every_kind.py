"""Each command on each kind of problem: it works, or says in one line why it cannot."""

import json
import shlex

import pytest

from askjury import Game, InputError
from testbed.support import askjury, slow_cases, write
from tests.workflows.kinds import BARE, KINDS, OWN, PACKAGES, generator_for, slipping_if, written


@pytest.fixture
def run(kind, tmp_path):
    problem = written(kind, tmp_path)
    return lambda command, *words, **how: askjury(command, *problem, *words, cwd=tmp_path, **how)


def refusal(done):
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    return line


@slow_cases("kind", KINDS, quick={"zip", "bare-icpc"})
def test_show(run, kind):
    shown = json.loads(run("show", "--json").stdout)
    assert f"- CPU: {shown['time_limit']:g} s\n" in shown["statement"]
    if kind in PACKAGES:
        assert (shown["time_limit"], shown["memory_limit"]) == (3, 300)
        assert "Find the hidden number." in shown["statement"]


@slow_cases("kind", KINDS, quick={"passes", "polygon"})
def test_play(run, kind):
    test = [] if kind in PACKAGES else ["--test", "1.in"]
    done = run("play", *test, input="? 2\n! 3\n" * 2)
    assert (done.returncode, done.stdout.count("? 2\n< no\n")) == (0, 1 + (kind == "passes"))
    assert run("play", *test, input="! 2\n").returncode == 1


@slow_cases("kind", KINDS, quick={"icpc"})
def test_play_on_a_fresh_test(run, kind):
    assert "\n< 77\n" in run("play", "--size", 77, *generator_for(kind)).stdout


@slow_cases("kind", KINDS, quick={"zip", "bare-icpc"})
def test_solve(run, kind):
    done = run("solve", input="2\nno\n")
    if kind in PACKAGES and kind != "config":
        assert done.stdout == "? 1\n! 2\n"
    else:
        assert refusal(done) == "askjury: hidden has no solver of its own"


@slow_cases("kind", KINDS, quick={"bare-icpc"})
def test_stress(run, kind, tmp_path):
    write(tmp_path / "a.py", slipping_if("-(n >= 2 and low == n)"))
    done = run("stress", "a.py", "--games", 99, *generator_for(kind))
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, "WA at size 2")
    assert (tmp_path / "failures/WA-2.in").read_text().split() == ["2", "2"]
    assert (tmp_path / "failures/WA-2.stdin").read_text() == "2\nno\n"
    rerun = shlex.split(done.stdout.partition("Run this test again:\n")[2].splitlines()[0])
    assert "WA on test WA-2" in askjury(*rerun[1:], cwd=tmp_path).stdout


@slow_cases("kind", KINDS, quick={"bare-testlib"})
def test_profile(run, kind):
    done = run("profile", "right.py", "--size", 8, "--games", 2, "--json", *generator_for(kind))
    (row,) = json.loads(done.stdout)["sizes"]
    assert row["solutions"]["right.py"]["worst"] == (6 if kind == "passes" else 3)
    assert row["budget"] == (31 if kind in OWN else None)


@slow_cases("kind", (*PACKAGES, *BARE), quick={"icpc"})
def test_fresh_tests_need_a_generator(run, kind):
    for words in (["stress", "right.py"], ["profile", "right.py"], ["play", "--size", 3]):
        assert "--generator PROGRAM: a source file" in refusal(run(*words))


@slow_cases("kind", (*PACKAGES, *BARE), quick={"polygon"})
def test_a_failed_foreign_game_shows_its_last_exchanges(run, kind, tmp_path):
    write(tmp_path / "a.py", slipping_if("True"))
    done = run("judge", "a.py", "--test", "1.in", "--json")
    assert json.loads(done.stdout)["tests"][0]["last_lines"][-3:] == [">? 3", "<yes", ">! 4"]


@pytest.mark.parametrize("kind", ["bare-icpc"])
def test_the_first_verdict_stands_if_the_game_goes_otherwise_when_played_again(run, tmp_path):
    mark = str(tmp_path / "failed once")
    once = f"not os.path.exists({mark!r}) and bool(open({mark!r}, 'w'))"
    write(tmp_path / "a.py", "import os\n" + slipping_if(once))
    (test,) = json.loads(run("judge", "a.py", "--test", "1.in", "--json").stdout)["tests"]
    assert (test["verdict"], test["last_lines"]) == ("WA", [])


@slow_cases("kind", (*PACKAGES, *BARE), quick={"zip", "bare-testlib"})
def test_what_needs_the_rules_says_so(run, kind, tmp_path):
    write(tmp_path / "t", "<1\n>! 1\n")
    for words in (
        ["audit", "t"],
        ["jury", "--test", "1.in"],
        ["export", "--as", "icpc", "-o", "p"],
    ):
        assert "the rules, which " in refusal(run(*words))
    with pytest.raises(InputError, match=r"a game needs the rules, which .* hides"):
        Game(tmp_path / written(kind, tmp_path)[0])
    assert run("replay", "t").stdout.split() == ["<", "1", ">", "!", "1"]


@pytest.mark.parametrize("kind", ["bare-icpc"])
def test_an_interactor_has_no_tests_and_nothing_to_verify(run):
    assert "--test FILE" in refusal(run("play"))
    assert "no labelled solutions" in refusal(run("verify"))
