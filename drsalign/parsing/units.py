"""The names of units, in the spelling of the Parallel Meaning Bank."""

import re

from drsalign.lexicon import wordnet
from drsalign.text.values.units import COMMON


def unit(phrase: str) -> str | None:
    """The singular name of a unit that is written as a symbol, in short or in the plural."""
    if phrase in COMMON:
        return COMMON[phrase]
    singulars = wordnet.base_forms(re.sub(r"(?<=met|lit)re(?=s?$)", "er", phrase), "n")
    return next((form for form in singulars if form != phrase and wordnet.senses(form.replace(" ", "_"), "n")), None)
