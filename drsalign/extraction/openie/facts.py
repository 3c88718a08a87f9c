"""Cutting statements into subject, relation and object."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import NamedTuple

from drsalign.drs import Document, Span
from drsalign.drs.concept import TIME
from drsalign.extraction.individuals import DiscourseModel
from drsalign.extraction.mentions import Mentions
from drsalign.extraction.openie.complements import Phrase, attachments, conjuncts, regions, resolved, up_to
from drsalign.extraction.openie.hedges import provisos, shows_polarity
from drsalign.extraction.openie.statements import Statement, statements
from drsalign.extraction.predication import triples_of
from drsalign.extraction.surroundings import Surroundings
from drsalign.extraction.triple import Triple
from drsalign.text import english

_MAX_FACTS = 100
"""The most facts from one predicate. Lists multiply, and the output must stay linear in the text."""
_SELECTED = ("Theme", "Co-Theme", "Patient", "Topic", "Stimulus", "Destination", "Result", "Goal", "Attribute")
"""The roles of a prepositional phrase that completes its verb: `headed for Oslo`, `served as judge`."""


@dataclass(frozen=True, slots=True)
class Extraction:
    """A binary fact. Its words are the text's, with one space wherever that has any."""

    confidence: float
    subject: str
    relation: str
    object: str


class _Cut(NamedTuple):
    relation: list[Span]
    """What the relation has after its verb."""
    object: list[Span]


def extractions(document: Document) -> list[Extraction]:
    """The binary facts of a document, each once, in the order of the text. A DRS without alignments gives none."""
    model = DiscourseModel(document)
    text, triples = model.surroundings, _by_word(triples_of(model))
    found: dict[tuple[str, ...], float] = {}
    for statement in statements(model, Mentions(model)):
        # The verbs that govern a statement are in its relation. Only what the first stands under has yet to show.
        root = [*statement.governors, statement][0]
        own, outer = triples.get(statement.word.start), triples.get(root.word.start)
        if own and outer:
            for slots in islice(_facts(statement, outer, text), _MAX_FACTS):
                found.setdefault(tuple(_written(slot, text) for slot in slots), own.confidence)
    return [Extraction(confidence, *slots) for slots, confidence in found.items()]


def _by_word(triples: list[Triple]) -> dict[int, Triple]:
    """The first triple of each verb and adjective, by where its word starts."""
    found: dict[int, Triple] = {}
    for triple in triples:
        word = triple.relation.span
        if not triple.relation.concept and triple.object:  # An adjective, after a copula.
            word = triple.object.head
        if word:
            found.setdefault(word.start, triple)
    return found


def _facts(statement: Statement, outer: Triple, text: Surroundings) -> Iterator[tuple[list[Span], ...]]:
    verbs = [*statement.lead, *statement.verb]
    added = provisos(outer, _forms(verbs, text), statement.word, text)
    if not statement.subject or not verbs or added is None:
        return
    subjects, cuts = conjuncts(statement.subject), _cuts(statement)
    if outer.negated or statement.is_denied:
        # To leave a phrase out of a denial would deny more than the text does: `did not return until 1998`.
        subjects, cuts = [statement.subject], _whole(statement.complements)
    if _is_own_object(statement):
        adverbs = [span for span in statement.lead[1:][-1:] if text.form(span).endswith("ly")]
        verbs = [span for span in statement.lead if span not in adverbs]
        cuts = iter([_Cut([], [*adverbs, *statement.verb])])
    for cut, subject in product(islice(cuts, _MAX_FACTS), subjects):
        object_ = [*cut.object, *(span for span in added if not any(map(span.overlaps, cut.object)))]
        slots = [resolved(subject)], [*verbs, *cut.relation], object_
        forms = _forms([span for slot in slots for span in slot], text)
        if _is_sound(subject.span, slots[1], cut.object[-1], text) and shows_polarity(outer, forms):
            yield slots


def _is_sound(subject: Span, relation: list[Span], object_: Span, text: Surroundings) -> bool:
    """Not if a participant is one side of an `or`, or the subject a mere possessor or part of the rest."""
    neighbours = [text.previous(subject), text.previous(object_), *text.after(subject, 1), *text.after(object_, 1)]
    if "or" in neighbours or text.form(subject) in english.POSSESSIVES:
        return False
    return not any(map(subject.overlaps, [*relation, object_]))


def _is_own_object(statement: Statement) -> bool:
    """Whether nothing but the last verb can be the object: `the mill | was | destroyed`, `she | refused to | go`."""
    if statement.complements or statement.governs or not statement.lead:
        return False
    has_auxiliary = not english.AUXILIARIES.isdisjoint(_forms(statement.lead, statement.predicate.surroundings))
    return bool(statement.verb) and ((statement.is_passive and has_auxiliary) or bool(statement.governors))


def _whole(complements: list[Phrase]) -> Iterator[_Cut]:
    """The one cut that keeps every complement."""
    if complements:
        *inner, last = complements
        relation = [span for phrase in inner for span in (*phrase.marker, phrase.span)]
        yield _Cut([*relation, *last.marker], [last.span])


def _cuts(statement: Statement) -> Iterator[_Cut]:
    """One cut at the object, and one at each further phrase, whose relation then holds the object."""
    adverbs, phrases = _adverbs_apart(statement)
    objects = _objects(statement, phrases)
    if objects and objects[-1].is_clause:
        yield from _whole(objects)
        return
    rest = [phrase for phrase in phrases if phrase not in objects and not phrase.is_clause]
    rest = [phrase for phrase in rest if phrase.marker or phrase.individual.concept == TIME]
    # `Is afraid` says too little without its `of lizards`.
    is_incomplete = not statement.verb and len(objects) == 1 and any(phrase.head > statement.word for phrase in rest)
    for chosen in islice(product(*map(conjuncts, objects)), _MAX_FACTS):
        base = adverbs + [span for phrase in chosen[:-1] for span in (*phrase.marker, phrase.span)]
        if chosen and not is_incomplete:
            yield from _at(base, chosen[-1], is_whole=statement.predicate.lemma == "be")
        if chosen:
            base = [*base, *chosen[-1].marker, _short(chosen[-1])]
        for member in (member for phrase in rest for member in conjuncts(phrase)):
            yield from _at(base, member)


def _adverbs_apart(statement: Statement) -> tuple[list[Span], list[Phrase]]:
    """The adverb that follows the verb at once, and the other complements. With no others, it is the object."""
    text = statement.predicate.surroundings
    phrases = [phrase for phrase in statement.complements if phrase.individual.pos != "r" or not phrase.role]
    later = [phrase for phrase in statement.complements if phrase not in phrases and phrase.head > statement.word]
    adverbs = [phrase for phrase in later if statement.verb and not text.between(statement.verb[-1], phrase.span)]
    if not phrases and not statement.governs:
        return [], adverbs
    return [adverb.span for adverb in adverbs], phrases


def _objects(statement: Statement, phrases: list[Phrase]) -> list[Phrase]:
    """The complements without which the others say nothing: up to two bare ones, or else a selected one."""
    bare = [phrase for phrase in phrases if not phrase.marker and phrase.individual.concept != TIME]
    following = [phrase for phrase in phrases if phrase.head > statement.word]
    objects = [phrase for phrase in bare if phrase.head >= statement.word or phrase.is_clause or phrase.is_object][:2]
    if not objects and following and following[0].role in _SELECTED:
        return following[:1]
    return objects


def _at(base: list[Span], phrase: Phrase, is_whole: bool = False) -> Iterator[_Cut]:
    """The cut before a phrase, and those before the phrases in it: `owns a stake in | Norvik`."""
    relation = [*base, *phrase.marker]
    yield _Cut(relation, [phrase.span if is_whole else _short(phrase)])
    for region in regions(phrase):
        yield _Cut(relation, [region])
    for inner in attachments(phrase):
        # `Of` mostly makes one notion of two nouns, as in `a row of seats`.
        if inner.individual.names or inner.individual.labelled["Unit"] or not _is_of(inner):
            for member in conjuncts(inner):
                if member.span.start > phrase.span.start:  # Else the DRS has a cycle.
                    yield from _at([*relation, up_to(phrase, inner)], member)


def _short(phrase: Phrase) -> Span:
    """A phrase without the prepositional phrases that are cut apart from it."""
    inner = next((inner for inner in attachments(phrase) if not _is_of(inner)), None)
    return up_to(phrase, inner) if inner else phrase.span


def _is_of(phrase: Phrase) -> bool:
    return _forms(list(phrase.marker), phrase.individual.surroundings) == ["of"]


def _forms(spans: list[Span], text: Surroundings) -> list[str]:
    return [form for span in spans for form in text.forms[text.index(span.start) : text.index(span.end)]]


def _written(spans: list[Span], text: Surroundings) -> str:
    """The words of some spans, with a space between those that do not touch in the text."""
    pieces, end = [], 0
    for span in spans:
        if span.start != end:
            pieces.append(" ")
        pieces.append(text.written(span))
        end = span.end
    return " ".join("".join(pieces).split())
