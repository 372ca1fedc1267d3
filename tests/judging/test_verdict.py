from itertools import product

from askjury import Verdict
from askjury.engine.protocol.ruling import Ruling
from askjury.judging.facts import Facts, Stop
from askjury.judging.juries import Report
from askjury.judging.verdict import decide
from askjury.system.exits import Exit
from askjury.system.limits import Limits, rounded_up
from testbed.support import quick, slow_cases

LIMITS = Limits(cpu_s=1, memory_mib=100)


def verdict(ruling, code=0, stderr=b"", **facts):
    facts = Facts(Exit(code, stderr), Exit(0), **facts)
    return decide(facts, Report(Ruling(Verdict(ruling))), LIMITS)[0]


def test_a_jury_fault_outranks_whatever_the_solution_did():
    for stop, code, used in product([None, *Stop], [0, -9], [0, 1000]):
        facts = {"stop": stop, "cpu_s": used, "memory_mib": used}
        assert verdict("JE", code, **facts) == verdict("WA", code, jury_hung=True, **facts) == "JE"


@slow_cases(
    ("used", "message"),
    [
        quick({"cpu_s": 1.0002}, "1.01 s of CPU is over the time limit of 1 s"),
        ({"memory_mib": 100.02}, "a peak of 101 MiB is over the memory limit of 100 MiB"),
    ],
)
def test_a_slight_excess_does_not_look_equal_to_its_limit(used, message):
    facts = Facts(Exit(0), Exit(0), **used)
    assert decide(facts, Report(Ruling(Verdict.AC)), LIMITS)[1] == message


def test_only_an_excess_is_rounded_up():
    amounts = [0, 0.07, 0.2996, 0.3, 0.1 + 0.2, 0.3002]
    assert [rounded_up(each, 3) for each in amounts] == [0, 0.07, 0.3, 0.3, 0.301, 0.301]


def test_the_exit_of_a_jury_that_was_cut_off_says_nothing():
    assert verdict("JE", code=1, jury_cut_off=True) == "RE"


@slow_cases(
    ("code", "stderr"),
    [
        quick(1, b"debug: allocation failed for slot 3\nTraceback:\nIndexError: out of range\n"),
        (1, b"Traceback:\nMemoryError\n\nDuring handling:\nKeyError: 1\n"),
        (1, b"    except MemoryError:\nSyntaxError: invalid syntax\n"),
        (-11, b"MemoryError\n"),
        (-6, b"caught std::bad_alloc\n"),
        (1, b'Exception in thread "a" java.lang.OutOfMemoryError\n\tat A\nnow another fault\n'),
        (101, b"memory allocation of 8 bytes failed, so I retry\nthread 'main' panicked\n"),
        (2, b"heap out of memory? runtime: out of memory?\npanic: nil map\n"),
    ],
)
def test_only_a_runtimes_last_words_mean_that_memory_ran_out(code, stderr):
    assert verdict("AC", code, stderr) == "RE"


@slow_cases(
    ("facts", "alone", "after_a_rejection"),
    [
        quick({"code": 1}, "RE", "WA"),
        ({"code": -9, "cpu_s": 1.01, "stop": Stop.CPU}, "TLE", "WA"),
        ({"cpu_s": 1.01}, "TLE", "WA"),
        ({"code": -9, "stop": Stop.BOTH_READ}, "ILE", "WA"),
        ({"code": -9, "stop": Stop.BOTH_WRITE}, "ILE", "WA"),
        ({"code": -9, "stop": Stop.ASLEEP}, "ILE", "WA"),
        ({"code": -9, "stop": Stop.LONG_READ}, "ILE", "WA"),
        ({"code": -9, "stop": Stop.FLOOD}, "TLE", "WA"),
        ({"code": -9, "stop": Stop.ENDLESS}, "TLE", "WA"),
        ({"code": 1, "stderr": b"MemoryError"}, "MLE", "WA"),
        ({"memory_mib": 100.1}, "MLE", "MLE"),
    ],
)
def test_who_failed_first(facts, alone, after_a_rejection):
    assert verdict("AC", jury_first=True, **facts) == alone
    assert verdict("PE", jury_first=False, **facts) == alone
    assert verdict("WA", jury_first=True, **facts) == after_a_rejection


def test_who_ended_first_is_no_matter_if_the_solution_ran_cleanly():
    for ruling, gives_way, jury_first in product(Verdict, [False, True], [False, True]):
        facts = Facts(Exit(0), Exit(1), jury_first=jury_first, cpu_s=1, memory_mib=100)
        report = Report(Ruling(ruling, "why"), gives_way=gives_way)
        assert decide(facts, report, LIMITS) == (ruling, "why")


def test_the_limits_themselves_are_allowed_and_stderr_alone_fails_nothing():
    assert verdict("AC", stderr=b"MemoryError", cpu_s=1, memory_mib=100) == "AC"


@slow_cases(
    "stderr",
    [
        quick(
            b'Exception in thread "" java.lang.OutOfMemoryError: Java heap space\n\tat Main.go\n'
        ),
        b"Exception in thread Thread-1 (main):\nTraceback (most recent call last):\nMemoryError\n",
    ],
)
def test_memory_may_run_out_in_a_thread_of_a_program_that_exits_with_0(stderr):
    assert [verdict(each, 0, stderr) for each in ("PE", "WA", "AC")] == ["MLE", "MLE", "AC"]
    assert verdict("PE", 0, b"MemoryError\n") == "PE"
