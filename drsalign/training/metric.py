"""The dev score of any parser under training."""

from collections.abc import Sequence
from functools import reduce
from operator import add

import torch.distributed
from allennlp.common.util import is_distributed

from drsalign.drs import Document
from drsalign.scoring import Score, score_pair
from drsalign.scoring.counts import Tally

TIME_LIMIT = 1.0
"""Seconds for matching one pair. An untrained model's output can be hard to match, and is not worth waiting for."""


class DrsMetric:
    """`f1` and `ill_formed`, a count. For clauses also `precision`, `recall` and `alignment`.

    `f1` is clause F1 or, for SBN, the mean of each document's official Smatch.
    """

    def __init__(self) -> None:
        self.totals: list[Tally] = []
        """The sum over the documents so far, if there are any."""

    def __call__(self, system: Sequence[Document], gold: Sequence[Document]) -> None:
        scores = [score_pair(ours, theirs, TIME_LIMIT) for ours, theirs in zip(system, gold, strict=True)]
        self.totals = [reduce(add, [*self.totals, *scores])]

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        """The scores so far. With `reset`, which all processes pass together, those of every process's documents."""
        shards = [self.totals]
        if reset:
            if is_distributed():
                shards *= torch.distributed.get_world_size()
                torch.distributed.all_gather_object(shards, self.totals)
            self.totals = []
        total = reduce(add, [total for shard in shards for total in shard] or [Score()])
        figures = {"f1": total.f1, "ill_formed": total.ill_formed}
        if isinstance(total, Score):
            clauses = total.clauses
            figures |= {"precision": clauses.precision, "recall": clauses.recall, "alignment": total.alignment.ratio}
        return figures
