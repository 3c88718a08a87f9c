"""Items and their readings, from files and profiles. Each is decoded on its own, so a bad one spoils no other."""

import json
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from delphin import tsdb
from delphin.codecs import mrsjson, mrx
from delphin.exceptions import PyDelphinException, PyDelphinSyntaxError
from delphin.mrs import MRS

from drsalign.errors import InputError
from drsalign.formats.files import StrPath, read_lines
from drsalign.mrs import ace, simple
from drsalign.mrs.slots import flatten

MAX_FILE_LENGTH = 200_000_000
"""The most characters in a file, or in the MRSs of a profile."""
MAX_MRS_LENGTH = 1_000_000
"""The most characters in one MRS. It is checked before decoding, which is slow."""
_EXCERPT = 30
"""Enough characters to find the place of a syntax error by."""

_ELEMENT = re.compile(r"<!--.*?(?:-->|\Z)|(?P<head><mrs[\s>])", re.DOTALL)


@dataclass(frozen=True)
class Item:
    """One sentence's readings, not yet decoded."""

    place: str
    """The file and line, or the profile, for messages."""
    sources: Sequence[Any]
    decode: Callable[[Any], MRS]
    id: str | None = None
    """None unless the input numbers its items."""
    sentence: str = ""
    """Empty unless the input gives it beside the readings."""

    def readings(self, limit: int | None = None) -> list[MRS]:
        """The first `limit` readings, or all. Raises InputError, with the place, if one cannot be used."""
        try:
            if any(isinstance(source, str) and len(source) > MAX_MRS_LENGTH for source in self.sources[:limit]):
                raise InputError(f"the MRS is longer than the limit of {MAX_MRS_LENGTH:,} characters.")
            return [flatten(self.decode(source)).mrs for source in self.sources[:limit]]
        except InputError as error:
            reason = str(error)
        except PyDelphinSyntaxError as error:
            near = (error.text or "")[error.offset or 0 :][:_EXCERPT]
            reason = f"this is not SimpleMRS: {error.message}, at `{near}`."
        except (PyDelphinException, SyntaxError, ValueError, OverflowError, RecursionError) as error:
            reason = f"the MRS cannot be read: {error}."
        except (KeyError, TypeError, AttributeError) as error:
            # PyDelphin's JSON and MRX codecs do not check the shape of what they are given.
            reason = f"a part of the MRS is missing or of the wrong type ({error})."
        raise InputError(f"{self.place}: {reason}")


def read_items(path: StrPath) -> list[Item]:
    """The items of an [incr tsdb()] profile, of ACE's output, or of a file in SimpleMRS, MRS JSON or MRX.

    A JSON file may also hold records of `id`, `text` and `readings`, a list of SimpleMRS strings. `-` is standard
    input.
    """
    items = _profile(path) if Path(path).is_dir() else list(_file(path))
    if not items:
        raise InputError(f"{path} holds no MRS.")
    return items


def _file(path: StrPath) -> Iterator[Item]:
    lines, length = [], 0
    for line in read_lines(path, MAX_FILE_LENGTH):
        length = _within_limit(length + len(line) + 1, path)
        lines.append(line)
    text = "\n".join(lines)
    if re.match(r"\s*<", text):
        return _mrx(text, path)
    if re.match(r"\s*(\[\s*)?\{", text):
        return _json(text, path)
    return _ace(text, path) if ace.is_ace_output(text) else _simple(text, path)


def _within_limit(length: int, path: StrPath) -> int:
    if length > MAX_FILE_LENGTH:
        raise InputError(f"{path} is longer than the limit of {MAX_FILE_LENGTH:,} characters. Split it.")
    return length


def _simple(text: str, path: StrPath) -> Iterator[Item]:
    for line, piece in simple.pieces(text, simple.starts(text)):
        yield Item(f"{path}:{line}", [piece], simple.decode)


def _ace(text: str, path: StrPath) -> Iterator[Item]:
    for line, sentence, readings in ace.parsed_sentences(text, path):
        yield Item(f"{path}:{line}", readings, simple.decode, sentence=sentence)


def _json(text: str, path: StrPath) -> Iterator[Item]:
    """One MRS, a list of them, or one a line."""
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        if not re.search(r"^\{.*\}[ \t]*$", text, re.MULTILINE) or text.lstrip()[0] == "[":
            raise InputError(f"{path}: this is not JSON: {error}.") from None
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip():
                try:
                    yield _json_item(json.loads(line), f"{path}:{number}")
                except (ValueError, RecursionError):
                    yield Item(f"{path}:{number}", [line], mrsjson.decode)
    else:
        for number, record in enumerate(whole if isinstance(whole, list) else [whole], 1):
            yield _json_item(record, f"{path}, entry {number}")


def _json_item(record: Any, place: str) -> Item:
    if isinstance(record, dict) and isinstance(record.get("readings"), list):
        name = str(record["id"]) if "id" in record else None
        return Item(place, record["readings"], simple.decode, name, str(record.get("text") or "").strip())
    return Item(place, [record], _decode_json)


def _decode_json(record: Any) -> MRS:
    if not isinstance(record, dict) or "relations" not in record:
        raise InputError('this is not MRS JSON: it has no "relations".')
    return mrsjson.from_dict({"top": None} | record)


def _mrx(text: str, path: StrPath) -> Iterator[Item]:
    starts = [mark.start() for mark in _ELEMENT.finditer(text) if mark["head"]]
    for line, piece in simple.pieces(text, starts):
        yield Item(f"{path}:{line}", ["".join(piece.partition("</mrs>")[:2])], mrx.decode)


def _profile(path: StrPath) -> list[Item]:
    if not tsdb.is_database_directory(path):
        raise InputError(f"{path} is a folder, but not an [incr tsdb()] profile: it has no `relations` file.")
    try:
        database = tsdb.Database(path)
        rows: Callable[..., Iterator[Any]] = database.select_from
        sentences = {}
        if any(column.name == "i-input" for column in database.schema["item"]):
            sentences = {name: text.strip() for name, text in rows("item", ["i-id", "i-input"]) if text}
        readings: dict[str, list[str]] = {name: [] for (name,) in rows("item", ["i-id"])}
        item_of = dict(rows("parse", ["parse-id", "i-id"]))
        length = 0
        for parse, text in rows("result", ["parse-id", "mrs"]):
            if text:
                length = _within_limit(length + len(text), path)
                readings.setdefault(item_of[parse], []).append(text)
    except (PyDelphinException, LookupError, ValueError, OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: the profile is damaged ({type(error).__name__}: {error}).") from None
    return [Item(str(path), texts, simple.decode, name, sentences.get(name, "")) for name, texts in readings.items()]
