"""The syntax head: it labels pairs of words with their relation, and single words with their class and name."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from drsalign.parsing.guidance.syntax import NAME_TAGS, Relation, WordClass
from drsalign.parsing.heads import Head
from drsalign.parsing.layers import DISTANCES

_PAIR_WIDTH = 32
"""Of the vectors by which two words are compared for one relation."""
_UNRELATED_START = 4.0
"""Most pairs have no relation, so that starts about fifty times as likely as any other."""


class SyntaxScores(NamedTuple):
    """The scores behind a `Syntax`, for a batch of passages."""

    relations: Tensor
    classes: Tensor
    names: Tensor


class SyntaxHead(Head):
    def __init__(self, encoded: int, width: int) -> None:
        super().__init__(encoded, width)
        # Having no relation needs no score of its own: it is what the others are measured against.
        scored = len(Relation) - 1
        self.governor = nn.Linear(width, scored * _PAIR_WIDTH)
        self.dependent = nn.Linear(width, scored * _PAIR_WIDTH)
        self.reach = nn.Linear(width, scored * DISTANCES)
        self.word_class, self.name = nn.Linear(width, len(WordClass)), nn.Linear(width, NAME_TAGS)

    def forward(self, encoded: Tensor, traits: Tensor, mask: Tensor) -> SyntaxScores:
        states = self.read(encoded, traits, mask)  # (texts, positions, width)
        governors = self.governor(states).unflatten(-1, (-1, _PAIR_WIDTH)).transpose(1, 2)
        dependents = self.dependent(states).unflatten(-1, (-1, _PAIR_WIDTH)).transpose(1, 2)
        affinity = (governors @ dependents.mT).permute(0, 2, 3, 1) / _PAIR_WIDTH**0.5  # (texts, m, n, relations)
        positions = torch.arange(states.shape[1], device=states.device)[None]
        nearness = self.distances(positions, positions) @ self.reach(states).unflatten(-1, (DISTANCES, -1))
        relations = nn.functional.pad(affinity + nearness, (1, 0), value=_UNRELATED_START)
        return SyntaxScores(relations, self.word_class(states), self.name(states))
