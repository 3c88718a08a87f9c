"""Variables and clauses that conversion merges, and the notes that say so."""

from collections import Counter
from collections.abc import Iterable

from drsalign.drs import Clause


def counted(losses: Counter[str]) -> list[str]:
    """A note for each kind of loss that occurred."""
    return [f"{loss} ({count})." for loss, count in losses.items() if count]


def distinct(clauses: Iterable[Clause]) -> list[Clause]:
    """Each clause once, with the spans of all its repetitions."""
    kept: dict[Clause, Clause] = {}
    for clause in clauses:
        first = kept.setdefault(clause, clause)
        if first.spans != clause.spans:
            kept[clause] = first.aligned(*dict.fromkeys((*first.spans, *clause.spans)))
    return list(kept.values())
