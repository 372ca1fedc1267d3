from pathlib import Path

import pytest

import askjury
from testbed.support import write

PROGRAMS = Path(__file__).with_name("programs")
MEDIAN_FUNCTION = PROGRAMS / "median_function.py"


@pytest.fixture
def small_test(tmp_path):
    return write(tmp_path / "small.in", "5\n3 5 4 1 2\n")


@pytest.fixture
def run_faulty(small_test, monkeypatch):
    """Judges programs/faulty.* with the given fault switched on."""

    def run(fault, extension="c", solution=None, problem="median", **options):
        monkeypatch.setenv("FAULT", fault)
        monkeypatch.setenv("PYTHONUNBUFFERED", "1")
        solution = solution or PROGRAMS / f"faulty.{extension}"
        result = askjury.judge(problem, solution, tests=[small_test], **options)
        assert result.tests, result.message
        return result.tests[0]

    return run
