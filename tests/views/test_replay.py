from collections import Counter

import pytest

from askjury.engine.adapter.cases import Case
from askjury.problems import built_in
from askjury.views.replayed import steps_of
from askjury.workflows.refereeing import replay
from testbed.support import askjury, quick, slow_cases, write

MEDIAN = built_in("median")
TRUTH = Case(5, (3, 5, 4, 1, 2))
QUERIES = "<5\n>? 1 1 2 3\n<4\n>? 2 2 4\n<4\n>? 1 1 5 4\n<2\n"
STEPS = [("", "5"), ("? 1 1 2 3", "4"), ("? 2 2 4", "4"), ("? 1 1 5 4", "2")]
ANSWER, RIVAL = "The solution's answer", "A rival that fits every reply"


@pytest.fixture
def replayed(tmp_path):
    def replayed(text, case=None):
        test = case and write(tmp_path / "test", case.text())
        return replay("median", write(tmp_path / "game", text), test)[1]

    return replayed


def steps(game):
    return [(step.said, step.reply) for step in steps_of(game.transcript, game.replay_data)]


@slow_cases(
    "text",
    [
        quick(QUERIES + ">! 3 5 4 1 2\n"),
        "\ufeff" + (QUERIES + ">! 3 5\t4 1 2").replace("\n", " \r\n\r\n"),
        "<5\n>? 1 1\n>2 3 ? 2 2 4\n>? 1 1 5 4\n<4\n<4\n<2\n>!\n>3 5 4 1 2\n",
    ],
)
def test_a_game_has_the_same_steps_however_its_lines_are_cut(replayed, text):
    game = replayed(text)
    assert steps(game) == [*STEPS, ("! 3 5 4 1 2", "")]
    assert Counter(game.replay_data.kinds) == {"median": 2, "compare": 1}
    assert list(game.replay_data.secrets) == [ANSWER, RIVAL]


@slow_cases(
    ("ending", "rest", "finding"),
    [
        quick("", [], "line 7: the game ends without a whole answer"),
        (">! 3 5\n", [("! 3 5", "")], "line 8: the game ends without a whole answer"),
        (">? 2 1 2\n", [("? 2 1 2", "")], "line 8: query 4 has no reply"),
        (">? 2 1 1\n<-1\n>x\n", [("? 2 1 1", "-1"), ("x", "")], "line 8: 1 appears twice"),
        (">? 2 1 2 oh\n", [("? 2 1 2\noh", "")], "line 8: expected"),
        (">! 3 5 4 1 2 0\n", [("! 3 5 4 1 2", ""), ("0", "")], "line 8: nothing may follow"),
        (">?\x1c\u20281\n", [("?\x1c\u20281", "")], "line 8: expected"),
    ],
)
def test_an_unfinished_or_illegal_game_keeps_every_line(replayed, ending, rest, finding):
    game = replayed(QUERIES + ending)
    assert steps(game) == STEPS + rest
    assert game.findings[0].startswith(finding)
    assert len(game.replay_data.kinds) == 3


@slow_cases(
    ("answer", "case", "titles"),
    [
        quick("", None, ["One secret that fits the replies"]),
        ("", TRUTH, ["The jury's secret"]),
        (">! 1 2 3 4 5", None, [ANSWER, "One secret that fits the replies"]),
        (">! 1 2 3 4 5", TRUTH, [ANSWER, "The jury's secret"]),
        (">! 1 1 1 1 1", TRUTH, [ANSWER, "The jury's secret"]),
        (">! 3 5 4 2 1", TRUTH, [ANSWER, "The jury's secret"]),
        (">! 3 5 4 1 2", TRUTH, [ANSWER, RIVAL]),
    ],
)
def test_each_secret_to_draw_says_which_it_is(replayed, answer, case, titles):
    secrets = replayed(QUERIES + answer, case).replay_data.secrets
    assert list(secrets) == titles
    assert secrets.get("The jury's secret", "3 5 4 1 2") == "3 5 4 1 2"


def test_overspending_is_a_finding(replayed):
    game = replayed("<5\n" + ">? 2 1 2\n<1\n" * 4)
    assert "query 3 is over the budget of 2 `compare` queries" in game.findings
    assert game.replay_data.fault == 3


def test_the_terminal_shows_dialogue_budget_and_rival(tmp_path):
    done = askjury("replay", "median", write(tmp_path / "a game", MEDIAN.sample))
    assert done.returncode == 0
    assert "1  > ? 1 1 2 3  < 4\n2  > ? 2 2 4    < 4\n" in done.stdout
    assert "Queries: 2 of 10 median, 1 of 2 compare\nrival: " in done.stdout
    assert "The rival: 3 " in done.stdout


def test_a_foreign_game_with_stray_bytes_is_shown_as_text(tmp_path):
    (tmp_path / "game").write_bytes(b">hello\x1b[2J\xff\n<one\n<two\n")
    done = askjury("replay", write(tmp_path / "interactor.cpp", ""), tmp_path / "game")
    assert done.stdout.split("\n") == [r"1  > hello\x1b[2J\xff  < one", " " * 23 + "< two", ""]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", [], "the transcript is empty"),
        ("5\n", [], "line 1: `5` must start with < or >"),
        ("<3\n", [], "line 1: expected a size"),
        (QUERIES, ["--test", "test"], "contradicts the reply `4` to query 1"),
        ("<6\n", ["--test", "test"], "opens differently"),
        (QUERIES, ["--html", "game"], "will not be overwritten"),
        (QUERIES, ["--html", "nowhere/page.html"], "there is no folder"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(tmp_path, text, options, cause):
    write(tmp_path / "game", text)
    write(tmp_path / "test", "5\n1 2 3 4 5\n")
    done = askjury("replay", "median", "game", *options, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
    assert (tmp_path / "game").read_text() == text
