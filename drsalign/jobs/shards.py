"""A shard is a run of texts that is parsed in one go. This is how one is parsed, wherever that is, and kept."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, Protocol

import drsalign
from drsalign.errors import ResourceError, naming_resources
from drsalign.formats.files import StrPath, target_of, write_whole
from drsalign.formats.inputs import SHARDS_SUFFIX
from drsalign.loading import Parser, model_path
from drsalign.output import Rendered, render
from drsalign.text.named import Text

SHARDS_A_WORKER = 2
"""One being parsed and one waiting, so that no worker idles and memory stays flat."""

_PACKAGE = Path(drsalign.__file__).parent
_NOT_PARSING = ("experiments", "models", "__pycache__")
"""The folders of the package that differ between installations of one version, or that hold other models."""
_LOCK = ".lock"


class Shard(NamedTuple):
    """Plain data, so that it can pass through a process that lacks drsalign."""

    start: int
    """The number of its first text among all of the job."""
    texts: list[str]
    ids: list[str | None]
    format: str | None


class Runner(Protocol):
    """Where shards are parsed: in this process, by local workers or on a cluster."""

    def stamp(self) -> str:
        """The `stamp` of the model that it parses with."""

    def backlog(self) -> int:
        """How many shards to submit ahead of the one that is awaited."""

    def submit(self, shard: Shard) -> Callable[[], Rendered]:
        """Start on a shard. The result waits for its output."""


def parse_shard(parser: Parser, shard: Shard) -> Rendered:
    texts = [Text(text, name) for text, name in zip(shard.texts, shard.ids, strict=True)]
    return render(parser.parse(texts), shard.start, shard.format)


def stamp(model: str, device: str | None) -> str:
    """A digest of what decides a text's result: the model, the code and the device.

    It is of the files' contents, since neither a model's name nor a checkout's version number changes with them.
    """
    path = model_path(model)
    files = [path] if path.is_file() else _files_under(path)
    digest = hashlib.sha256(repr(device).encode())
    for file in [*files, *_files_under(_PACKAGE)]:
        with file.open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()


def _files_under(folder: Path) -> list[Path]:
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name not in _NOT_PARSING)
        files += [Path(parent, name) for name in sorted(names) if not name.startswith(".")]
    return files


class Store:
    """A folder of finished shards. Each is named by a digest of all that went into it, so no other job finds it."""

    def __init__(self, folder: Path, model_stamp: str) -> None:
        self.folder, self.model_stamp = folder, model_stamp

    def find(self, shard: Shard) -> Rendered | None:
        try:
            return Rendered(*json.loads(self._file(shard).read_bytes()))
        except (FileNotFoundError, ValueError):  # A cut in power can leave a file short.
            return None

    def keep(self, shard: Shard, output: Rendered) -> None:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        with write_whole(self._file(shard)) as file:
            file.write(json.dumps(output))

    def _file(self, shard: Shard) -> Path:
        name = hashlib.sha256(json.dumps([self.model_stamp, shard]).encode()).hexdigest()
        return self.folder / f"{name}.shard"


@contextmanager
def folder_for(output: StrPath) -> Iterator[Path]:
    """`OUTPUT.shards`, which holds all of a job's unfinished work, and which one job has at a time.

    It is removed at the end if it has no shards. Only its owner may read it, as the output may be private.
    """
    from filelock import FileLock, Timeout

    folder = Path(f"{target_of(output)}{SHARDS_SUFFIX}")
    with naming_resources(output):
        folder.mkdir(mode=0o700, exist_ok=True)
        try:
            lock = FileLock(folder / _LOCK).acquire(blocking=False)
        except Timeout:
            raise ResourceError(f"Another job is writing {output}. Wait for it, or choose another output.") from None
    try:
        with lock:
            _remove(folder, ".*.partial*")  # What a job that was killed had half written.
            yield folder
    finally:
        _remove(folder, _LOCK)
        with suppress(OSError):
            folder.rmdir()


def discard(folder: Path) -> None:
    """Remove the shards of a job that is done, and those of any earlier job that was given up."""
    _remove(folder, "*.shard")


def _remove(folder: Path, pattern: str) -> None:
    for file in folder.glob(pattern):
        file.unlink(missing_ok=True)
