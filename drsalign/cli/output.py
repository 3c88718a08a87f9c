"""Writing documents in a chosen format, for every command that has `--format`."""

import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from drsalign.drs import Document
from drsalign.errors import InputError
from drsalign.formats.files import StrPath, write_whole

FORMATS = ("clauses", "sbn", "sbn-line", "json", "box", "entities", "triples", "penman")


def check_paths(output: str | None, *inputs: str | None) -> None:
    """Refuse an output that would replace an input, or the `.raw` file beside one."""
    if inputs.count("-") > 1:
        raise click.UsageError("Only one file can be standard input.")
    files = {Path(name).resolve() for path in inputs if path not in (None, "-") for name in (f"{path}", f"{path}.raw")}
    if output and Path(output).is_file() and Path(output).resolve() in files:
        raise click.UsageError(f"{output} is an input, and would be overwritten. Give the output another name.")


def write_documents(
    documents: Iterable[Document],
    format: str | None,
    path: StrPath | None,
    on_loss: Callable[[str], None] | None = None,
) -> None:
    """Write each document as it comes, to standard output if `path` is None or `-`, else whole or not at all.

    With no `format`, a document is written in its own notation. `on_loss` gets each note that converting adds.
    """
    if format not in (None, *FORMATS):
        raise InputError(f'"{format}" is not a format. Choose from {", ".join(FORMATS)}.')
    with nullcontext(sys.stdout) if path is None or path == "-" else write_whole(path) as file:
        for number, document in enumerate(documents):
            try:
                converted = _converted(document, format)
                file.write(_formatted(converted, format, number))
            except InputError as error:
                line = f" (line {document.line})" if document.line else ""
                raise InputError(f"document {number + 1}{line}: {error}") from None
            if on_loss and converted is not document:
                for note in converted.notes:
                    if note not in document.notes:
                        on_loss(note)
            if path is None:
                file.flush()


def _converted(document: Document, format: str | None) -> Document:
    from drsalign.formats import sbn

    if format in ("sbn", "sbn-line", "penman"):
        return sbn.to_sbn(document)
    return sbn.to_clauses(document) if format == "clauses" else document


def _formatted(document: Document, format: str | None, number: int) -> str:
    from drsalign.drs.signature import is_sbn
    from drsalign.formats import jsonl, sbn

    if format in ("entities", "triples"):
        return "".join(jsonl.json_line({"document": number} | item) for item in _extracted(document, format))
    if format == "box":
        from drsalign.views.box import format_box

        return format_box(document, shutil.get_terminal_size((100, 0)).columns)
    writers = {
        "clauses": sbn.format_as_clauses,
        "sbn": sbn.format_sbn,
        "sbn-line": sbn.format_sbn_line,
        "json": jsonl.format_json,
        "penman": sbn.format_penman,
    }
    return writers[format or ("sbn" if is_sbn(document) else "clauses")](document)


def _extracted(document: Document, format: str) -> Iterator[dict[str, Any]]:
    from drsalign.extraction import entities, triples

    if format == "entities":
        return (entity.to_json(document.text) for entity in entities(document))
    return (triple.to_json() for triple in triples(document))
