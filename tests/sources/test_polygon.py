"""Polygon packages, full and standard."""

import pytest

import askjury
from testbed.making import from_windows, judge, make, refusal, verdicts, verify, zipped
from testbed.support import needs, quick, slow_cases, write

XML = """<?xml version="1.0" encoding="utf-8"?>
<problem short-name="double">
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>1000</time-limit>
      <memory-limit>268435456</memory-limit>
      <test-count>2</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests><test method="manual"/><test cmd="gen 4" method="generated"/></tests>
    </testset>
  </judging>
  <files>
    <resources/>
    <executables><executable><source path="files/gen.py"/></executable></executables>
  </files>
  <assets>
    <checker><source path="files/check.py"/></checker>
    <interactor><source path="files/interactor.py"/></interactor>
    <validators><validator><source path="files/validator.py"/></validator></validators>
    <solutions>
      <solution tag="main"><source path="solutions/main.py" type="python.3"/></solution>
    </solutions>
  </assets>
</problem>
"""
# The interactor only asks and notes the reply. All judging is the checker's.
STANDARD = {
    "problem.xml": XML,
    "files/interactor.py": "import sys\nprint(int(open(sys.argv[1]).read()), flush=True)\n"
    "open(sys.argv[2], 'w').write(input())\n",
    "files/check.py": "import sys\nexit(len({int(open(f).read()) for f in sys.argv[2:]}) - 1)\n",
    "files/gen.py": "import sys\nprint(sys.argv[1])\n",
    "files/validator.py": "import sys\nsys.exit(sys.argv[1:] != ['--testset', 'tests'])\n",
    "solutions/main.py": "print(2 * int(input()))\n",
    "tests/01": "3\n",
}
FULL = STANDARD | {"tests/01.a": "6\n", "tests/02": "4\n", "tests/02.a": "8\n"}
RIGHT = "read -r n; echo $((2 * n))"


@pytest.fixture
def package(tmp_path):
    def build(*replacements, files=FULL):
        text = XML
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new)
        return make(tmp_path / "p", files | {"problem.xml": text})

    return build


@pytest.mark.slow
@pytest.mark.parametrize("files", [FULL, STANDARD], ids=["full", "standard"])
def test_a_zip_from_windows(tmp_path, files):
    result = judge(zipped(tmp_path / "a b$windows.zip", from_windows(files)), "read -r n; echo 8")
    assert (result.problem, result.score) == ("double", None)
    assert verdicts(result) == {"01": "WA", "02": "AC"}


@pytest.mark.slow
def test_one_run_of_a_generator_may_write_several_tests_and_the_package_stays_as_it_is(package):
    generator = "for name, n in [('a', '4'), ('b', '5')]: open(name, 'w').write(n)"
    root = package(
        ('method="manual"', 'cmd="gen 4" from-file="a"'),
        ('method="generated"', 'from-file="b"'),
        files=STANDARD | {"files/gen.py": generator, "tests/01": None},
    )
    assert verdicts(judge(root, "read -r n; echo 8")) == {"01": "AC", "02": "WA"}
    assert not (root / "tests").exists()


@pytest.mark.slow
def test_generated_tests_are_kept_until_what_made_them_changes(package, tmp_path):
    runs = tmp_path / "runs"
    generator = f"open({str(runs)!r}, 'a').write('x'); print(4)"
    for _ in range(2):
        assert judge(package(files=STANDARD | {"files/gen.py": generator}), RIGHT).verdict == "AC"
    assert runs.read_text() == "x"
    changed = package(files=STANDARD | {"files/gen.py": "print(5)"})
    assert verdicts(judge(changed, "read -r n; echo 10"))["02"] == "AC"
    changed = package(files=STANDARD | {"solutions/main.py": "input(); print(1)"})
    assert judge(changed, "read -r n; echo 1").verdict == "AC"


@slow_cases(
    ("name", "text", "cause"),
    [
        quick("files/gen.py", "exit(5)", "the generator `gen 4` failed: exit code 5"),
        ("solutions/main.py", "exit(5)", "the model solution cannot make it: RE"),
        ("solutions/main.py", "(", "the model solution has to make the answers"),
    ],
)
def test_tests_that_cannot_be_generated_are_the_jurys_fault(package, name, text, cause):
    with pytest.raises(askjury.JuryError, match=cause):
        judge(package(files=STANDARD | {name: text}))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("files/gen.py", "the generator `gen 4` failed: it takes over 0.3 s"),
        ("files/interactor.py", "the jury hung: it used up its 0.3 s"),
    ],
)
def test_generation_keeps_to_the_jurys_time_limit(package, name, cause):
    root = package(files=STANDARD | {name: "import time; time.sleep(100)"})
    with pytest.raises(askjury.JuryError, match=cause):
        judge(root, jury_time_limit=0.3)


@pytest.mark.slow
def test_generators_take_turns_with_one_job(package, tmp_path):
    lock = repr(str(tmp_path / "lock"))
    generator = f"import os, time; os.mkdir({lock}); time.sleep(0.3); os.rmdir({lock}); print(4)"
    root = package(
        ('method="manual"', 'cmd="gen 3"'),
        files=STANDARD | {"files/gen.py": generator, "tests/01": None},
    )
    assert judge(root, RIGHT).verdict == "AC"


def test_pretests_must_be_passed_and_give_no_points(package):
    pretests = """<testset name="pretests"><input-path-pattern>pre/%d</input-path-pattern>
    <answer-path-pattern>pre/%d.a</answer-path-pattern>
    <tests><test points="9"/></tests></testset>"""
    root = package(
        ("</judging>", f"{pretests}</judging>"),
        ('method="manual"', 'points="5"'),
        files=FULL | {"pre/1": "1", "pre/1.a": "3"},
    )
    result = judge(root, RIGHT)
    assert verdicts(result) == {"pretest-01": "WA", "01": "AC", "02": "AC"}
    assert (result.verdict, result.score) == ("WA", 5)


@slow_cases(
    ("old", "new", "cause"),
    [
        quick("<assets>", '<assets><scorer><source path="s.cpp"/></scorer>', "it has a scorer"),
        ('<testset name="tests">', '<testset name="a"/><testset name="b">', "several testsets"),
    ],
)
def test_a_rule_that_is_not_known_is_refused(package, old, new, cause):
    assert cause in refusal(package((old, new)))


def test_a_test_that_is_worth_no_points_is_still_accepted(package):
    root = package(('method="manual"', 'points="0.0"'), ('method="generated"', 'points="100.0"'))
    result = judge(root, RIGHT)
    assert (result.verdict, result.score) == ("AC", 100)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("second", "groups", "solution", "score"),
    [
        ("a", '<group name="a" points-policy="each-test"/>', "echo 8", 70),
        ("a", '<group name="a" points-policy="complete-group"/>', "echo 8", 0),
        ("a", '<group name="a" points-policy="complete-group"/>', "echo $((2 * n))", 100),
        ("b", '<group name="a"/><group name="b">{needs}</group>', "echo 8", 0),
        ("b", '<group name="a"/><group name="b">{needs}</group>', "echo 6", 30),
    ],
)
def test_groups(package, second, groups, solution, score):
    groups = groups.format(needs='<dependencies><dependency group="a"/></dependencies>')
    root = package(
        ('method="manual"', 'points="30" group="a"'),
        ('method="generated"', f'points="70" group="{second}"'),
        ("</tests>", f"</tests><groups>{groups}</groups>"),
    )
    assert judge(root, f"read -r n; {solution}").score == score


def test_a_checker_that_asks_for_the_group_is_told_and_gives_points(package):
    checker = (
        "import sys  # checker.group()\nprint('points', sys.argv[-1], file=sys.stderr)\nexit(7)"
    )
    root = package(
        ('method="manual"', 'group="2"'),
        ('method="generated"', 'group="3"'),
        files=FULL | {"files/check.py": checker},
    )
    assert judge(root, RIGHT).score == 5


COMPLETE = '<group name="a" points="30" points-policy="complete-group"/>'


@pytest.mark.slow
@pytest.mark.parametrize(
    ("percent", "group", "worths", "given", "verdict", "score"),
    [
        (True, "", (10, 10), (50, 50), "AC", 10),
        (True, COMPLETE, (0, 30), (100, 100), "AC", 30),
        (True, COMPLETE, (15, 15), (50, 100), "AC", 15),
        (True, COMPLETE, (0, 30), (0, 100), "WA", 0),
        (False, COMPLETE, (0, 30), (0, 30), "WA", 0),
        (False, COMPLETE, (0, 30), (12, 30), "AC", 12),
        (False, "", (0, 30), (0, 30), "AC", 30),
        (False, "", (10, 10), ("points_info=x", 10), "JE", None),
    ],
)
def test_points_from_the_checker(package, percent, group, worths, given, verdict, score):
    checker = "import sys\nprint('points', open(sys.argv[3]).read(), file=sys.stderr)\nexit(7)"
    answers = {"tests/01.a": str(given[0]), "tests/02.a": str(given[1])}
    root = package(
        ("<judging ", f'<judging treat-points-from-checker-as-percent="{str(percent).lower()}" '),
        ('method="manual"', f'points="{worths[0]}" group="a"'),
        ('method="generated"', f'points="{worths[1]}" group="a"'),
        ("</tests>", f"</tests><groups>{group}</groups>"),
        files=FULL | answers | {"files/check.py": checker},
    )
    result = judge(root, RIGHT)
    assert (result.verdict, result.score) == (verdict, score)


def test_the_second_run_starts_from_what_the_first_one_noted(package):
    root = package(
        ("<judging ", '<judging run-count="2" '),
        ("</interactor>", "<runs><run>1</run><run>2</run></runs></interactor>"),
        files=FULL | {"tests/01.a": "12"},
    )
    assert verdicts(judge(root, RIGHT)) == {"01": "AC", "02": "WA"}


@needs("cc")
def test_a_solution_is_built_with_the_resources_meant_for_it(package, tmp_path):
    file = '<file path="files/grader.c"><assets><asset name="solution"/></assets></file>'
    grader = """#include <stdio.h>
    int twice(int);
    int main(void) { int n; scanf("%d", &n); printf("%d\\n", twice(n)); }"""
    root = package(
        ("<resources/>", f"<resources>{file}</resources>"), files=FULL | {"files/grader.c": grader}
    )
    solution = write(tmp_path / "mine.c", "int twice(int n) { return 2 * n; }")
    assert askjury.judge(root, solution).verdict == "AC"


@slow_cases("name", [quick("mine.py"), "main.py"])
def test_a_python_grader_imports_the_solution(package, tmp_path, name):
    file = '<file path="files/main.py"><assets><asset name="solution"/></assets></file>'
    grader = "import solution\nprint(solution.twice(int(input())))"
    root = package(
        ("<resources/>", f"<resources>{file}</resources>"), files=FULL | {"files/main.py": grader}
    )
    assert askjury.judge(root, write(tmp_path / name, "twice = lambda n: 2 * n")).verdict == "AC"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("extra", "complaint"),
    [
        ('group="a" tag="accepted"', ""),
        ('group="b" tag="accepted"', "WA on test 02"),
        ('group="a" tag="rejected"', "no test of group a gets WA"),
        ('testset="tests" tag="accepted"', "WA on test 02"),
        ('testset="pretests" tag="accepted"', ""),
    ],
)
def test_extra_tags(package, extra, complaint):
    tags = f'<source path="six.py"/><extra-tags><extra-tag {extra}/></extra-tags>'
    root = package(
        ('method="manual"', 'group="a"'),
        ('method="generated"', 'group="b"'),
        ("</solutions>", f'<solution tag="wrong-answer">{tags}</solution></solutions>'),
        files=FULL | {"six.py": "input(); print(6)"},
    )
    said = verify(root, jobs=1).submissions[-1].message
    assert said.startswith(complaint) if complaint else not said


def test_what_is_not_run_is_named(package):
    sources = ['path="a.pas"', 'path="b.py" type="python.2"']
    solutions = "".join(f'<solution tag="accepted"><source {s}/></solution>' for s in sources)
    root = package(
        ("<solutions>", f"<solutions>{solutions}"),
        ("</judging>", '<testset name="old"><tests><test/></tests></testset></judging>'),
    )
    found = verify(root, jobs=1)
    assert found.ok
    assert found.warnings == [
        "the testset `old` is not judged",
        "a.pas is in a language that askjury does not know, and was not run",
        "b.py is in a language that askjury does not know, and was not run",
    ]


@pytest.mark.slow
def test_solutions_are_held_to_their_tags(package):
    tags = ["wrong-answer", "rejected", "accepted", "time-limit-exceeded", "do-not-run"]
    solutions = "".join(f'<solution tag="{t}"><source path="six.py"/></solution>' for t in tags)
    root = package(
        ("<solutions>", f"<solutions>{solutions}"), files=FULL | {"six.py": "input(); print(6)"}
    )
    found = verify(root, jobs=1)
    assert (found.time_limit, found.faults) == (1, [])
    assert {each.expected: each.ok for each in found.submissions} == {
        **dict.fromkeys(["main", "wrong-answer", "rejected"], True),
        **dict.fromkeys(["accepted", "time-limit-exceeded"], False),
    }


@slow_cases(
    ("old", "new", "start"),
    [
        quick("</problem>", "", "p/problem.xml: not valid XML"),
        ("<problem ", '<!DOCTYPE p [<!ENTITY a "b">]><problem ', "p/problem.xml: not valid XML"),
        ("interactor>", "other>", "p/problem.xml: it has no interactor"),
        (">1000<", ">1s<", "p/problem.xml: <time-limit> is `1s`"),
        (">2<", ">3<", "p/problem.xml: <test-count> is 3, and it lists 2 tests"),
        ("%02d<", "<", "p/problem.xml: <input-path-pattern> is `tests/`"),
        ('input-file=""', 'input-file="in.txt"', "p/problem.xml: `input-file` names a file"),
        ("<judging ", '<judging run-count="2" ', "p/problem.xml: some runs have no interactor"),
        ("gen 4", "other 4", "p/problem.xml: a test needs the generator `other`"),
        ("python.3", "python.2", "p/problem.xml: main.py is in Python 2"),
        ("check.py", "gone.py", "p/files/gone.py: No such file"),
        ("tests/%02d<", "gone/%02d<", "p/gone/01: no such file"),
    ],
)
def test_a_broken_package(package, old, new, start):
    assert refusal(package((old, new), files=STANDARD)).startswith(start)
