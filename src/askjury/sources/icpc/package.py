"""Reading an ICPC package. The versions differ little, and real packages mix them."""

import dataclasses
import math
import re
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from pathlib import Path

from askjury.building.folders import SCRIPTS, in_known_language
from askjury.building.languages import Dialect, Language, language_named, languages
from askjury.building.program import Program
from askjury.building.staging import HEADERS, Files, entries, read_files, read_headers, walk
from askjury.engine.errors import InputError
from askjury.engine.files import read_bytes
from askjury.engine.text import quote
from askjury.interactors.icpc import IcpcInteractor
from askjury.interactors.interactor import Interactor
from askjury.interactors.reports import ICPC_ACCEPTED
from askjury.judging.games import Setup
from askjury.judging.results import TestResult

from ..labels import Grade, Submission
from ..package import Package, with_files
from ..programs import UNKNOWN_LANGUAGE, build_files
from ..settings import read_settings
from ..validators import Validator
from . import aggregation, graders
from .expectations import Expectations
from .generating import complete_data
from .groups import INPUT_VALIDATOR_ARGUMENTS, VALIDATOR_ARGUMENTS, Node, read_groups
from .names import NameRule
from .problem_yaml import read_constants, read_kinds, read_limits, unknown_keys

_LEGACY = ("legacy", "legacy-icpc")
_VERSIONS = (*_LEGACY, "draft", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09")
_OUR_LANGUAGES = {"python3": "python", "python3numpy": "python", "cppgmp": "cpp"}
_PROGRAM_FOLDERS = (
    *("submissions", "include", "graders"),
    *("input_validators", "output_validator", "output_validators"),
)
_STATEMENTS = ("statement", "problem_statement")


class IcpcPackage(Package):
    # As in problemtools and BAPCtools. Neither defines ONLINE_JUDGE, nor does DOMjudge.
    dialect = Dialect(23, macros=(), properties=())

    def __init__(self, root: Path, name: str, scratch: Path) -> None:
        super().__init__(root, name, scratch)
        self._settings = settings = read_settings(root / "problem.yaml")
        self._version = settings.choice("problem_format_version", *_VERSIONS)
        self._legacy, self._newest = self._version in _LEGACY, self._version.startswith("2025-09")
        self._names = NameRule(strict=self._newest)
        self._kinds, self._unknown_keys = read_kinds(settings), unknown_keys(settings)
        limits = settings.section("limits")
        self.limits, self.time_limit_for = read_limits(root, limits, self._legacy)
        self._constants = read_constants(settings.section("constants"))

    @cached_property
    def title(self) -> str:  # type: ignore[override]
        name = self._settings.raw("name")
        if isinstance(name, dict):
            name = name.get("en") or next(iter(name.values()), None)
        stated = re.search(r"\\problemname\{(.+)\}", "" if name else self.statement())
        return str(name or (stated[1] if stated else ""))

    def statement_files(self) -> list[Path]:
        files = [file for name in _STATEMENTS for file in (self.root / name).glob("problem.*")]
        return sorted(files, key=lambda file: (file.stem not in ("problem.en", "problem"), file))

    def statement(self) -> str:
        text = super().statement()
        for sequence, value in self._constants.items():
            text = text.replace(sequence, value)
        return text

    @cached_property
    def interactor(self) -> IcpcInteractor:
        passes = round(self._settings.section("limits").number("validation_passes", 2, 2))
        labels = self.root / "submissions/submissions.yaml"
        return IcpcInteractor(
            arguments=self._arguments(self._secret),
            program=self._only("output_validator", "output_validators"),
            passes=passes if "multi-pass" in self._kinds else 1,
            keeps_message=labels.is_file() and b"message" in read_bytes(labels),
        )

    def read_tests(self) -> Mapping[str, Interactor]:
        if not self._tests:
            raise InputError(f"{self._data.path}: there is no .in file in sample/ or secret/")
        return {name: self._jury(test) for name, test in self._tests.items()}

    def setups(self) -> Mapping[str, Setup]:
        return {name: Setup(test.words("args"), test.files) for name, test in self._tests.items()}

    def included(self, language: Language) -> Files:
        codes = [language.name, *(c for c, ours in _OUR_LANGUAGES.items() if ours == language.name)]
        folders = (self.root / "include" / code for code in [*codes, "default"])
        return next((self._files(folder) for folder in folders if folder.is_dir()), {})

    def why_refused(self, source: Path, language: Language) -> str:
        codes = self._settings.words("languages") or ("all",)
        if not {"all", language.name} & {_OUR_LANGUAGES.get(code, code) for code in codes}:
            return f"the problem allows only {', '.join(codes)}"
        most_kib = self._settings.section("limits").number("code", math.inf, least=0)
        if source.stat().st_size > most_kib * 1024:
            return f"larger than the problem's limit, {most_kib:g} KiB"
        return ""

    def grades(self, results: Mapping[str, TestResult]) -> dict[str, Grade]:
        return self._scoring.grades(results) if self._scoring else {}

    def full_score(self) -> float | None:
        return self._scoring.best if self._scoring and math.isfinite(self._scoring.best) else None

    def listed_submissions(self) -> Iterator[Submission]:
        top = self.root / "submissions"
        labels = Expectations(top, self._legacy, self._scoring.best if self._scoring else None)
        for folder in self._names.entries(top):
            for place in self._programs_in(folder):
                name, files = f"{folder.name}/{place.name}", self._files(place)
                code, entry = labels.detail(name, "language"), labels.detail(name, "entrypoint")
                language = language_named(_OUR_LANGUAGES.get(code, code), languages())
                known = language if code else in_known_language(files)
                yield Submission(
                    f"submissions/{name}",
                    folder.name,
                    labels.rules(name),
                    partial(self.prepare_files, files, place, language=language, entry=entry),
                    obstacle="" if known else UNKNOWN_LANGUAGE,
                )

    def validators(self) -> Iterator[Validator]:
        for folder in ("input_validators", "input_format_validators"):
            for place in self._programs_in(self.root / folder):
                files = self._files(place)
                can_build = SCRIPTS & files.keys() or in_known_language(files)
                yield Validator(
                    f"{folder}/{place.name}",
                    partial(build_files, files, place, self.dialect) if can_build else None,
                    partial(self._input_validator_arguments, place),
                    ICPC_ACCEPTED,
                    files=lambda test: self._tests.get(test, self._secret).files,
                )

    def unjudged(self) -> Iterator[str]:
        return self._names.warnings(self.root, "data")

    def warnings(self) -> Iterator[str]:
        for key in self._unknown_keys:
            yield f"problem.yaml has the unknown key {quote(key)}"
        if not any(entries(self.root / name) for name in _STATEMENTS):
            yield "there is no statement"
        if not self._data.child("secret"):
            yield "there is no test in data/secret/"
        for name, test in self._tests.items():
            if not test.path.with_suffix(".ans").exists():
                yield f"data/{name}.ans is missing, and counts as empty"
        yield from super().warnings()
        yield from self._names.warnings(self.root, *_PROGRAM_FOLDERS)

    @cached_property
    def _data_folder(self) -> Path:
        return complete_data(self.root, self.scratch, upgrade=self._version != "2025-09")

    @cached_property
    def _aggregates(self) -> bool:
        """The drafts were used with both ways of scoring."""
        return self._newest or any(self._data_folder.glob("secret/**/test_group.yaml"))

    @cached_property
    def _data(self) -> Node:
        keys = aggregation.KEYS if self._aggregates else graders.KEYS
        return read_groups(self._data_folder, self._names, self._constants, keys)

    @cached_property
    def _tests(self) -> dict[str, Node]:
        return {test.name: test for test in self._data.tests()}

    @property
    def _secret(self) -> Node:
        """The group secret/. Its settings also apply to tests given with --test."""
        return self._data.child("secret") or self._data

    @cached_property
    def _scoring(self) -> aggregation.Aggregation | graders.Graders | None:
        if "scoring" not in self._kinds:
            return None
        if self._aggregates:
            return aggregation.Aggregation(self._data)
        return graders.Graders(self._data, self.lower_is_better, partial(self._only, "graders"))

    @cached_property
    def lower_is_better(self) -> bool:  # type: ignore[override]
        """Only legacy scoring has an objective."""
        if "scoring" not in self._kinds or self._aggregates:
            return False
        goal = self._settings.section("scoring" if "scoring" in self._settings else "grading")
        return goal.choice("objective", "max", "min") == "min"

    def _jury(self, test: Node) -> Interactor:
        score = partial(self._scoring.score, test) if self._scoring else lambda *_: None
        jury = dataclasses.replace(self.interactor, arguments=self._arguments(test), score=score)
        return with_files(jury, test.path, test.path.with_suffix(".ans"))

    def _arguments(self, node: Node) -> tuple[str, ...]:
        settings, key = node.holder(*VALIDATOR_ARGUMENTS)
        if isinstance(settings.raw(key), dict):  # Legacy: the validator's name, and its flags.
            settings, key = settings.section(key), "flags"
        return self._settings.words("validator_flags") + settings.words(key)

    def _programs_in(self, folder: Path) -> Iterator[Path]:
        return filter(_is_program, self._names.entries(folder))

    def _input_validator_arguments(self, validator: Path, test: str) -> tuple[str, ...]:
        node = self._tests.get(test, self._secret)
        settings, key = node.holder(*INPUT_VALIDATOR_ARGUMENTS)
        if isinstance(settings.raw(key), dict):
            settings, names = settings.section(key), (validator.name, validator.stem)
            legacy = settings.text("name") in names
            key = "flags" if legacy else validator.name if validator.name in settings else names[1]
        return settings.words(key) + node.words("args")

    def _only(self, *names: str) -> Program:
        """The one program in the first of these folders that exists."""
        place = next((self.root / name for name in names if entries(self.root / name)), None)
        if not place:
            raise InputError(f"{self.root}: it has no program in {'/ or '.join(names)}/")
        inside = [path for path in self._names.entries(place) if not _is_note(path)]
        if inside and all(path.is_dir() for path in inside):
            if len(inside) > 1:
                raise InputError(f"{place}: it must hold one program, and holds {len(inside)}")
            (place,) = inside
        return build_files(self._files(place), place, self.dialect)

    def _files(self, place: Path) -> Files:
        files = read_files(place)
        if place.is_file():  # A program of one file may include a header that lies beside it.
            files |= read_headers(place.parent)
        files = {name: data for name, data in files.items() if self._names.allow(name)}
        for sequence, value in self._constants.items():
            old, new = sequence.encode(), value.encode()
            files = {name: data.replace(old, new) for name, data in files.items()}
        return files


def _is_program(place: Path) -> bool:
    if place.is_dir():
        return any(walk(place))
    return not _is_note(place) and place.suffix not in (*HEADERS, ".yaml", ".disabled")


def _is_note(place: Path) -> bool:
    return place.suffix in (".md", ".txt") or place.name == "README"
