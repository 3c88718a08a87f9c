"""`drsalign check`: name every fault in a file of DRSs."""

import click

from drsalign.cli.options import release_option

_SAMPLE = 100
"""This many ill-formed DRSs are kept to try other releases on, so that a file of any size can be checked."""


@click.command()
@click.argument("file")
@release_option
def command(file: str, release: str | None) -> None:
    """Name every fault in a file of DRSs.

    FILE holds clauses, SBN or JSON, or is - for standard input. Clauses are judged as Referee judges them, and SBN as
    the official scorer does. The exit status is 1 if any DRS is ill-formed.
    """
    from drsalign.scoring.checking import findings, other_release
    from drsalign.scoring.sources import documents_of, located, name_of

    name = name_of(file)
    ill_formed, sample = 0, []
    for index, document in enumerate(documents_of(file, name, release)):
        for note in document.notes:
            click.echo(f"Note: {located(name, index, document, note)}", err=True)
        if found := findings(name, index, document):
            ill_formed += 1
            click.echo("\n".join(finding.message for finding in found))
            if ill_formed <= _SAMPLE:
                sample.append(document)
    if not ill_formed:
        click.echo(f"{name}: all {index + 1} well-formed by PMB {document.release}.")
        return
    verdict = f"{name}: {ill_formed} of {index + 1} ill-formed by PMB {document.release}."
    if other := other_release(sample):
        verdict += f" If the file follows {other}, give `--release {other}`."
    click.echo(verdict)
    raise click.exceptions.Exit(1)
