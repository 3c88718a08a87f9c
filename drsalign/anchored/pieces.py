"""Cutting a text into pieces that the network handles well: sentences, or parts of very long ones."""

from collections.abc import Iterator
from itertools import pairwise

from drsalign.anchored.words import Words, has_content

LONGEST_PIECE = 80
"""In words and punctuation marks."""
_LONGEST_PAIR = 24
"""The corpus has pairs of sentences up to about this long, so the network links those itself."""

_STOPS, _CLOSERS = frozenset(".!?…。"), frozenset("\"')]»")
_ABBREVIATIONS = frozenset(
    "adm apr aug ave blvd capt cmdr co col corp dec dept dr etc feb fig ft gen gov inc jan jr lt ltd maj messrs mr mrs "
    "ms mt nov oct pp prof rep rev sen sep sept sgt sr st vol vs".split()
)
_OPENERS = frozenset("A After An But He However I If In It She That The There These They This We When".split())
_PAUSES = {";": 40, ":": 25, "—": 25, "–": 15, ",": 15}
"""What each mark is worth as a place to cut, in words of length given up."""


def pieces(words: Words) -> list[Words]:
    """Pieces in order, each with at least one word that is not punctuation."""
    bounds = [0, *_sentence_starts(words), len(words)]
    if len(bounds) == 3 and len(words) <= _LONGEST_PAIR:
        del bounds[1]
    parts = (words.part(*part) for start, stop in pairwise(bounds) for part in _parts(words, start, stop))
    return [part for part in parts if any(map(has_content, part.forms))]


def _sentence_starts(words: Words) -> Iterator[int]:
    forms, stop = words.forms, None
    for index, form in enumerate(forms):
        if form in _STOPS:
            stop = index
        elif stop is not None and (form not in _CLOSERS or words.spaced(index)):
            if stop and _starts_sentence(words, stop, index):
                yield index
            stop = None


def _starts_sentence(words: Words, stop: int, index: int) -> bool:
    before, form = words.forms[stop - 1], words.forms[index]
    shortened = before.lower() in _ABBREVIATIONS or (len(before) == 1 and before.isalpha())
    if words.forms[stop] == "." and (shortened or not words.spaced(index)):
        return form in _OPENERS and words.forms[index + 1 : index + 2] != ["."]
    if form[0].islower():
        return words.forms[stop] == "." and stop == index - 1 and before.isalpha() and len(before) > 3
    return has_content(form) or form in "\"'([«"


def _parts(words: Words, start: int, stop: int) -> Iterator[tuple[int, int]]:
    while stop - start > LONGEST_PIECE:
        places = range(start + LONGEST_PIECE // 4, min(start + LONGEST_PIECE, stop - 8))
        cut = max(places, key=lambda at: at / 4 + _PAUSES.get(words.forms[at - 1], 0) + 5 * words.spaced(at))
        yield start, cut
        start = cut
    yield start, stop
