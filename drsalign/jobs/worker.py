"""A local worker: `python -m drsalign.jobs.worker MODEL DEVICE`.

It pickles to standard output how many more like it would fit in memory, and then the output of each shard that is
pickled to its standard input. An error of ours takes the place of either.
"""

import gc
import os
import pickle
import sys
import traceback
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

import psutil

from drsalign.errors import DrsalignError, naming_resources
from drsalign.jobs.shards import Shard, parse_shard
from drsalign.loading import load
from drsalign.machine import COLLECT_EVERY, free_memory

_WORKING_MEMORY = 500 * 2**20
"""The bytes that a worker needs besides its model: enough for any shard but a very long text."""
_GPU_OVERHEAD = 1500 * 2**20
"""Likewise on a GPU, where each process has a context of its own as well as its batches."""


def main(model: str, device: str | None) -> None:
    # The answers get a descriptor of their own, so that whatever a library prints cannot get among them.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    shards: SimpleQueue[Shard] = SimpleQueue()
    Thread(target=_listen, args=(shards,)).start()
    gc.set_threshold(COLLECT_EVERY)
    try:
        parser = load(model, device)
        _send(_room(device), answers)
        while True:
            with naming_resources():
                output = parse_shard(parser, shards.get())
            _send(output, answers)
    except DrsalignError as error:
        _send(error, answers)
    except BaseException:
        traceback.print_exc()
    os._exit(1)


def _listen(shards: SimpleQueue[Shard]) -> None:
    """Take in shards. The pipe closes however the parent ends, and then so does this process, even in mid-shard."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            shards.put(pickle.load(sys.stdin.buffer))
    os._exit(0)


def _send(answer: object, answers: BinaryIO) -> None:
    with suppress(BrokenPipeError):  # The parent has gone, as `_listen` is about to find.
        pickle.dump(answer, answers)
        answers.flush()


def _room(device: str | None) -> int:
    size = psutil.Process().memory_info().rss + _WORKING_MEMORY
    room = (free_memory() - _WORKING_MEMORY) // size
    torch = sys.modules.get("torch")
    if torch and torch.cuda.is_initialized():
        free, _ = torch.cuda.mem_get_info(torch.device(device or "cuda").index)
        room = min(room, free // (torch.cuda.max_memory_reserved(device) + _GPU_OVERHEAD))
    return int(max(room, 0))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2] or None)
