"""Noticing when a stream of input waits, perhaps for the answers so far."""

from collections.abc import Iterable, Iterator
from queue import Empty, Queue
from threading import Thread
from typing import TypeVar

_PAUSE_SECONDS = 0.2

Item = TypeVar("Item")


def with_pauses(items: Iterable[Item]) -> Iterator[Item | None]:
    """The items, which another thread reads, and None whenever the next is slow to come."""
    arrived: Queue[Item | Exception] = Queue(maxsize=1)

    def read() -> None:
        try:
            for item in items:
                arrived.put(item)
            arrived.put(StopIteration())
        except Exception as error:
            arrived.put(error)

    Thread(target=read, daemon=True).start()
    while True:
        try:
            item = arrived.get(timeout=_PAUSE_SECONDS)
        except Empty:
            yield None
            continue
        if isinstance(item, StopIteration):
            return
        if isinstance(item, Exception):
            raise item
        yield item
