"""What runs a network's stages: ONNX Runtime on a CPU, or torch on a GPU and in training."""

from collections.abc import Mapping
from typing import Any, Protocol

from numpy.typing import NDArray

from drsalign.parsing.inventory import Inventory
from drsalign.parsing.settings import Settings

Array = Any
"""A NumPy array, or one of the back end's own, which may be on a GPU. Either can be sliced."""


class Backend(Protocol):
    settings: Settings
    inventory: Inventory

    @property
    def batch_words(self) -> int:
        """About how many words it reads most quickly at once."""

    def run(self, stage: str, known: Mapping[str, Array]) -> Mapping[str, Array]:
        """What the function of that name in `stages.py` returns. It takes what it needs from `known`."""

    def fetch(self, array: Array) -> NDArray[Any]:
        """One of the results of `run`, for NumPy."""
