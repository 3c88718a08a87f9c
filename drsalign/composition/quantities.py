"""Numbers, sums of money, percentages, periods and dates."""

from decimal import Decimal

from drsalign.composition.discourse import Referent, Scene
from drsalign.composition.fragments import Box, Phrase, Word, plain
from drsalign.composition.inflection import pluralise

MEASURES = ("money", "percent", "period")

_SPELLED = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_WEEKDAYS = "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday"
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
_BOUNDS = {
    **dict.fromkeys(("about", "around", "some", "roughly"), "APX {actual} {stated}"),
    **dict.fromkeys(("more than", "over"), "LES {stated} {actual}"),
    **dict.fromkeys(("nearly", "almost", "less than"), "LES {actual} {stated}"),
    "at least": "LEQ {stated} {actual}",
    "up to": "LEQ {actual} {stated}",
}


def count(scene: Scene, box: Box, x: str, kind: str = "") -> Phrase:
    """A number above one, perhaps with a word such as `about` before it, that is the quantity of `x`."""
    text, value = _number(scene, kind)
    if not scene.chance(0.22):
        return [Word(text).evoke(box, f"Quantity {x} {value}")]
    bound, actual, stated = scene.pick(list(_BOUNDS)), scene.variable("x"), scene.variable("x")
    word = Word(bound).evoke(box, f"REF {actual}", f"REF {stated}", _BOUNDS[bound].format(actual=actual, stated=stated))
    word.evoke(box, f"Quantity {x} {actual}", f"quantity.n.01 {actual}", f"quantity.n.01 {stated}")
    return [word, Word(text).evoke(box, f"EQU {stated} {value}")]


def measure(scene: Scene, box: Box, kind: str) -> tuple[Phrase, Referent]:
    x = scene.variable("x")
    phrase = count(scene, box, x, kind)
    if kind == "money" and scene.chance(0.75):
        sign = Word(scene.one_of("$*4|£|€"))
        phrase.insert(-1, sign.evoke(box, f'Unit {x} "{_CURRENCIES[sign.text]}"', f"measure.n.02 {x}"))
    else:
        units = {"money": "dollar|euro|pound|yen", "percent": "percent", "period": "year*4|month*2|week|day|hour"}
        unit = scene.one_of(units[kind])
        text = scene.one_of("%*3|percent*3|per cent") if kind == "percent" else pluralise(unit)
        phrase.append(Word(text).evoke(box, f'Unit {x} "{unit}"', f"measure.n.02 {x}"))
    phrase[0].evoke(box, f"REF {x}")
    return phrase, Referent(x, box, kind, plural=kind == "period")


def age(scene: Scene, box: Box, person: Referent, suffix: str = "") -> Word:
    years, state, x = scene.random.randint(12, 89), scene.variable("s"), scene.variable("x")
    word = Word(f"{years}{suffix}").evoke(box, f"REF {state}", f"REF {x}", f"Attribute {person} {state}")
    word.evoke(box, f'Quantity {x} "{years}"', f'Unit {x} "year"', f"Value {state} {x}")
    return word.evoke(box, f"measure.n.02 {x}", f"old.a.01 {state}")


def year(scene: Scene, box: Box, time: str) -> Word:
    number = scene.random.randint(*scene.pick([(1500, 1899), (1900, 1999), (1950, 2029), (1990, 2029)]))
    return Word(str(number)).evoke(box, f'YearOfCentury {time} "{number}"')


def date(scene: Scene, box: Box, time: str) -> Phrase:
    """A preposition and a date or a time of day. The second word is the one that introduces `time`."""
    number, day = scene.random.randrange(12), scene.random.randint(1, 28)
    month = Word(_MONTHS[number]).evoke(box, f'MonthOfYear {time} "{number + 1:02}"')
    of_month = Word(str(day)).evoke(box, f'DayOfMonth {time} "{day:02}"')
    match scene.one_of("year*8|weekday*7|month*2|month year*2|day*2|day year*2|clock"):
        case "year":
            return [Word("in"), year(scene, box, time)]
        case "weekday":
            weekday = scene.one_of(_WEEKDAYS)
            return [Word("on"), Word(weekday).evoke(box, f'DayOfWeek {time} "{weekday.lower()}"')]
        case "month":
            return [Word("in"), month]
        case "month year":
            return [Word("in"), month, year(scene, box, time)]
        case "day":
            return [Word("on"), *scene.pick([(month, of_month), (of_month, month)])]
        case "day year":
            start = scene.pick([(month, of_month, *plain(",")), (of_month, month)])
            return [Word("on"), *start, year(scene, box, time)]
    hour, minute = scene.random.randint(1, 11), scene.one_of("00|15|30|45")
    half, offset = scene.pick([("a.m.", 0), ("am", 0), ("p.m.", 12), ("pm", 12)])
    return [Word("at"), Word(f"{hour}:{minute} {half}").evoke(box, f'ClockTime {time} "{hour + offset:02}:{minute}"')]


def _number(scene: Scene, kind: str) -> tuple[str, str]:
    """A number as it is written, and as a constant."""
    styles = {"money": "large*3|thousands|small", "percent": "small*2|decimal", "period": "spelled*3|small"}
    style = scene.one_of(styles.get(kind, "spelled*8|small*4|thousands*2|large"))
    value = Decimal(scene.random.randint(2, 12 if style == "spelled" else 40 if kind else 99))
    if style == "decimal" or (style == "large" and scene.chance(0.5)):
        value += Decimal(scene.random.randint(1, 9)) / 10
    if style == "thousands":
        value *= scene.pick([10, 100, 1000])
    text = _SPELLED[int(value) - 2] if style == "spelled" else f"{value:,}"
    if style == "large":
        word, size = scene.pick([("million", 10**6), ("million", 10**6), ("billion", 10**9)][: 3 if kind else 1])
        text, value = f"{text} {word}", Decimal(int(value * size))
    return text, f'"{value}"'
