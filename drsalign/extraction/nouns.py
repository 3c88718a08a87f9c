"""The triples that nouns give without a verb: appositions, titles and possessives.

`Norvik's founder, Tessa Quill` and `Norvik founder Tessa Quill` say that she is the founder, and `Priya's uncle` that
Priya has one. Only the words tell an apposition from any other identity, so a DRS without alignments gives none.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from drsalign.drs import Span
from drsalign.drs.concept import Concept
from drsalign.drs.structure import Edge, Term
from drsalign.extraction.boundaries import closed, trimmed
from drsalign.extraction.individuals import APPOSITION_MARKS, MAX_TIES, VAGUE, DiscourseModel, Individual
from drsalign.extraction.mentions import Mentions
from drsalign.extraction.phrases import core, extent, is_name, phrase_at
from drsalign.extraction.scope import Context, Scope, joined
from drsalign.extraction.triple import Mention, Relation, Triple
from drsalign.lexicon import wordnet
from drsalign.spans import nearest
from drsalign.text import english

APPOSITION, TITLE, POSSESSION = ROLES = "Apposition", "Title", "Possession"
"""The roles of the objects of these triples, which no verb has."""

_OWNING = ("Owner", "User", "Of", "PartOf", "Creator")
"""The roles of a possessor who has the thing. The `'s` of `Rome's fall` and `Monday's auction` has others."""
_NOT_HAD = (4, 11, 22, 28)
"""WordNet's files of acts, events, processes and times."""
_NOT_DESCRIPTIONS = VAGUE | {"time.n.08", "measure.n.02", "quantity.n.01", "location.n.01", "proposition.n.01"}
_HONORIFICS = english.word_set("mr mrs ms miss messrs dr sir dame madam st")
"""The titles that say nothing but how to address someone."""
_LABELS = english.word_set("name word term phrase title")
"""The nouns that speak of a name, and not of its bearer: `the name Oracle`."""


class _Side(NamedTuple):
    term: Term
    head: Span
    span: Span


def noun_relations(model: DiscourseModel, mentions: Mentions) -> Iterator[tuple[Triple, str | None]]:
    """Each triple, with the box in which it stands. A name's description stands in none: see `_scope`."""
    text, described = model.surroundings, set[Span | None]()
    for triple, box in _descriptions(model, mentions):
        if triple.relation.span not in described:
            described.add(triple.relation.span)
            yield triple, box
    for edge in model.structure.edges:
        if edge.label in _OWNING and edge.clause.spans and text.first_form(edge.clause.spans[0]) in ("'s", "'", "s"):
            noun = _noun(model.terms[edge.source])
            if noun not in described and (having := _possession(edge, model, mentions)):
                yield having, model.terms[edge.source].home


def _descriptions(model: DiscourseModel, mentions: Mentions) -> Iterator[tuple[Triple, str | None]]:
    for edge in model.structure.edges:
        if edge.label == "Name" and edge.clause.spans:
            for triple in _titles(model.terms[edge.source], edge.clause.spans[0], model, mentions):
                yield triple, None
        elif edge.label == "EQU" and isinstance(edge.target, str):
            yield from _apposition(edge, model, mentions)


def _titles(bearer: Term, name: Span, model: DiscourseModel, mentions: Mentions) -> Iterator[Triple]:
    """What stands straight before a name: `chairman Piet Moran`, `her brother Karl`, `search engine Findly`."""
    text, named = model.surroundings, model[bearer.name]
    roles = [model.terms[edge.target] for edge in bearer.outgoing[:MAX_TIES] if edge.label in ("Role", "Title")]
    whole = core(named, name)
    start = whole.start
    nouns = {noun: term for term in [bearer, *roles] if (noun := _noun(term))}
    for noun, term in sorted(nouns.items()):
        if not whole.start <= noun.start < noun.end <= name.start:
            continue
        # A title may have a phrase of its own, and ends the one before: `Acme founder and chairman of the board`.
        end = noun.end
        if term is not bearer:
            end = min(extent(model[term.name], noun).end, text.spans[text.index(name.start) - 1].end)
        span = closed(trimmed(Span(start, max(end, noun.end)), [noun], text), text)
        start = text.spans[text.index(span.end)].start
        if _describes(text.form(noun), term) and span.start <= noun.start:
            subject = mentions.at(named, name, name)
            yield _is(subject, _described(term, noun, span, TITLE, model), term, model, mentions)


def _describes(form: str, noun: Term) -> bool:
    """Whether a title says something of one bearer, as `Mrs` does not, nor `writers Twain and Stevenson`."""
    is_plural = noun.concept is not None and form.replace(" ", "_") == f"{noun.concept.lemma}s"
    return form.rstrip(".") not in _HONORIFICS | _LABELS and not is_plural


def _apposition(edge: Edge, model: DiscourseModel, mentions: Mentions) -> Iterator[tuple[Triple, str | None]]:
    """`Omar, a pilot` or `the pilot, Omar`. The subject is the name, or else the first of the two."""
    text, individual = model.surroundings, model[edge.source]
    terms = model.terms[edge.source], model.terms[edge.target]
    if individual is not model[edge.target] or not (sides := _apposed(individual, terms, edge)):
        return
    bearer, described = sides
    if is_name(individual, described.head):
        bearer, described = described, bearer
    if is_name(individual, described.head):  # Two names are as often a place and its region.
        return
    subject = mentions.at(individual, bearer.head, bearer.span)
    description = _described(described.term, described.head, described.span, APPOSITION, model)
    triple = _is(subject, description, described.term, model, mentions)
    if is_name(individual, bearer.head):
        yield triple, None
    elif text.form(bearer.head) not in _LABELS:
        yield replace(triple, context=_scope(subject, [bearer.term], model)), bearer.term.home


def _apposed(individual: Individual, terms: tuple[Term, Term], edge: Edge) -> tuple[_Side, _Side] | None:
    """The two sides of an identity, in the order of the text, if they stand as those of an apposition do."""
    text = individual.surroundings
    sides = [_Side(term, head, phrase_at(individual, head)) for term in terms if (head := _name(term) or _noun(term))]
    if len(sides) < len(terms):
        return None
    first, second = sorted(sides, key=lambda side: side.head)
    if first.span.end > second.span.start or text.sentence(first.head) != text.sentence(second.head):
        return None
    gap = text.between(extent(individual, first.head), second.span)
    if gap[-1:] in (["("], [":"]):  # With no article, these mostly bring a citation, an aside or a caption.
        return None
    is_marked = any(text.form(span) in APPOSITION_MARKS for span in edge.clause.spans)
    is_adjacent = bool(gap) and gap[0] in APPOSITION_MARKS and english.DETERMINERS.issuperset(gap[1:])
    return (first, second) if is_marked or is_adjacent else None


def _possession(edge: Edge, model: DiscourseModel, mentions: Mentions) -> Triple | None:
    text, mark = model.surroundings, edge.clause.spans[0]
    had, owner = model.terms[edge.source], model[edge.target]
    noun, place = _noun(had), nearest(owner.mentions, mark)
    if not noun or not place or not place < mark < noun or not _may_be_had(had.concept) or not _may_own(owner, place):
        return None
    first = text.index(mark.end)
    # In a text that is already split into words, `'s` is two.
    if text.forms[first] == "s" and text.spans[first] < noun:
        first += 1
    # The possessor of `the mayor's aide` is the Role's, but its adjectives are the person's.
    thing = next((tie.other for tie in model[had.name].incoming[:MAX_TIES] if tie.label == "Role"), model[had.name])
    span = Span(min(text.spans[first].start, noun.start), extent(thing, noun).end)
    subject = replace(mentions.of(model.tie(edge, is_outgoing=True), None), role=None)
    owned = Mention(text.written(span), span, noun, had.concept, POSSESSION)
    context = _scope(mentions.at(owner, place, core(owner, place)), [model.terms[edge.target], had], model)
    return Triple(subject, Relation(text.written(mark), mark, "have", None), owned, context=context)


def _is(subject: Mention, description: Mention, term: Term, model: DiscourseModel, mentions: Mentions) -> Triple:
    """The relation has the span of the describing noun. The entity whose founder it is comes as a role."""
    nouns = [term, *(model.terms[edge.target] for edge in term.outgoing[:MAX_TIES] if edge.label == "Role")]
    edges = [edge for noun in nouns for edge in noun.outgoing[:MAX_TIES] if edge.label in _OWNING]
    related = (mentions.of(model.tie(edge, is_outgoing=True), description.head) for edge in edges)
    roles = tuple(mention for mention in related if mention.entity not in (None, subject.entity))
    relation = Relation(model.surroundings.written(description.head), description.head, "be", None)
    return Triple(subject, relation, description, roles)


def _described(term: Term, noun: Span, span: Span, role: str, model: DiscourseModel) -> Mention:
    concepts = [model.terms[edge.target].concept for edge in term.outgoing[:MAX_TIES] if edge.label == "Role"]
    concept = term.concept
    if concept in VAGUE and concepts:
        concept = concepts[0]
    return Mention(model.surroundings.written(span), span, noun, concept, role)


def _scope(subject: Mention, terms: list[Term], model: DiscourseModel) -> Scope:
    """A relation inside a noun phrase is as real as what the phrase speaks of.

    Names and definites are presupposed, so `didn't meet Omar, a pilot` leaves him a pilot. `No farmer's son` is not.
    """
    unnamed = [term for term in terms if term.home and not model[term.name].names]
    scope = joined(*(model.scopes[term.home] for term in unnamed if term.home))
    if subject.span and model.surroundings.previous(subject.span) in english.NEGATIVE_DETERMINERS:
        return joined(scope, [Context.NEGATION])
    return scope


def _noun(term: Term) -> Span | None:
    """The word of a common noun. That of a person with a Role is the role's."""
    concept = term.concept
    has_role = any(edge.label == "Role" for edge in term.outgoing[:MAX_TIES])
    if not concept or concept.pos != "n" or (concept in _NOT_DESCRIPTIONS and not has_role):
        return None
    word, name = min(term.concepts[0].spans, default=None), _name(term)
    return None if word and name and word.overlaps(name) else word


def _name(term: Term) -> Span | None:
    return next((span for edge in term.outgoing[:MAX_TIES] if edge.label == "Name" for span in edge.clause.spans), None)


def _may_be_had(concept: Concept | None) -> bool:
    return concept is None or concept.synset is None or wordnet.synset(concept.synset).lexfile not in _NOT_HAD


def _may_own(owner: Individual, place: Span) -> bool:
    """Not a time, nor the kind that a thing is for: `a week's pay`, `women's shoes`."""
    if is_name(owner, place):
        return True
    text, span = owner.surroundings, core(owner, place)
    is_particular = text.previous(span) in english.DETERMINERS or text.first_form(span) in english.POSSESSIVES
    return is_particular and owner.concept not in _NOT_DESCRIPTIONS and _may_be_had(owner.concept)
