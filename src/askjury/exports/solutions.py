"""The solutions that a package takes along, each as one file."""

import tempfile
from collections.abc import Generator, Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from askjury.building.bundle import single_file
from askjury.building.imports import imported_modules, included_headers
from askjury.building.program import CompileError, Program
from askjury.engine.errors import InputError, JuryError
from askjury.engine.protocol.ruling import Verdict
from askjury.engine.testdata.choosing import may_choose
from askjury.judging.games import Games
from askjury.judging.juries import Jury
from askjury.judging.records import Keep
from askjury.judging.results import TestResult
from askjury.sources.lines import with_other_lines
from askjury.sources.making import Test
from askjury.sources.own import OwnSource
from askjury.sources.own_labels import wrong_label_of
from askjury.sources.source import Source

from .data import Secret, secret_tests

COMMENTS = {
    ".py": "#",
    **dict.fromkeys([".c", ".cc", ".cpp", ".go", ".java", ".js", ".kt", ".rs"], "//"),
}
"""What starts a comment, by suffix."""


class Labelled(NamedTuple):
    file: Path
    verdict: Verdict
    is_solver: bool = False
    partial: bool = False
    """Whether it earns some of the points, and not all."""

    @property
    def is_right(self) -> bool:
        return self.verdict is Verdict.AC


def solutions(source: OwnSource) -> list[Labelled]:
    """Every solver, unless the options name one, and then the wrong ones for its suite."""
    if not source.problem.solvers:
        raise InputError(f"{source.name} needs a solver to be a package; set `solvers`")
    solvers = [source.solver_file()] if source.options.solver else source.problem.solvers.values()
    found = [Labelled(Path(file), Verdict.AC, is_solver=True) for file in dict.fromkeys(solvers)]
    for file in map(Path, source.problem.wrong_solutions):
        label = wrong_label_of(file, source.points())
        if source.options.strict or not label.strict:
            # It may declare only its points, but other systems file a solution by its verdict.
            failed = None if label.verdict else _first_failure(source, file)
            found.append(Labelled(file, failed.verdict if failed else label.verdict or Verdict.AC))
    return found


def _first_failure(source: OwnSource, solution: Path) -> TestResult | None:
    """Of its exported text."""
    with tempfile.TemporaryDirectory(prefix="askjury-") as scratch:
        program = built_alone(source, solution, Path(scratch))
        with closing(own_results(source, program, secret_tests(source))) as results:
            return next((each for each in results if each.verdict is not Verdict.AC), None)


def _left_behind(solution: Path) -> list[str]:
    """The headers or modules beside it that it uses, and that its one exported file lacks."""
    text = single_file(solution).encode()
    if solution.suffix == ".py":
        stems = [module.replace(".", "/") for module in imported_modules(text) if module[0] != "."]
        names = [stem + ending for stem in stems for ending in (".py", "/__init__.py")]
    else:
        names = included_headers(text)
    return [name for name in dict.fromkeys(names) if (solution.parent / name).is_file()]


def single_file_hint(solution: Path) -> str:
    """The end of an error message, if it needs files that its export leaves out. Else empty."""
    if not (names := _left_behind(solution)):
        return ""
    remedy = "write `from .module import name`" if solution.suffix == ".py" else "paste it in"
    return f"; it uses {' and '.join(names)}, but is exported as one file, so {remedy}"


def built_alone(source: Source, solution: Path, scratch: Path) -> Program:
    """Its exported text, away from the files beside it."""
    file = Path(tempfile.mkdtemp(dir=scratch), solution.name)
    file.write_bytes(single_file(solution).encode())
    try:
        return source.prepare(file, sandbox=False)
    except CompileError:
        hint = single_file_hint(solution) or "; `askjury verify` shows why"
        raise InputError(f"{solution}: it does not compile{hint}") from None


def check_stands_alone(source: OwnSource, solver: Path) -> None:
    """If it names a file beside it, play it without that: the file may be only for debugging."""
    if (hint := single_file_hint(solver)) and (failed := _first_failure(source, solver)):
        raise InputError(f"{solver}: it gets {failed.verdict} on test {failed.name}{hint}")


def _juries(source: OwnSource, tests: Iterable[Secret]) -> dict[str, Jury]:
    return {test.name: source.jury_for(Test(0, test.text.encode()), Path()) for test in tests}


def own_results(
    source: OwnSource, program: Program, tests: list[Secret]
) -> Generator[TestResult, None, None]:
    """Against askjury's own jury, in the order of the tests."""
    with closing(Games(program, source.game_limits).play_all(_juries(source, tests))) as records:
        for record in records:
            if record.result.verdict is Verdict.JE:
                raise JuryError(f"on test {record.result.name}: {record.result.message}")
            yield record.result


def lost_lines(source: OwnSource, program: Program, tests: list[Secret]) -> list[Secret]:
    """Tests like these, with choices of the jury's under which the program fails."""
    if not may_choose(source.rulebook.jury):
        return []
    by_name = {test.name: test for test in tests if not test.adaptive}
    games = Games(program, source.game_limits, Keep.TRANSCRIPT)
    with closing(games.play_all(_juries(source, by_name.values()))) as records:
        return [
            by_name[record.result.name]._replace(text=record.fixed_test)
            for record in with_other_lines(source, games, records, strict=True)
            if record.failed and record.fixed_test
        ]
