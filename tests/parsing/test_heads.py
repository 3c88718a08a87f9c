from pathlib import Path

import pytest
import torch

import drsalign
from drsalign.drs.referee import faults
from drsalign.errors import InputError, ModelError
from drsalign.parsing import exporting, storage, torch_backend
from drsalign.parsing.network import HEAD_TYPES

WIDTH = 16


@pytest.fixture
def headed(released, tmp_path, monkeypatch):
    """The tiny released model with untrained heads, and those heads. The shipped models have the graphs to test."""
    monkeypatch.setattr(exporting, "add_graphs", lambda folder: None)
    torch.manual_seed(0)
    encoded = torch_backend.network_of(storage.read(Path("format1"))).encoder.width
    heads = {name: kind(encoded, WIDTH) for name, kind in HEAD_TYPES.items()}
    exporting.export_with_heads(Path("format1"), heads, tmp_path / "headed")
    return tmp_path / "headed", heads


def test_heads_are_added_without_changing_the_other_weights(headed):
    folder, heads = headed
    assert (folder / storage.WEIGHTS).read_bytes() == Path("format1", storage.WEIGHTS).read_bytes()
    network = torch_backend.network_of(storage.read(folder))
    for name, head in heads.items():
        torch.testing.assert_close(network.heads[name].state_dict(), head.state_dict(), atol=0.03, rtol=0.05)
    [document] = drsalign.load(folder).parse(["Ann saw the owl. It flew to Oslo."])
    assert document.clauses
    assert faults(document) == []


def test_one_head_is_replaced_and_the_other_kept(headed, tmp_path):
    folder, heads = headed
    fresh = HEAD_TYPES["syntax"](heads["syntax"].word[1].in_features, 2 * WIDTH)
    exporting.export_with_heads(folder, {"syntax": fresh}, tmp_path / "again")
    before, after = storage.read(folder), storage.read(tmp_path / "again")
    assert after.settings.heads == {"syntax": 2 * WIDTH, "coreference": WIDTH}
    assert [part for part in before.checksums if before.checksums[part] != after.checksums[part]] == ["syntax"]
    with pytest.raises(InputError, match="already exists"):
        exporting.export_with_heads(folder, {"syntax": fresh}, folder)


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:-1] + b"?")])
def test_a_missing_or_damaged_head_is_refused(headed, damage):
    damage(headed[0] / "syntax.safetensors")
    with pytest.raises(ModelError, match="not a whole model"):
        drsalign.load(headed[0])


def test_training_cannot_move_the_states_that_heads_read(headed):
    network = torch_backend.network_of(storage.read(headed[0]))
    trained = {name.partition(".")[0] for name, weight in network.named_parameters() if weight.requires_grad}
    assert trained.isdisjoint({"encoder", "norm", "heads"})
    assert {"choice", "edge", "graph_layers"} <= trained
