"""What editors and the browser's extension send, sent as their source sends it."""

import hashlib
import http.client
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from askjury import Game, load
from askjury.workflows.companion import Description, Sample
from askjury.workflows.new import write_skeleton
from testbed.support import COMMAND, ROOT, askjury, needs, write

PROBLEM = {
    "name": "A. Guess",
    "group": "Codeforces - A round",
    "url": "https://codeforces.com/contest/9999/problem/A",
    "interactive": True,
    "timeLimit": 1500,
    "memoryLimit": 512,
    "tests": [{"id": 1, "input": "5\r\n\r\nyes\r\n", "output": "\n? 1\n\n! 1\n"}],
}


def kept_by_cph(solution, **changes):
    digest = hashlib.md5(str(solution).encode()).hexdigest()
    file = solution.parent / ".cph" / f".{solution.name}_{digest}.prob"
    return write(file, json.dumps(PROBLEM | changes))


def test_a_lone_source_file_is_judged_on_the_problem_beside_it(tmp_path):
    solution = write(tmp_path / "a [1].py", "input(); print('! 0')")
    kept_by_cph(tmp_path / "a.py")
    kept_by_cph(solution, url="https://codeforces.com/problemset/problem/1479/A")
    found = json.loads(askjury("judge", solution, "--fail-fast", "--json").stdout)
    assert (found["problem"], found["verdict"]) == ("cf1479a", "PE")


@pytest.mark.slow
def test_from_an_unknown_problem_to_its_own_jury(tmp_path):
    solution = write(tmp_path / "mine.py", "input(); print('! 0')")
    prob_file = kept_by_cph(solution)
    refusal = askjury("stress", "mine.py", cwd=tmp_path)
    command = ["new", "cf9999a", "--from", f".cph/{prob_file.name}"]
    assert refusal.returncode == 2 and " ".join(command) in refusal.stderr
    assert askjury(*command, cwd=tmp_path).returncode == 0
    unwritten = askjury("judge", "mine.py", cwd=tmp_path)
    assert unwritten.returncode == 3 and "write the rules" in unwritten.stdout + unwritten.stderr
    file = tmp_path / "cf9999a" / "problem.py"
    write(file, re.sub(r" +raise .*\n", "", file.read_text()))
    found = json.loads(askjury("judge", "mine.py", "--json", "--fail-fast", cwd=tmp_path).stdout)
    assert (found["sample"], found["verdict"]) == ("fits", "WA")


@pytest.mark.parametrize("text", ['"""+exit()+"""', "a\\", "\0\x1b[2J {0}", "\u2028é'\"", "\\N{"])
def test_text_stays_text_in_the_skeleton(tmp_path, text):
    write_skeleton(tmp_path, Description(text, text, 1500, 64, [Sample(text, f"! {text}")] * 2))
    problem = load(tmp_path)
    assert (problem.title, problem.statement) == (text, text)
    assert (problem.time_limit, problem.memory_limit) == (1.5, 64)
    assert [block.split() for block in problem.sample_input] == [text.split()] * 2


@pytest.mark.parametrize("content", ["", "[]", '{"name": 1}', '{"name": "a", "timeLimit": -1}'])
def test_another_file_is_refused(tmp_path, content):
    run = askjury("new", tmp_path / "p", "--from", write(tmp_path / "a.prob", content))
    assert run.returncode == 2 and "not a problem from" in run.stderr
    assert not (tmp_path / "p").exists()


@pytest.fixture
def listening(tmp_path):
    words = [*COMMAND, "new", tmp_path / "p", "--listen", "--port", "0"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        port = int(re.search(r"port (\d+)", process.stderr.readline())[1])

        def post(body, **headers):
            connection = http.client.HTTPConnection("127.0.0.1", port)
            connection.request("POST", "/", body, {"Content-Type": "application/json"} | headers)
            return connection.getresponse().status

        yield process, post
        process.kill()


def test_it_listens_for_one_problem_and_not_to_web_pages(tmp_path, listening):
    process, post = listening
    assert post(None, **{"Content-Type": "text/plain"}) == post(None, Host="example.com") == 400
    assert post(json.dumps(PROBLEM)) == 204 and process.wait() == 0
    assert load(tmp_path / "p").title == "A. Guess"


def test_it_refuses_a_large_payload_unread(tmp_path, listening):
    process, post = listening
    assert post(None, **{"Content-Length": str(2**20 + 1)}) == 413 and process.wait() == 2
    assert "limit of 1 MiB" in process.stderr.read() and not (tmp_path / "p").exists()


@pytest.mark.parametrize(
    ("sent", "code", "said"),
    [
        ("3\r\n2 1 3\r\n? 1\n! 2\n", 0, "AC"),
        ("adaptive\n3\n2 1 3\n! 2\n", 1, "WA"),
        ("3\n2 1 1\n? 1\n", 2, "line 2"),
        ("", 2, "the text ends"),
    ],
)
def test_the_input_may_start_with_the_test(sent, code, said):
    run = askjury("jury", "cf1479a", "--test", "-", input=sent)
    assert run.returncode == code and said in run.stderr


def wrapper(tmp_path, number, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    code = re.findall(r"(?s)```cpp\n(.*?)```", (ROOT / "docs" / "editors.md").read_text())[number]
    subprocess.run(["c++", write(tmp_path / "i.cpp", code), "-o", tmp_path / "i"], check=True)
    return tmp_path / "i"


@pytest.mark.slow
@needs("c++")
def test_as_the_interactor_of_cph_ng(tmp_path, monkeypatch):
    program, feedback = wrapper(tmp_path, 0, monkeypatch), tmp_path / "the feedback"
    for test, said, code, verdict in [
        ("3 2 1 3", "! 2", 0, "AC"),
        ("3 2 1 3", "! 1", 1, "WA"),
        ("3 2 1 3", "? 4", 2, "PE"),
        ("3 2 1", "! 2", 3, "JE"),
    ]:
        words = [program, write(tmp_path / "the test", test), feedback]
        assert subprocess.run(words, input=said, text=True, capture_output=True).returncode == code
        assert feedback.read_text().startswith(verdict)


@pytest.mark.slow
@needs("c++")
def test_as_the_interactor_of_fast_olympic_coding(tmp_path, monkeypatch):
    test = Game("cf1479a", size=100_000).test
    lowest = test.split()[1:].index("1") + 1
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([wrapper(tmp_path, 1, monkeypatch)], **pipes) as jury:
        print(test, end="", file=jury.stdin, flush=True)
        assert jury.stdout.readline() == "100000\n"
        print(f"? {lowest}\n! {lowest}", file=jury.stdin, flush=True)
        assert jury.stdout.readline() == "1\n" and jury.wait() == 0
