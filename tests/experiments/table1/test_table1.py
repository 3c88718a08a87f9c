import json
from itertools import product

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
    runs = []
    for method, split in product(MODELS[task.model], SPLITS):
        run = {"method": method, "seed": task.seed, "split": split, "f1": f1}
        run |= {"alignment": 0.5, "alignment_correct_drs": 0.5, "alignment_authors_correct_drs": 0.995}
        run["alignment_authors"] = alignment.get(method, 0.9)
        if method != "end-to-end":
            aligner = {"method": MODELS[task.model][method], "row": "fed-back", "alignment_tokens": "all"}
            run |= {"aligner": aligner, "choices": [aligner | {"right": 1, "total": 2}]}
        runs.append(run)
    results.add(task, runs, {})


def test_the_smoke_budget_fills_every_row_and_redoes_nothing(tiny_encoder, tmp_path):
    pytest.importorskip("allennlp")
    arguments = ["--budget=smoke", "--device=cpu", "--jobs=2", f"--encoder={tiny_encoder}", f"--runs={tmp_path}"]
    arguments += [f"--method={method}" for method in ("dot", "bilinear", "combined")]
    first = CliRunner().invoke(command, arguments)
    assert first.exit_code == 0, first.output
    assert first.stdout.count("| 2 runs |") == 8 and "left" in first.stderr and "Not run" not in first.stderr
    assert "its own training data" in first.stdout and "Verdict" not in first.stdout
    saved = json.loads((tmp_path / "table1.json").read_text())
    assert len(saved["runs"]) == 16
    assert all(run["f1"] == 2 * run["matched"] / (run["system"] + run["gold"]) for run in saved["runs"])
    for run in (run for run in saved["runs"] if run["method"] == "combined"):
        assert run["aligner"] == {"method": "combined", "row": "fed-back", "alignment_tokens": "all"}
        [same] = [choice for choice in run["choices"] if choice.items() >= run["aligner"].items()]
        assert len(run["choices"]) == 6 and same["alignment_authors"] == run["alignment_authors"]
    assert saved["settings"]["dot/seed-2"]["initializer"] == ["archive"]
    assert str(tmp_path.parent) not in json.dumps(saved)

    second = CliRunner().invoke(command, [*arguments, f"--runs={tmp_path}/bare", f"--results={tmp_path}/table1.json"])
    assert second.stdout == first.stdout == (tmp_path / "table1.md").read_text()
    assert "Not run now" in second.stderr and "dot/seed-2" in second.stderr
    assert not (tmp_path / "bare").exists()


def test_only_the_missing_seeds_and_their_pretraining_remain(tmp_path):
    results = Results(tmp_path / "table1.json", "cpu")
    for task in [*(Task("dot", seed) for seed in range(1, 6)), *(Task("combined", seed) for seed in (1, 2, 3, 5))]:
        add(results, task)
    plan = Plan("cpu", tmp_path, methods=("dot", "end-to-end"))
    assert remaining_tasks(plan, Results(results.path, "cpu")) == [Task("combined"), Task("combined", 4)]
    with pytest.raises(InputError, match="results of the `cpu` budget, not of `paper`"):
        Results(results.path, "paper")


def test_the_table_and_the_verdicts_follow_the_results(tmp_path):
    results = Results(tmp_path / "table1.json", "cpu")
    assert {finding.verdict for finding in findings(results)} == {"not measured"}
    add(results, Task("dot", 1), 0.80, dot=0.7)
    add(results, Task("dot", 2), 0.82, dot=0.7)
    add(results, Task("bilinear", 1), 0.83, bilinear=0.8)
    add(results, Task("combined", 1), 0.81, combined=0.85)
    verdicts = [finding.verdict for finding in findings(results) if finding.reading == "the paper's"]
    assert verdicts == ["held", "held", "failed", "held", "held"]
    assert "| Attention (dot-prod.) | 2 runs | 70.00 ± 0.00 | 99.50 ± 0.00 | 81.00 ± 1.41 |" in markdown(results)
    assert r"van Noord et al. & paper & - & - & 87.58 $\pm$ 0.19 & - & - & 88.53 $\pm$ 0.26 \\" in latex(results)


def test_each_row_is_under_its_own_reading_and_ours_is_chosen_on_dev(tmp_path):
    def run(split, producing, fed_back):
        choices = [
            {"row": row, "alignment_tokens": "all", "right": right, "total": 100, "alignment_authors": right / 200}
            for row, right in (("producing", producing), ("fed-back", fed_back))
        ]
        own = {"alignment": fed_back / 100, "alignment_authors": fed_back / 200, "choices": choices}
        return {
            "method": "dot",
            "seed": 1,
            "split": split,
            "aligner": {"row": "fed-back", "alignment_tokens": "all"},
        } | own

    results = Results(tmp_path / "table1.json", "paper")
    results.add(Task("dot", 1), [run("dev", 80, 70), run("test", 50, 60)], {})
    assert results.values("dot", "test", "alignment_authors") == [30]
    assert results.values("dot", "test", "alignment_authors", our_reading=True) == [25]
    assert results.values("dot", "dev", "alignment", our_reading=True) == [80]


def test_results_taken_only_under_our_reading_never_stand_as_the_papers(tmp_path):
    """As the first release wrote them: the run's own figures are those of the best choice, and only dev has choices."""
    word = {"method": "combined", "row": "producing", "alignment_tokens": "word"}
    choices = [
        word | {"right": 3, "total": 4},
        word | {"row": "fed-back", "alignment_tokens": "all", "right": 1, "total": 4},
    ]
    test = {
        "method": "combined",
        "seed": 1,
        "split": "test",
        "f1": 0.8,
        "alignment": 0.75,
        "alignment_correct_drs": None,
        "alignment_authors_correct_drs": None,
        "alignment_authors": 0.5,
        "aligner": word,
    }
    path = tmp_path / "table1.json"
    path.write_text(
        json.dumps({"budget": "cpu", "runs": [test | {"split": "dev", "choices": choices}, test], "settings": {}})
    )
    table = markdown(Results(path))
    papers_row = "| Combined (bilinear) | 1 run | - | - | 80.00 | - | - | 80.00 |"
    assert f"{papers_row}\n|  | our reading | 50.00 | - | 80.00 | 50.00 |" in table
    assert "| Combined (bilinear) | 1 run | 25.00 | - | - | - |\n|  | our reading | 75.00 | - | 75.00 |" in table


def test_only_table_only_shows_the_published_results(root, tmp_path, monkeypatch):
    for name in ("configs", "data"):
        (tmp_path / name).symlink_to(root / name)
    monkeypatch.chdir(tmp_path)
    shown = CliRunner().invoke(command, ["--table-only", "--format=json"])
    assert shown.stdout == (root / "data/results/table1.json").read_text() and "Nothing was run" in shown.stderr
    for arguments in (["--budget=smoke"], ["--runs=none"], ["--results=none.json"]):
        assert CliRunner().invoke(command, ["--table-only", *arguments]).exit_code == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == ["configs", "data"]


@pytest.mark.parametrize("budget", ["paper", "cpu"])
def test_missing_data_is_refused_before_any_run(tmp_path, budget):
    result = CliRunner().invoke(
        command, [f"--budget={budget}", "--device=cpu", f"--data={tmp_path}", f"--runs={tmp_path}/runs"]
    )
    assert result.exit_code == 1 and "drsalign download 3.0.0" in result.stderr
    assert not list(tmp_path.iterdir())


def test_silver_holds_only_new_texts_and_all_of_them_for_the_papers_budget(root, tmp_path):
    known = (root / "data/sample/train.txt.raw").read_text(encoding="utf-8").splitlines()[0]
    (tmp_path / "unlabelled").mkdir()
    (tmp_path / "unlabelled/silver.raw").write_text(f"{known.upper()}!\n\nOwls hoot.\nOwls hoot.\n{'so ' * 11}\n")
    assert choose_texts(Plan("smoke", tmp_path, data=tmp_path)) == ["Owls hoot."]
    (tmp_path / "3.0.0/en/gold").mkdir(parents=True)
    for split, suffix in product(("train", *SPLITS), (".txt", ".txt.raw")):
        (tmp_path / f"3.0.0/en/gold/{split}{suffix}").symlink_to(root / f"data/sample/train{suffix}")
    assert choose_texts(Plan("paper", tmp_path, data=tmp_path)) == ["Owls hoot.", "Owls hoot.", "so " * 11]
