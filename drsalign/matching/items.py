"""What the matcher takes and gives."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

Prefer = Callable[[int, int], bool]
"""Whether, other things being equal, a system item and a gold item should be paired. Takes their indices."""


class Item(NamedTuple):
    """A labelled tuple of variables, such as a clause or a triple. Its constants belong in the label.

    Variables need no declared kinds: one is only ever mapped to what stands in its place under the same label.
    """

    label: Hashable
    variables: tuple[Hashable, ...]
    weight: int = 1
    """Positive. A matched pair earns the product of its two weights, so to weigh a label, weigh one side only."""
    symmetric: bool = False
    """Whether the last two variables also match in reverse order."""


class Match(NamedTuple):
    """The best map that was found, and what it matches."""

    score: int
    bound: int
    """No map scores more than this."""
    pairs: tuple[tuple[int, int], ...]
    """The indices of each matched system item and of its gold item, in the system's order."""
    mapping: dict[Any, Any]
    """From system to gold variables. It holds only those of matched items."""

    @property
    def proven(self) -> bool:
        """Whether `score` is known to be the maximum. Only running out of time makes it false."""
        return self.score == self.bound


class NumberedItems:
    """Items with their labels and variables replaced by numbers, in the order of first mention."""

    def __init__(self, items: Sequence[Item], labels: dict[Hashable, int], first_variable: int = 0) -> None:
        """`labels` is added to, so that two sides can share it."""
        numbers: dict[Hashable, int] = {}
        self.variables = [
            tuple([numbers.setdefault(name, first_variable + len(numbers)) for name in item.variables])
            for item in items
        ]
        self.labels = [
            labels.setdefault((item.label, len(item.variables), item.symmetric), len(labels)) for item in items
        ]
        self.weights = [item.weight for item in items]
        self.symmetric = [item.symmetric for item in items]
        self.names = list(numbers)

    def edges(self) -> Iterator[tuple[int, tuple[int, ...], bool]]:
        """The label and variables of each item, and whether it is symmetric."""
        return zip(self.labels, self.variables, self.symmetric, strict=True)

    def by_label(self) -> dict[int, list[int]]:
        groups: dict[int, list[int]] = {}
        for index, label in enumerate(self.labels):
            groups.setdefault(label, []).append(index)
        return groups


class Candidate(NamedTuple):
    """A way of matching one system item with one gold item."""

    gain: int
    system: int
    gold: int
    links: tuple[tuple[int, int], ...]
    """The pairs of variables that it needs in the map."""


def total_gain(candidates: Iterable[Candidate]) -> int:
    return sum(candidate.gain for candidate in candidates)
