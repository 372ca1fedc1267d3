"""Interactors from elsewhere, on direct pipes and with the dialogue recorded."""

import json
from textwrap import dedent

import pytest

import askjury
from askjury import InputError, JuryError
from testbed import support
from testbed.support import needs, quick, slow_cases, write

# The jury says `go`, and wants to hear the number in its input.
GUESS = (
    'echo go; read -r word; [ "$word" = "$(cat "$1")" ] && exit 42; echo "not $word" >&2; exit 43'
)
RIGHT = "read -r go; echo 7"


@pytest.fixture
def script(tmp_path):
    def make(name, text):
        python = name.endswith(".py")
        path = write(
            tmp_path / "a folder" / name, dedent(text) if python else f"#!/bin/sh\n{text}\n"
        )
        path.chmod(0o755)
        return path

    return make


@pytest.fixture
def direct(script, tmp_path):
    def run(jury, solution=RIGHT, style="icpc", name="jury", **options):
        if style != "codejam":
            options.setdefault("tests", [write(tmp_path / "seven.in", "7\n")])
        command = ["sh", "-c", solution] if isinstance(solution, str) else solution
        options.setdefault("time_limit", 0.3)
        return askjury.judge(script(name, jury), command, style=style, **options)

    return run


@pytest.fixture(params=["direct", pytest.param("recorded", marks=pytest.mark.slow)])
def play(request, direct, tmp_path):
    transcripts = tmp_path / "games" if request.param == "recorded" else None
    return lambda *arguments, **options: direct(*arguments, transcripts=transcripts, **options)


@slow_cases(
    ("solution", "verdict", "message"),
    [
        quick(RIGHT, "AC", ""),
        ("read -r go; echo 8", "WA", "not 8"),
        ("read -r go; echo 8; kill -SEGV $$", "WA", "not 8"),
        ("read -r go; echo 8; while :; do :; done", "WA", "not 8"),
        ("read -r go; kill -SEGV $$", "RE", "SIGSEGV"),
        (f"{RIGHT}; exit 3", "RE", "exit code 3"),
        (f"{RIGHT}; while :; do :; done", "TLE", "over the time limit"),
        ("read -r go; read -r more", "ILE", "deadlock: both sides wait\nNo experiment shows"),
        ("exec sleep 100", "ILE", "sleeps"),
    ],
)
def test_a_solution_gets_the_same_diagnosis_as_under_a_referee(play, solution, verdict, message):
    result = play(GUESS, solution, time_limit=0.1)
    assert result.verdict == verdict
    assert message in result.message


def test_a_slow_rejection_still_comes_before_the_crash_that_followed_the_wrong_answer(play):
    result = play("read -r word; sleep 0.3; exit 43", "echo 8; exit 1")
    assert result.verdict == "WA"


def test_both_sides_blocked_in_writing(play):
    result = play("head -c 9999999 /dev/zero; cat >/dev/null; exit 43", "exec yes")
    assert result.verdict == "ILE"
    assert "both sides wait to write" in result.message


def test_a_slow_jury_is_not_charged_to_the_solution(play):
    assert play(f"sleep 1.4; {GUESS}", time_limit=0.1).verdict == "AC"


@pytest.mark.slow
@pytest.mark.parametrize("hang", ["exec sleep 100", "while :; do :; done"])
@pytest.mark.parametrize("before", ["", "echo go; cat >/dev/null;"])
def test_a_hung_jury(play, before, hang):
    result = play(f"echo stuck >&2; {before} {hang}", jury_time_limit=0.2)
    assert (result.verdict, result.message) == ("JE", "the jury hung: it used up its 0.2 s\nstuck")


def test_a_jury_that_waits_for_itself_is_no_deadlock_of_the_solution(play):
    jury = "import threading; threading.Event().wait()"
    assert play(jury, name="jury.py", jury_time_limit=0.4).verdict == "JE"


@slow_cases(
    ("style", "ending", "cause"),
    [
        quick(
            "icpc", "exit 0", "exit code 0, which means nothing in the icpc style; it must be 42 or"
        ),
        ("icpc", "kill -SEGV $$", "crashed: killed by SIGSEGV"),
        ("icpc", "kill -KILL $$", "crashed: killed by SIGKILL"),
        ("testlib", "exit 42", "but something in the icpc style"),
        ("testlib", "exit 3", "a failure of its own"),
        ("testlib", "exit 7", "no line `points NUMBER`"),
        ("codejam", "exit 2", "exit code 2"),
    ],
)
def test_a_jury_that_crashes_or_exits_with_an_unknown_code(play, style, ending, cause):
    result = play(f"printf 'why\\033\\n' >&2; {ending}", "read -r go || exit 1", style)
    assert result.verdict == "JE"
    assert cause in result.message
    assert result.message.endswith("\nwhy\\x1b")


def test_a_jury_that_closes_its_output_and_keeps_reading(play):
    jury = "echo 3; echo 4; exec >&-; read -r lines; [ $lines = 2 ] && exit 42; exit 43"
    assert play(jury, "wc -l").verdict == "AC"


def test_a_jury_that_writes_to_a_solution_that_has_gone(play):
    jury = "cat >/dev/null; head -c 3000000 /dev/zero || exit 1; exit 43"
    assert play(jury, "exit 0").verdict == "WA"


def test_a_jury_that_closes_its_input(play):
    assert play("exec <&-; sleep 0.1; echo go; exit 42", "echo early; read -r go").verdict == "AC"


def test_a_jury_that_leaves_a_child_holding_its_output(play):
    assert play(f"sleep 100 & {GUESS}").verdict == "AC"


def test_megabytes_pass_in_both_directions(play):
    jury = "head -c 3000000 /dev/zero; exec >&-; [ $(wc -c) = 2000000 ] && exit 42; exit 43"
    solution = "[ $(wc -c) = 3000000 ] && head -c 2000000 /dev/zero"
    assert play(jury, solution, time_limit=2).verdict == "AC"


def test_last_words_reach_a_solution_that_reads_late(play):
    solution = "sleep 0.3; [ $(wc -c) = 1100000 ]"
    assert play("head -c 1100000 /dev/zero; exit 42", solution, time_limit=2).verdict == "AC"


def test_a_transcript_marks_every_line_and_ends_a_failure_report(direct, tmp_path):
    jury = "printf 'a\\n\\nprompt: '; read -r x; echo \"$x\"; read -r x; exit 43"
    solution = "read -r a; read -r b; head -c 8 >/dev/null; echo c; read -r c; printf d; echo e"
    (test,) = direct(jury, solution, transcripts=tmp_path).tests
    lines = ("<a", "<", "<prompt: ", ">c", "<c", ">de")
    assert (tmp_path / "seven.interaction").read_text() == "\n".join(lines) + "\n"
    assert test.last_lines == lines


def test_a_long_transcript_is_whole_and_in_order(direct, tmp_path):
    jury = "for n in $(seq 2000); do echo $n; read -r x; done; exit 42"
    direct(jury, 'while read -r n; do echo "got $n"; done', transcripts=tmp_path, time_limit=2)
    expected = "".join(f"<{n}\n>got {n}\n" for n in range(1, 2001))
    assert (tmp_path / "seven.interaction").read_text() == expected


def test_the_transcript_of_a_hung_jury_is_kept(direct, tmp_path):
    result = direct("echo go; exec sleep 100", transcripts=tmp_path, jury_time_limit=0.2)
    assert result.tests[0].last_lines == ("<go", ">7")


def test_a_solution_that_crashes_loses_its_points(direct):
    result = direct("read -r x; echo points 5 >&2; exit 7", "echo; exit 1", "testlib")
    assert (result.verdict, result.score) == ("RE", None)


@slow_cases(
    ("solution", "verdict"), [quick("echo 14", "AC"), ("echo 15", "WA"), ("echo 15; exit 1", "RE")]
)
def test_a_checker_has_the_last_word_on_a_solution_that_ran_well(
    direct, script, tmp_path, solution, verdict
):
    write(tmp_path / "seven.ans", "14\n")
    checker = script("checker", '[ $# = 3 ] && [ "$(cat "$1")" = 7 ] || exit 3; cmp "$2" "$3"')
    jury = '[ $# = 3 ] || exit 3; read -r x; echo "$x" >"$2"'
    assert direct(jury, solution, "testlib", checker=checker).verdict == verdict


@slow_cases("text", [quick("exec sleep 100"), "exit 3", "kill -ABRT $$"])
def test_a_checker_that_fails(direct, script, text):
    result = direct("true", "true", "testlib", checker=script("check", text), jury_time_limit=0.3)
    assert result.verdict == "JE"
    assert result.message.startswith("the checker")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("jury", "solution", "verdict"),
    [
        ("1 / 0", "read -r go", "JE"),
        ("import sys; sys.stdin.read(); 1 / 0", "echo 7", "JE"),
        ("import sys; int(sys.stdin.readline())", "exit 1", "RE"),
        ("input()", "exit 0", "PE"),
    ],
)
def test_a_python_crash_is_not_taken_for_a_wrong_answer(direct, jury, solution, verdict):
    assert direct(jury, solution, "testlib", "jury.py").verdict == verdict


def test_feedback_files_of_icpc(direct):
    result = direct(
        '[ -s "$2" ] || echo fine >"$3judgemessage.txt"; echo 2.5 >"$3score.txt"; exit 42', "true"
    )
    assert (result.verdict, result.score, result.tests[0].message) == ("AC", 2.5, "fine")
    assert "holds `many`" in direct('echo many >"$3score.txt"; exit 42', "true").message


def test_test_sets_of_code_jam(direct, tmp_path):
    jury = 'echo "$1"; read -r x; [ "$x" = ok ] || exit 1'
    solution = "read n; [ $n = 2 ] || echo ok"
    assert [test.name for test in direct(jury, solution, "codejam").tests] == ["0"]
    tests = direct(jury, solution, "codejam", tests=["1", write(tmp_path / "big", "2\n")]).tests
    assert [(test.name, test.verdict) for test in tests] == [("1", "AC"), ("big", "WA")]
    assert direct("echo JUDGE_ERROR! oh >&2; exit 1", "true", "codejam").verdict == "JE"


def test_a_folder_of_tests_as_saved_on_windows(direct, tmp_path):
    write(tmp_path / "tests" / "a.in", "\ufeff7\r\n")
    write(tmp_path / "tests" / "b.in", "8\r\n")
    tests = direct(GUESS, tests=[tmp_path / "tests"]).tests
    assert [(test.name, test.verdict) for test in tests] == [("a", "AC"), ("b", "WA")]


@needs("cc")
def test_a_missing_testlib_is_named_and_a_found_one_is_used(tmp_path, monkeypatch):
    source = write(tmp_path / "jury.c", '#include "testlib.h"\nint main(void) { return CODE; }\n')
    options = {"style": "testlib", "tests": [write(tmp_path / "1.in", "")]}
    with pytest.raises(InputError, match=r"jury\.c: it needs testlib\.h"):
        askjury.judge(source, ["true"], **options)
    monkeypatch.setenv("CPATH", str(write(tmp_path / "far" / "testlib.h", "#define CODE 1").parent))
    assert askjury.judge(source, ["true"], **options).verdict == "WA"
    write(tmp_path / "far" / "testlib.h", "#define CODE (")
    with pytest.raises(JuryError, match="does not compile"):
        askjury.judge(source, ["true"], **options)


@slow_cases(
    ("options", "cause"),
    [
        quick({"tests": []}, "name one with --test"),
        ({"tests": ["nowhere.in"]}, r"nowhere\.in: no such file"),
        ({"checker": "check.cpp"}, "only with an interactor and --style testlib"),
        ({"strict": True}, "own problems only"),
        ({"style": "cms"}, "no style `cms`"),
        ({"solution": None}, "name a solution"),
    ],
)
def test_bad_usage(direct, options, cause):
    with pytest.raises(InputError, match=cause):
        direct(GUESS, **options)


@pytest.mark.slow
def test_the_command(script, tmp_path):
    words = ["judge", script("jury", GUESS), script("wrong", "echo 8")]
    words += ["--test", write(tmp_path / "seven.in", "7\n")]
    assert "add --style" in support.askjury(*words).stderr
    done = support.askjury(*words, "--style", "icpc")
    assert done.returncode == 1
    assert "--style icpc --test" in done.stdout
    done = support.askjury(*words, "--style", "testlib", "--json")
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (3, "JE")
