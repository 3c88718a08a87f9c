"""A DRS as boxes, referents and the edges between them: the one view that code takes beyond a list of clauses.

Any clauses can be viewed, in either notation, well-formed or not, and in any order.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from drsalign.drs.clause import Argument, Clause
from drsalign.drs.concept import Concept
from drsalign.drs.signature import Signature


class Edge(NamedTuple):
    """A role or a comparison between two terms. The target of `Proposition` and `PRP` is a box."""

    source: Argument
    target: Argument
    clause: Clause

    @property
    def label(self) -> str:
        return self.clause.predicate

    @property
    def box(self) -> str:
        return self.clause.box


class Link(NamedTuple):
    """A clause that has boxes among its arguments, such as a negation or a discourse relation."""

    inner: tuple[str, ...]
    """Those boxes, in order."""
    clause: Clause

    @property
    def label(self) -> str:
        return self.clause.predicate

    @property
    def box(self) -> str:
        return self.clause.box


@dataclass(slots=True, eq=False)
class Box:
    name: str
    first: Clause
    """The first clause that names it."""
    clauses: list[Clause] = field(default_factory=list)
    """All that stand in it, REFs and links included."""
    links: list[Link] = field(default_factory=list)
    """Those that stand in it."""
    entries: list[Link] = field(default_factory=list)
    """The links that lead to it."""


@dataclass(slots=True, eq=False)
class Term:
    """A referent or a constant, with all that is said of it."""

    name: Argument
    refs: list[Clause] = field(default_factory=list)
    concepts: list[Clause] = field(default_factory=list)
    outgoing: list[Edge] = field(default_factory=list)
    incoming: list[Edge] = field(default_factory=list)
    uses: list[Clause] = field(default_factory=list)
    """The clauses of its concepts and edges."""

    @property
    def concept(self) -> Concept | None:
        """That of its first concept clause."""
        return self.concepts[0].concept if self.concepts else None

    @property
    def home(self) -> str | None:
        """The box of its first REF or, if it has none, of its first concept."""
        own = self.refs or self.concepts
        return own[0].box if own else None


class Structure:
    """Boxes and terms are in the order of their first mention, and every list is in the order of the clauses.

    >>> from drsalign.drs import Document
    >>> clauses = Clause("b1", "NEGATION", ("b2",)), Clause("b2", "Agent", ("e1", "x1"))
    >>> structure = Document("", clauses).structure()
    >>> [link.label for link in structure.boxes["b2"].entries], structure.terms["e1"].outgoing[0].target
    (['NEGATION'], 'x1')
    """

    def __init__(self, clauses: Sequence[Clause], signature: Signature) -> None:
        self.clauses, self.signature = clauses, signature
        self.boxes: dict[str, Box] = {}
        self.terms: dict[Argument, Term] = {}
        self.edges: list[Edge] = []
        self.links: list[Link] = []
        self.strays: list[Clause] = []
        """Clauses of no known shape, such as a role with three arguments. They count only as their box's clauses."""
        self._filled = {clause.box for clause in clauses}
        for clause in clauses:
            self._add(clause)

    def referents(self) -> Iterable[Term]:
        """The terms that are variables."""
        return (term for term in self.terms.values() if isinstance(term.name, str))

    def _add(self, clause: Clause) -> None:
        self._box(clause.box, clause).clauses.append(clause)
        arguments = clause.arguments
        count = len(arguments)
        if count == 1 and clause.sense is not None:
            self._use(arguments[0], clause).concepts.append(clause)
        elif clause.is_ref:
            self._term(arguments[0]).refs.append(clause)
        elif count in (1, 2) and clause.sense is None:
            self._connect(clause, self._inner_boxes(clause))
        else:
            self.strays.append(clause)

    def _inner_boxes(self, clause: Clause) -> tuple[str, ...]:
        """The signature says which arguments are boxes. Where it is silent, they are those that hold clauses."""
        predicate = self.signature.of(clause)
        if predicate is None or len(predicate.types) != len(clause.arguments) + 1:
            return tuple(str(argument) for argument in clause.arguments if argument in self._filled)
        if "b" in predicate.types[1:]:
            return tuple(self.signature.boxes(clause)[1:])
        return ()

    def _connect(self, clause: Clause, inner: tuple[str, ...]) -> None:
        first, last = clause.arguments[0], clause.arguments[-1]
        is_edge = len(clause.arguments) == 2 and first not in inner
        if is_edge:
            edge = Edge(first, last, clause)
            self.edges.append(edge)
            self._use(first, clause).outgoing.append(edge)
            if last not in inner:
                self._use(last, clause).incoming.append(edge)
        if inner:
            link = Link(inner, clause)
            self.links.append(link)
            self.boxes[clause.box].links.append(link)
            for name in inner:
                self._box(name, clause).entries.append(link)
        elif not is_edge:
            self.strays.append(clause)

    def _box(self, name: str, clause: Clause) -> Box:
        return self.boxes.get(name) or self.boxes.setdefault(name, Box(name, clause))

    def _term(self, name: Argument) -> Term:
        return self.terms.get(name) or self.terms.setdefault(name, Term(name))

    def _use(self, name: Argument, clause: Clause) -> Term:
        term = self._term(name)
        term.uses.append(clause)
        return term
