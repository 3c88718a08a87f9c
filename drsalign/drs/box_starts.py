"""Where each box starts in the text. That tells a new sentence from a part of the one before."""

from drsalign.drs.structure import Structure
from drsalign.spans import Span


def first_words(structure: Structure) -> dict[str, Span]:
    """The first main word of each box that has one. The word of a PRESUPPOSITION belongs to the other box."""
    found = {}
    for name, box in structure.boxes.items():
        words = [clause.spans[0] for clause in box.clauses if clause.spans and clause.predicate != "PRESUPPOSITION"]
        if words:
            found[name] = min(words)
    return found
