"""A text as prose, in which each word can be pointed at."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

from drsalign.drs import Clause, Span
from drsalign.drs.concept import TIME
from drsalign.views.html.glossary import Glossary
from drsalign.views.html.markup import Html, joined, offsets, tag
from drsalign.views.sentences import spans_in

T = TypeVar("T")
_STEM = 3
"""A word that starts with so many letters of a lemma is taken to spell it."""


class Mark(NamedTuple):
    """How a mention of an entity is marked."""

    classes: str
    entity: int
    """The same for all mentions of one thing."""
    about: str
    """What pointing at it says."""


def prose(
    text: str,
    clauses: Sequence[Clause],
    glossary: Glossary,
    marks: Mapping[Span, Mark],
    sentences: Sequence[Span] = (),
    phrases: Iterable[Span] = (),
) -> Html:
    """The text, cut wherever a span starts or ends, so that any clause, mark or phrase can light exactly its own.

    `sentences` are numbered, if there are several.
    """
    pointed = {span for clause in clauses for span in spans_in(clause, text)}.union(marks, phrases)
    cuts = sorted({0, len(text)}.union(*pointed, *sentences))
    words = _covering(cuts, dict.fromkeys(pointed, True))
    terms = _covering(cuts, _terms(clauses, text, glossary))
    starts = [sentence.start for sentence in sentences]
    marked = _covering(cuts, marks)

    def piece(span: Span) -> str:
        own = text[span.start : span.end]
        if span.start in words and not own.isspace():
            return tag("span", own, data_at=offsets([span]), data_term=terms.get(span.start))
        return own

    def run(span: Span) -> tuple[int, Mark | None]:
        return bisect_right(starts, span.start), marked.get(span.start)

    parts, previous = [], 0
    for (number, mark), spans in groupby(map(Span._make, pairwise(cuts)), key=run):
        if number != previous and len(sentences) > 1:
            parts.append(tag("sup", data_number=number))
        previous = number
        pieces = joined(map(piece, spans))
        if mark:
            pieces = tag(f"span.{mark.classes}", pieces, data_entity=mark.entity, data_about=mark.about)
        parts.append(pieces)
    return tag("div.prose", *parts, dir=_direction(text), tabindex=0, role="group", aria_label="Text")


def _covering(cuts: list[int], values: Mapping[Span, T]) -> dict[int, T]:
    """For the start of each piece that any span covers, the value of the shortest."""
    found = {}
    for span in sorted(values, key=lambda span: (span.start - span.end, span)):
        for start in cuts[bisect_left(cuts, span.start) : bisect_left(cuts, span.end)]:
            found[start] = values[span]
    return found


def _terms(clauses: Sequence[Clause], text: str, glossary: Glossary) -> dict[Span, str | None]:
    """What tells most of each word: `wife` before `person`, any concept before a role, and `TPR` before `Time`."""

    def merit(clause: Clause, span: Span) -> tuple[bool, bool, bool]:
        is_content = clause.concept not in (None, TIME)
        is_spelled = text[span.start : span.end].lower().startswith(clause.predicate[:_STEM])
        return is_content, is_spelled, clause.predicate.isupper()

    told = [(clause, span) for clause in clauses if not clause.is_ref for span in spans_in(clause, text)]
    best = {span: clause for clause, span in sorted(told, key=lambda pair: merit(*pair))}
    return {span: glossary.term_of(clause) for span, clause in best.items()}


def _direction(text: str) -> str | None:
    """By most of the letters. A browser would go by the first, and turn round English that opens in Hebrew."""
    if text.isascii():
        return None
    kinds = Counter(map(unicodedata.bidirectional, text))
    return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else None
