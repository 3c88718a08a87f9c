"""A box for each infinitive that has none. SBN writes `wants to buy a car` as if the buying were real."""

from dataclasses import replace

from drsalign.drs import Argument, Clause
from drsalign.drs.signature import Kind
from drsalign.drs.structure import Edge, Structure, Term

_ROLES_OF_STATES = ("Theme", "Topic", "Stimulus", "Goal")
"""By these an adjective is a complement, as in `wants to be rich`. By others it only describes something."""


def is_untensed(term: Term) -> bool:
    """Whether a referent is an event or a state with no time."""
    is_predicate = term.concept is not None and term.concept.pos in "va"
    return is_predicate and not any(edge.label == "Time" for edge in term.outgoing)


def with_boxed_complements(structure: Structure, anchored: set[Argument], unrealised: list[Argument]) -> list[Clause]:
    """Move each untensed event that fills a role into a box of its own, with the referents that it brings.

    The role becomes the `PRP` that leads to that box. An `unrealised` event that has no such box gets one that is
    possible. What is `anchored` stays where it is.
    """
    roles = {edge.target: edge for edge in structure.edges if _takes_complement(edge, structure)}
    if not roles and not unrealised:
        return list(structure.clauses)
    concepts = (clause.arguments[0] for clause in structure.clauses if clause.sense)
    order = {name: place for place, name in enumerate(dict.fromkeys(concepts))}
    barred = anchored | {*roles, *(edge.source for edge in roles.values())}
    complement_of: dict[Argument, Argument] = {}

    def bring(event: Argument) -> None:
        """Claim for an event all in its box that hangs on it and is mentioned later."""
        complement_of[event] = event
        brought = [structure.terms[event]]
        for term in brought:
            neighbours = [edge.target for edge in term.outgoing] + [edge.source for edge in term.incoming]
            for other in neighbours:
                is_free = other not in barred and other not in complement_of
                if is_free and order.get(other, 0) > order[event] and structure.terms[other].home == term.home:
                    complement_of[other] = event
                    brought.append(structure.terms[other])

    def moved(clause: Clause) -> Clause:
        """To the box of the latest complement that it speaks of, which is the innermost."""
        events = [complement_of[argument] for argument in clause.arguments if argument in complement_of]
        events = [event for event in events if structure.terms[event].home == clause.box]
        return replace(clause, box=_box_of(max(events, key=order.__getitem__))) if events else clause

    for event in roles:
        bring(event)
    possibilities = []
    for event in unrealised:
        if event not in complement_of and (home := structure.terms[event].home):
            bring(event)
            possibilities.append(Clause(home, "POSSIBILITY", (_box_of(event),)))
    links = {edge.clause: Clause(edge.box, "PRP", (edge.source, _box_of(event))) for event, edge in roles.items()}
    return [moved(links.get(clause, clause)) for clause in structure.clauses] + possibilities


def _takes_complement(edge: Edge, structure: Structure) -> bool:
    target, predicate = structure.terms.get(edge.target), structure.signature.of(edge.clause)
    if not (target and target.concept and is_untensed(target)) or (predicate and predicate.kind is not Kind.ROLE):
        return False
    is_beside = target.home == edge.box and edge.source != edge.target
    return is_beside and (target.concept.pos == "v" or edge.label in _ROLES_OF_STATES)


def _box_of(event: Argument) -> str:
    # No box of a DRS has a space in its name.
    return f"complement {event}"
