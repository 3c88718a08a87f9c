import json
import shutil

import pytest
from safetensors.torch import load_file, save_file

import drsalign
from drsalign import ModelError
from drsalign.loading import MODELS, SHIPPED


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED / "en-small", tmp_path / "model")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda description: description.update(format_version=2), "format version 2"),
        (lambda description: description["settings"].update(colour="red"), "colour"),
        (lambda description: description["inventory"]["stock"].pop(), "size mismatch"),
    ],
)
def test_a_changed_description_is_refused(folder, change, message):
    description = json.loads((folder / "model.json").read_text(encoding="utf-8"))
    change(description)
    (folder / "model.json").write_text(json.dumps(description))
    with pytest.raises(ModelError, match=message):
        drsalign.load(folder)


def test_a_missing_weight_is_refused(folder):
    weights = {name: x.clone() for name, x in load_file(folder / "weights.safetensors").items() if name != "edge.bias"}
    save_file(weights, folder / "weights.safetensors")
    with pytest.raises(ModelError, match=r"edge\.bias"):
        drsalign.load(folder)


def test_truncated_weights_are_refused(folder):
    (folder / "weights.safetensors").write_bytes((folder / "weights.safetensors").read_bytes()[:100_000])
    with pytest.raises(ModelError, match="not a whole model"):
        drsalign.load(folder)


@pytest.mark.parametrize("model", MODELS)
def test_shipped_models_are_small_and_pin_their_encoder(model):
    assert sum(file.stat().st_size for file in (SHIPPED / model).iterdir()) < 25e6
    assert len(json.loads((SHIPPED / model / "model.json").read_text(encoding="utf-8"))["settings"]["revision"]) == 40
