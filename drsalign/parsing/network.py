"""The network. Words fill slots with nodes, pairs of nodes get edges, and each clause points at its box and word."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from drsalign.lexicon import glosses
from drsalign.parsing.candidates import FREQUENCIES, MAX_LENGTH, MAX_RANK, Form, Source
from drsalign.parsing.coreference.head import CoreferenceHead
from drsalign.parsing.encoder import Encoder
from drsalign.parsing.graph import SLOT_COUNT, Sort
from drsalign.parsing.guidance.head import SyntaxHead
from drsalign.parsing.heads import Head
from drsalign.parsing.inventory import NO_EDGE, UNKNOWN, Inventory
from drsalign.parsing.layers import DISTANCES, IMPOSSIBLE, Distances, Gelu, Lookup, Transformer, gathered, gelu
from drsalign.parsing.settings import Settings
from drsalign.parsing.tables import FRAMES, LEXFILES, OFFER_KINDS, TRAITS, LinkColumn, NodeColumn, RivalColumn

_SENSE_WIDTH = 48
"""The learned part of a sense's vector. It is narrow, since there is one for each of thousands of synsets."""
_PAIR_HEADS = 8
"""The ways in which two nodes are compared, as the heads of attention compare words."""
_RANK_CLASSES = 4
"""A coined sense, the first, the second, and any later one."""
_PRIOR_SIZES = (MAX_RANK + 1, FREQUENCIES, MAX_LENGTH + 1, len(Form))
"""How many values each feature of a candidate has: its rank, frequency, length and form."""

# Trained weights depend on the divisors and the gain, so changing one means training again.
_SENSE_DIVISOR, _POINTER_DIVISOR, _AFFINITY_DIVISOR = 8, 4, 2
"""A dot product grows with its width. These keep an untrained network's softmax from saturating."""
_PRIOR_GAIN = 10
"""Lets the priors, which start at zero, learn faster than the other weights at the one learning rate."""
_TAG_SPREAD, _SENSE_SPREAD = 0.3, 0.1
"""Learned vectors start smaller than the states and the glosses that they join, so as not to drown them."""
_NO_EDGE_START = 7
"""Most pairs have no edge, so that starts about a thousand times as likely as any one label."""
_ALIGNMENT_WEIGHT = 0.5
"""In the loss, a clause's word counts for less than the parts of the DRS itself."""

HEAD_TYPES: dict[str, type[Head]] = {
    "syntax": SyntaxHead,
    "coreference": CoreferenceHead,
}

Batch = Mapping[str, Tensor]
"""The arrays of `tables.py`, as tensors."""


class WordStates(NamedTuple):
    """Each is (texts, positions, ...)."""

    encoded: Tensor
    states: Tensor
    slots: Tensor
    """(texts, positions * SLOT_COUNT, width / 2)"""
    presence: Tensor
    """(texts, positions, SLOT_COUNT): the log-odds that each slot holds a node."""
    mask: Tensor
    sources: Tensor
    """(texts, positions, sources): whether the word has a candidate from each source."""


class GraphStates(NamedTuple):
    node_states: Tensor
    word_states: Tensor
    distances: Tensor
    """(texts, nodes, nodes + positions, DISTANCES)"""


class Network(nn.Module):
    """The stages are separate methods, since parsing makes its choices between them."""

    allowed: Tensor

    def __init__(self, settings: Settings, inventory: Inventory) -> None:
        super().__init__()
        self.settings, self.inventory = settings, inventory
        self.encoder = Encoder(settings.pretrained, settings.layers, settings.rank)
        encoded, width, sorts = self.encoder.width, settings.width, inventory.sorts()
        half, sense, labels = width // 2, glosses.WIDTH + _SENSE_WIDTH, len(inventory.predicates) + 1
        self.dropout, self.distances = nn.Dropout(settings.dropout), Distances()
        self.register_buffer("allowed", torch.tensor([[s in (sort, None) for s in sorts] for sort in Sort]), False)

        self.norm = nn.LayerNorm(encoded)
        self.word, self.trait = nn.Linear(encoded, width), nn.Linear(TRAITS, width, bias=False)
        self.dialect = Lookup([len(inventory.dialects)], width, _TAG_SPREAD)
        self.word_layers = Transformer(width, 1, settings.dropout)
        self.slot = nn.Linear(width, SLOT_COUNT * half)
        self.presence = nn.Parameter(torch.zeros(SLOT_COUNT, half))
        self.choice = nn.Linear(half, len(sorts))

        self.context = nn.Linear(encoded + half, sense)
        sense_sizes = [len(inventory.synsets) + 1, LEXFILES, len(Source) * _RANK_CLASSES, len(Form)]
        self.sense = Lookup(sense_sizes, _SENSE_WIDTH, _SENSE_SPREAD)
        self.frame = nn.Linear(FRAMES, _SENSE_WIDTH, bias=False)
        self.prior = Lookup([len(Source) * size for size in _PRIOR_SIZES], width=1, scale=0)
        self.start, self.end = nn.Linear(half, half), nn.Linear(2 * width, half)

        self.node = nn.Linear(half + sense, width)
        self.tag = Lookup([SLOT_COUNT, len(Sort), len(sorts)], width, _TAG_SPREAD)
        self.graph_layers = Transformer(width, settings.graph_layers, settings.dropout)
        self.source, self.target = nn.Linear(width, 2 * width), nn.Linear(width, 2 * width)
        self.between = nn.Linear(_PAIR_HEADS + DISTANCES, width)
        self.edge = nn.Linear(width, labels)
        self.edge.bias.data[NO_EDGE] = _NO_EDGE_START

        self.predicate = Lookup([labels], width, _TAG_SPREAD)
        # A query for the box and one for the word, and for each of them a bias by distance from either end.
        self.link = nn.Sequential(nn.Linear(3 * width, width), Gelu(), nn.Linear(width, 2 * half + 4 * DISTANCES))
        self.box_key, self.word_key = nn.Linear(width, half), nn.Linear(width, half)

        self.heads: Any = nn.ModuleDict({name: HEAD_TYPES[name](encoded, own) for name, own in settings.heads.items()})
        if settings.heads:
            # Heads are trained apart, on the encoder's finished states, and would be wrong if those moved.
            for finished in self.encoder, self.norm, self.heads:
                finished.requires_grad_(False)

    def encode(self, batch: Batch) -> Tensor:
        """(texts, positions, encoder's width). A word is its first piece plus its last."""
        pieces = self.encoder(batch["pieces"], batch["pieces_mask"])
        return self.norm(gathered(pieces, batch["bounds"].flatten(1)).unflatten(1, (-1, 2)).sum(2))

    def words(self, encoded: Tensor, batch: Batch) -> WordStates:
        mask = batch["bounds_mask"]
        x = self.word(self.dropout(encoded)) + self.trait(batch["traits"].float())  # (texts, positions, width)
        x = x + self.dialect(batch["dialects"])[:, None]
        positions = torch.arange(x.shape[1], device=x.device)[None]
        states = self.word_layers(x, mask, self.distances(positions, positions))
        slots = self.dropout(gelu(self.slot(states))).unflatten(-1, (SLOT_COUNT, -1))
        sources = batch["traits"][..., : len(Source) * OFFER_KINDS].unflatten(-1, (len(Source), -1)).any(-1)
        return WordStates(encoded, states, slots.flatten(1, 2), (slots * self.presence).sum(-1), mask, sources)

    def choices(self, words: WordStates, nodes: Tensor) -> Tensor:
        """For each node, (texts, nodes, choices): scores of the sources that its word offers, and of stock labels."""
        offered = gathered(words.sources, nodes[..., NodeColumn.POSITION])
        allowed = self.allowed[nodes[..., NodeColumn.SORT]]
        allowed = torch.cat([allowed[..., :UNKNOWN] & offered, allowed[..., UNKNOWN:]], -1)
        return self.choice(self._slots(words, nodes)).masked_fill(~allowed, IMPOSSIBLE)

    def rivals(self, words: WordStates, batch: Batch) -> tuple[Tensor, Tensor]:
        """Each rival's log-probability within its node, (rivals,), and the expected senses, (texts, nodes, sense).

        Edges are predicted from that expectation, so roles and senses inform each other, and a wrong guess at a
        sense does not drag the roles with it.
        """
        nodes, slots = batch["nodes"], self._slots(words, batch["nodes"])
        positions = nodes[..., NodeColumn.POSITION]
        node, _, source, length, synset, rank, frequency, form, lexfile = batch["rivals"].unbind(1)
        rank_class = source * _RANK_CLASSES + rank.clamp(max=_RANK_CLASSES - 1)
        learned = self.sense(synset, lexfile, rank_class, form) + self.frame(batch["frames"])
        senses = self.dropout(torch.cat([batch["glosses"], learned], 1))  # (rivals, sense)
        contexts = self.context(torch.cat([self.dropout(gathered(words.encoded, positions)), slots], -1))
        scores = (contexts.flatten(0, 1).index_select(0, node) * senses).sum(1) / _SENSE_DIVISOR  # (rivals,)

        # Where a candidate of several words ends is judged by its last word and the next.
        following = functional.pad(words.states.masked_fill(~words.mask[..., None], 0)[:, 1:], (0, 0, 0, 1))
        ends = self.end(torch.cat([words.states, following], -1))  # (texts, positions, width / 2)
        last = positions.flatten()[node] + length - 1
        scores = scores + (self.start(slots) @ ends.mT).flatten()[node * ends.shape[1] + last] / _POINTER_DIVISOR
        features = zip(_PRIOR_SIZES, (rank, frequency, length, form), strict=True)
        scores = scores + _PRIOR_GAIN * self.prior(*(source * size + value for size, value in features))[:, 0]

        # A log-softmax within each node's rivals.
        empty = torch.zeros_like(positions, dtype=scores.dtype).flatten()  # (texts * nodes,)
        scores = scores - (empty - torch.inf).scatter_reduce(0, node, scores.detach(), "amax")[node]
        scores = scores - empty.scatter_add(0, node, scores.exp()).index_select(0, node).log()
        weighted = senses * scores.exp()[:, None]
        expected = torch.zeros_like(contexts).flatten(0, 1).scatter_add(0, node[:, None].expand_as(senses), weighted)
        return scores, expected.view_as(contexts)

    def graph(self, words: WordStates, batch: Batch, senses: Tensor) -> GraphStates:
        """One transformer runs over the nodes and then the words: (texts, nodes + positions, width)."""
        nodes = batch["nodes"]
        positions, slot, sort, choice = nodes.unbind(-1)
        own = self.node(torch.cat([self._slots(words, nodes), senses], -1)) + self.tag(slot, sort, choice)
        x = torch.cat([gathered(words.states, positions) + self.dropout(own), words.states], 1)
        everywhere = torch.arange(words.mask.shape[1], device=x.device).expand_as(words.mask)
        places = torch.cat([positions, everywhere], 1)

        # A text's words are moved up to its last node. Padding between them would change the order of sums, and so
        # the last bits of a result would depend on the other texts of the batch.
        count, width = batch["nodes_mask"].sum(1, keepdim=True), nodes.shape[1]
        rows = torch.arange(x.shape[1], device=x.device)
        order = torch.where(rows < count, rows, rows - count + width).clamp(max=x.shape[1] - 1)
        ordered, mask = places.gather(1, order), rows < count + words.mask.sum(1, keepdim=True)
        x = self.graph_layers(gathered(x, order), mask, self.distances(ordered, ordered))
        node_states = x.index_select(1, torch.arange(width, device=x.device))
        return GraphStates(node_states, gathered(x, count + everywhere), self.distances(positions, places))

    def pairs(self, graph: GraphStates, pairs: tuple[Tensor, ...]) -> Tensor:
        """For the indices of texts, sources and targets, (pairs, labels): scores of no edge, then of each predicate."""
        source, query = self.source(graph.node_states).chunk(2, -1)
        target, key = self.target(graph.node_states).chunk(2, -1)
        query, key = (x.unflatten(-1, (_PAIR_HEADS, -1)) for x in (query, key))
        affinity = torch.einsum("bmhd,bnhd->bmnh", query, key) / _AFFINITY_DIVISOR  # (texts, nodes, nodes, heads)
        texts, sources, targets = pairs
        rows = texts * source.shape[1] + sources
        features = [x.flatten(0, 2).index_select(0, rows * x.shape[2] + targets) for x in (affinity, graph.distances)]
        between = self.between(torch.cat(features, -1))  # (pairs, width)
        between += source.flatten(0, 1).index_select(0, rows)
        between += target.flatten(0, 1).index_select(0, texts * target.shape[1] + targets)
        return self.edge(gelu(between))

    def pointers(self, words: WordStates, graph: GraphStates, batch: Batch) -> tuple[Tensor, Tensor]:
        """For each link, the scores of its box (texts, links, nodes) and of its word (texts, links, positions)."""
        links, count, half = batch["links"], graph.node_states.shape[1], self.settings.width // 2
        ends = links[..., LinkColumn.SOURCE], links[..., LinkColumn.TARGET]
        described = [*(gathered(graph.node_states, end) for end in ends), self.predicate(links[..., LinkColumn.LABEL])]
        box, word, *biases = self.link(torch.cat(described, -1)).split([half, half, *[DISTANCES] * 4], -1)
        boxes = box @ self.box_key(graph.node_states).mT / _POINTER_DIVISOR
        positions = word @ self.word_key(graph.word_states).mT / _POINTER_DIVISOR
        for end, to_box, to_word in zip(ends, biases[:2], biases[2:], strict=True):
            distances = gathered(graph.distances.flatten(2), end).unflatten(-1, (-1, DISTANCES))
            near = distances @ torch.stack([to_box, to_word], -1)  # (texts, links, nodes + positions, 2)
            near_nodes, near_words = near.split([count, words.mask.shape[1]], 2)
            boxes, positions = boxes + near_nodes[..., 0], positions + near_words[..., 1]
        is_box = batch["nodes_mask"] & (batch["nodes"][..., NodeColumn.SORT] == Sort.BOX)
        is_word = words.mask & (torch.arange(words.mask.shape[1], device=links.device) > 0)
        return boxes.masked_fill(~is_box[:, None], IMPOSSIBLE), positions.masked_fill(~is_word[:, None], IMPOSSIBLE)

    def _slots(self, words: WordStates, nodes: Tensor) -> Tensor:
        return gathered(words.slots, nodes[..., NodeColumn.POSITION] * SLOT_COUNT + nodes[..., NodeColumn.SLOT])

    def loss(self, encoded: Tensor, batch: Batch) -> Tensor:
        """The negative log-likelihood of gold graphs, by the word."""
        nodes, links, whole = batch["nodes"], batch["links"], batch["whole"][:, None]
        words = self.words(encoded, batch)
        rivals, senses = self.rivals(words, batch)
        total = -rivals.masked_fill(batch["rivals"][:, RivalColumn.RIGHT] == 0, 0).sum()
        if not whole.any():
            return total / words.mask.sum()

        real = batch["nodes_mask"] & whole
        predicted = real & (nodes[..., NodeColumn.POSITION] > 0)
        slots = nodes[..., NodeColumn.POSITION] * SLOT_COUNT + nodes[..., NodeColumn.SLOT]
        filled = torch.zeros_like(words.presence).flatten(1).scatter(1, slots, 1.0).view_as(words.presence)
        presence = functional.binary_cross_entropy_with_logits(words.presence, filled, reduction="none")
        total = total + presence.sum(-1).masked_fill(~(words.mask & whole), 0)[:, 1:].sum()
        total = total + _surprise(self.choices(words, nodes), nodes[..., NodeColumn.CHOICE], predicted)

        graph = self.graph(words, batch, senses)
        source, target, label, box, word = links.unbind(-1)
        both = real[:, :, None] & real[:, None]  # (texts, nodes, nodes)
        edges = torch.zeros_like(both, dtype=torch.long).flatten(1).scatter(1, source * nodes.shape[1] + target, label)
        pairs = both.nonzero(as_tuple=True)
        total = total + functional.cross_entropy(self.pairs(graph, pairs), edges.view_as(both)[pairs], reduction="sum")

        boxes, positions = self.pointers(words, graph, batch)
        linked = batch["links_mask"] & whole
        total = total + _surprise(boxes, box, linked & (box >= 0))
        total = total + _ALIGNMENT_WEIGHT * _surprise(positions, word, linked & (word > 0))
        return total / words.mask.sum()


def _surprise(scores: Tensor, right: Tensor, mask: Tensor) -> Tensor:
    """The summed cross-entropy of `scores` (texts, n, classes) for `right` (texts, n), where `mask` holds."""
    right = right.flatten().masked_fill(~mask.flatten(), -1)
    return functional.cross_entropy(scores.flatten(0, -2), right, ignore_index=-1, reduction="sum")
