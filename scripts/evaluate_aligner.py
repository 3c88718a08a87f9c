"""Strip, shuffle and rename the gold DRSs in FILE, align them again, and score the alignments."""

from dataclasses import replace
from random import Random

import click

import drsalign
from drsalign import Document
from drsalign.experiments.script import Script


def disguised(document: Document, random: Random) -> Document:
    variables = sorted({variable for clause in document.clauses for variable in clause.variables})
    names = {old: f"v{new}" for new, old in enumerate(random.sample(variables, len(variables)))}
    clauses = random.sample(document.clauses, len(document.clauses))
    return replace(document, clauses=tuple(clause.renamed(names).aligned() for clause in clauses))


@click.command(cls=Script, help=__doc__)
@click.argument("file")
@click.option("--model", default="en", show_default=True)
def main(file: str, model: str) -> None:
    gold, random = list(drsalign.read(file)), Random(0)
    aligned = drsalign.align((disguised(document, random) for document in gold), model)
    share = drsalign.evaluate(list(aligned), gold).alignment
    click.echo(f"{100 * share.ratio:.2f} ({share.right:,} of {share.total:,} clauses)")


if __name__ == "__main__":
    main()
