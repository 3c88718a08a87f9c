"""`drsalign export`."""

from importlib.util import find_spec
from pathlib import Path

import click

from drsalign.errors import ModelError
from drsalign.loading import require_allennlp


@click.command("export")
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path), required=False)
def command(source: Path, folder: Path | None) -> None:
    """Turn an anchored model's archive, such as RUN/model.tar.gz, into a FOLDER that needs no torch or AllenNLP.

    If SOURCE is a folder that an earlier drsalign exported, it is brought up to date where it is.
    """
    if source.is_dir() and folder:
        raise click.UsageError("An exported folder is brought up to date where it is. Name no second one.")
    if not source.is_dir() and not folder:
        raise click.UsageError("Name the FOLDER to export the archive to.")
    if not (find_spec("torch") and find_spec("onnxscript")):
        raise ModelError("Exporting needs drsalign's `training` extra, which `uv sync` installs in a checkout.")
    from drsalign.parsing.exporting import add_graphs

    if folder:
        _export_archive(source, folder)
    else:
        add_graphs(source)


def _export_archive(archive: Path, folder: Path) -> None:
    require_allennlp(archive)
    from drsalign.parsing.exporting import export
    from drsalign.training.anchored import AnchoredModel
    from drsalign.training.archives import open_archive

    model = open_archive(archive).model
    if not isinstance(model, AnchoredModel):
        raise ModelError(f"{archive} holds no anchored model. Parse with the archive itself: `--model {archive}`.")
    export(model.network, model.parser.release, folder)
