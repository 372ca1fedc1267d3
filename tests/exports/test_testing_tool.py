"""The testing tool rules as askjury does. What it holds is in test_testing_tool_copying.py."""

import subprocess
import sys
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from random import Random

import psutil
import pytest

import askjury
from askjury.building.bundle import single_file
from askjury.cookbook import KINDS
from askjury.exports.data import secret_tests
from askjury.exports.testing_tool import testing_tool as make_tool
from askjury.exports.testing_tool.runtime import described, function
from askjury.exports.testing_tool.runtime.reading import Input, Rejected
from askjury.sources.loading import problem_file
from askjury.sources.opening import own_source
from testbed.support import COOKBOOK, EXAMPLE, GUESS, needs, quick, slow_cases, write

LAMPS = GUESS.with_name("lamps")
PYTHON = [sys.executable, "-I", "-S"]
every_python = pytest.mark.parametrize(
    "python", [sys.executable, pytest.param("pypy3", marks=needs("pypy3"))], ids=["own", "pypy"]
)


def tool_of(problem, folder):
    return write(folder / "tool.py", make_tool(own_source(problem), problem_file(problem)))


def play(tool, test, *words, python=sys.executable):
    """Without site-packages, so without askjury."""
    file = test if isinstance(test, Path) else write(tool.with_name("a test.in"), test)
    words = [python, "-I", "-S", tool, "-f", file, *words]
    return subprocess.run(words, capture_output=True, text=True)


def verdict(run):
    found = run.stdout.splitlines()[-1].split()[0]
    assert run.returncode == (found != "AC") and not run.stderr
    return found


def fixed_tests(problem, folder, keep=lambda text: True):
    for test in secret_tests(own_source(str(problem))):
        if "adaptive" not in test.text and keep(test.text):
            write(folder / f"{test.name}.in", test.text)
    return sorted(folder.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_gets_askjurys_verdicts_scores_and_dialogues(tmp_path, kind):
    tool = tool_of(COOKBOOK / kind, tmp_path)
    files = fixed_tests(COOKBOOK / kind, tmp_path / "tests")
    seen = set()
    for name in ("solver.py", "bug.py"):
        solution = [*PYTHON, str(COOKBOOK / kind / name)]
        result = askjury.judge(
            COOKBOOK / kind, solution, tests=files[::2], transcripts=tmp_path / name
        )
        for test in {(t.verdict, t.score, t.groups): t for t in result.tests}.values():
            run = play(tool, tmp_path / "tests" / f"{test.name}.in", *solution)
            assert run.stdout.splitlines()[-1].split()[0] == test.verdict, test.name
            assert test.score is None or f"\nScore: {test.score:g}\n" in run.stdout
            assert not test.groups or f"\nGroups: {', '.join(test.groups)}\n" in run.stdout
            said = (tmp_path / name / f"{test.name}.interaction").read_text()
            if test.verdict == "AC" and max(map(len, said.splitlines())) < 200:
                assert run.stdout.startswith(said)
            seen.add(test.verdict if test.score in (None, 0, 1) else "a part")
    assert len(seen) > 1


@pytest.mark.slow
@pytest.mark.parametrize("problem", ["median", "among-us", "subtrees", LAMPS, GUESS], ids=str)
def test_a_described_problem_gets_askjurys_verdicts(tmp_path, problem):
    tool, rules = tool_of(problem, tmp_path), askjury.load(problem)
    files = fixed_tests(problem, tmp_path / "tests", lambda text: 4 < int(text.split()[0]) < 101)
    seen = set()
    for path in (next(iter(rules.solvers.values())), rules.wrong_solutions[0]):
        joined = single_file(path)
        solution = [*PYTHON, str(write(tmp_path / "solution.py", joined))]
        result = askjury.judge(problem, solution, tests=files[:: len(files) // 4 + 1])
        for test in {test.verdict: test for test in result.tests}.values():
            run = play(tool, tmp_path / "tests" / f"{test.name}.in", "-q", *solution)
            assert verdict(run) == test.verdict
            seen.add(test.verdict)
    assert "AC" in seen


def every_call(test, player):
    n = test.size(1, 4)
    numbers = [test.secret.integer(1, n) for _ in test.cases(1, 2)]
    chance = test.random()
    for number in player.cases(numbers):
        while (word := player.word("i", "d", "r", "s", "t", "m", "p", "c", "Go", "!")) != "!":
            player.spend(budget=3)
            player.spend(2, budget=8, kind="coins", shared=True)
            if word == "i":
                player.tell(player.integer(-1, n), chance.random())
            elif word == "d":
                player.tell(player.integers(2, 1, n, distinct=True))
            elif word == "r":
                player.tell(player.real(0, 2))
            elif word == "s":
                player.tell(player.string(range(1, 3), "12"))
            elif word == "t":
                player.tell(player.tree(2), "")
            elif word == "m":
                while player.more():
                    player.tell(player.word())
            elif word == "p":
                player.tell(player.take("go"), player.peek(), player.more())
            elif word == "c":
                player.score(player.integer(0, 2) / 2)
        player.expect(number)


class Canned(Input):
    """A program that says these pieces, and exits."""

    def __init__(self, pieces):
        super().__init__(lambda: pieces.pop(0) if pieces else b"")
        self.sent = ""

    def send(self, lines):
        self.sent += lines

    def check_exit(self):
        pass


def both_rulings(problem, jury, test, text, rng):
    """The tool gets the text cut up at random."""
    game = askjury.Game(problem, test)
    game.send(text.decode())
    result = game.finish()
    said = [line[1:].split() for line in game.transcript.split("\n") if line[:1] == "<"]
    cuts = sorted({0, len(text), *(rng.randint(0, len(text)) for _ in range(3))})
    program, found = Canned([text[start:end] for start, end in pairwise(cuts)]), "AC"
    jury.load(test.encode())
    try:
        jury.play(program)
    except Rejected as rejection:
        found = rejection.args[0]
    if result.score is not None:
        assert jury.remarks(found) == [f"Score: {result.score:g}"], text
    assert found == result.verdict, text
    assert [line.split() for line in program.sent.split("\n")[:-1]] == said, text
    return found


def spoilt(messages, rng):
    odd = ["0", "-0", "01", "+1", "1_0", "5", "1.", ".5", "1e0", "nan", "GO", "é", "\0", "-", "!"]
    words = " \n ".join(messages).split(" ")
    for _ in range(rng.choice([0, 0, 1, 1, 2])):
        at = rng.randrange(len(words) + 1)
        words[at : at + rng.randint(0, 1)] = rng.sample([*odd, "\n", "\r\n"], rng.randint(0, 1))
    return (" ".join(words) + rng.choice(["", "\n"])).encode()


def test_every_call_rules_as_in_askjury_on_random_output():
    rng, seen = Random(1), set()
    queries = ["i 1", "i -1", "d 1 2", "d 2 2", "r 1.5", "s 21", "t 2 1", "m", "m a b", "p go"]
    queries += ["p", "c 0", "c 1", "c 2", "go"]
    for round in range(400):
        settings = {"scored": True, "ignore_case": round % 2 == 0}
        messages = [
            message
            for answer in ("! 1", "! 2")
            for message in (*rng.choices(queries, k=rng.choice([0, 1, 1, 2, 4])), answer)
        ]
        problem = askjury.interactive(**settings)(every_call)
        jury = function.Jury(every_call, **settings)
        seen.add(both_rulings(problem, jury, "3 2 1 2 77", spoilt(messages, rng), rng))
    assert seen == {"AC", "WA", "PE", "QLE"}


def test_a_described_problem_rules_as_in_askjury_on_random_output(tmp_path):
    rng, seen, problem = Random(2), set(), askjury.load(LAMPS)
    fields = {name: getattr(problem, name) for name in described.Problem.__dataclass_fields__}
    queries = ["? 1 1 2", "? 1 2 2", "? 2 hi on 1 3", "? 2 hi off 2 2"]
    for _ in range(300):
        messages = [*rng.choices(queries, k=rng.randint(0, 3)), rng.choice(["lamp 1", "lamp 3"])]
        jury = function.Jury(described.Problem(**fields).play)
        seen.add(both_rulings(problem, jury, "3\n0 0 1", spoilt(messages, rng), rng))
    assert seen == {"AC", "WA", "PE", "QLE"}


@slow_cases(
    "given",
    [
        quick((iter([0]), "why")),
        ((x for x in [0]), "why"),
        (bool, "why"),
        ("why", False),
        ([False],),
    ],
)
def test_a_require_that_cannot_reject_is_the_jurys_fault(given):
    for reader in (function.Test(b""), function.Player(Canned([]), False, 1)):
        with pytest.raises(TypeError, match="takes a condition"):
            reader.require(*given)


@pytest.mark.slow
@every_python
def test_the_faults_of_a_program(tmp_path, python):
    tool = tool_of(COOKBOOK / "run-twice", tmp_path)

    def ruled(script, *flags):
        return verdict(
            play(tool, "\ufeff5\r\n\r\n\tkept", *flags, "sh", "-c", script, python=python)
        )

    right = 'read what x; if [ "$what" = write ]; then echo 1; else echo 5; fi'
    assert ruled(right) == "AC"
    assert ruled(f"{right}; exit 3") == "RE"
    assert ruled(f"{right}; exec >&-; cat >/dev/null") == "AC"
    assert ruled("kill -9 $$") == "RE"
    assert ruled(f"{right}; echo more") == "PE"
    assert ruled("echo 1") == "WA"
    assert ruled("cat /dev/zero") == "PE"
    assert ruled("read x; read y", "--timeout", "0.2") == "TLE"
    assert ruled("echo 1; exec sleep 60 >&-", "--timeout", "0.2") == "TLE"
    assert ruled(f"{right}; sleep 60 & echo $! > '{tmp_path}/left'") == "AC"
    deadline = time.monotonic() + 30
    with suppress(psutil.NoSuchProcess):
        while psutil.Process(int((tmp_path / "left").read_text())).status() != "zombie":
            assert time.monotonic() < deadline


@pytest.mark.slow
def test_a_bad_test_gets_one_line_and_no_program_is_started(tmp_path):
    cases, median = tool_of(COOKBOOK / "several-cases", tmp_path), tool_of("median", tmp_path / "m")
    (tmp_path / "wide.in").write_text("1 1 1", "utf-16")
    for tool, test, cause in [
        (cases, "2\n1 1\n2 1 1", "1 appears twice"),
        (cases, "1 1 1 1", "expected nothing more"),
        (cases, "", "nothing more comes"),
        (cases, "6" + f" 100 {' '.join(map(str, range(1, 101)))}" * 6, "over 500"),
        (cases, "adaptive 3\n1 1 1", "no adversary"),
        (cases, tmp_path / "wide.in", "not UTF-8"),
        (cases, tmp_path / "none.in", "No such file"),
        (cases, Path("/dev/zero"), "larger than the limit"),
        (median, "4\n1 2 3 3", "not a permutation"),
        (median, "50\nadaptive", "no adversary"),
    ]:
        run = play(tool, test, "touch", tmp_path / "started")
        (line,) = run.stderr.splitlines()
        assert (run.returncode, run.stdout) == (2, "") and cause in line
    assert not (tmp_path / "started").exists()
    assert play(cases, "1 1 1", tmp_path / "none").returncode == 2


@pytest.mark.slow
def test_the_lowest_secret_stands_in_for_a_described_problems_adversary(tmp_path):
    run = play(tool_of(EXAMPLE, tmp_path), "3\nadaptive majority 5", "echo", "! 3")
    assert verdict(run) == "AC" and "no adversary" in run.stdout and "`0 0 1`" in run.stdout


@pytest.mark.slow
@every_python
def test_a_jury_may_recurse_deeply_and_its_faults_are_its_own(tmp_path, python):
    text = """
def depth(values, at=0):
    return at if at == len(values) else depth(values, at + 1)

def jury(test, player):
    values = test.integers(test.size(1, 10**5), 0, 1)
    word = player.word()
    print("thinking")
    while word == "loop":
        pass
    player.tell(depth(values) // (word != "crash"))
    player.expect(player.integers(len(values), 0, 1) and [])
"""
    tool = tool_of(write(tmp_path / "deep.py", text), tmp_path)
    long, flood = "50000" + " 1" * 50000, "echo go; yes 1 | head -n 50000"
    assert play(tool, long, "-q", "sh", "-c", flood, python=python).stdout == "AC\n"
    for words in (["echo", "crash"], ["--timeout", "2", "echo", "loop"]):
        run = play(tool, "1 1", "-q", *words, python=python)
        assert run.returncode == 1 and run.stdout.startswith("JE ")


@pytest.mark.slow
@every_python
def test_it_runs_within_a_problems_memory_limit(tmp_path, python):
    """As BAPCtools runs it."""
    tool, test = tool_of(COOKBOOK / "hidden-number", tmp_path), write(tmp_path / "a.in", "4 3")
    limited = ["sh", "-c", 'ulimit -v 262144; exec "$@"', "sh"]
    words = [*limited, python, tool, "-f", test, "echo", "! 3"]
    assert verdict(subprocess.run(words, capture_output=True, text=True)) == "AC"


@pytest.mark.slow
def test_a_program_may_ask_everything_before_it_reads(tmp_path):
    text = """
def jury(test, player):
    for number in range(3000):
        player.expect("?")
        player.tell(number, "x" * 99)
    player.expect(*range(3000))
"""
    script = "yes ? | head -n 3000; head -n 3000 | cut -d ' ' -f 1"
    tool = tool_of(write(tmp_path / "mine.py", text), tmp_path)
    assert verdict(play(tool, "", "-q", "sh", "-c", script)) == "AC"


@pytest.mark.slow
def test_the_header_has_the_sample_whatever_its_letters(tmp_path):
    file = write(
        tmp_path / "echo.py",
        "import askjury\n"
        "def rules(test, player):\n"
        "    player.expect(test.string(5, chr(34) + chr(92) + 'N'))\n"
        "problem = askjury.interactive(sample=(3 * chr(34) + chr(92) + 'N', '>x'))(rules)\n",
    )
    tool, word = tool_of(file, tmp_path), '"""\\N'
    assert verdict(play(tool, word, "printf", "%s", word)) == "AC"
    assert word in play(tool, word, "--help").stdout


def test_lines_new_readers_and_a_trees_methods_are_carried(tmp_path):
    jury = """
from askjury import interactive

@interactive(exact_lines=True)
def jury(test, player):
    n = test.size(2, 9, total=50, cost=lambda n: n * n)
    tree, grid = test.secret.tree(n, first=0), test.grid(2, n, ".#", once="S")
    player.tell(grid)
    player.tell(tree.distance(*player.interval(0, n - 1)))
    player.expect("!")
    player.require(sorted(player.tree(n, first=0)) == sorted(tree))
"""
    tool = tool_of(write(tmp_path / "jury.py", jury), tmp_path)

    def run(said):
        code = f"import sys; sys.stdout.write({said!r})"
        return play(tool, "3 0 1 1 2 .S. ##.", *PYTHON, "-c", code)

    accepted = run("0 2 \r\n!\n1 2\n0 1")
    assert accepted.stdout.startswith("<.S.\n<##.\n>0 2\n<2\n>!\n>1 2\n>0 1\n")
    assert verdict(accepted) == "AC"
    assert verdict(run("0 2\n\n!\n1 2\n0 1\n")) == verdict(run("0 2\n!\n1 2 0 1\n")) == "PE"
