"""Where an ICPC package keeps its secret tests, and the settings that score them.

A test is in one folder only, so one that is in several groups is copied into each.
"""

from typing import Any, NamedTuple

from askjury.engine.errors import InputError
from askjury.engine.text import quote
from askjury.sources.source import Source

from .data import Secret
from .tree import UniqueNames, as_yaml

_DIGITS = 6  # problemtools rounds scores so, and then holds them to their range.


class Folder(NamedTuple):
    path: str
    tests: list[Secret]
    points: float


def folders(source: Source, tests: list[Secret]) -> list[Folder]:
    if not source.points():
        return [Folder("data/secret", tests, 100)]
    groups = [
        (name, [test for test in tests if name in test.groups], points)
        for name, points in source.points().items()
    ]
    if others := [test for test in tests if not test.groups]:
        groups.append(("others", others, 0))
    names, width = UniqueNames(), len(str(len(groups)))
    return [
        Folder(f"data/secret/{names.new(f'{number:0{width}}-{name}')}", inside, points)
        for number, (name, inside, points) in enumerate(groups, 1)
    ]


def settings(source: Source, tests: list[Secret]) -> dict[str, str]:
    for name, points in source.points().items():
        if points < 0 or points % 1:
            raise InputError(
                f"{source.name} cannot be exported as icpc: the group {quote(name)} is worth"
                f" {float(points):g}, and that format has only whole points; `icpc-legacy` has any"
            )
    inside = folders(source, tests)
    total = sum(folder.points for folder in inside)
    keys = {"data/secret": {"max_score": int(total), "score_aggregation": "sum"}}
    for folder in inside if source.points() else ():
        keys[folder.path] = {"max_score": int(folder.points), "score_aggregation": "min"}
    return {f"{path}/test_group.yaml": as_yaml(each) for path, each in keys.items()}


def legacy_settings(source: Source, tests: list[Secret], has_sample: bool) -> dict[str, str]:
    """A rejected submission scores nothing here, so it is accepted if any part of it is."""
    inside = folders(source, tests)
    total = sum(round(folder.points, _DIGITS) for folder in inside)
    mode = "sum" if source.points() else "avg"
    keys = {
        "data": _graded("ignore_sample", total),
        "data/secret": _graded(f"{mode} accept_if_any_accepted", total),
    }
    if has_sample:
        keys["data/sample"] = _graded("min", 0)
    for folder in inside if source.points() else ():
        keys[folder.path] = _graded("min", folder.points) | {"on_reject": "break"}
    return {f"{path}/testdata.yaml": as_yaml(each) for path, each in keys.items()}


def _graded(flags: str, points: float) -> dict[str, Any]:
    most = f"{round(float(points), _DIGITS):.15g}"
    return {
        "on_reject": "continue",
        "grader_flags": flags,
        "range": f"0 {most}",
        "output_validator_flags": f"worth={most}",
    }
