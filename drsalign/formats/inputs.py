"""The texts to parse, from files, folders and tables, each with its id."""

import os
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from drsalign.errors import InputError
from drsalign.formats.files import STANDARD_STREAM, StrPath, file_name, read_lines, read_whole
from drsalign.formats.rows import Fields, Row, is_table, read_rows
from drsalign.text.chunks import LONGEST_TEXT, in_chunks
from drsalign.text.named import Text
from drsalign.text.wrapping import first_wrapped

SPLITS = ("lines", "paragraphs", "files")
SHARDS_SUFFIX = ".shards"
"""Of the folder in which a job keeps its finished work, which is never taken for input."""

_ROWS = "rows"
_CLUTTER = ("Thumbs.db", "desktop.ini", "__MACOSX")
"""What Windows and macOS leave in folders, besides hidden files."""


def read_texts(
    paths: StrPath | Iterable[StrPath],
    split: str | None = None,
    text_field: str | None = None,
    id_field: str | None = None,
) -> Iterator[Text]:
    """The texts in files and folders, or on standard input for `-`, lazily. Each is a string with an `id`.

    A `.csv`, `.tsv` or `.jsonl` has a text in each row, any other file in a folder is one text, and any other that is
    named has a text on each line. `split` overrides all that, with `lines`, `paragraphs` or `files`.

    The id is the row's own, or the path of a whole file, or else `PATH:LINE`. The lines of a lone file have none.
    """
    if split not in (None, *SPLITS):
        raise InputError(f'"{split}" is no way to split. Choose from {", ".join(SPLITS)}.')
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    named = [os.fspath(path) for path in paths]
    plan = [(file, split or _unit(file, path)) for path in named for file in files_of(path)]
    if (text_field or id_field) and all(unit != _ROWS for _, unit in plan):
        raise InputError("`--text-field` and `--id-field` need a .csv, .tsv or .jsonl file, and no `--split`.")
    lone_lines = len(named) == 1 and plan == [(named[0], "lines")]
    return _texts(plan, Fields(text_field, id_field), trusts_lines=bool(split), needs_ids=not lone_lines)


def files_of(path: str) -> list[str]:
    """The file that `path` names, or all those in and under the folder, in order. Hidden ones are left out."""
    if path == STANDARD_STREAM:
        return [path]
    try:
        files = list(_walk(Path(path))) if Path(path).is_dir() else [path]
        for file in files:
            Path(file).stat()  # A slip in the last name should not wait until all the others are parsed.
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}.") from None
    if not files:
        raise InputError(f"The folder {path} has no files.")
    return files


def _walk(folder: Path) -> Iterator[str]:
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith(".") or entry.name in _CLUTTER:
            continue
        if not entry.is_dir():
            yield entry.as_posix()
        # A link to a folder can lead in a circle.
        elif not entry.is_symlink() and entry.suffix != SHARDS_SUFFIX:
            yield from _walk(entry)


def _unit(file: str, named_as: str) -> str:
    if is_table(file):
        return _ROWS
    return "lines" if file == named_as else "files"


def _texts(plan: list[tuple[str, str]], fields: Fields, trusts_lines: bool, needs_ids: bool) -> Iterator[Text]:
    for file, unit in plan:
        # A file's name need not be UTF-8, but the output is.
        path = os.fsencode(file).decode(errors="backslashreplace")
        if unit == "files":
            yield Text(read_whole(file, LONGEST_TEXT), path)
            continue
        if unit == _ROWS:
            rows = read_rows(file, fields)
        elif unit == "paragraphs":
            rows = _paragraphs(file)
        else:
            rows = _lines(file, trusts_lines)
        for line, text, name in rows:
            if len(text) > LONGEST_TEXT:
                message = f"the text is longer than the limit of {LONGEST_TEXT:,} characters. Split it."
                raise InputError.at(file_name(file), line, message)
            yield Text(text, (name or f"{path}:{line}") if needs_ids else None)


def _lines(file: str, trusted: bool) -> Iterator[Row]:
    lines = read_lines(file, LONGEST_TEXT)
    if trusted:
        yield from ((number, line, None) for number, line in enumerate(lines, 1))
        return
    number = 1
    # These are the chunks that a parser waits for anyway, so looking ahead delays no answer.
    for batch in in_chunks(lines, live=file == STANDARD_STREAM):
        if (wrapped := first_wrapped(batch)) is not None:
            message = (
                "the line breaks in mid-sentence. Give `--split paragraphs` or `--split files` for wrapped text, or "
                "`--split lines` if each line is a text."
            )
            raise InputError.at(file_name(file), number + wrapped, message)
        for line in batch:
            yield number, line, None
            number += 1


def _paragraphs(file: str) -> Iterator[Row]:
    numbered = enumerate(read_lines(file, LONGEST_TEXT), 1)
    for filled, group in groupby(numbered, key=lambda item: bool(item[1].strip())):
        if filled:
            numbers, lines = zip(*group, strict=True)
            yield numbers[0], "\n".join(lines), None
