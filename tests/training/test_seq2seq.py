"""The paper's parser through AllenNLP's own commands, on the sample."""

import json
import os
import sys
import tarfile

import pytest
import torch

pytest.importorskip("allennlp")

from allennlp.training import TrainerCallback

from drsalign.errors import InputError, ModelError
from drsalign.experiments.attention import attention_panel
from drsalign.formats import read
from drsalign.scoring import evaluate
from drsalign.training.archives import archived_weights, open_archive
from drsalign.training.data.reader import DrsReader
from drsalign.training.runs import configure, train
from drsalign.training.seq2seq import TokenTargets
from tests.training.conftest import allennlp

SAMPLE = "data/sample/train.txt"


@pytest.fixture(scope="module")
def archive(at_the_top, tiny_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    overrides = {"model.encoder": tiny_encoder, "trainer.cuda_device": -1}
    allennlp("train", "configs/sample.jsonnet", "-s", folder, "-o", json.dumps(overrides))
    return folder / "model.tar.gz"


@pytest.fixture
def brief(tiny_encoder):
    """A configuration of three short epochs."""
    config = configure("configs/sample.jsonnet")
    config["model"] |= {"encoder": tiny_encoder, "max_steps": 8}
    config["trainer"] |= {"num_epochs": 3, "cuda_device": -1}
    config["data_loader"]["batches_per_epoch"] = 2
    return config


def test_a_tiny_model_learns_the_sample_by_heart_alignments_included(archive):
    gold = list(read(SAMPLE))
    score = evaluate(open_archive(archive).parse(document.text for document in gold), gold)
    assert score.clauses.f1 > 0.97 and score.alignment.ratio > 0.99


def test_an_archive_parses_lazily_and_holds_no_encoder(archive):
    def texts():
        yield from ["A cat.", *[""] * 600]
        raise AssertionError("read too far")

    assert next(open_archive(archive).parse(texts())).clauses
    assert {name.split(".")[0] for name in archived_weights(archive)} == {"network"}


def test_evaluate_and_predict(archive, tmp_path):
    allennlp("evaluate", archive, SAMPLE, "--output-file", tmp_path / "metrics.json")
    metrics, trained = (json.loads((folder / "metrics.json").read_text()) for folder in (tmp_path, archive.parent))
    assert metrics["f1"] == trained["best_validation_f1"] > 0.97

    texts = ["The owl slept.", ""]  # The first is the docs' example, which the sample lacks.
    (tmp_path / "in").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    allennlp("predict", archive, tmp_path / "in", "--output-file", tmp_path / "out", "--silent", "--batch-size", 2)
    assert list(read(tmp_path / "out")) == list(open_archive(archive).parse(texts))
    assert next(read(tmp_path / "out")).clauses


def test_fine_tuning_starts_from_the_archive_and_then_needs_it_no_more(archive, brief, tmp_path):
    start = tmp_path / "start.tar.gz"
    start.write_bytes(archive.read_bytes())
    config = configure("configs/finetune.jsonnet", MODEL="combined", ARCHIVE=str(start), SEED="2")
    config["model"] |= {key: brief["model"][key] for key in ("encoder", "network")}
    config["vocabulary"]["directory"] = str(archive.with_name("vocabulary"))
    config |= {"train_data_path": SAMPLE, "validation_data_path": None}
    config["trainer"] |= {"num_epochs": 1, "cuda_device": -1}
    tuned = train(config, tmp_path / "run")
    start.unlink()
    change = open_archive(tuned).model.network.recurrent - archived_weights(archive)["network.recurrent"]
    assert 0 < change.abs().max() < 0.01


@TrainerCallback.register("test_crash")
class Crash(TrainerCallback):
    at = None

    def on_epoch(self, trainer, metrics, epoch, **_):
        if epoch == self.at:
            raise KeyboardInterrupt


def test_an_interrupted_run_recovers_past_a_half_written_checkpoint(brief, tmp_path, monkeypatch):
    brief["trainer"]["callbacks"] = [{"type": "test_crash"}]
    monkeypatch.setattr(Crash, "at", 2)
    with pytest.raises(KeyboardInterrupt):
        train(brief, tmp_path)
    os.truncate(tmp_path / "training_state_e2_b0.th", 1000)
    for epoch in (0, 1):
        (tmp_path / f"metrics_epoch_{epoch}.json").unlink()
    monkeypatch.setattr(Crash, "at", None)
    written = train(brief, tmp_path).stat().st_mtime_ns
    assert sorted(path.stem[-1] for path in tmp_path.glob("metrics_epoch_*")) == ["1", "2"]
    assert train(brief, tmp_path).stat().st_mtime_ns == written
    with pytest.raises(InputError, match="other settings"):
        train(brief | {"random_seed": 9}, tmp_path)


def test_two_processes_train_together_and_score_all_of_dev(brief, tmp_path, monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo0" if sys.platform == "darwin" else "lo")
    del brief["trainer"]["cuda_device"]
    brief["trainer"]["num_epochs"] = 1
    brief["data_loader"]["batches_per_epoch"] = 30
    brief["model"]["max_steps"] = 60
    archive = train(brief | {"distributed": {"cuda_devices": [-1, -1]}}, tmp_path)
    gold = list(read(SAMPLE))
    score = evaluate(open_archive(archive).parse(document.text for document in gold), gold)
    assert json.loads((tmp_path / "metrics.json").read_text())["validation_f1"] == score.clauses.f1 > 0


def test_the_heat_map_shows_the_alignments_that_parsing_gives(archive):
    text = next(read(SAMPLE)).text
    panel, [document] = attention_panel(archive, text), open_archive(archive).parse([text])
    assert panel.weights.shape == (len(document.clauses), len(panel.words))
    assert [[panel.words[column]] for column in panel.chosen] == list(map(document.words, document.clauses))


def test_the_reader_joins_files_up_to_a_limit_and_names_what_it_cannot_use(tmp_path):
    total = len(list(read(SAMPLE)))
    assert len(list(DrsReader(TokenTargets(), max_instances=total + 3).read([SAMPLE, SAMPLE]))) == total + 3
    with pytest.raises(InputError, match=r"drsalign download 4\.0\.0"):
        list(DrsReader(TokenTargets(), "4.0.0").read([SAMPLE, tmp_path / "none.txt"]))
    path = tmp_path / "odd.txt"
    path.write_text('b1 REF x1 % A [0...1]\n\nb1 cat "n.01" x1 % cat [0...3]\n')
    with pytest.raises(InputError, match=r"odd\.txt:3: x1 has no REF"):
        list(DrsReader(TokenTargets()).read(path))
    assert len(list(DrsReader(TokenTargets(), skip_unusable=True).read(path))) == 1


def test_weights_that_hold_other_objects_or_a_file_that_is_no_archive_are_refused(tmp_path):
    torch.save({"network": tmp_path}, tmp_path / "weights.th")
    with tarfile.open(tmp_path / "model.tar.gz", "w:gz") as file:
        file.add(tmp_path / "weights.th", "weights.th")
    with pytest.raises(ModelError, match="more than tensors"):
        archived_weights(tmp_path / "model.tar.gz")
    with pytest.raises(ModelError, match="not a usable archive"):
        open_archive(SAMPLE)


@pytest.mark.parametrize("name", ["dot", "bilinear", "combined"])
def test_the_papers_budget_runs_the_provided_configs(name):
    provided = configure(f"configs/{name}.jsonnet")
    ours = configure("configs/table1.jsonnet", BUDGET="paper", MODEL=name, SEED="0", ARCHIVE="")
    assert ours["trainer"].items() >= provided["trainer"].items()
    assert ours | {"trainer": None} == provided | {"trainer": None}
