"""Input validators: programs that read a test's input and say whether it is legal."""

import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from askjury.building.program import Program
from askjury.system.tools import MEMORY_MIB, describe_failure, run_tool, unix_text
from askjury.system.workers import run_jobs


@dataclass(frozen=True)
class Validator:
    name: str
    build: Callable[[], Program] | None
    """None if askjury does not know its language."""
    arguments: Callable[[str], Sequence[str]]
    """By the test's name. A test that is not the package's has the empty name."""
    valid_code: int = 0
    tests: Sequence[str] | None = None
    """Those that it is about. None if it is about any test."""
    files: Callable[[str], Path | None] = lambda test: None
    """By the test's name: a folder whose contents are copied into its working folder."""
    variables: Callable[[str], Sequence[str]] = lambda test: ()
    """By the test's name: its environment variables, each as NAME=value."""
    input_name: str = ""
    """If set, the input is also copied into its working folder under this name."""

    def rejections(self, inputs: Mapping[str, Path], jobs: int | None) -> list[str]:
        """One line for each of its tests that it rejects, in order."""
        if not self.build:
            return []
        program, tests = self.build(), self.tests or inputs
        causes = dict(run_jobs(lambda test: self.cause(program, test, inputs[test]), tests, jobs))
        return [f"{self.name} rejects test {t}: {causes[t]}" for t in tests if causes[t]]

    def cause(self, program: Program, test: str, input: Path) -> str | None:
        """Why it rejects this input, if it does. Call this in a worker only."""
        program = replace(program, environment=(*program.environment, *self.variables(test)))
        command = [*program.command(MEMORY_MIB), *self.arguments(test)]
        with tempfile.TemporaryDirectory() as folder:
            cwd = program.set_up_cwd(Path(folder, "work"))
            if files := self.files(test):
                shutil.copytree(files, cwd, dirs_exist_ok=True)
            text = unix_text(input, Path(folder, "input"))
            if self.input_name:
                shutil.copyfile(text, cwd / self.input_name)
            exit = run_tool(command, cwd, text)
        if exit and exit.code == self.valid_code:
            return None
        ending, *said = describe_failure(exit).splitlines()
        return f"{said[-1]} ({ending})" if said else ending
