"""The product outside the checkout, as pip installs it."""

import os
import shutil
import subprocess
import sys

import pytest

from askjury.cookbook import KINDS
from testbed.support import COOKBOOK, ROOT, needs


def run(*words, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(words, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("origin", ["wheel", pytest.param("git", marks=needs("git"))])
def test_an_installed_copy_judges_every_problem(tmp_path, origin):
    project = tmp_path / "project"
    shutil.copytree(ROOT / "src", project / "src")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, project)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    if origin == "wheel":
        run(*pip, "wheel", "--no-deps", project, cwd=tmp_path)
        (requirement,) = tmp_path.glob("*.whl")
    else:
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost"]
        for step in (["init"], ["add", "."], ["commit", "-m", "All"]):
            run(*git, *step, cwd=project)
        requirement = f"git+{project.as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    run(*pip, "--python", "venv/bin/python", "install", requirement, cwd=tmp_path)
    shutil.rmtree(project)

    def askjury(*words):
        return run("venv/bin/askjury", *words, cwd=tmp_path)

    for name, size in (("median", 4), ("among-us", 2), ("subtrees", 2)):
        (tmp_path / "a.in").write_text(f"{size} adaptive")
        assert "1 of 1 tests" in askjury("judge", name, "--test", "a.in", "--report", "a.html")
    askjury("new", "mine")
    assert "def jury(test, player)" in askjury("export", "mine", "--as", "testing-tool")
    for kind in KINDS:
        askjury("new", kind, "--like", kind)
        for name in ("problem.py", "solver.py", "bug.py"):
            assert (tmp_path / kind / name).read_bytes() == (COOKBOOK / kind / name).read_bytes()
