"""Print how long browsers take over reports of a system's DRSs, repeated to each size. See docs/results/speed.md."""

import click

from drsalign.experiments.report_speed import HEADER, measure
from drsalign.experiments.script import Script
from drsalign.formats.tables import plain_table
from drsalign.scoring import evaluate


@click.command(cls=Script, help=__doc__)
@click.argument("system")
@click.argument("gold")
@click.option("--size", "sizes", type=click.IntRange(200), multiple=True, default=(1_000, 10_000), show_default=True)
def main(system: str, gold: str, sizes: tuple[int, ...]) -> None:
    click.echo(plain_table([HEADER, *measure(evaluate(system, gold, keep_matches=True), sizes)]))


if __name__ == "__main__":
    main()
