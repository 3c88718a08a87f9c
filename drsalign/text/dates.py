"""Dates and clock times, in the spelling of the Parallel Meaning Bank.

Each function takes a lower-case phrase, and reads the whole of it or gives nothing.
"""

import re

from drsalign.text.numbers import whole_number

MONTHS = "january february march april may june july august september october november december".split()
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
NOON = 12 * 60
"""In minutes after midnight, as all times are here."""
NAMED_TIMES = {"noon": NOON, "midday": NOON, "midnight": 0}

_MONTH_NAMES = {name[:end]: month for month, name in enumerate(MONTHS, 1) for end in range(3, len(name) + 1)}
_WEEKDAY_NAMES = {written: name for name in WEEKDAYS for written in (name, name[:3])}
_ASSUMED_CENTURY = 1900
"""That of `the seventies`."""
_HOUR = re.compile(r"(.+?)(?: o'clock)?(?: ?([ap])\.? ?m\.?)?")
_RELATIVE = re.compile(r"(?:a )?(.+?)(?: minutes?)?[ -](past|after|to|till|before) (.+)")


def clock_times(phrase: str) -> list[str]:
    """The times of day that a phrase can mean, the earlier first.

    >>> clock_times("a quarter to two"), clock_times("10.40 p.m.")
    (['01:45', '13:45'], ['22:40'])
    """
    return [f"{minutes // 60 % 24:02d}:{minutes % 60:02d}" for minutes in _minutes(phrase)]


def date_parts(phrase: str, padded: bool) -> list[str]:
    """What a phrase can be in a date: a month, a weekday, a day, a year or a decade.

    Clauses write `05` where SBN writes `5`, which `padded` chooses.
    """
    if month := _MONTH_NAMES.get(phrase):
        return [f"{month:02d}" if padded else str(month)]
    if weekday := _WEEKDAY_NAMES.get(phrase.removesuffix("s")):
        return [weekday]
    if phrase.endswith("s") and (decade := whole_number(re.sub("ies$", "y", phrase).rstrip("'s"))) and decade % 10 == 0:
        year = decade + _ASSUMED_CENTURY if decade < 100 else decade
        return [f"{year // 10}X"]
    if padded and (value := whole_number(phrase)) and value < 1000:
        # A day has two digits, and a year four.
        return [f"{value:02d}" if value <= 31 else f"{value:04d}"]
    return []


def _minutes(phrase: str) -> list[int]:
    """Minutes after midnight."""
    if phrase in NAMED_TIMES:
        return [NAMED_TIMES[phrase]]
    if relative := _RELATIVE.fullmatch(phrase):
        offset = {"half": 30, "quarter": 15}.get(relative[1]) or whole_number(relative[1])
        sign = 1 if relative[2] in ("past", "after") else -1
        return [minutes + sign * offset for minutes in _minutes(relative[3])] if offset and offset < 60 else []
    found = _HOUR.fullmatch(phrase)
    if found is None:
        return []
    hours, separator, rest = re.sub(r"[:.-]", " ", found[1]).partition(" ")
    hour, minute = whole_number(hours), whole_number(rest if separator else "0")
    if hour is None or minute is None or hour > 24 or minute > 59:
        return []
    if hour > 12 or hour == 0 or (hours.startswith("0") and not found[2]):
        return [hour * 60 + minute]
    halves = {"a": [0], "p": [NOON]}.get(found[2], [0, NOON])
    return [hour % 12 * 60 + minute + half for half in halves]
