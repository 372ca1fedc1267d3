"""Titles and statements. None of these packages has a program, as showing one builds nothing."""

from askjury.sources.opening import open_source
from testbed.making import LEGACY, MODERN, make
from testbed.support import quick, slow_cases
from tests.sources.test_config_yaml import CONFIG
from tests.sources.test_polygon import XML

TRANSLATED = XML.replace(
    "<files>",
    """<names><name language="russian" value="Dva"/><name language="english" value="Two"/></names>
    <statements><statement language="russian" path="ru.tex"/>
    <statement language="english" path="en.pdf"/><statement language="english" path="en.tex"/>
    </statements><files>""",
)


@slow_cases(
    ("files", "title", "statement"),
    [
        quick(
            {
                "problem.yaml": MODERN + "name: {de: Sieben, en: Seven}\nconstants: {n: 7}",
                "statement/problem.de.md": "Sag {{n}}.",
                "statement/problem.en.md": "\ufeffSay {{n}}.\r\n",
            },
            "Seven",
            "Say 7.\n",
        ),
        (
            {"problem.yaml": LEGACY, "problem_statement/problem.tex": "\\problemname{Seven}\n"},
            "Seven",
            "\\problemname{Seven}\n",
        ),
        (
            {"problem.yaml": LEGACY + "name: Seven", "problem_statement/problem.pdf": ""},
            "Seven",
            "The statement is in the package's problem_statement/problem.pdf.\n",
        ),
        ({"problem.yaml": MODERN}, "", ""),
        ({"problem.xml": TRANSLATED, "ru.tex": "ru", "en.pdf": "", "en.tex": "en"}, "Two", "en\n"),
        ({"problem.xml": XML}, "", ""),
        ({"config.yaml": CONFIG, "statement.txt": "Say it.\n"}, "", "Say it.\n"),
    ],
)
def test_each_format(tmp_path, files, title, statement):
    with open_source(make(tmp_path, files)) as package:
        assert (package.title, package.statement()) == (title, statement)
