"""Finding all the values of a text. Each kind takes its stretches out of the text before the next is looked for."""

import re
from collections.abc import Callable
from functools import partial

from drsalign.spans import Span
from drsalign.text.values import amounts, calendar, numerals
from drsalign.text.values.value import Code, Value

_Reader = Callable[[re.Match[str]], list[Value]]
_TAKEN = "\0"
_FIGURE = re.compile(r"[\d¼-¾⅐-⅞]")
_WORD = re.compile("[a-z]+")

# The large patterns of this package are compiled when they are first needed, since that takes 50 ms.
_LABELLED = r"""(?xi)
    \b (?: version | v | room | suite | apt | flight | route | highway | page | pp? | chapter | section
          | article | figure | fig | table | verse | no (?=\.) | number | id | isbn | ext | extension | zip | phone
          | tel | fax | (?: call | dial | release | code | box ) (?! \s \d{1,2} \s | \s \d+ \s [a-z]+s \b ) )
    (?: \. \s? | :? \s | (?: (?<=code) | (?<=id) ) \s is \s )
    (?P<code> \d+ (?: [-–.] \d+ | \s \d{2,} )* ) (?! \w | [,:/]\d )"""
_CITATION = r"\[(?P<code>\d{1,3}(?:[-–,] ?\d{1,3})*)\]"
_PRODUCT = r"(?<![\w.,])(?P<code>[\d.]{1,20} [x×] \d[\d.^-]*(?<!\.))"
_PHONE = r"""(?x)
    (?<![\w.,]) (?P<code> (?: \+ \d{1,3} | \( \d{2,5} \) | 0\d{1,4} ) (?: [\s-] \(? \d{2,} \)? ){2,6}
    | \d{3} [\s/] \d{3} [\s-] \d{4} | \d{4} (?: \s \d{4} ){3} ) (?!\w)"""
_ORDINAL = r"(?i)\b\w{3,5}ty[ -](?:first|second|third|\w{3,6}th)\b(?![ -]\w*s\b)"
"""The `twenty` of `twenty-first` is no amount."""
_REST = r"(?<![^\s\0(\"“])(?!\d+(?:st|nd|rd|th)\b)(?P<code>[^\s\0\d]{0,200}\d(?:[^\s\0]*\w)?)"
"""Whatever still has a figure in it, but for ordinals."""


def find_values(text: str, order: calendar.DayOrder | None = None) -> list[Value]:
    """The values of a text, in order and without overlaps. `order` is that of a longer text, if this is part of one.

    >>> amount, unit, date = find_values("It fell to -0.4% on 14/02/2019.")
    >>> amount.constant, unit.name, date.parts
    ('-0.4', 'percent', {'YearOfCentury': '2019', 'MonthOfYear': '2', 'DayOfMonth': '14'})
    """
    readers: list[tuple[str, _Reader]] = []
    has_figures = _FIGURE.search(text)
    if has_figures:
        readers += [
            (_LABELLED, _code),
            (_CITATION, _code),
            (_PRODUCT, _code),
            (calendar.FIGURES, partial(calendar.read_figures, order=order or calendar.DayOrder(text))),
            (_PHONE, _code),
            (calendar.CLOCKS, calendar.read_clocks),
            (calendar.WORDS, calendar.read_words),
            (calendar.ERAS, calendar.read_eras),
            (calendar.YEARS, calendar.read_years),
            (calendar.DECADES, calendar.read_decade),
        ]
    if has_figures or not numerals.WORDS.isdisjoint(_WORD.findall(text.lower())):
        text = re.sub(_ORDINAL, lambda match: _TAKEN * len(match[0]), text)
        readers += [
            (amounts.AND_A_HALF, amounts.read_and_a_half),
            (amounts.AMOUNT, amounts.read_amount),
            (_REST, _code),
        ]
    found: list[Value] = []
    for pattern, read in readers:
        values = [value for match in re.finditer(pattern, text) for value in read(match)]
        text = _without(text, values) if values else text
        found += values
    return sorted(found, key=lambda value: value.span)


def _code(match: re.Match[str]) -> list[Value]:
    return [Code(Span(*match.span("code")))]


def _without(text: str, values: list[Value]) -> str:
    """The text with the characters of some values, which are in order, blanked out."""
    pieces, done = [], 0
    for value in values:
        start, end = value.span
        pieces += [text[done:start], _TAKEN * (end - start)]
        done = end
    return "".join(pieces) + text[done:]
