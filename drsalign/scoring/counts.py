"""Counts that add up over documents, and are divided once at the end."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

Record = dict[str, Any]
"""What JSON holds as an object."""

Fraction = tuple[float, float]
"""What some documents add to a figure's numerator and denominator."""

ByGroup = Counter[tuple[str, str]]
"""How many items there are of a side, which is `matched`, `system` or `gold`, and a group, such as the nouns."""


@dataclass(frozen=True, slots=True)
class Counts:
    """How many items matched, of how many on each side. A ratio with nothing to divide by is 0."""

    matched: int = 0
    system: int = 0
    gold: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.matched + other.matched, self.system + other.system, self.gold + other.gold)

    @property
    def precision(self) -> float:
        return self.matched / self.system if self.system else 0.0

    @property
    def recall(self) -> float:
        return self.matched / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.matched / (self.system + self.gold) if self.matched else 0.0

    def to_json(self) -> Record:
        counts = {"matched": self.matched, "system": self.system, "gold": self.gold}
        return counts | {"precision": self.precision, "recall": self.recall}


def by_class(by_group: ByGroup, classes: Mapping[str, Iterable[str]]) -> dict[str, Counts]:
    """The counts of each class, given the groups that it covers."""

    def total(side: str, groups: Iterable[str]) -> int:
        return sum(by_group.get((side, group), 0) for group in groups)

    return {
        name: Counts(total("matched", groups), total("system", groups), total("gold", groups))
        for name, groups in classes.items()
    }


@dataclass(frozen=True, slots=True)
class Share:
    """How many were right, of how many."""

    right: int = 0
    total: int = 0

    def __add__(self, other: "Share") -> "Share":
        return Share(self.right + other.right, self.total + other.total)

    @property
    def ratio(self) -> float:
        return self.right / self.total if self.total else 0.0


@dataclass(frozen=True)
class Tally(ABC):
    """What a metric counts for one document or many. One made with no arguments is zero, and they add with `+`."""

    documents: int = 0
    bound: int = 0
    """No variable maps match more. It exceeds what was matched only if the time ran out."""
    exact: int = 0
    """The documents in which everything on both sides matched."""
    ill_formed: int = 0
    """The system's DRSs that are."""
    unproven: int = 0
    """The documents for which the time ran out."""

    def __add__(self, other: Self) -> Self:
        return self.total([self, other])

    @classmethod
    def total(cls, tallies: Iterable[Self]) -> Self:
        sums = vars(cls())
        for tally in tallies:
            for name in sums:
                sums[name] += getattr(tally, name)
        return cls(**sums)

    @property
    def f1(self) -> float:
        """The headline: clause F1, or the official Smatch."""
        return self.figures()["f1"]

    def figures(self) -> dict[str, float]:
        """Each figure by its name in JSON: 0 if there is nothing to divide by."""
        return {name: above / below if below else 0.0 for name, (above, below) in self.fractions().items()}

    def class_records(self) -> dict[str, Record]:
        return {name: counts.to_json() | {"f1": counts.f1} for name, counts in self.classes.items()}

    @property
    @abstractmethod
    def classes(self) -> dict[str, Counts]:
        """The clauses or the plain triples, split by class under the one map."""

    @abstractmethod
    def fractions(self) -> dict[str, Fraction]:
        """Each figure before it is divided."""

    @abstractmethod
    def counts(self) -> Record:
        """The counts behind the figures, as JSON has them."""
