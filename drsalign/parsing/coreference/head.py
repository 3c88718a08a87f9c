"""The coreference head: which words head a mention, and which of its candidates each mention refers to."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from drsalign.parsing.coreference.pairs import FACT_SIZES, GAP_SIZES, MATCHES
from drsalign.parsing.heads import DROPOUT, Head
from drsalign.parsing.layers import IMPOSSIBLE, Gelu, Lookup, gelu

_DETECTOR_WIDTH = 48
_PAIR_WIDTH = 64
_WORDS = 3
"""A mention is read from its head, its opening word, and the head of its first namesake."""
_SPREAD = 0.2
"""Learned vectors start smaller than the states that they join."""


class CoreferenceHead(Head):
    """It reads each word by itself, since the encoder has seen the passage, and so only mentions cost time."""

    depth = 0

    def __init__(self, encoded: int, width: int) -> None:
        super().__init__(encoded, width)
        self.detector = nn.Sequential(nn.Linear(encoded, _DETECTOR_WIDTH), Gelu(), nn.Linear(_DETECTOR_WIDTH, 1))
        self.dropout = nn.Dropout(DROPOUT)
        self.mention, self.fact = nn.Linear(_WORDS * width, width), Lookup(FACT_SIZES, width, _SPREAD)
        self.anaphor, self.antecedent = nn.Linear(width, 2 * _PAIR_WIDTH), nn.Linear(width, 2 * _PAIR_WIDTH)
        self.gap = Lookup(GAP_SIZES, _PAIR_WIDTH, _SPREAD)
        self.match = nn.Linear(MATCHES, _PAIR_WIDTH, bias=False)
        self.likeness = nn.Linear(width, _PAIR_WIDTH)
        self.agreement = nn.Linear(2 * _PAIR_WIDTH, _PAIR_WIDTH, bias=False)
        self.pair, self.new = nn.Linear(_PAIR_WIDTH, 1), nn.Linear(width, 1)

    def detect(self, encoded: Tensor) -> Tensor:
        """The log-odds that each word heads a mention."""
        return self.detector(encoded)[..., 0]

    def describe(self, encoded: Tensor, traits: Tensor) -> Tensor:
        """A vector of the head's own width for each word."""
        return self.word(encoded) + self.trait(traits.float())

    def forward(self, words: Tensor, tables: Mapping[str, Tensor]) -> Tensor:
        """(anaphors, 1 + CANDIDATES): the score of having no antecedent, then of each candidate.

        `words` is (mentions, 3, width), and `tables` are those of `Pairs`.
        """
        mixed = self.mention(gelu(words.flatten(1))) + self.fact(*tables["mention_facts"].unbind(1))
        mentions = self.dropout(gelu(self.layers.norm(words[:, 0] + mixed)))
        # The encoder gives like states to a word and what it refers to, and one projection for both keeps that.
        likeness = self.likeness(self.layers.norm(words[:, 0]))
        own_rows, other_rows = tables["mention_rows"][:, :1], tables["mention_rows"][:, 1:]
        anaphors = functional.embedding(own_rows, mentions)  # (anaphors, 1, width)
        own, query = self.anaphor(anaphors).chunk(2, -1)
        other, key = self.antecedent(mentions).chunk(2, -1)
        queries = torch.cat([query, functional.embedding(own_rows, likeness)], -1)
        keys = functional.embedding(other_rows, torch.cat([key, likeness], -1))  # (anaphors, CANDIDATES, ...)
        stated = self.gap(*tables["mention_gaps"].unbind(-1)) + self.match(tables["mention_matches"].float())
        pairs = own + functional.embedding(other_rows, other) + self.agreement(queries * keys) + stated
        scores = self.pair(pairs.relu())[..., 0].masked_fill(~tables["mention_mask"], IMPOSSIBLE)
        return torch.cat([self.new(anaphors[:, 0]), scores], 1)
