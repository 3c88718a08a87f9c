"""`drsalign export`."""

from pathlib import Path

import click

from drsalign.errors import ModelError
from drsalign.loading import require_allennlp


@click.command("export")
@click.argument("archive", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
def command(archive: Path, folder: Path) -> None:
    """Turn an anchored model's ARCHIVE, such as RUN/model.tar.gz, into a FOLDER that needs no AllenNLP."""
    require_allennlp(archive)
    from drsalign.parsing.storage import export
    from drsalign.training.anchored import AnchoredModel
    from drsalign.training.archives import open_archive

    model = open_archive(archive).model
    if not isinstance(model, AnchoredModel):
        raise ModelError(f"{archive} holds no anchored model. Parse with the archive itself: `--model {archive}`.")
    export(model.parser, folder)
