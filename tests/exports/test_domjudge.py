"""What DOMjudge's importer and judging scripts ask of a package."""

import os
import shutil
import subprocess
import zipfile

import pytest
import yaml

from askjury.exports.icpc import domjudge_statement
from askjury.sources.opening import own_source
from testbed.support import askjury, needs, write
from tests.exports.packages import export, tiny

SAMPLE = 'sample=("3", "<3\\n>3")'


@pytest.mark.slow
@needs("pdflatex", "pdftotext")
def test_teams_get_a_pdf_with_the_sample(tmp_path):
    run = askjury("export", tiny(tmp_path, SAMPLE), "--as", "domjudge", "-o", tmp_path / "p.zip")
    with zipfile.ZipFile(tmp_path / "p.zip") as package:
        pdf = package.read("problem_statement/problem.pdf")
        assert f"--seed {package.read('seed.txt').decode().strip()}." in run.stdout
        assert yaml.safe_load(package.read("problem.yaml"))["validation"] == "custom interactive"
        assert {"output_validators/interactor/run", "submissions/accepted/"} < {*package.namelist()}
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True).stdout
    assert b"Repeat n." in text and b"You write" in text and text.split().count(b"3") == 2


def test_without_latex_teams_get_a_web_page(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    statement = "Угадай <b> $n<5$ <!-- hint --> ![](a.png)\\n\\n| x |\\n| - |\\n| *y* |"
    file, warnings = tiny(tmp_path, SAMPLE), []
    write(file, file.read_text().replace("Repeat n.", statement))
    (tmp_path / "a.png").write_bytes(b"\x89PNG")
    files = domjudge_statement(own_source(str(file)), file, warnings.append)
    page = files["problem_statement/problem.html"].decode()
    assert "Угадай &lt;b&gt; <code>n&lt;5</code>" in page and "hint" not in page
    assert 'src="data:image/png;base64,iVBORw=="' in page and "<td><em>y</em></td>" in page
    assert "<tr><td><code>3</code></td><td></td></tr>" in page and "web page" in warnings[0]


@pytest.mark.slow
def test_second_runs_are_declared_as_its_importer_reads_them(tmp_path):
    body = "player.tell(n); player.expect(n); player.restart(); player.tell(n); player.expect(n)"
    package = export(tiny(tmp_path, "passes=2", body), "domjudge", tmp_path / "package")
    settings = yaml.safe_load((package / "problem.yaml").read_text())
    assert "multi-pass" in settings["type"].split(" ")
    assert (settings["validation"], settings["limits"]["validation_passes"]) == (
        "custom interactive",
        2,
    )
    assert (package / "output_validator/run").exists()  # Where DOMjudge 8 finds none.


@pytest.mark.slow
@needs("pypy3")
def test_the_interactor_builds_where_there_is_only_pypy(tmp_path):
    package = export(tiny(tmp_path), "icpc-legacy", tmp_path / "package")
    folder, chroot = package / "output_validators/interactor", tmp_path / "bin"
    chroot.mkdir()
    (chroot / "pypy3").symlink_to(shutil.which("pypy3"))
    subprocess.run(["./build"], cwd=folder, env={"PATH": str(chroot)}, check=True)
    renamed = (folder / "run").rename(folder / "runjury")
    words = [renamed, write(tmp_path / "a.in", "3\n"), os.devnull, tmp_path]
    assert subprocess.run(words, input=b"3\n", capture_output=True).returncode == 42
