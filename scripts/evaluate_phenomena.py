"""Count the sentences that each MODEL gets right in a model-written suite by phenomenon."""

from collections import Counter

import click

import drsalign
from drsalign.experiments.phenomena import read_suite, run_suite
from drsalign.experiments.script import Script
from drsalign.formats.tables import plain_table


@click.command(cls=Script, help=__doc__)
@click.argument("models", nargs=-1, required=True, metavar="MODEL...")
@click.option("--errors", is_flag=True, help="List the triples that are missing.")
def main(models: tuple[str, ...], errors: bool) -> None:
    passed: Counter[tuple[str, str]] = Counter()
    for model in dict.fromkeys(models):
        for phenomenon, text, missing in run_suite(drsalign.load(model)):
            if not missing:
                passed.update([(model, phenomenon), (model, "all")])
            elif errors:
                click.echo(f"{model}: {text} lacks {'; '.join(missing)}")
    sizes = {phenomenon: len(cases) for phenomenon, cases in read_suite().items()}
    sizes["all"] = sum(sizes.values())
    rows = [(name, size, *(passed[model, name] for model in models)) for name, size in sizes.items()]
    click.echo(plain_table([("", "sentences", *models), *rows]))


if __name__ == "__main__":
    main()
