"""`--watch`: the true order, an unchanged verdict, and text that stays text."""

import json
import os
import subprocess
import sys
import time

import pytest

from askjury.judging import watch_buffer
from askjury.judging.options import Options
from askjury.sources.opening import open_source
from askjury.system import native
from askjury.system.posix import kernel, portable, seccomp_writes
from askjury.views.watched import Screen
from askjury.workflows.judge import judge_solution
from testbed.support import COMMAND, COOKBOOK, askjury, needs, quick, slow_cases, write
from tests.workflows import kinds

held_writes = pytest.mark.skipif(not seccomp_writes._is_offered(), reason="needs Linux 5.5")

CHATTY = """import sys
def log(text): print(text, file=sys.stderr)
log("start")
n = int(input())
log("read")
for m in (2, 3):
    log("before")
    print("?", m, flush=True)
    log("between")
    log("after " + input())
print("! 3", flush=True)
log("end")
"""
DIALOGUE = ["# start", "< 4", "# read"]
DIALOGUE += ["# before", "> ? 2", "# between", "< no", "# after no"]
DIALOGUE += ["# before", "> ? 3", "# between", "< yes", "# after yes", "> ! 3", "# end"]

# Each says the same: for 200 rounds, a line before a query, one before the read, and one after it.
ROUNDS = {
    "a.c": r"""#include <stdio.h>
int main(void) { char s[9];
  for (int i = 0; i < 200; i++) {
    fprintf(stderr, "a\n"); printf("%d\n", i); fflush(stdout); fprintf(stderr, "b\n");
    if (scanf("%8s", s) == 1) fprintf(stderr, "c\n"); } }
""",
    "a.sh": """#!/bin/sh
for i in $(seq 0 199); do echo a >&2; echo $i; echo b >/dev/stderr; read s; echo c >&2; done
""",
    "A.java": """public class A { public static void main(String[] x) {
  var in = new java.util.Scanner(System.in);
  for (int i = 0; i < 200; i++) {
    System.err.println("a"); System.out.println(i); System.err.println("b");
    in.nextLine(); System.err.println("c"); } } }
""",
    "a.go": """package main
import ("bufio"; "fmt"; "os")
func main() { in := bufio.NewReader(os.Stdin)
  for i := 0; i < 200; i++ {
    fmt.Fprintln(os.Stderr, "a"); fmt.Println(i); fmt.Fprintln(os.Stderr, "b")
    in.ReadString('\\n'); fmt.Fprintln(os.Stderr, "c") } }
""",
}
ECHO = "import sys\nfor line in sys.stdin:\n    print(line, end='', flush=True)\nsys.exit(42)\n"


def dialogue(text):
    """The lines of the first game."""
    lines = text.splitlines()[1:]
    return [line.strip() for line in lines[: [line[:2] for line in lines].index("==")]]


@pytest.fixture
def watched(tmp_path, capsys):
    """The result and the dialogue of a program against an interactor, which by default echoes."""

    def play(text, name="a.py", jury=ECHO, **options):
        (solution := write(tmp_path / name, text)).chmod(0o755)
        chosen = Options(style="icpc", tests=[write(tmp_path / "1.in", "")], **options)
        with open_source(write(tmp_path / "jury.py", jury), chosen) as source:
            result = judge_solution(source, solution, audience=Screen(as_json=False))
        return result, dialogue(capsys.readouterr().out)

    return play


@pytest.fixture
def hidden(tmp_path):
    write(tmp_path / "a.py", CHATTY)
    return ["judge", *kinds.written("function", tmp_path), "a.py", "--test", "1.in", "--watch"]


@held_writes
@slow_cases("kind", kinds.KINDS, quick=["problem"])
def test_every_kind_is_shown_in_true_order(kind, tmp_path):
    write(tmp_path / "a.py", CHATTY)
    words = [*kinds.written(kind, tmp_path), "a.py", "--test", "1.in", "--watch"]
    run = askjury("judge", *words, cwd=tmp_path)
    again = ["-- the solution is run again", *DIALOGUE] * (kind == "passes")
    assert (run.returncode, dialogue(run.stdout)) == (0, DIALOGUE + again)


@held_writes
@slow_cases("kind", [quick("function"), "icpc"])
@slow_cases("more", [quick("--transcripts=games"), pytest.param("--sandbox", marks=needs("bwrap"))])
def test_the_relay_and_the_sandbox_keep_the_order(kind, more, tmp_path):
    write(tmp_path / "a.py", CHATTY)
    words = [*kinds.written(kind, tmp_path), "a.py", "--test", "1.in", "--watch", more]
    run = askjury("judge", *words, cwd=tmp_path)
    assert (run.returncode, dialogue(run.stdout)) == (0, DIALOGUE)


@held_writes
@slow_cases(
    "name",
    [
        quick("a.c"),
        "a.sh",
        pytest.param("A.java", marks=[needs("javac", "java"), pytest.mark.slow]),
        pytest.param("a.go", marks=[needs("go"), pytest.mark.slow]),
    ],
)
def test_the_order_holds_however_late_the_judge_runs(name, watched, monkeypatch):
    def late(self, fd, handler, on_readable=native.Waiter.on_readable):
        on_readable(self, fd, lambda has_ended: time.sleep(0.0005) or handler(has_ended))

    monkeypatch.setattr(native.Waiter, "on_readable", late)
    result, lines = watched(ROUNDS[name], name)
    assert result.verdict == "AC"
    assert lines == [line for i in range(200) for line in ("# a", f"> {i}", "# b", f"< {i}", "# c")]


@held_writes
def test_the_order_holds_while_the_jury_does_not_read(watched):
    solution = (
        "import os\nfor i in range(300):\n os.write(1, b'%999d\\n' % i); os.write(2, b'e\\n')"
    )
    jury = "import sys, time\ntime.sleep(0.5)\nsys.stdin.read()\nsys.exit(42)"
    result, lines = watched(solution, jury=jury)
    assert result.verdict == "AC"
    assert lines == [line for i in range(300) for line in (f"> {i:999}", "# e")]


def test_without_a_gate_nothing_is_lost_and_a_remark_says_so(watched, monkeypatch):
    monkeypatch.setattr(seccomp_writes, "_is_offered", lambda: False)
    result, (remark, *lines) = watched(ROUNDS["a.c"], "a.c")
    assert result.verdict == "AC" and "may be out of place" in remark
    assert [line for line in lines if line[0] != "#"] == [
        f"{mark} {i}" for i in range(200) for mark in "><"
    ]
    assert [line for line in lines if line[0] == "#"] == ["# a", "# b", "# c"] * 200


def test_a_second_run_of_a_jury_function_is_marked():
    run = askjury("judge", COOKBOOK / "run-twice", "--only", "sample", "--watch")
    first, said, again, second, answer = dialogue(run.stdout)
    assert (first, again, answer) == ("< write 5", "-- the solution is run again", "> 5")
    assert second == f"< read {said[2:][::-1]}"


@held_writes
def test_text_stays_text(watched):
    pieces = [b"\x1b[2J\r\x9b\n> 1\n", b"\xc3", b"\xa9\n", b"open", b"\xe2\x82"]
    solution = (
        f"import os\nfor p in {pieces[:4]}: os.write(2, p)\nos.write(1, b'\\a\\n'); input()\n"
    )
    _, lines = watched(solution + f"os.write(2, {pieces[4]})")
    assert lines == [
        *[r"# \x1b[2J\r\x9b", "# > 1", "# é", "# open [no line end]"],
        *[r"> \x07", r"< \x07", r"# \xe2\x82 [no line end]"],
    ]


def test_what_the_solution_never_read_is_set_apart(watched):
    _, lines = watched("print('hello')")
    assert lines == ["> hello", "-- the solution ended before it read this:", "< hello"]


@slow_cases(
    ("solution", "verdict"),
    [
        quick("import os; os.write(2, b'last\\n'); input()", "ILE"),
        ("import os; os.write(2, b'last\\n'); os.abort()", "RE"),
        ("import os; os.write(2, b'last\\n')\nwhile True: pass", "TLE"),
    ],
)
def test_a_failure_keeps_its_verdict_and_its_last_words(solution, verdict, watched):
    result, lines = watched(solution, time_limit=0.4)
    assert (result.verdict, lines) == (verdict, ["# last"])


def test_the_longer_pipes_of_watching_hide_no_deadlock(watched):
    jury = "import sys\nprint('x' * 1_500_000, flush=True)\nsys.stdin.read()\nsys.exit(42)"
    result, lines = watched("print('y' * 100_000, flush=True); input()", jury=jury)
    assert result.verdict == "ILE" and "wait to write" in result.message
    assert lines[-1].startswith("-- this AC may be due to watching")


@held_writes
def test_time_that_watching_may_have_cost_is_not_held_against_a_solution(watched):
    """This one is slow only behind the gate."""
    solution = """import os
for _ in range(300): os.write(2, b"x")
filters = lambda pid: [line for line in open(f"/proc/{pid}/status") if "Seccomp" in line]
while filters("self") != filters(PID): pass
"""
    result, lines = watched(solution.replace("PID", str(os.getpid())), time_limit=0.4)
    assert result.verdict == "AC" and lines[-1].startswith("-- this TLE may be due to watching")


def test_a_deadlock_is_found_where_waits_cannot_be_seen(watched, monkeypatch):
    monkeypatch.setattr(kernel, "host", portable)
    result, _ = watched("#!/bin/sh\nread line", "a.sh", time_limit=0.2)
    assert result.verdict == "ILE"


def test_an_endless_dialogue_is_cut_with_a_remark(watched, monkeypatch):
    monkeypatch.setattr(watch_buffer, "MOST_MIB", 1)
    result, lines = watched("import os\nfor _ in range(40): os.write(2, b'x' * 50_000 + b'\\n')")
    assert result.verdict == "AC" and len(lines) < 30
    assert lines[-1] == "-- the rest of the game is not shown: it is longer than 1 MiB"


def test_with_json_the_dialogue_goes_to_standard_error(hidden, tmp_path):
    run = askjury(*hidden, "--json", cwd=tmp_path)
    assert json.loads(run.stdout)["verdict"] == "AC"
    assert sorted(dialogue(run.stderr)) == sorted(DIALOGUE)


def test_lines_appear_while_the_game_goes_on(hidden, tmp_path):
    go = tmp_path / "go"
    wait = f"import os, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.01)\nprint('! 3')"
    write(tmp_path / "a.py", "input()\n" + wait)
    words = [*COMMAND, *hidden, "--time-limit=30"]
    with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE) as run:
        assert b"< 4\n" in iter(run.stdout.readline, b"")
        go.touch()
        assert run.stdout.read().startswith(b"> ! 3\n== AC")


@slow_cases("leaves", [quick(False), True])
@slow_cases(("answer", "code"), [quick(3, 0), (2, 1)])
def test_a_reader_that_pauses_or_leaves_changes_nothing(leaves, answer, code, hidden, tmp_path):
    done = tmp_path / "done"
    flood = "import sys\nsys.stderr.write('some words\\n' * 50_000)\ninput()\n"
    write(tmp_path / "a.py", f"{flood}print('! {answer}')\nopen({str(done)!r}, 'w')")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *hidden], cwd=tmp_path, **pipes) as run:
        while not done.exists():  # The game gets there though nobody reads.
            assert run.poll() is None
            time.sleep(0.01)
        if leaves:
            run.stdout.close()
        else:
            assert run.stdout.read().count(b"# some words\n") == 50_000
        assert (run.stderr.read(), run.wait()) == (b"", code)


def test_a_terminal_that_lacks_a_letter_gets_its_escape(hidden, tmp_path):
    write(tmp_path / "a.py", "import os\nos.write(2, '→\\n'.encode()); input(); print('! 3')")
    run = askjury(*hidden, cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "latin-1"})
    assert run.returncode == 0 and r"# \u2192" in dialogue(run.stdout)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["problem", "function", "icpc", "bare-testlib"])
def test_stress_shows_the_shrunk_failure(kind, tmp_path):
    source = write(tmp_path / "a.py", "import sys\nprint(input(), file=sys.stderr)\nprint('! 1')")
    words = [*kinds.written(kind, tmp_path), *kinds.generator_for(kind), "--watch", "--json"]
    run = askjury("stress", *words, "--", sys.executable, source, cwd=tmp_path)
    assert json.loads(run.stdout)["failure"]["size"] == 2
    shown = run.stderr[run.stderr.index("== failures/WA-2.in") :]
    assert dialogue(shown) == ["< 2", "# 2", "> ! 1"] and "== WA" in shown
