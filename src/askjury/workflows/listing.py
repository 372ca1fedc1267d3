"""A problem's suite as a list, and as files."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from askjury.engine.errors import InputError, os_errors
from askjury.engine.files import read_bytes, read_text, write_whole
from askjury.engine.testdata.instances import Instance
from askjury.engine.testdata.suite import sizes_of
from askjury.exports.tree import UniqueNames
from askjury.interactors.interactor import Interactor
from askjury.judging.juries import Jury
from askjury.judging.referees import RefereeJury
from askjury.sources.own import OwnSource
from askjury.sources.source import Source

LEDGER = ".askjury-tests.json"
"""The files that were written to its folder, each with its digest. No others are touched."""
_MOST_MIB = 1024


class ListedTest(NamedTuple):
    name: str
    bytes: int
    sizes: Sequence[int] = ()
    """Of several cases, only the largest first size. A package tells none."""
    cases: int | None = None
    groups: Sequence[str] = ()
    adaptive: bool = False
    file: str | None = None


def list_tests(source: Source, folder: Path | None) -> list[ListedTest]:
    juries = source.suite(source.options.strict)
    source.check_jury()
    if folder is None:
        return [_described(source, name, jury)[0] for name, jury in juries.items()]
    names = UniqueNames()
    stems = {name: names.new(name) for name in juries}
    ours = _own_files(folder)
    for name, jury in juries.items():
        for suffix in (".in", ".ans") if _has_answer(jury) else (".in",):
            path = folder / f"{stems[name]}{suffix}"
            if (path.exists() or path.is_symlink()) and path.name not in ours:
                raise InputError(
                    f"{path}: askjury did not write this file as it is, so it will not be"
                    " overwritten; remove it, or choose another folder"
                )
    with os_errors(f"{folder}: cannot be made a folder"):
        folder.mkdir(parents=True, exist_ok=True)
    stale, listed = set(ours), []
    try:
        for name, jury in juries.items():
            test, files = _described(source, name, jury)
            for suffix, content in files.items():
                data = content if isinstance(content, bytes) else read_bytes(content, _MOST_MIB)
                write_whole(path := folder / f"{stems[name]}{suffix}", data)
                ours[path.name] = _digest(data)
                stale.discard(path.name)
            listed.append(test._replace(file=str(folder / f"{stems[name]}.in")))
        for name in stale:
            (folder / name).unlink()
            del ours[name]
    finally:
        write_whole(folder / LEDGER, json.dumps(ours, indent=0).encode())
    return listed


def _described(
    source: Source, name: str, jury: Jury
) -> tuple[ListedTest, Mapping[str, bytes | Path]]:
    """With its files, by suffix."""
    if isinstance(jury, Interactor):
        answer = {".ans": jury.answer} if _has_answer(jury) else {}
        return ListedTest(name, jury.input.stat().st_size), {".in": jury.input, **answer}
    assert isinstance(source, OwnSource) and isinstance(jury, RefereeJury)
    test = source.parsed_test(jury.test, jury.strict)
    text = test.text().encode()
    groups = [group for group in source.points() if group not in test.ruled_out]
    listed = ListedTest(name, len(text), [test.size], None, groups, test.adversary is not None)
    if isinstance(test, Instance):
        listed = listed._replace(sizes=sizes_of(test), cases=test.cases)
    return listed, {".in": text}


def _has_answer(jury: Jury) -> bool:
    return isinstance(jury, Interactor) and jury.answer.is_file()


def _own_files(folder: Path) -> dict[str, str]:
    """One that has been edited since is the user's."""
    if not (ledger := folder / LEDGER).is_file():
        return {}
    try:
        digests = dict(json.loads(read_text(ledger)))
    except (ValueError, TypeError):
        raise InputError(f"{ledger}: it is damaged; choose another folder") from None
    paths = (path for path in folder.iterdir() if path.name in digests and not path.is_symlink())
    found = {path.name: _digest(read_bytes(path, _MOST_MIB)) for path in paths if path.is_file()}
    return {name: now for name, now in found.items() if now == digests[name]}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
