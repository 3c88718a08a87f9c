"""The syntax head: it labels pairs of words with their relation, and single words with their class and name."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from drsalign.parsing.guidance.syntax import NAME_TAGS, Relation, WordClass
from drsalign.parsing.heads import DROPOUT, Head
from drsalign.parsing.layers import DISTANCES, IMPOSSIBLE, Gelu

_PAIR_WIDTH, _TREE_WIDTH = 32, 96
"""Of the vectors by which two words are compared: for one relation, and for the tree."""
_UNRELATED_START = 4.0
"""Most pairs have no relation, so that starts about fifty times as likely as any other."""
_ARC_GAIN = 10
"""Lets the say of the tree in each relation, which starts at zero, learn faster than the other weights."""


class SyntaxScores(NamedTuple):
    """The scores behind a `Syntax`, for a batch of passages."""

    relations: Tensor
    classes: Tensor
    names: Tensor


class Analysis(NamedTuple):
    states: Tensor
    """(texts, positions, width)"""
    arcs: Tensor
    """(texts, governors, dependents): the scores of each word's one governor in the tree. The root's is position 0."""


class SyntaxHead(Head):
    """It finds a tree first. A word then knows its neighbours there, which a shared or a displaced subject needs."""

    def __init__(self, encoded: int, width: int) -> None:
        super().__init__(encoded, width)
        self.tree = _PairScorer(width, 1, _TREE_WIDTH)
        self.family = nn.Sequential(nn.Linear(3 * width, width), Gelu(), nn.Linear(width, width), nn.Dropout(DROPOUT))
        self.norm = nn.LayerNorm(width)
        # Having no relation needs no score of its own: it is what the others are measured against.
        self.relation = _PairScorer(width, len(Relation) - 1, _PAIR_WIDTH)
        self.arc = nn.Parameter(torch.zeros(len(Relation) - 1))
        self.word_class, self.name = nn.Linear(width, len(WordClass)), nn.Linear(width, NAME_TAGS)

    def forward(self, encoded: Tensor, traits: Tensor, mask: Tensor) -> SyntaxScores:
        return self.scores(self.analyse(encoded, traits, mask))

    def analyse(self, encoded: Tensor, traits: Tensor, mask: Tensor) -> Analysis:
        states = self.read(encoded, traits, mask)
        arcs = self.tree(states, self._distances(states))[..., 0].masked_fill(~mask[..., None], IMPOSSIBLE)
        chances = arcs.softmax(1) * mask[:, None]
        governors, dependents = chances.mT @ states, chances @ states
        return Analysis(self.norm(states + self.family(torch.cat([states, governors, dependents], -1))), arcs)

    def scores(self, analysis: Analysis) -> SyntaxScores:
        states = analysis.states
        by_tree = analysis.arcs.softmax(1)[..., None] * (_ARC_GAIN * self.arc)
        related = self.relation(states, self._distances(states)) + by_tree
        unrelated = torch.full_like(related[..., :1], _UNRELATED_START)
        return SyntaxScores(torch.cat([unrelated, related], -1), self.word_class(states), self.name(states))


class _PairScorer(nn.Module):
    """Scores each pair of words for some labels, by how they fit and by how far apart they are."""

    def __init__(self, width: int, labels: int, compared: int) -> None:
        super().__init__()
        self.compared = compared
        self.governor, self.dependent = nn.Linear(width, labels * compared), nn.Linear(width, labels * compared)
        self.reach = nn.Linear(width, labels * DISTANCES)

    def forward(self, states: Tensor, distances: Tensor) -> Tensor:
        """Returns (texts, governors, dependents, labels)."""
        governors = self.governor(states).unflatten(-1, (-1, self.compared)).transpose(1, 2)
        dependents = self.dependent(states).unflatten(-1, (-1, self.compared)).transpose(1, 2)
        affinity = (governors @ dependents.mT).permute(0, 2, 3, 1) / self.compared**0.5
        return affinity + distances @ self.reach(states).unflatten(-1, (DISTANCES, -1))
