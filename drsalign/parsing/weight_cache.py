"""Prepared weights, kept in the Hugging Face cache so that they are made once. Any file there can be deleted."""

import logging
import zlib
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from huggingface_hub import constants
from safetensors import SafetensorError
from safetensors.numpy import save_file

from drsalign.parsing.eight_bits import prepare
from drsalign.parsing.graphs import Graphs
from drsalign.parsing.storage import Stored
from drsalign.parsing.tensor_files import Arrays, read_tensors

logger = logging.getLogger(__name__)
_CHECKSUM = "checksum"
_KEY_DIGITS = 32


def prepared_weights(model: Stored, graphs: Graphs) -> Arrays:
    """From the cache if they are there and whole. Otherwise they are made, and kept if that is possible."""
    sources = " ".join([model.fingerprint(), graphs.checksum(), model.settings.pretrained.identity()])
    key = sha256(sources.encode(errors="surrogateescape")).hexdigest()[:_KEY_DIGITS]
    path = Path(constants.HF_ASSETS_CACHE) / "drsalign" / f"{key}.safetensors"
    if weights := _read(path):
        return weights
    weights = prepare(model, graphs)
    try:
        _write(weights, path)
    except (OSError, SafetensorError) as error:
        logger.warning(
            f"The prepared model could not be kept in {path.parent} ({error}), so the next start will be slow too. "
            "Set HF_ASSETS_CACHE to a folder that can be written and has room."
        )
    return weights


def _read(path: Path) -> Arrays | None:
    try:
        weights = read_tensors(path)
    except (OSError, SafetensorError):
        return None
    expected = weights.pop(_CHECKSUM, np.empty(0))
    return weights if expected.tolist() == [_checksum(weights)] else None


def _write(weights: Arrays, path: Path) -> None:
    """Processes that start together each write a draft of their own, and all the drafts are the same."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, suffix=".partial") as scratch:
        draft = Path(scratch) / path.name
        draft.touch()
        mode = draft.stat().st_mode
        save_file(weights | {_CHECKSUM: np.array([_checksum(weights)], np.int64)}, draft)
        draft.chmod(mode)  # safetensors makes its files private, but one user often fills a cache for others.
        draft.replace(path)


def _checksum(weights: Arrays) -> int:
    checksum = 0
    for name, weight in sorted(weights.items()):
        checksum = zlib.crc32(f"{name} {weight.dtype} {weight.shape}".encode(), checksum)
        checksum = zlib.crc32(weight.data, checksum)
    return checksum
