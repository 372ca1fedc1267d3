"""Olympiad tasks, on real FIFOs. In each, a solution is to double the number that it is told."""

import json
import shutil

import pytest

import askjury
from askjury.sources.opening import open_source
from askjury.workflows.verify import verify
from testbed import support
from testbed.making import from_windows, make
from testbed.support import needs, quick, slow_cases, write

slow = pytest.mark.slow
LIMITS = "name: twice\ntime_limit: 5\nmemory_limit: 128\n"
OPENS = 'open(sys.argv[n + 1], "w", 1), open(sys.argv[n])'
MANAGER = f"""#!/usr/bin/python3
import sys
lines = [({OPENS}) for n in range(1, len(sys.argv) - 1, 2)]
value, right = int(input()), True
for tell, hear in lines:
    print(value, file=tell)
    value *= 2
    right &= hear.readline().strip() == str(value)
print(right * (0.5 if value == 14 else 1))
print("translate:success" if right else "translate:wrong", file=sys.stderr)
"""
BACKWARDS = MANAGER.replace(OPENS, '*[open(sys.argv[n]), open(sys.argv[n + 1], "w", 1)][::-1],')
TASK = {"task.yaml": LIMITS, "check/manager": MANAGER, "input/input0.txt": "3\n"}
RIGHT = "print(2 * int(input()))"
FIFOS = {"task.yaml": LIMITS + "user_io: fifo_io\n"}
OPENING = 'import sys; sys.stdin, sys.stdout = open(sys.argv[1]), open(sys.argv[2], "w")\n'
STUB = "import twice\nprint(twice.twice(int(input())), flush=True)\n"
FUNCTION = "def twice(x): return 2 * x\n"
NOISY = "import os; os.write(1, b'debug')\n" + FUNCTION
BATCH = {
    "task.yaml": LIMITS + "infile: ''\noutfile: ''\n",
    "check/manager": None,
    "sol/grader.py": STUB,
    "output/output0.txt": " 6 \n\n",
}
FILES = 'import sys; sys.stdin, sys.stdout = open("input.txt"), open("output.txt", "w")\n'
NAMED_FILES = BATCH | {"task.yaml": LIMITS, "sol/grader.py": FILES + STUB}
LATE = "import signal; signal.signal(signal.SIGPIPE, signal.SIG_DFL); print(file=tell)"
TWO = {"task.yaml": LIMITS + "num_processes: 2\n"}


@pytest.fixture
def task(tmp_path):
    def made(changes, base=TASK):
        return make(tmp_path / "a task", base | changes)

    return made


@pytest.fixture
def judge(task, tmp_path):
    def run(changes, solution, base=TASK, name="mine.py", **options):
        return askjury.judge(task(changes, base), write(tmp_path / name, solution), **options)

    return run


GAMES = {
    "right": ({}, RIGHT, "AC", ""),
    "wrong": ({}, "input(); print(5)", "WA", "wrong answer"),
    "rejected, then crashes": ({}, "input(); print(5, flush=True); input()", "WA", ""),
    "crashes before it reads": ({}, "1 / 0", "RE", "exit code 1"),
    "crashes when accepted": ({}, f"{RIGHT}; input()", "RE", "exit code 1"),
    "closes its output and reads": ({}, "import os; input(); os.close(1); input()", "WA", ""),
    "no flush": ({}, "import os; print(2 * int(input())); os.read(0, 1)", "ILE", "deadlock"),
    "memory": ({}, "x = b'1' * (200 << 20)", "MLE", ""),
    "manager crashes": ({"check/manager": MANAGER + "1 / 0"}, f"{RIGHT}; input()", "JE", "Zero"),
    "manager never opens": ({"check/manager": "#!/bin/sh\necho 1"}, RIGHT, "JE", "deadlock"),
    "manager opens backwards": ({"check/manager": BACKWARDS}, RIGHT, "JE", "deadlock"),
    "no outcome": ({"check/manager": MANAGER.replace("(right *", "('ok', ")}, RIGHT, "JE", "ok"),
    "outcome over 1": ({"check/manager": MANAGER.replace("(right *", "(7 *")}, RIGHT, "JE", "`7`"),
    "outcome below 0": ({"check/manager": MANAGER.replace("(right", "(-1")}, RIGHT, "JE", "`-1`"),
    "manager quits": (
        FIFOS | {"check/manager": MANAGER.replace("value, right", "exit()\n_")},
        OPENING + RIGHT,
        "JE",
        "printed nothing",
    ),
    "two processes": (TWO, f"import sys; assert sys.argv[1] in '01'; {RIGHT}", "AC", ""),
    "the second crashes": (TWO, f"import sys; assert sys.argv[1] == '0'; {RIGHT}", "RE", ""),
    "stub": ({"sol/stub.py": OPENING + STUB}, NOISY, "AC", ""),
    "stub's order": (
        {"sol/stub.py": OPENING + STUB, "check/manager": BACKWARDS},
        FUNCTION,
        "JE",
        "deadlock",
    ),
    "FIFOs the other way round": (
        FIFOS | {"check/manager": MANAGER.replace("n + 1]", "n+0]").replace("[n]", "[n + 1]")},
        OPENING.replace("[1]", "[-1]").replace("[2]", "[1]") + RIGHT,
        "AC",
        "",
    ),
    "FIFOs opened both ways": (
        FIFOS,
        "import os, sys; i, o = (os.open(f, os.O_RDWR) for f in sys.argv[1:])\n"
        "os.write(o, b'%d\\n' % (2 * int(os.read(i, 9)))); import time; time.sleep(0.3)",
        "AC",
        "",
    ),
    "never opens": (FIFOS, "pass", "ILE", "deadlock"),
    "opens backwards": (FIFOS, "import sys; open(sys.argv[2], 'w')", "ILE", "deadlock"),
    "no flush on a FIFO": (FIFOS, f"{OPENING}{RIGHT}; sys.stdin.read()", "ILE", "deadlock"),
    "manager writes to one that has gone": (
        FIFOS | {"check/manager": MANAGER + "hear.read(); import time; time.sleep(0.3)\n" + LATE},
        OPENING + RIGHT,
        "JE",
        "must ignore that signal",
    ),
    "crashes on a FIFO": (FIFOS, f"{OPENING}input(); 1 / 0", "RE", "exit code 1"),
}


@slow_cases("name", GAMES, quick=["right"])
def test_a_game_has_the_same_verdict_whether_or_not_it_is_heard(judge, tmp_path, name):
    changes, solution, verdict, said = GAMES[name]
    for transcripts in (None, tmp_path / "heard"):
        result = judge(changes, solution, transcripts=transcripts)
        assert (result.verdict, said in result.message) == (verdict, True), result.message
        assert result.score == {"AC": 100, "JE": None}.get(verdict, 0)


def test_a_transcript_shows_each_process_as_a_run(judge, tmp_path):
    judge(TWO, RIGHT, transcripts=tmp_path)
    assert (tmp_path / "000.interaction").read_text() == "<3\n>6\n---\n<6\n>12\n"


@slow
def test_the_processes_share_the_time_limit_and_not_the_memory_limit(judge):
    hoards = f"x = b'1' * (80 << 20); {RIGHT}; import time; time.sleep(0.2)"
    assert judge(TWO, hoards).verdict == "AC"
    spins = f"import time\nwhile time.process_time() < 0.3: pass\n{RIGHT}"
    assert judge(TWO, spins, time_limit=0.5).verdict == "TLE"


@slow
def test_a_manager_that_hangs_is_at_fault(judge):
    hangs = {"check/manager": MANAGER.replace("value, right", "__import__('time').sleep(99)\n_")}
    result = judge(hangs, RIGHT, jury_time_limit=0.3)
    assert (result.verdict, "hung" in result.message) == ("JE", True)


@slow_cases(
    ("changes", "solution", "verdict"),
    [
        quick(BATCH, FUNCTION, "AC"),
        (BATCH, "def twice(x): return '6 0'", "WA"),
        (BATCH, "def twice(x): return 1 / 0", "RE"),
        (BATCH, "def twice(x) return", "CE"),
        (NAMED_FILES, NOISY, "AC"),
        (NAMED_FILES, "exit()", "WA"),
        (BATCH | {"check/checker.py": "exit(1)"}, FUNCTION, "JE"),
    ],
)
def test_a_grader_calls_the_solution(judge, changes, solution, verdict):
    assert judge(changes, solution).verdict == verdict


@slow
@needs("c++")
def test_a_grader_in_cpp_has_its_header_and_eval(judge):
    grader = """#include <cstdio>
#include "twice.h"
int main() { int x; scanf("%d", &x); printf("%d", EVAL * twice(x)); }"""
    changes = BATCH | {"sol/grader.cpp": grader, "sol/twice.h": "int twice(int);"}
    solution = '#include "twice.h"\nint twice(int x) { return 2 * x; }'
    assert judge(changes, solution, name="grader.cc").verdict == "AC"


@slow_cases(
    ("suffix", "solution"),
    [quick("py", FUNCTION), pytest.param("cpp", "int twice;", marks=[slow, needs("c++")])],
)
def test_a_grader_that_does_not_compile_is_not_the_solutions_fault(judge, suffix, solution):
    with pytest.raises(askjury.JuryError, match=f"sol/grader.{suffix}: it does not compile"):
        judge(BATCH | {f"sol/grader.{suffix}": "oops("}, solution, name=f"mine.{suffix}")


@slow
@needs("javac")
def test_a_grader_in_java_may_have_a_bom_and_errors_name_the_users_file(judge):
    main = "public static void main(String[] a) { System.out.println(twice.twice(3)); }"
    changes = BATCH | {"sol/grader.java": f"\ufeffpublic class grader {{ {main} }}\r\n"}
    solution = "public class twice { static int twice(int x) { return 2 * x; } }"
    assert judge(changes, solution, name="Mine.java", memory_limit=512).verdict == "AC"
    assert judge(changes, "class", name="Mine.java").message.startswith("Mine.java does not")


@slow
@needs("bwrap")
@pytest.mark.parametrize(
    ("changes", "solution", "verdict"),
    [
        (TWO, RIGHT, "AC"),
        ({"sol/stub.py": OPENING + STUB}, FUNCTION, "AC"),
        (NAMED_FILES, FUNCTION, "AC"),
        GAMES["no flush"][:3],
        GAMES["no flush on a FIFO"][:3],
        GAMES["opens backwards"][:3],
    ],
)
def test_the_sandbox_hides_the_task_and_keeps_the_verdict(
    judge, tmp_path, changes, solution, verdict
):
    blind = f"import os; assert not os.path.exists({str(tmp_path / 'a task')!r})\n"
    result = judge(changes, blind + solution, sandbox=True)
    assert (result.verdict, "deadlock" in result.message) == (verdict, verdict == "ILE")


def scored(kind, parameters):
    return {
        "task.yaml": f"{LIMITS}n_input: 3\nscore_type: {kind}\nscore_type_parameters: {parameters}"
    }


@slow_cases(
    ("changes", "score"),
    [
        quick({"gen/GEN": "#ST: 40\n3 # one\n\n#ST: 60\n#COPY: x\n7"}, 70),
        ({"gen/GEN": "#ST: 40\n#STDEP: b\n3\n#ST: 60\n#STNAME: b\n7\n7"}, 50),
        ({"task.yaml": LIMITS + "total_value: 30"}, 20),
        (scored("Sum", 10), 20),
        (scored("GroupMul", "[[20, 1], [80, 2]]"), 40),
        (scored("GroupMin", "[[20, '000|002'], [80, '000']]"), 90),
    ],
)
def test_outcomes_of_one_and_two_halves_are_scored(judge, changes, score):
    inputs = {"input/input1.txt": "7", "input/input2.txt": "7"}
    assert judge(changes | inputs, RIGHT).score == score


def test_points_that_cms_would_ignore_get_a_warning(task):
    changes = {"task.yaml": LIMITS + "score_type: Sum\nscore_type_parameters: 5"}
    with open_source(task(changes)) as source:
        assert ["lacks n_input" in each for each in source.unjudged()] == [True]


AUTHORED = BATCH | {
    "input/input0.txt": None,
    "output/output0.txt": "stale",
    "gen/GEN": "#ST: 40\n#STNAME: small\n#COPY: one.txt\n#ST: 60\n#STNAME: large\n50\n",
    "one.txt": "1",
    "gen/generator.py": "import sys; open('litter', 'w'); print(sys.argv[1])",
    "gen/validator.py": "import sys; assert int(open(sys.argv[1]).read()) < 10 ** int(sys.argv[2])",
    "sol/solution.py": FUNCTION,
    "sol/two.py": "# @check-accepted: small\n# @check-wrong-answer: l*\ndef twice(x): return 2",
    "sol/vain.py": "# @check-accepted: *\ndef twice(x): return 2",
}


def verified(folder):
    with open_source(folder) as source:
        found = verify(source)
    return list(found.faults), [(each.ok, each.score) for each in found.submissions]


@slow
def test_tests_are_made_from_sources_outside_the_task_and_follow_the_generator(task):
    folder = task(AUTHORED)
    before = sorted(folder.rglob("*"))
    assert verified(folder) == ([], [(True, 100), (False, 40), (True, 40)])
    assert sorted(folder.rglob("*")) == before
    write(folder / "gen/generator.py", "print(100)")
    with open_source(folder) as source:
        assert source.tests["001"].answer.read_text() == "200\n"
        assert ["test 001" in fault for fault in source.faults()] == [True]


def test_a_grader_that_misses_the_output_file_does_not_accept_everything(judge):
    assert "`outfile:" in judge(NAMED_FILES, "exit()").message
    with pytest.raises(askjury.JuryError, match=r"nothing was written to output\.txt"):
        judge(AUTHORED | {"task.yaml": LIMITS, "sol/grader.py": "print(6)"}, FUNCTION)


TPS = {
    "problem.json": json.dumps(
        {
            "name": "twice",
            "type": "Communication",
            "time_limit": 5,
            "memory_limit": 128,
        },
        indent="\t",
    ),
    "subtasks.json": json.dumps(
        {"subtasks": {"few": {"index": 0, "score": 40}, "all": {"index": 1, "score": 60}}}
    ),
    "solutions.json": json.dumps(
        {
            "model.py": {"verdict": "model_solution"},
            "six.py": {"verdict": "incorrect", "except": {"few": "correct"}},
            "near.py": {"verdict": "partially_correct"},
            "vain.py": {"verdict": "correct"},
        }
    ),
    "gen/data": "@testset s\nmanual a.in\n@subtask few\n@include s\n@subtask all\n@include s\ng 5",
    "gen/manual/a.in": "3\n",
    "gen/input.header": "header\n",
    "gen/g.py": "import sys; print(sys.argv[1])",
    "grader/py/grader.py": OPENING + STUB,
    "grader/manager.py": f"import sys\nn = 1\ntell, hear = {OPENS}\nassert input() == 'header'\n"
    "print(input(), file=tell); print(hear.readline())",
    "checker/checker.py": "import sys; a, b = (int(open(f).read()) for f in sys.argv[2:])\n"
    "print({0: 1, 1: 0.25}.get(b - a, 0))",
    "solution/model.py": FUNCTION,
    "solution/six.py": "def twice(x): return 6",
    "solution/near.py": "def twice(x): return 2 * x + 1",
    "solution/vain.py": "def twice(x): return 2 * x + 1",
}


@slow
def test_a_tps_task_is_generated_and_its_labels_are_checked(task):
    assert verified(task({}, TPS)) == ([], [(True, 100), (False, 25), (True, 40), (True, 25)])


@slow
def test_a_generator_is_found_by_its_whole_name(judge):
    data = "@subtask few\ng.py 1\n@subtask all\ng.v2 2"
    changes = {"gen/data": data, "gen/g.cpp": "", "gen/g.v2.py": TPS["gen/g.py"]}
    assert judge(changes, FUNCTION, TPS).score == 100


@slow
def test_a_tps_task_calls_its_solution_as_its_own_script_does(judge):
    changes = {
        "scripts/templates/run.judge.communication.sh": 'manager_args+=("${manager_log}")\n'
        'bash "${sandbox}/exec.sh" "$i" < "${pipe_mgr2sol[$i]}" > "${pipe_sol2mgr[$i]}" &',
        "grader/py/grader.py": "import sys; assert sys.argv[1:] == ['0']\n" + STUB,
        "grader/manager.py": TPS["grader/manager.py"] + "\nopen(sys.argv[3], 'w')",
        "tests/mapping": "few a\nall a\n",
        "tests/a.in": "header\n4\n",
        "tests/a.out": "7\n",
    }
    assert judge(changes, FUNCTION, TPS).score == 25


@slow
@pytest.mark.parametrize("base", [TASK | AUTHORED, TPS])
def test_a_zip_from_windows_is_the_same_task(tmp_path, base):
    files = from_windows({name: text for name, text in base.items() if text is not None})
    archive = shutil.make_archive(tmp_path / "z", "zip", make(tmp_path / "t", files))
    assert askjury.judge(archive, write(tmp_path / "mine.py", FUNCTION)).score == 100


@slow_cases(
    ("base", "changes", "said"),
    [
        quick(TASK, {"task.yaml": LIMITS + "n_input: 2"}, "input1.txt: no such file"),
        (TASK, {"input/input2.txt": "1"}, "input1.txt: no such file"),
        (TASK, {"task.yaml": LIMITS + "n_input: 2", "gen/GEN": "1"}, "GEN lists 1 tests"),
        (TASK, {"task.yaml": "name: x"}, "time_limit.* is missing"),
        (TASK, {"task.yaml": LIMITS + "output_only: true"}, "not supported"),
        (TASK, {"task.yaml": LIMITS + "num_processes: 1000"}, "at most 64"),
        (TASK, {"task.yaml": LIMITS + "infile: ../x"}, "name of a file"),
        (TASK, scored("GroupThreshold", "[]"), "must be Sum or"),
        (TASK, scored("GroupMin", "[[100, 4]]"), "do not exist"),
        (TASK, scored("GroupMin", "[[100, -1]]"), "by count, pattern or list"),
        (TASK, scored("GroupMin", "[[100, 0.0]]"), "by count, pattern or list"),
        (TASK, {"gen/GEN": "1\n2\0"}, "GEN, line 2: .* NUL"),
        (TPS, {"gen/data": "@subtask few\ng \0"}, "data, line 2: .* NUL"),
        (TASK, {"check/manager": None}, "only interactive"),
        (TASK, {"check/controller.cpp": ""}, "controller.cpp: "),
        (TASK, {"gen/cases.gen": "1"}, "cases.gen, line 1"),
        (TASK, {"gen/GEN": "1\n#ST: 5\n2"}, "GEN, line 2"),
        (TASK, {"gen/GEN": "1\n2"}, "so is generator"),
        (TASK, {"sol/stub.cpp": ""}, "no stub in python"),
        (TASK, BATCH | {"output/output0.txt": None}, "no model solution"),
        (TPS, {"problem.json": "{"}, "problem.json, line 1"),
        (TPS, {"problem.json": '{"type": "TwoSteps"}'}, "must be Batch or"),
        (TPS, {"gen/data": "@subtask few\ng 1"}, "all.* has no tests"),
        (TPS, {"gen/data": "@subtask few\n@include x"}, "data, line 2"),
        (TPS, {"tests/mapping": "few a\nall a"}, "a.in: no such file"),
    ],
)
def test_a_broken_task_is_refused_with_the_file_and_the_cause(judge, base, changes, said):
    with pytest.raises(askjury.InputError, match=said):
        judge(changes, RIGHT, base)


@slow
def test_a_person_plays_and_a_game_is_watched(task, tmp_path):
    folder = task({})
    assert "AC" in support.askjury("play", folder, input="6\n").stdout
    solution = write(tmp_path / "mine.py", "print(input() * 4)")
    assert support.askjury("judge", folder, solution, "--watch").stdout.count("3333") == 2
    refused = support.askjury("play", task(TWO))
    assert (refused.returncode, "by hand" in refused.stderr) == (2, True)


@slow
def test_a_grader_is_stressed_against_the_model_and_cannot_be_profiled(task, tmp_path):
    folder, generator = task(AUTHORED), write(tmp_path / "g.py", "print(4)")
    given = folder, folder / "sol/two.py", "--generator", generator
    assert support.askjury("stress", *given, cwd=tmp_path).returncode == 1
    assert [each.read_text() for each in tmp_path.glob("failures/*.interaction")] == ["<4\n>2\n"]
    refused = support.askjury("profile", *given)
    assert (refused.returncode, "cannot be counted" in refused.stderr) == (2, True)


@slow
def test_a_binary_test_keeps_its_bytes(judge):
    grader = "import sys, twice; print(twice.twice(len(sys.stdin.buffer.read())))"
    changes = AUTHORED | {"sol/grader.py": grader, "gen/GEN": "#COPY: one.txt", "one.txt": "\r\n\0"}
    assert judge(changes, "def twice(x): return 6").verdict == "AC"
