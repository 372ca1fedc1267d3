"""Records made to measure, for tests of the page that need no program to run."""

from askjury.engine.protocol.referee import ReplayData
from askjury.engine.protocol.ruling import Verdict
from askjury.engine.protocol.transcript import Transcript
from askjury.judging.records import Record
from askjury.judging.results import TestResult


def asking(queries, name="long", verdict="WA", message="", result=(), **replay_data):
    """A game in which query k is `? k`, and its reply 2k."""
    text = "<5\n" + "".join(f">? {k}\n<{2 * k}\n" for k in range(1, queries + 1)) + ">! 1\n"
    usual = {"kinds": ["ask"] * queries, "budgets": {"ask": 10**6}, "answer": "! 1", "secrets": {}}
    return recorded(
        text, ReplayData(size=5, **usual | replay_data), name, verdict, message, **dict(result)
    )


def recorded(text, replay_data=None, name="only", verdict="WA", message="", **result):
    test = TestResult(name=name, verdict=Verdict(verdict), message=message, **result)
    return Record(test, Transcript(text.encode()), replay_data)
