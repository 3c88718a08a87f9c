"""The referents that are fixed before anything is said of them: bearers of names, the speaker and the hearer."""

from typing import NamedTuple

from drsalign.drs import Argument, Clause, Concept, Constant, links
from drsalign.drs.clause import HEARER, SPEAKER
from drsalign.drs.concept import FEMALE, MALE, PERSON
from drsalign.drs.structure import Structure, Term
from drsalign.views.logic.form import constant_symbol

ASKED = Constant("?")
"""What `who` has for a name, and `how many` for a number."""
_ASSERTING = links.DISCOURSE | {"PRESUPPOSITION"}


class Anchor(NamedTuple):
    symbol: str | None
    """The constant that stands for the referent in every document. With none, it is a variable of the outermost box."""
    clauses: list[Clause]
    """What introduces it, and is taken for granted."""


def anchors(structure: Structure, marks_presuppositions: bool) -> dict[Argument, Anchor]:
    """Where presuppositions are not marked, as in SBN, every name is taken for one, and so are `he` and `she`."""
    operators = (link for link in structure.links if link.label not in _ASSERTING)
    embedded = {box for link in operators for box in link.inner}
    kinds: dict[str, Concept | None] = {}
    found = {}
    for term in structure.referents():
        own = [*term.refs, *term.concepts[:1]]
        if deixis := _deixis(term):
            found[term.name] = Anchor(constant_symbol(_value(deixis)), [*own, deixis])
        elif marks_presuppositions and term.home in embedded:
            continue
        elif name := _name(term):
            symbol = constant_symbol(_value(name), is_name=True)
            # In one text, the city of Washington and the man are two.
            is_first_kind = kinds.setdefault(symbol, term.concept) == term.concept
            found[term.name] = Anchor(symbol if is_first_kind else None, [*own, name])
        elif not marks_presuppositions and term.concept in (MALE, FEMALE):
            found[term.name] = Anchor(None, own)
    return found


def _deixis(term: Term) -> Clause | None:
    """From 4.0.0, `I` is a person who equals the speaker."""
    if term.concept != PERSON:
        return None
    equations = (edge for edge in term.outgoing if edge.label == "EQU" and edge.box == term.home)
    return next((edge.clause for edge in equations if edge.target in (SPEAKER, HEARER)), None)


def _name(term: Term) -> Clause | None:
    names = (edge for edge in term.outgoing if edge.label == "Name" and edge.box == term.home)
    return next((edge.clause for edge in names if isinstance(edge.target, Constant) and edge.target != ASKED), None)


def _value(clause: Clause) -> Constant:
    value = clause.arguments[1]
    assert isinstance(value, Constant)
    return value
