"""The anchored parser through AllenNLP's own commands, on the sample."""

import json
import os
import subprocess
import sys
from itertools import islice

import pytest
from click.testing import CliRunner

pytest.importorskip("allennlp")

import drsalign
from drsalign.cli import main
from drsalign.scoring import evaluate
from drsalign.training.data.anchored import AnchoredTargets, MixtureReader
from drsalign.training.runs import configure
from tests.training.conftest import allennlp

SAMPLE, CONFIG = "data/sample/train.txt", "configs/anchored-sample.jsonnet"


@pytest.fixture(scope="module")
def archive(at_the_top, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    allennlp("train", CONFIG, "-s", folder)
    return folder / "model.tar.gz"


def test_it_learns_the_sample_and_its_export_parses_alike(archive, sample, tmp_path):
    texts = [document.text for document in sample]
    parsed = list(drsalign.load(archive).parse(texts))
    score = evaluate(parsed, sample)
    assert score.clauses.f1 > 0.97
    assert score.alignment.ratio > 0.98

    export = ["export", str(archive), str(tmp_path / "model")]
    assert CliRunner().invoke(main, export).exit_code == 0
    assert evaluate(list(drsalign.load(tmp_path / "model").parse(texts)), parsed).clauses.f1 > 0.99
    assert "already exists" in CliRunner().invoke(main, export).output


def test_allennlp_evaluates_it(archive, tmp_path):
    allennlp("evaluate", archive, SAMPLE, "--output-file", tmp_path / "metrics.json")
    assert json.loads((tmp_path / "metrics.json").read_text())["f1"] > 0.97


@pytest.mark.parametrize("release", ["2.2.0", "4.0.0"])
def test_another_release_needs_only_its_path_and_name(shared, tmp_path, release):
    path = str(shared / f"pmb/{release}/en/gold/dev.txt")
    changes = {"train_data_path": path, "validation_data_path": path, "model.release": release, "trainer.num_epochs": 1}
    for reader in ("dataset_reader", "validation_dataset_reader"):
        changes |= {f"{reader}.release": release, f"{reader}.max_instances": 40}
    allennlp("train", CONFIG, "-s", tmp_path, "-o", json.dumps(changes | {"data_loader.batches_per_epoch": 120}))
    metrics = json.loads((tmp_path / "metrics.json").read_text())
    assert metrics["validation_f1"] > 0.5
    assert metrics["validation_ill_formed"] == 0


def test_two_processes_train_together(tmp_path):
    changes = {"distributed": {"cuda_devices": [-1, -1]}, "data_loader.batches_per_epoch": 5, "trainer.num_epochs": 1}
    command = [sys.executable, "-m", "allennlp", "train", CONFIG, "-s", tmp_path, "-o", json.dumps(changes)]
    subprocess.run(command, check=True, env=os.environ | {"GLOO_SOCKET_IFNAME": "lo"}, timeout=300)
    assert next(drsalign.load(tmp_path / "model.tar.gz").parse(["The owl slept."])).clauses


def reader(**settings):
    return MixtureReader(targets=AnchoredTargets("sentence-transformers/all-MiniLM-L6-v2"), **settings)


def test_held_out_texts_are_left_out_however_they_are_typed(sample, tmp_path):
    (tmp_path / "dev.json").write_text(json.dumps({"text": sample[0].text.upper().rstrip("."), "clauses": []}))
    mixture = reader(repeats=2, silver=[SAMPLE], side={"other": [SAMPLE]}, held_out=[str(tmp_path / "dev.json")])
    texts = [instance["documents"].metadata.text.lower().rstrip(".") for instance in mixture.read(SAMPLE)]
    assert len(texts) == 4 * (len(sample) - 1)
    assert sample[0].text.lower().rstrip(".") not in texts


def test_composed_sentences_and_sense_examples_are_added(sample):
    instances = list(islice(reader(composed=5, senses=True).read(SAMPLE), len(sample) + 10))[len(sample) :]
    assert [instance["graphs"].tables.whole for instance in instances] == [True] * 5 + [False] * 5
    assert all(len(instance["documents"].metadata.text.split()) >= 10 for instance in instances[:5])


def test_unaligned_data_is_refused_with_the_remedy(tmp_path):
    (tmp_path / "bare.txt").write_text('%%% text: "Rain."\nb1 REF x1\nb1 rain "n.01" x1\n')
    with pytest.raises(drsalign.InputError, match=r"bare\.txt:1: .*drsalign align"):
        list(reader().read(tmp_path / "bare.txt"))


@pytest.mark.parametrize("model", ["en", "en-small", "en-sbn"])
def test_each_recipe_describes_its_shipped_model(root, model):
    shipped = json.loads((root / "drsalign/models" / model / "model.json").read_text(encoding="utf-8"))
    config = configure(f"configs/{model}.jsonnet")["model"]
    assert config["release"] == shipped["release"]
    assert config["settings"].items() <= shipped["settings"].items()
