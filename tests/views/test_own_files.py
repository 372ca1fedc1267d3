"""A page or a plot replaces only an earlier one."""

import pytest

from testbed.support import askjury, write

COMMANDS = {
    "page.html": ["replay", "median", "game", "--html"],
    "report.html": ["judge", "median", "--test", "test", "--report"],
    "plot.svg": ["profile", "median", "--size", 4, "--games", 1, "--plot"],
}
HANDMADE = {
    ".html": "<!doctype html>\n<title>askjury</title>\n<p>My notes on it.",
    ".svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 960 444"><style></style></svg>',
}


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS)
def test_only_an_earlier_output_is_replaced(tmp_path, name):
    write(tmp_path / "game", "<5\n")
    write(tmp_path / "test", "5 3 5 4 1 2")
    path = tmp_path / name
    write(path, HANDMADE[path.suffix])
    done = askjury(*COMMANDS[name], name, cwd=tmp_path)
    assert (done.returncode, done.stdout, "did not write this file" in done.stderr) == (2, "", True)
    assert path.read_text() == HANDMADE[path.suffix]
    path.unlink()
    assert askjury(*COMMANDS[name], name, cwd=tmp_path).returncode == 0
    path.write_bytes(path.read_bytes() + b"stale")
    assert askjury(*COMMANDS[name], name, cwd=tmp_path).returncode == 0
    assert not path.read_bytes().endswith(b"stale")
