"""A DRS as a graph on the words of its text, which is what the network reads and predicts.

A *position* is 0 for the text as a whole, and `i + 1` for word `i`. Each has a few slots for each sort of node.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import IntEnum

from drsalign.drs import Clause, Concept, Span
from drsalign.drs.clause import DEICTICS
from drsalign.parsing.candidates import Candidates


class Sort(IntEnum):
    BOX = 0
    REFERENT = 1
    CONSTANT = 2


SLOTS = {Sort.BOX: range(3), Sort.REFERENT: range(3, 7), Sort.CONSTANT: range(7, 9)}
SLOT_COUNT = 9
ROOT = 0
SAME = "="
"""The label of an edge from a mention, such as a pronoun, to the first mention of the same referent."""
BARE = "REF"
"""The label of a referent that has no concept."""
PRESUPPOSITION = "PRESUPPOSITION"
BUNDLE = "+"
"""The network gives a pair of nodes one label, so this joins those of several edges, as in `Start+Time`."""


@dataclass(slots=True)
class Node:
    """A box, a constant, or one mention of a referent."""

    sort: Sort
    label: str
    """The relation that introduces a box, the concept of a referent, or the value of a constant."""
    position: int
    slot: int = 0
    candidate: int = -1
    """The index of the label among the candidates of the text, or -1 for a stock label."""
    box: int = -1
    """The node of the box that introduces a referent."""
    word: int = 0
    """The position to which a referent's REF clause is aligned, or 0."""
    confidence: float = 1.0
    """That the node exists with this label."""
    presence: float = 1.0
    """That the node exists, whatever its label."""
    box_confidence: float = 1.0
    clause: Clause | None = None
    """In a graph made from a DRS, the REF clause of a referent's first mention."""

    def is_of(self, parts_of_speech: str) -> bool:
        """Whether it is a referent whose concept has one of these."""
        return self.sort is Sort.REFERENT and self.label != BARE and Concept(self.label).pos in parts_of_speech


@dataclass(slots=True)
class Edge:
    """A clause that is neither a REF nor a concept. That of two fields runs from its own box to its argument."""

    source: int
    target: int
    label: str
    box: int = -1
    """The node of the clause's box, unless that is the source."""
    word: int = 0
    confidence: float = 1.0
    presence: float = 1.0
    box_confidence: float = 1.0
    clause: Clause | None = None


def _standing_nodes() -> list[Node]:
    deictics = [Node(Sort.CONSTANT, label, 0, slot) for slot, label in enumerate(DEICTICS, 1)]
    return [Node(Sort.BOX, "ROOT", 0), *deictics]


def deictic_node(value: str) -> int:
    """The index that `speaker`, `hearer` or `now` has in every graph."""
    return DEICTICS.index(value) + 1


@dataclass(slots=True)
class AnchoredGraph:
    """Every graph starts with the same nodes at position 0: the outermost box, then the deictic constants."""

    candidates: Candidates
    nodes: list[Node] = field(default_factory=_standing_nodes)
    edges: list[Edge] = field(default_factory=list)


def bundled(edges: Iterable[Edge]) -> list[Edge]:
    """One edge for each pair of nodes. It has the box and the word of the first of its labels."""
    pairs: dict[tuple[int, int], Edge] = {}
    for edge in sorted(edges, key=lambda edge: edge.label):
        pair = edge.source, edge.target
        if pair in pairs:
            pairs[pair] = replace(pairs[pair], label=pairs[pair].label + BUNDLE + edge.label)
        else:
            pairs[pair] = edge
    return list(pairs.values())


def unbundled(edges: Iterable[Edge]) -> list[Edge]:
    """One edge for each label."""
    single = []
    for edge in edges:
        if BUNDLE in edge.label:
            single += [replace(edge, label=label) for label in edge.label.split(BUNDLE)]
        else:
            single.append(edge)
    return single


def extents(candidates: Candidates, nodes: Iterable[Node]) -> dict[int, Span]:
    """The span of each position: that of its word, or of the name or expression that one of `nodes` makes of it."""
    words = candidates.words.spans
    spans = dict(enumerate(words, 1))
    offered = (node for node in nodes if node.candidate >= 0)
    chosen = ((candidates.items[node.candidate].length, node.position, node.candidate) for node in offered)
    for length, at, index in sorted(chosen):
        # The PMB keeps a verb and its particle as two tokens.
        if length > 1 and not candidates.particles(at - 1, index):
            spans |= dict.fromkeys(range(at, at + length), Span(words[at - 1].start, words[at + length - 2].end))
    return spans
