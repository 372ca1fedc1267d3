"""A problem whose rules askjury knows: what a jury function and a `Problem` have in common."""

import dataclasses
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from askjury.building.preparing import prepare
from askjury.building.program import Program
from askjury.engine.adapter.problem import Problem
from askjury.engine.errors import InputError, JuryError
from askjury.engine.files import read_text
from askjury.engine.protocol.referee import Referee
from askjury.engine.protocol.ruling import Audit, Verdict
from askjury.engine.protocol.transcript import Transcript
from askjury.engine.rulebook import ParsedTest
from askjury.engine.sample.outcome import Example
from askjury.engine.settings import Interactive
from askjury.engine.sizes import describe_sizes
from askjury.engine.testdata.instances import jury_position
from askjury.judging.juries import Jury
from askjury.judging.options import Options
from askjury.judging.records import Keep, Replay
from askjury.judging.referees import RefereeJury
from askjury.system.limits import Limits
from askjury.system.watchdog import watchdog

from .function_calls import Caller, text_of
from .labels import AC, ANY, WHOLE, Points, Rule, Submission
from .loading import rulebook_for
from .making import Candidate, Maker, Recipe, Test
from .own_labels import Label, label_of, wrong_label_of
from .source import About, Source, choose_solver


class _SuiteTest(NamedTuple):
    name: str


class OwnSource(Source):
    counts_queries = has_seeds = True
    _silences = 1
    """The author's code may run for this share of the jury's time without reading or returning."""

    def __init__(
        self, problem: Problem[Any] | Interactive, file: Path | None, options: Options
    ) -> None:
        """`file` defines the problem, unless a caller made it."""
        self.problem, self.file, self.options = problem, file, options
        self.rulebook = rulebook_for(problem)
        self.name, self.title = problem.name, problem.title
        self.limits = Limits(problem.time_limit, problem.memory_limit)
        self.drawing, self.lower_bound = problem.drawing, problem.lower_bound

    @cached_property
    def caller(self) -> Caller:
        return Caller(self.rulebook, self.game_limits.jury_s / self._silences)

    @property
    def confirms_losses(self) -> bool:
        return self.file is not None or self.rulebook.jury.is_stateless

    @property
    def only_computes(self) -> bool:
        """Whether its jury surely leaves its process as it is."""
        from .purity import only_computes

        return self.rulebook.jury.is_stateless or bool(self.file and only_computes(self.file))

    def suite(self, strict: bool) -> Mapping[str, Jury]:
        try:
            names = self.caller.suite(self.options.seed, strict)
        except JuryError as fault:
            return {"01-smallest": RefereeJury(self, fault, strict)}
        samples = self.sample.tests().items()
        juries = {name: RefereeJury(self, test, strict) for name, test in samples}
        juries |= {name: RefereeJury(self, _SuiteTest(name), strict) for name in names}
        files = Options(tests=self.rulebook.jury.tests).test_files()
        return juries | {
            f"file-{name}": self._on_file(path, strict) for name, path in files.items()
        }

    def jury_on(self, test: Path) -> Jury:
        return self._on_file(test, self.options.strict)

    def _on_file(self, test: Path, strict: bool) -> RefereeJury:
        try:
            return RefereeJury(self, self.caller.parsed(*text_of(test)), strict)
        except JuryError as fault:
            return RefereeJury(self, fault, strict)

    def jury_for(self, test: Candidate, folder: Path) -> Jury:
        return RefereeJury(self, test, self.options.strict)

    def referee_on(self, test: Any, strict: bool, keep: Keep) -> Referee:
        referee = self.rulebook.referee(self.parsed_test(test, strict), strict, keep is Keep.REPLAY)
        # A search plays thousands, and only a loss counts.
        referee.checks_wins = not isinstance(test, Recipe | Test)
        return referee

    def parsed_test(self, test: Any, strict: bool) -> Any:
        """The test that one of its juries describes."""
        if isinstance(test, JuryError):  # So that it is a verdict like any other JE.
            raise test
        if isinstance(test, Recipe):
            test = self.maker.make(test)
        if isinstance(test, Test):
            test = test.parsed or test.text.decode("utf-8-sig")
        if isinstance(test, _SuiteTest):
            test = self.caller.patiently(self.caller.suite(self.options.seed, strict)[test.name])
        elif isinstance(test, str):
            test = self.caller.parsed(test)
        return test

    def guard(self) -> AbstractContextManager[None]:
        return watchdog(self.caller.silence_s, jury_position, cpu=True)

    def referee(self, test: str, source: str = "the test") -> Referee:
        """For a game in this process. `source` names the test in a message."""
        return self.rulebook.referee(self.caller.parsed(test, source), self.options.strict)

    def secret_in(self, test: str) -> str:
        """As text, to reveal it. Nothing if an adversary plays."""
        parsed = self.caller.parsed(test)
        return self.rulebook.secret_in(parsed) if parsed.adversary is None else ""

    @abstractmethod
    def replay(self, transcript: Transcript, test: Path | None) -> Replay: ...

    @abstractmethod
    def audit(self, transcript: Transcript, test: str | Path | None) -> Audit:
        """`test` is a file, or the text of one."""

    def rejection(self, test: Path) -> str | None:
        try:
            self.caller.parsed(read_text(test), "its output")
        except InputError as error:
            return str(error)
        return None

    def solver_file(self) -> Path:
        solvers = self.problem.solvers
        return Path(solvers[choose_solver(self.name, list(solvers), self.options.solver)])

    def solvers(self) -> dict[str, Callable[[bool], Program]]:
        return {name: partial(prepare, Path(path)) for name, path in self.problem.solvers.items()}

    def submissions(self) -> list[Submission]:
        """A solver earns full marks, unless it declares less."""
        groups, found = self.points(), []
        best = {} if (full := self.full_score()) is None else {WHOLE: Points(full, full)}
        for path in map(Path, self.problem.solvers.values()):
            declared = label_of(path, groups).points if best else {}
            for strict in False, True:
                solver = self._submission(path, Label(Verdict.AC, strict, declared))
                found.append(dataclasses.replace(solver, points=declared or best))
        wrong = map(Path, self.problem.wrong_solutions)
        return found + [self._submission(path, wrong_label_of(path, groups)) for path in wrong]

    def _submission(self, path: Path, label: Label) -> Submission:
        wanted = frozenset({label.verdict}) if label.verdict else ANY
        inside = self.file and path.is_relative_to(top := self.file.resolve().parent)
        return Submission(
            path=path.relative_to(top).as_posix() if inside else f"{path.parent.name}/{path.name}",
            label=str(label),
            rules=[Rule(permitted=AC | wanted, required=wanted)],
            prepare=partial(prepare, path),
            strict=label.strict,
            points=label.points,
            by_first_failure=True,
        )

    def warnings(self) -> Iterator[str]:
        if not self.problem.solvers:
            yield "there is no solver, so nothing shows that the problem can be solved"

    def examples(self) -> Sequence[Example]:
        """Its samples, for statements and packages."""
        return self.sample.examples

    def statement(self) -> str:
        return self.problem.statement

    def _sample_games(self) -> Sequence[str]:
        found = [each.transcript for each in self.sample.examples]
        return found or [*filter(None, [self.problem.sample])]  # A `Problem` needs no search.

    def _about(self, sizes: Sequence[int], kinds: list[str], limits: dict[str, str]) -> About:
        plain, adaptive = super().about(), self.problem.adaptive
        known = {"min_size": sizes[0], "max_size": sizes[-1], "query_kinds": kinds}
        rows = {"size": describe_sizes(sizes), **limits, **plain.limits}
        return dataclasses.replace(
            plain,
            limits=rows | {"jury": "adaptive" if adaptive else "fixed"},
            samples=self._sample_games,
            summary={**plain.summary, **known, "adaptive": adaptive},
        )


class OwnMaker(Maker):
    has_neighbours = True

    def __init__(self, caller: Caller, strict: bool) -> None:
        self._caller, self._rulebook = caller, caller.rulebook
        self._adapts = strict or caller.problem.adaptive
        self.sizes = caller.patiently(lambda: caller.rulebook.sizes)

    def shapes(self, size: int) -> list[str]:
        return self._rulebook.fixed_shapes()

    def adversaries(self, size: int, hunting: bool) -> list[str]:
        return self._rulebook.adversaries(size) if self._adapts else []

    def make(self, recipe: Recipe) -> Test:
        shape, size, seed, _ = recipe
        return self.packed(self._caller.patiently(lambda: self._rulebook.make(shape, size, seed)))

    def making_many(self) -> AbstractContextManager[None]:
        return self._caller.guarded()

    def packed(self, test: ParsedTest) -> Test:
        text, adaptive = test.text().encode(), test.adversary is not None
        return Test(test.size, text, adaptive, test, ruled_out=test.ruled_out)
