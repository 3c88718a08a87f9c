"""The `%%%` lines before a DRS, which hold its id and its text."""

import json
import re
from collections.abc import Iterable

from drsalign.drs import Document, Span
from drsalign.errors import InputError
from drsalign.formats.files import StrPath

EMPTY = "%%% empty"
TEXT = "%%% text: "
_OWN_ID = "%%% id: "
ID = re.compile(r"\bp\d\d/d\d{4}\b")
"""An id of the Parallel Meaning Bank, which its files give with no label."""


class SpelledText(str):
    """A text that its file does not state, as far as the alignments spell it out."""


def header(document: Document) -> list[str]:
    """The lines for a document's id and text, where it has them."""
    lines = []
    if document.id:
        lines.append(f"%%% {document.id}" if ID.fullmatch(document.id) else _OWN_ID + _quoted(document.id))
    if document.text:
        lines.append(TEXT + _quoted(document.text))
    return lines


def text_of_header(line: str, source: StrPath, number: int) -> str:
    return _unquoted(TEXT, line, source, number)


def id_of_header(line: str, source: StrPath, number: int) -> str | None:
    """The id that a `%%%` line gives, if any."""
    if line.startswith(_OWN_ID + '"'):
        return _unquoted(_OWN_ID, line, source, number)
    found = ID.search(line)
    return found[0] if found else None


def _quoted(value: str) -> str:
    # Tools that split at every Unicode line break must not find one inside the comment.
    has_breaks = len(f"{value}.".splitlines()) > 1
    return json.dumps(value, ensure_ascii=has_breaks)


def _unquoted(label: str, line: str, source: StrPath, number: int) -> str:
    try:
        return str(json.loads(line.removeprefix(label))).encode().decode()
    except ValueError:
        raise InputError.at(source, number, f"what follows `{label}` must be one JSON string.") from None


def text_from(alignments: Iterable[tuple[str, Span]]) -> SpelledText:
    """As much of a text as its aligned words show, each at its offsets, with spaces for the rest."""
    characters: list[str] = []
    for words, (start, end) in alignments:
        if start < end:
            characters += " " * (end - len(characters))
            characters[start:end] = words.replace("~", " ").ljust(end - start)[: end - start]
    return SpelledText("".join(characters))
