"""The Simplified Box Notation of PMB 4.0.0 and 5.x. docs/reference/sbn.md says how it maps onto clauses.

Each `format_` function takes a document in either notation, and returns it with the line ends that close it.
"""

from drsalign.drs import Document
from drsalign.drs.sbn_rules import sbn_faults
from drsalign.formats.sbn.from_clauses import to_sbn
from drsalign.formats.sbn.into_clauses import to_clauses
from drsalign.formats.sbn.layouts import parse_sbn
from drsalign.formats.sbn.writer import aligned, one_line

__all__ = [
    "aligned",
    "format_penman",
    "format_sbn",
    "format_sbn_line",
    "one_line",
    "parse_sbn",
    "sbn_faults",
    "to_clauses",
    "to_sbn",
]


def format_sbn(document: Document) -> str:
    """Aligned SBN: the text, then a concept a line with its words."""
    return aligned(to_sbn(document))


def format_sbn_line(document: Document) -> str:
    """SBN on one line, as the official scorer reads a system's output."""
    return one_line(to_sbn(document)) + "\n"


def format_penman(document: Document) -> str:
    """The SBN graph in Penman notation."""
    from drsalign.formats.sbn.penman_graph import to_penman  # Only this format pays for importing penman.

    return to_penman(to_sbn(document)) + "\n\n"
