"""A cached build is made again when anything changes that the compiler read, or would read."""

import subprocess

import pytest

from askjury.building.preparing import prepare
from askjury.building.tuning import Tuning, tuned
from askjury.sources.programs import build_program
from testbed.support import needs, quick, slow_cases, write

slow = pytest.mark.slow
SHOW = '#include <stdio.h>\nint main(void) { printf("%d", D); }\n'
JAVA = "public class Main { public static void main(String[] a) { System.out.print(Lib.D); } }"


def output_of(program):
    return subprocess.check_output(program.command(256), text=True)


def case(name, source, before, after, *marks, **variables):
    return pytest.param(source, before, after, variables, id=name, marks=marks)


@slow_cases(
    ("source", "before", "after", "variables"),
    [
        case(
            "a header on a system path",
            ("a.cpp", "#include <lib.h>\n" + SHOW),
            {"inc/lib.h": "#define D 1"},
            {"inc/lib.h": "#define D 2"},
            CPLUS_INCLUDE_PATH="inc",
        ),
        case(
            "a new header earlier on the path",
            ("a.c", "#include <sub/lib.h>\n" + SHOW),
            {"late/sub/lib.h": "#define D 1"},
            {"early/sub/lib.h": "#define D 2"},
            CPATH="{home}/early:{home}/late",
        ),
        case(
            "a new header beside the one that includes it",
            ("a.c", '#include "sub/outer.h"\n' + SHOW),
            {"sub/outer.h": '#include "lib.h"', "lib.h": "#define D 1"},
            {"sub/lib.h": "#define D 2"},
        ),
        case(
            "a new header that shadows the system's",
            ("a.c", "#include <iso646.h>\n#ifndef D\n#define D 1\n#endif\n" + SHOW),
            {},
            {"iso646.h": "#define D 2"},
        ),
        case(
            "a header that is only asked for",
            ("a.c", '#if __has_include("x.h")\n#define D 2\n#else\n#define D 1\n#endif\n' + SHOW),
            {},
            {"x.h": ""},
        ),
        case(
            "a class on CLASSPATH",
            ("Main.java", JAVA),
            {"Lib.java": "class Lib { static final int D = 1; }"},
            {"Lib.java": "class Lib { static final int D = 2; }"},
            needs("javac"),
            slow,
            CLASSPATH="{home}",
        ),
        case(
            "a package on GOPATH",
            ("a.go", 'package main\nimport ("fmt"; "lib")\nfunc main() { fmt.Print(lib.D) }'),
            {"src/lib/a.go": "package lib\nconst D = 1"},
            {"src/lib/a.go": "package lib\nconst D = 2"},
            needs("go"),
            slow,
            GOPATH="{home}",
            GO111MODULE="off",
        ),
    ],
    quick=["a header on a system path"],
)
def test_a_changed_file_is_seen(tmp_path, monkeypatch, source, before, after, variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value.format(home=tmp_path))
    main = write(tmp_path / source[0], source[1])
    for files, wanted in ((before, "1"), (after, "2")):
        for name, text in files.items():
            write(tmp_path / name, text)
        program = prepare(main)
        assert output_of(program) == wanted
        write(tmp_path / "notes.txt", wanted)
        assert prepare(main) == program


@slow_cases(
    ("name", "text", "variable"),
    [
        quick("a.c", "#include <lib.h>\n" + SHOW, "C_INCLUDE_PATH"),
        pytest.param(
            "a.rs", 'fn main() { print!("{}", env!("D")); }', "D", marks=[needs("rustc"), slow]
        ),
    ],
)
def test_a_changed_variable_is_seen(tmp_path, monkeypatch, name, text, variable):
    for value in "12":
        write(tmp_path / value / "lib.h", f"#define D {value}")
        monkeypatch.setenv(variable, value)
        assert output_of(prepare(write(tmp_path / name, text))) == value


@needs("ar")
def test_a_changed_library_is_seen(tmp_path):
    main = write(tmp_path / "a.c", "extern int D;\n" + SHOW)
    for value in "12":
        write(tmp_path / "d.c", f"int D = {value};")
        subprocess.run("cc -c d.c && ar rcs libd.a d.o", shell=True, cwd=tmp_path, check=True)
        with tuned(Tuning(flags=("-L", str(tmp_path), "-ld"))):
            assert output_of(prepare(main)) == value


def test_a_build_script_follows_a_header_on_cpath(tmp_path, monkeypatch):
    monkeypatch.setenv("CPATH", str(tmp_path))
    write(tmp_path / "jury/build", "cc -o run a.c")
    write(tmp_path / "jury/a.c", "#include <lib.h>\n" + SHOW)
    for value in "12":
        write(tmp_path / "lib.h", f"#define D {value}")
        assert output_of(build_program(tmp_path / "jury")) == value
