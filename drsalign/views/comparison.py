"""A system's DRS beside the gold one, clause by clause."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from drsalign.drs import Clause, Constant, Document
from drsalign.drs.sbn_tokens import INVERTED_ROLES
from drsalign.scoring import ClauseMatch, SmatchScore
from drsalign.scoring.alignment import lies_on
from drsalign.scoring.evaluation import Evaluation, ScoredPair


class Status(StrEnum):
    MATCHED = "matched"
    MISALIGNED = "misaligned"
    MISSING = "missing"
    SURPLUS = "surplus"


class Row(NamedTuple):
    status: Status
    system: Clause | None
    gold: Clause | None


def compare(evaluation: Evaluation) -> list[tuple[ScoredPair, list[Row]]]:
    """Every pair of an evaluation that kept its matches, with its rows in the order of the text.

    The worst comes first: by F1, then by the number of clauses that are wrong in any way.
    """

    def merit(compared: tuple[ScoredPair, list[Row]]) -> tuple[float, int]:
        pair, rows = compared
        return pair.score.f1, -len([row for row in rows if row.status is not Status.MATCHED])

    return sorted(((pair, _rows(pair)) for pair in evaluation.pairs), key=merit)


def summary(evaluation: Evaluation) -> dict[str, str]:
    """The figures that `drsalign evaluate` gives, by name."""
    total = evaluation.total
    figures = {"documents": f"{total.documents:,}"}
    if evaluation.left_out:
        figures["too large, left out"] = f"{len(evaluation.left_out):,}"
    if isinstance(total, SmatchScore):
        figures |= {"Smatch": percent(total.f1), "plain Smatch": percent(total.plain_f1)}
    else:
        ratios = {"clause F1": total.f1, "precision": total.clauses.precision, "recall": total.clauses.recall}
        if total.with_spans:
            ratios["alignment accuracy"] = total.alignment.ratio
        figures |= {name: percent(ratio) for name, ratio in ratios.items()} | {"exact matches": f"{total.exact:,}"}
    return figures | {"ill-formed": f"{total.ill_formed:,}"}


def remarks(pair: ScoredPair) -> list[str]:
    """What a reader should know about how a pair was scored."""
    score = pair.score
    warnings = {
        "The system's DRS is ill-formed, so nothing matches. `drsalign check` names its faults.": score.ill_formed,
        "The gold DRS is ill-formed, so nothing matches.": isinstance(score, SmatchScore) and score.ill_formed_gold,
        "The time ran out: a better variable map may exist.": score.unproven,
    }
    return [text for text, holds in warnings.items() if holds] + list(pair.system.notes)


def percent(ratio: float) -> str:
    return f"{100 * ratio:.1f}"


def _rows(pair: ScoredPair) -> list[Row]:
    _, system, gold, _, found = pair
    if found is None:
        raise ValueError("Evaluate with `keep_matches=True` to compare clauses.")
    if isinstance(found, ClauseMatch):
        partners, missed = found.pairs, found.missed
    else:
        partners = _sbn_pairs(system, gold, found.mapping)
        missed = sorted(set(range(len(gold.clauses))) - set(partners.values()))
    aligned = any(clause.spans for clause in system.clauses)
    rows = [Row(Status.MISSING, None, gold.clauses[index]) for index in missed]
    for index, ours in enumerate(system.clauses):
        theirs = gold.clauses[partners[index]] if index in partners else None
        if theirs is None:
            rows.append(Row(Status.SURPLUS, ours, None))
        elif aligned and theirs.spans and not lies_on(ours.spans, theirs.spans, gold.text):
            rows.append(Row(Status.MISALIGNED, ours, theirs))
        else:
            rows.append(Row(Status.MATCHED, ours, theirs))
    return sorted(rows, key=_place)


def _place(row: Row) -> tuple[bool, list[int]]:
    """Rows go by the start of their gold word, or else of the system's. Unaligned ones come last."""
    starts = [clause.spans[0].start for clause in (row.gold, row.system) if clause and clause.spans]
    return not starts, starts[:1]


def _sbn_pairs(system: Document, gold: Document, mapping: Mapping[str, str]) -> dict[int, int]:
    """The clauses that agree under Smatch's plain map. As in Smatch, only a REF says which box a thing is in."""

    def key(clause: Clause, names: Mapping[str, str]) -> tuple:
        terms = clause.arguments
        if len(terms) == 1 and not clause.sense:
            terms = (clause.box, *terms)
        ends = [Constant(term.value.lower()) if isinstance(term, Constant) else names.get(term) for term in terms]
        if clause.predicate in INVERTED_ROLES:
            return clause.predicate.removesuffix("Of").lower(), *reversed(ends)
        return (clause.concept or clause.predicate).lower(), *ends

    # Gold's variables stand for themselves. Those outside the map, like all of an ill-formed pair, match nothing.
    mapped = {name: name for name in mapping.values()}
    wanted = {key(clause, mapped): index for index, clause in enumerate(gold.clauses)}
    keys = (key(clause, mapping) for clause in system.clauses)
    return {index: wanted[found] for index, found in enumerate(keys) if None not in found and found in wanted}
