"""`drsalign align`."""

import click

from drsalign.cli.output import FORMATS, check_paths, write_documents


@click.command("align")
@click.argument("file")
@click.option("--text", "raw", metavar="RAW", help="The texts, one a line.  [default: FILE.raw, or those in FILE]")
@click.option("-o", "--output", metavar="FILE", help="Written whole or not at all.  [default: standard output]")
@click.option("--release", metavar="R", help="The PMB release that FILE follows.  [default: 3.0.0 for clauses]")
@click.option("--model", help="An anchored model, by name or folder.  [default: en, or en-sbn for SBN]")
@click.option("--format", "notation", type=click.Choice(FORMATS), help="[default: the notation of FILE]")
@click.option("--device", help="Such as cpu or cuda:1.  [default: a GPU if there is one]")
def command(
    file: str,
    raw: str | None,
    output: str | None,
    release: str | None,
    model: str | None,
    notation: str | None,
    device: str | None,
) -> None:
    """Align the DRSs in FILE to their texts. The clauses stay as they are, in their order."""
    from drsalign.cli.progress import counted
    from drsalign.formats import read
    from drsalign.loading import align

    check_paths(output, file, raw)
    write_documents(counted(align(read(file, release, raw), model, device)), notation, output)
