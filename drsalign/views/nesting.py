"""Which box is drawn inside which, and how a condition is written: what the terminal and the page have in common."""

from collections.abc import Iterator
from typing import NamedTuple

from drsalign.drs import Argument, Clause
from drsalign.drs.clause import DEICTICS
from drsalign.drs.structure import Box, Link, Structure

MAX_DEPTH = 8
"""A box that lies deeper is drawn by itself, and named where it belongs."""

NESTING_SIGNS = {
    "NEGATION": "¬", "NOT": "¬", "POSSIBILITY": "◇", "POS": "◇", "NECESSITY": "□", "NEC": "□",
    "CONDITION": "if", "CONSEQUENCE": "⇒", "IMP": "⇒", "ALTERNATION": "∨", "DIS": "∨", "DUP": "?",
    "ATTRIBUTION": "that", "PRP": ":", "Proposition": ":", "DRS": "",
}  # fmt: skip
"""The links whose boxes are drawn inside their own."""
_INFIX_SIGNS = {"EQU": "=", "NEQ": "≠", "APX": "≈", "LES": "<", "LEQ": "≤", "MOR": ">", "TPR": "≺", "TSU": "≻"}
_UNQUOTED = {f'"{deictic}"': deictic for deictic in DEICTICS}


class Frame(NamedTuple):
    """A box as it is drawn: referents on top, then plain conditions, then the boxes inside it."""

    box: Box
    referents: list[Clause]
    conditions: list[Clause]
    nested: list["Nested"]


class Nested(NamedTuple):
    """A condition made of boxes. Its sign stands before one box, or between two."""

    link: Link
    frames: list[Frame]

    @property
    def sign(self) -> str:
        """With the referent, if any, that names the box: `p1:`."""
        names = [str(term) for term in self.link.clause.arguments if term not in self.link.inner]
        return "".join(names) + NESTING_SIGNS[self.link.label]


def outermost(structure: Structure) -> Iterator[Frame]:
    """The frames that stand by themselves. Every clause is in exactly one frame, even if the DRS is ill-formed."""
    drawn: set[str] = set()

    def can_nest(link: Link) -> bool:
        """Whether its boxes are different ones, and none has been drawn."""
        return len(set(link.inner) - drawn) == len(link.inner)

    def framed(box: Box, depth: int) -> Frame:
        drawn.add(box.name)
        links = {link.clause: link for link in box.links if link.label in NESTING_SIGNS and depth < MAX_DEPTH}
        frame = Frame(box, [], [], [])
        for clause in box.clauses:
            link = links.get(clause) if links else None
            if clause.is_ref:
                frame.referents.append(clause)
            elif link and can_nest(link):
                drawn.update(link.inner)
                frame.nested.append(Nested(link, [framed(structure.boxes[name], depth + 1) for name in link.inner]))
            else:
                frame.conditions.append(clause)
        return frame

    filled = [structure.boxes[name] for name in dict.fromkeys(clause.box for clause in structure.clauses)]
    # Nested boxes come last. Those that are still undrawn by then lie in a cycle, or past the greatest depth.
    for box in sorted(filled, key=lambda box: any(link.label in NESTING_SIGNS for link in box.entries)):
        if box.name not in drawn:
            yield framed(box, 1)


def is_presupposed(box: Box) -> bool:
    return any(link.label == "PRESUPPOSITION" for link in box.links)


def term_text(term: Argument) -> str:
    """A variable or a constant. `now`, `speaker` and `hearer` are no words of the text, and lose their quotes."""
    return _UNQUOTED.get(str(term), str(term))


def infix_sign(clause: Clause) -> str | None:
    """The sign that stands between the two arguments of a comparison, if it has one."""
    if clause.sense is None and len(clause.arguments) == 2:
        return _INFIX_SIGNS.get(clause.predicate)
    return None
