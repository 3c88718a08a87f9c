"""Numbers, dates and clock times, in the spelling of the Parallel Meaning Bank.

Each function takes a lower-case phrase, and reads the whole of it or gives nothing.
"""

import re
from decimal import Decimal
from functools import lru_cache

from text_to_num import alpha2digit

MONTHS = "january february march april may june july august september october november december"
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"

_SCALES = {
    "dozen": 12, "hundred": 100, "k": 10**3, "thousand": 10**3, "m": 10**6, "mn": 10**6, "million": 10**6,
    "bn": 10**9, "billion": 10**9, "trillion": 10**12,
}  # fmt: skip
_FRACTIONS = {"half": "0.5", "quarter": "0.25"}
_DIGITS = re.compile(r"([0-9]{1,3}(?:,[0-9]{3}){1,6}|[0-9]{1,20})(\.[0-9]{1,8})?(?:st|nd|rd|th)?")
_SCALED = re.compile(rf"(.*?)[ -]?(?<![a-z])({'|'.join(_SCALES)})")
_HOUR = re.compile(r"(.+?)(?: o'clock)?(?: ?([ap])\.? ?m\.?)?")
_RELATIVE = re.compile(r"(?:a )?(.+?)(?: minutes?)?[ -](past|after|to|till|before) (.+)")


@lru_cache(maxsize=1 << 14)
def number(phrase: str) -> Decimal | None:
    """The value of a cardinal or an ordinal, in words, digits or both.

    >>> [spelled(number(phrase)) for phrase in ("twenty-first", "1.4 million", "half a dozen", "2,600.00")]
    ['21', '1400000', '6', '2600']
    """
    phrase = re.sub(r"^an? | an?$", "", phrase)
    if whole := re.fullmatch(r"(.+) and a half", phrase):
        return None if (value := number(whole[1])) is None else value + Decimal("0.5")
    digits = _FRACTIONS.get(phrase) or (phrase if phrase[:1].isdigit() else alpha2digit(phrase, "en", threshold=0))
    if found := _DIGITS.fullmatch(digits):
        return Decimal(found[1].replace(",", "") + (found[2] or ""))
    if (found := _SCALED.fullmatch(phrase)) and (value := number(found[1] or "1")) is not None:
        return value * _SCALES[found[2]]
    return None


def spelled(value: Decimal) -> str:
    return f"{value.normalize():f}"


def may_start_value(word: str) -> bool:
    """Whether a number or a clock time can begin with `word`."""
    return word[0].isdigit() or word in ("a", "noon", "midday", "midnight") or number(word) is not None


def score(phrase: str) -> str | None:
    """The result of a game: `6-3` for `6:3` or `six to three`."""
    sides = [_whole(side) for side in re.split(r" to |[:–-]", phrase)]
    return "-".join(map(str, sides)) if len(sides) == 2 and None not in sides else None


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
    for month, name in enumerate(MONTHS.split(), 1):
        if len(phrase) > 2 and name.startswith(phrase):
            return [f"{month:02d}" if padded else str(month)]
    if weekdays := [name for name in WEEKDAYS.split() if phrase.removesuffix("s") in (name, name[:3])]:
        return weekdays
    if phrase.endswith("s") and (decade := _whole(re.sub("ies$", "y", phrase).rstrip("'s"))) and decade % 10 == 0:
        return [f"{decade // 10 + (190 if decade < 100 else 0)}X"]
    if padded and (value := _whole(phrase)) and value < 1000:
        return [f"{value:02d}" if value <= 31 else f"{value:04d}"]
    return []


def _whole(phrase: str) -> int | None:
    value = number(phrase) if phrase else None
    return int(value) if value is not None and value == int(value) else None


def _minutes(phrase: str) -> list[int]:
    """Minutes after midnight."""
    if phrase in ("noon", "midday", "midnight"):
        return [0 if phrase == "midnight" else 720]
    if relative := _RELATIVE.fullmatch(phrase):
        offset = {"half": 30, "quarter": 15}.get(relative[1]) or _whole(relative[1])
        sign = 1 if relative[2] in ("past", "after") else -1
        return [minutes + sign * offset for minutes in _minutes(relative[3])] if offset and offset < 60 else []
    found = _HOUR.fullmatch(phrase)
    if found is None:
        return []
    hours, separator, rest = re.sub(r"[:.-]", " ", found[1]).partition(" ")
    hour, minute = _whole(hours), _whole(rest if separator else "0")
    if hour is None or minute is None or hour > 24 or minute > 59:
        return []
    if hour > 12 or hour == 0:
        return [hour * 60 + minute]
    halves = {"a": [0], "p": [720]}.get(found[2], [0, 720])
    return [hour % 12 * 60 + minute + half for half in halves]
