"""A game for a model: one move at a step, and no word that gives the secret away."""

import subprocess
import sys
from collections import defaultdict
from random import Random

import pytest

import askjury
from askjury import Game, catalogue
from askjury.cookbook import KINDS
from testbed.juries import guess, maximum
from testbed.support import COMMAND, COOKBOOK, write

EVERY = ["median", "among-us", "subtrees", *catalogue.names(), *(COOKBOOK / kind for kind in KINDS)]
every_problem = pytest.mark.parametrize("problem", EVERY, ids=lambda each: str(each).split("/")[-1])


def hidden_length(test, player):
    n = test.secret.size(1, 50)
    values = test.secret.integers(n, 0, 1)
    player.tell("go")
    while player.take("?"):
        player.spend(budget=2 * n)
        player.tell(values[player.integer(1, n) - 1])
    player.note(n=n)
    player.expect("!", n, values)


def listing(test, player):
    values = test.secret.integers(3, 1, 9)
    player.tell(3)
    player.expect("!", values)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "empty"),
        ("Let me think.", "expected `?`"),
        pytest.param("`" * 10**6 + "x", "Refused", id="backticks"),
        ("? 1", "a part of a move"),
        ("? 1 9", "from 1 to 3, got `9`"),
        ("? 1 2 ? 2 3", "more than one move"),
        ("? 1 2\n? 2 3", "more than one move"),
        ("! 1\n! 2", "more than one move"),
        ("! 2 and I am sure", "more than one move"),
    ],
)
def test_a_refused_move_changes_nothing(text, why):
    game = Game(maximum, "3  1 3 2")
    assert game.step("? 1 3") == ("<", 0, False)
    before = game.transcript, game.remaining
    observation, reward, done = game.step(text)
    assert why in observation and (reward, done, game.retries) == (0, False, 2)
    assert (game.transcript, game.remaining) == before
    assert game.step("```text\n? 2 3\n```") == (">", 0, False)
    assert game.step("`! 2`") == ("The game is over: accepted", 1, True)


@pytest.mark.parametrize(
    "bad", [{"test": COOKBOOK}, {"size": "5"}, {"seed": 0.5}, {"retries": -1}, {"retries": None}]
)
def test_a_bad_argument_is_not_blamed_on_the_jury(bad):
    with pytest.raises(askjury.InputError, match=f"{min(bad)}`? must be"):
        Game(guess, **bad)


def test_a_refusal_keeps_an_adversarys_replies_to_lines_that_were_sent(monkeypatch):
    monkeypatch.setattr("askjury.engine.search.adversary.WORK", 200_000)
    game, rng = Game(maximum, size=30, adaptive=True), Random(0)
    for _ in range(20):
        game.send("? {} {}".format(*rng.sample(range(1, 31), 2)))
    before = game.transcript
    assert not game.step("x").done and game.transcript == before


def test_too_many_refusals_are_pe():
    game = Game(guess, "1 1", retries=1)
    assert [game.step("x").done, game.step("x").done, game.step("! 1").reward] == [False, True, 0]
    assert game.finish().verdict == "PE"


def test_half_of_a_query_over_the_budget_is_refused_and_a_whole_one_is_qle():
    game = Game(guess, "9 1")
    for _ in range(30):
        game.step("? 1")
    assert not game.step("?").done
    assert "31 is over the budget of 30" in game.step("? 1").observation


def test_half_an_answer_is_refused_alike_whether_right_or_wrong():
    right, wrong = (Game(listing, test).step("! 1 2") for test in ("1 2 3", "4 5 6"))
    assert right == wrong and not right.done


def test_a_bound_that_depends_on_the_secret_is_never_told_or_probed():
    game = Game(hidden_length, "17" + " 0" * 17)
    assert "17" not in game.prompt and "34" not in game.prompt
    assert game.step("? 30") == ("The game is over: protocol error", 0, True)
    assert "17" in game.finish().message


def guessing(test, player):
    x = test.secret.integer(1, 12)
    player.tell("go")
    while player.integer(1, 12) != x:
        player.tell("no")
    player.tell("yes")


def feedback_after(guesses, jury, test):
    game = Game(jury, test)
    assert {game.step(str(guess)).observation for guess in guesses} == {"no"}
    return game.finish().feedback


@pytest.mark.parametrize("guess", range(1, 13, 2))
def test_neither_the_choice_of_decoys_nor_a_later_case_tells_of_a_secret(guess):
    others = [x for x in range(1, 13) if x != guess]
    assert len({feedback_after([guess], guessing, f"{x}") for x in others}) == 1
    jury, (second, own) = askjury.interactive(cases=2)(guessing), others[:2]
    assert len({feedback_after([guess, second], jury, f"2 {own} {x}") for x in others}) == 1


def test_a_case_may_end_with_no_reply():
    def jury(test, player):
        player.expect("!", test.secret.integer(1, 9))

    game = Game(askjury.interactive(cases=2)(jury), "2  4 5")
    assert [game.step("! 4"), game.step("!").done, game.step("! 5").reward] == [
        ("", 0, False),
        0,
        1,
    ]


def test_a_number_of_cases_that_is_not_told_stays_hidden():
    def jury(test, player):
        for x in player.cases([test.secret.integer(1, 9) for _ in test.cases(1, 5)]):
            player.tell("start")
            player.expect("!", x)

    assert Game(jury, "1  4").step("! 5") == Game(jury, "3  4 4 4").step("! 5")


def test_a_new_run_is_announced():
    def jury(test, player):
        player.tell("write")
        word = player.word()
        player.restart()
        player.tell("read", word)
        player.expect(1)

    game = Game(jury)
    assert game.step("abc").observation.endswith("\nread abc") and game.prompt.endswith("read abc")
    assert not game.step("one").done and game.step("1").reward == 1


def test_the_prompt_has_size_budgets_and_opening_and_nothing_for_programs():
    text = Game("median", size=5).prompt
    assert "size of this game is 5" in text and "10 (median), 2 (compare)" in text
    assert text.endswith("\n5") and "is not a query." in text and "lush" not in text
    assert "sample" not in text
    assert "budget in the first case: " in Game("cookbook/several-cases").prompt
    assert "budget: 4 (queries)" in Game(maximum, size=5).prompt


def test_a_game_adapts_as_its_statement_says_whatever_its_size():
    def won(seed, **options):
        game = Game("median", size=4, seed=seed, **options)
        return game.step("! 1 2 3 4").reward

    assert not any(map(won, range(40)))
    assert any(won(seed, adaptive=False) for seed in range(40))
    assert Game(guess, adaptive=True).test.startswith("adaptive")
    assert not Game(guess).test.startswith("adaptive")


def test_a_size_that_is_the_secret_is_only_a_bound():
    sizes = {int(Game(hidden_length, size=5, seed=seed).test.split()[0]) for seed in range(30)}
    assert sizes == {1, 2, 3, 4, 5}


def test_feedback_names_the_reply_that_an_answer_contradicts():
    game = Game(guess, "9 2")
    game.step("? 4")
    assert "contradicts query 1, `? 4`, whose reply was `yes`" in game.step("! 7").observation


@pytest.mark.parametrize(
    ("code", "verdict", "told"),
    [
        ("print('! 1 0')", "WA", "wrong answer"),
        ("print('? 30')", "PE", "protocol error"),
        ("print('? ', end=''); 1 / 0", "RE", "ZeroDivisionError"),
        ("def", "CE", "compile error"),
    ],
)
@pytest.mark.slow
def test_the_feedback_of_a_judged_program(tmp_path, code, verdict, told):
    test = write(tmp_path / "t.in", "47" + " 0" * 47)
    found = askjury.judge(hidden_length, write(tmp_path / "a.py", code), tests=[test])
    feedback = found.to_json()["feedback"]
    assert (found.verdict, found.reward) == (verdict, 0) and told in feedback
    assert " 47" not in feedback and "test_steps" not in feedback


def solvers_lines(problem, game):
    """What its solver says in this game."""
    solver, lines = next(iter(askjury.load(problem).solvers.values())), []
    is_script = solver.name == "solver.py"
    words = [sys.executable, solver] if is_script else [*COMMAND, "solve", problem, "--seed", "0"]
    while not game.over:
        run = game.run
        with subprocess.Popen(words, stdin=-1, stdout=-1, text=True, bufsize=1) as process:
            if game.opening:
                print(game.opening, file=process.stdin)
            while game.run == run and not game.over:
                lines.append(line := process.stdout.readline())
                assert line
                if (reply := game.send(line.rstrip())) and not game.over and game.run == run:
                    print(reply, file=process.stdin)
            process.kill()
    return lines


def moves_of(game, lines):
    """Steps through them, with each line that is only a part of a move joined to the next."""
    moves, held = [], ""
    for line in lines:
        retries, held = game.retries, held + line
        observation, _, _ = game.step(held)
        if game.retries == retries:
            moves, held = [*moves, held], ""
        else:
            assert "a part of a move" in observation or "one whole" in observation, held
    return moves


@pytest.mark.slow
@every_problem
def test_its_solver_earns_the_reward_and_no_secret_shows(problem):
    """Games of different secrets are played with a solver's moves, and then a faulty one."""
    game = Game(problem, retries=10**6)
    moves = moves_of(game, solvers_lines(problem, Game(problem)))
    assert game.over and game.step("").reward == 1

    rng, first = Random(0), Game(problem, adaptive=False)
    tests = {Game(problem, adaptive=False, seed=seed).test for seed in range(12)}
    tests = [test for test in sorted(tests) if Game(problem, test).opening == first.opening][:4]
    words = moves[-1].split()
    endings = [
        moves[-1],
        " ".join(words[:-1]),
        moves[0] * 2,
        "? 0 x",
        " ".join([*words[:-1], "999999"]),
    ]
    for ending in endings:
        script, told = [*moves[:-1][: rng.randint(0, 1)], ending], defaultdict(set)
        for test in tests:
            game = Game(problem, test)
            steps = tuple(game.step(move) for move in script)
            replies = tuple(line for line in game.transcript.splitlines() if line[0] == "<")
            result = game.finish()
            told[replies, result.verdict, result.score].add((game.prompt, steps, result.feedback))
        assert all(len(each) == 1 for each in told.values()), script
