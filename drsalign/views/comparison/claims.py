"""What a metric counts, in one form for both metrics: the clauses of clause F1, and the triples of plain Smatch."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from drsalign.drs import Argument, Clause, Constant, Document
from drsalign.drs.sbn_order import written_order
from drsalign.drs.sbn_tokens import INVERTED_ROLES
from drsalign.scoring import ClauseMatch
from drsalign.scoring.preparation import SYMMETRIC, Entry
from drsalign.scoring.score import CLASSES, class_letter
from drsalign.scoring.smatch import MEMBER, Smatch, Triple, plain_triples
from drsalign.scoring.triple_classes import groups_of

_CLASS_OF = {letters: name for name, letters in CLASSES.items() if len(letters) == 1}


class Shape(StrEnum):
    """Only claims of one shape can be each other's mistakes."""

    CONCEPT = "concept"
    EDGE = "edge"
    LINK = "link"
    """Its arguments are boxes."""
    REFERENT = "referent"
    BOX = "box"


class Claim(NamedTuple):
    clause: Clause
    """How it is shown."""
    shape: Shape
    group: str
    """Its class, as `drsalign evaluate` names them."""
    label: str
    """The same for all that the metric takes as the same: synonyms, or a role and its inverse."""
    box: str | None
    """None where the metric does not mind the box."""
    arguments: tuple[Argument, ...]
    """In the order that goes with `label`."""
    symmetric: bool = False


class Sides(NamedTuple):
    """The claims of two DRSs, under the map that scored them."""

    matched: list[Claim]
    surplus: list[Claim]
    missing: list[Claim]
    mapping: dict[str, str]


def group_of(clause: Clause) -> str:
    return _CLASS_OF.get(class_letter(clause), "concepts")


def clause_sides(found: ClauseMatch) -> Sides:
    taken = {id(entry) for pair in found.scored for entry in pair}

    def unmatched(entries: list[Entry], document: Document) -> list[Claim]:
        return [clause_claim(entry, document) for entry in entries if id(entry) not in taken]

    return Sides(
        [clause_claim(theirs, found.gold) for _, theirs in found.scored],
        unmatched(found.system_entries.scored, found.gold),  # Gold's release gives the rules for both.
        unmatched(found.gold_entries.scored, found.gold),
        found.mapping,
    )


def clause_claim(entry: Entry, document: Document) -> Claim:
    clause = entry.clause.aligned(*entry.spans)
    label, arguments = str(entry.item.label).partition(" ")[0], clause.arguments
    if clause.sense is None and label != clause.predicate:
        arguments = arguments[::-1]
    return Claim(clause, _shape(clause, document), group_of(clause), label, clause.box, arguments, label in SYMMETRIC)


def smatch_sides(system: Document, gold: Document, found: Smatch) -> Sides:
    """An ill-formed side has no triples."""
    ours = list(_smatch_claims(system)) if found.system_well_formed else []
    theirs = list(_smatch_claims(gold)) if found.gold_well_formed else []
    wanted = Counter(triple for triple, _ in theirs)
    sides = Sides([], [], [], found.mapping)
    for triple, claim in ours:
        image = triple._replace(variables=tuple(found.mapping.get(name, "") for name in triple.variables))
        if wanted[image]:
            wanted[image] -= 1
            sides.matched.append(claim)
        else:
            sides.surplus.append(claim)
    for triple, claim in theirs:
        if wanted[triple]:
            wanted[triple] -= 1
            sides.missing.append(claim)
    return sides


def _smatch_claims(document: Document) -> Iterator[tuple[Triple, Claim]]:
    """Each plain triple with the clause that it comes from, which has its spelling and its words."""
    sources: defaultdict[tuple[str, tuple[str, ...]], list[Clause]] = defaultdict(list)
    for clause in document.clauses:
        sources[_triple_of(clause, document)].append(clause)
    triples = plain_triples(written_order(document))
    for triple, group in zip(triples, groups_of(triples), strict=True):
        label, variables, value = triple
        clause = Clause(variables[0], label, variables[1:])  # No clause says that a box exists.
        if own := sources[label, variables]:
            clause = own.pop(0)
        shape = _shape(clause, document)
        if shape in (Shape.BOX, Shape.REFERENT, Shape.LINK):
            yield triple, Claim(clause, shape, group, label, variables[0], variables[1:])
        else:
            constants = () if value is None else (Constant(str(value)),)
            yield triple, Claim(clause, shape, group, label, None, (*variables, *constants))


def _triple_of(clause: Clause, document: Document) -> tuple[str, tuple[str, ...]]:
    """The label and the variables of a clause's triple."""
    shape, variables = _shape(clause, document), clause.variables
    if shape is Shape.REFERENT:
        return MEMBER, variables
    if shape is Shape.LINK:
        return clause.predicate.lower(), variables
    if clause.predicate in INVERTED_ROLES and len(variables[1:]) == 2:
        return clause.predicate.removesuffix("Of").lower(), (variables[2], variables[1])
    return (clause.concept or clause.predicate).lower(), variables[1:]


def _shape(clause: Clause, document: Document) -> Shape:
    if clause.sense is not None:
        return Shape.CONCEPT
    if clause.is_ref or clause.predicate == MEMBER:
        return Shape.REFERENT
    if not clause.arguments:
        return Shape.BOX
    if tuple(document.signature.boxes(clause)[1:]) == clause.arguments:
        return Shape.LINK
    return Shape.EDGE
