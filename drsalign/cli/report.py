"""`drsalign report`: write an HTML page of DRSs, alone or beside gold."""

from pathlib import Path

import click

from drsalign.cli.options import check_paths, release_option
from drsalign.errors import InputError


@click.command()
@click.argument("system")
@click.argument("gold", required=False)
@click.option("-o", "--output", metavar="PAGE.html", required=True, help="The page to write, or - for standard output.")
@click.option("--text", "raw", metavar="RAW", help="The texts, one a line: GOLD's, if given.  [default: FILE.raw]")
@release_option
def command(system: str, gold: str | None, output: str, raw: str | None, release: str | None) -> None:
    """Write an HTML page of each text with its entities, facts and boxes.

    Given GOLD, the page shows the scores and the system's errors, each beside what gold has, worst document first.
    """
    from drsalign.formats.files import write_whole
    from drsalign.scoring import evaluate
    from drsalign.scoring.sources import documents_of, name_of
    from drsalign.views.html import comparison_page, page

    check_paths(output, system, gold, raw)
    if gold is None:
        name, left_out = name_of(system), {}
        pieces = page(documents_of(system, name, release, raw), Path(name).name)
    else:
        evaluation = evaluate(system, gold, release=release, raw=raw, skip_oversized=True, keep_matches=True)
        pieces, left_out = comparison_page(evaluation), evaluation.left_out
    with write_whole(output) as file:
        file.writelines(pieces)
    if left_out:
        raise InputError("\n".join(["The page leaves out these documents:", *left_out.values()]))
