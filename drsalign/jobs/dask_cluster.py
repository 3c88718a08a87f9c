"""Parsing shards on an existing Dask cluster."""

import pkgutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from threading import Lock
from time import monotonic
from typing import TYPE_CHECKING, Any

from drsalign.errors import ClusterError
from drsalign.jobs.shards import SHARDS_A_WORKER, Shard, parse_shard, stamp
from drsalign.loading import Parser, load
from drsalign.output import Rendered

if TYPE_CHECKING:
    from distributed import Client, Future

_CONNECT_SECONDS = 15
"""For how long the scheduler may be silent."""
_WORKER_SECONDS = 30
"""For how long the cluster may be without a worker: enough for one to be started, or restarted."""
_POLL_SECONDS = 2
"""How often the cluster's health is looked at while a shard is awaited."""
_loading = Lock()


class Cluster:
    """Each worker needs drsalign, and the model under the same name or path. This process needs no model."""

    def __init__(self, client: "Client", model: str, device: str | None) -> None:
        self.client, self.model, self.device = client, model, device
        self._stamp = str(_result(self._call("stamp")))

    def stamp(self) -> str:
        return self._stamp

    def backlog(self) -> int:
        return SHARDS_A_WORKER * _threads(self.client) + 1

    def submit(self, shard: Shard) -> Callable[[], Rendered]:
        future = self._call("_parse", self._stamp, *shard)
        return lambda: Rendered(*_result(future))

    def _call(self, function: str, *arguments: object) -> "Future":
        """Have a worker call a function of this module, with the model and the device before the arguments."""

        # The scheduler unpickles every task, and may lack drsalign. An inner function is pickled whole, not as an
        # import, and with it the arguments, in which Dask then takes no text for the key of another task.
        def call() -> object:
            return pkgutil.resolve_name(name)(*plain)

        name, plain = f"{__name__}:{function}", (self.model, self.device, *arguments)
        return self.client.submit(call, pure=False)


@contextmanager
def connected(scheduler: str, model: str, device: str | None) -> Iterator[Cluster]:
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
            yield Cluster(client, model, device)
        except Exception as error:
            # Dask has many errors for a scheduler that has gone, depending on the call that finds it out.
            if client.status != "running" or isinstance(error, CommClosedError | TimeoutError):
                raise ClusterError(f"The Dask scheduler at {scheduler} has stopped answering. Restart it.") from error
            raise


def _threads(client: "Client") -> int:
    return sum(client.nthreads(callback_timeout=_CONNECT_SECONDS).values())


def _result(future: "Future") -> Any:
    """Wait for a task, for as long as there is a worker to do it."""
    from distributed import KilledWorker
    from distributed.client import FutureCancelledError

    last_worker = monotonic()
    try:
        while monotonic() - last_worker < _WORKER_SECONDS:
            with suppress(TimeoutError):
                return future.result(timeout=_POLL_SECONDS)
            if _threads(future.client):
                last_worker = monotonic()
    except (KilledWorker, FutureCancelledError) as error:
        raise ClusterError(f"The cluster lost a shard for good: {error}") from None
    except ImportError as error:
        raise ClusterError(f"A worker cannot parse: {error}. Install this version of drsalign on each.") from error
    raise ClusterError(f"The cluster has had no workers for {_WORKER_SECONDS} s. Start some with `dask worker`.")


def _parse(model: str, device: str | None, expected: str, *shard: Any) -> tuple:
    with _loading:
        parser = _parser(model, device, expected)
    return tuple(parse_shard(parser, Shard(*shard)))


@lru_cache(maxsize=1)
def _parser(model: str, device: str | None, expected: str) -> Parser:
    """Loaded once in each worker, and again when the model's files change."""
    parser = load(model, device)
    if stamp(model, device) != expected:
        raise ClusterError(f'The workers differ in their versions of drsalign or of "{model}". Give each the same.')
    return parser
