"""Running the network on a batch of texts, stage by stage, to get their graphs."""

from collections.abc import Sequence
from functools import partial
from itertools import product, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drsalign.parsing.anaphors import add_mentions
from drsalign.parsing.assembly import LIKELY
from drsalign.parsing.backend import Array, Backend
from drsalign.parsing.candidates import Candidates, Source
from drsalign.parsing.corrections import correct_slots
from drsalign.parsing.graph import SLOT_COUNT, SLOTS, AnchoredGraph, Edge, Node, Sort
from drsalign.parsing.guidance.choices import guide_choices
from drsalign.parsing.guidance.edges import guide_edges
from drsalign.parsing.guidance.names import choice_types, fill_names, fitting_rivals
from drsalign.parsing.guidance.nodes import fill_arguments
from drsalign.parsing.guidance.roles import related_nodes
from drsalign.parsing.guidance.sites import Sites
from drsalign.parsing.guidance.syntax import Syntax
from drsalign.parsing.inventory import UNKNOWN, stock_name
from drsalign.parsing.pairs import Pairs
from drsalign.parsing.tables import (
    NodeColumn,
    RivalColumn,
    Tables,
    link_batch,
    node_batch,
    padded_width,
    referents,
    text_batch,
)
from drsalign.text.words import has_content

SORT_OF_SLOT = [sort for sort in Sort for _ in SLOTS[sort]]
_WORD_STATES = ("encoded", "states", "slots", "presence", "mask", "sources")
"""What the stage `words` hands on to the others."""
_SIGNS = frozenset("$€£¥₹%°&+=×/,;:-–—('")
"""Besides words, what can evoke a clause: a comma does in an apposition, but a stop never."""
_NEXT_TO_NOTHING = 1e-30
"""A probability that loses to any real one, and still beats what is ruled out."""


class Prediction:
    """The network's reading of some texts, each of at least one word. These steps serve every back end."""

    def __init__(self, backend: Backend, texts: Sequence[Candidates], release: str) -> None:
        self.backend, self.inventory, self.texts = backend, backend.inventory, texts
        self.tables = [Tables.of_text(text, backend.settings.pretrained, release) for text in texts]
        self.known: dict[str, Array] = text_batch(self.tables, self.inventory)
        """The tables of the batch, and all that the stages have returned, by name."""
        self.known["evoking"] = self._evoking()
        self.run("encoding")
        [chances] = self.run("words", "slot_chances")
        self.presence = np.maximum(chances, _NEXT_TO_NOTHING) * self.known["evoking"][..., None]
        """(texts, positions, SLOT_COUNT): the probability that each slot holds a node."""
        self.syntax: list[Syntax] = []
        """For each text, what guides its graph. A network with no syntax head has none."""

    def run(self, stage: str, *wanted: str) -> list[NDArray[Any]]:
        """Run a stage, and keep what it returns for the later ones. Returns the `wanted` part of that, for NumPy."""
        self.known |= self.backend.run(stage, self.known)
        return [self.backend.fetch(self.known[name]) for name in wanted]

    def graphs(self, permitted: NDArray[np.bool_]) -> list[AnchoredGraph]:
        """The likeliest nodes, with the likely edges and those that may be needed to connect them."""
        if "syntax" in self.backend.settings.heads:
            self.syntax = self._syntax()
        graphs = self._nodes()
        for graph in graphs:
            add_mentions(graph)
        self.read_nodes(graphs, choose=True)
        self._edges(graphs, permitted)
        self.point(graphs)
        return graphs

    def evokers(self, text: int, sort: Sort, label: str) -> list[list[float]]:
        """For each word of a text, the probability of a stock label in each slot, highest first. Empty for others."""
        if (choice := self.inventory.choices.get(stock_name(sort, label))) is None:
            return []
        presence = self.presence[text][:, SLOTS[sort]]  # (positions, slots)
        known = {name: self.known[name][text : text + 1] for name in _WORD_STATES}
        known["nodes"] = np.array([list(product(range(len(presence)), SLOTS[sort], [sort]))], np.int64)
        chances = self.backend.fetch(self.backend.run("choices", known)["choice_chances"])
        chances = chances[0, :, choice].reshape(presence.shape) * presence
        return np.sort(chances[1:])[:, ::-1].tolist()

    def read_nodes(self, graphs: Sequence[AnchoredGraph], choose: bool = False) -> None:
        """Run the layers over nodes. With `choose`, a node takes the best candidate from the source of its own."""
        indices = [tables.set_nodes(graph) for tables, graph in zip(self.tables, graphs, strict=True)]
        for tables in self.tables:
            tables.number(self.inventory)
        self.known |= node_batch(self.tables, self.inventory)
        [scores] = self.run("graph", "rival_scores")
        if choose:
            chances = iter(np.exp(scores).tolist())
            for graph, tables, candidates, syntax in zip_longest(graphs, self.tables, indices, self.syntax):
                rivals = list(zip(tables.rivals[:, RivalColumn.NODE].tolist(), candidates, chances, strict=False))
                _choose(graph, fitting_rivals(rivals, graph, syntax) if syntax else rivals)

    def point(self, graphs: Sequence[AnchoredGraph]) -> None:
        """Give each edge and each referent its box and its word. `read_nodes` comes first."""
        for tables, graph in zip(self.tables, graphs, strict=True):
            tables.set_links(graph)
            tables.number(self.inventory)
        self.known |= link_batch(self.tables)
        columns = (column.tolist() for column in self.run("pointers", "boxes", "box_chances", "positions"))
        for graph, *rows in zip(graphs, *columns, strict=True):
            links: list[Edge | Node] = [*graph.edges, *(node for _, node in referents(graph))]
            for link, box, chance, word in zip(links, *rows, strict=False):
                link.box, link.box_confidence, link.word = box, chance, word

    def _evoking(self) -> NDArray[np.bool_]:
        """(texts, positions): the words to which a clause may be aligned."""
        evoking = np.zeros_like(self.known["bounds_mask"])
        for row, text in zip(evoking, self.texts, strict=True):
            row[1 : len(text.words) + 1] = [has_content(form) or form in _SIGNS for form in text.words.forms]
        return evoking

    def _syntax(self) -> list[Syntax]:
        columns = self.run("syntax", "syntax_relations", "syntax_classes", "syntax_names")
        found = []
        for text, relations, classes, tags in zip(self.texts, *columns, strict=True):
            size = len(text.words) + 1
            found.append(Syntax(text.words.forms, relations[:size, :size], classes[:size], tags[:size]))
        return found

    def _nodes(self) -> list[AnchoredGraph]:
        """The filled slots. A node that takes a candidate has, so far, just the first from its source."""
        presence = self.presence.copy()
        for own, text, syntax in zip_longest(presence, self.texts, self.syntax):
            correct_slots(own, text)
            if syntax:
                fill_arguments(own, syntax, text)
                fill_names(own, syntax)
        presence = presence.reshape(len(self.texts), -1)  # (texts, slots)
        sorts = np.tile(np.array(SORT_OF_SLOT, np.int64), self.presence.shape[1])
        filled = presence > LIKELY
        # A text with words has at least one referent.
        surest = np.where(sorts == Sort.REFERENT, presence, 0).argmax(1)
        filled[np.arange(len(filled)), surest] = True
        counts = filled.sum(1).tolist()
        chosen = np.argsort(~filled, kind="stable")[:, : padded_width(max(counts))]  # (texts, nodes)
        self.known["nodes"] = np.stack([*np.divmod(chosen, SLOT_COUNT), sorts[chosen]], -1)
        [chances] = self.run("choices", "choice_chances")  # (texts, nodes, choices)
        chances[..., UNKNOWN] = _NEXT_TO_NOTHING  # Chosen only where nothing else can be.
        types = choice_types(self.inventory)
        for own, nodes, count, syntax in zip(chances, self.known["nodes"], counts, self.syntax, strict=False):
            guide_choices(own[:count], nodes[:count], syntax, types)
        columns = chosen, chances.argmax(-1), chances.max(-1), np.take_along_axis(presence, chosen, 1)
        graphs = [AnchoredGraph(text) for text in self.texts]
        for graph, count, *rows in zip(graphs, counts, *(column.tolist() for column in columns), strict=True):
            for _, place, choice, chance, present in zip(range(count), *rows, strict=False):
                position, slot = divmod(place, SLOT_COUNT)
                node = Node(SORT_OF_SLOT[slot], "", position, slot, confidence=chance * present, presence=present)
                if choice < UNKNOWN:
                    node.candidate = graph.candidates.offered(position - 1, Source(choice))[0]
                elif choice > UNKNOWN:
                    node.label = self.inventory.stock_label(choice)
                else:
                    continue
                graph.nodes.append(node)
        return graphs

    def _edges(self, graphs: Sequence[AnchoredGraph], permitted: NDArray[np.bool_]) -> None:
        pairs = Pairs(self.known["nodes"][..., NodeColumn.SORT], self.known["nodes_mask"], permitted)
        sites = list(map(Sites, graphs, self.syntax))
        for text, own in enumerate(sites):
            for source, target, relation in related_nodes(own):
                pairs.relate(text, source, target, relation)
        self.known |= pairs.inputs()
        pairs.take(self.inventory.predicates, *self.run("edges", "edge_presence", "edge_chances", "labels"))
        for text, edge in pairs.possible():
            graphs[text].edges.append(edge)
        for text, own in enumerate(sites):
            guide_edges(own, partial(pairs.best, text))


def _choose(graph: AnchoredGraph, rivals: list[tuple[int, int, float]]) -> None:
    """Give each node the best of its rivals, which are (node, candidate, probability)."""
    best = {node: (candidate, chance) for node, candidate, chance in sorted(rivals, key=lambda rival: rival[2])}
    for number, (candidate, chance) in best.items():
        node = graph.nodes[number]
        node.candidate, node.label = candidate, graph.candidates.label(node.position - 1, candidate)
        node.confidence *= chance
