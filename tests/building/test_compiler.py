"""Whether the source or the machine is blamed for a build that fails."""

import os
import resource

import pytest

from askjury import judge
from askjury.building import compiler
from askjury.building.preparing import prepare
from askjury.building.program import CompileError
from askjury.building.time_limit import compile_time_limit
from askjury.engine.errors import InputError, JuryError, MachineError
from askjury.sources.programs import build_program
from testbed.support import askjury, needs, quick, slow_cases, write
from tests.machines import compile_with, computing, on_small_disk

BIG = "char table[1 << 20] = {1};\nint main(void) { return table[1]; }\n"
# As a crowded machine runs it: for a moment now and then.
SELDOM = "for step in range({}):\n    time.sleep(0.2)\n    " + computing("0.02 * step")


@pytest.fixture
def script(tmp_path):
    return write(tmp_path / "a.sh", f"# {tmp_path}")


@pytest.mark.slow
def test_the_limit_counts_a_compilers_children_and_can_be_raised(script, tmp_path, monkeypatch):
    compile_with(f"if os.fork(): os.wait(); os._exit(0)\n{computing(0.7)}", tmp_path, monkeypatch)
    with compile_time_limit(0.1), pytest.raises(CompileError, match=r"over 0\.1 s of CPU"):
        prepare(script)
    with compile_time_limit(5):
        assert prepare(script).words[0] == "sh"


def test_the_limit_reaches_a_packages_own_programs(script, tmp_path, monkeypatch):
    compile_with(computing(30), tmp_path, monkeypatch)
    with compile_time_limit(0.1), pytest.raises(JuryError, match="--compile-time-limit"):
        build_program(script)


def test_it_reaches_a_build_script(tmp_path):
    write(tmp_path / "build", "while :; do :; done")
    with compile_time_limit(0.1), pytest.raises(JuryError, match="script failed: it takes over 0"):
        build_program(tmp_path)


@slow_cases(("build", "said"), [quick("kill -9 $$", "SIGKILL"), ("ls / >/dev/full", "space")])
def test_a_build_script_is_not_blamed_for_the_machine(tmp_path, build, said):
    write(tmp_path / "build", build)
    with pytest.raises(MachineError, match=said):
        build_program(tmp_path)


@slow_cases("seconds", [quick(0), -1, float("inf"), float("nan")])
def test_a_bad_limit_is_refused(seconds):
    with pytest.raises(InputError, match="positive"):
        judge("median", compile_time_limit=seconds)


def test_waiting_for_a_core_is_not_counted(script, tmp_path, monkeypatch):
    compile_with(SELDOM.format(6), tmp_path, monkeypatch)
    with compile_time_limit(0.6):
        assert prepare(script).words[0] == "sh"


def test_the_wall_deadline_blames_the_machine(script, tmp_path, monkeypatch):
    monkeypatch.setattr(compiler, "_WALL_PER_CPU", 1)
    compile_with(SELDOM.format(100), tmp_path, monkeypatch)
    with compile_time_limit(1), pytest.raises(MachineError, match="crowded"):
        prepare(script)


@needs("cc")
def test_a_source_that_blocks_the_compiler_is_to_blame(tmp_path, monkeypatch):
    monkeypatch.setattr(compiler, "_LEAST_STALL_S", 0)
    os.mkfifo(tmp_path / "pipe")
    with compile_time_limit(0.5), pytest.raises(CompileError, match="blocked"):
        prepare(write(tmp_path / "a.c", '#include "pipe"\n'))


def test_a_killed_compiler_is_the_machines_trouble(script, tmp_path, monkeypatch):
    compile_with("os.kill(os.getpid(), 9)", tmp_path, monkeypatch)
    with pytest.raises(MachineError, match="SIGKILL"):
        prepare(script)


@needs("gcc")
def test_so_is_a_killed_pass_after_many_warnings(tmp_path, monkeypatch):
    dying = write(tmp_path / "dying", "#!/bin/sh\nyes warning | head -n 9999 >&2; kill -9 $$")
    dying.chmod(0o755)
    table = f'[c]\nbuild = "gcc -wrapper {dying} {{source}}"'
    monkeypatch.setenv("ASKJURY_LANGUAGES", str(write(tmp_path / "languages.toml", table)))
    with pytest.raises(MachineError, match="Killed"):
        prepare(write(tmp_path / "a.c", BIG))


@needs("cc")
def test_a_source_cannot_plead_the_machines_trouble(tmp_path):
    with pytest.raises(CompileError):
        prepare(write(tmp_path / "a.c", "#error No space left on device\n"))


@pytest.mark.slow
@needs("cc", "bwrap")
@pytest.mark.parametrize(
    ("variable", "kib", "options", "said"),
    [
        ("XDG_CACHE_HOME", 256, [], "No space left"),
        ("XDG_CACHE_HOME", 256, ["--sandbox"], "No space left"),
        ("XDG_CACHE_HOME", 0, [], "askjury: Read-only file system"),
        ("TMPDIR", 256, [], "No space left"),
    ],
)
def test_a_full_or_read_only_disk_is_one_line(tmp_path, variable, kib, options, said):
    disk, source = tmp_path / "disk", write(tmp_path / "a.c", f"// {tmp_path}\n{BIG}")
    env = os.environ | {variable: str(disk)}
    done = on_small_disk(disk, kib, "judge", "median", source, *options, env=env)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2 and said in line
    assert "program" not in done.stdout.replace(str(tmp_path), "")


@needs("cc")
def test_a_limit_on_file_size_is_the_machines(tmp_path):
    source = write(tmp_path / "a.c", f"// {tmp_path}\n{BIG}")

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 18, 1 << 18))

    done = askjury("judge", "median", source, preexec_fn=limit)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done
