import json
from xml.etree import ElementTree

import pytest

from askjury.workflows.profile import default_sizes
from testbed.support import askjury, quick, slow_cases, write
from tests.workflows.kinds import written

SVG = "{http://www.w3.org/2000/svg}"
PROBLEM = """
from askjury import Problem, Query

problem = Problem(
    name="<guess>",
    sizes=range(2, 41),
    queries=[Query("is", "?", lambda t, n: t.integer("a number", 1, n), int.__eq__, lambda n: n)],
    read_secret=lambda tokens, n: tokens.integer("a number", 1, n),
    generators={"first": lambda n, rng: 1, "last": lambda n, rng: n},
    lower_bound=lambda n: n - 1,
    solvers={"counter": "counter.py"},
)
"""
COUNTER = """
n = int(input())
for guess in range(1, n + 1):
    for _ in range(REPEATS):
        print("?", guess, flush=True)
        found = input() == "1"
    if found:
        print("!", guess)
        break
"""


@pytest.fixture
def profile(tmp_path):
    write(tmp_path / "problem.py", PROBLEM)
    write(tmp_path / "counter.py", COUNTER.replace("REPEATS", "1"))
    write(tmp_path / "a&b.py", COUNTER.replace("REPEATS", "1 if n < 10 else 2"))
    return lambda *words: askjury("profile", "problem.py", "--games", 2, *words, cwd=tmp_path)


def test_counts_stand_beside_the_budget_and_the_bound(profile):
    done = profile("--max-size", 12)
    assert done.returncode == 0
    assert done.stdout.splitlines() == [
        "size  games  lower bound  counter mean  worst  budget",
        "   2      2            1           1.5      2       2",
        "   6      2            5           3.5      6       6",
        "  10      2            9           5.5     10      10",
        "  12      2           11           6.5     12      12",
    ]


def test_a_size_with_a_failed_game_has_no_counts(profile, tmp_path):
    done = profile("counter.py", "a&b.py", "--size", 20, "--size", 4, "--json", "--plot", "p.svg")
    document = json.loads(done.stdout)
    small, large = document["sizes"]
    assert (done.returncode, document["format"]) == (1, 1)
    assert small["solutions"]["a&b.py"]["mean"] == 2.5
    assert large["solutions"]["counter.py"]["worst"] == 20
    failed = large["solutions"]["a&b.py"]
    assert [failed[key] for key in ("mean", "worst", "failed", "verdict")] == [None, None, 1, "QLE"]

    plot = ElementTree.parse(tmp_path / "p.svg")
    assert "<guess>: queries against size" in [text.text for text in plot.iter(f"{SVG}text")]
    assert "a&b.py, size 20: QLE" in [title.text for title in plot.iter(f"{SVG}title")]
    counts = plot.find(f"{SVG}g")
    dots = {dot[0].text: float(dot.get("cy")) for dot in counts.iter(f"{SVG}circle")}
    assert not any(title.startswith("a&b.py") and "size 20" in title for title in dots)
    assert dots["counter.py, worst, size 20: 20"] < dots["counter.py, mean, size 20: 10.5"]


def test_a_solution_that_does_not_compile_fails_alone(profile, tmp_path):
    write(tmp_path / "broken.py", "def (\n")
    done = profile("broken.py", "counter.py", "--size", 4, "--plot", "p.svg")
    assert done.returncode == 1
    assert " ".join(done.stdout.splitlines()[1].split()) == "4 2 3 2 failed CE 2.5 4 4"
    assert "CE for broken.py at size 4" in done.stdout


def test_a_fault_of_the_jury_is_not_the_solutions(profile, tmp_path):
    write(tmp_path / "problem.py", PROBLEM.replace("rng: n}", "rng: n + 1}"))
    done = profile("--size", 4)
    assert done.returncode == 3
    assert "JE for counter at size 4" in done.stdout


@slow_cases(
    ("words", "cause"),
    [
        quick(["--size", 41], "the sizes are 2 to 40"),
        (["--max-size", 1], "the smallest size is 2"),
        (["--plot", "p.png"], "must end in .svg"),
        (["--plot", "nowhere/p.svg"], "there is no folder"),
        (["missing.py"], "no such file"),
    ],
)
def test_bad_input_is_refused_before_any_game(profile, words, cause):
    done = profile(*words)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_default_sizes_are_legal_and_reach_both_ends():
    assert default_sizes(range(2, 101)) == [2, 10, 30, 50, 100]
    assert default_sizes((2, 4, 5, 6), 5) == [2, 5]
    assert default_sizes([7]) == [7]
    assert len(default_sizes(range(1, 10**18 + 1))) == 20
    assert default_sizes([2**k for k in range(9)], 200) == [1, 16, 32, 64, 128]


def test_a_foreign_games_turns_are_counted_over_all_passes_and_drawn(tmp_path):
    words = [*written("passes", tmp_path), "--generator", "gen.py", "--games", 1, "--plot", "p.svg"]
    done = askjury("profile", *words, "--size", 4, "--size", 2**30, cwd=tmp_path)
    assert done.stdout.splitlines()[:3] == [
        "      size  games  model.py mean  worst",
        "         4      1            4.0      4",
        "1073741824      1           60.0     60",
    ]
    assert "these are turns" in done.stdout
    texts = [text.text for text in ElementTree.parse(tmp_path / "p.svg").iter(f"{SVG}text")]
    assert {"hidden: turns against size", "size, logarithmic", "1.07e9"} <= set(texts)
    assert not any("budget" in text for text in texts)


ACKNOWLEDGED = """def jury(test, player):
    n = test.size(1, 3)
    player.tell(n)
    while player.take("?"):
        player.spend(budget=5)
        player.spend(10, budget=90, kind="drops")
        player.tell("yes")
    player.word("!")
    player.tell("OK")
"""


@pytest.mark.slow
def test_neither_an_answer_nor_a_second_price_counts_as_a_query(tmp_path):
    write(tmp_path / "p.py", ACKNOWLEDGED)
    write(tmp_path / "s.py", 'for _ in range(int(input()) - 1): input("?\\n")\ninput("!\\n")')
    words = ["p.py", "s.py", "--size", 1, "--size", 3, "--games", 1, "--json"]
    rows = json.loads(askjury("profile", *words, cwd=tmp_path).stdout)["sizes"]
    counts = [(row["solutions"]["s.py"]["worst"], row["budget"]) for row in rows]
    assert counts == [(0, None), (2, 5)]
