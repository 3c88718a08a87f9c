"""Where the sentences of a text start."""

from collections.abc import Iterator
from itertools import pairwise

from drsalign.text.english import ABBREVIATIONS, word_set
from drsalign.text.words import Words, has_content

STOPS = frozenset(".!?…。")
_CLOSERS = frozenset("\"')]»")
_OPENERS = frozenset("\"'([«")
_SURE_STARTS = word_set("A After An But He However I If In It She That The There These They This We When")
"""Words that are no names, so that their capital shows a new sentence even after an abbreviation."""
_LONGEST_UNLISTED_ABBREVIATION = 3
"""In letters. A stop after a longer word ends its sentence even if the writer then leaves out the capital."""


def split_sentences(words: Words) -> list[range]:
    """The words of each sentence. Every word is in one.

    >>> split_sentences(Words.of("Ask Gov. Brown. He knows."))
    [range(0, 5), range(5, 8)]
    """
    if not words:
        return []
    bounds = [0, *_later_starts(words), len(words)]
    return [range(start, stop) for start, stop in pairwise(bounds)]


def _later_starts(words: Words) -> Iterator[int]:
    stop = None
    for index, form in enumerate(words.forms):
        if form in STOPS:
            stop = index
        elif stop is not None:
            if form in _CLOSERS and not words.spaced(index):
                continue  # A closing quote or bracket belongs to the sentence that the stop ends.
            if stop > 0 and _starts_sentence(words, stop, index):
                yield index
            stop = None


def _starts_sentence(words: Words, stop: int, index: int) -> bool:
    """Whether the word at `index` starts a sentence, given the mark at `stop` before it."""
    before, form = words.forms[stop - 1], words.forms[index]
    is_full_stop = words.forms[stop] == "."
    is_initial = len(before) == 1 and before.isalpha()
    if is_full_stop and (before.lower() in ABBREVIATIONS or is_initial or not words.spaced(index)):
        # In `J. A. Smith`, the A is another initial.
        return form in _SURE_STARTS and words.forms[index + 1 : index + 2] != ["."]
    if form[0].islower():
        is_whole_word = before.isalpha() and len(before) > _LONGEST_UNLISTED_ABBREVIATION
        return is_full_stop and stop == index - 1 and is_whole_word
    return has_content(form) or form in _OPENERS
