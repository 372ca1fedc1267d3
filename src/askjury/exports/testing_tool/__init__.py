"""The file that contestants are handed, to try their programs with. It has the rules alone."""

import ast
import functools
import io
import json
import os
import re
import subprocess
import sys
import textwrap
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from askjury.engine.adapter.problem import Problem
from askjury.engine.errors import InputError
from askjury.engine.protocol import choices, tables
from askjury.engine.testdata.choosing import may_choose
from askjury.exports.data import sample_tests
from askjury.sources.own import OwnSource

from .copying import Copier
from .files import Files
from .games import trial_games
from .runtime import described
from .runtime.command import RULES_LINE

_RUNTIME = ("reading", "command", "function")
_OPTIONAL = {"lines": r"\bExactPlayer\b", "described": r"\b(Problem|Illegal|JuryError|Tokens)\b"}
"""Files of the runtime that a tool holds only if its rules have one of these names."""
_REPLAY_S = 300
_LONGEST_EXAMPLE = 300  # Characters of a test in the header.
_HEADER = """\
Plays the jury against your program. It needs Python {python} or later, and nothing else.

    python3 testing_tool.py -f sample.in ./solution
    python3 testing_tool.py -f sample.in python3 solution.py

It exits with 0 only if your program is accepted. It does not measure time or memory.
The rules of the problem are at the end of the file.

{tests}
"""
_ABOUT_CHOICES = """
Before a game's values, a line such as `choices: 0 2 1` gives the jury's moves, each as an index
among its options. After those it takes first options, or others if the line ends in `seed N`."""


def testing_tool(source: OwnSource, file: Path, tell: Callable[[str], object] | None = None) -> str:
    """`file` defines the problem, and `tell` gets a line that names all that the tool publishes.

    Raises `InputError` unless the rules can be copied safely, and then rule as the real ones do.
    """
    # Whatever the problem prints as it loads has been shown once.
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        files = Files(file)
        copier = Copier(files, _secret_code(files.problem))
        try:
            jury = _jury(files.problem, copier)
            copier.finish()
        except RecursionError:
            raise copier.refusal("a table holds itself; build it in a cached function") from None
    rules = "\n".join([*copier.code, f"JURY_OF_THE_TOOL = {jury}\n"]).lstrip()
    code = (
        f'{_runtime(rules)}\n\nif __name__ == "__main__":\n    main()\n\n'
        f"{RULES_LINE} {'-' * 80}\n\n{rules}"
    )
    header = _HEADER.format(python=_oldest_python(rules), tests=_about_test_files(source))
    header = header.replace("\\", "\\\\").replace('"', '\\"')
    tool = f'#!/usr/bin/env python3\n"""{header}"""\n\n{code}'
    if difference := _replay(source, file, tool):
        raise InputError(f"{file}: no testing tool can be made, as {difference}")
    if tell:
        tell(f"The testing tool publishes: {', '.join(copier.published)}.")
    return tool


def _jury(problem: Any, copier: Copier) -> str:
    """Code that makes the tool's jury, from those settings that are rules."""
    if not isinstance(problem, Problem):
        settings = {"cases": problem.cases, "passes": problem.passes, "groups": (*problem.groups,)}
        settings |= {"ignore_case": bool(problem.ignore_case), "scored": bool(problem.scored)}
        given = [f"{name}={value!r}" for name, value in settings.items() if value]
        if problem.exact_lines:
            given.append("player_class=_tool.ExactPlayer")
        return f"_tool.Jury({', '.join([copier.expression(problem.jury, 'jury'), *given])})"

    def field(owner: object, name: str) -> str:
        if name != "queries":
            return copier.expression(getattr(owner, name), name)
        each = ([field(q, n) for n in described.Query.__annotations__] for q in problem.queries)
        return "[\n" + "".join(f"        _tool.Query({', '.join(q)}),\n" for q in each) + "    ]"

    fields = [f"    {name}={field(problem, name)},\n" for name in described.Problem.__annotations__]
    return f"_tool.Jury(_tool.Problem(\n{''.join(fields)}).play)"


def _secret_code(problem: Any) -> dict[str, Any]:
    named = {f"the generator `{name}`": code for name, code in problem.generators.items()}
    for name, code in getattr(problem, "adversaries", {}).items():
        named[f"the adversary `{name}`"] = code
    if audit := getattr(problem, "audit", None):
        named["the audit"] = audit
    for what, code in named.items():
        while isinstance(code, functools.partial):
            named[what] = code = code.func
    return named


def _runtime(rules: str) -> str:
    """Its files as one text. Each keeps its imports of the standard library."""
    folder = Path(__file__).with_name("runtime")
    files = [Path(tables.__file__), Path(choices.__file__)]
    needed = [name for name, names in _OPTIONAL.items() if re.search(names, rules)]
    files += [folder / f"{name}.py" for name in (*_RUNTIME, *needed)]
    text = "\n\n".join(file.read_text("utf-8") for file in files)
    text = re.sub(r"(?m)^from (\.|askjury|__future__).*\n+", "", text)
    return f"from __future__ import annotations\n\n{text}"


def _replay(source: OwnSource, file: Path, tool: str) -> str:
    """How the tool differs from the real jury, or nothing."""
    if not (games := trial_games(source)):
        return "there is no legal test to try it on; run `askjury verify`"
    job = {"file": str(file), "tool": tool, "games": games}
    start = f"import askjury, {__name__}.replay as replay; replay.main(askjury)"
    settings = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8"}
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-c", start],
            input=json.dumps(job).encode(),
            capture_output=True,
            env=os.environ | settings | {"PYTHONPATH": os.pathsep.join(sys.path)},
            timeout=_REPLAY_S,
        )
    except subprocess.TimeoutExpired:
        return f"its trial games did not end within {_REPLAY_S} s; run `askjury verify`"
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        return f"its trial games failed with exit code {done.returncode}: {cause}"
    return done.stdout.decode(errors="replace").strip()


def _oldest_python(code: str) -> str:
    for minor in (9, 10, 11):
        with suppress(SyntaxError):
            ast.parse(code, feature_version=(3, minor))
            return f"3.{minor}"
    return "3.12"


def _about_test_files(source: OwnSource) -> str:
    if isinstance(source.problem, Problem):
        holds = "a size and then a secret"
    elif source.problem.cases:
        holds = "the number of cases, and then each case's values, secret ones included"
    else:
        holds = "the values of one game, secret ones included"
    about = f"A test file holds {holds}.\nThey come in the jury's order, with any spacing."
    if not isinstance(source.problem, Problem) and may_choose(source.problem):
        about += _ABOUT_CHOICES
    if (test := sample_tests(source).get("sample")) and len(test) <= _LONGEST_EXAMPLE:
        about += f"\nThis is the sample's:\n\n{textwrap.indent(test.rstrip(), '    ')}"
    return about
