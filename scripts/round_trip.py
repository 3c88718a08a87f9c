"""Turn each aligned DRS of FILE into the parser's graph and back, and score the result against the DRS itself.

SBN needs the alignments of `scripts/align_sbn.py` first.
"""

import click

import drsalign
from drsalign.experiments.round_trip import round_trip
from drsalign.experiments.script import Script


@click.command(cls=Script, help=__doc__)
@click.argument("file")
def main(file: str) -> None:
    counts = round_trip(drsalign.read(file))
    click.echo(f"F1 {100 * counts.f1:.2f}: {counts.matched} of {counts.gold} clauses come back, in {counts.system}.")


if __name__ == "__main__":
    main()
