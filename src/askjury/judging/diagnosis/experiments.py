"""Experiments on the two sides of a deadlock. Each gives a side the least input that it may lack.

- If it goes on after a line end, it was sent a line without one.
- If after a token's first character, and not after a space, it skips white space after a value.
- If after some replies, with many queries at once, it held its output back.
- If only after a block of spaces or at the end of input, it reads everything before it acts.

A side that was given something is no longer as the deadlock left it. So the order matters, and
some experiments need a replay of their own.
"""

import re
from typing import NamedTuple

from askjury.engine.text import quote
from askjury.system.isolation import IsolatedSide

from ..watch_buffer import Deadlock, Voice
from .causes import Cause, Culprit, Diagnosis
from .dialogue import Dialogue

SMALLEST_BUFFER = 1 << 10
"""Rust's. An unfinished line as long as this may have been cut by a full buffer."""
RAN_MUTE = Diagnosis("given replies, it ran to its end, and no output ever left it", Cause.NO_FLUSH)
_MOST_INPUT_BYTES = 1 << 18
_MAY_USE_SCANF = ("c", "cpp", "")
_DROP_BUFFERS_AT_EXIT = ("java", "kotlin", "go")


class Reaction(NamedTuple):
    output: bytes
    times: int
    """How often the message was given until then."""
    given_bytes: int

    @property
    def messages(self) -> list[bytes]:
        """Without line ends, queries can still be told apart by their first word."""
        lines = [line for line in self.output.splitlines() if line.strip()]
        if len(lines) == 1 and not re.search(rb"\d", mark := lines[0].split()[0]):
            return [mark + rest for rest in lines[0].split(mark)[1:]]
        return lines

    @property
    def is_backlog(self) -> bool:
        """It holds a message for about each that was given. A reply may take several tokens."""
        return len(self.messages) > max(1, self.times / 3)


def give_line_end(deadlock: Deadlock, dialogue: Dialogue) -> Diagnosis | None:
    """To a side whose partner has left a line open."""
    for voice, culprit, reader in (
        (Voice.SOLUTION, Culprit.SOLUTION, deadlock.jury),
        (Voice.JURY, Culprit.JURY, deadlock.solution),
    ):
        if dialogue.speaker is voice and (line := dialogue.open_line(voice)):
            replied = reader.give(b"\n")
            understood = replied and reader.alive
            if understood or (len(line) < SMALLEST_BUFFER and (replied or not reader.alive)):
                evidence = f"the other side read {quote(line)} only when one was added"
                return Diagnosis(evidence, Cause.NO_LINE_END, culprit)
    return None


def probe_solution(
    deadlock: Deadlock, dialogue: Dialogue, language: str
) -> tuple[Diagnosis, Reaction]:
    solution, reply = deadlock.solution, _likely_reply(dialogue)
    skips = language in _MAY_USE_SCANF and dialogue.speaker is Voice.JURY
    # A read of one character too many would look the same.
    skips &= not re.fullmatch(rb"\s*\D\s*", reply)
    reaction = _repeat(solution, reply, by_character=skips)
    output = reaction.output
    if not (output or solution.alive):
        return _of_silent_end(deadlock, dialogue, language), reaction
    if not output:
        # A buffer that only the end empties would hold a query for each reply.
        if 0 < len(output := solution.end_input()) < reaction.times:
            evidence = f"it wrote {_first(output)} only when its input was closed"
            return Diagnosis(evidence, Cause.READS_TO_THE_END), reaction
        return Diagnosis("more input drew no word from the solution"), reaction
    if solution.crashed:
        return Diagnosis(f"{_first(output)} came out only as it ended", Cause.NO_FLUSH), reaction
    if _held_back(deadlock, dialogue, reaction):
        evidence = f"{_first(reaction.messages[0])} came out only together with later messages"
        return Diagnosis(evidence, Cause.NO_FLUSH), reaction
    if not reaction.times and reaction.given_bytes > 1:
        evidence = f"it wrote {_first(output)} only when a character other than a space came"
        return Diagnosis(evidence, Cause.SKIPS_WHITE_SPACE), reaction
    evidence = f"given more input than the jury had sent, the solution wrote {_first(output)}"
    return Diagnosis(evidence), reaction


def _of_silent_end(deadlock: Deadlock, dialogue: Dialogue, language: str) -> Diagnosis:
    if deadlock.solution.crashed:
        return Diagnosis("given more input, the solution crashed, which loses any unflushed output")
    if language in _DROP_BUFFERS_AT_EXIT and not dialogue.said[Voice.SOLUTION]:
        return RAN_MUTE
    return Diagnosis("given more input, the solution ended without a word")


def give_spaces(deadlock: Deadlock, count: int) -> Diagnosis | None:
    """Only a reader of whole blocks has any use for them."""
    if output := deadlock.solution.give(b" " * count):
        evidence = f"it wrote {_first(output)} only when spaces had filled its input buffer"
        return Diagnosis(evidence, Cause.READS_TO_THE_END)
    return None


def probe_jury(deadlock: Deadlock, dialogue: Dialogue, language: str) -> Diagnosis:
    """It is asked the solution's last query again and again."""
    jury, query = deadlock.jury, dialogue.turn(Voice.SOLUTION)
    reaction = _repeat(jury, query, by_character=language in _MAY_USE_SCANF)
    if reaction.times > 1 and reaction.is_backlog:
        evidence = f"{_first(reaction.output)} came out only together with later replies"
        return Diagnosis(evidence, Cause.NO_FLUSH, Culprit.JURY)
    if not reaction.times and reaction.given_bytes > 1 and reaction.output and jury.alive:
        evidence = "it replied only when a character other than a space came"
        return Diagnosis(evidence, Cause.SKIPS_WHITE_SPACE, Culprit.JURY)
    last = quote(query.strip().rpartition(b"\n")[2])
    return Diagnosis(f"the jury has read {last}, and waits for more")


def draw_opening(deadlock: Deadlock) -> Diagnosis | None:
    """From a jury that has said nothing, by making it exit. A -1 is its way to reject."""
    opening = deadlock.jury.end_input()
    if opening.split()[:1] not in ([], [b"-1"]) and deadlock.solution.give(opening):
        evidence = f"{_first(opening)} came out only as it ended"
        return Diagnosis(evidence, Cause.NO_FLUSH, Culprit.JURY)
    return None


def _likely_reply(dialogue: Dialogue) -> bytes:
    """The jury's last one, unless that was its opening."""
    line = dialogue.turn(Voice.JURY).strip().rpartition(b"\n")[2]
    return line + b"\n" if line and dialogue.turn(Voice.SOLUTION) else b"1\n"


def _repeat(side: IsolatedSide, message: bytes, by_character: bool) -> Reaction:
    """Give the message until the side speaks or ends: singly at first, and then a quarter more."""
    message, times = message.lstrip() or b"\n", 0
    if by_character:
        for count, character in enumerate((b" ", message[:1]), 1):
            if (output := side.give(character)) or not side.alive:
                return Reaction(output, 0, count)
        output, times = side.give(message[1:]), 1
    else:
        output = b""
    while not output and side.alive and times * len(message) < _MOST_INPUT_BYTES:
        output = side.give(message * (more := max(1, times // 4)))
        times += more
    return Reaction(output, times, times * len(message))


def _held_back(deadlock: Deadlock, dialogue: Dialogue, reaction: Reaction) -> bool:
    """The solution went on past a query without sending it, as the jury's reply to it shows."""
    # One that asks several queries at once on purpose then waits for the replies.
    unusual = len(reaction.output) >= SMALLEST_BUFFER or 0 < dialogue.longest < len(
        reaction.messages
    )
    if not (reaction.is_backlog and (unusual or not deadlock.solution.alive)):
        return False
    jury = deadlock.jury
    for message in reaction.messages[:-1][:100]:
        if jury.give(message + b"\n") or not jury.alive:
            return jury.alive
    return False


def _first(output: bytes) -> str:
    return quote(output.strip().partition(b"\n")[0].rstrip())
