"""An exported model: a folder with a manifest, `model.json`, and `weights.safetensors`. Nothing in it is pickled."""

import json
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from safetensors.torch import load, save

from drsalign import lexicon
from drsalign.errors import InputError, ModelError, naming_resources
from drsalign.parsing.encoder import fastest_dtype
from drsalign.parsing.failures import blaming
from drsalign.parsing.inventory import Inventory
from drsalign.parsing.network import Network, Settings
from drsalign.parsing.parser import AnchoredParser
from drsalign.parsing.quantisation import quantised, restored
from drsalign.text import words

FORMAT_VERSION = 2
MANIFEST, WEIGHTS = "model.json", "weights.safetensors"
DEPENDENCIES = {"language": "en", "word_splitter_version": words.VERSION, "lexicon_version": lexicon.VERSION}
"""What a model is trained against. With any other it would still run, and give nonsense."""


@naming_resources()
def export(parser: AnchoredParser, folder: Path) -> None:
    """Write what was trained to a new or empty folder. It appears whole or not at all."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists. Name a new or empty folder.")
    network, folder = parser.network, folder.resolve()
    weights, inventory = save(quantised(network.state_dict())), asdict(network.inventory)
    manifest = {
        "format_version": FORMAT_VERSION,
        **DEPENDENCIES,
        "release": parser.release,
        "sha256": _checksums(weights, inventory),
        "settings": asdict(network.settings) | {"revision": network.settings.pretrained.commit()},
        "inventory": inventory,
    }
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch) / "model"
        draft.mkdir()
        (draft / MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False) + "\n", encoding="utf-8")
        (draft / WEIGHTS).write_bytes(weights)
        if folder.exists():
            folder.rmdir()  # Windows renames nothing onto a folder, even an empty one.
        draft.rename(folder)


def load_exported(folder: Path, device: torch.device) -> AnchoredParser:
    """A parser that is ready to run."""
    parser = read_exported(folder)
    parser.network.encoder.absorb_adapters()
    parser.network.encoder.cast(fastest_dtype(device))
    parser.network.to(device)
    return parser


def read_exported(folder: Path) -> AnchoredParser:
    """A parser as it was exported, in any format. Every setting and weight must be there, and nothing else."""
    with blaming(f"{folder} is not a whole model from `drsalign export`. Copy or export it again."):
        manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8-sig"))
        weights = (folder / WEIGHTS).read_bytes()
        if manifest["format_version"] == 1:
            manifest = _migrated(manifest, weights)
        _verify(folder, manifest, weights)
        network = Network(Settings(**manifest["settings"]), Inventory(**manifest["inventory"]))
        network.load_state_dict(restored(load(weights)))
        return AnchoredParser(network.eval(), manifest["release"])


def _checksums(weights: bytes, inventory: dict) -> dict[str, str]:
    """The settings have none, so that the name of the encoder can be changed to that of a local copy."""
    labels = json.dumps(inventory, sort_keys=True).encode()
    return {"weights": sha256(weights).hexdigest(), "inventory": sha256(labels).hexdigest()}


def _verify(folder: Path, manifest: dict, weights: bytes) -> None:
    if manifest["format_version"] != FORMAT_VERSION:
        raise ModelError(
            f"{folder} has format version {manifest['format_version']!r}, but this drsalign reads versions 1 to "
            f"{FORMAT_VERSION}. Upgrade drsalign."
        )
    for name, ours in DEPENDENCIES.items():
        if manifest[name] != ours:
            raise ModelError(
                f"{folder} was trained with {name.replace('_', ' ')} {manifest[name]!r}, but this drsalign has "
                f"{ours!r}. Use the drsalign that exported it, or train it again."
            )
    for part, checksum in _checksums(weights, manifest["inventory"]).items():
        if manifest["sha256"][part] != checksum:
            raise ValueError(f"the checksum of its {part} is wrong")


def _migrated(manifest: dict, weights: bytes) -> dict:
    """The manifest of format 2 for a model of format 1, all of which had the first word splitter and lexicon."""
    # Format 1 has no checksums. But a layer's matrix starts at random, so only damage can fill a row with zeros.
    for name, weight in load(weights).items():
        if name.endswith(".weight") and weight.ndim == 2 and not weight.any(1).all():
            raise ValueError(f"part of {name} is zeroed")
    return manifest | {
        "format_version": 2,
        "language": "en",
        "word_splitter_version": 1,
        "lexicon_version": 1,
        "sha256": _checksums(weights, manifest["inventory"]),
    }
