"""Writing a trained network as an exported folder."""

import json
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from safetensors.numpy import save

from drsalign.errors import InputError, naming_resources
from drsalign.formats.files import replacing
from drsalign.parsing import storage
from drsalign.parsing.derivation import derive
from drsalign.parsing.graphs import write_graphs
from drsalign.parsing.network import Network
from drsalign.parsing.quantisation import quantised
from drsalign.parsing.torch_backend import network_of


@naming_resources()
def export(network: Network, release: str, folder: Path) -> None:
    """Write what was trained to a new or empty folder. It appears whole or not at all."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists. Name a new or empty folder.")
    folder, inventory = folder.resolve(), asdict(network.inventory)
    weights = {name: weight.float().cpu().numpy() for name, weight in network.state_dict().items()}
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch) / "model"
        draft.mkdir()
        (draft / storage.WEIGHTS).write_bytes(save(quantised(weights)))
        manifest = {
            "format_version": storage.FORMAT_VERSION,
            **storage.DEPENDENCIES,
            "release": release,
            "sha256": storage.checksums(draft, inventory),
            "settings": asdict(network.settings) | {"revision": network.settings.pretrained.commit()},
            "inventory": inventory,
        }
        (draft / storage.MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False) + "\n", encoding="utf-8")
        add_graphs(draft)
        if folder.exists():
            folder.rmdir()  # Windows renames nothing onto a folder, even an empty one.
        draft.rename(folder)


@naming_resources()
def add_graphs(folder: Path) -> None:
    """Give an exported folder of any format the graphs that this drsalign runs. Its other files stay as they are."""
    model = storage.read(folder)
    with replacing(folder / storage.GRAPHS) as draft:
        draft.touch()  # A folder that cannot be written is refused before the work, and not after it.
        write_graphs(derive(network_of(model), model.release), model, draft)
