"""Training the syntax head on treebanks and corpora of names."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from drsalign.parsing.guidance.head import SyntaxHead
from drsalign.parsing.guidance.syntax import BEGINS, CONTINUES, NAME_TAGS, Relation, WordClass
from drsalign.parsing.layers import IMPOSSIBLE
from drsalign.parsing.stand_ins import Passage
from drsalign.spans import Span
from drsalign.training.data import dependencies, names
from drsalign.training.data.corpora import Token, read_conllu
from drsalign.training.fitting import fit, like_batches, padded
from drsalign.training.states import Encoded, encode

WIDTH = 192
EPOCHS = 9
_RATE = 1.5e-3
_BATCH_WORDS = 600
_TREE_WEIGHT = 0.5
"""The tree is learned only for the sake of the relations."""
_NAME_WEIGHT = 2.0
"""Names are few, and would otherwise be drowned by relations."""
_SEED = 1
_UNKNOWN = -1


class Sentence(NamedTuple):
    text: str
    tokens: list[Token]
    """Empty if the corpus has no trees."""
    tags: names.Tags


class Example(NamedTuple):
    passage: Passage
    relations: list[tuple[int, int, Relation]] | None
    """The positions of each governor and its dependent. None if they are not known."""
    governors: NDArray[np.int64]
    """For each position, that of its governor in the tree. Like the next two, it is negative where it is not known."""
    functions: NDArray[np.int64]
    classes: NDArray[np.int64]
    tags: NDArray[np.bool_]
    """(positions, NAME_TAGS): the tags that may be right."""


def train(model: Path, corpora: Path, cache: Path, epochs: int = EPOCHS) -> SyntaxHead:
    """A head for the exported `model`. `corpora` is where `drsalign download` put ewt, gum and names."""
    sentences = list(read_sentences(corpora))
    split = encode(model, [sentence.text for sentence in sentences], cache)
    pairs = [(example(one, part.passage), part) for one, own in zip(sentences, split, strict=True) for part in own]
    torch.manual_seed(_SEED)
    random = Random(_SEED)
    learner = Learner(SyntaxHead(pairs[0][1].states.shape[1], WIDTH))
    lengths = [len(encoded.states) for _, encoded in pairs]
    batches = [batch for _ in range(epochs) for batch in like_batches(pairs, lengths, _BATCH_WORDS, random)]

    def loss(batch: Sequence[tuple[Example, Encoded]]) -> Tensor:
        examples, encoded = zip(*batch, strict=True)
        return learner.loss(*padded(encoded), examples)

    fit(learner, batches, loss, _RATE)
    return learner.head


def read_sentences(corpora: Path) -> Iterator[Sentence]:
    for tree in read_conllu(corpora / "ewt" / "en_ewt-ud-train.conllu"):
        yield Sentence(tree.text, tree.tokens, names.hinted_tags(tree))
    for path in sorted((corpora / "gum" / "train").iterdir()):
        yield from (Sentence(tree.text, tree.tokens, names.typed_tags(tree)) for tree in read_conllu(path))
    for name in "wikigold.conll.txt", "wnut17train.conll":
        yield from (Sentence(text, [], tags) for text, tags in names.read_columns(corpora / "names" / name))


def example(sentence: Sentence, passage: Passage) -> Example:
    """What a sentence says of one of its passages. A token of several words is found at the first."""
    tags = np.ones((len(passage) + 1, NAME_TAGS), np.bool_)
    for span, allowed in reversed(sentence.tags.items()):
        for count, position in enumerate(_positions(passage, span)):
            tags[position] = False
            tags[position, [_continued(tag) if count else tag for tag in allowed]] = True
    governors, functions, classes = np.full((3, len(passage) + 1), _UNKNOWN)
    if not sentence.tokens:
        return Example(passage, None, governors, functions, classes, tags)
    places = {token.number: own[0] for token in sentence.tokens if (own := _positions(passage, token.span))}
    classes[1:] = WordClass.OTHER
    for token in reversed(sentence.tokens):
        if position := places.get(token.number, 0):
            governors[position] = places.get(token.head, _UNKNOWN) if token.head else 0
            functions[position] = dependencies.function(token)
            classes[position] = dependencies.word_class(token, sentence.tokens)
    relations = [
        (places[governor.number], places[dependent.number], relation)
        for governor, dependent, relation in dependencies.relations(sentence.tokens)
        if governor.number in places and dependent.number in places
    ]
    return Example(passage, [one for one in relations if one[0] != one[1]], governors, functions, classes, tags)


def _positions(passage: Passage, span: Span) -> list[int]:
    return [word + 1 for word in passage.under(span)]


def _continued(tag: int) -> int:
    return CONTINUES[BEGINS.index(tag)] if tag in BEGINS else tag


class Learner(nn.Module):
    """A head, with what it needs only in training."""

    def __init__(self, head: SyntaxHead) -> None:
        super().__init__()
        self.head = head
        # Parsing needs no word's function, but a head that must tell it learns the relations better.
        self.function = nn.Linear(head.width, len(dependencies.FUNCTIONS))
        nn.init.zeros_(self.function.weight)  # A random start would shake a head that is already trained.

    def loss(self, states: Tensor, traits: Tensor, mask: Tensor, batch: Sequence[Example]) -> Tensor:
        """By the word."""
        analysis = self.head.analyse(states, traits, mask)
        scores = self.head.scores(analysis)
        relations = np.full(scores.relations.shape[:-1], _UNKNOWN)
        governors, functions, classes = np.full((3, *mask.shape), _UNKNOWN)
        allowed = np.ones(scores.names.shape, np.bool_)
        for row, one in enumerate(batch):
            length = len(one.classes)
            governors[row, :length], functions[row, :length] = one.governors, one.functions
            classes[row, :length], allowed[row, :length] = one.classes, one.tags
            if one.relations is not None:
                relations[row, :length, :length] = Relation.NONE
                for governor, dependent, relation in one.relations:
                    relations[row, governor, dependent] = relation
        # Where several tags may be right, it is their probability together that is raised.
        right_tags = scores.names.log_softmax(-1).masked_fill(~torch.from_numpy(allowed), IMPOSSIBLE).logsumexp(-1)
        tree = _surprise(analysis.arcs.mT, governors) + _surprise(self.function(analysis.states), functions)
        total = _surprise(scores.relations, relations) + _surprise(scores.classes, classes) + _TREE_WEIGHT * tree
        return (total - _NAME_WEIGHT * right_tags.sum()) / mask.sum()


def _surprise(scores: Tensor, right: NDArray[np.int64]) -> Tensor:
    return functional.cross_entropy(
        scores.flatten(0, -2), torch.from_numpy(right).flatten(), ignore_index=_UNKNOWN, reduction="sum"
    )
