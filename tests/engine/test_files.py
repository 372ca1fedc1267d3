"""Test files and transcripts, as people save them and as they get them wrong."""

import pytest

import askjury
from askjury.engine.adapter.cases import Case, describe_sizes, parse_case, suite
from askjury.engine.files import read_text
from testbed.support import write

MEDIAN = askjury.load("median")


def untidy(text):
    return "\ufeff\r\n" + text.replace(" ", " \t").replace("\n", " \r\n\r\n").rstrip()


@pytest.mark.parametrize(
    ("text", "case"),
    [
        ("5\n3 5 4 1 2\n", Case(5, (3, 5, 4, 1, 2))),
        ("60000\nadaptive repeat 7\n", Case(60000, adversary="repeat", seed=7)),
        ("6\nadaptive\n", Case(6, adversary="repeat")),
        ("6\nadaptive 3\n", Case(6, adversary="repeat", seed=3)),
        ("6\nadaptive majority\n", Case(6, adversary="majority")),
    ],
)
def test_a_test_file_reads_the_same_however_it_is_saved(tmp_path, text, case):
    assert parse_case(MEDIAN, read_text(write(tmp_path / "my test.in", untidy(text)))) == case
    assert parse_case(MEDIAN, case.text()) == case


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "expected a size"),
        ("3 1 2 3", "expected a size from 4 to 60000, got `3`"),
        ("4 1 2 3", "but the text ends"),
        ("4 1 2 3 4 5", "expected nothing more"),
        ("4 1 2 3 3", "not a permutation"),
        ("4 adaptive sly", "no adversary `sly`"),
        ("100 adaptive majority", "no adversary `majority` at size 100"),
        ("4 adaptive repeat 1 2", r"adaptive \[NAME\] \[SEED\]"),
    ],
)
def test_a_bad_test_is_named(text, said):
    with pytest.raises(askjury.InputError, match=said):
        parse_case(MEDIAN, text)


def test_a_file_that_is_not_utf8_is_named(tmp_path):
    (tmp_path / "a.in").write_text("4 1 2 3 4", "utf-16")
    with pytest.raises(askjury.InputError, match="save it as UTF-8"):
        askjury.judge(MEDIAN, tests=[tmp_path / "a.in"])


def test_a_transcript_reads_the_same_however_it_is_saved(tmp_path):
    found = askjury.audit(MEDIAN, write(tmp_path / "a.interaction", untidy(MEDIAN.sample)))
    assert found == askjury.audit(MEDIAN, MEDIAN.sample)


def test_a_transcript_may_have_several_queries_before_their_replies():
    text = "<4\n>? 1 1 2 3 ? 1 2\n>3 4\n>? 2 1 2\n>? 2 3 4\n<2\n<3\n<1\n<3\n>! 1 2 3 4"
    assert askjury.audit(MEDIAN, text).outcome == "rival"
    assert askjury.audit(MEDIAN, text.replace("<2", "<3")).outcome == "inconsistent"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("<4\n? 1 1 2 3", "line 2: .* must start with < or >"),
        ("<4\n>? 1 1 2 9", "line 2: expected a position"),
        ("<4\n>? 1 1 2 3\n<2", "without a whole answer"),
        ("<4\n>? 1 1 2 3\n>! 1 2 3 4", "query 1 has no reply"),
        ("<4\n>! 1 2 3 4\n<ok", "no reply is due"),
    ],
)
def test_a_bad_transcript_is_named(text, said):
    with pytest.raises(askjury.InputError, match=said):
        askjury.audit(MEDIAN, text)


def test_a_seed_fixes_the_suite():
    first, again, other = (suite(MEDIAN, seed)["04-random-5"]() for seed in (1, 1, 2))
    assert first == again != other


def test_sizes_are_described_by_their_runs():
    assert describe_sizes((2, *range(4, 101))) == "2, 4 to 100"
    assert describe_sizes(range(2, 101, 2)) == "2, 4, 6, ..., 100"
