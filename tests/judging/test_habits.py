"""What contestants and their machines do by habit, and the verdicts that it must not bend."""

import os
import resource
import sys

import pytest

import askjury
from askjury.system.posix import kernel, portable
from askjury.system.posix.pythons import close_other_files
from testbed.making import make
from testbed.support import needs, quick, slow_cases, write

DOUBLING = """
def jury(test, player):
    n = test.size(1, 9)
    player.tell(n)
    player.expect(2 * n)
"""


@pytest.fixture
def judge(tmp_path):
    def run(name, text, **options):
        jury, test = write(tmp_path / "jury.py", DOUBLING), write(tmp_path / "3.in", "3\n")
        return askjury.judge(jury, write(tmp_path / name, text), tests=[test], **options)

    return run


def test_a_solution_may_raise_its_own_stack_limit(judge):
    most = resource.getrlimit(resource.RLIMIT_STACK)[1]
    raises = f"import resource; resource.setrlimit(resource.RLIMIT_STACK, ({most}, {most}))"
    assert judge("deep.py", f"{raises}\nprint(2 * int(input()))").verdict == "AC"


@slow_cases("host", [quick(kernel.host), portable], ids=["native", "portable"])
def test_a_forked_jury_closes_only_the_files_that_are_open(monkeypatch, host):
    closed, (kept, other) = [], os.pipe()
    with monkeypatch.context() as patch:
        patch.setattr(kernel, "host", host)
        patch.setattr(os, "close", closed.append)
        close_other_files([kept])
    os.close(kept)
    os.close(other)
    assert (kept in closed, other in closed, min(closed) > 2) == (False, True, True)
    assert len(closed) < 200


@slow_cases(
    ("said", "verdict"),
    [quick("end=None", "RE"), ("5", "WA"), ("6", "AC")],
    ids=["silent", "wrong", "right"],
)
def test_a_threads_crash_counts_unless_the_jury_has_its_answer(judge, said, verdict):
    work = f"lambda: (input(), print({said}, flush=True), 1 / 0)"
    result = judge("thread.py", f"import threading; threading.Thread(target={work}).start()")
    assert (result.verdict, "ZeroDivisionError" in result.message) == (verdict, verdict == "RE")


THREADS = {
    "java": "class T { public static void main(String[] a) {"
    " new Thread(() -> a[1].trim()).start(); } }",
    "rs": 'fn main() { let _ = std::thread::spawn(|| panic!("no")).join(); }',
}


@pytest.mark.slow
@pytest.mark.parametrize(
    "language",
    [pytest.param("java", marks=needs("javac")), pytest.param("rs", marks=needs("rustc"))],
)
def test_so_it_does_in_java_and_rust(judge, language):
    result = judge(f"T.{language}", THREADS[language])
    assert (result.verdict, result.message.startswith("a thread crashed")) == ("RE", True)


MANAGER = f"""#!{sys.executable}
import sys
ends = [(open(sys.argv[n + 1], "w", 1), open(sys.argv[n])) for n in (1, 3, 5)]
print("work", file=ends[1][0])
right = ends[1][1].readline() == "done\\n"
for tell, _ in ends:
    print("rest\\n" * 3 + "stop", file=tell)
print(int(right))
"""


@slow_cases(
    ("work", "verdict", "line"),
    [quick("print('undone', flush=True)", "WA", ">undone"), ("1 / 0", "RE", "<work")],
)
def test_the_last_lines_are_those_of_the_process_that_failed(tmp_path, work, verdict, line):
    settings = "name: crew\ntime_limit: 5\nmemory_limit: 128\nnum_processes: 3\n"
    files = {"task.yaml": settings, "check/manager": MANAGER, "input/input0.txt": "1\n"}
    solution = f"while (word := input()) != 'stop':\n    if word == 'work': {work}"
    result = askjury.judge(make(tmp_path / "task", files), write(tmp_path / "mine.py", solution))
    lines = result.tests[0].last_lines
    assert (result.verdict, lines[0], line in lines) == (verdict, "process 1:", True)
    assert sum(each.startswith("process") for each in lines) == 1
