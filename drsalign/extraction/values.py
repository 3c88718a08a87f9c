"""Normalised values: names, dates and amounts."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from drsalign.drs import Concept
from drsalign.extraction.individuals import Individual, Tie
from drsalign.lexicon import wordnet
from drsalign.text import numbers
from drsalign.text.english import word_set

DAY, QUANTITY = "day.n.03", "quantity.n.01"
BOUNDS = {"APX": "~", "LES": "<", "LEQ": "<=", "MOR": ">", "TOP": "<=", "BOT": ">="}
"""The sign for each comparison of an amount with a number."""
_MIRRORED = str.maketrans("<>", "><")
_VAGUE_AMOUNTS = {"+": "many", "-": "few", "?": ""}
_HOLDS = (("TCT", True), ("TIN", False))
"""The ties by which a day holds a moment: it contains that, or that is in it."""
_UNSAID_END = re.compile(r"^XXXX-XX-XX$|(-XX)+$")
_FRACTION = re.compile(r"\d{1,20}/[1-9]\d{0,20}")
_MEANS_ONE = word_set("a an one per each every")
_KINDS_OF_UNIT = ("unit_of_measurement.n.01", "time_unit.n.01", "percentage.n.01", "year.n.01", "week.n.01")


class Amount(NamedTuple):
    value: str
    unit: str | None


def plain(constant: str) -> str:
    """A constant with spaces for the `~` of the clause format."""
    return constant.replace("~", " ")


def date(parts: Iterable[Tie]) -> str:
    """A date or time in the manner of ISO 8601, with X for what is not said: `XXXX-03-09T06:45`."""
    known = {tie.label: plain(tie.constant).lower() for tie in parts}
    year = known.get("YearOfCentury", known.get("Decade", "XXXX")).upper()
    year = year.zfill(len("-0044") if year.startswith("-") else len("0044"))
    month, day = known.get("MonthOfYear", "XX").zfill(2), known.get("DayOfMonth", "XX").zfill(2)
    clock = known["ClockTime"].zfill(len("06:45")) if "ClockTime" in known else ""
    whole = f"{year}-{month}-{day}"
    if when := _UNSAID_END.sub("", whole):
        return f"{whole}T{clock}" if clock else when
    return " ".join(filter(None, [known.get("DayOfWeek"), clock]))


def relative_day(day: Individual) -> str | None:
    """`yesterday`, `today` or `tomorrow`. None also for the today that only serves to define one of the others."""
    if day.concept != DAY:
        return None
    neighbours = [tie for tie in day.ties if tie.label == "TAB"]
    if _is_today(day):
        return None if neighbours else "today"
    for tie in neighbours:
        if _is_today(tie.other):
            return "yesterday" if tie.is_outgoing else "tomorrow"
    return None


def amount(counted: Individual) -> Amount | None:
    """How much of a thing there is: `7`, `>50`, `~1000`, `many`. None if that is not said, or is asked."""
    unit, value = None, ""
    if counted.labelled["Quantity"] and is_unit(counted.concept):  # As SBN has it.
        unit = counted.lemma.replace("_", " ")
    for tie in counted.labelled["Unit"][:1]:
        if (name := tie.other.constant or tie.other.lemma) not in ("", "?"):
            unit, value = plain(name), "1" if _is_single(tie) else ""
    for tie in counted.labelled["Quantity"][:1]:
        # The PMB reads `both` as `each one of two`.
        is_each = tie.constant == "1" and bool(tie.spans) and counted.surroundings.form(tie.spans[0]) == "both"
        value = "" if is_each else _number(tie.other)
    return Amount(value, unit) if value else None


def decimal(constant: str) -> str:
    """A constant with a fraction, such as `2/3`, as a decimal."""
    return numbers.decimal(Fraction(constant)) if _FRACTION.fullmatch(constant) else constant


def bound(quantity: Individual) -> Tie | None:
    """The comparison with a number that is all that is known of a quantity."""
    ties = (tie for tie in quantity.ties if tie.label in BOUNDS and tie.other.constant[-1:].isdigit())
    return None if quantity.constant else next(ties, None)


def bounded(comparison: Tie) -> str:
    """The value of a quantity that has a `bound`: `>50`."""
    sign = BOUNDS[comparison.label]
    return (sign if comparison.is_outgoing else sign.translate(_MIRRORED)) + decimal(comparison.other.constant)


def _number(quantity: Individual) -> str:
    if comparison := bound(quantity):
        return bounded(comparison)
    return _VAGUE_AMOUNTS.get(quantity.constant, decimal(quantity.constant))


def _is_single(unit: Tie) -> bool:
    """Whether a unit with no number is one of itself: `a mile` is, and `miles away` is not."""
    return not unit.spans or not _MEANS_ONE.isdisjoint(unit.model.surroundings.before(unit.spans[0])[:2])


@lru_cache(maxsize=1 << 12)
def is_unit(concept: Concept | None) -> bool:
    above = wordnet.ancestors(concept.synset) if concept and concept.synset is not None else ()
    return any(Concept(kind).synset in above for kind in _KINDS_OF_UNIT)


def _is_today(day: Individual) -> bool:
    return any(tie.other.constant == "now" for tie in day.ties if (tie.label, tie.is_outgoing) in _HOLDS)
