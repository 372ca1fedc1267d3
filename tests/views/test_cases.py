"""Where a page opens, and what it calls the steps of cases, passes and illegal games."""

import pytest

from askjury.engine import replay_data
from askjury.engine.protocol.ruling import Verdict
from askjury.judging.records import Record
from askjury.judging.results import TestResult
from askjury.workflows import report
from testbed.support import COOKBOOK, askjury, needs, write
from tests.engine.test_numbering import announced_cases, refereed, silent_cases, two_passes

pytestmark = [needs("chromium"), pytest.mark.slow]


def record(jury, test, *runs, verdict="RE", name="only", **settings):
    referee, message = refereed(jury, test, *runs, **settings)
    facts = {"message": message, "notes": referee.notes, "score": referee.score}
    result = TestResult(name=name, verdict=Verdict(verdict), **facts)
    return Record(result, referee.recording.transcript(), referee.replay_data())


@pytest.mark.parametrize(
    ("jury", "settings", "place"),
    [(silent_cases, {}, "Nothing was said"), (announced_cases, {"cases": 3}, "The opening")],
)
def test_a_crash_between_two_cases_opens_on_the_later_one(shown, jury, settings, place):
    page = shown(record(jury, "3 2 5 7", "? 2, ! 2", scored=True, **settings))
    assert page.inner_text("#place") == f"Case 2 of 3 · {place}"
    assert page.inner_text("figure h3").endswith("in case 2 of 3")
    assert page.locator(".illegal").count() == 0
    page.keyboard.press("ArrowLeft")
    assert page.inner_text("#place") == "Case 1 of 3 · The answer"
    page.keyboard.press("ArrowLeft")
    assert page.inner_text("#place") == "Case 1 of 3 · Query 1 of 1"


def test_a_report_opens_at_the_case_that_lost_the_score(shown, monkeypatch):
    settings = {"verdict": "AC", "cases": 3, "scored": True}
    full = record(announced_cases, "1 2", "! 2", name="full", **settings)
    monkeypatch.setattr(replay_data, "_SKETCHED_VALUES", 0)
    page = shown(full, record(announced_cases, "3 2 5 7", "! 2, ! 4, ! 7", **settings))
    assert page.inner_text("#place") == "Case 2 of 3 · The answer"
    assert page.inner_text("#notes").split("\n") == [
        "Notes of the jury, in case 2 of 3",
        "number = 5",
    ]
    assert page.inner_text("figure h3") == "The jury's secret, in case 2 of 3"
    page.keyboard.press("End")
    assert page.inner_text("figure") == "The secret of case 3 of 3 is not in the page."


def test_a_tail_keeps_the_steps_of_its_cases(shown, monkeypatch):
    monkeypatch.setattr(report, "FIRST_FAILURE_BYTES", 10)
    monkeypatch.setattr(report, "OTHER_GAMES_BYTES", 10)
    said = "? 1, ! 2, " * 5 + "? 1, ? 9"
    page = shown(record(announced_cases, "6 2 2 2 2 2 2", said, cases=6, scored=True))
    page.keyboard.press("Home")
    assert page.inner_text("#place") == "Case 3 of 6 · The answer"
    page.click("#message a")
    assert page.inner_text("#place") == "Case 6 of 6 · Query 2 of 2 · against the rules"
    assert page.inner_text("#exchange .said") == "? 9"


def test_the_first_of_two_passes_is_named_and_has_an_answer(shown):
    page = shown(
        record(two_passes, "", "? 4, ! 3", "? 9"), record(two_passes, "", "? 4", passes=3, name="b")
    )
    page.click("text=! 3")
    assert page.inner_text("#place") == "Pass 1 · The answer"
    page.keyboard.press("j")
    assert page.inner_text("#place") == "Pass 1 · Query 1 of 1"


@pytest.mark.parametrize(
    ("problem", "test", "game", "fault"),
    [
        ("median", "5 3 5 4 1 2", "<5,>? 2 2 4,<4,>? 2 1 1,<1,>? 2 2 4,<4,>! 3 5 4 1 2", "? 2 1 1"),
        ("median", "5 3 5 4 1 2", "<5,>? 2 2 4,<4,>? 2 2 4,<4,>? 2 4 2,<4,>? 2 2 4,<4", "? 2 4 2"),
        (COOKBOOK / "cost-budget/problem.py", "4 3", "<4,>? 1 9,<sour,>? 3 3,<sour,>! 3", "? 1 9"),
    ],
)
def test_the_page_of_an_illegal_transcript_opens_at_the_fault(
    tmp_path, visit, problem, test, game, fault
):
    write(tmp_path / "game", game.replace(",", "\n"))
    write(tmp_path / "test", test)
    askjury("replay", problem, "game", "--test", "test", "--html", "p.html", cwd=tmp_path)
    page = visit(tmp_path / "p.html")
    assert page.inner_text("#exchange.illegal .said") == fault
    assert page.locator(".row:not(.heading)").count() == game.count(">") + 1
