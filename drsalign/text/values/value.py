"""What a stretch of text can be worth."""

from typing import NamedTuple

from drsalign.spans import Span

YEAR, MONTH, DAY, CLOCK = "YearOfCentury", "MonthOfYear", "DayOfMonth", "ClockTime"
"""The parts of a date, by the names of their roles."""


class Amount(NamedTuple):
    span: Span
    constant: str
    """Such as `-0.4`, `2/3` or `20..30`."""
    bound: str = ""
    """How the true amount compares with this one, by the words beside it: `<`, `<=`, `~`, `>=` or `>`."""
    is_plain: bool = True
    """Whether it is an ordinary numeral, which may as well be a year, a day or an hour."""
    is_bound_sure: bool = True
    """False after `about`, `over` and the like, which may be plain prepositions."""


class Unit(NamedTuple):
    span: Span
    name: str
    """In the singular and in lower case."""
    like: str = ""
    """A common unit of the same kind, as it would be written in this place. Empty if this is one itself."""

    @property
    def is_plain(self) -> bool:
        return not self.like


class Date(NamedTuple):
    """A date or a time of day, or one word of a date that is written in several."""

    span: Span
    parts: dict[str, str]
    """What it says and implies, with no leading zeros: `April` has the year too in `from April to July 2015`."""
    whole: Span
    """The date of which it is a word."""
    is_plain: bool = True
    """Whether it is written as in ordinary prose, and not as `2023-08-17` or `44 BC`."""
    is_open: bool = False
    """Whether it is a day that could have its day or its month first. It then has neither."""


class Code(NamedTuple):
    """Figures that count and date nothing, or that cannot be read with certainty: `555-0142`, `3.11.2`, `9/11`."""

    span: Span


Value = Amount | Unit | Date | Code


def shifted(value: Value, offset: int) -> Value:
    if isinstance(value, Date):
        value = value._replace(whole=value.whole.shifted(offset))
    return value._replace(span=value.span.shifted(offset))
