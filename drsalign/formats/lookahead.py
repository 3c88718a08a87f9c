"""Looking at the start of a stream of lines without using it up."""

from collections.abc import Iterable, Iterator
from itertools import islice, tee

from drsalign.drs.document import MAX_TEXT_LENGTH

MAX_LINES = 2_000
MAX_CHARACTERS = 2 * MAX_TEXT_LENGTH
"""Far enough to get past failed parses or the longest text, and near enough to keep memory flat."""


class Lookahead:
    """Lines that can be peeked at many times, and then iterated over once."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)

    def __iter__(self) -> Iterator[str]:
        return self._lines

    def peek(self) -> Iterator[str]:
        """The first lines, up to the limits above. None is read before it is asked for."""
        self._lines, ahead = tee(self._lines)
        characters = 0
        for line in islice(ahead, MAX_LINES):
            yield line[:MAX_CHARACTERS]
            characters += len(line)
            if characters > MAX_CHARACTERS:
                return
