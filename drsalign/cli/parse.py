"""`drsalign parse`."""

from collections.abc import Iterable
from pathlib import Path

import click

from drsalign.cli.output import FORMATS, check_paths, write_documents
from drsalign.formats.files import STANDARD_INPUT, read_lines
from drsalign.loading import MODELS, load
from drsalign.text.chunks import LONGEST_TEXT


@click.command("parse")
@click.argument("texts", nargs=-1, metavar="[TEXT]...")
@click.option("-i", "--input", "source", metavar="FILE", help="A file of one text a line.")
@click.option("-o", "--output", metavar="FILE", help="Written whole or not at all.  [default: standard output]")
@click.option("--model", default="en", show_default=True, help=f"{', '.join(MODELS)}, a folder or an archive.")
@click.option("--format", "notation", type=click.Choice(FORMATS), help="[default: the model's own notation]")
@click.option("--device", help="Such as cpu or cuda:1.  [default: a GPU if there is one]")
@click.option("--scheduler", metavar="ADDRESS", help="Parse on this Dask cluster. With -o, the job can be resumed.")
def command(
    texts: tuple[str, ...],
    source: str | None,
    output: str | None,
    model: str,
    notation: str | None,
    device: str | None,
    scheduler: str | None,
) -> None:
    """Parse each TEXT, or each line of a file or of standard input, into an aligned DRS."""
    from drsalign import cluster
    from drsalign.cli.progress import counted

    if texts and source:
        raise click.UsageError("Give texts or --input, not both.")
    check_paths(output, source)
    lines: Iterable[str] = texts or read_lines(source or STANDARD_INPUT, LONGEST_TEXT)
    shards = Path(f"{output}.shards") if scheduler and output not in (None, "-") else None
    if scheduler:
        documents = cluster.parse_on_cluster(lines, scheduler, model, device, shards)
    else:
        documents = load(model, device).parse(lines)
    write_documents(counted(documents), notation, output)
    if shards:
        cluster.discard(shards)
