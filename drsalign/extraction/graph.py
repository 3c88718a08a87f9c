"""A document's clauses, arranged for look-up by referent.

Nothing here depends on the release, on clause order within a box or on well-formedness: a variable is a box if any
clause stands in it, and a clause of no known shape is passed over.
"""

from collections import defaultdict
from typing import NamedTuple

from drsalign.drs import Argument, Clause, Constant, Document, Span
from drsalign.drs.signature import is_sbn
from drsalign.extraction.exact_spans import narrowed
from drsalign.extraction.surroundings import Words

NOW = Constant("now")
UNKNOWN = Constant("?")


class Edge(NamedTuple):
    """A role or comparison."""

    box: str
    label: str
    source: Argument
    target: Argument
    spans: tuple[Span, ...]

    @property
    def is_role(self) -> bool:
        return not self.label.isupper()


class Concept(NamedTuple):
    box: str
    lemma: str
    sense: str
    spans: tuple[Span, ...]

    @property
    def name(self) -> str:
        return f"{self.lemma}.{self.sense}"


class Graph:
    def __init__(self, document: Document) -> None:
        self.words = Words(document.text)
        self.boxes: dict[str, list[Span]] = {clause.box: [] for clause in document.clauses}
        """The main word of each aligned clause in each box."""
        self.links: list[Clause] = []
        """The clauses that have a box for an argument."""
        self.homes: dict[Argument, str] = {}
        """The box that introduces each referent."""
        self.concepts: dict[Argument, list[Concept]] = {}
        self._outgoing: dict[Argument, list[Edge]] = defaultdict(list)
        self._incoming: dict[Argument, list[Edge]] = defaultdict(list)
        self._loosely_aligned = is_sbn(document)
        repeats: dict[Clause, list[Span]] = {}
        for clause in document.clauses:
            repeats.setdefault(clause, []).extend(clause.spans)
        for clause, spans in repeats.items():
            self._add(clause, tuple(s for s in spans if 0 <= s.start < s.end <= len(document.text)))
        for referent, concepts in self.concepts.items():
            self.homes.setdefault(referent, concepts[0].box)
        self.terms = list(dict.fromkeys([*self.concepts, *self.homes, *self._outgoing, *self._incoming]))

    def outgoing(self, term: Argument) -> list[Edge]:
        return self._outgoing.get(term, [])

    def incoming(self, term: Argument) -> list[Edge]:
        return self._incoming.get(term, [])

    def concept(self, term: Argument) -> str | None:
        return self.concepts[term][0].name if term in self.concepts else None

    def pos(self, term: Argument) -> str:
        """The part of speech of a term's concept: n, v, a or r. What has no concept counts as a noun."""
        return self.concepts[term][0].sense[0] if term in self.concepts else "n"

    def _add(self, clause: Clause, spans: tuple[Span, ...]) -> None:
        box, label, arguments = clause.box, clause.predicate, clause.arguments
        if label != "PRESUPPOSITION":
            self.boxes[box] += self._exact(spans[:1])
        if clause.sense and len(arguments) == 1:
            concept = Concept(box, label.replace("~", "_"), clause.sense, self._exact(spans, label, clause.sense[0]))
            self.concepts.setdefault(arguments[0], []).append(concept)
        elif label == "REF" and len(arguments) == 1:
            self.homes.setdefault(arguments[0], box)
        elif not clause.sense:
            if any(argument in self.boxes for argument in arguments):
                self.links.append(clause.aligned(*spans))
            if len(arguments) == 2 and arguments[0] not in self.boxes:
                source, target = arguments
                spans = self._exact(spans, target.value if isinstance(target, Constant) else "")
                edge = Edge(box, label, source, target, spans)
                self._outgoing[source].append(edge)
                self._incoming[target].append(edge)

    def _exact(self, spans: tuple[Span, ...], wanted: str = "", pos: str = "n") -> tuple[Span, ...]:
        if not self._loosely_aligned:
            return spans
        return tuple(narrowed(span, self.words, wanted, pos if pos in "nvar" else "n") for span in spans)
