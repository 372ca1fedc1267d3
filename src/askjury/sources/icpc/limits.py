"""The limits in problem.yaml, and the files where DOMjudge keeps the time limit."""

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

LIMIT_KEYS = {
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
    limits.allow_only(LIMIT_KEYS)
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
