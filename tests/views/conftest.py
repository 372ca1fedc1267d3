from shutil import which

import pytest

from askjury.judging.results import Result
from askjury.views.html import Page
from askjury.workflows.report import ReportRecords
from testbed.support import needs

FIREFOX = pytest.param("firefox-esr", marks=[pytest.mark.slow, needs("firefox-esr")])


def pytest_collection_modifyitems(items):
    """Firefox is costly, so it has only the quick cases of what browsers do differently."""

    def is_left_out(item):
        if "firefox" not in item.name:
            return False
        is_doubly_slow = sum(mark.name == "slow" for mark in item.callspec.marks) > 1
        return is_doubly_slow or item.path.stem not in ("test_page", "test_moving", "test_cuts")

    items[:] = [item for item in items if not is_left_out(item)]


@pytest.fixture(scope="module", params=["chromium", FIREFOX])
def browser(request):
    from playwright.sync_api import sync_playwright

    path = which(request.param)
    with sync_playwright() as playwright:
        if request.param == "chromium":
            browser = playwright.chromium.launch(executable_path=path)
        else:  # This channel drives an ordinary Firefox, by WebDriver BiDi.
            browser = playwright.firefox.launch(executable_path=path, channel="moz-firefox")
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens a local page. The test fails if the page logs anything, or asks for anything."""
    context, unwanted = browser.new_context(offline=True), []

    def visit(path, width=1200):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda happening: unwanted.append(happening))
        page.on("request", lambda request: request.url == path.as_uri() or unwanted.append(request))
        page.goto(path.as_uri())
        return page

    yield visit
    context.close()
    assert unwanted == []


@pytest.fixture
def shown(tmp_path, visit):
    """Opens the report of some records."""

    def shown(*records, width=1200):
        report, path = ReportRecords(), tmp_path / "shown.html"
        for record in records:
            report.add(record)
        result = Result(problem="made", verdict=records[0].result.verdict)
        path.write_text(Page("Made", None).of_report(result, report.records), encoding="utf-8")
        return visit(path, width)

    return shown
