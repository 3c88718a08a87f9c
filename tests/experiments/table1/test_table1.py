import json

import pytest
from click.testing import CliRunner

from drsalign.errors import InputError
from drsalign.experiments.table1.command import command
from drsalign.experiments.table1.findings import findings
from drsalign.experiments.table1.plan import MODELS, SPLITS, Plan, Task
from drsalign.experiments.table1.protocol import remaining_tasks
from drsalign.experiments.table1.render import latex, markdown
from drsalign.experiments.table1.results import Results
from drsalign.experiments.table1.silver import choose_texts


@pytest.fixture(autouse=True)
def at_the_top(root, monkeypatch):
    monkeypatch.chdir(root)


def add(results, task, f1=0.8, **alignment):
    runs = [
        {"method": method, "seed": task.seed, "split": split, "f1": f1, "alignment_correct_drs": 0.995}
        | {"alignment": alignment.get(method, 0.9)}
        for method in MODELS[task.model]
        for split in SPLITS
    ]
    results.add(task, runs, {})


def test_the_smoke_budget_fills_every_row_and_redoes_nothing(tiny_encoder, tmp_path):
    pytest.importorskip("allennlp")
    arguments = ["--budget=smoke", "--device=cpu", "--jobs=2", f"--encoder={tiny_encoder}", f"--runs={tmp_path}"]
    arguments += [f"--method={method}" for method in ("dot", "bilinear", "combined")]
    first = CliRunner().invoke(command, arguments)
    assert first.exit_code == 0, first.output
    assert first.stdout.count("| 2 runs |") == 4 and "left" in first.stderr
    saved = json.loads((tmp_path / "table1.json").read_text())
    assert len(saved["runs"]) == 16
    assert all(run["f1"] == 2 * run["matched"] / (run["system"] + run["gold"]) for run in saved["runs"])
    assert saved["settings"]["dot/seed-2"]["initializer"] == ["archive"]
    assert str(tmp_path.parent) not in json.dumps(saved)

    second = CliRunner().invoke(command, [*arguments, f"--runs={tmp_path}/bare", f"--results={tmp_path}/table1.json"])
    assert second.stdout == first.stdout == (tmp_path / "table1.md").read_text()
    assert not (tmp_path / "bare").exists()


def test_only_the_missing_seeds_and_their_pretraining_remain(tmp_path):
    results = Results(tmp_path / "table1.json", "cpu")
    for task in [*(Task("dot", seed) for seed in range(1, 6)), *(Task("combined", seed) for seed in (1, 2, 3, 5))]:
        add(results, task)
    plan = Plan("cpu", tmp_path, methods=("dot", "end-to-end"))
    assert remaining_tasks(plan, Results(results.path, "cpu")) == [Task("combined"), Task("combined", 4)]
    with pytest.raises(InputError, match="results of the `cpu` budget"):
        Results(results.path, "paper")


def test_the_table_and_the_verdicts_follow_the_results(tmp_path):
    results = Results(tmp_path / "table1.json", "cpu")
    assert {finding.verdict for finding in findings(results)} == {"not measured"}
    add(results, Task("dot", 1), 0.80, dot=0.7)
    add(results, Task("dot", 2), 0.82, dot=0.7)
    add(results, Task("bilinear", 1), 0.83, bilinear=0.8)
    add(results, Task("combined", 1), 0.81, combined=0.85)
    assert [finding.verdict for finding in findings(results)] == ["held", "held", "failed", "held", "held"]
    assert "| Attention (dot-prod.) | 2 runs | 70.00 ± 0.00 | 99.50 ± 0.00 | 81.00 ± 1.41 |" in markdown(results)
    assert r"van Noord et al. & paper & - & - & 87.58 $\pm$ 0.19 & - & - & 88.53 $\pm$ 0.26 \\" in latex(results)


def test_missing_data_is_refused_before_any_run(tmp_path):
    result = CliRunner().invoke(command, ["--device=cpu", f"--data={tmp_path}", f"--runs={tmp_path}/runs"])
    assert result.exit_code == 1 and "drsalign download 3.0.0" in result.stderr
    assert not list(tmp_path.iterdir())


def test_silver_holds_only_short_new_texts(root, tmp_path):
    known = (root / "data/sample/train.txt.raw").read_text(encoding="utf-8").splitlines()[0]
    (tmp_path / "unlabelled").mkdir()
    (tmp_path / "unlabelled/silver.raw").write_text(f"{known.upper()}!\n\nOwls hoot.\nOwls hoot.\n{'so ' * 11}\n")
    assert choose_texts(Plan("smoke", tmp_path, data=tmp_path)) == ["Owls hoot."]
