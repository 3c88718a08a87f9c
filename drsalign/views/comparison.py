"""A system's DRS beside the gold one, clause by clause."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from drsalign.drs import Clause, Constant, Document
from drsalign.drs.sbn_tokens import INVERTED_ROLES
from drsalign.drs.signature import is_sbn
from drsalign.errors import InputError
from drsalign.scoring import Score, match_clauses, score_match
from drsalign.scoring.alignment import lies_on
from drsalign.scoring.pairing import paired
from drsalign.scoring.smatch import Smatch, mean_f1, smatch


class Status(StrEnum):
    MATCHED = "matched"
    MISALIGNED = "misaligned"
    MISSING = "missing"
    SURPLUS = "surplus"


class Row(NamedTuple):
    status: Status
    system: Clause | None
    gold: Clause | None


@dataclass(frozen=True, slots=True)
class Comparison:
    number: int
    """The document's place in its file, from 1."""
    system: Document
    gold: Document
    rows: list[Row]
    """In the order of the text."""
    f1: float
    score: Score | Smatch
    warnings: tuple[str, ...]


def compare(system: Iterable[Document], gold: Iterable[Document], names: tuple[str, str]) -> list[Comparison]:
    """Every pair, the worst first: by F1, then by the number of clauses that are wrong in any way."""
    found = []
    for number, (ours, theirs) in enumerate(paired(system, gold, names), 1):
        try:
            found.append(_compared(number, ours, theirs))
        except InputError as error:
            raise InputError.at(names[1], theirs.line or 1, f"document {number}: {error}") from None
    return sorted(found, key=lambda pair: (pair.f1, -sum(row.status is not Status.MATCHED for row in pair.rows)))


def summary(comparisons: list[Comparison]) -> dict[str, str]:
    """The figures that `drsalign evaluate` gives, by name."""
    figures = {"documents": f"{len(comparisons):,}"}
    if pairs := [pair.score for pair in comparisons if isinstance(pair.score, Smatch)]:
        figures["Smatch"] = percent(mean_f1(pair.official for pair in pairs))
        figures["plain Smatch"] = percent(mean_f1(pair.plain for pair in pairs))
        figures["ill-formed"] = f"{sum(not pair.system_well_formed for pair in pairs):,}"
    if scores := [pair.score for pair in comparisons if isinstance(pair.score, Score)]:
        total = Score.total(scores)
        figures["clause F1"] = percent(total.clauses.f1)
        figures["precision"], figures["recall"] = percent(total.clauses.precision), percent(total.clauses.recall)
        if total.with_spans:
            figures["alignment accuracy"] = percent(total.alignment.ratio)
        figures["exact matches"], figures["ill-formed"] = f"{total.exact:,}", f"{total.ill_formed:,}"
    return figures


def percent(ratio: float) -> str:
    return f"{100 * ratio:.1f}"


def _compared(number: int, system: Document, gold: Document) -> Comparison:
    score: Score | Smatch
    if system.clauses and is_sbn(system) != is_sbn(gold):
        raise InputError("one side is in SBN and the other in clauses. Run `drsalign convert` on one of them first.")
    if is_sbn(gold):
        score = smatch(system, gold)
        pairs, f1 = _sbn_pairs(system, gold, score.mapping), score.official.f1
        sound, unproven = score.system_well_formed, score.official.bound > score.official.matched
        missed = sorted(set(range(len(gold.clauses))) - set(pairs.values()))
    else:
        found = match_clauses(system, gold)
        score, pairs, missed = score_match(found), found.pairs, found.missed
        f1, sound, unproven = score.clauses.f1, found.well_formed, score.bound > score.clauses.matched
    aligned = any(clause.spans for clause in system.clauses)
    rows = [Row(Status.MISSING, None, gold.clauses[index]) for index in missed]
    for index, ours in enumerate(system.clauses):
        theirs = gold.clauses[pairs[index]] if index in pairs else None
        wrong = theirs and aligned and theirs.spans and not lies_on(ours.spans, theirs.spans, gold.text)
        rows.append(Row(Status.SURPLUS if not theirs else Status.MISALIGNED if wrong else Status.MATCHED, ours, theirs))
    rows.sort(key=lambda row: next((c.spans[0].start for c in (row.gold, row.system) if c and c.spans), len(gold.text)))
    warnings = {
        "The system's DRS is ill-formed, so nothing matches. `drsalign check` names its faults.": not sound,
        "The gold DRS is ill-formed, so nothing matches.": isinstance(score, Smatch) and not score.gold_well_formed,
        "The time ran out: a better variable map may exist.": unproven,
    }
    return Comparison(number, system, gold, rows, f1, score, tuple(text for text, holds in warnings.items() if holds))


def _sbn_pairs(system: Document, gold: Document, mapping: Mapping[str, str]) -> dict[int, int]:
    """The clauses that agree under Smatch's plain map. As in Smatch, only a REF says which box a thing is in."""

    def key(clause: Clause, names: Mapping[str, str] | None) -> Hashable:
        terms = [clause.box, *clause.arguments] if len(clause.arguments) == 1 and not clause.sense else clause.arguments
        ends = [t.value.lower() if isinstance(t, Constant) else (t if names is None else names.get(t),) for t in terms]
        if clause.predicate in INVERTED_ROLES:
            return clause.predicate.removesuffix("Of").lower(), *reversed(ends)
        return (clause.concept or clause.predicate).lower(), *ends

    wanted = {key(clause, None): index for index, clause in enumerate(gold.clauses)}
    keys = (key(clause, mapping) for clause in system.clauses)
    return {index: wanted[found] for index, found in enumerate(keys) if found in wanted} if mapping else {}
