"""How a figure varies over several runs of one system."""

from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple


class Spread(NamedTuple):
    """A mean, and the sample standard deviation, which one run does not have.

    >>> print(Spread.of([80, 82]), "and", Spread.of([80]))
    81.00 ± 1.41 and 80.00
    """

    mean: float
    deviation: float | None = None

    @classmethod
    def of(cls, values: Sequence[float]) -> "Spread":
        """There must be one value at least."""
        if len(values) == 1:
            return cls(values[0])
        return cls(fmean(values), stdev(values))

    def __str__(self) -> str:
        return " ± ".join(f"{figure:.2f}" for figure in self if figure is not None)
