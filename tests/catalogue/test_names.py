"""Naming a problem of the catalogue, listing it, and copying it."""

import json

import pytest

import askjury
from askjury import catalogue
from testbed import support
from testbed.support import write

OWN = "def jury(test, player):\n    player.tell('mine')\n    player.expect(1)\n"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("CF1479A", "cf1479a"),
        ("https://codeforces.com/problemset/problem/1479/A?locale=en", "cf1479a"),
        ("m1.codeforces.com/contest/1486/problem/C2/", "cf1486c2"),
        ("ABC299_D", "abc299_d"),
        ("abc299d", "abc299_d"),
        ("https://atcoder.jp/contests/abc299/tasks/abc299_d?lang=en#top", "abc299_d"),
        ("http://practice.contest.atcoder.jp/tasks/practice_2", "practice_2"),
        ("https://example.com/codeforces.com/contest/1479/problem/A", None),
        ("../cf1479a", None),
        ("cf1479a.cpp", None),
    ],
)
def test_spellings(text, name):
    assert catalogue.name_in(text) == name


def test_the_other_division_has_the_same_problem():
    assert askjury.load("https://codeforces.com/contest/1480/problem/C").name == "cf1479a"


def test_a_problem_of_that_name_wins_and_other_files_do_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cf1479a").write_bytes(b"\x7fELF\xff")
    assert askjury.load("cf1479a").title == "Searching Local Minimum"
    write(tmp_path / "cf1479a", OWN)
    assert askjury.Game("cf1479a").opening == "mine"
    (tmp_path / "cf1479a").unlink()
    write(tmp_path / "cf1479a" / "mine.cpp", "")
    assert askjury.load("cf1479a").title == "Searching Local Minimum"
    write(tmp_path / "cf1479a" / "problem.py", OWN)
    assert askjury.Game("cf1479a").opening == "mine"


def test_an_unknown_name_gets_near_ones_and_the_next_step():
    with pytest.raises(askjury.InputError, match=r"(?s)cf1479a.*askjury new cf1479z --listen"):
        askjury.load("https://codeforces.com/contest/1479/problem/Z")


def test_a_word_filters_the_list():
    def listed(*words):
        found = json.loads(support.askjury("list", *words, "--json").stdout)
        return [each["name"] for each in found["problems"]]

    assert listed("--all") == [*listed(), *catalogue.names()]
    assert listed("--all", "LOCAL MINIMUM") == ["cf1479a"]


def test_new_copies_one(tmp_path):
    assert support.askjury("new", "a b", "--like", "CF1479A", cwd=tmp_path).returncode == 0
    copy = askjury.load(tmp_path / "a b")
    assert (copy.name, copy.title) == ("a b", "Searching Local Minimum")
    assert copy.solvers["plain"].is_file()


@pytest.mark.slow
def test_a_manifest_may_name_one(tmp_path):
    row = {"id": "a", "problem": "CF1479A", "code": "print('! 1')", "language": "python"}
    manifest = write(tmp_path / "m.jsonl", json.dumps(row))
    run = support.askjury(
        "grade", manifest, "--out", tmp_path / "r.jsonl", "--no-sandbox", "--fail-fast"
    )
    found = json.loads((tmp_path / "r.jsonl").read_text())
    assert (found["problem"], found["verdict"]) == ("cf1479a", "WA"), run.stderr
