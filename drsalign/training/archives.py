"""Opening the `model.tar.gz` that `allennlp train` writes.

AllenNLP's own loader unpacks an archive unchecked, and leaves the safety of unpickling to the version of torch.
"""

import importlib
import json
import pickle
import tarfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from allennlp.common import Params
from allennlp.common.params import remove_keys_from_params
from allennlp.data import Vocabulary
from allennlp.models import Model

from drsalign.drs import Document
from drsalign.errors import ModelError
from drsalign.formats.files import StrPath
from drsalign.parsing.failures import blaming
from drsalign.text.chunks import in_chunks
from drsalign.training.model import DrsModel


@dataclass(frozen=True)
class ArchivedParser:
    """A trained model, with the configuration that it was trained by."""

    model: DrsModel
    config: dict

    def parse(self, texts: Iterable[str]) -> Iterator[Document]:
        """One document for each text, lazily and in order."""
        for batch in in_chunks(texts):
            with torch.no_grad():
                documents = self.model.parse(batch)
            yield from documents


def open_archive(path: StrPath, device: str | torch.device = "cpu", **settings: object) -> ArchivedParser:
    """Load an archive. `settings` replace those of the configuration's `model`, such as `encoder`."""
    importlib.import_module("drsalign.training.plugin")
    with _unpacked(path) as folder:
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        params = Params(config["model"] | settings).duplicate()
        remove_keys_from_params(params)  # Those that name the files which training started from.
        model = Model.from_params(params, vocab=Vocabulary.from_files(folder / "vocabulary"), serialization_dir=folder)
        model.load_state_dict(_weights(folder))
    if not isinstance(model, DrsModel):
        raise ModelError(f"{path} holds an AllenNLP model that is not one of drsalign's parsers.")
    return ArchivedParser(model.to(device).eval(), config)


def archived_weights(path: StrPath) -> dict[str, torch.Tensor]:
    """The state dictionary in an archive, on the CPU."""
    with _unpacked(path) as folder:
        return _weights(folder)


def _weights(folder: Path) -> dict[str, torch.Tensor]:
    return torch.load(folder / "weights.th", map_location="cpu", weights_only=True)


@contextmanager
def _unpacked(path: StrPath) -> Iterator[Path]:
    """The contents of an archive, in a temporary folder. A failure to use them becomes a ModelError."""
    with blaming(f"{path}: this is not a usable archive from `allennlp train`."), TemporaryDirectory() as folder:
        _extract_files(path, Path(folder).resolve())
        try:
            yield Path(folder)
        except pickle.UnpicklingError:
            raise ModelError(f"{path}: its weights are damaged, or hold more than tensors.") from None


def _extract_files(path: StrPath, folder: Path) -> None:
    """Plain files alone, and only into `folder`. tarfile has filters for this, but not before Python 3.11.4."""
    with tarfile.open(path) as archive:
        for member in archive:
            target = (folder / member.name).resolve()
            if not target.is_relative_to(folder) or not (member.isfile() or member.isdir()):
                raise ValueError(f"{member.name} is not a plain file inside the archive")
            if contents := archive.extractfile(member):
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(contents.read())
