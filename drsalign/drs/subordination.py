"""Which boxes are above which. A box is above another if its referents are visible there.

The relation is kept as its direct edges and never closed, so that time grows with the size of a DRS, not its square.
"""

from collections.abc import Iterable, Iterator, Mapping

from drsalign.drs.clause import Clause
from drsalign.drs.signature import Kind, Signature

Edges = dict[str, dict[str, Clause]]
"""For each box, the boxes directly above it, each with a clause that puts it there."""

_CONDITIONALS = ("IMP", "DUP")


class Subordination:
    """The order of the boxes in some clauses. Clauses that `signature` does not know add only their own box."""

    def __init__(self, clauses: Iterable[Clause], signature: Signature) -> None:
        self.mentions: dict[str, Clause] = {}
        """The first clause that names each box."""
        self.introductions: dict[str, dict[str, None]] = {}
        """The boxes that have a REF for each referent."""
        self.uses: dict[tuple[str, str], Clause] = {}
        """The first clause, other than REF, in which a box uses a referent."""
        self.nested: dict[str, list[str]] = {}
        self.above: Edges = {}
        for clause in clauses:
            self._add(clause, signature)
        for (box, referent), clause in self.uses.items():
            if box not in (owners := self.introductions.get(referent, {})):
                for owner in owners:
                    self.above[box].setdefault(owner, clause)

    def loops(self) -> list[list[str]]:
        """The groups of boxes that are above themselves, once the edges that nesting implies have been added."""
        while True:
            groups = list(strong_components(self.above))
            if found := [group for group in groups if len(group) > 1 or group[0] in self.above[group[0]]]:
                return found
            if not self._lift({box: rank for rank, (box,) in enumerate(groups)}):
                return []

    def islands(self) -> list[list[str]]:
        """The groups of boxes that are linked if direction is ignored, in the order of first mention."""
        neighbours = {box: list(higher) for box, higher in self.above.items()}
        for box, higher in self.above.items():
            for other in higher:
                neighbours[other].append(box)
        return list(strong_components(neighbours))

    def all_above(self, *boxes: str) -> set[str]:
        """The boxes that are above any of `boxes`, directly or not."""
        found: set[str] = set()
        waiting = list(boxes)
        while waiting:
            fresh = [other for other in self.above[waiting.pop()] if other not in found]
            found.update(fresh)
            waiting += fresh
        return found

    def _add(self, clause: Clause, signature: Signature) -> None:
        box, inner = clause.box, []
        self._mention(box, clause)
        if (predicate := signature.of(clause)) is None:
            return
        for argument, letter in zip(clause.arguments, predicate.types[1:], strict=False):
            if not isinstance(argument, str):
                continue
            if letter == "b":
                self._mention(argument, clause)
                inner.append(argument)
            elif predicate.kind is Kind.REF:
                self.introductions.setdefault(argument, {})[box] = None
            else:
                self.uses.setdefault((box, argument), clause)
        if not inner:
            return
        edges = [(box, other) for other in inner]
        if clause.predicate in _CONDITIONALS and len(inner) == 2:
            edges.append((inner[0], inner[1]))
        # The two-place relations of 2.2.0 order nothing.
        if predicate.kind is not Kind.RELATION or len(inner) == 1:
            for upper, lower in edges:
                self.above[lower].setdefault(upper, clause)
                if predicate.kind is Kind.NESTING:
                    self.nested.setdefault(upper, []).append(lower)

    def _mention(self, box: str, clause: Clause) -> None:
        if box not in self.above:
            self.above[box] = {}
            self.mentions[box] = clause

    def _lift(self, rank: Mapping[str, int]) -> bool:
        """Put what is above a nested box above its host too, unless the host is above it. Says if anything was new.

        `rank` numbers the boxes from the top down. All hosts are judged by the edges as they stood at the start.
        """
        lifted = [(host, *edge) for host in self.nested for edge in self._outsiders(host, rank)]
        fresh = [(host, box, clause) for host, box, clause in lifted if box not in self.above[host]]
        for host, box, clause in fresh:
            self.above[host].setdefault(box, clause)
        return bool(fresh)

    def _outsiders(self, host: str, rank: Mapping[str, int]) -> Iterator[tuple[str, Clause]]:
        """The edges by which other boxes enter those that lie between `host` and the boxes nested in it."""
        between = set(self.nested[host])
        waiting = list(between)
        while waiting:
            fresh = [box for box in self.above[waiting.pop()] if rank[box] > rank[host] and box not in between]
            between.update(fresh)
            waiting += fresh
        inside = {host}
        for box in sorted(between, key=rank.__getitem__):
            if not inside.isdisjoint(self.above[box]):
                inside.add(box)
                yield from (edge for edge in self.above[box].items() if edge[0] not in inside)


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
