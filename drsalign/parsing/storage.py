"""An exported model: a folder with `model.json` and `weights.safetensors`. Nothing in it is pickled."""

import json
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from drsalign.errors import InputError, ModelError
from drsalign.parsing.encoder import fastest_dtype
from drsalign.parsing.inventory import Inventory
from drsalign.parsing.network import Network, Settings
from drsalign.parsing.parser import AnchoredParser

FORMAT_VERSION = 1
DESCRIPTION, WEIGHTS = "model.json", "weights.safetensors"


def export(parser: AnchoredParser, folder: Path) -> None:
    """Write what was trained, in half precision, to a new or empty folder. It appears whole or not at all."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists. Name a new or empty folder.")
    network = parser.network
    description = {
        "format_version": FORMAT_VERSION,
        "release": parser.release,
        "settings": asdict(network.settings) | {"revision": network.settings.pretrained.commit()},
        "inventory": asdict(network.inventory),
    }
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch) / "model"
        draft.mkdir()
        (draft / DESCRIPTION).write_text(json.dumps(description, ensure_ascii=False) + "\n", encoding="utf-8")
        (draft / WEIGHTS).write_bytes(save({name: x.half().cpu() for name, x in network.state_dict().items()}))
        draft.replace(folder)


def load_exported(folder: Path, device: torch.device) -> AnchoredParser:
    """A parser that is ready to run. Every setting and weight must be there, and nothing else."""
    try:
        description = json.loads((folder / DESCRIPTION).read_text(encoding="utf-8-sig"))
        if (version := description["format_version"]) != FORMAT_VERSION:
            raise ModelError(
                f"{folder} has format version {version!r}, but this drsalign reads version {FORMAT_VERSION}. "
                "Upgrade drsalign."
            )
        weights = load_file(folder / WEIGHTS)
        network = Network(Settings(**description["settings"]), Inventory(**description["inventory"]))
        network.load_state_dict(weights)
        parser = AnchoredParser(network.eval(), description["release"])
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        raise ModelError(f"{folder} is not a whole model from `drsalign export` ({error!r}).") from error
    network.encoder.absorb_adapters()
    network.encoder.cast(fastest_dtype(device))
    network.to(device)
    return parser
