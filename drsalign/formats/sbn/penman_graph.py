"""An SBN document as a graph in Penman notation."""

import json
import re
from typing import Any

import penman

from drsalign.drs import Constant, Document
from drsalign.drs.sbn_order import written_order
from drsalign.drs.sbn_rules import written_faults
from drsalign.errors import InputError

_SYMBOL = re.compile(r"[\w.'&+-]+")
_NOT_IN_ROLE = re.compile(r"[^\w-]|-(?=of$)")


def to_penman(document: Document) -> str:
    """Boxes hold their concepts by `:member`, and edges keep their written direction. There is no line end.

    A Penman graph is connected, so a box that nothing earlier leads to hangs from the first box by `:unlinked`.
    """
    order = written_order(document)
    names = {name: f"b{number}" for number, name in enumerate(order.boxes, 1)}
    names |= {name: f"s{number}" for number, name in enumerate(order.nodes, 1)}
    branches: dict[str, list[Any]] = {name: [("/", "box")] for name in order.boxes}
    top = next(iter(branches.values()), [("/", "box")])
    placed = set(list(order.boxes)[:1])

    def box_target(name: str) -> Any:
        if name in placed:
            return names[name]
        placed.add(name)
        return names[name], branches[name]

    for name, box in order.boxes.items():
        if box.opener and (source := order.source(name)):
            if source not in placed:
                top.append((":unlinked", box_target(source)))
            branches[source].append((_role(box.opener.predicate), box_target(name)))
        elif name not in placed:
            top.append((":unlinked", box_target(name)))
        for member in box.members:
            node = order.nodes[member]
            concept = str(node.concept.concept)
            edges: list[Any] = [("/", concept if _SYMBOL.fullmatch(concept) else _quoted(concept))]
            for edge in node.edges:
                for target in edge.arguments[1:]:
                    if isinstance(target, Constant) or target not in names:
                        value = _quoted(target.value if isinstance(target, Constant) else target)
                    else:
                        value = box_target(target) if target in branches and not order.source(target) else names[target]
                    edges.append((_role(edge.predicate), value))
            branches[name].append((":member", (names[member], edges)))
    fault = next(written_faults(order, document), None) if document.clauses else None
    metadata = {"id": document.id, "snt": document.text, "fault": fault and fault.message}
    # Metadata takes one line, in which `::` starts another key.
    lines = {key: re.sub(":(?=:)", ": ", " ".join(value.split())) for key, value in metadata.items() if value}
    try:
        return str(penman.format(penman.Tree(("b1", top), lines), indent=2))
    except RecursionError:
        raise InputError(
            f"a DRS of {len(order.boxes):,} boxes is nested too deeply for Penman. Split the text."
        ) from None


def _role(predicate: str) -> str:
    return ":" + _NOT_IN_ROLE.sub("_", predicate)


def _quoted(value: str) -> str:
    """Penman's strings are JSON's. The library's own `quote` would also escape every letter outside ASCII."""
    return json.dumps(" ".join(value.splitlines()), ensure_ascii=False)
