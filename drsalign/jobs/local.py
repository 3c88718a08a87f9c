"""Parsing shards on this machine: in this process, or by workers.

A worker is a new interpreter that talks over its standard streams. Those of `multiprocessing` would run the user's
script again as they start, and would outlive a parent that is killed.
"""

import math
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from queue import SimpleQueue
from threading import Lock, Semaphore
from typing import Any

import drsalign
from drsalign.errors import ResourceError
from drsalign.jobs.shards import SHARDS_A_WORKER, Shard, parse_shard, stamp
from drsalign.machine import cores
from drsalign.output import Rendered

_WORKING_CHARACTERS = 200_000
"""The longest shard that a worker's share of memory is meant for. A longer one takes several shares."""


class InProcess:
    def __init__(self, model: str, device: str | None) -> None:
        self.stamp = partial(stamp, model, device)
        self.parser = drsalign.load(model, device)

    def backlog(self) -> int:
        return 0

    def submit(self, shard: Shard) -> Callable[[], Rendered]:
        return partial(parse_shard, self.parser, shard)


class Workers:
    """Up to `jobs` processes, each with its own copy of the model. With `within_memory`, only as many as fit."""

    def __init__(self, model: str, device: str | None, jobs: int, within_memory: bool) -> None:
        self.model, self.device, self.jobs, self.within_memory = model, device, jobs, within_memory
        self.stamp = partial(stamp, model, device)
        self.started: list[_Worker] = []
        self.idle: SimpleQueue[_Worker] = SimpleQueue()
        self.shares: _Shares | None = None

    def __enter__(self) -> "Workers":
        threads = max(cores() // self.jobs, 1)
        try:
            # The first loads alone: it may have an encoder to fetch, and it shows how much memory each will take.
            first = self._start(threads)
            room = first.loaded()
            if self.within_memory:
                self.jobs = min(self.jobs, 1 + room)
                self.shares = _Shares(1 + room)
            for _ in range(self.jobs - 1):
                self._start(threads)
        except BaseException:
            self._stop()
            raise
        self.waiters = ThreadPoolExecutor(self.jobs)
        return self

    def __exit__(self, *error: object) -> None:
        self._stop()
        self.waiters.shutdown(cancel_futures=True)

    def backlog(self) -> int:
        return SHARDS_A_WORKER * self.jobs

    def submit(self, shard: Shard) -> Callable[[], Rendered]:
        return self.waiters.submit(self._parse, shard).result

    def _parse(self, shard: Shard) -> Rendered:
        worker = self.idle.get()
        try:
            with self.shares.held_for(shard) if self.shares else nullcontext():
                return worker.parse(shard)
        finally:
            self.idle.put(worker)

    def _start(self, threads: int) -> "_Worker":
        worker = _Worker(self.model, self.device, threads)
        self.started.append(worker)
        self.idle.put(worker)
        return worker

    def _stop(self) -> None:
        for worker in self.started:
            worker.stop()


class _Shares:
    """The free memory, in shares of what one worker usually takes. Long texts wait until there are enough."""

    def __init__(self, count: int) -> None:
        self.count, self.free, self.turn = count, Semaphore(count), Lock()

    @contextmanager
    def held_for(self, shard: Shard) -> Iterator[None]:
        needed = min(math.ceil(sum(map(len, shard.texts)) / _WORKING_CHARACTERS) or 1, self.count)
        with self.turn:  # Two that each held some would wait for each other.
            for _ in range(needed):
                self.free.acquire()
        try:
            yield
        finally:
            self.free.release(needed)


class _Worker:
    """The parent's end of `drsalign.jobs.worker`."""

    def __init__(self, model: str, device: str | None, threads: int) -> None:
        # With -P and this path, it imports what its parent does, whatever files lie in the current folder.
        settings = {
            "PYTHONPATH": os.pathsep.join(map(str, sys.path)),
            "OMP_NUM_THREADS": str(threads),
            "RAYON_NUM_THREADS": str(threads),
        }
        self.process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", "drsalign.jobs.worker", model, device or ""],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | settings,
            start_new_session=True,  # Ctrl-C is for the parent to handle.
        )
        self.room: int | None = None

    def loaded(self) -> int:
        """Wait for the model. The result is how many more such workers there is memory for."""
        if self.room is None:
            self.room = int(self._answer())
        return self.room

    def parse(self, shard: Shard) -> Rendered:
        self.loaded()
        with suppress(BrokenPipeError):  # That it has died shows as its answer is read.
            pickle.dump(shard, self.process.stdin)
            self.process.stdin.flush()
        return Rendered(*self._answer())

    def stop(self) -> None:
        self.process.kill()
        with suppress(BrokenPipeError), self.process:
            pass  # Leaving the block closes its pipes and waits for it.

    def _answer(self) -> Any:
        try:
            answer = pickle.load(self.process.stdout)
        except (EOFError, pickle.UnpicklingError):
            raise ResourceError(
                f"A worker ended with status {self.process.wait()}. If memory ran out, give fewer `--jobs`."
            ) from None
        if isinstance(answer, Exception):
            raise answer
        return answer
