"""The nested boxes of Discourse Representation Theory, drawn with box-drawing characters."""

import re
import unicodedata
from itertools import zip_longest

from drsalign.drs import Clause, Document
from drsalign.drs.clause import DEICTICS
from drsalign.drs.structure import Box, Link

MAX_DEPTH = 8
"""A box that lies deeper is drawn by itself, and named where it belongs."""

_MAX_CELL = 60
"""A longer condition or span is cut, so that one long name does not widen every box round it."""
_REFERENTS_A_LINE = 10
"""About as wide as a condition with its words."""
_UNUSUAL = re.compile("[^ -˿─-╿]")
"""Characters that may be wider or narrower than one column."""
_UNQUOTED = {f'"{deictic}"': deictic for deictic in DEICTICS}
_SIGNS = {"EQU": "=", "NEQ": "≠", "APX": "≈", "LES": "<", "LEQ": "≤", "MOR": ">", "TPR": "≺", "TSU": "≻"}
_NESTING = {
    "NEGATION": "¬", "NOT": "¬", "POSSIBILITY": "◇", "POS": "◇", "NECESSITY": "□", "NEC": "□",
    "CONDITION": "if", "CONSEQUENCE": "⇒", "IMP": "⇒", "ALTERNATION": "∨", "DIS": "∨", "DUP": "?",
    "ATTRIBUTION": "that", "PRP": ":", "Proposition": ":", "DRS": "",
}  # fmt: skip

Lines = list[str]


def format_box(document: Document, width: int = 100) -> str:
    """A document's text and its boxes, with the words of each condition beside it, and a closing blank line.

    Outermost boxes stand side by side as far as `width` columns allow. Any clauses can be drawn, ill-formed ones too.

    >>> from drsalign.formats.clauses import parse_clauses
    >>> [document] = parse_clauses(["b1 REF x1 % Rain [0...4]", 'b1 rain "n.01" x1 % Rain [0...4]'])
    >>> print(format_box(document).strip())
    Rain
    ┌─ b1 ────────────────┐
    │ x1                  │
    ├─────────────────────┤
    │ rain.n.01(x1)  Rain │
    └─────────────────────┘
    """
    rows: list[Lines] = []
    for box in _Drawing(document).outermost():
        if rows and _width(rows[-1][0]) + 1 + _width(box[0]) <= width:
            rows[-1] = _beside(rows[-1], box)
        else:
            rows.append(box)
    lines = [_printable(document.text)] if document.text.strip() else []
    lines += [line for row in rows for line in row] or ["(no clauses)"]
    return "".join(f"{line.rstrip()}\n" for line in lines) + "\n"


class _Drawing:
    def __init__(self, document: Document) -> None:
        self.document, self.boxes = document, document.structure().boxes
        self.drawn: set[str] = set()

    def outermost(self) -> list[Lines]:
        filled = [self.boxes[name] for name in dict.fromkeys(clause.box for clause in self.document.clauses)]
        # Nested boxes come last. Those that are still undrawn by then lie in a cycle, or past the greatest depth.
        order = sorted(filled, key=lambda box: any(link.label in _NESTING for link in box.entries))
        return [self._box(box, 1) for box in order if box.name not in self.drawn]

    def _box(self, box: Box, depth: int) -> Lines:
        self.drawn.add(box.name)
        links = {link.clause: link for link in box.links if link.label in _NESTING and depth < MAX_DEPTH}
        referents, conditions, inner = [], [], []
        for clause in box.clauses:
            if clause.is_ref:
                referents.append(_cell(str(clause.arguments[0])))
            elif clause in links and self._can_nest(links[clause]):
                inner += self._nested(links[clause], depth)
            else:
                words = (self.document.text[start : min(end, start + _MAX_CELL + 1)] for start, end in clause.spans)
                conditions.append((_cell(_condition(clause)), _cell(", ".join(words))))
        column = max((_width(condition) for condition, _ in conditions), default=0)
        body = [f"{_padded(condition, column)}  {words}".rstrip() for condition, words in conditions] + inner
        starts = range(0, len(referents), _REFERENTS_A_LINE)
        head = [" ".join(referents[start : start + _REFERENTS_A_LINE]) for start in starts] or [""]
        title = f"─ {_cell(box.name)} "
        size = max(_width(title) - 1, *map(_width, head + body))
        return [
            f"┌{title}{'─' * (size + 2 - _width(title))}┐",
            *(f"│ {_padded(line, size)} │" for line in head),
            f"├{'─' * (size + 2)}┤",
            *(f"│ {_padded(line, size)} │" for line in body),
            f"└{'─' * (size + 2)}┘",
        ]

    def _can_nest(self, link: Link) -> bool:
        """Whether its boxes are different ones, and none has been drawn."""
        return len(set(link.inner) - self.drawn) == len(link.inner)

    def _nested(self, link: Link, depth: int) -> Lines:
        self.drawn.update(link.inner)
        boxes, sign = [self._box(self.boxes[name], depth + 1) for name in link.inner], _NESTING[link.label]
        if len(boxes) == 2:
            return boxes[0] + _beside(["", sign], boxes[1])
        label = _cell("".join(str(term) for term in link.clause.arguments if term not in link.inner) + sign)
        return _beside(["", label], boxes[0]) if label else boxes[0]


def _condition(clause: Clause) -> str:
    terms = [_UNQUOTED.get(term, term) for term in map(str, clause.arguments)]
    if clause.sense is None and clause.predicate in _SIGNS and len(terms) == 2:
        return f"{terms[0]} {_SIGNS[clause.predicate]} {terms[1]}"
    return f"{clause.concept or clause.predicate}({', '.join(terms)})"


def _beside(left: Lines, right: Lines) -> Lines:
    size = max(map(_width, left))
    return [f"{_padded(a, size)} {b}" for a, b in zip_longest(left, right, fillvalue="")]


def _cell(text: str) -> str:
    return _printable(text if len(text) <= _MAX_CELL else text[: _MAX_CELL - 1] + "…")


def _printable(text: str) -> str:
    """Text that cannot move the cursor or send the terminal a command."""
    if text.isprintable():
        return text
    spaced = re.sub(r"\s", " ", text)
    # The zero-width joiners are part of words in some scripts, and of emoji.
    return "".join(mark if mark.isprintable() or mark in "\u200c\u200d" else "\ufffd" for mark in spaced)


def _padded(text: str, size: int) -> str:
    return text + " " * (size - _width(text))


def _width(text: str) -> int:
    """The columns that a terminal gives to a text."""
    return len(text) + sum(map(_extra_width, _UNUSUAL.findall(text)))


def _extra_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return -1  # Combining marks and format characters take no column.
    return 1 if unicodedata.east_asian_width(character) in "WF" else 0
