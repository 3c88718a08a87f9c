"""Lines in from a file, and whole files out."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

from drsalign.drs.document import MAX_TEXT_LENGTH
from drsalign.errors import InputError

StrPath = str | os.PathLike[str]

STANDARD_INPUT = "-"
MAX_LINE_LENGTH = 100 * MAX_TEXT_LENGTH
"""Room for the longest text and its DRS on one line, as JSON has them."""


def read_lines(path: StrPath, limit: int = MAX_LINE_LENGTH) -> Iterator[str]:
    """The lines of a UTF-8 file, or of standard input for `-`, lazily and without their ends.

    A line of over `limit` characters is refused without being read whole.
    """
    piped = path == STANDARD_INPUT
    name = "standard input" if piped else path
    try:
        with open(sys.stdin.fileno() if piped else path, encoding="utf-8-sig", closefd=not piped) as file:
            for number, line in enumerate(iter(partial(file.readline, limit + 1), ""), 1):
                line = line.removesuffix("\n")
                if len(line) > limit:
                    raise InputError.at(name, number, f"the line is longer than the limit of {limit:,} characters.")
                if "\0" in line:
                    raise InputError.at(name, number, "this is not UTF-8 text: it holds a NUL. Save it as UTF-8.")
                yield line
    except UnicodeDecodeError as error:
        raise InputError(f"{name}: this is not UTF-8 text ({error.reason}). Save it as UTF-8.") from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}.") from None


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only if the block ends without an error."""
    if Path(path).exists() and not Path(path).is_file():
        # A device or a pipe must be written to, not replaced.
        yield Path(path)
        return
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise InputError(f"{path}: there is no folder {target.parent}.")
    draft = target.with_name(f".{target.stem}.{os.getpid()}.partial{target.suffix}")
    try:
        if target.exists():
            draft.touch(target.stat().st_mode)
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def write_whole(path: StrPath) -> Iterator[TextIO]:
    """A UTF-8 text file that is written whole or not at all."""
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        yield file
