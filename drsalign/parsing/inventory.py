"""The labels that a trained network knows."""

from dataclasses import dataclass
from functools import cached_property

from drsalign.parsing.candidates import Source
from drsalign.parsing.graph import Sort

UNKNOWN = len(Source)
"""A node chooses one of the sources of candidates, or this, or one of the stock labels that follow it."""
NO_EDGE = 0


def stock_name(sort: Sort, label: str) -> str:
    return f"{sort.name[0]}:{label}"


@dataclass(frozen=True)
class Inventory:
    dialects: list[str]
    """The conventions met in training: the model's own release, and those of side tasks."""
    stock: list[str]
    """The labels that any word can take, each by its `stock_name`."""
    predicates: list[str]
    """The labels of edges, numbered from 1."""
    synsets: list[int]
    """The synsets common enough to have vectors of their own, besides those of their glosses."""

    @cached_property
    def choices(self) -> dict[str, int]:
        return {name: choice for choice, name in enumerate(self.stock, UNKNOWN + 1)}

    @cached_property
    def edges(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.predicates, 1)}

    @cached_property
    def senses(self) -> dict[int, int]:
        return {synset: number for number, synset in enumerate(self.synsets, 1)}

    def stock_label(self, choice: int) -> str:
        return self.stock[choice - UNKNOWN - 1][2:]

    def sorts(self) -> list[Sort | None]:
        """The sort of node that can make each choice. Any can be unknown."""
        by_letter = {sort.name[0]: sort for sort in Sort}
        sources = [Sort.REFERENT if source < Source.COPY else Sort.CONSTANT for source in Source]
        return [*sources, None, *(by_letter[name[0]] for name in self.stock)]
