"""Real text with people's annotations: dependency trees in CoNLL-U, and names in Universal NER's IOB2."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from drsalign.errors import InputError
from drsalign.formats.files import StrPath, read_lines
from drsalign.spans import Span

# The columns that are read, after a word's number and form.
_CONLLU = re.compile(r"[^\t]*\t([^\t]+)\t([^\t]+)\t([^\t]*)\t(\d+)\t([^\t]+)\t([^\t]+)\t([^\t]*)")
_IOB2 = re.compile(r"(?:O|([BI])-(\w+))(?:\t.*)?")

_Row = tuple[str, Span, tuple[str, ...]]


class Token(NamedTuple):
    number: int
    """Counted from 1. A head of 0 is the root."""
    form: str
    span: Span
    """Empty if the text spells the word otherwise, as `du` does `de` and `le`."""
    upos: str
    xpos: str
    features: str
    head: int
    relation: str
    enhanced: dict[int, list[str]]
    """The labels of its enhanced edges, by head. Edges from elided words are left out."""
    misc: str


class Tree(NamedTuple):
    text: str
    tokens: list[Token]
    opens_paragraph: bool


def read_conllu(path: StrPath) -> Iterator[Tree]:
    """The sentences of a treebank, without the lines for elided words and for tokens of several words."""
    for text, rows, opens_paragraph in _sentences(path, _CONLLU, "in CoNLL-U's ten columns"):
        tokens = []
        for number, (form, span, (upos, xpos, features, head, relation, edges, misc)) in enumerate(rows, 1):
            enhanced: dict[int, list[str]] = {}
            for source, label in re.findall(r"(?:^|\|)(\d+):([^|]+)", edges):
                enhanced.setdefault(int(source), []).append(label)
            tokens.append(Token(number, form, span, upos, xpos, features, int(head), relation, enhanced, misc))
        yield Tree(text, tokens, opens_paragraph)


def read_iob2(path: StrPath) -> Iterator[tuple[str, list[tuple[Span, str]]]]:
    """Each sentence's text, and its names with their tags, such as `PER`."""
    for text, rows, _ in _sentences(path, _IOB2, "as number, word and IOB2 tag between tabs"):
        names: list[tuple[Span, str]] = []
        for _, span, (place, tag) in rows:
            if place == "I" and names and names[-1][1] == tag and not text[names[-1][0].end : span.start].strip():
                names[-1] = (Span(names[-1][0].start, span.end), tag)
            elif tag:
                names.append((span, tag))
        yield text, names


def _sentences(path: StrPath, columns: re.Pattern[str], layout: str) -> Iterator[tuple[str, list[_Row], bool]]:
    """Each sentence's text, its words, and whether it opens a paragraph.

    A word is its form, its span and what `columns` finds in the rest of its line.
    """
    for _, block in groupby(enumerate(read_lines(path), 1), key=lambda numbered: not numbered[1].strip()):
        text, at, opens_paragraph = "", 0, False
        rows: list[_Row] = []
        for number, line in block:
            if comment := re.match(r"#\s*text\s*= ?(.*)", line):
                text = comment[1]
            elif re.match(r"#\s*newpar", line):
                opens_paragraph = True
            elif not re.match(r"#|\d+[-.]\d+\t|\s*$", line):
                word = re.fullmatch(rf"{len(rows) + 1}\t([^\t]+)\t(.*)", line.rstrip())
                if not (text and word and (rest := columns.fullmatch(word[2]))):
                    raise InputError.at(
                        path, number, f"expected word {len(rows) + 1} under a `# text =` line, {layout}."
                    )
                span = _located(word[1], text, at)
                rows.append((word[1], span, rest.groups()))
                at = span.end
        if rows:
            yield text, rows, opens_paragraph


def _located(form: str, text: str, at: int) -> Span:
    """Where `form` stands, if it is the next word from `at` on."""
    start = len(text) - len(text[at:].lstrip())
    return Span(start, start + len(form)) if text.startswith(form, start) else Span(at, at)
