import pytest
import torch

from drsalign.errors import InputError, ModelError
from drsalign.seq2seq.alignment import Aligner
from drsalign.seq2seq.embeddings import start_from_glove
from drsalign.seq2seq.encoder import FrozenEncoder
from drsalign.seq2seq.network import Network, Shape
from drsalign.seq2seq.parser import Parser

TOKENS = ["@@PADDING@@", "@@UNKNOWN@@", "cat", "dog"]


@pytest.fixture
def parser(tiny_encoder):
    torch.manual_seed(0)
    network = Network(64, len(TOKENS), Shape(embedding_size=2, hidden_size=4))
    network.output.head.bias.data[0] = -100
    return Parser(FrozenEncoder(tiny_encoder), network.eval(), TOKENS, "3.0.0", beam_size=2, max_steps=5)


def test_every_text_gets_a_result_that_says_what_befell_it(parser):
    texts = ["Tom ran.", "", "...", "Sue\u200b sat."]
    documents = [decoding.document(Aligner()) for decoding in parser.decode(texts)]
    assert [document.text for document in documents] == texts
    assert ["no words" in document.notes[0] for document in documents] == [False, True, True, False]
    assert "did not stop by itself" in documents[0].notes[0]


@pytest.mark.parametrize(("text", "cause"), [("so " * 126, "over 125 words"), (("zq" * 9 + " ") * 40, "word pieces")])
def test_a_text_too_long_is_refused(parser, text, cause):
    with pytest.raises(InputError, match=cause):
        parser.decode([text])


def test_the_encoder_runs_once_on_a_remembered_text_and_keeps_no_other(parser):
    batches = []
    parser.encoder.model.register_forward_hook(lambda _, inputs, __: batches.append(len(inputs[0])))
    first = parser.sources(["A cat.", "The dog ran.", "A cat."], remember=True)
    again = parser.sources(["The dog ran.", "New."])
    parser.sources(["New."])
    assert batches == [2, 1, 1]
    assert [len(source) for source in first] == [5, 6, 5] and again[0] is first[1]


def test_stored_vectors_serve_another_process_and_are_added_to(tiny_encoder, tmp_path):
    cat, dog, cpu, path = ("A", "cat"), ("The", "dog", "ran"), torch.device("cpu"), tmp_path / "vectors"
    first, second = FrozenEncoder(tiny_encoder), FrozenEncoder(tiny_encoder)
    first.remember_in(path, [cat], cpu, torch.float32)
    batches = []
    second.model.register_forward_hook(lambda _, inputs, __: batches.append(len(inputs[0])))
    second.remember_in(path, [cat, dog], cpu, torch.float32)
    torch.testing.assert_close(second([cat, dog], cpu), first([cat, dog], cpu))
    assert batches == [1] and set(torch.load(path, weights_only=True)) == {cat, dog}


def test_a_missing_encoder_is_named(tmp_path):
    with pytest.raises(ModelError, match=tmp_path.name):
        FrozenEncoder(str(tmp_path))


def test_glove_sets_the_tokens_that_it_has(parser, tmp_path):
    path, before = tmp_path / "glove.txt", parser.network.embedding.detach().clone()
    path.write_text("cat 0.5 -1\n\ncat food 1 1\nbird 2 2\n")
    start_from_glove(parser.network, TOKENS, path)
    before[2] = torch.tensor([0.5, -1])
    assert torch.equal(parser.network.embedding, before)
    path.write_text("dog 1 2 3\n")
    with pytest.raises(InputError, match=r"glove\.txt:1: the vector has 3 numbers"):
        start_from_glove(parser.network, TOKENS, path)
