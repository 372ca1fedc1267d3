"""A problem's tests as the text of files."""

from collections.abc import Iterator
from typing import NamedTuple

from askjury.engine.rulebook import ParsedTest
from askjury.engine.sample.outcome import SampleCheck
from askjury.engine.sizes import TINY
from askjury.judging.options import Options
from askjury.sources.function_calls import text_of
from askjury.sources.own import OwnSource

from .tree import UniqueNames


class Secret(NamedTuple):
    """A test that the jury keeps."""

    name: str
    text: str
    groups: tuple[str, ...] = ()
    adaptive: bool = False


def scores_the_mean(source: OwnSource) -> bool:
    """With groups, each earns its points times its lowest score instead."""
    return source.rulebook.jury.scored and not source.points()


def sample_tests(source: OwnSource) -> dict[str, str]:
    """By name, those on which the samples could have been played, as askjury writes them."""
    tests = SampleCheck(examples=source.examples()).tests().items()
    return {name: source.caller.parsed(test, "the sample's test").text() for name, test in tests}


def secret_tests(source: OwnSource, with_sample: bool = False) -> list[Secret]:
    """The suite, and then the files of the options. A score counts the sample, as `judge` does.

    Twins are left out, as verifiers complain of them, unless that would change a mean score.
    """
    names, seen, tests = UniqueNames(), set(), []
    for test in _suite(source, with_sample or source.rulebook.jury.scored):
        if scores_the_mean(source) or test.text not in seen:
            seen.add(test.text)
            tests.append(test._replace(name=names.new(test.name)))
    return tests


def _suite(source: OwnSource, with_sample: bool) -> Iterator[Secret]:
    caller, options = source.caller, source.options

    def secret(name: str, test: ParsedTest) -> Secret:
        groups = tuple(group for group in source.points() if group not in test.ruled_out)
        return Secret(name, test.text(), groups, adaptive=test.adversary is not None)

    files = Options(tests=[*caller.problem.tests, *options.tests]).test_files()
    by_hand = {name: caller.parsed(*text_of(file)) for name, file in files.items()}
    for name, sample in sample_tests(source).items() if with_sample else ():
        yield secret(f"00-{name}", caller.parsed(sample))
    suite = caller.suite(options.seed, options.strict)
    if scores_the_mean(source):  # Tiny tests would swamp the mean.
        others = {name: make for name, make in suite.items() if not name.startswith(TINY)}
        suite = others or suite
    for name, make in suite.items():
        yield secret(name, caller.patiently(make))
    yield from (secret(f"file-{name}", test) for name, test in by_hand.items())
