"""A query is what `spend` counts: in messages, and in the steps that a page shows."""

import pytest

import askjury
from askjury.engine.protocol.transports import Recorded
from askjury.engine.referee import FunctionReferee
from askjury.engine.testdata.instances import parse_instance
from askjury.views.replayed import steps_of


def refereed(jury, test, *runs, **settings):
    """Each run of the solution is its lines, parted by commas."""
    problem = askjury.interactive(**settings)(jury)
    referee = FunctionReferee(problem, parse_instance(problem, test))
    said = [run.replace(", ", "\n").encode() + b"\n" for run in runs]
    return referee, referee.play(Recorded(said)).message.partition("\n")[0]


def rows(referee):
    replay_data = referee.replay_data()
    steps = steps_of(referee.recording.transcript(), replay_data)
    return [(*label, *step[:2]) for label, step in zip(replay_data.labels, steps, strict=False)]


def search(player, number):
    while player.take("?"):
        player.spend(budget=3)
        player.tell(int(number <= player.integer(1, 8)))
    player.word("!")


def silent_cases(test, player):
    numbers = [test.secret.integer(1, 8) for _ in test.cases(1, 5)]
    player.tell(len(numbers))
    for number in player.cases(numbers):
        search(player, number)
        player.expect(number)


def announced_cases(test, player):
    number = test.secret.integer(1, 8)
    player.note(number=number)
    player.tell("go")
    search(player, number)
    player.score(1 if player.integer(1, 8) == number else 0.5)
    player.tell("done")


def with_a_preamble(test, player):
    player.expect(1)  # The number of friends.
    player.tell("ok")
    search(player, 3)
    player.expect(3)


def two_prices(test, player):
    while player.take("?"):
        player.spend(budget=5)
        player.spend(player.integer(0, 9), budget=20, kind="drops")
        player.tell("ok")
    player.expect("!")


def two_kinds(test, player):
    while (kind := player.word("a", "b", "!")) != "!":
        player.spend(2.5, budget=20, kind=kind)
        player.tell("ok")
    player.expect(1)


def batches(test, player):
    while count := player.integer(0, 9):
        for _ in range(count):
            player.spend(budget=9)
        player.tell(count)
    player.expect(1)


def pays_first(test, player):
    while player.spend(budget=9) and player.integer(1, 8) != 8:
        player.tell("no")


def two_passes(test, player):
    for _ in range(2):
        player.tell("go")
        search(player, 3)
        player.expect(3)
        player.restart()


@pytest.mark.parametrize(
    ("jury", "said", "start"),
    [
        (with_a_preamble, "1, ? 4, ? 9", "query 2: expected"),
        (with_a_preamble, "1, ? 4, ! 2", "wrong answer after query 1: "),
        (with_a_preamble, "1, ? 4, 3", "a message after query 1: expected `!`"),
        (with_a_preamble, "1, ? 4", "the output ended after query 1 (`? 4`) and its reply"),
        (with_a_preamble, "1", "the output ended after message 1 (`1`) and its reply"),
        (with_a_preamble, "1, ? 4, ?", "the output ended in query 2, where `?` lacks"),
        (two_prices, "? 9, ? 0, ? 9, ? 9", "query 4: 27 is over the budget of 20 drops"),
        (two_kinds, "a, b, a, ! 2", "wrong answer after query 3: "),
        (batches, "3, 4, 0 2", "wrong answer after query 7: "),
        (pays_first, "1, 2, 9", "query 3: expected"),
    ],
)
def test_a_message_counts_what_the_jury_spends(jury, said, start):
    assert refereed(jury, "", said)[1].startswith(start)


def test_a_failing_expect_shows_the_jurys_line():
    game = askjury.Game(with_a_preamble, "")
    game.send("2")
    assert game.finish().message.endswith(": player.expect(1)  # The number of friends.")


def test_the_answer_of_one_case_is_no_part_of_the_next():
    referee, message = refereed(silent_cases, "3 2 5 7", "? 2, ! 2")
    assert referee.position() == "at the start of case 2 of 3"
    assert message.startswith("the output ended at the start of case 2 of 3")
    replay_data = referee.replay_data()
    assert [label.role for label in replay_data.labels] == ["opening", "query", "answer", "opening"]
    assert (replay_data.cases[replay_data.decisive], replay_data.fault) == ("case 2 of 3", None)


def test_an_answer_and_the_next_cases_query_are_two_steps():
    referee, message = refereed(silent_cases, "2 2 5", "? 2, ! 2, ? 4, ? 5, ! 4")
    assert message.endswith("it contradicts query 1, `? 4`, whose reply was 0")
    assert rows(referee)[2:] == [
        ("answer", 2, 2, 2, "! 2", ""),
        ("query", 1, 1, 2, "? 4", "0"),
        ("query", 2, 2, 2, "? 5", "1"),
        ("answer", 3, 3, 3, "! 4", ""),
    ]
    assert referee.replay_data().contradictions == {3: "1"}


def test_a_score_names_its_case_and_keeps_that_cases_notes():
    referee, message = refereed(announced_cases, "3 2 5 7", "! 2, ! 4, ! 7", cases=3, scored=True)
    assert (message, referee.notes) == ("case 2 of 3 has the lowest score", {"number": "5"})
    assert [row[-2:] for row in rows(referee)[1:4]] == [
        ("! 2", "done"),
        ("", "go"),
        ("! 4", "done"),
    ]
    replay_data = referee.replay_data()
    assert (replay_data.decisive, replay_data.sketches[0].case) == (3, "case 2 of 3")


def test_a_failure_in_the_first_of_two_passes_says_so():
    problem = askjury.interactive(passes=3)(two_passes)
    assert askjury.judge(problem, ["false"], fail_fast=True).message.startswith("pass 1: exit code")


def test_the_answer_of_an_earlier_pass_is_no_query():
    referee, message = refereed(two_passes, "", "? 4, ! 3", "? 4, ? 9")
    assert message.startswith("query 3: expected")
    assert [row[:2] for row in rows(referee)] == [
        ("opening", 0),
        ("query", 1),
        ("answer", 2),
        ("opening", 0),
        ("query", 2),
        ("query", 3),
    ]
    assert referee.replay_data().fault == 5
