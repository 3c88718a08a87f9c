"""Running the network on a batch of texts, stage by stage, to get their graphs."""

from collections.abc import Sequence
from functools import cached_property

import torch
from torch import Tensor

from drsalign.drs.signature import signature
from drsalign.parsing.anaphors import add_mentions
from drsalign.parsing.assembly import LIKELY, POSSIBLE
from drsalign.parsing.candidates import Candidates, Source
from drsalign.parsing.graph import BUNDLE, SAME, SLOT_COUNT, SLOTS, AnchoredGraph, Edge, Node, Sort
from drsalign.parsing.inventory import NO_EDGE, UNKNOWN, Inventory, stock_name
from drsalign.parsing.network import IMPOSSIBLE, GraphStates, Network, WordStates
from drsalign.parsing.tables import (
    Batch,
    NodeColumn,
    RivalColumn,
    Tables,
    link_batch,
    node_batch,
    referents,
    text_batch,
)
from drsalign.text.words import has_content

SORT_OF_SLOT = [sort for sort in Sort for _ in SLOTS[sort]]
_SIGNS = frozenset("$€£¥₹%°&+=×/,;:-–—('")
"""Besides words, what can evoke a clause: a comma does in an apposition, but a stop never."""
_NEXT_TO_NOTHING = 1e-30
"""A probability that loses to any real one, and still beats what is ruled out."""
_SORTS_OF_TYPE = {"b": [Sort.BOX], "x": [Sort.REFERENT], "c": [Sort.CONSTANT], "t": [Sort.REFERENT, Sort.CONSTANT]}


def permitted_edges(inventory: Inventory, release: str) -> Tensor:
    """(source sort, target sort, labels): what the release's signature allows, and always no edge."""
    rules = signature(release)
    table = torch.zeros(len(Sort), len(Sort), len(inventory.predicates) + 1, dtype=torch.bool)
    for name, number in inventory.edges.items():
        types = getattr(rules.predicates.get(name.partition(BUNDLE)[0]), "types", "")
        if name == SAME and rules.notation.shares_referents:
            types = "xx"
        for source in _SORTS_OF_TYPE[types[-2]] if types else ():
            table[source, _SORTS_OF_TYPE[types[-1]], number] = True
    table[Sort.CONSTANT, Sort.CONSTANT] = False
    table[..., NO_EDGE] = True
    return table


class Prediction:
    """The network's reading of some texts, each of at least one word. Use it with gradients off."""

    def __init__(self, network: Network, texts: Sequence[Candidates], release: str) -> None:
        self.network, self.inventory, self.texts = network, network.inventory, texts
        self.device = network.presence.device
        self.tables = [Tables.of_text(text, network.settings.pretrained, release) for text in texts]
        self.batch: Batch = {}
        self._load(text_batch(self.tables, self.inventory))
        self.words = network.words(self.batch)

    def graphs(self, permitted: Tensor) -> list[AnchoredGraph]:
        """The likeliest nodes, with the likely edges and those that may be needed to connect them."""
        graphs = self._nodes()
        for graph in graphs:
            add_mentions(graph)
        states = self.read_nodes(graphs, choose=True)
        self._edges(graphs, states, permitted)
        self.point(graphs, states)
        return graphs

    @cached_property
    def presence(self) -> Tensor:
        """(texts, positions, SLOT_COUNT): the probability that each slot holds a node."""
        return self.words.presence.sigmoid().clamp(min=_NEXT_TO_NOTHING).masked_fill(~self.evoking[..., None], 0)

    @cached_property
    def evoking(self) -> Tensor:
        """(texts, positions): the words to which a clause may be aligned."""
        width = self.words.mask.shape[1]
        rows = [[False, *(has_content(form) or form in _SIGNS for form in text.words.forms)] for text in self.texts]
        return torch.tensor([row + [False] * (width - len(row)) for row in rows], device=self.device)

    def evokers(self, text: int, sort: Sort, label: str) -> list[list[float]]:
        """For each word of a text, the probability of a stock label in each slot, highest first. Empty for others."""
        if (choice := self.inventory.choices.get(stock_name(sort, label))) is None:
            return []
        places = torch.arange(self.presence.shape[1]), torch.tensor(SLOTS[sort]), torch.tensor([sort])
        words = WordStates(*(part[text : text + 1] for part in self.words))
        chances = self.network.choices(words, torch.cartesian_prod(*places)[None].to(self.device)).softmax(-1)
        chances = chances[0, :, choice].unflatten(0, (-1, len(SLOTS[sort]))) * self.presence[text][:, SLOTS[sort]]
        return chances[1:].sort(descending=True).values.tolist()

    def read_nodes(self, graphs: Sequence[AnchoredGraph], choose: bool = False) -> GraphStates:
        """Run the layers over nodes. With `choose`, a node takes the best candidate from the source of its own."""
        indices = [tables.set_nodes(graph) for tables, graph in zip(self.tables, graphs, strict=True)]
        for tables in self.tables:
            tables.number(self.inventory)
        self._load(node_batch(self.tables, self.inventory))
        scores, senses = self.network.rivals(self.words, self.batch)
        if choose:
            chances = iter(scores.exp().tolist())
            for graph, tables, candidates in zip(graphs, self.tables, indices, strict=True):
                rivals = zip(tables.rivals[:, RivalColumn.NODE].tolist(), candidates, chances, strict=False)
                _choose(graph, list(rivals))
        return self.network.graph(self.words, self.batch, senses)

    def point(self, graphs: Sequence[AnchoredGraph], states: GraphStates) -> None:
        """Give each edge and each referent its box and its word."""
        for tables, graph in zip(self.tables, graphs, strict=True):
            tables.set_links(graph)
            tables.number(self.inventory)
        self._load(link_batch(self.tables))
        boxes, words = self.network.pointers(self.words, states, self.batch)
        words = words.masked_fill(~self.evoking[:, None], IMPOSSIBLE)
        chances, best = boxes.softmax(-1).max(-1)
        for graph, *rows in zip(graphs, best.tolist(), chances.tolist(), words.argmax(-1).tolist(), strict=True):
            links: list[Edge | Node] = [*graph.edges, *(node for _, node in referents(graph))]
            for link, box, chance, word in zip(links, *rows, strict=False):
                link.box, link.box_confidence, link.word = box, chance, word

    def _load(self, batch: Batch) -> None:
        self.batch |= {name: tensor.to(self.device) for name, tensor in batch.items()}

    def _nodes(self) -> list[AnchoredGraph]:
        """The filled slots. A node that takes a candidate has, so far, just the first from its source."""
        presence = self.presence.flatten(1)  # (texts, slots)
        slots = torch.arange(presence.shape[1], device=self.device)
        sorts = torch.tensor(SORT_OF_SLOT, device=self.device)[slots % SLOT_COUNT]
        # A text with words has at least one referent.
        surest = presence.masked_fill(sorts != Sort.REFERENT, 0).argmax(1, keepdim=True)
        filled = (presence > LIKELY).scatter(1, surest, True)
        counts = filled.sum(1).tolist()
        chosen = filled.byte().argsort(dim=1, descending=True, stable=True)[:, : max(counts)]  # (texts, nodes)
        nodes = torch.stack([chosen // SLOT_COUNT, chosen % SLOT_COUNT, sorts[chosen]], -1)
        chances = self.network.choices(self.words, nodes).softmax(-1)  # (texts, nodes, choices)
        chances[..., UNKNOWN] = _NEXT_TO_NOTHING  # Chosen only where nothing else can be.
        best, choices = chances.max(-1)
        columns = (x.tolist() for x in (chosen, choices, best, presence.gather(1, chosen)))
        graphs = [AnchoredGraph(text) for text in self.texts]
        for graph, count, *rows in zip(graphs, counts, *columns, strict=True):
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

    def _edges(self, graphs: Sequence[AnchoredGraph], states: GraphStates, permitted: Tensor) -> None:
        sorts, real = self.batch["nodes"][..., NodeColumn.SORT], self.batch["nodes_mask"]
        permitted = permitted.to(self.device)
        others = ~torch.eye(real.shape[1], dtype=torch.bool, device=self.device)
        real_pairs = real[:, :, None] & real[:, None] & others  # (texts, nodes, nodes), as are the masks below
        linkable = permitted[..., 1:].any(-1)[sorts[:, :, None], sorts[:, None]] & real_pairs
        texts, sources, targets = pairs = linkable.nonzero(as_tuple=True)
        allowed = permitted[sorts[texts, sources], sorts[texts, targets]]  # (pairs, labels)
        chances = self.network.pairs(states, pairs).masked_fill_(~allowed, IMPOSSIBLE).softmax(-1)[:, 1:]
        presence = torch.zeros_like(linkable, dtype=chances.dtype).index_put_(pairs, chances.sum(-1))
        # A box must be linked, so it brings its best links, however unlikely they are.
        links = presence.masked_fill((sorts != Sort.BOX)[:, None], 0)
        needed = (links > 0) & ((links == links.amax(1, keepdim=True)) | (links == links.amax(2, keepdim=True)))
        kept = (presence > POSSIBLE) | needed
        best, labels = chances[kept[pairs]].max(-1)
        rows = zip(*(x.tolist() for x in (kept.nonzero(), labels, best, presence[kept])), strict=True)
        for (text, source, target), label, chance, present in rows:
            edge = Edge(source, target, self.inventory.predicates[label], confidence=chance, presence=present)
            graphs[text].edges.append(edge)


def _choose(graph: AnchoredGraph, rivals: list[tuple[int, int, float]]) -> None:
    """Give each node the best of its rivals, which are (node, candidate, probability)."""
    best = {node: (candidate, chance) for node, candidate, chance in sorted(rivals, key=lambda rival: rival[2])}
    for number, (candidate, chance) in best.items():
        node = graph.nodes[number]
        node.candidate, node.label = candidate, graph.candidates.label(node.position - 1, candidate)
        node.confidence *= chance
