"""The pairs of nodes in a batch that may have an edge, and the network's best edge for each."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drsalign.drs.signature import signature
from drsalign.parsing.assembly import POSSIBLE
from drsalign.parsing.graph import BUNDLE, SAME, Edge, Sort
from drsalign.parsing.guidance.roles import misfits
from drsalign.parsing.guidance.syntax import Relation
from drsalign.parsing.inventory import NO_EDGE, Inventory

_SORTS_OF_TYPE = {"b": [Sort.BOX], "x": [Sort.REFERENT], "c": [Sort.CONSTANT], "t": [Sort.REFERENT, Sort.CONSTANT]}


def permitted_edges(inventory: Inventory, release: str) -> NDArray[np.bool_]:
    """(relations, source sort, target sort, labels): what the release's signature allows, and always no edge.

    Between the nodes of words that syntax relates, only what fits that relation is allowed.
    """
    rules = signature(release)
    table = np.zeros((len(Sort), len(Sort), len(inventory.predicates) + 1), np.bool_)
    for name, number in inventory.edges.items():
        types = getattr(rules.predicates.get(name.partition(BUNDLE)[0]), "types", "")
        if name == SAME and rules.notation.shares_referents:
            types = "xx"
        for source in _SORTS_OF_TYPE[types[-2]] if types else ():
            table[source, _SORTS_OF_TYPE[types[-1]], number] = True
    table[Sort.CONSTANT, Sort.CONSTANT] = False
    table[..., NO_EDGE] = True
    return table & ~misfits(inventory)[:, None, None]


class Pairs:
    """First `relate` any pairs, then give the stage `edges` its `inputs`, and `take` its results."""

    def __init__(self, sorts: NDArray[np.int64], real: NDArray[np.bool_], permitted: NDArray[np.bool_]) -> None:
        """`sorts` and `real` are (texts, nodes). The other arrays here are (texts, nodes, nodes)."""
        self._sorts, self._permitted = sorts, permitted
        both = real[:, :, None] & real[:, None] & ~np.eye(real.shape[1], dtype=np.bool_)
        has_edges = np.asarray(permitted[Relation.NONE, ..., NO_EDGE + 1 :].any(-1))
        self._linkable = both & has_edges[sorts[:, :, None], sorts[:, None]]
        self._relations = np.zeros(both.shape, np.int8)
        self._pairs = np.argwhere(self._linkable)

    def relate(self, text: int, source: int, target: int, relation: Relation) -> None:
        self._relations[text, source, target] = relation

    def inputs(self) -> dict[str, NDArray[Any]]:
        texts, sources, targets = self._pairs.T
        kinds = self._relations[self._linkable], self._sorts[texts, sources], self._sorts[texts, targets]
        return {
            "pairs": self._pairs,
            "pair_kinds": np.ravel_multi_index(kinds, self._permitted.shape[:-1]).astype(np.int64),
            "forbidden": (~self._permitted).reshape(-1, self._permitted.shape[-1]).astype(np.float32),
        }

    def take(self, predicates: list[str], presence: NDArray[Any], chances: NDArray[Any], labels: NDArray[Any]) -> None:
        """The arrays have one item for each pair."""
        self._predicates, self._columns = predicates, (presence, chances, labels)
        self._rows = np.full(self._linkable.shape, -1, np.int32)
        self._rows[self._linkable] = np.arange(len(self._pairs))

    def possible(self) -> Iterator[tuple[int, Edge]]:
        """The likely edges and those that may be needed to connect a graph, each with the number of its text."""
        presence = np.zeros(self._linkable.shape, np.float32)
        presence[self._linkable] = self._columns[0]
        # A box must be linked, so it brings its best links, however unlikely they are.
        links = presence * (self._sorts == Sort.BOX)[:, None]
        needed = (links > 0) & ((links == links.max(1, keepdims=True)) | (links == links.max(2, keepdims=True)))
        kept = ((presence > POSSIBLE) | needed)[self._linkable]
        rows = zip(*(column[kept].tolist() for column in (self._pairs, *self._columns)), strict=True)
        for (text, source, target), present, chance, label in rows:
            yield text, Edge(source, target, self._predicates[label], confidence=chance, presence=present)

    def best(self, text: int, source: int, target: int) -> Edge | None:
        """The best edge of one pair, however unlikely. None if it can have none."""
        if (row := self._rows[text, source, target]) < 0:
            return None
        present, chance, label = (column[row].item() for column in self._columns)
        return Edge(source, target, self._predicates[label], confidence=chance, presence=present) if present else None
