"""Time the way from the documents in FOLDER to triples: beside spaCy, or on every core against one."""

import click

from drsalign import read_texts
from drsalign.experiments.benchmark.documents import peer_table, scaling_table
from drsalign.experiments.script import Script


@click.command(cls=Script, help=__doc__)
@click.argument("folder")
@click.option("--spacy", "pipelines", multiple=True, help="An installed pipeline, or its folder. May be repeated.")
@click.option("--scaling", metavar="MODEL", help="Time the command with this model, on one core and on all.")
def main(folder: str, pipelines: tuple[str, ...], scaling: str | None) -> None:
    if scaling:
        click.echo(scaling_table(folder, scaling))
    else:
        click.echo(peer_table(list(map(str, read_texts(folder))), pipelines))


if __name__ == "__main__":
    main()
