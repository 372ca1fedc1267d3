"""Running the generators of a standard package, which holds only the handwritten tests."""

from collections.abc import Callable, Mapping
from pathlib import Path
from xml.etree.ElementTree import Element

from askjury.building.program import Program
from askjury.engine.errors import JuryError
from askjury.engine.text import quote
from askjury.system.workers import run_jobs

from ..missing_tests import Made, identity, kept, run_generator
from ..package import Package


def generate_inputs(
    package: Package, tests: Mapping[str, Element], build: Callable[[str], Program]
) -> dict[str, Path]:
    """Each test's file. A command that writes several tests is run once."""
    commands = {name: tuple(test.get("cmd", "").split()) for name, test in tests.items()}
    programs = {name: build(name) for name in {words[0] for words in commands.values()}}

    def make(due: list[str], top: Path) -> Made:
        folders, seconds = {commands[name]: top / name for name in due}, package.game_limits.jury_s

        def run(words: tuple[str, ...]) -> Path:
            return run_generator(programs[words[0]], words, folders[words], seconds)

        printed = dict(run_jobs(run, folders, package.options.jobs))
        for name in due:
            words, written = commands[name], tests[name].get("from-file")
            file = folders[words] / f"work/{written}" if written else printed[words]
            if not (file.is_file() and file.resolve().is_relative_to(top.resolve())):
                raise JuryError(f"the generator {quote(' '.join(words))} wrote no file {written}")
            yield name, file

    keys = {
        name: (identity(programs[words[0]], package.root), words, tests[name].get("from-file"))
        for name, words in commands.items()
    }
    return kept(keys, make)
