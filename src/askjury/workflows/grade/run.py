"""The coordinator: it reads the manifest, sifts earlier results, and has the rest graded."""

import json
import os
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from askjury.building.python import MISSING_MODULE
from askjury.engine.errors import InputError, MachineError, os_errors
from askjury.engine.protocol.ruling import Verdict
from askjury.judging.games import Progress, no_progress
from askjury.judging.options import Options
from askjury.judging.results import Result

from ..results.reading import ResultLine
from ..results.rows import GradedResult, StoredRow
from ..results.store import Store, temporary_database
from ..results.summary import Notes, SummaryTable, tabulate
from ..results.writing import Places, ResultsFile, line_of, open_results
from .inputs import Inputs
from .jobs import GradingRun, Job, Judged
from .ledger import Ledger
from .manifest import Manifest, parse_entry
from .origins import own_build
from .pools import pool_for


@dataclass
class GradingSummary:
    table: SummaryTable = field(init=False)
    """By problem, over all the manifest's submissions that have a result."""
    kept: int = 0
    """How many of those results come from earlier runs."""
    replaced: int = 0
    """Earlier results that have moved to the file of replaced ones."""
    damaged: int = 0
    """Lines that have moved there because they are no results."""
    unlisted: int = 0
    """Earlier results whose ids this manifest does not give. They stay in the file."""
    bad_rows: int = 0
    postponed: int = 0
    """Submissions that the machine's trouble left for the next run."""
    missing_modules: dict[str, Counter[str]] = field(default_factory=dict)
    """By interpreter: how many submissions failed for want of each module."""


class Grading:
    """One run. It brings the file of results, if there is one, up to date with the manifest."""

    _ledger: Ledger
    _store: Store

    def __init__(
        self,
        manifest: Manifest,
        out: Path | None,
        options: Options,
        scheduler: str | None,
        warn: Callable[[str], object],
    ) -> None:
        """`warn` is told of each bad row."""
        self._pool = pool_for(options, scheduler, warn)
        self._manifest, self._out, self._warn = manifest, out, warn
        own_files = filter(None, [manifest.file, *(Places.of(out) if out else ())])
        run = GradingRun(own_build(), frozenset(map(os.path.realpath, own_files)))
        self._inputs = Inputs(manifest.folder, options, run, self._pool)
        self.summary = GradingSummary()

    def results(
        self, progress: Progress = no_progress, with_kept: bool = False
    ) -> Generator[GradedResult, None, None]:
        """Each is in the file before it is yielded. The summary is complete after the last."""
        with temporary_database() as db, closing(self._pool):
            self._ledger, self._store = Ledger(db), Store(db)
            self._read_manifest()
            if self._out:
                with open_results(self._out) as file:
                    yield from self._update(file, progress, with_kept)
            else:
                yield from self._grade_pending(lambda line: None, progress)
            self.summary.table = tabulate(self._store, Notes(), ["problem"])

    def _read_manifest(self) -> None:
        warned = False
        for number, row in self._manifest.rows:
            with self._row(number):
                entry = parse_entry(number, row)
                self._ledger.add(entry, self._inputs.hashes(self._inputs.job(entry)))
                if entry.meta.get("code") and not warned:
                    warned, place = True, self._manifest.place(number)
                    self._warn(f"{place}: where a row has both, `solution` is graded, not `code`")

    def _update(
        self, file: ResultsFile, progress: Progress, with_kept: bool
    ) -> Iterator[GradedResult]:
        self._sift(file, self._holds, self._relabelled)
        any_stale = False
        for line in file.lines():
            assert line.row
            if self._ledger.standing(line.row.id)[1]:
                self.summary.kept += 1
                self._count(line.row)
                if with_kept:
                    yield msgspec.convert(json.loads(line.text), GradedResult)
            elif self._ledger.find(line.row.id):
                any_stale = True
            else:
                self.summary.unlisted += 1
        try:
            yield from self._grade_pending(file.append, progress)
        finally:
            if any_stale:  # Each id was there once, so a later row is this run's.
                self._sift(file, lambda row: True, lambda line: line.text)

    def _sift(
        self,
        file: ResultsFile,
        holds: Callable[[StoredRow], bool],
        kept: Callable[[ResultLine], bytes],
    ) -> None:
        """Leave one row of each id, as `kept` gives it."""

        def fate(line: ResultLine) -> bytes | None:
            stands = line.row and self._ledger.standing(line.row.id)[0] == line.number
            return kept(line) if stands else None

        rows = 0
        for line in file.lines():
            if line.row:
                self._ledger.offer(line.row.id, line.number, holds(line.row))
                rows += 1
            else:
                self.summary.damaged += 1
        file.sift(fate)
        self.summary.replaced += rows - self._ledger.standing_count()

    def _holds(self, row: StoredRow) -> bool:
        found = self._ledger.find(row.id)
        return found is not None and self._inputs.holds(row, *found)

    def _relabelled(self, line: ResultLine) -> bytes:
        """A row that holds gets what the manifest now says of it."""
        assert line.row
        found = self._ledger.find(line.row.id)
        if not (found and self._ledger.standing(line.row.id)[1]):
            return line.text
        labels = self._inputs.labels(found[0])
        stored = {key: getattr(line.row, key) for key in labels}
        # As text, since Python takes 1 for true.
        same = json.dumps(stored, sort_keys=True) == json.dumps(labels, sort_keys=True)
        return line.text if same else line_of(json.loads(line.text) | labels)

    def _grade_pending(
        self, save: Callable[[bytes], object], progress: Progress
    ) -> Iterator[GradedResult]:
        done, total = self.summary.kept, self._ledger.count()
        progress(done, total)
        with closing(self._pool.grade(self._pending_jobs())) as finished:
            for job, outcome in finished:
                if isinstance(outcome, MachineError):
                    self._postpone(outcome)
                elif isinstance(outcome, InputError):
                    self._reject(job.entry.line, outcome)
                else:
                    yield self._record(job, outcome, save)
                done += 1
                progress(done, total)

    def _record(self, job: Job, judged: Judged, save: Callable[[bytes], object]) -> GradedResult:
        result = self._inputs.result(job, judged)
        try:
            row = msgspec.convert(document := result.to_json(), StoredRow)
        except msgspec.ValidationError as error:  # Such as a score of 1e200.
            message = f"the jury's result cannot be summed up: {error}"
            fault = Result(problem=result.problem, verdict=Verdict.JE, message=message)
            return self._record(job, Judged(fault), save)
        save(line_of(document))
        self._count(row)
        return result

    def _count(self, row: StoredRow) -> None:
        self._store.add(row)
        if row.verdict is Verdict.RE and (found := MISSING_MODULE.search(row.message)):
            modules = self.summary.missing_modules.setdefault(found["python"], Counter())
            modules[found["module"]] += 1

    def _pending_jobs(self) -> Iterator[Job]:
        for entry in self._ledger.pending():
            with self._row(entry.line):
                yield self._inputs.job(entry)

    @contextmanager
    def _row(self, line: int) -> Iterator[None]:
        """An error in this block is the row's alone."""
        try:
            with os_errors():
                yield
        except InputError as error:
            self._reject(line, error)

    def _postpone(self, error: MachineError) -> None:
        """The run goes on, or one source that exhausts the machine would hold up all others."""
        if not self.summary.postponed:
            self._warn(str(error))
        self.summary.postponed += 1

    def _reject(self, line: int, error: InputError) -> None:
        self.summary.bad_rows += 1
        self._warn(f"{self._manifest.place(line)}: {error}")
