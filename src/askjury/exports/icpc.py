"""A problem as an ICPC package: 2025-09 for BAPCtools, legacy for problemtools, or DOMjudge's."""

import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from askjury.building import java
from askjury.building.bundle import single_file
from askjury.engine.adapter.problem import Problem
from askjury.engine.errors import InputError
from askjury.engine.protocol.ruling import Verdict
from askjury.engine.protocol.transcript import Transcript
from askjury.sources.own import OwnSource

from . import icpc_groups
from .contents import Contents
from .jury import interactor, validator
from .statement import Warn, printable_files, web_statement, why_no_pdf
from .tree import Tree, UniqueNames, as_yaml, encoded, under

_FOLDERS = {
    Verdict.AC: "accepted",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.ILE: "time_limit_exceeded",
    Verdict.MLE: "run_time_error",
    Verdict.RE: "run_time_error",
}
_OUTPUT_MIB = 256  # The usual default of 8 counts queries too, and a long game may pass it.


def package_2025(source: OwnSource, contents: Contents) -> Tree:
    seconds, kinds, flags = float(source.problem.time_limit), ["interactive"], []
    limits, texts = {"time_limit": seconds, **_limits(source)}, _samples(source, downloads=True)
    if seconds % 1:
        limits["time_resolution"] = seconds  # The limit must be a multiple of it.
    if source.rulebook.jury.scored:
        texts |= icpc_groups.settings(source, contents.tests)
        kinds.append("scoring")
        flags.append("multiplier")
    if contents.passes > 1:
        limits["validation_passes"] = contents.passes
        kinds.append("multi-pass")
    keys = {"problem_format_version": "2025-09", "type": kinds if len(kinds) > 1 else kinds[0]}
    texts["problem.yaml"] = as_yaml({**keys, **_names(source), "limits": limits})
    return encoded(texts) | _common(source, contents, "output_validator", flags)


def legacy_package(source: OwnSource, contents: Contents) -> Tree:
    if contents.passes > 1:
        raise InputError(
            f"{source.name} cannot be exported as icpc-legacy: it has `passes={contents.passes}`,"
            " and that format runs the solution only once; the other forms run it again"
        )
    keys, texts = _legacy_keys(source), _samples(source)
    if source.rulebook.jury.scored:
        keys |= {"validation": "custom interactive score", "type": "scoring"}
        texts |= icpc_groups.legacy_settings(source, contents.tests, has_sample=bool(texts))
    texts |= _legacy_settings(source, keys)
    return encoded(texts) | _common(source, contents, "output_validators/interactor")


def domjudge_package(source: OwnSource, contents: Contents) -> Tree:
    if source.rulebook.jury.scored:
        raise InputError(
            f"{source.name} cannot be exported as domjudge: it has a score, and DOMjudge only"
            " accepts or rejects; drop `scored` and `groups`, and reject what would lose points"
        )
    keys, place = _legacy_keys(source), "output_validators/interactor"
    if contents.passes > 1:
        keys["type"] = "pass-fail multi-pass"  # Its importer fails on a list.
        keys["limits"]["validation_passes"] = contents.passes
        # DOMjudge 8 would accept after the first pass. It does not look here, and so refuses.
        place = "output_validator"
    texts = _legacy_settings(source, keys) | _samples(source)
    return encoded(texts) | _common(source, contents, place)


def domjudge_statement(source: OwnSource, file: Path, warn: Warn) -> Tree:
    """With the sample in it, as DOMjudge shows none of an interactive problem."""
    files = printable_files(source, file, "problem_statement", stem="problem")
    if cause := why_no_pdf(files):
        files["problem_statement/problem.html"] = web_statement(source, file)
        warn(
            f"{cause}, so teams get the statement as a web page, with formulas as you typed them;"
            " for a PDF, compile problem_statement/problem.tex in its folder"
        )
    return files


def _common(source: OwnSource, contents: Contents, place: str, flags: Sequence[str] = ()) -> Tree:
    """The tests, the solutions, the input validator, and the interactor in its `place`."""
    texts: dict[str, str] = {}
    for folder in icpc_groups.folders(source, contents.tests):
        for test in folder.tests:
            stem = f"{folder.path}/{test.name}"
            texts |= {f"{stem}.in": test.text, f"{stem}.ans": ""}
    names = UniqueNames()
    for each in contents.solutions:
        label = "partially_accepted" if each.partial else _FOLDERS.get(each.verdict, "wrong_answer")
        texts |= _submission(f"submissions/{label}/{names.new(each.file.stem)}", each.file)
    flags = [*flags, f"passes={contents.passes}"]
    if source.options.strict:
        flags.append("strict")
    opens_with_size = isinstance(source.problem, Problem) and not source.problem.opening
    return (
        encoded(texts)
        | under("input_validators/validator", validator(contents.jury))
        | under(place, interactor(contents.jury, flags, opens_with_size))
    )


def _submission(stem: str, source: Path) -> dict[str, str]:
    text, name = single_file(source), stem + source.suffix
    if source.suffix == ".java" and (required := java.file_name(text)) != Path(name).name:
        name = f"{stem}/{required}"
    return {name: text}


def _limits(source: OwnSource) -> dict[str, float]:
    return {"memory": source.problem.memory_limit, "output": _OUTPUT_MIB}


def _legacy_keys(source: OwnSource) -> dict[str, Any]:
    return {"validation": "custom interactive", "limits": _limits(source)}


def _legacy_settings(source: OwnSource, keys: dict[str, Any]) -> dict[str, str]:
    # The format has no time limit: problemtools derives one, and DOMjudge reads this file.
    return {
        "problem.yaml": as_yaml(_names(source) | keys),
        ".timelimit": f"{source.problem.time_limit:g}\n",
    }


def _names(source: OwnSource) -> dict[str, Any]:
    identity = uuid.uuid5(uuid.NAMESPACE_OID, f"askjury {source.name} {source.title}")
    return {"name": source.title or source.name, "uuid": str(identity)}


def _samples(source: OwnSource, downloads: bool = False) -> dict[str, str]:
    texts: dict[str, str] = {}
    for number, (transcript, test) in enumerate(source.examples(), 1):
        files = {"interaction": Transcript(transcript.encode(), "the sample").tidied()}
        if test is not None:
            files |= {"in": source.caller.parsed(test).text(), "ans": ""}
            if downloads:
                files |= {"in.download": files["in"], "ans.download": ""}
        texts |= {f"data/sample/{number}.{ending}": text for ending, text in files.items()}
    return texts
