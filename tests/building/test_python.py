"""Python solutions run on the `python3` of PATH, in the sandbox as outside it."""

import os
import subprocess
import sys
import venv

import pytest

import askjury
from askjury.building.preparing import prepare
from askjury.building.python import MISSING_MODULE, missing_module
from testbed.support import needs, quick, slow_cases, write

either_way = slow_cases("sandbox", [quick(False), pytest.param(True, marks=needs("bwrap"))])


def run(solution, sandbox):
    command = prepare(solution, sandbox).command(256)
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture
def environment(tmp_path):
    """A virtual environment with a package, made right in a folder of tests."""
    venv.create(folder := tmp_path / "my contest", symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    write(packages / "theirs.py", "WORD = 'found'")
    write(packages / "askjury/__init__.py", "")
    write(folder / "secret.in", "7")
    return folder


@either_way
def test_a_shim_is_asked_once_and_its_packages_are_found(
    tmp_path, monkeypatch, environment, sandbox
):
    shim = f'#!/bin/sh\necho >>"{tmp_path}/calls"\nexec "{environment}/bin/python3" "$@"'
    write(tmp_path / "shims/python3", shim).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "shims"), prepend=os.pathsep)
    paths = [str(each) for each in (*environment.glob("*.in"), *environment.rglob("__init__.py"))]
    text = f"import os, theirs\nprint(theirs.WORD, *map(os.path.exists, {paths}))"
    solution = write(tmp_path / "a.py", text)
    for _ in range(2):
        assert run(solution, sandbox).stdout == f"found {not sandbox} {not sandbox}\n"
    assert (tmp_path / "calls").read_text() == "\n"


@either_way
def test_a_package_in_the_users_home_is_found(tmp_path, monkeypatch, sandbox):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python3").symlink_to(os.path.realpath(sys.executable))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONUSERBASE", str(tmp_path / "base"))
    write(tmp_path / f"base/lib/python3.{sys.version_info.minor}/site-packages/theirs.py", "")
    assert run(write(tmp_path / "a.py", "import theirs"), sandbox).stderr == ""


def test_a_missing_module_names_the_interpreter(tmp_path, monkeypatch, environment):
    monkeypatch.setenv("PATH", str(environment / "bin"), prepend=os.pathsep)
    solution = write(tmp_path / "a.py", "import pytest")
    line = missing_module(prepare(solution).words[0], run(solution, False).stderr.encode())
    found = MISSING_MODULE.search(f"exit code 1\n{line}")
    assert (found["python"], found["module"]) == (str(environment / "bin/python3"), "pytest")


def test_a_python_that_does_not_start_is_no_verdict(tmp_path, monkeypatch):
    write(tmp_path / "python3", "#!/bin/sh\necho 3.4 is not installed >&2; exit 1").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    with pytest.raises(askjury.InputError, match=r"python3 does not start: 3\.4 is not installed"):
        askjury.judge("median", write(tmp_path / "a.py", ""))


def test_the_verdict_names_the_interpreter_too(tmp_path):
    result = askjury.judge("median", write(tmp_path / "a.py", "import not_there"), fail_fast=True)
    assert result.verdict == "RE" and MISSING_MODULE.search(result.message)["module"] == "not_there"
