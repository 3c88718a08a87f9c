"""Training the coreference head on GUM and GAP.

Only GUM marks every mention. So the detector is trained first, on that, and then finds the mentions of both just
as it will when parsing. The scorer learns to choose among those.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from drsalign.parsing.coreference.head import CoreferenceHead
from drsalign.parsing.coreference.mentions import Kind, Mention, find_mentions, head_of
from drsalign.parsing.coreference.pairs import Integers, Pairs
from drsalign.parsing.layers import IMPOSSIBLE
from drsalign.spans import Span
from drsalign.training.data.coreference import Marked, Snippet, read_gap, read_gum
from drsalign.training.fitting import fit
from drsalign.training.states import Encoded, encode

WIDTH = 160
EPOCHS = 6
_UPDATES = 250
"""In an epoch."""
_DETECTOR_EPOCHS, _DETECTOR_BATCH = 3, 512
_RATE = 2e-3
_STRETCH = 48
"""How many anaphors of one text stay together. They share most of their candidates, which are then read only once."""
_SNIPPET_WEIGHT = 3.0
"""GAP marks one pronoun in a text, and a hard one."""
_SEED = 1
_UNKNOWN = -1


class Example(NamedTuple):
    """Some anaphors of one text."""

    states: NDArray[np.float16]
    traits: NDArray[np.bool_]
    """These two have a row for each word of the text that a mention is read from."""
    tables: dict[str, NDArray[Any]]
    """As the head takes them, but with those rows in the place of the words' vectors."""
    right: NDArray[np.bool_]
    """(anaphors, 1 + CANDIDATES): whether it is right to have no antecedent, and to have each candidate."""
    weight: float


def train(model: Path, corpora: Path, cache: Path, epochs: int = EPOCHS) -> CoreferenceHead:
    """A head for the exported `model`. `corpora` is where `drsalign download` put gum and gap."""
    gum = [read_gum(path) for path in sorted((corpora / "gum" / "train").iterdir())]
    gap = list(read_gap(corpora / "gap" / "gap-development.tsv"))
    torch.manual_seed(_SEED)
    random = Random(_SEED)

    gum_passages = encode(model, [marked.text for marked in gum], cache)
    head = CoreferenceHead(gum_passages[0][0].states.shape[1], WIDTH)
    _train_detector(head, gum, gum_passages)

    examples: list[Example] = []
    for marked, passages in zip(gum, gum_passages, strict=True):
        examples += _chain_examples(marked, _Text(head, passages, list(marked.chains)))
    for snippet, passages in zip(gap, encode(model, [snippet.text for snippet in gap], cache), strict=True):
        examples += _snippet_examples(snippet, _Text(head, passages, [snippet.pronoun, *snippet.names]))
    batches = []
    for _ in range(epochs):
        random.shuffle(examples)
        batches += [examples[start::_UPDATES] for start in range(min(_UPDATES, len(examples)))]
    fit(head, batches, partial(_loss, head), _RATE)
    return head


def _train_detector(head: CoreferenceHead, texts: Sequence[Marked], split: Sequence[Sequence[Encoded]]) -> None:
    marks = []
    for marked, passages in zip(texts, split, strict=True):
        ends = {span.end for span in marked.chains}
        marks += [span.end in ends for one in passages for span in one.passage.spans]
    states = torch.from_numpy(np.concatenate([one.states[1:] for passages in split for one in passages]))
    is_head = torch.tensor(marks).float()

    def loss(words: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(head.detect(states[words].float()), is_head[words])

    orders = [torch.randperm(len(marks)) for _ in range(_DETECTOR_EPOCHS)]
    fit(head, torch.cat(orders).split(_DETECTOR_BATCH), loss, _RATE)


class _Text:
    """The mentions that the detector finds in a text, and those that its corpus marks."""

    @torch.no_grad()
    def __init__(self, head: CoreferenceHead, passages: Sequence[Encoded], marked: Sequence[Span]) -> None:
        states = np.concatenate([one.states[1:] for one in passages])
        traits = np.concatenate([one.traits[1:] for one in passages])
        every_chance = head.detect(torch.from_numpy(states).float()).sigmoid().tolist()
        starts = [one.passage.spans[0].start for one in passages]
        inside: list[list[Span]] = [[] for _ in passages]
        # Of two mentions with one head, the shorter is the likelier to be its own.
        for span in sorted(marked, key=lambda span: span.start - span.end):
            inside[bisect_right(starts, span.start) - 1].append(span)

        self.marks: dict[int, Span] = {}
        """For the number of a mention, the span of the corpus that it stands for."""
        mentions: list[list[Mention]] = []
        rows: list[tuple[int, int]] = []
        offset = 0
        for one, spans in zip(passages, inside, strict=True):
            chances = every_chance[offset : offset + len(one.passage)]
            heads = {head_of(one.passage, words, chances): span for span in spans if (words := one.passage.under(span))}
            mentions.append(find_mentions(one.passage, chances, heads))
            for mention in mentions[-1]:
                if mention.word in heads:
                    self.marks[len(rows)] = heads[mention.word]
                rows.append((offset + mention.word, offset + mention.opening))
            offset += len(one.passage)
        used, own_rows = np.unique(rows, return_inverse=True)
        self.states, self.traits, self.rows = states[used], traits[used], own_rows.reshape(-1, 2)
        self.pairs = Pairs(mentions)

    def example(self, anaphors: Integers, right: NDArray[np.bool_], weight: float = 1.0) -> Example:
        return Example(self.states, self.traits, self.pairs.tables(anaphors, self.rows), right, weight)


def _chain_examples(marked: Marked, text: _Text) -> Iterator[Example]:
    """What is not marked has no antecedent."""
    numbers: dict[str, int] = {}
    # The last place is that of a spare candidate.
    chains = np.full(len(text.pairs.mentions) + 1, _UNKNOWN)
    for mention, span in text.marks.items():
        chains[mention] = numbers.setdefault(marked.chains[span], len(numbers))
    every = np.arange(len(text.pairs.mentions))
    for start in range(0, len(every), _STRETCH):
        anaphors = every[start : start + _STRETCH]
        own = chains[anaphors, None]
        right = (chains[text.pairs.candidates(anaphors)] == own) & (own != _UNKNOWN)
        yield text.example(anaphors, np.column_stack([~right.any(1), right]))


def _snippet_examples(snippet: Snippet, text: _Text) -> Iterator[Example]:
    """A name counts wherever it is repeated. Nothing is known of the other pronouns of the same gender."""
    mentions = text.pairs.mentions
    numbers = {span: number for number, span in text.marks.items()}
    if not numbers.keys() >= {snippet.pronoun, *snippet.names}:
        return
    anaphors = np.array([numbers[snippet.pronoun]])
    names = {numbers[span]: truth for span, truth in snippet.names.items()}
    right, known = [not any(names.values())], []
    for number in text.pairs.candidates(anaphors)[0].tolist():
        truths = {truth for name, truth in names.items() if _is_repeat(mentions[number], mentions[name])}
        if number in names:
            truths = {names[number]}
        is_like = mentions[number].kind is mentions[anaphors[0]].kind
        known.append(number != _UNKNOWN and not is_like and len(truths) < len(names))
        right.append(known[-1] and (truths == {True} or (right[0] and not truths)))
    example = text.example(anaphors, np.array([right]), _SNIPPET_WEIGHT)
    example.tables["mention_mask"] &= known
    if any(right):
        yield example


def _is_repeat(one: Mention, other: Mention) -> bool:
    shorter, longer = sorted([set(one.words), set(other.words)], key=len)
    return one.kind is Kind.NAME and shorter <= longer


def _loss(head: CoreferenceHead, batch: Sequence[Example]) -> Tensor:
    """Where several candidates are right, it is their probability together that is raised."""
    states, traits, parts = [], [], []
    words = mentions = 0
    for one in batch:
        used, rows = np.unique(one.tables["mention_words"], return_inverse=True)
        states.append(one.states[used])
        traits.append(one.traits[used])
        rows = rows.reshape(one.tables["mention_words"].shape)
        parts.append(
            one.tables | {"mention_words": rows + words, "mention_rows": one.tables["mention_rows"] + mentions}
        )
        words, mentions = words + len(used), mentions + len(rows)
    tables = {name: _joined([part[name] for part in parts]) for name in parts[0]}
    vectors = head.describe(_joined(states).float(), _joined(traits))
    scores = head(functional.embedding(tables["mention_words"], vectors), tables).log_softmax(-1)
    right = scores.masked_fill(~_joined([one.right for one in batch]), IMPOSSIBLE).logsumexp(-1)
    weights = torch.tensor([one.weight for one in batch for _ in one.right])
    return -(weights * right).sum() / weights.sum()


def _joined(arrays: Sequence[NDArray[Any]]) -> Tensor:
    return torch.from_numpy(np.concatenate(arrays))
