"""The short texts in a drawing of a DRS, for the terminal, LaTeX and Graphviz alike."""

import re
import textwrap

from drsalign.drs import Clause, Document
from drsalign.views.nesting import Frame, infix_sign, term_text

_LONGEST = 60
"""A longer condition or span is cut, so that one long name does not widen every box round it."""
_REFERENTS_A_LINE = 10
"""About as wide as a condition with its words."""
_LONGEST_CAPTION = 300
"""A few lines. Of a longer text, a figure shows the start."""


def label(text: str, longest: int = _LONGEST) -> str:
    return printable(text if len(text) <= longest else text[: longest - 1] + "…")


def caption(document: Document, width: int) -> list[str]:
    """The lines over a figure: the id, if there is one, and the start of the text."""
    parts = document.id or "", document.text
    return [line for part in parts for line in textwrap.wrap(label(part, _LONGEST_CAPTION), width)]


def printable(text: str) -> str:
    """Text that cannot break a line, move the cursor or send the terminal a command."""
    if text.isprintable():
        return text
    spaced = re.sub(r"\s", " ", text)
    # The zero-width joiners are part of words in some scripts, and of emoji.
    return "".join(mark if mark.isprintable() or mark in "\u200c\u200d" else "\ufffd" for mark in spaced)


def referent_lines(frame: Frame) -> list[list[str]]:
    """At least one line, which may be empty."""
    referents = [label(str(clause.arguments[0])) for clause in frame.referents]
    starts = range(0, len(referents), _REFERENTS_A_LINE)
    return [referents[start : start + _REFERENTS_A_LINE] for start in starts] or [[]]


def condition_label(clause: Clause) -> str:
    terms = [term_text(term) for term in clause.arguments]
    if sign := infix_sign(clause):
        return label(f" {sign} ".join(terms))
    return label(f"{clause.concept or clause.predicate}({', '.join(terms)})")


def words_label(clause: Clause, text: str) -> str:
    return label(", ".join(text[start : min(end, start + _LONGEST + 1)] for start, end in clause.spans))
