"""Train MODEL further on real text, and write it to FOLDER. It is a shipped model's name, or a folder with heads.

GOLD is the aligned training set of its release, which it must not forget. It needs the corpora ewt, gum, names, gap
and semcor. The texts of the HELD_OUT files are left out of everything.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from drsalign import formats
from drsalign.experiments.script import Script
from drsalign.loading import model_path
from drsalign.parsing.exporting import export, export_with_heads, require_empty
from drsalign.parsing.opening import open_exported
from drsalign.text.words import bare_text
from drsalign.training import coreference, real_text
from drsalign.training.data import sources
from drsalign.training.data.held_out import bare_texts
from drsalign.training.name_types import TAGGER
from drsalign.training.refinement import GOLD_EPOCHS, Refinement
from drsalign.training.tree_guided import guided_documents


@click.command(cls=Script, help=__doc__)
@click.argument("model")
@click.argument("gold")
@click.argument("folder", type=click.Path(path_type=Path))
@click.argument("held_out", nargs=-1, metavar="[HELD_OUT]...")
@click.option("--teacher", help="The model that labels the treebanks, in the same release. By default, MODEL itself.")
@click.option("--tagger", default=TAGGER, show_default=True, help="The model that types the names of EWT.")
@click.option("--more", multiple=True, help="A further file of aligned DRSs, which is gone through once.")
@click.option("--corpora", type=Path, default=sources.FOLDER, show_default=True, help="Where they were downloaded.")
@click.option("--cache", type=Path, default="runs/states", show_default=True, help="Keeps the encoder's states.")
def main(
    model: str,
    gold: str,
    folder: Path,
    held_out: tuple[str, ...],
    teacher: str | None,
    tagger: str,
    more: tuple[str, ...],
    corpora: Path,
    cache: Path,
) -> None:
    require_empty(folder)
    banned = bare_texts(held_out)
    refinement = Refinement(model_path(model))
    refinement.add_senses(real_text.semcor(corpora, banned))
    for path, epochs in (gold, GOLD_EPOCHS), *((path, 1) for path in more):
        documents = formats.read(path, refinement.release)
        refinement.add_gold([one for one in documents if bare_text(one.text) not in banned], epochs)
    examples = real_text.annotated(corpora, banned, tagger)
    refinement.add_text(examples, guided_documents(open_exported(model_path(teacher or model), "cpu"), examples))
    with TemporaryDirectory() as scratch:
        export(refinement.train(), refinement.release, Path(scratch))
        export_with_heads(Path(scratch), {"coreference": coreference.train(Path(scratch), corpora, cache)}, folder)


if __name__ == "__main__":
    main()
