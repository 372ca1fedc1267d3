"""Transcripts on a disk in trouble, of two passes, and cut off."""

import os

import pytest

from askjury.engine.protocol.transcript import KEPT_BYTES, Transcript
from testbed.support import askjury, needs, quick, slow_cases, write
from tests.machines import on_small_disk
from tests.workflows.kinds import written

LONG = 'print("?", " " * 300_000, 1, flush=True); input()\n'


@pytest.fixture
def long_game(tmp_path, monkeypatch):
    def words(kind):
        monkeypatch.chdir(tmp_path)
        if kind == "median":
            write(tmp_path / "1.in", f"4000 {' '.join(map(str, range(1, 4001)))}")
            return ["judge", kind, "--test", "1.in", "--transcripts"]
        problem = written(kind, tmp_path)
        write(tmp_path / "long.py", f'input()\n{LONG}print("! 3")\n')
        return ["judge", *problem, "long.py", "--test", "1.in", "--transcripts"]

    return words


@needs("bwrap")
@slow_cases("kind", [quick("median"), "bare-icpc"])
@slow_cases(("kib", "cause"), [quick(0, "cannot be written to"), (64, "No space left")])
def test_a_read_only_or_full_folder_is_the_machines_trouble(long_game, tmp_path, kind, kib, cause):
    done = on_small_disk(tmp_path / "disk", kib, *long_game(kind), "disk")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert line.startswith("askjury: disk")
    assert cause in line


@needs("bwrap")
def test_so_is_a_full_temporary_folder(long_game, tmp_path):
    env = os.environ | {"TMPDIR": str(tmp_path / "disk")}
    done = on_small_disk(tmp_path / "disk", 64, *long_game("bare-icpc"), "games", env=env)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout, str(tmp_path / "disk") in line) == (2, "", True)


def test_a_game_of_two_passes_is_saved_and_replayed(tmp_path):
    words = [*written("passes", tmp_path), "right.py", "--transcripts", "games"]
    assert askjury("judge", *words, cwd=tmp_path).returncode == 0
    done = askjury("replay", "hidden", "games/secret/1.interaction", cwd=tmp_path)
    assert done.stdout.startswith("   --- pass 1\n")
    assert (done.returncode, "> ! 3\n   --- pass 2\n   < 4\n" in done.stdout) == (0, True)


@pytest.mark.slow
def test_a_transcript_that_was_cut_off_opens(tmp_path):
    problem = written("bare-icpc", tmp_path)
    write(tmp_path / "long.py", f'input()\nfor _ in range(260): {LONG}print("! 3")\n')
    words = ["long.py", "--test", "1.in", "--transcripts", "games", "--time-limit", 60]
    assert askjury("judge", *problem, *words, cwd=tmp_path).returncode == 0
    assert (tmp_path / "games/1.interaction").stat().st_size == KEPT_BYTES
    done = askjury("replay", "hidden.py", "games/1.interaction", "--html", "g.html", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_last_lines_show_where_a_solution_began_to_talk_alone():
    talk = "".join(f">{number}\n" for number in range(1, 50))
    lines = Transcript(f"<9\n>? 5\n<no\n{talk}".encode()).last_lines()
    assert lines == ("...", ">? 5", "<no", ">1", ">2", "...", ">49")


@slow_cases(("count", "first"), [quick(6, "<0"), (7, "...")])
def test_the_last_lines_show_whether_earlier_ones_are_left_out(count, first):
    text = "".join(f"<{number}\n" for number in range(count))
    assert Transcript(text.encode()).last_lines()[0] == first
