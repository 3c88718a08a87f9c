"""What each box stands under: negation, a modal, a condition and so on."""

from collections import defaultdict
from collections.abc import Container, Iterable
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from drsalign.drs import Span, links
from drsalign.drs.box_starts import first_words
from drsalign.drs.concept import TIME
from drsalign.drs.merges import Merges
from drsalign.drs.structure import Link, Structure
from drsalign.extraction.surroundings import Surroundings


class Context(StrEnum):
    """A reason why a triple is not a plain fact."""

    NEGATION = "negation"
    POSSIBILITY = "possibility"
    NECESSITY = "necessity"
    CONDITION = "condition"
    UNIVERSAL = "universal"
    DISJUNCTION = "disjunction"
    ATTRIBUTION = "attribution"
    EMBEDDED = "embedded"
    QUESTION = "question"
    COMMAND = "command"
    FUTURE = "future"


Scope = tuple[Context, ...]
"""Each context once, the outermost first."""

_OPERATORS = {
    **dict.fromkeys(links.NEGATIONS, Context.NEGATION),
    **dict.fromkeys(links.POSSIBILITIES, Context.POSSIBILITY),
    **dict.fromkeys(links.NECESSITIES, Context.NECESSITY),
    **dict.fromkeys(links.DISJUNCTIONS, Context.DISJUNCTION),
    **dict.fromkeys(links.ATTRIBUTIONS, Context.ATTRIBUTION),
    "PRECONDITION": Context.CONDITION,
    "DUP": Context.QUESTION,
}


class _Step(NamedTuple):
    """The way from a box into another."""

    box: str
    adds: Scope = ()
    new_sentence: bool = False


def joined(*scopes: Iterable[Context]) -> Scope:
    return tuple(dict.fromkeys(context for scope in scopes for context in scope))


class Scopes:
    """The scope of every box. A box that nothing leads to, as a presupposed one, has the empty scope."""

    def __init__(self, structure: Structure, surroundings: Surroundings) -> None:
        self._structure, self._surroundings = structure, surroundings
        self._scopes: dict[str, Scope] = dict.fromkeys(structure.boxes, ())
        self._steps: dict[str, list[_Step]] = defaultdict(list)
        self.disjuncts: set[str] = set()
        """The boxes that are themselves one side of an `or`."""
        # PMB 5 returns to an earlier box by CONJUNCTION: the two are one.
        self._same: Merges[str] = Merges()
        for link in structure.links:
            if link.label == "CONJUNCTION":
                self._same.merge(link.inner[-1], into=link.box)
        operators = [link for link in structure.links if link.label in _OPERATORS]
        self._nested = {(self._same.find(link.box), link.inner[-1]) for link in operators}
        self._with_operators = {box for box, _ in self._nested}
        self._negations: dict[str, list[str]] = defaultdict(list)
        for link in structure.links:
            if link.label not in ("PRESUPPOSITION", "CONJUNCTION"):
                self._link(link)
        self._link_negations()
        self._local = dict(self._scopes)
        self._spread(self._scopes)
        self._spread(self._local, into_reports=False)
        self._reports = self._innermost_reports()

    def __getitem__(self, box: str) -> Scope:
        return self._scopes[self._same.find(box)]

    def report_round(self, box: str) -> str | None:
        """The innermost box of something said or thought that a box is, or stands in."""
        return self._reports.get(self._same.find(box))

    def within_report(self, box: str) -> Scope:
        """The part of a box's scope that arises inside the innermost report round it, if there is one."""
        return self._local[self._same.find(box)]

    def inside(self, box: str, limit: int) -> list[str]:
        """A box and the first `limit` boxes that it leads to."""
        found = [box]
        for current in found:
            room = limit + 1 - len(found)
            found += [step.box for step in self._steps.get(current, [])[:room]]
        return list(dict.fromkeys(found))

    @cached_property
    def _with_events(self) -> set[str]:
        """The boxes that hold a verb, or the tense that makes an adjective a predicate."""
        boxes = [clause.box for clause in self._structure.clauses if clause.concept and clause.concept.pos == "v"]
        for term in self._structure.referents():
            if term.concept and term.concept.pos == "a":
                boxes += [edge.box for edge in term.outgoing if edge.label == "Time"]
        return set(map(self._same.find, boxes))

    @cached_property
    def _with_things(self) -> set[str]:
        concepts = ((clause.box, clause.concept) for clause in self._structure.clauses)
        return {self._same.find(box) for box, concept in concepts if concept and concept.pos != "v" and concept != TIME}

    @cached_property
    def _first_words(self) -> dict[str, Span]:
        return first_words(self._structure)

    def _link(self, link: Link) -> None:
        box, inner = self._same.find(link.box), list(map(self._same.find, link.inner))
        context = _OPERATORS.get(link.label, Context.EMBEDDED)
        # Release 2.2.0 names both boxes of a relation. Later ones relate the box in which the clause stands.
        relates_own_box = len(link.clause.arguments) == 1
        if context is Context.NEGATION:
            self._negations[box] += inner
        elif link.label == "SOURCE":
            self._scopes[box] = joined(self._scopes[box], [Context.ATTRIBUTION])
        elif link.label in links.DISCOURSE:
            # In `"It rained," she said`, the relation runs from the quotation to the box that holds it.
            onward = (other for other in inner if (other, box) not in self._nested)
            self._steps[box] += (_Step(other, (), relates_own_box and self._apart(box, other)) for other in onward)
        else:
            if link.label == "CONSEQUENCE":
                context = self._conditional(box, self._with_operators)
            elif link.label in ("IMP", "CONDITION"):
                context = self._conditional(inner[0], self._with_operators)
            elif context is Context.DISJUNCTION:
                self.disjuncts.update(inner)
            if relates_own_box and link.label in ("CONSEQUENCE", "PRECONDITION"):
                self._scopes[box] = joined(self._scopes[box], [context])
            self._steps[box] += (_Step(other, (context,)) for other in inner)

    def _conditional(self, antecedent: str, with_clauses: Container[str] = ()) -> Context:
        """`If` and `every` have the same boxes, but the antecedent of `if` holds a clause and not a mere noun."""
        if antecedent in self._with_events or antecedent in with_clauses:
            return Context.CONDITION
        return Context.UNIVERSAL

    def _apart(self, box: str, other: str) -> bool:
        """Whether `other` starts in a later sentence."""
        sentence, first = self._surroundings.sentence, self._first_words
        return box in first and other in first and sentence(first[box]) < sentence(first[other])

    def _link_negations(self) -> None:
        """Link negated boxes from the outside in, as PMB 5 writes `every`, `if` and `or` with two negations."""
        negated = {box for inner in self._negations.values() for box in inner}
        waiting = sorted(self._negations, key=lambda box: box not in negated)
        done: set[str] = set()
        while waiting:
            if (outer := waiting.pop()) in done:
                continue
            done.add(outer)
            for box in self._negations.get(outer, []):
                if box not in done and self._is_cancelled(box):
                    done.add(box)
                    self._link_cancelled(outer, box)
                    waiting += self._negations[box]
                else:
                    self._steps[outer].append(_Step(box, (Context.NEGATION,)))
                    waiting.append(box)

    def _is_cancelled(self, box: str) -> bool:
        """Whether the negations within a negated box only pair with its own. If in doubt, they are true negations."""
        inner = self._negations.get(box)
        if not inner or not self._may_be_negative(box):
            return bool(inner)
        holds_every = len(inner) == 1 and inner[0] in self._with_things and inner[0] in self._negations
        # `Not every` is an empty negation round the two of `every`.
        return box not in self._with_events and not (holds_every and self._is_empty(box))

    def _link_cancelled(self, outer: str, box: str) -> None:
        """Read a pair of negations back as the `or`, `if` or `every` that it stands for."""
        inner = self._negations[box]
        adds: Scope = (self._conditional(box),)
        if len(inner) == 1:
            self._steps[box].append(_Step(inner[0]))
        elif self._is_empty(box) or not self._may_be_negative(box):
            self.disjuncts.update(inner)
            self._steps[box] += (_Step(side, (Context.DISJUNCTION,)) for side in inner)
            if self._is_empty(box):
                adds = ()
        else:
            # In `if it doesn't rain, we go`, only the last negation is the consequent.
            self._steps[box] += [*(_Step(other, (Context.NEGATION,)) for other in inner[:-1]), _Step(inner[-1])]
            adds = (Context.CONDITION,)
        self._steps[outer].append(_Step(box, adds))

    def _is_empty(self, box: str) -> bool:
        return box not in self._with_things and box not in self._with_events

    def _may_be_negative(self, box: str) -> bool:
        return self._surroundings.may_be_negative(self._first_words.get(box))

    def _innermost_reports(self) -> dict[str, str]:
        steps = (step for steps in self._steps.values() for step in steps)
        reports = {step.box: step.box for step in steps if Context.ATTRIBUTION in step.adds}
        waiting = list(reports)
        for box in waiting:
            for step in self._steps.get(box, []):
                if step.box not in reports:
                    reports[step.box] = reports[box]
                    waiting.append(step.box)
        return reports

    def _spread(self, scopes: dict[str, Scope], into_reports: bool = True) -> None:
        """Pass scopes inwards until nothing changes. A scope only grows, so this ends, on cycles too."""
        inner = {step.box for steps in self._steps.values() for step in steps}
        waiting = sorted(self._steps, key=lambda box: box not in inner)
        while waiting:
            box = waiting.pop()
            for step in self._steps.get(box, []):
                if Context.ATTRIBUTION in step.adds and not into_reports:
                    continue
                # Gold hangs a new sentence on the last box of the one before, even on a negated box.
                passed = [c for c in scopes[box] if c is Context.ATTRIBUTION or not step.new_sentence]
                if len(grown := joined(passed, step.adds, scopes[step.box])) > len(scopes[step.box]):
                    scopes[step.box] = grown
                    waiting.append(step.box)
