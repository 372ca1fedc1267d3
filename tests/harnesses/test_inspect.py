"""The tasks of Inspect AI, with a scripted model."""

import pytest

from askjury import Game, InputError
from testbed.support import COOKBOOK, needs, write

pytestmark = pytest.mark.slow

NUMBER = "cookbook/hidden-number"
FAULTY = "def jury(test, player):\n    player.tell(1)\n    1 / (player.word() != 'crash')\n"


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    """`script` gets the texts of the conversation. Returns the samples."""
    import inspect_ai
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    def run(task, script, limits=(), **arguments):
        def reply(messages, *_):
            output = ModelOutput.from_content("script", script([each.text for each in messages]))
            output.usage = ModelUsage()  # Or it would fetch a tokenizer.
            return output

        model = get_model("mockllm/model", custom_outputs=reply, memoize=False)
        options = {"log_dir": str(tmp_path), "display": "none", "ctl_server": False}
        (log,) = inspect_ai.eval(
            f"askjury/{task}", model, task_args=arguments, **options, **dict(limits)
        )
        assert log.status == "success", log.error
        return log.samples

    return run


def scores(samples):
    return [(each.scores["reward"].answer, each.scores["reward"].value) for each in samples]


def search(texts):
    low, high = 1, int(texts[0].split()[-1])
    for reply in texts[2::2]:
        middle = (low + high) // 2
        low, high = (low, middle) if reply == "1" else (middle + 1, high)
    return f"? {(low + high) // 2}" if low < high else f"! {low}"


def test_a_player_wins_at_each_size_and_seed(evaluate):
    samples = evaluate("play", search, problems=NUMBER, sizes=["2", "5"], seeds=["1", "2"])
    assert scores(samples) == [("AC", 1)] * 4
    assert {(each.metadata["size"], each.metadata["seed"]) for each in samples} == {
        *((2, 1), (2, 2), (5, 1), (5, 2))
    }
    with pytest.raises(InputError, match="median: there is no size 1"):
        evaluate("play", search, problems=[NUMBER, "median"], sizes=1)


def test_a_lucky_guess_earns_nothing_unless_that_is_asked_for(evaluate):
    guess = f"! {Game(NUMBER).test.split()[1]}"
    assert scores(evaluate("play", lambda _: guess, problems=NUMBER)) == [("WA", 0)]
    assert scores(evaluate("play", lambda _: guess, problems=NUMBER, strict=False)) == [("AC", 1)]


def test_a_second_run_remembers_nothing(evaluate):
    heard = []

    def script(texts):
        heard.append(texts)
        return "1"

    evaluate("play", script, problems="cookbook/run-twice")
    assert [len(texts) for texts in heard] == [1, 1] and heard[1][0].endswith("\nread 1")


def test_a_player_that_never_finishes_is_ended(evaluate):
    (sample,) = evaluate("play", lambda _: "? 1", problems=NUMBER, max_moves=2)
    assert scores([sample]) == [("PE", 0)] and len(sample.messages) == 5
    cut = evaluate("play", lambda _: "? 1", {"message_limit": 3}, problems=NUMBER)
    assert scores(cut) == [(None, 0)]


@needs("bwrap")
@pytest.mark.parametrize(("task", "reply"), [("play", "crash"), ("code", "print('crash')")])
def test_a_jurys_fault_is_an_error_and_no_score(evaluate, tmp_path, task, reply):
    problem = str(write(tmp_path / "faulty.py", FAULTY))
    (sample,) = evaluate(task, lambda _: reply, problems=problem)
    assert "ZeroDivisionError" in sample.error.message and not sample.scores


@needs("bwrap")
def test_a_program_is_sandboxed_and_tried_again_on_fresh_tests(evaluate, tmp_path):
    private = write(tmp_path / "private.txt", "text")
    solver = (COOKBOOK / "hidden-number" / "solver.py").read_text()
    tell = f"{solver}\nraise SystemExit(str([low, __import__('os').path.exists({str(private)!r})]))"
    replies = [tell, tell, f"Here:\n```Py\n{solver}```\nIt prints:\n```text\n! 1\n```"]
    (sample,) = evaluate(
        "code", lambda texts: replies[len(texts) // 2], problems=NUMBER, sizes=10**6, attempts=5
    )
    request, first, second = (each.text for each in sample.messages[::2])
    assert "## Limits" in request and "False]" in first and "False]" in second and first != second
    assert scores([sample]) == [("AC", 1)]


def test_a_missing_sandbox_is_refused(evaluate, monkeypatch, tmp_path):
    from askjury.building import sandbox

    def missing():
        raise InputError("no bubblewrap")

    monkeypatch.setattr(sandbox, "require", missing)
    with pytest.raises(InputError, match="no bubblewrap"):
        evaluate("code", str, problems=NUMBER)
    (sample,) = evaluate("code", lambda _: "def", problems=NUMBER, sandbox=False)
    assert scores([sample]) == [("CE", 0)] and "askjury-" not in sample.messages[-1].text
