"""What gold documents lend to composed ones: whole clauses, verb phrases, verb frames, nouns, adjectives and names."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from drsalign.composition.fragments import Box, Phrase, Word, as_condition, constant
from drsalign.composition.inflection import conjugate
from drsalign.composition.lexicon import Entry, Frame, lexicon
from drsalign.drs import Clause, Document, Span
from drsalign.drs.concept import FEMALE, MALE, Concept
from drsalign.drs.referee import faults, is_connected
from drsalign.drs.structure import Structure, Term
from drsalign.text.english import FIRST_PERSON, HE_AND_SHE, POSSESSIVES, SECOND_PERSON

_PERSONAL = FIRST_PERSON | SECOND_PERSON | HE_AND_SHE | POSSESSIVES
"""Pronouns that would not agree with a new subject, or would point outside the new text."""


class Excerpt(NamedTuple):
    """Some words of a gold document with their clauses, the box that they are said in, and their missing subject."""

    words: tuple[tuple[str, tuple[Clause, ...]], ...]
    box: str
    subject: str = ""

    def placed(self, fresh: Callable[[str], str], box: Box, subject: str = "") -> Phrase:
        """The words, said of `subject` in `box`. `fresh` makes a new variable from its first letter."""
        given = {self.box: box.name, self.subject: subject}
        variables = dict.fromkeys(name for _, clauses in self.words for clause in clauses for name in clause.variables)
        names = {old: given.get(old) or fresh(old[0]) for old in variables}
        return [Word(text, [as_condition(clause.renamed(names)) for clause in clauses]) for text, clauses in self.words]


class GoldParts:
    """The parts of some gold documents that can be used again."""

    def __init__(self, gold: Iterable[Document]) -> None:
        self.sentences: list[Excerpt] = []
        self.predicates: list[Excerpt] = []
        """Verb phrases whose subject is one person."""
        self.adjectives: list[Entry] = []
        self.nouns: dict[str, list[Entry]] = defaultdict(list)
        """By kind."""
        self.names: dict[str, list[str]] = defaultdict(list)
        """By concept."""
        self._seen: set[Entry] = set()
        frames: list[Frame] = []
        for document in gold:
            structure = document.structure()
            for term in filter(_is_aligned, structure.referents()):
                self._add_word(document, term)
                frames += _transitive(document, structure, term)
            if sentence := _sentence(document, structure):
                self.sentences.append(sentence)
                self.predicates += _predicate(sentence)
        verbs = {entry.concept.lemma for entry in self._seen if entry.concept.pos == "v"}
        self.frames = [*dict.fromkeys(frames), *(f for f in lexicon().rare_frames if f.head.text not in verbs)]
        """Verbs beyond the data files, each with a person as its subject: gold's, and WordNet's that gold lacks."""

    def _add_word(self, document: Document, term: Term) -> None:
        clause = term.concepts[0]
        entry = Entry(document.words(clause)[0], Concept(clause.concept))
        if entry in self._seen:
            return
        self._seen.add(entry)
        if names := [str(edge.target) for edge in term.outgoing if edge.label == "Name"]:
            if constant(entry.text) in names and entry.text[0].isupper():
                self.names[entry.concept].append(entry.text)
        elif entry.text == entry.concept.lemma.replace("_", " "):
            if (
                entry.concept.pos == "a"
                and " " not in entry.text
                and any(e.label == "Attribute" for e in term.incoming)
            ):
                self.adjectives.append(entry)
            elif kind := lexicon().kind_of(entry.concept):
                self.nouns[kind].append(entry._replace(number=lexicon().kinds[kind].nouns[0].number))


def _is_aligned(term: Term) -> bool:
    return bool(term.concepts and term.concepts[0].spans)


def _transitive(document: Document, structure: Structure, event: Term) -> Iterator[Frame]:
    """The frame of a past-tense verb, if it has a person before it, an object after it, and nothing else."""
    verb, concept = event.concepts[0], Concept(event.concept)
    if concept.pos != "v" or concept.lemma == "be" or document.words(verb) != [conjugate(concept.lemma, "past")]:
        return
    roles = [(edge, structure.terms.get(edge.target)) for edge in event.outgoing if edge.label != "Time"]
    # A role that the verb itself does not evoke has a preposition.
    bare = [
        (term.concepts[0], e.label) for e, term in roles if term and _is_aligned(term) and e.clause.spans == verb.spans
    ]
    if len(roles) == len(bare) == 2:
        (subject, first), (other, second) = sorted(bare, key=lambda role: role[0].spans)
        kind = "person" if other.concept in (MALE, FEMALE) else lexicon().kind_of(Concept(other.concept))
        if kind and subject.concept in (MALE, FEMALE) and subject.spans < verb.spans < other.spans:
            yield Frame.of(Entry(concept.lemma, concept), f"{first}:person {second}:{kind}")


def _sentence(document: Document, structure: Structure) -> Excerpt | None:
    """A document as a clause to embed, if it is one plain statement that starts with a noun phrase."""
    text, clauses = document.text.rstrip(" ."), document.clauses
    if re.search(r'[?!.,;:"“]|  |^ ', text) or not all(c.spans and c.spans[-1].end <= len(text) for c in clauses):
        return None
    below = {link.box if link.label == "PRESUPPOSITION" else link.inner[0] for link in structure.links}
    tops = structure.boxes.keys() - below
    times = {edge.target for edge in structure.edges if edge.label == "Time"}
    words = _words(text, clauses)
    if len(tops) != 1 or len(times) != 1 or len(words) < 3 or faults(document) or not is_connected(document):
        return None
    (first, evoked), *rest = words
    if first != "I" and not any(clause.predicate in ("Name", "Title", "Source") for clause in evoked):
        first = first[0].lower() + first[1:]
    if any(clause.predicate == "Time" for clause in evoked):
        return None
    return Excerpt(((first, evoked), *rest), tops.pop())


def _words(text: str, clauses: tuple[Clause, ...]) -> list[tuple[str, tuple[Clause, ...]]]:
    """The aligned tokens and the stretches between them. Empty if tokens overlap or are joined unusually."""
    evoked: dict[Span, list[Clause]] = defaultdict(list)
    for clause in clauses:
        for span in clause.spans:
            evoked[span].append(clause)
    cuts = sorted({0, len(text), *(offset for span in evoked for offset in span)})
    words = [(text[start:end].strip(), tuple(evoked.pop(Span(start, end), ()))) for start, end in pairwise(cuts)]
    words = [word for word in words if word[0]]
    respelled = re.sub(" (?='|n't)", "", " ".join(word for word, _ in words))
    return words if not evoked and respelled == text else []


def _predicate(sentence: Excerpt) -> Iterator[Excerpt]:
    """What follows a first word that is a person and no more, unless it has a pronoun or starts with a contraction."""
    (_, evoked), *rest = sentence.words
    person = next((clause for clause in evoked if clause.concept in (MALE, FEMALE)), None)
    if person is None or any(clause.box != person.box or len(clause.variables) > 2 for clause in evoked):
        return
    leans_on_subject = rest[0][0].startswith("'") or any(c.box == person.box for _, own in rest for c in own)
    if not leans_on_subject and _PERSONAL.isdisjoint(text.lower() for text, _ in rest):
        yield Excerpt(tuple(rest), sentence.box, str(person.arguments[0]))
