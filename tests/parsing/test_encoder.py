import pytest
import torch
from transformers import AutoModel

from drsalign import ModelError
from drsalign.parsing import pretrained
from drsalign.parsing.encoder import Encoder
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
