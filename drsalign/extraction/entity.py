"""Named, dated and quantified things."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from drsalign.drs import Constant, Document, Span
from drsalign.extraction import values
from drsalign.extraction.graph import Edge
from drsalign.extraction.individuals import Thing
from drsalign.extraction.mentions import MAX_PHRASE, Reading
from drsalign.extraction.surroundings import DEICTICS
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
_NUMBER = re.compile(r"[-+]?\d[\d.,/]*")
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

    def to_json(self, text: str) -> dict[str, Any]:
        """The entity as `--format entities` writes it. `text` is the document's."""
        mentions = [{"text": text[span.start : span.end], "span": span} for span in self.mentions]
        own = {"text": self.text, "span": self.span, "type": self.type, "concept": self.concept, "value": self.value}
        return own | {"unit": self.unit, "mentions": mentions}


def entities(document: Document) -> list[Entity]:
    """The named, dated and quantified things of a document, in the order of the text."""
    reading = Reading(document)
    found: dict[object, Entity] = {}
    for thing in reading.things.all:
        for entity in _entities(thing, reading):
            # A DRS repeats a referent in each box that needs it.
            found.setdefault((entity.span, entity.value) if entity.span else (thing, entity.value), entity)
    return sorted(found.values(), key=lambda entity: entity.span or (len(document.text), 0))


@lru_cache(maxsize=1 << 12)
def coarse_type(concept: str | None) -> str:
    """The type of a named thing, from the hypernyms of its concept.

    >>> [coarse_type(concept) for concept in ("female.n.02", "river.n.01", "company.n.01", "movie.n.01")]
    ['person', 'place', 'organisation', 'other']
    """
    if (synset := _synset(concept or "")) is None:
        return "other"
    above = wordnet.ancestors(synset)
    return next((kind for kind, tops in _TYPES if above & set(map(_synset, tops.split()))), "other")


def _synset(concept: str) -> int | None:
    return wordnet.lookup(concept[:-5], concept[-4:])


def _entities(thing: Thing, reading: Reading) -> Iterator[Entity]:
    def entity(span: Span | None, kind: str, value: str, unit: str | None = None, others: bool = True) -> Entity:
        apart = [s for s in thing.mentions if not (span and s.overlaps(span))] if others else []
        text = reading.slice(span) if span else reading.description(thing) if kind == "quantity" else value
        return Entity(text, span, kind, thing.concept, value, unit, tuple(sorted([span, *apart] if span else apart)))

    if thing.names:
        kind = next((kind for c in thing.concepts if (kind := coarse_type(c.name)) != "other"), "other")
        for number, edge in enumerate(thing.names):
            yield entity(min(edge.spans, default=None), kind, values.plain(edge.target).lower(), others=not number)
    for parts in _dates(thing.dates, reading):
        spans = [edge.spans[0] for edge in parts if edge.spans]
        yield entity(hull(spans) if spans else None, "time", values.date(parts), others=False)
    if day := values.relative_day(thing, reading.things):
        yield entity(min(thing.concepts[0].spans, default=None), "time", day, others=False)
    if amount := values.amount(thing, reading.things):
        yield entity(_amount_span(thing, reading), "quantity", *amount, others=not thing.names)
    elif thing.constant not in (None, "now", *DEICTICS) and (equation := _equation(thing)):
        value = values.plain(equation.target).lower()
        yield entity(min(equation.spans, default=None), "quantity" if _NUMBER.fullmatch(value) else "other", value)


def _equation(thing: Thing) -> Edge | None:
    """What makes a thing a bare number or a quoted word, unless it only counts another thing."""
    if any(edge.label == "Quantity" or edge.label in values.BOUNDS for edge in (*thing.incoming, *thing.edges)):
        return None
    return next((edge for edge in thing.labelled("EQU") if edge.target == Constant(thing.constant or "")), None)


def _dates(parts: list[Edge], reading: Reading) -> Iterator[list[Edge]]:
    """The parts of a time, grouped as the text says them. Both ends of `from 1914 to 1918` may be one referent."""
    run: list[Edge] = []
    for part in sorted(parts, key=lambda edge: edge.spans[:1]):
        gap = reading.words.between(run[-1].spans[0], part.spans[0]) if run and run[-1].spans and part.spans else []
        if any(edge.label == part.label for edge in run) or len(gap) > 3 or not _DATE_GLUE.issuperset(gap):
            yield run
            run = []
        run.append(part)
    if run:
        yield run


def _amount_span(thing: Thing, reading: Reading) -> Span | None:
    """From the number to its noun or unit, without what modifies them outside that: `seven rusty lanterns`."""
    spans = [span for edge in (*thing.labelled("Quantity")[:1], *thing.labelled("Unit")[:1]) for span in edge.spans[:1]]
    for edge in thing.labelled("Quantity")[:1]:
        if isinstance(edge.target, str) and (number := reading.phrase(reading.things[edge.target])):
            spans.append(number)
    head = None if thing.names else reading.head(thing)
    if not (spans := spans or ([head] if head else [])):
        return None
    span = hull(spans)
    if head:
        gap = reading.words.between(span, head) + reading.words.between(head, span)
        if len(gap) <= 4 and not PREPOSITIONS.intersection(gap) - {"of"}:
            span = hull((span, head))
    return span if span.end - span.start <= MAX_PHRASE else spans[0]
