"""The best pair among two lists of readings."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from delphin.mrs import MRS

from drsalign.errors import InputError
from drsalign.mrs.alignment import TIME_LIMIT, Alignment, align, score_bound
from drsalign.mrs.slots import Slots, flatten
from drsalign.mrs.svd import SvdAlignment, align_svd, first_singular_value

MAX_PAIRS = 250_000
"""The most pairs of readings that one item may have."""


@dataclass(frozen=True)
class Selection:
    a: int
    """The position of the chosen reading among A's, from 0."""
    b: int
    alignment: Alignment | SvdAlignment
    ties: tuple[tuple[int, int], ...]
    """Every pair found with the best score, in order. The first is the one chosen."""
    proven: bool = True
    """False if the time limit left a pair that might score higher."""


def select(a: Iterable[MRS], b: Iterable[MRS], time_limit: float = TIME_LIMIT) -> Selection:
    """The pair that `align` scores highest. `time_limit` is for all the pairs together, in seconds."""
    first, second, pairs = _candidates(a, b)
    bounds = {(i, j): score_bound(first[i], second[j]) for i, j in pairs}
    deadline = time.monotonic() + time_limit
    best: dict[tuple[int, int], Alignment] = {}
    score = unexplored = -1.0
    for i, j in sorted(pairs, key=lambda pair: -bounds[pair]):
        remaining = deadline - time.monotonic()
        if bounds[i, j] < score or (best and remaining <= 0):
            unexplored = max(unexplored, bounds[i, j])
            break
        alignment = align(first[i], second[j], max(remaining, 0))
        if not alignment.proven:
            unexplored = max(unexplored, bounds[i, j])
        if alignment.score > score:
            best, score = {}, alignment.score
        if alignment.score == score:
            best[i, j] = alignment
    ties = tuple(sorted(best))
    return Selection(*ties[0], best[ties[0]], ties, proven=unexplored <= score)


def select_svd(a: Iterable[MRS], b: Iterable[MRS]) -> Selection:
    """Slayden's selection: the pair with the highest first singular value."""
    first, second, pairs = _candidates(a, b)
    scores = [first_singular_value(first[i], second[j]) for i, j in pairs]
    highest = max(scores)
    ties = tuple(pair for pair, score in zip(pairs, scores, strict=True) if score == highest)
    i, j = ties[0]
    return Selection(i, j, align_svd(first[i], second[j]), ties)


def _candidates(a: Iterable[MRS], b: Iterable[MRS]) -> tuple[list[Slots], list[Slots], list[tuple[int, int]]]:
    first, second = list(map(flatten, a)), list(map(flatten, b))
    if not (first and second):
        raise InputError("there is no reading to select from.")
    if len(first) * len(second) > MAX_PAIRS:
        raise InputError(
            f"{len(first)} by {len(second)} readings is past the limit of {MAX_PAIRS:,} pairs. Keep fewer readings."
        )
    return first, second, list(product(range(len(first)), range(len(second))))
