"""A predicted graph while its values are settled. A value is known by the index of its first word."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import replace

from drsalign.drs import Concept
from drsalign.parsing.assembly import LIKELY
from drsalign.parsing.candidates import Source
from drsalign.parsing.graph import ROOT, AnchoredGraph, Edge, Node, Sort
from drsalign.parsing.stand_ins import Passage
from drsalign.spans import Span
from drsalign.text.values import Value
from drsalign.text.values.value import CLOCK, DAY, MONTH, YEAR

MEASURE = Concept("measure.n.02")
NAMING = frozenset({"Name", "Title"})
_ON_THEIR_CONSTANTS = frozenset({"Quantity", "Unit", "EQU", YEAR, MONTH, DAY, CLOCK})
"""The edges that are aligned to the words of their values. Others have words of their own, such as a preposition."""


class Draft:
    def __init__(self, graph: AnchoredGraph, passage: Passage) -> None:
        self.graph, self.nodes, self.passage = graph, graph.nodes, passage
        self.notation = graph.candidates.notation
        self.first_words = {value.span: word for word, value in reversed(passage.values.items())}
        self.claims: dict[int, list[Edge]] = defaultdict(list)
        """For each value, the edges to constants on its words, the surest first. They are out of the graph."""
        self.doubts: dict[int, float] = defaultdict(float)
        """For each value, how sure the network is that it is something else, such as a year or a score."""
        self.times: dict[Span, int] = {}
        """The referent of each date that has been put in."""

    def value(self, node: Node) -> Value | None:
        """The value on whose words a node stands. A number may also start just before it, as `a 33` does."""
        words = self.covered(node)
        is_article = self.source(node) is Source.NUMBER and words.start not in self.passage.values
        return self.passage.values.get(words[-1] if is_article else words.start)

    def covered(self, node: Node) -> range:
        """The words from which a node takes its label."""
        length = self.graph.candidates.items[node.candidate].length if node.candidate >= 0 else 1
        return range(node.position - 1, node.position - 1 + length)

    def source(self, node: Node) -> Source | None:
        """Where a node's label comes from. None for a stock label."""
        return self.graph.candidates.items[node.candidate].source if node.candidate >= 0 else None

    def constant_of(self, edge: Edge) -> Node | None:
        """The constant at either end of an edge."""
        for end in (edge.source, edge.target):
            if self.nodes[end].sort is Sort.CONSTANT:
                return self.nodes[end]
        return None

    def referents_on(self, words: Container[int]) -> list[int]:
        nodes = enumerate(self.nodes)
        return [index for index, node in nodes if node.sort is Sort.REFERENT and node.position - 1 in words]

    def likely(self, roles: Container[str]) -> list[Edge]:
        return [edge for edge in self.graph.edges if edge.label in roles and edge.presence > LIKELY]

    def is_named(self, word: int) -> bool:
        """Whether a word is part of a name, as in `the 4th of July Parade`."""
        return any(word in self.covered(self.nodes[edge.target]) for edge in self.likely(NAMING))

    def restore(self, claim: Edge, word: int, label: str) -> Edge:
        """Put a claim back in the graph, with the true constant."""
        constant = self.constant(label, word)
        if self.nodes[claim.source].sort is Sort.CONSTANT:
            edge = replace(claim, source=constant)
        else:
            edge = replace(claim, target=constant)
        if edge.label in _ON_THEIR_CONSTANTS:
            edge.word = word + 1
        self.graph.edges.append(edge)
        return edge

    def connect(self, source: int, role: str, target: int, word: int) -> Edge:
        """Add an edge, in the box of its source."""
        self.graph.edges.append(Edge(source, target, role, self.nodes[source].box, word + 1))
        return self.graph.edges[-1]

    def constant(self, label: str, word: int) -> int:
        """The node of a constant on a value, which is added if it is new."""
        for index, node in enumerate(self.nodes):
            if (node.sort, node.label, node.position) == (Sort.CONSTANT, label, word + 1):
                return index
        # A node's span is that of its candidate, so any constant's of the value's length will do.
        items, length = self.graph.candidates.items, len(self.passage.under(self.passage.values[word].span))
        constants = (index for index in self.graph.candidates.at(word) if items[index].source >= Source.COPY)
        candidate = next((index for index in constants if items[index].length == length), -1)
        self.nodes.append(Node(Sort.CONSTANT, label, word + 1, candidate=candidate))
        return len(self.nodes) - 1

    def referent(self, concept: str, word: int, beside: int | None = None) -> int:
        """Add a referent, in the box of the one that it is `beside`, or else of the nearest before it."""
        if beside is None:
            beside = max(self.referents_on(range(word + 1)), key=lambda index: self.nodes[index].position, default=ROOT)
        box = self.nodes[beside].box if self.nodes[beside].sort is Sort.REFERENT else ROOT
        self.nodes.append(Node(Sort.REFERENT, concept, word + 1, box=box, word=word + 1))
        return len(self.nodes) - 1


def relabel(node: Node, label: str) -> None:
    """Give a node a label that no candidate offers."""
    node.label, node.candidate = label, -1
