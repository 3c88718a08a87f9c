"""Putting dates and times of day into a graph."""

from drsalign.drs.concept import TIME
from drsalign.drs.merges import Merges
from drsalign.parsing.graph import Edge
from drsalign.parsing.settling.draft import Draft
from drsalign.parsing.settling.sifting import DATE_PARTS
from drsalign.text.values import Date
from drsalign.text.values.value import DAY, MONTH, YEAR

_WIDTHS = {YEAR: 4, MONTH: 2, DAY: 2}
"""To how many figures clauses pad each part."""


def put_date(draft: Draft, word: int, date: Date) -> None:
    time = _time(draft, word, date)
    if time is None:
        return
    first = draft.times.setdefault(date.whole, time)
    # SBN has a referent for each word of a date, and equates them. Clauses have one.
    if not draft.notation.is_sequence:
        time = first
    elif time != first and not _are_equated(draft, first, time):
        draft.connect(first, "EQU", time, word)
    for role, figures in date.parts.items():
        label = figures
        if not draft.notation.keeps_spelling:
            label = figures.zfill(_WIDTHS.get(role, 0) + figures.count("-"))
        claims = [edge for edge in draft.claims[word] if (edge.source, edge.label) == (time, role)]
        if claims:
            draft.restore(claims[0], word, label)
        else:
            draft.connect(time, role, draft.constant(label, word), word)


def _are_equated(draft: Draft, one: int, other: int) -> bool:
    same = Merges[int]()
    for edge in draft.likely({"EQU"}):
        if draft.constant_of(edge) is None:
            same.merge(edge.source, edge.target)
    return same.find(one) == same.find(other)


def _time(draft: Draft, word: int, date: Date) -> int | None:
    """The referent that the network gave this word, or another word of the same date. None inside a name."""
    words = [word, *(at for span, at in draft.first_words.items() if span.overlaps(date.whole))]
    if claims := [edge for at in words for edge in draft.claims[at] if _dates_a_referent(draft, edge)]:
        return claims[0].source
    if date.whole in draft.times or draft.is_named(word):
        return draft.times.get(date.whole)
    times = [index for index in draft.referents_on(words) if draft.nodes[index].label == TIME]
    return times[0] if times else draft.referent(TIME, word)


def _dates_a_referent(draft: Draft, edge: Edge) -> bool:
    return edge.label in DATE_PARTS and draft.constant_of(edge) is draft.nodes[edge.target]
