"""The nested boxes of Discourse Representation Theory, drawn with box-drawing characters."""

import re
import unicodedata
from collections import defaultdict
from itertools import zip_longest

from drsalign.drs import Clause, Document

MAX_DEPTH = 8
"""A box that lies deeper is drawn by itself, and named where it belongs."""

_MAX_CELL = 60
_UNUSUAL = re.compile("[^ -˿─-╿]")
"""Characters that may be wider or narrower than one column."""
_DEICTIC = re.compile('^"(now|speaker|hearer)"$')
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
        self.document = document
        self.boxes: dict[str, list[Clause]] = defaultdict(list)
        for clause in document.clauses:
            self.boxes[clause.box].append(clause)
        self.drawn: set[str] = set()

    def outermost(self) -> list[Lines]:
        nested = {inner for clause in self.document.clauses for inner in self._inner(clause)}
        # The second round takes what the first left: boxes in a cycle, and those past the greatest depth.
        order = sorted(self.boxes, key=lambda name: name in nested)
        return [self._box(name, 1) for name in order if name not in self.drawn]

    def _inner(self, clause: Clause) -> list[str]:
        nests = clause.sense is None and clause.predicate in _NESTING
        return [a for a in clause.arguments if isinstance(a, str) and a in self.boxes] if nests else []

    def _box(self, name: str, depth: int) -> Lines:
        self.drawn.add(name)
        referents, conditions, inner = [], [], []
        for clause in self.boxes[name]:
            if clause.predicate == "REF" and clause.sense is None and len(clause.arguments) == 1:
                referents.append(_cell(str(clause.arguments[0])))
            elif depth < MAX_DEPTH and self._can_nest(clause):
                inner += self._nested(clause, depth)
            else:
                words = (self.document.text[start : min(end, start + _MAX_CELL + 1)] for start, end in clause.spans)
                conditions.append((_cell(_condition(clause)), _cell(", ".join(words))))
        column = max((_width(condition) for condition, _ in conditions), default=0)
        body = [f"{_padded(condition, column)}  {words}".rstrip() for condition, words in conditions] + inner
        head = [" ".join(referents[at : at + 10]) for at in range(0, len(referents), 10)] or [""]
        title = f"─ {_cell(name)} "
        size = max(_width(title) - 1, *map(_width, head + body))
        return [
            f"┌{title}{'─' * (size + 2 - _width(title))}┐",
            *(f"│ {_padded(line, size)} │" for line in head),
            f"├{'─' * (size + 2)}┤",
            *(f"│ {_padded(line, size)} │" for line in body),
            f"└{'─' * (size + 2)}┘",
        ]

    def _can_nest(self, clause: Clause) -> bool:
        inner = self._inner(clause)
        return 0 < len(inner) == len(set(inner)) <= 2 and self.drawn.isdisjoint(inner)

    def _nested(self, clause: Clause, depth: int) -> Lines:
        inner, sign = self._inner(clause), _NESTING[clause.predicate]
        self.drawn.update(inner)
        boxes = [self._box(name, depth + 1) for name in inner]
        if len(boxes) == 2:
            return boxes[0] + _beside(["", sign], boxes[1])
        label = _cell("".join(str(a) for a in clause.arguments if a not in inner) + sign)
        return _beside(["", label], boxes[0]) if label else boxes[0]


def _condition(clause: Clause) -> str:
    terms = [_DEICTIC.sub(r"\1", str(argument)) for argument in clause.arguments]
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
    return "".join(" " if c.isspace() else c if c.isprintable() or c in "\u200c\u200d" else "\ufffd" for c in text)


def _padded(text: str, size: int) -> str:
    return text + " " * (size - _width(text))


def _width(text: str) -> int:
    """The columns that a terminal gives to a text."""
    return len(text) + sum(_extra_width(c) for c in _UNUSUAL.findall(text))


def _extra_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return -1
    return unicodedata.east_asian_width(character) in "WF"
