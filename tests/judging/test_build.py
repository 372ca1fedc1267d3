import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

import askjury
from askjury.building.preparing import prepare
from askjury.building.program import CompileError
from testbed.support import askjury as run_askjury
from testbed.support import needs, quick, slow_cases, write

ANSWER = "! 3 5 4 1 2"
SOURCES = {
    "c": f'#include <stdio.h>\nint main(void) {{ puts("{ANSWER}"); }}\n',
    "cc": f'#include <cstdio>\nint main() {{ std::puts("{ANSWER}"); }}\n',
    "py": f'print("{ANSWER}")\n',
    "js": f'console.log("{ANSWER}");\n',
    "java": "class Pair {\n  public static class Inner {}\n}\npublic final class Other {\n"
    f'  public static void main(String[] a) {{ System.out.println("{ANSWER}"); }}\n}}\n',
    "rs": f'fn main() {{ println!("{ANSWER}"); }}\n',
    "go": f'package main\nimport "fmt"\nfunc main() {{ fmt.Println("{ANSWER}") }}\n',
}
TOOLS = {"js": "node", "java": "javac", "rs": "rustc", "go": "go"}
extensions = pytest.mark.parametrize(
    "extension", [pytest.param(each, marks=needs(TOOLS.get(each, "cc"))) for each in SOURCES]
)


def output_of(source):
    return subprocess.check_output(prepare(source).command(256), text=True).strip()


@pytest.mark.slow
@extensions
def test_a_source_as_windows_saves_it_builds_under_an_awkward_name(tmp_path, small_test, extension):
    text = "\ufeff" + SOURCES[extension].replace("\n", "\r\n")
    source = write(tmp_path / "my $HOME; dir" / f"-it's {{memory}} a.{extension}", text)
    result = askjury.judge("median", source, tests=[small_test])
    assert result.verdict == "AC", result.message
    assert os.listdir(source.parent) == [source.name]  # noqa: PTH208


@pytest.mark.slow
@extensions
def test_an_extension_in_capitals_names_its_language_whatever_the_mode(tmp_path, extension):
    source = write(tmp_path / f"GOOD.{extension.upper()}", f"{SOURCES[extension]}\n")
    source.chmod(0o777)
    assert output_of(source) == ANSWER


def test_a_source_in_capitals_finds_its_headers_and_its_build(tmp_path):
    write(tmp_path / "answer.h", SOURCES["cc"])
    source = write(tmp_path / "GOOD.CPP", '#include "answer.h"\n')
    assert output_of(source) == ANSWER
    assert prepare(source) == prepare(source)


def test_text_in_an_unknown_language_is_not_run_as_a_script(tmp_path):
    texts = {"a.hs": "main = print 7", "a.sh": "echo 7", "a.pl": "#!/bin/sh\necho 7"}
    for name, text in texts.items():
        write(tmp_path / name, text).chmod(0o777)
    with pytest.raises(
        askjury.InputError, match=r"no language is set up for \.hs files; add.* --$"
    ):
        prepare(tmp_path / "a.hs")
    assert prepare(tmp_path / "a.sh").words and output_of(tmp_path / "a.pl") == "7"


@pytest.mark.slow
@extensions
def test_a_compile_error_has_the_compilers_text(tmp_path, extension):
    source = write(tmp_path / f"bad.{extension}", SOURCES[extension] + "oops)(\n")
    result = askjury.judge("median", source)
    assert (result.verdict, result.tests) == ("CE", ())
    assert "oops" in result.message or "syntax error" in result.message


@pytest.mark.slow
@needs("javac")
def test_java_needs_no_public_class_but_a_main(tmp_path):
    text = "package a.b;\n" + SOURCES["java"].replace("public final ", "")
    assert output_of(write(tmp_path / "x.java", text)) == ANSWER
    with pytest.raises(CompileError, match="no class has"):
        prepare(write(tmp_path / "y.java", "class Empty {}"))


def test_a_build_is_shared_by_equal_sources_and_renewed_when_a_header_changes(tmp_path):
    text = '#include <stdio.h>\n#include "my lib/word.h"\nint main(void) { puts(WORD); }\n'
    first, second = (write(tmp_path / name / f"{name}.c", text) for name in "ab")
    for source in (first, second):
        write(source.parent / "my lib" / "word.h", '#define WORD "one"\n')
    assert prepare(first) == prepare(second)
    write(second.parent / "my lib" / "word.h", '#define WORD "two"\n')
    assert (output_of(first), output_of(second)) == ("one", "two")


@pytest.mark.slow
def test_runs_that_build_one_source_at_once_all_succeed(tmp_path, small_test):
    source = write(tmp_path / "a.c", f"// {tmp_path}\n{SOURCES['c']}")
    with ThreadPoolExecutor() as pool:
        runs = pool.map(
            lambda _: run_askjury("judge", "median", source, "--test", small_test), "abc"
        )
        assert [run.returncode for run in runs] == [0, 0, 0]


def test_users_add_languages_and_flags(tmp_path, monkeypatch):
    table = (
        '\ufeff[c]\r\nflags = "-DWORD=7"\r\n[shell]\r\nextensions = [".sh"]\r\nrun = "sh {source}"'
    )
    monkeypatch.setenv("ASKJURY_LANGUAGES", str(write(tmp_path / "languages.toml", table)))
    assert output_of(write(tmp_path / "a.sh", "echo hello")) == "hello"
    text = '#include <stdio.h>\nint main(void) { printf("%d", WORD); }'
    assert output_of(write(tmp_path / "a.c", text)) == "7"


@slow_cases(
    ("table", "said"),
    [
        quick("[c]\nbuild = 'no-such-compiler {source}'", "`no-such-compiler` was not found"),
        ("[c]\nflag = '-g'", r"\[c\] has `flag`"),
        ("[x]\nrun = 'x'", r"\[x\] needs extensions"),
        ("[x]\nextensions = ['.x']", r"\[x\] needs a run command"),
        ("flags = '-g'", "must stand under a language"),
        ("[c", "languages.toml: "),
    ],
)
def test_a_bad_language_file_is_named(tmp_path, monkeypatch, table, said):
    monkeypatch.setenv("ASKJURY_LANGUAGES", str(write(tmp_path / "languages.toml", table)))
    with pytest.raises(askjury.InputError, match=said):
        prepare(write(tmp_path / "a.c", SOURCES["c"]))


@slow_cases("extension", [quick("c"), "cc"])
def test_code_for_local_runs_is_left_out_as_on_a_judge(tmp_path, extension):
    text = "#ifndef ONLINE_JUDGE\n#error\n#endif\n" + SOURCES[extension]
    assert output_of(write(tmp_path / f"a.{extension}", text)) == ANSWER


SAY = f'public static void main(String[] a) {{ WORK System.out.println("{ANSWER}"); }}'
GARBAGE = "var v = new int[130][]; for (int i = 0; i < 999; i++) v[i % 130] = new int[250000];"


@pytest.mark.slow
@needs("javac")
@pytest.mark.parametrize(
    "text",
    [
        f"/*\npublic class Helper {{\n*/ // caf\xe9\n  public class Real {{ {SAY} }}",
        "class Aux { char c = '}'; public static void main(String[] a) {} }\n"
        f"class Main {{ public class Edge {{}} {SAY} }}",
        f"class A {{ {SAY} }}".replace("WORK", "int[] big = new int[45_000_000];"),
        f"class A {{ {SAY} }}".replace("WORK", GARBAGE),
    ],
    ids=["comments", "nested", "one big array", "garbage"],
)
def test_java_as_contestants_write_it(tmp_path, small_test, text):
    (source := tmp_path / "a.java").write_text(text.replace("WORK", ""), "latin-1")
    result = askjury.judge("median", source, tests=[small_test], memory_limit=256)
    assert result.verdict == "AC", result.message


@pytest.mark.slow
def test_a_thread_has_a_deep_stack(tmp_path, small_test):
    text = f"""#include <cstdio>
        #include <thread>
        void dig() {{ volatile char frame[20 << 20]; for (auto &byte : frame) byte = 1; }}
        int main() {{ std::thread(dig).join(); std::puts("{ANSWER}"); }}"""
    result = askjury.judge("median", write(tmp_path / "a.cc", text), tests=[small_test])
    assert result.verdict == "AC", result.message


@slow_cases(("name", "encoding"), [quick("a.py", "cp1251"), ("a.py", "utf-16"), ("a.cc", "utf-16")])
def test_a_source_in_an_unreadable_encoding_gets_one_line(tmp_path, name, encoding):
    (source := tmp_path / name).write_text(SOURCES[name[2:]] + "\n\n# \u0436\n", encoding)
    result = askjury.judge("median", source)
    (line,) = result.message.splitlines()
    assert result.verdict == "CE" and line.startswith(name) and line.endswith("save it as UTF-8")


def test_python_may_name_its_encoding(tmp_path):
    (source := tmp_path / "a.py").write_text("# coding: cp1251\nprint(ord('\u0436'))", "cp1251")
    assert output_of(source) == "1078"
