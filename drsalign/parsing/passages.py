"""Cutting a text into the passages that the network reads: sentences, short pairs of them, or parts of long ones."""

from collections.abc import Iterator

from drsalign.parsing.stand_ins import Passage, with_stand_ins
from drsalign.text.english import word_set
from drsalign.text.segmentation import Segmentation
from drsalign.text.sentences import said
from drsalign.text.values import DayOrder
from drsalign.text.words import Words, has_content

LONGEST_PASSAGE = 80
"""In words and punctuation marks, as are the lengths below."""
_LONGEST_PAIR = 24
"""The corpus has pairs of sentences up to about this long, so the network links those itself."""
_FAR_REACHING = word_set(
    "if unless when whenever or either every each all any everyone everybody everything anyone anybody whoever"
)
"""But it has next to none with these words, and the network would let their boxes take in the other sentence."""
_SHORTEST_FIRST_PART, _SHORTEST_LAST_PART = 20, 8
"""A cut nearer to either end would leave a part too short to mean anything."""

_PAUSES = {";": 160, ":": 100, "—": 100, "–": 60, ",": 60}
"""How many words of length are given up to cut at each mark, where a clause is likeliest to end."""
_SPACE = 20
"""Likewise, to cut at a space and not inside `well-known`."""


def passages(segmentation: Segmentation) -> list[Passage]:
    """Passages in order, each with at least one word that is not punctuation."""
    words = segmentation.words
    sentences = [said(words, sentence) for sentence in segmentation.sentence_words]
    if len(sentences) == 2 and len(words) <= _LONGEST_PAIR and len(segmentation.paragraph_words) == 1:
        first, second = sentences
        if first.stop == second.start and _FAR_REACHING.isdisjoint(map(str.lower, words.forms)):
            sentences = [range(first.start, second.stop)]
    parts = (part for sentence in sentences for part in _parts(words, sentence))
    order = DayOrder(segmentation.text)
    return [with_stand_ins(part, order) for part in parts if any(map(has_content, part.forms))]


def _parts(words: Words, sentence: range) -> Iterator[Words]:
    start = sentence.start
    while sentence.stop - start > LONGEST_PASSAGE:
        latest = min(start + LONGEST_PASSAGE, sentence.stop - _SHORTEST_LAST_PART)
        cut = max(range(start + _SHORTEST_FIRST_PART, latest), key=lambda at: _worth(words, at))
        yield words.part(start, cut)
        start = cut
    yield words.part(start, sentence.stop)


def _worth(words: Words, cut: int) -> int:
    """How good a place it is to cut, before the word at `cut`. Later is better."""
    worth = cut + _PAUSES.get(words.forms[cut - 1], 0)
    if words.spaced(cut):
        worth += _SPACE
    return worth
