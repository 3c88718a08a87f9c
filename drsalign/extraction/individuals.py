"""The things, events and states of a DRS, with copies and anaphors merged, and where the text mentions them."""

import weakref
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from drsalign.drs import Argument, Constant, Document, Span
from drsalign.drs.concept import ENTITY, FEMALE, MALE, PERSON, TIME
from drsalign.drs.merges import Merges
from drsalign.drs.structure import Edge, Term
from drsalign.extraction.alignment import aligned_structure
from drsalign.extraction.scope import Scopes
from drsalign.extraction.sharing import unshared
from drsalign.extraction.surroundings import Surroundings
from drsalign.text.english import BE, POSSESSIVES, THIRD_PERSON

MAX_TIES = 20
"""How many ties are followed from an individual that many others may lead to, so that time stays linear in the DRS.

A date, an amount or an event has far fewer. A much mentioned name has more, but they are only others' roles.
"""
PROPOSITION = "proposition.n.01"
VAGUE = frozenset({ENTITY, PERSON, MALE, FEMALE, "terra_incognita.n.01"})
"""The concepts that pronouns and names bring, which no word spells."""
SURE_COPULAS = BE - {"'s"}
"""`'s` may also be `has` or a possessive."""

APPOSITION_MARKS = frozenset(",(:-–—")
DATE_PARTS = ("YearOfCentury", "Decade", "MonthOfYear", "DayOfMonth", "DayOfWeek", "ClockTime")
_RELATIVE = frozenset({"location.n.01", TIME, "quantity.n.01", "day.n.03"})
"""Concepts that are described by comparison with something else: `under the cart`, `over 50`."""
_PERSONAL, _POSSESSIVE = THIRD_PERSON - POSSESSIVES, THIRD_PERSON & POSSESSIVES
_TENSE_TO_NOW = {"EQU": "present", "TPR": "past", "EPR": "past", "TSU": "future", "ESU": "future"}
_TENSE_FROM_NOW = {"EQU": "present", "TPR": "future", "TSU": "past"}


@dataclass(slots=True, eq=False)
class Tie:
    """A role or a comparison, as seen from the individual at one end."""

    label: str
    box: str
    spans: tuple[Span, ...]
    is_outgoing: bool
    term: Term
    """The referent, constant or box at the far end."""
    constant: str
    """The value of that, if it is a constant. Otherwise empty."""
    model: "DiscourseModel"

    @property
    def other(self) -> "Individual":
        """What the far end stands for."""
        return self.model[self.term.name]

    @property
    def is_role(self) -> bool:
        return not self.label.isupper()


class Individual:
    """All that one sentence says of some terms that are one. Its `chain` has what the other sentences say.

    What needs the text or other individuals is worked out on demand.
    """

    def __init__(self, terms: list[Term], model: "DiscourseModel") -> None:
        self.terms, self.model, self.surroundings = terms, model, model.surroundings
        edges = [edge for term in terms for edge in term.outgoing]
        self.concepts = [clause for term in terms for clause in term.concepts]
        """Its concept clauses, the most telling first."""
        # The PMB makes a geologist a person with a Role. What it says of the role is said of the person.
        for role in [model.terms[edge.target] for edge in edges if edge.clause.predicate == "Role"]:
            edges += role.outgoing[:MAX_TIES]
            self.concepts += role.concepts[:1]
        if len(self.concepts) > 1:
            self.concepts.sort(key=lambda clause: (clause.concept in VAGUE, clause.concept == ENTITY))
        self.concept = self.concepts[0].concept if self.concepts else None
        self.lemma = self.concepts[0].predicate if self.concepts else ""
        self.pos = self.concept.pos if self.concept else "n"
        self.word = next((clause.spans[0] for clause in terms[0].concepts if clause.spans), None)
        """The word of a verb or adjective."""

        self.outgoing = [model.tie(edge, is_outgoing=True) for edge in edges]
        self.labelled: dict[str, list[Tie]] = defaultdict(list)
        """Its outgoing ties by their label."""
        for tie in self.outgoing:
            self.labelled[tie.label].append(tie)
        valued = [tie for tie in self.outgoing if tie.constant not in ("", "?")]
        self.names = [tie for tie in valued if tie.label == "Name"]
        self.name_spans = {span for tie in self.names for span in tie.spans}
        self.dates = [tie for part in DATE_PARTS for tie in valued if tie.label == part]
        self.constant = self._constant(valued)
        """What it is equal to, if anything: a number, a quoted word, `speaker`, `hearer` or `now`."""
        self.is_interlocutor = self.constant in ("speaker", "hearer")
        self.is_literal = self.constant not in ("", "now", "speaker", "hearer")
        self.is_tensed_adjective = self.pos == "a" and "Time" in self.labelled
        self.modifiers: dict[int, list[Span]] = {}
        """The phrases that `phrases` has found to modify it, by depth."""
        self.phrases: dict[tuple[Span, int, bool], Span] = {}
        """What `phrases` has grown from each of its mentions."""

    def _constant(self, valued: list[Tie]) -> str:
        if isinstance(name := self.terms[0].name, Constant):
            return name.value
        if len(members := self.labelled["Sub"]) == 1 and members[0].constant == "speaker":  # PMB 5's `we`
            return "speaker"
        return next((tie.constant for tie in valued if tie.label == "EQU"), "")

    def places(self, near: Span) -> list[Span]:
        """Where the text mentions it, in order. For speaker and hearer, only in the sentence of `near`."""
        if self.is_interlocutor:
            return self.surroundings.pronouns[self.constant, self.surroundings.sentence(near)]
        return self.mentions

    @property
    def chain(self) -> "list[Individual]":
        """The individuals that are the same thing, itself among them. The first is its `antecedent`."""
        return self.model.chain(self.terms[0].name)

    @property
    def antecedent(self) -> "Individual":
        """The same thing where the text first names it or, failing that, first has a noun for it."""
        return self.chain[0]

    @property
    def is_pronoun(self) -> bool:
        return self.head is not None and self.surroundings.form(self.head) in THIRD_PERSON

    @property
    def is_implied(self) -> bool:
        """Whether its name is only in a noun for those who come from it, as that of Cuba is in `Cubans`."""
        natives = (tie.other for tie in self.incoming[:MAX_TIES] if tie.label == "Source")
        return bool(self.names) and any(one.pos == "n" and one.word in self.name_spans for one in natives)

    @cached_property
    def incoming(self) -> list[Tie]:
        return [self.model.tie(edge, is_outgoing=False) for term in self.terms for edge in term.incoming]

    @property
    def ties(self) -> list[Tie]:
        """The first of its ties in each direction."""
        return self.outgoing[:MAX_TIES] + self.incoming[:MAX_TIES]

    @property
    def is_asked(self) -> bool:
        return any(tie.constant == "?" for tie in self.outgoing[:MAX_TIES])

    @cached_property
    def tense(self) -> str | None:
        """For a time, how it stands to `now`."""
        found = [_TENSE_TO_NOW.get(tie.label) for tie in self.outgoing if tie.constant == "now"]
        found += [_TENSE_FROM_NOW.get(tie.label) for tie in self.incoming if tie.constant == "now"]
        return min(filter(None, found), default=None)

    @cached_property
    def comparisons(self) -> list[Tie]:
        """What a place, time or number is described by. A mere tense describes nothing."""
        if self.concept not in _RELATIVE and not self.labelled["APX"]:
            return []
        found = (tie for tie in self.ties if not tie.is_role and tie.constant != "now" and tie.other is not self)
        return [tie for tie in found if tie.other.concept != TIME or tie.other.dates]

    @cached_property
    def mentions(self) -> list[Span]:
        """The head word of each mention, pronouns included, in the order of the text."""
        form = self.surroundings.form
        spans = [span for tie in self.names for span in tie.spans]
        if self.names:
            spans += [span for term in self.terms for span in self.model.presupposing_pronouns(term)]
        for clause in self.concepts:
            is_spelled = not self.names or clause.concept not in VAGUE
            spans += [span for span in clause.spans if is_spelled or form(span) in THIRD_PERSON]
        if self.is_literal:
            spans += [span for tie in self.labelled["EQU"] for span in tie.spans]
        if self.pos == "n" and not self.constant:
            # `His` may bring no clause but the role of the possessor.
            roles = (edge.clause for term in self.terms for edge in term.incoming if edge.label != "Role")
            spans += [span for role in roles for span in role.spans if form(span) in _POSSESSIVE]
        return sorted(set(map(self.surroundings.whole, spans)))

    @cached_property
    def head(self) -> Span | None:
        """The main word of its phrase."""
        choices = [tie.spans for tie in self.names + self.dates]
        if self.concept == TIME:
            # Its concept is aligned to the verb that has the tense.
            choices += [tie.spans for tie in self.comparisons]
        else:
            # A list is an entity, and the `they` that refers to it a person, which is the more telling concept.
            own = [clause.spans for clause in self.concepts if clause.spans]
            choices += sorted(own, key=lambda spans: self.surroundings.form(min(spans)) in THIRD_PERSON)
            choices += [tuple(self.mentions[:1]), *(tie.spans for tie in self.outgoing)]
        return next((self.surroundings.whole(min(spans)) for spans in choices if spans), None)

    @property
    def is_attribute(self) -> bool:
        """Whether it is an adjective that merely modifies something: `a rusty hinge`."""
        return self.pos == "a" and self.lemma != "according" and not self.is_predicate

    @cached_property
    def is_predicate(self) -> bool:
        """Whether it is a verb, or an adjective or adverb that is said of something: `the hinge is rusty`."""
        if self.pos == "v":
            return self.concept != "event.v.01"  # The PMB's filler for a text with no verb.
        if self.pos != "a" or self.is_tensed_adjective:
            return self.pos != "n" and bool(self.labelled["Time"])
        if not (word := self.word):
            # An attribute would stand in the box of its noun.
            bearers = self.incoming + [tie for tie in self.outgoing if tie.label != "Degree"]
            return bool(bearers) and all(tie.term.home != self.terms[0].home for tie in bearers)
        text = self.surroundings
        others = [tie.other for tie in self.outgoing + self.incoming if not tie.constant and tie.other is not self]
        nouns = [other.head for other in others if other.head]
        if any(noun > word and not text.between(word, noun) for noun in nouns):
            return False
        return text.auxiliary(word) in SURE_COPULAS or any(BE.intersection(text.between(noun, word)) for noun in nouns)


class DiscourseModel:
    """A document's individuals and the scopes of its boxes. Keep it for as long as its individuals are in use."""

    def __init__(self, document: Document) -> None:
        self.surroundings = Surroundings(document)
        document, recurrences = unshared(document, self.surroundings)
        self.structure = aligned_structure(document, self.surroundings)
        self.scopes = Scopes(self.structure, self.surroundings)
        self.terms = dict(self.structure.terms)
        self.alternatives: dict[Argument, list[Edge]] = defaultdict(list)
        """For a referent, the edges that say what it is on each side of an `or`."""
        self._merges: Merges[Argument] = Merges()
        for edge in self.structure.edges:
            if edge.target not in self.terms:  # A box can fill a role, but is no term of the structure.
                self.terms[edge.target] = Term(edge.target)
            if self._is_alternative(edge):
                self.alternatives[edge.target].append(edge)
            elif self._is_identity(edge):
                self._merges.merge(edge.source, into=edge.target)
        self._groups: dict[Argument, list[Term]] = defaultdict(list)
        for name, term in self.terms.items():
            self._groups[self._merges.find(name)].append(term)
        self._individuals: dict[Argument, Individual] = {}
        self._recurrences: Merges[Argument] = Merges()
        for later, earlier in recurrences:
            self._recurrences.merge(self._merges.find(later), into=self._merges.find(earlier))
        self._recurring: dict[Argument, list[Argument]] = defaultdict(list)
        for name in self._groups:
            self._recurring[self._recurrences.find(name)].append(name)
        self._chains: dict[Argument, list[Individual]] = {}
        # Ties and individuals refer back weakly: collecting cycles would take a fifth of the time of extraction.
        self._weak = weakref.proxy(self)

    def __getitem__(self, name: Argument) -> Individual:
        """The individual that a term stands for. It is made when it is first asked for."""
        if name not in self._individuals:
            terms = self._groups[self._merges.find(name)]
            self._individuals |= dict.fromkeys([term.name for term in terms], Individual(terms, self._weak))
        return self._individuals[name]

    def chain(self, name: Argument) -> list[Individual]:
        """The individuals of all sentences for what a term stands for: the named ones first, and pronouns last."""
        root = self._recurrences.find(self._merges.find(name))
        if root not in self._chains:
            self._chains[root] = chain = [self[name] for name in self._recurring[root]]
            if len(chain) > 1:
                chain.sort(key=lambda one: (not one.names, one.is_pronoun or one.is_implied, one.head or (0, 0)))
        return self._chains[root]

    def tie(self, edge: Edge, is_outgoing: bool) -> Tie:
        clause = edge.clause
        end = edge.target if is_outgoing else edge.source
        constant = end.value if isinstance(end, Constant) else ""
        return Tie(clause.predicate, clause.box, clause.spans, is_outgoing, self.terms[end], constant, self._weak)

    def presupposing_pronouns(self, term: Term) -> list[Span]:
        """A pronoun may bring no clause but the PRESUPPOSITION of the box in which its antecedent is alone."""
        if term.home is None or self._referents_in[term.home] > 1:
            return []
        links = (link for link in self.structure.boxes[term.home].links if link.label == "PRESUPPOSITION")
        spans = (span for link in links for span in link.clause.spans if span not in self._concept_words)
        return [span for span in spans if self.surroundings.form(span) in _PERSONAL]

    @cached_property
    def propositions(self) -> dict[Argument, str]:
        """The box of each proposition. Release 3.0.0 ties the two only by their place in one box, and their word."""
        structure = self.structure
        found: dict[Argument, str] = {box: box for box in structure.boxes}
        waiting: dict[tuple[str, tuple[Span, ...] | None], list[str]] = defaultdict(list)
        for link in reversed(structure.links):
            if link.label == "PRP":
                found[link.clause.arguments[0]] = link.inner[-1]
            elif link.label == "ATTRIBUTION":
                waiting[link.box, link.clause.spans[:1]].append(link.inner[-1])
                waiting[link.box, None].append(link.inner[-1])
        for term in structure.terms.values():
            if waiting and term.concept in (PROPOSITION, "question.n.01"):
                clause = term.concepts[0]
                if boxes := waiting[clause.box, clause.spans[:1]] or waiting[clause.box, None]:
                    found.setdefault(term.name, boxes.pop())
        return found

    @cached_property
    def interpreted(self) -> set[int]:
        """The places of the words that stand for an event, or for a thing of which the DRS says more than its name."""
        text, found = self.surroundings, set[int]()
        for term in self.terms.values():
            is_tied = term.incoming or any(edge.label != "Name" for edge in term.outgoing)
            if is_tied or (term.concept and term.concept.pos == "v"):
                values = [edge.clause for edge in term.outgoing if isinstance(edge.target, Constant)]
                for span in (span for clause in term.concepts + values for span in clause.spans):
                    found.update(range(text.index(span.start), text.index(span.end))[:MAX_TIES])
        return found

    @cached_property
    def _concept_words(self) -> set[Span]:
        return {span for term in self.terms.values() for clause in term.concepts for span in clause.spans}

    @cached_property
    def _referents_in(self) -> Counter[str | None]:
        return Counter(term.home for term in self.terms.values())

    def _is_identity(self, edge: Edge) -> bool:
        """Whether an edge only says that a referent recurs, as SBN must. `x is not y` must not merge the two."""
        if edge.label not in ("EQU", "ANA"):
            return False
        ends = self.terms[edge.source], self.terms[edge.target]
        are_nouns = all(isinstance(end.name, str) and (not end.concept or end.concept.pos == "n") for end in ends)
        # Both sides of an apposition may be presupposed. Its comma denies nothing, wherever it stands.
        is_apposition = any(self.surroundings.form(span) in APPOSITION_MARKS for span in edge.clause.spans)
        return are_nouns and (edge.label == "ANA" or is_apposition or any(end.home == edge.box for end in ends))

    def _is_alternative(self, edge: Edge) -> bool:
        """Whether an edge says, on one side of an `or`, what a referent from outside is."""
        return edge.label == "EQU" and edge.box in self.scopes.disjuncts and self.terms[edge.target].home != edge.box
