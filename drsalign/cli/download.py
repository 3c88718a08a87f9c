"""`drsalign download`: fetch a release of the Parallel Meaning Bank."""

from contextlib import ExitStack
from pathlib import Path

import click

from drsalign import pmb


@click.command()
@click.argument("release", type=click.Choice(list(pmb.ARCHIVES)), metavar="RELEASE")
@click.option(
    "--folder",
    type=click.Path(file_okay=False),
    default=pmb.FOLDER,
    show_default=True,
    help="The release goes in FOLDER/RELEASE.",
)
@click.option("--base-url", metavar="URL", default=pmb.BASE_URL, show_default=True, help="Where the archives are.")
def command(release: str, folder: str, base_url: str) -> None:
    """Fetch and unpack a release of the Parallel Meaning Bank.

    RELEASE is 2.2.0, 3.0.0, 4.0.0 or 5.1.0. One that is there already is left as it is.
    """
    from tqdm import tqdm

    if pmb.is_present(release, folder):
        click.echo(f"PMB {release} is already in {Path(folder, release)}. Remove that to fetch it again.", err=True)
        return
    bars: dict[str, tqdm] = {}
    with ExitStack() as stack:

        def show(stage: str, done: int, total: int | None) -> None:
            if stage not in bars:
                for earlier in bars.values():
                    earlier.close()
                bars[stage] = stack.enter_context(tqdm(desc=stage, total=total, unit="B", unit_scale=True))
            bars[stage].update(done)

        target = pmb.download(release, folder, base_url, show)
    click.echo(f"PMB {release} is in {target}. Its licence, ODC-BY 1.0, asks you to credit its authors.", err=True)
