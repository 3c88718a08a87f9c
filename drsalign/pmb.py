"""The releases of the Parallel Meaning Bank: where they are kept, and fetching them."""

import re
import shutil
import zlib
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile, ZipInfo

from drsalign.errors import DownloadError, InputError, is_shortage, naming_resources
from drsalign.formats.files import StrPath

FOLDER = "data/pmb"
BASE_URL = "https://pmb.let.rug.nl/releases/"
ARCHIVES = {
    "2.2.0": "exp_data_2.2.0.zip",
    "3.0.0": "exp_data_3.0.0.zip",
    "4.0.0": "exp_data_4.0.0.zip",
    "5.1.0": "pmb-5.1.0.zip",
}
MAX_ARCHIVE_SIZE = 20 << 30
MAX_UNPACKED_SIZE = 20 << 30
TIMEOUT = 60
"""Seconds for which the server may be silent."""

_DOCUMENT_FOLDER = re.compile(r"/p\d\d/d\d{4}/")
_CHUNK_SIZE = 1 << 18
"""Bytes copied at a time: few enough for progress to show on a slow line."""
_TIERS = ("gold", "silver", "bronze")

Progress = Callable[[str, int, int | None], None]
"""Takes the stage (`Downloading` or `Unpacking`), the bytes just handled, and the stage's total if it is known."""


@naming_resources()
def download(
    release: str, folder: StrPath = FOLDER, base_url: str = BASE_URL, progress: Progress | None = None
) -> Path:
    """Fetch a release and unpack it to `FOLDER/RELEASE`, which is returned. That appears whole or not at all.

    A release that is there already is left as it is.
    """
    if release not in ARCHIVES:
        raise InputError(f'"{release}" is not a release that can be downloaded. Choose from {", ".join(ARCHIVES)}.')
    if not base_url.lower().startswith(("http://", "https://", "file://")):
        raise InputError(f'"{base_url}" is not a URL. It must start with https://, http:// or file://.')
    target = Path(folder) / release
    if is_present(release, folder):
        return target
    if target.is_symlink() or (target.exists() and (not target.is_dir() or any(target.iterdir()))):
        raise InputError(f"{target} is in the way, and does not hold PMB {release}. Move it, or choose another folder.")
    progress = progress or (lambda stage, done, total: None)
    url = f"{base_url.rstrip('/')}/{ARCHIVES[release]}"
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=f".{release}.", suffix=".partial", dir=target.parent) as scratch:
        archive, draft = Path(scratch, "archive.zip"), Path(scratch, "unpacked")
        _fetch(url, archive, progress)
        try:
            _unpack(archive, release, draft, progress)
        except (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError) as error:
            raise DownloadError(f"{url} is not a sound zip archive ({error}).") from None
        except DownloadError as error:
            raise DownloadError(f"{url} {error}") from None
        if target.is_dir():
            target.rmdir()  # Windows does not rename onto a folder, even an empty one.
        draft.rename(target)
    return target


def is_present(release: str, folder: StrPath = FOLDER) -> bool:
    """Whether `FOLDER/RELEASE` holds the release's English gold training set."""
    return Path(folder, release, _landmark(release)).is_file()


def _landmark(release: str) -> PurePosixPath:
    return PurePosixPath("en/train/gold.sbn" if release == "5.1.0" else "en/gold/train.txt")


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


def _unpack(archive: Path, release: str, folder: Path, progress: Progress) -> None:
    with ZipFile(archive) as source:
        places = _places(source.infolist(), release)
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


def _places(entries: list[ZipInfo], release: str) -> dict[PurePosixPath, ZipInfo]:
    """Where each wanted entry goes: the data sets, and the licences and notes at the top of the archive."""
    paths = {}
    for entry in entries:
        parts = entry.filename.replace("\\", "/").split("/")
        if not parts[0] or ".." in parts or any(part[1:2] == ":" for part in parts):
            raise DownloadError(f"has an entry that points outside its folder, {entry.filename!r}.")
        # A full release also has a folder for each of its documents, which is most of it.
        if parts[-1] not in ("", ".") and parts[0] != "__MACOSX" and not _DOCUMENT_FOLDER.search(entry.filename):
            paths[PurePosixPath(*parts)] = entry
    root, language = _root(list(paths), release)
    places = {}
    for path, entry in paths.items():
        if path.is_relative_to(root):
            inner = path.relative_to(root)
            if inner.parts[0] in _TIERS:
                inner = language / inner
            places[inner] = entry
        elif path.parent in root.parents or path.parent.name.lower() in ("licenses", "licences"):
            places.setdefault(PurePosixPath(*path.parts[1:] or path.parts), entry)
    return places


def _root(paths: list[PurePosixPath], release: str) -> tuple[PurePosixPath, str]:
    """The folder that holds the data sets, which is found and not assumed, and the language folder that they lack."""
    landmark = _landmark(release)
    # A release of English alone may have no folder for it.
    for language, ending in (("", landmark.parts), ("en", landmark.parts[1:])):
        found = [path for path in paths if path.parts[-len(ending) :] == ending]
        several_languages = language and len(found) > 1
        if found and not several_languages:
            shallowest = min(found, key=lambda path: len(path.parts))
            return shallowest.parents[len(ending) - 1], language
    raise DownloadError(f"does not have the layout of PMB {release}: it lacks {landmark}.")
