"""`askjury tests`, and how the tiny tests show in `judge`."""

import json

from testbed.support import askjury, write

JURY = """
from askjury import interactive

@interactive(scored=True)
def jury(test, player):
    n = test.size(1, 1000)
    player.tell(n)
    player.score(player.real(0, 1))
"""


def test_the_suite_is_written_and_only_its_own_files_are_replaced(tmp_path):
    rules, folder = write(tmp_path / "jury.py", JURY), tmp_path / "out"
    mine = write(folder / "mine.in", "7\n")
    tests = json.loads(askjury("tests", rules, "-o", folder, "--json").stdout)["tests"]
    assert all((folder / f"{t['name']}.in").read_text() == f"{t['sizes'][0]}\n" for t in tests)
    edited = write(folder / "tiny-40-40.in", "41\n")
    refused = askjury("tests", rules, "-o", folder)
    assert refused.returncode == 2 and "tiny-40-40.in: askjury did not write" in refused.stderr
    write(rules, JURY.replace("1000", "2"))
    assert "Wrote 2 tests" in askjury("tests", rules, "-o", folder).stdout
    left = {path.name for path in folder.glob("*.in")}
    assert left == {mine.name, edited.name, "tiny-01-1.in", "tiny-02-2.in"}


def test_a_package_is_listed_and_written_with_its_answers(tmp_path):
    package, folder = tmp_path / "package", tmp_path / "out"
    write(package / "problem.yaml", "name: p\nvalidation: custom interactive\n")
    write(package / "output_validators/v/v.py", "#!/usr/bin/env python3\nexit(42)\n")
    write(package / "data/secret/a.in", "12\n"), write(package / "data/secret/a.ans", "3\n")
    assert "secret/a" in askjury("tests", package, "-o", folder).stdout
    assert [path.read_text() for path in sorted(folder.glob("s*"))] == ["3\n", "12\n"]


def test_tiny_tests_take_one_row_and_count_once_in_the_mean(tmp_path):
    rules = write(tmp_path / "jury.py", JURY)
    script = "read n; [ $n = 37 -o $n = 38 ] && echo 0 || echo 1"
    lines = askjury("judge", rules, "--", "sh", "-c", script).stdout.splitlines()
    rows = [line.split() for line in lines[1 : lines.index("")]]
    assert [row[:2] for row in rows[:2]] == [["tiny-37-37", "WA"], ["tiny-38-38", "WA"]]
    assert rows[2][1:4] == ["tiny", "tests", "AC"] and int(rows[2][0]) >= 48
    others = len(rows) - 3
    assert lines[-1].endswith(f"score {100 * others / (others + 1):g}")
