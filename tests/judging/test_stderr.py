"""Both ends of a solution's standard error."""

import json
import re
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import askjury
from askjury.judging.stderr import Room, excerpt
from askjury.system.exits import Exit, both_ends
from testbed import support
from testbed.contest import Contest
from testbed.support import quick, slow_cases, write
from tests.workflows import kinds

GAP = re.compile(r"\n?\[([\d,]+) bytes? left out\]\n?")


@pytest.fixture
def judged(tmp_path):
    def judge(code, kind="function"):
        (problem,) = kinds.written(kind, tmp_path)
        solution = write(tmp_path / "a.py", f"import sys\n{code}\n{kinds.RIGHT}")
        return askjury.judge(tmp_path / problem, solution, tests=[tmp_path / "1.in"]).tests[0]

    return judge


@slow_cases("count", [quick(1), 900, 5_000, 400_000])
def test_a_passed_test_has_both_ends_and_an_exact_count(judged, count):
    test = judged(f"sys.stderr.write(''.join(f'{{i:07}}\\n' for i in range({count})))")
    lines = test.stderr.splitlines()
    kept = [int(line) for line in lines if line.isdigit()]
    left_out = int(gap[1].replace(",", "")) if (gap := GAP.search(test.stderr)) else 0
    assert (test.verdict, kept[0], kept[-1]) == ("AC", 0, count - 1)
    assert 8 * len(kept) + left_out == 8 * count and len(kept) == min(count, 1000)


@slow_cases("shift", range(4), quick=[0])
def test_one_long_line_is_not_cut_inside_a_letter(judged, shift):
    said = f"'{'x' * shift}' + '😀' * 100_000 + '{'y' * shift}'"
    head, left_out, tail = GAP.split(judged(f"sys.stderr.buffer.write(({said}).encode())").stderr)
    assert set(head + tail) <= set("xy😀")
    assert len((head + tail).encode()) + int(left_out.replace(",", "")) == 400_000 + 2 * shift


@given(st.text("aé€😀\n", max_size=60), st.integers(4, 20), st.integers(4, 20), st.integers(1, 4))
def test_any_text_keeps_a_start_and_an_end_of_itself(text, head, tail, lines):
    shown = excerpt([Exit(0, text.encode())], Room(head, tail, lines, lines))
    start, *rest = GAP.split(shown)
    whole = text.removesuffix("\n")
    assert whole.startswith(start) and whole.endswith(rest[1]) if rest else start == whole
    assert "\ufffd" not in both_ends(text.encode(), head).decode(errors="replace")


def test_every_pass_is_kept(judged):
    assert judged("print('here', file=sys.stderr)", "passes").stderr == "here\n[pass 2]\nhere"


def test_a_long_traceback_is_whole(judged):
    calls = "".join(f"def f{i}(): f{i + 1}()\n" for i in range(60))
    test = judged(f"print('noise\\n' * 99_999, file=sys.stderr)\n{calls}f0()")
    assert "\nTraceback (most recent call last):" in test.stderr
    assert "NameError" in test.stderr.splitlines()[-1]


def test_the_terminal_shows_both_ends(small_test):
    code = "import sys; print(*range(1000, 9000), sep='\\n', file=sys.stderr)"
    run = support.askjury("judge", "median", "--test", small_test, "--", sys.executable, "-c", code)
    assert "Standard error:\n  1000\n" in run.stdout and "  8999\nRun this" in run.stdout
    assert "  1009\n  [39,800 bytes left out]\n  8970\n" in run.stdout


def test_stored_rows_stay_small(tmp_path):
    contest = Contest(tmp_path)
    contest.script("loud", 'seq 99999 >&2; read n; echo "?"; read secret; echo "! 3"')
    contest.submit("loud")
    contest.grade("--no-sandbox")
    passed, failed = (test["stderr"] for test in json.loads(contest.out.read_text())["tests"])
    assert passed == "" and len(failed) < 400
    assert failed.startswith("1\n2\n") and failed.endswith("\n99999")
