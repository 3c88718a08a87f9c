"""Finding a passage's mentions in its DRS."""

from collections.abc import Sequence
from typing import NamedTuple

from drsalign.drs import Concept, Constant, Span
from drsalign.drs.concept import FEMALE, MALE, TIME
from drsalign.drs.structure import Structure, Term
from drsalign.parsing.coreference.mentions import head_of
from drsalign.text.words import Words

_DESCRIBING = ("Role", "Title")
"""The roles that lead from a person to a second referent on the same word, or on the word before."""
_NO_THINGS = (TIME, "proposition.n.01", "measure.n.02", "quantity.n.01")


class Referent(NamedTuple):
    """What the DRS of a passage says of the thing that a word mentions."""

    variable: str
    concept: Concept
    name: str
    """In lower case, with spaces. Empty unless this very word gives it."""
    same: str
    """The variable that the parser has found it to repeat, or else its own."""
    neighbours: frozenset[str]
    """The referents that a clause ties it to, its events among them."""
    spelling: Sequence[int] = ()
    """The words of that name."""
    is_specified: bool = False
    """Whether it has a role of its own to tell which it is, as `the city of her birth` has."""


def find_referents(passage: Words, structure: Structure, chances: Sequence[float]) -> dict[int, Referent]:
    """The referent of each word that heads a name, a noun or a pronoun, by the word's index."""
    named: dict[int, Referent] = {}
    others: dict[int, Referent] = {}
    taken: set[int] = set()
    for term in filter(_is_thing, structure.referents()):
        assert term.concept
        anaphoric = [str(edge.target) for edge in term.outgoing if edge.label == "ANA"]
        ends = (end for edge in (*term.outgoing, *term.incoming) for end in (edge.source, edge.target))
        neighbours = frozenset(end for end in ends if isinstance(end, str))
        same = min(anaphoric, default=str(term.name))
        has_role = any(not edge.label.isupper() for edge in term.outgoing)
        referent = Referent(str(term.name), term.concept, "", same, neighbours, is_specified=has_role)
        for span, name in _names(term):
            words = passage.under(span)
            taken.update(words)
            named[head_of(passage, words, chances)] = referent._replace(name=name, spelling=words)
        for span in (span for clause in term.concepts for span in clause.spans):
            others.setdefault(head_of(passage, passage.under(span), chances), referent)
    return {word: referent for word, referent in others.items() if word not in taken} | named


def first_names(referents: dict[int, Referent]) -> set[int]:
    """The words of people's names other than their heads. Unlike the town in a school's name, they mention nothing."""
    people = (referent for referent in referents.values() if referent.concept in (MALE, FEMALE))
    return {word for person in people for word in person.spelling} - referents.keys()


def _is_thing(term: Term) -> bool:
    if not term.concept or term.concept.pos != "n" or term.concept in _NO_THINGS:
        return False
    is_constant = any(edge.label == "EQU" and isinstance(edge.target, Constant) for edge in term.outgoing)
    return not is_constant and all(edge.label not in _DESCRIBING for edge in term.incoming)


def _names(term: Term) -> list[tuple[Span, str]]:
    return [
        (edge.clause.spans[0], edge.target.value.lower().replace("~", " "))
        for edge in term.outgoing
        if edge.label == "Name" and isinstance(edge.target, Constant) and edge.target.value != "?"
    ]
