"""Alignment of Minimal Recursion Semantics. The functions take and return PyDelphin's objects."""

from drsalign.mrs.alignment import Alignment, align
from drsalign.mrs.differences import Difference
from drsalign.mrs.items import Item, read_items
from drsalign.mrs.pairing import pair_items
from drsalign.mrs.selection import Selection, select, select_svd
from drsalign.mrs.svd import SvdAlignment, align_svd

__all__ = [
    "Alignment",
    "Difference",
    "Item",
    "Selection",
    "SvdAlignment",
    "align",
    "align_svd",
    "pair_items",
    "read_items",
    "select",
    "select_svd",
]
