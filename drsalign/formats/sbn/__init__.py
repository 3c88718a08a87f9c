"""The Simplified Box Notation of PMB 4.0.0 and 5.x. docs/sbn.md says how it maps onto clauses."""

from drsalign.formats.sbn.faults import Fault, sbn_faults
from drsalign.formats.sbn.layouts import parse_sbn
from drsalign.formats.sbn.writer import aligned, one_line

__all__ = ["Fault", "aligned", "one_line", "parse_sbn", "sbn_faults"]
