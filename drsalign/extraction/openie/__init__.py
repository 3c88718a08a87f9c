"""Open information extraction: binary facts in the text's own words. docs/reference/openie.md gives the rules.

`statements` finds the subject and the verbs of each predicate, `complements` what follows them, and `hedges` sees to it
that what the text denies, supposes or reports does not read as a fact. `facts` cuts the result into three.
"""

from drsalign.extraction.openie.facts import Extraction, extractions

__all__ = ["Extraction", "extractions"]
