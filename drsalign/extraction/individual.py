"""One thing, event or state that a DRS speaks of, however many referents stand for it, and where the text says it."""

from collections import defaultdict
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from drsalign.drs import Constant, Span
from drsalign.drs.concept import ENTITY, FEMALE, MALE, PERSON, TIME
from drsalign.drs.structure import Term
from drsalign.text.english import BE, POSSESSIVES, THIRD_PERSON

if TYPE_CHECKING:
    from drsalign.extraction.discourse import DiscourseModel

MAX_TIES = 20
"""How many ties are followed from an individual that many others may lead to, so that time stays linear in the DRS.

A date, an amount or an event has far fewer. A much mentioned name has more, but they are only others' roles.
"""
VAGUE = frozenset({ENTITY, PERSON, MALE, FEMALE, "terra_incognita.n.01"})
"""The concepts that pronouns and names bring, which no word spells."""
SURE_COPULAS = BE - {"'s"}
"""`'s` may also be `has` or a possessive."""

_DATE_PARTS = ("YearOfCentury", "Decade", "MonthOfYear", "DayOfMonth", "DayOfWeek", "ClockTime")
_RELATIVE = frozenset({"location.n.01", TIME, "quantity.n.01", "day.n.03"})
"""Concepts that are described by comparison with something else: `under the cart`, `over 50`."""
_TENSE_TO_NOW = {"EQU": "present", "TPR": "past", "EPR": "past", "TSU": "future", "ESU": "future"}
_TENSE_FROM_NOW = {"EQU": "present", "TPR": "future", "TSU": "past"}


class Tie(NamedTuple):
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
    """All that is said of some terms that are one. What needs the text or other individuals is worked out on demand."""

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

        self.outgoing = [model.tie(edge, is_outgoing=True) for edge in edges]
        self.labelled: dict[str, list[Tie]] = defaultdict(list)
        """Its outgoing ties by their label."""
        for tie in self.outgoing:
            self.labelled[tie.label].append(tie)
        valued = [tie for tie in self.outgoing if tie.constant not in ("", "?")]
        self.names = [tie for tie in valued if tie.label == "Name"]
        self.dates = [tie for part in _DATE_PARTS for tie in valued if tie.label == part]
        self.constant = self._constant(valued)
        """What it is equal to, if anything: a number, a quoted word, `speaker`, `hearer` or `now`."""
        self.is_interlocutor = self.constant in ("speaker", "hearer")
        self.is_literal = self.constant not in ("", "now", "speaker", "hearer")
        self.is_tensed_adjective = self.pos == "a" and "Time" in self.labelled
        self.phrases: dict[int, Span | None] = {}
        """What `phrases.phrase` has found for it, by depth."""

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
    def word(self) -> Span | None:
        """The word of a verb or adjective."""
        return next((span for clause in self.terms[0].concepts for span in clause.spans), None)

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
            roles = (span for tie in self.incoming if tie.label != "Role" for span in tie.spans)
            spans += [span for span in roles if form(span) in POSSESSIVES and form(span) in THIRD_PERSON]
        return sorted(set(map(self.surroundings.whole, spans)))

    @cached_property
    def head(self) -> Span | None:
        """The main word of its phrase."""
        choices = [tie.spans for tie in self.names + self.dates]
        if self.concept == TIME:
            # Its concept is aligned to the verb that has the tense.
            choices += [tie.spans for tie in self.comparisons]
        else:
            choices += [clause.spans for clause in self.concepts]
            choices += [tuple(self.mentions[:1]), *(tie.spans for tie in self.outgoing)]
        return next((self.surroundings.whole(min(spans)) for spans in choices if spans), None)

    @property
    def is_attribute(self) -> bool:
        """Whether it is an adjective that merely modifies something: `a rusty hinge`."""
        return self.pos == "a" and not self.is_predicate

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
