"""A local search for the test and the choices of one case of a sample.

Idea: simulated annealing lowers the count of words that go wrong, and in a tie puts off the first
such word. It starts afresh when it is stuck.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from operator import attrgetter
from random import Random
from typing import Any

from askjury.engine.protocol.choices import Choices
from askjury.engine.protocol.domains import Row
from askjury.engine.protocol.tape import Call
from askjury.engine.testdata.instances import Round
from askjury.engine.testdata.mutations import fitted
from askjury.engine.testdata.values import drawn
from askjury.engine.text import unspell

from .listener import Place
from .moves import Guess, Moves, Tried
from .runs import Key, Runs, SampleTape

_TEMPERATURE, _PATIENCE = 0.2, 250
_WORK_OF_A_MOVE, _COST_OF_A_REQUIRE = 60, 1.5


class _GuessTape(SampleTape):
    def __init__(self, runs: Runs, guess: Guess, rng: Random) -> None:
        super().__init__(runs)
        self._guess, self._rng = guess, rng
        self.choice_places: list[Place] = []

    def free_value(self, key: Key, call: Call) -> Any:
        domain, old = call.domain, self._guess.values.get(key)
        if old and old.call.kind == call.kind:
            return fitted(domain, old.value, old.call.domain)
        if call.role and isinstance(domain, Row):
            return (min(domain.high, domain.low + self._rng.randint(0, 3)),)
        return drawn(domain, self._rng.choice(("random", "small", "lowest")), self._rng)

    def pick(self, options: Sequence[object], width: int) -> int:
        """A new choice is mostly the option that the sample tells next, if that is one."""
        planned, place = self._guess.choices, self.listener.place
        self.choice_places.append(place)
        if len(self.taken) < len(planned) and (index := planned[len(self.taken)]) is not None:
            return min(index, width - 1)
        told = self.runs.sample.told
        words = told.words[place.told : told.line(place.told).stop]
        if words and self._rng.random() < 0.9:
            line, first = unspell(" ".join(words)), unspell(words[0])
            for option in (first,) if isinstance(options, range) else (line, first, words[0]):
                with suppress(ValueError, TypeError, AttributeError):
                    if isinstance(option, int) or not isinstance(options, range):
                        return options.index(option)
        return self._rng.randrange(width)


class Annealing:
    def __init__(self, runs: Runs, rng: Random) -> None:
        self._runs, self._rng, self._moves = runs, rng, Moves(runs.sample, runs.start, rng)
        self._seen: dict[object, Tried] = {}
        self.fits_if_invalid = False
        """Whether the sample may fit a test that breaks a bound or a `require`."""
        self.accepted: Tried | None = None
        """The best of those in which only the jury's words miss."""
        self.best = self.furthest = self._at = self._tried(Guess({}))
        self._lowest, self._moves_since_lowest = math.inf, 0

    def search(self, until: int) -> None:
        """Until it fits, or only so much work is left."""
        budget = self._runs.budget
        while self.best.miss and budget.left > until:
            budget.left -= _WORK_OF_A_MOVE
            self._moves_since_lowest += 1
            if self._moves_since_lowest > _PATIENCE:
                self._at = self.offer(Guess({}))
                self._lowest, self._moves_since_lowest = math.inf, 0
            elif guess := self._moves.near(self._at):
                self.offer(guess)
            elif not (self.best.guess.values or self.best.guess.choices):
                return

    @property
    def has_idle_reply(self) -> bool:
        """Whether all fits but one word, which the jury says on every test. A statement may well
        leave such a reply open."""
        accepted = self.accepted
        if not (accepted and accepted.strayed):
            return False
        valid = (each for each in self._seen.values() if each.miss is each.strayed)
        return accepted.wrong_words == 1 and all(each.miss == accepted.miss for each in valid)

    def offer(self, guess: Guess) -> Tried:
        """Tries it, and may go on from there."""
        tried = self._seen.get(guess.key()) or self._tried(guess)
        self.best = min(self.best, tried, key=attrgetter("cost"))
        self.furthest = min(self.furthest, tried, key=attrgetter("shortfall", "cost"))
        if tried.cost - self._at.cost <= -_TEMPERATURE * math.log(1 - self._rng.random()):
            self._at = tried
        if tried.cost < self._lowest - 0.1:
            self._lowest, self._moves_since_lowest = tried.cost, 0
        return tried

    def _tried(self, guess: Guess) -> Tried:
        runs = self._runs
        runs.begin(goes_on=True)
        tape = _GuessTape(runs, guess, self._rng)
        game = runs.play([tape])
        words = len(runs.sample.told.words) + len(runs.sample.said.words) + 1
        strayed, invalid = game.miss, _COST_OF_A_REQUIRE * len(game.broken_requires)
        shortfall = words - sum(strayed.place) if strayed else 0
        unplayed = 0 if game.has_returned else words - sum(game.place)
        values = {key: each for key, each in zip(tape.keys, tape.entries) if key not in runs.pins}
        tried = Tried(
            guess=Guess(values, tape.taken),
            round=Round.of(tape)._replace(choices=Choices.exactly(tape.taken)),
            widths=tape.widths,
            choice_places=tape.choice_places,
            miss=game.first_miss,
            strayed=strayed,
            cost=game.cost + invalid + unplayed + shortfall / words,
            shortfall=shortfall + invalid,
            wrong_words=game.wrong_words,
            end=game.place,
            is_refused=game.has_refused,
        )
        self._seen[tried.guess.key()] = tried
        self.fits_if_invalid |= bool(invalid) and not strayed
        if game.has_returned and not (game.has_refused or invalid):
            self.accepted = min(self.accepted or tried, tried, key=attrgetter("cost"))
        return tried
