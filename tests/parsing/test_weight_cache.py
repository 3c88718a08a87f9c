import errno
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

import drsalign
from drsalign.parsing import weight_cache
from drsalign.parsing.eight_bits import in_steps, prepare


@pytest.fixture
def preparations(released, monkeypatch):
    calls = []
    monkeypatch.setattr(weight_cache, "prepare", lambda *arguments: calls.append(1) or prepare(*arguments))
    return calls


def parsed(model):
    [document] = drsalign.load(model, "cpu").parse(["Tom did not see the dog."])
    return [(clause, clause.confidence) for clause in document.clauses]


def test_weights_are_prepared_once_and_others_can_read_them(exported, cache, preparations):
    assert parsed(exported) == parsed(exported)
    assert len(preparations) == 1
    [file] = cache.iterdir()
    (cache / "plain").touch()
    assert file.stat().st_mode == (cache / "plain").stat().st_mode


@pytest.mark.parametrize(
    "damage",
    [
        lambda contents: b"",
        lambda contents: contents[:-100],
        lambda contents: contents[:-100] + bytes(100),
        lambda contents: contents.replace(b"checksum", b"checksun"),
        lambda contents: contents.replace(b"edge.bias", b"edge.biaz"),
    ],
    ids=["empty", "cut off", "zeroed", "no checksum", "renamed"],
)
def test_a_damaged_file_is_made_again(exported, cache, preparations, damage):
    expected = parsed(exported)
    [file] = cache.iterdir()
    whole = file.read_bytes()
    file.write_bytes(damage(whole))
    assert parsed(exported) == expected
    assert len(preparations) == 2
    assert file.read_bytes() == whole


def test_a_cache_that_cannot_be_made_is_done_without(exported, released, cache, caplog):
    cache.touch()  # Permissions would not stop root.
    assert parsed(exported)
    assert "HF_ASSETS_CACHE" in caplog.text


def test_a_full_disk_leaves_nothing_in_the_cache(exported, released, cache, monkeypatch, caplog):
    def full(weights, path):
        path.write_bytes(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(weight_cache, "save_file", full)
    assert parsed(exported)
    assert "No space left" in caplog.text
    assert list(cache.iterdir()) == []


def test_first_runs_may_overlap(exported, released, cache, monkeypatch, caplog):
    barrier = Barrier(3, timeout=60)

    def together(weights, path):
        save_file(weights, path)
        barrier.wait()

    monkeypatch.setattr(weight_cache, "save_file", together)
    with ThreadPoolExecutor(barrier.parties) as pool:
        results = list(pool.map(parsed, [exported] * barrier.parties))
    monkeypatch.delattr(weight_cache, "prepare")
    assert results == [parsed(exported)] * barrier.parties
    assert len(list(cache.iterdir())) == 1
    assert not caplog.text


def test_a_changed_encoder_is_prepared_again(exported, preparations, tmp_path):
    model = shutil.copytree(exported, tmp_path / "model")
    encoder = shutil.copytree("encoder", tmp_path / "encoder")
    manifest = json.loads((model / "model.json").read_text())
    manifest["settings"]["encoder"] = str(encoder)
    (model / "model.json").write_text(json.dumps(manifest))
    before, file = parsed(model), encoder / "model.safetensors"
    save_file({name: -weight for name, weight in load_file(file).items()}, file)
    os.utime(file, (0, 0))
    assert parsed(model) != before


@pytest.mark.parametrize("inputs", [64, 65])
def test_no_sum_of_two_products_overflows_16_bits(inputs):
    matrix = np.random.default_rng(0).standard_normal((500, inputs), np.float32)
    matrix[0], matrix[1] = 0, 1
    counts, steps = in_steps(matrix)
    assert (np.abs(counts.T * steps[:, None] - matrix) <= 0.501 * steps[:, None]).all()
    neighbours = counts[:64].astype(int).reshape(32, 2, -1).sum(1)
    assert 255 * np.abs(neighbours).max() < 2**15
