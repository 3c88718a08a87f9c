"""The order in which SBN writes a DRS: box after box, in each its concepts, and after each concept its edges."""

from bisect import insort
from dataclasses import dataclass, field

from drsalign.drs import Argument, Clause, Document
from drsalign.drs.fault import Fault, Reason
from drsalign.drs.sbn_tokens import NO_CONCEPT, is_dangling
from drsalign.drs.structure import Structure, Term
from drsalign.drs.subordination import strong_components
from drsalign.errors import InputError


@dataclass(slots=True)
class WrittenNode:
    concept: Clause
    edges: list[Clause]
    """In clause order. In a faulty document, also the tokens that start nothing."""


@dataclass(slots=True)
class WrittenBox:
    opener: Clause | None = None
    """The relation that leads to the box. One from the box to itself stands for `<0`."""
    members: list[str] = field(default_factory=list)
    strays: list[Clause] = field(default_factory=list)
    """In a faulty document, the tokens after the opener that start nothing."""


@dataclass(slots=True)
class WrittenOrder:
    """Boxes and nodes by their variables, both in the order in which they are written."""

    boxes: dict[str, WrittenBox] = field(default_factory=dict)
    nodes: dict[str, WrittenNode] = field(default_factory=dict)
    preamble: list[Clause] = field(default_factory=list)
    """What a faulty document has before its first concept."""
    misfits: list[Fault] = field(default_factory=list)
    """The clauses that no SBN can express. A document that was read from SBN has none."""

    def source(self, box: str) -> str | None:
        """The box whose relation leads to `box`."""
        opener = self.boxes[box].opener
        return opener.box if opener and opener.box != box and opener.box in self.boxes else None

    def links(self) -> dict[str, list[tuple[str, Clause | None]]]:
        """For each box and node, in written order: the variables that it points at, and by which clause.

        A box points at its members by no clause.
        """
        links: dict[str, list[tuple[str, Clause | None]]] = {}
        for name, box in self.boxes.items():
            links[name] = [(member, None) for member in box.members]
            for member in box.members:
                edges = self.nodes[member].edges
                links[member] = [(str(end), edge) for edge in edges for end in edge.arguments[1:] if end in self]
        for name, box in self.boxes.items():
            if source := self.source(name):
                links[source].append((name, box.opener))
        return links

    def __contains__(self, name: Argument) -> bool:
        return name in self.nodes or name in self.boxes


def written_order(document: Document, structure: Structure | None = None) -> WrittenOrder:
    """Arrange an SBN document, whose structure may be at hand. Concepts keep their clause order within a box.

    Boxes come in the order of their first concepts, except that a relation's source comes before its target.
    """
    if not document.signature.is_sbn:
        raise InputError(f"this DRS follows PMB {document.release}, in clauses. Convert it to SBN first.")
    return _Arranging(structure or document.structure()).order


class _Arranging:
    def __init__(self, structure: Structure) -> None:
        self.structure, self.order = structure, WrittenOrder()
        # By identity, since a clause may be repeated.
        self.positions = {id(clause): position for position, clause in enumerate(structure.clauses)}
        self.starts: dict[str, int] = {}
        """The position of the clause that gives each box its place."""
        for term in sorted(structure.terms.values(), key=self._concept_position):
            self._add_term(term)
        # An unknown relation to an empty box is among the strays, and must still be written.
        relations = [link.clause for link in structure.links if link.clause.arguments[0] in link.inner]
        for clause in sorted([*self.order.preamble, *relations, *structure.strays], key=self._position):
            if clause.arguments[:1] == (NO_CONCEPT,) and len(clause.arguments) == 2:
                self._add_box(clause.box, self._position(clause))
            elif clause.arguments or clause.sense is not None:
                self._add_opener(clause)
        for link in structure.links:
            self._add_box(link.inner[-1], len(structure.clauses))
        self._sort()
        if structure.strays:
            self._add_stray_tokens()
        for edge in structure.edges:
            if isinstance(edge.target, str) and edge.target not in self.order and not is_dangling(edge.target):
                self._refuse(f"{edge.target} has no concept", [edge.clause])

    def _position(self, clause: Clause) -> int:
        return self.positions[id(clause)]

    def _concept_position(self, term: Term) -> int:
        return self._position(term.concepts[0]) if term.concepts else 0

    def _refuse(self, why: str, clauses: list[Clause]) -> None:
        for clause in clauses:
            self.order.misfits.append(Fault(Reason.UNWRITABLE, f"`{clause}` cannot be written as SBN: {why}.", clause))

    def _add_term(self, term: Term) -> None:
        name, home, edges = term.name, term.home, [edge.clause for edge in term.outgoing]
        is_box = name in self.structure.boxes and self.structure.boxes[str(name)].clauses
        if term.concepts and home and isinstance(name, str) and not is_box:
            self.order.nodes[name] = WrittenNode(term.concepts[0], edges)
            if home not in self.starts:
                self.order.boxes[home], self.starts[home] = WrittenBox(), self._position(term.concepts[0])
            self.order.boxes[home].members.append(name)
            self._refuse("each concept needs a referent of its own", term.concepts[1:])
        elif name == NO_CONCEPT and not home:
            self.order.preamble += edges
        elif home or edges:
            self._refuse(f"{name} is not a referent with a concept", [*term.refs, *term.concepts, *edges])

    def _add_box(self, name: Argument, position: int) -> None:
        if isinstance(name, str) and name not in self.order and not is_dangling(name):
            self.order.boxes[name], self.starts[name] = WrittenBox(), position

    def _add_opener(self, clause: Clause) -> None:
        if len(clause.arguments) != 1 or clause.sense is not None:
            self._refuse("it has the wrong arguments", [clause])
            return
        for name in clause.variables:
            self._add_box(name, self._position(clause))
        box = self.order.boxes.get(str(clause.arguments[0]))
        if box is None:
            self._refuse("a relation leads to a box", [clause])
        elif box.opener is None:
            box.opener = clause
        elif box.opener != clause:
            self._refuse("only one relation may lead to a box", [clause])

    def _add_stray_tokens(self) -> None:
        """A token that starts nothing stays behind the concept or opener that it followed."""
        behind = {id(node.concept): node.edges for node in self.order.nodes.values()}
        behind |= {id(box.opener): box.strays for box in self.order.boxes.values()}
        latest = self.order.preamble
        for clause in self.structure.clauses:
            latest = behind.get(id(clause), latest)
            if not clause.arguments and clause.sense is None:
                insort(latest, clause, key=self._position)

    def _sort(self) -> None:
        order = self.order
        if len(order.boxes) > 1:
            names = sorted(order.boxes, key=self.starts.__getitem__)
            sources = {name: filter(None, [order.source(name)]) for name in names}
            order.boxes = {name: order.boxes[name] for group in strong_components(sources) for name in reversed(group)}
            order.nodes = {member: order.nodes[member] for box in order.boxes.values() for member in box.members}
