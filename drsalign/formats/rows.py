"""Texts from the rows of a table: CSV, TSV or JSON lines."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from drsalign.errors import InputError
from drsalign.formats.files import MAX_LINE_LENGTH, read_lines
from drsalign.formats.jsonl import decode_line

Row = tuple[int, str, str | None]
"""The line at which a row starts, its text, and its id if it has one."""

_DELIMITERS = {".csv": ",;\t|", ".tsv": "\t,;|"}
"""The likeliest first. Where the comma is the decimal mark, spreadsheets put semicolons in a CSV."""
_JSON_LINES = (".jsonl", ".ndjson")
_HEADER_DEPTH = 20
"""How many lines the header is looked for in. Above it may stand a title, a date, or Excel's `sep=;`."""
_QUOTED = 100
"""The most characters of a header that a message quotes."""


@dataclass(frozen=True)
class Fields:
    """The names that the user gave, if any. Case and outer spaces do not count."""

    text: str | None = None
    id: str | None = None

    def places(self, names: Iterable[str]) -> tuple[int, int | None]:
        """Which of a row's fields holds the text, and which the id. Only an id that was asked for must be there."""
        names = list(names)
        text_at, id_at = _place(self.text or "text", names), _place(self.id or "id", names)
        if text_at is None:
            raise _missing(self.text or "text", names, "--text-field")
        if id_at is None and self.id:
            raise _missing(self.id, names, "--id-field")
        return text_at, id_at


def is_table(path: str) -> bool:
    return Path(path).suffix.lower() in (*_DELIMITERS, *_JSON_LINES)


def read_rows(path: str, fields: Fields) -> Iterator[Row]:
    """The rows of a table, lazily. Blank rows are passed over, but an empty cell is an empty text."""
    suffix = Path(path).suffix.lower()
    if suffix in _JSON_LINES:
        return _objects(path, fields)
    return _records(path, fields, _DELIMITERS[suffix])


def _place(wanted: str, names: list[str]) -> int | None:
    places = [place for place, name in enumerate(names) if name == wanted]
    places = places or [place for place, name in enumerate(names) if _plain(name) == _plain(wanted)]
    if len(places) > 1:
        raise InputError(f'{len(places)} fields are named "{wanted}". Rename all but one.')
    return places[0] if places else None


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())


def _missing(wanted: str, names: list[str], option: str) -> InputError:
    found = ", ".join(names)[:_QUOTED]
    return InputError(f'there is no field "{wanted}" among: {found}. Name the right one with `{option}`.')


def _objects(path: str, fields: Fields) -> Iterator[Row]:
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            try:
                text, name = _text_and_id(decode_line(line), fields)
            except InputError as error:
                raise InputError.at(path, number, str(error)) from None
            yield number, text, name


def _text_and_id(record: object, fields: Fields) -> tuple[str, str | None]:
    if not isinstance(record, dict):
        raise InputError("each line must be a JSON object. `jq -c '.[]'` turns a list into that.")
    keys = list(record)
    text_at, id_at = fields.places(keys)
    text = record[keys[text_at]]
    if not isinstance(text, str | None):
        raise InputError(f'"{keys[text_at]}" must be a string.')
    if id_at is None or (name := record[keys[id_at]]) is None:
        return text or "", None
    if type(name) not in (str, int, float):
        raise InputError(f'"{keys[id_at]}" must be a string or a number.')
    if isinstance(name, float) and name.is_integer():
        name = int(name)  # pandas writes 7.0 for 7 in a column that has gaps.
    return text or "", str(name)


def _records(path: str, fields: Fields, delimiters: str) -> Iterator[Row]:
    # The limit is the module's, for the whole process, and at first is less than one long text.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
    lines = read_lines(path)
    top = list(islice(lines, _HEADER_DEPTH))
    if not any(map(str.strip, top)):
        return
    above, delimiter = _header(top, fields, delimiters)
    quoted = delimiter != "\t" or _has_quoted_cells(path, above)
    rows = _cells(chain(top[above:], lines), above, delimiter, quoted, path)
    number, header = next(rows)
    try:
        text_at, id_at = fields.places(header)
    except InputError as error:
        raise InputError.at(path, number, str(error)) from None
    for number, cells in rows:
        if len(cells) <= text_at or any(map(str.strip, cells[len(header) :])):
            message = f"the header has {len(header)} cells, and this row {len(cells)}."
            raise InputError.at(path, number, f"{message} A cell that holds {delimiter!r} must be in double quotes.")
        if cells != header:  # Tables that were joined end to end repeat it.
            name = cells[id_at].strip() if id_at is not None and id_at < len(cells) else None
            yield number, cells[text_at], name


def _header(top: list[str], fields: Fields, delimiters: str) -> tuple[int, str]:
    """How many lines stand above the header, and the delimiter. Failing a header, the first line is blamed."""
    wanted = _plain(fields.text or "text")
    candidates = []
    for above, line in enumerate(top):
        for delimiter in delimiters:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if wanted in map(_plain, cells):
                candidates.append((len(list(filter(None, cells))) > 1, above, delimiter))
    if not candidates:
        return 0, max(delimiters, key=top[0].count)
    # A lone cell with the field's name may be a title. The first line that has other names too is the header.
    _, above, delimiter = max(candidates, key=lambda candidate: candidate[0])
    return above, delimiter


def _has_quoted_cells(path: str, above: int) -> bool:
    """Whether a TSV quotes cells, as spreadsheets and pandas do. Other tools leave a text's own quotes as they are."""
    try:
        rows = _cells(islice(read_lines(path), above, None), above, "\t", True, path)
        # A quotation that opens in one row and closes in a later one would swallow the rows between.
        return not any("\t" in cell and "\n" in cell for _, cells in rows for cell in cells)
    except InputError:
        return False


def _cells(
    lines: Iterable[str], above: int, delimiter: str, quoted: bool, path: str
) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with the line at which it starts."""
    reader = csv.reader(
        (f"{line}\n" for line in lines),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=delimiter != "\t",
        strict=True,
    )
    number = above + 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield number, cells
            number = above + reader.line_num + 1
    except csv.Error as error:
        message = f"the quotes of this row do not match ({error}). Inside a quoted cell, a quote is written twice."
        raise InputError.at(path, number, message) from None
