"""What a DRS is: clauses, concepts, documents and signatures, with one structured view, one check and one repair."""

from drsalign.drs.clause import Argument, Clause, Constant
from drsalign.drs.concept import Concept
from drsalign.drs.document import Document
from drsalign.spans import Span

__all__ = ["Argument", "Clause", "Concept", "Constant", "Document", "Span"]
