"""Lines in from a file, and whole files out."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

from drsalign.drs.document import MAX_TEXT_LENGTH
from drsalign.errors import InputError, ResourceError, naming_resources

StrPath = str | os.PathLike[str]

STANDARD_STREAM = "-"
"""The path that stands for standard input or standard output."""
MAX_LINE_LENGTH = 300 * MAX_TEXT_LENGTH
"""Room for the longest text and its DRS on one line, as JSON has them. Prose takes about 60 for each character."""
_BAD_BYTE = re.compile("[\udc80-\udcff]")
"""What `surrogateescape` makes of a byte that is not UTF-8. Strict decoding could not tell its line."""


def file_name(path: StrPath) -> str:
    """What messages call a file that is read."""
    return "standard input" if path == STANDARD_STREAM else str(path)


def read_lines(path: StrPath, limit: int = MAX_LINE_LENGTH) -> Iterator[str]:
    """The lines of a UTF-8 file, or of standard input for `-`, lazily and without their ends.

    A line of over `limit` characters is refused without being read whole.
    """
    name = file_name(path)
    with _opened(path) as file:
        for number, line in enumerate(iter(partial(file.readline, limit + 1), ""), 1):
            line = line.removesuffix("\n")
            _check_bytes(line, name, number)
            if len(line) > limit:
                raise InputError.at(name, number, f"the line is longer than the limit of {limit:,} characters.")
            yield line


def read_whole(path: StrPath, limit: int) -> str:
    """All of a UTF-8 file, or of standard input for `-`, with every line end as `\\n`."""
    with _opened(path) as file:
        text = file.read(limit + 1)
    for number, line in enumerate(text.split("\n"), 1):
        _check_bytes(line, file_name(path), number)
    if len(text) > limit:
        raise InputError(
            f"{file_name(path)} is longer than the limit of {limit:,} characters a text. Give `--split paragraphs`."
        )
    return text


@contextmanager
def _opened(path: StrPath) -> Iterator[TextIO]:
    piped = path == STANDARD_STREAM
    try:
        source = sys.stdin.fileno() if piped else path
        with open(source, encoding="utf-8-sig", errors="surrogateescape", closefd=not piped) as file:
            yield file
    except OSError as error:
        raise InputError(f"{file_name(path)}: {error.strerror or error}.") from None


def _check_bytes(line: str, name: str, number: int) -> None:
    if "\0" in line:
        raise InputError.at(name, number, "this is not UTF-8 text: it holds a NUL. Save it as UTF-8.")
    if not line.isascii() and _BAD_BYTE.search(line):
        raise InputError.at(name, number, "this is not UTF-8 text. Save it as UTF-8.")


def is_stream(path: StrPath) -> bool:
    """Whether an output can only be written to, not replaced: `-`, an open descriptor, a pipe or a device."""
    special = Path(path).exists() and not Path(path).is_file()
    return special or path == STANDARD_STREAM or _descriptor(Path(path)) is not None


def target_of(path: StrPath) -> Path:
    """The file that writing to `path` replaces, past any links."""
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise InputError(f"{path}: there is no folder {target.parent}.")
    return target


@contextmanager
def replacing(path: StrPath, drafts: Path | None = None) -> Iterator[Path]:
    """A path to write to, which takes the place and the mode of `path` only if the block ends without an error.

    It stands beside `path`, or in the folder `drafts`, which must be on the same disk.
    """
    with naming_resources(path):
        if is_stream(path):
            yield Path(path)
            return
        target = target_of(path)
        draft = (drafts or target.parent) / f".{target.stem}.{os.getpid()}.partial{target.suffix}"
        try:
            if target.exists():
                # Made with the mode, so that a private file is never open to others; the umask may take bits off it.
                draft.touch(target.stat().st_mode)
                shutil.copymode(target, draft)
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def write_whole(path: StrPath, drafts: Path | None = None) -> Iterator[TextIO]:
    """A UTF-8 text file that is written whole or not at all, or standard output for `-`."""
    try:
        if path == STANDARD_STREAM:
            with naming_resources("standard output"):
                yield sys.stdout
                sys.stdout.flush()
            return
        with replacing(path, drafts) as draft:
            # To open a descriptor again by its name would erase what is there, even after the shell's `>>`.
            descriptor = _descriptor(draft)
            with open(descriptor or draft, "w", encoding="utf-8", newline="\n", closefd=not descriptor) as file:
                yield file
    except UnicodeEncodeError as error:
        raise ResourceError(f"{error.object[error.start]!a} cannot be written in {error.encoding}.") from None


def _descriptor(path: Path) -> int | None:
    """The open descriptor that a path such as /dev/stdout or /dev/fd/3 names."""
    if not path.exists():
        return None
    if path.name.isdecimal() and path.parent.resolve() == Path("/dev/fd").resolve():
        return int(path.name)
    if path.is_symlink():
        return _descriptor(path.parent / path.readlink())
    return None
