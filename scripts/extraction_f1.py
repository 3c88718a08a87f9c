"""Print the F1 of entities and triples from parsed documents against those from gold. See docs/extraction.md."""

import click

from drsalign.errors import DrsalignError
from drsalign.experiments.extraction import agreement
from drsalign.formats import read


@click.command(help=__doc__)
@click.argument("system")
@click.argument("gold")
def main(system: str, gold: str) -> None:
    try:
        totals = agreement(read(system), read(gold))
    except DrsalignError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"{'':22}{'precision':>10}{'recall':>8}{'F1':>7}{'system':>8}{'gold':>7}")
    for name, n in totals.items():
        click.echo(f"{name:22}{100 * n.precision:10.1f}{100 * n.recall:8.1f}{100 * n.f1:7.1f}{n.system:8}{n.gold:7}")


if __name__ == "__main__":
    main()
