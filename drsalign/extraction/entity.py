"""Named, dated and quantified things."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from drsalign.drs import Concept, Document, Span
from drsalign.drs.concept import FEMALE, MALE, TIME
from drsalign.drs.structure import Term
from drsalign.errors import naming_resources
from drsalign.extraction import values
from drsalign.extraction.individuals import DATE_PARTS, MAX_TIES, DiscourseModel, Individual, Tie
from drsalign.extraction.phrases import MAX_GAP, description, phrase
from drsalign.extraction.surroundings import MAX_PHRASE
from drsalign.lexicon import wordnet
from drsalign.spans import hull
from drsalign.text.english import PREPOSITIONS

_TYPES = [
    # The first that fits counts: in WordNet a state is also an organisation.
    ("person", "person.n.01 imaginary_being.n.01 spiritual_being.n.01"),
    ("place", "location.n.01 state.n.04 body_of_water.n.01 geological_formation.n.01 land.n.04 celestial_body.n.01"),
    ("place", "structure.n.01 facility.n.01 way.n.06"),
    ("organisation", "social_group.n.01"),
    ("time", "time.n.08 time_period.n.01"),
]
_VALUE_LABELS = frozenset({"Name", "Quantity", "Unit", "EQU", "Role", *DATE_PARTS})
_NUMBER = re.compile(r"[-+]?\d[\d.,/]*(?:\.\.-?[\d.]+)?")
_NOT_EQUATED = (TIME, "location.n.01", "measure.n.02", values.QUANTITY)
"""The complements of `is in Oslo` and `is two miles`."""
_SHARED_PARTS = ("YearOfCentury", "MonthOfYear")
_DATE_GLUE = frozenset({",", "of", "the", "in", "on", "at", "-", "/", "."})


@dataclass(frozen=True, slots=True)
class Entity:
    text: str
    span: Span | None
    """None where the DRS is unaligned. `text` then comes from the DRS."""
    type: str
    """`person`, `organisation`, `place`, `time`, `quantity` or, for any other named thing, `other`."""
    concept: str | None
    value: str
    """A name in lower case, a date such as `2004-03-09`, or an amount such as `85` or `>50`."""
    unit: str | None = None
    mentions: tuple[Span, ...] = ()
    """Every mention of the thing in the order of the text: its own span, pronouns and repeats."""
    number: int = 0
    """Its place among the entities of its document, from 0. A participant of a triple names it by this."""

    def to_json(self, text: str) -> dict[str, Any]:
        """The entity as `--format entities` writes it. `text` is the document's."""
        mentions = [{"text": text[span.start : span.end], "span": span} for span in self.mentions]
        own = {"text": self.text, "span": self.span, "type": self.type, "concept": self.concept, "value": self.value}
        return {"entity": self.number} | own | {"unit": self.unit, "mentions": mentions}


@naming_resources()
def entities(document: Document) -> list[Entity]:
    """The named, dated and quantified things of a document, in the order of the text."""
    return Entities(DiscourseModel(document)).found


class Entities:
    """The entities that are `found` in a document, and which of them each individual is."""

    def __init__(self, model: DiscourseModel) -> None:
        givers: dict[object, list[tuple[Individual, Entity]]] = defaultdict(list)
        for individual in dict.fromkeys(model[term.name] for term in model.terms.values() if _may_have_value(term)):
            for entity in _entities(individual):
                # A DRS repeats a referent in each box that needs it.
                givers[entity.span or individual, entity.value].append((individual, entity))
        end = (len(model.surroundings.text), 0)
        self.found: list[Entity] = []
        self._own: dict[Individual, list[Entity]] = defaultdict(list)
        for same in sorted(givers.values(), key=lambda same: same[0][1].span or end):
            entity = replace(same[0][1], number=len(self.found))
            self.found.append(entity)
            for individual, _ in same:
                self._own[individual].append(entity)

    def number(self, individual: Individual, words: Span | None) -> int | None:
        """The entity that an individual is. If it gives several, as `from 1914 to 1918` does, the one in `words`."""
        own = self._own.get(individual, [])[:MAX_TIES]
        if individual.antecedent is not individual and (individual.antecedent.names or not own):
            own = self._own.get(individual.antecedent, [])[:1]
        said = [entity for entity in own if words and entity.span and entity.span.overlaps(words)]
        return next((entity.number for entity in said + own), None)


@lru_cache(maxsize=1 << 12)
def coarse_type(concept: Concept | None) -> str:
    """The type of a named thing, from the hypernyms of its concept.

    >>> [coarse_type(Concept(name)) for name in ("female.n.02", "river.n.01", "company.n.01", "movie.n.01")]
    ['person', 'place', 'organisation', 'other']
    """
    if concept is None or concept.synset is None:
        return "other"
    above = wordnet.ancestors(concept.synset)
    return next((kind for kind, tops in _TYPES if any(Concept(top).synset in above for top in tops.split())), "other")


def _may_have_value(term: Term) -> bool:
    """A quick test that spares making an individual of every term."""
    return any(edge.label in _VALUE_LABELS for edge in term.outgoing) or term.concept in (values.DAY, values.QUANTITY)


def _entities(individual: Individual) -> Iterator[Entity]:
    if individual.names and individual.antecedent is individual and not individual.is_implied:
        name = individual.names[0]
        yield _entity(
            individual, min(name.spans, default=None), _named_type(individual.chain), _value(name), is_main=True
        )
    for name in _other_names(individual):
        yield _entity(individual, min(name.spans, default=None), _named_type([individual]), _value(name))
    for parts in _dates(individual):
        spans = [part.spans[0] for part in parts if part.spans]
        yield _entity(individual, hull(spans) if spans else None, "time", values.date(parts))
    if day := values.relative_day(individual):
        yield _entity(individual, min(individual.concepts[0].spans, default=None), "time", day)
    if amount := values.amount(individual):
        yield _entity(individual, _amount_span(individual), "quantity", *amount, is_main=not individual.names)
    elif equation := _equation(individual):
        value = values.decimal(values.plain(equation.constant).lower())
        kind = "quantity" if _NUMBER.fullmatch(value) else "other"
        yield _entity(individual, min(equation.spans, default=None), kind, value, is_main=True)
    elif individual.concept == values.QUANTITY and (bound := values.bound(individual)) and not _counts(individual):
        yield _entity(individual, _bound_span(bound), "quantity", values.bounded(bound), is_main=True)


def _value(name: Tie) -> str:
    return values.plain(name.constant).lower()


def _other_names(individual: Individual) -> list[Tie]:
    """The names that only an `EQU` ties to its first. Those are as often a place and its region as one thing."""
    if len(individual.names) < 2:
        return []
    others: list[Tie] = []
    for term in individual.terms:
        own = [individual.model.tie(edge, is_outgoing=True) for edge in term.outgoing if edge.label == "Name"]
        if all(edge.label != "ANA" for edge in term.outgoing):
            others += [name for name in own if name.constant != "?"][:1]
    return others[1:]


def _named_type(chain: list[Individual]) -> str:
    """The type that most mentions give a named thing, and of two such the earlier."""
    votes: Counter[str] = Counter()
    for individual in chain:
        kinds = (coarse_type(clause.concept) for clause in individual.concepts[:MAX_TIES])
        # The PMB makes a person of every `they`, and `it` tells no type.
        is_telling = not individual.is_pronoun or individual.concept in (MALE, FEMALE)
        if is_telling and (kind := next((kind for kind in kinds if kind != "other"), None)):
            votes[kind] += 1
    return max(votes, key=votes.__getitem__, default="other")


def _entity(
    individual: Individual, span: Span | None, kind: str, value: str, unit: str | None = None, is_main: bool = False
) -> Entity:
    """Of the entities that one individual gives, only the main one lists its other mentions."""
    text, mentions = value, []
    if span:
        text, mentions = individual.surroundings.written(span), [span]
    elif kind == "quantity":
        text = description(individual)
    if is_main:
        chain = individual.chain if individual.antecedent is individual else [individual]
        others = {other for same in chain if not same.is_implied for other in same.mentions}
        others.update(noun for same in chain for noun in _equated(same))
        mentions += [other for other in others if not (span and other.overlaps(span))]
    return Entity(text, span, kind, individual.concept, value, unit, tuple(sorted(mentions)))


def _equated(individual: Individual) -> Iterator[Span]:
    """The nouns that are plainly said to be an individual: `Byron was a poet`."""
    for subject in individual.incoming[:MAX_TIES]:
        if subject.label == "Theme" and subject.other.lemma == "be" and not individual.model.scopes[subject.box]:
            for noun in (tie.other for tie in subject.other.labelled["Co-Theme"][:1]):
                is_bare = noun.pos == "n" and len(noun.chain) == 1 and not (noun.names or noun.labelled["Sub"])
                if is_bare and noun.head and noun.concept not in _NOT_EQUATED and not noun.constant:
                    yield noun.head


def _equation(individual: Individual) -> Tie | None:
    """What makes an individual a bare number or a quoted word, unless it only counts another."""
    if not individual.is_literal or any(tie.label in ("Quantity", *values.BOUNDS) for tie in individual.ties):
        return None
    return next((tie for tie in individual.labelled["EQU"] if tie.constant == individual.constant), None)


def _counts(quantity: Individual) -> bool:
    return any(tie.label == "Quantity" for tie in quantity.ties)


def _bound_span(bound: Tie) -> Span | None:
    """`Around 730`."""
    spans = [tie.spans[0] for tie in (bound, *bound.other.labelled["EQU"][:1]) if tie.spans]
    return hull(spans) if spans else None


def _dates(time: Individual) -> list[list[Tie]]:
    """The parts of a time, grouped as the text says them. Both ends of `from 1914 to 1918` may be one referent."""
    dates: list[list[Tie]] = []
    # The two ends of `from April to July 2015` share one clause for their year, which is on the words of both.
    parts = [tie for tie in time.dates if tie.label in _SHARED_PARTS]
    shared = [replace(tie, spans=(span,)) for tie in parts for span in set(tie.spans) - set(tie.spans[:1])]
    for part in sorted(time.dates + shared, key=lambda tie: tie.spans[:1]):
        if not dates or not _continues(dates[-1], part, time):
            dates.append([])
        dates[-1].append(part)
    return dates


def _continues(date: list[Tie], part: Tie, time: Individual) -> bool:
    gap = []
    if date[-1].spans and part.spans:
        gap = time.surroundings.between(date[-1].spans[0], part.spans[0])
    return all(tie.label != part.label for tie in date) and len(gap) <= MAX_GAP and _DATE_GLUE.issuperset(gap)


def _amount_span(counted: Individual) -> Span | None:
    """From the number to its noun or unit, without what modifies them outside that: `seven rusty lanterns`."""
    quantity, unit = counted.labelled["Quantity"][:1], counted.labelled["Unit"][:1]
    spans = [tie.spans[0] for tie in quantity + unit if tie.spans]
    spans += filter(None, [phrase(tie.other) for tie in quantity if not tie.constant])
    spans += filter(None, [_bound_span(bound) for tie in quantity if (bound := values.bound(tie.other))])
    noun = None if counted.names else counted.head
    if not spans:
        return noun
    span = hull(spans)
    if noun:
        gap = counted.surroundings.between(*sorted([span, noun]))
        if len(gap) <= MAX_GAP and PREPOSITIONS.intersection(gap) <= {"of"}:
            span = hull((span, noun))
    return span if span.end - span.start <= MAX_PHRASE else spans[0]
