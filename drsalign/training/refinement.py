"""Training a whole model further on real text: its adapters, its syntax head and the layers that make the DRS."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from drsalign.drs import Document
from drsalign.drs.signature import signature
from drsalign.errors import InputError
from drsalign.lexicon import wordnet
from drsalign.parsing import storage
from drsalign.parsing.anchoring import anchor
from drsalign.parsing.candidates import Candidates, Source, find_candidates
from drsalign.parsing.corrections import self_possessions
from drsalign.parsing.encoder import fastest_dtype
from drsalign.parsing.graph import AnchoredGraph, bundled
from drsalign.parsing.network import Network
from drsalign.parsing.passages import passages
from drsalign.parsing.stand_ins import Passage
from drsalign.parsing.tables import RivalColumn, Tables, text_batch, training_batch
from drsalign.parsing.torch_backend import Tensors, network_of
from drsalign.text.segmentation import Segmentation
from drsalign.training import syntax
from drsalign.training.data.augmentation import sense_graph
from drsalign.training.data.semcor import Tagged
from drsalign.training.fitting import fit, like_batches

UPDATES = 1000
_RATE = 5e-4
GOLD_EPOCHS = 2.0
_TEXT_EPOCHS, _SENSE_EPOCHS = 1.5, 0.25
_KEPT = 0.3
"""The share of the old weights in the new. Their mean forgets less than either (Wortsman et al. 2022)."""
_SEED = 1
_DEVICE = torch.device("cpu")


class Lesson(NamedTuple):
    tables: Tables
    """Of a passage's words, and of its graph if that is to be learned."""
    example: syntax.Example | None = None
    """What the syntax head is to learn."""


class Refinement:
    """Give it what to learn from, then `train`. `model` is an exported folder with a syntax head."""

    def __init__(self, model: Path) -> None:
        stored = storage.read(model)
        if "syntax" not in stored.settings.heads:
            raise InputError(f"{model} has no syntax head. Add one with scripts/train_heads.py.")
        self.network, self.release = network_of(stored), stored.release
        self.learner = syntax.Learner(self.network.heads["syntax"])
        # Any other head would be wrong once the encoder has moved.
        self.network.heads = nn.ModuleDict({"syntax": self.learner.head})
        self.network.settings = replace(stored.settings, heads={"syntax": self.learner.head.width})
        self.sources: list[tuple[list[Lesson], float]] = []
        """The lessons from each kind of data, with their epochs."""

    def add_gold(self, documents: Sequence[Document], epochs: float = GOLD_EPOCHS) -> None:
        """Aligned DRSs. Those that the parser would not read as one passage of their own words are left out."""
        lessons: list[Lesson] = []
        for document in documents:
            own = passages(document.segmentation)
            if any(clause.spans for clause in document.clauses) and len(own) == 1 and not own[0].stand_ins:
                lessons += map(Lesson, self._whole(own[0], document))
        if not lessons:
            raise InputError("None of the gold DRSs can be learned from. They need their texts and their alignments.")
        self.sources.append((lessons, epochs))

    def add_text(self, examples: Sequence[syntax.Example], guided: Sequence[Document | None]) -> None:
        """Passages with trees or names, and what `guided_documents` gives for them."""
        if other := {document.release for document in guided if document} - {self.release}:
            raise InputError(f"The teacher writes PMB {other.pop()}, and the model PMB {self.release}.")
        lessons = []
        for example, document in zip(examples, guided, strict=True):
            if tables := document and next(self._whole(example.passage, document), None):
                # Its senses are only a model's guesses, and are not learned.
                tables.rivals[tables.rivals[:, RivalColumn.SOURCE] < Source.COPY, RivalColumn.RIGHT] = 0
            else:
                candidates = self._candidates(example.passage)
                tables = Tables.of_text(candidates, self.network.settings.pretrained, self.release)
            lessons.append(Lesson(tables, example))
        self.sources.append((lessons, _TEXT_EPOCHS))

    def add_senses(self, sentences: Sequence[Tagged]) -> None:
        lessons = []
        for sentence in sentences:
            # The PMB has conventions of its own for `be`.
            senses = [(span, synset) for span, synset in sentence.senses if "be" not in wordnet.synset(synset).lemmas]
            for passage in passages(Segmentation.of(sentence.text)):
                words = ((passage.under(span), synset) for span, synset in senses)
                if graph := sense_graph(self._candidates(passage), words):
                    lessons.append(Lesson(self._tables(graph, whole=False)))
        self.sources.append((lessons, _SENSE_EPOCHS))

    def train(self, updates: int = UPDATES) -> Network:
        """Each update has a batch from every source. The network keeps no head but `syntax`."""
        torch.manual_seed(_SEED)
        random = Random(_SEED)
        columns = [_batches(lessons, epochs, updates, random) for lessons, epochs in self.sources]
        learning = nn.ModuleList([self.network, self.learner]).requires_grad_()
        old = [weight.detach().clone() for weight in learning.parameters()]
        self.network.encoder.cast(fastest_dtype(_DEVICE))
        fit(learning, list(zip(*columns, strict=True)), self._loss, _RATE)
        for weight, before in zip(learning.parameters(), old, strict=True):
            weight.data.lerp_(before, _KEPT)
        return self.network

    def _candidates(self, passage: Passage) -> Candidates:
        return find_candidates(passage, signature(self.release).notation)

    def _whole(self, passage: Passage, document: Document) -> Iterator[Tables]:
        graph = anchor(document, self._candidates(passage))
        if not self_possessions(graph):
            graph.edges = bundled(graph.edges)
            yield self._tables(graph, whole=True)

    def _tables(self, graph: AnchoredGraph, whole: bool) -> Tables:
        tables = Tables.of_graph(graph, self.network.settings.pretrained, self.release, whole)
        tables.number(self.network.inventory)
        return tables

    def _loss(self, batches: Sequence[Sequence[Lesson]]) -> Tensor:
        self.network.encoder.eval()  # Its dropout is slow on a CPU, and one or two epochs do not need it.
        # For texts this short, a CPU's fused attention takes several times as long as the plain one.
        with sdpa_kernel(SDPBackend.MATH):
            return torch.stack([loss for batch in batches for loss in self._losses(batch)]).sum()

    def _losses(self, batch: Sequence[Lesson]) -> Iterator[Tensor]:
        """That of the graphs and that of the syntax head, from one pass of the encoder."""
        network = self.network
        texts = Tensors(text_batch([lesson.tables for lesson in batch], network.inventory), _DEVICE)
        encoded = network.encode(texts)
        if rows := [row for row, lesson in enumerate(batch) if len(lesson.tables.nodes)]:
            graphs = Tensors(training_batch([batch[row].tables for row in rows], network.inventory), _DEVICE)
            yield network.loss(encoded[rows, : graphs["bounds_mask"].shape[1]], graphs)
        if examples := [lesson.example for lesson in batch if lesson.example]:
            yield self.learner.loss(encoded, texts["traits"], texts["bounds_mask"], examples)


def _batches(lessons: Sequence[Lesson], epochs: float, count: int, random: Random) -> list[list[Lesson]]:
    """Just `count` batches, which go through the lessons about so many times."""
    lengths = [len(one.tables.traits) for one in lessons]
    batches: list[list[Lesson]] = []
    while len(batches) < count:
        batches += like_batches(lessons, lengths, round(sum(lengths) * epochs / count), random)
    return batches[:count]
