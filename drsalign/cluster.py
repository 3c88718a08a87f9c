"""Parsing a corpus on an existing Dask cluster, shard by shard, so that an interrupted job can carry on."""

import hashlib
import json
import pkgutil
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import TYPE_CHECKING

from drsalign.drs import Document
from drsalign.errors import ClusterError, naming_resources
from drsalign.formats.files import StrPath, write_whole
from drsalign.formats.jsonl import format_json, parse_json
from drsalign.loading import Parser, load, model_path
from drsalign.text.chunks import in_chunks

if TYPE_CHECKING:
    from distributed import Client, Future

_CONNECT_SECONDS = 15
"""For how long the scheduler may be silent."""
_WORKER_SECONDS = 30
"""For how long the cluster may be without a worker: enough for one to be started, or restarted."""
_POLL_SECONDS = 2
"""How often the cluster's health is looked at while a shard is awaited."""
_SHARDS_A_THREAD = 2
"""One being parsed and one waiting, so that no worker idles and memory stays flat."""
_loading = Lock()


def parse_on_cluster(
    texts: Iterable[str], scheduler: str, model: str = "en", device: str | None = None, shards: StrPath | None = None
) -> Iterator[Document]:
    """What `load(model, device).parse(texts)` gives, lazily and in order, parsed by the cluster's workers.

    Each worker needs drsalign, and `model` under the same name or path. Finished shards are kept in the folder
    `shards`, and a later call with the same texts and model takes them from there.
    """

    # The scheduler unpickles every task, and may lack drsalign. An inner function is pickled whole, not as an import.
    def parse(*arguments: object) -> object:
        return pkgutil.resolve_name("drsalign.cluster:_parse")(*arguments)

    with naming_resources(), _connected(scheduler) as client:
        stamp = _stamp(model)
        waiting: deque[tuple[Path | Future, Path | None]] = deque()
        # The shards are the parser's own chunks, so they are batched, and so rounded, as in a local run.
        for chunk in in_chunks(texts):
            name = hashlib.sha256(json.dumps([stamp, chunk]).encode()).hexdigest()
            file = Path(shards, f"{name}.shard") if shards else None
            if file and file.exists():
                waiting.append((file, None))
            else:
                waiting.append((client.submit(parse, chunk, model, device, pure=False), file))
            while len(waiting) > _SHARDS_A_THREAD * _threads(client) + 1:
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
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    states = [file.stat() for file in files if file.exists()]
    return [version("drsalign"), model, *((state.st_size, state.st_mtime_ns) for state in states)]


@contextmanager
def _connected(scheduler: str) -> Iterator["Client"]:
    try:
        from distributed import Client
        from distributed.comm import CommClosedError
    except ImportError:
        raise ClusterError('Parsing on a cluster needs Dask: install drsalign with its "dask" extra.') from None
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(f"There is no Dask scheduler at {scheduler}: {error}") from None
    with client:
        try:
            yield client
        except Exception as error:
            # Dask has many errors for a scheduler that has gone, depending on the call that finds it out.
            if client.status != "running" or isinstance(error, CommClosedError | TimeoutError):
                raise ClusterError(f"The Dask scheduler at {scheduler} has stopped answering. Restart it.") from error
            raise


def _threads(client: "Client") -> int:
    return sum(client.nthreads(callback_timeout=_CONNECT_SECONDS).values())


def _collect(source: "Path | Future", file: Path | None) -> Iterator[Document]:
    """The documents of a shard, which are also kept in `file` if there is one."""
    lines = source.read_text(encoding="utf-8") if isinstance(source, Path) else _result(source)
    if file:
        file.parent.mkdir(exist_ok=True)
        with write_whole(file) as kept:
            kept.write(lines)
    return parse_json(lines.split("\n"))


def _result(future: "Future") -> str:
    """Wait for a shard, for as long as there is a worker to parse it."""
    from distributed import KilledWorker
    from distributed.client import FutureCancelledError

    last_worker = monotonic()
    try:
        while monotonic() - last_worker < _WORKER_SECONDS:
            with suppress(TimeoutError):
                return str(future.result(timeout=_POLL_SECONDS))
            if _threads(future.client):
                last_worker = monotonic()
    except (KilledWorker, FutureCancelledError) as error:
        raise ClusterError(f"The cluster lost a shard for good: {error}") from None
    except ImportError as error:
        raise ClusterError(f"A worker cannot parse: {error}. Install this version of drsalign on each.") from error
    raise ClusterError(f"The cluster has had no workers for {_WORKER_SECONDS} s. Start some with `dask worker`.")


def _parse(texts: list[str], model: str, device: str | None) -> str:
    with _loading:
        parser = _parser(model, device)
    return "".join(map(format_json, parser.parse(texts)))


@cache
def _parser(model: str, device: str | None) -> Parser:
    """Loaded once in each worker."""
    return load(model, device)
