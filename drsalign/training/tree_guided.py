"""DRSs for the sentences of a treebank: a model's own, held to people's trees and not to its head's guesses."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from drsalign.drs import Document
from drsalign.drs.signature import signature
from drsalign.parsing.backend import Array, Backend
from drsalign.parsing.candidates import find_candidates
from drsalign.parsing.coreference.resolver import assembled
from drsalign.parsing.corrections import correct
from drsalign.parsing.guidance.syntax import Relation
from drsalign.parsing.parser import AnchoredParser
from drsalign.parsing.prediction import Prediction
from drsalign.training.syntax import Example

_LENGTHS = range(6, 46)
"""In words and marks. The PMB has shorter sentences enough, and the cost of a longer one grows with its square."""
_FLOOR = 1e-6
"""Keeps some chance for a tag that the corpus allows and the head rules out."""


def guided_documents(parser: AnchoredParser, examples: Sequence[Example]) -> list[Document | None]:
    """One for each example that has a tree and a useful length, else None.

    Its constants are those of any stand-ins, as the network would give them.
    """
    documents: list[Document | None] = [None] * len(examples)
    chosen = [index for index, one in enumerate(examples) if one.relations and len(one.passage) in _LENGTHS]
    batches = list(parser.batches([examples[index].passage for index in chosen]))
    for batch in tqdm(batches, "Labelling", unit="batch", disable=None):
        indices = [chosen[place] for place in batch]
        for index, document in zip(indices, _read(parser, [examples[index] for index in indices]), strict=True):
            documents[index] = document
    return documents


def _read(parser: AnchoredParser, examples: Sequence[Example]) -> Iterator[Document]:
    passages = [one.passage for one in examples]
    candidates = [find_candidates(passage, signature(parser.release).notation) for passage in passages]
    prediction = Prediction(_Informed(parser.backend, examples), candidates, parser.release)
    for passage, graph in zip(passages, prediction.graphs(parser.permitted), strict=True):
        correct(graph)
        yield assembled(graph, Document(passage.text, (), parser.release))[0]


class _Informed:
    """A back end on a CPU, for one batch whose trees are known."""

    def __init__(self, backend: Backend, examples: Sequence[Example]) -> None:
        self.backend, self.examples = backend, examples
        self.settings, self.inventory, self.batch_words = backend.settings, backend.inventory, backend.batch_words

    def run(self, stage: str, known: Mapping[str, Array]) -> Mapping[str, Array]:
        results = self.backend.run(stage, known)
        if stage == "syntax":
            for row, one in enumerate(self.examples):
                _correct(
                    one, *(self.fetch(results[f"syntax_{part}"])[row] for part in ("relations", "classes", "names"))
                )
        return results

    def fetch(self, array: Array) -> NDArray[Any]:
        return self.backend.fetch(array)


def _correct(example: Example, relations: NDArray[Any], classes: NDArray[Any], tags: NDArray[Any]) -> None:
    """Change the head's chances for one passage. It keeps its say only among the tags that the corpus allows."""
    relations[:] = np.arange(len(Relation)) == Relation.NONE
    for governor, dependent, relation in example.relations or ():
        relations[governor, dependent] = np.arange(len(Relation)) == relation
    length = len(example.classes)
    classes[:length] = np.arange(classes.shape[1]) == example.classes[:, None]
    allowed = (tags[:length] + _FLOOR) * example.tags
    tags[:length] = allowed / allowed.sum(1, keepdims=True)
