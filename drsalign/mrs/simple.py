"""Text in SimpleMRS, cut into single MRSs and decoded."""

import re
from collections.abc import Iterator, Sequence

from delphin.codecs import simplemrs
from delphin.exceptions import PyDelphinSyntaxError
from delphin.mrs import MRS

from drsalign.errors import InputError

STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"'
_HEAD = rf"\[\s*(?:<[^<>\[]*>\s*)?(?:{STRING}\s*)?(?:L?TOP|INDEX|RELS):"
_LANDMARK = re.compile(rf"(?P<head>{_HEAD})|{STRING}|[\[\]]|^[^\s\[\]]", re.IGNORECASE | re.MULTILINE)
_BLANK = re.compile(rf"({STRING})|[^\S \n]")
"""A tab or a no-break space outside a string, which PyDelphin would take for part of a symbol."""


def starts(text: str) -> list[int]:
    """An MRS starts at its head, or on an unindented line outside all brackets. So a lost bracket spoils one."""
    found: list[int] = []
    depth = 0
    for mark in _LANDMARK.finditer(text):
        unindented = mark.start() == 0 or text[mark.start() - 1] == "\n"
        if mark["head"] or (depth <= 0 and mark[0] != "]" and (unindented or not found)):
            found.append(mark.start())
            depth = 0
        depth += {"[": 1, "]": -1}.get(mark[0][0], 0)
    if text[: found[0] if found else None].strip():
        found.insert(0, len(text) - len(text.lstrip()))
    return found


def pieces(text: str, offsets: Sequence[int]) -> Iterator[tuple[int, str]]:
    """The line and the text of each stretch from one offset to the next."""
    line = 1 + text.count("\n", 0, offsets[0]) if offsets else 1
    for start, end in zip(offsets, [*offsets[1:], len(text)], strict=False):
        yield line, text[start:end]
        line += text.count("\n", start, end)


def decode(text: str) -> MRS:
    # PyDelphin passes over an MRS that is cut short, and what trails one, unless another MRS follows.
    try:
        found = simplemrs.loads(_BLANK.sub(lambda mark: mark[1] or " ", text) + "\n[ ]")
    except PyDelphinSyntaxError as error:
        if error.text != "[ ]":
            raise
        found = []
    if len(found) != 2:
        raise InputError("this is not one whole MRS: it is cut short, or its brackets do not match.")
    return found[0]
