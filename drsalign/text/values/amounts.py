"""Amounts: a number with its sign, scale, unit and bound, or a range of two."""

import re
from dataclasses import dataclass
from fractions import Fraction

from drsalign.spans import Span
from drsalign.text import english, numbers
from drsalign.text.english import word_set
from drsalign.text.values import numerals, units
from drsalign.text.values.context import DASH, EDGE, REACH, word_after, words_before
from drsalign.text.values.value import Amount, Code, Unit, Value

_BOUNDS = {
    "no more than": "<=", "not more than": "<=", "at most": "<=", "a maximum of": "<=", "≤": "<=", "<=": "<=",
    "no less than": ">=", "not less than": ">=", "no fewer than": ">=", "not fewer than": ">=", "at least": ">=",
    "a minimum of": ">=", "≥": ">=", ">=": ">=", "more than": ">", "greater than": ">", "upwards of": ">",
    "in excess of": ">", ">": ">", "less than": "<", "fewer than": "<", "<": "<", "nearly": "<", "almost": "<",
    "approximately": "~", "approx.": "~", "approx": "~", "roughly": "~", "~": "~", "≈": "~",
}  # fmt: skip
_DOUBTFUL_BOUNDS = {
    "about": "~", "around": "~", "some": "~", "over": ">", "above": ">", "under": "<", "below": "<", "up to": "<=",
    "as many as": "<=", "as much as": "<=", "close to": "~",
}  # fmt: skip
_PLAIN_BOUNDS = {"at least", "more than", "less than", "nearly", "almost", "roughly", "approximately"}
_BOUNDS_AFTER = {
    "+": ">=", " or more": ">=", "-plus": ">=", " or less": "<=", " or fewer": "<=", " or so": "~", "-odd": "~",
    "ish": "~", "-ish": "~",
}  # fmt: skip
_WHOLES = "second|minute|hour|day|week|month|year|mile|inch|foot|pound|cup"


def _side(name: str) -> str:
    """The pattern of one number with its sign and unit. Its groups start with `name`."""
    return rf"""
        (?P<{name}>
        (?P<{name}sign> [-−–+] | (?i: minus | negative ) \s )?
        (?: (?P<{name}currency> {units.BEFORE} ) \s? (?P<{name}inner_sign> [-−] )? )?
        (?P<{name}number> {numerals.NUMERAL} )
        (?P<{name}scale> \s? (?i: bn | mn | mln | bln | tn ) \b | (?: [kKmMbB] | MM ) \b (?![/²³]) )?
        (?P<{name}bound> {"|".join(map(re.escape, _BOUNDS_AFTER))} )?
        (?: [\s-]? (?P<{name}unit> {units.AFTER} ) (?![\w²³'’]) (?<![$€£¥₹](?=\d)) )?
        )"""


AMOUNT = rf"""(?x)
    {EDGE} (?= [^\s,] )
    (?: (?P<bound> (?i: {"|".join(map(re.escape, _BOUNDS | _DOUBTFUL_BOUNDS))} ) ) (?: \s | (?<![a-zA-Z]) ) )?
    (?: (?P<opener> (?i: between | from ) ) \s )?
    {_side("a")}
    (?: (?P<link> \s? {DASH} \s? | [\s-] (?i: to | or ) [\s-] | (?(opener) \s and \s | (?!) ) ) {_side("b")} )?
    (?P<below> \s below \s zero | \s (?: {_WHOLES} ) s? \s and \s a \s half )?
    (?! \w | [-–/.,:+*^×=] \d | - [A-Z]+ \b | ['’] \d | (?<=\d) ["”] \s [a-z] )
    """
AND_A_HALF = rf"\b([Aa]n?) ((?:{_WHOLES}) and a half)\b"

_LETTER_SCALES = {"k": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6, "mln": 10**6, "b": 10**9, "bn": 10**9}
_LETTER_SCALES |= {"bln": 10**9, "tn": 10**12}
_VAGUE = word_set("several few many couple tens")
_DIMENSIONS = word_set("high tall long wide deep thick away apart above below from by")
_FUNCTION_WORDS = english.PREPOSITIONS | english.DETERMINERS | english.AUXILIARIES | word_set("and or but when")
_GAMES = re.compile(
    r"w[io]n(s|ning)?|los(e|es|s|t|ing)|(beat|defeat|lead|trail|score|vote|draw|tie|triumph)(s|d|e[dn]|ing)?|led|drew|"
    r"victory|record|majority|odds|ratio|down"
)
_CHANGES = re.compile(
    r"r[io]se[sn]?|f[ae]ll(s|en)?|gr[eo]w[sn]?|up|down|by|cut|slid|(increas|decreas|declin|surg|plung|rais|reduc)e[sd]?|"
    r"(climb|jump|gain|soar|add|dropp?|slipp?|lower)(s|ed)?"
)
_SPREADS = re.compile(r"rang(e[sd]?|ing)|var(y|ies|ied|ying)|(last|cost|weigh|take)(s|ed)?|took|anywhere|aged")
"""The words after which `from 4 to 6` is a range, and not a change."""
_CONTRASTS = word_set("difference differences choose chose choice gap distinguish")
_BELOW = re.compile(r" below(?! ?\w)")
"""`Twenty below` is a temperature under zero, or a place."""
_MODEL = re.compile(r"\w [A-Z]\w+ $")
"""A name before figures, as in `the Boeing 737-800`."""
_WIDEST_CHANGE = 4
"""After `rose` or `fell`, a second number over so many times the first is the level reached."""
_SHARED_SCALE_LIMIT = 10
"""How many times the second number the first may be, and still share its scale."""


@dataclass(slots=True)
class _Number:
    """One side of a match. A part that it lacks is empty."""

    span: Span
    numeral: Span
    """The figures or words of the number, with a scale and a bound that follow them."""
    value: Fraction | None
    scale: int
    """What its last word multiplies it by, which the low end of a range may share."""
    currency: Unit | None
    unit: Unit | None
    bound: str
    is_plain: bool
    is_bound_sure: bool = True

    @property
    def unit_name(self) -> str:
        unit = self.currency or self.unit
        return unit.name if unit else ""


def read_amount(match: re.Match[str]) -> list[Value]:
    first = _number(match, "a")
    if not match["link"]:
        return _alone(match, _bounded(match, _completed(match, first)))
    last = _completed(match, _number(match, "b"))
    if first.value is None or last.value is None:
        return [Code(first.span), Code(last.span)]
    # In `2 to 3 million` and `from 9 to 2 million` both are millions, but not in `from 800 to 2 million`.
    highest = last.value * (_SHARED_SCALE_LIMIT if match["opener"] else 1)
    if first.scale == 1 < last.scale and not first.unit and first.value * last.scale < highest:
        first.value *= last.scale
        first.scale, first.is_plain = last.scale, False
    if _is_range(match, first, last):
        return _range(match, first, last)
    if match["link"] in ("-", "–", "—"):
        return [Code(Span(first.span.start, last.span.end))]
    return [*_alone(match, _bounded(match, first)), *_alone(match, last)]


def read_and_a_half(match: re.Match[str]) -> list[Value]:
    unit = match[2].split()[0]
    return [Amount(Span(*match.span(1)), "1.5", is_plain=False), Unit(Span(*match.span(2)), unit, f"{unit}s")]


def _number(match: re.Match[str], side: str) -> _Number:
    def group(name: str) -> str:
        return match[side + name] or ""

    def span(name: str) -> Span:
        return Span(*match.span(side + name))

    written, letter = group("number").lower(), group("scale").strip().lower()
    value, scale = numerals.value(written), numerals.scale(written)
    currency = unit = None
    if group("currency"):
        currency = units.unit_before(group("currency"), Span(span("").start, span("currency").end))
    if group("unit"):
        unit = units.unit_after(group("unit"), span("unit"))
    start = span("currency").end if group("inner_sign") else span("number").start
    end = max(span(name).end for name in ("number", "scale", "bound"))
    if letter and not (currency or unit or (side == "b" and match["acurrency"])):
        following = word_after(match.string, end)
        if group("scale") == "m" and following in _DIMENSIONS:
            unit, letter, end = units.unit_after("m", span("scale")), "", span("number").end
        elif len(letter) == 1 and not _is_scale(letter, written, following):
            value = None
    if letter:
        scale = _LETTER_SCALES[letter]
    if value is not None:
        value *= _LETTER_SCALES.get(letter, 1)
    sign = group("sign") or group("inner_sign")
    if sign and _is_sign(match.string, span("").start, sign):
        value = value and value * (1 if sign == "+" else -1)
        start = start if currency else span("").start
    is_plain = not (sign or letter or group("bound")) and numerals.is_plain(written)
    if not _is_counted(match.string, span("number"), written):
        value = None
    bound = _BOUNDS_AFTER.get(group("bound"), "")
    return _Number(span(""), Span(start, end), value, scale, currency, unit, bound, is_plain)


def _is_scale(letter: str, numeral: str, following: str) -> bool:
    """Whether a letter multiplies a number that has no currency: in `5m users`, but not in `the 100m final`."""
    if letter == "k":
        return numeral not in ("401", "4", "8") or following.endswith("s")  # A pension plan, and screens.
    return following == "people" or (following.endswith("s") and following not in _FUNCTION_WORDS)


def _is_sign(text: str, start: int, sign: str) -> bool:
    """Whether a dash or a `minus` makes a number negative, and does not subtract it."""
    previous = words_before(text, start)[-1:] or [""]
    subtracts = previous[0][-1:].isdigit() or previous[0] in english.NUMBER_WORDS or previous == ["or"]
    return not (subtracts and sign[0].isalpha())


def _is_counted(text: str, span: Span, numeral: str) -> bool:
    """Whether the words round a numeral let it mean its number. `Several hundred` is not 100, nor `on 3/4` 0.75."""
    before, following = words_before(text, span.start), word_after(text, span.end)
    previous = before[-1] if before else ""
    if numeral in numbers.SCALES:
        return _VAGUE.isdisjoint(before[-2:])
    if previous == "point" and numeral.isalpha():
        return False
    if _BELOW.match(text, span.end):
        return False
    if numeral == "one":
        return previous != "no"
    if numeral == "half":
        return previous not in ("the", "first", "second", "other", "last", "each") or following.startswith("dozen")
    if numerals.SLASHED.fullmatch(numeral):
        is_dated = previous in ("on", "until", "since", "dated", "due", "from", "by", "before", "after")
        return following == "of" or (following not in _FUNCTION_WORDS | {""} and not is_dated)
    return True


def _completed(match: re.Match[str], number: _Number) -> _Number:
    """A number with what follows its unit: `below zero`, or `and a half`."""
    if not match["below"] or number.value is None:
        return number
    number.is_plain = False
    rest = Span(match.start("below") + 1, match.end())
    if match["below"].endswith("half"):
        name = match["below"].split()[0].removesuffix("s")
        number.value += Fraction(1, 2)
        number.unit = Unit(rest, name, f"{name}s")
        return number
    number.value = -number.value
    if number.unit:
        number.unit = Unit(Span(number.unit.span.start, rest.end), number.unit.name, "degrees")
    else:
        number.numeral = Span(number.numeral.start, rest.end)
    return number


def _bounded(match: re.Match[str], number: _Number) -> _Number:
    """The first number of a match with the bound before it, which it takes in unless that is a plain one."""
    bound = (match["bound"] or "").lower()
    if bound in _DOUBTFUL_BOUNDS:
        if not number.bound:
            number.bound, number.is_bound_sure = _DOUBTFUL_BOUNDS[bound], False
    elif bound:
        number.bound = _BOUNDS[bound]
        if bound not in _PLAIN_BOUNDS:
            _start_at(number, match.start())
    return number


def _start_at(number: _Number, start: int) -> None:
    number.is_plain = False
    if number.currency:
        number.currency = number.currency._replace(span=Span(start, number.currency.span.end))
    else:
        number.numeral = Span(start, number.numeral.end)


def _alone(match: re.Match[str], number: _Number) -> list[Value]:
    if number.value is None:
        return [Code(number.span)]
    return _with_units(number, numerals.constant(number.value))


def _with_units(number: _Number, constant: str) -> list[Value]:
    currency = number.currency
    if currency and not number.is_plain:
        currency = currency._replace(like="$")
    # `$5 USD` has one unit.
    unit = None if currency and number.unit and number.unit.like in ("", "dollars") else number.unit
    amount = Amount(number.numeral, constant, number.bound, number.is_plain, number.is_bound_sure)
    return list(filter(None, [currency, amount, unit]))


def _is_range(match: re.Match[str], low: _Number, high: _Number) -> bool:
    link, opener = match["link"].strip(" -").strip().lower(), (match["opener"] or "").lower()
    if low.value is None or high.value is None or low.value >= high.value:
        return False
    if (low.unit and not high.unit) or (low.unit_name and high.unit_name not in ("", low.unit_name)):
        return False
    before, following = words_before(match.string, match.start()), word_after(match.string, match.end())
    has_unit = bool(low.unit_name or high.unit_name)
    if link == "and":
        return opener == "between" and _CONTRASTS.isdisjoint(before)
    if link == "or":
        return not low.unit_name and high.value <= 2 * low.value
    if not has_unit and (_is_phone(match, low.value, high.value) or any(map(_GAMES.fullmatch, [*before, following]))):
        return False
    if link != "to":
        return has_unit or not _MODEL.search(match.string, max(match.start() - REACH, 0), match.start())
    if opener:
        return any(map(_SPREADS.fullmatch, before[-2:]))
    if low.unit_name:
        # `Rose $2 to $40` and `gave $5 to 10 people` are not ranges.
        is_change = any(map(_CHANGES.fullmatch, before[-2:]))
        return not is_change and (bool(high.unit_name) or high.scale > 1)
    # Nor are `at ten to eleven` and `fell 12 to 3,400 points`.
    is_far = high.value > _WIDEST_CHANGE * low.value and any(map(_CHANGES.fullmatch, before[-2:]))
    is_counted = has_unit or following not in _FUNCTION_WORDS - {"of"} | {""} or any(map(_SPREADS.fullmatch, before))
    return is_counted and not is_far and following not in ("o", "am", "pm", "now")


def _is_phone(match: re.Match[str], low: Fraction, high: Fraction) -> bool:
    """`555-1234` and `3-5213` are no ranges, though `500-1000` and `1-100` are."""
    is_odd = high % 10 != 0 and len(match["bnumber"]) >= len("1234") and match["bnumber"].isdigit()
    return is_odd and len(str(low)) < len(match["bnumber"])


def _range(match: re.Match[str], low: _Number, high: _Number) -> list[Value]:
    ends = (numbers.decimal(end.value) for end in (low, high) if end.value is not None)
    constant = "..".join(ends)
    low.numeral, low.unit = Span(low.numeral.start, high.numeral.end), high.unit
    low.is_plain, low.bound = False, ""
    if match["opener"]:
        _start_at(low, match.start("opener"))
    return _with_units(low, constant)
