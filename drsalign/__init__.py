"""Parse text into Discourse Representation Structures, with every clause tied to its words."""

from drsalign.drs import Clause, Constant, Document, Span
from drsalign.drs.errors import DrsalignError, InputError, ModelError
from drsalign.parser import Parser, align, load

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
