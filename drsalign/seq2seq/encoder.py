"""The frozen, pretrained encoder. It is no `Module`, so it stays out of optimisers, checkpoints and archives."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag
from transformers import AutoModel, AutoTokenizer

from drsalign.errors import InputError, ModelError
from drsalign.formats.files import replacing
from drsalign.seq2seq.products import lowering

Sentence = tuple[str, ...]

SENTENCES_AT_ONCE = 64


class FrozenEncoder:
    """Gives each word the mean of its pieces' vectors, over all layers."""

    def __init__(self, name: str) -> None:
        try:
            # Whether the encoder was already loaded must not change what a seed gives.
            with torch.random.fork_rng(devices=[]):
                self.model = AutoModel.from_pretrained(name).eval().requires_grad_(False)
            self.tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
        except (OSError, ValueError) as error:
            raise ModelError(
                f'The encoder "{name}" cannot be loaded. It must be a local folder, or a Hugging Face model that is '
                "cached or can be fetched."
            ) from error
        self.width: int = self.model.config.hidden_size
        self.max_pieces: int = min(self.tokenizer.model_max_length, self.model.config.max_position_embeddings)
        self._remembered: dict[Sentence, Tensor] = {}

    def __call__(self, sentences: Sequence[Sentence], device: torch.device, remember: bool = False) -> list[Tensor]:
        """A (start symbol + words + end symbol, width) tensor for each sentence, in float16 to halve the memory.

        Sentences passed with `remember` are never encoded again.
        """
        if self.model.device != device:
            self.model.to(device)
            self._remembered.clear()
        unseen = sorted(dict.fromkeys(s for s in sentences if s not in self._remembered), key=self._size)
        fresh: dict[Sentence, Tensor] = {}
        for start in range(0, len(unseen), SENTENCES_AT_ONCE):
            batch = unseen[start : start + SENTENCES_AT_ONCE]
            fresh.update(zip(batch, self._encode(batch), strict=True))
        if remember:
            self._remembered.update(fresh)
        return [fresh[sentence] if sentence in fresh else self._remembered[sentence] for sentence in sentences]

    def remember_in(
        self, path: Path, sentences: Sequence[Sentence], device: torch.device, precision: torch.dtype
    ) -> None:
        """Remember sentences across processes: take the vectors that `path` has, and add the rest to it."""
        self.model.to(device)
        self._remembered = torch.load(path, device, weights_only=True) if path.exists() else {}
        if not self._remembered.keys() >= set(sentences):
            with lowering(precision):
                self(sentences, device, remember=True)
            with replacing(path) as draft:
                torch.save(self._remembered, draft)

    def static_vectors(self, phrases: Sequence[str]) -> Tensor:
        """The mean input embedding of each phrase's pieces, on the CPU: (phrases, width)."""
        pieces = self.tokenizer(list(phrases), add_special_tokens=False)["input_ids"]
        starts = torch.tensor([0, *map(len, pieces[:-1])]).cumsum(0)
        flat = torch.tensor([piece for phrase in pieces for piece in phrase], dtype=torch.long)
        return embedding_bag(flat, self.model.get_input_embeddings().weight.cpu(), starts, mode="mean")

    def _size(self, sentence: Sentence) -> tuple[int, int]:
        """Words and pieces. A batch of sentences that agree in both has no padding."""
        return len(sentence), len(self.tokenizer.tokenize(" ".join(sentence), verbose=False))

    @torch.no_grad()
    def _encode(self, sentences: Sequence[Sentence]) -> list[Tensor]:
        pieces = self.tokenizer([list(s) for s in sentences], is_split_into_words=True, padding=True, verbose=False)
        ids, mask = torch.tensor(pieces["input_ids"]), torch.tensor(pieces["attention_mask"])
        pooling = np.zeros((len(sentences), max(map(len, sentences)) + 2, ids.shape[1]), np.float32)
        for row, (sentence, length) in enumerate(zip(sentences, mask.sum(1).tolist(), strict=True)):
            if length > self.max_pieces:
                raise InputError(
                    f'the text that starts "{" ".join(sentence)[:40]}" makes {length} word pieces, and the encoder '
                    f"reads at most {self.max_pieces}. Split it into sentences, or use the default parser."
                )
            places = [0, *(word + 1 for word in pieces.word_ids(row)[1 : length - 1]), len(sentence) + 1]
            pooling[row, places, range(length)] = 1
        pooling /= pooling.sum(2, keepdims=True).clip(min=1)
        device = self.model.device
        layers = self.model(ids.to(device), attention_mask=mask.to(device), output_hidden_states=True).hidden_states
        with lowering(torch.float32):  # Bfloat16 would lose much of what the shared offset leaves.
            vectors = (torch.from_numpy(pooling).to(device) @ torch.stack(layers).mean(0)).half()
        return [rows[: len(sentence) + 2] for rows, sentence in zip(vectors, sentences, strict=True)]


@cache
def frozen_encoder(name: str) -> FrozenEncoder:
    """The process's one copy of an encoder, so that successive runs share what it remembers."""
    return FrozenEncoder(name)
