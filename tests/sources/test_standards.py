"""A solution is built with the standard and the macros of the package's own system."""

import pytest

import askjury
from testbed.making import ICPC, make, verify
from testbed.support import needs, quick, slow_cases, write
from tests.sources import test_config_yaml, test_olympiad, test_polygon

pytestmark = needs("c++")
CHECKS = {17: "== 201703", 20: "== 202002", 23: "> 202002"}


def only_in(standard, body='puts("7");'):
    check = f'static_assert(__cplusplus {CHECKS[standard]}, "");'
    return f"#include <stdio.h>\n{check}\nint main() {{ {body} }}"


@slow_cases(("files", "standard"), [quick(ICPC, 23), (test_config_yaml.FILES, 17)])
def test_a_solution_from_outside(tmp_path, files, standard):
    solution = write(tmp_path / "a.cpp", only_in(standard))
    assert askjury.judge(make(tmp_path / "p", files), solution).verdict == "AC"


@pytest.mark.slow
def test_each_source_of_polygon_has_its_own(tmp_path):
    types = {17: "cpp.g++17", 20: "cpp.g++", 23: "cpp.gcc14-64-msys2-g++23"}
    body = 'int n; scanf("%d", &n); printf("%d\\n", 2 * n);'
    solutions = "".join(
        f'<solution tag="accepted"><source path="{standard}.cpp" type="{name}"/></solution>'
        for standard, name in types.items()
    )
    files = {f"{standard}.cpp": only_in(standard, body) for standard in types}
    files["problem.xml"] = test_polygon.XML.replace("<solutions>", f"<solutions>{solutions}")
    found = verify(make(tmp_path, test_polygon.FULL | files), jobs=1)
    assert [each.verdict for each in found.submissions] == ["AC"] * 4


@slow_cases(
    "line",
    [quick('flags = "-std=gnu++20"'), 'build = "c++ -std=gnu++20 -o {build}/program {source}"'],
)
def test_the_users_own_standard_wins(tmp_path, monkeypatch, line):
    monkeypatch.setenv("ASKJURY_LANGUAGES", str(write(tmp_path / "l.toml", f"[cpp]\n{line}")))
    solution = write(tmp_path / "a.cpp", only_in(20))
    assert askjury.judge(make(tmp_path / "p", ICPC), solution).verdict == "AC"


@slow_cases(
    ("files", "defined"),
    [
        quick(ICPC, "!defined EVAL"),
        (test_olympiad.TASK | {"input/input0.txt": "1"}, "defined EVAL"),
    ],
)
def test_online_judge_is_not_defined_where_the_system_does_not(tmp_path, files, defined):
    text = f"""#include <stdio.h>
        #if {defined}
        int main(void) {{
        #ifndef ONLINE_JUDGE
            puts("ANSWER");
        #endif
        }}
        #endif""".replace("ANSWER", "7" if files is ICPC else "2")
    result = askjury.judge(make(tmp_path / "p", files), write(tmp_path / "a.c", text))
    assert result.verdict == "AC", result.message


@pytest.mark.slow
@needs("javac")
def test_java_gets_the_property_of_cms_alone(tmp_path):
    body = 'System.out.println(Boolean.getBoolean("eval") && !Boolean.getBoolean("ONLINE_JUDGE")'
    text = f"class A {{ public static void main(String[] a) {{ {body} ? 6 : 0); }} }}"
    task = make(tmp_path / "p", test_olympiad.TASK)
    assert askjury.judge(task, write(tmp_path / "A.java", text)).verdict == "AC"
