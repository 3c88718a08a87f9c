"""The part of a DRS that each sentence brings."""

from collections import defaultdict

from drsalign.drs import Clause, Document, Span
from drsalign.drs.structure import Structure
from drsalign.views.nesting import MAX_DEPTH, NESTING_SIGNS


def spans_in(clause: Clause, text: str) -> list[Span]:
    """The spans of a clause that cover some of the text. A file may hold others."""
    return [span for span in clause.spans if 0 <= span.start < span.end <= len(text)]


def is_aligned(document: Document) -> bool:
    return any(spans_in(clause, document.text) for clause in document.clauses)


def clauses_by_sentence(document: Document, structure: Structure) -> dict[int, list[Clause]]:
    """The clauses of each sentence that has any, by its number from 0.

    A clause goes with its main word. One without words goes with its last variable that has some, so that a relation
    stands in the sentence that it leads to. A sentence also gets the links that its boxes stand under, since it would
    otherwise seem to assert what an earlier sentence only reports.
    """
    numbers: dict[int, int] = {}
    first_seen: dict[str, int] = {}
    for index, clause in enumerate(document.clauses):
        if spans := spans_in(clause, document.text):
            numbers[index] = document.segmentation.sentence_at(spans[0].start)
            for variable in clause.variables:
                first_seen.setdefault(variable, numbers[index])
    found = defaultdict(list)
    for index, clause in enumerate(document.clauses):
        known = (first_seen[variable] for variable in reversed(clause.variables) if variable in first_seen)
        found[numbers[index] if index in numbers else next(known, 0)].append(clause)
    return {number: _with_scope(clauses, structure) for number, clauses in found.items()}


def _with_scope(clauses: list[Clause], structure: Structure) -> list[Clause]:
    own = {id(clause) for clause in clauses}
    added = clauses
    for _ in range(MAX_DEPTH):
        boxes = dict.fromkeys(clause.box for clause in added)
        links = [link for box in boxes for link in structure.boxes[box].entries if link.label in NESTING_SIGNS]
        added = list({id(link.clause): link.clause for link in links if id(link.clause) not in own}.values())
        own.update(map(id, added))
        clauses = added + clauses
    return clauses
