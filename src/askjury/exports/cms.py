"""A problem as a Communication task of CMS, in the italy_yaml layout."""

import re
from pathlib import Path
from typing import Any

from askjury.building.bundle import single_file
from askjury.engine.protocol.ruling import Verdict
from askjury.sources.own import OwnSource

from .contents import Contents
from .data import Secret, scores_the_mean
from .jury import manager
from .solutions import COMMENTS
from .statement import Warn, printable_files, why_no_pdf
from .tree import Tree, UniqueNames, as_yaml, encoded

# In task-maker's words, which `verify` reads.
_LABELS = {
    Verdict.AC: "accepted",
    Verdict.TLE: "time-limit-exceeded",
    Verdict.ILE: "wall-time-limit-exceeded",
    Verdict.MLE: "memory-limit-exceeded",
    Verdict.RE: "runtime-error",
}


def cms_task(source: OwnSource, contents: Contents) -> Tree:
    tests = contents.tests
    texts = {
        "task.yaml": _settings(source, tests, contents.passes),
        **{f"input/input{number}.txt": test.text for number, test in enumerate(tests)},
        **{f"output/output{number}.txt": "" for number in range(len(tests))},
    }
    names = UniqueNames()
    for each in contents.solutions:
        # With the verdict in front, no name is `stub` or `grader`, which CMS would link in.
        name = names.new(f"{each.verdict}_{each.file.stem}")
        text = single_file(each.file)
        # A label is about every subtask, and a wrong solution may earn some points.
        is_labelled = each.is_solver or not (each.is_right or source.points())
        if (mark := COMMENTS.get(each.file.suffix)) and is_labelled:
            text += f"\n{mark} @check-{_LABELS.get(each.verdict, 'wrong-answer')}: *\n"
        texts[f"sol/{name}{each.file.suffix}"] = text
    return encoded(texts) | {"check/manager": manager(contents.jury, source.options.strict)}


def cms_statement(source: OwnSource, file: Path, warn: Warn) -> Tree:
    files = printable_files(source, file, "statement")
    if cause := why_no_pdf(files):
        warn(
            f"CMS needs statement/statement.pdf, and {cause};"
            " compile statement.tex in that folder, or put a PDF of your own there"
        )
    return files


def _settings(source: OwnSource, tests: list[Secret], passes: int) -> str:
    keys = {
        # It is also the name of a Java solution's class.
        "name": re.sub(r"[^A-Za-z0-9]+|^(?=\d)", "_", source.name),
        "title": source.title or source.name,
        "primary_language": "en",
        # CMS adds up the times of the runs, each of which may take the problem's limit.
        "time_limit": float(source.problem.time_limit) * passes,
        "memory_limit": source.problem.memory_limit,
        "user_io": "std_io",
        "num_processes": passes,
        "score_mode": "max_subtask",  # By default, the last submission would count.
        "token_mode": "disabled",
        "public_testcases": "all",
        "n_input": len(tests),
        "score_precision": 2,
        **_score_type(source, tests),
    }
    names = (f"# input{number}.txt is {test.name}\n" for number, test in enumerate(tests))
    return f"{as_yaml(keys)}\n{''.join(names)}"


def _score_type(source: OwnSource, tests: list[Secret]) -> dict[str, Any]:
    if scores_the_mean(source):
        return {"score_type": "Sum", "score_type_parameters": 100 / len(tests)}
    # Subtasks may overlap if each is a pattern. CMS calls the tests 000, 001 and so on.
    subtasks = []
    for group, points in source.points().items():
        inside = (f"{number:03}" for number, test in enumerate(tests) if group in test.groups)
        subtasks.append([float(points), f"({'|'.join(inside)})$"])
    return {"score_type": "GroupMin", "score_type_parameters": subtasks or [[100, len(tests)]]}
