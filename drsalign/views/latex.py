"""The boxes of a DRS in LaTeX: tables in tables, which need only the packages that every installation has."""

import re
import unicodedata
from collections.abc import Iterator

from drsalign.drs import Clause, Document
from drsalign.errors import InputError
from drsalign.views.labels import caption, condition_label, label, referent_lines, words_label
from drsalign.views.nesting import Frame, Nested, infix_sign, outermost, term_text

PREAMBLE = r"""\documentclass{article}
\usepackage{amssymb,color,iftex}

% To use a figure in a paper, copy the line above and these four commands.
% \drs{name}{referents}{conditions}
\newcommand{\drs}[3]{\begin{tabular}[t]{|l@{}l|}\hline
  #2 & \hfill\quad{\scriptsize #1}\\\hline #3\hline\multicolumn{2}{l}{}\\[-2ex]\end{tabular}}
% A condition that holds boxes.
\newcommand{\drsnested}[1]{\multicolumn{2}{|l|}{\rule{0pt}{1.5ex}\raisebox{-1ex}{#1}}}
% The words of a condition. Make this empty to hide them.
\newcommand{\drswords}[1]{\quad\textcolor[gray]{0.45}{\footnotesize #1}}
% A character that the standard fonts lack, as its code point. With a font that has it, make this #2.
\newcommand{\drschar}[2]{\texttt{\scriptsize[U+#1]}}

% Each figure is a page of its own size, for \includegraphics[page=N].
\ifluatex\let\pdfpagewidth\pagewidth\let\pdfpageheight\pageheight\fi
\hoffset=-1in \voffset=-1in
\newenvironment{drspage}{\setbox0=\hbox\bgroup\begin{tabular}{l}\\[-1.5ex]}{\end{tabular}\egroup
  \pdfpagewidth=\wd0 \pdfpageheight=\dimexpr\ht0+\dp0\relax\shipout\box0}

\begin{document}
"""
ENDING = "\\end{document}\n"

_FRAMES_A_ROW = 3
_LINES_A_PAGE = 80
"""A long text goes on to another page after about so many lines of boxes."""
_MOST_LINES = 800
"""TeX has no length over 16,384 points. A line takes 12, and more with a box in it."""
_CAPTION_WIDTH = 80

_SIGNS = {
    "¬": "neg", "◇": "Diamond", "□": "Box", "⇒": "Rightarrow", "∨": "lor",
    "≠": "neq", "≈": "approx", "≤": "leq", "≺": "prec", "≻": "succ",
}  # fmt: skip
# TeX's standard font has other signs in the places of most of these.
_SPELLINGS = {
    **{mark: f"\\{mark}" for mark in "%&#_"},
    **{mark: f"\\texttt{{\\char{ord(mark)}}}" for mark in '\\{}"~^'},
    **{mark: f"${mark}$" for mark in "<>|"},
    **{mark: f"{{{mark}}}" for mark in "[*"},  # `\\` would take them for its own.
    **{mark: f"{mark}{{}}" for mark in "-'"},  # Two would join into a dash or a quotation mark.
    "`": "{}`{}",
    "$": "{\\char36}",
    "£": "\\textit{\\char36}",
    "…": "\\dots{}",
    "°": "$^\\circ$",
    **{sign: f"$\\{name}$" for sign, name in _SIGNS.items()},
}
_IN_EVERY_FONT = "ßæÆœŒøØłŁı¡¿–—‘’“”"
_ACCENTED = re.compile("[A-Za-z][\u0300-\u0304\u0306-\u0308\u030a-\u030c\u0327]")
"""A letter with an accent that TeX can set on it."""
_LAST_LATIN = "\u017f"
_NUMBERED = re.compile(r"([a-z])([0-9]+)")


def format_latex(document: Document) -> str:
    """The pages of one document, to stand between `PREAMBLE` and `ENDING`. Any clauses can be drawn."""
    page = [f"{_text(line)}\\\\" for line in caption(document, _CAPTION_WIDTH)]
    pages, lines = [page], 0
    frames = list(outermost(document.structure()))
    for start in range(0, len(frames), _FRAMES_A_ROW):
        row = [list(_box(frame, document.text)) for frame in frames[start : start + _FRAMES_A_ROW]]
        height = max(map(len, row))
        if height > _MOST_LINES:
            raise InputError(f"one of its boxes has over {_MOST_LINES} lines, which is too tall for TeX.")
        if lines and lines + height > _LINES_A_PAGE:
            pages.append([])
            lines = 0
        lines += height
        side_by_side = "\\quad\n".join("\n".join(box) for box in row)
        pages[-1] += [r"\\[-2ex]", side_by_side + r"\\"]
    if not frames:
        page.append("(no clauses)\\\\")
    return "".join(map(_page, pages))


def _page(lines: list[str]) -> str:
    return "\n".join([r"\begin{drspage}", *lines, r"\end{drspage}"]) + "\n"


def _box(frame: Frame, text: str) -> Iterator[str]:
    """A line of source for each line that is drawn."""
    name = _term(label(frame.box.name))
    referents = " & \\\\\n".join(" ".join(map(_term, line)) for line in referent_lines(frame))
    yield from (r"\drs{" + name + "}{" + referents + "}{").split("\n")
    for clause in frame.conditions:
        if words := _text(words_label(clause, text)):
            words = r"\drswords{" + words + "}"
        yield rf"  {_condition(clause)} & {words}\\"
    for nested in frame.nested:
        yield from (f"  {line}" for line in _nested(nested, text))
    if not frame.conditions and not frame.nested:
        yield "  & \\\\"
    yield "}"


def _nested(nested: Nested, text: str) -> Iterator[str]:
    *before, last = nested.frames
    yield "\\drsnested{%"
    for frame in before:
        yield from _box(frame, text)
    if nested.sign:
        yield _text(label(nested.sign))
    yield from _box(last, text)
    yield "\\unskip}\\\\"


def _condition(clause: Clause) -> str:
    plain = condition_label(clause)
    if plain.endswith("…"):  # It was cut, so it has no whole terms to set.
        return _text(plain)
    terms = [_term(label(term_text(term))) for term in clause.arguments]
    if sign := infix_sign(clause):
        return f" {_text(sign)} ".join(terms)
    return f"{_text(label(clause.concept or clause.predicate))}({', '.join(terms)})"


def _term(term: str) -> str:
    if numbered := _NUMBERED.fullmatch(term):
        return f"${numbered[1]}_{{{numbered[2]}}}$"
    if len(term) > 1 and term[0] == term[-1] == '"':
        return f"``{{}}{_text(term[1:-1])}''"
    return _text(term)


def _text(text: str) -> str:
    """What prints as `text`, and can do nothing else."""
    return "".join(map(_character, unicodedata.normalize("NFC", text)))


def _character(mark: str) -> str:
    if mark in _SPELLINGS:
        return _SPELLINGS[mark]
    is_accented = mark <= _LAST_LATIN and _ACCENTED.fullmatch(unicodedata.normalize("NFD", mark))
    if mark.isascii() or mark in _IN_EVERY_FONT or is_accented:
        return mark
    return f"\\drschar{{{ord(mark):04X}}}{{{mark}}}"
