"""A replayed game on the terminal."""

from collections import Counter
from itertools import zip_longest

import click

from askjury.engine.protocol.referee import ReplayData, StepLabel
from askjury.engine.protocol.transcript import RESTART, Step, Transcript
from askjury.engine.text import one_line, printable
from askjury.judging.records import Replay

from .terminal import echo

_COLUMN = 44  # Longer queries have their reply below them.


def steps_of(transcript: Transcript, replay_data: ReplayData | None) -> list[Step]:
    """An answer is a step of its own, whatever the solution said after it."""
    steps = (transcript.parted(replay_data.breaks) if replay_data else transcript).steps()
    if replay_data and replay_data.answer and len(steps) > (place := len(replay_data.kinds) + 1):
        said, reply, _ = steps[place]
        if said.startswith(f"{replay_data.answer}\n"):
            steps[place : place + 1] = (
                Step(replay_data.answer, ""),
                Step(said[len(replay_data.answer) + 1 :], reply),
            )
    return steps


def echo_replay(replay: Replay) -> None:
    replay_data = replay.replay_data
    click.echo("\n".join(_dialogue(steps_of(replay.transcript, replay_data), replay_data)))
    if replay_data and replay_data.spent:
        case = replay_data.cases[max(replay_data.cases)] if replay_data.cases else ""
        title = f"Spent in {case}" if case else "Spent"
        echo(f"\n{title}: {replay_data.spent[-1]}" if replay_data.spent[-1] else "")
    elif replay_data and replay_data.budgets:
        spent = Counter(replay_data.kinds)
        counts = [f"{spent[kind]} of {most} {kind}" for kind, most in replay_data.budgets.items()]
        echo(f"\nQueries: {', '.join(counts)}")
    echo_findings(replay)


def echo_findings(replay: Replay) -> None:
    for finding in replay.findings:
        echo(finding)
    if replay.audit and replay.audit.outcome == "rival":
        echo(f"The rival: {one_line(replay.audit.rival)}")


def _dialogue(game: list[Step], replay_data: ReplayData | None) -> list[str]:
    steps = [(_marked(">", said), _marked("<", reply)) for said, reply, _ in game]
    width = max((len(line) for said, reply in steps if reply for line in said), default=0)
    numbers = _numbers(game, replay_data)
    margin = max(map(len, numbers))
    has_passes = any(step.restarts for step in game) or bool(replay_data and replay_data.passes > 1)
    lines, passes = [], 0
    for number, (said, reply) in enumerate(steps):
        if has_passes and (game[number].restarts or not number):
            passes += 1
            lines.append(f"{'':{margin}}  {RESTART} pass {passes}")
        if replay_data and (case := replay_data.cases.get(number)):
            lines.append(f"{'':{margin}}  ({case})")
        if width > _COLUMN or not (said and reply):
            rows = said + reply
        else:
            rows = [*said[:-1]]
            rows += [f"{a:{width}}  {b}" for a, b in zip_longest(said[-1:], reply, fillvalue="")]
        label = numbers[number]
        for row in rows:
            lines.append(f"{label:>{margin}}  {row}")
            label = ""
    return lines


def _numbers(game: list[Step], replay_data: ReplayData | None) -> list[str]:
    """The number beside each step: of its query, or of its message if no queries are counted."""
    if replay_data and replay_data.labels:
        counted = (
            "query" if any(label.role == "query" for label in replay_data.labels) else "message"
        )
        numbers = [_span(label) if label.role == counted else "" for label in replay_data.labels]
    elif replay_data:
        numbers = ["", *map(str, range(1, len(replay_data.kinds) + 1))]
    else:
        numbers = [str(at) if step.said and step.reply else "" for at, step in enumerate(game)]
    return numbers + [""] * (len(game) - len(numbers))


def _span(label: StepLabel) -> str:
    return str(label.last) if label.first == label.last else f"{label.first}-{label.last}"


def _marked(sign: str, text: str) -> list[str]:
    return [f"{sign} {printable(line.expandtabs())}" for line in text.split("\n") if line]
