"""The best one-to-one map between the variables of two sets of labelled tuples, found exactly and deterministically."""

from drsalign.errors import TooLargeError
from drsalign.matching.items import Item, Match
from drsalign.matching.matcher import DEFAULT_TIME_LIMIT, match
from drsalign.matching.refinement import canonical_order

__all__ = ["DEFAULT_TIME_LIMIT", "Item", "Match", "TooLargeError", "canonical_order", "match"]
