"""Making any DRS well-formed and connected, by the smallest steps that will do. Both parsers end with this."""

from dataclasses import replace

from drsalign.drs.clause import Clause
from drsalign.drs.document import Document
from drsalign.drs.fault import Fault, Reason
from drsalign.drs.referee import faults
from drsalign.drs.subordination import Subordination

Step = tuple[list[Clause], str]
"""The clauses after a change, and the note that records it."""


def repair(document: Document) -> Document:
    """Each step adds a REF, drops a clause or merges two boxes, and is noted. At worst one sound box is left."""
    while document.clauses and (step := _next_step(document)):
        clauses, note = step
        document = replace(document, clauses=tuple(dict.fromkeys(clauses)), notes=(*document.notes, note))
    return document


def _next_step(document: Document) -> Step | None:
    for fault in faults(document):
        if fault.reason is Reason.UNBOUND:
            return _introduce(document, fault)
        if fault.reason in (Reason.LOOP, Reason.MAIN_BOX) and len(fault.variables) > 1:
            return _merge(document, *fault.variables[:2])
        if fault.reason is not Reason.DISCONNECTED:
            return _drop(document, fault.clause or document.clauses[-1])
    islands = Subordination(document.clauses, document.signature).islands()
    if len(islands) > 1:
        return _merge(document, islands[0][0], islands[1][0])
    return None


def _introduce(document: Document, fault: Fault) -> Step:
    """Give a referent a REF where it is first used."""
    assert fault.clause is not None
    ref = Clause(fault.clause.box, "REF", fault.variables, spans=fault.clause.spans)
    clauses = list(document.clauses)
    clauses.insert(clauses.index(fault.clause), ref)
    return clauses, f"added `{ref}`"


def _drop(document: Document, dropped: Clause) -> Step:
    return [clause for clause in document.clauses if clause != dropped], f"dropped `{dropped}`, which was ill-formed"


def _merge(document: Document, *boxes: str) -> Step:
    kept, merged = sorted(boxes, key=lambda box: (len(box), box))
    rules = document.signature
    renamed = (clause.renamed({merged: kept}) for clause in document.clauses)
    clauses = [clause for clause in renamed if len(set(rules.boxes(clause))) == len(rules.boxes(clause))]
    return clauses, f"merged {merged} into {kept}, to keep the DRS well-formed"
