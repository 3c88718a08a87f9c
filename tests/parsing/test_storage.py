import errno
import io
import json
import shutil
import tarfile
from hashlib import sha256
from pathlib import Path

import pytest
import torch
from click.testing import CliRunner
from safetensors.torch import load_file, save_file

import drsalign
from drsalign import DrsalignError, ModelError, formats, lexicon
from drsalign.cli import main
from drsalign.lexicon import glosses, wordnet
from drsalign.loading import MODELS, SHIPPED
from drsalign.parsing.quantisation import quantised, restored
from drsalign.parsing.storage import export, read_exported


@pytest.fixture
def old(released, tmp_path):
    return shutil.copytree(released / "format1", tmp_path / "old")


@pytest.fixture
def new(old, tmp_path):
    export(read_exported(old), tmp_path / "new")
    return tmp_path / "new"


@pytest.fixture(params=["old", "new"])
def folder(request):
    return request.getfixturevalue(request.param)


def manifest_of(folder):
    return json.loads((folder / "model.json").read_text(encoding="utf-8"))


def assert_parses_as_released(model):
    def aligned(documents):
        return [[(clause, clause.spans) for clause in document.clauses] for document in documents]

    expected = list(formats.read("parses.json"))
    assert aligned(drsalign.load(model, "cpu").parse(document.text for document in expected)) == aligned(expected)


def test_both_formats_parse_as_the_released_code_did(folder):
    assert_parses_as_released(folder)


def test_a_released_archive_opens_and_exports_as_format_2(released, tmp_path, monkeypatch):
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
    monkeypatch.setitem(drsalign.parsing.storage.DEPENDENCIES, "word_splitter_version", 2)
    with pytest.raises(ModelError, match="word splitter version 1"):
        drsalign.load(old)


def test_a_missing_weight_is_refused(old):
    weights = {name: x.clone() for name, x in load_file(old / "weights.safetensors").items() if name != "edge.bias"}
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
@pytest.mark.parametrize("step", ["pretrained.load_file", "storage.load", "network.Network.words"])
def test_too_little_memory_is_not_blamed_on_the_model(old, monkeypatch, step, error):
    def fail(*args):
        raise error

    monkeypatch.setattr(f"drsalign.parsing.{step}", fail)
    with pytest.raises(DrsalignError, match=r"^There is too little memory"):
        list(drsalign.load(old).parse(["Tom ran."]))


def test_a_full_disk_leaves_no_half_export(old, tmp_path, monkeypatch):
    def full(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(DrsalignError, match="disk is full"):
        export(read_exported(old), tmp_path / "new")
    assert list(tmp_path.iterdir()) == [old]


def test_an_empty_folder_is_filled_where_nothing_can_be_renamed_onto_one(old, tmp_path, monkeypatch):
    rename = Path.rename

    def as_on_windows(path, target):
        if target.is_dir():
            raise PermissionError(errno.EACCES, "Access is denied")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", as_on_windows)
    monkeypatch.setattr(Path, "replace", as_on_windows)
    (tmp_path / "empty").mkdir()
    export(read_exported(old), tmp_path / "empty")
    assert_parses_as_released(tmp_path / "empty")


def test_quantising_keeps_each_row_close_whatever_its_size():
    matrix = torch.randn(2, 4, 256, generator=torch.Generator().manual_seed(0))
    matrix *= torch.tensor([0, 1e-9, 1, 1e6])[:, None]
    matrix[1, 2, 0] = 12
    stored = quantised({"matrix": matrix})
    assert ((restored(stored)["matrix"] - matrix).norm(dim=-1) <= 0.03 * matrix.norm(dim=-1)).all()
    assert sum(tensor.nbytes for tensor in stored.values()) < matrix.numel()


@pytest.mark.parametrize("model", MODELS)
def test_shipped_models_are_small_and_pin_their_encoder(model):
    assert sum(file.stat().st_size for file in (SHIPPED / model).iterdir()) < 11e6
    assert len(manifest_of(SHIPPED / model)["settings"]["revision"]) == 40


def test_the_lexicon_changes_only_with_its_version():
    checksum = sha256(wordnet.TABLE.read_bytes() + glosses.TABLE.read_bytes()).hexdigest()
    assert (lexicon.VERSION, checksum[:16]) == (1, "7a2fdd71852e24ff")
