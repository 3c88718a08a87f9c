"""Taking a stream of texts a chunk at a time, and refusing those that no parser can read."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from drsalign.errors import InputError
from drsalign.text.pauses import with_pauses

LONGEST_TEXT = 1_000_000
"""The most characters of one text that a parser takes."""

_CHUNK_TEXTS, _CHUNK_CHARACTERS = 256, 50_000
_SURROGATE = re.compile("[\ud800-\udfff]")


def in_chunks(texts: Iterable[str], live: bool = False) -> Iterator[list[str]]:
    """Enough texts at a time to fill batches of like length, and few enough to keep memory flat.

    With `live`, a chunk also ends wherever the texts pause, as they do when they are typed.
    """
    if isinstance(texts, str):
        raise InputError("`parse` takes several texts. Put a single one in a list.")
    numbered = enumerate(texts, 1)
    for is_pause, burst in groupby(with_pauses(numbered) if live else numbered, lambda item: item is None):
        if not is_pause:
            yield from _chunks(filter(None, burst))


def _chunks(numbered: Iterable[tuple[int, str]]) -> Iterator[list[str]]:
    chunk: list[str] = []
    size = 0
    for number, text in numbered:
        if not isinstance(text, str):
            raise InputError(f"Text {number} is of type {type(text).__name__}, not a string.")
        if len(text) > LONGEST_TEXT:
            raise InputError(
                f"Text {number} has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}. Split it."
            )
        if _SURROGATE.search(text):
            raise InputError(f"Text {number} holds bytes that are not UTF-8.")
        chunk.append(text)
        size += len(text)
        if len(chunk) == _CHUNK_TEXTS or size >= _CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
