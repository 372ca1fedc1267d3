"""Whether a jury fits its samples, and on which tests.

The cases of a sample are searched one by one. For each, `echoes` finds the public values, and then
`annealing` and `proof` take turns. The test that they find is played once more as a whole.
"""

from __future__ import annotations

import linecache
import random
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from askjury.engine.errors import InputError
from askjury.engine.mistakes import brief
from askjury.engine.protocol.player import Rejected
from askjury.engine.protocol.tape import Tape, Totals
from askjury.engine.search.repeating import own_tape
from askjury.engine.settings import Interactive
from askjury.engine.testdata.instances import Instance, Round, parse_instance, play_round
from askjury.engine.text import quote, shorten, unspell

from .annealing import Annealing
from .blocks import BlockChannel, Sample, samples_of
from .echoes import pin_echoes
from .listener import Doubt, Miss, Place
from .moves import Tried
from .outcome import Example, Outcome, SampleCheck
from .proof import refutes
from .runs import Budget, Runs
from .source import JurySource

WORK = 1_200_000
"""For all samples together. It takes about a second."""
_GIVEN_TEST_WORK = 20 * WORK


class _Finding(NamedTuple):
    outcome: Outcome
    example: Example | None = None
    misses: Sequence[tuple[Miss, str]] = ()
    """The closest ones, each with the text of its test."""
    lacks_a_word: bool = False
    """Then no test fits, wherever the cases end."""

    @property
    def reach(self) -> int:
        return max((sum(miss.place) for miss, _ in self.misses), default=0)


def check_samples(problem: Interactive) -> SampleCheck:
    """Raises `InputError` for blocks that were pasted wrongly."""
    samples, source, chance = samples_of(problem), JurySource(problem), random.getstate()
    findings, spare = [], 0
    for sample in samples:
        budget = Budget(spare + WORK // len(samples))
        findings.append(_find(problem, source, sample, budget))
        if findings[-1].outcome != "fits" and not sample.transcript:
            _check_pasting(problem, source, sample, findings[-1])
        spare = max(0, budget.left)
    examples = [
        Example(sample.transcript, sample.test or (found.example and found.example.test) or None)
        if sample.transcript
        else found.example
        for sample, found in zip(samples, findings)
    ]
    shown = [each for each in examples if each]
    for outcome in ("contradicts", "undecided"):
        if found := next((each for each in findings if each.outcome == outcome), None):
            if chance != random.getstate():  # It does not repeat itself, as a game will show.
                found = found._replace(outcome="undecided")
            return SampleCheck(found.outcome, _message(problem, found), shown)
    return SampleCheck("fits" if samples else None, "", shown)


def _check_pasting(
    problem: Interactive, source: JurySource, sample: Sample, found: _Finding
) -> None:
    told, said = sample.told, sample.said
    for block in (told, said):
        if (at := block.heading()) is not None:
            raise InputError(
                f"{brief(problem.file)}: {block.shown(at)}, which is a heading;"
                " paste only what the jury and the solution say"
            )
    words = len(told.words) + len(said.words)
    if 2 * found.reach < words:
        swapped = _find(problem, source, Sample(said, told), Budget(WORK // 5))
        if swapped.outcome == "fits" or swapped.reach > max(words // 2, 2 * found.reach + 2):
            raise InputError(
                f"{brief(problem.file)}: {told.name} and {said.name} are swapped:"
                " the input is what the jury says, and the output what the solution says"
            )


def _find(problem: Interactive, source: JurySource, sample: Sample, budget: Budget) -> _Finding:
    given = parse_instance(problem, sample.test, "the sample's test") if sample.test else None
    if given and given.adversary is None:
        runs = Runs(problem, source, sample, Budget(_GIVEN_TEST_WORK))
        found, listener = _whole_game(runs, given), runs.latest
        miss, end = listener.miss, (len(sample.told.words), len(sample.said.words))
        lacks_last_words = (
            miss and miss.place == end and listener.has_returned and not listener.has_refused
        )
        is_sure = miss and miss.doubt is not Doubt.UNTRIED and not lacks_last_words
        return found._replace(outcome="contradicts") if is_sure else found
    count, start = 1, Place()
    if problem.cases and sample.told.words:
        first = unspell(sample.told.words[0])
        if not (isinstance(first, int) and 1 <= first <= problem.cases):
            text = (
                f"{sample.told.shown(0)}, but the jury first tells from 1 to {problem.cases} cases"
            )
            return _Finding("undecided", None, [(Miss(start, text, 0, Doubt.OUT_OF_BOUNDS), "")])
        count, start = first, Place(1, 0)
    return _from_case(Runs(problem, source, sample, budget, start, (1, count)), (), Random(0))


def _from_case(runs: Runs, before: tuple[Round, ...], rng: Random) -> _Finding:
    """A secret may decide where a case ends. So if the next one misses, other ends are tried."""
    later: list[_Finding] = []
    while True:
        annealing, is_refuted = _search(runs, rng)
        if (best := annealing.best).miss:
            break
        rounds = (*before, best.round)
        if following := runs.of_next_case(best.end):
            later.append(_from_case(following, rounds, rng))
        else:
            whole = Runs(runs.problem, runs.source, runs.sample, Budget(WORK))
            return _whole_game(whole, Instance(rounds, bool(runs.problem.cases)))
        if later[-1].outcome != "contradicts" or later[-1].lacks_a_word:
            return later[-1]
        runs.dead_ends.add(best.end)
    if later:
        return later[0] if is_refuted else later[0]._replace(outcome="undecided")
    misses = {each.miss: _text(each) for each in _closest(annealing) if each.miss}
    last = annealing.furthest.strayed
    if last and not last.doubt and runs.source.lacks(last.word):
        return _Finding(
            "contradicts", None, [*misses.items()] if is_refuted else [(last, "")], True
        )
    if annealing.fits_if_invalid:
        misses = {m._replace(doubt=m.doubt or Doubt.INVALID): t for m, t in misses.items()}
    return _Finding("contradicts" if is_refuted else "undecided", None, [*misses.items()])


def _search(runs: Runs, rng: Random) -> tuple[Annealing, bool]:
    """The search for one case, and whether it has proved that no test fits."""
    pin_echoes(runs, rng, until=runs.budget.left * 2 // 3)
    work, annealing = runs.budget.left // 100, Annealing(runs, rng)
    annealing.search(until=97 * work)
    is_refuted = refutes(runs, annealing, small=1, until=85 * work)
    annealing.search(until=80 * work)
    is_refuted = is_refuted or refutes(runs, annealing, small=1000, until=45 * work)
    if not is_refuted:
        annealing.search(until=0)
    return annealing, is_refuted and not (annealing.fits_if_invalid or annealing.has_idle_reply)


def _closest(annealing: Annealing) -> list[Tried]:
    """The fault may be in a reply or in the check of the answer, so this shows a test for each."""
    best, accepted, furthest = annealing.best, annealing.accepted, annealing.furthest
    if (
        accepted
        and furthest.miss
        and furthest.is_refused
        and furthest.miss.place.told >= accepted.end.told
    ):
        return [accepted, furthest]
    return [best]


def _whole_game(runs: Runs, instance: Instance) -> _Finding:
    problem = runs.problem

    def tapes() -> list[Tape]:
        totals: Totals = {}
        return [own_tape(problem, each, totals) for each in instance.rounds]

    runs.begin(goes_on=True)
    listener = runs.play(tapes())
    if listener.first_miss:
        return _Finding("undecided", None, [(listener.first_miss, instance.text())])
    example = Example(listener.transcript(), instance.text())
    if problem.exact_lines:
        player = problem.player_on(BlockChannel(runs.sample.said, 0))
        try:
            for number, tape in enumerate(tapes(), 1):
                play_round(problem, tape, player, number, len(instance.rounds))
        except Rejected as rejection:
            text = f"with `exact_lines`, the jury refuses the sample's lines: {rejection.why}"
            line = listener.line_of(rejection)
            return _Finding("undecided", example, [(Miss(listener.place, text, line), "")])
    return _Finding("fits", example)


def _text(tried: Tried) -> str:
    return Instance((tried.round,), False).text()


def _message(problem: Interactive, found: _Finding) -> str:
    is_proved = found.outcome == "contradicts"
    lines = [
        "the jury contradicts the sample" if is_proved else "no test was found that fits the sample"
    ]
    for number, (miss, test) in enumerate(found.misses):
        lines.append(f"  {'or ' if number else ''}{miss.text}")
        if miss.line:
            code = shorten(linecache.getline(str(problem.file), miss.line).strip(), 120)
            lines.append(f"    {brief(problem.file)}, line {miss.line}: {code}")
        if test.strip():
            lines.append(f"    with the values {quote(' / '.join(test.splitlines()))}")
        if miss.doubt and miss.doubt.value and not is_proved:
            lines.append(f"  {miss.doubt.value}")
        elif miss.place.said and "but the jury says" in miss.text:
            lines.append(f"  {Doubt.OWN_MOVE.value}")
    return "\n".join(lines)
