"""Whether a matched clause points at the right word and, if not, what kind of error that is."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property

from drsalign.drs import Document, Span
from drsalign.scoring.preparation import Entry

# The measures are defined on runs of letters and on words between spaces, so that they do not change with the
# parser's word splitter.
_WORD = re.compile(r"\w+")
_CHUNK = re.compile(r"\S+")


class ErrorKind(StrEnum):
    """An error has the first of these kinds that fits it."""

    UNALIGNED = "unaligned"
    NOT_IN_INPUT = "not_in_input"
    """The system spelled out a word that the text lacks, or pointed past its end."""
    WRONG_OCCURRENCE = "wrong_occurrence"
    MULTI_WORD = "multi_word"
    """The gold token or the chosen word is in a multi-word token or concept, such as `all~right` or `chop_down`."""
    OFF_BY_ONE = "off_by_one"
    OTHER = "other"


def lies_on(predicted: Sequence[Span], gold: Sequence[Span], text: str) -> bool:
    """Whether the first predicted span is on a gold token. If it holds several words, each of them must be.

    >>> [lies_on([span], [Span(7, 16)], "Ada is all right") for span in (Span(11, 16), Span(4, 6), Span(0, 16))]
    [True, False, False]
    """
    if not predicted:
        return False
    start, end = predicted[0]
    touched = False
    for first, last in gold:
        if first <= start and end <= last:
            return True
        touched = touched or (start < last and first < end)
    return touched and all(
        any(Span(*word.span()).overlaps(span) for span in gold) for word in _CHUNK.finditer(text, start, end)
    )


def passes_authors_test(ours: Entry, theirs: Entry, system_text: str, gold_text: str) -> bool:
    """The test in the code of Obereder and Recski (2024), which compares first words and ignores case and position.

    Any part of a multi-word token passes for it, and an unaligned gold clause must be left unaligned.
    """
    predicted, wanted = token(ours, system_text).lower(), token(theirs, gold_text).lower()
    return predicted == wanted or ("~" in wanted and bool(predicted) and predicted in wanted)


def token(entry: Entry, text: str) -> str:
    """A clause's first aligned token as its file spelled it or else as the text does, with `~` for spaces."""
    if not entry.spans:
        return ""
    clause = entry.clause
    if clause.tokens and clause.spans[0] == entry.spans[0]:
        return clause.tokens[0]
    return "~".join(text[slice(*entry.spans[0])].split())


class ErrorSorter:
    """Tells the kinds of the alignment errors made against one gold document."""

    def __init__(self, gold: Document) -> None:
        self._gold, self._text = gold, gold.text

    def kind(self, ours: Entry, theirs: Entry) -> ErrorKind:
        if not ours.spans:
            return ErrorKind.UNALIGNED
        chosen, text = ours.spans[0], self._text
        word = token(ours, text).lower()
        under = text[slice(*chosen)].lower().split()
        if word.split("~") != under and not (word and self._occurs(word)):
            return ErrorKind.NOT_IN_INPUT
        wanted = [text[start:end].lower().split() for start, end in theirs.spans]
        if any(word in words or word == "~".join(words) for words in wanted):
            return ErrorKind.WRONG_OCCURRENCE
        if self._in_expression(chosen) or any(map(self._in_expression, theirs.spans)):
            return ErrorKind.MULTI_WORD
        if any(not _WORD.search(text, min(chosen.end, end), max(chosen.start, start)) for start, end in theirs.spans):
            return ErrorKind.OFF_BY_ONE
        return ErrorKind.OTHER

    @cached_property
    def _words(self) -> str:
        return _spaced_words(self._text.lower())

    @cached_property
    def _expressions(self) -> tuple[set[int], set[str]]:
        """The offsets that multi-word tokens and concepts are aligned to, and the words of those concepts."""
        offsets: set[int] = set()
        words: set[str] = set()
        for clause in self._gold.clauses:
            if compound := clause.sense is not None and "_" in clause.predicate:
                words.update(clause.predicate.split("_"))
            for start, end in clause.spans:
                if compound or len(self._text[start:end].split()) > 1:
                    offsets.update(range(start, end))
        return offsets, words

    def _occurs(self, word: str) -> bool:
        return _spaced_words(word) in self._words or ("'" in word and word in self._text.lower())

    def _in_expression(self, span: Span) -> bool:
        offsets, words = self._expressions
        return span.start in offsets or self._text[slice(*span)].lower() in words


def _spaced_words(text: str) -> str:
    """The words of a text with a space on both sides of each, so that a search finds only whole ones."""
    return " ".join(["", *_WORD.findall(text), ""])
