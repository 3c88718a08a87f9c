"""Heads: small networks on the encoder's states, which predict directly what corpora of real text annotate."""

import torch
from torch import Tensor, nn

from drsalign.parsing.layers import Distances, Transformer
from drsalign.parsing.tables import TRAITS

DROPOUT = 0.15


class Head(nn.Module):
    """`encoded` is the width of the encoder's states, and `width` the head's own."""

    depth = 2

    def __init__(self, encoded: int, width: int) -> None:
        super().__init__()
        self.width = width
        self.word = nn.Sequential(nn.Dropout(DROPOUT), nn.Linear(encoded, width))
        self.trait = nn.Linear(TRAITS, width, bias=False)
        self.distances = Distances()
        self.layers = Transformer(width, self.depth, DROPOUT)

    def read(self, encoded: Tensor, traits: Tensor, mask: Tensor) -> Tensor:
        """The head's own states for a batch of passages, (texts, positions, width)."""
        return self.layers(self.word(encoded) + self.trait(traits.float()), mask, self._distances(encoded))

    def _distances(self, states: Tensor) -> Tensor:
        """Those between all positions of a batch."""
        positions = torch.arange(states.shape[1], device=states.device)[None]
        return self.distances(positions, positions)
