"""The JSON records of triples and entities, as the flat rows of a table. See docs/reference/triples.md."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from drsalign.formats.tables import Row, inert

Record = dict[str, Any]

TRIPLE_COLUMNS = (
    *("id", "subject", "relation", "object", "lemma", "roles", "factual", "negated", "context", "source", "tense"),
    *("confidence", "subject_entity", "object_entity", "sentence", "start", "end", "document"),
)
ENTITY_COLUMNS = ("id", "entity", "text", "type", "value", "unit", "concept", "mentions", "start", "end", "document")

_SEPARATOR = "; "
"""Between the items of a list in one cell."""
_NEGATIVE = re.compile(r"-[0-9]+(\.[0-9]+)?")
_NO_SPAN = (None, None)


def triple_row(triple: Record) -> Row:
    subject, object_ = triple["subject"], triple["object"] or {}
    start, end = triple["sentence"]["span"] or _NO_SPAN
    cells = {
        "subject": _words(subject),
        "relation": _words(triple["relation"]),
        "object": _words(object_),
        "lemma": triple["relation"]["lemma"],
        "roles": _SEPARATOR.join(f"{role['role']}: {_words(role)}" for role in triple["roles"]),
        "context": _SEPARATOR.join(triple["context"]),
        "source": _words(triple["source"]),
        "subject_entity": subject["entity"],
        "object_entity": object_.get("entity"),
        "sentence": _words(triple["sentence"]),
        "start": start,
        "end": end,
    }
    return _row(triple | cells, TRIPLE_COLUMNS)


def entity_row(entity: Record) -> Row:
    start, end = entity["span"] or _NO_SPAN
    mentions = _SEPARATOR.join(map(_words, entity["mentions"]))
    cells = {"text": _words(entity), "mentions": mentions, "start": start, "end": end}
    if entity["type"] == "quantity" and _NEGATIVE.fullmatch(entity["value"] or ""):
        cells["value"] = Decimal(entity["value"])  # As text, it would be marked so, and no longer add up.
    return _row(entity | cells, ENTITY_COLUMNS)


def _words(part: Record | None) -> str:
    """The text of a part of a record, without the line breaks of a wrapped file."""
    return " ".join(part["text"].split()) if part else ""


def _row(cells: Record, columns: Iterable[str]) -> Row:
    return [inert(cells[column]) for column in columns]
