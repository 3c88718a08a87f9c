import errno
import shutil

import pytest
import torch
from transformers import AutoModel

from drsalign import DrsalignError, ModelError
from drsalign.parsing import pretrained
from drsalign.parsing.encoder import Encoder, fastest_dtype
from drsalign.parsing.pretrained import Pretrained
from drsalign.text.words import Words


@pytest.mark.parametrize("name", ["sentence-transformers/all-MiniLM-L6-v2", "FacebookAI/roberta-base"])
@torch.no_grad()
def test_it_computes_what_transformers_does(name):
    source = Pretrained(name)
    pieces = torch.tensor([source.pieces(Words.of("Zoë doesn't like unpronounceable words."))[0]])
    encoder = Encoder(source, layers=2, rank=2).eval()
    encoder.mix[0] = -100
    expected = AutoModel.from_pretrained(name, num_hidden_layers=2)(pieces).last_hidden_state
    padded = torch.cat([pieces, pieces[:, :3]], 1)
    mask = torch.arange(padded.shape[1])[None] < pieces.shape[1]
    assert torch.allclose(encoder(padded, mask)[:, :-3], expected, atol=1e-4)


@torch.no_grad()
def test_absorbing_adapters_changes_nothing():
    encoder = Encoder(Pretrained("sentence-transformers/all-MiniLM-L6-v2"), layers=2, rank=2).eval()
    pieces, mask = torch.tensor([[101, 2000, 3000, 102]]), torch.ones(1, 4, dtype=torch.bool)
    plain = encoder(pieces, mask)
    for up in encoder.up.values():
        up.normal_(std=0.1)
    adapted = encoder(pieces, mask)
    encoder.absorb_adapters()
    assert torch.allclose(encoder(pieces, mask), adapted, atol=1e-4)
    assert not torch.allclose(adapted, plain, atol=1e-2)


def test_with_no_network_the_error_says_what_to_fetch(monkeypatch):
    def offline(*args, **kwargs):
        raise ConnectionError

    monkeypatch.setattr(pretrained, "hf_hub_download", offline)
    with pytest.raises(ModelError, match=r"hf download some/encoder config\.json .* --revision abc"):
        Pretrained("some/encoder", "abc").config()


def failing(error):
    def fail(*args, **kwargs):
        raise error

    return fail


def test_a_cached_encoder_is_not_asked_of_the_hub(monkeypatch):
    source = Pretrained("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
    paths = [source.file(name) for name in pretrained.FILES]
    monkeypatch.setattr(pretrained, "hf_hub_download", failing(ConnectionError()))
    assert [source.file(name) for name in pretrained.FILES] == paths


def test_a_full_disk_is_not_blamed_on_the_network(monkeypatch):
    monkeypatch.setattr(pretrained, "hf_hub_download", failing(OSError(errno.ENOSPC, "No space left on device")))
    with pytest.raises(DrsalignError, match="disk is full") as caught:
        Pretrained("some/encoder").config()
    assert "network" not in str(caught.value)


@pytest.mark.parametrize("name", pretrained.FILES)
def test_a_cut_off_file_in_the_cache_is_named_with_the_remedy(released, tmp_path, monkeypatch, name):
    commit = "0" * 40
    snapshot = shutil.copytree(released / "encoder", tmp_path / "models--tiny--encoder/snapshots" / commit)
    (snapshot / name).write_bytes((snapshot / name).read_bytes()[:300])
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(pretrained, "hf_hub_download", failing(ConnectionError()))
    pretrained._tokenizer.cache_clear()
    source = Pretrained("tiny/encoder", commit)
    with pytest.raises(ModelError, match=f"{name} cannot be read.*hf download tiny/encoder {name} .*--force-download"):
        Encoder(source, layers=1, rank=2)
        source.pieces(Words.of("Tom ran."))


@pytest.mark.parametrize(("has_it", "dtype"), [(True, torch.bfloat16), (False, torch.float32), (None, torch.float32)])
def test_bfloat16_is_used_only_where_torch_says_that_the_processor_has_it(monkeypatch, has_it, dtype):
    monkeypatch.delattr(torch.cpu, "_is_avx512_bf16_supported", raising=False)
    monkeypatch.delattr(torch.cpu, "get_capabilities", raising=False)
    if has_it is not None:
        monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": has_it}, raising=False)
    assert fastest_dtype(torch.device("cpu")) == dtype
