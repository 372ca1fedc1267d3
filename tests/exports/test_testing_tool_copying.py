"""A tool holds whole functions and constants, or is refused. What must stay out says `hush`."""

import re
import subprocess
import sys

import pytest

from askjury import InputError
from askjury.exports.testing_tool import testing_tool as make_tool
from askjury.judging.options import Options
from askjury.sources.loading import problem_file
from askjury.sources.opening import own_source
from testbed.support import askjury, quick, slow_cases, write

PROBLEM = '''\
"""hush: the intended solution."""
import functools, hashlib as hush_hashes, json, math, xml.sax.saxutils
from heapq import nsmallest as least
from pathlib import Path
import askjury
from . import shared
from .board import Ring, SIDES
from .shared import hush_shape, LIMIT as MOST

N, HUSH_SEED = 9, "hush"  # hush
WORD = json.loads(Path(__file__).with_name("hush.json").read_text("utf-8"))["word"]
SQUARES, SHAPES = [], [Ring]
for i in range(N + 1):
    SQUARES.append(i * i)

@functools.cache
def main(x: "hush", far=math.inf) -> "hush":
    """hush"""
    return min(x, far, *[each(x + 1).after(x) for each in SHAPES])  # hush
    "hush"

def show(holds):
    return "hush"

def use_words():
    global show
    hush, show = lambda: "hush", lambda holds: "yes" if holds else "no"

use_words()
ASKED = {"main": main, "show": show}

def hush_generator(n, chance):
    return n, 1 + 0 * len(hush_shape(HUSH_SEED))

@askjury.interactive(
    name="hush", statement="hush", time_limit=1.2345, scored=True,
    generators={"hush": hush_generator, "hush2": lambda n, _: (n, len("hush") // 4)},
)
def jury(test: askjury.Test, player: askjury.Player):
    n = main(test.size(1, N))
    x = test.secret.integer(1, min(n, MOST))
    player.tell(SQUARES[n], WORD, shared.twice(n), Ring(n).after(n), SIDES.numerator)
    player.tell([ASKED[name](x) for name in ASKED], least(1, [2]), xml.sax.saxutils.escape("<"))
    player.require(player.integer(1, n) == x, "wrong", askjury.Verdict.PE)
'''
SHARED = """\
LIMIT, HUSH, STEP = 50, "hush", 1
def twice(n):
    return 2 * n
def hush_shape(seed):
    return HUSH
"""
BOARD = """\
# testing tool: public
from __future__ import annotations
import enum
from dataclasses import dataclass
from fractions import Fraction
from math import *
from .shared import HUSH as Unused, STEP

Side = enum.Enum("Side", "LEFT RIGHT")
SIDES = Fraction(floor(4.5) * STEP)  # A comment that stays.

@dataclass
class Ring:
    n: int
    def after(self, x):
        return x % self.n + STEP

if __name__ == "__main__":
    print(Ring(2))
"""
DESCRIBED = """\
import dataclasses
from askjury import Audit, Illegal as Bad, Problem, Query

def read(tokens, n):
    if (value := tokens.integer("a number", 1, n)) == 2:
        raise Bad("not two")
    return value

class HushAdversary:
    def __init__(self, n, rng): self.hush = n
    def reply(self, kind, arguments): return 0
    def secret(self): return self.hush

def make(**hush):
    asked = Query("q", "?", read, lambda secret, x: int(secret <= x), 2)
    return Problem("hush", range(1, 10), [asked], read, {"hush": lambda n, _: 1}, **hush)

base = make(adversaries={"hush3": HushAdversary}, audit=lambda hush: Audit("undecided"))
problem = dataclasses.replace(base, answer_prefix="!!", title="hush")
"""
JURY = "def jury(test, player):\n    player.tell({})\n"
INTERACTIVE = "from askjury import interactive\n"
PUBLIC = "# testing tool: public\n"


def tool_text(problem, tell=None, **options):
    return make_tool(own_source(problem, Options(**options)), problem_file(problem), tell)


def played(folder, text, test, said, *flags):
    tool, test = write(folder / "tool.py", text), write(folder / "a.in", test)
    words = [sys.executable, "-S", *flags, tool, "-f", test, "echo", said]
    return subprocess.run(words, capture_output=True, text=True).stdout


@pytest.mark.slow
def test_nothing_but_the_rules_of_a_jury_function_and_each_is_named(tmp_path):
    folder, told = tmp_path / "a problem", []
    write(folder / "problem.py", "\ufeff" + PROBLEM.replace("\n", "\r\n"))
    write(folder / "shared.py", SHARED.replace("    ", "\t"))
    write(folder / "board.py", "\ufeff" + BOARD.replace("\n", "\r\n"))
    write(folder / "hush.json", '{"word": "héllo", "seed": "hush"}')
    text = tool_text(folder, told.append, seed=1)
    assert not re.findall(r"(?i).*(?:hush|1\.2345|import.*hashlib|json).*", text)
    assert "# A comment that stays." in text
    assert played(tmp_path, text, "3 2", "2") == "<9 héllo 6 1 4\n<2 yes 2 &lt;\n>2\nScore: 1\nAC\n"
    assert played(tmp_path, text, "3 2", "1").endswith("Score: 0\nPE wrong\n")
    names = re.sub(r"a lambda \(problem.py, line 27\)", "show", told[0]).partition(": ")[2]
    assert set(names[:-1].split(", ")) == {
        *("jury", "main", "show", "twice", "least", "all of board.py"),
        *("N", "MOST", "STEP", "SQUARES", "WORD", "ASKED", "SHAPES"),
    }
    assert tool_text(folder, seed=123456789, strict=True) == text


@pytest.mark.slow
def test_nothing_but_the_rules_of_a_described_problem(tmp_path):
    text = tool_text(write(tmp_path / "problem.py", DESCRIBED))
    assert not re.findall(r"(?i).*(?:hush|audit).*", text)
    assert played(tmp_path, text, "5 3", "? 4 !! 3") == "<5\n>? 4\n<1\n>!! 3\nAC\n"
    assert played(tmp_path, text, "5 3", "? 2").endswith("PE not two\n")


@pytest.mark.slow
def test_a_set_has_the_jurys_order_whatever_the_hash_seed(tmp_path, monkeypatch):
    letters = "list(set('abcdefghijkl'))"
    text = tool_text(write(tmp_path / "mine.py", JURY.format(letters)))
    monkeypatch.setenv("PYTHONHASHSEED", "0")
    right = subprocess.check_output([sys.executable, "-c", f"print(*{letters})"], text=True)
    assert played(tmp_path, text, "", "", "-I") == f"<{right}AC\n"
    monkeypatch.setenv("PYTHONHASHSEED", "1")
    assert played(tmp_path, text, "", "") == f"<{right}AC\n"


SHARING = "C = {'n': 1, 'seed': 5}\ndef get(key): return C[key]\n"


@slow_cases(
    ("text", "told", "line", "reason"),
    [
        quick(
            "class C:\n    n, index = 1, [5]", "C.n, [1].index(1)", 4, "`C` is no plain function"
        ),
        ("import types\nC = types.SimpleNamespace(n=1, seed=5)", "C.n", 4, "`C` is no plain"),
        ("def make(seed): return lambda: seed % 2\nf = make(5)", "f()", 4, "no plain function"),
        ("C = {'n': 1, 'seed': 5}", "C['n'], C.get('n')", 3, "only some entries of `C`"),
        ("C = (1, 5)", "C[-2]", 3, "only some entries of `C`"),
        (SHARING + "def make(n, rng): return C['seed']", "get('n')", 2, "used at mine.py, line 3"),
        (SHARING + "SEED = C['seed']", "get('n')", 2, "also used at mine.py, line 3"),
        ("from .other import TABLE", "len(TABLE)", 3, "also used at other.py, line 3"),
        ("C = [1, 5]\ndef f(c=C): return c[0]", "f()", 2, "a default of this function"),
        ("C = {}\ndef f(n):\n    C[n] = n\n    return n\nf(5)", "f(1)", 3, "a cache with entries"),
        ("def f():\n    global n\n    n = 1\n    return n", "f()", 2, "the rules change `n`"),
        ("from . import other\nN = 2", "N, other.N", 4, "`N` means two things"),
        ("from . import other", "len(vars(other))", 3, "all of `other`"),
        ("C = []\nC.append(C)", "len(C)", 4, "holds itself"),
        ("N = 1", "globals()['N']", 3, "`globals` hides"),
        ("N = 1", "eval('N')", 3, "`eval` hides"),
        ("", "len(open('other.py').read())", 3, "`open` hides"),
        ("import yaml", "yaml.dump(1)", 3, "from the standard library"),
        ("def f():\n    from .other import N\n    return N", "f()", 2, "this import"),
        ("import decimal\ndecimal.getcontext().prec = 3", "str(decimal.Decimal(1))", 4, "context"),
        (
            INTERACTIVE + "def make(n, rng): return []\n@interactive(generators={'mine': make})",
            "make(1, None)",
            5,
            "the generator `mine`",
        ),
        (
            INTERACTIVE + "from .other import f\n@interactive(solvers={'a': 'other.py'})",
            "f()",
            5,
            "part of a solution",
        ),
    ],
)
def test_what_is_no_whole_function_or_constant_is_refused(tmp_path, text, told, line, reason):
    write(tmp_path / "other.py", "N = 1\nTABLE = [1, 5]\ndef f(): return sum(TABLE)\n")
    with pytest.raises(InputError) as refusal:
        tool_text(write(tmp_path / "mine.py", f"{text}\n{JURY.format(told)}"))
    assert f"mine.py, line {line}: " in str(refusal.value) and reason in str(refusal.value)


@slow_cases("change", [quick("N = 2"), "T.append(2)", "C.n = 2", "one = lambda: 2"])
def test_a_public_file_that_another_changes_is_refused(tmp_path, change):
    write(tmp_path / "rules.py", f"{PUBLIC}N, T = 1, []\nclass C: n = 1\ndef one(): return 1\n")
    text = f"from . import rules\nrules.{change}\n" + JURY.format("rules.C.n")
    with pytest.raises(InputError, match="on another file"):
        tool_text(write(tmp_path / "mine.py", text))


def test_a_public_file_holds_no_generator(tmp_path):
    write(tmp_path / "rules.py", f"{PUBLIC}def make(n, rng): return []\ndef one(): return 1\n")
    text = "from .rules import make, one\n@interactive(generators={'mine': make})\n"
    with pytest.raises(InputError, match=r"rules.py: .* holds the generator `mine`"):
        tool_text(write(tmp_path / "mine.py", INTERACTIVE + text + JURY.format("one()")))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "difference"),
    [
        ("BUDGET = 60", "replies otherwise"),
        ("SLACK = 1", "gives WA where askjury gives AC"),
        ("SCORE = 0.5", "gives the score 1.0 where askjury gives 0.5"),
    ],
)
def test_a_copy_that_rules_otherwise_is_found_by_playing_it(tmp_path, change, difference):
    rules = """
class Hidden:
    class Deep:
        BUDGET, SLACK, SCORE = 50, 0, 1
def play(test, player):
    x = test.secret.integer(1, test.size(1, 50))
    while player.take("?"):
        player.spend(budget=Hidden.Deep.BUDGET)
        player.tell("yes")
    player.score(Hidden.Deep.SCORE)
    player.require(abs(player.integer(1, 50) - x) <= Hidden.Deep.SLACK, "wrong")
"""
    write(tmp_path / "rules.py", PUBLIC + rules)
    text = f"from . import rules\nrules.Hidden.Deep.{change}\n"
    text += "jury = interactive(scored=True, sample=('5 3', '>?\\n<yes\\n>3'))(rules.play)"
    with pytest.raises(InputError, match=difference):
        tool_text(write(tmp_path / "mine.py", INTERACTIVE + text))


@pytest.mark.slow
def test_a_refusal_is_one_line_with_the_remedy_and_writes_nothing(tmp_path):
    file = write(tmp_path / "mine.py", "class C:\n    n = 1\n" + JURY.format("C.n"))
    run = askjury("export", file, "--as", "testing-tool", "-o", tmp_path / "tool.py")
    assert run.returncode == 2 and len(run.stderr.splitlines()) == 1
    assert PUBLIC.strip() in run.stderr and not (tmp_path / "tool.py").exists()
