"""Clause F1 and Smatch behind one interface, so that they share intervals, tests and output."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from drsalign.drs import Document
from drsalign.drs.signature import is_sbn
from drsalign.matching import DEFAULT_TIME_LIMIT
from drsalign.scoring.clause_match import ClauseMatch, match_clauses
from drsalign.scoring.counts import ByGroup, Counts, Fraction, Record, Tally, by_class
from drsalign.scoring.score import Score, score_match
from drsalign.scoring.smatch import Smatch, smatch
from drsalign.scoring.triple_classes import CLASSES, count_by_group


@dataclass(frozen=True)
class SmatchScore(Tally):
    """Smatch for one document or many. Its figures are means of each document's F, as the official scorer's is."""

    official: Counts = field(default_factory=Counts)
    plain: Counts = field(default_factory=Counts)
    plain_bound: int = 0
    official_f1_sum: float = 0
    plain_f1_sum: float = 0
    ill_formed_gold: int = 0
    by_group: ByGroup = field(default_factory=Counter, repr=False)

    @classmethod
    def of(cls, result: Smatch) -> "SmatchScore":
        official, plain = result.official, result.plain
        return cls(
            documents=1,
            bound=official.bound,
            exact=int(plain.f1 == 1),
            ill_formed=int(not result.system_well_formed),
            unproven=int(official.bound > official.matched or plain.bound > plain.matched),
            official=official.counts,
            plain=plain.counts,
            plain_bound=plain.bound,
            official_f1_sum=official.f1,
            plain_f1_sum=plain.f1,
            ill_formed_gold=int(not result.gold_well_formed),
            by_group=count_by_group(result),
        )

    @property
    def plain_f1(self) -> float:
        return self.figures()["plain_f1"]

    @property
    def classes(self) -> dict[str, Counts]:
        """`plain`, split by class under the one map."""
        return by_class(self.by_group, CLASSES)

    def fractions(self) -> dict[str, Fraction]:
        return {
            "f1": (self.official_f1_sum, self.documents),
            "plain_f1": (self.plain_f1_sum, self.documents),
            "exact_match": (self.exact, self.documents),
        }

    def counts(self) -> Record:
        return {
            **self.official.to_json(),
            "bound": self.bound,
            "ill_formed": self.ill_formed,
            "ill_formed_gold": self.ill_formed_gold,
            "plain": self.plain.to_json() | {"bound": self.plain_bound},
            "classes": self.class_records(),
            "alignment": None,
        }


class Metric(NamedTuple):
    name: str
    settings: str
    """What the signature string says of it."""
    match: Callable[[Document, Document, float], ClauseMatch | Smatch]
    score: Callable[[Any], Score | SmatchScore]
    """Counts what `match` found."""


CLAUSE_F1 = Metric(
    "clause-f1", "average:micro|ill-formed:dummy|wordnet:3.0|alignment:position", match_clauses, score_match
)
SMATCH = Metric("smatch", "average:macro|ill-formed:zero|quirks:official", smatch, SmatchScore.of)


def metric_for(gold: Document) -> Metric:
    return SMATCH if is_sbn(gold) else CLAUSE_F1


def score_pair(system: Document, gold: Document, time_limit: float = DEFAULT_TIME_LIMIT) -> Score | SmatchScore:
    """The counts for one pair of documents of one text, by the metric of gold's notation. They add up with `+`."""
    metric = metric_for(gold)
    return metric.score(metric.match(system, gold, time_limit))
