"""The nested boxes of Discourse Representation Theory, drawn with box-drawing characters."""

import re
import unicodedata
from itertools import zip_longest

from drsalign.drs import Document
from drsalign.views.labels import condition_label, label, printable, referent_lines, words_label
from drsalign.views.nesting import Frame, Nested, outermost

_UNUSUAL = re.compile("[^ -˿─-╿]")
"""Characters that may be wider or narrower than one column."""

Lines = list[str]


def format_box(document: Document, width: int = 100) -> str:
    """A document's id, text and boxes, with the words of each condition beside it, and a closing blank line.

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
    for frame in outermost(document.structure()):
        box = _box(frame, document.text)
        if rows and _width(rows[-1][0]) + 1 + _width(box[0]) <= width:
            rows[-1] = _beside(rows[-1], box)
        else:
            rows.append(box)
    lines = [printable(part) for part in (document.id, document.text) if part and part.strip()]
    lines += [line for row in rows for line in row] or ["(no clauses)"]
    return "".join(f"{line.rstrip()}\n" for line in lines) + "\n"


def _box(frame: Frame, text: str) -> Lines:
    head = [" ".join(line) for line in referent_lines(frame)]
    conditions = [(condition_label(clause), words_label(clause, text)) for clause in frame.conditions]
    column = max((_width(condition) for condition, _ in conditions), default=0)
    body = [f"{_padded(condition, column)}  {words}".rstrip() for condition, words in conditions]
    for nested in frame.nested:
        body += _nested(nested, text)
    title = f"─ {label(frame.box.name)} "
    size = max(_width(title) - 1, *map(_width, head + body))
    return [
        f"┌{title}{'─' * (size + 2 - _width(title))}┐",
        *(f"│ {_padded(line, size)} │" for line in head),
        f"├{'─' * (size + 2)}┤",
        *(f"│ {_padded(line, size)} │" for line in body),
        f"└{'─' * (size + 2)}┘",
    ]


def _nested(nested: Nested, text: str) -> Lines:
    *before, last = [_box(frame, text) for frame in nested.frames]
    if nested.sign:
        last = _beside(["", label(nested.sign)], last)
    return [line for box in [*before, last] for line in box]


def _beside(left: Lines, right: Lines) -> Lines:
    size = max(map(_width, left))
    return [f"{_padded(a, size)} {b}" for a, b in zip_longest(left, right, fillvalue="")]


def _padded(text: str, size: int) -> str:
    return text + " " * (size - _width(text))


def _width(text: str) -> int:
    """The columns that a terminal gives to a text."""
    return len(text) + sum(map(_extra_width, _UNUSUAL.findall(text)))


def _extra_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return -1  # Combining marks and format characters take no column.
    return 1 if unicodedata.east_asian_width(character) in "WF" else 0
