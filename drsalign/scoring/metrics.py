"""Clause F1 and Smatch behind one interface, so that they share intervals, tests and output."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Protocol, TypeVar

from drsalign.drs import Document
from drsalign.drs.signature import is_sbn
from drsalign.scoring.alignment import ErrorKind
from drsalign.scoring.counts import Counts
from drsalign.scoring.intervals import Fraction
from drsalign.scoring.score import Score, score_document
from drsalign.scoring.smatch import Smatch, smatch

Result = TypeVar("Result")
Record = dict[str, Any]

SHARES = ("alignment", "alignment_correct_drs", "alignment_authors", "alignment_authors_correct_drs")


class Metric(Protocol[Result]):
    name: str
    settings: str
    """What the signature string says of it."""

    def score(self, system: Document, gold: Document, time_limit: float) -> Result: ...

    def fractions(self, result: Result) -> dict[str, Fraction]:
        """What one document adds to each figure. The headline is `f1`."""

    def counts(self, results: Sequence[Result]) -> Record:
        """The counts of one or more documents: at least `matched`, `system`, `gold`, `bound` and `ill_formed`."""

    def proven(self, result: Result) -> bool:
        """Whether the search ended in time."""

    def lacking(self, results: Sequence[Result]) -> Sequence[str]:
        """The figures that mean nothing for these documents."""


class ClauseF1:
    name = "clause-f1"
    settings = "average:micro|ill-formed:dummy|wordnet:3.0|alignment:position"

    def score(self, system: Document, gold: Document, time_limit: float) -> Score:
        return score_document(system, gold, time_limit)

    def fractions(self, result: Score) -> dict[str, Fraction]:
        shares = {name: ((share := getattr(result, name)).right, share.total) for name in SHARES}
        return {
            "f1": _f1(result.clauses),
            "exact_match": (result.exact, 1),
            **shares,
            "aligned_f1": _f1(result.aligned_clauses),
        }

    def counts(self, results: Sequence[Score]) -> Record:
        total = Score.total(results)
        shares = {name: asdict(getattr(total, name)) for name in SHARES}
        return {
            **_described(total.clauses),
            "bound": total.bound,
            "exact": total.exact,
            "ill_formed": total.ill_formed,
            "classes": {name: _described(counts) | {"f1": counts.f1} for name, counts in total.classes.items()},
            "alignment_counts": shares | {"aligned_f1": asdict(total.aligned_clauses)},
            "alignment_errors": {kind.value: total.alignment_errors[kind] for kind in ErrorKind},
        }

    def proven(self, result: Score) -> bool:
        return result.bound == result.clauses.matched

    def lacking(self, results: Sequence[Score]) -> Sequence[str]:
        return () if any(result.with_spans for result in results) else (*SHARES, "aligned_f1")


class SmatchF1:
    name = "smatch"
    settings = "average:macro|ill-formed:zero|quirks:official"

    def score(self, system: Document, gold: Document, time_limit: float) -> Smatch:
        return smatch(system, gold, time_limit)

    def fractions(self, result: Smatch) -> dict[str, Fraction]:
        return {
            "f1": (result.official.f1, 1),
            "plain_f1": (result.plain.f1, 1),
            "exact_match": (result.plain.f1 == 1, 1),
        }

    def counts(self, results: Sequence[Smatch]) -> Record:
        return {
            **_summed([result.official for result in results]),
            "ill_formed": sum(not result.system_well_formed for result in results),
            "ill_formed_gold": sum(not result.gold_well_formed for result in results),
            "plain": _summed([result.plain for result in results]),
            "alignment": None,
        }

    def proven(self, result: Smatch) -> bool:
        return all(counts.bound == counts.matched for counts in (result.official, result.plain))

    def lacking(self, results: Sequence[Smatch]) -> Sequence[str]:
        return ()


def metric_for(release: str) -> Metric[Any]:
    return SmatchF1() if is_sbn(release) else ClauseF1()


def _f1(counts: Counts) -> Fraction:
    return 2 * counts.matched, counts.system + counts.gold


def _summed(rows: Sequence[tuple[int, int, int, int]]) -> Record:
    matched, system, gold, bound = map(sum, zip(*rows, strict=True))
    return _described(Counts(matched, system, gold)) | {"bound": bound}


def _described(counts: Counts) -> Record:
    return {
        "matched": counts.matched, "system": counts.system, "gold": counts.gold,
        "precision": counts.precision, "recall": counts.recall,
    }  # fmt: skip
