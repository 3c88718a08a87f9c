"""Colour refinement: telling variables apart by their surroundings. It maps a graph to its copy with no search."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from drsalign.matching.items import Item, NumberedItems, Prefer

_MOST_RIVALS = 100
"""Weighing every rival of every variable would take quadratic time on a repetitive graph."""


class Partition:
    """The variables of some graphs, in classes that nothing in the graphs tells apart.

    Classes are numbered by what their members look like, whatever they are called. Only integers are hashed, so
    every run numbers them alike.
    """

    def __init__(self, *graphs: NumberedItems) -> None:
        size = sum(len(graph.names) for graph in graphs)
        self.colours = [0] * size
        self.classes = [set(range(size))]
        self._finest = size // len(graphs)
        self._edges: list[tuple[int, tuple[int, ...], bool]] = []
        self._incident: list[list[int]] = [[] for _ in range(size)]
        signals = [0] * size
        for graph in graphs:
            for edge in graph.edges():
                label, variables, symmetric = edge
                for place, variable in enumerate(variables):
                    signals[variable] += hash((label, 0 if symmetric else place))
                if len(variables) > 1:
                    for variable in variables:
                        self._incident[variable].append(len(self._edges))
                    self._edges.append(edge)
        self._split(enumerate(signals))
        self._refine(range(size))

    def ties(self, size: int) -> Iterator[set[int]]:
        """Each class of over `size` members, again and again until the caller has split it down to that."""
        for members in self.classes:
            while len(members) > size:
                yield members

    def single_out(self, *variables: int) -> None:
        """Give members of one class a class of their own, and draw the consequences."""
        self._refine(self._split((variable, 0) for variable in variables))

    def _refine(self, changed: Sequence[int]) -> None:
        colours = self.colours
        while changed and len(self.classes) < self._finest:
            signals: defaultdict[int, int] = defaultdict(int)
            for edge in {edge for variable in changed for edge in self._incident[variable]}:
                label, variables, symmetric = self._edges[edge]
                shape = hash((label, *_oriented([colours[variable] for variable in variables], symmetric)))
                # The last two places of a symmetric item count as one.
                last = len(variables) - (2 if symmetric else 1)
                for place, variable in enumerate(variables):
                    signals[variable] += hash((min(place, last), shape))
            changed = self._split(signals.items())

    def _split(self, signals: Iterable[tuple[int, int]]) -> list[int]:
        """Part the members of each class by their signals. Returns the variables that changed class."""
        parts = defaultdict(list)
        for variable, signal in signals:
            parts[self.colours[variable], signal].append(variable)
        changed = []
        # The largest part comes last and keeps its colour, which is what keeps long chains cheap.
        for size, (old, _), members in sorted([(len(members), key, members) for key, members in parts.items()]):
            if size < len(self.classes[old]):
                self.classes[old].difference_update(members)
                for variable in members:
                    self.colours[variable] = len(self.classes)
                self.classes.append(set(members))
                changed += members
        return changed


def canonical_order(items: Sequence[Item]) -> list[int]:
    """An order for items, already sorted by label, that depends on neither their variables' names nor their order.

    That fails only in graphs so regular that refinement cannot tell unlike variables apart.
    """
    graph = NumberedItems(items, {})
    partition = Partition(graph)
    for members in partition.ties(1):
        partition.single_out(min(members))
    colours = partition.colours
    return sorted(range(len(items)), key=lambda i: (graph.labels[i], [colours[v] for v in graph.variables[i]]))


class Isomorphism(NamedTuple):
    pairs: list[tuple[int, int]]
    mapping: dict[int, int]
    unique: bool
    """Whether it is known that no other pairs match every item."""


def isomorphism(system: NumberedItems, gold: NumberedItems, prefer: Prefer | None) -> Isomorphism | None:
    """A map that matches every item, whatever their weights. Gold's variables are numbered on from the system's.

    Ties are broken without backtracking, so the copy of a very regular graph may be missed.
    """
    count = len(system.names)
    if count != len(gold.names) or sorted(system.labels) != sorted(gold.labels):
        return None
    partition = Partition(system, gold)
    unique = len(partition.classes) >= count
    closest = _closest(system, gold, prefer) if prefer and not unique else lambda _, others: others[0]
    for members in partition.ties(2):
        ordered, half = sorted(members), len(members) // 2
        if len(members) % 2 or not ordered[half - 1] < count <= ordered[half]:
            return None
        partition.single_out(ordered[0], closest(ordered[0], ordered[half:]))
    mapping = {min(members): max(members) for members in partition.classes if members}
    if len(mapping) != count or not all(ours < count <= theirs for ours, theirs in mapping.items()):
        return None
    places: dict[tuple[int, ...], list[int]] = {}
    for j in reversed(range(len(gold.labels))):
        places.setdefault((gold.labels[j], *_oriented(gold.variables[j], gold.symmetric[j])), []).append(j)
    pairs = []
    for i, (label, variables, symmetric) in enumerate(system.edges()):
        if not (free := places.get((label, *_oriented([mapping[variable] for variable in variables], symmetric)))):
            return None
        pairs.append((i, free.pop()))
    return Isomorphism(pairs, mapping, unique and len(places) == len(pairs))


def _closest(system: NumberedItems, gold: NumberedItems, prefer: Prefer) -> Callable[[int, list[int]], int]:
    """A function that picks, for a system variable, the gold one with which it has the most preferred pairs."""
    items: defaultdict[int, dict[int, list[int]]] = defaultdict(dict)
    for graph in (system, gold):
        for index, (label, variables, _) in enumerate(graph.edges()):
            for variable in variables:
                items[variable].setdefault(label, []).append(index)

    def preferred(ours: int, theirs: int) -> int:
        like = items[theirs]
        return sum(prefer(i, j) for label, own in items[ours].items() for i in own for j in like.get(label, ()))

    return lambda ours, others: max(others[:_MOST_RIVALS], key=lambda theirs: preferred(ours, theirs))


def _oriented(values: Sequence[int], symmetric: bool) -> Sequence[int]:
    return [*values[:-2], *sorted(values[-2:])] if symmetric else values
