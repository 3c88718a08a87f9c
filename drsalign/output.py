"""Writing documents in any format. A new format is one more row of `FORMATS`."""

import shutil
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import astuple, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from drsalign.drs import Document
from drsalign.drs.signature import is_sbn
from drsalign.errors import IncompleteError, InputError
from drsalign.formats import records, sbn
from drsalign.formats.clauses import format_clauses
from drsalign.formats.files import STANDARD_STREAM, StrPath, write_whole
from drsalign.formats.jsonl import format_json, json_line
from drsalign.formats.sbn.losses import Loss
from drsalign.formats.tables import csv_rows, inert
from drsalign.views import latex

_UNALIGNED = "DRSs without alignments gave no spans; `drsalign align` adds them"
_ONE_CONJECTURE = (
    "A problem has one conjecture, since a prover may be content with any one of several. To prove them all, put the "
    "sentences in one text."
)
_PAGE = (100, 0)
"""The columns and rows that boxes are drawn for where there is no terminal."""


class Format(NamedTuple):
    """How documents are written. What is slow to import is imported by the function that needs it."""

    render: Callable[[Document, int], str]
    """The output for a document and its number, which counts from 0."""
    convert: Callable[[Document], Document] = lambda document: document
    """Gives the document in the notation that `render` takes, with a note of each loss."""
    needs_spans: bool = False
    header: str = ""
    """What stands once, before all documents."""
    footer: str = ""
    """What stands once, after them."""
    fits_terminal: bool = False
    """Whether `render` asks for the terminal's width, so that no other process can stand in for this one."""
    refusal: str = ""
    """Why there can be no second document, if there cannot."""


class Rendered(NamedTuple):
    """The output for some documents. It is plain data, which a worker can send and a file can keep."""

    text: str
    documents: int
    losses: dict[str, int]
    left_out: list[str]
    """A message for each document that the format cannot hold."""


def _boxes(document: Document, number: int) -> str:
    from drsalign.views.box import format_box

    return format_box(document, shutil.get_terminal_size(_PAGE).columns)


def _dot(document: Document, number: int) -> str:
    from drsalign.views.dot import format_dot

    return format_dot(document, number)


def _tptp(document: Document, number: int, conjecture: bool = False) -> str:
    from drsalign.views.logic import format_tptp

    return format_tptp(document, number, conjecture)


def _nltk(document: Document, number: int) -> str:
    from drsalign.views.logic import format_nltk

    return format_nltk(document)


def _entity_records(document: Document, number: int) -> Iterator[records.Record]:
    from drsalign.extraction import entities

    return ({"document": number, "id": document.id} | entity.to_json(document.text) for entity in entities(document))


def _triple_records(document: Document, number: int) -> Iterator[records.Record]:
    from drsalign.extraction import triples

    return ({"document": number, "id": document.id} | triple.to_json() for triple in triples(document))


def _entities(document: Document, number: int) -> str:
    return "".join(map(json_line, _entity_records(document, number)))


def _triples(document: Document, number: int) -> str:
    return "".join(map(json_line, _triple_records(document, number)))


def _entities_csv(document: Document, number: int) -> str:
    return csv_rows(map(records.entity_row, _entity_records(document, number)))


def _triples_csv(document: Document, number: int) -> str:
    return csv_rows(map(records.triple_row, _triple_records(document, number)))


def _openie(document: Document, number: int) -> str:
    from drsalign.extraction.openie import extractions

    rows = ((document.id or number, *astuple(extraction)) for extraction in extractions(document))
    return csv_rows(([inert(cell) for cell in row] for row in rows), "\t")


FORMATS = {
    "clauses": Format(lambda document, _: format_clauses(document), sbn.to_clauses),
    "sbn": Format(lambda document, _: sbn.format_sbn(document), sbn.to_sbn),
    "sbn-line": Format(lambda document, _: sbn.format_sbn_line(document), sbn.to_sbn),
    "json": Format(lambda document, _: format_json(document)),
    "box": Format(_boxes, fits_terminal=True),
    "entities": Format(_entities, needs_spans=True),
    "triples": Format(_triples, needs_spans=True),
    "entities-csv": Format(_entities_csv, needs_spans=True, header=csv_rows([records.ENTITY_COLUMNS])),
    "triples-csv": Format(_triples_csv, needs_spans=True, header=csv_rows([records.TRIPLE_COLUMNS])),
    "openie": Format(_openie, needs_spans=True, header="document\tconfidence\tsubject\trelation\tobject\n"),
    "penman": Format(lambda document, _: sbn.format_penman(document), sbn.to_sbn),
    "tptp": Format(_tptp),
    "tptp-conjecture": Format(partial(_tptp, conjecture=True), refusal=_ONE_CONJECTURE),
    "nltk": Format(_nltk),
    "latex": Format(lambda document, _: latex.format_latex(document), header=latex.PREAMBLE, footer=latex.ENDING),
    "dot": Format(_dot),
}


def write(documents: Iterable[Document], path: StrPath | None = None, format: str | None = None) -> Counter[str]:
    """Write documents as they come: to a file, whole or not at all, or to standard output if `path` is None or `-`.

    `format` is a key of `FORMATS`, and by default each document's own notation. The result counts each kind of loss.

    A document that the format cannot hold is written with no clauses, so that the others keep their positions. When all
    are written, an `IncompleteError` names it.
    """
    pieces = (render([document], number, format) for number, document in enumerate(documents))
    return write_rendered(pieces, path, format)


def check_format(format: str | None) -> None:
    if format not in (None, *FORMATS):
        raise InputError(f'"{format}" is not a format. Choose from {", ".join(FORMATS)}.')


def render(documents: Iterable[Document], start: int, format: str | None) -> Rendered:
    """The output for documents whose numbers count from `start`."""
    texts, left_out = [], []
    losses: Counter[str] = Counter()
    for number, document in enumerate(documents, start):
        own_notation = "sbn" if is_sbn(document) else "clauses"
        chosen = FORMATS[format or own_notation]
        if number and chosen.refusal:
            raise InputError(chosen.refusal)
        try:
            converted = chosen.convert(document)
            texts.append(chosen.render(converted, number))
            losses.update(_losses(document, converted, chosen))
        except InputError as error:
            line = f" (line {document.line})" if document.line else ""
            left_out.append(f"document {number + 1}{line} was left out: {error}")
            texts.append(chosen.render(chosen.convert(replace(document, clauses=())), number))
    return Rendered("".join(texts), len(texts), dict(losses), left_out)


def write_rendered(
    pieces: Iterable[Rendered], path: StrPath | None, format: str | None, drafts: Path | None = None
) -> Counter[str]:
    """`write`, for documents that are rendered already. `drafts` is the folder for the unfinished file."""
    check_format(format)
    losses: Counter[str] = Counter()
    left_out = []
    with write_whole(path or STANDARD_STREAM, drafts) as file:
        if format:
            file.write(FORMATS[format].header)
        for piece in pieces:
            file.write(piece.text)
            losses.update(piece.losses)
            left_out += piece.left_out
            if file is sys.stdout:
                file.flush()  # The reader of a pipe should not wait for a buffer to fill.
        if format:
            file.write(FORMATS[format].footer)
    if left_out:
        incomplete = IncompleteError("\n".join([*left_out, "Each has an empty DRS in its place; all else is written."]))
        incomplete.losses = losses
        raise incomplete
    return losses


def _losses(document: Document, converted: Document, format: Format) -> dict[str, int]:
    """How often each kind of thing was lost on the way from `document` to `converted`."""
    added = [note for note in converted.notes if note not in document.notes]
    losses = {note.removesuffix("."): 1 for note in added if not isinstance(note, Loss)}
    losses |= {note.kind: note.times for note in added if isinstance(note, Loss)}
    if format.needs_spans and document.clauses and not any(clause.spans for clause in document.clauses):
        losses[_UNALIGNED] = 1
    return losses
