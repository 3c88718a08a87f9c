"""Time every feature on the lines of TEXTS, and on a parser's output SYSTEM with its GOLD. Run it from the checkout."""

from random import Random

import click
from delphin.codecs import simplemrs

from drsalign import formats
from drsalign.experiments.benchmark.features import Inputs, feature_table
from drsalign.experiments.benchmark.throughput import throughput_table
from drsalign.experiments.script import Script
from drsalign.formats.files import read_lines
from drsalign.mrs import read_items

LONG = range(18, 46)
"""The words in a typical sentence of news. Longer lines are left out, since a few would decide the time."""


@click.command(cls=Script, help=__doc__)
@click.argument("texts")
@click.argument("system")
@click.argument("gold")
@click.option("--mrs", help="A file or profile of MRSs.")
@click.option("--archive", help="A seq2seq model.tar.gz, to time beside the shipped parsers.")
@click.option("--peer", help="Another scorer's command, to time beside `evaluate`. It is given SYSTEM and GOLD.")
@click.option("--size", default=100, show_default=True, help="N for the parsers. Faster features get ten times more.")
@click.option("--only", multiple=True, help="Only features whose names start so, or `throughput`. May be repeated.")
@click.option("--device", default="cpu", show_default=True, help="For the throughput table.")
def main(
    texts: str,
    system: str,
    gold: str,
    mrs: str | None,
    archive: str | None,
    peer: str | None,
    size: int,
    only: tuple[str, ...],
    device: str,
) -> None:
    lines = [line for line in read_lines(texts) if len(line.split()) <= LONG[-1]]
    Random(0).shuffle(lines)
    readings = [simplemrs.encode(reading) for item in (read_items(mrs) if mrs else ()) for reading in item.readings()]
    inputs = Inputs(lines, list(formats.read(system)), list(formats.read(gold)), readings)
    if only != ("throughput",):
        click.echo(feature_table(inputs, size, only, peer) + "\n")
    if not only or "throughput" in only:
        long = [line for line in lines if len(line.split()) in LONG]
        sets = {"As they come": lines[: 10 * size], f"{LONG[0]} to {LONG[-1]} words": long[: 2 * size]}
        click.echo(throughput_table({name: some for name, some in sets.items() if some}, device, archive))


if __name__ == "__main__":
    main()
