"""The page of a game or of a report: one file that holds its style, scripts and games."""

import dataclasses
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import Template
from typing import Any

from askjury.engine.files import read_text
from askjury.engine.protocol.referee import ANSWER, ReplayData
from askjury.engine.protocol.ruling import MEANINGS
from askjury.engine.protocol.transcript import Gap, Step, Transcript
from askjury.engine.text import digits, printable
from askjury.judging.records import Record, Replay
from askjury.judging.results import Result, TestResult

from .replayed import steps_of

_PAGE = Path(__file__).with_name("page")
_STYLES = ("page.css", "game.css")
_SCRIPTS = (
    "elements.js",
    "layout.js",
    "graphs.js",
    "sketches.js",
    "drawings.js",
    "steps.js",
    "address.js",
    "dialogue.js",
    "findings.js",
    "tables.js",
    "game.js",
    "main.js",
)


def is_page(content: bytes) -> bool:
    """Whether askjury wrote this file, in any release."""
    head = content[:1000]
    is_html = head.startswith(b"<!doctype html>") and b"<title>askjury</title>" in head
    return is_html and b'<script id="data" type="application/json">' in content


class Page:
    def __init__(self, title: str, drawing: Path | None, points: Mapping[str, float] = {}) -> None:
        """Reads the problem's drawing now, so that a missing one is found before any work."""
        self._title, self._drawing = legible(title), read_text(drawing) if drawing else ""
        self._points = [(legible(group), worth) for group, worth in points.items()]

    def of_replay(self, name: str, replay: Replay) -> str:
        test = {"name": legible(name), "message": legible("\n".join(replay.findings))}
        return self._filled(
            {"tests": [test | {"game": _game(replay.transcript, replay.replay_data)}]}
        )

    def of_report(self, result: Result, records: Sequence[Record]) -> str:
        verdict = {"verdict": result.verdict.value, "meaning": MEANINGS[result.verdict]}
        message = "" if any(each.failed for each in records) else legible(result.message)
        tests = list(map(_test, records))
        earned = [(legible(group), points) for group, points in result.groups.items()]
        scoring = {"score": result.score, "points": self._points, "earned": earned}
        return self._filled(verdict | scoring | {"message": message, "tests": tests})

    def _filled(self, data: dict[str, Any]) -> str:
        """page/main.js describes the data."""
        document = json.dumps(data | {"title": self._title}, separators=(",", ":"))
        document = document.replace("<", "\\u003c")  # Then no text can end its element.
        return Template(read_text(_PAGE / "page.html")).substitute(
            style="\n".join(read_text(_PAGE / name) for name in _STYLES),
            data=document,
            drawing=re.sub(r"<(?=/script|!--)", r"\\x3c", self._drawing, flags=re.IGNORECASE),
            script="\n".join(read_text(_PAGE / name) for name in _SCRIPTS),
        )


def _test(record: Record) -> dict[str, Any]:
    test = record.result
    texts = {"name": test.name, "message": test.message, "stderr": test.stderr, "note": record.note}
    return {key: legible(text) for key, text in texts.items()} | {
        "verdict": test.verdict.value,
        # As text, since JavaScript would round a large number.
        "spent": {legible(kind): _spent(test, kind) for kind in test.queries},
        "cpu": test.cpu_s,
        "memory": test.memory_mib,
        "score": test.score,
        "audit": test.audit,
        "choices": test.choices,
        "groups": test.groups and list(map(legible, test.groups)),
        "notes": [(legible(name), legible(value)) for name, value in test.notes.items()],
        "game": record.transcript and _game(record.transcript, record.replay_data, record.gap),
    }


def _spent(test: TestResult, kind: str) -> str:
    return "/".join(digits(each[kind]) for each in (test.queries, test.budgets) if kind in each)


def _game(
    transcript: Transcript, replay_data: ReplayData | None, gap: Gap | None = None
) -> dict[str, Any]:
    """Steps have their numbers in the whole game. `steps`, `kinds`, `labels` and `spent` hold those
    from `start` on, and `countsBefore` is what the earlier ones spent."""
    start, restarts = gap or Gap()
    replay_data, size = (
        replay_data or ReplayData(0, [], {}, "", {}),
        replay_data and replay_data.size,
    )
    left_out = max(0, start - 1)
    earlier, kinds = Counter(replay_data.kinds[:left_out]), replay_data.kinds[left_out:]
    steps = steps_of(transcript, dataclasses.replace(replay_data, kinds=kinds))
    steps = steps[bool(start) :]  # A cut transcript has no opening, so its first step is empty.
    steps += [Step("", "")] * (
        len(replay_data.labels) - len(steps)
    )  # A case in which nothing was said.
    places: dict[str | None, int] = {kind: place for place, kind in enumerate(replay_data.budgets)}
    return {
        "start": start,
        "steps": [(legible(step.said), legible(step.reply)) for step in steps],
        "restarts": [*restarts, *(at for at, step in enumerate(steps, start) if step.restarts)],
        "queries": len(replay_data.kinds),
        "kinds": [places.get(kind) for kind in (kinds if start else [None, *kinds])],
        "budgets": [(kind, digits(most)) for kind, most in replay_data.budgets.items()],
        "countsBefore": [earlier[kind] for kind in replay_data.budgets],
        "prefixes": replay_data.prefixes,
        "spent": list(map(legible, replay_data.spent)),
        "size": size,
        "answered": bool(replay_data.answer),
        "labels": replay_data.labels,
        "fault": replay_data.fault,
        "decisive": replay_data.decisive,
        "notesCase": replay_data.notes_case,
        "passes": replay_data.passes,
        "contradictions": {
            step: legible(reply) for step, reply in replay_data.contradictions.items()
        },
        "differences": list(map(legible, replay_data.differences)),
        "flaw": legible(replay_data.flaw),
        "cases": sorted(replay_data.cases.items()),
        "opening": legible(replay_data.opening),
        "sketches": replay_data.sketches,
        "secrets": [(title, legible(text)) for title, text in replay_data.secrets.items()],
        "drawnAnswer": list(replay_data.secrets).index(ANSWER)
        if ANSWER in replay_data.secrets
        else None,
    }


def legible(text: str) -> str:
    """Like `printable`, but lines stay lines."""
    if text.isprintable():
        return text
    return "\n".join(map(printable, text.expandtabs().split("\n")))
