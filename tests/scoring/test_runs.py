import json
from math import sqrt
from pathlib import Path

import pytest
from click.testing import CliRunner

import drsalign
from drsalign.cli import main
from drsalign.errors import InputError, TooLargeError
from drsalign.matching import candidates

GOLD = """\
b1 REF x1 % Owls [0...4]
b1 owl "n.01" x1 % Owls [0...4]
b1 REF e1 % hoot [5...9]
b1 hoot "v.01" e1 % hoot [5...9]
b1 Agent e1 x1 % hoot [5...9]

b1 REF e1 % rain [15...19]
b1 rain "v.01" e1 % rain [15...19]
"""
RUNS = ["four", "three", "two"]
"""Named for how many of the four scored clauses they have right."""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("gold").write_text(GOLD)
    Path("gold.raw").write_text("Owls hoot.\nIt is going to rain today.\n")
    Path("four").write_text(GOLD)
    Path("three").write_text(GOLD.replace("Agent", "Theme"))
    Path("two").write_text(GOLD.replace("Agent", "Theme").replace('rain "v', 'snow "v'))


def run(*arguments):
    return CliRunner().invoke(main, ["evaluate", *map(str, arguments)], catch_exceptions=False)


def summary(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def spread(mean, deviation):
    return pytest.approx({"mean": mean, "deviation": deviation})


def test_the_mean_and_the_sample_deviation_of_each_figure():
    found = summary(*RUNS, "gold")
    assert found["f1"] == found["precision"] == spread(0.75, 0.25)
    assert found["exact_match"] == spread(0.5, 0.5)
    assert found["classes"]["roles"]["recall"] == spread(1 / 3, sqrt(1 / 3))
    assert found["signature"].endswith("|runs:3|deviation:sample")
    assert found["runs"] == [{"name": name} | summary(name, "gold") for name in RUNS]


def test_a_figure_that_one_run_lacks_has_no_mean():
    """`two` has no perfect document, and `bare` no alignments."""
    assert summary(*RUNS, "gold")["alignment_correct_drs"] is None
    assert summary("four", "three", "gold")["alignment_correct_drs"] == spread(1, 0)
    Path("bare").write_text("\n".join(line.partition("%")[0] for line in GOLD.splitlines()))
    assert summary("four", "bare", "gold")["alignment"] is None
    assert "Alignment is not scored" in run("four", "bare", "gold").stdout


def test_the_text_with_every_option():
    Path("four").write_text(GOLD.replace('"n.01" x1 % Owls [0...4]', '"n.01" x1 % hoot [5...9]'))
    result = run(*RUNS, "gold", "--by-length", "--against", "two", "--examples", 1, "--per-document", "rows")
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert lines[0] == "Runs: 3, gold: gold, documents: 2"
    assert {
        "Clause F1 75.00 ± 25.00",
        "three 0 75.00 50.00 100.00",
        "verbs 83.33 ± 28.87 83.33 ± 28.87 83.33 ± 28.87",
        "6 to 10 1 66.67 ± 57.74 66.67 ± 57.74 100.00 ± 0.00",
        "Clause F1 50.00 +25.00 ± 25.00",
        "two 50.00 +0.00 0.00 to 0.00 1.0000",
        'four: Off by one, in document 1: "Owls hoot."',
    } <= set(lines)
    rows = map(json.loads, Path("rows").read_text().splitlines())
    matched = {(row["run"], row["document"]): row["matched"] for row in rows}
    assert matched == {(0, 0): 3, (0, 1): 1, (1, 0): 2, (1, 1): 1, (2, 0): 2, (2, 1): 0}


def test_python_gives_what_the_command_gives():
    printed = summary(*RUNS, "gold", "--by-length", "--against", "two")
    result = drsalign.evaluate_runs(RUNS, "gold")
    assert result.to_json(drsalign.evaluate("two", "gold"), by_length=True) == printed
    assert result.f1 == result.figures()["f1"] == (0.75, 0.25)
    assert drsalign.evaluate_runs(map(drsalign.read, RUNS), drsalign.read("gold")).f1 == (0.75, 0.25)
    assert drsalign.evaluate_runs(["three"], "gold").f1 == (0.75, None)


def test_runs_in_sbn_and_a_warning_about_gold_comes_once():
    Path("a").write_text("owl.n.01 Quantity 2\nowl.n.01\n")
    Path("b").write_text("lark.n.01 Quantity 2\nowl.n.01\n")
    Path("sbn").write_text("owl.n.01 Quantity 2\nowl.n.01 hoot.v.01 Agent +1\n")
    found = summary("a", "b", "sbn")
    assert found["f1"] == found["plain_f1"] == spread(7 / 16, sqrt(2) / 16)
    assert found["classes"]["nouns"]["recall"] == spread(0.5, sqrt(0.5))
    result = run("a", "b", "sbn", "--by-length", "--against", "a")
    assert result.stdout.startswith("Runs: 2, gold: sbn, documents: 2, ill-formed gold: 1\n")
    assert result.stderr.count("sbn:2:") == 1


def test_a_document_too_large_in_one_run_is_left_out_of_all(monkeypatch):
    monkeypatch.setattr(candidates, "MAX_CANDIDATES", 1)
    result = run("four", "three", "gold", "--json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["left_out"], found["f1"]) == (1, [0], spread(1, 0))
    assert [one["documents"] for one in found["runs"]] == [1, 1]
    with pytest.raises(TooLargeError, match="three:1: "):
        drsalign.evaluate_runs(["four", "three"], "gold")


def test_bad_input_is_named():
    Path("short").write_text(GOLD.partition("\n\n")[0])
    result = run("four", "short", "gold")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "short has 1 DRSs, but gold has 2" in result.stderr
    assert run("gold").exit_code == run("-", "-", "gold").exit_code == 2
    assert run(*RUNS, "gold", "--per-document", "two").exit_code == 2
    for runs in ([], "four"):
        with pytest.raises(InputError, match="for each run"):
            drsalign.evaluate_runs(runs, "gold")
    with pytest.raises(InputError, match="`evaluate_runs` scores several files"):
        drsalign.evaluate(RUNS, "gold")
