"""The judge against the floor and against other runners, and how fast and exact its findings are.

The other runners are used if `oj`, `verifyproblem` and `bt` are on PATH.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from functools import partial
from statistics import median

import psutil

import askjury
from testbed.making import make

from .floor import (
    ASKJURY,
    PROGRAMS,
    SCRATCH,
    TEST_PROGRAMS,
    command_seconds,
    compiled,
    print_table,
    race,
    sorted_test,
)

REPEATS = 200
SMALL = SCRATCH / "small.in"
HABITS, GUESS = TEST_PROGRAMS / "habits", SCRATCH / "guess.in"
LANGUAGES = {
    "c": "C",
    "cpp": "C++",
    "py": "Python",
    "java": "Java",
    "js": "JavaScript",
    "rs": "Rust",
    "go": "Go",
}
# By habit: the column's title, and what the message must say.
CAUSES = {
    "no-flush": ("no flush", "The solution does not flush"),
    "reads-all": ("reads to the end", "The solution waits for the end"),
    "skips-space": ("space in `scanf`", "The solution skips the white space"),
    "no-line-end": ("no line end", "The solution leaves out a line end"),
    "interactor": ("interactor's flush", "The interactor, not the solution, does not flush"),
}


def package(name, settings, validator_folder):
    """The same game as a package, with the C interactor."""
    files = {
        "problem.yaml": f"name: Game\nuuid: 0b5e9f0e-8f0f-4c57-9d0c-3f1f6f2f7a11\n{settings}",
        "data/secret/1.in": sorted_test().read_text(),
        "data/secret/1.ans": "",
        "statement/problem.en.tex": "\\problemname{Game}",
        f"{validator_folder}/interactor.c": (TEST_PROGRAMS / "interactor.c").read_text(),
        "submissions/accepted/asker.c": (TEST_PROGRAMS / "asker.c").read_text(),
    }
    return make(SCRATCH / name, files)


def peers():
    legacy = package("legacy", "validation: custom interactive", "output_validators/interactor")
    settings = "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 10.0}"
    current = package("current", settings, "output_validator")
    interactor = shlex.join(map(str, [compiled("interactor"), sorted_test()]))
    # `oj` asks a server for news, unless its cache says that it has just done so.
    news = SCRATCH / "online-judge-tools" / "pypi.json"
    news.parent.mkdir()
    known = {"time": int(time.time()), "version": "0"}
    news.write_text(json.dumps({"online-judge-tools": known, "online-judge-api-client": known}))
    oj = ["env", f"XDG_CACHE_HOME={SCRATCH}", "oj", "t/r", "-c", compiled("asker")]
    quiet = ["--no-test-case-sanity-checks"]  # Or it warns of the long game, and fails.
    runners = {
        ("oj", "online-judge-tools"): ([*oj, f"sh -c '{interactor}; [ $? = 42 ]'"], SCRATCH),
        ("verifyproblem", "problemtools (compiles too)"): (
            ["verifyproblem", legacy, "-p", "submissions", "-t", 10],
            SCRATCH,
        ),
        ("bt", "BAPCtools"): (["bt", "run", "--no-bar", "--no-generate", *quiet], current),
    }
    return {
        title: lambda command=command, cwd=cwd: command_seconds(command, cwd=cwd)
        for (program, title), (command, cwd) in runners.items()
        if shutil.which(program)
    }


def long_game():
    options = [compiled("asker"), "--test", sorted_test(), "--transcripts", SCRATCH]
    problems = {
        "a user's jury function": TEST_PROGRAMS / "median_function.py",
        "a user's `Problem`": PROGRAMS / "median_problem.py",
        "the built-in `median`": "median",
    }
    ways = {
        f"askjury, {title}": partial(command_seconds, [ASKJURY, "judge", problem, *options])
        for title, problem in problems.items()
    }
    race(ways | peers())


def faulty(fault, language="c", **options):
    os.environ["FAULT"] = fault
    source = TEST_PROGRAMS / f"faulty.{language}"
    return askjury.judge("median", source, tests=[SMALL], **options).tests[0]


def typical_seconds(*arguments):
    return f"{median(command_seconds([ASKJURY, *arguments]) for _ in range(21)):.2f} s"


def largest_process_mib(*arguments):
    """The peak of the command's Python processes: the judge, its worker and the jury."""
    peak = 0
    with psutil.Popen([ASKJURY, *map(str, arguments)], stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            try:
                family = [
                    each for each in run.children(recursive=True) if each.name() == run.name()
                ]
                peak = max(peak, *(each.memory_info().rss for each in [run, *family]))
            except psutil.Error:
                pass
            time.sleep(0.005)
    return peak >> 20


@contextmanager
def load():
    spinners = [subprocess.Popen([sys.executable, "-c", "while 1: pass"]) for _ in range(6)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def verdicts(fault, language="c"):
    counts = Counter(faulty(fault, language).verdict for _ in range(REPEATS))
    return ", ".join(f"{count} {verdict}" for verdict, count in counts.items())


def diagnosis_seconds(source, habit, finding):
    """A whole call on one test, once all is built. The solution for a jury's fault is in C."""
    os.environ["HABIT"] = habit
    if habit == "interactor":
        call = partial(askjury.judge, source, HABITS / "habit.c", style="testlib")
    else:
        call = partial(askjury.judge, HABITS / "guess.py", source)
    times = []
    for _ in range(6):
        started = time.perf_counter()
        message = call(tests=[GUESS]).message
        times.append(time.perf_counter() - started)
        assert finding in message, message
    return f"{median(times[1:]):.2f}"


def diagnoses():
    GUESS.write_text("100\n37\n")
    rows = []
    for extension, language in LANGUAGES.items():
        source = HABITS / f"habit.{extension}"
        possible = [habit for habit in CAUSES if habit != "skips-space" or extension[0] == "c"]
        times = {habit: diagnosis_seconds(source, habit, CAUSES[habit][1]) for habit in possible}
        rows.append([language, *(times.get(habit, "") for habit in CAUSES)])
    print_table(["seconds to the diagnosis", *(title for title, _ in CAUSES.values())], rows)


def findings():
    os.environ["FAULT"] = "none"
    small = ["judge", "median", TEST_PROGRAMS / "faulty.c", "--test", SMALL]
    yield "`askjury --help`", typical_seconds("--help")
    yield "one small test in C, from command to verdict", typical_seconds(*small)
    yield "a tiny C program", f"{faulty('none').memory_mib} MiB"
    yield "a C program that holds 100 MiB", f"{faulty('hold-100').memory_mib} MiB"
    long = ["judge", "median", compiled("asker"), "--test", sorted_test()]
    yield "judge or jury in the long game, at most", f"{largest_process_mib(*long)} MiB"
    peaks = []
    for os.environ["FAULT"] in ("endless-line", "endless-spaces", "stderr-flood"):
        peaks.append(largest_process_mib(*small, "--time-limit", 2))
    yield "the same against endless output", f"{max(peaks)} MiB"
    with load():
        yield "an illegal query, then a crash, beside 6 busy processes", verdicts("illegal-crash")
        yield "a right Python solution, beside 6 busy processes", verdicts("none", "py")


if __name__ == "__main__":
    SMALL.write_text("5\n3 5 4 1 2\n")
    long_game()
    print_table(["what", "measured"], list(findings()))
    diagnoses()
