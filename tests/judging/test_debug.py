"""--debug, with real compilers: each bug is named, with its line."""

import json
import re
import resource
import shlex
import shutil

import pytest

import askjury
from testbed.support import askjury as run_askjury
from testbed.support import needs, quick, slow_cases, write
from tests.judging.conftest import PROGRAMS
from tests.test_examples import blocks
from tests.workflows.kinds import KINDS, generator_for, written

pytestmark = needs("cc", "c++")
slow = pytest.mark.slow
BUGGY = PROGRAMS / "buggy.cpp"
ANSWER = "! 3 5 4 1 2"
BUGS = {
    "global": "index out of bounds",
    "heap": "heap-buffer-overflow",
    "stack": "stack-buffer-overflow",
    "overflow": "signed integer overflow",
    "assert": "failed assertion",
    "vector": "failed library check",
    "empty": "failed library check",
    "at": "uncaught exception",
    "zero": "division by zero",
    "abort": "abort",
    "memset": "heap-buffer-overflow",
    "wild": "segmentation fault",
    "huge": "allocation-size-too-big",
    "recursion": "stack-overflow",
    "freed": "heap-use-after-free",
}
OVERFLOWS = f"""#include <stdio.h>
int main(void) {{
    int n;
    scanf("%d", &n);
    n *= 1 << 30;
    puts("{ANSWER}");
}}
"""


def place(label):
    lines = enumerate(BUGGY.read_text().splitlines(), 1)
    (number,) = (number for number, line in lines if line.endswith(f"// {label}"))
    return f"buggy.cpp:{number}"


def lead(test):
    """The kind of error and its place."""
    assert test.verdict == "RE", test.message
    return test.message.split("\n")[0].split(": ")[0].split(", ")[0]


@pytest.fixture
def debug(run_faulty):
    return lambda fault, **options: run_faulty(fault, solution=BUGGY, debug=True, **options)


@pytest.fixture
def judge(tmp_path, small_test):
    def run(name, text, debug=True, **options):
        source = write(tmp_path / "my dir" / name, text)
        return askjury.judge("median", source, tests=[small_test], debug=debug, **options)

    return run


@pytest.fixture
def languages(tmp_path, monkeypatch):
    return lambda text: monkeypatch.setenv(
        "ASKJURY_LANGUAGES", str(write(tmp_path / "languages.toml", text))
    )


@slow_cases("bug", BUGS, quick=["global"])
def test_each_bug_is_named_with_its_line(debug, bug):
    assert lead(debug(bug, memory_limit=32)) == f"{BUGS[bug]} at {place(bug)}"


@slow
@needs("clang++")
def test_the_same_with_clang_from_a_users_own_build_command(debug, languages):
    languages('[cpp]\nbuild = "clang++ -O2 -DONLINE_JUDGE -o {build}/program {source}"')
    found = {bug: lead(debug(bug, memory_limit=32)) for bug in BUGS}
    assert found == {bug: f"{kind} at {place(bug)}" for bug, kind in BUGS.items()}


@slow
@needs("bwrap")
def test_the_same_in_the_sandbox(debug, languages):
    for bug, kind in BUGS.items():
        languages(f'[cpp]\nrun = "env FAULT={bug} {{build}}/program"')
        assert lead(debug("", memory_limit=32, sandbox=True)) == f"{kind} at {place(bug)}"


@slow
def test_the_example_of_the_docs(tmp_path):
    code, command, shown = (blocks("docs/debugging.md", each)[0] for each in ("cpp", "sh", "text"))
    write(tmp_path / "mine.cpp", code)
    assert shown.strip() in run_askjury(*command.split()[1:], cwd=tmp_path).stdout


def test_the_message_follows_the_calls_and_the_memory(debug):
    first, caller, *_ = debug("vector").message.splitlines()
    assert "out-of-bounds index 5, but container only holds 5 elements" in first
    assert caller == f"called from {place('caller')}"
    assert f"the memory was freed at {place('freeing')}" in debug("freed").message


@slow_cases("bug", [quick("heap"), "overflow", "assert"])
def test_a_finding_survives_megabytes_of_prints_and_leaves_them_in_view(debug, bug):
    test = debug(f"{bug} chatty")
    assert lead(test) == f"{BUGS[bug]} at {place(bug)}"
    assert "2999\nunfinished" in test.stderr


def test_a_finding_just_after_a_wrong_answer_does_not_race_with_the_jury(debug):
    for _ in range(3):
        test = debug("heap wrong")
        assert lead(test) == f"heap-buffer-overflow at {place('heap')}"
        assert "\nthe jury had already ruled WA: " in test.message


def test_without_a_finding_the_verdict_is_the_usual_one(debug):
    assert [debug(fault).verdict for fault in ("leak", "none wrong")] == ["AC", "WA"]


def test_half_a_message_before_a_finding_is_not_held_against_it(judge):
    text = OVERFLOWS.replace("int n;", 'int n; printf("! 3 5"); fflush(stdout);')
    assert lead(judge("a.c", text)) == "signed integer overflow at a.c:5"


@slow_cases("name", [quick("it's a: b.c"), "assert.c", pytest.param("BIG.CPP", marks=slow)])
def test_the_file_has_the_name_that_the_user_gave_it(judge, name):
    text = "#include <assert.h>\nint main(void) {\n  assert(1 > 2);\n}\n"
    assert judge(name, text).message.startswith(f"failed assertion at {name}:3: 1 > 2")


def test_a_print_that_looks_like_a_report_is_not_taken_for_one(judge):
    prints = r'fputs("\n\nError: mine\na.c:1:1: runtime error: mine\n", stderr);'
    text = f"#include <assert.h>\n#include <stdio.h>\nint main(void) {{ {prints}\n LAST; }}"
    assert lead(judge("a.c", text, flags="-DLAST=assert(0)")) == "failed assertion at a.c:4"
    assert lead(judge("a.c", text, flags="'-DLAST=return 3'")).startswith("exit code 3")


def test_a_header_of_the_users_is_named_and_so_is_a_copy_in_another_folder(tmp_path, small_test):
    for folder in (tmp_path / "one", tmp_path / "two"):
        write(folder / "lib" / "math.h", "int twice(int n) {\n  return 2 * n;\n}\n")
        source = write(folder / "a.c", '#include "lib/math.h"\nint main(void) { twice(2e9); }\n')
        result = askjury.judge("median", source, tests=[small_test], debug=True)
        assert lead(result) == "signed integer overflow at lib/math.h:2"
        assert result.message.endswith("\ncalled from a.c:2")


def test_a_debug_build_and_a_plain_one_never_stand_in_for_each_other(judge):
    verdicts = [judge("a.c", OVERFLOWS, debug=debug).verdict for debug in (False, True, False)]
    assert verdicts == ["AC", "RE", "AC"]


def test_it_is_local_and_still_the_online_judge(judge):
    text = "#if !defined LOCAL || !defined ONLINE_JUDGE\n#error\n#endif\n" + OVERFLOWS
    assert [judge("a.c", text, debug=debug).verdict for debug in (False, True)] == ["CE", "RE"]


@slow_cases("guard", [quick("#ifndef ONLINE_JUDGE"), "#ifdef LOCAL"])
def test_a_guarded_freopen_stays_out(judge, guard):
    lines = ["#include <stdio.h>", "int main(void) {", guard, 'freopen("out", "w", stdout);']
    text = "\n".join([*lines, "#endif", 'puts("! 3 5 4 1 2"); }'])
    assert judge("a.c", text).verdict == "AC"


def test_flags_can_undo_a_check(judge):
    assert judge("a.c", OVERFLOWS, flags="-fno-sanitize=signed-integer-overflow").verdict == "AC"


def test_the_limits_are_wider(judge):
    spins = judge("a.c", "int main(void) { for (;;); }", time_limit=0.02)
    assert spins.verdict == "TLE" and "time limit of 0.2 s" in spins.message
    grows = judge("a.py", "a = b'x' * (400 << 20)\ninput(); input()", memory_limit=16)
    assert grows.verdict == "MLE" and "memory limit of 320 MiB" in grows.message


def test_a_sanitizer_that_cannot_start_is_the_machines_trouble(tmp_path, small_test):
    def little_address_space():
        resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))

    source = write(tmp_path / "a.c", OVERFLOWS)
    words = ["judge", "median", source, "--test", small_test, "--debug"]
    done = run_askjury(*words, preexec_fn=little_address_space)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "") and "AddressSanitizer cannot run" in line


def test_a_missing_sanitizer_is_no_compile_error(judge, languages):
    languages('[c]\ndebug.flags = "-lasan_that_is_not_installed"')
    with pytest.raises(askjury.InputError, match="cannot be built on this machine"):
        judge("a.c", OVERFLOWS)


JAVA = """public class Solver {
  public static void main(String[] a) {
    boolean local = System.getProperty("LOCAL") != null;
    assert !local : "checked";
    System.out.println("ANSWER");
  }
}"""
RUST = """fn main() {
    let mut n = std::env::args().count() as u8;
    n += 255;
    println!("ANSWER{}", " ".repeat(n.into()));
}"""
OTHERS = {
    "a.py": ("import json\n\njson.loads('x')", "json.decoder.JSONDecodeError at a.py:3", "cc"),
    "b.py": ("import ctypes\nctypes.string_at(0)", "Segmentation fault at b.py:2", "cc"),
    "a.java": (JAVA, "AssertionError at a.java:4", "javac"),
    "b.java": (
        "class B { public static void main(String[] a) {\n java.util.List.of().get(1); } }",
        "IndexOutOfBoundsException at b.java:2",
        "javac",
    ),
    "a.rs": (RUST, "panic at a.rs:3", "rustc"),
    "a_b.go": (
        "package main\nfunc main() {\n var a []int\n a[1] = 1\n}",
        "panic at a_b.go:4",
        "go",
    ),
    "a.js": ("const a = null;\na.b;", "TypeError at a.js:2", "node"),
}


@slow_cases("sandbox", [quick(False), pytest.param(True, marks=[slow, needs("bwrap")])])
@slow_cases(
    "name",
    [pytest.param(name, marks=needs(tool)) for name, (*_, tool) in OTHERS.items()],
    quick=["a.py"],
)
def test_other_languages_have_checks_of_their_own(judge, name, sandbox):
    text, expected, _ = OTHERS[name]
    assert lead(judge(name, text.replace("ANSWER", ANSWER), sandbox=sandbox)).endswith(expected)


def test_pythons_warnings_are_shown_and_do_no_harm(judge):
    text = f"import sys\nassert sys.flags.dev_mode\nopen(__file__)\n'\\d'\nprint('{ANSWER}')"
    assert judge("a.py", text).verdict == "AC"


def test_an_exception_after_a_rejection_does_not_hide_it(judge):
    assert judge("a.py", "print('! 1 2 3 4 5', flush=True)\n1 / 0").verdict == "WA"


def test_a_users_language_has_checks_only_if_it_names_some(judge, languages):
    table, text = '[shell]\nextensions = [".sh"]\nrun = "sh {source}"\n', 'echo "$A$UNSET"'
    languages(table)
    with pytest.raises(askjury.InputError, match=r"has no \[shell.debug\]"):
        judge("a.sh", text)
    languages(f'{table}debug.environment = ["A={ANSWER}"]')
    assert judge("a.sh", text).verdict == "AC"
    languages(f'{table}debug = {{environment = ["A={ANSWER}"], run_flags = "-u"}}')
    assert judge("a.sh", text).verdict == "RE"


@slow_cases(
    "line", [quick("debug = 1"), "debug.flag = ''", "debug.environment = ['a b']", "flags_at = 'x'"]
)
def test_a_bad_table_of_checks_gets_one_line(judge, languages, line):
    languages(f"[c]\n{line}")
    with pytest.raises(askjury.InputError, match=r"languages\.toml: \[c"):
        judge("a.c", OVERFLOWS)


@slow_cases("solution", [quick(["true"]), shutil.which("true")])
@slow_cases("option", [quick({"debug": True}), {"flags": "-g"}, {"with_files": [BUGGY]}])
def test_a_finished_program_has_nothing_to_build(solution, option):
    with pytest.raises(askjury.InputError, match="there is nothing to build"):
        askjury.judge("median", solution, **option)


def test_a_crash_suggests_it_and_the_command_to_play_again_keeps_it(tmp_path, small_test):
    write(tmp_path / "a.c", '#include "where.h"\nint main(void) { return *(volatile int*)AT; }')
    write(tmp_path / "in c" / "where.h", "#define AT (FAR + 8)")
    words = ["judge", "median", "a.c", "--test", small_test, "--with", "in c/where.h"]
    words += ["--flags", "-DFAR='(1 << 12)' -w"]
    assert "Add --debug" in run_askjury(*words, cwd=tmp_path).stdout
    shown = run_askjury(*words, "--debug", cwd=tmp_path).stdout
    assert "segmentation fault at a.c:2" in shown and "Add --debug" not in shown
    (again,) = (line for line in shown.splitlines() if line.startswith("  askjury judge"))
    assert "at a.c:2" in run_askjury(*shlex.split(again)[1:], cwd=tmp_path).stdout


SEARCH = """#include <stdio.h>
int main(void) {
    int low = 1, high, seen[2];
    char reply[9];
    scanf("%d", &high);
    seen[high > 0 ? 2 : 0] = 1;
    while (low < high) {
        int middle = low + (high - low) / 2;
        printf("? %d\\n", middle), fflush(stdout), scanf("%8s", reply);
        if (*reply == 'y') high = middle; else low = middle + 1;
    }
    printf("! %d\\n", low);
}
"""


@pytest.mark.parametrize(
    "kind", [kind if kind == "function" else pytest.param(kind, marks=slow) for kind in KINDS]
)
def test_judge_and_stress_find_the_line_on_every_kind_of_problem(tmp_path, kind):
    problem = [*written(kind, tmp_path), write(tmp_path / "a.c", SEARCH), "--debug", "--json"]
    line = "(pass 1: )?index out of bounds at a.c:6"
    if kind != "bare-codejam":  # Its tests are numbers, and not files.
        judged = run_askjury("judge", *problem, "--test", "1.in", cwd=tmp_path)
        assert re.match(line, json.loads(judged.stdout)["message"])
    found = run_askjury("stress", *problem, *generator_for(kind), cwd=tmp_path)
    failure = json.loads(found.stdout)["failure"]
    assert re.match(line, failure["message"])


def test_the_jury_is_built_as_ever(tmp_path):
    check = "#if defined LOCAL || defined MINE\n#error\n#endif\nint main(void) { return 42; }"
    jury, test = write(tmp_path / "jury.c", check), write(tmp_path / "1.in", "")
    solution = write(tmp_path / "a.c", "int main(void) { return MINE - LOCAL; }")
    result = askjury.judge(jury, solution, style="icpc", tests=[test], debug=True, flags="-DMINE")
    assert result.verdict == "AC", result.message
