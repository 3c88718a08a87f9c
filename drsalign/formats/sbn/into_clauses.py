"""From SBN to the clauses of PMB 4.0.0, the last release that has them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from drsalign.drs import Argument, Clause, Constant, Document
from drsalign.drs.concept import FEMALE, MALE
from drsalign.drs.fault import Reason
from drsalign.drs.merges import Merges
from drsalign.drs.referee import faults
from drsalign.drs.signature import is_sbn, signature
from drsalign.drs.structure import Structure
from drsalign.drs.subordination import Subordination, strong_components
from drsalign.formats.sbn.losses import counted

RELEASE = "4.0.0"
PLACEHOLDER = "terra_incognita.n.01"
PADDED = ("MonthOfYear", "DayOfMonth")

_RENAMED = {"TOP": "LEQ", "EPR": "TPR", "ANA": "EQU"}
_EXCHANGED = {"TSU": "TPR", "ESU": "TPR", "MOR": "LES", "SZN": "SZP", "BOT": "LEQ", "TCT": "TIN"}
_WITH_CAPITALS = ("YearOfCentury", "Decade")
"""Their values, such as 196X, keep them."""
_ASKED = Constant("?")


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
    if looping := {box for fault in found if fault.reason is Reason.LOOP for box in fault.variables}:
        result = _within_reach(result, looping)
        found = faults(result)
    verdict = [f"The clauses are ill-formed: {fault.message}" for fault in found[:1]]
    return replace(result, notes=(*document.notes, *result.notes, *verdict))


def _converted(document: Document, presuppose: bool, join_conjuncts: bool) -> Document:
    losses: Counter[str] = Counter()
    clauses = _merge_referents(document.structure(), losses)
    clauses = _merge_boxes(clauses, join_conjuncts, losses)
    clauses = _distinct(_respelled(clause, losses) for clause in clauses)
    if presuppose:
        clauses = _presupposed(Structure(clauses, signature(RELEASE)), losses)
    return replace(document, clauses=tuple(clauses), release=RELEASE, notes=tuple(counted(losses)))


def _merge_referents(structure: Structure, losses: Counter[str]) -> list[Clause]:
    """Give an anaphor, a copy or a placeholder the referent of what it stands for."""
    concepts = {name: clause.concept for clause in structure.clauses if clause.sense for name in clause.arguments}
    order = {name: position for position, name in enumerate(concepts)}
    merges, spent, placeholders = Merges[Argument](), set(), set()
    for first, second, clause in structure.edges:
        if clause.predicate not in ("EQU", "ANA") or first not in order:
            continue
        if concepts[first] == PLACEHOLDER and merges.find(first) == first and merges.merge(first, second):
            losses["Placeholders were replaced by what they equal"] += 1
            spent.add(clause)
            placeholders.add((first,))
        elif second in order:
            earlier, later = sorted((first, second), key=order.__getitem__)
            if clause.predicate == "ANA" or (concepts[first] == concepts[second] and second != later):
                spent.add(clause)
                if merges.merge(later, earlier):
                    losses["Repeated mentions became one referent"] += 1
    kept = [clause for clause in structure.clauses if clause not in spent and clause.arguments not in placeholders]
    if not merges:
        return kept
    # What a mention repeats goes to the box of its first statement, and so becomes one clause with it.
    homes: dict[tuple, str] = {}
    merged = []
    for clause in map(merges.applied, kept):
        home = homes.setdefault((clause.predicate, clause.sense, clause.arguments), clause.box)
        merged.append(clause if home == clause.box else replace(clause, box=home))
    return merged


def _merge_boxes(clauses: list[Clause], join_conjuncts: bool, losses: Counter[str]) -> list[Clause]:
    merges, kept = Merges[Argument](), []
    for clause in clauses:
        if clause.sense is None and clause.arguments == (clause.box,):
            continue  # The filler that shows where an unlinked box stands.
        if clause.sense is not None or clause.predicate != "CONJUNCTION" or len(clause.arguments) != 1:
            kept.append(clause)
        elif not join_conjuncts:
            losses["CONJUNCTION became CONTINUATION"] += 1
            kept.append(replace(clause, predicate="CONTINUATION"))
        elif merges.merge(clause.arguments[0], clause.box):
            losses["Boxes under CONJUNCTION were joined to their sources"] += 1
    return [merges.applied(clause) for clause in kept]


def _respelled(clause: Clause, losses: Counter[str]) -> Clause:
    if clause.sense is not None and "%" in clause.predicate:
        # In a clause file, a field that starts with % starts a comment.
        return replace(clause, predicate=clause.predicate.replace("%", "percent"))
    if clause.sense is not None or len(clause.arguments) != 2:
        return clause
    name, (first, second) = clause.predicate, clause.arguments
    if isinstance(second, Constant):
        value = "~".join(second.value.replace('"', "'").split()) or "~"
        if name in PADDED and value.isdecimal():
            value = value.zfill(2)
        elif name not in _WITH_CAPITALS and value != value.lower():
            losses["Names lost their capitals"] += 1
            value = value.lower()
        second = Constant(value)
    if name in _EXCHANGED:
        return replace(clause, predicate=_EXCHANGED[name], arguments=(second, first))
    if name in _RENAMED or second != clause.arguments[1]:
        return replace(clause, predicate=_RENAMED.get(name, name), arguments=(first, second))
    return clause


def _distinct(clauses: Iterable[Clause]) -> list[Clause]:
    """Each clause once, with the spans of all its repetitions."""
    kept: dict[Clause, Clause] = {}
    for clause in clauses:
        first = kept.setdefault(clause, clause)
        if first.spans != clause.spans:
            kept[clause] = first.aligned(*dict.fromkeys((*first.spans, *clause.spans)))
    return list(kept.values())


def _presupposed(structure: Structure, losses: Counter[str]) -> list[Clause]:
    """Give each name, `he` and `she` a box of its own, which the box that it was in presupposes."""
    taken = {*structure.boxes, *structure.terms}
    fresh = (name for number in count(1) if (name := f"b{number}") not in taken)
    moved: dict[Clause, list[Clause]] = {}
    for term in structure.referents():
        names = [edge.clause for edge in term.outgoing if edge.label == "Name"]
        is_named = any(name.arguments[1] != _ASKED for name in names)
        if term.refs and (is_named or any(clause.concept in (MALE, FEMALE) for clause in term.concepts)):
            box, ref = next(fresh), term.refs[0]
            moved |= {clause: [replace(clause, box=box)] for clause in (*term.refs, *term.concepts, *names)}
            moved[ref].insert(0, replace(ref, box=box, predicate="PRESUPPOSITION", arguments=(ref.box,)))
            losses["SBN has no presuppositions; they were guessed for names and pronouns"] += 1
    return [new for clause in structure.clauses for new in moved.get(clause, [clause])]


def _within_reach(document: Document, looping: set[str]) -> Document:
    """Move each condition of a loop down to the lowest box that introduces one of its referents.

    SBN writes an edge with its first argument, even if its second stands in a box below. Clauses cannot see in there.
    """
    structure = document.structure()
    frame = [clause for clause in document.clauses if clause.is_ref] + [link.clause for link in structure.links]
    above = Subordination(Structure(frame, structure.signature)).above
    depths = {box: depth for depth, group in enumerate(strong_components(above)) for box in group}
    lowest: dict[Clause, str] = {}
    for term in structure.referents():
        for use in term.uses:
            box = lowest.get(use, use.box)
            if box in looping and term.home in looping and depths.get(term.home, 0) > depths.get(box, 0):
                lowest[use] = term.home
    clauses = _distinct(replace(clause, box=lowest.get(clause, clause.box)) for clause in document.clauses)
    notes = counted(Counter({"Conditions moved down to the box of a referent": len(lowest)}))
    return replace(document, clauses=tuple(clauses), notes=(*document.notes, *notes))
