"""A vector for the gloss of every WordNet synset, so that senses never seen in training can still be told apart."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

TABLE = Path(__file__).parent / "data" / "glosses.npy"
WIDTH = 128
STEP = 0.335
"""The spacing at which 16 levels best fit a standard normal distribution (Max 1960)."""

_COUNT = 16
"""The levels that four bits hold."""
_MIDDLE = (_COUNT - 1) / 2
_LEVELS = ((np.arange(_COUNT) - _MIDDLE) * STEP).astype(np.float32)
_PAIRS = np.stack([_LEVELS.repeat(_COUNT), np.tile(_LEVELS, _COUNT)], axis=1)
"""(256, 2): the two numbers that each byte stands for."""


def pack(vectors: NDArray[np.floating]) -> NDArray[np.uint8]:
    """Store (synsets, WIDTH) numbers of unit variance in four bits each."""
    levels = np.clip(np.round(vectors / STEP + _MIDDLE), 0, _COUNT - 1)
    return (_COUNT * levels[:, ::2] + levels[:, 1::2]).astype(np.uint8)


def gloss_vectors(synsets: NDArray[np.integer]) -> NDArray[np.float32]:
    """The (len(synsets), WIDTH) vectors of synsets."""
    return _PAIRS.take(_table()[synsets], axis=0).reshape(len(synsets), WIDTH)


@cache
def _table() -> NDArray[np.uint8]:
    return np.load(TABLE)
