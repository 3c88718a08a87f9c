"""How well the confidences in SYSTEM, from `drsalign parse --format json`, tell right clauses from wrong ones."""

import click

import drsalign
from drsalign.experiments.confidence import area_under_curve, band_table, confidences
from drsalign.experiments.script import Script


@click.command(cls=Script, help=__doc__)
@click.argument("system")
@click.argument("gold")
def main(system: str, gold: str) -> None:
    right, wrong = confidences(list(drsalign.read(system)), list(drsalign.read(gold)))
    area = area_under_curve(right, wrong)
    click.echo(f"Area under the ROC curve: {area:.3f}, over {len(right) + len(wrong):,} clauses other than REF\n")
    click.echo(band_table(right, wrong))


if __name__ == "__main__":
    main()
