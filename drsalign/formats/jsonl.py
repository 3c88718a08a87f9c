"""Documents as JSON, one object a line. docs/reference/json.md describes the keys."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from drsalign.drs import Argument, Clause, Constant, Document, Span
from drsalign.drs.document import DEFAULT_RELEASE, MAX_TEXT_LENGTH
from drsalign.drs.signature import signature
from drsalign.errors import InputError
from drsalign.formats.files import StrPath

VERSION = 1
"""Rises only when a key changes its meaning. New keys leave it as it is."""

_LINE_BREAK = re.compile("[\x85\u2028\u2029]")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_SPACE = re.compile(r"\s")
_SENSE = re.compile(r"[nvarx]\.[0-9]+")
_KINDS = {str: "a string", list: "a list", int: "a whole number"}
_REQUIRED: Any = object()


def format_json(document: Document) -> str:
    """A document as one line, with its line end.

    >>> print(format_json(Document("")), end="")
    {"version": 1, "id": null, "release": "3.0.0", "text": "", "clauses": [], "notes": []}
    """
    record = {
        "version": VERSION,
        "id": document.id,
        "release": document.release,
        "text": document.text,
        "clauses": [_record(clause) for clause in document.clauses],
        "notes": document.notes,
    }
    return json_line(record)


def json_line(record: dict[str, Any]) -> str:
    """An object with its line end. Tools that split at every Unicode line break find none inside it."""
    return _LINE_BREAK.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(record, ensure_ascii=False)) + "\n"


def parse_json(lines: Iterable[str], release: str | None = None, source: StrPath = "<json>") -> Iterator[Document]:
    """The documents in lines of JSON. `release` is for those that name none. Unknown keys are ignored."""
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                document = _document(decode_line(line), release or DEFAULT_RELEASE, number)
            except InputError as error:
                raise InputError.at(source, number, str(error)) from None
            yield document


def _record(clause: Clause) -> dict[str, Any]:
    record: dict[str, Any] = {
        "box": clause.box,
        "predicate": clause.predicate,
        "sense": clause.sense,
        "arguments": [a if isinstance(a, str) else {"constant": a.value} for a in clause.arguments],
        "spans": clause.spans,
        "confidence": clause.confidence,
    }
    if clause.tokens:
        record["tokens"] = clause.tokens
    return record


def decode_line(line: str) -> Any:
    """The value on a line of JSON. The caller adds the file and the line to an error."""
    try:
        record = json.loads(line)
        if _SURROGATE_ESCAPE.search(line):
            json.dumps(record, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise InputError(
            f"this is not a whole JSON object ({error.msg}, column {error.colno}). Each document takes one line."
        ) from None
    except UnicodeEncodeError:
        raise InputError("a string holds half of a surrogate pair, which is no character.") from None
    except (ValueError, RecursionError):
        raise InputError("this JSON is nested too deeply, or a number in it is too long.") from None
    return record


def _document(record: Any, release: str, line: int) -> Document:
    if not isinstance(record, dict):
        raise InputError("a document must be a JSON object, one a line. `jq -c '.[]'` turns a list into that.")
    if (version := _field(record, "version", int, VERSION)) != VERSION:
        raise InputError(f"this is version {version} of the format, and {VERSION} is the one known. Upgrade drsalign.")
    text = _field(record, "text", str)
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"the text is longer than the limit of {MAX_TEXT_LENGTH:,} characters.")
    clauses = []
    for number, item in enumerate(_field(record, "clauses", list), 1):
        try:
            clauses.append(_clause(item, line))
        except InputError as error:
            raise InputError(f"clause {number}: {error}") from None
    release = signature(_field(record, "release", str, release)).release
    return Document(text, tuple(clauses), release, _field(record, "id", str, None), _strings(record, "notes"), line)


def _clause(record: Any, line: int) -> Clause:
    if not isinstance(record, dict):
        raise InputError('it must be an object with "box", "predicate", "arguments" and "spans".')
    box, predicate = _field(record, "box", str), _field(record, "predicate", str)
    arguments = tuple(map(_argument, _field(record, "arguments", list)))
    spans = tuple(map(_span, _field(record, "spans", list)))
    sense, confidence, tokens = _field(record, "sense", str, None), record.get("confidence"), _strings(record, "tokens")
    if not box or _SPACE.search("".join((box, predicate, *tokens))):
        raise InputError('"box" must not be empty, and neither it, "predicate" nor a token may hold a space.')
    if sense is not None and not _SENSE.fullmatch(sense):
        raise InputError('"sense" must be like "n.01", or null.')
    if confidence is not None and not (type(confidence) in (int, float) and 0 <= confidence <= 1):
        raise InputError('"confidence" must be a number from 0 to 1, or null.')
    if tokens and len(tokens) != len(spans):
        raise InputError('"tokens" must have one string for each span, or be left out.')
    return Clause(box, predicate, arguments, sense, spans, confidence, tokens, line)


def _argument(value: Any) -> Argument:
    if isinstance(value, str) and value and not _SPACE.search(value):
        return value
    if isinstance(value, dict) and isinstance(value.get("constant"), str):
        return Constant(value["constant"])
    raise InputError('an argument must be a variable, such as "x1", or a constant, such as {"constant": "now"}.')


def _span(value: Any) -> Span:
    if type(value) is list and len(value) == 2 and all(type(n) is int and 0 <= n <= MAX_TEXT_LENGTH for n in value):
        return Span(*value)
    raise InputError(f"a span must be [start, end], two whole numbers from 0 to {MAX_TEXT_LENGTH:,}.")


def _strings(record: dict[str, Any], key: str) -> tuple[str, ...]:
    items = tuple(_field(record, key, list, ()))
    if items and not all(isinstance(item, str) for item in items):
        raise InputError(f'"{key}" must be a list of strings.')
    return items


def _field(record: dict[str, Any], key: str, kind: type, default: Any = _REQUIRED) -> Any:
    value = record.get(key)
    if type(value) is kind:
        return value
    if value is not None:
        raise InputError(f'"{key}" must be {_KINDS[kind]}.')
    if default is _REQUIRED:
        raise InputError(f'"{key}" is missing. Is this the output of `--format json`?')
    return default
