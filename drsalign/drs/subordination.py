"""Which boxes are above which. A box is above another if its referents are visible there.

The relation is kept as its direct edges and never closed, so that time grows with the size of a DRS, not its square.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import pairwise

from drsalign.drs.clause import Clause
from drsalign.drs.signature import Kind
from drsalign.drs.structure import Link, Structure

_CONDITIONALS = ("IMP", "DUP")


class Subordination:
    """The order of the boxes of a DRS. Links that its signature does not know order nothing."""

    def __init__(self, structure: Structure) -> None:
        self.above: dict[str, dict[str, Clause]] = {box: {} for box in structure.boxes}
        """For each box, the boxes directly above it, each with a clause that puts it there."""
        self._nested: dict[str, list[str]] = {}
        for link in structure.links:
            if predicate := structure.signature.of(link.clause):
                self._add(link, predicate.kind)
        # One box has no other's referents to use.
        if len(self.above) == 1:
            return
        for term in structure.terms.values():
            homes = {ref.box: ref for ref in term.refs}
            for clause in term.uses:
                if clause.box not in homes:
                    for home in homes:
                        self.above[clause.box].setdefault(home, clause)

    def loops(self) -> list[list[str]]:
        """The groups of boxes that are above themselves, once the edges that nesting implies have been added."""
        found = cyclic_components(self.above)
        while not found and self._nested and self._lift():
            found = cyclic_components(self.above)
        return found

    @cached_property
    def islands(self) -> list[list[str]]:
        """The groups of boxes that are linked if direction is ignored, in the order of first mention."""
        neighbours = {box: list(higher) for box, higher in self.above.items()}
        for box, higher in self.above.items():
            for other in higher:
                neighbours[other].append(box)
        return list(strong_components(neighbours))

    def all_above(self, boxes: Iterable[str], through: Callable[[str], bool] = bool) -> set[str]:
        """The boxes that are above any of `boxes`, directly or not, passing only those that `through` allows."""
        found: set[str] = set()
        waiting = list(boxes)
        while waiting:
            fresh = [other for other in self.above[waiting.pop()] if other not in found and through(other)]
            found.update(fresh)
            waiting += fresh
        return found

    def _add(self, link: Link, kind: Kind) -> None:
        if kind is Kind.RELATION and len(link.inner) > 1:
            return  # The two-place relations of 2.2.0 order nothing.
        edges = [(link.box, inner) for inner in link.inner]
        if link.label in _CONDITIONALS:
            edges += pairwise(link.inner)
        for upper, lower in edges:
            self.above[lower].setdefault(upper, link.clause)
            if kind is Kind.NESTING:
                self._nested.setdefault(upper, []).append(lower)

    def _lift(self) -> bool:
        """Put what is above a nested box above its host too, unless the host is above it. Says if anything was new.

        There must be no loop. All hosts are judged by the edges as they stood at the start.
        """
        rank = {box: depth for depth, (box,) in enumerate(strong_components(self.above))}
        lifted = [(host, *edge) for host in self._nested for edge in self._outsiders(host, rank)]
        fresh = [(host, box, clause) for host, box, clause in lifted if box not in self.above[host]]
        for host, box, clause in fresh:
            self.above[host].setdefault(box, clause)
        return bool(fresh)

    def _outsiders(self, host: str, rank: Mapping[str, int]) -> Iterator[tuple[str, Clause]]:
        """The edges by which other boxes enter those that lie between `host` and the boxes nested in it."""
        nested = self._nested[host]
        between = self.all_above(nested, through=lambda box: rank[box] > rank[host]).union(nested)
        inside = {host}
        for box in sorted(between, key=rank.__getitem__):
            if not inside.isdisjoint(self.above[box]):
                inside.add(box)
                yield from (edge for edge in self.above[box].items() if edge[0] not in inside)


def cyclic_components(edges: Mapping[str, Collection[str]]) -> list[list[str]]:
    """The strong components that hold a cycle."""
    # Most nodes are no edge's start or no edge's end, and leaving them out is far quicker than searching them.
    passable = {end for ends in edges.values() for end in ends if edges[end]}
    inner = {node: [end for end in ends if end in passable] for node, ends in edges.items() if node in passable}
    if not any(inner.values()):
        return []
    return [group for group in strong_components(inner) if len(group) > 1 or group[0] in inner[group[0]]]


def strong_components(edges: Mapping[str, Iterable[str]]) -> Iterator[list[str]]:
    """Tarjan's algorithm, without recursion. A component comes after every one that it has an edge to."""
    low: dict[str, int] = {}
    stack: list[str] = []
    finished = len(edges)
    for root in edges:
        if root in low:
            continue
        low[root] = 0
        stack.append(root)
        path = [(root, 0, iter(edges[root]))]
        while path:
            node, height, rest = path[-1]
            for other in rest:
                if other not in low:
                    low[other] = len(stack)
                    path.append((other, len(stack), iter(edges[other])))
                    stack.append(other)
                    break
                low[node] = min(low[node], low[other])
            else:
                path.pop()
                if low[node] == height:
                    component, stack[height:] = stack[height:], []
                    low.update(dict.fromkeys(component, finished))
                    yield component
                else:
                    low[path[-1][0]] = min(low[path[-1][0]], low[node])
