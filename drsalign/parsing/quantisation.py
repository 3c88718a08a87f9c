"""Trained weights in 8 bits.

A large matrix is stored as whole numbers of steps, with one size of step for each row. The numbers are int8, deflated.
Everything else is small and sensitive, and is stored in float16.
"""

import zlib

import numpy as np
from numpy.typing import NDArray

from drsalign.parsing.tensor_files import Arrays, Floats, bfloat16

_STEPS = ".steps"
"""Added to the name of a matrix for the sizes of its steps, which are (..., rows, 1)."""
_MOST_STEPS = np.iinfo(np.int8).max
_STEPS_PER_SPREAD = 16
"""A step is this part of a row's root mean square. That costs nothing on dev, and deflates to about six bits."""
_NEARBY = 1 + np.arange(-8, 9, dtype=np.float32) / 256
"""Factors that reach each bfloat16 within 3% of a number."""
_SHORTEST_ROW = 32
"""In a shorter row, the size of the step takes much of the room that is saved."""


def quantised(weights: Arrays) -> Arrays:
    """The arrays to store for a state dictionary."""
    stored: Arrays = {}
    for name, weight in weights.items():
        if weight.ndim > 1 and weight.shape[-1] >= _SHORTEST_ROW:
            stored[name], stored[name + _STEPS] = _in_steps(weight)
        else:
            stored[name] = weight.astype(np.float16)
    return stored


def restored(stored: Arrays) -> Arrays:
    """The state dictionary that some stored arrays stand for, in float32."""
    weights = {}
    for name, weight in stored.items():
        if (steps := stored.get(name + _STEPS)) is not None:
            counts = np.frombuffer(zlib.decompress(weight.data), np.int8)
            weights[name] = counts.reshape(*steps.shape[:-1], -1) * steps.astype(np.float32)
        elif not name.endswith(_STEPS):
            weights[name] = weight.astype(np.float32)
    return weights


def _in_steps(matrix: Floats) -> tuple[NDArray[np.uint8], NDArray[np.generic]]:
    spread = np.sqrt(np.square(matrix).mean(-1, keepdims=True))
    largest = np.abs(matrix).max(-1, keepdims=True)
    aimed = np.maximum(spread / _STEPS_PER_SPREAD, largest / _MOST_STEPS)
    steps = aimed.astype(bfloat16())
    # Weights that were stored before fit one of the nearby steps exactly, and so are not rounded a second time.
    for factor in _NEARBY:
        trial = (aimed * factor).astype(bfloat16())
        fits = (_counts(matrix, trial) * trial.astype(np.float32) == matrix).all(-1)
        steps[fits] = trial[fits]
    return np.frombuffer(zlib.compress(_counts(matrix, steps).tobytes()), np.uint8), steps


def _counts(matrix: Floats, steps: NDArray[np.generic]) -> NDArray[np.int8]:
    # A row of zeros has a step of zero.
    sizes = steps.astype(np.float32)
    counts = np.divide(matrix, sizes, out=np.zeros_like(matrix), where=sizes > 0)
    return counts.round().clip(-_MOST_STEPS, _MOST_STEPS).astype(np.int8)
