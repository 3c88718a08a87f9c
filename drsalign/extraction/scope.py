"""What each box stands under: negation, a modal, a condition and so on."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from drsalign.drs import Argument, Clause, Span
from drsalign.extraction.graph import Edge, Graph
from drsalign.text.english import word_set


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
    label: context
    for labels, context in [
        ("NEGATION NOT", Context.NEGATION),
        ("POSSIBILITY POS", Context.POSSIBILITY),
        ("NECESSITY NEC", Context.NECESSITY),
        ("ALTERNATION DIS", Context.DISJUNCTION),
        ("ATTRIBUTION PRP Proposition", Context.ATTRIBUTION),
        ("PRECONDITION", Context.CONDITION),
        ("DUP", Context.QUESTION),
    ]
    for label in labels.split()
}
_DISCOURSE = word_set(
    "BACKGROUND COMMENTARY CONTINUATION CONTRAST DRS ELABORATION EXPLANATION INSTANCE NARRATION PARALLEL RESULT SOURCE "
    "TOPIC"
)


class _Step(NamedTuple):
    """The way from a box into another."""

    box: str
    adds: Scope = ()
    new_sentence: bool = False


def joined(*scopes: Iterable[Context]) -> Scope:
    return tuple(dict.fromkeys(context for scope in scopes for context in scope))


class Scopes:
    """The scope of every box. A box that nothing leads to, as a presupposed one, has the empty scope."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        # PMB 5 returns to an earlier box by CONJUNCTION: the two are one.
        self._same: dict[Argument, str] = {}
        for link in graph.links:
            if link.predicate == "CONJUNCTION":
                self._same[link.arguments[-1]] = self._box(link.box)
        self._with_events = {self._box(edge.box) for edge in _timed(graph)}
        self._with_things: set[str] = set()
        for concepts in graph.concepts.values():
            for concept in concepts:
                if concept.sense[0] == "v":
                    self._with_events.add(self._box(concept.box))
                elif concept.name != "time.n.08":
                    self._with_things.add(self._box(concept.box))
        self._first: dict[str, Span] = {box: min(spans) for box, spans in graph.boxes.items() if spans}
        links = [link for link in graph.links if link.predicate not in ("PRESUPPOSITION", "CONJUNCTION")]
        self._with_operators = {self._box(link.box) for link in links if link.predicate in _OPERATORS}
        self._nested = {(self._box(link.box), link.arguments[-1]) for link in links if link.predicate in _OPERATORS}
        self._scopes: dict[str, Scope] = dict.fromkeys(graph.boxes, ())
        self._steps: dict[str, list[_Step]] = defaultdict(list)
        self.disjuncts: set[str] = set()
        """The boxes that are themselves one side of an `or`."""
        negations: dict[str, list[str]] = defaultdict(list)
        for link in links:
            inner = [self._box(str(argument)) for argument in link.arguments if argument in graph.boxes]
            if _OPERATORS.get(link.predicate) is Context.NEGATION:
                negations[self._box(link.box)] += inner
            else:
                self._link(link, self._box(link.box), inner)
        self._link_negations(negations)
        self._spread()

    def __getitem__(self, box: str) -> Scope:
        return self._scopes[self._box(box)]

    def inside(self, box: str, limit: int) -> list[str]:
        """A box and the first `limit` boxes that it leads to."""
        found = [box]
        for current in found:
            found += [step.box for step in self._steps.get(current, [])[: limit + 1 - len(found)]]
        return list(dict.fromkeys(found))

    def _box(self, name: str) -> str:
        return self._same.get(name, name)

    def _link(self, link: Clause, box: str, inner: list[str]) -> None:
        label, binary = link.predicate, len(link.arguments) == 1
        if label in _DISCOURSE:
            if label == "SOURCE":
                self._scopes[box] = joined(self._scopes[box], [Context.ATTRIBUTION])
            else:
                # In `"It rained," she said`, the relation runs from the quotation to the box that holds it.
                onward = (other for other in inner if (other, box) not in self._nested)
                self._steps[box] += (_Step(other, (), binary and self._apart(box, other)) for other in onward)
            return
        if label in ("IMP", "CONDITION", "CONSEQUENCE"):
            context = self._conditional(box if label == "CONSEQUENCE" else inner[0], self._with_operators)
        else:
            context = _OPERATORS.get(label, Context.EMBEDDED)
        if binary and label in ("CONSEQUENCE", "PRECONDITION"):
            self._scopes[box] = joined(self._scopes[box], [context])
        if context is Context.DISJUNCTION:
            self.disjuncts.update(inner)
        self._steps[box] += (_Step(other, (context,)) for other in inner)

    def _conditional(self, antecedent: str, others: Container[str] = ()) -> Context:
        return Context.CONDITION if antecedent in self._with_events or antecedent in others else Context.UNIVERSAL

    def _apart(self, box: str, other: str) -> bool:
        sentence, first = self._graph.words.sentence, self._first
        return box in first and other in first and sentence(first[box]) < sentence(first[other])

    def _link_negations(self, negations: dict[str, list[str]]) -> None:
        """Link negated boxes from the outside in, as PMB 5 writes `every`, `if` and `or` with two negations."""
        negated = {box for inner in negations.values() for box in inner}
        waiting = sorted(negations, key=lambda box: box not in negated)
        done: set[str] = set()
        while waiting:
            if (outer := waiting.pop()) in done:
                continue
            done.add(outer)
            for box in negations.get(outer, []):
                adds, steps = (None, []) if box in done else self._paired(box, negations)
                self._steps[outer].append(_Step(box, (Context.NEGATION,) if adds is None else adds))
                if steps:
                    done.add(box)
                    self._steps[box] += steps
                waiting += [step.box for step in steps] or [box]

    def _paired(self, box: str, negations: dict[str, list[str]]) -> tuple[Scope | None, list[_Step]]:
        """What a negated box adds, and the steps into the negations within it, if they cancel its own."""
        if not (inner := negations.get(box)):
            return None, []
        negative = self._graph.words.may_be_negative(self._first.get(box))
        empty = box not in self._with_things and box not in self._with_events
        if negative and box in self._with_events:
            return None, []
        if empty and len(inner) == 1 and inner[0] in self._with_things and inner[0] in negations and negative:
            return None, []  # `not every`
        if len(inner) > 1 and (empty or not negative):
            self.disjuncts.update(inner)
            return () if empty else (self._conditional(box),), [_Step(b, (Context.DISJUNCTION,)) for b in inner]
        context = Context.CONDITION if len(inner) > 1 else self._conditional(box)
        return (context,), [*(_Step(other, (Context.NEGATION,)) for other in inner[:-1]), _Step(inner[-1])]

    def _spread(self) -> None:
        """Pass scopes inwards until nothing changes. A scope only grows, so this ends, on cycles too."""
        inner = {step.box for steps in self._steps.values() for step in steps}
        waiting = sorted(self._steps, key=lambda box: box not in inner)
        while waiting:
            box = waiting.pop()
            for step in self._steps.get(box, []):
                # Gold hangs a new sentence on the last box of the one before, even on a negated box.
                passed = [c for c in self._scopes[box] if c is Context.ATTRIBUTION or not step.new_sentence]
                if len(grown := joined(passed, step.adds, self._scopes[step.box])) > len(self._scopes[step.box]):
                    self._scopes[step.box] = grown
                    waiting.append(step.box)


def _timed(graph: Graph) -> Iterator[Edge]:
    """The Time roles of adjectives: with one, an adjective is a predicate."""
    return (e for s in graph.concepts if graph.pos(s) == "a" for e in graph.outgoing(s) if e.label == "Time")
