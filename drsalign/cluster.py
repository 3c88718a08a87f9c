"""Parsing a corpus on an existing Dask cluster, shard by shard, so that an interrupted job can carry on."""

import hashlib
import json
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import version
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from drsalign.drs import Document
from drsalign.errors import DrsalignError
from drsalign.formats.files import write_whole
from drsalign.formats.jsonl import format_json, parse_json
from drsalign.loading import Parser, load, model_path
from drsalign.text.chunks import in_chunks

if TYPE_CHECKING:
    from distributed import Client, Future

_CONNECT_SECONDS = 15
_loading = Lock()


def parse_on_cluster(
    texts: Iterable[str], scheduler: str, model: str = "en", device: str | None = None, shards: Path | None = None
) -> Iterator[Document]:
    """What `load(model, device).parse(texts)` gives, lazily and in order, parsed by the cluster's workers.

    Each worker needs drsalign, and `model` under the same name or path. Finished shards are kept in the folder
    `shards`, and a later call with the same texts and model takes them from there.
    """
    stamp = _stamp(model)
    with _connect(scheduler) as client:
        waiting: deque[tuple[Path | Future, Path | None]] = deque()
        # The shards are the parser's own chunks, so they are batched, and so rounded, as in a local run.
        for chunk in in_chunks(texts):
            name = hashlib.sha256(json.dumps([stamp, chunk]).encode()).hexdigest()
            file = shards and shards / f"{name}.shard"
            source = file if file and file.exists() else client.submit(_parse, chunk, model, device, pure=False)
            waiting.append((source, file))
            while len(waiting) > 2 * sum(client.nthreads().values()) + 1:
                yield from _collect(*waiting.popleft())
        while waiting:
            yield from _collect(*waiting.popleft())


def discard(shards: Path) -> None:
    """Remove the shards of a job that is done, and their folder if it holds nothing else."""
    for file in shards.glob("*.shard"):
        file.unlink()
    if shards.is_dir() and not any(shards.iterdir()):
        shards.rmdir()


def _stamp(model: str) -> list[object]:
    """What tells one model from another that has taken its name."""
    path = model_path(model)
    files = sorted(path.iterdir()) if path.is_dir() else [path] * path.exists()
    return [version("drsalign"), model, *((file.stat().st_size, file.stat().st_mtime_ns) for file in files)]


def _connect(scheduler: str) -> "Client":
    try:
        from distributed import Client
    except ImportError:
        raise DrsalignError('Parsing on a cluster needs Dask: install drsalign with its "dask" extra.') from None
    try:
        return Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise DrsalignError(f"There is no Dask scheduler at {scheduler}: {error}") from None


def _collect(source: "Path | Future", file: Path | None) -> Iterator[Document]:
    """The documents of a shard. One that has just been parsed is kept in `file`."""
    from distributed import KilledWorker
    from distributed.client import FutureCancelledError

    try:
        lines = source.read_text(encoding="utf-8") if isinstance(source, Path) else source.result()
    except (KilledWorker, FutureCancelledError) as error:
        raise DrsalignError(f"The cluster lost a shard for good: {error}") from None
    if file and file != source:
        file.parent.mkdir(exist_ok=True)
        with write_whole(file) as kept:
            kept.write(lines)
    return parse_json(lines.split("\n"))


def _parse(texts: list[str], model: str, device: str | None) -> str:
    with _loading:
        parser = _parser(model, device)
    return "".join(map(format_json, parser.parse(texts)))


@cache
def _parser(model: str, device: str | None) -> Parser:
    """Loaded once in each worker."""
    return load(model, device)
