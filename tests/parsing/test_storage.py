import errno
import io
import json
import shutil
import sys
import tarfile
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from safetensors.numpy import load_file, save_file

import drsalign
from drsalign import DrsalignError, ModelError, formats, lexicon
from drsalign.cli import main
from drsalign.lexicon import glosses, wordnet
from drsalign.loading import MODELS, SHIPPED
from drsalign.parsing import graphs, storage
from drsalign.parsing.exporting import export
from drsalign.parsing.graphs import read_graphs
from drsalign.parsing.onnx_backend import OnnxBackend
from drsalign.parsing.quantisation import quantised, restored
from drsalign.parsing.torch_backend import TorchBackend, network_of


@pytest.fixture
def old(released, tmp_path):
    return shutil.copytree(released / "format1", tmp_path / "old")


@pytest.fixture
def new(exported, released, tmp_path):
    return shutil.copytree(exported, tmp_path / "new")


@pytest.fixture(params=["old", "new"])
def folder(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def quick_derivation(exported, monkeypatch):
    """Deriving takes most of a minute, and the graphs of this network are at hand."""
    derived = read_graphs(storage.read(exported))
    monkeypatch.setattr("drsalign.parsing.exporting.derive", lambda network, release: derived)


def export_again(old, folder):
    model = storage.read(old)
    export(network_of(model), model.release, folder)


def manifest_of(folder):
    return json.loads((folder / "model.json").read_text(encoding="utf-8"))


def assert_parses_as_released(model):
    def aligned(documents):
        return [[(clause, clause.spans) for clause in document.clauses] for document in documents]

    expected = list(formats.read("parses.json"))
    assert aligned(drsalign.load(model, "cpu").parse(document.text for document in expected)) == aligned(expected)


def test_both_formats_parse_as_the_released_code_did(folder):
    assert_parses_as_released(folder)


def test_format_2_without_graphs_parses_with_torch(new):
    (new / "graphs.zip").unlink()
    assert isinstance(drsalign.load(new, "cpu").backend, TorchBackend)
    assert_parses_as_released(new)


def test_an_old_folder_is_brought_up_to_date_and_then_needs_no_torch(old, quick_derivation, monkeypatch):
    before = {file: file.read_bytes() for file in old.iterdir()}
    with monkeypatch.context() as patch, pytest.raises(ModelError, match=f"run `drsalign export {old}` once"):
        patch.setitem(sys.modules, "torch", None)
        drsalign.load(old)
    assert CliRunner().invoke(main, ["export", str(old)]).exit_code == 0
    assert {file: file.read_bytes() for file in before} == before
    monkeypatch.setitem(sys.modules, "torch", None)
    assert_parses_as_released(old)


@pytest.mark.parametrize(
    ("arguments", "message"), [(["format1", "elsewhere"], "Name no second"), (["model.tar.gz"], "Name the FOLDER")]
)
def test_export_takes_an_archive_with_a_folder_or_a_folder_alone(released, arguments, message):
    assert message in CliRunner().invoke(main, ["export", *arguments]).output


def test_graphs_of_another_model_or_version_are_not_used(old, new, monkeypatch):
    assert isinstance(drsalign.load(new, "cpu").backend, OnnxBackend)
    shutil.copy(new / "graphs.zip", old)
    assert isinstance(drsalign.load(old, "cpu").backend, TorchBackend)
    monkeypatch.setattr(graphs, "VERSION", graphs.VERSION + 1)
    assert isinstance(drsalign.load(new, "cpu").backend, TorchBackend)


def test_graphs_name_no_path_of_the_machine_that_made_them(exported, root):
    for folder in (exported, *(SHIPPED / model for model in MODELS)):
        for graph in read_graphs(storage.read(folder)).stages.values():
            assert b".py" not in graph and bytes(root) not in graph


def test_the_encoder_can_be_moved_to_another_folder(new, tmp_path):
    manifest = manifest_of(new)
    manifest["settings"]["encoder"] = str(shutil.copytree("encoder", tmp_path / "moved"))
    (new / "model.json").write_text(json.dumps(manifest))
    assert isinstance(drsalign.load(new, "cpu").backend, OnnxBackend)
    assert_parses_as_released(new)


@pytest.mark.parametrize("filling", [b"", b"\0"], ids=["cut off", "zeroed"])
def test_damaged_graphs_are_refused(new, filling):
    contents = (new / "graphs.zip").read_bytes()
    middle = len(contents) // 2
    (new / "graphs.zip").write_bytes(contents[:middle] + filling * 100 + contents[middle + 100 :])
    with pytest.raises(ModelError, match="not a whole model"):
        drsalign.load(new, "cpu")


def test_a_released_archive_opens_and_exports_as_format_2(released, quick_derivation, tmp_path, monkeypatch):
    pytest.importorskip("allennlp")
    # As in Python 3.11.2, whose tarfile has no filters.
    monkeypatch.setattr(tarfile.TarFile, "extractall", lambda self, path=".", members=None: None)
    assert_parses_as_released("model.tar.gz")
    assert CliRunner().invoke(main, ["export", "model.tar.gz", str(tmp_path / "model")]).exit_code == 0
    assert manifest_of(tmp_path / "model")["format_version"] == 2
    assert_parses_as_released(tmp_path / "model")


@pytest.mark.parametrize(("name", "kind"), [("../outside", tarfile.REGTYPE), ("link", tarfile.SYMTYPE)])
def test_an_archive_may_hold_only_plain_files_inside_itself(tmp_path, monkeypatch, name, kind):
    pytest.importorskip("allennlp")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    member = tarfile.TarInfo(name)
    member.type = kind
    with tarfile.open(tmp_path / "model.tar.gz", "w:gz") as archive:
        archive.addfile(member, io.BytesIO())
    with pytest.raises(ModelError, match="not a plain file inside"):
        drsalign.load(tmp_path / "model.tar.gz")
    assert not (tmp_path / "outside").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda manifest: manifest.update(format_version=3), "format version 3"),
        (lambda manifest: manifest.update(language="de"), "language 'de', but this drsalign has 'en'"),
        (lambda manifest: manifest.update(word_splitter_version=0), "word splitter version 0"),
        (lambda manifest: manifest.update(lexicon_version=0), "lexicon version 0"),
        (lambda manifest: manifest.pop("sha256"), "not a whole model"),
        (lambda manifest: manifest["settings"].update(colour="red"), "colour"),
        (lambda manifest: manifest["settings"].update(width=32), "size mismatch"),
        (lambda manifest: manifest["inventory"]["stock"].reverse(), "checksum of its inventory"),
    ],
)
def test_a_changed_manifest_is_refused(new, change, message):
    manifest = manifest_of(new)
    change(manifest)
    (new / "model.json").write_text(json.dumps(manifest))
    with pytest.raises(ModelError, match=message):
        drsalign.load(new)


def test_format_1_is_refused_once_the_word_splitter_has_changed(old, monkeypatch):
    monkeypatch.setitem(storage.DEPENDENCIES, "word_splitter_version", 2)
    with pytest.raises(ModelError, match="word splitter version 1"):
        drsalign.load(old)


def test_a_missing_weight_is_refused(old):
    weights = {name: x for name, x in load_file(old / "weights.safetensors").items() if name != "edge.bias"}
    save_file(weights, old / "weights.safetensors")
    with pytest.raises(ModelError, match=r"edge\.bias"):
        drsalign.load(old)


@pytest.mark.parametrize("filling", [b"", b"\0"], ids=["cut off", "zeroed"])
def test_half_the_weights_are_refused(folder, filling):
    weights = (folder / "weights.safetensors").read_bytes()
    half = len(weights) // 2
    (folder / "weights.safetensors").write_bytes(weights[:-half] + filling * half)
    with pytest.raises(ModelError, match="not a whole model"):
        drsalign.load(folder)


@pytest.mark.parametrize("error", [MemoryError(), RuntimeError("DefaultCPUAllocator: can't allocate memory")])
@pytest.mark.parametrize("step", ["pretrained.read_tensor", "storage.read_tensors", "network.Network.words"])
def test_too_little_memory_is_not_blamed_on_the_model(old, monkeypatch, step, error):
    def fail(*args, **kwargs):
        raise error

    monkeypatch.setattr(f"drsalign.parsing.{step}", fail)
    with pytest.raises(DrsalignError, match=r"^There is too little memory"):
        list(drsalign.load(old).parse(["Tom ran."]))


def test_a_full_disk_leaves_no_half_export(old, tmp_path, monkeypatch):
    def full(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(DrsalignError, match="disk is full"):
        export_again(old, tmp_path / "new")
    assert list(tmp_path.iterdir()) == [old]


def test_an_empty_folder_is_filled_where_nothing_can_be_renamed_onto_one(old, quick_derivation, tmp_path, monkeypatch):
    rename = Path.rename

    def as_on_windows(path, target):
        if target.is_dir():
            raise PermissionError(errno.EACCES, "Access is denied")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", as_on_windows)
    monkeypatch.setattr(Path, "replace", as_on_windows)
    (tmp_path / "empty").mkdir()
    export_again(old, tmp_path / "empty")
    assert_parses_as_released(tmp_path / "empty")


def test_quantising_keeps_each_row_close_whatever_its_size():
    matrix = np.random.default_rng(0).standard_normal((2, 4, 256), np.float32)
    matrix *= np.array([0, 1e-9, 1, 1e6], np.float32)[:, None]
    matrix[1, 2, 0] = 12
    stored = quantised({"matrix": matrix})
    errors = np.linalg.norm(restored(stored)["matrix"] - matrix, axis=-1)
    assert (errors <= 0.03 * np.linalg.norm(matrix, axis=-1)).all()
    assert sum(tensor.nbytes for tensor in stored.values()) < matrix.size


@pytest.mark.parametrize("model", MODELS)
def test_shipped_models_are_small_and_pin_their_encoder(model):
    assert sum(file.stat().st_size for file in (SHIPPED / model).iterdir()) < 11e6
    assert len(manifest_of(SHIPPED / model)["settings"]["revision"]) == 40


def test_the_lexicon_changes_only_with_its_version():
    checksum = sha256(wordnet.TABLE.read_bytes() + glosses.TABLE.read_bytes()).hexdigest()
    assert (lexicon.VERSION, checksum[:16]) == (1, "09d80cbc89891b64")


@pytest.mark.parametrize("width", [32, 48, 768])
def test_weights_that_were_stored_are_not_rounded_again(width):
    matrix = np.random.default_rng(0).standard_t(3, (500, width)).astype(np.float32)
    once = restored(quantised({"matrix": matrix}))
    np.testing.assert_array_equal(restored(quantised(once))["matrix"], once["matrix"])
