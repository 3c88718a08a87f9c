"""The options that several commands share, and the check of the paths that they are given."""

from os.path import realpath
from pathlib import Path

import click

from drsalign.formats.files import STANDARD_STREAM
from drsalign.formats.texts import raw_beside

output_option = click.option(
    "-o", "--output", metavar="FILE", help="Written whole or not at all.  [default: standard output]"
)
text_option = click.option(
    "--text", "raw", metavar="RAW", help="The texts, one a line.  [default: FILE.raw, or those in FILE]"
)
release_option = click.option(
    "--release", metavar="R", help="The PMB release.  [default: 3.0.0 for clauses, 5.1.0 for SBN]"
)
device_option = click.option("--device", help="Such as cpu or cuda:1.  [default: a GPU if there is one]")


def check_paths(output: str | None, *inputs: str | None) -> None:
    """Refuse an output that would replace an input, or the `.raw` file beside one."""
    if inputs.count(STANDARD_STREAM) > 1:
        raise click.UsageError("Only one file can be standard input.")
    files = [path for path in inputs if path and path != STANDARD_STREAM]
    taken = {realpath(path) for path in [*files, *map(raw_beside, files)]}
    if output and output != STANDARD_STREAM and Path(output).is_file() and realpath(output) in taken:
        raise click.UsageError(f"{output} is an input, and would be overwritten. Give the output another name.")
