"""Reading safetensors files with NumPy."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Floats = NDArray[np.float32]
Arrays = dict[str, NDArray[Any]]


def bfloat16() -> type[np.generic]:
    """Teaches NumPy the type. That takes a third of a first answer, and a prepared model has no use for it."""
    import ml_dtypes

    return ml_dtypes.bfloat16


def tensor_names(path: Path) -> list[str]:
    with safe_open(path, "numpy") as file:
        return list(file.keys())


def read_tensor(path: Path, name: str) -> NDArray[Any]:
    """The file is mapped anew for each, since pages that were read count as memory in use until it is closed."""
    with safe_open(path, "numpy") as file:
        return _tensor(file, name)


def read_tensors(path: Path) -> Arrays:
    with safe_open(path, "numpy") as file:
        return {name: _tensor(file, name) for name in file.keys()}  # noqa: SIM118  It is not a dict.


def _tensor(file: safe_open, name: str) -> NDArray[Any]:
    if file.get_slice(name).get_dtype() == "BF16":
        bfloat16()
    return file.get_tensor(name)
