"""Graphs as tables of integers, and batches of those as arrays. Training and parsing build them the same way."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drsalign.lexicon import wordnet
from drsalign.lexicon.glosses import gloss_vectors
from drsalign.parsing.candidates import Candidates, Source
from drsalign.parsing.graph import BUNDLE, AnchoredGraph, Node, Sort
from drsalign.parsing.inventory import NO_EDGE, UNKNOWN, Inventory, stock_name
from drsalign.parsing.pretrained import Pretrained

_LENGTH_KINDS = 3
OFFER_KINDS = 2 * _LENGTH_KINDS
"""For each source: one word, two or more; in WordNet or not."""
_ENDS_EXPRESSION = len(Source) * OFFER_KINDS
"""The trait after those of the offers. The four of a word's shape follow it."""
TRAITS = _ENDS_EXPRESSION + 5
LEXFILES, FRAMES = 46, 36
"""WordNet's 45 lexicographer files and one for none, and its verb frames, which are numbered from 1."""
_WIDTH_STEP = 4
"""Tables are padded to a multiple of this. Kernels round differently in a single row, and past the last whole vector,
and otherwise the other texts of a batch would decide whether a text's numbers fall there."""

Table = NDArray[np.int32]
Batch = dict[str, NDArray[Any]]
NodeColumn = IntEnum("NodeColumn", "POSITION SLOT SORT CHOICE", start=0)
LinkColumn = IntEnum("LinkColumn", "SOURCE TARGET LABEL BOX WORD", start=0)
RivalColumn = IntEnum("RivalColumn", "NODE RIGHT SOURCE LENGTH SYNSET RANK FREQUENCY FORM LEXFILE", start=0)


def _no_rows() -> Table:
    return np.empty((0, 0), np.int32)


@dataclass(slots=True)
class Tables:
    """One text, and as much of its graph as is known."""

    dialect: str
    pieces: Table
    bounds: Table
    """(positions, 2): the first and the last piece of each position."""
    traits: NDArray[np.bool_]
    """(positions, TRAITS): what each word offers, and its shape."""
    whole: bool = True
    """False if the graph holds just some nodes, for their senses alone to be learned."""
    nodes: Table = field(default_factory=_no_rows)
    rivals: Table = field(default_factory=_no_rows)
    """For each node that is labelled by a candidate, all those of its word from the same source."""
    links: Table = field(default_factory=_no_rows)
    """The clauses that point at a box and a word: the edges, and each REF as an edge from a referent to itself."""
    stock: list[tuple[int, str]] = field(default_factory=list)
    """Rows of `nodes` whose labels `number` has yet to look up."""
    predicates: list[tuple[int, str]] = field(default_factory=list)
    """Likewise, rows of `links`."""

    @classmethod
    def of_text(cls, candidates: Candidates, source: Pretrained, dialect: str) -> "Tables":
        pieces, bounds = source.pieces(candidates.words)
        return cls(dialect, np.array(pieces, np.int32), np.array(bounds, np.int32), _traits(candidates))

    @classmethod
    def of_graph(cls, graph: AnchoredGraph, source: Pretrained, dialect: str, whole: bool = True) -> "Tables":
        """What the network is to learn from a graph."""
        tables = cls.of_text(graph.candidates, source, dialect)
        tables.whole = whole
        tables.set_nodes(graph)
        tables.set_links(graph)
        return tables

    def set_nodes(self, graph: AnchoredGraph) -> list[int]:
        """Take the nodes of a graph. Returns the candidate that each row of `rivals` stands for."""
        candidates, rows, rivals, indices = graph.candidates, [], [], []
        self.stock = []
        for number, node in enumerate(graph.nodes):
            choice = UNKNOWN if node.candidate < 0 else candidates.items[node.candidate].source
            rows.append((node.position, node.slot, node.sort, choice))
            if node.candidate >= 0:
                for index in candidates.offered(node.position - 1, Source(choice)):
                    indices.append(index)
                    rivals.append((number, index == node.candidate, _lexicon(candidates.items[index].synset)[0]))
            elif node.position:
                self.stock.append((number, stock_name(node.sort, node.label)))
        self.nodes = np.array(rows, np.int32)
        own = np.array(rivals, np.int32).reshape(-1, 3)
        self.rivals = np.concatenate([own[:, :2], candidates.features[indices], own[:, 2:]], axis=1)
        return indices

    def set_links(self, graph: AnchoredGraph) -> None:
        """Take the edges of a graph, then its referents."""
        rows = [(edge.source, edge.target, NO_EDGE, edge.box, edge.word) for edge in graph.edges]
        rows += [(number, number, NO_EDGE, node.box, node.word) for number, node in referents(graph)]
        self.links = np.array(rows, np.int32).reshape(-1, len(LinkColumn))
        self.predicates = [(row, edge.label) for row, edge in enumerate(graph.edges)]

    def number(self, inventory: Inventory) -> None:
        """Replace the names of labels by their numbers."""
        for row, name in self.stock:
            self.nodes[row, NodeColumn.CHOICE] = inventory.choices.get(name, UNKNOWN)
        for row, name in self.predicates:
            # A network that lacks the label of two roles together is taught one of them, and not that there is none.
            known = (inventory.edges[label] for label in (name, *name.split(BUNDLE)) if label in inventory.edges)
            self.links[row, LinkColumn.LABEL] = next(known, NO_EDGE)
        self.stock, self.predicates = [], []


def referents(graph: AnchoredGraph) -> list[tuple[int, Node]]:
    return [(number, node) for number, node in enumerate(graph.nodes) if node.sort is Sort.REFERENT]


def text_batch(texts: Sequence[Tables], inventory: Inventory) -> Batch:
    return {
        "dialects": np.array([inventory.dialects.index(text.dialect) for text in texts], np.int64),
        "whole": np.array([text.whole for text in texts]),
        **_padded("pieces", [text.pieces for text in texts]),
        **_padded("bounds", [text.bounds for text in texts]),
        "traits": _padded("traits", [text.traits for text in texts])["traits"],
    }


def node_batch(texts: Sequence[Tables], inventory: Inventory) -> Batch:
    """The rivals of all texts are in one list, and name their nodes by number in the flattened batch."""
    batch = _padded("nodes", [text.nodes for text in texts])
    rivals = np.concatenate([text.rivals for text in texts]).astype(np.int64)
    offsets = np.arange(len(texts)) * batch["nodes"].shape[1]
    rivals[:, RivalColumn.NODE] += offsets.repeat([len(text.rivals) for text in texts])
    if not len(rivals):
        batch, rivals = _with_idle_rival(batch)
    synsets = rivals[:, RivalColumn.SYNSET].copy()
    listed = synsets.tolist()
    rivals[:, RivalColumn.SYNSET] = [inventory.senses.get(synset, 0) for synset in listed]
    frames = np.array([_lexicon(synset)[1] for synset in listed], np.int64)[:, None] >> np.arange(FRAMES) & 1
    return batch | {
        "rivals": rivals,
        "glosses": np.where((synsets >= 0)[:, None], gloss_vectors(synsets), np.float32(0)),
        "frames": frames.astype(np.float32),
    }


def _with_idle_rival(batch: Batch) -> tuple[Batch, NDArray[np.int64]]:
    """Older versions of ONNX Runtime fail on a table with no rows. So a node of the padding gets a rival."""
    wider = {name: np.concatenate([table, np.zeros_like(table[:, :_WIDTH_STEP])], 1) for name, table in batch.items()}
    rivals = np.zeros((1, len(RivalColumn)), np.int64)
    rivals[0, [RivalColumn.NODE, RivalColumn.LENGTH]] = batch["nodes"].shape[1], 1
    return wider, rivals


def link_batch(texts: Sequence[Tables]) -> Batch:
    return _padded("links", [text.links for text in texts])


def training_batch(texts: Sequence[Tables], inventory: Inventory) -> Batch:
    return text_batch(texts, inventory) | node_batch(texts, inventory) | link_batch(texts)


def padded_width(longest: int) -> int:
    return max(math.ceil(longest / _WIDTH_STEP), 1) * _WIDTH_STEP


def _padded(name: str, tables: Sequence[NDArray[Any]]) -> Batch:
    lengths = np.array([len(table) for table in tables])
    mask = np.arange(padded_width(lengths.max())) < lengths[:, None]
    rows = np.concatenate(tables)
    padded = np.zeros((*mask.shape, *rows.shape[1:]), np.bool_ if rows.dtype == np.bool_ else np.int64)
    padded[mask] = rows
    return {name: padded, f"{name}_mask": mask}


def _traits(candidates: Candidates) -> NDArray[np.bool_]:
    words = candidates.words
    traits = np.zeros((len(words) + 1, TRAITS), np.bool_)
    positions = np.arange(1, len(words) + 1).repeat(np.diff(candidates.starts))
    source, length, synset = candidates.features.T[:3]
    in_wordnet = synset >= 0
    kind = (np.minimum(length, _LENGTH_KINDS) - 1) * 2 + np.where(in_wordnet, 1, 0)
    traits[positions, source * OFFER_KINDS + kind] = True
    traits[(positions + length - 1)[in_wordnet & (length > 1)], _ENDS_EXPRESSION] = True
    traits[1:, _ENDS_EXPRESSION + 1 :] = [
        (form[0].isupper(), form.isupper(), form[0].isdigit(), words.spaced(index))
        for index, form in enumerate(words.forms)
    ]
    return traits


@cache
def _lexicon(synset: int) -> tuple[int, int]:
    """The lexicographer file of a synset, and its verb frames as bits."""
    if synset < 0:
        return LEXFILES - 1, 0
    entry = wordnet.synset(synset)
    return entry.lexfile, sum(1 << frame for frame in entry.frames)
