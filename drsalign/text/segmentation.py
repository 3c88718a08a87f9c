"""A text with its words and sentences, so that it is split once however many steps read it."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import pairwise
from weakref import WeakValueDictionary

from drsalign.spans import Span
from drsalign.text.paragraphs import paragraph_starts
from drsalign.text.sentences import split_sentences
from drsalign.text.words import Words

_IN_USE: "WeakValueDictionary[str, Segmentation]" = WeakValueDictionary()


class Segmentation:
    """Nothing is split until it is asked for: scoring and converting never pay for it.

    >>> segmentation = Segmentation("Did Ann bribe Gov. Brown? No.")
    >>> segmentation.sentences
    (Span(start=0, end=25), Span(start=26, end=29))
    >>> segmentation.is_asked(8), segmentation.is_asked(26)
    (True, False)
    """

    def __init__(self, text: str) -> None:
        self.text = text

    @staticmethod
    def of(text: str) -> "Segmentation":
        """The one that is in use for this text, if any, so that a changed copy of a document splits nothing again."""
        return _IN_USE.setdefault(text, Segmentation(text))

    @cached_property
    def words(self) -> Words:
        return Words.of(self.text)

    @cached_property
    def paragraph_words(self) -> list[range]:
        """The indices in `words` of each paragraph, heading and list item."""
        later = list(paragraph_starts(self.text))[1:]
        firsts = [bisect_left(self.words.spans, (offset,)) for offset in later]
        bounds = [0, *firsts, len(self.words)]
        return [range(start, stop) for start, stop in pairwise(bounds) if start < stop]

    @cached_property
    def sentence_words(self) -> list[range]:
        """The indices in `words` of each sentence."""
        return split_sentences(self.words, self.paragraph_words)

    @cached_property
    def sentences(self) -> tuple[Span, ...]:
        """Each runs from its first word to its last mark."""
        spans = self.words.spans
        return tuple(Span(spans[own[0]].start, spans[own[-1]].end) for own in self.sentence_words)

    def sentence_at(self, offset: int) -> int:
        """The number of the sentence in which a character stands, or which it follows."""
        return max(bisect_right(self._sentence_starts, offset) - 1, 0)

    def is_asked(self, offset: int) -> bool:
        """Whether a question mark follows a character in its sentence, as it does `rain` in `"Did it rain?" I said`."""
        return offset < self.question_ends.get(self.sentence_at(offset), 0)

    @cached_property
    def question_ends(self) -> dict[int, int]:
        """For each sentence that has a question mark, the offset of the last."""
        marks = zip(self.words.forms, self.words.spans, strict=True)
        return {self.sentence_at(span.start): span.start for form, span in marks if form == "?"}

    @cached_property
    def _sentence_starts(self) -> list[int]:
        return [sentence.start for sentence in self.sentences]
