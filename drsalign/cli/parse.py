"""`drsalign parse`."""

import logging
from os.path import isfile

import click

import drsalign
from drsalign.cli.options import check_paths, device_option, output_option
from drsalign.cli.progress import counter
from drsalign.formats.files import STANDARD_STREAM
from drsalign.formats.inputs import SPLITS, files_of
from drsalign.loading import MODELS
from drsalign.output import FORMATS


@click.command("parse")
@click.argument("texts", nargs=-1, metavar="[TEXT]...")
@click.option("-i", "--input", "paths", metavar="PATH", multiple=True, help="A file, table or folder. May be repeated.")
@click.option("--split", type=click.Choice(SPLITS), help="What one text is.  [default: see above]")
@click.option("--text-field", metavar="NAME", help="The field of a table that holds the text.  [default: text]")
@click.option("--id-field", metavar="NAME", help="The field of a table that holds the id.  [default: id]")
@output_option
@click.option("--model", default="en", show_default=True, help=f"{', '.join(MODELS)}, a folder or an archive.")
@click.option("--format", type=click.Choice(list(FORMATS)), help="[default: the model's own notation]")
@device_option
@click.option("--jobs", metavar="N", type=click.IntRange(1), help="The most processes.  [default: one a core]")
@click.option("--scheduler", metavar="ADDRESS", help="Parse on this Dask cluster.")
def command(
    texts: tuple[str, ...],
    paths: tuple[str, ...],
    split: str | None,
    text_field: str | None,
    id_field: str | None,
    output: str | None,
    model: str,
    format: str | None,
    device: str | None,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Parse each TEXT, or each text of files, folders or standard input, into an aligned DRS.

    A .csv, .tsv or .jsonl has a text in each row. In a folder, any other file is one text. A file that is named, or
    standard input, has a text on each line.

    With -o, a job that is stopped carries on from where it was when the same command is run again.
    """
    if texts and (paths or split or text_field or id_field):
        raise click.UsageError("Give texts, or --input with the options that say how to read it, not both.")
    if file := next(filter(isfile, texts), None):
        raise click.UsageError(f"{file} is a file. Give `-i {file}` to parse its lines, or pipe in a text so named.")
    if not texts and not paths:
        paths = (STANDARD_STREAM,)
    check_paths(output, *(file for path in paths for file in files_of(path)))
    source = texts or drsalign.read_texts(paths, split, text_field, id_field)
    # Dask logs tracebacks when its scheduler dies, which would bury the one message that says so.
    logging.getLogger("distributed.client").disabled = True
    live = STANDARD_STREAM in paths
    with counter() as bar:
        drsalign.parse_to_file(
            source, output, format, model, device, jobs=jobs, scheduler=scheduler, live=live, progress=bar.update
        )
