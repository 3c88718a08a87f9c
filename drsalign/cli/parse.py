"""`drsalign parse`."""

import logging
from os.path import isfile
from pathlib import Path

import click

import drsalign
from drsalign.cli.options import check_paths, device_option, output_option
from drsalign.cli.progress import counted
from drsalign.formats.files import STANDARD_STREAM, is_stream, read_lines
from drsalign.loading import MODELS
from drsalign.output import FORMATS
from drsalign.text.chunks import LONGEST_TEXT


@click.command("parse")
@click.argument("texts", nargs=-1, metavar="[TEXT]...")
@click.option("-i", "--input", "source", metavar="FILE", help="A file of one text a line.")
@output_option
@click.option("--model", default="en", show_default=True, help=f"{', '.join(MODELS)}, a folder or an archive.")
@click.option("--format", type=click.Choice(list(FORMATS)), help="[default: the model's own notation]")
@device_option
@click.option("--scheduler", metavar="ADDRESS", help="Parse on this Dask cluster. With -o, the job can be resumed.")
def command(
    texts: tuple[str, ...],
    source: str | None,
    output: str | None,
    model: str,
    format: str | None,
    device: str | None,
    scheduler: str | None,
) -> None:
    """Parse each TEXT, or each line of a file or of standard input, into an aligned DRS."""
    if texts and source:
        raise click.UsageError("Give texts or --input, not both.")
    if file := next(filter(isfile, texts), None):
        raise click.UsageError(f"{file} is a file. Give `-i {file}` to parse its lines, or pipe in a text so named.")
    check_paths(output, source)
    lines = texts or read_lines(source or STANDARD_STREAM, LONGEST_TEXT)
    if not scheduler:
        drsalign.write(counted(drsalign.load(model, device).parse(lines)), output, format)
        return
    from drsalign import cluster

    # Dask logs tracebacks when its scheduler dies, which would bury the one message that says so.
    logging.getLogger("distributed.client").disabled = True
    shards = Path(f"{output}.shards") if output and not is_stream(output) else None
    drsalign.write(counted(cluster.parse_on_cluster(lines, scheduler, model, device, shards)), output, format)
    if shards:
        cluster.discard(shards)
