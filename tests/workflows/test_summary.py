"""`summary`: its figures against brute force, and the files that it is given."""

import csv
import json
import math
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import pytest

from askjury.engine.errors import InputError
from askjury.views.summarized import echo_summary, summary_csv, summary_document
from askjury.workflows.results.summary import summarize
from testbed.support import ROOT, askjury, write


def row(verdict="AC", score=None, problem="p", **more):
    return {"format": 1, "problem": problem, "verdict": verdict, "score": score} | more


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(*rows, name="results.jsonl"):
    return write(Path(name), "".join(f"{json.dumps({'id': n} | r)}\n" for n, r in enumerate(rows)))


def table(*files, by=(), ks=(), warn=pytest.fail):
    return summarize(files, by, ks, warn)


def document(*files, **options):
    return summary_document(table(*files, **options))


def counts(found):
    return [(*group["key"].values(), group["graded"]) for group in found["groups"]]


def mean_and_error(values):
    error = stdev(values) / math.sqrt(len(values)) if values[1:] else None
    return pytest.approx((fmean(values) if values else None, error), abs=1e-9)


def test_a_failure_gains_nothing_where_fewer_points_are_better():
    golf = {"problem": "golf", "lower_is_better": True}
    rows = [row("CE", **golf), row("AC", 7, **golf), row("AC", 40, full_score=100)]
    found = document(saved(*rows))
    assert [(each["mean_score"], each["passed"]) for each in found["groups"]] == [
        (None, 1),
        (40, 0),
    ]
    assert (found["total"]["mean_score"], found["assumed_full_scores"]) == (40, 0)


def test_rows_with_warnings_are_noted(capsys):
    echo_summary(table(saved(row(warnings=["the jury rejects nothing"]), row(warnings=[]))))
    assert "as their `warnings` say: 1" in capsys.readouterr().out


def test_the_figures_against_brute_force():
    fulls = {"a": 100, "b": 7.5, "c": 300, "plain": None}
    for seed in range(60):
        rng, rows = Random(seed), []
        for _ in range(rng.randint(1, 50)):
            problem, full = rng.choice(list(fulls.items()))
            verdict = rng.choice(["AC", "AC", "AC", "WA", "TLE", "CE", "JE"])
            shares = {"AC": [1, 1, 0.03], "WA": [0, 0.5, 1]}.get(verdict)
            score = full * rng.choice(shares) if full and shares else None
            rows.append(
                row(verdict, score, problem, full_score=full, meta={"m": rng.randint(1, 2)})
            )
        found = document(saved(*rows), by=["m"], ks=[1, 2, 4])
        assert sum(group["graded"] for group in found["groups"]) == len(rows)
        for group in [*found["groups"], found["total"]]:
            own = [each for each in rows if each["meta"] == group.get("key", each["meta"])]
            assert group["verdicts"]["JE"] == sum(each["verdict"] == "JE" for each in own)
            samples = {
                problem: [r for r in own if r["problem"] == problem]
                for problem in {each["problem"] for each in own}
            }
            for k in (1, 2, 4):
                passes = [
                    [r["verdict"] == "AC" and r["score"] == fulls[problem] for r in each]
                    for problem, each in samples.items()
                ]
                rates = [fmean(map(any, combinations(p, k))) for p in passes if len(p) >= k]
                figures = group["pass_at"][str(k)], group["pass_at_error"][str(k)]
                assert figures == mean_and_error(rates)
                assert group["too_few_samples"][str(k)] == len(samples) - len(rates)
            means = {p: fmean(r["score"] or 0 for r in rs) for p, rs in samples.items() if rs}
            means.pop("plain", None)
            percents = [100 * mean / fulls[problem] for problem, mean in means.items()]
            assert (group["mean_score"], group["mean_score_error"]) == mean_and_error(
                [*means.values()]
            )
            assert (group["mean_percent"], group["mean_percent_error"]) == mean_and_error(percents)


def test_pass_at_k_of_thousands_of_samples():
    found = document(saved(row(), *[row("WA")] * 2999), ks=[1500])
    assert found["total"]["pass_at"] == {"1500": 0.5}


def test_a_full_score_comes_from_the_row_or_its_problem_or_is_100():
    rows = [row(score=10), row(score=10, full_score=10), row(score=12, full_score=10), row("CE")]
    found = document(saved(*rows, row(score=10, problem="q"), row(score=100, problem="q")))
    assert [(g["passed"], g["mean_score"]) for g in found["groups"]] == [(2, 8), (1, 55)]
    assert found["assumed_full_scores"] == 1


def test_a_repeated_row_is_one_sample_with_the_mean_of_its_runs():
    def repeated(verdict, *runs):
        runs = [{"verdict": each, "score": score} for each, score in runs]
        return row(verdict, 100, repeats={"runs": runs})

    rows = [
        repeated("AC", ("AC", 100), ("AC", 100)),
        repeated("AC", ("AC", 100), ("AC", 60)),
        repeated("WA", ("AC", 60), ("JE", None), ("WA", None)),
    ]
    found = document(saved(*rows))
    assert [found["total"][key] for key in ("graded", "passed", "mean_score")] == [
        3,
        1,
        pytest.approx(200 / 3),
    ]
    assert found["unscored_rows"] == 1


def test_a_score_that_the_jury_spoilt_is_0_and_is_counted_apart():
    games = [{"verdict": "WA"}, {"verdict": "JE"}]
    runs = [{"verdict": "WA", "score": None}, {"verdict": "WA", "score": 20}]
    repeated = row("WA", repeats={"runs": runs, "tests": [{"failures": games}]})
    found = document(saved(row(score=100), row("WA", tests=games), repeated))
    assert (found["total"]["mean_score"], found["unscored_rows"]) == (pytest.approx(110 / 3), 2)
    assert found["total"]["pass_at"]["1"] == pytest.approx(1 / 3)


def test_the_budget_share_is_of_accepted_rows_and_the_fullest_budget():
    def game(*spent):
        return {
            "queries": dict(zip("abc", spent, strict=False)),
            "budgets": {"a": 10, "b": 2, "c": 0},
        }

    rows = [row(tests=[game(1, 1), game(10)]), row("WA", tests=[game(0, 0)]), row(tests=[{}])]
    total = document(saved(*rows, row(problem="q", tests=[game(2.5)])))["total"]
    assert (total["mean_budget_share"], total["mean_budget_share_error"]) == (0.5, 0.25)


def test_keys_of_every_type(capsys):
    values = ["m10", "m2", 1, 1.0, "1", True, None, math.nan, {"b": 1, "a": 2}, {"a": 2, "b": 1}]
    found = table(saved(row(), *(row(meta={"k": each}) for each in values)), by=["k"])
    assert json.dumps(counts(summary_document(found))) == json.dumps(
        [(1, 2), ("1", 1), ("m2", 1), ("m10", 1), (True, 1), ({"a": 2, "b": 1}, 2), (None, 3)]
    )
    echo_summary(found)
    labels = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert labels == ["k", "1", '"1"', "m2", "m10", "true", '{"a":', "(none)"]


def test_a_key_of_the_manifest_comes_before_the_rows_own_unless_it_is_null():
    rows = [row(language="c", meta=meta) for meta in ({}, {"language": None}, {"language": "en"})]
    assert counts(document(saved(*rows), by=["language"])) == [("c", 2), ("en", 1)]


def test_a_key_that_no_row_has_is_reported():
    said = []
    found = document(saved(row(meta={"model": "a"})), by=["modle", "problem"], warn=said.append)
    assert counts(found) == [(None, "p", 1)]
    assert said == ["--by: no row has `modle`; they have problem, file, id, language, model"]


def test_ids_belong_to_their_file_and_the_later_row_counts():
    first = saved(row("WA"), row(id="0"), row(id=0, source_sha256="x"), name="a")
    files = [first, saved(row(source_sha256="x"), name="b"), first.absolute()]
    said = []
    found = document(*files, saved(row("RE"), name="a.replaced"), warn=said.append)
    assert found["total"]["graded"] == found["total"]["passed"] == 3
    assert (found["superseded_rows"], found["copied_rows"], len(said)) == (1, 1, 1)
    assert counts(document(*files, by=["file"])) == [("a", 2), ("b", 1)]


def test_rows_are_of_one_problem_if_they_share_its_path_or_its_name_and_files():
    def on(path, files, verdict="AC", name="a"):
        listed = path.partition("/")[2]
        return row(verdict, None, name, listed_as=listed, problem_path=path, problem_sha256=files)

    first = saved(on("1/x/a", "f"), on("1/y/a", "g"), on("1/b", "h", "JE", name="b"))
    rows = [on("2/z/a", "f"), on("2/z/a", "edited"), on("2/y/a", "i"), on("1/b", "h", name="Bee")]
    second = saved(*rows, row(problem="Bee"), name="second")
    assert counts(document(first, second)) == [("1/y/a", 1), ("2/y/a", 1), ("Bee", 3), ("x/a", 3)]


def test_older_rows_go_by_their_paths_from_the_results():
    Path("x/a").mkdir(parents=True)
    first = saved(row(problem="a", listed_as="x/a"), row(problem="a", listed_as="gone/a"))
    second = saved(row(problem="a", listed_as="../x/a"), name="more/results")
    assert sorted(count for _, count in counts(document(first, second))) == [1, 2]


def test_a_problem_is_one_however_its_path_is_spelled():
    rows = [row(problem="a", listed_as=path) for path in ("a", "./a", "a/", "x/../a/problem.py")]
    rows += [row("JE", problem=".//a", listed_as=".//a")]
    rows += [row(problem="median", listed_as=path) for path in ("median", "./median", "median/")]
    assert counts(document(saved(*rows))) == [("./median", 2), ("a", 5), ("median", 1)]


def test_the_table_says_what_may_mislead(capsys):
    def by(model, *given, setup="s", language="c", **more):
        return row(*given, meta={"model": model}, setup_sha256=setup, language=language, **more)

    rows = [
        *(by("a", "AC", 10, full_score=10), by("a", "WA", setup="t"), by("b", "JE")),
        *(by("a", "AC", 3, "q"), by("a", "CE", None, "q", setup="t", language="go")),
        by("a", "AC", None, "plain"),
    ]
    echo_summary(table(saved(*rows), by=["model"], ks=[2]))
    shown, _, notes = capsys.readouterr().out.partition("\n\n")
    assert shown.splitlines() == [
        "model  problems  graded  AC  WA  CE  JE  full score   mean score      % of full"
        "         pass@2  under 2",
        "a             3       5   3   1   1   0           2  3.25 ± 1.75  25.75 ± 24.25"
        "  0.500 ± 0.500        1",
        "b             1       1   0   0   0   1           0         0.00           0.00"
        "              -        1",
    ]
    for said in ("(JE)", "no mean score", "as 0", "problem's files", "be 100", "do not compare"):
        assert f"{said}: 1\n" in notes


def test_a_users_text_stays_text(capsys):
    texts = ["=1+1", " @x", "+1", "-1", "\t=1", 'a,"b"\r\n', "\x1b[2J", "é\ud800", "\uff1d1"]
    found = table(saved(*(row(meta={"=k": each}) for each in [*texts, -1])), by=["=k"])
    echo_summary(found)
    lines = capsys.readouterr().out.split("\n")
    assert len(lines) == 12 and all(line.isprintable() for line in lines)
    header, *rows = csv.reader(summary_csv(found).decode("utf-8-sig").splitlines())
    assert header[:3] == ["'=k", "graded", "AC"]
    assert {each[0] for each in rows} == {
        *("'=1+1", "' @x", "'+1", "'-1", "\\t=1", 'a,"b"\\r\\n', "\\x1b[2J", "é\\ud800"),
        *("'\uff1d1", "-1"),
    }


def test_bad_rows_are_reported_by_line_and_stop_nothing():
    bad = [
        *(row("OK"), row([]), row(score="9"), row(score=math.inf), row(score=10**400)),
        *(row(meta=[]), row(tests=[1]), row(repeats={"runs": 1}), row(problem=1), row(id=[])),
        row(tests=[{"budgets": {"a": 1}, "queries": {"a": "x"}}]),
    ]
    text = saved(*bad, row()).read_bytes().replace(b"\n", b"\t\r\n")
    Path("r").write_bytes(b"\xef\xbb\xbf" + text + b"\r\n\xff\n" + b"[" * 10**5 + b'\n{"id": 1, "f')
    done = askjury("summary", "r", "--json", "--csv", "out.csv")
    lines = [int(line.split()[3].rstrip(":")) for line in done.stderr.splitlines()]
    assert done.returncode == 2 and lines == [*range(1, 12), 14, 15, 16]
    found = json.loads(done.stdout)
    assert (counts(found), found["bad_rows"]) == ([("p", 1)], 14)
    (group,) = csv.DictReader(Path("out.csv").read_text().splitlines())
    assert (group["problem"], group["pass_at_1"], group["mean_score"]) == ("p", "1.0", "")


def test_a_csv_replaces_only_an_earlier_one():
    results, mine = saved(row()), write(Path("mine.csv"), "team,graded,AC\n")
    assert askjury("summary", results, "--csv", mine).returncode == 2
    assert mine.read_text() == "team,graded,AC\n"
    for by in ("problem", "id"):
        assert askjury("summary", results, "--csv", "ours", "--by", by).returncode == 0
        assert Path("ours").read_text().startswith(f'"{by}"')


def test_a_file_that_is_not_results_gets_one_line():
    manifest = '{"id": 1, "problem": "median", "solution": "a.py"}\n'
    for text in ("", "my\nthesis\n" * 500, manifest * 2, json.dumps(row()), "[1]"):
        with pytest.raises(InputError, match=r"^other: .*results.*$"):
            table(saved(row()), write(Path("other"), text))


@pytest.mark.slow
@pytest.mark.parametrize("words", ["absent", ".", "/dev/zero", "--csv a b", "b.csv --csv b.csv"])
def test_a_refusal_loses_nothing(words):
    files = [saved(row(), name=name) for name in ("a", "b", "b.csv")]
    done = askjury("summary", *words.split())
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert len({file.read_text() for file in files}) == 1


def test_results_of_the_first_release():
    found = document(ROOT / "tests/released/files/results.jsonl")
    assert counts(found) == [("guess", 1), ("lamps", 3), ("legacy", 1), ("median", 1)]
    assert found["total"]["pass_at"]["1"] == pytest.approx((1 + 2 / 3) / 4)
