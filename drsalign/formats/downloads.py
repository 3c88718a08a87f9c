"""Fetching a zip archive, and unpacking the wanted part of it to a folder that appears whole or not at all."""

import shutil
import zlib
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile, ZipInfo

from drsalign.errors import DownloadError, InputError, is_shortage, naming_resources

MAX_ARCHIVE_SIZE = 20 << 30
MAX_UNPACKED_SIZE = 20 << 30
TIMEOUT = 60
"""Seconds for which the server may be silent."""
_CHUNK_SIZE = 1 << 18
"""Bytes copied at a time: few enough for progress to show on a slow line."""

Progress = Callable[[str, int, int | None], None]
"""Takes the stage (`Downloading` or `Unpacking`), the bytes just handled, and the stage's total if it is known."""
Layout = Callable[[list[PurePosixPath]], dict[PurePosixPath, PurePosixPath]]
"""Takes the paths of an archive's files, and gives the one for each place in the folder. It may raise DownloadError."""


@naming_resources()
def download_archive(url: str, target: Path, title: str, layout: Layout, progress: Progress | None = None) -> None:
    """Make `target`, which must be new or empty. `title` is what messages call the archive's contents."""
    if not url.lower().startswith(("http://", "https://", "file://")):
        raise InputError(f'"{url}" is not a URL. It must start with https://, http:// or file://.')
    if target.is_symlink() or (target.exists() and (not target.is_dir() or any(target.iterdir()))):
        raise InputError(f"{target} is in the way, and does not hold {title}. Move it, or choose another folder.")
    progress = progress or (lambda stage, done, total: None)
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=f".{target.name}.", suffix=".partial", dir=target.parent) as scratch:
        archive, draft = Path(scratch, "archive.zip"), Path(scratch, "unpacked")
        _fetch(url, archive, progress)
        try:
            _unpack(archive, layout, draft, progress)
        except (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError) as error:
            raise DownloadError(f"{url} is not a sound zip archive ({error}).") from None
        except DownloadError as error:
            raise DownloadError(f"{url} {error}") from None
        if target.is_dir():
            target.rmdir()  # Windows does not rename onto a folder, even an empty one.
        draft.rename(target)


def _fetch(url: str, path: Path, progress: Progress) -> None:
    # These take longer to import than the rest of `drsalign --help`.
    from http.client import HTTPException
    from urllib.request import urlopen

    too_large = DownloadError(f"{url} is larger than the limit of {MAX_ARCHIVE_SIZE:,} bytes.")
    try:
        with urlopen(url, timeout=TIMEOUT) as response, path.open("wb") as file:
            length = response.headers.get("Content-Length", "")
            total = int(length) if length.isdecimal() else None
            if total and total > MAX_ARCHIVE_SIZE:
                raise too_large
            while chunk := response.read(_CHUNK_SIZE):
                if file.tell() + len(chunk) > MAX_ARCHIVE_SIZE:
                    raise too_large
                progress("Downloading", file.write(chunk), total)
            if total and file.tell() < total:
                raise DownloadError(f"{url} broke off after {file.tell():,} of {total:,} bytes. Try again.")
    except (OSError, HTTPException, ValueError) as error:
        if is_shortage(error):
            raise
        raise DownloadError(f"{url} could not be downloaded: {error}.") from None


def _unpack(archive: Path, layout: Layout, folder: Path, progress: Progress) -> None:
    with ZipFile(archive) as source:
        entries = _files(source.infolist())
        places = {place: entries[path] for place, path in layout(list(entries)).items()}
        # ZipFile yields no more of an entry than the size that it declares.
        total = sum(entry.file_size for entry in places.values())
        if total > MAX_UNPACKED_SIZE:
            raise DownloadError(f"unpacks to {total:,} bytes, more than the limit of {MAX_UNPACKED_SIZE:,}.")
        if total > (free := shutil.disk_usage(archive).free):
            raise DownloadError(f"unpacks to {total:,} bytes, but the disk has only {free:,} free.")
        for place, entry in places.items():
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            # Only bytes are copied, so an entry that is a link becomes a plain file.
            with source.open(entry) as packed, (folder / place).open("wb") as file:
                while chunk := packed.read(_CHUNK_SIZE):
                    progress("Unpacking", file.write(chunk), total)


def _files(entries: list[ZipInfo]) -> dict[PurePosixPath, ZipInfo]:
    files = {}
    for entry in entries:
        parts = entry.filename.replace("\\", "/").split("/")
        if not parts[0] or ".." in parts or any(part[1:2] == ":" for part in parts):
            raise DownloadError(f"has an entry that points outside its folder, {entry.filename!r}.")
        if parts[-1] not in ("", ".") and parts[0] != "__MACOSX":
            files[PurePosixPath(*parts)] = entry
    return files
