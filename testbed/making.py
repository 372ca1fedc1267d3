"""Small packages. In each, the jury wants to hear the number in the test's input."""

import zipfile

import pytest

import askjury
from askjury.judging.options import Options
from askjury.sources.opening import open_source
from askjury.workflows import verify as verifying
from testbed.support import write

INTERACTOR = """#!/bin/sh
read -r word
[ "$word" = "$(cat "$1")" ] && exit 42
echo "not $word" >"$3judgemessage.txt"
exit 43
"""
LEGACY = "validation: custom interactive\nlimits: {time_limit: 1}\n"
MODERN = "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 1}\n"
ICPC = {
    "problem.yaml": MODERN,
    "output_validator/run": INTERACTOR,
    "data/secret/1.in": "7\n",
    "data/secret/1.ans": "",
}


def make(root, files):
    """A file whose text is None is left out."""
    for name, text in files.items():
        if text is not None:
            write(root / name, text)
    return root


def zipped(path, files, folder=""):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(folder + name, text)
    return path


def from_windows(files):
    """With CRLF everywhere, and a byte order mark wherever Notepad could have put one."""
    return {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in files.items()}


def judge(package, script="echo 7", **options):
    return askjury.judge(package, ["sh", "-c", script], jobs=1, **options)


def verify(package, **options):
    with open_source(package, Options(**options)) as source:
        return verifying.verify(source)


def verdicts(result):
    return {test.name: test.verdict for test in result.tests}


def refusal(package):
    """The one line that refuses it, from the package's own name on."""
    with pytest.raises(askjury.InputError) as caught:
        judge(package)
    (line,) = str(caught.value).splitlines()
    assert line.startswith(str(package))
    return line.removeprefix(f"{package.parent}/")
