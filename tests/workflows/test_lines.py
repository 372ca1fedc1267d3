"""Other lines of the jury's choices, against real solutions."""

import pytest

import askjury
from testbed.support import askjury as run
from testbed.support import write

DOORS = """
from askjury import interactive

@interactive({settings})
def jury(test, player):
    doors = []
    for _ in range({depth}):
        player.word()
        player.tell(door := test.choose("abc"))
        doors.append(door)
    {ending}
"""
ECHO = 'player.expect("".join(doors))'


def doors(folder, depth=3, settings="", ending=ECHO):
    return write(folder / "doors.py", DOORS.format(depth=depth, settings=settings, ending=ending))


def echo(depth=3, slip="none", knock="knock"):
    script = f"for i in $(seq {depth}); do echo {knock}; read d; all=$all$d; done; "
    return ["sh", "-c", script + f"case $all in {slip}) echo oops;; *) echo $all;; esac"]


def test_plain_judge_plays_every_line_of_a_tiny_game(tmp_path):
    problem, test = doors(tmp_path), write(tmp_path / "first.in", "")
    (won,) = askjury.judge(problem, echo(), tests=[test]).tests
    assert (won.verdict, won.choices) == ("AC", "all")
    (lost,) = askjury.judge(problem, echo(slip="bcb"), tests=[test], transcripts=tmp_path).tests
    assert (lost.verdict, lost.choices, lost.notes) == ("WA", None, {"choices": "b, c, b"})
    assert (tmp_path / "first.interaction").read_text().endswith("<b\n>oops\n")


def test_a_solution_that_does_not_repeat_itself_gets_no_proof(tmp_path):
    test = write(tmp_path / "first.in", "")
    (won,) = askjury.judge(doors(tmp_path), echo(knock="$$"), tests=[test]).tests
    assert (won.verdict, won.choices) == ("AC", "some")


def test_the_lowest_score_of_any_line_counts(tmp_path):
    ending = f"{ECHO}; player.score(0.25 if doors == ['b', 'a'] else 1)"
    problem, test = doors(tmp_path, 2, "scored=True", ending), write(tmp_path / "first.in", "")
    assert askjury.judge(problem, echo(2), tests=[test]).tests[0].score == 0.25


def test_a_jury_that_fails_on_one_line_is_at_fault(tmp_path):
    problem = doors(tmp_path, 2, ending=f"{ECHO}; 1 / (doors != ['c', 'b'])")
    result = askjury.judge(problem, echo(2), tests=[write(tmp_path / "first.in", "")])
    assert result.verdict == "JE" and "ZeroDivisionError" in result.message


def test_choices_last_through_a_restart(tmp_path):
    problem = write(
        tmp_path / "twice.py",
        "def jury(test, player):\n"
        "    player.tell(first := test.choose([1, 2, 3]))\n"
        "    player.expect(first)\n"
        "    player.restart()\n"
        "    player.tell(second := test.choose([4, 5]))\n"
        "    player.require(player.integer(0, 9) == second and (first, second) != (3, 4))\n",
    )
    test = write(tmp_path / "first.in", "")
    (lost,) = askjury.judge(problem, ["head", "-n1"], tests=[test]).tests
    assert (lost.verdict, lost.notes) == ("WA", {"choices": "3, 4"})


@pytest.mark.slow
def test_strict_plays_a_larger_game_to_the_end_and_searches_one_that_is_too_large(tmp_path):
    result = askjury.judge(doors(tmp_path, 5), echo(5, "bcabc"), strict=True)
    (lost,) = (test for test in result.tests if test.verdict != "AC")
    again = askjury.judge(doors(tmp_path, 5), echo(5, "bcabc"), strict=True, only=[lost.name])
    assert again.verdict == "WA"
    result = askjury.judge(doors(tmp_path, 99, "adaptive=True"), echo(99))
    assert result.verdict == "AC" and {test.choices for test in result.tests} == {"some"}


def test_strict_says_when_it_has_nothing_to_vary(tmp_path):
    problem = write(tmp_path / "open.py", "def jury(test, player):\n    player.expect(1)\n")
    words = "judge", "--test", write(tmp_path / "first.in", "")
    assert (
        "nothing to vary"
        in (out := run(*words, "--strict", problem, "--", "echo", 1)).stdout + out.stderr
    )
    assert (
        "nothing to vary" not in (out := run(*words, problem, "--", "echo", 1)).stdout + out.stderr
    )


@pytest.mark.slow
def test_an_export_gets_the_line_that_beats_a_wrong_solution(tmp_path):
    script = "said = ''\nfor _ in range(4):\n    print('x', flush=True)\n    said += input()\n"
    write(tmp_path / "right.py", f"{script}print(said)\n")
    write(tmp_path / "wrong.py", f"# expect: WA\n{script}print(said.replace('bcab', 'oops'))\n")
    settings = 'statement="Echo.", solvers={"right": "right.py"}, wrong_solutions=["wrong.py"]'
    words = "export", doors(tmp_path, 4, settings), "--as", "icpc", "--seed", 1
    assert run(*words, "-o", tmp_path / "package").returncode == 0
    caught = tmp_path / "package" / "data" / "secret" / "catches-wrong.in"
    assert caught.read_text() == "choices: 1 2 0 1\n"
