"""`drsalign check`: name every fault in a file of DRSs."""

import click

_SAMPLE = 100


@click.command()
@click.argument("file")
@click.option("--release", metavar="R", help="The PMB release.  [default: 3.0.0 for clauses, 5.1.0 for SBN]")
def command(file: str, release: str | None) -> None:
    """Name every fault in a file of DRSs.

    FILE holds clauses, SBN or JSON, or is - for standard input. Clauses are judged as Referee judges them, and SBN as
    the official scorer does. The exit status is 1 if any DRS is ill-formed.
    """
    from drsalign.drs import Document
    from drsalign.formats import read
    from drsalign.scoring.checking import fault_messages, file_name, located, other_release

    total = ill_formed = 0
    sample: list[Document] = []
    for index, document in enumerate(read(file, release)):
        total += 1
        for note in document.notes:
            click.echo(f"Note: {located(file, index, document, note)}", err=True)
        if messages := fault_messages(file, index, document):
            ill_formed += 1
            click.echo("\n".join(messages))
            if len(sample) < _SAMPLE:
                sample.append(document)
    if not total:
        raise click.ClickException(f"{file_name(file)} holds no DRS.")
    verdict = f"{ill_formed} of {total} ill-formed" if ill_formed else f"all {total} well-formed"
    advice = (
        f" If the file follows {other}, give `--release {other}`."
        if sample and (other := other_release(sample))
        else ""
    )
    click.echo(f"{file_name(file)}: {verdict} by PMB {document.release}.{advice}")
    if ill_formed:
        raise click.exceptions.Exit(1)
