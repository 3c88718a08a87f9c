"""The releases of the Parallel Meaning Bank: where they are kept, and fetching them."""

import re
from functools import partial
from pathlib import Path, PurePosixPath

from drsalign.errors import DownloadError, InputError
from drsalign.formats.downloads import Progress, download_archive
from drsalign.formats.files import StrPath

FOLDER = "data/pmb"
BASE_URL = "https://pmb.let.rug.nl/releases/"
ARCHIVES = {
    "2.2.0": "exp_data_2.2.0.zip",
    "3.0.0": "exp_data_3.0.0.zip",
    "4.0.0": "exp_data_4.0.0.zip",
    "5.1.0": "pmb-5.1.0.zip",
}

_DOCUMENT_FOLDER = re.compile(r"/p\d\d/d\d{4}/")
_TIERS = ("gold", "silver", "bronze")


def download(
    release: str, folder: StrPath = FOLDER, base_url: str = BASE_URL, progress: Progress | None = None
) -> Path:
    """Fetch a release and unpack it to `FOLDER/RELEASE`, which is returned. That appears whole or not at all.

    A release that is there already is left as it is.
    """
    if release not in ARCHIVES:
        raise InputError(f'"{release}" is not a release that can be downloaded. Choose from {", ".join(ARCHIVES)}.')
    target = Path(folder) / release
    if not is_present(release, folder):
        url = f"{base_url.rstrip('/')}/{ARCHIVES[release]}"
        download_archive(url, target, f"PMB {release}", partial(_places, release), progress)
    return target


def is_present(release: str, folder: StrPath = FOLDER) -> bool:
    """Whether `FOLDER/RELEASE` holds the release's English gold training set."""
    return Path(folder, release, _landmark(release)).is_file()


def _landmark(release: str) -> PurePosixPath:
    return PurePosixPath("en/train/gold.sbn" if release == "5.1.0" else "en/gold/train.txt")


def _places(release: str, paths: list[PurePosixPath]) -> dict[PurePosixPath, PurePosixPath]:
    """The file for each place: the data sets, and the licences and notes at the top of the archive."""
    # A full release also has a folder for each of its documents, which is most of it.
    paths = [path for path in paths if not _DOCUMENT_FOLDER.search(str(path))]
    root, language = _root(paths, release)
    places = {}
    for path in paths:
        if path.is_relative_to(root):
            inner = path.relative_to(root)
            if inner.parts[0] in _TIERS:
                inner = language / inner
            places[inner] = path
        elif path.parent in root.parents or path.parent.name.lower() in ("licenses", "licences"):
            places.setdefault(PurePosixPath(*path.parts[1:] or path.parts), path)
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
