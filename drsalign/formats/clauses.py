"""The clause format of the Parallel Meaning Bank: one clause a line, alignments in trailing comments."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from drsalign.drs import Clause, Constant, Document, Span
from drsalign.drs.document import DEFAULT_RELEASE, MAX_TEXT_LENGTH
from drsalign.errors import InputError
from drsalign.formats.files import StrPath, read_lines
from drsalign.formats.headers import EMPTY, ID, TEXT, header, text_from, text_of_header

MAX_LINES = 2_000_000
"""The most lines that one DRS may have."""
MAX_CLAUSE_LENGTH = 3 * MAX_TEXT_LENGTH
"""The most characters in the line of one clause: room for a name as long as the longest text, and its token."""

_QUOTED_TEXT = TEXT + '"'
_COMMENT = re.compile(r"\s%")
_ITEM = re.compile(r"(?<!\S)(\S+)\s*\[([0-9]{1,18})(?:\.\.\.|…)([0-9]{1,18})\]")
_SENSE = re.compile(r'"[nvar]\.[0-9][0-9]"')
_CONSTANT = re.compile(r'"[^"]+"')

_Alignment = tuple[tuple[str, ...], tuple[Span, ...]]
"""The tokens of a comment, and their spans."""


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
        if filled and (document := _document(block, release, source)):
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
    lines = header(document)
    bodies = [str(clause) for clause in document.clauses]
    width = min(max(map(len, bodies)), 40)
    for body, clause in zip(bodies, document.clauses, strict=True):
        tokens = clause.tokens or ["~".join(words.split()) or "~" for words in document.words(clause)]
        items = "".join(f" {token} [{start}...{end}]" for token, (start, end) in zip(tokens, clause.spans, strict=True))
        lines.append(f"{body:<{width}} %{items}")
    return "\n".join(lines) + "\n\n"


def _document(block: Iterable[tuple[int, str]], release: str, source: StrPath) -> Document | None:
    """The document in some numbered lines, none of them blank. None if they are all comments."""
    clauses = []
    comments: dict[str, _Alignment] = {"": ((), ())}
    text = name = start = None
    empty = False
    for number, line in block:
        start = start or number
        if number - start >= MAX_LINES:
            raise InputError.at(source, start, f"a DRS may have at most {MAX_LINES:,} lines. A blank line ends it.")
        if line.startswith("%%%"):
            empty = empty or line == EMPTY
            if line.startswith(_QUOTED_TEXT):
                text = text_of_header(line, source, number)
            elif name is None and (found := ID.search(line)):
                name = found[0]
            continue
        if len(line) > MAX_CLAUSE_LENGTH:
            raise InputError.at(source, number, f"a clause's line may have at most {MAX_CLAUSE_LENGTH:,} characters.")
        body, mark, comment = line.partition("%")
        if mark and body and not body[-1].isspace():
            body, comment, *_ = *_COMMENT.split(line, maxsplit=1), ""
        if (alignment := comments.get(comment)) is None:
            alignment = comments[comment] = _alignment(comment, source, number)
        if body:
            clauses.append(_clause(body.split(), alignment, number))
    if not (clauses or empty):
        return None
    if text is None:
        text = text_from(item for alignment in comments.values() for item in zip(*alignment, strict=True))
    return Document(text, tuple(clauses), release, name, line=start)


def _alignment(comment: str, source: StrPath, number: int) -> _Alignment:
    tokens, spans = [], []
    for token, start, end in _ITEM.findall(comment):
        tokens.append(token)
        spans.append(Span(int(start), int(end)))
        if max(spans[-1]) > MAX_TEXT_LENGTH:
            message = f"an offset is past the limit of {MAX_TEXT_LENGTH:,} characters a text."
            raise InputError.at(source, number, message)
    return tuple(tokens), tuple(spans)


def _clause(fields: list[str], alignment: _Alignment, line: int) -> Clause:
    box, predicate, *rest = fields if len(fields) > 1 else [*fields, ""]
    sense = rest.pop(0)[1:-1] if rest and rest[0][0] == '"' and _SENSE.fullmatch(rest[0]) else None
    arguments = [Constant(field[1:-1]) if field[0] == '"' and _CONSTANT.fullmatch(field) else field for field in rest]
    return Clause(box, predicate, tuple(arguments), sense, alignment[1], None, alignment[0], line)
