"""Where the sentences of a text start."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from drsalign.text.abbreviations import BEFORE_NUMBERS, LEADING, OTHERS, SURE_STARTS
from drsalign.text.english import PREPOSITIONS
from drsalign.text.paragraphs import MARKER
from drsalign.text.words import Words, has_content

STOPS = frozenset(".!?…。")
_CLOSERS = frozenset("\"')]»*_")
_NEVER_FIRST = frozenset(",;:)]»/=%")
_LATIN_LEADS = (["e", ".", "g"], ["i", ".", "e"])
_LONGEST_UNLISTED_ABBREVIATION = 3
"""In letters. A stop after a longer word ends its sentence even if the writer then leaves out the capital."""
_LONGEST_MARKER, _LONGEST_NOTE = 3, 5
"""In words and marks: `(a)`, and `[better source needed]`."""


def split_sentences(words: Words, paragraphs: Iterable[range]) -> list[range]:
    """The words of each sentence. Every word is in one, and none crosses from one paragraph into the next.

    >>> split_sentences(Words.of("Ask Gov. Brown. He knows."), [range(8)])
    [range(0, 5), range(5, 8)]
    """
    sentences = []
    for paragraph in paragraphs:
        bounds = [paragraph.start, *_later_starts(words, paragraph), paragraph.stop]
        sentences += [range(start, stop) for start, stop in pairwise(bounds)]
    return sentences


def said(words: Words, sentence: range) -> range:
    """A sentence without the bullet or number before it, and without the marks of footnotes after its stop.

    >>> said(Words.of("2) Ann left.[7]"), range(8))
    range(2, 5)
    """
    start, stop = _past_marker(words, sentence.start, sentence.stop), sentence.stop
    if words.forms[stop - 1] == "]":
        ends = (index + 1 for index in range(start, stop) if words.forms[index] in STOPS)
        last = _past_closers(words, max(ends, default=stop), stop)
        if _past_notes(words, last, stop) == stop:
            stop = last
    return range(start, stop)


def _later_starts(words: Words, paragraph: range) -> Iterator[int]:
    forms, end = words.forms, paragraph.stop
    # Stops before this place are passed over: they are in a list's number, or in a footnote's mark.
    passed = _past_marker(words, paragraph.start, end) + 1
    for stop in [index for index in paragraph[:-1] if forms[index] in STOPS and forms[index + 1] not in STOPS]:
        if stop < passed:
            continue
        index = _past_notes(words, _past_closers(words, stop + 1, end), end)
        passed = index
        if index < end and forms[index] not in STOPS and _starts_sentence(words, stop, index):
            yield index
            passed = _past_marker(words, index, end) + 1


def _past_marker(words: Words, start: int, end: int) -> int:
    """Where the words start that follow a list's bullet or number at `start`, if there is one and any follow."""
    if len(words.forms[start]) > 1 and words.forms[start].istitle():
        return start  # Most sentences, quickly.
    for index in range(start + 1, min(start + _LONGEST_MARKER + 1, end)):
        if words.spaced(index):
            return index if MARKER.fullmatch("".join(words.forms[start:index])) else start
    return start


def _past_closers(words: Words, index: int, end: int) -> int:
    """A closing quote or bracket belongs to the sentence that the stop before it ends."""
    while index < end and words.forms[index] in _CLOSERS and not words.spaced(index):
        index += 1
    return index


def _past_notes(words: Words, index: int, end: int) -> int:
    """So does the mark of a footnote, such as `[7]` or `[citation needed]`."""
    while index < end and words.forms[index] == "[":
        note = words.forms[index : min(index + _LONGEST_NOTE, end)]
        if "]" not in note or not (note[1][0].isdigit() or not words.spaced(index) or "needed" in note):
            break
        index += note.index("]") + 1
    return index


def _starts_sentence(words: Words, stop: int, index: int) -> bool:
    """Whether the word at `index` starts a sentence, given the mark at `stop` before it."""
    before, form = words.forms[stop - 1], words.forms[index]
    if form in _NEVER_FIRST:
        return False
    if words.forms[stop] == ".":
        if before.lower() in LEADING or words.forms[max(stop - 3, 0) : stop] in _LATIN_LEADS:
            return False
        if _is_abbreviation(before, form) or not words.spaced(index):
            return _surely_starts(words, index)
    if form[0].islower():
        is_whole_word = before.isalpha() and len(before) > _LONGEST_UNLISTED_ABBREVIATION
        is_bare_stop = words.forms[stop] != "…" and stop == index - 1 and words.spaced(index)
        return is_bare_stop and (is_whole_word or form == "i") and form not in PREPOSITIONS
    if words.forms[stop - 1] == "." or words.forms[stop] == "…":
        return words.spaced(index) and form[0].isupper()  # An ellipsis is as often a pause.
    return has_content(form) or words.spaced(index)


def _is_abbreviation(form: str, following: str) -> bool:
    if len(form) == 1:
        return form.isalpha()
    return form.lower() in OTHERS or (form.lower() in BEFORE_NUMBERS and following[0].isdigit())


def _surely_starts(words: Words, index: int) -> bool:
    if words.forms[index] == '"' and words.spaced(index) and index + 1 < len(words):
        index += 1
    # In `J. A. Smith`, the A is another initial.
    return words.forms[index] in SURE_STARTS and words.forms[index + 1 : index + 2] != ["."]
