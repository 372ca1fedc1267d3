"""Full disks, closed streams and odd signals: the command works, or says one line and exits 2."""

import subprocess
import sys

import pytest

from testbed.support import COMMAND, EXAMPLE, needs, quick, slow_cases, write
from tests.machines import on_small_disk


@pytest.fixture
def game(tmp_path):
    """A test, and a solution that answers it and then fails."""
    solution = write(tmp_path / "a.py", "print('! 3 5 4 1 2', flush=True); exit(7)")
    return str(write(tmp_path / "small.in", "5\n3 5 4 1 2\n")), str(solution)


def redirected(redirection, *words):
    words = ["sh", "-c", f'exec "$@" {redirection}', "sh", *words]
    return subprocess.run(words, capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [["--help"], ["list"], ["export", "median", "--as=solver"]])
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_to_a_full_disk(arguments, unbuffered, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    done = redirected(">/dev/full", *COMMAND, *arguments)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2 and line.endswith("No space left on device")


@slow_cases("redirection", [quick("2>/dev/full"), "2>&-"])
def test_an_error_that_cannot_be_shown_keeps_its_code(redirection):
    assert redirected(redirection, *COMMAND, "show", "nothing").returncode == 2


@pytest.mark.slow
@pytest.mark.parametrize("redirection", ["2>&-", "<&-", "<&- >&- 2>&-"])
def test_closed_streams(game, redirection):
    test, _ = game
    assert redirected(redirection, *COMMAND, "judge", "median", "--test", test).returncode == 0
    call = f"import askjury; assert askjury.judge('median', tests=[{test!r}]).verdict == 'AC'"
    assert redirected(redirection, sys.executable, "-c", call).returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize("sandbox", [False, pytest.param(True, marks=needs("bwrap"))])
def test_sigchld_inherited_as_ignored(game, tmp_path, sandbox):
    def run(code):
        ignoring = f"import os, signal; signal.signal(signal.SIGCHLD, signal.SIG_IGN)\n{code}"
        return subprocess.run([sys.executable, "-c", ignoring], capture_output=True, text=True)

    test, solution = game
    words = [*COMMAND, "judge", "median", solution, "--test", test, *["--sandbox"] * sandbox]
    done = run(f"os.execv({words[0]!r}, {words})")
    assert done.returncode == 1 and "exit code 7" in done.stdout
    done = run(f"""import askjury
for each in {[solution, str(write(tmp_path / "bad.py", "def")), None]}:
    print(askjury.judge("median", each, tests=[{test!r}], sandbox={sandbox}).verdict.value)
assert signal.getsignal(signal.SIGCHLD) is signal.SIG_IGN""")
    assert (done.stdout.split(), done.stderr) == (["RE", "CE", "AC"], "")


@pytest.mark.slow
@needs("bwrap")
@pytest.mark.parametrize(
    ("command", "name"),
    [
        (["new"], "deep/fresh"),
        (["export", EXAMPLE, "--as", "icpc", "-o"], "deep/leak"),
        (["export", EXAMPLE, "--as", "icpc", "-o"], "deep/leak.zip"),
        (["export", EXAMPLE, "--as", "testing-tool", "-o"], "tool.py"),
    ],
)
def test_on_a_full_disk_the_file_is_named_and_nothing_is_left(tmp_path, command, name):
    disk = tmp_path / "disk"
    done = on_small_disk(disk, 4, *command, disk / name)
    (line,) = done.stderr.splitlines()
    assert line.startswith(f"askjury: {disk / name}") and line.endswith("No space left on device")
    assert (done.returncode, done.stdout) == (2, "")
