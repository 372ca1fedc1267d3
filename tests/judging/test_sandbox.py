"""The sandbox, tried on files and a loopback server that the tests set up themselves."""

import os
import shutil
import socket
import sys
from pathlib import Path

import pytest

import askjury
from askjury.building import sandbox
from testbed.support import needs, quick, slow_cases, write
from tests.judging.conftest import PROGRAMS
from tests.judging.test_build import SOURCES, extensions
from tests.judging.test_faulty_solutions import every_language

pytestmark = needs("bwrap")
REFUSE = "#!/bin/sh\ntrap 'exit 1' EXIT; echo >&2"


@pytest.fixture
def judge(tmp_path, small_test):
    def run(text, name="solution.py", sandbox=True, **options):
        source = write(tmp_path / "solution" / name, text)
        result = askjury.judge("median", source, tests=[small_test], sandbox=sandbox, **options)
        return result.tests[0] if result.tests else result

    return run


@pytest.mark.slow
@extensions
def test_each_language_builds_and_runs_whatever_the_umask(judge, extension):
    usual = os.umask(0o077)
    try:
        test = judge(SOURCES[extension], f"it's a.{extension}")
    finally:
        os.umask(usual)
    assert test.verdict == "AC", test


def test_executables_commands_and_our_own_solvers_run(tmp_path, small_test):
    script = write(tmp_path / "run", '#!/bin/sh\necho "! 3 5 4 1 2"\n')
    script.chmod(0o700)
    python = write(tmp_path / "a.py", SOURCES["py"])
    for solution in (script, ["sh", script], [sys.executable, python], None):
        assert askjury.judge("median", solution, tests=[small_test], sandbox=True).verdict == "AC"


@pytest.mark.slow
@pytest.mark.parametrize(
    "attempt",
    [
        "open({test!r})",
        "open({neighbour!r})",
        "open({jury!r})",
        "open({folder!r} + '/left behind', 'w')",
        "open(__file__ + '.beside', 'w')",
        "os.environ['TOKEN']",
        "os.kill({pid}, 0)",
        "socket.create_connection(('127.0.0.1', {port}), 5)",
    ],
)
def test_what_works_outside_fails_inside(judge, tmp_path, small_test, monkeypatch, attempt):
    monkeypatch.setenv("TOKEN", "private")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempt = attempt.format(
            test=str(small_test),
            neighbour=str(write(tmp_path / "solution" / "neighbour.txt", "")),
            jury=askjury.__file__,
            folder=str(tmp_path / "solution"),
            pid=os.getpid(),
            port=server.getsockname()[1],
        )
        text = f"import os, socket\n{attempt}\n{SOURCES['py']}"
        assert judge(text).verdict == "RE"
        assert judge(text, sandbox=False).verdict == "AC"


def test_the_compiler_sees_no_tests_either(judge, tmp_path):
    header = write(tmp_path / "secret.h", "")
    text = f'#include "{header}"\n{SOURCES["c"]}'
    assert judge(text, "a.c", sandbox=False).verdict == "AC"
    assert judge(text, "a.c").verdict == "CE"


def test_a_relative_import_fetches_nothing_into_the_sandbox(judge, tmp_path):
    write(tmp_path / "solution" / "jury.py", "ANSWER = '! 3 5 4 1 2'")
    text = "from .jury import ANSWER\nprint(ANSWER)\n"
    assert (judge(text, sandbox=False).verdict, judge(text).verdict) == ("AC", "RE")


@pytest.mark.slow
def test_the_scratch_folder_is_private_and_bounded(judge):
    text = "open('file', 'xb').write(bytes({} << 20))\n" + SOURCES["py"]
    assert [judge(text.format(1)).verdict for _ in range(2)] == ["AC", "AC"]
    assert "No space left" in judge(text.format(65)).stderr


def test_processes_are_capped(judge):
    text = """
import os, signal
for count in range(100):
    try:
        os.fork() or signal.pause()
    except BlockingIOError:
        exit(str(count))
"""
    assert 60 <= int(judge(text).stderr) < 64


def faulty(language, fault):
    """The sandbox passes no environment on, so the fault is written into the source."""
    text = (PROGRAMS / f"faulty.{language}").read_text()
    for lookup in ('System.getenv("FAULT")', 'std::getenv("FAULT")', 'getenv("FAULT")'):
        text = text.replace(lookup, f'"{fault}"')
    for lookup in ('os.environ["FAULT"]', "process.env.FAULT"):
        text = text.replace(lookup, f'"{fault}"')
    return text, f"faulty.{language}"


@pytest.mark.slow
@every_language
def test_a_deadlock_is_seen_inside(judge, language):
    assert judge(*faulty(language, "no-flush"), time_limit=2).message.startswith("deadlock")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "verdict", "said"),
    [
        ("spin", "TLE", "s of CPU"),
        ("sleep", "ILE", "sleeps"),
        ("crash", "RE", "SIGSEGV"),
        ("exit-code", "RE", "exit code 7"),
        ("memory-slowly", "MLE", "peak"),
        ("illegal-crash", "PE", "appears twice"),
        ("thread-sleeps", "AC", ""),
    ],
)
def test_diagnoses_keep_working_inside(judge, fault, verdict, said):
    test = judge(*faulty("c", fault), time_limit=0.3, memory_limit=64)
    assert (test.verdict, said in test.message) == (verdict, True), test.message


@pytest.mark.slow
def test_usage_is_still_the_solutions(judge):
    assert 100 <= judge(*faulty("c", "hold-100")).memory_mib < 110
    assert judge(*faulty("c", "thread-computes")).cpu_s >= 0.25


@slow_cases(
    ("bwrap", "said"),
    [
        quick(None, "apt install bubblewrap"),
        ("#!/bin/sh\necho refused >&2; exit 1", "work here: refused"),
        (f"{REFUSE} 'bwrap: Unknown option --disable-userns'", "bubblewrap 0.8 or later"),
        (f"{REFUSE} 'bwrap: setting up uid map: Permission denied'", "AppArmor"),
        (f"{REFUSE} 'bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted'", "AppArmor"),
        (f"{REFUSE} 'bwrap: Creating new namespace failed: Operation not permitted'", "seccomp="),
        (f'{REFUSE} "bwrap: Can\'t mount proc on /newroot/proc"', "systempaths="),
    ],
)
def test_no_solution_is_blamed_for_a_missing_sandbox(judge, tmp_path, monkeypatch, bwrap, said):
    folder = tmp_path / "bin"
    folder.mkdir()
    (folder / "env").symlink_to(Path(shutil.which("env")))
    if bwrap:
        write(folder / "bwrap", bwrap).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(sandbox, "require", sandbox.require.__wrapped__)
    with pytest.raises(askjury.InputError, match=said):
        judge(SOURCES["py"])


def test_the_standard_streams_by_name_and_shared_locks_work_inside(judge):
    text = """import multiprocessing
with multiprocessing.Lock():
    open("/dev/stderr", "w").write(open("/dev/stdin").readline())
    print("! 3 5 4 1 2", file=open("/dev/stdout", "w"), flush=True)"""
    assert judge(text).verdict == "AC"


def test_a_shim_is_refused(tmp_path, small_test, monkeypatch):
    write(tmp_path / "shims" / "tool", "#!/bin/sh\n").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "shims"), prepend=os.pathsep)
    with pytest.raises(askjury.InputError, match="a shim"):
        askjury.judge("median", ["tool"], tests=[small_test], sandbox=True)
