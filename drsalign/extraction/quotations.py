"""The stretches of a text that stand in quotation marks. They may run over sentences and paragraphs."""

import re
from collections.abc import Iterator

from drsalign.drs import Span

_MARKS = re.compile(
    r"""
      (?P<opening> [“„«] | `` | (?<! [^\s(\[:—–] ) " (?= \S ) )
    | (?P<closing> [”»"] | '' )
    # A single mark is mostly an apostrophe, so only a pair on one line counts, and `s'` closes none.
    | (?P<single> (?<! [^\s(\[:—–] ) [‘'] (?= [^\W\d] ) (?: [^‘'"“”\n] | (?<= \w ) ' )+? (?<! s ) ['’] (?! \w ) )
    | (?P<paragraph> \n [^\S\n]* \n \s* )
    """,
    re.VERBOSE,
)


def quotations(text: str) -> Iterator[Span]:
    """The outermost quotations with their marks, in order. One that is never closed ends with its paragraph.

    >>> list(quotations('"Go. Now," she said. The dogs\\' 5" tails wagged.'))
    [Span(start=0, end=10)]
    """
    start = None
    for mark in _MARKS.finditer(text):
        kind = mark.lastgroup
        if start is None:
            if kind == "single":
                yield Span(*mark.span())
            elif kind == "opening" or _stands_alone(mark):
                start = mark.start()
        elif kind == "closing":
            yield Span(start, mark.end())
            start = None
        elif kind == "paragraph" and not text.startswith(('"', "“", "«"), mark.end()):
            # A speech of several paragraphs opens each of them, and closes only the last.
            yield Span(start, mark.start())
            start = None
    if start is not None:
        yield Span(start, len(text))


def _stands_alone(mark: re.Match[str]) -> bool:
    """Whether a straight mark has a space on each side, as in text that was split into tokens."""
    return mark[0] == '"' and not mark.string[max(mark.start() - 1, 0) : mark.start()].strip()
