"""Where each box starts in the text. That tells a new sentence from a part of the one before."""

from collections.abc import Iterable

from drsalign.drs.clause import Clause
from drsalign.drs.structure import Structure
from drsalign.spans import Span


def main_words(clauses: Iterable[Clause]) -> list[Span]:
    """The main word of each aligned clause. That of a PRESUPPOSITION belongs to another box, and is left out."""
    return [clause.spans[0] for clause in clauses if clause.spans and clause.predicate != "PRESUPPOSITION"]


def first_words(structure: Structure) -> dict[str, Span]:
    """The first main word of each box that has one."""
    found = {}
    for name, box in structure.boxes.items():
        if words := main_words(box.clauses):
            found[name] = min(words)
    return found
