"""The clause format of the Parallel Meaning Bank: one clause a line, alignments in trailing comments."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from drsalign.drs import Argument, Clause, Constant, Document, Span
from drsalign.drs.document import DEFAULT_RELEASE, MAX_TEXT_LENGTH
from drsalign.drs.errors import InputError
from drsalign.formats.files import StrPath, read_lines

EMPTY = "%%% empty"
TEXT = "%%% text: "

_COMMENT = re.compile(r"(?:^|\s)%")
_ALIGNMENT = re.compile(r"(?<!\S)(\S+)\s+\[(\d{1,18})\.\.\.(\d{1,18})\]")
_SENSE = re.compile(r'"[nvar]\.\d\d"')
_CONSTANT = re.compile(r'"[^"]+"')
_ID = re.compile(r"\bp\d\d/d\d{4}\b")

Alignment = tuple[str, Span]


def read_clauses(path: StrPath, release: str = DEFAULT_RELEASE, raw: StrPath | None = None) -> Iterator[Document]:
    """The documents of a clause file, lazily. Ill-formed clauses are kept as written, for checking to name.

    The texts are the lines of `raw` or, by default, of `PATH.raw` if that exists.
    """
    documents = parse_clauses(read_lines(path), release, path)
    if raw is None and Path(f"{path}.raw").is_file():
        raw = f"{path}.raw"
    return documents if raw is None else with_texts(documents, path, raw)


def parse_clauses(
    lines: Iterable[str], release: str = DEFAULT_RELEASE, source: StrPath = "<clauses>"
) -> Iterator[Document]:
    """The documents in the lines of a clause file. `source` names the file in errors.

    >>> [document] = parse_clauses(["b1 REF x1 % Tom [0...3]", 'b1 male "n.02" x1 % Tom [0...3]'])
    >>> document.clauses[1].concept, document.words(document.clauses[1])
    ('male.n.02', ['Tom'])
    """
    for filled, block in groupby(enumerate(map(str.strip, lines), 1), key=lambda item: bool(item[1])):
        if filled and (document := _document(list(block), release, source)):
            yield document


def with_texts(documents: Iterable[Document], path: StrPath, raw: StrPath) -> Iterator[Document]:
    """Give the documents of the file `path` their texts, which are the lines of the file `raw`."""
    documents, texts = iter(documents), read_lines(raw, MAX_TEXT_LENGTH)
    paired = 0
    for document in documents:
        if (text := next(texts, None)) is None:
            total = paired + 1 + sum(1 for _ in documents)
            raise InputError(f"{path} has {total} DRSs, but {raw} has {paired} texts. They pair by position.")
        paired += 1
        yield replace(document, text=text)
    if surplus := max((number for number, text in enumerate(texts, 1) if text.strip()), default=0):
        raise InputError(f"{path} has {paired} DRSs, but {raw} has {paired + surplus} texts. They pair by position.")


def format_clauses(document: Document) -> str:
    """A document as the official Counter reads it, with the blank line that ends it. The text goes in a comment."""
    if not document.clauses:
        return f"{EMPTY}\n\n"
    lines = [f"%%% {document.id}"] if document.id else []
    if document.text:
        # Tools that split at every Unicode line break must not find one inside the comment.
        escaped = len(f"{document.text}.".splitlines()) > 1
        lines.append(TEXT + json.dumps(document.text, ensure_ascii=escaped))
    bodies = [str(clause) for clause in document.clauses]
    width = min(max(map(len, bodies)), 40)
    for body, clause in zip(bodies, document.clauses, strict=True):
        tokens = clause.tokens or ["~".join(words.split()) or "~" for words in document.words(clause)]
        items = "".join(f" {token} [{start}...{end}]" for token, (start, end) in zip(tokens, clause.spans, strict=True))
        lines.append(f"{body:<{width}} %{items}")
    return "\n".join(lines) + "\n\n"


def _document(block: list[tuple[int, str]], release: str, source: StrPath) -> Document | None:
    clauses = []
    seen: dict[str, list[Alignment]] = {}
    text = name = None
    for number, line in block:
        if line.startswith(TEXT + '"'):
            text = _text(line, source, number)
        elif line.startswith("%%%"):
            if name is None and (found := _ID.search(line)):
                name = found[0]
        else:
            body, *rest = _COMMENT.split(line, maxsplit=1)
            comment = "".join(rest)
            if comment not in seen:
                seen[comment] = _alignments(comment, source, number)
            if fields := body.split():
                clauses.append(_clause(fields, seen[comment], number))
    if not clauses and all(line != EMPTY for _, line in block):
        return None
    if text is None:
        text = _text_from(alignment for alignments in seen.values() for alignment in alignments)
    return Document(text, tuple(clauses), release, name, line=block[0][0])


def _text(line: str, source: StrPath, number: int) -> str:
    try:
        return str(json.loads(line.removeprefix(TEXT)))
    except ValueError:
        raise InputError.at(source, number, f"what follows `{TEXT}` must be one JSON string.") from None


def _alignments(comment: str, source: StrPath, number: int) -> list[Alignment]:
    found = [(token, Span(int(start), int(end))) for token, start, end in _ALIGNMENT.findall(comment)]
    if any(max(span) > MAX_TEXT_LENGTH for _, span in found):
        raise InputError.at(source, number, f"an offset is past the limit of {MAX_TEXT_LENGTH:,} characters a text.")
    return found


def _clause(fields: list[str], alignments: list[Alignment], line: int) -> Clause:
    box, predicate, *rest = fields if len(fields) > 1 else [*fields, ""]
    sense = rest.pop(0)[1:-1] if rest and _SENSE.fullmatch(rest[0]) else None
    tokens, spans = zip(*alignments, strict=True) if alignments else ((), ())
    return Clause(box, predicate, tuple(map(_argument, rest)), sense, spans, None, tokens, line)


def _argument(field: str) -> Argument:
    return Constant(field[1:-1]) if field[0] == '"' and _CONSTANT.fullmatch(field) else field


def _text_from(alignments: Iterable[Alignment]) -> str:
    """As much of the text as its tokens show, each at its offsets, with spaces for the rest."""
    characters: list[str] = []
    for token, (start, end) in alignments:
        if start < end:
            characters += " " * (end - len(characters))
            characters[start:end] = token.replace("~", " ").ljust(end - start)[: end - start]
    return "".join(characters)
