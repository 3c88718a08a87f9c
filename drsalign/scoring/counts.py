"""Counts that add up over documents, and are divided once at the end."""

from dataclasses import dataclass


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
