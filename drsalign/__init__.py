"""Parse text into Discourse Representation Structures, with every clause tied to its words."""

from drsalign.drs import Clause, Constant, Document, Span
from drsalign.errors import DrsalignError, InputError, ModelError
from drsalign.loading import Parser, align, load


def _as_html(document: Document) -> str:
    """How Jupyter shows a document: pointing at a word lights up its clauses, and the reverse."""
    from drsalign.views.html import fragment

    return fragment(document)


# Set here, above all the layers, since views build on documents and documents know nothing of views.
Document._repr_html_ = _as_html  # type: ignore[attr-defined]

__all__ = [
    "Clause",
    "Constant",
    "Document",
    "DrsalignError",
    "InputError",
    "ModelError",
    "Parser",
    "Span",
    "align",
    "load",
]
