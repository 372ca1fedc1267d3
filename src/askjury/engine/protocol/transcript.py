"""ICPC `.interaction` files: `<` starts a line of the jury, `>` one of the solution, and `---`
stands between two runs of the solution."""

from __future__ import annotations

import codecs
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from askjury.engine.errors import InputError
from askjury.engine.files import read_bytes
from askjury.engine.text import quote, shorten

JURY, SOLUTION, RESTART = "<", ">", "---"
KEPT_BYTES = 64 << 20
"""A longer game is cut off here."""
_READ_MIB = 256  # More than is written, as other programs write these files too.
_LAST_LINES = 6
_BREAK = "-+-"
_STEP_START = re.compile(rb"(?ms)^---$|^-\+-$(?=\n<)|^>[^\S\n]*\S.*?(?=\n[<-]|\Z)")


class Line(NamedTuple):
    number: int
    mark: str
    text: str


class Step(NamedTuple):
    """What the solution said, and what the jury said next. Either may be empty."""

    said: str
    reply: str
    restarts: bool = False
    """Whether a new run of the solution starts with this step."""


class Gap(NamedTuple):
    """What is left out before the tail of a game."""

    steps: int = 0
    """How many, with the opening. So this is the number of the first step that is kept."""
    restarts: tuple[int, ...] = ()
    """Those of them with which a new run of the solution starts."""


@dataclass(frozen=True)
class Transcript:
    data: bytes
    """Any bytes that a program printed, so not always UTF-8."""
    source: str = "the transcript"
    has_breaks: bool = False
    """Whether it comes from `parted`, and so is only for showing."""

    @classmethod
    def read(cls, path: Path) -> Transcript:
        data = read_bytes(path, _READ_MIB)
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise InputError(f"{path}: not UTF-8 text; save it as UTF-8")
        return cls(data.removeprefix(codecs.BOM_UTF8), str(path))

    @property
    def is_cut(self) -> bool:
        return len(self.data) == KEPT_BYTES

    def lines(self) -> Iterator[Line]:
        """Without the white space around them, and without blank ones but for an empty reply."""
        for number, raw in enumerate(io.BytesIO(self.data), 1):
            line = raw.decode(errors="backslashreplace").strip()
            if line == RESTART or (self.has_breaks and line == _BREAK):
                yield Line(number, line, "")
            elif line[:1] not in (JURY, SOLUTION, ""):
                place = f"{self.source}, line {number}"
                raise InputError(f"{place}: {quote(line)} must start with < or >")
            elif (text := line[1:].lstrip()) or line == JURY:
                yield Line(number, line[0], text)

    def tidied(self) -> str:
        return "".join(f"{line.mark}{line.text}\n" for line in self.lines())

    def steps(self, most: int | None = None) -> list[Step]:
        """Each run of the solution opens with a step in which only the jury speaks, if it does.

        With `most`, only so many are read.
        """
        steps: list[tuple[list[str], list[str], bool]] = [([], [], False)]
        before = JURY
        for _, mark, text in self.lines():
            begins_message = mark == SOLUTION and before != SOLUTION
            if mark == RESTART or begins_message or (mark, before) == (JURY, _BREAK):
                if len(steps) == most:
                    break
                steps.append(([], [], mark == RESTART))
            if mark in (JURY, SOLUTION):
                said, reply, _ = steps[-1]
                (said if mark == SOLUTION else reply).append(text)
            before = mark
        return [Step("\n".join(said), "\n".join(reply), new) for said, reply, new in steps]

    def parted(self, breaks: Sequence[int]) -> Transcript:
        """With a new step at each of these lines, counted from 0."""
        if not breaks:
            return self
        lines = io.BytesIO(self.data).readlines()
        for at in breaks:
            lines[at] = f"{_BREAK}\n".encode() + lines[at]
        return Transcript(b"".join(lines), self.source, has_breaks=True)

    def continued(self, longer: Transcript) -> Transcript:
        """With what a longer transcript of the same game says after all the words of this one."""
        left = Counter[str]()
        for line in self.lines():
            left[line.mark] += len(line.text.split()) or line.mark == RESTART
        rest = []
        for line in longer.lines():
            words = line.text.split()
            unsaid = words[max(0, left[line.mark]) :]
            left[line.mark] -= len(words) or line.mark == RESTART
            if unsaid or (line.mark == RESTART and left[RESTART] < 0):
                rest.append(f"{line.mark}{' '.join(unsaid)}\n")
        return Transcript(self.data + "".join(rest).encode(), longer.source)

    def exchanges(self) -> int:
        """How often the jury replied."""
        return len(re.findall(rb"(?m)^>.*\n<", self.data))

    def sides(self, mark: str) -> list[bytes]:
        """For each run of the solution, exactly what the side with this mark said."""
        runs = [bytearray()]
        for line in io.BytesIO(self.data):
            if line.strip() == RESTART.encode():
                runs.append(bytearray())
            elif line.lstrip().startswith(mark.encode()):
                runs[-1] += line.lstrip()[1:]
        return list(map(bytes, runs))

    def tail(self, steps: int, lines: int, width: int) -> tuple[Gap, Transcript]:
        """The last steps of what a `Writer` made, each shortened to about so many lines."""
        starts, restarts = deque([(0, 0)], steps), []
        for number, found in enumerate(_STEP_START.finditer(self.data), 1):
            starts.append((number, found.start()))
            if found[0] == RESTART.encode():
                restarts.append(number)
        first, cuts = starts[0][0], [at for _, at in starts] + [len(self.data)]
        kept = "".join(
            f"{shorten(line.rstrip().expandtabs(), width)}\n"
            for place in range(len(starts))
            for line in _outer_lines(self.data[cuts[place] : cuts[place + 1]], lines // 2)
        )
        gap = Gap(first, tuple(r for r in restarts if r < first))
        return gap, Transcript(kept.encode(), has_breaks=self.has_breaks)

    def last_lines(self) -> tuple[str, ...]:
        """If the solution talks on and on at the end, also those where it began to.

        "..." stands for the lines that are left out.
        """
        lines = _last(self.data, _LAST_LINES)
        if (heard := self.data.rfind(b"\n<")) >= 0 and not any(each[0] == JURY for each in lines):
            after = self.data[heard + 1 :].split(b"\n", 3)[3]
            lines = (*_last(self.data[: -len(after)], _LAST_LINES - 2), "...", lines[-1])
        return () if self.is_cut else lines


def _last(data: bytes, count: int) -> tuple[str, ...]:
    start = len(data) - data.endswith(b"\n")  # `rsplit` would copy the whole game.
    for _ in range(count):
        start = data.rfind(b"\n", 0, max(start, 0))
    lines = tuple(shorten(line, 90) for line in re.split(rb"\r?\n", data[start + 1 :]) if line)
    return ("...", *lines) if start > 0 else lines


def _outer_lines(step: bytes, each_end: int) -> list[bytes]:
    step = step.rstrip(b"\n")
    left_out = step.count(b"\n") + 1 - 2 * each_end
    if left_out < 2:
        return step.split(b"\n")
    head, tail = step.split(b"\n", each_end)[:-1], step.rsplit(b"\n", each_end)[1:]
    return [*head, b"%c... %d more lines ..." % (head[-1][0], left_out), *tail]


class Writer:
    """Makes a transcript of what two sides say. It takes batches, as a line at a time is slow."""

    def __init__(self, write: Callable[[bytes], object], size: int = 0) -> None:
        """`size` is what earlier runs of the solution have filled."""
        self._write, self.size = write, size
        self._open = b""  # The mark of the last line, while that lacks its end.
        self.overflow = b""
        """The latest of what was cut off."""

    def pieces(self, pieces: list[bytes]) -> None:
        """Bytes as they were read, each after its side's mark. The other side cuts a line short."""
        text = b"".join(pieces)
        if self._open or text.splitlines(keepends=True) != pieces or text[-1:] != b"\n":
            text = b"".join(map(self._as_lines, pieces))
        self._add(text)

    def turns(self, text: str) -> None:
        """Lines that each start with a line end, and those of the solution with a NUL after it."""
        if text:
            marked = text.replace("\n", "\n<").replace("\n<\0", "\n>")
            self._add(marked.encode(errors="surrogateescape")[0 if self._open else 1 :])
            self._open = b"?"

    def restart(self) -> None:
        self.finish()
        self._add(f"{RESTART}\n".encode())

    def finish(self) -> None:
        self._add(b"\n" if self._open else b"")
        self._open = b""

    def _as_lines(self, piece: bytes) -> bytes:
        mark, before = piece[:1], self._open
        self._open = b"" if piece.endswith(b"\n") else mark
        lines = piece[:-1].replace(b"\n", b"\n" + mark) + piece[-1:]
        if before == mark:
            return lines[1:]
        return b"\n" + lines if before else lines

    def _add(self, text: bytes) -> None:
        room = KEPT_BYTES - self.size
        if len(text) >= room:
            self.overflow = (self.overflow + text)[-(1 << 20) :]
            kept = text[: max(0, room - 4)].rstrip(b"\n-")  # No part of a `---` may stay.
            text = kept.ljust(room, b"\n")
        self._write(text)
        self.size += len(text)
