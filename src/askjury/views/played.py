"""The prompt at which a person plays."""

import sys
from contextlib import suppress

import click

from askjury.engine.errors import Illegal
from askjury.engine.protocol.ruling import MEANINGS, Verdict
from askjury.engine.text import digits, one_line, printable
from askjury.sources.source import About
from askjury.system.conventions import END_OF_INPUT
from askjury.workflows.play import Ending, Table

from .statement import statement
from .terminal import coloured, echo


def play_at_prompt(about: About, table: Table) -> Verdict | None:
    """The verdict, or None if the person gives up."""
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  Importing it gives `input` a history and line editing.
    echo(about.title or about.name, bold=True)
    ending = f"{END_OF_INPUT} ends your output, as an exit does."
    rule = "A slip costs nothing." if table.forgives else ending
    echo(f"{about.hint}\n{rule} `help` shows the statement, and `quit` gives up.\n".lstrip())
    _echo_jury(table.begin())
    while not table.over:
        if (line := _ask(table)) is None:
            _echo_jury(runs := table.hang_up())
            if len(runs) < 2:
                break
        elif line or not table.forgives:  # An interactor may have written more meanwhile.
            try:
                _echo_jury(table.say(line))
                if table.missing:
                    echo(f"Not sent yet: {table.missing} must follow. Go on, or start again.")
            except Illegal as slip:
                if line == "quit":
                    break
                if line == "help":
                    echo(statement(about) + "\n")
                else:
                    echo(f"Not sent: {slip}", fg="yellow")
    return _echo_ending(table.end())


def _ask(table: Table) -> str | None:
    left = ", ".join(f"{digits(count)} {kind}" for kind, count in table.remaining.items())
    try:
        line = input(f"[{printable(left)} left] > " if left else "> ").lstrip("\ufeff").strip()
    except EOFError:
        echo()
        return None
    if not sys.stdin.isatty():
        echo(line.expandtabs())  # As a terminal would have.
    return line


def _echo_jury(runs: list[str]) -> None:
    for run, text in enumerate(runs):
        if run:
            echo("--- The solution starts afresh.")
        for line in text.expandtabs().splitlines():
            echo(f"< {line}", bold=True)


def _echo_ending(ending: Ending) -> Verdict | None:
    ruling, score, asked, luck, secret = ending
    if ruling:
        after = "" if asked is None else f", after {asked} {'query' if asked == 1 else 'queries'}"
        points = "" if score is None else f", score {score:g}"
        click.echo(f"{coloured(ruling.verdict)}  {MEANINGS[ruling.verdict]}{after}{points}")
        if ruling.message:
            echo(ruling.message)
    else:
        echo("The game ends without an answer.")
    if luck is not None:
        echo(f"With some luck: {one_line(luck)} fits every reply too.")
    if secret:
        echo(f"The secret was {one_line(secret)}")
    return ruling.verdict if ruling else None
