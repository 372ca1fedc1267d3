"""Reading a Polygon package."""

import dataclasses
import re
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from askjury.building.folders import in_known_language
from askjury.building.languages import C_FAMILY, Dialect, Language, languages
from askjury.building.program import Program
from askjury.building.staging import HEADERS, Files, read_files, read_headers
from askjury.engine.protocol.ruling import Verdict
from askjury.engine.text import quote
from askjury.interactors.interactor import Interactor
from askjury.interactors.testlib import TestlibInteractor
from askjury.judging.results import TestResult
from askjury.system.limits import Limits

from ..labels import AC, ANY, REJECTED, TLE, WA, Grade, Rule, Submission
from ..package import Package, with_files
from ..programs import UNKNOWN_LANGUAGE, build_files
from ..validators import Validator
from .descriptor import Descriptor
from .generating import generate_inputs
from .points import Points

_PE, _MLE, _JE = (frozenset({verdict}) for verdict in (Verdict.PE, Verdict.MLE, Verdict.JE))
_TAGS = {
    "main": Rule(permitted=AC),
    "accepted": Rule(permitted=AC),
    "wrong-answer": Rule(AC | WA, WA),
    "presentation-error": Rule(AC | WA, _PE),
    "time-limit-exceeded": Rule(AC | TLE, TLE),
    "memory-limit-exceeded": Rule(AC | _MLE, _MLE),
    "time-limit-exceeded-or-accepted": Rule(AC | TLE),
    "time-limit-exceeded-or-memory-limit-exceeded": Rule(AC | TLE | _MLE, TLE | _MLE),
    "rejected": Rule(required=REJECTED),
    "failed": Rule(ANY | _JE, _JE),
}
_NOT_RUN = "do-not-run"
_PYTHON_2 = ("python.2", "python.pypy2")
_CPP_STANDARD = re.compile(r"cpp\..*(?:g\+\+|ms20)(11|14|17|20|23)")
_ASKS_FOR_GROUP = re.compile(rb"\bchecker\.(group|testset)\(")


class _ListedTest(NamedTuple):
    testset: Element
    number: int
    element: Element


class PolygonPackage(Package):
    def __init__(self, root: Path, name: str, scratch: Path) -> None:
        self._descriptor = descriptor = Descriptor(root)
        self._xml = descriptor.xml
        super().__init__(root, self._xml.get("short-name", name), scratch)
        self.title = next((each.get("value", "") for each in self._translations("names/name")), "")
        interactor = self._xml.find("assets/interactor/source")
        if interactor is None:
            descriptor.refuse("it has no interactor, and askjury judges only interactive problems")
        if self._xml.find(".//scorer") is not None:
            descriptor.refuse("it has a scorer, which is not supported")
        self._interactor, self._run_count = interactor, self._passes()
        self._testset = testset = self._find_testset()
        self.limits = Limits(
            descriptor.number(testset.findtext("time-limit"), "<time-limit>", 1) / 1000,
            int(descriptor.number(testset.findtext("memory-limit"), "<memory-limit>", 2**20)) >> 20,
        )
        scored = self._list_tests(testset)
        self._points = Points(descriptor, testset, {n: test.element for n, test in scored.items()})
        self._tests = self._list_pretests() | scored
        self._checker = self._xml.find("assets/checker/source")

    def statement_files(self) -> Iterator[Path]:
        return map(self._descriptor.path, self._translations("statements/statement"))

    @cached_property
    def interactor(self) -> TestlibInteractor:
        return TestlibInteractor(
            program=self._build(self._interactor),
            checker=None if self._checker is None else self._build(self._checker),
            passes=self._run_count,
        )

    def read_tests(self) -> Mapping[str, Interactor]:
        inputs, answers = self._files("input-path-pattern"), self._files("answer-path-pattern")
        absent = {
            name: test.element
            for name, test in self._tests.items()
            if test.element.get("cmd", "").strip() and not inputs[name].exists()
        }
        inputs |= generate_inputs(self, absent, self._generator)
        return {name: self._jury(name, inputs[name], answers[name]) for name in self._tests}

    def model_solution(self, test: str) -> Program | None:
        main = self._xml.find("assets/solutions/solution[@tag='main']/source")
        if main is None or not self._descriptor.path(main).exists():
            return None
        return self._prepare_solution(main, sandbox=False)

    def included(self, language: Language) -> Files:
        files: dict[str, bytes] = {}
        for resource in self._xml.iterfind("files/resources/file"):
            path = self._descriptor.path(resource)
            if resource.find("assets/asset[@name='solution']") is not None:
                is_header = path.suffix in HEADERS and language.name in C_FAMILY
                if is_header or languages().get(path.suffix) == language:
                    files |= read_files(path)
        return files

    def with_included(self, files: Files, place: Path, language: Language) -> Files:
        if "main.py" in self.included(language):  # A grader, which does `import solution`.
            files = {"solution.py": files[place.name]}
        return super().with_included(files, place, language)

    def grades(self, results: Mapping[str, TestResult]) -> dict[str, Grade]:
        return self._points.grades(results)

    def full_score(self) -> float | None:
        return self._points.best()

    def listed_submissions(self) -> Iterator[Submission]:
        solutions = self._xml.iterfind("assets/solutions/solution")
        for solution in sorted(solutions, key=lambda each: each.get("tag") != "main"):
            tag, source = solution.get("tag", ""), solution.find("source")
            if tag != _NOT_RUN and source is not None:
                rules = [self._rule(tag), *self._extra_rules(solution)]
                prepare = partial(self._prepare_solution, source)
                obstacle = "" if _can_build(source) else UNKNOWN_LANGUAGE
                yield Submission(source.get("path", ""), tag, rules, prepare, obstacle=obstacle)

    def validators(self) -> Iterator[Validator]:
        for source in self._xml.iterfind("assets/validators/validator/source"):
            build = partial(self._build, source) if _can_build(source) else None
            yield Validator(source.get("path", ""), build, self._group_options)

    def unjudged(self) -> Iterator[str]:
        played = {test.testset for test in self._tests.values()}
        for testset in self._xml.iterfind("judging/testset"):
            if testset not in played and testset.find("tests/test") is not None:
                yield f"the testset {quote(testset.get('name', ''))} is not judged"

    def _translations(self, path: str) -> list[Element]:
        return sorted(self._xml.iterfind(path), key=lambda each: each.get("language") != "english")

    def _rule(self, tag: str) -> Rule:
        if tag not in _TAGS:
            self._descriptor.refuse(f"a solution has the unknown tag {quote(tag)}")
        return _TAGS[tag]

    def _extra_rules(self, solution: Element) -> Iterator[Rule]:
        """Each extra tag is about a group or a testset, which may not be among those judged."""
        for extra in solution.iterfind("extra-tags/extra-tag"):
            tag, group = extra.get("tag", ""), extra.get("group")
            testset = extra.get("testset", self._testset.get("name"))
            tests = frozenset(
                name
                for name, test in self._tests.items()
                if test.testset.get("name") == testset
                and (not group or test.element.get("group") == group)
            )
            if tests and tag != _NOT_RUN:
                about = f"group {group}" if group else f"testset {testset}"
                yield dataclasses.replace(self._rule(tag), tests=about, members=tests)

    def _passes(self) -> int:
        judging = self._xml.find("judging")
        settings = {} if judging is None else judging.attrib
        for key, stream in (("input-file", "stdin"), ("output-file", "stdout")):
            if settings.get(key, "") not in ("", stream):
                self._descriptor.refuse(f"`{key}` names a file, which is not supported")
        passes = int(self._descriptor.number(settings.get("run-count", "1"), "`run-count`", 1))
        if (len(self._xml.findall("assets/interactor/runs/run")) or 1) != passes:
            self._descriptor.refuse("some runs have no interactor, which is not supported")
        return passes

    def _find_testset(self) -> Element:
        testsets = self._xml.findall("judging/testset")
        if not testsets:
            self._descriptor.refuse("it has no <testset>")
        chosen = [each for each in testsets if each.get("name") == "tests"] or testsets
        if len(chosen) > 1:
            self._descriptor.refuse("it has several testsets, and not one that is named `tests`")
        return chosen[0]

    def _list_tests(self, testset: Element, prefix: str = "") -> dict[str, _ListedTest]:
        listed = testset.findall("tests/test")
        stated = testset.findtext("test-count", str(len(listed)))
        count = int(self._descriptor.number(stated, "<test-count>", 1))
        if count != len(listed):
            self._descriptor.refuse(f"<test-count> is {count}, and it lists {len(listed)} tests")
        return {
            f"{prefix}{n:02}": _ListedTest(testset, n, test) for n, test in enumerate(listed, 1)
        }

    def _list_pretests(self) -> dict[str, _ListedTest]:
        """On Codeforces a solution must pass these too. They give no points."""
        found = self._xml.find("judging/testset[@name='pretests']")
        if found is None or found is self._testset or found.find("tests/test") is None:
            return {}
        return self._list_tests(found, "pretest-")

    def _files(self, tag: str) -> dict[str, Path]:
        return {
            name: self._descriptor.numbered(test.testset, tag, test.number)
            for name, test in self._tests.items()
        }

    def _jury(self, name: str, input: Path, answer: Path) -> Interactor:
        arguments = self._group_options(name) if self._checker_reads_group else ()
        jury = dataclasses.replace(self.interactor, checker_arguments=arguments)
        if self._tests[name].testset is self._testset:
            jury = dataclasses.replace(jury, rescore=partial(self._points.rescore, name))
        return with_files(jury, input, answer)

    @cached_property
    def _checker_reads_group(self) -> bool:
        """Only a checker that reads its group gets --group, as an older testlib refuses that."""
        texts = {} if self._checker is None else read_files(self._descriptor.path(self._checker))
        return any(map(_ASKS_FOR_GROUP.search, texts.values()))

    def _group_options(self, name: str) -> tuple[str, ...]:
        test = self._tests.get(name)
        testset = (test.testset if test else self._testset).get("name", "")
        group = test.element.get("group") if test else None
        return ("--testset", testset, *(["--group", group] if group else []))

    def _generator(self, name: str) -> Program:
        sources = self._xml.iterfind("files/executables/executable/source")
        by_name = {self._descriptor.path(source).stem: source for source in sources}
        if name not in by_name:
            self._descriptor.refuse(f"a test needs the generator {quote(name)}, not listed")
        return self._build(by_name[name])

    def _build(self, source: Element) -> Program:
        return build_files(self._sources(source), self._descriptor.path(source), _dialect(source))

    def _prepare_solution(self, source: Element, sandbox: bool) -> Program:
        files, place = self._sources(source), self._descriptor.path(source)
        return self.prepare_files(files, place, sandbox, dialect=_dialect(source))

    def _sources(self, source: Element) -> Files:
        """The file, and the headers that Polygon would compile it beside."""
        path = self._descriptor.path(source)
        if source.get("type", "").startswith(_PYTHON_2):
            self._descriptor.refuse(f"{path.name} is in Python 2, which is not supported")
        return read_files(path) | read_headers(self.root / "files")


def _can_build(source: Element) -> bool:
    known = in_known_language({source.get("path", ""): b""})
    return known and not source.get("type", "").startswith(_PYTHON_2)


def _dialect(source: Element) -> Dialect:
    """From a type such as `cpp.g++17` or `cpp.gcc14-64-msys2-g++23`."""
    found = _CPP_STANDARD.match(source.get("type", ""))
    return Dialect(int(found[1]) if found else None)
