"""Numbers, sums of money, percentages, periods and dates."""

from decimal import Decimal

from drsalign.composition.discourse import Discourse, Referent
from drsalign.composition.fragments import Box, Phrase, Word
from drsalign.composition.inflection import pluralise
from drsalign.text.dates import MONTHS, WEEKDAYS

MEASURES = ("money", "percent", "period")

_SPELLED = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_DATES = (
    "in YEAR*8|on WEEKDAY*7|in MONTH*2|in MONTH YEAR*2|on MONTH DAY|on DAY MONTH|on MONTH DAY , YEAR|on DAY MONTH YEAR|"
    "at CLOCK"
)
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
_BOUNDS = {
    **dict.fromkeys(("about", "around", "some", "roughly"), "APX ?x {stated}"),
    **dict.fromkeys(("more than", "over"), "LES {stated} ?x"),
    **dict.fromkeys(("nearly", "almost", "less than"), "LES ?x {stated}"),
    "at least": "LEQ {stated} ?x",
    "up to": "LEQ ?x {stated}",
}
"""How the true quantity, `?x`, compares with the stated one."""


def count(discourse: Discourse, box: Box, x: str, kind: str = "") -> Phrase:
    """A number above one, perhaps with a word such as `about` before it, that is the quantity of `x`."""
    text, value = _number(discourse, kind)
    if not discourse.chance(0.22):
        return [Word(text).evoke(box, f"Quantity {x} {value}")]
    bound, stated = discourse.pick(list(_BOUNDS)), discourse.variable("x")
    word = Word(bound).evoke(box, f"REF {stated}", f"quantity.n.01 {stated}")
    discourse.introduce(word, box, f"Quantity {x} ?x", "quantity.n.01 ?x", _BOUNDS[bound].format(stated=stated))
    return [word, Word(text).evoke(box, f"EQU {stated} {value}")]


def measure(discourse: Discourse, box: Box, kind: str) -> tuple[Phrase, Referent]:
    x = discourse.variable("x")
    phrase = count(discourse, box, x, kind)
    if kind == "money" and discourse.chance(0.75):
        sign = Word(discourse.one_of("$*4|£|€"))
        phrase.insert(-1, sign.evoke(box, f'Unit {x} "{_CURRENCIES[sign.text]}"', f"measure.n.02 {x}"))
    else:
        units = {"money": "dollar|euro|pound|yen", "percent": "percent", "period": "year*4|month*2|week|day|hour"}
        unit = discourse.one_of(units[kind])
        text = discourse.one_of("%*3|percent*3|per cent") if kind == "percent" else pluralise(unit)
        phrase.append(Word(text).evoke(box, f'Unit {x} "{unit}"', f"measure.n.02 {x}"))
    phrase[0].evoke(box, f"REF {x}")
    return phrase, Referent(x, box, kind, plural=kind == "period")


def age(discourse: Discourse, box: Box, person: Referent, suffix: str = "") -> Word:
    years = discourse.random.randint(12, 89)
    return discourse.introduce(
        Word(f"{years}{suffix}"),
        box,
        *(f"Attribute {person} ?s", "old.a.01 ?s", "Value ?s ?x"),
        *("measure.n.02 ?x", f'Quantity ?x "{years}"', 'Unit ?x "year"'),
    )


def year(discourse: Discourse, box: Box, time: str) -> Word:
    # The ranges overlap, so that recent years are the most common.
    number = discourse.random.randint(*discourse.pick([(1500, 1899), (1900, 1999), (1950, 2029), (1990, 2029)]))
    return Word(str(number)).evoke(box, f'YearOfCentury {time} "{number}"')


def date(discourse: Discourse, box: Box, time: str) -> Phrase:
    """A preposition and a date or a time of day. The second word is the one that introduces `time`."""
    month, day = discourse.random.randint(1, 12), discourse.random.randint(1, 28)  # Every month has 28 days.
    weekday = discourse.pick(WEEKDAYS)
    hour, minute = discourse.random.randint(1, 11), discourse.one_of("00|15|30|45")
    half, offset = discourse.pick([("a.m.", 0), ("am", 0), ("p.m.", 12), ("pm", 12)])
    parts = {
        "YEAR": year(discourse, box, time),
        "MONTH": Word(MONTHS[month - 1].title()).evoke(box, f'MonthOfYear {time} "{month:02}"'),
        "DAY": Word(str(day)).evoke(box, f'DayOfMonth {time} "{day:02}"'),
        "WEEKDAY": Word(weekday.title()).evoke(box, f'DayOfWeek {time} "{weekday}"'),
        "CLOCK": Word(f"{hour}:{minute} {half}").evoke(box, f'ClockTime {time} "{hour + offset:02}:{minute}"'),
    }
    return [parts.get(token) or Word(token) for token in discourse.one_of(_DATES).split()]


def _number(discourse: Discourse, kind: str) -> tuple[str, str]:
    """A number as it is written, and as a constant."""
    styles = {"money": "large*3|thousands|small", "percent": "small*2|decimal", "period": "spelled*3|small"}
    style = discourse.one_of(styles.get(kind, "spelled*8|small*4|thousands*2|large"))
    value = Decimal(discourse.random.randint(2, 12 if style == "spelled" else 40 if kind else 99))
    if style == "decimal" or (style == "large" and discourse.chance(0.5)):
        value += Decimal(discourse.random.randint(1, 9)) / 10
    if style == "thousands":
        value *= discourse.pick([10, 100, 1000])
    text = _SPELLED[int(value) - 2] if style == "spelled" else f"{value:,}"
    if style == "large":
        word = discourse.one_of("million*2|billion" if kind else "million")
        text, value = f"{text} {word}", Decimal(int(value * 10 ** (6 if word == "million" else 9)))
    return text, f'"{value}"'
