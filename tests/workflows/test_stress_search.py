"""Which tests `stress` plays, and what it claims of them."""

import json
import signal
import subprocess
import time
from collections import Counter
from functools import partial
from itertools import product

import pytest

from testbed.support import COMMAND, askjury, quick, slow_cases, write

# The jury shows its test, and the solution writes that down. So the log has all that was played.
JURY = """from askjury import interactive

@interactive(SETTINGS)
def jury(test, player):
    BODY
    player.tell(n, x)
    said = player.integer(0, 1)
    AFTER
    player.require(said)
"""
NUMBER = "n = test.size(1, 4); x = test.secret.integer(1, n)"
WIDE = "n = test.size(1, 1000); x = test.secret.integer(1, 10**6)"
LOGS = 'read n x; echo "$n $x" >> LOG; echo 1'


@pytest.fixture
def words(tmp_path):
    def words(body, options="", solution=LOGS, settings="", after="pass"):
        jury = JURY.replace("BODY", body).replace("SETTINGS", settings).replace("AFTER", after)
        write(tmp_path / "p.py", jury)
        script = solution.replace("LOG", f"'{tmp_path / 'log'}'")
        return ["stress", "p.py", *options.split(), "--", "sh", "-c", script]

    return words


@pytest.fixture
def run(words, tmp_path):
    def run(body, options="", **more):
        log = write(tmp_path / "log", "")
        done = askjury(*words(body, f"--json {options}", **more), cwd=tmp_path)
        played = Counter(tuple(map(int, line.split())) for line in log.read_text().splitlines())
        return json.loads(done.stdout), played

    return run


def test_every_test_is_played_once_and_the_search_ends(run):
    found, played = run(NUMBER, "--seconds 999")
    assert set(played) == {(n, x) for n in range(1, 5) for x in range(1, n + 1)}
    assert found["games"] == played.total() == 10 + 3  # Three show that it repeats itself.
    claims = [found[key] for key in ("exhausted_size", "exhausted", "ended_early", "randomised")]
    assert claims == [4, True, True, False]


@slow_cases("chance", [quick("$$"), "$(date +%s)"], ids=["process", "second"])
def test_a_randomised_solution_gets_tests_again(run, chance):
    solution = f"{LOGS} {chance}"
    found, played = run(NUMBER, "--games 40", solution=solution, after="player.integer(0, 10**12)")
    assert (found["randomised"], found["ended_early"], played.total()) == (True, False, 40)


@slow_cases(
    ("body", "exhausted"),
    [
        quick("n = test.size(1, 9); x = int(test.secret.real(0, 1) > 0.5)", None),
        ("n = test.size(1, 9); x = test.secret.integer(1, 10**9 if n == 3 else 1)", 2),
        ("n = test.size(1, 9); x = test.secret.integer(1, 9 if n < 3 else 10**9)", 2),
    ],
)
def test_a_size_with_tests_left_is_not_claimed(run, body, exhausted):
    found, _ = run(body, "--games 150")
    assert (found["exhausted_size"], found["ended_early"]) == (exhausted, False)


@slow_cases("games", [quick(7), 1, 2, 4, 9, 10])
def test_a_search_that_is_cut_short_claims_only_what_it_played(run, games):
    found, played = run(NUMBER, f"--games {games}")
    claimed = range(1, (found["exhausted_size"] or 0) + 1)
    assert {(n, x) for n in claimed for x in range(1, n + 1)} <= set(played)
    assert found["games"] == len(played) == games


SIZE_ALONE = "n = test.size(1, 3); x = 0"
CHOOSES = "for _ in range(n): player.tell(test.choose(range(3))); said &= player.integer(0, 1)"
HEARS = """read n x; echo 1; line=
for i in $(seq $n); do read c; line="$line $c"; [ "$line" = " LOSES" ]; echo $?; done
echo $line >> LOG"""


def test_every_line_of_choices_is_played(run):
    found, played = run(SIZE_ALONE, "--seconds 999", solution=HEARS, after=CHOOSES)
    assert set(played) == {line for n in (1, 2, 3) for line in product(range(3), repeat=n)}
    assert (found["exhausted_size"], found["ended_early"]) == (3, True)


@pytest.mark.slow
def test_the_one_losing_line_is_found_and_saved(run, tmp_path):
    solution = HEARS.replace("LOSES", "1 2 1")
    found, _ = run(SIZE_ALONE, "--games 999", solution=solution, after=CHOOSES)
    assert (tmp_path / found["failure"]["test"]).read_text() == "choices: 1 2 1\n3\n"


@pytest.mark.slow
def test_too_many_lines_are_not_claimed(run):
    after = "player.tell(test.choose(range(10**6 if n > 1 else 2)))"
    found, _ = run(SIZE_ALONE, "--games 60", after=after, solution=f"{LOGS}; read c")
    assert found["exhausted_size"] == 1


EACH_CASE = f"read t; for i in $(seq $t); do {LOGS}; done"


def test_small_tests_share_runs(run):
    body = "n = test.size(1, 99, total=500); x = test.secret.integer(1, n)"
    found, played = run(body, "--games 120", settings="cases=100", solution=EACH_CASE)
    claimed = range(1, found["exhausted_size"] + 1)
    assert len(claimed) >= 12
    assert {(n, x) for n in claimed for x in range(1, n + 1)} <= set(played)


@pytest.mark.slow
def test_cases_are_played_together_after_each_has_passed(run):
    found, _ = run(NUMBER, "--games 80", settings="cases=100", solution=EACH_CASE)
    assert (found["exhausted"], found["ended_early"], found["games"]) == (True, False, 80)


def test_the_largest_size_gets_its_share_and_no_test_comes_twice(run):
    _, played = run(WIDE, "--games 200")
    assert sum(n == 1000 for n, _ in played) >= 50
    assert len(played) == 199  # One shows that it repeats itself.


@pytest.mark.slow
def test_the_games_depend_on_neither_the_clock_nor_the_workers(run):
    after = "player.spend(x % 1000, budget=1000)"
    uneven = f"[ $(($$ % 5)) = 0 ] && sleep 0.05; {LOGS}"
    one, played = run(WIDE, "--games 200 -j 1", after=after)
    other, played_too = run(WIDE, "--games 200 -j 4", after=after, solution=uneven)
    assert (one | {"seconds": 0}, played) == (other | {"seconds": 0}, played_too)


def test_a_smallest_size_holds_for_shrinking_too(run):
    solution = LOGS.replace("echo 1", "echo $((n > 3 && n < 50))")
    found, played = run(WIDE, "--min-size 48 --max-size 60 --games 99", solution=solution)
    assert (found["failure"]["size"], min(played)[0]) == (50, 48)


GROUPS = {"settings": "groups={'odd': 30, 'all': 70}"}
GROUPED = f"{WIDE}; test.group('odd', n <= 200 and x % 2 == 1)"


def test_a_group_is_kept_to_and_played_at_its_largest_size(run):
    _, played = run(GROUPED, "--group odd --games 80", **GROUPS)
    assert {x % 2 for _, x in played} == {1}
    assert (max(played)[0], sum(n == 200 for n, _ in played) > 10) == (200, True)


@slow_cases(
    ("options", "cause"),
    [
        quick("--group even", "there is no group `even`; the groups are odd, all"),
        ("--min-size 1001", "the sizes are 1 to 1000; lower --min-size"),
        ("--group odd --min-size 201", "the sizes are 1 to 200; lower --min-size"),
        ("--min-size 9 --max-size 8", "--min-size is above --max-size"),
    ],
)
def test_a_scope_with_no_test_is_refused(words, tmp_path, options, cause):
    done = askjury(*words(GROUPED, options, **GROUPS), cwd=tmp_path)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


SPENDS = "player.spend(9 if (n, x) == (3, 2) else x, budget=10)"


@slow_cases(
    ("more", "line"),
    [
        quick({"after": SPENDS}, "9 of 10 queries"),
        (
            {"after": "player.score(0.25 if (n, x) == (3, 2) else 1)", "settings": "scored=True"},
            "a score of 0.25",
        ),
    ],
)
def test_the_closest_call_is_saved(words, tmp_path, more, line):
    done = askjury(*words(NUMBER, "--games 10", **more), cwd=tmp_path)
    assert done.stdout.splitlines()[1:] == [
        "Every test up to size 4 was played.",
        f"Closest call: {line} at size 3, saved as failures/closest-3.in.",
    ]
    assert (tmp_path / "failures/closest-3.in").read_text() == "3\n2\n"


def test_an_interrupt_reports_the_closest_call(words, tmp_path):
    command = [*COMMAND, *words(WIDE, "--seconds 999 --json -j 1", after="player.spend(budget=2)")]
    heeds, log = partial(signal.signal, signal.SIGINT, signal.SIG_DFL), write(tmp_path / "log", "")
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=heeds, stdout=-1) as process:
        while log.read_text().count("\n") < 5 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        closest = json.loads(process.communicate()[0])["closest"]
    assert (process.returncode, closest["queries"]) == (130, {"queries": 1})
    assert (tmp_path / closest["test"]).exists()


SORTS = """from askjury import interactive

@interactive()
def jury(test, player):
    n = test.size(1, 40)
    weight = test.secret.permutation(n)
    player.tell(n)
    while player.word("?", "!") == "?":
        player.spend(budget=340)  # Quicksort takes 191 on average, with a deviation of 22.
        a, b = player.integers(2, 1, n)
        player.tell(int(weight[a - 1] < weight[b - 1]))
"""
QUICKSORT = """def sort(items):
    if len(items) > 1:
        pivot, sides = items.pop((len(items) * 7919 + 13) % 104729 % len(items)), ([], [])
        for item in items:
            sides[int(input(f"? {item} {pivot}\\n"))].append(item)
        sort(sides[0]), sort(sides[1])
sort(list(range(1, int(input()) + 1)))
print("!")
"""


@pytest.mark.slow
def test_the_climb_takes_quicksort_over_its_budget(tmp_path):
    write(tmp_path / "p.py", SORTS)
    write(tmp_path / "a.py", QUICKSORT)
    options = "--min-size", 40, "--games", 400, "--seconds", 999, "--json"
    found = json.loads(askjury("stress", "p.py", "a.py", *options, cwd=tmp_path).stdout)
    assert found["failure"]["verdict"] == "QLE"
