"""Running a network's stages with torch: on a GPU, in training's validation, and from an archive."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel

from drsalign.parsing.backend import Array
from drsalign.parsing.encoder import fastest_dtype
from drsalign.parsing.network import Network
from drsalign.parsing.stages import STAGES
from drsalign.parsing.storage import Stored, reading

_CPU_BATCH, _GPU_BATCH = 640, 2048
"""In words. A CPU gains nothing from more than its caches hold."""


def quick_attention() -> AbstractContextManager:
    """Keeps to kernels that need no planning. cuDNN's plans anew for each shape, and every batch has its own."""
    return sdpa_kernel([SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH])


class Tensors(dict[str, Tensor]):
    """The arrays that a stage has asked for. Each is moved to the device when it is first needed."""

    def __init__(self, known: Mapping[str, Array], device: torch.device) -> None:
        self.known, self.device = known, device

    def __missing__(self, name: str) -> Tensor:
        self[name] = torch.as_tensor(self.known[name], device=self.device)
        return self[name]


class TorchBackend:
    """It follows the network to whatever device that is moved to."""

    def __init__(self, network: Network) -> None:
        self.network, self.settings, self.inventory = network, network.settings, network.inventory

    @property
    def device(self) -> torch.device:
        return self.network.presence.device

    @property
    def batch_words(self) -> int:
        return _CPU_BATCH if self.device.type == "cpu" else _GPU_BATCH

    @torch.inference_mode()
    def run(self, stage: str, known: Mapping[str, Array]) -> Mapping[str, Array]:
        with quick_attention():
            return STAGES[stage](self.network, Tensors(known, self.device))

    def fetch(self, array: Tensor) -> NDArray[Any]:
        return array.cpu().numpy()


def network_of(model: Stored) -> Network:
    """An exported network as it was trained. Every weight must be there, and nothing else."""
    with reading(model.folder):
        network = Network(model.settings, model.inventory)
        network.load_state_dict({name: torch.from_numpy(weight) for name, weight in model.weights().items()})
    return network.eval()


def backend_of(model: Stored, device: str) -> TorchBackend:
    """An exported network, made as quick as it can be on a device."""
    network = network_of(model)
    network.encoder.absorb_adapters()
    network.encoder.cast(fastest_dtype(torch.device(device)))
    return TorchBackend(network.to(device))
