"""Align SBN files to their texts, by what the files themselves show, so that a parser can be trained on them."""

import click

from drsalign import formats
from drsalign.formats.sbn import sbn_faults
from drsalign.output import write
from drsalign.training.data.sbn_alignment import align_sbn


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True)
@click.option("-o", "--output", required=True, help="A JSON file of the well-formed documents.")
def main(files: tuple[str, ...], output: str) -> None:
    documents = [document for file in files for document in formats.read(file, "5.1.0") if not sbn_faults(document)]
    write(align_sbn(documents), output, "json")


if __name__ == "__main__":
    main()
