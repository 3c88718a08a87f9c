"""Taking a stream of texts a chunk at a time, and refusing those that no parser can read."""

import re
from collections.abc import Iterable, Iterator

from drsalign.errors import InputError

LONGEST_TEXT = 1_000_000
"""The most characters of one text that a parser takes."""

_CHUNK_TEXTS, _CHUNK_CHARACTERS = 256, 50_000
_SURROGATE = re.compile("[\ud800-\udfff]")


def in_chunks(texts: Iterable[str]) -> Iterator[list[str]]:
    """Enough texts at a time to fill batches of like length, and few enough to keep memory flat."""
    if isinstance(texts, str):
        raise InputError("`parse` takes several texts. Put a single one in a list.")
    chunk: list[str] = []
    size = 0
    for number, text in enumerate(texts, 1):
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
