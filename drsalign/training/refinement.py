"""Training the layers between the encoder and the DRS further, on real text. The encoder, and so the heads, stay."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from drsalign.drs import Document
from drsalign.drs.signature import signature
from drsalign.errors import InputError
from drsalign.lexicon import wordnet
from drsalign.parsing import storage
from drsalign.parsing.anchoring import anchor
from drsalign.parsing.candidates import Source, find_candidates
from drsalign.parsing.corrections import self_possessions
from drsalign.parsing.graph import AnchoredGraph, bundled
from drsalign.parsing.network import Network
from drsalign.parsing.tables import RivalColumn, Tables, training_batch
from drsalign.parsing.torch_backend import network_of
from drsalign.training.data.augmentation import sense_graph
from drsalign.training.data.semcor import Tagged
from drsalign.training.fitting import fit, like_batches, padded
from drsalign.training.states import Encoded, encode

UPDATES = 600
_RATE = 4e-4
GOLD_EPOCHS = 2
_KEPT = 0.5
"""The share of the old weights in the new. Their mean forgets less than either (Wortsman et al. 2022)."""
_SEED = 1


class Lesson(NamedTuple):
    encoded: Encoded
    tables: Tables


class Refinement:
    """Give it what to learn from, then `train`. `model` is an exported folder with heads."""

    def __init__(self, model: Path, cache: Path) -> None:
        self.model, self.cache = model, cache
        stored = storage.read(model)
        self.network, self.release = network_of(stored), stored.release
        self.sources: list[tuple[list[Lesson], int]] = []
        """The lessons from each kind of data, with their epochs."""

    def add_gold(self, documents: Sequence[Document], epochs: int = GOLD_EPOCHS) -> None:
        """Aligned DRSs. Those that the parser would not read as one passage of their own words are left out."""
        lessons: list[Lesson] = []
        for document, passages in zip(documents, self._encoded([one.text for one in documents]), strict=True):
            is_aligned = any(clause.spans for clause in document.clauses)
            if is_aligned and len(passages) == 1 and not passages[0].passage.stand_ins:
                lessons += self._whole(passages[0], document)
        if not lessons:
            raise InputError("None of the gold DRSs can be learned from. They need their texts and their alignments.")
        self.sources.append((lessons, epochs))

    def add_guided(self, passages: Sequence[Encoded], documents: Sequence[Document]) -> None:
        """What `guided_documents` gives. Their senses are only a model's guesses, and are not learned."""
        if other := {document.release for document in documents} - {self.release}:
            raise InputError(f"The teacher writes PMB {other.pop()}, and the model PMB {self.release}.")
        lessons = [lesson for pair in zip(passages, documents, strict=True) for lesson in self._whole(*pair)]
        for _, tables in lessons:
            tables.rivals[tables.rivals[:, RivalColumn.SOURCE] < Source.COPY, RivalColumn.RIGHT] = 0
        self.sources.append((lessons, 1))

    def add_senses(self, sentences: Sequence[Tagged]) -> None:
        lessons = []
        for sentence, passages in zip(sentences, self._encoded([one.text for one in sentences]), strict=True):
            # The PMB has conventions of its own for `be`.
            senses = [(span, synset) for span, synset in sentence.senses if "be" not in wordnet.synset(synset).lemmas]
            for one in passages:
                candidates = find_candidates(one.passage, signature(self.release).notation)
                graph = sense_graph(candidates, ((one.passage.under(span), synset) for span, synset in senses))
                if graph:
                    lessons.append(self._lesson(one, graph, whole=False))
        self.sources.append((lessons, 1))

    def train(self, updates: int = UPDATES) -> Network:
        """Each update has a batch from every source."""
        torch.manual_seed(_SEED)
        random = Random(_SEED)
        columns = [_batches(lessons, epochs, updates, random) for lessons, epochs in self.sources]
        learning = torch.nn.ParameterList(weight for weight in self.network.parameters() if weight.requires_grad)
        old = [weight.detach().clone() for weight in learning]
        self.network.train()
        fit(learning, list(zip(*columns, strict=True)), self._loss, _RATE)
        for weight, before in zip(learning, old, strict=True):
            weight.data.lerp_(before, _KEPT)
        return self.network.eval()

    def _encoded(self, texts: Sequence[str]) -> list[list[Encoded]]:
        return encode(self.model, texts, self.cache)

    def _whole(self, encoded: Encoded, document: Document) -> Iterator[Lesson]:
        graph = anchor(document, find_candidates(encoded.passage, document.signature.notation))
        if not self_possessions(graph):
            graph.edges = bundled(graph.edges)
            yield self._lesson(encoded, graph, whole=True)

    def _lesson(self, encoded: Encoded, graph: AnchoredGraph, whole: bool) -> Lesson:
        tables = Tables.of_graph(graph, self.network.settings.pretrained, self.release, whole)
        tables.number(self.network.inventory)
        return Lesson(encoded, tables)

    def _loss(self, batches: Sequence[Sequence[Lesson]]) -> Tensor:
        losses = []
        for batch in batches:
            arrays = training_batch([one.tables for one in batch], self.network.inventory)
            tables = {name: torch.from_numpy(array) for name, array in arrays.items()}
            states, _, _ = padded([one.encoded for one in batch])
            states = functional.pad(states, (0, 0, 0, tables["bounds_mask"].shape[1] - states.shape[1]))
            losses.append(self.network.loss(states, tables))
        return torch.stack(losses).sum()


def _batches(lessons: Sequence[Lesson], epochs: int, count: int, random: Random) -> list[list[Lesson]]:
    """Just `count` batches, which go through the lessons about so many times."""
    lengths = [len(one.encoded.states) for one in lessons]
    batches: list[list[Lesson]] = []
    while len(batches) < count:
        batches += like_batches(lessons, lengths, sum(lengths) * epochs // count, random)
    return batches[:count]
