"""Parse text into Discourse Representation Structures, with every clause tied to its words.

docs/reference/interface.md describes this interface.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from drsalign.drs import Clause, Constant, Document, Span
from drsalign.errors import DrsalignError, InputError, ModelError
from drsalign.loading import Parser, align, load
from drsalign.text.named import Text

__all__ = [
    "Clause",
    "Constant",
    "Document",
    "DrsalignError",
    "InputError",
    "ModelError",
    "Parser",
    "Span",
    "Text",
    "__version__",
    "align",
    "check",
    "entities",
    "evaluate",
    "evaluate_runs",
    "load",
    "parse",
    "parse_to_file",
    "read",
    "read_texts",
    "triples",
    "write",
]

_MODULE_OF = {
    "parse": "jobs",
    "parse_to_file": "jobs",
    "read": "formats",
    "read_texts": "formats.inputs",
    "write": "output",
    "check": "scoring.checking",
    "evaluate": "scoring",
    "evaluate_runs": "scoring",
    "entities": "extraction",
    "triples": "extraction",
}
"""The functions that are imported on first use, so that `import drsalign` and `drsalign --help` stay quick."""

if TYPE_CHECKING:
    from drsalign.extraction import entities, triples
    from drsalign.formats import read
    from drsalign.formats.inputs import read_texts
    from drsalign.jobs import parse, parse_to_file
    from drsalign.output import write
    from drsalign.scoring import evaluate, evaluate_runs
    from drsalign.scoring.checking import check

    __version__: str
else:
    # Hidden from type checkers, which would otherwise accept any name at all.
    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("importlib.metadata").version(__name__)
        if name in _MODULE_OF:
            return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def _as_html(document: Document) -> str:
    """How Jupyter shows a document: pointing at a word lights up its clauses, and the reverse."""
    from drsalign.views.html import fragment

    return fragment(document)


# Set here, above all the layers, since views build on documents and documents know nothing of views.
Document._repr_html_ = _as_html  # type: ignore[attr-defined]
