"""The things that a DRS speaks of: referents, with copies and anaphors merged, and where the text mentions them."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from drsalign.drs import Argument, Constant, Span
from drsalign.extraction.graph import NOW, UNKNOWN, Concept, Edge, Graph
from drsalign.extraction.scope import Scopes
from drsalign.extraction.surroundings import DEICTICS
from drsalign.text.english import POSSESSIVES, THIRD_PERSON

DATE_PARTS = ("YearOfCentury", "Decade", "MonthOfYear", "DayOfMonth", "DayOfWeek", "ClockTime")
VAGUE = frozenset({"entity.n.01", "person.n.01", "male.n.02", "female.n.02", "terra_incognita.n.01"})
"""The concepts that pronouns and names bring, which no word spells."""
_THEIR = THIRD_PERSON & POSSESSIVES


@dataclass(eq=False)
class Thing:
    concepts: list[Concept] = field(default_factory=list)
    """The most telling first. For a person with a Role, that is the role: `geologist`."""
    edges: list[Edge] = field(default_factory=list)
    incoming: list[Edge] = field(default_factory=list)
    mentions: list[Span] = field(default_factory=list)
    """The head word of each mention, pronouns included, in the order of the text."""
    alternatives: list[Edge] = field(default_factory=list)
    """Edges to what it is on each side of an `or`."""
    constant: str | None = None
    """What it is equal to: a number, a quoted word, `speaker`, `hearer` or `now`."""

    @property
    def concept(self) -> str | None:
        return self.concepts[0].name if self.concepts else None

    @property
    def pos(self) -> str:
        return self.concepts[0].sense[0] if self.concepts else "n"

    @cached_property
    def names(self) -> list[Edge]:
        return [edge for edge in self.labelled("Name") if isinstance(edge.target, Constant) and edge.target != UNKNOWN]

    @cached_property
    def dates(self) -> list[Edge]:
        found = (edge for part in DATE_PARTS for edge in self.labelled(part))
        return [edge for edge in found if isinstance(edge.target, Constant) and edge.target != UNKNOWN]

    @cached_property
    def is_asked(self) -> bool:
        return any(edge.target == UNKNOWN for edge in self.edges)

    @cached_property
    def tense(self) -> str | None:
        """For a time, how it stands to `now`."""
        ahead = {"EQU": "present", "TPR": "past", "EPR": "past", "TSU": "future", "ESU": "future"}
        behind = {"EQU": "present", "TPR": "future", "TSU": "past"}
        found = [ahead.get(edge.label) for edge in self.edges if edge.target == NOW]
        found += [behind.get(edge.label) for edge in self.incoming if edge.source == NOW]
        return min(filter(None, found), default=None)

    def labelled(self, label: str) -> list[Edge]:
        return self._by_label.get(label, [])

    @cached_property
    def _by_label(self) -> dict[str, list[Edge]]:
        table = defaultdict(list)
        for edge in self.edges:
            table[edge.label].append(edge)
        return table


class Things:
    """The thing behind each term."""

    def __init__(self, graph: Graph, scopes: Scopes) -> None:
        self.graph = graph
        self._leaders: dict[Argument, Argument] = {}
        self._things: dict[Argument, Thing] = defaultdict(Thing)
        choices = []
        for term in graph.terms:
            for edge in graph.outgoing(term):
                if edge.label == "EQU" and edge.box in scopes.disjuncts and graph.homes.get(edge.target) != edge.box:
                    choices.append(edge)
                elif self._is_identity(edge):
                    self._leaders[self._leader(edge.source)] = self._leader(edge.target)
        for term in graph.terms:
            self._fill(term)
        for edge in choices:
            if isinstance(edge.target, str) and not self[edge.target].names:
                self[edge.target].alternatives.append(edge)
        self.all = list(self._things.values())
        for thing in self.all:
            self._describe(thing)
        self._add_pronouns()
        for thing in self.all:
            thing.mentions = sorted(set(map(graph.words.whole, thing.mentions)))

    def __getitem__(self, term: Argument) -> Thing:
        return self._things[self._leader(term)]

    def _leader(self, term: Argument) -> Argument:
        while (above := self._leaders.get(term, term)) != term:
            self._leaders[term] = self._leaders.get(above, above)
            term = self._leaders[term]
        return term

    def _is_identity(self, edge: Edge) -> bool:
        """Whether an edge only says that a referent recurs, as SBN must. `x is not y` must not merge the two."""
        if edge.label not in ("EQU", "ANA"):
            return False
        graph, ends = self.graph, (edge.source, edge.target)
        if not all(isinstance(end, str) and graph.pos(end) == "n" for end in ends):
            return False
        return edge.label == "ANA" or any(graph.homes.get(end) == edge.box for end in ends)

    def _fill(self, term: Argument) -> None:
        thing = self[term]
        thing.concepts += self.graph.concepts.get(term, [])
        if isinstance(term, Constant):
            thing.constant = term.value
        thing.edges += self.graph.outgoing(term)
        thing.incoming += self.graph.incoming(term)

    def _describe(self, thing: Thing) -> None:
        graph, form = self.graph, self.graph.words.form
        for edge in list(thing.edges):
            if edge.label == "Role" and isinstance(edge.target, str):
                thing.concepts += graph.concepts.get(edge.target, [])[:1]
                thing.edges += graph.outgoing(edge.target)[:10]
            elif isinstance(edge.target, Constant) and edge.target != UNKNOWN and edge.label == "EQU":
                thing.constant = thing.constant or edge.target.value
        members = [edge.target for edge in thing.edges if edge.label == "Sub"]
        if members == [Constant("speaker")]:  # PMB 5's `we`
            thing.constant = "speaker"
        thing.concepts.sort(key=lambda concept: (concept.name in VAGUE, concept.name == "entity.n.01"))
        thing.mentions += (span for edge in thing.names for span in edge.spans)
        for concept in thing.concepts:
            told = concept.name not in VAGUE or not thing.names
            thing.mentions += (span for span in concept.spans if told or form(span) in THIRD_PERSON)
        if thing.constant not in (None, "now", *DEICTICS):
            thing.mentions += (span for edge in thing.labelled("EQU") for span in edge.spans)

    def _add_pronouns(self) -> None:
        """A pronoun may bring no clause but the PRESUPPOSITION of its antecedent's box, or a possessor's role."""
        form = self.graph.words.form
        owners: dict[str, list[Thing]] = defaultdict(list)
        for referent, box in self.graph.homes.items():
            owners[box].append(self[referent])
        for link in self.graph.links:
            if link.predicate == "PRESUPPOSITION" and len(found := owners[link.box]) == 1 and found[0].names:
                found[0].mentions += (span for span in link.spans if form(span) in THIRD_PERSON - POSSESSIVES)
        for thing in self.all:
            if thing.pos == "n" and thing.constant is None:
                possessions = (span for edge in thing.incoming if edge.label != "Role" for span in edge.spans)
                thing.mentions += (span for span in possessions if form(span) in _THEIR)
