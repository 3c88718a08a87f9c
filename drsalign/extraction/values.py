"""Normalised values: names, dates and amounts."""

from collections.abc import Iterable
from typing import NamedTuple

from drsalign.drs import Argument, Constant, Span
from drsalign.extraction.graph import NOW, Edge
from drsalign.extraction.individuals import Thing, Things

_VAGUE_AMOUNTS = {"+": "many", "-": "few"}
BOUNDS = {"APX": ("~", "~"), "LES": ("<", ">"), "LEQ": ("<=", ">="), "MOR": (">", "<")}
BOUNDS |= {"TOP": BOUNDS["LEQ"], "BOT": (">=", "<=")}
"""For a comparison, the sign when the amount is its first argument and when it is its second."""


class Amount(NamedTuple):
    value: str
    unit: str | None


def plain(term: Argument) -> str:
    """A constant with spaces for the `~` of the clause format."""
    return (term.value if isinstance(term, Constant) else term).replace("~", " ")


def date(parts: Iterable[Edge]) -> str:
    """A date or time in the manner of ISO 8601, with X for what is not said: `XXXX-03-09T06:45`."""
    known = {edge.label: plain(edge.target).lower() for edge in parts}
    year, month, day = (
        known.get("YearOfCentury", known.get("Decade")),
        known.get("MonthOfYear"),
        known.get("DayOfMonth"),
    )
    fields = [(year or "XXXX").upper(), month.zfill(2) if month else "XX", day.zfill(2) if day else "XX"]
    when = "-".join(fields[: 3 if day else 2 if month else 1 if year else 0])
    clock = known["ClockTime"].zfill(5) if "ClockTime" in known else None
    if when:
        return f"{when}T{clock}" if clock else when
    return " ".join(filter(None, [known.get("DayOfWeek"), clock]))


def relative_day(thing: Thing, things: Things) -> str | None:
    """`yesterday`, `today` or `tomorrow`. None also for the today that only serves to define one of the others."""
    if thing.concept != "day.n.03":
        return None
    later = [things[edge.target] for edge in thing.labelled("TAB")[:10]]
    earlier = [things[edge.source] for edge in thing.incoming[:10] if edge.label == "TAB"]
    if _is_today(thing, things):
        return None if later or earlier else "today"
    if any(_is_today(day, things) for day in later):
        return "yesterday"
    return "tomorrow" if any(_is_today(day, things) for day in earlier) else None


def amount(thing: Thing, things: Things) -> Amount | None:
    """How much of a thing there is: `7`, `>50`, `~1000`, `many`. None if that is not said, or is asked."""
    units = [things[edge.target] for edge in thing.labelled("Unit")[:1]]
    unit = next((u.constant or (u.concepts[0].lemma if u.concepts else None) for u in units), None)
    for edge in thing.labelled("Quantity")[:1]:
        value = _number(things[edge.target], things)
        return Amount(value, unit and plain(unit)) if value else None
    return Amount("1", plain(unit)) if unit else None


def number_spans(thing: Thing) -> list[Span]:
    """The words that give a thing's constants: its number, unit, order or date."""
    own = (edge for edge in thing.edges if isinstance(edge.target, Constant) and edge.target != NOW)
    return [span for edge in own for span in edge.spans[:1]]


def _number(quantity: Thing, things: Things) -> str | None:
    if quantity.constant:
        return None if quantity.constant == "?" else _VAGUE_AMOUNTS.get(quantity.constant, quantity.constant)
    bounds = [(edge.label, 0, edge.target) for edge in quantity.edges[:10]]
    bounds += [(edge.label, 1, edge.source) for edge in quantity.incoming[:10]]
    for label, side, other in bounds:
        if label in BOUNDS and (limit := things[other].constant):
            return BOUNDS[label][side] + limit
    return None


def _is_today(day: Thing, things: Things) -> bool:
    holds_now = any(edge.target == NOW for edge in day.labelled("TCT")[:3])
    return holds_now or any(edge.label == "TIN" and things[edge.source].constant == "now" for edge in day.incoming[:10])
