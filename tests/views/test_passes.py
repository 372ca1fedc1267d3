"""A game of two passes on the page."""

import pytest

from testbed.support import askjury, needs
from tests.workflows.kinds import written


@pytest.mark.slow
@needs("chromium")
@pytest.mark.parametrize("page", ["report.html", "replay.html"])
def test_a_new_run_has_a_divider(tmp_path, visit, page):
    words = [
        *written("passes", tmp_path),
        "right.py",
        "--transcripts",
        ".",
        "--report",
        "report.html",
    ]
    assert askjury("judge", *words, cwd=tmp_path).returncode == 0
    askjury("replay", "hidden", "secret/1.interaction", "--html", "replay.html", cwd=tmp_path)
    shown = visit(tmp_path / page)
    assert shown.locator(".divider").all_inner_texts() == [
        "Pass 1",
        "Pass 2: the solution starts afresh",
    ]
    shown.locator(".divider + .row").last.click()
    assert shown.inner_text("#place") == "Pass 2 · The opening"
    assert shown.inner_text("#exchange .reply") == "4"
