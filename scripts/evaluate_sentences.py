"""Score sentence boundaries against treebanks in CoNLL-U, each of which is one document.

The figures are F1 for three layouts of the text, and for each paragraph given alone. The speed is on the first.
"""

import click

from drsalign.experiments.boundaries import LAYOUTS, SPLITTERS, read_paragraphs, score
from drsalign.experiments.script import Script
from drsalign.formats.tables import Row, markdown_table


@click.command(cls=Script, help=__doc__)
@click.argument("files", nargs=-1, required=True)
@click.option("--beside", multiple=True, type=click.Choice(list(SPLITTERS)[1:]), help="Another installed splitter.")
def main(files: tuple[str, ...], beside: tuple[str, ...]) -> None:
    documents = list(map(read_paragraphs, files))
    tasks = {
        name: [(layout(document), [sentence for own in document for sentence in own]) for document in documents]
        for name, layout in LAYOUTS.items()
    }
    tasks["paragraphs alone"] = [(" ".join(paragraph), paragraph) for document in documents for paragraph in document]
    rows: list[Row] = [("Splitter", *tasks, "1,000 characters a second")]
    for name in ("drsalign", *beside):
        try:
            split = SPLITTERS[name]()
        except (ImportError, OSError) as error:
            raise click.ClickException(f"{name} is not installed: {error}") from None
        list(split("Warm up. Some load their model now."))
        results = [score(split, texts) for texts in tasks.values()]
        _, speed = results[0]
        rows.append((name, *(f"{100 * counts.f1:.1f}" for counts, _ in results), f"{speed / 1000:,.0f}"))
    click.echo(markdown_table(rows))


if __name__ == "__main__":
    main()
