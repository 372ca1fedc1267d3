"""What `stress` found."""

from collections.abc import Callable, Sequence
from pathlib import Path

from askjury.engine.sizes import describe_sizes
from askjury.engine.text import digits, shorten
from askjury.sources.making import SMALL
from askjury.workflows.stress.arena import Played
from askjury.workflows.stress.run import ClosestCall, Stressed
from askjury.workflows.stress.saving import Saved

from .judged import echo_failure, echo_sample
from .terminal import echo, echo_aside


def echo_first_failure(failure: Played, saved: Saved) -> None:
    echo_aside(f"Found a failure ({failure.verdict}), and saved it as {saved.test}. Shrinking it.")


def echo_stressed(found: Stressed, rerun: Callable[[Path], str], advice: str) -> None:
    played = f"in {found.games} {'game' if found.games == 1 else 'games'}, {found.seconds:.1f} s"
    echo_sample(found.sample)
    if found.unplayed:
        echo(f"{found.verdict} {found.unplayed.message}")
    elif found.failure and found.saved:
        (size, text, *_), saved = found.failure.test, found.saved
        where = f"at size {size}" if found.sizes else "on a generated test"
        echo_failure(found.failure.record.result, rerun(saved.test), where, advice)
        if found.flaky:
            echo("The failure is flaky: this test did not give the same verdict every time.\n")
        if not found.shrunk:
            cause = "Interrupted" if found.interrupt else "Time ran out (see --seconds)"
            echo(f"{cause} while shrinking, so a smaller test may fail too.\n")
        lines = (b" ".join(line.split()) for line in text[:10_000].splitlines() if line.strip())
        echo(f"Test:        {saved.test}  ({shorten(b' / '.join(lines))})")
        echo(f"Transcript:  {saved.transcript}")
        echo(f"Jury's side: {saved.input}  (as standard input, it runs the solution alone)")
        echo(f"Found {played}.")
    else:
        stopped = "Interrupted. " if found.interrupt else ""
        echo(f"{stopped}No failure {played}{_sizes(found.sizes)}.")
        if found.exhausted_size is not None:
            echo(_exhausted(found))
        if found.ended_early:
            cause = "nothing was left to play" if found.exhausted else "it found no new test"
            echo(f"The search ended early, as {cause}.")
        if found.randomised:
            echo("The solution does not repeat itself, so it may yet fail a test that it passed.")
        if found.closest:
            echo(_closest_call(found.closest, has_size=bool(found.sizes)))
        if found.left_out:
            echo(f"Larger sizes were left out: {found.left_out}.")
    for warning in found.warnings:
        echo(f"Warning: {warning}", err=True)


def _exhausted(found: Stressed) -> str:
    words = ["Every case" if found.has_cases else "Every test"]
    if found.group:
        words.append(f"of the group {found.group}")
    if found.min_size is not None:
        words.append(f"from size {found.min_size}")
    if found.sizes:
        words.append(f"up to size {found.exhausted_size}")
    words.append(
        "was played, with every line of the jury's choices." if found.chooses else "was played."
    )
    return " ".join(words)


def _closest_call(call: ClosestCall, has_size: bool) -> str:
    parts = [] if call.score is None else [f"a score of {call.score:.4g}"]
    for kind, budget in call.budgets.items():
        parts.append(f"{digits(call.queries.get(kind, 0))} of {digits(budget)} {kind}")
    where = f" at size {call.size}" if has_size else ""
    saved = f", saved as {call.test}" if call.test else ""
    return f"Closest call: {', '.join(parts)}{where}{saved}."


def _sizes(sizes: Sequence[int]) -> str:
    small, large = [n for n in sizes if n <= SMALL], [n for n in sizes if n > SMALL]
    parts = []
    if small:
        parts.append(f"{'sizes' if len(small) > 1 else 'size'} {describe_sizes(small)}")
    if len(large) > 1:
        parts.append(f"{len(large)} sizes from {large[0]} to {large[-1]}")
    elif large:
        parts.append(f"size {large[0]}")
    return f", at {', and at '.join(parts)}" if parts else ""
