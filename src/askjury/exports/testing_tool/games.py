"""The games on which a new tool is compared with the real jury."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from askjury.building.program import CompileError
from askjury.engine.adapter.jury import instance_of
from askjury.engine.adapter.problem import Problem
from askjury.engine.errors import InputError, JuryError
from askjury.engine.search.random_player import play_at_random
from askjury.engine.sizes import at_least
from askjury.judging.games import Games
from askjury.judging.records import Keep
from askjury.sources.making import Recipe, Test
from askjury.sources.own import OwnSource
from askjury.system.workers import run_alone

_SIZES, _RANDOM_GAMES = (0, 4, 9, 40), 4

Game = tuple[str, list[str]]
"""A test, and the lines that a solution says on it."""


def trial_games(source: OwnSource) -> list[Game]:
    """The samples, and on a few small tests a random player's games and the solver's."""
    games = [(test, _solutions_lines(said)) for said, test in source.examples() if test]
    tests = list(dict.fromkeys(_small_tests(source)))
    games += run_alone(lambda: [game for test in tests for game in _random_games(source, test)])
    with suppress(InputError, CompileError):  # A tool needs no solver.
        juries = {text: source.jury_for(Test(0, text.encode()), Path()) for text in tests[-2:]}
        solver = Games(source.program(None), source.game_limits, Keep.TRANSCRIPT)
        for test, record in zip(juries, solver.play_all(juries), strict=True):
            if record.transcript:
                said = record.transcript.data.decode(errors="replace")
                games.append((test, _solutions_lines(said)))
    return games


def _small_tests(source: OwnSource) -> Iterator[str]:
    maker = source.maker
    for seed, wanted in enumerate(_SIZES):
        with suppress(JuryError, InputError):  # Not every shape has a legal test of every size.
            shapes = maker.shapes(size := at_least(maker.sizes, wanted))
            shape = "random" if "random" in shapes else shapes[seed % len(shapes)]
            yield maker.make(Recipe(shape, size, seed)).text.decode()


def _random_games(source: OwnSource, test: str) -> Iterator[Game]:
    caller, problem = source.caller, source.problem
    parsed = caller.parsed(test)
    instance = instance_of(problem, parsed) if isinstance(problem, Problem) else parsed
    for seed in range(_RANDOM_GAMES):
        game = caller.patiently(partial(play_at_random, caller.problem, instance, seed))
        lines = b"\n".join(game.runs).decode().split("\n")
        yield test, [line.strip() for line in lines if line.strip()]


def _solutions_lines(transcript: str) -> list[str]:
    return re.findall("(?m)^>(.*)", transcript)
