"""Writing a trained network as an exported folder."""

import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from safetensors.numpy import save
from torch import Tensor

from drsalign.errors import InputError, naming_resources
from drsalign.formats.files import replacing
from drsalign.parsing import storage
from drsalign.parsing.derivation import derive
from drsalign.parsing.graphs import write_graphs
from drsalign.parsing.heads import Head
from drsalign.parsing.inventory import Inventory
from drsalign.parsing.network import Network
from drsalign.parsing.quantisation import quantised
from drsalign.parsing.settings import Settings
from drsalign.parsing.torch_backend import network_of


@naming_resources()
def export(network: Network, release: str, folder: Path) -> None:
    """Write what was trained to a new or empty folder. It appears whole or not at all."""
    settings = replace(network.settings, revision=network.settings.pretrained.commit())
    weights = network.state_dict()
    with _drafted(folder) as draft:
        for part, path in storage.weight_files(draft, network.settings.heads).items():
            _write_weights({name: weights[name] for name in weights if storage.part_of(name) == part}, path)
        _finish(draft, release, settings, network.inventory)


@naming_resources()
def export_with_heads(source: Path, heads: Mapping[str, Head], folder: Path) -> None:
    """Copy an exported model to a new or empty folder, with `heads` in the place of any of their names."""
    model = storage.read(source)
    widths = model.settings.heads | {name: head.width for name, head in heads.items()}
    with _drafted(folder) as draft:
        for part, path in storage.weight_files(draft, widths).items():
            if part in heads:
                _write_weights(heads[part].state_dict(prefix=f"heads.{part}."), path)
            else:
                shutil.copyfile(source / path.name, path)
        _finish(draft, model.release, replace(model.settings, heads=widths), model.inventory)


@naming_resources()
def add_graphs(folder: Path) -> None:
    """Give an exported folder of any format the graphs that this drsalign runs. Its other files stay as they are."""
    model = storage.read(folder)
    with replacing(folder / storage.GRAPHS) as draft:
        draft.touch()  # A folder that cannot be written is refused before the work, and not after it.
        write_graphs(derive(network_of(model), model.release), model, draft)


def require_empty(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists. Name a new or empty folder.")


@contextmanager
def _drafted(folder: Path) -> Iterator[Path]:
    """A folder to fill, which then takes the place of `folder`."""
    require_empty(folder)
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch) / "model"
        draft.mkdir()
        yield draft
        if folder.exists():
            folder.rmdir()  # Windows renames nothing onto a folder, even an empty one.
        draft.rename(folder)


def _write_weights(weights: Mapping[str, Tensor], path: Path) -> None:
    path.write_bytes(save(quantised({name: weight.float().cpu().numpy() for name, weight in weights.items()})))


def _finish(folder: Path, release: str, settings: Settings, inventory: Inventory) -> None:
    """Add the manifest and the graphs to a folder that has its weights."""
    manifest: dict = {"format_version": storage.FORMAT_VERSION, **storage.DEPENDENCIES, "release": release}
    described = {"settings": asdict(settings), "inventory": asdict(inventory)}
    manifest |= {"sha256": storage.checksums(folder, described), **described}
    (folder / storage.MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False) + "\n", encoding="utf-8")
    add_graphs(folder)
