"""Making any DRS well-formed and connected, by the smallest steps that will do. Both parsers end with this."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from drsalign.drs.clause import Argument, Clause
from drsalign.drs.document import Document
from drsalign.drs.fault import Fault, Reason
from drsalign.drs.merges import Merges
from drsalign.drs.referee import Check
from drsalign.drs.structure import Structure

_CAREFUL_ROUNDS = 16
"""A round takes one step in each loop or cycle. After this many, what is still tangled is undone whole, or the time
for one large tangle would grow with its square."""


def repair(document: Document) -> Document:
    """The DRS with clauses dropped, boxes merged and REFs added until it is sound. Each change is noted.

    Each round checks once and mends all faults of one kind, since those of the later kinds may merely follow from them.

    >>> repair(Document("", (Clause("b1", "owl", ("x1",), "n.01"), Clause("b1", "Agnet", ("x1", "x1"))))).notes
    ('dropped `b1 Agnet x1 x1`, which was ill-formed', 'added `b1 REF x1`')
    """
    return repair_and_view(document)[0]


def repair_and_view(document: Document) -> tuple[Document, Structure]:
    """What `repair` gives, with the structure that its last check has built."""
    rounds, check = 0, Check(document)
    while document.clauses and (mended := _round(document, check, careful=rounds < _CAREFUL_ROUNDS)):
        document, check = mended, Check(mended)
        rounds += 1
    return document, check.structure


def _round(document: Document, check: Check, careful: bool) -> Document | None:
    """The document with fewer faults, or None if it has none."""
    unsound, tangles, unbound = [], [], []
    for fault in check.faults:
        if fault.reason is Reason.UNBOUND:
            unbound.append(fault)
        elif fault.reason is Reason.LOOP and len(fault.variables) > 1:
            tangles.append(fault.variables[:2] if careful else fault.variables)
        elif fault.reason is Reason.MAIN_BOX:
            tangles.append(fault.variables)
        elif fault.reason is not Reason.DISCONNECTED and fault.clause:
            unsound.append(fault.clause)
        if fault.reason is Reason.CYCLE and not careful:
            unsound += _edges_among(set(fault.variables), check.structure)
    if unsound:
        return _drop(document, unsound)
    if tangles:
        return _merge(document, tangles)
    if unbound:
        return _introduce(document, unbound)
    if len(check.structure.boxes) > 1 and len(islands := check.subordination.islands) > 1:
        return _merge(document, [[boxes[0] for boxes in islands]])
    return None


def _edges_among(names: set[str], structure: Structure) -> list[Clause]:
    edges = (edge for name in sorted(names) if name in structure.terms for edge in structure.terms[name].outgoing)
    return [edge.clause for edge in edges if edge.target in names]


def _drop(document: Document, unsound: Iterable[Clause]) -> Document:
    notes = {clause: f"dropped `{clause}`, which was ill-formed" for clause in unsound}
    return _changed(document, [clause for clause in document.clauses if clause not in notes], notes.values())


def _merge(document: Document, groups: Iterable[Sequence[str]]) -> Document:
    """Make each group one box, without the clauses that linked its boxes."""
    merges, notes = Merges[Argument](), []
    for group in groups:
        # By length first, so that b2 comes before b10.
        kept, *others = sorted(group, key=lambda box: (len(box), box))
        for box in others:
            merges.merge(box, kept)
            notes.append(f"merged {box} into {kept}, to keep the DRS well-formed")
    clauses = []
    for clause in map(merges.applied, document.clauses):
        boxes = document.signature.boxes(clause)
        if len(set(boxes)) == len(boxes):
            clauses.append(clause)
    return _changed(document, clauses, notes)


def _introduce(document: Document, unbound: Iterable[Fault]) -> Document:
    """Give each referent a REF where it is first used."""
    missing: dict[Clause | None, list[str]] = {}
    for fault in unbound:
        missing.setdefault(fault.clause, []).extend(fault.variables)
    clauses, notes = [], []
    for clause in document.clauses:
        for referent in missing.pop(clause, ()):
            clauses.append(replace(clause, predicate="REF", sense=None, arguments=(referent,)))
            notes.append(f"added `{clauses[-1]}`")
        clauses.append(clause)
    return _changed(document, clauses, notes)


def _changed(document: Document, clauses: Iterable[Clause], notes: Iterable[str]) -> Document:
    return replace(document, clauses=tuple(dict.fromkeys(clauses)), notes=(*document.notes, *notes))
