"""Train the heads of MODEL, a shipped model's name or an exported folder, and write a copy with them to FOLDER.

The `syntax` head needs the corpora ewt, gum and names, and the `coreference` head gum and gap.
"""

from pathlib import Path

import click

from drsalign.experiments.script import Script
from drsalign.loading import model_path
from drsalign.parsing.exporting import export_with_heads, require_empty
from drsalign.training import coreference, syntax
from drsalign.training.data import sources

TRAINERS = {"syntax": syntax.train, "coreference": coreference.train}


@click.command(cls=Script, help=__doc__)
@click.argument("model")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--head", "names", type=click.Choice(list(TRAINERS)), multiple=True, help="Train only this one.")
@click.option("--corpora", type=Path, default=sources.FOLDER, show_default=True, help="Where they were downloaded.")
@click.option("--cache", type=Path, default="runs/states", show_default=True, help="Keeps the encoder's states.")
def main(model: str, folder: Path, names: tuple[str, ...], corpora: Path, cache: Path) -> None:
    require_empty(folder)
    source = model_path(model)
    export_with_heads(source, {name: TRAINERS[name](source, corpora, cache) for name in names or TRAINERS}, folder)


if __name__ == "__main__":
    main()
