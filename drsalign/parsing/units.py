"""The names of units, in the spelling of the Parallel Meaning Bank."""

import re

from drsalign.lexicon import wordnet

_UNITS = {
    "$": "dollar", "€": "euro", "£": "pound", "¥": "yen", "₹": "rupee", "%": "percent", "per cent": "percent",
    "us$": "united states dollar", "usd": "dollar", "eur": "euro", "gbp": "pound", "kg": "kilogram", "g": "gram",
    "mg": "milligram", "km": "kilometer", "m": "meter", "cm": "centimeter", "mm": "millimeter", "ft": "foot",
    "lb": "pound", "lbs": "pound", "oz": "ounce", "ml": "milliliter", "°c": "degree celsius",
    "°f": "degree fahrenheit", "degrees celsius": "degree celsius", "degrees centigrade": "degree celsius",
    "degrees fahrenheit": "degree fahrenheit",
}  # fmt: skip


def unit(phrase: str) -> str | None:
    """The singular name of a unit that is written as a symbol, in short or in the plural."""
    if phrase in _UNITS:
        return _UNITS[phrase]
    singulars = wordnet.base_forms(re.sub(r"(?<=met|lit)re(?=s?$)", "er", phrase), "n")
    return next((form for form in singulars if form != phrase and wordnet.senses(form.replace(" ", "_"), "n")), None)
