"""A tiny problem, as a Python file and as a package, and manifests of submissions to it."""

import json
import subprocess
import time
from contextlib import contextmanager

import psutil

from testbed.support import COMMAND, askjury, write

# The problem needs a module and a data file beside it.
PROBLEM = """
from pathlib import Path

import askjury

from .rules import reply

problem = askjury.Problem(
    name="echo",
    statement=Path(__file__).with_name("statement.md").read_text(),
    sizes=range(1, 10),
    queries=[askjury.Query("peek", "?", lambda tokens, n: (), reply, 1)],
    read_secret=lambda tokens, n: tokens.integer("the secret", 1, 9),
    generators={"largest": lambda n, rng: n},
    suite=[("largest", 3), ("largest", 7)],
)
"""

INTERACTOR = """#!/bin/sh
read secret < "$1"
echo 9
read query
echo "$secret"
read mark answer
[ "$answer" = "$secret" ] && exit 42
exit 43
"""

SOLUTIONS = {
    "AC": "read n; echo '?'; read secret; echo \"! $secret\"",
    "WA": "read n; echo '?'; read secret; echo '! 1'",
    "RE": "read n; echo '?'; read secret; echo \"! $secret\"; exit 5",
}

CODE = "input(); print('?', flush=True); print('!', input())"


class Contest:
    def __init__(self, folder):
        self.folder = folder
        self.manifest, self.out = folder / "manifest.jsonl", folder / "results.jsonl"
        write(folder / "echo.py", PROBLEM)
        write(folder / "rules.py", "def reply(secret, arguments):\n    return secret\n")
        write(folder / "statement.md", "Ask for the secret, and say it.\n")
        write(folder / "pack/problem.yaml", "name: Echo\nvalidation: custom interactive\n")
        write(folder / "pack/data/secret/1.in", "4\n")
        write(folder / "pack/output_validators/echo/run", INTERACTOR).chmod(0o755)
        for verdict, commands in SOLUTIONS.items():
            self.script(verdict, commands)

    def script(self, name, commands):
        write(self.folder / name, f"#!/bin/sh\n{commands}\n").chmod(0o755)

    def submit(self, *solutions, problem="echo.py"):
        """Add rows to the manifest. Their ids count up from 0."""
        with self.manifest.open("a+") as file:
            file.seek(0)
            for id, solution in enumerate(solutions, len(file.readlines())):
                print(json.dumps({"id": id, "problem": problem, "solution": solution}), file=file)

    def list_rows(self, *rows):
        """Write the manifest anew. Ids count up from 0, and the problem is echo.py unless given."""
        rows = ({"id": id, "problem": "echo.py"} | row for id, row in enumerate(rows))
        write(self.manifest, "".join(f"{json.dumps(row)}\n" for row in rows))

    def grade(self, *options, code=0, **process):
        done = askjury(*self._arguments(), *options, **process)
        assert done.returncode == code, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done

    @contextmanager
    def grading(self, *options):
        words = [*COMMAND, *self._arguments(), *options]
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            try:
                yield process
            finally:
                process.kill()

    def lines(self):
        return self.out.read_bytes().splitlines(keepends=True) if self.out.exists() else []

    def replaced(self):
        path = self.out.with_name(f"{self.out.name}.replaced")
        return path.read_bytes().splitlines(keepends=True) if path.exists() else []

    def rows(self):
        """In order of id. Each id must be there once."""
        rows = sorted(map(json.loads, self.lines()), key=lambda row: row["id"])
        assert len({row["id"] for row in rows}) == len(rows)
        return rows

    def verdicts(self):
        return [row["verdict"] for row in self.rows()]

    def _arguments(self):
        return ["grade", self.manifest, "--out", self.out, "--no-sandbox"]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
