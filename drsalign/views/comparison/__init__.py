"""A system's errors against gold, for people to study. All of it is read off the matches that `evaluate` scored.

`claims` lists what matched and what did not, `pairing` sets each mistake beside what it should have been, and `rows`
names the kind of each error.
"""

from typing import NamedTuple

from drsalign.drs.referee import faults
from drsalign.scoring import Evaluation, Score, SmatchScore
from drsalign.views.comparison.rows import Compared, Kind, Row, compare_pair

__all__ = ["Compared", "Confusion", "Kind", "Row", "compare", "confusion", "remarks"]


class Confusion(NamedTuple):
    system: str
    gold: str


def compare(evaluation: Evaluation) -> list[Compared]:
    """Every pair of an evaluation that kept its matches. The worst comes first: by F1, then by the number of errors."""
    aligned = isinstance(evaluation.total, Score) and evaluation.total.with_spans > 0
    compared = (compare_pair(pair, aligned) for pair in evaluation.pairs)
    return sorted(compared, key=lambda one: (one.f1, -len(one.rows)))


def confusion(row: Row) -> Confusion | None:
    """The two labels of a row in which the system took one for the other."""
    if row.system and row.gold and row.kind in (Kind.SENSE, Kind.CONCEPT, Kind.ROLE, Kind.OPERATOR):
        return Confusion(row.system.concept or row.system.predicate, row.gold.concept or row.gold.predicate)
    return None


def remarks(compared: Compared) -> list[str]:
    """What a reader should know about how a pair was scored."""
    score, found = compared.pair.score, []
    if score.ill_formed:
        first = "".join(f" {fault.message}" for fault in faults(compared.system)[:1])
        found.append(f"The system's DRS is ill-formed, so nothing matches.{first} `drsalign check` names all faults.")
        if isinstance(score, Score):
            found.append("Clause F1 counts it as one wrong noun, whatever its size.")
    if isinstance(score, SmatchScore) and score.ill_formed_gold:
        found.append("The gold DRS is ill-formed, so nothing matches.")
    if score.unproven:
        found.append("The time ran out: a better variable map may exist.")
    return found + list(compared.pair.system.notes)
