"""Slayden's alignment of two MRSs by singular value decomposition."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from delphin.mrs import MRS

from drsalign.errors import InputError
from drsalign.mrs.metrics import Metrics, measure
from drsalign.mrs.slots import Slots, flatten

DECIMALS = 9
"""Cosines and singular values that agree this far are equal."""
_NOISE = 10**-DECIMALS


class Pairing(NamedTuple):
    """Where one slot is sent."""

    target: int
    """A position among the other MRS's slots."""
    cosine: float
    distance: float


@dataclass(frozen=True)
class SvdAlignment:
    """Each slot's nearest slot in the other MRS. Many may share one, and a relation's slots may scatter."""

    a: Slots
    b: Slots
    singular_values: tuple[float, ...]
    rank: int
    """How many dimensions were used."""
    forward: tuple[Pairing, ...]
    """One pairing for each of `a.slots`."""
    backward: tuple[Pairing, ...]

    @property
    def score(self) -> float:
        """The first singular value. It has no upper end, and grows with the size of the MRSs."""
        return self.singular_values[0]

    @property
    def metrics(self) -> tuple[Metrics, Metrics]:
        """From A to B, and from B to A."""
        forward, backward = ([pairing.target for pairing in pairings] for pairings in (self.forward, self.backward))
        return measure(self.a, self.b, forward), measure(self.b, self.a, backward)


def align_svd(a: MRS | Slots, b: MRS | Slots, rank: int | None = None, scaled: bool = True) -> SvdAlignment:
    """Send each slot to the other MRS's slot of highest cosine, or to the first of those that tie.

    `rank` is the number of dimensions, by default all. It is raised so as not to cut between equal singular values,
    whose axes are arbitrary. Unless `scaled`, the vectors are rows of V alone, without the singular values.
    """
    if rank is not None and rank < 1:
        raise InputError(f"The rank must be at least 1, not {rank}.")
    a, b = flatten(a), flatten(b)
    _, values, axes = np.linalg.svd(slot_matrix(a, b), full_matrices=False)
    values = values[values > _NOISE]
    smallest_kept = values[:rank][-1]
    rank = len(values[values > smallest_kept - _NOISE])
    vectors = axes[:rank].T * (values[:rank] if scaled else 1)  # (slots of A then of B, rank)
    first, second = vectors[: len(a.slots)], vectors[len(a.slots) :]
    cosines = np.round(_unit(first) @ _unit(second).T, DECIMALS) + 0.0  # Adding zero turns -0.0 into 0.0.
    return SvdAlignment(
        a, b, tuple(values.tolist()), rank, _nearest(first, second, cosines), _nearest(second, first, cosines.T)
    )


def first_singular_value(a: Slots, b: Slots) -> float:
    """The score of `align_svd`, without the alignment."""
    return round(float(np.linalg.svd(slot_matrix(a, b), compute_uv=False)[0]), DECIMALS)


def slot_matrix(a: Slots, b: Slots) -> np.ndarray:
    """A column for each slot. A row for each role, shared, and for each variable of one MRS that is used twice."""
    if not (a.slots and b.slots):
        raise InputError("the SVD method cannot align an empty MRS.")
    columns = [(side, slot) for side, slots in enumerate((a, b)) for slot in slots.slots]
    uses = Counter((side, slot.value) for side, slot in columns if slot.sort)
    keys = [*dict.fromkeys(slot.role for _, slot in columns), *(key for key, count in uses.items() if count > 1)]
    rows = {key: row for row, key in enumerate(keys)}
    matrix = np.zeros((len(rows), len(columns)))
    for column, (side, slot) in enumerate(columns):
        matrix[rows[slot.role], column] = 1
        if slot.sort and (side, slot.value) in rows:
            matrix[rows[side, slot.value], column] = 1
    return matrix


def _unit(vectors: np.ndarray) -> np.ndarray:
    """At a low rank a slot may have no length but rounding error, and then it has no direction."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.where(lengths > _NOISE, lengths, np.inf)


def _nearest(sources: np.ndarray, targets: np.ndarray, cosines: np.ndarray) -> tuple[Pairing, ...]:
    best = cosines.argmax(axis=1)
    distances = np.linalg.norm(sources - targets[best], axis=1).round(DECIMALS)
    return tuple(map(Pairing, best.tolist(), cosines.max(axis=1).tolist(), distances.tolist()))
