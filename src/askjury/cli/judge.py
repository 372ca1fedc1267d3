"""The commands that rule on a solution: judge, jury and audit."""

import gc
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

import click

from . import common

_MOST_WARNINGS = 3
_TESTLIB_PE, _TESTLIB_POINTS = 2, 7


@click.command(cls=common.TakesSolution)
@click.argument("problem")
@click.argument("solution", required=False)
@common.options(f"solver tests only repeat {common.FOREIGN} seed strict {common.LIMITS}")
@common.options("jobs fail_fast transcripts sandbox")
@common.options("debug flags with_files")
@click.option("--report", type=Path, metavar="FILE.html", help="Write the results as a web page.")
@common.watch_option
@common.json_option
def judge(
    problem: str,
    solution: str | list[str] | None,
    report: Path | None,
    watch: bool,
    as_json: bool,
    **chosen: Any,
) -> None:
    """Run a solution on the tests and give the verdict.

    SOLUTION is a source file, an executable, or a whole command after `--`. Without it, the model
    solution runs. If the CPH editor extension made the source file, you may leave out PROBLEM.
    """
    # Garbage collection over the imported modules' objects would be a fifth of a short run.
    gc.disable()
    from askjury.engine.files import check_output, write_whole
    from askjury.views.judged import ResultTable, crash_advice, echo_result
    from askjury.views.terminal import echo, echo_json, progress_bar, reader_may_leave
    from askjury.workflows.judge import ResultListener, judge_solution

    gc.freeze()
    gc.enable()
    problem, solution = common.problem_and_solution(problem, solution, chosen["style"])
    if report:
        from askjury.views.html import is_page

        inputs = [problem, solution, *chosen["tests"], *chosen["with_files"]]
        check_output(report, inputs, ".html", is_page)
    screen = None
    if watch:
        from askjury.views.watched import Screen

        screen = Screen(as_json)
    streams = not (as_json or watch or chosen["repeat"])
    with (
        common.opened(problem, **chosen) as source,
        progress_bar("Judging", hidden=watch or streams) as progress,
    ):
        if report:
            from askjury.views.html import Page

            page = Page(source.title or source.name, source.drawing, source.points())
        table = ResultTable(source.full_score() is not None, source.counts_queries, source.is_tiny)
        listener: ResultListener | None = table if streams else None
        if chosen["repeat"] and not (as_json or watch):
            from askjury.views.repeated import RunProgress

            listener = RunProgress()
        records: list[Any] = []
        kept = records if report else None
        result = judge_solution(source, solution, progress, kept, screen, listener)
        unjudged = [] if chosen["tests"] else list(source.unjudged())
    advice = crash_advice(solution, source.options.debug)
    with reader_may_leave():
        if as_json:
            echo_json(result.to_json())
        elif result.repeats:
            from askjury.views.repeated import echo_repeated

            echo_repeated(result, source.options, problem, solution, advice, table)
        else:
            if streams:
                table.run_ends()
            else:
                table.echo_all(result.tests)
            echo_result(result, partial(source.options.rerun, problem, solution), advice)
        for warning in (*result.warnings, *unjudged[:_MOST_WARNINGS]):
            echo(f"Warning: {warning}", err=True)
        if unjudged[_MOST_WARNINGS:]:
            echo(f"`askjury verify` lists {len(unjudged) - _MOST_WARNINGS} more.", err=True)
    if report:
        write_whole(report, page.of_report(result, records).encode())
    sys.exit(common.exit_code(result.verdict))


@click.command()
@click.argument("problem")
@click.option(
    "--test",
    required=True,
    type=Path,
    metavar="FILE",
    help="The test, or - to read it from standard input.",
)
@click.option("--strict", is_flag=True, help="Reject a lucky guess on a fixed test too.")
@click.option(
    "--feedback",
    type=Path,
    metavar="FILE",
    help="Write the verdict here, and exit as testlib does.",
)
@common.unused_style
def jury(problem: str, test: Path, strict: bool, feedback: Path | None) -> None:
    """Act as the interactor, on standard input and output.

    The verdict goes to standard error. A right answer is accepted at the end of the input, or
    after a second of silence, as some runners never close it.
    """
    from askjury.engine.errors import InputError, JuryError
    from askjury.engine.files import check_output, write_whole
    from askjury.engine.protocol.ruling import Ruling, Verdict
    from askjury.engine.text import printable
    from askjury.views.terminal import echo
    from askjury.workflows.refereeing import serve

    if feedback:
        check_output(feedback, [problem, test])
    try:
        with redirect_stdout(sys.stderr):
            ruling, score = serve(problem, None if str(test) == "-" else test, strict)
    except (InputError, JuryError) as error:
        if not feedback:
            raise
        ruling, score = Ruling(Verdict.JE, str(error)), None  # To testlib, 2 would be PE.
    points = "" if score is None else f" score {score:g}"
    echo(report := f"{ruling.verdict}{points} {ruling.message}".strip(), err=True)
    if feedback:
        write_whole(
            feedback, "".join(f"{printable(line)}\n" for line in report.split("\n")).encode()
        )
        if ruling.verdict is Verdict.PE:
            sys.exit(_TESTLIB_PE)
        if ruling.verdict is Verdict.AC and score is not None and score < 1:
            sys.exit(_TESTLIB_POINTS)
    sys.exit(common.exit_code(ruling.verdict))


@click.command()
@click.argument("problem")
@click.argument("transcript", type=Path)
@click.option("--test", type=Path, metavar="FILE", help="The test; a jury function needs it.")
@common.unused_style
@common.json_option
def audit(problem: str, transcript: Path, test: Path | None, as_json: bool) -> None:
    """Check whether a saved game's answer was a lucky guess.

    Exits 1 if another secret fits every reply (`rival`), or the answer contradicts a reply
    (`inconsistent`). Exits 0 if the answer is forced (`unique`), or if that is `undecided`.
    """
    from askjury.engine.text import one_line
    from askjury.judging.results import FORMAT, plain
    from askjury.views.terminal import echo, echo_json
    from askjury.workflows.refereeing import audit

    with redirect_stdout(sys.stderr):
        found = audit(problem, transcript, test)
    if as_json:
        rival = plain(found.rival)
        echo_json(
            {"format": FORMAT, "audit": found.outcome, "rival": rival, "message": found.message}
        )
    else:
        echo(f"{found.outcome}: {found.message}")
        if found.outcome == "rival":
            echo(f"The rival: {one_line(found.rival)}")
    sys.exit(common.REJECTED if found.outcome in ("rival", "inconsistent") else common.ACCEPTED)
