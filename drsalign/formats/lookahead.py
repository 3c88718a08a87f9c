"""Looking at the start of a stream of lines without using it up."""

from collections.abc import Iterable, Iterator
from itertools import chain

from drsalign.drs.document import MAX_TEXT_LENGTH

MAX_LINES = 2_000
MAX_CHARACTERS = 2 * MAX_TEXT_LENGTH


class Lookahead:
    """Lines that can be peeked at many times, and then iterated over once."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._rest = iter(lines)
        self._seen: list[str] = []

    def __iter__(self) -> Iterator[str]:
        return chain(self._seen, self._rest)

    def peek(self) -> Iterator[str]:
        """The first lines, up to the limits above. None is read before it is asked for."""
        characters = 0
        for index in range(MAX_LINES):
            if index == len(self._seen):
                if (line := next(self._rest, None)) is None:
                    return
                self._seen.append(line)
            yield self._seen[index][:MAX_CHARACTERS]
            characters += len(self._seen[index])
            if characters > MAX_CHARACTERS:
                return
