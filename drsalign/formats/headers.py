"""The `%%%` lines before a DRS, which hold its id and its text."""

import json
import re
from collections.abc import Iterable

from drsalign.drs import Document, Span
from drsalign.errors import InputError
from drsalign.formats.files import StrPath

EMPTY = "%%% empty"
TEXT = "%%% text: "
ID = re.compile(r"\bp\d\d/d\d{4}\b")


class SpelledText(str):
    """A text that its file does not state, as far as the alignments spell it out."""


def header(document: Document) -> list[str]:
    """The lines for a document's id and text, where it has them."""
    lines = [" ".join(["%%%", *document.id.split()])] if document.id else []
    if document.text:
        # Tools that split at every Unicode line break must not find one inside the comment.
        escaped = len(f"{document.text}.".splitlines()) > 1
        lines.append(TEXT + json.dumps(document.text, ensure_ascii=escaped))
    return lines


def text_of_header(line: str, source: StrPath, number: int) -> str:
    try:
        return str(json.loads(line.removeprefix(TEXT))).encode().decode()
    except ValueError:
        raise InputError.at(source, number, f"what follows `{TEXT}` must be one JSON string.") from None


def text_from(alignments: Iterable[tuple[str, Span]]) -> SpelledText:
    """As much of a text as its aligned words show, each at its offsets, with spaces for the rest."""
    characters: list[str] = []
    for words, (start, end) in alignments:
        if start < end:
            characters += " " * (end - len(characters))
            characters[start:end] = words.replace("~", " ").ljust(end - start)[: end - start]
    return SpelledText("".join(characters))
