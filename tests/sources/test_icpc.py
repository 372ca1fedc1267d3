"""Judging with ICPC packages: their versions, programs, tests and limits."""

import json

import pytest

import askjury
from askjury.system.posix import kernel, portable
from testbed import support
from testbed.making import (
    ICPC,
    INTERACTOR,
    LEGACY,
    MODERN,
    from_windows,
    judge,
    make,
    refusal,
    verdicts,
    zipped,
)
from testbed.support import needs, quick, slow_cases, write

TELLS_ARGUMENTS = (
    '#!/bin/sh\nout="$3judgemessage.txt"; shift 3; printf "[%s]" "$@" >"$out"; exit 42'
)
IN_PYTHON = "import sys\nsys.exit(42 if input() == open(sys.argv[1]).read().strip() else 43)\n"
IN_C = "#include <stdio.h>\nint main(void) { return getchar() == WANTED ? 42 : 43; }\n"
PASSES = """#!/bin/sh
n=$(cat "$1"); echo "$n"; read -r word
[ "$word" = "$n" ] || exit 43
[ "$n" = "$(cat "$2")" ] || echo $((n + 1)) >"$3nextpass.in"
exit 42
"""


@pytest.fixture
def package(tmp_path):
    return lambda changes: make(tmp_path / "p", ICPC | changes)


def tells_right_from_wrong(package):
    return judge(package).verdict == "AC" and judge(package, "echo 8").verdict == "WA"


def messages(result):
    return {test.name: test.message for test in result.tests}


@slow_cases(
    ("settings", "interactor"),
    [
        quick(LEGACY, "output_validators/jury/run"),
        ("problem_format_version: legacy-icpc\n" + LEGACY, "output_validators/jury/run"),
        ("problem_format_version: 2023-07-draft\ntype: interactive", "output_validator/run"),
        ("problem_format_version: 2023-07\ntype: [pass-fail, interactive]", "output_validator/run"),
        (MODERN, "output_validator/run"),
        (MODERN.replace("2025-09", "2025-09-draft"), "output_validator/run"),
        (MODERN.replace("2025-09", "draft"), "output_validator/run"),
        # Real packages do these, though no version allows them.
        (MODERN.replace("interactive", "pass-fail interactive"), "output_validator/run"),
        (MODERN, "output_validator/too_deep/run"),
        (LEGACY, "output_validator/run"),
    ],
)
def test_each_version(package, settings, interactor):
    files = {"problem.yaml": settings, "output_validator/run": None, interactor: INTERACTOR}
    assert tells_right_from_wrong(package(files))


@slow_cases("as_zip", [quick(False), True])
def test_a_package_saved_on_windows_under_a_name_with_spaces(tmp_path, as_zip):
    files = from_windows(
        ICPC
        | {
            "problem.yaml": LEGACY,
            "data/secret/a b/testdata.yaml": "",
            "data/secret/a b/2.in": "7\n",
        }
    )
    place = zipped(tmp_path / "a é.zip", files) if as_zip else make(tmp_path / "a é", files)
    result = judge(place)
    assert (result.problem, verdicts(result)) == ("a é", {"secret/1": "AC", "secret/a b/2": "AC"})


@pytest.mark.slow
@needs("cc")
@pytest.mark.parametrize(
    "files",
    [
        {"output_validators/jury.py": IN_PYTHON},
        {"output_validator/__main__.py": "import game", "output_validator/game.py": IN_PYTHON},
        {
            "output_validator/a.c": '#include "a.h"\n' + IN_C,
            "output_validator/a.h": "#define WANTED 55",
        },
        {
            "output_validators/README.md": "",
            "output_validators/jury/a.c": IN_C,
            "output_validators/jury/build": "#!/bin/sh\ncc -DWANTED=55 -o run a.c",
        },
    ],
)
def test_ways_to_build_the_interactor(package, files):
    assert tells_right_from_wrong(package({"output_validator/run": None, **files}))


def test_a_build_script_runs_once_on_a_copy_and_again_after_a_change(package, tmp_path):
    build = f"#!/bin/sh\necho >>'{tmp_path}/builds'; cp source run"
    files = {"output_validator/run": None, "output_validator/build": build}
    root = package(files | {"output_validator/source": INTERACTOR})
    assert tells_right_from_wrong(root)
    assert (tmp_path / "builds").read_text() == "\n"
    assert not (root / "output_validator/run").exists()
    write(root / "output_validator/source", "#!/bin/sh\nexit 43")
    assert judge(root).verdict == "WA"


@slow_cases(
    ("name", "text", "cause"),
    [
        quick(
            "build", "#!/bin/sh\necho oh >&2; exit 1", "its build script failed: exit code 1\noh"
        ),
        ("build", "#!/bin/sh\n", "left no file `run`"),
        ("jury.py", "print 1", "does not compile"),
    ],
)
def test_an_interactor_that_cannot_be_built_is_the_jurys_fault(package, name, text, cause):
    with pytest.raises(askjury.JuryError, match=cause):
        judge(package({"output_validator/run": None, f"output_validator/{name}": text}))


def test_tests_come_in_order_from_nested_groups_and_through_links(package):
    names = ["secret/b/deep/2", "secret/b/10", "secret/a", "sample/9"]
    ignored = ["invalid_input/1", "secret/.hidden", "secret/-off/1", "secret/z.files/1"]
    root = package({f"data/{name}.in": "7" for name in names + ignored})
    (root / "data/secret/c").symlink_to("b/deep")
    (root / "data/secret/d.in").symlink_to("../sample/9.in")
    order = ["sample/9", *(f"secret/{name}" for name in ("1", "a", "b/10", "b/deep/2", "c/2", "d"))]
    assert list(verdicts(judge(root)).items()) == [(name, "AC") for name in order]


@slow_cases(
    ("link", "target", "cause"),
    [
        quick("2.in", "gone", "a symbolic link to nothing"),
        ("1.ans", "gone", "a symbolic link to nothing"),
        ("test_group.yaml", "gone", "No such file or directory"),
        ("up", "..", "a symbolic link to a folder that contains it"),
    ],
)
def test_a_broken_link(package, link, target, cause):
    root = package({"data/secret/1.ans": None, "data/secret/2.ans": ""})
    (root / "data/secret" / link).symlink_to(target)
    line = refusal(root)
    assert line.startswith("p/data/secret/") and line.endswith(f": {cause}")


def test_what_a_draft_keeps_for_display_is_not_judged(package):
    files = {f"data/sample/{name}.in": "8" for name in ("download/1", "statement/1")}
    files["problem.yaml"] = MODERN.replace("2025-09", "2023-07-draft")
    assert verdicts(judge(package(files))) == {"secret/1": "AC"}


def test_legacy_arguments_follow_the_problems_own_and_are_inherited(package):
    files = {
        "problem.yaml": LEGACY + "validator_flags: a  b",
        "output_validator/run": TELLS_ARGUMENTS,
        "data/testdata.yaml": "output_validator_flags: c",
        "data/secret/x/testdata.yaml": "output_validator_flags: d 5",
        "data/secret/x/y/1.in": "",
    }
    expected = {"secret/1": "[a][b][c]", "secret/x/y/1": "[a][b][d][5]"}
    assert messages(judge(package(files))) == expected


def test_a_tests_arguments_replace_its_groups_and_constants_are_filled_in(package):
    files = {
        "problem.yaml": MODERN + "constants: {most: 9, word: {value: 1, name: one}}",
        "output_validator/run": TELLS_ARGUMENTS.replace('"$@"', '"$@" {{word.name}}'),
        "data/secret/test_group.yaml": 'output_validator_args: [a b, "{{most}}"]',
        "data/secret/2.in": "",
        "data/secret/2.yaml": "output_validator_args: [$HOME]",
    }
    expected = {"secret/1": "[a b][9][one]", "secret/2": "[$HOME][one]"}
    assert messages(judge(package(files))) == expected


def test_a_solution_gets_its_tests_arguments_and_files_and_no_other(package, tmp_path):
    root = package({"data/secret/1.yaml": "args: [hint]", "data/secret/1.files/hint": "7"})
    text = "import os, sys\nassert os.listdir() == ['hint']\nprint(open(sys.argv[1]).read())"
    assert askjury.judge(root, write(tmp_path / "a.py", text)).verdict == "AC"


@needs("cc")
@slow_cases(
    ("name", "text"),
    [
        quick("mine.py", "answer = 7"),
        ("mine.c", '#include "given.h"\nint answer(void) { return SEVEN; }'),
    ],
)
def test_included_files_drive_a_solution(package, tmp_path, name, text):
    driver = '#include <stdio.h>\nint answer(void);\nint main(void) { printf("%d\\n", answer()); }'
    files = {
        "include/python3/main.py": "import mine; print(mine.answer)",
        "include/default/given.h": "#define SEVEN 7",
        "include/default/driver.c": driver,
    }
    assert askjury.judge(package(files), write(tmp_path / name, text)).verdict == "AC"


@slow_cases(
    ("last", "solution", "verdict", "message"),
    [
        quick(3, "head -n 1", "AC", ""),
        (3, "read -r n; echo 1; exit 1", "RE", "pass 1: exit code 1"),
        (3, "read -r n; echo 1", "WA", "pass 2: the interactor rejects"),
        (3, "read -r n; echo $n; [ $n != 3 ]", "RE", "pass 3: exit code 1"),
        (4, "head -n 1", "JE", "pass 3: the interactor asks for a pass beyond the limit of 3"),
    ],
)
def test_several_passes(package, tmp_path, last, solution, verdict, message):
    files = {
        "problem.yaml": "type: [interactive, multi-pass]\nlimits: {validation_passes: 3}",
        "output_validator/run": PASSES,
        "data/secret/1.in": "1",
        "data/secret/1.ans": str(last),
    }
    result = judge(package(files), solution, transcripts=tmp_path)
    assert (result.verdict, result.message[: len(message)]) == (verdict, message)
    assert (
        (tmp_path / "secret/1.interaction")
        .read_text()
        .startswith("<1\n>1\n" if "pass 1" in message else "<1\n>1\n---\n<2\n")
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "seconds"),
    [
        ({"problem.yaml": "type: interactive\nlimits: {time_limit: 0.05}"}, 0.05),
        ({".timelimit": "0.06\n"}, 0.06),
        ({".timelimit": "9", "domjudge-problem.ini": "name = x\nTimeLimit = '0.07'\n"}, 0.07),
    ],
)
def test_where_the_time_limit_may_stand(package, files, seconds):
    result = judge(package({"problem.yaml": "type: interactive", **files}), "while :; do :; done")
    assert result.verdict == "TLE"
    assert f"time limit of {seconds} s" in result.message


def test_the_memory_limit(package, tmp_path):
    root = package({"problem.yaml": "type: interactive\nlimits: {memory: 30}"})
    result = askjury.judge(root, write(tmp_path / "a.py", "x = b'x' * (60 << 20)\nprint(7)"))
    assert result.verdict == "MLE"


def test_its_own_submission_on_tests_from_outside(package, tmp_path):
    root = package(
        {"submissions/accepted/a.py": "print(7)", "submissions/accepted/b.py": "print(8)"}
    )
    tests = [write(tmp_path / "eight.in", "8")]
    assert verdicts(askjury.judge(root, tests=tests)) == {"eight": "WA"}
    assert verdicts(askjury.judge(root, tests=tests, solver="b.py")) == {"eight": "AC"}


@slow_cases(
    ("name", "text", "start"),
    [
        quick("problem.yaml", "type: [", "p/problem.yaml, line 1: not valid YAML"),
        ("problem.yaml", "- a", "p/problem.yaml: it must be a mapping"),
        ("problem.yaml", "name: x", "p/problem.yaml: neither `type` nor `validation` says"),
        ("problem.yaml", "type: submit-answer", "p/problem.yaml: `type` has `submit-answer`"),
        (
            "problem.yaml",
            "problem_format_version: 2031",
            "p/problem.yaml: `problem_format_version`",
        ),
        ("problem.yaml", MODERN.replace("1}", "1s}"), "p/problem.yaml: `limits.time_limit` must"),
        ("problem.yaml", MODERN.replace("_limit", ""), "p/problem.yaml: `limits.time` is unknown"),
        ("data/secret/1.yaml", "arg: [1]", "p/data/secret/1.yaml: `arg` is unknown"),
        ("data/secret/1.yaml", "args: [on]", "p/data/secret/1.yaml: `args` has a word that YAML"),
        ("data/testdata.yaml", "scoring: {}", "p/data/testdata.yaml: `scoring` is unknown"),
        ("data/secret/1.in", None, "p/data: there is no .in file"),
        ("output_validator/run", None, "p: it has no program in output_validator/"),
    ],
)
def test_a_broken_package(package, name, text, start):
    assert refusal(package({name: text})).startswith(start)


def test_two_interactors(package):
    files = {f"output_validators/{name}/run": INTERACTOR for name in "ab"}
    assert "must hold one program" in refusal(package({"output_validator/run": None, **files}))


@pytest.mark.slow
def test_the_command(package):
    done = support.askjury("judge", package({}), "--json", "--", "echo", "8")
    assert (done.returncode, json.loads(done.stdout)["message"]) == (1, "not 8")
    root = package({"problem.yaml": "type: [\n"})
    done = support.askjury("judge", root, "--json", "--", "echo", "7")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.startswith(f"askjury: {root}/problem.yaml, line 2: not valid YAML")


@slow_cases(
    ("settings", "verdict"),
    [
        quick(MODERN + "languages: [cpp]", "CE"),
        (MODERN + "languages: [cpp, python3]", "AC"),
        (MODERN.replace("time_limit: 1", "time_limit: 1, code: 1"), "CE"),
        (MODERN.replace("time_limit: 1", "time_limit: 1, code: 2"), "AC"),
    ],
)
def test_a_solution_that_the_problem_does_not_admit(package, tmp_path, settings, verdict):
    solution = write(tmp_path / "a.py", "print(7)".ljust(2048))
    assert askjury.judge(package({"problem.yaml": settings}), solution).verdict == verdict


@slow_cases(
    ("key", "meant"),
    [quick("validator_flag", "validator_flags"), ("timelimit", "limits.time_limit")],
)
def test_a_misspelt_key_that_bears_on_verdicts_is_refused(package, key, meant):
    assert refusal(package({"problem.yaml": f"{MODERN}{key}: 1"})).endswith(f"`{meant}` meant?")


SWALLOWS = "#!/bin/sh\ncat >/dev/null; exit 42"


@pytest.mark.parametrize("way", ["direct", "recorded", "portable"])
def test_only_what_the_interactor_is_sent_counts_towards_the_output_limit(
    package, tmp_path, monkeypatch, way
):
    settings = MODERN.replace("1}", "5, output: 1}")
    limited = package({"problem.yaml": settings, "output_validator/run": SWALLOWS})
    options = {"transcripts": tmp_path / "games"} if way == "recorded" else {}
    if way == "portable":
        monkeypatch.setattr(kernel, "host", portable)
    full = f"head -c {2**20} /dev/zero"
    assert judge(limited, f"{full}; {full} >&2; {full} >{tmp_path}/file", **options).verdict == "AC"
    (test,) = judge(limited, f"{full}; echo", **options).tests
    assert test.verdict == "WA"
    assert test.message == "the solution wrote 1,048,577 bytes, over the output limit of 1 MiB"


def test_the_output_limit_is_8_mib_unless_it_is_stated(package):
    plain = package({"output_validator/run": SWALLOWS})
    assert judge(plain, f"head -c {8 << 20} /dev/zero").verdict == "AC"
    assert "limit of 8 MiB" in judge(plain, f"head -c {9 << 20} /dev/zero").tests[0].message
