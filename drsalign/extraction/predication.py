"""The triples of a document: what each verb and each predicative adjective says of its participants."""

from drsalign.drs import Document
from drsalign.errors import naming_resources
from drsalign.extraction.arguments import Arguments
from drsalign.extraction.confidence import with_confidence
from drsalign.extraction.contexts import Contexts
from drsalign.extraction.individuals import DiscourseModel, Individual, Tie
from drsalign.extraction.mentions import Mentions
from drsalign.extraction.nouns import noun_relations
from drsalign.extraction.phrases import phrase
from drsalign.extraction.provenance import completed
from drsalign.extraction.roles import is_described, variants
from drsalign.extraction.triple import Mention, Relation, Triple
from drsalign.machine import without_collection
from drsalign.text.english import BE

NOBODY = Mention("")
"""The subject of a passive that names no agent."""


@naming_resources()
@without_collection()
def triples(document: Document) -> list[Triple]:
    """A triple for each verb, predicative adjective, apposition, title and possessive, in the order of the text."""
    return triples_of(DiscourseModel(document))


def triples_of(model: DiscourseModel) -> list[Triple]:
    mentions = Mentions(model)
    events = (model[term.name] for term in model.terms.values() if term.concept and term.concept.pos != "n")
    predicates = [event for event in events if event.is_predicate]
    predicates.sort(key=lambda predicate: predicate.word or (0, 0))
    contexts = Contexts(model, predicates)
    found = []
    for predicate in predicates:
        for roles, scope in variants(predicate):
            times = [role for role in roles if role.label == "Time"]
            triple = _triple(predicate, _shown(predicate, roles), times, mentions)
            standing = contexts.of(predicate, scope, triple)
            found.append(completed(triple, standing, mentions, model))
    for triple, box in noun_relations(model, mentions):
        found.append(completed(triple, contexts.at(triple.relation.span, box, triple.context), mentions, model))
    found.sort(key=lambda triple: triple.relation.span or (len(model.surroundings.text), 0))
    return list(map(mentions.resolved, with_confidence(found, model.surroundings)))


def _shown(predicate: Individual, roles: list[Tie]) -> list[Tie]:
    """The roles without those that only the DRS has: a mere tense, and the `+` of an adjective on its scale."""
    bounds = {role.term for role in roles if role.label in ("Start", "Finish")}
    shown = [role for role in roles if role.label != "Time" or (role.term not in bounds and is_described(role.other))]
    if predicate.pos == "v":
        return shown
    return [role for role in shown if role.label != "Value" or role.other.constant not in ("+", "-", "?")]


def _triple(predicate: Individual, roles: list[Tie], times: list[Tie], mentions: Mentions) -> Triple:
    word, chosen = predicate.word, Arguments(predicate, roles)
    fronted = chosen.promoted if chosen.is_passive else chosen.subject

    def mention(role: Tie) -> Mention:
        return mentions.of(role, word, is_subject=role is fronted)

    subject = mention(chosen.subject) if chosen.subject else NOBODY
    object_ = mention(chosen.object) if chosen.object else None
    relation = _relation(predicate, times, object_)
    rest = [role for role in roles if role is not chosen.subject and role is not chosen.object]
    if predicate.pos != "v" and not object_:
        # In `is very sleepy` the adjective is the object, and its phrase holds the degree.
        object_ = _adjective(predicate)
        rest = [role for role in rest if role.label != "Degree"]
    others = tuple(dict.fromkeys(map(mention, rest)))
    tense = min(filter(None, (time.other.tense for time in times)), default=None)
    return Triple(subject, relation, object_, others, tense=tense)


def _relation(predicate: Individual, times: list[Tie], object_: Mention | None) -> Relation:
    text, word, lemma = predicate.surroundings, predicate.word, predicate.lemma
    # `Is seventeen` has an unsaid `old`, which is aligned to the number.
    if predicate.pos != "v" and (not object_ or (word and object_.head == word)):
        return _copula(predicate, times)
    span = word and text.with_particles(word, lemma)
    if span and lemma == "be" and BE.isdisjoint(text.form(span).split()):  # Gold may align `be` to its complement.
        span = _copula(predicate, times).span or span
    return Relation(text.written(span) or lemma.replace("_", " "), span, lemma, predicate.concept)


def _copula(predicate: Individual, times: list[Tie]) -> Relation:
    """The form of `be` that carries a predicate's tense, or else stands before it."""
    text = predicate.surroundings
    tensed = (time.spans[0] for time in times if time.spans and text.form(time.spans[0]) in BE)
    span = next(tensed, predicate.word and text.last(predicate.word, BE))
    span = span or predicate.word  # No word but the adjective says it in `it seemed odd` or `very nice!`.
    return Relation(text.written(span) or "be", span, "be", None)


def _adjective(adjective: Individual) -> Mention:
    span = phrase(adjective)
    text = adjective.surroundings.written(span) or adjective.lemma.replace("_", " ")
    return Mention(text, span, adjective.word, adjective.concept, "Attribute")
