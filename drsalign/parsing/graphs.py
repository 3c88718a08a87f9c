"""The file `graphs.zip`: an ONNX graph for each stage. The graphs name their weights, and hold none."""

import json
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import safetensors.numpy

from drsalign.parsing.storage import GRAPHS, Stored, reading
from drsalign.parsing.tensor_files import Arrays

VERSION = 2
"""Rises whenever a stage is added or changed, or weights are prepared differently. Other graphs are then not used."""
INPUT, OUTPUT = "input:", "output:"
"""What the names of a graph's inputs and outputs start with, so that they are like no other names in it."""
_INDEX, _BALANCES = "index.json", "balances.safetensors"


@dataclass(frozen=True)
class Graphs:
    stages: dict[str, bytes]
    weights: dict[str, list[str]]
    """For each stage, the names of the weights that it must be given."""
    balances: Arrays
    """For each matrix that runs in 8 bits, what its inputs are multiplied by. See `eight_bits.py`."""

    def checksum(self) -> str:
        return sha256(b"".join([*self.stages.values(), safetensors.numpy.save(self.balances)])).hexdigest()


def write_graphs(graphs: Graphs, model: Stored, path: Path) -> None:
    index = {"version": VERSION, "model": model.fingerprint(), "weights": graphs.weights}
    members = {_INDEX: json.dumps(index).encode(), _BALANCES: safetensors.numpy.save(graphs.balances)}
    members |= {f"{stage}.onnx": graph for stage, graph in graphs.stages.items()}
    with ZipFile(path, "w") as archive:
        for name, contents in members.items():
            # A bare ZipInfo has a fixed date, so the same graphs give the same file.
            archive.writestr(ZipInfo(name), contents, ZIP_DEFLATED)


def read_graphs(model: Stored) -> Graphs | None:
    """None if the folder has none that were derived from this model, for this drsalign."""
    if not (model.folder / GRAPHS).exists():
        return None
    with reading(model.folder), ZipFile(model.folder / GRAPHS) as archive:
        index = json.loads(archive.read(_INDEX))
        if index["version"] != VERSION or index["model"] != model.fingerprint():
            return None
        stages = {stage: archive.read(f"{stage}.onnx") for stage in index["weights"]}
        return Graphs(stages, index["weights"], safetensors.numpy.load(archive.read(_BALANCES)))
