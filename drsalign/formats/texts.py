"""Giving the DRSs of a file, in any format, their texts from a file of one text a line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from drsalign.drs import Document
from drsalign.drs.document import MAX_TEXT_LENGTH
from drsalign.errors import InputError
from drsalign.formats.files import STANDARD_STREAM, StrPath, file_name, read_lines
from drsalign.formats.headers import SpelledText

_MISPLACED = 1 / 4
"""The share of misplaced words that shows another text. Annotators may respell the odd word."""
_MISSING = 1 / 2
"""The share of missing words that shows another text, and not a corrected one."""
_WORD = re.compile(r"\w+")
_QUOTED = 70
"""Enough characters of a text to know it by, in a message."""


def raw_beside(path: StrPath) -> str:
    """Where the Parallel Meaning Bank keeps the texts of a file."""
    return f"{path}.raw"


def with_texts(
    documents: Iterable[Document], path: StrPath, raw: StrPath | None = None, check_alignments: bool = True
) -> Iterator[Document]:
    """The documents of `path`, with the lines of `raw` as their texts. By default that is `PATH.raw`, if it exists.

    A line that contradicts its document's own text is an error, as is one that contradicts the alignments if
    those are checked.
    """
    chosen = raw is not None
    if raw is None and (path == STANDARD_STREAM or not Path(raw_beside(path)).is_file()):
        yield from documents
        return
    raw = raw or raw_beside(path)
    name = file_name(path)
    for number, (document, line) in enumerate(_in_step(documents, name, raw), 1):
        if (text := _text(document, line, chosen, check_alignments)) is None:
            message = (
                f"the two texts differ: this DRS is for {document.text[:_QUOTED]!r}, but line {number} of "
                f"{file_name(raw)} is {line[:_QUOTED]!r}. They pair by position. Correct or remove that file."
            )
            raise InputError.at(name, document.line or 1, message)
        yield replace(document, text=text)


def _in_step(documents: Iterable[Document], name: str, raw: StrPath) -> Iterator[tuple[Document, str]]:
    """Each document with its line. Blank lines may follow the last."""
    documents, lines = iter(documents), read_lines(raw, MAX_TEXT_LENGTH)
    paired = 0
    for document in documents:
        if (line := next(lines, None)) is None:
            total = paired + 1 + sum(1 for _ in documents)
            raise InputError(f"{name} has {total} DRSs, but {raw} has {paired} texts. They pair by position.")
        paired += 1
        yield document, line
    if surplus := max((number for number, line in enumerate(lines, 1) if line.strip()), default=0):
        raise InputError(f"{name} has {paired} DRSs, but {raw} has {paired + surplus} texts. They pair by position.")


def _text(document: Document, line: str, chosen: bool, check_alignments: bool) -> str | None:
    """The text that a document has once it is paired with `line`. None if the two contradict each other.

    Only a file that was `chosen`, and not merely found, may complete or correct a text that the document states.
    """
    own = document.text
    if not own.strip() or line == own:
        return line
    aligned = check_alignments and any(clause.spans for clause in document.clauses)
    spelled = isinstance(own, SpelledText)
    if spelled and (not aligned or _has_aligned_words(document, line)):
        return line
    if "".join(own.split()) == "".join(line.split()):
        # Only the spacing differs, as after tokenising, and the offsets count in the document's own text.
        return own if aligned else line
    if spelled or not chosen:
        return None
    fits = _completes(own, line) if aligned else _has_most_words(own, line)
    return line if fits else None


def _has_aligned_words(document: Document, line: str) -> bool:
    """Whether the aligned words stand at their offsets in `line`. The PMB's tokens leave out some punctuation."""
    own = document.text
    spans = {span for clause in document.clauses for span in clause.spans}
    differing = [(own[start:end], line[start:end]) for start, end in spans if own[start:end] != line[start:end]]
    misplaced = [token for token, words in differing if not _letters(words).startswith(_letters(token))]
    return not misplaced or len(misplaced) < _MISPLACED * len(spans)


def _letters(text: str) -> str:
    return "".join(_WORD.findall(text.casefold()))


def _completes(own: str, line: str) -> bool:
    """Whether `line` only fills the gaps of a text that was once spelled out from alignments."""
    return all(line.startswith(word[0], word.start()) for word in _WORD.finditer(own))


def _has_most_words(own: str, line: str) -> bool:
    words = set(_WORD.findall(own.casefold()))
    missing = words - set(_WORD.findall(line.casefold()))
    return len(missing) < _MISSING * len(words)
