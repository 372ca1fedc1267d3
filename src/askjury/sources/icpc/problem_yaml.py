"""The keys of problem.yaml, and the files where DOMjudge keeps the time limit."""

import difflib
import math
import re
from collections.abc import Callable
from pathlib import Path

from askjury.engine.errors import InputError
from askjury.engine.files import read_text
from askjury.engine.text import number, quote
from askjury.system.limits import Limits

from ..package import DEFAULT_LIMITS
from ..settings import Settings

_KINDS = {"pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"}
_KEYS = {
    *("problem_format_version", "type", "validation", "validator_flags", "limits", "constants"),
    *("grading", "scoring", "languages", "allow_file_writing", "name", "uuid", "version"),
    *("author", "credits", "source", "source_url", "license", "rights_owner", "embargo_until"),
    *("keywords", "libraries"),
}
_JUDGING_KEYS = ("limits", "validator_flags", "constants", "grading", "scoring", "languages")
_LIMIT_KEYS = {
    *("time_limit", "time_multiplier", "time_multipliers", "time_resolution", "time_safety_margin"),
    *("memory", "output", "code", "compilation_time", "compilation_memory"),
    *("validation_time", "validation_memory", "validation_output", "validation_passes"),
    *("generator_time", "visualizer_time"),
}
_LEAST_S = 0.001
_OUTPUT_MIB = 8  # DOMjudge's default, and the one that the format calls typical.


def read_limits(
    root: Path, limits: Settings, legacy: bool
) -> tuple[Limits, Callable[[float], float] | None]:
    """The limits. If there is no time limit, also the rule that derives it from the slowest run."""
    limits.allow_only(_LIMIT_KEYS)
    stated = limits.number("time_limit", 0, _LEAST_S) or _domjudge_time_limit(root)
    found = Limits(
        cpu_s=stated or DEFAULT_LIMITS.cpu_s,
        memory_mib=round(limits.number("memory", DEFAULT_LIMITS.memory_mib, least=1)),
        jury_s=limits.number("validation_time", DEFAULT_LIMITS.jury_s, _LEAST_S),
        output_mib=limits.number("output", _OUTPUT_MIB, least=1),
    )
    factor = limits.section("time_multipliers").number("ac_to_time_limit", 5 if legacy else 2, 1)
    factor = limits.number("time_multiplier", factor, least=1)
    step = limits.number("time_resolution", 1, _LEAST_S)

    def derive(slowest_s: float) -> float:
        return step * max(1, math.ceil(slowest_s * factor / step))

    return found, None if stated else derive


def _domjudge_time_limit(root: Path) -> float | None:
    patterns = {
        "domjudge-problem.ini": r"""(?im)^\s*timelimit\s*=\s*["']?([^\s"';]*)""",
        ".timelimit": r"(\S+)",
    }
    for name, pattern in patterns.items():
        if (file := root / name).exists() and (found := re.search(pattern, read_text(file))):
            if (seconds := number(found[1]) or 0) < _LEAST_S:
                raise InputError(f"{file}: {quote(found[1])} is not a time limit in seconds")
            return seconds
    return None


def unknown_keys(settings: Settings) -> list[str]:
    """One that looks like a key which could change a verdict is refused."""
    places = {key: key for key in _JUDGING_KEYS} | {key: f"limits.{key}" for key in _LIMIT_KEYS}
    for key in (unknown := sorted(set(settings) - _KEYS)):
        for meant in difflib.get_close_matches(key, places, n=1, cutoff=0.8):
            settings.refuse(key, f"is unknown; is {quote(places[meant])} meant?")
    return unknown


def read_kinds(settings: Settings) -> set[str]:
    kinds = set()
    for key in ("type", "validation"):
        for word in settings.words(key):
            if word not in _KINDS:
                settings.refuse(key, f"has {quote(word)}, which is not supported")
            kinds.add(word)
    if "interactive" not in kinds:
        raise InputError(
            f"{settings.file}: neither `type` nor `validation` says `interactive`,"
            " and askjury judges only such problems"
        )
    return kinds


def read_constants(settings: Settings) -> dict[str, str]:
    """What each sequence such as `{{name}}` or `{{name.variant}}` stands for."""
    values: dict[str, str] = {}
    for name in settings:
        if isinstance(settings.raw(name), dict):
            variants = settings.section(name)
            values |= {f"{name}.{variant}": variants.text(variant) for variant in variants}
        else:
            values[f"{name}.value"] = settings.text(name)
        values[name] = values.get(f"{name}.value", "")
    return {"{{" + name + "}}": value for name, value in values.items()}
