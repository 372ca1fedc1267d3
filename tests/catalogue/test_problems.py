"""Each problem of the catalogue is whole, and accepts its solver."""

import ast
import sys
from dataclasses import replace

import pytest

import askjury
from askjury import catalogue
from askjury.judging.options import Options
from askjury.sources.opening import open_source
from askjury.workflows.judge import judge_solution
from testbed.support import ROOT

NAMES = catalogue.names()
OLD_JUDGE = "arc070_d", "arc078_c", "practice_2"


def test_each_has_its_link_and_uses_only_the_public_names():
    page = (ROOT / "docs" / "catalogue.md").read_text()
    for name in NAMES:
        problem, link = askjury.load(name), catalogue.links(name)[0]
        assert catalogue.name_in(link) == name and link in problem.statement and problem.title
        assert problem.exact_lines == ("atcoder.jp" in link and name not in OLD_JUDGE), name
        assert f"[`{name}`]({link})" in page
        for node in ast.walk(ast.parse(problem.file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module == "askjury":
                assert {each.name for each in node.names} <= set(askjury.__all__), name
            elif isinstance(node, ast.ImportFrom | ast.Import):
                module = getattr(node, "module", None) or node.names[0].name
                assert module.partition(".")[0] in sys.stdlib_module_names, name


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_its_sample_fits_and_its_solver_is_accepted(name):
    """On a few tests of every size. `benchmarks.catalogue` plays them all."""
    # Other tests share the machine, and take the caches from this one.
    options = Options(time_limit=3 * askjury.load(name).time_limit, jobs=1)
    with open_source(name, options) as source:
        tests = list(source.suite(strict=False))
        source.options = replace(options, only=tests[:: -(len(tests) // 10 + 1)])
        found = judge_solution(source, None)
    assert (found.verdict, found.message, found.warnings) == ("AC", "", ())
    assert found.sample == "fits"
