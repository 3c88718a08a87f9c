"""The last resort that makes any predicted DRS well-formed and connected, by the smallest steps that will do."""

from dataclasses import replace

from drsalign.drs import Clause, Document
from drsalign.drs.referee import Reason, faults
from drsalign.drs.signature import is_sbn, signature
from drsalign.drs.subordination import Subordination
from drsalign.formats.sbn import sbn_faults


def make_sound(document: Document) -> Document:
    """Each step drops a clause or merges two boxes, and is noted. At worst one box is left, which is always sound."""
    while document.clauses and (step := _step(document)):
        clauses, note = step
        document = replace(document, clauses=tuple(dict.fromkeys(clauses)), notes=(*document.notes, note))
    return document


def _step(document: Document) -> tuple[list[Clause], str] | None:
    if is_sbn(document):
        for flaw in sbn_faults(document):
            return _drop(document, flaw.clause or document.clauses[-1])
    else:
        for fault in faults(document):
            if fault.reason in (Reason.LOOP, Reason.MAIN_BOX) and len(fault.variables) > 1:
                return _merge(document, *fault.variables[:2])
            if fault.reason is not Reason.DISCONNECTED:
                return _drop(document, fault.clause)
    islands = Subordination(document.clauses, signature(document.release)).islands()
    return _merge(document, islands[0][0], islands[1][0]) if len(islands) > 1 else None


def _drop(document: Document, dropped: Clause) -> tuple[list[Clause], str]:
    return [clause for clause in document.clauses if clause != dropped], f"dropped `{dropped}`, which was ill-formed"


def _merge(document: Document, *boxes: str) -> tuple[list[Clause], str]:
    kept, merged = sorted(boxes, key=lambda box: (len(box), box))
    rules = signature(document.release)
    renamed = (clause.renamed({merged: kept}) for clause in document.clauses)
    clauses = [clause for clause in renamed if len(set(rules.boxes(clause))) == len(rules.boxes(clause))]
    return clauses, f"merged {merged} into {kept}, to keep the DRS well-formed"
