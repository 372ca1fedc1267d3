"""From one guess at the test of a sample to the next.

A move changes one value or choice, mostly to something that the sample itself has: a secret is
often told in pieces, or is the answer.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from askjury.engine.errors import Illegal
from askjury.engine.protocol.domains import Domain, Row
from askjury.engine.protocol.readers import Ended
from askjury.engine.protocol.tape import Entry
from askjury.engine.testdata.instances import Round
from askjury.engine.testdata.mutations import near
from askjury.engine.text import unspell

from .blocks import Sample
from .listener import Miss, Place
from .runs import Key


class Guess(NamedTuple):
    values: dict[Key, Entry]
    """Those that it lacks are drawn, and those that break their bounds are pulled in."""
    choices: Sequence[int | None] = ()

    def key(self) -> object:
        return *(entry.value for entry in self.values.values()), *self.choices


class Tried(NamedTuple):
    guess: Guess
    round: Round
    widths: Sequence[int]
    choice_places: Sequence[Place]
    miss: Miss | None
    strayed: Miss | None
    """Where the dialogue left the sample, even if the test is invalid."""
    cost: float
    shortfall: float
    """How many of the sample's words follow `strayed`, and more for an invalid test."""
    wrong_words: int
    end: Place
    is_refused: bool


class Moves:
    def __init__(self, sample: Sample, start: Place, rng: Random) -> None:
        self._blocks, self._start, self._rng = (sample.told, sample.said), start, rng
        words = [word for block in self._blocks for word in block.words]
        self._numbers = [n for n in map(unspell, words) if isinstance(n, int)] or [0]

    def near(self, tried: Tried) -> Guess | None:
        """None if there is nothing to vary."""
        rng, (values, choices) = self._rng, tried.guess
        place = tried.strayed.place if tried.strayed else tried.end
        chosen = [at for at, width in enumerate(tried.widths) if width > 1]
        if chosen and (not values or rng.random() < 0.7):
            return Guess(values, self._other_choices(tried, chosen, place))
        if not values:
            return None
        keys, values = list(values), dict(values)
        key, move = rng.choice(keys), rng.random()
        call, value = values[key]
        if move < 0.3:
            self._read_from_sample(values, keys[keys.index(key) :], place)
        elif move < 0.95 or call.role:
            values[key] = Entry(call, self._varied(call.domain, value, place))
        else:
            del values[key]
        return Guess(values, choices if rng.random() < 0.7 else ())

    def _other_choices(self, tried: Tried, chosen: list[int], miss: Place) -> list[int | None]:
        """Most likely at fault are the last choices before the miss."""
        rng, choices = self._rng, list(tried.guess.choices)
        before = [at for at in chosen if tried.choice_places[at] <= miss] or chosen
        latest = [at for at in before if tried.choice_places[at] == tried.choice_places[before[-1]]]
        at = rng.choice(rng.choice((latest, latest, before)))
        index, width = choices[at] or 0, tried.widths[at]
        step = rng.choice((1, -1, *(rng.randrange(1, width) for _ in range(3))))
        choices[at] = None if rng.random() < 0.1 else (index + step) % width
        return choices if rng.random() < 0.8 else choices[: at + 1]

    def _varied(self, domain: Domain, value: Any, place: Place) -> Any:
        rng = self._rng
        if not isinstance(domain, Row) or domain.symbols or not value or rng.random() < 0.5:
            return near(domain, value, rng)
        words = self._blocks[0].words[place.told : place.told + 1]
        number = unspell(words[0]) if words and rng.random() < 0.5 else None
        if not isinstance(number, int):
            number = rng.choice(self._numbers)
        number += rng.choice((0, 0, 0, 0, 1, -1))
        cells = list(value)
        at = rng.randrange(rng.choice((len(cells), min(len(cells), len(self._numbers)))))
        if domain.distinct and number in cells:
            cells[cells.index(number)] = cells[at]
        cells[at] = number if domain.low <= number <= domain.high else cells[at]
        return tuple(cells)

    def _read_from_sample(self, values: dict[Key, Entry], keys: list[Key], place: Place) -> None:
        """Some values in a row, from the line of the miss or from anywhere."""
        rng = self._rng
        block, at = rng.choice(list(zip(self._blocks, (place.told, max(0, place.said - 1)))))
        if not block.words:
            return
        if rng.random() < 0.5 or at >= len(block.words):
            at = rng.randrange(self._start[block is self._blocks[1]], len(block.words) + 1) - 1
        line = block.line(at := max(at, 0))
        at = rng.choice((at, line.start, min(line.start + 1, line[-1])))
        for key in keys:
            call = values[key].call
            try:
                value = block.value_at(at, call.domain)
            except (Illegal, Ended):
                return
            values[key] = Entry(call, value)
            at += len(call.domain.text(value).split())
            if rng.random() < 0.25:
                return
