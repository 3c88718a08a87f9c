"""The clause format of the Parallel Meaning Bank: one clause a line, alignments in trailing comments."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from drsalign.drs import Clause, Constant, Document, Span
from drsalign.drs.document import DEFAULT_RELEASE, MAX_TEXT_LENGTH
from drsalign.drs.signature import is_sbn, releases
from drsalign.errors import InputError
from drsalign.formats.files import StrPath, file_name, read_lines
from drsalign.formats.headers import EMPTY, TEXT, header, id_of_header, text_from, text_of_header
from drsalign.formats.texts import with_texts

MAX_LINES = 2_000_000
"""The most lines that one DRS may have."""
MAX_CLAUSE_LENGTH = 3 * MAX_TEXT_LENGTH
"""The most characters in the line of one clause: room for a name as long as the longest text, and its token."""

_WIDEST_CLAUSE = 40
"""Comments line up, but one long name does not push them all off the screen."""
_QUOTED_TEXT = TEXT + '"'
_RELEASE = "%%% release: "
_COMMENT = re.compile(r"\s%")
_ITEM = re.compile(r"(?<!\S)(\S+)\s*\[([0-9]{1,18})(?:\.\.\.|…)([0-9]{1,18})\]")
_SENSE = re.compile(r'"[nvar]\.[0-9][0-9]"')
_CONSTANT = re.compile(r'"[^"]+"')

_Alignment = tuple[tuple[str, ...], tuple[Span, ...]]
"""The tokens of a comment, and their spans."""


def read_clauses(path: StrPath, release: str | None = None, raw: StrPath | None = None) -> Iterator[Document]:
    """The documents of a clause file, lazily. Ill-formed clauses are kept as written, for checking to name.

    The texts are the lines of `raw` or, by default, of `PATH.raw` if that exists.
    """
    return with_texts(parse_clauses(read_lines(path), release, file_name(path)), path, raw)


def parse_clauses(
    lines: Iterable[str], release: str | None = None, source: StrPath = "<clauses>"
) -> Iterator[Document]:
    """The documents in the lines of a clause file. `source` names the file in errors.

    With no `release`, each has the one that it states, or else the default.

    >>> [document] = parse_clauses(["b1 REF x1 % Tom [0...3]", 'b1 male "n.02" x1 % Tom [0...3]'])
    >>> document.clauses[1].concept, document.words(document.clauses[1])
    ('male.n.02', ['Tom'])
    """
    for filled, block in groupby(enumerate(map(str.strip, lines), 1), key=lambda item: bool(item[1])):
        if filled and (document := _document(block, release, source)):
            yield document


def format_clauses(document: Document) -> str:
    """A document as the official Counter reads it, with the blank line that ends it. The text goes in a comment."""
    lines = header(document)
    if document.release != DEFAULT_RELEASE:
        lines.append(_RELEASE + document.release)
    if not document.clauses:
        return "\n".join([*lines, EMPTY]) + "\n\n"
    bodies = [str(clause) for clause in document.clauses]
    width = min(max(map(len, bodies)), _WIDEST_CLAUSE)
    for body, clause in zip(bodies, document.clauses, strict=True):
        tokens = clause.tokens or map(_token, document.words(clause))
        items = "".join(f" {token} [{start}...{end}]" for token, (start, end) in zip(tokens, clause.spans, strict=True))
        lines.append(f"{body:<{width}} %{items}")
    return "\n".join(lines) + "\n\n"


def _token(words: str) -> str:
    """Words as one field, which is never empty."""
    return "~".join(words.split()) or "~"


def _document(block: Iterable[tuple[int, str]], release: str | None, source: StrPath) -> Document | None:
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
            elif line.startswith(_RELEASE):
                release = release or _stated_release(line, source, number)
            elif name is None:
                name = id_of_header(line, source, number)
            continue
        if len(line) > MAX_CLAUSE_LENGTH:
            raise InputError.at(source, number, f"a clause's line may have at most {MAX_CLAUSE_LENGTH:,} characters.")
        body, comment = _split_comment(line)
        if (alignment := comments.get(comment)) is None:
            alignment = comments[comment] = _alignment(comment, source, number)
        if body:
            clauses.append(_clause(body.split(), alignment, number))
    if not (clauses or empty):
        return None
    if text is None:
        text = text_from(item for alignment in comments.values() for item in zip(*alignment, strict=True))
    return Document(text, tuple(clauses), release or DEFAULT_RELEASE, name, line=start)


def _stated_release(line: str, source: StrPath, number: int) -> str:
    release = line.removeprefix(_RELEASE).strip()
    if release not in releases() or is_sbn(release):
        raise InputError.at(source, number, f'"{release}" is no release of the PMB that has clauses.')
    return release


def _split_comment(line: str) -> tuple[str, str]:
    body, mark, comment = line.partition("%")
    if mark and body and not body[-1].isspace():
        # That sign is inside a constant, such as "5%".
        body, *rest = _COMMENT.split(line, maxsplit=1)
        comment = "".join(rest)
    return body, comment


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
    if len(fields) == 1:
        fields.append("")
    box, predicate, *rest = fields
    sense = None
    # Looking for the quote first saves most fields the slower pattern.
    if rest and rest[0][0] == '"' and _SENSE.fullmatch(rest[0]):
        sense = rest.pop(0)[1:-1]
    arguments = [Constant(field[1:-1]) if field[0] == '"' and _CONSTANT.fullmatch(field) else field for field in rest]
    tokens, spans = alignment
    return Clause(box, predicate, tuple(arguments), sense, spans, None, tokens, line)
