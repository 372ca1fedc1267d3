from askjury.sources.source import About
from askjury.views.statement import statement
from testbed.support import quick, slow_cases


@slow_cases(
    "start",
    [
        quick(""),
        "# Two Doors\n",
        "**two doors**\r\n\r\n",
        "Two Doors\n=====\n",
        "\\problemname{Two Doors}\n",
    ],
)
@slow_cases("title", [quick("Two Doors"), ""])
def test_the_title_is_shown_once(title, start):
    about = About("two-doors", title, f"{start}Two doors are shut.", {}, tuple, {})
    assert statement(about).startswith(f"# {title or 'two-doors'}\n\nTwo doors are shut.\n\n## ")
