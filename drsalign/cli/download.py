"""`drsalign download`: fetch a release of the Parallel Meaning Bank, or a corpus of real text."""

from contextlib import ExitStack
from pathlib import Path
from types import ModuleType

import click

from drsalign import pmb
from drsalign.training.data import sources


@click.command()
@click.argument("name", type=click.Choice([*pmb.ARCHIVES, *sources.CORPORA]), metavar="NAME")
@click.option(
    "--folder",
    type=click.Path(file_okay=False),
    help=f"It goes in FOLDER/NAME.  [default: {pmb.FOLDER}, or {sources.FOLDER} for a corpus]",
)
@click.option(
    "--base-url",
    metavar="URL",
    help=f"Where the archives are.  [default: {pmb.BASE_URL}, or {sources.BASE_URL} for a corpus]",
)
def command(name: str, folder: str | None, base_url: str | None) -> None:
    """Fetch and unpack a release of the Parallel Meaning Bank, or a corpus of real text.

    NAME is a release (2.2.0, 3.0.0, 4.0.0, 5.1.0) or a corpus (ewt, uner, gum, names, gap, semcor). One that is there
    already is left as it is.
    """
    from tqdm import tqdm

    origin: ModuleType
    if corpus := sources.CORPORA.get(name):
        origin, title, licence = sources, corpus.title, corpus.licence
    else:
        origin, title, licence = pmb, f"PMB {name}", "ODC-BY 1.0"
    folder = folder or origin.FOLDER
    if origin.is_present(name, folder):
        click.echo(f"{Path(folder, name)} already holds {title}. Remove that to fetch it again.", err=True)
        return
    bars: dict[str, tqdm] = {}
    with ExitStack() as stack:

        def show(stage: str, done: int, total: int | None) -> None:
            if stage not in bars:
                for earlier in bars.values():
                    earlier.close()
                bars[stage] = stack.enter_context(tqdm(desc=stage, total=total, unit="B", unit_scale=True))
            bars[stage].update(done)

        target = origin.download(name, folder, base_url or origin.BASE_URL, show)
    click.echo(f"{target} now holds {title}. Its licence, {licence}, asks you to credit its authors.", err=True)
