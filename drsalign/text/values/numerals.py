"""One number as real text writes it: with a leading point, spaced thousands, a fraction or a scale."""

import re
import unicodedata
from fractions import Fraction

from drsalign.text import numbers

_SMALL = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|"
    "eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
)
_SCALE = "(?:dozen|hundred|thousand|million|billion|trillion|lakhs?|crores?)"
_DENOMINATORS = {
    "half": 2, "halve": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8,
    "ninth": 9, "tenth": 10, "twelfth": 12, "sixteenth": 16, "twentieth": 20, "hundredth": 100, "thousandth": 1000,
}  # fmt: skip
_PART = f"(?:{'|'.join(_DENOMINATORS)})"
WORDS = frozenset({*_SMALL.split("|"), *_DENOMINATORS, *numbers.SCALES} - {"k", "m"})
"""A numeral that has no figures has one of these."""
_VULGAR = "[¼-¾⅐-⅞]"
_SPACE = "[ \N{NO-BREAK SPACE}\N{THIN SPACE}\N{NARROW NO-BREAK SPACE}]"
SLASHED = re.compile(r"[1-9]\d?[/⁄](?:100|10|12|16|32|64|[2-68])(?!\d)")
"""Only the usual denominators, since `9/11` and `24/7` are no fractions."""

_FRACTION = rf"""
    (?: {SLASHED.pattern} | {_VULGAR}
      | (?: one | an? (?= \s \w+ \s of \b | \s half | \s quarter \s {_SCALE} ) ) [\s-] {_PART} \b (?! - )
      | (?: {_SMALL} ) (?: - | \s (?! quarters (?! \s of \b ) ) ) {_PART} s \b )"""
_FIGURES = rf"""
    (?: [1-9]\d{{0,2}} (?: {_SPACE} \d{{3}} (?!\d) ){{1,5}} (?: \.\d{{1,12}} )?
      | [0-9]{{1,20}} (?: [.,] [0-9]{{1,12}} ){{0,6}} (?: e[-−+]?\d\d? \b )?
      | \. [0-9]{{1,12}} )"""
_SPELLED = rf"""
    (?: a \s (?= {_SCALE} ) )? (?: {_SMALL} | {_SCALE} ) \b
    (?: (?: [\s-] | [\s-] point [\s-] | (?<= hundred ) \s and \s (?! \w+ \s hundred )
          | (?: (?<= thousand ) | (?<= illion ) ) (?: \s and \s (?! \w+ \s {_SCALE} ) ) )
        (?: {_SMALL} | {_SCALE} ) \b (?! [\s-] {_PART} s \b ) ){{0,16}}"""
NUMERAL = rf"""(?i:
    (?: {_FRACTION} | half \b | (?> {_FIGURES} | {_SPELLED} ) (?: (?: [\s-] and [\s-] | [\s-]? ) {_FRACTION} )? )
    (?: (?: \s of )? \s an? (?= \s {_SCALE} \b ) )? (?: [\s-]? {_SCALE} \b ){{0,3}} )"""
"""A verbose pattern with no groups."""

_SCALED = re.compile(rf"(.+?)(?:(?: of)? an?)?[ -]?({_SCALE})")
_MIXED = re.compile(rf"(?:(.+?)(?:[ -]and[ -]|[ -]|(?={_VULGAR})))??(\d+[/⁄]\d+|{_VULGAR}|(?:\w+[ -])?{_PART}s?)")
_GROUPED = re.compile(
    r"(?:[1-9]\d{0,2}(?:(?:,\d{3})+|(?:,\d\d)+,\d{3}|(?: \d{3})+)|[1-9]\d*|0)?(?:\.\d+)?(?:e[-+]?\d+)?"
)
_CONTINENTAL = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+,\d+")


def value(numeral: str) -> Fraction | None:
    """The value of a lower-case match of NUMERAL. None if it is ill-formed, as `1,23` and `007` are.

    >>> [str(value(numeral)) for numeral in ("2 1/2", "two thirds", ".25", "725 000", "5 crore", "1,23")]
    ['5/2', '2/3', '1/4', '725000', '50000000', 'None']
    """
    numeral = " ".join(numeral.split()).replace("−", "-")
    if _GROUPED.fullmatch(numeral):
        return Fraction(numeral.replace(",", "").replace(" ", ""))
    if _CONTINENTAL.fullmatch(numeral):
        return Fraction(numeral.replace(".", "").replace(",", "."))
    if mixed := _MIXED.fullmatch(numeral):
        whole, part = value(mixed[1] or "0"), _fraction(mixed[2])
        return None if whole is None or part is None else whole + part
    if numeral[0].isalpha() and (spelled := numbers.number(numeral)) is not None:
        return Fraction(spelled)
    if (scaled := _SCALED.fullmatch(numeral)) and (count := value(scaled[1])) is not None:
        return count * scale(numeral)
    return None


def scale(numeral: str) -> int:
    """What the last word of a numeral multiplies it by."""
    scaled = _SCALED.fullmatch(" ".join(numeral.split()))
    return numbers.SCALES[scaled[2].removesuffix("s")] if scaled else 1


def is_plain(numeral: str) -> bool:
    """Whether a numeral is of the ordinary kinds that `numbers.number` reads."""
    return numbers.number(numeral) == value(numeral) and not re.search("lakh|crore", numeral)


def constant(number: Fraction) -> str:
    """A number as a DRS holds it. The Parallel Meaning Bank writes `2/3` and `3/4`, but `0.5` and `2.5`."""
    is_simple = 0 < number < 1 and number.denominator in (3, 6, 7, 9, 12)
    return str(number) if is_simple else numbers.decimal(number)


def _fraction(written: str) -> Fraction | None:
    """A proper fraction."""
    if len(written) == 1:
        written = unicodedata.normalize("NFKC", written)
    *above, below = re.split("[/⁄ -]", written)
    numerator = numbers.whole_number(above[0]) if above and above[0] not in ("a", "an") else 1
    denominator = int(below) if below.isdigit() else _DENOMINATORS[below.removesuffix("s")]
    return Fraction(numerator, denominator) if numerator and numerator < denominator else None
