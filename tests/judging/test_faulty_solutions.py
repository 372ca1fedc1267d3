"""Every way for a solution to go wrong, each with a real program."""

import sys

import psutil
import pytest

import askjury
from askjury.building.preparing import prepare
from askjury.system.posix import kernel, portable
from testbed.support import needs, quick, slow_cases, write
from tests.judging.conftest import MEDIAN_FUNCTION, PROGRAMS

every_language = slow_cases(
    "language",
    [
        quick("c"),
        "cpp",
        "py",
        pytest.param("java", marks=needs("javac", "java")),
        pytest.param("js", marks=[needs("node"), pytest.mark.slow]),
    ],
)


@every_language
@slow_cases(
    ("fault", "said"),
    [
        quick("no-flush", "after the opening message"),
        ("extra-read", "after query 1 (`? 1 1 2 3`) and its reply"),
        ("half-query", "in query 1, where `? 1 1 2` lacks a position from 1 to 5 (number 3 of 3)"),
    ],
)
def test_a_mutual_wait_is_seen_as_it_happens(run_faulty, language, fault, said):
    test = run_faulty(fault, language)
    assert test.verdict == "ILE"
    assert test.message.startswith(f"deadlock: both sides wait {said}")


@pytest.mark.slow
@every_language
@pytest.mark.parametrize("fault", ["none", "thread-computes", "thread-sleeps"])
def test_a_read_is_no_deadlock_while_another_thread_may_speak(run_faulty, language, fault):
    test = run_faulty(fault, language)
    assert (test.verdict, test.queries["median"]) == ("AC", 0 if fault == "none" else 1)


@pytest.mark.slow
@every_language
def test_a_sleeper_is_idle_at_the_wall_limit(run_faulty, language):
    test = run_faulty("sleep", language, time_limit=0.1 if language[0] == "c" else 0.7)
    assert test.verdict == "ILE"
    assert "sleeps" in test.message
    assert "wall limit" in test.message


@every_language
def test_a_spinner_is_over_the_time_limit(run_faulty, language):
    test = run_faulty("spin", language, time_limit=0.3)
    assert test.verdict == "TLE"
    assert test.cpu_s > 0.3
    assert "s of CPU" in test.message


@every_language
def test_a_crash_is_named(run_faulty, language):
    test = run_faulty("crash", language)
    assert test.verdict == "RE"
    assert {"c": "SIGSEGV", "cpp": "SIGABRT"}.get(language, "exit code 1") in test.message
    assert test.stderr or language == "c"


@every_language
@slow_cases("fault", [quick("memory-slowly"), "memory-at-once"])
def test_too_much_memory(run_faulty, language, fault):
    test = run_faulty(fault, language, memory_limit=128)
    assert test.verdict == "MLE"
    assert "peak of" in test.message


@pytest.mark.slow
@pytest.mark.parametrize("language", every_language.args[1][1:])
def test_a_refused_allocation_is_too_much_memory(run_faulty, language):
    assert run_faulty("memory-refused", language).verdict == "MLE"


REFUSALS = {
    "rs": "fn main() { std::hint::black_box(vec![1u8; 1 << 50]); }",
    "go": "package main\nfunc main() { n := 1 << 47; println(make([]byte, n)[n/2]) }",
}


@pytest.mark.parametrize(
    "extension", [pytest.param("rs", marks=needs("rustc")), pytest.param("go", marks=needs("go"))]
)
@pytest.mark.slow
def test_so_it_is_in_rust_and_go(run_faulty, tmp_path, extension):
    source = write(tmp_path / f"greedy.{extension}", REFUSALS[extension])
    assert run_faulty("", solution=source).verdict == "MLE"


def test_a_shells_remark_does_not_hide_the_runtimes_last_words(run_faulty):
    (binary,) = prepare(PROGRAMS / "faulty.cpp").command(256)
    test = run_faulty("memory-refused", solution=["sh", "-c", '"$0"; exit $?', binary])
    assert test.verdict == "MLE"


ILLEGAL = "query 1: 1 appears twice, in `? 1 1 1 2`"


@slow_cases(
    ("fault", "verdict", "said"),
    [
        quick("no-newline", "ILE", "lacks white space after `3`"),
        ("answer-read", "ILE", "after the answer; no reply is due"),
        ("answer-spin", "TLE", "after the answer"),
        ("answer-crash", "RE", "SIGABRT"),
        ("answer-talk", "PE", "nothing may follow the answer, in `done`"),
        ("no-answer", "PE", "no answer"),
        ("exit-code", "RE", "exit code 7"),
        ("illegal-crash", "PE", ILLEGAL),
        ("illegal-spin", "PE", ILLEGAL),
        ("illegal-exit", "PE", ILLEGAL),
        ("illegal-sleep", "PE", ILLEGAL),
        ("wrong-crash", "WA", "is 1, the jury's is 3"),
        ("half-crash", "RE", "in query 1"),
        ("endless-line", "PE", "got `7777"),
        ("endless-number", "PE", "expected a position"),
        ("endless-spaces", "TLE", "CPU"),
        ("binary", "PE", r"`\x00\xff\x1b[2J`"),
        ("child-spins", "TLE", "CPU"),
        ("kills-its-group", "RE", "SIGKILL"),
    ],
)
def test_the_cause_is_named(run_faulty, fault, verdict, said):
    test = run_faulty(fault, time_limit=0.3)
    assert (test.verdict, said in test.message) == (verdict, True), test.message
    assert all(len(line) < 300 and line.isprintable() for line in test.message.split("\n"))


@slow_cases(
    ("fault", "verdict"),
    [
        (fault, verdict)
        for verdict, faults in {
            "ILE": "no-flush extra-read half-query no-newline answer-read sleep",
            "TLE": "spin answer-spin endless-spaces",
            "RE": "crash exit-code half-crash answer-crash",
            "PE": "no-answer answer-talk illegal-crash illegal-spin illegal-sleep endless-line",
            "WA": "wrong-crash",
            "AC": "thread-sleeps",
        }.items()
        for fault in faults.split()
    ],
    quick=["no-flush"],
)
def test_a_jury_function_reaches_the_same_verdicts(run_faulty, fault, verdict):
    test = run_faulty(fault, problem=MEDIAN_FUNCTION, time_limit=0.3)
    assert test.verdict == verdict, test.message


@slow_cases("problem", [quick(MEDIAN_FUNCTION), "median"], ids=["function", "problem"])
@slow_cases(
    ("output", "code", "verdict"),
    [
        quick("! 3 5 4 1 2", 0, "AC"),
        ("! 3 5 4 1 2", 1, "RE"),
        ("! 3 5 4 2 1", 1, "WA"),
        ("", 1, "PE"),
    ],
)
def test_a_solution_may_close_its_output_and_read_on(run_faulty, problem, output, code, verdict):
    script = f"printf '{output}'; exec >&-; cat >/dev/null; exit {code}"
    test = run_faulty("", problem=problem, solution=["sh", "-c", script])
    assert (test.verdict, "SIGKILL" in test.message) == (verdict, False), test.message


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["stderr-flood", "alarm", "deep"])
def test_odd_but_right(run_faulty, fault):
    assert run_faulty(fault).verdict == "AC"


@pytest.mark.slow
@pytest.mark.parametrize("host", ["native", "portable"])
@pytest.mark.parametrize(
    ("fault", "verdict"),
    [("none", "AC"), ("no-flush", "ILE"), ("illegal-crash", "PE"), ("child-spins", "TLE")],
)
def test_other_systems_reach_the_same_verdicts(run_faulty, monkeypatch, host, fault, verdict):
    if host == "portable":
        monkeypatch.setattr(kernel, "host", portable)
    test = run_faulty(fault, time_limit=0.2)
    assert test.verdict == verdict
    assert ("wall limit" in test.message) == (host == "portable" and verdict == "ILE")


@slow_cases("fault", [quick("leaves-child"), "leaves-daemon"])
def test_what_a_solution_leaves_behind_is_ended(run_faulty, monkeypatch, tmp_path, fault):
    monkeypatch.setenv("PID_FILE", str(tmp_path / "pid"))
    assert run_faulty(fault).verdict == "AC"
    assert not psutil.pid_exists(int((tmp_path / "pid").read_text()))


def test_memory_is_the_solutions_own(run_faulty):
    ballast = b"x" * (200 << 20)
    assert run_faulty("none").memory_mib < 5 < len(ballast)
    assert 100 <= run_faulty("hold-100").memory_mib < 110


def test_memory_is_summed_over_processes_but_shared_pages_count_once(run_faulty):
    assert run_faulty("children-hold", memory_limit=160).verdict == "MLE"
    assert run_faulty("children-share", memory_limit=160).verdict == "AC"


@slow_cases("wrapper", [quick("{}; true"), "cat | {} | cat", "exec 3<&0; {} <&3 & wait"])
def test_a_deadlock_shows_through_a_shell(run_faulty, wrapper):
    (binary,) = prepare(PROGRAMS / "faulty.c").command(256)
    script = wrapper.format('"$0"')
    test = run_faulty("no-flush", solution=["sh", "-c", script, binary])
    assert test.message.startswith("deadlock")


@slow_cases(
    ("output", "verdict"),
    [
        quick(r"? 1 1 2 3\r\n!  3 5\t4 1 2 \r\n\r\n", "AC"),
        (r"\n\n?\n1\n1\n2\n3\n!\n3\n5\n4\n1\n2", "AC"),
        (r"? 1 1 2 3\n" * 10 + r"? 2 1 2\n" * 2 + "! 3 5 4 1 2", "AC"),
        (r"? 1 1 2 3\n" * 11 + "! 3 5 4 1 2", "QLE"),
        (r"? 2 1 2\n" * 3 + "! 3 5 4 1 2", "QLE"),
        (r"n is 5\n! 3 5 4 1 2\n", "PE"),
    ],
)
def test_only_tokens_and_budgets_matter(run_faulty, output, verdict):
    assert run_faulty("", solution=["printf", output]).verdict == verdict


@pytest.mark.slow
def test_megabytes_of_queries_may_come_before_the_first_read(tmp_path):
    echo = askjury.Query("echo", "?", lambda t, n: t.word("a word"), lambda _, word: word, 10**6)
    problem = askjury.Problem(
        name="echo",
        sizes=[1],
        queries=[echo],
        read_secret=lambda tokens, size: tokens.integer("a digit", 0, 9),
        generators={"seven": lambda size, rng: 7},
        time_limit=20,
    )
    script = """
words = [str(number).zfill(200) for number in range(30000)]
print(*(f"? {word}" for word in words), sep="\\n", flush=True)
assert [input() for _ in range(30001)] == ["1", *words]
print("! 7")
"""
    result = askjury.judge(problem, [sys.executable, write(tmp_path / "eager.py", script)])
    assert (result.verdict, result.tests[0].queries) == ("AC", {"echo": 30000})
