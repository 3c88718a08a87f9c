"""`drsalign convert`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

import click

from drsalign.cli.output import FORMATS, check_paths, write_documents
from drsalign.drs import Document

_SHOWN = 12
_COUNT = re.compile(r" \((\d+)\)\.$")
"""How a note says that it applies several times in one document."""


@click.command()
@click.argument("file")
@click.option("--format", "format_", type=click.Choice(FORMATS), required=True, help="What to write.")
@click.option("-o", "--output", metavar="FILE", help="Write here, whole or not at all, and not to standard output.")
@click.option("--text", "raw", metavar="RAW", help="The texts, one a line.  [default: FILE.raw, if it exists]")
@click.option("--release", metavar="R", help="The PMB release that FILE follows.  [default: 3.0.0 for clauses]")
def command(file: str, format_: str, output: str | None, raw: str | None, release: str | None) -> None:
    """Write DRSs in another format, or extract their entities or triples.

    FILE holds clauses, SBN or JSON; - is standard input. What the conversion loses is told on standard error.
    """
    from drsalign.formats import read

    check_paths(output, file, raw)
    losses: Counter[str] = Counter()

    def count(note: str) -> None:
        counted = _COUNT.search(note)
        kind = note[: counted.start()] if counted else note.removesuffix(".")
        losses[kind if kind in losses or len(losses) < _SHOWN else "Further notes"] += int(counted[1]) if counted else 1

    def watched(documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            if document.clauses and not any(clause.spans for clause in document.clauses):
                count("DRSs without alignments gave no spans; `drsalign align` adds them.")
            yield document

    documents = read(file, release, raw)
    write_documents(watched(documents) if format_ in ("entities", "triples") else documents, format_, output, count)
    for note, times in losses.items():
        click.echo(f"{note} ({times:,}).", err=True)
