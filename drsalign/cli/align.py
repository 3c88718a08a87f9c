"""`drsalign align`."""

import click

import drsalign
from drsalign.cli.options import check_paths, device_option, output_option, release_option, text_option
from drsalign.cli.progress import counter
from drsalign.output import FORMATS


@click.command("align")
@click.argument("file")
@text_option
@output_option
@release_option
@click.option("--model", help="An anchored model, by name or folder.  [default: en, or en-sbn for SBN]")
@click.option("--format", type=click.Choice(list(FORMATS)), help="[default: the notation of FILE]")
@device_option
def command(
    file: str,
    raw: str | None,
    output: str | None,
    release: str | None,
    model: str | None,
    format: str | None,
    device: str | None,
) -> None:
    """Align the DRSs in FILE to their texts. The clauses stay as they are, in their order."""
    check_paths(output, file, raw)
    documents = drsalign.read(file, release, raw, check_alignments=False)
    drsalign.write(counter(drsalign.align(documents, model, device)), output, format)
