"""Score triples or entities against people's annotations of real text.

For `arguments`, FILES are treebanks in CoNLL-U. For `names`, each IOB2 file is followed by its sentences' CoNLL-U.
For `links`, each is a document of GUM. For `gap`, they are GAP's, and each gender is scored too.
For `facts`, each line is JSON with a `text`, a verb's `span`, and whether it `happened`.
For `openie`, they are BenchIE's gold annotations.
"""

import click

import drsalign
from drsalign.experiments.real_text import MEASURES, facts, gap, score
from drsalign.experiments.script import Script
from drsalign.formats.tables import plain_table


@click.command(cls=Script, help=__doc__)
@click.argument("measure", type=click.Choice(list(MEASURES)))
@click.argument("files", nargs=-1, required=True)
@click.option("--model", default="en", show_default=True, help="A model's name or path.")
@click.option("--parsed", metavar="FILE", help="Score these stored parses, and use no model. They are found by text.")
@click.option("--errors", is_flag=True, help="List what is missed or wrong.")
def main(measure: str, files: tuple[str, ...], model: str, parsed: str | None, errors: bool) -> None:
    documents: list[drsalign.Document] = []

    def parse(texts: list[str]) -> list[drsalign.Document]:
        documents.extend(drsalign.read(parsed) if parsed else drsalign.load(model).parse(texts))
        return documents

    counts, report = score(measure, files, parse)
    parts = {measure: counts}
    if measure == "gap":
        parts |= gap.by_gender(files, documents)
    rows: list[tuple] = [("", "precision", "recall", "F1", "system", "gold")]
    for name, own in parts.items():
        rows.append(
            (name, *(f"{100 * ratio:.1f}" for ratio in (own.precision, own.recall, own.f1)), own.system, own.gold)
        )
    table = plain_table(rows)
    if measure == "facts" and (untrue := facts.non_facts(files)):
        table += f"\n{(counts.system - counts.matched) / untrue:.1%} of {untrue:,} non-facts are called factual."
    click.echo("\n".join([*report, table]) if errors else table)


if __name__ == "__main__":
    main()
