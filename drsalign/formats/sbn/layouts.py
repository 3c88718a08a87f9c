"""The four layouts of an SBN file, and how to tell them and the two dialects apart."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from drsalign.drs import Document, Span
from drsalign.drs.document import MAX_TEXT_LENGTH
from drsalign.drs.sbn_tokens import COMMENT, CONCEPT, CONCEPT_INDEX, RELATIONS, starts_item
from drsalign.drs.signature import SBN_4, SBN_5
from drsalign.errors import InputError
from drsalign.formats.files import StrPath
from drsalign.formats.headers import EMPTY, ID, TEXT, id_of_header, text_from, text_of_header
from drsalign.formats.lookahead import Lookahead
from drsalign.formats.sbn.syntax import Line, clauses_of

MAX_SBN_LENGTH = 10 * MAX_TEXT_LENGTH
"""The most characters that the SBN of one document may have, comments aside."""

_PEEKED_TOKENS = 100
"""Enough of a line to hold a second concept, if it is a whole document."""
_ID_LINE = re.compile(rf"\s*(?:\S*/)?({ID.pattern})/?\s*")
_SPAN = re.compile(r"\[([0-9]{1,18})[-–]([0-9]{1,18})\]$")
_OPENER = re.compile(rf"(?<!\S)(?:{'|'.join(sorted(RELATIONS))})\s+([-+<>])[0-9]")

Numbered = Iterable[tuple[int, str]]


@dataclass
class _Entry:
    """What a file says about one document."""

    source: StrPath
    start: int
    text: str | None = None
    id: str | None = None
    lines: list[Line] = field(default_factory=list)
    words: list[tuple[str, Span]] = field(default_factory=list)
    length: int = 0

    def add(self, number: int, line: str) -> None:
        body, *comment = COMMENT.split(line, maxsplit=1) if "%" in line else [line]
        self.length += len(body.strip())
        if self.length > MAX_SBN_LENGTH:
            raise InputError.at(self.source, number, f"an SBN may have at most {MAX_SBN_LENGTH:,} characters.")
        spans: tuple[Span, ...] = ()
        if comment and (found := _SPAN.search(words := comment[0].strip())):
            spans = (Span(int(found[1]), int(found[2])),)
            if max(spans[0]) > MAX_TEXT_LENGTH:
                message = f"an offset is past the limit of {MAX_TEXT_LENGTH:,} characters a text."
                raise InputError.at(self.source, number, message)
            self.words.append((words[: found.start()].rstrip(), spans[0]))
        self.lines.append(Line(body, number, spans))

    def document(self, release: str) -> Document:
        text = text_from(dict.fromkeys(self.words)) if self.text is None else self.text
        if len(text) > MAX_TEXT_LENGTH:
            raise InputError.at(self.source, self.start, f"a text may have at most {MAX_TEXT_LENGTH:,} characters.")
        clauses, notes = clauses_of(self.lines, release)
        return Document(text, clauses, release, self.id, notes, self.start)


def parse_sbn(lines: Iterable[str], release: str | None = None, source: StrPath = "<sbn>") -> Iterator[Document]:
    """The documents in the lines of an SBN file of any layout, lazily. Ill-formed ones are kept, for checking to name.

    With no `release`, it is `4.0.0-sbn` if the first box opener is like `NEGATION -1`, and otherwise `5.1.0`.

    >>> [document] = parse_sbn(['male.n.02 Name "Tom" % Tom [0-3]', "run.v.01 Agent -1 % ran. [4-8]"])
    >>> document.text, str(document.clauses[-1])
    ('Tom ran.', 'b1 Agent e2 x1')
    """
    ahead = Lookahead(lines)
    release = release or _dialect(ahead.peek())
    if _ID_LINE.fullmatch(next((line for line in ahead.peek() if line.strip() and line.lstrip()[0] != "%"), "")):
        layout = _blocks
    elif _is_multi_line(ahead.peek()):
        layout = _multi_line
    elif _split(next(filter(str.strip, ahead.peek()), ""))[0] is not None:
        layout = _tabbed
    else:
        layout = _bare
    for entry in layout(enumerate(ahead, 1), source):
        yield entry.document(release)


def is_sbn_line(line: str) -> bool:
    """Whether a line is one that an SBN file has, and a clause file does not."""
    return bool(_ID_LINE.fullmatch(line)) or _starts_sbn(_split(line)[1])


def _dialect(lines: Iterable[str]) -> str:
    for line in lines:
        if opener := _OPENER.search(_body(line)):
            return SBN_4 if opener[1] in "-+" else SBN_5
    return SBN_5


def _is_multi_line(lines: Iterable[str]) -> bool:
    """Whether the lines are parts of documents. One that has two concepts and no span is a whole document."""
    partial = False
    for line in lines:
        text, sbn = _split(line)
        tokens = _body(line).split(maxsplit=_PEEKED_TOKENS)[:_PEEKED_TOKENS]
        if text is None and (line.lstrip().startswith("%%%") or _SPAN.search(sbn.rstrip())):
            return True
        if text is not None or (sum(map(starts_item, tokens)) > 1):
            return False
        if _starts_sbn(sbn):
            partial |= tokens[0] in RELATIONS or sbn.rstrip()[-1] == "%" or any(map(CONCEPT_INDEX.match, tokens))
    return partial


def _starts_sbn(line: str) -> bool:
    first = line.split(maxsplit=1)[:1]
    return bool(first and first[0][0] != "%" and (CONCEPT.match(first[0]) or _OPENER.match(line.lstrip())))


def _body(line: str) -> str:
    return COMMENT.split(_split(line)[1], maxsplit=1)[0]


def _split(line: str) -> tuple[str | None, str]:
    """The text, if the line has one before a tab, and the SBN."""
    if "\t" not in line or not line.strip() or _starts_sbn(line):
        return None, line
    text, _, sbn = line.rstrip().rpartition("\t")
    if _starts_sbn(sbn):
        return text, sbn
    if line.lstrip().startswith("%"):
        return None, line
    text, _, sbn = line.partition("\t")
    if not _starts_sbn(sbn):
        text, _, sbn = line.rpartition("\t")
    return text, sbn


def _bare(lines: Numbered, source: StrPath) -> Iterator[_Entry]:
    """An SBN a line. An empty line is a document: a failed parse."""
    for number, line in lines:
        text, sbn = _split(line)
        if text is not None or not COMMENT.match(line.lstrip()):
            entry = _Entry(source, number, text and text.rstrip())
            entry.add(number, sbn)
            yield entry


def _tabbed(lines: Numbered, source: StrPath) -> Iterator[_Entry]:
    """A text, a tab and an SBN a line. A failed parse keeps its tab, so an empty line is no document."""
    return _bare(((number, line) for number, line in lines if line.strip() or line == "\t"), source)


def _blocks(lines: Numbered, source: StrPath) -> Iterator[_Entry]:
    """An id, a text and an SBN, each on its own line."""
    entry = None
    closed = False
    for number, line in lines:
        if found := _ID_LINE.fullmatch(line):
            if entry:
                yield entry
            entry, closed = _Entry(source, number, id=found[1]), False
        elif entry is None or not line.strip():
            closed = bool(entry and entry.lines)
        elif closed and COMMENT.match(line.lstrip()):
            continue
        elif closed:
            raise InputError.at(source, number, "a document must start with its id here, such as p00/d0001.")
        elif entry.text is None and not _starts_sbn(line):
            entry.text = line.rstrip()
        elif _starts_sbn(line) and len(entry.lines) == 1 and not _starts_sbn(entry.lines[0].body):
            raise InputError.at(source, number, "the text before this SBN takes more than one line. Join its lines.")
        else:
            entry.add(number, line)
    if entry:
        yield entry


def _multi_line(lines: Numbered, source: StrPath) -> Iterator[_Entry]:
    """A concept or an opener a line. A document ends at a blank line, or where the header of the next one starts."""
    entry = None
    for number, line in lines:
        line = line.strip()
        if entry and entry.lines and (not line or line.startswith("%%%")):
            yield entry
            entry = None
        if not line:
            continue
        entry = entry or _Entry(source, number)
        if line == EMPTY:
            entry.lines.append(Line(""))
        elif line.startswith(TEXT + '"'):
            entry.text = text_of_header(line, source, number)
        elif line.startswith("%%%"):
            entry.id = id_of_header(line, source, number) or entry.id
        elif entry.lines or not COMMENT.match(line):
            entry.add(number, line)
    if entry and entry.lines:
        yield entry
