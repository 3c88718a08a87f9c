"""Numbers, in words or digits. Each function reads the whole of a lower-case phrase, or gives None."""

import re
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache

from text_to_num import alpha2digit

SCALES = {
    "dozen": 12, "hundred": 100, "k": 10**3, "thousand": 10**3, "m": 10**6, "mn": 10**6, "million": 10**6,
    "bn": 10**9, "billion": 10**9, "trillion": 10**12, "lakh": 10**5, "crore": 10**7,
}  # fmt: skip
_FRACTIONS = {"half": "0.5", "quarter": "0.25"}
_DIGITS = re.compile(r"([0-9]{1,3}(?:,[0-9]{3}){1,6}|[0-9]{1,20})(\.[0-9]{1,8})?(?:st|nd|rd|th)?")
_SCALED = re.compile(rf"(.*?)[ -]?(?<![a-z])({'|'.join(SCALES)})")
_PLACES = 4
_PRECISE = Context(prec=200)
"""More digits than any number that is read has, where the default would round at 28."""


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
        return value * SCALES[found[2]]
    return None


def spelled(value: Decimal) -> str:
    return f"{value.normalize():f}"


def decimal(value: Fraction) -> str:
    """A number in figures: exactly if it has an end, and otherwise to four significant places.

    >>> decimal(Fraction(5, 2)), decimal(Fraction(2, 3)), decimal(Fraction(10**6, 3))
    ('2.5', '0.6667', '333333.3333')
    """
    exact = _PRECISE.divide(value.numerator, value.denominator)
    if Fraction(exact) != value:
        exact = _PRECISE.quantize(exact, Decimal(1).scaleb(min(exact.adjusted(), -1) + 1 - _PLACES))
    return f"{exact.normalize(_PRECISE):f}"


def whole_number(phrase: str) -> int | None:
    value = number(phrase) if phrase else None
    return int(value) if value is not None and value == int(value) else None


def game_score(phrase: str) -> str | None:
    """The result of a game: `6-3` for `6:3` or `six to three`."""
    sides = [whole_number(side) for side in re.split(r" to |[:–-]", phrase)]
    return "-".join(map(str, sides)) if len(sides) == 2 and None not in sides else None
