"""Which rows are about one problem, and what to call it."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable
from pathlib import Path
from typing import NamedTuple

from askjury.problems import NAMES


class Mention(NamedTuple):
    """What a row says of its problem. Only the name is never empty."""

    name: str
    listed: str
    path: str
    sha256: str


def usual_spelling(listed: str) -> str:
    """One for `a`, `./a`, `a/` and `a/problem.py`. It is a built-in's name only for that one."""
    path = os.path.normpath(listed).replace(os.sep, "/").removesuffix("/problem.py")
    return f"./{path}" if path in NAMES and path != listed else path


def real_path(listed: str, folder: Path) -> str:
    """The same however a manifest in this folder names the problem."""
    return listed if listed in NAMES else usual_spelling(os.path.realpath(folder / listed))


def problem_labels(mentions: Collection[Mention]) -> dict[Mention, str]:
    """Each problem's name. Where two share a name, their listed paths, or else the full ones."""
    labels: dict[Mention, str] = {}
    waiting = [(_labels(problem), problem) for problem in _problems(mentions)]
    for choice in range(3):
        uses = Counter([*labels.values(), *(choices[choice] for choices, _ in waiting)])
        for choices, problem in waiting:
            if uses[choices[choice]] == 1 or choice == 2:
                labels |= dict.fromkeys(problem, choices[choice])
        waiting = [(choices, problem) for choices, problem in waiting if problem[0] not in labels]
    return labels


def _labels(problem: list[Mention]) -> tuple[str, str, str]:
    # A problem that failed to open is only named as the manifest lists it.
    best = min(problem, key=lambda each: (not each.path, each.name == each.listed, each))
    return best.name, usual_spelling(best.listed or best.name), best.path or best.name


def _problems(mentions: Collection[Mention]) -> list[list[Mention]]:
    """Mentions are of one problem if they share a path, or a name and files: a union-find."""
    parents: dict[Hashable, Hashable] = {}

    def root(key: Hashable) -> Hashable:
        while key in parents:
            key = parents[key]
        return key

    def join(first: Hashable, second: Hashable) -> None:
        if root(first) != root(second):
            parents[root(first)] = root(second)

    paths: dict[str, set[str]] = defaultdict(set)
    for each in mentions:
        join(each, each.path or (each.name,))
        if each.sha256:
            join((each.name, each.sha256), each)
        if each.path:
            paths[each.name].add(each.path)
    for name, found in paths.items():  # A row with no path joins its only namesake.
        if len(namesakes := set(map(root, found))) == 1:
            join((name,), namesakes.pop())
    problems: dict[Hashable, list[Mention]] = defaultdict(list)
    for each in mentions:
        problems[root(each)].append(each)
    return list(problems.values())
