"""--generator: its faults, and where its sizes begin and end."""

import json

import pytest

from askjury import InputError
from askjury.judging.options import Options
from askjury.sources import generators
from askjury.sources.opening import open_source
from askjury.workflows.stress.run import stress
from testbed.support import askjury, quick, slow_cases, write
from tests.workflows.kinds import ICPC, LARGEST, slipping_if, written


@pytest.fixture
def sizes_of(tmp_path):
    """With a validator that takes numbers up to a bound."""

    def sizes_of(script, bound):
        written("icpc", tmp_path)
        (tmp_path / "hidden/input_validators/bounds.py").unlink()
        check = f"#!/bin/sh\nread -r n x; [ $n -ge 2 ] && [ $n -le {bound} ] && exit 42\n"
        write(tmp_path / "hidden/input_validators/v/run", check)
        (generator := write(tmp_path / "gen", f"#!/bin/sh\n{script}\n")).chmod(0o755)
        with open_source(tmp_path / "hidden", Options(generator=generator)) as source:
            sizes = source.maker.known_sizes()
        return sizes[0], sizes[-1]

    return sizes_of


@slow_cases(
    ("bound", "largest"),
    [quick(7, 7), (500, 500), (1024, 1000), (LARGEST, LARGEST), (10**18, 10**18)],
)
def test_the_validator_tells_where_the_sizes_begin_and_end(sizes_of, bound, largest):
    assert sizes_of("echo $2 1", bound) == (2, largest)


def test_the_sizes_end_where_the_generator_stops_growing(sizes_of):
    assert sizes_of("echo $(($2 > 1000 ? 1000 : $2)) 1", 10**18) == (2, 1000)


@slow_cases(
    ("script", "cause"),
    [
        quick("echo oops >&2; exit 3", "gen 0 1` failed: exit code 3: oops"),
        ("true", "printed nothing"),
        ("echo 1 1", "printed an invalid test: input_validators/v says"),
        ("exec sleep 999", "is still running after 1 s"),
        ("exec yes", "printed more than the limit of 64 MiB"),
    ],
)
def test_a_generator_that_gives_no_test(sizes_of, monkeypatch, script, cause):
    monkeypatch.setattr(generators, "_SECONDS", 1)
    with pytest.raises(InputError, match=cause):
        sizes_of(script, 9)


@pytest.fixture
def run(tmp_path):
    def run(command, kind, *words, changes=()):
        problem = written(kind, tmp_path)
        for name, text in dict(changes).items():
            write(tmp_path / name, text)
        return askjury(command, *problem, "right.py", "--generator", "gen.py", *words, cwd=tmp_path)

    return run


@slow_cases("command", [quick("stress"), "profile"])
@slow_cases(("kind", "cause"), [quick("icpc", "out of range"), ("problem", "got `9`")])
def test_an_invalid_test_is_bad_input(run, command, kind, cause):
    generator = "import sys\nn = int(sys.argv[2])\nprint(n, 9 if n == 2 else n)\n"
    done = run(command, kind, "--max-size", 2, "--games", 9, changes={"gen.py": generator})
    (line,) = done.stderr.splitlines()
    assert (done.returncode, " 2` printed an invalid test" in line, cause in line) == (
        2,
        True,
        True,
    )


def test_a_generator_that_does_not_compile_is_bad_input(run):
    assert run("stress", "bare-icpc", changes={"gen.py": "def ("}).returncode == 2


def test_without_a_validator_only_small_sizes_are_played(run):
    done = run("stress", "bare-icpc", "--games", 6)
    assert ", 30.\nLarger sizes were left out: no input validator" in done.stdout


def test_the_jury_is_built_before_the_clock_of_the_search_starts(tmp_path):
    written("icpc", tmp_path)
    built, seen = tmp_path / "built", []
    write(tmp_path / "hidden/output_validator/build", f"#!/bin/sh\ntouch '{built}'\n")
    write(tmp_path / "hidden/output_validator/run", "#!/bin/sh\nexit 42\n")

    def progress(done, total):
        seen.append(built.exists())

    with open_source(tmp_path / "hidden", Options(generator=tmp_path / "gen.py")) as source:
        found = stress(source, ["true"], tmp_path / "failures", games=1, progress=progress)
    assert (found.games, set(seen)) == (1, {True})


def jury_up_to(size):
    """The validator lets more through than this interactor can take."""
    text = ICPC["output_validator/jury.py"].replace(
        "if right else", f"if right and n <= {size} else"
    )
    return {"hidden/output_validator/jury.py": text}


def test_a_test_that_the_packages_own_solution_fails_is_not_held_against_anyone(run, tmp_path):
    done = run("stress", "icpc", "--games", 99, changes=jury_up_to(1))
    assert done.returncode == 2
    assert "own model.py fails a generated test of size 2 too" in done.stderr
    assert not (tmp_path / "failures").exists()


@pytest.mark.slow
def test_such_a_test_ends_the_large_sizes(run):
    done = run("stress", "icpc", "--games", 135, "--json", changes=jury_up_to(1000))
    found = json.loads(done.stdout)
    assert (found["failure"], 30 < found["sizes"][-1] <= 1000) == (None, True)
    assert "own model.py fails" in found["left_out"]


@pytest.mark.slow
def test_a_failure_at_large_sizes_only_is_found_and_bisected(run):
    changes = {"right.py": slipping_if("n > 300")}
    found = json.loads(run("stress", "icpc", "--seconds", 999, "--json", changes=changes).stdout)
    assert (found["failure"]["verdict"], found["failure"]["size"]) == ("WA", 301)
