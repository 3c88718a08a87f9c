"""The names of units, in the spelling of the Parallel Meaning Bank."""

import re

from drsalign.lexicon import wordnet
from drsalign.text.values.units import COMMON

_BRITISH = re.compile(r"(?<=met|lit)re(?=s?$)")


def unit(phrase: str) -> str | None:
    """The singular name of a unit that is written as a symbol, in short or in the plural."""
    if phrase in COMMON:
        return COMMON[phrase]
    american = _BRITISH.sub("er", phrase) if phrase.endswith(("re", "res")) else phrase
    singulars = wordnet.base_forms(american, "n")
    return next((form for form in singulars if form != phrase and wordnet.senses(form.replace(" ", "_"), "n")), None)
