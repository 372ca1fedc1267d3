import json

import pytest
from click.testing import CliRunner

from askjury.cli.judge import judge
from askjury.workflows import report
from testbed.support import EXAMPLE, ROOT, askjury, needs, write

pytestmark = needs("chromium")

# Right about a sorted secret only, and only by luck.
GUESSER = """
import sys
n = int(input())
print("<b>noise</b>", file=sys.stderr)
for _ in range(n):
    print("? 1 1 2 3", flush=True)
    input()
print("!", *range(1, n + 1))
"""
NEVER_THE_SAME = """
import time
from askjury import Problem

problem = Problem(
    name="clock",
    sizes=[1],
    queries=[],
    read_secret=lambda tokens, _: tokens.integer("a time", 1, 10**18),
    generators={"now": lambda n, rng: time.monotonic_ns()},
    suite=[("now", 1)],
)
"""
TESTS = {"lucky": "4\n1 2 3 4", "wrong": "5\n2 1 3 4 5", "refuted": "4\nadaptive majority"}


@pytest.fixture
def reported(tmp_path, visit):
    def reported(source, *options, tests=TESTS, problem="median", name="solution.py"):
        files = [f"--test={write(tmp_path / f'{name}.in', text)}" for name, text in tests.items()]
        solution, path = write(tmp_path / name, source), tmp_path / "report.html"
        words = [problem, solution, *files, *options, "--json", "--report", path]
        done = CliRunner().invoke(judge, list(map(str, words)), catch_exceptions=False)
        return json.loads(done.stdout), visit(path)

    return reported


def titles(page):
    return page.locator("figure h3").all_inner_texts()


def test_the_report_opens_at_the_first_failure_and_keys_reach_the_others(reported, tmp_path):
    result, page = reported(GUESSER, "--transcripts", tmp_path / "kept")
    assert result["verdict"] == "WA"
    assert (tmp_path / "kept" / "wrong.interaction").exists()
    assert page.inner_text("#summary").endswith("wrong answer: 1 of 3 tests passed")
    assert page.locator("tbody .verdict").all_inner_texts() == ["AC", "WA", "WA"]
    assert page.inner_text("tr[aria-current] td") == "wrong"
    assert titles(page) == ["The solution's answer", "The jury's secret"]
    assert page.text_content("#stderr pre") == "<b>noise</b>"
    page.keyboard.press("k")
    assert titles(page) == ["The jury's secret, which accepts the answer"]
    page.click("td >> text=refuted")
    assert len(titles(page)) == 2


@pytest.mark.slow
def test_a_refuted_guess_is_shown_with_its_rival(reported):
    result, page = reported(GUESSER, "--strict", tests={"lucky": TESTS["lucky"]})
    assert result["tests"][0]["audit"] == "rival"
    assert titles(page) == ["The solution's answer", "A rival that fits every reply"]


@pytest.mark.slow
def test_a_game_cut_short_is_drawn_with_the_adversarys_secret(reported):
    source = r"""
import sys
input(); print("? 1 1 2 3", flush=True); input()
sys.stdout.buffer.write(b"</script><h1>\xff\n")
"""
    result, page = reported(source, tests={"adaptive": "30\nadaptive"})
    assert result["verdict"] == "PE"
    assert titles(page) == ["The adversary's last secret"]
    assert page.inner_text("#exchange code") == r"</script><h1>\xff"
    page.keyboard.press("ArrowLeft")
    assert "jury said" not in page.inner_text("figcaption")


@pytest.mark.slow
def test_games_past_the_limit_keep_their_end_but_the_first_failure_is_whole(reported, monkeypatch):
    monkeypatch.setattr(report, "OTHER_GAMES_BYTES", 200)
    up = " ".join(map(str, range(3, 61)))
    _, page = reported(
        GUESSER, tests={"a": f"60 2 1 {up}", "b": f"60 1 2 {up}", "c": TESTS["lucky"]}
    )
    assert (page.input_value("#number"), page.inner_text("#note")) == ("61", "")
    page.keyboard.press("j")
    assert page.inner_text("#note").startswith("Only the end of this game")
    assert page.locator("#dialogue .said").last.inner_text().startswith("! 1 2 3")
    page.keyboard.press("j")
    assert len(titles(page)) == 1


@pytest.mark.slow
def test_a_problem_without_a_drawing_shows_its_secret_as_text(reported):
    source = "input(); print('! 1')"
    _, page = reported(source, tests={"far": "3\n0 0 1"}, problem=EXAMPLE)
    assert page.inner_text("figure").split("\n") == ["The jury's secret", "0 0 1"]


@pytest.mark.slow
@needs("cc")
def test_a_foreign_interactors_games_are_dialogues(reported):
    interactor = ROOT / "tests" / "judging" / "programs" / "interactor.c"
    result, page = reported(
        GUESSER, "--style=icpc", tests={"wrong": "4\n3 4 1 2"}, problem=interactor
    )
    assert (result["verdict"], titles(page)) == ("WA", [])
    assert page.locator("#dialogue .reply").all_inner_texts() == ["4", "3", "3", "3", "3", ""]


@pytest.mark.slow
def test_a_compile_error_is_the_whole_report(reported):
    result, page = reported("def <i>(:\n", name="broken.py")
    assert result["verdict"] == "CE"
    assert "def <i>(:" in page.inner_text("#overall")


def test_the_secret_drawn_is_the_one_played_though_it_cannot_be_made_again(reported, tmp_path):
    problem = write(tmp_path / "problem.py", NEVER_THE_SAME)
    result, page = reported("print('!', input())", tests={}, problem=problem)
    title, secret = page.inner_text("figure:last-of-type").split("\n")
    assert (result["verdict"], title) == ("WA", "The jury's secret")
    assert secret in result["message"]


def test_the_report_never_overwrites_the_solution(tmp_path):
    solution = write(tmp_path / "solution.py", GUESSER)
    done = askjury("judge", "median", solution, "--report", solution)
    assert done.returncode == 2 and "will not be overwritten" in done.stderr
    assert solution.read_text() == GUESSER
