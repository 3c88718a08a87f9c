"""Continuing a model, through AllenNLP's own command."""

import json
import shutil
from dataclasses import replace

import pytest

pytest.importorskip("allennlp")

import drsalign
from drsalign import Clause, Constant, Document, InputError, ModelError, Span
from drsalign.training.data.adaptation import AdaptationReader
from drsalign.training.data.anchored import AnchoredTargets, MixtureReader
from tests.training.conftest import allennlp

SMALL = "drsalign/models/en-small"
SHIPS = ["Aurora", "Corvus", "Galatea", "Hesper", "Kestrel", "Meridian", "Nereid", "Pallas"]


def voyage(name, role="Operand"):
    """`en-small` has neither the stock concept nor the role."""
    ship = (Span(0, len(f"MV {name}")),)
    verb = (Span(ship[0].end + 1, ship[0].end + len(" docked")),)
    clauses = (
        Clause("b1", "REF", ("x1",), spans=ship),
        Clause("b1", "tanker", ("x1",), "n.01", ship),
        Clause("b1", "Name", ("x1", Constant(f"mv~{name.lower()}")), spans=ship),
        Clause("b1", "REF", ("e1",), spans=verb),
        Clause("b1", "dock", ("e1",), "v.01", verb),
        Clause("b1", role, ("e1", "x1"), spans=verb),
    )
    return Document(f"MV {name} docked.", clauses)


def written(path, documents):
    drsalign.write(documents, path, "json")
    return str(path)


def adapt(tmp_path, monkeypatch, model, changes):
    """The archive of a run on the ships."""
    monkeypatch.setenv("MODEL", str(model))
    monkeypatch.setenv("TRAIN", written(tmp_path / "train.json", map(voyage, SHIPS[1:])))
    monkeypatch.setenv("DEV", written(tmp_path / "dev.json", [voyage(SHIPS[0])]))
    quick = {"dataset_reader.mixture.composed": 0, "trainer.num_epochs": 1}
    allennlp("train", "configs/adapt.jsonnet", "-s", tmp_path / "run", "-o", json.dumps(quick | changes))
    return tmp_path / "run/model.tar.gz"


def test_it_learns_new_labels_and_keeps_the_rest(tmp_path, monkeypatch, sample):
    changes = {"dataset_reader.least": 200, "dataset_reader.rehearsed": 120}
    # The encoder is fixed under its heads, so a new concept takes the layers above more than one epoch.
    changes |= {"data_loader.batch_sampler.max_tokens": 60, "trainer.num_epochs": 3}
    archive = adapt(tmp_path, monkeypatch, "en-small", changes)
    parser = drsalign.load(archive)
    assert {"tanker", "Operand"} <= {clause.predicate for clause in next(parser.parse(["MV Triton docked."])).clauses}
    texts = [document.text for document in sample]
    assert drsalign.evaluate(list(parser.parse(texts)), list(AdaptationReader(SMALL).parser().parse(texts))).f1 > 0.93


def test_it_starts_as_the_old_model_and_its_archive_stands_alone(tmp_path, monkeypatch, sample):
    start = shutil.copytree(SMALL, tmp_path / "start")
    changes = {"dataset_reader.least": 0, "dataset_reader.rehearsed": 0, "trainer.optimizer.lr": 0}
    archive = adapt(tmp_path, monkeypatch, start, changes | {"trainer.optimizer.parameter_groups": []})
    shutil.rmtree(start)
    texts = [document.text for document in sample]
    assert (
        drsalign.evaluate(
            list(drsalign.load(archive).parse(texts)), list(AdaptationReader(SMALL).parser().parse(texts))
        ).f1
        > 0.99
    )


def test_the_model_aligns_what_is_not(tmp_path):
    bare = replace(voyage("Juno"), clauses=tuple(clause.aligned() for clause in voyage("Juno").clauses))
    [(_, document)] = AdaptationReader(SMALL).gold([written(tmp_path / "bare.json", [bare])])
    assert [document.words(clause) for clause in document.clauses if clause.predicate == "dock"] == [["docked"]]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (voyage("Juno", "Cargo"), '"Cargo" is not a role'),
        (replace(voyage("Juno"), text=voyage("Juno").text + " Yes." * 70), "no document can be learned from"),
    ],
)
def test_documents_that_would_teach_nothing_are_refused(tmp_path, document, message):
    with pytest.raises(InputError, match=message):
        list(AdaptationReader(SMALL, rehearsed=5).read(written(tmp_path / "train.json", [document])))


def test_only_an_exported_model_is_continued():
    with pytest.raises(ModelError, match="drsalign export"):
        AdaptationReader("runs/tiny/model.tar.gz")


@pytest.mark.parametrize(
    "text",
    [
        "Tom hat gestern ein neues Auto gekauft, aber er weiß nicht, wo es jetzt steht.",
        "Ik heb gisteren een nieuwe fiets gekocht, maar hij staat niet in het huis.",
        "Non ho mai visto una cosa del genere, e non voglio vederla di nuovo.",
    ],
)
def test_another_language_is_refused(tmp_path, text):
    path = written(tmp_path / "train.json", [replace(voyage("Juno"), text=text)])
    reader = MixtureReader(targets=AnchoredTargets("sentence-transformers/all-MiniLM-L6-v2"))
    with pytest.raises(InputError, match=r"train\.json: the texts do not look English"):
        list(reader.read(path))
