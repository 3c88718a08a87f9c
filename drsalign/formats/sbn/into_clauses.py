"""From SBN to the clauses of PMB 4.0.0, the last release that has them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from drsalign.drs import Argument, Clause, Constant, Document
from drsalign.drs.merges import Merges
from drsalign.drs.referee import faults
from drsalign.drs.signature import is_sbn
from drsalign.formats.sbn.losses import counted

RELEASE = "4.0.0"
PLACEHOLDER = "terra_incognita.n.01"
PADDED = ("MonthOfYear", "DayOfMonth")

_RENAMED = {"TOP": "LEQ", "EPR": "TPR"}
_EXCHANGED = {"TSU": "TPR", "ESU": "TPR", "MOR": "LES", "SZN": "SZP", "BOT": "LEQ", "TCT": "TIN"}
_PRONOUNS = ("male.n.02", "female.n.02")


def to_clauses(document: Document, presuppose: bool = True) -> Document:
    """An SBN document as clauses, with notes on what was lost or guessed. A document of clauses is returned as it is.

    SBN has no presuppositions. With `presuppose`, each name, `he` and `she` gets one, as it would have in gold.
    """
    if not is_sbn(document):
        return document
    result = _converted(document, presuppose, join_conjuncts=True)
    found = faults(result)
    if found and any(clause.predicate == "CONJUNCTION" for clause in document.clauses):
        # Joined to its source, a conjunct may use a referent of a box that is then below it.
        apart = _converted(document, presuppose, join_conjuncts=False)
        if len(fewer := faults(apart)) < len(found):
            result, found = apart, fewer
    verdict = [f"The clauses are ill-formed: {fault.message}" for fault in found[:1]]
    return replace(result, notes=(*document.notes, *result.notes, *verdict))


def _converted(document: Document, presuppose: bool, join_conjuncts: bool) -> Document:
    losses: Counter[str] = Counter()
    clauses = _merge_referents(document.clauses, losses)
    clauses = _merge_boxes(clauses, join_conjuncts, losses)
    clauses = _distinct(_respelled(clause, losses) for clause in clauses)
    if presuppose:
        clauses = _presupposed(clauses, losses)
    return replace(document, clauses=tuple(clauses), release=RELEASE, notes=tuple(counted(losses)))


def _merge_referents(clauses: tuple[Clause, ...], losses: Counter[str]) -> list[Clause]:
    """Give an anaphor, a copy or a placeholder the referent of what it stands for."""
    concepts = {clause.arguments[0]: clause.concept for clause in clauses if clause.sense and clause.arguments}
    order = {name: position for position, name in enumerate(concepts)}
    merges, kept = Merges[Argument](), []
    for clause in clauses:
        if clause.predicate in ("EQU", "ANA") and clause.sense is None and len(clause.arguments) == 2:
            first, second = clause.arguments
            if concepts.get(first) == PLACEHOLDER and merges.find(first) == first and merges.merge(first, second):
                losses["Placeholders were replaced by what they equal"] += 1
                continue
            is_copy = concepts.get(first) == concepts.get(second) and order.get(second, 0) < order.get(first, 0)
            if first in order and second in order and (clause.predicate == "ANA" or is_copy):
                losses["Repeated mentions became one referent"] += merges.merge(
                    *sorted((first, second), key=order.__getitem__, reverse=True)
                )
                continue
        kept.append(clause)
    if not merges:
        return kept
    # What a mention repeats goes to the box of its first statement, and so becomes one clause with it.
    homes: dict[tuple, str] = {}
    replaced = {(name,) for name, concept in concepts.items() if concept == PLACEHOLDER and merges.find(name) != name}
    merged = []
    for clause in kept:
        if clause.arguments in replaced:
            continue
        clause = merges.applied(clause)
        home = homes.setdefault((clause.predicate, clause.sense, clause.arguments), clause.box)
        merged.append(clause if home == clause.box else replace(clause, box=home))
    return merged


def _merge_boxes(clauses: list[Clause], join_conjuncts: bool, losses: Counter[str]) -> list[Clause]:
    merges, kept = Merges[Argument](), []
    for clause in clauses:
        if clause.sense is None and clause.arguments == (clause.box,):
            continue
        if clause.sense is not None or clause.predicate != "CONJUNCTION" or len(clause.arguments) != 1:
            kept.append(clause)
        elif join_conjuncts:
            losses["Boxes under CONJUNCTION were joined to their sources"] += merges.merge(
                clause.arguments[0], clause.box
            )
        else:
            losses["CONJUNCTION became CONTINUATION"] += 1
            kept.append(replace(clause, predicate="CONTINUATION"))
    return [merges.applied(clause) for clause in kept]


def _respelled(clause: Clause, losses: Counter[str]) -> Clause:
    if clause.sense is not None:
        # In a clause file, a field that starts with % starts a comment.
        return (
            replace(clause, predicate=clause.predicate.replace("%", "percent")) if "%" in clause.predicate else clause
        )
    if len(clause.arguments) != 2:
        return clause
    name, (first, second) = clause.predicate, clause.arguments
    if isinstance(second, Constant):
        value = "~".join(second.value.replace('"', "'").split()) or "~"
        if name in PADDED and value.isdecimal():
            value = value.zfill(2)
        elif name != "YearOfCentury" and name != "Decade" and value != value.lower():
            losses["Names lost their capitals"] += 1
            value = value.lower()
        second = Constant(value)
    arguments = (second, first) if name in _EXCHANGED else (first, second)
    name = _EXCHANGED.get(name) or _RENAMED.get(name) or ("EQU" if name == "ANA" else name)
    unchanged = (name, arguments) == (clause.predicate, clause.arguments)
    return clause if unchanged else replace(clause, predicate=name, arguments=arguments)


def _presupposed(clauses: list[Clause], losses: Counter[str]) -> list[Clause]:
    chosen = {
        clause.arguments[0]
        for clause in clauses
        if clause.arguments
        and (clause.concept in _PRONOUNS or (clause.predicate == "Name" and clause.arguments[-1] != Constant("?")))
    }
    taken = {name for clause in clauses for name in clause.variables}
    fresh = (name for number in range(1, 2 * len(taken) + 2) if (name := f"b{number}") not in taken)
    boxes: dict[object, str] = {}
    result = []
    for clause in clauses:
        referent = clause.arguments[0] if clause.arguments else None
        if referent in chosen and clause.predicate == "REF" and referent not in boxes:
            boxes[referent] = next(fresh)
            result.append(replace(clause, box=boxes[referent], predicate="PRESUPPOSITION", arguments=(clause.box,)))
        moves = referent in boxes and (clause.sense is not None or clause.predicate in ("REF", "Name"))
        result.append(replace(clause, box=boxes[referent]) if moves else clause)
    losses["SBN has no presuppositions; they were guessed for names and pronouns"] += len(boxes)
    return result


def _distinct(clauses: Iterable[Clause]) -> list[Clause]:
    """Each clause once, with the spans of all its repetitions."""
    kept: dict[Clause, Clause] = {}
    for clause in clauses:
        first = kept.setdefault(clause, clause)
        if first.spans != clause.spans:
            kept[clause] = first.aligned(*dict.fromkeys((*first.spans, *clause.spans)))
    return list(kept.values())
