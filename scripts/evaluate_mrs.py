"""Print the tables of docs/results/mrs.md.

FOLDER holds eng-mrs.jsonl, jpn-mrs.jsonl, cmn-mrs.jsonl and eng-csli.jsonl.
"""

import click

from drsalign.experiments.mrs import tables
from drsalign.experiments.script import Script


@click.command(cls=Script, help=__doc__)
@click.argument("folder")
def main(folder: str) -> None:
    for table in tables(folder):
        click.echo(f"{table}\n")


if __name__ == "__main__":
    main()
