"""The folders of InteractBench."""

import json

import pytest

import askjury
from askjury.sources.opening import open_source
from testbed.making import from_windows, judge, make, refusal, verdicts, zipped
from testbed.support import needs, quick, slow_cases, write

pytestmark = needs("c++")

# A test is an exit code and then the log. The adaptive interactor adds 1 to the code.
INTERACTOR = """#include <cstdio>
#ifdef ONLINE_JUDGE
#error InteractBench does not define it
#endif
int main(int count, char **words) {
    int code, c;
    FILE *in = fopen(words[1], "r"), *log = fopen(words[2], "w");
    if (count != 3 || fscanf(in, "%d", &code) != 1) return 3;
    while ((c = fgetc(in)) != EOF) fputc(c, log);
    while (getchar() != EOF) {}
    return code + SHIFT;
}
"""


def files(cases, **meta):
    return {
        "meta.json": json.dumps(meta, indent=1),
        "desc.md": "# Say nothing\n",
        "interactor/non_adaptive.cpp": INTERACTOR.replace("SHIFT", "0"),
        "interactor/adaptive.cpp": INTERACTOR.replace("SHIFT", "1"),
        **{f"cases/{name}.in": text for name, text in cases.items()},
    }


def test_the_exit_code_and_the_last_count_decide(tmp_path):
    cases = {
        "001": ("0 queries=8\nquery_limit=3\n", "QLE"),
        "002": ("0 query_limit=1 queries=8 queries = 3 query_limit = 3", "AC"),
        "003": ("0 queries=8", "AC"),
        "004": ("1 queries=8 query_limit=3", "WA"),
        "005": ("2", "PE"),
        "006": ("7", "JE"),
    }
    package = from_windows(files({name: text for name, (text, _) in cases.items()}))
    result = judge(zipped(tmp_path / "a b.zip", package, "p/"))
    assert verdicts(result) == {name: verdict for name, (_, verdict) in cases.items()}


@slow_cases(
    ("mode", "expected"),
    [quick("Non-Adaptive", {"100": "AC"}), ("adaptive", {"101": "WA"}), ("", {"100": "AC"})],
)
def test_the_mode_chooses_the_cases_and_the_interactor(tmp_path, mode, expected):
    root = make(tmp_path / "p", files({"100": "0", "101": "0"}, interactor_mode=mode))
    assert verdicts(judge(root)) == expected
    with open_source(root) as opened:
        assert [each.endswith("leaves out 1 in cases/") for each in opened.unjudged()] == [True]
        assert opened.statement() == "# Say nothing\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text", "limit"),
    [("a.py", "while 1: pass", "0.1 s"), ("a.c", "int main(void) { for (;;); }", "0.05 s")],
)
def test_python_gets_twice_the_time(tmp_path, name, text, limit):
    root = make(tmp_path / "p", files({"001": "0"}, cpu_time_limit_ms=50))
    assert f"time limit of {limit}" in askjury.judge(root, write(tmp_path / name, text)).message


@slow_cases(
    ("changes", "cause"),
    [
        quick({"meta.json": '{"interactor_mode": "mixed"}'}, "`interactor_mode` must be"),
        ({"meta.json": '{"scoring": "sum"}'}, "`scoring` is unknown"),
        ({"meta.json": "{"}, "line 1: not valid JSON"),
        ({"meta.json": '{"interactor_mode": "adaptive"}'}, "plays cases 101 to 200"),
        ({"problem.json": "{}"}, "IOI tasks"),
    ],
)
def test_a_folder_that_is_not_understood(tmp_path, changes, cause):
    assert cause in refusal(make(tmp_path / "p", files({"001": "0"}) | changes))
