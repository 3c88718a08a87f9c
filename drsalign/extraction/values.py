"""Normalised values: names, dates and amounts."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from drsalign.extraction.individuals import Individual, Tie

DAY = "day.n.03"
BOUNDS = {"APX": "~", "LES": "<", "LEQ": "<=", "MOR": ">", "TOP": "<=", "BOT": ">="}
"""The sign for each comparison of an amount with a number."""
_MIRRORED = str.maketrans("<>", "><")
_VAGUE_AMOUNTS = {"+": "many", "-": "few", "?": ""}
_HOLDS = (("TCT", True), ("TIN", False))
"""The ties by which a day holds a moment: it contains that, or that is in it."""
_UNSAID_END = re.compile(r"^XXXX-XX-XX$|(-XX)+$")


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
    month, day = known.get("MonthOfYear", "XX").zfill(2), known.get("DayOfMonth", "XX").zfill(2)
    clock = known["ClockTime"].zfill(len("06:45")) if "ClockTime" in known else ""
    if when := _UNSAID_END.sub("", f"{year}-{month}-{day}"):
        return "T".join(filter(None, [when, clock]))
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
    for tie in counted.labelled["Unit"][:1]:
        if name := tie.other.constant or tie.other.lemma:
            unit, value = plain(name), "1"  # `A mile` has no Quantity.
    for tie in counted.labelled["Quantity"][:1]:
        value = _number(tie.other)
    return Amount(value, unit) if value else None


def _number(quantity: Individual) -> str:
    if quantity.constant:
        return _VAGUE_AMOUNTS.get(quantity.constant, quantity.constant)
    for tie in quantity.ties:
        if tie.label in BOUNDS and tie.other.constant:
            sign = BOUNDS[tie.label] if tie.is_outgoing else BOUNDS[tie.label].translate(_MIRRORED)
            return sign + tie.other.constant
    return ""


def _is_today(day: Individual) -> bool:
    return any(tie.other.constant == "now" for tie in day.ties if (tie.label, tie.is_outgoing) in _HOLDS)
