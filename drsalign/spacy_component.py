"""The spaCy component. `nlp.add_pipe("drsalign")` gives each Doc its DRS as `doc._.drs`."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.util import minibatch

import drsalign
from drsalign.drs import Clause, Document
from drsalign.formats.jsonl import format_json, parse_json

_STORED = "drs_json"
"""The extension that holds the DRS. It is a string, as Doc.to_bytes, DocBin and `n_process` take only plain data."""


class Component:
    """Parses the whole text of each Doc. It needs no other component, and does not depend on spaCy's tokens."""

    def __init__(self, model: str, device: str | None) -> None:
        self.model, self.device = model, device
        self._parser: drsalign.Parser | None = None

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        """Parse `batch_size` Docs at a time, lazily and in order."""
        if self._parser is None:
            # Loaded on first use, so that each of spaCy's worker processes has its own.
            self._parser = drsalign.load(self.model, device=self.device)
        for batch in minibatch(docs, batch_size):
            for doc, document in zip(batch, self._parser.parse([doc.text for doc in batch]), strict=True):
                doc._.set(_STORED, format_json(document))
                yield doc

    def __reduce__(self) -> tuple[type, tuple[str, str | None]]:
        return Component, (self.model, self.device)


@Language.factory("drsalign", default_config={"model": "en", "device": None}, assigns=["doc._.drs"])
def make_component(nlp: Language, name: str, model: str, device: str | None) -> Component:
    return Component(model, device)


def _drs(doc: Doc) -> Document | None:
    stored = doc._.get(_STORED)
    return stored and _decoded(stored)


@lru_cache(maxsize=16)
def _decoded(stored: str) -> Document:
    return next(parse_json([stored]))


def _spans(doc: Doc, clause: Clause) -> list[Span]:
    """The spaCy spans of a clause. One that covers part of a token takes the whole token."""
    found = (doc.char_span(start, end, alignment_mode="expand") for start, end in clause.spans)
    return [span for span in found if span]


@lru_cache(maxsize=16)
def _by_character(stored: str) -> dict[int, list[int]]:
    index: dict[int, list[int]] = {}
    for number, clause in enumerate(_decoded(stored).clauses):
        for start, end in clause.spans:
            for offset in range(start, end):
                index.setdefault(offset, []).append(number)
    return index


def _clauses(part: Token | Span) -> list[Clause]:
    """The clauses that any character of a token or span evokes, in the order of the DRS."""
    if not (stored := part.doc._.get(_STORED)):
        return []
    start = part.idx if isinstance(part, Token) else part.start_char
    index, clauses = _by_character(stored), _decoded(stored).clauses
    numbers = {number for offset in range(start, start + len(part.text)) for number in index.get(offset, ())}
    return [clauses[number] for number in sorted(numbers)]


Doc.set_extension(_STORED, default=None, force=True)
Doc.set_extension("drs", getter=_drs, force=True)
Doc.set_extension("drs_spans", method=_spans, force=True)
Token.set_extension("drs_clauses", getter=_clauses, force=True)
Span.set_extension("drs_clauses", getter=_clauses, force=True)
