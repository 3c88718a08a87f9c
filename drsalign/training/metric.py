"""The dev score of any parser under training."""

from collections import Counter
from collections.abc import Sequence

import torch.distributed
from allennlp.common.util import is_distributed

from drsalign.drs import Document
from drsalign.drs.signature import is_sbn
from drsalign.scoring import Counts, Share, score_document
from drsalign.scoring.smatch import smatch

TIME_LIMIT = 1.0
"""Seconds for matching one pair. An untrained model's output can be hard to match, and is not worth waiting for."""


class DrsMetric:
    """`f1` and `ill_formed`, a count. For clauses also `precision`, `recall` and `alignment`.

    `f1` is clause F1 or, for SBN, the mean of each document's official Smatch.
    """

    def __init__(self) -> None:
        self.sums: Counter[str] = Counter()
        self.smatch: list[float] = []

    def __call__(self, system: Sequence[Document], gold: Sequence[Document]) -> None:
        for ours, theirs in zip(system, gold, strict=True):
            if is_sbn(theirs):
                result = smatch(ours, theirs, TIME_LIMIT)
                self.smatch.append(result.official.f1)
                self.sums.update(ill_formed=int(not result.system_well_formed))
            else:
                score = score_document(ours, theirs, TIME_LIMIT)
                self.sums.update(
                    matched=score.clauses.matched,
                    system=score.clauses.system,
                    gold=score.clauses.gold,
                    aligned=score.alignment.right,
                    judged=score.alignment.total,
                    ill_formed=score.ill_formed,
                )

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        """The scores so far. With `reset`, which all processes pass together, those of every process's documents."""
        shards = [(self.sums, self.smatch)]
        if reset:
            if is_distributed():
                shards *= torch.distributed.get_world_size()
                torch.distributed.all_gather_object(shards, shards[0])
            self.sums, self.smatch = Counter(), []
        sums = sum((sums for sums, _ in shards), Counter[str]())
        if scores := [score for _, scores in shards for score in scores]:
            return {"f1": sum(scores) / len(scores), "ill_formed": sums["ill_formed"]}
        clauses = Counts(sums["matched"], sums["system"], sums["gold"])
        return {
            "f1": clauses.f1,
            "precision": clauses.precision,
            "recall": clauses.recall,
            "alignment": Share(sums["aligned"], sums["judged"]).ratio,
            "ill_formed": sums["ill_formed"],
        }
