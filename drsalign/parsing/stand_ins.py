"""Showing the network a familiar word in the place of each value that is written in a way it never saw.

It reads `fell -0.4% on 2023-08-17` as `fell 35% on Tuesday`, and `settling` then puts the true values in.
"""

from dataclasses import dataclass

from drsalign.spans import Span
from drsalign.text.values import Amount, Code, DayOrder, Unit, Value, find_values
from drsalign.text.values.value import CLOCK, MONTH, YEAR, shifted
from drsalign.text.words import Words

_NUMBER = "35"
"""Too large for a day or an hour, and too small for a year."""


@dataclass(frozen=True, slots=True)
class Passage(Words):
    """Words as the network reads them. A stand-in has the span of all that it stands for."""

    text: str
    """The whole text, into which the spans point."""
    values: dict[int, Value]
    """For each word that is part of a value, by its index, that value."""
    stand_ins: frozenset[int]

    def written(self, start: int, length: int) -> str:
        """As `phrase`, but with the text's own words for any stand-ins."""
        words = Words.of(self.text[self.spans[start].start : self.spans[start + length - 1].end])
        return words.phrase(0, len(words)).replace('"', "'")


def with_stand_ins(words: Words, order: DayOrder) -> Passage:
    """A passage from some words of the text of `order`."""
    text, start = order.text, words.spans[0].start
    values = [shifted(value, start) for value in find_values(text[start : words.spans[-1].end], order)]
    if not values:
        return Passage(words.spans, words.forms, text, {}, frozenset())
    shown = dict(zip(words.spans, words.forms, strict=True))
    stand_ins = {value.span: _stand_in(value) for value in values if _needs_stand_in(value, words)}
    for span in stand_ins:
        for index in words.under(span):
            shown.pop(words.spans[index], None)
    shown = dict(sorted((shown | stand_ins).items()))
    words = Words(list(shown), list(shown.values()))
    owners = {index: value for value in values for index in words.under(value.span)}
    replaced = frozenset(index for index, span in enumerate(words.spans) if span in stand_ins)
    return Passage(words.spans, words.forms, text, owners, replaced)


def _needs_stand_in(value: Value, words: Words) -> bool:
    if isinstance(value, Code):
        return False
    under = words.under(value.span)
    # The number of `EUR90` is only a part of a word.
    fits_words = value.span == Span(words.spans[under[0]].start, words.spans[under[-1]].end)
    return not (value.is_plain and fits_words)


def _stand_in(value: Value) -> str:
    if isinstance(value, Amount | Code):
        return _NUMBER
    if isinstance(value, Unit):
        return value.like or value.name
    if value.parts.keys() == {CLOCK}:
        return "10:30"
    if value.parts.keys() == {YEAR, MONTH}:
        return "August"
    if value.parts.keys() == {YEAR} and not value.is_open:
        return "1987"
    return "Tuesday"
