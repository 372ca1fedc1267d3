"""--with and --flags, with real compilers."""

import pytest

import askjury
from testbed.making import make
from testbed.support import needs, quick, slow_cases, write
from tests.workflows.kinds import ICPC

pytestmark = needs("cc", "c++")
slow = pytest.mark.slow
ANSWER = "! 3 5 4 1 2"
GRADER_C = '#include <stdio.h>\n#include "task.h"\nint main(void) { puts(solve()); }'
TASK_H = "const char* solve(void);"
SOLUTION_C = f'#include "task.h"\nconst char* solve(void) {{ return "{ANSWER}"; }}'
SOLUTION_PY = f"def solve():\n    return '{ANSWER}'"
# The solution comes first.
PROGRAMS = {
    "c": {"mine.c": SOLUTION_C, "g/grader.c": GRADER_C, "h/task.h": TASK_H},
    "cpp": {"mine.CPP": SOLUTION_C, "g/grader.cpp": GRADER_C, "h/task.h": TASK_H},
    "c under cpp": {"mine.c": SOLUTION_C, "g/grader.cpp": GRADER_C, "h/task.h": TASK_H},
    "included solution": {
        "mine.c": SOLUTION_C,
        "grader.c": '#include "mine.c"\n' + GRADER_C,
        "task.h": TASK_H,
    },
    "included stub": {
        "mine.c": '#include "stub.c"\n' + GRADER_C,
        "g/stub.c": SOLUTION_C,
        "task.h": TASK_H,
    },
    "python": {"mine.py": SOLUTION_PY, "g/run.py": "import sys, mine\nprint(mine.solve())"},
    "python by the task's name": {
        "my try.py": f"import tools\n{SOLUTION_PY}",
        "g/grader.py": "import tools\nfrom task import solve\nprint(solve())",
        "g/tools.py": "",
    },
    "python stub": {"mine.py": "from stub import solve\nprint(solve())", "g/stub.py": SOLUTION_PY},
    "java": {
        "mine.java": f'public class Task {{ static String solve() {{ return "{ANSWER}"; }}'
        " public static void main(String[] a) {} }",
        "g/grader.java": "class grader {"
        " public static void main(String[] a) { System.out.println(Task.solve()); } }",
    },
    "rust": {
        "mine.rs": f'pub fn solve() -> &\'static str {{ "{ANSWER}" }}',
        "g/grader.rs": 'mod mine;\nfn main() { println!("{}", mine::solve()); }',
    },
    "go": {
        "my_test.go": f'package main\nfunc solve() string {{ return "{ANSWER}" }}',
        "g/grader.go": 'package main\nimport "fmt"\nfunc main() { fmt.Println(solve()) }',
    },
    "javascript": {
        "mine.js": f'exports.solve = () => "{ANSWER}";',
        "g/grader.js": 'console.log(require("./mine").solve());',
    },
}
MARKS = {
    "java": [slow, needs("javac")],
    "rust": [slow, needs("rustc")],
    "go": [slow, needs("go")],
    "javascript": [needs("node")],
}


@pytest.fixture
def judge(tmp_path, monkeypatch):
    """The first file is the solution, and the others go with it."""
    monkeypatch.chdir(write(tmp_path / "a b" / "1.in", "5\n3 5 4 1 2\n").parent)

    def run(files, **options):
        solution, *others = (write(tmp_path / "a b" / name, text) for name, text in files.items())
        options.setdefault("with_files", others)
        return askjury.judge("median", solution, tests=["1.in"], **options)

    return run


@slow_cases("sandbox", [quick(False), pytest.param(True, marks=needs("bwrap"))])
@slow_cases("kind", [pytest.param(k, marks=MARKS.get(k, ())) for k in PROGRAMS], quick=["c"])
def test_a_solution_is_built_with_its_grader(judge, kind, sandbox):
    result = judge(PROGRAMS[kind], sandbox=sandbox)
    assert result.verdict == "AC", result


def test_a_header_beside_them_is_found_and_a_change_to_any_file_is_noticed(judge):
    files = {"mine.c": '#include "a.h"\nconst char* solve(void) { return TEXT; }'}
    files |= {"g/grader.c": GRADER_C, "g/task.h": TASK_H, "a.h": '#include "b.h"'}
    files |= {"b.h": f'#define TEXT "{ANSWER}"'}
    changes = [{}, {"b.h": '#define TEXT "! 1 2 3 4 5"'}, {"g/task.h": "?"}, {"g/grader.c": "?"}]
    verdicts = [judge(files | each, with_files="g/grader.c").verdict for each in changes]
    assert verdicts == ["AC", "WA", "CE", "CE"]


def test_a_module_beside_them_is_found_but_never_judged_in_place_of_the_solution(judge):
    files = {"new.py": f"import tools\n{SOLUTION_PY}", "task.py": "1 / 0", "tools.py": ""}
    files |= {"grader.py": "import task\nprint(task.solve())"}
    assert judge(files, with_files=["grader.py"]).verdict == "AC"


def test_a_stub_named_grader_keeps_its_own_modules(judge):
    files = {"mine.py": "import grader\nprint(grader.solve())", "tools.py": SOLUTION_PY}
    files |= {"grader.py": "from tools import solve"}
    assert judge(files, with_files=["grader.py"]).verdict == "AC"


def test_a_syntax_error_under_a_python_grader_is_a_compile_error(judge):
    assert judge(PROGRAMS["python"] | {"mine.py": "def"}).verdict == "CE"


@slow_cases("sandbox", [quick(False), pytest.param(True, marks=needs("bwrap"))])
def test_a_finding_names_the_files_as_the_user_does(judge, sandbox):
    crashing = {"mine.c": "#include <stdlib.h>\nconst char* solve(void) { abort(); }"}
    message = judge(PROGRAMS["c"] | crashing, debug=True, sandbox=sandbox).message
    assert message.startswith("abort at mine.c:2") and message.endswith("called from grader.c:3")
    raising = {"my try.py": "def solve():\n    1 / 0"}
    files = PROGRAMS["python by the task's name"] | raising
    message = judge(files, debug=True, sandbox=sandbox).message
    assert message.startswith("ZeroDivisionError at my try.py:2")


def test_it_adds_to_the_grader_of_a_package(tmp_path):
    grader = '#include <stdio.h>\nint solve(void);\nint main(void) { printf("! %d\\n", solve()); }'
    package = make(tmp_path / "package", ICPC | {"include/c/grader.c": grader})
    solution = write(tmp_path / "a.c", '#include "b.h"\nint solve(void) { return THREE + ZERO; }')
    header = write(tmp_path / "far" / "b.h", "#define THREE 3")
    result = askjury.judge(package, solution, with_files=[header], flags="-DZERO=0", debug=True)
    assert result.verdict == "AC", result.message


@slow_cases(
    ("files", "options", "cause"),
    [
        quick({}, {"with_files": ["none.h"]}, "--with none.h: no such file"),
        ({}, {"with_files": ["."]}, "not a file"),
        ({"x/a.h": "1", "y/a.h": "2"}, {}, "named a.h too"),
        ({"grader.py": ""}, {}, "it is in python, and the solution in c"),
        ({}, {"flags": "-DA='b"}, "no closing quotation"),
        ({}, {"flags": ["-g"]}, "one text"),
    ],
)
def test_bad_input_gets_one_line(judge, files, options, cause):
    with pytest.raises(askjury.InputError, match=cause):
        judge({"mine.c": ""} | files, **options)


def test_flags_hold_for_one_run_and_their_paths_start_in_the_current_folder(judge):
    text = '#include <stdio.h>\n#include <a.h>\nint main(void) { puts(START " " END); }'
    files = {"src/mine.c": text, "inc/a.h": '#define START "! 3 5 4"'}
    tries = ["""-Iinc -DEND='"1 2"'""", """-I inc -DEND='"2 1"'""", ""]
    assert [judge(files, with_files=[], flags=each).verdict for each in tries] == ["AC", "WA", "CE"]


def test_an_interpreter_gets_the_flags_itself(judge):
    files = {"a.py": f"assert False\nprint('{ANSWER}')"}
    assert [judge(files, flags=each).verdict for each in ("-O", "")] == ["AC", "RE"]


@slow
@needs("go")
def test_go_gets_them_before_its_source(judge):
    text = 'package main\nimport "fmt"\nvar a string\nfunc main() { fmt.Println(a) }'
    assert judge({"a.go": text}, flags=f"""-ldflags "-X 'main.a={ANSWER}'" """).verdict == "AC"


def test_a_language_with_no_place_for_flags_says_so(judge, tmp_path, monkeypatch):
    table = write(tmp_path / "languages.toml", '[sh]\nextensions = [".sh"]\nrun = "sh {source}"')
    monkeypatch.setenv("ASKJURY_LANGUAGES", str(table))
    with pytest.raises(askjury.InputError, match=r"\[sh\] has no build command"):
        judge({"a.sh": ""}, flags="-x")
