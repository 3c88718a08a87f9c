"""What a DRS is: clauses, spans, documents, release signatures, well-formedness and WordNet."""

from drsalign.drs.clause import Argument, Clause, Constant, Span
from drsalign.drs.document import Document

__all__ = ["Argument", "Clause", "Constant", "Document", "Span"]
