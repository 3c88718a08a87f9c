"""`drsalign report`."""

from itertools import chain, islice
from pathlib import Path

import click

from drsalign.cli.options import check_paths


@click.command()
@click.argument("system")
@click.argument("gold", required=False)
@click.option("-o", "--output", metavar="PAGE.html", required=True, help="The page to write.")
@click.option("--text", "raw", metavar="RAW", help="The texts, one a line.  [default: FILE.raw, if it exists]")
@click.option("--release", metavar="R", help="The PMB release that the files follow.  [default: 3.0.0 for clauses]")
def command(system: str, gold: str | None, output: str, raw: str | None, release: str | None) -> None:
    """Write an HTML page that ties each clause to its words.

    Given GOLD, the page shows the scores, then the missing, surplus and misaligned clauses, worst document first.
    """
    from drsalign.drs.signature import is_sbn
    from drsalign.formats import read
    from drsalign.formats.files import write_whole
    from drsalign.views.html import comparison_page, page

    check_paths(output, system, gold, raw)
    if gold is None:
        pieces = page(read(system, release, raw), Path(system).name)
    else:
        expected = read(gold, release, raw)
        first = list(islice(expected, 1))
        # A system's SBN may hold nothing that shows its dialect.
        dialect = next((document.release for document in first if is_sbn(document)), None)
        pieces = comparison_page(read(system, release or dialect, raw), chain(first, expected), (system, gold))
    with write_whole(output) as file:
        file.writelines(pieces)
