"""What the anchored parser trains on, as AllenNLP fields and a reader."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Any

import torch
from allennlp.data import DatasetReader, Field, Instance, Vocabulary

from drsalign import formats
from drsalign.composition import compose
from drsalign.drs import Document
from drsalign.errors import InputError
from drsalign.formats.files import StrPath
from drsalign.lexicon import wordnet
from drsalign.parsing.anchoring import anchor
from drsalign.parsing.candidates import find_candidates
from drsalign.parsing.corrections import self_possessions
from drsalign.parsing.graph import AnchoredGraph, bundled
from drsalign.parsing.inventory import Inventory
from drsalign.parsing.pretrained import Pretrained
from drsalign.parsing.tables import RivalColumn, Tables, training_batch
from drsalign.text.words import bare_text
from drsalign.training.data.augmentation import roughened, sense_examples
from drsalign.training.data.held_out import bare_texts
from drsalign.training.data.language import require_english
from drsalign.training.data.reader import DocumentField, DrsReader, Targets, listed, require_data

LONGEST_EXAMPLE = 120
"""In words. A longer text would cost more than it teaches, since the parser cuts those into passages."""


def inventory_of(vocab: Vocabulary) -> Inventory:
    def tokens(name: str) -> list[str]:
        return list(vocab.get_token_to_index_vocabulary(f"{name}_labels"))

    return Inventory(tokens("dialect"), tokens("stock"), tokens("predicate"), list(map(int, tokens("synset"))))


def label_namespaces(inventory: Inventory) -> dict[str, list[str]]:
    """The tokens of the vocabulary that `inventory_of` would make `inventory` from."""
    return {
        "dialect_labels": inventory.dialects,
        "stock_labels": inventory.stock,
        "predicate_labels": inventory.predicates,
        "synset_labels": list(map(str, inventory.synsets)),
    }


class GraphField(Field):
    """A text with its graph. A batch of them is what `Network.loss` takes."""

    __slots__ = ["inventory", "tables"]

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        tables = self.tables
        synsets = tables.rivals[tables.rivals[:, RivalColumn.RIGHT] == 1, RivalColumn.SYNSET].tolist()
        for name, tokens in (
            ("dialect", [tables.dialect]),
            ("stock", [name for _, name in tables.stock]),
            ("predicate", [name for _, name in tables.predicates]),
            ("synset", [str(synset) for synset in synsets if synset >= 0]),
        ):
            counts = counter[f"{name}_labels"]
            for token in tokens:
                counts[token] += 1

    def index(self, vocab: Vocabulary) -> None:
        if "inventory" not in vars(vocab):  # Kept on the vocabulary, so that it is made once.
            vars(vocab)["inventory"] = inventory_of(vocab)
        self.inventory: Inventory = vars(vocab)["inventory"]
        self.tables.number(self.inventory)

    def get_padding_lengths(self) -> dict[str, int]:
        return {}

    def as_tensor(self, padding_lengths: dict[str, int]) -> Tables:
        return self.tables

    def batch_tensors(self, tensor_list: list[Tables]) -> dict[str, torch.Tensor]:
        batch = training_batch(tensor_list, self.inventory)
        return {name: torch.from_numpy(array) for name, array in batch.items()}

    def __len__(self) -> int:
        return len(self.tables.pieces)


@Targets.register("anchored")
class AnchoredTargets(Targets):
    def __init__(self, encoder: str, revision: str | None = None) -> None:
        self.pretrained = Pretrained(encoder, revision)

    def fields(self, document: Document) -> dict[str, Field]:
        return {"graphs": self.field(graph_to_learn(document), document.release)}

    def field(self, graph: AnchoredGraph, dialect: str, whole: bool = True) -> GraphField:
        return GraphField(Tables.of_graph(graph, self.pretrained, dialect, whole))


@Targets.register("none")
class NoTargets(Targets):
    """For data that is only parsed and scored, and so needs no alignments."""

    def fields(self, document: Document) -> dict[str, Field]:
        return {}


def graph_to_learn(document: Document) -> AnchoredGraph:
    words = document.segmentation.words
    if not 0 < len(words) <= LONGEST_EXAMPLE:
        raise InputError(f"the text has {len(words)} words, and must have from 1 to {LONGEST_EXAMPLE}.")
    if not any(clause.spans for clause in document.clauses):
        raise InputError("the DRS has no alignments. `drsalign align` adds them.")
    graph = anchor(document, find_candidates(words, document.signature.notation))
    if self_possessions(graph):
        raise InputError("the DRS makes someone their own relative, as if `his mother` were the one called `his`.")
    graph.edges = bundled(graph.edges)
    return graph


@DatasetReader.register("drs-mixture")
class MixtureReader(DrsReader):
    """The `drs` reader, with more to learn from in each epoch than one pass over the files.

    - `repeats`: passes over the files. Some texts lose their capitals or their final stop.
    - `composed`: how many long sentences to compose from them or, if that is given, from `compose_from`.
    - `senses`: whether to add WordNet's examples.
    - `silver`: patterns of files with more documents in the same conventions, read once.
    - `side`: files in other conventions, by a name for each. The network is told which it sees.
    - `held_out`: files whose texts are left out of everything, whatever their case and punctuation.
    """

    targets: AnchoredTargets

    def __init__(
        self,
        repeats: int = 1,
        composed: int = 0,
        compose_from: str | None = None,
        senses: bool = False,
        silver: list[str] | None = None,
        side: dict[str, list[str]] | None = None,
        held_out: list[str] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.repeats, self.composed, self.compose_from, self.senses = repeats, composed, compose_from, senses
        self.silver, self.side, self.held_out = silver or [], side or {}, held_out or []

    @cached_property
    def held_out_texts(self) -> set[str]:
        return bare_texts(self.held_out)

    def documents(self, path: StrPath, release: str | None) -> Iterator[Document]:
        """Those of a file that are not held out."""
        return (one for one in formats.read(path, release) if bare_text(one.text) not in self.held_out_texts)

    def gold(self, paths: Sequence[StrPath]) -> list[tuple[StrPath, Document]]:
        """The documents of the training files, each with its file."""
        gold: list[tuple[StrPath, Document]] = []
        for path in paths:
            documents = list(self.documents(path, self.release))
            require_english(path, documents)
            gold += [(path, document) for document in documents]
        return gold

    def _read(self, file_path: StrPath | Sequence[StrPath]) -> Iterator[Instance]:
        paths = listed(file_path)
        silver = [path for pattern in self.silver for path in _matches(pattern)]
        require_data([*paths, *self.held_out, *(path for files in self.side.values() for path in files)], self.release)
        shard = next(iter(self.shard_iterable(count())))  # This process's own number, and so its seed.
        random, gold = Random(shard), self.gold(paths)
        for path, document in self.shard_iterable(gold * self.repeats):
            yield from self._usable(path, roughened(document, random))
        if self.composed:
            stock = [document for _, document in gold]
            if self.compose_from:
                stock = list(self.documents(self.compose_from, None))
            for document in islice(compose(stock, shard), len(list(self.shard_iterable(range(self.composed))))):
                if bare_text(document.text) not in self.held_out_texts:
                    yield from self._usable("composed", document)
        yield from self._sense_instances()
        for dialect, files in self.side.items():
            for path in files:
                for document in self.shard_iterable(self.documents(path, None)):
                    yield from self._usable(path, document, dialect)
        for path in self.shard_iterable(silver):
            for document in self.documents(path, self.release):
                yield from self._usable(path, roughened(document, random))

    def _sense_instances(self) -> Iterator[Instance]:
        synsets = range(wordnet.synset_count()) if self.senses else ()
        for text, graph in sense_examples(self.shard_iterable(synsets)):
            if bare_text(text) not in self.held_out_texts:
                yield _instance(text, self.targets.field(graph, self.release, whole=False))

    def _usable(self, path: StrPath, document: Document, dialect: str | None = None) -> Iterator[Instance]:
        try:
            yield _instance(document.text, self.targets.field(graph_to_learn(document), dialect or document.release))
        except InputError as cause:
            self.refuse(path, document, cause)


def _instance(text: str, field: GraphField) -> Instance:
    """Training needs no gold clauses, and they would take most of the memory."""
    return Instance({"documents": DocumentField(Document(text)), "graphs": field})


def _matches(pattern: str) -> list[Path]:
    if found := sorted(Path(pattern).parent.glob(Path(pattern).name)):
        return found
    raise InputError(f"{pattern}: there are no such files. docs/guides/training.md says how a teacher makes them.")
