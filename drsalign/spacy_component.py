"""The spaCy component. `nlp.add_pipe("drsalign")` gives each Doc its DRS as `doc._.drs`."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span, Token
from spacy.util import filter_spans, minibatch

import drsalign
from drsalign.drs import Clause, Document
from drsalign.errors import InputError
from drsalign.extraction import Triple, entities, triples
from drsalign.formats.jsonl import format_json, parse_json
from drsalign.text.chunks import in_chunks

_STORED = "drs_json"
"""The extension that holds the DRS. It is a string, as Doc.to_bytes, DocBin and `n_process` take only plain data."""
_IMPORTING_PROCESS = os.getpid()
_ASSIGNS = ["doc._.drs", "doc._.triples", "doc.ents", "doc.sents", "token.is_sent_start"]

ErrorHandler = Callable[[str, Any, list[Doc], Exception], Any]
"""spaCy's: it takes the component's name, the component, the Docs that failed, and the error."""


class Component:
    """Parses the whole text of each Doc. It needs no other component, and does not depend on spaCy's tokens."""

    def __init__(self, name: str, model: str, device: str | None, error_handler: ErrorHandler) -> None:
        self.name, self.model, self.device, self.error_handler = name, model, device, error_handler
        self._parser_of_process: dict[int, drsalign.Parser] = {}

    def __call__(self, doc: Doc) -> Doc:
        return next(self._parse([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        """Parse `batch_size` Docs at a time, lazily and in order. One that is refused goes to the error handler."""
        for batch in minibatch(filter(self._accepts, docs), batch_size):
            yield from self._parse(batch)

    def set_error_handler(self, error_handler: ErrorHandler) -> None:
        self.error_handler = error_handler

    def get_error_handler(self) -> ErrorHandler:
        return self.error_handler

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return Component, (self.name, self.model, self.device, self.error_handler)

    def _accepts(self, doc: Doc) -> bool:
        """Whether a parser takes the text. It is tried alone, so that it cannot take its batch down with it."""
        try:
            next(in_chunks([doc.text]))
        except InputError as error:
            self.error_handler(self.name, self, [doc], error)
            return False
        return True

    def _parse(self, docs: list[Doc]) -> Iterator[Doc]:
        for doc, document in zip(docs, self._parser().parse([doc.text for doc in docs]), strict=True):
            doc._.set(_STORED, format_json(document))
            _set_sentences(doc, document)
            _set_entities(doc, document)
            yield doc

    def _parser(self) -> drsalign.Parser:
        """Loaded on first use in each process, since the threads of a parser do not survive a fork."""
        process = os.getpid()
        if process not in self._parser_of_process:
            if process != _IMPORTING_PROCESS:
                # There is a worker for each core. And if the parent has used torch, a forked child with several
                # threads waits for the parent's for ever.
                os.environ["OMP_NUM_THREADS"] = "1"
                if torch := sys.modules.get("torch"):
                    torch.set_num_threads(1)
            self._parser_of_process[process] = drsalign.load(self.model, device=self.device)
        return self._parser_of_process[process]


@Language.factory("drsalign", default_config={"model": "en", "device": None}, assigns=_ASSIGNS)
def make_component(nlp: Language, name: str, model: str, device: str | None) -> Component:
    return Component(name, model, device, nlp.default_error_handler)


def _set_sentences(doc: Doc, document: Document) -> None:
    # A Doc of one token or none counts as having its sentences.
    if doc.has_annotation("SENT_START"):
        return
    spans = (doc.char_span(start, end, alignment_mode="expand") for start, end in document.sentences[1:])
    # All at once, since to set one token's `is_sent_start` takes a pass over the whole Doc. -1 is "does not start".
    marks: Any = np.full((len(doc), 1), -1)
    marks[[0, *(span.start for span in spans if span)]] = 1
    doc.from_array(["SENT_START"], marks.astype(np.uint64))


def _set_entities(doc: Doc, document: Document) -> None:
    if doc.has_annotation("ENT_IOB"):
        return
    found = entities(document)
    spans = (doc.char_span(*entity.span, label=entity.type, alignment_mode="expand") for entity in found if entity.span)
    # spaCy's entities cannot overlap, so the longest is kept. Other tokens stay open to a later component.
    doc.set_ents(filter_spans(span for span in spans if span), default="unmodified")


def _triples(doc: Doc) -> list[Triple]:
    stored = doc._.get(_STORED)
    return list(_triples_of(stored)) if stored else []


@lru_cache(maxsize=16)
def _triples_of(stored: str) -> list[Triple]:
    return triples(_decoded(stored))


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
Doc.set_extension("triples", getter=_triples, force=True)
Doc.set_extension("drs_spans", method=_spans, force=True)
Token.set_extension("drs_clauses", getter=_clauses, force=True)
Span.set_extension("drs_clauses", getter=_clauses, force=True)
