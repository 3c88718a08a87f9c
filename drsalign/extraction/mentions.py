"""The phrase that stands for a thing: its head word, grown over the modifiers that the DRS ties to it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from drsalign.drs import Argument, Constant, Document, Span
from drsalign.extraction import values
from drsalign.extraction.graph import NOW, Edge, Graph
from drsalign.extraction.individuals import VAGUE, Thing, Things
from drsalign.extraction.scope import Scopes
from drsalign.extraction.surroundings import DEICTICS
from drsalign.spans import hull, nearest, neighbours
from drsalign.text.english import BE, DETERMINERS, NEGATORS, OBJECT_PRONOUNS, PREPOSITIONS, THIRD_PERSON

MAX_PHRASE = 400
"""No phrase grows past this many characters, which keeps output linear in the size of the DRS."""

_DEPTH = 4
_GLUE = DETERMINERS | PREPOSITIONS | {"'s", "'", "’", "-", ",", "and", "or", '"', "“", "”"}
_RELATIVE = frozenset({"location.n.01", "time.n.08", "quantity.n.01", "day.n.03"})
"""Concepts that are described by comparison with something else: `under the cart`, `over 50`."""
_CONTENT = frozenset({"proposition.n.01", "question.n.01"})


@dataclass(frozen=True, slots=True)
class Mention:
    """A participant. With no `span`, the DRS is unaligned there or no word says it, and `text` comes from the DRS."""

    text: str
    span: Span | None = None
    head: Span | None = None
    """The main word of the phrase."""
    concept: str | None = None
    role: str | None = None

    def to_json(self) -> dict[str, Any]:
        return {"text": self.text, "span": self.span, "head": self.head, "concept": self.concept, "role": self.role}


class Reading:
    """A document with the indexes that entities and triples share."""

    def __init__(self, document: Document) -> None:
        self.text = document.text
        self.graph = Graph(document)
        self.words = self.graph.words
        self.scopes = Scopes(self.graph)
        self.things = Things(self.graph, self.scopes)
        self._phrases: dict[tuple[Thing, int], Span | None] = {}
        self._heads: dict[Thing, Span | None] = {}
        self._descriptions: dict[Thing, str] = {}
        self._predicates: dict[Argument, bool] = {}
        self._clauses: dict[str, tuple[list[Span], list[Argument]]] = {}
        self._events: dict[str, list[Argument]] = defaultdict(list)
        for term in self.graph.concepts:
            if self.graph.pos(term) in "va":
                self._events[self.graph.concepts[term][0].box].append(term)
        self._contents = self._content_boxes()

    def slice(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def word(self, term: Argument) -> Span | None:
        """The word of a verb or adjective."""
        return next((span for concept in self.graph.concepts.get(term, ()) for span in concept.spans), None)

    def places(self, term: Argument, near: Span) -> Sequence[Span]:
        """Where the text mentions a term, in order. For speaker and hearer, only in the sentence of `near`."""
        thing = self.things[term]
        return self.words.pronouns(thing.constant, near) if thing.constant in DEICTICS else thing.mentions

    def mention(self, edge: Edge, near: Span | None, subject: bool = False) -> Mention:
        """The filler of a role of the word `near`. A pronoun gives way to what it refers to."""
        thing = self.things[edge.target]
        if box := self._contents.get(edge.target, edge.target if edge.target in self.graph.boxes else None):
            return self._content(str(box), edge, near)
        if thing.constant in DEICTICS:
            head = span = near and self._pronoun(edge.target, near, subject)
        elif isinstance(edge.target, Constant):
            head = span = next((s for s in edge.spans if self.words.form(s) not in PREPOSITIONS and s != near), None)
        else:
            head, span = self.head(thing), self.phrase(thing)
            form = self.words.form(head) if head else ""
            if near and form in THIRD_PERSON:
                head = span = self._pronoun(edge.target, near, subject)
            elif span == head and form in ("all", "both", "each"):  # `the cups are all clean`
                span = next((self.phrase(self.things[whole.target]) for whole in thing.labelled("SubOf")), span)
        text = self.slice(span) if span else self.description(thing)
        return Mention(text, span, head, thing.concept, edge.label)

    def head(self, thing: Thing) -> Span | None:
        if thing not in self._heads:
            told = [edge.spans for edge in (*thing.names, *thing.dates) if edge.spans]
            if thing.concept == "time.n.08":
                told += [e.spans for e, _ in self._comparisons(thing)]
            else:
                told += [concept.spans for concept in thing.concepts]
                told += [thing.mentions[:1], *(edge.spans for edge in thing.edges)]  # type: ignore[list-item]
            self._heads[thing] = next((self.words.whole(min(spans)) for spans in told if spans), None)
        return self._heads[thing]

    def phrase(self, thing: Thing, depth: int = _DEPTH) -> Span | None:
        """A name alone. Any other head with its adjectives, number, possessor and prepositional phrases."""
        if (thing, depth) not in self._phrases:
            head = self.head(thing)
            if head and depth and not thing.names and thing.pos != "v":
                head = self.grown(head, self._modifiers(thing, head, depth - 1))
            self._phrases[thing, depth] = head
        return self._phrases[thing, depth]

    def grown(self, head: Span, pieces: Iterable[Span]) -> Span:
        """A span stretched over those pieces that only function words part from it."""
        ordered, span = sorted(set(pieces)), head
        for piece in sorted((p for p in ordered if p.start < head.start), key=lambda p: -p.end):
            span = self._joined(span, piece, self.words.between(piece, span))
        for piece in (p for p in ordered if p.start >= head.start):
            span = self._joined(span, piece, self.words.between(span, piece))
        return span

    def description(self, thing: Thing, depth: int = 1) -> str:
        """Words for a thing from the DRS alone."""
        if depth and thing in self._descriptions:
            return self._descriptions[thing]
        lemma = thing.concepts[0].lemma.replace("_", " ") if thing.concepts else ""
        parts = [self.things[edge.target] for edge in thing.labelled("Sub")[:10]]
        others = [other for _, other in self._comparisons(thing)] if depth else []
        if thing.names or thing.dates:
            text = values.plain(thing.names[0].target) if thing.names else values.date(thing.dates[:10])
        elif thing.constant:
            text = values.plain(thing.constant)
        elif amount := values.amount(thing, self.things):
            text = f"{amount.value} {amount.unit or lemma}"
        elif depth and len(parts) > 1:
            text = " and ".join(self.description(part, 0) for part in parts)
        elif day := depth and values.relative_day(thing, self.things):
            text = day
        elif others:
            text = values.relative_day(others[0], self.things) or self.description(others[0], 0)
        else:
            text = "?" if thing.is_asked and thing.concept in VAGUE else lemma
        return self._descriptions.setdefault(thing, text[:MAX_PHRASE]) if depth else text[:MAX_PHRASE]

    def is_described(self, time: Thing) -> bool:
        """Whether a time is more than a tense."""
        return time.concept not in ("time.n.08", None) or bool(
            time.dates or time.is_asked or any(self._comparisons(time))
        )

    def is_predicate(self, state: Argument) -> bool:
        """Whether an adjective is said of something (`is rusty`), and does not merely modify it (`a rusty hinge`)."""
        if state not in self._predicates:
            graph, word = self.graph, self.word(state)
            edges = graph.outgoing(state)
            if (timed := any(edge.label == "Time" for edge in edges)) or graph.pos(state) == "r":
                found = timed
            elif word:
                copular = next((form for form in self.words.before(word) if form not in NEGATORS), "") in BE - {"'s"}
                others = [end for e in (*edges, *graph.incoming(state)) for end in (e.source, e.target) if end != state]
                heads = [self.head(self.things[other]) for other in others if isinstance(other, str)]
                copular = copular or any(h and BE.intersection(self.words.between(h, word)) for h in heads)
                found = copular and not any(h and h > word and not self.words.between(word, h) for h in heads)
            else:
                bearers = [e.source for e in graph.incoming(state)] + [e.target for e in edges if e.label != "Degree"]
                found = bool(bearers) and all(graph.homes.get(b) != graph.homes[state] for b in bearers)
            self._predicates[state] = found
        return self._predicates[state]

    def _joined(self, span: Span, piece: Span, gap: list[str]) -> Span:
        both = hull((span, piece))
        return both if len(gap) <= 4 and _GLUE.issuperset(gap) and both.end - both.start <= MAX_PHRASE else span

    def _pronoun(self, term: Argument, near: Span, subject: bool) -> Span | None:
        before, after = neighbours(self.places(term, near), near)
        sentence, form = self.words.sentence, self.words.form
        is_object = after and sentence(after) == sentence(near) and form(after) in OBJECT_PRONOUNS
        return after if is_object and not subject else before or after

    def _comparisons(self, thing: Thing) -> Iterator[tuple[Edge, Thing]]:
        """What a place, time or number is described by."""
        if thing.concept in _RELATIVE or thing.labelled("APX"):
            ends = [(e, e.target) for e in thing.edges[:10]] + [(e, e.source) for e in thing.incoming[:10]]
            for edge, end in ends:
                other = self.things[end]
                is_tense = end == NOW or (other.concept == "time.n.08" and not other.dates)
                if not edge.is_role and not is_tense and other is not thing:
                    yield edge, other

    def _modifiers(self, thing: Thing, head: Span, depth: int) -> Iterator[Span]:
        yield from values.number_spans(thing)
        if thing.concept != "time.n.08":
            yield from (span for concept in thing.concepts for span in concept.spans[:1])
        others = []
        for edge, other in self._comparisons(thing):
            yield from edge.spans[:1]
            others.append(other)
        for edge in thing.edges:
            if edge.label == "Sub" and self.things[edge.target].constant in DEICTICS:
                yield from filter(None, [nearest(self.places(edge.target, head), head)])
            elif edge.is_role and (thing.pos == "n" or edge.label == "Degree") and self._can_modify(edge.target):
                others.append(self.things[edge.target])
        if thing.pos == "n":
            others += (self.things[edge.source] for edge in thing.incoming if self._is_attribute(edge.source))
        for other in others:
            local = nearest(other.mentions, head) if other.concept != "time.n.08" else None
            found = self.phrase(other, depth) if local in (None, self.head(other)) else local
            yield from [found] if found else []

    def _can_modify(self, term: Argument) -> bool:
        return isinstance(term, str) and (self.graph.pos(term) in "nr" or self._is_attribute(term))

    def _is_attribute(self, term: Argument) -> bool:
        return self.graph.pos(term) == "a" and not self.is_predicate(term)

    def _content_boxes(self) -> dict[Argument, Argument]:
        """The box of each proposition. Release 3.0.0 ties the two only by their place in one box, and their word."""
        found: dict[Argument, Argument] = {}
        waiting: dict[tuple[str, tuple[Span, ...] | None], list[Argument]] = defaultdict(list)
        for link in reversed(self.graph.links):
            if link.predicate == "PRP" and len(link.arguments) == 2:
                found[link.arguments[0]] = link.arguments[1]
            elif link.predicate == "ATTRIBUTION":
                waiting[link.box, link.spans[:1]].append(link.arguments[-1])
                waiting[link.box, None].append(link.arguments[-1])
        for term, (concept, *_) in self.graph.concepts.items():
            if concept.name in _CONTENT and (
                boxes := waiting[concept.box, concept.spans[:1]] or waiting[concept.box, None]
            ):
                found.setdefault(term, boxes.pop())
        return {term: box for term, box in found.items() if box in self.graph.boxes}

    def _content(self, box: str, edge: Edge, verb: Span | None) -> Mention:
        """What is said, thought or wanted: the words of a box that lie on its side of the verb."""
        if box not in self._clauses:
            boxes = self.scopes.inside(box, 20)
            spans = [span for inner in boxes for span in self.graph.boxes[inner][:200]]
            self._clauses[box] = spans, [event for inner in boxes for event in self._events.get(inner, [])[:10]]
        spans, events = self._clauses[box]
        events = [event for event in events if not self._is_attribute(event)]
        head = self.word(events[0]) if events else min(spans, default=None)
        if not head:
            lemma = self.graph.concepts[events[0]][0].lemma.replace("_", " ") if events else ""
            return Mention(lemma, concept="proposition.n.01", role=edge.label)
        pieces = [head, *spans]
        for event in events:
            for role in self.graph.outgoing(event)[:10]:
                if role.label != "Time" and (
                    local := nearest(self.places(role.target, head), self.word(event) or head)
                ):
                    thing = self.things[role.target]
                    pieces.append((self.phrase(thing) or local) if local == self.head(thing) else local)
        side = [p for p in pieces if not verb or (p.start >= verb.end if head > verb else p.end <= verb.start)]
        span = hull([head, *(p for p in side if abs(p.start - head.start) + p.end - p.start <= MAX_PHRASE // 2)])
        return Mention(self.slice(span), span, head, "proposition.n.01", edge.label)
