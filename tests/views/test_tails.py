"""A game that a report keeps only as its end."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askjury.engine.protocol import transcript
from askjury.engine.protocol.transcript import Transcript
from askjury.workflows import report
from testbed.support import needs, quick, slow_cases
from tests.views.pages import asking, recorded

LINES = st.sampled_from(["<1", "<", "< 2 3", ">? 1", ">! 2", ">", "> \r", ">---", "<---", "---"])


@given(st.lists(LINES, max_size=9), st.integers(1, 6))
def test_a_tail_has_the_steps_and_the_numbers_of_the_whole_game(lines, kept):
    whole = Transcript("".join(f"{line}\n" for line in lines).encode())
    steps = whole.steps()
    gap, tail = whole.tail(kept, lines=10, width=99)
    assert gap.steps == max(0, len(steps) - kept)
    assert tail.steps()[bool(gap.steps) :] == steps[gap.steps :]
    assert gap.restarts == tuple(at for at in range(gap.steps) if steps[at].restarts)


def test_blank_lines_of_any_kind_start_no_step_in_a_tail():
    whole = Transcript(b"<1\n> \r\n<2\n>? 1\r\n<3\n>\t\x0c\n<4\n>! 1\r\n")
    gap, tail = whole.tail(2, lines=10, width=99)
    assert (gap.steps, tail.steps()[1:]) == (1, whole.steps()[1:])


def test_a_step_of_many_lines_keeps_both_its_ends_and_counts_the_rest():
    _, tail = Transcript(b"<1\n" + b">2\n" * 1000 + b"<3\n").tail(5, lines=4, width=99)
    assert [step[:2] for step in tail.steps()] == [
        ("", "1"),
        ("2\n2\n... 997 more lines ...\n2", "3"),
    ]


@slow_cases(
    ("verdict", "longest", "ending"),
    [
        quick("WA", 10**6, "For all of it, judge with --only 'a b'"),
        ("AC", 10**6, "For all of it, judge with --only 'a b' --transcripts FOLDER"),
        ("WA", 800, "For the earlier ones, judge with --only 'a b' --transcripts FOLDER"),
    ],
)
def test_a_tail_says_how_to_see_the_rest(monkeypatch, verdict, longest, ending):
    monkeypatch.setattr(report, "OTHER_GAMES_BYTES", 10)
    monkeypatch.setattr(transcript, "KEPT_BYTES", longest)
    kept = report.ReportRecords()
    kept.add(recorded("<1\n"))
    kept.add(recorded(">? 1\n<2\n" * 100, name="a b", verdict=verdict))
    assert kept.records[1].note.endswith(ending)


@needs("chromium")
def test_a_tail_keeps_its_query_numbers_and_has_no_opening(shown, monkeypatch):
    monkeypatch.setattr(report, "FIRST_FAILURE_BYTES", 100)
    monkeypatch.setattr(report, "OTHER_GAMES_BYTES", 100)
    message = "query 7 and query 119995"
    page = shown(asking(120_000, message=message, contradictions={7: "1", 119_995: "2"}))
    assert page.inner_text("#place") == "Query 119995 of 120000"
    assert page.locator("#message a").all_inner_texts() == ["query 119995"]
    page.keyboard.press("Home")
    assert page.inner_text("#place") == "Query 119992 of 120000"
    assert page.inner_text("#spent") == "ask 119992/1000000"
    assert page.inner_text("[aria-current].row").split() == ["119992", "?", "119992", "239984"]
    assert page.inner_text(".gap") == "The opening and 119,991 steps are left out"
    page.keyboard.press("End")
    assert page.inner_text("#place") == "The answer"


@pytest.mark.slow
@needs("chromium")
def test_the_tail_of_a_foreign_game_knows_its_step_and_its_pass(shown, monkeypatch):
    monkeypatch.setattr(report, "OTHER_GAMES_BYTES", 100)
    page = shown(recorded("<1\n>a\n---\n<2\n" + ">b\n<3\n" * 98, verdict="AC"))
    assert page.inner_text("#place") == "Pass 2 · Step 91 of 100"
    assert page.locator("#exchange code").all_inner_texts() == ["b", "3"]
