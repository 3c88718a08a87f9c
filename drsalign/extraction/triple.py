"""Subject, relation and object, with what they stand under."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from drsalign.drs import Argument, Document, Span
from drsalign.extraction.arguments import BEARER, arguments
from drsalign.extraction.cues import is_negative, verb_cues
from drsalign.extraction.graph import Edge
from drsalign.extraction.mentions import Mention, Reading
from drsalign.extraction.scope import Context, Scope, joined
from drsalign.extraction.surroundings import DEICTICS
from drsalign.text.english import BE, NEGATORS

NOBODY = Mention("")
"""The subject of a passive that names no agent."""

MAX_VARIANTS = 20
"""The most triples that one event gives by `or` and `but not`."""

_BEARING = ("Attribute", "Colour", "Theme", "Stimulus", "Experiencer")


@dataclass(frozen=True, slots=True)
class Relation:
    text: str
    span: Span | None
    lemma: str
    """The same for every form of the verb, active or passive. Words are joined by `_`: `switch_off`."""
    concept: str | None

    def to_json(self) -> dict[str, Any]:
        return {"text": self.text, "span": self.span, "lemma": self.lemma, "concept": self.concept}


@dataclass(frozen=True, slots=True)
class Triple:
    subject: Mention
    relation: Relation
    object: Mention | None
    roles: tuple[Mention, ...] = ()
    """The other participants: time, place, recipient and so on."""
    context: Scope = ()
    """What the triple stands under, the outermost first."""
    tense: str | None = None
    """`past`, `present` or `future`."""

    @property
    def negated(self) -> bool:
        """Whether the triple stands anywhere under a negation."""
        return Context.NEGATION in self.context

    @property
    def factual(self) -> bool:
        """Whether the text states the triple as a plain fact."""
        return not self.context

    def to_json(self) -> dict[str, Any]:
        """The triple as `--format triples` writes it."""
        return {
            "subject": self.subject.to_json(),
            "relation": self.relation.to_json(),
            "object": self.object and self.object.to_json(),
            "negated": self.negated,
            "factual": self.factual,
            "context": [str(context) for context in self.context],
            "tense": self.tense,
            "roles": [role.to_json() for role in self.roles],
        }


def triples(document: Document) -> list[Triple]:
    """A triple for each verb and each predicative adjective of a document, in the order of the text."""
    reading = Reading(document)
    found = []
    for term in reading.graph.concepts:
        pos = reading.graph.pos(term)
        # event.v.01 is the PMB's filler for a text with no verb.
        if (pos == "v" and reading.graph.concept(term) != "event.v.01") or (pos in "ar" and reading.is_predicate(term)):
            found += [((reading.word(term) or (len(document.text), 0)), t) for t in _Event(term, reading).triples()]
    return [triple for _, triple in sorted(found, key=lambda pair: pair[0])]


class _Event:
    def __init__(self, term: Argument, reading: Reading) -> None:
        self.term, self.reading, self.graph = term, reading, reading.graph
        self.concept = self.graph.concepts[term][0]
        self.word = reading.word(term)
        self.is_verb = self.graph.pos(term) == "v"

    def triples(self) -> Iterator[Triple]:
        scopes = self.reading.scopes
        scope = joined(scopes[self.graph.homes[self.term]], *(scopes[c.box] for c in self.graph.concepts[self.term]))
        shared, further = [], defaultdict(list)
        for role in self._roles():
            if set(scopes[role.box]) <= set(scope):
                shared.append(role)
            else:
                further[role.box].append(role)
        # Roles in a box of their own belong to `or` or `but not`. Without them, the event may not hold at all.
        labels = {role.label for role in shared}
        if all(role.label in labels for roles in further.values() for role in roles):
            yield self._triple(shared, scope)
        for box, roles in list(further.items())[:MAX_VARIANTS]:
            replaced = {role.label for role in roles}
            yield self._triple([*(r for r in shared if r.label not in replaced), *roles], joined(scope, scopes[box]))

    def _roles(self) -> Iterator[Edge]:
        graph = self.graph
        roles = [edge for edge in graph.outgoing(self.term) if edge.is_role]
        if self.is_verb:
            # In `began to sing`, only the singing has the singer.
            for whole in [edge.target for edge in roles if edge.label == "PartOf" and graph.pos(edge.target) == "v"][
                :1
            ]:
                subject = arguments(whole, [e for e in graph.outgoing(whole)[:20] if e.is_role], self.reading).subject
                roles += [subject] if subject and len(roles) <= 2 else []
            roles = [r for r in roles if r.label != "Attribute" or not self._is_said_of(r.target)]
        else:
            roles = [role._replace(label=BEARER) if role.label in ("ColourOf", "Attribute") else role for role in roles]
            # PMB 4 and 5 hang the second term of `taller than` on the degree.
            degrees = [role.target for role in roles if role.label == "Degree"][:3]
            roles += [edge for degree in degrees for edge in graph.outgoing(degree)[:10] if edge.label == "Co-Theme"]
            bearers = (edge for edge in graph.incoming(self.term) if edge.label in _BEARING)
            roles += [Edge(edge.box, BEARER, self.term, edge.source, ()) for edge in bearers]
        for role in roles:
            choices = self.reading.things[role.target].alternatives[:MAX_VARIANTS]
            yield from [role._replace(box=edge.box, target=edge.source) for edge in choices] or [role]

    def _is_said_of(self, term: Argument) -> bool:
        return self.graph.pos(term) == "a" and any(edge.label == "Time" for edge in self.graph.outgoing(term)[:20])

    def _triple(self, roles: list[Edge], scope: Scope) -> Triple:
        reading, things = self.reading, self.reading.things
        times = [role for role in roles if role.label == "Time"]
        tense = min(filter(None, (things[time.target].tense for time in times)), default=None)
        bounded = {role.target for role in roles if role.label in ("Start", "Finish")}
        roles = [r for r in roles if self._is_shown(r) and not (r.label == "Time" and r.target in bounded)]
        doer, undergoer = arguments(self.term, roles, reading)
        subject = reading.mention(doer, self.word, subject=True) if doer else NOBODY
        other = reading.mention(undergoer, self.word) if undergoer else None
        span = self.word and reading.words.with_particles(self.word, self.concept.lemma)
        relation = Relation(*self._words(span), self.concept.lemma, self.concept.name)
        if self.concept.lemma == "be" and span and not BE.intersection(reading.words.form(span).split()):
            copula = self._copula(times)  # Gold may align `be` to its complement.
            relation = replace(copula, concept=self.concept.name) if copula.span else relation
        elif (
            not self.is_verb and other and other.head and other.head == self.word
        ):  # `is seventeen` has an unsaid `old`
            relation = self._copula(times)
        elif not self.is_verb and not other:
            relation, other = self._copula(times), self._adjective()
            roles = [role for role in roles if role.label != "Degree"]
        rest = (reading.mention(role, self.word) for role in roles if role is not doer and role is not undergoer)
        context = self._context(scope or self._inherited(roles), [subject, other], roles)
        is_lets = subject.text in ("'s", "’s")
        if is_lets or (set(context) <= {Context.NEGATION} and not times and self._is_order(doer)):
            context = (Context.COMMAND, *context)
        elif tense == "future":
            context = joined(context, [Context.FUTURE])
        return Triple(subject, relation, other, tuple(dict.fromkeys(rest)), context, tense)

    def _is_shown(self, role: Edge) -> bool:
        thing = self.reading.things[role.target]
        if role.label == "Time":
            return self.reading.is_described(thing)
        return self.is_verb or not (role.label == "Value" and thing.constant in ("+", "-", "?"))

    def _words(self, span: Span | None) -> tuple[str, Span | None]:
        return self.reading.slice(span) if span else self.concept.lemma.replace("_", " "), span

    def _copula(self, times: list[Edge]) -> Relation:
        words = self.reading.words
        spans = [span for time in times for span in time.spans[:1] if words.form(span) in BE]
        span = next(iter(spans), self.word and words.last(self.word, BE))
        return Relation(self.reading.slice(span) if span else "be", span, "be", None)

    def _adjective(self) -> Mention:
        text, span = self._words(self.reading.phrase(self.reading.things[self.term]))
        return Mention(text, span, self.word, self.concept.name, "Attribute")

    def _inherited(self, roles: list[Edge]) -> Scope:
        """An event at the top, such as a presupposed one, is no more real than its participants."""
        graph, things = self.graph, self.reading.things
        unnamed = [r.target for r in roles if r.label != "Time" and not things[r.target].names]
        boxes = [graph.homes[term] for term in unnamed if term in graph.homes and things[term].constant is None]
        boxes += [concept.box for term in unnamed for concept in graph.concepts.get(term, [])[1:10]]
        return joined(*(self.reading.scopes[box] for box in boxes))

    def _context(self, scope: Scope, participants: list[Mention | None], roles: list[Edge]) -> Scope:
        reading, words = self.reading, self.reading.words
        asked = words.is_question(self.word) or (
            not self.word and not scope and any(reading.things[role.target].is_asked for role in roles)
        )
        context = joined([Context.QUESTION] if asked else [], scope, verb_cues(self.word, words) if self.word else [])
        if any(p and p.span and p.concept != "proposition.n.01" and is_negative(p.span, words) for p in participants):
            context = joined(context, [Context.NEGATION])
        return joined(context, [Context.EMBEDDED]) if self._is_embedded(context) else context

    def _is_embedded(self, context: Scope) -> bool:
        """Whether the event is another's argument (`stopped singing`, `is fond of singing`) or a bare infinitive."""
        if not self.is_verb:
            return False
        if any(edge.is_role for edge in self.graph.incoming(self.term)):
            return True
        edges = self.graph.outgoing(self.term)
        if any(edge.label == "Attribute" and self._is_said_of(edge.target) for edge in edges):
            return True
        infinitive = self.word and self.reading.words.previous(self.word, NEGATORS) == "to"
        return bool(infinitive and not context and all(edge.label != "Time" for edge in edges))

    def _is_order(self, subject: Edge | None) -> bool:
        """Whether an event with no tense is asked of the hearer, or of `us`."""
        if not subject or self.reading.things[subject.target].constant not in DEICTICS:
            return False
        if not (self.word and self.is_verb):
            return self.reading.things[subject.target].constant == "hearer"
        return self.reading.words.form(self.word).partition(" ")[0] == self.concept.lemma.partition("_")[0]
