"""Print the F1 of entities and triples from parsed documents against those from gold. See docs/results/real-text.md."""

import click

from drsalign.experiments.extraction import agreement
from drsalign.experiments.script import Script
from drsalign.formats import read
from drsalign.formats.tables import Row, plain_table


@click.command(cls=Script, help=__doc__)
@click.argument("system")
@click.argument("gold")
def main(system: str, gold: str) -> None:
    rows: list[Row] = [("", "precision", "recall", "F1", "system", "gold")]
    for name, counts in agreement(read(system), read(gold)).items():
        percentages = [f"{100 * ratio:.1f}" for ratio in (counts.precision, counts.recall, counts.f1)]
        rows.append((name, *percentages, counts.system, counts.gold))
    click.echo(plain_table(rows))


if __name__ == "__main__":
    main()
