"""Dates and times of day, whole: in words, in figures, before Christ, and at the two ends of a period."""

import datetime
import re
from collections.abc import Iterator
from functools import cached_property

from drsalign.spans import Span
from drsalign.text import dates
from drsalign.text.values import units
from drsalign.text.values.context import DASH, EDGE, word_after, words_before
from drsalign.text.values.value import CLOCK, DAY, MONTH, YEAR, Code, Date, Value

_END = r"(?!\w|[-/.,:]\d)"
_MONTH = r"""(?: (?i: jan(?:uary)? | feb(?:ruary)? | apr(?:il)? | june? | july? | aug(?:ust)? | sep(?:t|tember)?
    | oct(?:ober)? | (?:nov|dec)(?:ember)? ) | M (?i: ar(?:ch)? | ay ) ) (?![^\W\d])"""
_ERA = r"(?: B\.?C\.?E | B\.?C | A\.?D | C\.?E ) \b (?: (?<= \.\w ) \. )?"
_DAY = rf"(?: [12]\d | 3[01] | 0?[1-9] ) (?: st | nd | rd | th )? (?! \w | [.,:/]\d | \s?% | \s? {_ERA} )"
_YEAR = r"(?: 1\d | 2[01] ) \d\d"
_LINK = rf"(?: \s? {DASH} \s? | \s (?: to | and | or | until | till | through ) \s )"
_HALF_OF_DAY = r"(?i: [ap] (?: m \b | \.m \b ) )"

FIGURES = rf"""(?x)
    {EDGE}
    (?: (?P<year> {_YEAR} ) (?P<mark> [-/.] ) (?P<month> \d\d? ) (?P=mark) (?P<day> \d\d? )
        (?: [T\s] (?P<clock> (?: [01]\d | 2[0-3] ) : [0-5]\d ) (?: :\d\d (?: \.\d+ )? )? (?: Z | [-+]\d\d:?\d\d )?
            (?! \s? {_HALF_OF_DAY} ) )?
      | (?P<first> \d\d? ) (?P<stroke> [-/.] ) (?P<second> \d\d? ) (?P=stroke) (?P<last> {_YEAR} | (?<=/) \d\d )
      | (?P<leading> \d\d? ) [-/] (?P<name> {_MONTH} ) [-/] (?P<trailing> {_YEAR} | \d\d )
      | (?P<of_year> 0?[1-9] | 1[0-2] ) / (?P<in_year> (?: 19 | 20 ) \d\d )
      | (?<= \b [Oo]n \s ) (?P<one> \d\d? ) / (?P<other> \d\d? ) (?! \s of \b )
    ) {_END}"""
WORDS = rf"""(?x)
    (?<![\w.,:/$£€])
    (?: (?: (?P<first_day> {_DAY} ) {_LINK} )? (?P<day_before> {_DAY} ) \s (?: of \s )? )?
    (?P<month> {_MONTH} )
    (?(day_before) | (?: \.? \s (?: the \s )? (?P<day_after> {_DAY} )
        (?: {_LINK} (?P<last_day> {_DAY} ) (?! \s? {_HALF_OF_DAY} | \s {_MONTH} | \s (?: people | [a-z]{{3,}}s ) \b ) )?
    )? )
    (?: \.? ,? \s (?: of \s )? (?P<year> {_YEAR} ) (?! \w | [.,:/]\d | \s {_ERA} ) )?"""
ERAS = rf"""(?x)
    {EDGE} (?: (?: (?P<first> [1-9][\d,]{{0,6}} (?<!,) ) {_LINK} )? (?P<last> [1-9][\d,]{{0,6}} (?<!,) ) \s?
    (?P<era> {_ERA} ) | A\.?D\.? \s (?P<after> [1-9]\d{{0,3}} ) {_END} )"""
YEARS = rf"""(?x)
    {EDGE} (?: (?P<first> {_YEAR} ) (?P<link> \s? {DASH} \s? | / | (?: \s (?: to | and | or ) \s (?=\d{{4}}) ) )
    (?P<last> {_YEAR} | \d\d ) | ['’] (?P<short> \d\d ) (?!['’]) ) {_END} (?! \s? % )"""
DECADES = r"(?<![\w.,$£€])(?:(?:1\d|20)\d0|[1-9]0)['’]?s\b"
CLOCKS = rf"""(?x)
    {EDGE} (?: (?P<first> \d\d? (?: [:.][0-5]\d )? ) {_LINK} )?
    (?P<last> (?P<time> \d\d? (?: [:.][0-5]\d )? ) (?P<seconds> :[0-5]\d )? \s?
        (?P<half> {_HALF_OF_DAY} ) (?: (?<= \.[mM] ) \. )? )"""

_LINKED = re.compile(_LINK, re.VERBOSE)
_LEAP_YEAR = 2000
"""Stands for an unknown year, in which the 29th of February may exist."""
_ROUND = 50
"""`1500-2000` may be years or a count. Two multiples of this before a plural are a count."""


class DayOrder:
    """Whether a text puts the day or the month first, as its dates in figures show."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def shown(self) -> set[bool]:
        """True for each date that can only have its day first, and False for each that can only have it second."""
        dated = (match for match in re.finditer(FIGURES, self.text) if match["first"])
        readings = (_readings(match["first"], match["second"], match["last"]) for match in dated)
        return {next(iter(reading)) for reading in readings if len(reading) == 1}


def read_figures(match: re.Match[str], order: DayOrder) -> list[Value]:
    span, parts = Span(*match.span()), None
    if match["year"]:
        parts = _parts(match["year"], int(match["month"]), int(match["day"]))
        if parts and match["clock"]:
            parts[CLOCK] = match["clock"]
    elif match["name"]:
        parts = _parts(match["trailing"], _month(match["name"]), int(match["leading"]))
    elif match["in_year"]:
        parts = {YEAR: match["in_year"], MONTH: str(int(match["of_year"]))}
    else:
        readings = _readings(match["first"] or match["one"], match["second"] or match["other"], match["last"] or "")
        parts = _settled(readings, order, words_before(match.string, span.start)[-1:])
    return [Date(span, parts, span, is_plain=False, is_open=MONTH not in parts) if parts else Code(span)]


def _parts(year: str, month: int, day: int) -> dict[str, str] | None:
    """None if there is no such day. A year of two figures leaves its century open."""
    try:
        datetime.date(int(year) if len(year) == len("2019") else _LEAP_YEAR, month, day)
    except ValueError:
        return None
    parts = {YEAR: year.rjust(len("2019"), "X")} if year else {}
    return parts | {MONTH: str(month), DAY: str(day)}


def _readings(first: str, second: str, year: str) -> dict[bool, dict[str, str]]:
    """The dates that exist, by whether the day comes first."""
    both = {True: _parts(year, int(second), int(first)), False: _parts(year, int(first), int(second))}
    return {is_day_first: parts for is_day_first, parts in both.items() if parts}


def _settled(readings: dict[bool, dict[str, str]], order: DayOrder, previous: list[str]) -> dict[str, str] | None:
    """The reading that a weekday or the text's other dates leave. Otherwise only what both readings agree on."""
    if len(readings) < 2:
        return next(iter(readings.values()), None)
    fitting = [parts for parts in readings.values() if previous and previous[0] in _weekday(parts)]
    if len(fitting) == 1:
        return fitting[0]
    if len(order.shown) == 1:
        return readings[next(iter(order.shown))]
    return dict(sorted(readings[True].items() & readings[False].items(), reverse=True))


def _weekday(parts: dict[str, str]) -> tuple[str, ...]:
    """The name of a date's day of the week, in full and in short."""
    if not parts.get(YEAR, "").isdigit():
        return ()
    name = dates.WEEKDAYS[datetime.date(*(int(parts[part]) for part in (YEAR, MONTH, DAY))).weekday()]
    return name, name[:3]


def _month(name: str) -> int:
    return [month[:3] for month in dates.MONTHS].index(name[:3].lower()) + 1


def read_words(match: re.Match[str]) -> list[Value]:
    """A date with the name of its month, word by word. A month alone is left to the parser: it may be a person."""
    day = "day_before" if match["day_before"] else "day_after"
    written = {MONTH: "month", DAY: day, YEAR: "year"}
    if not match["year"] and words_before(match.string, match.start())[-1:] == ["in"] and day == "day_after":
        return []  # In May 12 people died.
    if not match[day] and not match["year"]:
        return _opening_month(match)
    said = {part: _figure(match[group]) for part, group in written.items() if match[group]}
    whole = Span(*match.span())
    if match[day] and not _parts(match["year"] or "", int(said[MONTH]), int(said[DAY])):
        return [Code(whole)]
    later = _next_date(match)
    implied = {YEAR: later[YEAR]} if YEAR in later and YEAR not in said and _is_before(said, later) else {}
    found = {group: {part: said[part]} for part, group in written.items() if match[group]}
    found["month"] |= implied
    return list(_with_other_day(match, found, said | implied))


def _with_other_day(match: re.Match[str], found: dict[str, dict[str, str]], said: dict[str, str]) -> Iterator[Date]:
    """The words of a date. In `3–5 May 2021` and `May 3–5, 2021` there are two dates, and each gets all its parts."""
    wholes = dict.fromkeys(found, Span(match.start("day_before" if match["day_before"] else "month"), match.end()))
    if match["first_day"]:
        day = {DAY: _figure(match["first_day"])}
        found["first_day"] = said | day if _is_before(said | day, said) else day
        wholes["first_day"] = Span(*match.span("first_day"))
    if match["last_day"]:
        day = {DAY: _figure(match["last_day"])}
        is_same_month = _is_before(said, said | day)
        found["last_day"] = {MONTH: said[MONTH]} | day if is_same_month else day
        found["day_after"] |= found.get("year", {}) if is_same_month else {}
        wholes = dict.fromkeys(found, Span(match.start("last_day"), match.end()))
        wholes |= dict.fromkeys(["month", "day_after"], Span(match.start(), match.end("day_after")))
    for group in sorted(found, key=match.start):
        yield Date(Span(*match.span(group)), found[group], wholes[group])


def _opening_month(match: re.Match[str]) -> list[Value]:
    """The first month of `from April to July 2015`, which has the year too unless the period runs over New Year."""
    said, later, span = {MONTH: _figure(match["month"])}, _next_date(match), Span(*match.span())
    return [Date(span, said | {YEAR: later[YEAR]}, span)] if YEAR in later and _is_before(said, later) else []


def _next_date(match: re.Match[str]) -> dict[str, str]:
    """The parts of the date that ends the period which a match opens, if it does."""
    link = _LINKED.match(match.string, match.end())
    later = link and re.compile(WORDS).match(match.string, link.end())
    if not later:
        return {}
    written = {YEAR: later["year"], MONTH: later["month"], DAY: later["day_before"] or later["day_after"]}
    return {part: _figure(text) for part, text in written.items() if text}


def _is_before(one: dict[str, str], other: dict[str, str]) -> bool:
    """Within one year."""
    first, second = ((int(parts[MONTH]), int(parts.get(DAY, 0))) for parts in (one, other))
    return first < second


def _figure(word: str) -> str:
    """The number of a month, a day or a year."""
    return str(_month(word) if word.isalpha() else int(word.rstrip("stndrh")))


def read_eras(match: re.Match[str]) -> list[Value]:
    if match["after"]:
        return [_year(Span(*match.span()), match["after"], is_plain=False)]
    sign = "-" if match["era"].startswith("B") else ""
    last = _year(Span(match.start("last"), match.end()), sign + match["last"].replace(",", ""), is_plain=False)
    if not match["first"]:
        return [last]
    return [_year(Span(*match.span("first")), sign + match["first"].replace(",", ""), is_plain=False), last]


def read_years(match: re.Match[str]) -> list[Value]:
    """`1990–95` is two years, `2023-08` a month, and `2005-09` could be either."""
    whole = Span(*match.span())
    if match["short"]:
        return [_year(whole, f"XX{match['short']}", is_plain=False)]
    first, written = int(match["first"]), match["last"]
    last = int(match["first"][: -len(written)] + written)
    if first % 100 == 99 and written == "00":
        last += 100
    if _is_count(match, first % _ROUND == last % _ROUND == 0):
        return []
    may_be_month = match["link"] in ("-", "/") and 1 <= int(written) <= len(dates.MONTHS)
    if may_be_month and last <= first:
        return [Date(whole, {YEAR: str(first), MONTH: str(int(written))}, whole, is_plain=False)]
    if last <= first or (may_be_month and last > first + 1):
        return [] if " " in match["link"] else [Code(whole)]
    ends = _year(Span(*match.span("first")), str(first)), _year(Span(*match.span("last")), str(last), len(written) > 2)
    return list(ends)


def _is_count(match: re.Match[str], is_round: bool) -> bool:
    """Whether what looks like two years is a range of amounts: `€1250–1380`, `1500-2000 seats`."""
    text, following = match.string, word_after(match.string, match.end())
    is_plural = following.endswith("s") and len(following) > len("was")
    is_counted = following in ("people", "dollars", "euros", "pounds", "feet") or (is_round and is_plural)
    return is_counted or units.stand_beside(text, Span(*match.span()))


def read_decade(match: re.Match[str]) -> list[Value]:
    """`The 1800s` are a century, and `his 20s` an age."""
    span, figures = Span(*match.span()), match[0].rstrip("'’s")
    if len(figures) == len("90"):
        before = [word for word in words_before(match.string, span.start) if word not in ("early", "mid", "late")]
        is_decade = before[-1:] in (["the"], ["and"], ["or"]) and int(figures) >= _EARLIEST_SHORT_DECADE
        return [_year(span, f"19{figures[0]}X") if is_decade else Code(span)]
    is_century = figures.endswith("00") and figures != "2000"
    return [_year(span, f"{figures[:2]}XX" if is_century else f"{figures[:3]}X")]


_EARLIEST_SHORT_DECADE = 30
"""`The 20s` may be those of this century."""


def _year(span: Span, year: str, is_plain: bool = True) -> Date:
    return Date(span, {YEAR: year}, span, is_plain)


def read_clocks(match: re.Match[str]) -> list[Value]:
    """A time with `am` or `pm`. The start of `11–2 pm` is the last eleven o'clock before its end."""
    span = Span(*match.span("last"))
    ends = dates.clock_times(f"{match['time']} {match['half'].lower()}")
    if not ends:
        return [Code(span)]
    end = Date(span, {CLOCK: ends[0]}, span, is_plain=not match["seconds"])
    starts = dates.clock_times(match["first"] or "")
    if not starts:
        return [end]
    start = max([time for time in starts if time < ends[0]] or starts)
    span = Span(*match.span("first"))
    return [Date(span, {CLOCK: start}, span), end]
