"""Starting values for the target tokens' vectors."""

import re
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from drsalign.errors import InputError
from drsalign.formats.files import StrPath, read_lines
from drsalign.seq2seq.encoder import FrozenEncoder
from drsalign.seq2seq.network import Network

OUTPUT_NORM = 2.0
"""The length of each row of the output layer at the start."""
SPELLING_WEIGHT = 0.5
"""An uncased encoder has one vector for `tom`, `Tom` and `"tom"`, so each kind of spelling adds its own."""
NOISE_WEIGHT = 0.2
"""Enough to tell apart tokens that have the same pieces."""

_LEXICAL = re.compile(r'"?(?![nvar]\.\d\d")[^\W_]')
_SPELLINGS = ("plain", "quoted", "capitalised", "number")


@torch.no_grad()
def start_from_encoder(network: Network, tokens: Sequence[str], encoder: FrozenEncoder) -> None:
    """Derive the embeddings and the output layer's rows from the encoder's own word vectors.

    The decoder can then learn one mapping from a source word to its token, which also serves tokens it rarely sees.
    """
    vectors = encoder.static_vectors([re.sub(r'["~_]', " ", token) for token in tokens])
    lexical = torch.tensor([bool(_LEXICAL.match(token)) for token in tokens])
    vectors = torch.where(lexical[:, None], normalize(vectors - vectors.mean(0)), 0)
    kinds = [_SPELLINGS.index(_spelling(token)) for token in tokens]
    vectors[lexical] += SPELLING_WEIGHT * normalize(torch.randn(len(_SPELLINGS), encoder.width))[kinds][lexical]
    vectors += NOISE_WEIGHT * normalize(torch.randn_like(vectors))
    network.embedding.copy_(_projected(vectors, network.shape.embedding_size) * network.shape.max_norm)
    network.output.set_rows(_projected(vectors, len(network.recurrent)) * OUTPUT_NORM)


@torch.no_grad()
def start_from_glove(network: Network, tokens: Sequence[str], path: StrPath) -> None:
    """Set the embeddings of the tokens that a GloVe text file has: each line a word, then its numbers."""
    rows = {token: row for row, token in enumerate(tokens)}
    size, found = network.shape.embedding_size, 0
    for number, line in enumerate(read_lines(path), 1):
        word, *fields = line.split(maxsplit=1) or [""]
        if word not in rows:
            continue
        numbers = "".join(fields).split()
        try:
            vector = torch.tensor([float(field) for field in numbers])
        except ValueError:
            if len(numbers) > size:
                continue  # A phrase that starts with the word, as the largest GloVe file has a few.
            raise InputError.at(path, number, "a word must be followed by numbers only.") from None
        if len(vector) != size:
            raise InputError.at(path, number, f"the vector has {len(vector)} numbers, but embeddings have {size}.")
        network.embedding[rows[word]] = vector
        found += 1
    if not found:
        raise InputError(f"{path}: no line starts with a target token. Is it a GloVe text file?")


def _spelling(token: str) -> str:
    tests = {"quoted": token[0] == '"', "capitalised": token[0].isupper(), "number": token[0].isdigit()}
    return next((kind for kind, passed in tests.items() if passed), "plain")


def _projected(vectors: Tensor, size: int) -> Tensor:
    return normalize(vectors @ nn.init.orthogonal_(torch.empty(vectors.shape[1], size)))
