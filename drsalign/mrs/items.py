"""Items and their readings, from files and profiles. Each is decoded on its own, so a bad one spoils no other."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from delphin import tsdb
from delphin.codecs import mrsjson, mrx, simplemrs
from delphin.exceptions import PyDelphinException, PyDelphinSyntaxError
from delphin.mrs import MRS

from drsalign.errors import InputError
from drsalign.formats.files import StrPath, read_lines
from drsalign.mrs.slots import flatten

MAX_FILE_LENGTH = 200_000_000
"""The most characters in a file, or in the MRSs of a profile."""
MAX_MRS_LENGTH = 1_000_000
"""The most characters in one MRS. It is checked before decoding, which is slow."""
_EXCERPT = 30
"""Enough characters to find the place of a syntax error by."""

_STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"'
_HEAD = rf"\[\s*(?:<[^<>\[]*>\s*)?(?:{_STRING}\s*)?(?:L?TOP|INDEX|RELS):"
_LANDMARK = re.compile(rf"(?P<head>{_HEAD})|{_STRING}|[\[\]]|^[^\s\[\]]", re.IGNORECASE | re.MULTILINE)
_BLANK = re.compile(rf"({_STRING})|[^\S \n]")
"""A tab or a no-break space outside a string, which PyDelphin would take for part of a symbol."""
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
    """The items of an [incr tsdb()] profile, or of a file in SimpleMRS, MRS JSON or MRX. `-` is standard input.

    A JSON file may also hold records of `id` and `readings`, a list of SimpleMRS strings.
    """
    items = _profile(path) if Path(path).is_dir() else list(_file(path))
    if not items:
        raise InputError(f"{path} holds no MRS.")
    return items


def pair_items(first: Sequence[Item], second: Sequence[Item]) -> list[tuple[str, Item | None, Item | None]]:
    """Each item's name and its two sides: by id where both inputs have ids, and otherwise by position from 1.

    A side is None where only the other input has that id.
    """
    if any(item.id for item in first) and any(item.id for item in second):
        a, b = _by_id(first), _by_id(second)
        if not a.keys() & b.keys():
            raise InputError("The two inputs have no item id in common.")
        return [(name, a.get(name), b.get(name)) for name in a | b]
    if len(first) != len(second):
        cause = next(filter(None, map(_fault, [*first, *second])), "")
        raise InputError(f"A has {len(first)} items, but B has {len(second)}. They pair by position. {cause}".strip())
    return [(a.id or b.id or str(number), a, b) for number, (a, b) in enumerate(zip(first, second, strict=True), 1)]


def _by_id(items: Sequence[Item]) -> dict[str, Item]:
    """An item that is too damaged to have an id goes by its place."""
    names = [item.id or item.place for item in items]
    if len(by_id := dict(zip(names, items, strict=True))) < len(items):
        [(name, _)] = Counter(names).most_common(1)
        raise InputError(f"{by_id[name].place}: the id {name} is used twice.")
    return by_id


def _fault(item: Item) -> str | None:
    try:
        item.readings(1)
    except InputError as error:
        return str(error)
    return None


def _file(path: StrPath) -> Iterator[Item]:
    lines, length = [], 0
    for line in read_lines(path, MAX_FILE_LENGTH):
        length = _within_limit(length + len(line) + 1, path)
        lines.append(line)
    text = "\n".join(lines)
    if re.match(r"\s*<", text):
        return _mrx(text, path)
    return _json(text, path) if re.match(r"\s*(\[\s*)?\{", text) else _simple(text, path)


def _within_limit(length: int, path: StrPath) -> int:
    if length > MAX_FILE_LENGTH:
        raise InputError(f"{path} is longer than the limit of {MAX_FILE_LENGTH:,} characters. Split it.")
    return length


def _pieces(text: str, starts: Sequence[int], path: StrPath) -> Iterator[tuple[str, str]]:
    """The place and the text of each stretch from one start to the next."""
    line = 1 + text.count("\n", 0, starts[0]) if starts else 1
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        yield f"{path}:{line}", text[start:end]
        line += text.count("\n", start, end)


def _simple(text: str, path: StrPath) -> Iterator[Item]:
    """An item starts at an MRS's head, or on an unindented line outside all brackets. So a lost bracket spoils one."""
    starts: list[int] = []
    depth = 0
    for mark in _LANDMARK.finditer(text):
        unindented = mark.start() == 0 or text[mark.start() - 1] == "\n"
        if mark["head"] or (depth <= 0 and mark[0] != "]" and (unindented or not starts)):
            starts.append(mark.start())
            depth = 0
        depth += {"[": 1, "]": -1}.get(mark[0][0], 0)
    if text[: starts[0] if starts else None].strip():
        starts.insert(0, len(text) - len(text.lstrip()))
    return (Item(place, [piece], _decode_simple) for place, piece in _pieces(text, starts, path))


def _decode_simple(text: str) -> MRS:
    # PyDelphin passes over an MRS that is cut short, and what trails one, unless another MRS follows.
    try:
        found = simplemrs.loads(_BLANK.sub(lambda mark: mark[1] or " ", text) + "\n[ ]")
    except PyDelphinSyntaxError as error:
        if error.text != "[ ]":
            raise
        found = []
    if len(found) != 2:
        raise InputError("this is not one whole MRS: it is cut short, or its brackets do not match.")
    return found[0]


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
        return Item(place, record["readings"], _decode_simple, str(record["id"]) if "id" in record else None)
    return Item(place, [record], _decode_json)


def _decode_json(record: Any) -> MRS:
    if not isinstance(record, dict) or "relations" not in record:
        raise InputError('this is not MRS JSON: it has no "relations".')
    return mrsjson.from_dict({"top": None} | record)


def _mrx(text: str, path: StrPath) -> Iterator[Item]:
    starts = [mark.start() for mark in _ELEMENT.finditer(text) if mark["head"]]
    for place, piece in _pieces(text, starts, path):
        yield Item(place, ["".join(piece.partition("</mrs>")[:2])], mrx.decode)


def _profile(path: StrPath) -> list[Item]:
    if not tsdb.is_database_directory(path):
        raise InputError(f"{path} is a folder, but not an [incr tsdb()] profile: it has no `relations` file.")
    try:
        rows: Callable[..., Iterator[Any]] = tsdb.Database(path).select_from
        readings: dict[str, list[str]] = {name: [] for (name,) in rows("item", ["i-id"])}
        item_of = dict(rows("parse", ["parse-id", "i-id"]))
        length = 0
        for parse, text in rows("result", ["parse-id", "mrs"]):
            if text:
                length = _within_limit(length + len(text), path)
                readings.setdefault(item_of[parse], []).append(text)
    except (PyDelphinException, LookupError, ValueError, OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: the profile is damaged ({type(error).__name__}: {error}).") from None
    return [Item(str(path), texts, _decode_simple, name) for name, texts in readings.items()]
