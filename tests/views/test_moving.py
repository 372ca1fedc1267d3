"""Getting about in the page: keys, the address, and a phone's small window."""

import pytest

from testbed.support import needs
from tests.views.pages import asking

pytestmark = needs("chromium")

# Whether the middle of the element is in the window, with nothing over it.
IS_SEEN = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def is_seen(page, selector):
    return page.locator(selector).evaluate(IS_SEEN)


def reaches(page, place):
    page.locator("#place", has_text=place).wait_for()


def test_the_keys_work_after_a_jump_by_number(shown):
    page = shown(asking(300), asking(9, "short"))
    for keys, place in [
        ("1 5 0 Enter ArrowRight", "Query 151 of 300"),
        ("Enter ArrowLeft", "Query 150 of 300"),
        ("ArrowUp ArrowUp Shift+ArrowRight", "Query 162 of 300"),
        ("Backspace Enter ArrowRight", "Query 163 of 300"),
        ("2 ArrowLeft 1 Enter", "Query 12 of 300"),
        ("9 9 9 Enter ArrowLeft", "Query 300 of 300"),
        ("5 Enter j ArrowLeft", "Query 9 of 9"),
    ]:
        page.focus("#number")
        for key in keys.split():
            page.keyboard.press(key)
        assert page.inner_text("#place") == place, keys


@pytest.mark.slow
def test_the_keys_work_after_a_button_has_gone_or_is_disabled(shown):
    page = shown(asking(300))
    for button, key, place in [
        ("text=Earlier", "ArrowLeft", "Query 298 of 300"),
        ("#first", "ArrowRight", "Query 1 of 300"),
        ("#last", "ArrowLeft", "Query 300 of 300"),
    ]:
        page.click(button)
        page.keyboard.press(key)
        assert page.inner_text("#place") == place


@pytest.mark.slow
def test_a_reload_or_a_link_restores_the_test_and_the_step(shown):
    page = shown(asking(30), asking(300, "a&b/é #1", "AC"))
    plain = page.url
    for key in ("j", "Shift+ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    page.wait_for_function("() => location.hash.endsWith('step=12')")
    page.reload()
    assert page.inner_text("tr[aria-current] td") == "a&b/é #1"
    assert page.inner_text("#place") == "Query 12 of 300"
    for address, place in [
        ("#test=long&step=7", "Query 7 of 30"),
        ("#test=gone&step=8", "The answer"),
        ("#step=9", "Query 9 of 30"),
        ("#test=%zz&step=-x", "The answer"),
        ("#test=long&step=0", "The opening"),
        ("#test=long&step=99999", "The answer"),
    ]:
        page.evaluate("(address) => { location.href = address }", plain + address)
        reaches(page, place)


@pytest.mark.slow
def test_a_held_key_does_not_wear_out_the_address(shown):
    page = shown(asking(900, verdict="AC"))
    press = "dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight'}))"
    page.evaluate(f"() => {{ for (let k = 0; k < 500; k++) {press} }}")
    page.wait_for_function("() => location.hash.endsWith('step=501')")


@pytest.mark.slow
def test_on_a_phone_the_chosen_step_stays_in_view(shown):
    message = "see query 150" + "\nand more" * 50
    page = shown(asking(300, message=message, secrets={"Tall": "1\n" * 11}), width=390)
    assert not is_seen(page, "#place")
    page.click("#message a")
    assert is_seen(page, "#place") and is_seen(page, "#exchange .reply")
    for above_the_end in (0, 150):
        page.evaluate(f"scrollTo(0, document.body.scrollHeight - innerHeight - {above_the_end})")
        for key in ["Shift+ArrowRight"] * 2 + ["Shift+ArrowLeft"] * 3:
            page.keyboard.press(key)
            assert all(is_seen(page, each) for each in ("#next", "#place", ".row[aria-current]"))
    page.click(".row[aria-current] + .row")
    assert page.inner_text("#place") == "Query 131 of 300" and is_seen(page, "#exchange .reply")


@pytest.mark.slow
def test_the_chosen_test_stays_in_view_when_a_phone_is_turned(shown):
    result = {"queries": {"a long kind of query": 7}, "budgets": {"a long kind of query": 400}}
    verdicts = ["AC"] * 15 + ["WA"] * 15
    tests = [asking(1, f"test-{k}", verdict, result=result) for k, verdict in enumerate(verdicts)]
    page = shown(*tests, width=800)
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_selector("#tests.wrapped")
    assert is_seen(page, "tr[aria-current]")
    assert is_seen(page, "tr[aria-current] >> text=7/400")
