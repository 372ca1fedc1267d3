"""One problem, written in every way that askjury reads.

The jury says n, and hides x from 1 to n. `? m` asks whether x <= m, and `! x` answers.
"""

from testbed.making import make, zipped
from testbed.support import write

LARGEST = 2 * 10**9
SOLVER = """n = int(input())
low, high = 1, n
while low < high:
    middle = (low + high) // 2
    print("?", middle, flush=True)
    low, high = (low, middle) if input() == "yes" else (middle + 1, high)
print("!", low + (CONDITION), flush=True)
"""
GENERATOR = """import random, sys
seed, n = map(int, sys.argv[1:])
print(n, random.Random(seed).choice([1, n, random.Random(seed).randint(1, n)]))
"""


def slipping_if(condition):
    """A solution whose answer is off by one where the condition holds."""
    return SOLVER.replace("CONDITION", condition)


RIGHT = slipping_if("False")
_GAME = """print(n, flush=True)
while (words := sys.stdin.readline().split())[:1] == ["?"]:
    print("yes" if x <= int(words[1]) else "no", flush=True)
right = words == ["!", str(x)]
"""
_READ = "import sys\nn, x = map(int, open(sys.argv[1]).read().split()[:2])\n"
_ICPC = (
    _READ
    + _GAME
    + """if not right:
    open(sys.argv[3] + "judgemessage.txt", "w").write(f"it was {x}")
"""
)
_ENDING = "sys.exit(42 if right else 43)\n"
_AGAIN = """if right and "again" not in open(sys.argv[1]).read():
    open(sys.argv[3] + "nextpass.in", "w").write(f"{n} {x} again")
"""
_TESTLIB = _READ + _GAME + "open(sys.argv[2], 'w').write(' '.join(words))\n"
_CHECKER = _READ + "sys.exit(open(sys.argv[2]).read() != f'! {x}' and f'wrong answer it was {x}')\n"
_REJECTING = "sys.exit(0 if right else f'wrong answer it was {x}')\n"
_VALIDATOR = f"""n, x = map(int, input().split())
assert 1 <= x <= n <= {LARGEST}, "out of range"
"""
ICPC = {
    "problem.yaml": "problem_format_version: 2025-09\ntype: interactive\nname: Hidden number\n"
    "limits: {time_limit: 3, memory: 300}\n",
    "statement/problem.en.md": "Find the hidden number.\n",
    "output_validator/jury.py": _ICPC + _ENDING,
    "input_validators/bounds.py": _VALIDATOR + "exit(42)\n",
    "submissions/accepted/model.py": RIGHT,
    "data/secret/1.in": "4 3\n",
    "data/secret/1.ans": "",
}
_PASSES = ICPC | {
    "problem.yaml": ICPC["problem.yaml"].replace("interactive", "[interactive, multi-pass]"),
    "output_validator/jury.py": _ICPC + _AGAIN + _ENDING,
}
_POLYGON = {
    "problem.xml": """<problem short-name="hidden">
  <names><name language="english" value="Hidden number"/></names>
  <statements>
    <statement language="english" path="problem.tex" type="application/x-tex"/>
  </statements>
  <judging input-file="" output-file=""><testset name="tests">
    <time-limit>3000</time-limit><memory-limit>314572800</memory-limit><test-count>1</test-count>
    <input-path-pattern>%02d</input-path-pattern>
    <answer-path-pattern>%02d.a</answer-path-pattern>
    <tests><test method="manual"/></tests>
  </testset></judging>
  <assets>
    <checker><source path="check.py"/></checker><interactor><source path="jury.py"/></interactor>
    <validators><validator><source path="bounds.py"/></validator></validators>
    <solutions><solution tag="main"><source path="model.py"/></solution></solutions>
  </assets>
</problem>""",
    "problem.tex": "Find the hidden number.\n",
    "jury.py": _TESTLIB,
    "check.py": _CHECKER,
    "bounds.py": _VALIDATOR,
    "model.py": RIGHT,
    "01": "4 3\n",
    "01.a": "",
}
_CONFIG = {
    "config.yaml": "type: interactive\ninteractor: jury.py\ntime: 3s\nmemory: 300m\n",
    "statement.txt": "Find the hidden number.\n",
    "jury.py": _READ + _GAME + "right and print('ok', file=sys.stderr)\n" + _REJECTING,
    "testdata/1.in": "4 3\n",
    "testdata/1.ans": "",
}
_FUNCTION = f"""def jury(test, player):
    n = test.size(1, {LARGEST})
    x = test.secret.integer(1, n)
    player.tell(n)
    while not player.take("!"):
        player.word("?")
        player.spend(budget=31)
        player.tell("yes" if x <= player.integer(1, n) else "no")
    player.expect(x)
"""
PROBLEM = f"""from askjury import Problem, Query

def number(tokens, n):
    return tokens.integer("a number", 1, n)

problem = Problem(
    name="hidden",
    sizes=range(1, {LARGEST + 1}),
    queries=[Query("at most", "?", number, lambda x, m: "yes" if x <= m else "no", 31)],
    read_secret=number,
    generators={{"random": lambda n, rng: rng.randint(1, n), "last": lambda n, rng: n}},
)
"""
_CODE_JAM = "import sys\nn, x = map(int, sys.argv[1:])\n" + _GAME + _REJECTING

OWN = ("problem", "function")
PACKAGES = ("icpc", "zip", "passes", "polygon", "config")
BARE = ("bare-testlib", "bare-icpc", "bare-codejam")
KINDS = (*OWN, *PACKAGES, *BARE)


def written(kind, folder):
    """The words that name it in this folder, beside right.py, gen.py and the test 1.in."""
    make(folder, {"right.py": RIGHT, "gen.py": GENERATOR, "1.in": "4 3\n"})
    if kind in OWN:
        return [write(folder / "hidden.py", PROBLEM if kind == "problem" else _FUNCTION).name]
    if kind == "zip":
        return [zipped(folder / "hidden.zip", ICPC).name]
    if kind in PACKAGES:
        files = {"icpc": ICPC, "passes": _PASSES, "polygon": _POLYGON, "config": _CONFIG}[kind]
        return [make(folder / "hidden", files).name]
    style = kind.removeprefix("bare-")
    text = {"testlib": _TESTLIB, "icpc": _ICPC + _ENDING, "codejam": _CODE_JAM}[style]
    make(folder, {"hidden.py": text, "check.py": _CHECKER})
    return ["hidden.py", "--style", style, *["--checker", "check.py"] * (style == "testlib")]


def generator_for(kind):
    return [] if kind in OWN else ["--generator", "gen.py"]
