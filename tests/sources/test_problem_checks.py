"""A new problem passes at once, and each kind of slip in a `Problem` is found."""

import dataclasses
import shutil
from pathlib import Path

import pytest

import askjury
from askjury.engine.errors import MachineError, os_errors
from askjury.sources import problem_checks
from testbed.support import GUESS
from testbed.support import askjury as run_askjury

LIAR = """class Liar:
    def __init__(self, n, rng): pass
    def reply(self, kind, guess): return 0
    def secret(self): return 1
problem = Problem(adversaries={"liar": Liar},"""


@pytest.mark.slow
def test_a_new_problem_passes(tmp_path):
    assert run_askjury("new", "my problem", cwd=tmp_path).returncode == 0
    assert run_askjury("verify", "my problem", cwd=tmp_path).returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("rng.randint(1, n)", "rng.randint(1, n) + n", "`random` made an invalid secret"),
        ("rng.randint(1, n)", "Random().randint(1, n)", "does not repeat with its seed"),
        ("rng.randint(1, n)", "rng.randint(2, n)", "problem.py, line 29: ValueError"),
        ("rng.randint(1, n)", "[n for _ in iter(int, 1) if not n]", "line 29: still running"),
        ('tokens.integer("a number", 1, n)', 'int(tokens.word("it"))', "line 17: ValueError"),
        ("int(secret <= guess)", "None", "the reply to a `at-most` query is None"),
        ("int(secret <= guess)", "secret <= gues", "line 21: NameError"),
        ("problem = Problem(", LIAR, "the adversary `liar` made a secret that contradicts"),
        ("range(1, n + 1)", "range(1, n)", "`list_secrets` leaves out"),
        ("lower_bound=", "smaller=lambda secret: [0], lower_bound=", "`smaller` made an invalid"),
        ("lower_bound=", "suite=[('majority', 11)], lower_bound=", "no adversary `majority`"),
        (
            "lower_bound=",
            "smaller=lambda _: [1 for n in iter(int, 1) if n], lower_bound=",
            "running",
        ),
        (">! 3", ">! 4", "the sample is wrong"),
    ],
)
def test_a_slip_is_found(tmp_path, monkeypatch, right, wrong, said):
    monkeypatch.setattr(problem_checks, "CHECK_S", 1 if "running" in said else 60)
    shutil.copytree(GUESS, tmp_path, dirs_exist_ok=True)
    file = tmp_path / "problem.py"
    file.write_text(file.read_text().replace(right, wrong).replace("10_000", "10"))
    faults = problem_checks.check_problem(askjury.load(file))
    assert any(said in fault for fault in faults), faults


def test_the_machines_trouble_is_no_slip():
    def full(n, rng):
        with os_errors():
            Path("/dev/full").write_text("secret")

    problem = dataclasses.replace(askjury.load(GUESS), generators={"random": full})
    with pytest.raises(MachineError, match="No space left"):
        problem_checks.check_problem(problem)
