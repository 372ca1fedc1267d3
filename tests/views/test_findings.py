"""What the page says of a test: contradictions, differences, cases, passes, notes and scores."""

import pytest

from askjury import Game
from askjury.engine.adapter.cases import make_case
from askjury.engine.protocol.referee import ANSWER
from askjury.problems import built_in
from testbed.support import COOKBOOK, askjury, needs, write
from tests.views.pages import asking

pytestmark = needs("chromium")

WRONG = (
    "wrong answer after query 604: vertex 54: your parent is 20, the jury's is 55; "
    "it contradicts query 101, `? 101`, whose reply was 202"
)


@pytest.fixture
def cooked(tmp_path, visit):
    """The report of one of the cookbook's solutions."""

    def cooked(recipe, solution, *tests):
        for place, text in enumerate(tests):
            (tmp_path / f"{place}.in").write_text(text)
        files = [f"--test={path}" for path in sorted(tmp_path.glob("*.in"))]
        folder, path = COOKBOOK / recipe, tmp_path / "report.html"
        done = askjury("judge", folder / "problem.py", folder / solution, *files, "--report", path)
        assert done.returncode < 2, done.stderr
        return visit(path)

    return cooked


def test_a_wrong_answer_opens_at_its_first_contradiction_and_marks_them_all(shown):
    page = shown(asking(604, message=WRONG, contradictions={101: "7", 130: "<b>", 604: "9"}))
    assert page.inner_text("#place") == "Query 101 of 604"
    assert page.inner_text("#exchange .due") == "7"
    assert page.locator(".row.contradicts .due").all_inner_texts() == [
        "✗ the answer would get 7",
        "✗ the answer would get <b>",
    ]
    for key, query in zip("nnnp", (130, 604, 604, 130), strict=True):
        page.keyboard.press(key)
        assert page.inner_text("#place") == f"Query {query} of 604"
    page.click("#later-fault")
    assert page.inner_text("#contradictions span") == "Contradiction 3 of 3"
    assert page.locator("#message a").all_inner_texts() == ["query 101"]
    page.click("#message a")
    assert page.inner_text("#place") == "Query 101 of 604"
    assert page.is_disabled("#earlier-fault")


@pytest.mark.slow
def test_differences_are_listed_and_the_flaw_stands_beside_the_answer(shown):
    differences = [f"vertex {k}: your parent is <i>1" for k in range(20)]
    secrets = {ANSWER: "1 1", "The jury's secret": "1 2"}
    flawed = asking(3, differences=differences, flaw="1 is repeated", secrets=secrets)
    page = shown(flawed, asking(3, "undrawn", flaw="it is short"), asking(3, "right", "AC"))
    assert page.locator("#differences li").all_inner_texts() == differences[:5]
    page.click("text=15 more")
    assert page.locator("#differences li").all_inner_texts() == differences
    assert page.inner_text("figure:has(.flaw) h3") == ANSWER
    assert page.inner_text(".flaw").endswith("no possible secret: 1 is repeated")
    page.keyboard.press("j")
    assert page.inner_text(".flaw").endswith("it is short")
    page.keyboard.press("j")
    assert page.locator(".flaw, #differences li, #contradictions:visible").count() == 0


@pytest.mark.slow
def test_a_passed_test_shows_its_standard_error_notes_and_score(shown):
    result = {
        "stderr": "<b>debug",
        "notes": {"depth": "<i>3"},
        "score": 2 / 3,
        "groups": ("a", "b"),
    }
    page = shown(asking(1, verdict="AC", result=result))
    page.click("text=Standard error")
    assert page.inner_text("#stderr pre") == "<b>debug"
    assert page.inner_text("#notes li") == "depth = <i>3"
    assert page.inner_text("#facts") == "Score 0.666667 · in groups a, b"


@pytest.mark.slow
def test_the_groups_of_a_jury_function_are_summed_up(cooked):
    page = cooked("scored-groups", "bug.py", "3\n1\n", "13\n13\n")
    rows = [row.split("\t") for row in page.locator("#groups tbody tr").all_inner_texts()]
    assert rows == [["small", "1 of 1", "1", "30"], ["all", "1 of 2", "0", "70"]]


@pytest.mark.slow
def test_two_swapped_leaves_lead_to_the_queries_that_disprove_them(tmp_path, visit):
    test = write(tmp_path / "tree.in", make_case(built_in("subtrees"), "random", 100).text())
    askjury("judge", "subtrees", "--solver", "plain", "--test", test, "--transcripts", tmp_path)
    _, *dialogue, answer = (
        line[1:] for line in (tmp_path / "tree.interaction").read_text().splitlines()
    )
    queries, replies = dialogue[::2], dialogue[1::2]
    parents = dict(enumerate(map(int, answer.split()[1:]), 2))
    one, *leaves = sorted(set(parents) - set(parents.values()))
    other = next(leaf for leaf in leaves if parents[leaf] != parents[one])
    parents[one], parents[other] = parents[other], parents[one]
    swapped = " ".join(map(str, parents.values()))
    claimed = Game("subtrees", f"100\n{swapped}\n")
    due = [claimed.send(query).strip() for query in queries]
    faults = [k for k in range(len(queries)) if due[k] != replies[k]]
    source = f"for q in {queries}: input(); print(q, flush=True)\ninput(); print('! {swapped}')"
    solution, path = write(tmp_path / "swap.py", source), tmp_path / "report.html"
    askjury("judge", "subtrees", solution, "--test", test, "--report", path)
    page = visit(path)
    assert page.locator("#message a").all_inner_texts() == [f"query {faults[0] + 1}"]
    assert f"vertex {one}: your parent is {parents[one]}" in page.inner_text("#message")
    assert page.inner_text("#differences") == ""  # The message has them all.
    for k in faults[:5]:
        assert page.inner_text("#place") == f"Query {k + 1} of {len(queries)}"
        assert page.inner_text(".contradicts[aria-current] code:last-child") == due[k]
        page.keyboard.press("n")
    assert page.inner_text("#contradictions span").endswith(f" of {len(faults)}")


@pytest.mark.slow
def test_a_jury_functions_message_links_into_its_case(cooked, tmp_path):
    source = """
for case in range(int(input())):
    input()
    for pair in ["1 2", "2 1", "1 1" if case else "1 2"]:
        print("?", pair, flush=True)
        input()
    print("! 1 2", flush=True)
"""
    page = cooked("several-cases", write(tmp_path / "asks.py", source), "3\n" + "2\n1 2\n" * 3)
    assert page.inner_text("#message").startswith("case 2 of 3, query 3")
    page.keyboard.press("Home")
    page.click("#message a")
    assert page.inner_text("#exchange .said") == "? 1 1"
    assert page.inner_text("#place").startswith("Case 2 of 3")
    page.keyboard.press("ArrowLeft")
    assert page.inner_text("#place") == "Case 2 of 3 · Query 2 of 3"
    assert page.inner_text("#spent").endswith(" 2/700")
