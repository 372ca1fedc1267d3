"""Each drawing works out the reply again from its secret, and says so if the jury's differs."""

import re
from dataclasses import replace
from itertools import cycle

import pytest

from askjury import interactive
from askjury.engine.adapter.cases import Case, make_case
from askjury.engine.adapter.referee import ProblemReferee
from askjury.problems import NAMES, built_in
from askjury.sources.opening import own_source
from testbed.support import askjury, needs, slow_cases, write
from tests.views.games import GAMES, TREES, moved_leaves_game, page_of

pytestmark = needs("chromium")

# Visits some steps of every test, and returns what was wrong with any of them.
INSPECT = """async (tests) => {
  const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
  const [faults, captions, slider] = [[], [], document.getElementById("slider")];
  for (let test = 0; test < tests; test++, press("j")) {
    for (const share of [0.3, 0.8]) {
      slider.value = Math.round(share * slider.max);
      slider.dispatchEvent(new Event("input"));
      const svg = document.querySelector("figure svg");
      const [drawn, room] = [svg.getBBox(), svg.getBoundingClientRect()];
      const overhang = Math.max(
        -drawn.x, -drawn.y, drawn.x + drawn.width - room.width, drawn.y + drawn.height - room.height
      );
      const tooWide = document.documentElement.scrollWidth > innerWidth;
      if (overhang > 4 || tooWide || /NaN|undefined/.test(svg.innerHTML) || !drawn.width) {
        faults.push([document.getElementById("name").textContent, slider.value, overhang]);
      }
      captions.push(document.querySelector("figcaption").textContent);
    }
  }
  return [faults, captions];
}"""


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_every_shape_is_drawn_in_its_frame_and_agrees_with_the_jury(name, tmp_path, visit):
    problem, tests = built_in(name), []
    sizes = cycle([100, 13, 40])
    for shape, size in [
        ("random", problem.sizes[0]),
        *zip(problem.generators, sizes, strict=False),
    ]:
        case = make_case(problem, shape, size)
        tests += ["--test", write(tmp_path / f"{shape}-{size}.in", case.text())]
    path = tmp_path / "page.html"
    done = askjury("judge", name, "--solver", "plain", *tests, "--report", path)
    assert done.returncode == 0, done
    for width in (340, 1200):
        faults, captions = visit(path, width).evaluate(INSPECT, tests.count("--test"))
        assert faults == []
        assert [text for text in captions if re.search("jury said|failed|NaN", text)] == []
        assert len(set(captions)) > 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "reply", "lie", "caption"),
    [
        ("median", "4", "5", "Their median is 4, but the jury said 5."),
        ("among-us", "1 0 1 1 1 0", "1 1 1 1 1 0", "But the jury said 1 of crewmate 2."),
        ("subtrees", "3", "4", "3 asked + 0 forks = 3, but the jury said 4."),
    ],
)
def test_a_reply_that_the_drawn_secret_contradicts_is_pointed_out(
    name, reply, lie, caption, tmp_path, visit
):
    problem = built_in(name)
    game = write(tmp_path / "game", problem.sample.replace(f"\n<{reply}\n", f"\n<{lie}\n", 1))
    askjury("replay", name, game, "--html", tmp_path / "page.html")
    assert caption in visit(tmp_path / "page.html").inner_text("figcaption")


# Walks along every edge, and returns those that touch a vertex other than their ends.
HIDDEN_EDGES = """() => [...document.querySelectorAll("figure svg")].flatMap((svg) => {
  const discs = [...svg.querySelectorAll("[data-vertex]")].map((disc) => ({
    name: disc.dataset.vertex, cx: disc.cx.baseVal.value, cy: disc.cy.baseVal.value,
    r: disc.r.baseVal.value,
  }));
  return [...svg.querySelectorAll("[data-edge]")].filter((edge) => {
    const [ends, length] = [edge.dataset.edge.split(" "), edge.getTotalLength()];
    const touched = new Set();
    for (let far = 0; far < length + 5; far += 5) {
      const { x, y } = edge.getPointAtLength(far);
      for (const { name, cx, cy, r } of discs) {
        if (Math.hypot(x - cx, y - cy) < r + 1) touched.add(name);
      }
    }
    return String([...touched].sort()) !== String([...new Set(ends)].sort());
  }).map((edge) => edge.dataset.edge);
})"""
OVERHANGS = """() => [...document.querySelectorAll("figure svg")].map((svg) => {
  const [drawn, room] = [svg.getBBox(), svg.getBoundingClientRect()];
  const beyond = [drawn.x + drawn.width - room.width, drawn.y + drawn.height - room.height];
  return Math.max(-drawn.x, -drawn.y, ...beyond);
})"""
QUICK = {"subtrees-random-13", "several", "among-us-9-scrambled"}
MARKED = '[stroke="var(--differs)"], [fill="var(--differs)"]'


@slow_cases("name", GAMES, quick=QUICK)
def test_two_secrets_are_drawn_with_their_differences_and_no_edge_behind_a_vertex(
    name, tmp_path, visit
):
    path = GAMES[name](tmp_path / "page.html")
    for width in (390, 1200) if name in TREES or name in QUICK else (390,):
        page = visit(path, width)
        for key in ("End", "ArrowLeft"):  # The answer, and a query that lights a difference.
            page.keyboard.press(key)
            overhangs = page.evaluate(OVERHANGS)
            assert len(overhangs) == 2 and max(overhangs) <= 4
            assert not re.search("NaN|undefined|failed", page.inner_html("#drawings"))
            assert all(svg.locator(MARKED).count() for svg in page.locator("figure svg").all())
        assert page.locator("[data-edge]").count() or name not in TREES
        assert page.evaluate(HIDDEN_EDGES) == []
        page.close()


@pytest.mark.slow
def test_a_wrong_edge_keeps_well_away_from_every_third_vertex(tmp_path, visit):
    for size, seed in [(13, 2), (20, 5)]:
        page = visit(moved_leaves_game(size, seed, tmp_path / f"{size}.html"))
        wide = HIDDEN_EDGES.replace("r + 1", "2 * r")
        dashed = "[data-edge][stroke-dasharray^='7']"
        assert page.locator(dashed).count() == 4
        assert page.evaluate(wide.replace("[data-edge]", dashed)) == []


def test_the_ends_of_a_lit_difference_stay_marked(tmp_path, visit):
    problem = built_in("subtrees")
    referee = ProblemReferee(problem, Case(6, (1, 1, 1, 2, 2)))
    page = visit(page_of(referee, ["? 2 3 6", "! 1 2 1 2 1"], tmp_path / "p.html", problem.drawing))
    for figure, edges in zip(page.locator("figure").all(), ["3 2,6 1", "3 1,6 2"], strict=True):

        def drawn(what, colour, figure=figure):
            shapes = figure.locator(f'[data-{what}][stroke="var(--{colour})"]').all()
            return ",".join(sorted(shape.get_attribute(f"data-{what}") for shape in shapes))

        assert drawn("vertex", "differs") == "1,2,3,6"
        assert drawn("edge", "differs") == edges and drawn("edge", "asked") == f"2 1,{edges}"


def test_a_users_script_never_gets_an_answer_that_is_no_secret(tmp_path, visit):
    script = "function draw(picture, { secret, other }) { return `${secret} beside ${other}`; }"
    referee = ProblemReferee(built_in("among-us"), Case(3, (2, 3, 1)))
    page = visit(page_of(referee, ["! 2 2 1"], tmp_path / "p.html", write(tmp_path / "d", script)))
    assert page.locator("figcaption").all_inner_texts() == ["2,3,1 beside null"]
    assert page.locator("figure").first.locator("code").first.inner_text() == "2 2 1"


def test_a_long_text_says_that_it_is_cut_and_unfolds(tmp_path, visit):
    secret = tuple(range(1, 1001))
    referee = ProblemReferee(replace(built_in("median"), drawing=None), Case(1000, secret))
    page = visit(page_of(referee, ["? 2 1 2"], tmp_path / "page.html"), 390)
    assert page.locator("figure code").first.inner_text().endswith(" 177 …")
    page.click("figure summary")
    page.wait_for_selector("figure details code:not(:empty)")
    assert page.inner_text("figure details code").split() == list(map(str, secret))


def test_the_drawing_follows_the_case(tmp_path, visit):
    page = visit(GAMES["cases"](tmp_path / "page.html"))
    page.keyboard.press("Home")
    assert page.locator("figure h3").all_inner_texts() == ["The jury's secret, in case 1 of 2"]
    assert page.locator("figure rect").count() == 3
    page.keyboard.press("End")
    assert page.inner_text("figure h3") == "The solution's answer, in case 2 of 2"
    assert page.locator("figure rect").count() == 12


def test_a_grid_an_interval_a_pair_and_a_tree_from_0_are_drawn(tmp_path, visit):
    def jury(test, player):
        secret = test.secret.grid(2, 3, ".#"), test.secret.interval(1, 9, name="span")
        secret += (test.secret.integers(2, 1, 9, name="ends"),)
        tree = test.secret.tree(3, first=0)
        player.tell(secret[0][player.integer(1, 2) - 1][player.integer(1, 3) - 1])
        player.expect(*secret, tree)

    rulebook = own_source(interactive(jury)).rulebook
    referee = rulebook.referee(rulebook.parse(".#. ..# 2 7 9 4 0 1 0 2", "a test"), strict=False)
    page = visit(page_of(referee, ["2 3", ".#. #.# 2 7 9 4 0 1 0 2"], tmp_path / "page.html"))
    secret = page.locator("figure").last
    assert secret.locator('rect[stroke="var(--differs)"]').count() == 1
    assert secret.locator("rect").count() == 6 and secret.locator("circle").count() >= 3
    texts = secret.locator("svg text").all_text_contents()
    assert {"span: 2 7", "ends: 9 4", "0", "3"} <= set(texts)
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    assert secret.locator('rect[fill="var(--asked)"]').count() == 1
