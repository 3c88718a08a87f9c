"""Where the paragraphs of a text start. A heading, a list item and the row of a table are each one."""

from collections.abc import Iterator
from itertools import accumulate, groupby

import regex

from drsalign.text.words import has_content
from drsalign.text.wrapping import dangles, runs_on

MARKER = regex.compile(r"(?:[-–—*+•◦▪‣·●]|\#{1,6}|\(?(?:\d{1,3}(?:\.\d{1,2})*|[a-z]|[ivx]{2,4})[.)])(?!\S)")
"""What starts a list item or a Markdown heading."""
_ALONE = regex.compile(r"\#{1,6}\s|\|.*\|$")
"""A Markdown heading or table row, which no sentence runs into or out of."""
_MARGIN = regex.compile(r"^>[>\s\x1f]*")
"""What mail and Markdown put before every line of a quotation."""
_FILLED_ITEM = 60
"""The characters from which a list item may have been wrapped, though the next line is not indented."""


def paragraph_starts(text: str) -> Iterator[int]:
    """The offset of each paragraph's first line.

    >>> list(paragraph_starts("Career\\n\\nAnn left because\\nOmar did:\\n- one thing\\n- another"))
    [0, 8, 35, 47]
    """
    lines = text.splitlines(keepends=True)
    placed = zip(accumulate(map(len, lines), initial=0), lines, strict=False)
    # A rule, or the line under a heading, parts paragraphs as a blank line does.
    for filled, block in groupby(placed, key=lambda item: has_content(item[1])):
        if filled:
            offsets, own = zip(*block, strict=True)
            yield from (offsets[index] for index in _first_lines(own))


def _first_lines(block: tuple[str, ...]) -> Iterator[int]:
    """Which of some lines, none of them blank, start a paragraph."""
    lines = [_MARGIN.sub("", line.strip()) for line in block]
    marked = [MARKER.match(line) is not None for line in lines]
    # One dash or number at the start of a line may have been wrapped there.
    is_list = marked.count(True) > 1
    yield 0
    for at in range(len(lines) - 1):
        line, following = lines[at], lines[at + 1]
        if _ALONE.match(line) or _ALONE.match(following):
            yield at + 1
        elif marked[at + 1]:
            if is_list or line.endswith((":", ".")) or not runs_on(lines, at):
                yield at + 1
        elif marked[at] and block[at + 1][0].isspace():
            continue  # An item's further lines are indented under it.
        elif not runs_on(lines, at) or (marked[at] and _is_last_item(line, following)):
            yield at + 1


def _is_last_item(line: str, following: str) -> bool:
    return len(line) < _FILLED_ITEM and following[0].isupper() and not dangles(line)
