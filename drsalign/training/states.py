"""The encoder's states for the words of a corpus. They are kept on disk, so a head trains without the encoder."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from tqdm import tqdm

from drsalign.drs.signature import signature
from drsalign.parsing import storage
from drsalign.parsing.candidates import find_candidates
from drsalign.parsing.opening import open_exported
from drsalign.parsing.passages import passages
from drsalign.parsing.prediction import Prediction
from drsalign.parsing.stand_ins import Passage
from drsalign.text.segmentation import Segmentation

_PATIENCE = 60
"""Seconds to wait while another run writes to the same file."""


class Encoded(NamedTuple):
    """A passage as a head sees it. Row 0 stands for the whole passage, and row `i + 1` for word `i`."""

    passage: Passage
    states: NDArray[np.float16]
    """(positions, encoder's width)"""
    traits: NDArray[np.bool_]
    """(positions, TRAITS)"""


def encode(model: Path, texts: Sequence[str], cache: Path) -> list[list[Encoded]]:
    """The passages of each text, just as the exported `model` reads them when it parses.

    What is not in the folder `cache` is added to it batch by batch, so a run that is stopped loses little.
    """
    split = [passages(Segmentation.of(text)) for text in texts]
    distinct = {_key(passage): passage for own in split for passage in own}
    cache.mkdir(parents=True, exist_ok=True)
    path = cache / f"{_encoder_checksum(model)}.sqlite"
    with closing(sqlite3.connect(path, _PATIENCE)) as database:
        database.execute("CREATE TABLE IF NOT EXISTS states (key BLOB PRIMARY KEY, arrays BLOB)")
        stored = {key for (key,) in database.execute("SELECT key FROM states")}
        if missing := [passage for key, passage in distinct.items() if key not in stored]:
            _add(database, model, missing)
        return [[_read(database, passage) for passage in own] for own in split]


def _encoder_checksum(model: Path) -> str:
    """The states depend on no other weights."""
    weights = storage.read(model).weights()
    own = {name: weight for name, weight in weights.items() if name.startswith(("encoder.", "norm."))}
    return sha256(safetensors.numpy.save(own)).hexdigest()


def _key(passage: Passage) -> bytes:
    """The network sees nothing of a passage but its words and the spaces between them."""
    spaced = [passage.spaced(index) for index in range(len(passage))]
    return sha256(repr((list(passage.forms), spaced)).encode()).digest()


def _add(database: sqlite3.Connection, model: Path, missing: Sequence[Passage]) -> None:
    parser = open_exported(model, "cpu")
    notation = signature(parser.release).notation
    for batch in tqdm(list(parser.batches(missing)), "Encoding", unit="batch", disable=None):
        candidates = [find_candidates(missing[index], notation) for index in batch]
        prediction = Prediction(parser.backend, candidates, parser.release)
        encoded = parser.backend.fetch(prediction.known["encoded"]).astype(np.float16)
        with database:
            for index, states, tables in zip(batch, encoded, prediction.tables, strict=True):
                arrays = safetensors.numpy.save({"states": states[: len(tables.traits)], "traits": tables.traits})
                database.execute("INSERT OR IGNORE INTO states VALUES (?, ?)", (_key(missing[index]), arrays))


def _read(database: sqlite3.Connection, passage: Passage) -> Encoded:
    [(arrays,)] = database.execute("SELECT arrays FROM states WHERE key = ?", (_key(passage),))
    return Encoded(passage, **safetensors.numpy.load(arrays))
