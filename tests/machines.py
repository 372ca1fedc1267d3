"""Real machines in trouble: small and read-only disks, and compilers that misbehave."""

import json
import shlex
import subprocess
import sys

from testbed.support import COMMAND, write


def on_small_disk(folder, kib, *arguments, env=None):
    """Run the command with a disk of this size at the folder. Its files end the standard output."""
    folder.mkdir(exist_ok=True)
    disk = ["--size", str(kib << 10), "--tmpfs", folder] if kib else ["--ro-bind", folder, folder]
    script = f'"$@"; code=$?; find {shlex.quote(str(folder))} -mindepth 1; exit $code'
    words = ["bwrap", "--dev-bind", "/", "/", *disk, "sh", "-c", script, "sh", *COMMAND, *arguments]
    return subprocess.run(list(map(str, words)), capture_output=True, text=True, env=env)


def compile_with(python_code, folder, monkeypatch):
    """Makes .sh a language whose compiler is this program."""
    build = json.dumps([sys.executable, "-S", "-c", f"import os, time\n{python_code}", "{source}"])
    table = f'[shell]\nextensions = [".sh"]\nbuild = {build}\nrun = "sh {{source}}"'
    monkeypatch.setenv("ASKJURY_LANGUAGES", str(write(folder / "languages.toml", table)))


def computing(seconds):
    return f"while time.process_time() < {seconds}: pass"
