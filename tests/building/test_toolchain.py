"""How Windows and macOS choose a compiler and its flags, and spell a command. Tried on Linux."""

import os
import subprocess
from pathlib import Path

import pytest

from askjury.building.preparing import prepare
from askjury.building.tuning import Tuning, tuned
from askjury.system import conventions, shell
from testbed.support import needs, write

OLD_COMPILER = """#!/bin/sh
echo "$*" >>"$0.log"
case "$*" in *gnu++2*|*=address*|*/STACK*) exit 1;; esac
exec c++ "$@"
"""
CONTEST_CODE = """#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<long long> v{12, -18};
    printf("%d %d", (int)abs(__gcd(v[0], v[1])) + gcd(4, 6), __lg(9));
}
"""


def output_of(program):
    return subprocess.run(program.command(256), capture_output=True, text=True)


@pytest.mark.slow
@needs("c++")
def test_an_old_compiler_is_asked_once_for_what_it_takes(tmp_path, monkeypatch):
    write(tmp_path / "old++", OLD_COMPILER).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(conventions, "COMPILERS", {"c++": ("absent++", "old++")})
    monkeypatch.setattr(conventions, "LINKING", (("-Wl,/STACK:1", "-DLINKED=3"),))
    text = "static_assert(__cplusplus == 201703); int main(int n, char**) { return LINKED + n; }"
    assert output_of(prepare(write(tmp_path / "a.cpp", text))).returncode == 4
    calls = (tmp_path / "old++.log").read_text().count("\n")
    prepare(write(tmp_path / "b.cpp", text + "\n"))
    assert (tmp_path / "old++.log").read_text().count("\n") == calls + 1

    overflows = write(tmp_path / "c.cpp", "int main(int n, char**) { n += 2147483647; }")
    with tuned(Tuning(debug=True)):
        program = prepare(overflows)
    assert "old++ has no sanitizers" in program.warnings[0]
    assert output_of(program).returncode < 0


@pytest.mark.slow
@needs("clang++")
@pytest.mark.skipif(not Path("/usr/include/c++/v1").is_dir(), reason="needs libc++")
def test_contest_code_builds_with_apples_library(tmp_path, monkeypatch):
    monkeypatch.setattr(conventions, "COMPILERS", {"c++": ("clang++",)})
    with tuned(Tuning(flags=("-stdlib=libc++",))):
        assert output_of(prepare(write(tmp_path / "a.cpp", CONTEST_CODE))).stdout == "8 3"


def test_a_command_for_powershell_and_cmd(monkeypatch):
    monkeypatch.setattr(shell, "IS_WINDOWS", True)
    words = ["--test", r"C:\тесты\1.in", "my a.cpp", "a&b", "-std=c++17", "a b\\", "it's $5", ""]
    assert shell.shell_line(words) == (
        r'''--test C:\тесты\1.in "my a.cpp" "a&b" "-std=c++17" "a b\\" 'it''s $5' ""'''
    )
    assert shell.split_words(r'-IC:\lib "-DA=b c"') == [r"-IC:\lib", "-DA=b c"]
