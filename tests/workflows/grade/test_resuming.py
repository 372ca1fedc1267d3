import json

import psutil
import pytest

from askjury.engine.errors import InputError
from askjury.engine.protocol.ruling import Verdict
from askjury.judging.results import Result
from askjury.workflows.results.writing import line_of, open_results
from testbed.contest import SOLUTIONS, is_alive, wait_until
from testbed.support import quick, slow_cases, write


def regraded(contest, *options):
    """The ids that another run grades. Earlier rows are marked, so that they can be told."""
    marked = (json.dumps(row | {"earlier": True}) + "\n" for row in contest.rows())
    contest.out.write_text("".join(marked))
    contest.grade(*options)
    return [row["id"] for row in contest.rows() if "earlier" not in row]


def gate(contest):
    """A file that the solution `waits` waits for."""
    path = contest.folder / "gate"
    contest.script("waits", f"until [ -e '{path}' ]; do sleep 0.05; done; {SOLUTIONS['AC']}")
    return path


@pytest.mark.slow
def test_a_killed_run_leaves_no_process_and_resumes(contest):
    opened = gate(contest)
    contest.submit("AC", "WA", "RE", "waits", "WA", "AC")
    with contest.grading("-j", "1", "--time-limit", "60") as run:
        wait_until(lambda: len(contest.lines()) == 3)
        started = psutil.Process(run.pid).children(recursive=True)
    wait_until(lambda: not any(map(is_alive, started)))
    first, second, third = contest.lines()
    contest.out.write_bytes(first + second + third[:40])
    opened.touch()
    assert "Kept from an earlier run: 2" in contest.grade("--time-limit", 60).stdout
    assert contest.lines()[:2] == [first, second]
    assert contest.verdicts() == ["AC", "WA", "RE", "AC", "WA", "AC"]


def test_a_cut_at_any_byte_keeps_the_whole_rows_and_moves_the_rest(tmp_path):
    path, replaced = tmp_path / "out", tmp_path / "out.replaced"
    result = Result(problem="p", verdict=Verdict.AC).to_json()
    whole = b"".join(line_of({"id": id} | result) for id in ("é", 2))
    for cut in range(len(whole) + 1):
        path.write_bytes(whole[:cut])
        replaced.write_bytes(b"")
        with open_results(path) as file:
            file.sift(lambda line: line.text if line.row else None)
        assert path.read_bytes() == whole[: whole.rfind(b"\n", 0, cut + 1) + 1]
        assert (path.read_bytes() + replaced.read_bytes()).strip() == whole[:cut].strip()


def test_damaged_rows_move_to_the_replaced_ones_and_are_graded_again(contest):
    contest.submit("AC", "WA", "RE")
    contest.grade("-j", 1)
    first, second, third = contest.lines()
    damaged = [first[9:], second.replace(b'"score": null', b'"score": "1"'), b"my note\n"]
    contest.out.write_bytes(b"".join([*damaged[:2], third, damaged[2]]))
    assert "Damaged rows, moved to results.jsonl.replaced: 3" in contest.grade().stdout
    assert contest.replaced() == damaged and contest.lines()[0] == third
    assert contest.verdicts() == ["AC", "WA", "RE"]


@pytest.mark.slow
def test_only_what_has_changed_is_graded_again(contest):
    contest.submit("AC", "WA")
    contest.submit("AC", problem="pack")
    contest.grade()
    write(contest.folder / "unrelated.py", "")
    write(contest.folder / "pack/.git/HEAD", "")
    assert regraded(contest) == []
    contest.script("WA", SOLUTIONS["AC"] + " # Mended.")
    assert regraded(contest) == [1]
    assert contest.verdicts() == ["AC"] * 3
    write(contest.folder / "pack/data/secret/2.in", "5\n")
    assert regraded(contest) == [2]
    write(contest.folder / "rules.py", "def reply(secret, arguments):\n    return 9\n")
    assert regraded(contest) == [0, 1]
    assert contest.verdicts() == ["WA", "WA", "AC"]
    assert regraded(contest, "-j", 1) == []
    assert regraded(contest, "--seed", 1) == [0, 1, 2]


@pytest.mark.slow
def test_results_inside_the_problems_folder_are_no_part_of_it(contest):
    contest.out = contest.folder / "pack/results.jsonl"
    contest.submit("AC", problem="pack")
    contest.grade("--seed", 1)
    contest.grade()
    assert contest.replaced() and regraded(contest) == []


@pytest.mark.slow
def test_repeats_and_jury_errors_go_and_other_manifests_results_stay(contest):
    contest.submit("AC", "WA")
    contest.grade()
    first, second = contest.rows()
    rows = [first, first, second | {"verdict": "JE"}, second | {"id": 7}]
    contest.out.write_text("".join(json.dumps(row) + "\r\n" for row in rows) + "\0" * 50)
    shown = contest.grade().stdout
    assert [(row["id"], row["verdict"]) for row in contest.rows()] == [
        (0, "AC"),
        (1, "WA"),
        (7, "WA"),
    ]
    assert "1 accepted, 1 rejected" in shown and "good rows: 1" in shown


@pytest.mark.slow
def test_a_rewrite_keeps_links_and_permissions(contest):
    target = write(contest.folder / "elsewhere/kept.jsonl", "")
    target.chmod(0o640)
    contest.out.symlink_to(target)
    contest.submit("AC")
    contest.grade()
    contest.grade("--seed", 1)
    assert contest.out.is_symlink() and contest.verdicts() == ["AC"]
    modes = {path.name: path.stat().st_mode & 0o777 for path in target.parent.glob("kept*")}
    assert modes == {"kept.jsonl": 0o640, "kept.jsonl.replaced": 0o640}


@slow_cases(
    "text",
    [
        quick("my thesis"),
        "{\n}\n",
        '{"id": 0, "problem": "median"}\r{"id": 1, "problem": "median"}',
        '{"id": "a", "problem": "med',
        "\0\0\0",
        '{"id": 0, "problem": "median", "solution": "a.py"}',
        '{"format": 1, "problem": "median", "verdict": "AC", "tests": []}\n',
    ],
)
def test_a_file_that_is_not_ours_is_left_as_it_is(tmp_path, text):
    path = write(tmp_path / "file", text)
    with pytest.raises(InputError, match="not results of"), open_results(path):
        pass
    assert path.read_bytes() == text.encode() and list(tmp_path.iterdir()) == [path]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["manifest.jsonl", "AC", "pack"])
def test_an_input_named_as_the_output_is_refused(contest, name):
    contest.submit("AC")
    contest.out = contest.folder / name
    before = contest.out.is_dir() or contest.out.read_bytes()
    assert len(contest.grade(code=2).stderr.splitlines()) == 1
    assert before == (contest.out.is_dir() or contest.out.read_bytes())


@pytest.mark.slow
def test_a_second_run_on_one_file_is_refused(contest):
    opened = gate(contest)
    contest.submit("AC", "waits")
    with contest.grading("--time-limit", "60") as first:
        wait_until(contest.lines)
        assert "another `askjury grade`" in contest.grade(code=2).stderr
        opened.touch()
        assert first.wait() == 0
    assert contest.verdicts() == ["AC", "AC"]
