"""Making decoded clauses into a well-formed DRS. Every change is recorded in the document's notes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice

from drsalign.drs import Clause, Document
from drsalign.drs.referee import Reason, faults, is_connected
from drsalign.drs.signature import Kind, signature

MAX_MERGES_TRIED = 100

_STRUCTURAL = {Reason.LOOP, Reason.DISCONNECTED, Reason.MAIN_BOX, Reason.SEGMENTS, Reason.UNBOUND}


def repair(document: Document) -> Document:
    """Drop repeated and unsound clauses, match REFs to uses, and merge boxes that loop or are cut off."""
    unsound = {fault.clause: fault.message for fault in faults(document) if fault.reason not in _STRUCTURAL}
    distinct = tuple(dict.fromkeys(document.clauses))
    notes = [f"Dropped `{clause}`: {message}" for clause, message in unsound.items()]
    if repeats := len(document.clauses) - len(distinct):
        notes.append(f"Dropped repeated clauses: {repeats}.")
    document = _match_refs(_changed(document, [clause for clause in distinct if clause not in unsound], *notes))
    if _is_sound(document):
        return document
    return next(filter(_is_sound, islice(_merges(document), MAX_MERGES_TRIED)), None) or _flatten(document)


def _is_sound(document: Document) -> bool:
    return not faults(document) and is_connected(document)


def _changed(document: Document, clauses: list[Clause], *notes: str) -> Document:
    return replace(document, clauses=tuple(dict.fromkeys(clauses)), notes=(*document.notes, *notes))


def _match_refs(document: Document) -> Document:
    """Drop each REF whose referent nothing uses, and give a referent without one a REF where it is first used."""
    rules = signature(document.release)
    refs = {clause for clause in document.clauses if clause.predicate == "REF" and clause.sense is None}
    used = {name for clause in document.clauses if clause not in refs for name in clause.variables}
    known = {clause.arguments[0] for clause in refs}
    clauses, notes = [], []
    for clause in document.clauses:
        if clause in refs and clause.arguments[0] not in used:
            notes.append(f"Dropped `{clause}`, whose referent is unused.")
            continue
        for name in clause.variables:
            if name not in known and name not in rules.boxes(clause):
                known.add(name)
                clauses.append(Clause(clause.box, "REF", (name,), spans=clause.spans))
                notes.append(f"Added `{clauses[-1]}`.")
        clauses.append(clause)
    return _changed(document, clauses, *notes)


def _merges(document: Document) -> Iterator[Document]:
    """The document with each pair of boxes made one, starting with those that the faults name."""
    rules = signature(document.release)
    suspects = {name for fault in faults(document) for name in fault.variables}
    boxes = dict.fromkeys(box for clause in document.clauses for box in rules.boxes(clause))
    for kept, merged in sorted(combinations(boxes, 2), key=lambda pair: -len(suspects.intersection(pair))):
        renamed = (clause.renamed({merged: kept}) for clause in document.clauses)
        clauses = [clause for clause in renamed if rules.boxes(clause).count(kept) < 2]
        yield _changed(document, clauses, f"Merged {merged} into {kept}, without the clauses that linked them.")


def _flatten(document: Document) -> Document:
    rules = signature(document.release)
    links = {name for name, predicate in rules.predicates.items() if predicate.kind in (Kind.NESTING, Kind.RELATION)}
    clauses = [
        replace(clause, box="b1") for clause in document.clauses if clause.sense or clause.predicate not in links
    ]
    return _changed(document, clauses, "Merged all boxes into b1, without the clauses that linked them.")
