"""Checks of a jury function that need no solution: its tests, and its two rules."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from functools import partial
from itertools import product

from askjury.engine.errors import InputError, JuryError, MachineError
from askjury.engine.protocol.ruling import Verdict
from askjury.engine.protocol.transports import NextRun, Recorded
from askjury.engine.rulebook import ParsedTest
from askjury.engine.search.random_player import play_at_random
from askjury.engine.testdata.instances import Instance
from askjury.engine.text import quote
from askjury.judging.options import Options
from askjury.system.workers import run_alone

from .function_calls import Caller, text_of

_SMALL_TEST, _GAMES = 300, 6  # Tests of up to so many values are played by chance, so often.
_JUNK = (b"", b"x\n", b"-1 0 1.5 " + b"9" * 30 + b"\n", b"\0\xff\n")


Check = Callable[[], object]


def faults(caller: Caller, seed: int) -> list[str]:
    return faults_of(partial(_checks, caller, seed))


def faults_of(checks: Callable[[], Iterable[Check]]) -> list[str]:
    """One line for each fault, with its place in the author's file. They run in a worker."""

    def run() -> list[str]:
        by_place: dict[str, str] = {}  # One mistake shows on many tests.
        for check in checks():
            try:
                with redirect_stdout(io.StringIO()):
                    check()
            except MachineError:
                raise
            except (JuryError, InputError) as fault:
                line = str(fault).partition("\n")[0]
                by_place.setdefault(line.partition(": ")[0], line)
                if "still running" in line:
                    break
        return list(by_place.values())

    return run_alone(run)


def _checks(caller: Caller, seed: int) -> Iterator[Check]:
    suite: dict[str, Callable[[], Instance]] = {}  # Planning it is the first check.
    yield lambda: suite.update(caller.patiently(lambda: caller.rulebook.plan.tests(seed, False)))
    for name, make in suite.items():
        yield partial(_check_test, caller, name, make)
    for file in Options(tests=caller.problem.tests).test_files().values():
        yield partial(lambda file: caller.parsed(*text_of(file)), file)


def _check_test(caller: Caller, name: str, make: Callable[[], Instance]) -> None:
    instance = caller.patiently(make)
    if sum(each.length for each in instance.rounds) > _SMALL_TEST:
        return
    problem, text = caller.problem, instance.text()
    if caller.patiently(make).text() != text:
        raise JuryError(
            f"the test {quote(name)} does not repeat with its seed;"
            " take chance from `test.random()`, and in a generator from its `rng`"
        )
    caller.parsed(text, f"the test {quote(name)}")
    adaptive = [instance._replace(adversary=0, adversary_name=name) for name in problem.adversaries]
    if instance.ruled_out != set(problem.groups):  # The adversary may leave a group.
        adaptive = []
    check_games(caller, instance, [instance, *adaptive])


def check_games(caller: Caller, instance: Instance, tests: Sequence[ParsedTest]) -> None:
    """Plays random words and junk on each of these tests. Raises `JuryError` for a JE.

    The words are those that `instance` lets through.
    """
    plays = (partial(play_at_random, caller.problem, instance, seed) for seed in range(_GAMES))
    games = [caller.patiently(play).runs for play in plays]
    for test, runs in product(tests, (*games, *([junk] for junk in _JUNK))):
        referee = caller.rulebook.referee(test, strict=False)
        with suppress(NextRun):
            ruling = caller.patiently(partial(referee.play, Recorded(runs)))
            if ruling.verdict is Verdict.JE:
                raise JuryError(ruling.message)
