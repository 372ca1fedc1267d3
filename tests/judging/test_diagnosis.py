"""After a deadlock, experiments name the side, the cause and the fix, or else claim nothing."""

import sys

import pytest

import askjury
from askjury.system.posix import kernel, portable
from testbed.making import make
from testbed.support import askjury as command
from testbed.support import needs, quick, slow_cases, write
from tests.judging.conftest import PROGRAMS

slow = pytest.mark.slow
HABITS = PROGRAMS / "habits"
FINDINGS = {
    "no-flush": "does not flush its output",
    "reads-all": "waits for the end of its input",
    "skips-space": "skips the white space after a value",
    "no-line-end": "leaves out a line end",
}
# A word of the fix, for each habit in that order that the language allows.
FIXES = {
    "c": ("`fflush(stdout)`", "`fread`", "`scanf(", "`\\n`"),
    "cpp": ("std::endl", "std::cin", "std::ws", "std::endl"),
    "py": ("flush=True", "`input()`", None, "`end=`"),
    "java": ("out.flush()", "readLine", None, "println"),
    "js": ("console.log", "readFileSync", None, "console.log"),
    "rs": ("flush().unwrap", "read_line", None, "println!"),
    "go": ("Flush()", "io.ReadAll", None, "fmt.Println"),
}
TOOLS = {"java": ["javac"], "js": ["node"], "rs": ["rustc"], "go": ["go"]}
SEARCH = """
import sys
low, high = 1, int({read})
while low < high:
    middle = (low + high) // 2
    {ask}
    low, high = (low, middle) if int({read}) else (middle + 1, high)
print("!", low, flush=True)
"""
INTERACTOR = """
import sys
{opening}
for line in sys.stdin:
    mark, value = line.split()
    if mark == "!": sys.exit(value != "37")
    {reply}
sys.exit(1)
"""


def search(ask="print('?', middle, flush=True)", read="sys.stdin.readline()"):
    return SEARCH.format(ask=ask, read=read)


def interactor(opening="print(100, flush=True)", reply="print(int(int(value) >= 37), flush=True)"):
    return INTERACTOR.format(opening=opening, reply=reply)


def in_language(language, *values):
    marks = needs(*TOOLS.get(language, []))
    return pytest.param(language, *values, marks=marks, id="-".join([language, *values[:1]]))


@pytest.fixture
def judge(tmp_path, monkeypatch):
    """A text stands for a Python file. The default jury is a function, and others are testlib's."""

    def run(solution, jury=None, habit="none", **options):
        monkeypatch.setenv("HABIT", habit)
        if isinstance(solution, str):
            solution = write(tmp_path / "mine.py", solution)
        if isinstance(jury, str):
            jury = write(tmp_path / "interactor.py", jury)
        options |= {"style": "testlib"} if jury else {}
        test = write(tmp_path / "37.in", "100\n37\n")
        return askjury.judge(jury or HABITS / "guess.py", solution, tests=[test], **options)

    return run


def finding(result):
    said = result.message.splitlines()[1]
    assert result.verdict == ("JE" if "not the solution" in said else "ILE"), result.message
    return said


@slow_cases(
    ("language", "habit", "fix"),
    [
        in_language(language, habit, fix)
        for language, fixes in FIXES.items()
        for habit, fix in zip(FINDINGS, fixes, strict=True)
        if fix
    ],
    quick=["c-no-flush"],
)
def test_a_solutions_habit_is_named_with_its_fix(judge, language, habit, fix):
    result = judge(HABITS / f"habit.{language}", habit=habit)
    assert finding(result).startswith(f"The solution {FINDINGS[habit]}")
    assert result.message.startswith("deadlock")
    assert result.tests[0].last_lines == ("<100", ">? 50")[: 1 + (habit == "no-line-end")]
    assert fix in result.message.splitlines()[2]


@slow_cases("language", [in_language(language) for language in FIXES], quick=["c"])
def test_an_interactor_that_does_not_flush_gets_the_fix_in_its_own_language(judge, language):
    result = judge(search(), HABITS / f"habit.{language}")
    assert finding(result).startswith("The interactor, not the solution, does not flush")
    assert FIXES[language][0] in result.message.splitlines()[2]
    assert result.tests[0].last_lines == ("<100", ">? 50")


@slow_cases("habit", FINDINGS, quick=["no-flush"])
def test_habits_show_against_an_interactor(judge, habit):
    result = judge(HABITS / "habit.c", interactor(), habit)
    assert finding(result).startswith(f"The solution {FINDINGS[habit]}")


@slow_cases(
    ("jury", "habit"),
    [
        quick(interactor(reply="print(1, end='', flush=True)"), "no-line-end"),
        (interactor(opening="print(100)"), "no-flush"),
        (interactor(opening="out = open(1, 'w'); print(100, file=out)"), "no-flush"),
    ],
    ids=["line end", "opening", "opening in its own buffer"],
)
def test_an_interactors_other_faults(judge, jury, habit):
    said = finding(judge(search(), jury))
    assert said.startswith(f"The interactor, not the solution, {FINDINGS[habit]}")


@slow_cases(
    "solution",
    [
        quick(search("print('?', middle, flush=middle != 25)")),
        search().replace("low, flush=True)", "low); sys.stdin.readline()"),
        search("print('?', '0' * 9000, end='', flush=True); print(middle)"),
        search("print('?', middle, end='')"),
    ],
    ids=["one query", "the answer", "the end of a long line", "no line end either"],
)
def test_a_flush_that_is_missing_in_one_place(judge, solution):
    assert finding(judge(solution)).startswith("The solution does not flush")


@slow
@needs("javac")
def test_a_writer_that_is_not_even_flushed_at_the_end(judge):
    assert "does not flush" in finding(judge(HABITS / "habit.java", habit="never-a-flush"))


@slow
@needs("rustc")
def test_queries_with_neither_a_line_end_nor_a_flush(judge):
    assert "does not flush" in finding(judge(HABITS / "habit.rs", habit="bare-print"))


@slow_cases("jury", [quick(None), interactor()], ids=["function", "interactor"])
@slow_cases(
    "solution",
    [
        quick("input()\n" + search()),
        "input(); input(); print('? 1\\n? 2', flush=True); input(); input()",
        "input(); [input() for _ in range(100)]; print('! 1')",
        "import os; os.read(0, 9); os.read(0, 9); print('? 1', flush=True); input()",
        "input(); import sys; sys.stdin.read()",
    ],
    ids=["one read too many", "and a batch", "an array", "a raw read", "never speaks"],
)
def test_no_cause_is_claimed_where_none_fits(judge, solution, jury):
    assert finding(judge(solution, jury)).startswith("No experiment shows the cause")


def test_junk_without_a_line_end_is_named_as_both(judge):
    said = finding(judge("input(); print('junk', end='', flush=True); input()"))
    assert "leaves out a line end" in said
    assert "ruled WA" in said
    assert "`junk`" in said


@slow
@needs("go")
def test_a_go_program_with_a_timer_is_not_deadlocked(judge):
    assert judge(HABITS / "habit.go", habit="asks-late").verdict == "AC"


@needs("bwrap")
@slow_cases(
    ("solution", "habit"),
    [
        quick(search("print('?', middle)"), "no-flush"),
        (search("print('?', middle, end='', flush=True)"), "no-line-end"),
        ("import sys; sys.stdin.read(); print('? 1')", "reads-all"),
    ],
    ids=lambda value: value if value in FINDINGS else "",
)
def test_the_experiments_work_in_the_sandbox(judge, solution, habit):
    assert FINDINGS[habit] in finding(judge(solution, sandbox=True))


@slow_cases("habit", ["skips-space", "reads-all"])
def test_they_work_where_waits_cannot_be_seen(judge, monkeypatch, habit):
    monkeypatch.setattr(kernel, "host", portable)
    result = judge(HABITS / "habit.c", habit=habit, time_limit=0.1)
    assert FINDINGS[habit] in finding(result)


MANAGER = f"""#!{sys.executable}
import sys
sys.stdout, outcome, sys.stdin = open(sys.argv[2], "w"), sys.stdout, open(sys.argv[1])
"""
STUB = """
import sys, hunt
sys.stdin, sys.stdout = open(sys.argv[1]), open(sys.argv[2], "w")
"""


@slow_cases(
    ("changes", "solution", "said"),
    [
        quick({"sol/stub.py": STUB + search("print('?', middle)")}, "", "The task's stub, not the"),
        ({}, search("print('?', middle)"), "The solution does not flush"),
        ({}, "import sys; sys.stdin.read(); print('? 1')", "The solution waits for the end"),
        ({}, search("print('?', middle, end='', flush=True)"), "The solution leaves out"),
        ({"check/manager": MANAGER + interactor(reply="print(1)")}, search(), "The manager, not"),
    ],
    ids=["stub", "no-flush", "reads-all", "no-line-end", "manager"],
)
def test_they_work_on_fifos(tmp_path, changes, solution, said):
    files = {
        "task.yaml": "name: hunt\ntime_limit: 2\nmemory_limit: 128\n",
        "check/manager": MANAGER + interactor(),
        "input/input0.txt": "\n",
    }
    result = askjury.judge(
        make(tmp_path / "task", files | changes), write(tmp_path / "s.py", solution)
    )
    score = 0 if said.startswith("The solution") else None
    assert (finding(result).startswith(said), result.score) == (True, score), result.message
    assert result.tests[0].stderr == ""


@slow
def test_no_command_blames_the_solution_for_an_interactor_that_does_not_flush(tmp_path):
    jury = write(tmp_path / "interactor.py", interactor(reply="print(1)"))
    tests = [write(tmp_path / f"{number}.in", "") for number in range(3)]
    given = jury, write(tmp_path / "mine.py", search()), "--style", "testlib"
    result = askjury.judge(*given[:2], style="testlib", tests=tests, repeat=2)
    assert ({test.verdict for test in result.tests}, result.repeats.counted) == ({"JE"}, 0)
    generator = write(tmp_path / "generator.py", "print(1)")
    for name, *words in (
        ("stress", "--generator", generator, "--watch"),
        ("judge", "--test", tests[0], "--watch"),
    ):
        run = command(name, *given, *words, cwd=tmp_path)
        assert (run.returncode, "ILE" in run.stdout + run.stderr) == (3, False), run


def test_output_that_goes_to_a_file(judge):
    result = judge("import sys; sys.stdout = open('output.txt', 'w'); print('! 1')")
    assert result.verdict == "PE"
    assert "redirects its output to a file: it made `output.txt`" in result.message
    assert "file" not in judge("open('log.txt', 'w'); print('! 1')").message


@slow
@needs("bwrap")
@pytest.mark.parametrize("rest", ["print('! 1')", "input(); print('? 1'); input()"])
def test_output_that_goes_to_a_file_in_the_sandbox(judge, rest):
    result = judge(f"import sys; sys.stdout = open('output.txt', 'w'); {rest}", sandbox=True)
    assert "redirects its output to a file: it made `output.txt`" in result.message
    assert "file" not in judge(f"print = str; {rest}", sandbox=True).message


@pytest.fixture
def counted(tmp_path):
    """A solution that does not flush, and the number of times that it has run."""
    runs = tmp_path / "runs"
    solution = f"print(end='.', file=open({str(runs)!r}, 'a'))" + search("print('?', middle)")
    return write(tmp_path / "mine.py", solution), lambda: len(runs.read_text())


@slow
def test_a_suite_pays_for_one_diagnosis(counted):
    solution, runs = counted
    result = askjury.judge(HABITS / "guess.py", solution, repeat=2)
    assert sum("does not flush" in test.message for test in result.tests) == 1
    assert runs() <= 2 * len(result.tests) + 6


@slow
def test_stress_diagnoses_the_failure_that_it_shows(counted, tmp_path):
    run = command("stress", HABITS / "guess.py", counted[0], cwd=tmp_path)
    assert "does not flush" in run.stdout
