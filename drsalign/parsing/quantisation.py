"""Trained weights in 8 bits.

A large matrix is stored as whole numbers of steps, with one size of step for each row. The numbers are int8, deflated.
Everything else is small and sensitive, and is stored in float16.
"""

import zlib
from collections.abc import Mapping

import torch
from torch import Tensor

_STEPS = ".steps"
"""Added to the name of a matrix for the sizes of its steps, which are (..., rows, 1)."""
_MOST_STEPS = torch.iinfo(torch.int8).max
_STEPS_PER_SPREAD = 16
"""A step is this part of a row's root mean square. That costs nothing on dev, and deflates to about six bits."""
_SHORTEST_ROW = 32
"""In a shorter row, the size of the step takes much of the room that is saved."""


def quantised(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """The tensors to store for a state dictionary."""
    stored = {}
    for name, weight in weights.items():
        if weight.ndim > 1 and weight.shape[-1] >= _SHORTEST_ROW:
            stored[name], stored[name + _STEPS] = _in_steps(weight.float().cpu())
        else:
            stored[name] = weight.half().cpu()
    return stored


def restored(stored: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """The state dictionary that some stored tensors stand for. Those that have no steps are as they were."""
    weights = dict(stored)
    for name in stored:
        if (steps := weights.pop(name + _STEPS, None)) is not None:
            counts = torch.frombuffer(bytearray(zlib.decompress(stored[name].numpy().data)), dtype=torch.int8)
            weights[name] = counts.view(*steps.shape[:-1], -1) * steps.float()
    return weights


def _in_steps(matrix: Tensor) -> tuple[Tensor, Tensor]:
    spread = matrix.square().mean(-1, keepdim=True).sqrt()
    largest = matrix.abs().amax(-1, keepdim=True)
    steps = torch.maximum(spread / _STEPS_PER_SPREAD, largest / _MOST_STEPS).bfloat16()
    # A row of zeros has a step of zero.
    counts = (matrix / steps).nan_to_num().round().clamp(-_MOST_STEPS, _MOST_STEPS).to(torch.int8)
    return torch.frombuffer(bytearray(zlib.compress(counts.numpy().tobytes())), dtype=torch.uint8), steps
