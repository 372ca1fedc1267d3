"""The records of a run, kept as far as one page can hold them."""

import dataclasses

from askjury.engine.text import shorten
from askjury.judging.records import Record
from askjury.system.shell import shell_line

FIRST_FAILURE_BYTES, OTHER_GAMES_BYTES = 16 << 20, 4 << 20
_TAIL_STEPS, _STEP_LINES, _LINE_WIDTH = 10, 10, 200


class ReportRecords:
    """It keeps the first failure whole; then, as far as they fit, the other failures and the rest,
    short ones first. Of the others it keeps the last steps."""

    def __init__(self) -> None:
        self.records: list[Record] = []
        self._whole: list[tuple[bool, int, int]] = []  # Whether it passed, its length, its place.

    def clear(self) -> None:
        self.records, self._whole = [], []

    def add(self, record: Record) -> None:
        first_failure = record.failed and not any(each.failed for each in self.records)
        self.records.append(record)
        if not record.transcript:
            self.records[-1] = dataclasses.replace(record, note="This test left no transcript.")
        elif not (first_failure and len(record.transcript.data) <= FIRST_FAILURE_BYTES):
            self._whole.append(
                (not record.failed, len(record.transcript.data), len(self.records) - 1)
            )
            self._trim()

    def _trim(self) -> None:
        room = OTHER_GAMES_BYTES
        for game in sorted(self._whole):
            _, length, place = game
            if length <= room:
                room -= length
            else:
                self._whole.remove(game)
                self.records[place] = _last_steps(self.records[place])


def _last_steps(record: Record) -> Record:
    assert record.transcript
    whole = record.transcript.parted(record.replay_data.breaks if record.replay_data else ())
    gap, tail = whole.tail(_TAIL_STEPS, _STEP_LINES, _LINE_WIDTH)
    replay_data = record.replay_data and dataclasses.replace(
        record.replay_data,
        answer=shorten(record.replay_data.answer, _LINE_WIDTH),
        secrets={},
        sketches=(),
        opening="",
        spent=record.replay_data.spent[gap.steps :],
        labels=record.replay_data.labels[gap.steps :],
        breaks=(),
        contradictions={
            step: shorten(reply, _LINE_WIDTH)
            for step, reply in record.replay_data.contradictions.items()
            if step >= gap.steps
        },
    )
    return Record(record.result, tail, replay_data, note=_how_to_see_more(record), gap=gap)


def _how_to_see_more(record: Record) -> str:
    assert record.transcript
    again = f"judge with {shell_line(['--only', record.result.name])}"
    if record.transcript.is_cut:
        return (
            "This game was too long to record to its end, and these are the last steps recorded."
            f" For the earlier ones, {again} --transcripts FOLDER"
        )
    room = FIRST_FAILURE_BYTES if record.failed else OTHER_GAMES_BYTES
    if len(record.transcript.data) > room:
        again += " --transcripts FOLDER"
    return f"Only the end of this game fits in the report, shortened. For all of it, {again}"
