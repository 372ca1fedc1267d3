"""A transcript under the rules of a `Problem`: what is wrong with it, and the secrets to draw."""

import dataclasses
from collections import Counter
from random import Random
from typing import Any

from askjury.engine.adapter.answers import contrast, disproof
from askjury.engine.adapter.audit import audit_dialogue, inconsistency, search_for_rival
from askjury.engine.adapter.cases import Case
from askjury.engine.adapter.listing import adversaries
from askjury.engine.adapter.problem import Problem
from askjury.engine.adapter.reading import Reading
from askjury.engine.adapter.replay_data import replay_data_of
from askjury.engine.adapter.secrets import accepts, misfit, opening_of, opens_as
from askjury.engine.dialogue import Dialogue, Exchange
from askjury.engine.errors import InputError
from askjury.engine.protocol.answer_diff import Disproof
from askjury.engine.protocol.ruling import Audit
from askjury.engine.protocol.transcript import Transcript
from askjury.judging.records import Replay


def audit(problem: Problem[Any], transcript: Transcript, case: Case | None) -> Audit:
    reading = _read(problem, transcript, case)
    return audit_dialogue(problem, reading.finished(), reading.in_order())


def replay(problem: Problem[Any], transcript: Transcript, case: Case | None) -> Replay:
    try:
        reading = _read(problem, transcript, case)
    except InputError:
        if case or not problem.opening:
            raise
        hint = "no listed secret has this opening, so give --test to have the game checked"
        return Replay(transcript, findings=[hint])
    dialogue, findings = reading.dialogue, [reading.fault] if reading.fault else []
    secret = _jury_secret(problem, dialogue, case, transcript.source) if case else None
    game, found, against = reading.in_order(), None, Disproof()
    if reading.answer:
        against = disproof(problem, dialogue, game)
        found = inconsistency(against) or search_for_rival(problem, dialogue)
    rival = found and found.rival
    replay_data = replay_data_of(problem, dialogue, reading.answer, case, secret, rival, against)
    counts = Counter[str]()
    for step, kind in enumerate(replay_data.kinds, 1):
        counts[str(kind)] += 1
        if counts[str(kind)] == (most := replay_data.budgets[str(kind)]) + 1:
            findings.append(f"query {step} is over the budget of {most} `{kind}` queries")
            replay_data = dataclasses.replace(replay_data, fault=replay_data.fault or step)
    if found:
        if case and not accepts(problem, secret, dialogue.answer):
            findings.append(f"wrong answer: {contrast(problem, dialogue, secret)}")
        findings.append(f"{found.outcome}: {found.message}")
    return Replay(game, replay_data, findings, found)


def _read(problem: Problem[Any], transcript: Transcript, case: Case | None) -> Reading:
    start = None
    if case:
        start = Dialogue(
            case.size, opening_of(problem, case.size, _secret_after(problem, case, []))
        )
    reading = Reading(problem, transcript, start)
    if case and not opens_as(reading.dialogue.opening, reading.opening):
        raise InputError(f"{transcript.source}: not a game of this test, which opens differently")
    return reading


def _secret_after(problem: Problem[Any], case: Case, exchanges: list[Exchange]) -> Any:
    """An adversary is seeded, so the same calls as in the game bring it to the same secret."""
    if not case.adversary:
        return case.secret
    adversary = adversaries(problem)[case.adversary](case.size, Random(case.seed))
    first = adversary.secret()
    for kind, arguments, _ in exchanges:
        adversary.reply(kind, arguments)
    return adversary.secret() if exchanges else first


def _jury_secret(problem: Problem[Any], dialogue: Dialogue, case: Case, source: str) -> Any:
    secret = _secret_after(problem, case, dialogue.exchanges)
    if contradicted := misfit(problem, dialogue, secret):
        raise InputError(f"{source}: not a game of this test, which contradicts {contradicted}")
    return secret
