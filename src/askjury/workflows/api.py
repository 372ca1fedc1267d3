"""`askjury.judge`."""

import dataclasses
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from askjury.building import cache
from askjury.building.languages import languages, suffix_for
from askjury.engine.errors import InputError, os_errors
from askjury.judging.games import Progress, no_progress
from askjury.judging.options import Options, Solution, StrPath
from askjury.judging.results import Result
from askjury.problems import NAMES
from askjury.sources.loading import Named, is_name
from askjury.sources.opening import foreign_place, open_source
from askjury.system.workers import report_progress, run_jobs

from .judge import judge_solution


def judge(
    problem: Named,
    solution: Solution | None = None,
    *,
    code: str | None = None,
    language: str | None = None,
    solver: str | None = None,
    tests: Sequence[StrPath] = (),
    only: Sequence[str] = (),
    repeat: int | None = None,
    style: str | None = None,
    checker: StrPath | None = None,
    seed: int = 0,
    strict: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    jury_time_limit: float | None = None,
    compile_time_limit: float | None = None,
    jobs: int | None = None,
    fail_fast: bool = False,
    transcripts: StrPath | None = None,
    sandbox: bool = False,
    debug: bool = False,
    flags: str = "",
    with_files: Sequence[StrPath] = (),
    progress: Progress = no_progress,
) -> Result:
    """Run a source file, an executable or a command (a list of words) on the problem's tests.

    `code` with its `language` may stand for the file. The options are those of `askjury judge`.
    Raises `InputError` for a bad name, option or file.
    """
    given = locals()
    names = (field.name for field in dataclasses.fields(Options))
    options = Options(**{name: given[name] for name in names if name in given})
    with os_errors():
        if code is None and language is None:
            return _judge(problem, solution, options, progress)
        if not (isinstance(code, str) and isinstance(language, str)) or solution or solver:
            raise InputError("give `code` and `language` together, in place of a solution")
        name = f"solution{suffix_for(language, languages())}"
        file = cache.filed(name, code.encode(errors="replace"))
        result = _judge(problem, file, options, progress)
    return dataclasses.replace(result, message=result.message.replace(str(file), name))


def _judge(
    problem: Named, solution: Solution | None, options: Options, progress: Progress
) -> Result:
    if is_name(problem) and problem not in NAMES and not foreign_place(problem, options):
        # A problem's file runs apart from the caller, whose hash seed would order its sets.
        job = os.fspath(problem), solution, options
        ((_, result),) = run_jobs(_judge_apart, [job], fixed_hashes=True, progress=progress)
        return result
    with open_source(problem, options) as source:
        return judge_solution(source, solution, progress)


def _judge_apart(job: tuple[str, Solution | None, Options]) -> Result:
    problem, solution, options = job
    with redirect_stdout(sys.stderr), open_source(problem, options) as source:
        result = judge_solution(source, solution, report_progress)
    tests = (dataclasses.replace(test, rival=_in_tuples(test.rival)) for test in result.tests)
    return dataclasses.replace(result, tests=tuple(tests))


def _in_tuples(secret: object) -> object:
    """The caller has not loaded the problem, and so cannot unpickle its named tuples."""
    return tuple(map(_in_tuples, secret)) if isinstance(secret, tuple) else secret
