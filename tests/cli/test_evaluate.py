import csv
import json
import pickle
import subprocess
import sys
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
SYSTEM = GOLD.replace("Agent", "Theme").replace('"n.01" x1 % Owls [0...4]', '"n.01" x1 % hoot [5...9]')
RUNS = ["four", "three", "two"]
"""Named for how many of the four scored clauses they have right."""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("gold").write_text(GOLD)
    Path("gold.raw").write_text("Owls hoot.\nIt is going to rain today.\n")
    Path("system").write_text(SYSTEM)
    Path("four").write_text(GOLD)
    Path("three").write_text(GOLD.replace("Agent", "Theme"))
    Path("two").write_text(GOLD.replace("Agent", "Theme").replace('rain "v', 'snow "v'))


def run(*arguments):
    return CliRunner().invoke(main, ["evaluate", *map(str, arguments)], catch_exceptions=False)


def summary(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def test_the_figures_as_json():
    found = summary("system", "gold")
    expected = {"matched": 3, "system": 4, "gold": 4, "ill_formed": 0, "precision": 0.75, "recall": 0.75, "f1": 0.75}
    expected |= {"exact_match": 0.5, "alignment": 5 / 6, "alignment_correct_drs": 1, "aligned_f1": 5 / 7}
    assert {key: found[key] for key in expected} == expected
    assert found["alignment_errors"]["off_by_one"] == 1
    assert found["intervals"]["f1"] == [2 / 3, 1]
    assert "pmb:3.0.0" in found["signature"]


def test_the_figures_as_text():
    lines = [
        " ".join(line.split()) for line in run("system", "gold", "--by-length", "--examples", 1).stdout.split("\n")
    ]
    assert "Clause F1 75.00 66.67 to 100.00" in lines
    assert "roles 0 1 1 0.00 0.00 0.00" in lines
    assert {"1 to 5 1 0 66.67 0.00 75.00", "6 to 10 1 0 100.00 100.00 100.00"} <= set(lines)
    assert 'b1 owl "n.01" x1 is on "hoot" [5...9], and gold has "Owls" [0...4]' in lines


def test_output_without_alignments_has_no_alignment_score():
    Path("bare").write_text("\n".join(line.partition("%")[0] for line in SYSTEM.splitlines()))
    found = summary("bare", "gold")
    assert (found["f1"], found["alignment"]) == (0.75, None)
    assert "Alignment is not scored" in run("bare", "gold").stdout


def test_each_document_and_a_paired_test():
    found = summary("system", "gold", "--against", "gold", "--per-document", "rows")
    assert (found["against"]["f1"]["other"], found["against"]["f1"]["difference"]) == (1, -0.25)
    rows = map(json.loads, Path("rows").read_text().splitlines())
    assert [(row["document"], row["matched"], row["gold"]) for row in rows] == [(0, 2, 3), (1, 1, 1)]
    assert "-25.00" in run("system", "gold", "--against", "gold").stdout


def test_an_input_is_never_overwritten():
    assert run("system", "gold", "--per-document", "./gold").exit_code == 2
    assert Path("gold").read_text() == GOLD


def test_ill_formed_output_is_counted_and_named():
    Path("system").write_text(SYSTEM.replace("Theme", "Thme"))
    result = run("system", "gold", "--json")
    assert json.loads(result.stdout)["ill_formed"] == 1
    assert 'system:5: "Thme" is not a role' in result.stderr


def test_ill_formed_gold_names_the_release_that_it_follows():
    Path("gold").write_text(GOLD.replace("Agent e1 x1", "AgentOf x1 e1"))
    result = run("system", "gold")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "`--release 4.0.0`" in result.stderr
    assert "gold:5:" in result.stderr
    assert summary("system", "gold", "--release", "4.0.0")["matched"] == 3


def test_unpaired_files_are_an_error():
    Path("system").write_text(SYSTEM.partition("\n\n")[2])
    result = run("system", "gold")
    assert result.exit_code == 1
    assert "system has 1 DRSs, but gold has 2" in result.stderr
    assert "part at document 1 (gold:1)" in result.stderr


def rings(*sizes):
    steps = [(f"x{ring}_{n}", f"x{ring}_{(n + 1) % size}") for ring, size in enumerate(sizes) for n in range(size)]
    return "".join(f"b1 REF {one}\nb1 TPR {one} {other}\n" for one, other in steps)


def test_an_unproven_optimum_is_reported_with_its_bound():
    Path("a").write_text(rings(*[3] * 10))
    Path("b").write_text(rings(30))
    result = run("a", "b", "--time-limit", 0, "--json")
    found = json.loads(result.stdout)
    assert (found["unproven"], found["bound"]) == (1, 30)
    assert f"a:1: the optimum is unproven: {found['matched']} matched, and at most 30 can" in result.stderr


def test_a_pair_too_large_is_left_out_and_the_rest_are_scored(monkeypatch):
    monkeypatch.setattr(candidates, "MAX_CANDIDATES", 1)
    result = run("system", "gold", "--json", "--against", "gold", "--per-document", "rows")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["documents"], found["left_out"], found["f1"]) == (1, 1, [0], 1)
    assert found["against"]["f1"]["difference"] == 0
    assert json.loads(Path("rows").read_text())["document"] == 1
    assert "leave out these documents:\nsystem:1: the graphs are too large to match" in result.stderr
    assert "too large, left out: 1" in run("system", "gold").stdout
    with pytest.raises(TooLargeError, match="system:1: "):
        drsalign.evaluate("system", "gold")


def test_with_every_pair_too_large_there_are_no_figures(monkeypatch):
    monkeypatch.setattr(candidates, "MAX_CANDIDATES", 1)
    Path("a").write_text("owl.n.01 hoot.v.01 Agent -1\n")
    Path("b").write_text("owl.n.01 hoot.v.01 Theme -1\n")
    result = run("a", "b")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "a:1: the graphs are too large to match" in result.stderr


@pytest.mark.parametrize("names", [("system", "gold"), ("a", "b")], ids=["clauses", "sbn"])
def test_python_gives_what_the_command_gives(names):
    Path("a").write_text("time.n.08 TPR now run.v.01 Time -1\nowl.n.01\n")
    Path("b").write_text("run.v.01 Time +1 time.n.08 TPR now\nowl.n.01\n")
    printed = summary(*names, "--by-length", "--examples", 2, "--against", names[1])
    assert printed["f1"] == {"system": 3 / 4, "a": (6 / 7 + 1) / 2}[names[0]]
    for system, gold in names, map(Path, names), [list(drsalign.read(name)) for name in names]:
        evaluation = drsalign.evaluate(system, gold)
        assert evaluation.f1 == printed["f1"]
        assert evaluation.to_json(drsalign.evaluate(gold, gold), by_length=True, examples=2) == printed
    assert pickle.loads(pickle.dumps(evaluation)).f1 == printed["f1"]


def test_two_notations_are_not_compared():
    Path("a").write_text("owl.n.01\nrain.v.01\n")
    assert "a holds SBN" in run("a", "gold").stderr
    with pytest.raises(InputError, match="drsalign convert"):
        drsalign.evaluate(drsalign.read("a"), "gold")


def test_texts_one_line_off_are_an_error():
    Path("off").write_text("It is going to rain today.\nSo it is.\n")
    result = run("system", "gold", "--text", "off")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "gold:1: the two texts differ" in result.stderr


def test_a_system_in_another_order_is_an_error():
    Path("system").write_text("\n\n".join(reversed(SYSTEM.split("\n\n"))))
    result = run("system", "gold")
    assert (result.exit_code, result.stdout) == (1, "")
    # The first has one aligned word, which alone could be a word that the system made up.
    assert "system:5: the two texts differ (document 2)" in result.stderr
    assert "system: 'Owls hoot'\n  gold: 'It is going to rain today.'" in result.stderr


def test_sbn_gets_the_macro_mean_and_ill_formed_gold_scores_nothing():
    Path("a").write_text("time.n.08 TPR now run.v.01 Time -1\nowl.n.01\n")
    Path("b").write_text("run.v.01 Time +1 time.n.08 TPR now\nowl.n.01 Agent +1\n")
    result = run("a", "b", "--release", "5.1.0", "--json")
    found = json.loads(result.stdout)
    assert (found["f1"], found["plain_f1"], found["ill_formed"], found["ill_formed_gold"]) == (3 / 7, 0.5, 0, 1)
    assert "b:2:" in result.stderr
    assert "Smatch, plain" in run("a", "b", "--by-length", "--against", "b", "--examples", 1).stdout


def test_the_script_reads_standard_input_and_imports_neither_torch_nor_a_solver(root):
    command = [sys.executable, "-X", "importtime", root / "scripts/evaluate.py", "-", "gold", "--json"]
    result = subprocess.run(command, input=SYSTEM, capture_output=True, text=True, check=True)
    assert json.loads(result.stdout) == summary("system", "gold")
    assert not {"torch", "highspy", "scipy"} & set(result.stderr.split())


@pytest.mark.parametrize(
    ("name", "f1", "plain"), [("test", 0.9343239337, 0.9380056272), ("long", 0.1770344895, 0.1883994237)]
)
def test_smatch_equals_the_official_scorers(shared, name, f1, plain):
    folder = shared / "oracle/sbn"
    found = summary(
        folder / f"{name}.byt5.sbn", folder / f"{name}.gold.sbn", "--release", "5.1.0", "--per-document", "rows"
    )
    assert (found["f1"], found["plain_f1"]) == pytest.approx((f1, plain), abs=1e-9)
    official = csv.DictReader((folder / f"{name}.byt5.tsv").read_text().splitlines(), delimiter="\t")
    ours = map(json.loads, Path("rows").read_text().splitlines())
    assert [(row["matched"], row["plain"]["matched"], row["ill_formed"]) for row in ours] == [
        (int(row["matched"]), int(row["plain_matched"]), row["well_formed"] == "no") for row in official
    ]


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


def test_runs_as_text_with_every_option():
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


def test_python_gives_what_the_command_gives_for_runs():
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


def test_a_bad_run_is_named():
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
