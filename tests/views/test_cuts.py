"""Nothing in the page is cut without a sign and a way to see the rest."""

import re

import pytest

from askjury.engine.protocol.referee import ReplayData
from testbed.support import needs, quick, slow_cases
from tests.views.pages import asking, recorded

pytestmark = needs("chromium")

# The elements that hide some of their content sideways, or below and with no sign.
CLIPPED = """() => [...document.querySelectorAll("html, body *:not(svg *, [type=range])")]
  .filter((each) => each.clientWidth && (
    each.scrollWidth > each.clientWidth + 1 ||
    getComputedStyle(each).overflowY !== "visible" && each.tagName !== "HTML" &&
      each.scrollTop + each.clientHeight < each.scrollHeight - 2 && !each.matches(".more-below")))
  .map((each) => each.id || each.className || each.tagName)"""
NUMBERS = " ".join(map(str, range(1000, 4000)))


@pytest.mark.slow
@pytest.mark.parametrize("width", [320, 390, 1200])
def test_no_box_clips_its_text(shown, width):
    budgets = {"median of three": 400, "compare": 10**18 + 1, "w" * 70: 0.5}
    result = {"queries": dict.fromkeys(budgets, 7), "budgets": budgets, "score": 1 / 3}
    result |= {"stderr": "e" * 500, "notes": {"n": "9" * 400}, "groups": ("g" * 60,)}
    text = f"<{NUMBERS}\n>? {NUMBERS}\n<{'1' * 5000}\n" + ">a\n" * 99 + "<b\n" * 99 + ">! 1\n"
    faults = {"contradictions": {1: NUMBERS}, "differences": ["d" * 300], "flaw": "f" * 300}
    replay_data = ReplayData(5, ["compare"] * 2, budgets, "! 1", {}, **faults)
    tests = [
        recorded(text, replay_data, f"{'t' * 9 * k}{k}", "RE", "m" * 900, **result)
        for k in range(9)
    ]
    page = shown(*tests, asking(120_000), width=width)
    assert page.locator("#tests td", has_text="7/1000000000000000001").count() == 9
    for key in ["Home", "ArrowRight", "ArrowRight", "End", "j" * 9]:
        page.keyboard.type(key) if key.islower() else page.keyboard.press(key)
        assert page.evaluate(CLIPPED) == [], key


@slow_cases(
    ("said", "sign"),
    [
        quick(f"? {NUMBERS}", r"\? 1000 [\d ]+… 2,9\d\d more … [\d ]+ 3999"),
        pytest.param("7" * 20_000, r"7+ … 19,\d+ more characters … 7+", marks=pytest.mark.slow),
        pytest.param("\n".join("abcdefgh"), r"a[\sb]+… [56] more … h", marks=pytest.mark.slow),
    ],
    ids=["numbers", "one word", "lines"],
)
def test_a_long_query_shows_both_its_ends_and_unfolds(shown, said, sign):
    page = shown(recorded("<1\n>" + said.replace("\n", "\n>") + "\n<2\n>!\n"), width=390)
    cell = page.locator(".row .said").nth(1)
    assert re.fullmatch(sign, cell.text_content())
    cell.locator("button").click()
    assert page.text_content("#exchange .whole") == said
    page.click("text=Show less")
    assert re.fullmatch(sign, page.text_content("#exchange .said"))


@pytest.mark.slow
def test_the_table_of_tests_says_that_it_has_more(shown):
    page = shown(*(asking(1, f"test-{k}", "AC") for k in range(40)))
    sign = "(box) => getComputedStyle(box, '::after').content"
    assert "more" in page.locator("#tests").evaluate(sign)
    page.click("text=Show all 40 tests")
    assert page.locator("#tests").evaluate("(box) => box.scrollHeight === box.clientHeight")
    assert "more" not in page.locator("#tests").evaluate(sign)
    assert shown(asking(1)).locator("#all-tests").is_hidden()
