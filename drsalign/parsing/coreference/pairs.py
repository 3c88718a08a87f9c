"""Each mention's possible antecedents, and what is known of each pair, as the arrays that the head reads.

A mention has the same number of them however long its text is, so time and memory are linear.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drsalign.parsing.coreference.mentions import Determiner, Kind, Mention

_RECENT = 32
"""How many of the mentions just before one may be its antecedent. They cover about five sentences."""
_OTHERS = 8
"""A pronoun also has this many of the next mentions. Any other mention has the latest that share a word with it."""
_NAMES = 16
"""And each has the last mention of this many of the latest names."""
CANDIDATES = _RECENT + _OTHERS + _NAMES
_NONE = -1
_PER_WORD = 3
"""How many of the latest mentions with some word are remembered."""
_STEM = 4
"""In letters: `Athens` and `Athenian` share so many."""

# The values at which a new class starts.
_COUNTS = (1, 2, 3, 5, 9)
_MENTION_GAPS = (-4, -2, -1, 1, 2, 3, 4, 5, 6, 8, 11, 15, 21, 33, 100)
_PASSAGE_GAPS = (0, 1, 2, 3, 5, 10)
_WORD_GAPS = (-8, -3, 0, 2, 3, 4, 6, 9, 14, 22)
_COUNT_CLASSES = len(_COUNTS) + 1

FACT_SIZES = [len(Kind), len(Determiner), *[_COUNT_CLASSES] * 5]
"""How many values each fact about a mention has."""
GAP_SIZES = [len(Kind) * (len(_MENTION_GAPS) + 1), len(Kind) ** 2 * (len(_PASSAGE_GAPS) + 1), len(_WORD_GAPS) + 2]
"""Likewise, for each fact about how a pair stands."""
_HEAD, _FIRST, _MODIFIER, _WHOLE, _INITIALS, _START = range(6)
_COMPARED = np.array(
    [
        *((key, key) for key in (_HEAD, _FIRST, _MODIFIER, _WHOLE, _START)),
        *((_HEAD, key) for key in (_FIRST, _MODIFIER, _INITIALS)),
        *((key, _HEAD) for key in (_FIRST, _MODIFIER, _INITIALS)),
    ]
)
"""The keys of a mention and of its antecedent that may be the same."""
MATCHES = len(_COMPARED) + 2
"""The further two: whether their first words differ, and whether a later mention has the antecedent's head."""

Integers = NDArray[np.int64]


class Pairs:
    """The mentions of one text, which are given passage by passage and numbered throughout."""

    def __init__(self, passages: Sequence[Sequence[Mention]]) -> None:
        self.mentions = [mention for own in passages for mention in own]
        self.passages = np.repeat(np.arange(len(passages)), [len(own) for own in passages])
        self._words = np.array([mention.word for mention in self.mentions])
        self._kinds = np.array([mention.kind for mention in self.mentions])
        numbers: dict[object, int] = {"": _NONE}
        self._keys = np.array([[numbers.setdefault(key, len(numbers)) for key in _keys(one)] for one in self.mentions])
        self._further = np.array(list(_further(self.mentions)))
        self._facts = np.array(list(_facts(passages)))
        self._facts[:, 2:] = np.digitize(self._facts[:, 2:], _COUNTS)
        self._namesakes, self._repeats = _namesakes(self.mentions)

    def candidates(self, anaphors: Integers) -> Integers:
        """(anaphors, CANDIDATES): the numbers of the mentions that each may refer to, and -1 in the spare places."""
        own = anaphors[:, None]
        further = self._further[anaphors]
        is_recent = (further < own) & (further >= own - _RECENT)
        found = np.concatenate([own - np.arange(1, _RECENT + 1), np.where(is_recent, _NONE, further)], 1)
        found[(found < 0) | (found >= len(self.mentions))] = _NONE
        # Only a pronoun may refer to a pronoun, so that a wrong one never makes two names one.
        is_pronoun = self._kinds >= Kind.HE
        found[is_pronoun[found] & (~is_pronoun[own] | (found > own))] = _NONE
        return found

    def tables(self, anaphors: Integers, vectors: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """What the head needs to score some mentions' candidates. `vectors` is (mentions, 2, ...): head and opening."""
        candidates = self.candidates(anaphors)
        own = anaphors[:, None]
        others = np.where(candidates == _NONE, own, candidates)
        used, rows = np.unique(np.concatenate([own, others], 1), return_inverse=True)
        return {
            "mention_words": np.concatenate([vectors[used], vectors[self._namesakes[used], :1]], 1),
            "mention_facts": self._facts[used],
            "mention_rows": rows.reshape(len(anaphors), -1),
            "mention_gaps": self._gaps(own, others),
            "mention_matches": self._matches(own, others),
            "mention_mask": candidates != _NONE,
        }

    def _gaps(self, own: Integers, others: Integers) -> Integers:
        passages = self.passages[own] - self.passages[others]
        kinds = self._kinds[own] * len(Kind) + self._kinds[others]
        words = np.digitize(self._words[own] - self._words[others], _WORD_GAPS) + 1
        columns = (
            np.digitize(own - others, _MENTION_GAPS) * len(Kind) + self._kinds[own],
            np.digitize(passages, _PASSAGE_GAPS) * len(Kind) ** 2 + kinds,
            np.where(passages == 0, words, 0),
        )
        return np.stack(columns, -1)

    def _matches(self, own: Integers, others: Integers) -> NDArray[np.bool_]:
        ours, theirs = self._keys[own][..., _COMPARED[:, 0]], self._keys[others][..., _COMPARED[:, 1]]
        same = (ours == theirs) & (ours != _NONE)
        first, other = self._keys[own, _FIRST], self._keys[others, _FIRST]
        differ = (first != other) & (first != _NONE) & (other != _NONE)
        return np.dstack([same, differ, self._repeats[others] < own])


def _keys(mention: Mention) -> tuple[object, ...]:
    """What mentions are compared by. An empty one matches nothing."""
    first = modifier = ""
    if len(mention.words) > 1:
        first, modifier = mention.words[0], mention.words[-2]
        if mention.words[-1] != mention.head:
            first = modifier = mention.words[-1]  # It is `England` that tells which `Bank of`.
    return mention.head, first, modifier, mention.words, mention.initials, mention.head[:_STEM]


def _further(mentions: Sequence[Mention]) -> Iterator[list[int]]:
    """For each mention, its candidates other than those just before it."""
    names: dict[str, int] = {}
    sharing: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_PER_WORD))
    for number, mention in enumerate(mentions):
        if mention.is_pronoun:
            others = list(range(number + 1, number + 1 + _OTHERS))
        else:
            keys = dict.fromkeys(
                filter(None, (" ".join(mention.words), mention.head, mention.initials, *mention.words))
            )
            others = list(dict.fromkeys(other for key in keys for other in reversed(sharing[key])))[:_OTHERS]
            for key in keys:
                sharing[key].append(number)
        row = list(dict.fromkeys([*others, *islice(reversed(names.values()), _NAMES)]))
        yield row + [_NONE] * (_OTHERS + _NAMES - len(row))
        if mention.kind is Kind.NAME:
            names.pop(mention.head, None)
            names[mention.head] = number


def _facts(passages: Sequence[Sequence[Mention]]) -> Iterator[tuple[int, ...]]:
    """For each mention: its kind, its determiner, and then counts, which tell how much the text is about it."""
    totals = Counter(word for own in passages for mention in own for word in mention.words)
    earlier: Counter[str] = Counter()
    for number, own in enumerate(passages):
        for place, mention in enumerate(own):
            repeats = max(totals[mention.head], totals[mention.words[0]]) - 1
            yield mention.kind, mention.determiner, number, place, len(mention.words), earlier[mention.head], repeats
            earlier.update(mention.words)


def _namesakes(mentions: Sequence[Mention]) -> tuple[Integers, Integers]:
    """For each mention, the first name that has its head, as `Clara Dunn` tells who `Dunn` is, and its next repeat."""
    firsts: dict[str, int] = {}
    lasts: dict[str, int] = {}
    namesakes, repeats = np.arange(len(mentions)), np.full(len(mentions), len(mentions))
    for number, mention in enumerate(mentions):
        if mention.head in lasts:
            repeats[lasts[mention.head]] = number
        lasts[mention.head] = number
        if mention.kind is Kind.NAME:
            for word in mention.words:
                firsts.setdefault(word, number)
            namesakes[number] = firsts[mention.head]
    return namesakes, repeats
