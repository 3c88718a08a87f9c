"""Write composed training texts as a clause file."""

from itertools import islice

import click

from drsalign.composition import compose
from drsalign.experiments.script import Script
from drsalign.formats.clauses import format_clauses, read_clauses
from drsalign.formats.files import write_whole


@click.command(cls=Script, help=__doc__)
@click.argument("gold", type=click.Path(exists=True, dir_okay=False))
@click.argument("output", type=click.Path(dir_okay=False))
@click.option("--count", "-n", type=click.IntRange(min=1), default=60_000, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(gold: str, output: str, count: int, seed: int) -> None:
    with write_whole(output) as file:
        file.writelines(map(format_clauses, islice(compose(list(read_clauses(gold)), seed), count)))


if __name__ == "__main__":
    main()
