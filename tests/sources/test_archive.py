"""Zipped packages."""

import stat
import tempfile
import zipfile

import pytest

from askjury import InputError
from askjury.engine.errors import MachineError
from askjury.sources import archive
from testbed.making import ICPC, judge, refusal, verdicts, zipped
from testbed.support import quick, slow_cases, write


def with_links(path, links):
    with zipfile.ZipFile(path, "a") as opened:
        for name, target in links.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = stat.S_IFLNK << 16
            opened.writestr(member, target)
    return path


@slow_cases(
    ("name", "files", "folder"),
    [
        quick("p.zip", ICPC, ""),
        ("p.kpp", ICPC, "p/"),
        ("p.ZIP", {name.replace("/", "\\"): text for name, text in ICPC.items()}, "p\\"),
        ("p.zip", {f"p/{name}": text for name, text in ICPC.items()} | {"__MACOSX/._p": ""}, ""),
    ],
)
def test_a_zip_is_judged_and_leaves_nothing_behind(tmp_path, monkeypatch, name, files, folder):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    assert verdicts(judge(zipped(tmp_path / name, files, folder))) == {"secret/1": "AC"}
    assert not any(scratch.iterdir())


def test_a_link_within_the_zip(tmp_path):
    path = with_links(zipped(tmp_path / "p.zip", ICPC), {"data/sample/1.in": "../secret/1.in"})
    assert verdicts(judge(path)) == {"sample/1": "AC", "secret/1": "AC"}


@slow_cases("name", [quick("../out"), "a/../../out", "..\\out", "{folder}/out"])
def test_no_file_is_written_outside(tmp_path, name):
    path = zipped(tmp_path / "p.zip", {name.format(folder=tmp_path): "x"})
    with pytest.raises(InputError, match="would lie outside its folder"):
        archive.unpack(path, tmp_path / "unpacked")
    assert not (tmp_path / "out").exists()


@slow_cases(
    ("links", "cause"),
    [
        quick({"up": ".."}, "the link `up` points outside its folder"),
        ({"here": ".", "up": "here/.."}, "the link `up` points outside its folder"),
        ({"up": "..", "up/out": "x"}, "File exists"),
    ],
)
def test_no_link_leads_outside(tmp_path, links, cause):
    with pytest.raises(InputError, match=cause) as caught:
        archive.unpack(with_links(tmp_path / "p.zip", links), tmp_path / "unpacked")
    assert caught.type is InputError
    assert {path.name for path in tmp_path.iterdir()} == {"p.zip", "unpacked"}


@slow_cases(
    ("limit", "value", "cause"),
    [quick("MAX_UNPACKED_MIB", 1, "1 MiB"), ("MAX_ENTRIES", 4, "4 files")],
)
def test_a_zip_past_a_limit_is_refused(tmp_path, monkeypatch, limit, value, cause):
    monkeypatch.setattr(archive, limit, value)
    assert judge(zipped(tmp_path / "p.zip", ICPC)).verdict == "AC"
    line = refusal(zipped(tmp_path / "p.zip", ICPC | {"large": "0" * 2**20}))
    assert line.endswith(f"more than the limit of {cause}")


def test_a_full_disk_is_not_the_zips_fault(tmp_path):
    (tmp_path / "problem.yaml").symlink_to("/dev/full")
    with pytest.raises(MachineError, match="cannot be unpacked: No space left"):
        archive.unpack(zipped(tmp_path / "p.zip", ICPC), tmp_path)


def test_a_message_names_the_file_within_the_zip(tmp_path):
    path = zipped(tmp_path / "p.zip", ICPC | {"problem.yaml": "a: ["}, "inner/")
    assert refusal(path).startswith("p.zip/inner/problem.yaml, line 1: not valid YAML")


def test_zips_that_hold_no_package(tmp_path):
    assert refusal(tmp_path / "a.zip") == "a.zip: cannot be unpacked: No such file or directory"
    assert refusal(write(tmp_path / "b.zip", "text")).startswith("b.zip: cannot be unpacked: ")
    assert refusal(zipped(tmp_path / "c.zip", {"notes": ""})).startswith("c.zip: not a package")
    whole = zipped(tmp_path / "d.zip", ICPC).read_bytes()
    (tmp_path / "d.zip").write_bytes(whole[:50] + bytes(8) + whole[58:])
    assert refusal(tmp_path / "d.zip").startswith("d.zip: cannot be unpacked: ")
