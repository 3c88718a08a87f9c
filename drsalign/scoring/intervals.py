"""Confidence intervals and paired tests for any figure that is one sum over documents divided by another.

Documents with equal counts are drawn together, so neither the order of the documents nor their number matters much.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from drsalign.scoring.counts import Fraction

RESAMPLES = 1000
TRIALS = 10_000
SEED = 0
LEVEL = 0.95

_ROUNDING = 1e-12
"""A trial that ties with the observed difference must count, though its sums were taken in another order."""


class Comparison(NamedTuple):
    difference: float
    interval: tuple[float, float]
    """Of the difference, by the paired bootstrap."""
    p_value: float
    """Two-sided, by approximate randomisation."""


def figure(fractions: Sequence[Fraction]) -> float:
    """The figure itself: 0 if there is nothing to divide by."""
    above, below = sum(fraction[0] for fraction in fractions), sum(fraction[1] for fraction in fractions)
    return above / below if below else 0.0


def interval(fractions: Sequence[Fraction]) -> tuple[float, float]:
    """The percentile bootstrap interval of a figure, resampling one or more documents.

    >>> interval([(1, 1)] * 50 + [(0, 1)] * 50)
    (0.4, 0.6)
    """
    sums = _resampled(*_distinct(fractions))
    return _middle(_ratios(sums[sums[:, 1] > 0]))


def compare(ours: Sequence[Fraction], theirs: Sequence[Fraction]) -> Comparison:
    """How far one system's figure is above another's, on the same documents."""
    rows, counts = _distinct([(*one, *other) for one, other in zip(ours, theirs, strict=True)])
    sums = _resampled(rows, counts)
    difference = figure(ours) - figure(theirs)
    # In each trial, each document's two outputs change places or not, by the toss of a coin.
    exchange = rows[:, [2, 3, 0, 1]] - rows
    differing = exchange.any(axis=1)
    swapped = np.random.default_rng(SEED).binomial(counts[differing], 0.5, (TRIALS, differing.sum()))
    trials = counts @ rows + swapped @ exchange[differing]
    as_large = np.abs(_ratios(trials) - _ratios(trials[:, 2:])) >= abs(difference) - _ROUNDING
    return Comparison(
        difference, _middle(_ratios(sums) - _ratios(sums[:, 2:])), (int(as_large.sum()) + 1) / (TRIALS + 1)
    )


def _distinct(rows: Sequence[tuple[float, ...]]) -> tuple[np.ndarray, np.ndarray]:
    values, counts = zip(*sorted(Counter(rows).items()), strict=True)
    return np.array(values, dtype=float), np.array(counts)


def _resampled(rows: np.ndarray, counts: np.ndarray) -> np.ndarray:
    return np.random.default_rng(SEED).multinomial(counts.sum(), counts / counts.sum(), RESAMPLES) @ rows


def _ratios(sums: np.ndarray) -> np.ndarray:
    return np.divide(sums[:, 0], sums[:, 1], out=np.zeros(len(sums)), where=sums[:, 1] > 0)


def _middle(values: np.ndarray) -> tuple[float, float]:
    ordered = sorted(values.tolist()) or [0.0]
    tail = int(len(ordered) * (1 - LEVEL) / 2)
    return ordered[tail], ordered[-1 - tail]
