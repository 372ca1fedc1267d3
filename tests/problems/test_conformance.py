"""What holds of every built-in problem. Solvers are run as their exported bytes."""

import ast
import subprocess
import sys

import pytest

import askjury
from askjury.building.bundle import bundle
from askjury.engine.adapter.cases import Case, make_case
from askjury.engine.adapter.reading import sample_dialogue
from askjury.engine.protocol.transcript import Transcript
from askjury.engine.text import spell
from askjury.problems import NAMES
from askjury.sources.own_labels import label_of
from askjury.sources.problem_checks import check_problem
from testbed.games import play
from testbed.support import askjury as run_askjury
from testbed.support import write

PROBLEMS = {name: askjury.load(name) for name in NAMES}
every_problem = pytest.mark.parametrize("problem", PROBLEMS.values(), ids=NAMES)
every_solver = pytest.mark.parametrize("solver", ["plain", "frugal"])


def sample_game(problem):
    dialogue = sample_dialogue(problem)
    return askjury.Game(problem, f"{dialogue.size} {spell(dialogue.answer)}")


def sample_messages(problem):
    return [line.text for line in Transcript(problem.sample.encode()).lines() if line.mark == ">"]


@every_problem
def test_the_sample_replays(problem):
    game = sample_game(problem)
    for message in sample_messages(problem):
        game.send(message)
    assert (game.finish().verdict, game.transcript) == ("AC", problem.sample)


def test_the_audit_of_the_samples():
    found = {name: askjury.audit(each, each.sample).outcome for name, each in PROBLEMS.items()}
    assert found == {"median": "rival", "among-us": "unique", "subtrees": "rival"}


@every_problem
@pytest.mark.parametrize(("extra", "verdict"), [(0, "AC"), (1, "QLE")])
def test_exactly_the_budget_is_allowed(problem, extra, verdict):
    game, (query, *_, answer) = sample_game(problem), sample_messages(problem)
    for _ in range(game.remaining[problem.queries[0].kind] + extra):
        game.send(query)
    game.send(answer)
    assert game.finish().verdict == verdict


@pytest.mark.slow
@every_problem
def test_its_own_code_is_sound(problem):
    assert check_problem(problem) == []


@pytest.mark.slow
@every_problem
@every_solver
def test_a_solver_wins_on_every_small_secret(problem, solver):
    largest = 7 if problem.name == "subtrees" else 6  # At 7, the others have 5040 secrets.
    for size in (size for size in problem.sizes[:7] if size <= largest):
        for secret in problem.list_secrets(size):
            ruling = play(problem, Case(size, secret), problem.solvers[solver]).ruling
            assert ruling.verdict == "AC", (secret, ruling)


@pytest.mark.slow
@every_problem
@every_solver
def test_a_solver_passes_the_strict_suite_over_pipes(problem, solver):
    # Other tests share the cores; the benchmarks hold the solvers to their time.
    result = askjury.judge(problem, solver=solver, strict=True, time_limit=30)
    assert result.verdict == "AC", result.message
    assert max(test.memory_mib for test in result.tests) < 64
    assert solver == "frugal" or {test.audit for test in result.tests} == {"unique"}


@every_problem
@every_solver
def test_an_export_is_one_small_standard_library_file(problem, solver):
    text = run_askjury("export", problem.name, "--as", "solver", "--solver", solver).stdout
    assert text == bundle(problem.solvers[solver])
    assert len(text.encode()) < 64 << 10
    for node in ast.walk(ast.parse(text, feature_version=(3, 8))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [node.module] if isinstance(node, ast.ImportFrom) else [node.names[0].name]
            assert names[0].partition(".")[0] in {*sys.stdlib_module_names, "pypyjit"}


@pytest.mark.slow
@every_problem
@every_solver
@pytest.mark.parametrize("python", ["python3.8", "pypy3"])
def test_an_export_runs_on_other_pythons(tmp_path, problem, solver, python):
    if subprocess.run(["env", python, "-V"]).returncode:  # A pyenv shim may be there, yet fail.
        pytest.skip(f"needs {python}")
    program = write(tmp_path / "solver.py", bundle(problem.solvers[solver]))
    texts = [make_case(problem, "random", 100).text(), "6 adaptive"]
    tests = [write(tmp_path / f"{number}.in", text) for number, text in enumerate(texts)]
    result = askjury.judge(problem, [python, "-I", "-S", program], tests=tests, time_limit=30)
    assert result.verdict == "AC", result.tests


@pytest.mark.slow
@pytest.mark.parametrize(
    ("problem", "source"),
    [
        pytest.param(problem, source, id=f"{name}-{source.stem}")
        for name, problem in PROBLEMS.items()
        for source in problem.wrong_solutions
    ],
)
def test_a_wrong_solution_gets_its_label(problem, source):
    verdict, strict, _ = label_of(source, ())
    result = askjury.judge(problem, source, strict=strict, fail_fast=True, time_limit=30)
    assert result.verdict == verdict
