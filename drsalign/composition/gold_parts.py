"""What gold documents lend to composed ones: whole clauses, verb phrases, verb frames, nouns, adjectives and names."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from drsalign.composition.fragments import Box, Phrase, Word, constant
from drsalign.composition.inflection import conjugate
from drsalign.composition.lexicon import Entry, Frame, Slot, lexicon
from drsalign.drs import Clause, Document, Span
from drsalign.drs.referee import faults, is_connected

_PERSONS = ("male.n.02", "female.n.02")


@dataclass(frozen=True, slots=True)
class Piece:
    """Some words of a gold document with their clauses, the box that they are said in, and their missing subject."""

    words: tuple[tuple[str, tuple[Clause, ...]], ...]
    box: str
    subject: str = ""

    def placed(self, fresh: Callable[[str], str], box: Box, subject: str = "") -> Phrase:
        """The words, said of `subject` in `box`. `fresh` makes a new variable from its first letter."""
        names = {self.box: box.name, self.subject: subject}
        phrase = []
        for text, clauses in self.words:
            for variable in (variable for clause in clauses for variable in clause.variables):
                names[variable] = names.get(variable) or fresh(variable[0])
            renamed = (clause.renamed(names) for clause in clauses)
            conditions = [(c.box, " ".join([c.concept or c.predicate, *map(str, c.arguments)])) for c in renamed]
            phrase.append(Word(text, conditions))
        return phrase


class Harvest:
    def __init__(self, gold: Iterable[Document]) -> None:
        self.sentences: list[Piece] = []
        self.predicates: list[Piece] = []
        """Verb phrases whose subject is one person."""
        self.adjectives: list[Entry] = []
        self.nouns: dict[str, list[Entry]] = defaultdict(list)
        """By kind."""
        self.names: dict[str, list[str]] = defaultdict(list)
        """By concept."""
        self._seen: set[tuple[str, str]] = set()
        frames: dict[Frame, None] = {}
        for document in gold:
            self._add_words(document)
            frames |= dict.fromkeys(_transitives(document))
            if piece := _sentence(document):
                self.sentences.append(piece)
                self.predicates += filter(None, [_predicate(piece)])
        verbs = {concept[:-5] for _, concept in self._seen if ".v." in concept}
        self.frames = [*frames, *(frame for frame in lexicon().rare_frames if frame.head.text not in verbs)]
        """Verbs beyond the data files, each with a person as its subject: gold's, and WordNet's that gold lacks."""

    def _add_words(self, document: Document) -> None:
        names = {clause.arguments[0]: clause for clause in document.clauses if clause.predicate == "Name"}
        attributes = {clause.arguments[-1] for clause in document.clauses if clause.predicate == "Attribute"}
        for clause in document.clauses:
            if not (clause.concept and clause.spans):
                continue
            text, concept, referent = document.words(clause)[0], clause.concept, clause.arguments[0]
            if (text, concept) in self._seen:
                continue
            self._seen.add((text, concept))
            if referent in names:
                if str(names[referent].arguments[1]) == constant(text) and text[0].isupper():
                    self.names[concept].append(text)
            elif text == clause.predicate.replace("_", " "):
                if ".a." in concept and referent in attributes and " " not in text:
                    self.adjectives.append(Entry(text, concept))
                elif kind := lexicon().kind_of(concept):
                    self.nouns[kind].append(Entry(text, concept, lexicon().kinds[kind].nouns[0].number))


def _transitives(document: Document) -> Iterator[Frame]:
    """The frames of past-tense verbs that have a person before them, an object after them, and nothing else."""
    concepts = {clause.arguments[0]: clause for clause in document.clauses if clause.sense and clause.spans}
    for event, verb in concepts.items():
        if ".v." not in str(verb.concept) or document.words(verb) != [conjugate(verb.predicate, "past")]:
            continue
        roles = [c for c in document.clauses if c.arguments[0] == event and c.arguments[1:] and c.predicate != "Time"]
        if len(roles) != 2 or any(role.spans != verb.spans or role.arguments[1] not in concepts for role in roles):
            continue
        first, second = sorted(roles, key=lambda role: concepts[role.arguments[1]].spans)
        subject, other = (concepts[role.arguments[1]] for role in (first, second))
        kind = "person" if other.concept in _PERSONS else lexicon().kind_of(str(other.concept))
        if kind and subject.concept in _PERSONS and subject.spans < verb.spans < other.spans and verb.predicate != "be":
            complement = Slot("", second.predicate, (kind,))
            yield Frame(Entry(verb.predicate, str(verb.concept)), Slot("", first.predicate, ("person",)), (complement,))


def _sentence(document: Document) -> Piece | None:
    """A document as a clause to embed, if it is one plain statement that starts with a noun phrase."""
    text, clauses = document.text.rstrip(" ."), document.clauses
    if re.search(r'[?!.,;:"“]|  |^ ', text) or not all(c.spans and c.spans[-1].end <= len(text) for c in clauses):
        return None
    boxes = {clause.box for clause in clauses} - {c.box for c in clauses if c.predicate == "PRESUPPOSITION"}
    boxes -= {str(c.arguments[0]) for c in clauses if c.predicate.isupper() and c.predicate != "PRESUPPOSITION"}
    times = {clause.arguments[1] for clause in clauses if clause.predicate == "Time"}
    words = _words(text, clauses)
    if len(boxes) != 1 or len(times) != 1 or len(words) < 3 or faults(document) or not is_connected(document):
        return None
    (first, evoked), *rest = words
    if any(clause.predicate == "Time" for clause in evoked):
        return None
    if first != "I" and not any(clause.predicate in ("Name", "Title", "Source") for clause in evoked):
        first = first[0].lower() + first[1:]
    return Piece(((first, evoked), *rest), boxes.pop())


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


def _predicate(sentence: Piece) -> Piece | None:
    """What follows a first word that is a person, if nothing in it is a pronoun or a contraction."""
    (_, evoked), *rest = sentence.words
    person = next((clause for clause in evoked if clause.concept in _PERSONS), None)
    if person is None or any(clause.box != person.box or len(clause.variables) > 2 for clause in evoked):
        return None
    if rest[0][0][0] == "'" or any(c.box == person.box for _, clauses in rest for c in clauses):
        return None
    if any(text in ("him", "her", "his", "himself", "herself", "me", "my", "you", "your") for text, _ in rest):
        return None
    return Piece(tuple(rest), sentence.box, str(person.arguments[0]))
