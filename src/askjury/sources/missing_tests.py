"""Making the inputs and answers that a package lists and does not hold. The cache keeps them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from askjury.building import cache
from askjury.building.dependencies import state
from askjury.building.program import Program
from askjury.engine.errors import JuryError
from askjury.engine.protocol.ruling import Verdict
from askjury.interactors.interactor import Interactor
from askjury.judging.games import Games
from askjury.system.shell import shell_line
from askjury.system.tools import MEMORY_MIB, describe_failure, run_tool

from .source import Source

Made = Iterable[tuple[str, Path]]
"""Tests by name, each with its new file."""


def kept(keys: Mapping[str, object], make: Callable[[list[str], Path], Made]) -> dict[str, Path]:
    """A file in the cache for each test. Its key is all that the file depends on.

    `make` gets the tests whose files are not there yet, and an empty folder to make them in.
    """
    files = {name: cache.entry("test", key) / "test" for name, key in keys.items()}
    if due := {file: name for name, file in files.items() if not file.exists()}:
        with cache.aside(cache.root()) as folder:
            for name, file in make(list(due.values()), folder):
                with cache.aside(cache.root()) as made:
                    file.rename(made / "test")
                    cache.publish(made, files[name].parent)
    return files


def identity(program: Program, root: Path) -> list[object]:
    """Its build or its interpreter. Paths into the package are left out: a zip's are temporary."""
    words = [word for word in program.words if not Path(word).is_relative_to(root.absolute())]
    return [words, [state(root, word) for word in words[:1]]]


def run_generator(program: Program, words: Sequence[str], folder: Path, seconds: float) -> Path:
    """Runs it in FOLDER/work, and returns the file of what it prints. Call this in a worker only.

    `words` are its name, for messages, and its arguments.
    """
    folder.mkdir(exist_ok=True)
    command, output = [*program.command(MEMORY_MIB), *words[1:]], folder / "output"
    exit = run_tool(command, program.set_up_cwd(folder / "work"), stdout=output, seconds=seconds)
    if exit is None or exit.code:
        cause = describe_failure(exit) if exit else f"it takes over {seconds:g} s"
        raise JuryError(f"the generator `{shell_line([*words])}` failed: {cause}")
    return output


def make_answers(
    source: Source, model: Program, juries: Mapping[str, Interactor], folder: Path
) -> Iterator[tuple[str, Path]]:
    """A test's answer is what the jury writes for the checker when the model solution plays."""
    answers = {name: folder / f"{place}.ans" for place, name in enumerate(juries)}
    recording = {name: replace(jury, recording=answers[name]) for name, jury in juries.items()}
    seconds = source.game_limits.jury_s  # This machine may be slower than the contest's.
    limits = replace(source.limits, cpu_s=seconds, jury_s=seconds)
    with closing(Games(model, limits, jobs=source.options.jobs).play_all(recording)) as records:
        for test in (record.result for record in records):
            if test.verdict is not Verdict.AC:
                raise JuryError(
                    f"the answer of test {test.name} is missing, and the model solution cannot"
                    f" make it: {test.verdict}, {test.message}"
                )
            yield test.name, answers[test.name]
