"""The symbols of units and currencies, and their names in the spelling of the Parallel Meaning Bank."""

import re

import iso4217

from drsalign.spans import Span
from drsalign.text.english import word_set
from drsalign.text.values.value import Unit

COMMON = {
    "$": "dollar", "€": "euro", "£": "pound", "¥": "yen", "₹": "rupee", "%": "percent", "per cent": "percent",
    "us$": "united states dollar", "usd": "dollar", "eur": "euro", "gbp": "pound", "kg": "kilogram", "g": "gram",
    "mg": "milligram", "km": "kilometer", "m": "meter", "cm": "centimeter", "mm": "millimeter", "ft": "foot",
    "lb": "pound", "lbs": "pound", "oz": "ounce", "ml": "milliliter", "°c": "degree celsius",
    "°f": "degree fahrenheit", "degrees celsius": "degree celsius", "degrees centigrade": "degree celsius",
    "degrees fahrenheit": "degree fahrenheit",
}  # fmt: skip
"""In lower case. The parser knows these from its training."""

_SIGNS = {
    "A$": "australian dollar", "AU$": "australian dollar", "C$": "canadian dollar", "CA$": "canadian dollar",
    "HK$": "hong kong dollar", "NZ$": "new zealand dollar", "S$": "singapore dollar", "NT$": "new taiwan dollar",
    "R$": "real", "Rs": "rupee", "Rs.": "rupee", "RMB": "yuan", "₩": "won", "₽": "ruble", "₺": "lira", "₪": "shekel",
    "₦": "naira", "₱": "peso", "฿": "baht", "₫": "dong", "₴": "hryvnia",
}  # fmt: skip
_ALSO_WORDS = word_set("ALL AMD BAM BOB BSD CHE COP CRC CUP CVE DOP GEL MAD MOP PEN PHP RON SOS TOP TRY USN XXX")
"""Currency codes that more often mean something else, as in `TOP 10` and `PHP 8`."""
_CODES = {money.code: money.currency_name.lower() for money in iso4217.Currency if money.code not in _ALSO_WORDS}
_CURRENCIES = _CODES | _SIGNS | {sign: COMMON[sign.lower()] for sign in "$ € £ ¥ ₹ US$ USD EUR GBP".split()}

_MEASURES = {
    "percent": {"%": "percent", "percent": "percent", "per cent": "percent", "pct": "percent"},
    "cents": {"¢": "cent"},
    "meters": {
        "km": "kilometer", "m": "meter", "cm": "centimeter", "mm": "millimeter", "nm": "nanometer", "ft": "foot",
        "µm": "micrometer", "mi": "mile", "yd": "yard", "yds": "yard", "sq ft": "square foot", "sq m": "square meter",
        "m²": "square meter", "km²": "square kilometer", "sq km": "square kilometer", "sq mi": "square mile",
        "m³": "cubic meter", "ha": "hectare", "km/h": "kilometer per hour", "kph": "kilometer per hour",
        "km / h": "kilometer per hour", "mph": "mile per hour", "m/s": "meter per second",
        "rpm": "revolution per minute",
    },
    "tons": {
        "kg": "kilogram", "g": "gram", "mg": "milligram", "µg": "microgram", "mcg": "microgram", "lb": "pound",
        "lbs": "pound", "oz": "ounce", "fl oz": "fluid ounce", "ml": "milliliter", "mL": "milliliter", "L": "liter",
        "l": "liter", "gal": "gallon", "tsp": "teaspoon", "tbsp": "tablespoon", "kcal": "kilocalorie",
        "kB": "kilobyte", "KB": "kilobyte", "MB": "megabyte", "GB": "gigabyte", "TB": "terabyte", "W": "watt",
        "kW": "kilowatt", "MW": "megawatt", "GW": "gigawatt", "kWh": "kilowatt hour", "MWh": "megawatt hour",
        "GWh": "gigawatt hour", "V": "volt", "kV": "kilovolt", "Hz": "hertz", "kHz": "kilohertz", "MHz": "megahertz",
        "GHz": "gigahertz", "dB": "decibel", "hp": "horsepower", "Mbps": "megabit per second",
    },
    "hours": {
        "h": "hour", "hr": "hour", "hrs": "hour", "min": "minute", "mins": "minute", "sec": "second", "secs": "second",
        "ms": "millisecond", "wks": "week", "yr": "year", "yrs": "year",
    },
    "degrees": {
        "°": "degree", "degree": "degree", "degrees": "degree", "°C": "degree celsius", "° C": "degree celsius",
        "℃": "degree celsius", "°F": "degree fahrenheit", "° F": "degree fahrenheit", "℉": "degree fahrenheit",
        "degrees C": "degree celsius", "degrees F": "degree fahrenheit", "degrees Celsius": "degree celsius",
        "degrees celsius": "degree celsius", "degrees centigrade": "degree celsius",
        "degrees Centigrade": "degree celsius", "degrees Fahrenheit": "degree fahrenheit",
        "degrees fahrenheit": "degree fahrenheit",
    },
    "dollars": _CURRENCIES,
}  # fmt: skip
"""What can follow a number, under a common unit of the same kind."""
_AFTER = {symbol: (name, like) for like, names in _MEASURES.items() for symbol, name in names.items()}
_LONGEST_SYMBOL = max(map(len, _AFTER))


def _any_of(symbols: set[str]) -> str:
    return "|".join(map(re.escape, sorted(symbols, key=lambda symbol: (-len(symbol), symbol))))


BEFORE, AFTER = _any_of(set(_CURRENCIES)), _any_of(set(_AFTER))
"""Patterns for the symbols that can stand before a number, and after one."""


def stand_beside(text: str, span: Span) -> bool:
    """Whether the symbol of a currency stands before some figures, or that of any unit after them."""
    before = text[max(span.start - _LONGEST_SYMBOL, 0) : span.start].split()[-1:]
    after = text[span.end : span.end + _LONGEST_SYMBOL].split()[:1]
    return any(word in _CURRENCIES for word in before) or any(word.rstrip(".,;") in _AFTER for word in after)


def unit_before(symbol: str, span: Span) -> Unit:
    return Unit(span, _CURRENCIES[symbol], "" if symbol in ("$", "€", "£", "US$") else "$")


def unit_after(symbol: str, span: Span) -> Unit:
    name, like = _AFTER[symbol]
    is_common = symbol.lower() in COMMON or symbol in ("percent", "degree", "degrees")
    return Unit(span, name, "" if is_common and symbol != "m" else like)
