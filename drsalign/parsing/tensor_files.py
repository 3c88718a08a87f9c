"""Reading safetensors files with NumPy."""

from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  Importing it teaches NumPy bfloat16.
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Floats = NDArray[np.float32]
Arrays = dict[str, NDArray[Any]]


def tensor_names(path: Path) -> list[str]:
    with safe_open(path, "numpy") as file:
        return list(file.keys())


def read_tensor(path: Path, name: str) -> NDArray[Any]:
    """The file is mapped anew for each, since pages that were read count as memory in use until it is closed."""
    with safe_open(path, "numpy") as file:
        return file.get_tensor(name)


def read_tensors(path: Path) -> Arrays:
    with safe_open(path, "numpy") as file:
        return {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118  It is not a dict.
