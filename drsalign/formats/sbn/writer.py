"""SBN documents as text: on one line, or a concept a line with its words."""

from collections.abc import Iterator
from typing import NamedTuple

from drsalign.drs import Clause, Constant, Document, Span
from drsalign.drs.sbn_order import WrittenOrder, written_order
from drsalign.drs.sbn_tokens import UNLINKED, constant_token
from drsalign.drs.signature import SBN_4
from drsalign.errors import InputError
from drsalign.formats.headers import EMPTY, TEXT, header

_WIDEST_HEAD, _WIDEST_BODY = 24, 72
"""Columns line up to these widths, so that one long item does not pad every line."""


class _Item(NamedTuple):
    """A concept with its edges, or a box opener, which has no head."""

    head: str
    rest: str
    span: Span | None = None


def one_line(document: Document) -> str:
    """An SBN document as the official scorer reads it, with no line end. No clauses give the empty string."""
    return " ".join(part for item in _items(document) for part in (item.head, item.rest) if part)


def aligned(document: Document) -> str:
    """An SBN document in the multi-line layout, with the blank line that ends it.

    The text goes in a comment. A line has one span: the first of its concept, or failing that of its edges.
    """
    items = _items(document)
    indent = min(max((len(item.head) for item in items), default=0), _WIDEST_HEAD)
    bodies = [f"{item.head:<{indent}} {item.rest}".rstrip() for item in items]
    width = min(max(map(len, bodies), default=0), _WIDEST_BODY)
    # With no header, nothing might show a reader that the lines are one document.
    lines = header(document) or [f'{TEXT}""']
    for body, item in zip(bodies, items, strict=True):
        comment = []
        if item.span:
            start, end = item.span
            comment = [*document.text[start:end].split(), f"[{start}-{end}]"]
        lines.append(" ".join([body.ljust(width), "%", *comment]))
    return "\n".join(lines if items else [*lines, EMPTY]) + "\n\n"


def _items(document: Document) -> list[_Item]:
    order = written_order(document)
    if order.misfits:
        raise InputError(order.misfits[0].message)
    return list(_Writing(order, document.release == SBN_4).items())


class _Writing:
    def __init__(self, order: WrittenOrder, old_dialect: bool) -> None:
        self.order = order
        self.signs = "-+" if old_dialect else "<>"
        self.boxes = {name: number for number, name in enumerate(order.boxes)}
        self.nodes = {name: number for number, name in enumerate(order.nodes)}

    def items(self) -> Iterator[_Item]:
        if self.order.preamble:
            yield _Item("", " ".join(self._edge(edge, -1, 0) for edge in self.order.preamble))
        for number, (name, box) in enumerate(self.order.boxes.items()):
            opener = box.opener or Clause(name, UNLINKED, (name,))
            # The first box is implicit, unless a faulty document has a relation that leads to it.
            if number or opener != Clause(name, UNLINKED, (name,)):
                index = self._box_index(opener.box, number, self.signs) if opener.box in self.boxes else opener.box
                tokens = [opener.predicate, index, *(stray.predicate for stray in box.strays)]
                yield _Item("", " ".join(tokens), next(iter(opener.spans), None))
            for member in box.members:
                node = self.order.nodes[member]
                edges = " ".join(self._edge(edge, self.nodes[member], number) for edge in node.edges)
                span = next((clause.spans[0] for clause in (node.concept, *node.edges) if clause.spans), None)
                yield _Item("_".join(str(node.concept.concept).split()), edges, span)

    def _edge(self, edge: Clause, node: int, box: int) -> str:
        if not edge.arguments:
            return edge.predicate
        target = edge.arguments[1]
        if isinstance(target, Constant):
            target = constant_token(edge.predicate, target.value)
        elif target in self.nodes:
            target = f"{self.nodes[target] - node:+}"
        elif target in self.boxes:
            target = self._box_index(target, box, self.signs if edge.predicate == "Proposition" else "<>")
        return f"{edge.predicate} {target}"

    def _box_index(self, target: str, box: int, signs: str) -> str:
        offset = self.boxes[target] - box
        return f"{signs[1]}{offset}" if offset > 0 else f"{signs[0]}{-offset}"
