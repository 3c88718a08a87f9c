"""`drsalign convert`."""

from collections import Counter

import click

import drsalign
from drsalign.cli.options import check_paths, output_option, release_option, text_option
from drsalign.errors import IncompleteError
from drsalign.output import FORMATS

_KINDS_SHOWN = 12
"""A note that names a clause is a kind of its own, so a faulty file could give thousands."""


@click.command()
@click.argument("file")
@click.option("--format", type=click.Choice(list(FORMATS)), required=True, help="What to write.")
@output_option
@text_option
@release_option
def command(file: str, format: str, output: str | None, raw: str | None, release: str | None) -> None:
    """Write DRSs in another format, or extract their entities or triples.

    FILE holds clauses, SBN or JSON; - is standard input. What the conversion loses is told on standard error.
    """
    check_paths(output, file, raw)
    try:
        _tell(drsalign.write(drsalign.read(file, release, raw), output, format))
    except IncompleteError as error:
        _tell(error.losses)
        raise


def _tell(losses: Counter[str]) -> None:
    shown = losses.most_common(_KINDS_SHOWN)
    if further := losses.total() - sum(times for _, times in shown):
        shown.append(("Further notes", further))
    for kind, times in shown:
        click.echo(f"{kind} ({times:,}).", err=True)
