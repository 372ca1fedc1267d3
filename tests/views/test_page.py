"""The page in a real browser. `visit` also fails a test on any console message or request."""

import pytest

from askjury.problems import built_in
from testbed.support import askjury, needs, write

pytestmark = needs("chromium")

MARKUP = "</script><script>alert(1)</script><!-- <img src=x onerror=alert(2)> $data &amp;"
PARITY = """
from askjury import Problem, Query

problem = Problem(
    name="parity",
    title="<b>Parity</b>",
    sizes=range(2, 9),
    queries=[Query("odd", "is odd", lambda t, _: t.integer("k", 0, 9), lambda s, k: "yes", 9)],
    opening=lambda secret: ("up-to", 99),
    read_secret=lambda tokens, size: tokens.integer("a number", 1, 99),
    generators={"random": lambda size, rng: rng.randint(1, 99)},
    drawing="drawing.js",
)
"""


@pytest.fixture
def replayed(tmp_path, visit):
    def replayed(problem, text, *options, width=1200):
        game, page = write(tmp_path / "game", text), tmp_path / "the page.html"
        done = askjury("replay", problem, game, "--html", page, *options)
        assert done.returncode == 0, done.stderr
        return visit(page, width)

    return replayed


def test_keys_and_controls_step_through_a_game(replayed):
    page = replayed("median", built_in("median").sample)
    for key, place in [
        ("ArrowRight", "Query 2 of 3"),
        ("End", "The answer"),
        ("ArrowRight", "The answer"),
        ("Shift+ArrowLeft", "The opening"),
        ("ArrowRight", "Query 1 of 3"),
        ("Home", "The opening"),
    ]:
        page.keyboard.press(key)
        assert page.inner_text("#place") == place
    page.click("#next")
    assert page.inner_text("#spent") == "median 1/10 · compare 0/2"
    page.click("#dialogue >> text=? 2 2 4")
    assert page.inner_text("#spent") == "median 1/10 · compare 1/2"
    assert page.locator("#exchange code").all_inner_texts() == ["? 2 2 4", "4"]


def test_a_guess_stands_beside_its_rival_and_both_give_the_reply(replayed):
    page = replayed("median", built_in("median").sample)
    titles = page.locator("figure h3").all_inner_texts()
    assert titles == ["The solution's answer", "A rival that fits every reply"]
    answer, rival = page.locator("figure svg").all()
    assert answer.bounding_box()["y"] == rival.bounding_box()["y"]
    assert answer.inner_html() != rival.inner_html()
    for caption in page.locator("figcaption").all_inner_texts():
        assert caption.endswith("Their median is 4.")


@pytest.mark.slow
def test_a_contradicted_answer_links_to_the_query_that_shows_it(replayed):
    page = replayed("median", "<4\n>? 2 1 2\n<1\n>? 1 1 2 3\n<3\n>! 1 2 3 4\n")
    page.click("#message a")
    assert page.inner_text("figcaption").endswith("Their median is 2, but the jury said 3.")


def test_markup_in_an_illegal_line_is_text(replayed):
    page = replayed("median", f"<5\n>? 1 1 2 3\n<4\n>{MARKUP}\n")
    assert page.inner_text("#place") == "Illegal or unanswered"
    assert page.inner_text("#exchange code") == MARKUP
    assert "</script>" in page.inner_text("#message")
    assert page.locator("img").count() == 0


@pytest.mark.slow
def test_a_foreign_game_is_a_two_sided_dialogue(replayed, tmp_path):
    page = replayed(write(tmp_path / "jury.c", ""), f"<1\n<100\n>50\n<{MARKUP}\n>a\n>b\n")
    assert page.locator("#dialogue .said").all_inner_texts() == ["", "50", "a\nb"]
    assert page.locator("#dialogue .reply").all_inner_texts() == ["1\n100", MARKUP, ""]
    assert page.locator("figure").count() == 0


@pytest.mark.slow
def test_a_long_game_keeps_few_rows_in_the_page_and_reaches_them_all(replayed):
    queries = "".join(f">? 1 1 2 {third}\n<2\n" for third in range(3, 3001))
    page = replayed("median", f"<3000\n{queries}")
    page.focus("#number")
    page.keyboard.type("2500")
    page.press("#number", "Enter")
    assert page.inner_text("#dialogue [aria-current] .said") == "? 1 1 2 2502"
    assert page.locator(".row").count() < 200
    page.click("text=Earlier")
    assert page.inner_text("#place") == "Query 2499 of 2998"


@pytest.mark.slow
@pytest.mark.parametrize("browser", ["chromium"], indirect=True)  # Firefox cannot feign a theme.
def test_the_theme_follows_the_system_and_the_button(replayed):
    page = replayed("among-us", built_in("among-us").sample)

    def is_dark():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0]) < 128

    assert not is_dark()
    page.emulate_media(color_scheme="dark")
    assert is_dark()
    page.click("#theme")
    assert not is_dark()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "caption"),
    [
        (
            "picture.add('circle', {r: 5}); return JSON.stringify(scene) + '</script><!--';",
            '{"size":4,"opening":["up-to",99],"secret":[7],"other":null,'
            '"query":{"kind":"odd","words":[0],"reply":["yes"]}}</script><!--',
        ),
        ("throw new Error('no ink');", "The problem's drawing failed: Error: no ink"),
    ],
)
def test_a_users_problem_has_a_drawing_of_its_own(replayed, tmp_path, body, caption):
    write(tmp_path / "drawing.js", f"function draw(picture, scene) {{ {body} }}")
    problem, test = write(tmp_path / "problem.py", PARITY), write(tmp_path / "test", "4\n7\n")
    page = replayed(problem, "<up-to 99\n>is odd 0\n<yes\n>! 7\n", "--test", test)
    assert page.inner_text("h1") == "<b>Parity</b>"
    assert page.inner_text("figcaption") == caption
