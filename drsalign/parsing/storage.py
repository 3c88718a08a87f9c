"""Reading an exported model: a folder with `model.json`, `weights.safetensors` and `graphs.zip`. Nothing is pickled.

Each head has a file of its own, such as `syntax.safetensors`, so that training one leaves the other weights alone.
"""

import json
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path

from drsalign import lexicon
from drsalign.errors import ModelError
from drsalign.parsing.failures import blaming
from drsalign.parsing.inventory import Inventory
from drsalign.parsing.quantisation import restored
from drsalign.parsing.settings import Settings
from drsalign.parsing.tensor_files import Arrays, read_tensors
from drsalign.text import words

FORMAT_VERSION = 2
MANIFEST, WEIGHTS, GRAPHS = "model.json", "weights.safetensors", "graphs.zip"
_BODY = "weights"
"""The part of a network that is in no head."""
DEPENDENCIES = {"language": "en", "word_splitter_version": words.VERSION, "lexicon_version": lexicon.VERSION}
"""What a model is trained against. With any other it would still run, and give nonsense."""


@dataclass(frozen=True)
class Stored:
    """An exported folder whose checksums hold."""

    folder: Path
    release: str
    settings: Settings
    inventory: Inventory
    checksums: dict[str, str]

    def weights(self) -> Arrays:
        """The state dictionary of the network."""
        weights: Arrays = {}
        with reading(self.folder):
            for path in weight_files(self.folder, self.settings.heads).values():
                weights |= restored(read_tensors(path))
        return weights

    def fingerprint(self) -> str:
        """Changes with all that graphs are derived from, but not when the encoder is moved to a local folder."""
        sizes = asdict(self.settings) | {"encoder": None, "revision": None}
        del sizes["heads"]  # Their checksums tell them apart.
        return sha256(json.dumps([self.checksums, sizes], sort_keys=True).encode()).hexdigest()


def read(folder: Path) -> Stored:
    """A model as it was exported, in any format. Every setting must be there, and nothing else."""
    with reading(folder):
        manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8-sig"))
        if manifest["format_version"] == 1:
            manifest = _migrated(folder, manifest)
        _verify(folder, manifest)
        settings, inventory = Settings(**manifest["settings"]), Inventory(**manifest["inventory"])
        return Stored(folder, manifest["release"], settings, inventory, manifest["sha256"])


def reading(folder: Path) -> AbstractContextManager[None]:
    """Puts a failure down to the files in a folder."""
    return blaming(f"{folder} is not a whole model from `drsalign export`. Copy or export it again.")


def weight_files(folder: Path, heads: Iterable[str]) -> dict[str, Path]:
    """The file of each part of a network: its body, and each of its heads."""
    return {part: folder / f"{part}.safetensors" for part in (_BODY, *heads)}


def part_of(weight: str) -> str:
    """The part of a network to which a name in its state dictionary belongs."""
    owner, *path = weight.split(".")
    return path[0] if owner == "heads" else _BODY


def checksums(folder: Path, manifest: dict) -> dict[str, str]:
    """The settings have none, so that the name of the encoder can be changed to that of a local copy."""
    files = weight_files(folder, Settings(**manifest["settings"]).heads)
    contents = {part: path.read_bytes() for part, path in files.items()}
    contents["inventory"] = json.dumps(manifest["inventory"], sort_keys=True).encode()
    return {part: sha256(content).hexdigest() for part, content in contents.items()}


def _verify(folder: Path, manifest: dict) -> None:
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
    for part, checksum in checksums(folder, manifest).items():
        if manifest["sha256"][part] != checksum:
            raise ValueError(f"the checksum of its {part} is wrong")


def _migrated(folder: Path, manifest: dict) -> dict:
    """The manifest of format 2 for a model of format 1, all of which had the first word splitter and lexicon."""
    # Format 1 has no checksums. But a layer's matrix starts at random, so only damage can fill a row with zeros.
    for name, weight in read_tensors(folder / WEIGHTS).items():
        if name.endswith(".weight") and weight.ndim == 2 and not weight.any(1).all():
            raise ValueError(f"part of {name} is zeroed")
    return manifest | {
        "format_version": 2,
        "language": "en",
        "word_splitter_version": 1,
        "lexicon_version": 1,
        "sha256": checksums(folder, manifest),
    }
