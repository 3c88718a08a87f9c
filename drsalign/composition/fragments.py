"""Words that carry their clauses. A phrase is a list of them, so joining phrases keeps every alignment exact."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

from drsalign.composition.inflection import indefinite_article
from drsalign.drs import Argument, Clause, Constant, Document, Span
from drsalign.drs.concept import Concept

_CLOSING = {",", ".", ";", ":", ")", "'s", "'", "n't", "%", "”"}
_PAUSES = {",", "—", "–", "-"}
_STOPS = {".", ";", ":", ")", *_PAUSES}
_OPENING = {"(", "“", "$", "£", "€"}
_STRAIGHT = str.maketrans("“”", '""')


@dataclass(frozen=True, slots=True, eq=False)
class Box:
    name: str
    parent: "Box | None" = None
    """The box whose referents are visible from this one."""
    presupposed: bool = False

    def __str__(self) -> str:
        return self.name

    def sees(self, other: "Box") -> bool:
        return other.presupposed or other is self or (self.parent is not None and self.parent.sees(other))


@dataclass(slots=True)
class Word:
    """A token, perhaps of several words, and what it evokes: conditions such as `Agent e1 x1`, each in a box."""

    text: str
    conditions: list[tuple[str, str]] = field(default_factory=list)

    def evoke(self, box: Box, *conditions: str) -> Self:
        self.conditions += [(box.name, condition) for condition in conditions]
        return self


Phrase = list[Word]
Alignment = dict[tuple[str, str], tuple[Span, ...]]
"""For each box and condition, the words that evoke it."""


def plain(text: str) -> Phrase:
    """Words that evoke nothing."""
    return [Word(token) for token in text.split()]


def constant(text: str) -> str:
    """A name as the Parallel Meaning Bank spells it."""
    return '"' + text.lower().replace(" ", "~") + '"'


def capitalised(phrase: Phrase) -> Phrase:
    first = next(word for word in phrase if word.text not in _OPENING)
    if first.text.partition(" ")[0].islower():
        first.text = first.text[0].upper() + first.text[1:]
    return phrase


def spell(phrase: Phrase) -> tuple[str, Alignment]:
    """The text of a phrase. A condition that several words evoke is aligned to them all.

    >>> box = Box("b1")
    >>> phrase = [Word("a").evoke(box, "REF x1"), Word("owl").evoke(box, "owl.n.01 x1"), *plain(", .")]
    >>> document = to_document(*spell(phrase))
    >>> document.text, str(document.clauses[1]), document.words(document.clauses[1])
    ('an owl.', 'b1 owl "n.01" x1', ['owl'])
    """
    phrase, text, previous = _punctuated(phrase), "", "("
    spans: Alignment = {}
    for word, following in zip(phrase, [*(word.text for word in phrase[1:]), ""], strict=True):
        token = word.text
        if token in ("a", "A") and indefinite_article(following.partition(" ")[0]) == "an":
            token += "n"
        if token not in _CLOSING and previous not in _OPENING and token[0] != "'":
            text += " "
        span = Span(len(text), len(text) + len(token))
        text, previous = text + token, token
        for condition in dict.fromkeys(word.conditions):
            spans[condition] = (*spans.get(condition, ()), span)
    return text, spans


def to_document(text: str, spans: Alignment, curly: bool = False) -> Document:
    clauses = tuple(Clause(box, *_parts(condition), where) for (box, condition), where in spans.items())
    return Document(text if curly else text.translate(_STRAIGHT), clauses)


def _punctuated(phrase: Phrase) -> Phrase:
    """Without the marks that others absorb: a comma before a full stop, or a full stop after `Corp.`."""
    kept: Phrase = []
    for word in phrase:
        while word.text in _STOPS and kept and kept[-1].text in _PAUSES and not kept[-1].conditions:
            kept.pop()
        if word.text == "." and kept[-1].text.endswith("."):
            kept[-1] = Word(kept[-1].text, kept[-1].conditions + word.conditions)
        else:
            kept.append(word)
    return kept


def as_condition(clause: Clause) -> tuple[str, str]:
    """A clause as a word holds it."""
    return clause.box, " ".join([clause.concept or clause.predicate, *map(str, clause.arguments)])


@lru_cache(maxsize=1 << 16)
def _parts(condition: str) -> tuple[str, tuple[Argument, ...], str | None]:
    """The predicate, arguments and sense of a condition."""
    predicate, *fields = condition.split()
    arguments = tuple(Constant(item[1:-1]) if item[0] == '"' else item for item in fields)
    concept = Concept(predicate)
    return (concept.lemma, arguments, concept.sense) if "." in predicate else (predicate, arguments, None)
