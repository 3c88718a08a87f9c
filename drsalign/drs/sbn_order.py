"""The clauses of an SBN document, arranged as SBN writes them: boxes hold concepts, and concepts hold edges."""

from collections.abc import Collection
from dataclasses import dataclass, field

from drsalign.drs import Clause, Document
from drsalign.drs.sbn_tokens import BOX_INDEX, CONCEPT_INDEX, NO_CONCEPT
from drsalign.drs.signature import is_sbn
from drsalign.errors import InputError


@dataclass(slots=True)
class WrittenNode:
    concept: Clause
    edges: list[Clause] = field(default_factory=list)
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
    misfits: list[tuple[Clause, str]] = field(default_factory=list)
    """Clauses that no SBN can express, each with the reason. A document that was read from SBN has none."""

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
            links |= {member: [] for member in box.members}
        for name, box in self.boxes.items():
            if source := self.source(name):
                links[source].append((name, box.opener))
        for name, node in self.nodes.items():
            for edge in node.edges:
                if len(edge.arguments) == 2 and isinstance(target := edge.arguments[1], str) and target in links:
                    links[name].append((target, edge))
        return links

    def clauses_among(self, names: Collection[str]) -> list[Clause]:
        """The edges by which some of the nodes point at each other, or at some of the boxes."""
        members = set(names)
        edges = (edge for name in names if name in self.nodes for edge in self.nodes[name].edges)
        return [edge for edge in edges if edge.arguments and edge.arguments[-1] in members]


def written_order(document: Document) -> WrittenOrder:
    """Arrange an SBN document. Concepts keep their clause order within a box.

    Boxes come in the order of their first concepts, except that a relation's source comes before its target.
    """
    if not is_sbn(document):
        raise InputError(f"this DRS follows PMB {document.release}, in clauses. Convert it to SBN first.")
    order = WrittenOrder()
    places = _place_concepts(document, order)
    latest = order.preamble
    for position, clause in enumerate(document.clauses):
        first = clause.arguments[0] if clause.arguments else None
        node = order.nodes.get(first) if isinstance(first, str) else None
        if clause.sense is not None:
            latest = node.edges if node else latest
        elif first is None:
            latest.append(clause)
        elif clause.predicate == "REF":
            if node is None:
                order.misfits.append((clause, "a referent needs a concept"))
        elif len(clause.arguments) == 1:
            _add_opener(order, clause, position, places)
            latest = order.boxes[str(first)].strays if first in order.boxes else latest
        elif len(clause.arguments) == 2 and (node or first == NO_CONCEPT):
            (node.edges if node else order.preamble).append(clause)
            if not node and clause.box not in places and _is_free(order, clause.box):
                order.boxes[clause.box], places[clause.box] = WrittenBox(), position
        else:
            order.misfits.append((clause, "an edge runs from a concept to one argument"))
    for node in order.nodes.values():
        for edge in node.edges:
            if edge.predicate == "Proposition" and edge.arguments and _is_free(order, target := edge.arguments[-1]):
                order.boxes.setdefault(str(target), WrittenBox())
                places.setdefault(str(target), len(document.clauses))
    _order(order, places)
    return order


def is_dangling(variable: str) -> bool:
    """Whether a variable is the reader's record of an index that points nowhere, or of a name left open."""
    return variable.startswith('"') or bool(BOX_INDEX.fullmatch(variable) or CONCEPT_INDEX.fullmatch(variable))


def _is_free(order: WrittenOrder, argument: object) -> bool:
    """Whether an argument is a variable that could name a box."""
    return isinstance(argument, str) and argument not in order.nodes and not is_dangling(argument)


def _place_concepts(document: Document, order: WrittenOrder) -> dict[str, int]:
    """Add the nodes, and return for each of their boxes the position of its first concept."""
    homes = {c.arguments: c.box for c in reversed(document.clauses) if c.predicate == "REF" and c.sense is None}
    boxes = {clause.box for clause in document.clauses}
    places: dict[str, int] = {}
    for position, clause in enumerate(document.clauses):
        if clause.sense is None:
            continue
        name = clause.arguments[0] if len(clause.arguments) == 1 else None
        if not isinstance(name, str) or name in boxes or name in order.nodes:
            order.misfits.append((clause, "each concept needs a referent of its own"))
            continue
        home = homes.get(clause.arguments, clause.box)
        order.nodes[name] = WrittenNode(clause)
        if home not in places:
            order.boxes[home], places[home] = WrittenBox(), position
        order.boxes[home].members.append(name)
    return places


def _add_opener(order: WrittenOrder, clause: Clause, position: int, places: dict[str, int]) -> None:
    if not _is_free(order, clause.arguments[0]):
        order.misfits.append((clause, "a relation leads to a box"))
        return
    target = str(clause.arguments[0])
    for name in (clause.box, target):
        if name not in places and _is_free(order, name):
            order.boxes[name], places[name] = WrittenBox(), position
    if (known := order.boxes[target].opener) is None:
        order.boxes[target].opener = clause
    elif known != clause:
        order.misfits.append((clause, "only one relation may lead to a box"))


def _order(order: WrittenOrder, places: dict[str, int]) -> None:
    ordered: dict[str, WrittenBox] = {}
    for name in sorted(order.boxes, key=places.__getitem__):
        chain: dict[str, WrittenBox] = {}
        link: str | None = name
        while link is not None and link not in ordered and link not in chain:
            chain[link] = order.boxes[link]
            link = order.source(link)
        ordered |= reversed(chain.items())
    order.boxes = ordered
    order.nodes = {member: order.nodes[member] for box in ordered.values() for member in box.members}


Graph = WrittenOrder
Node = WrittenNode
graph_of = written_order
