"""The errors that drsalign raises. Each message names the cause and, where there is one, the remedy."""

import errno
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike

# Torch has no class for a failed allocation on the CPU, nor Python for a library that does not fit in memory.
_NO_MEMORY = re.compile(r"allocate memory|not enough memory|out of memory|bad_alloc|failed to map segment", re.I)


class DrsalignError(Exception):
    """The base of every error that is the input's or the environment's fault, and not a bug."""


class InputError(DrsalignError):
    """A text or a file cannot be used as it is."""

    @classmethod
    def at(cls, path: str | PathLike[str], line: int, message: str) -> "InputError":
        """An error that points at a line, counted from 1."""
        return cls(f"{path}:{line}: {message}")


class TooLargeError(InputError):
    """Two graphs are not copies of each other, and have too many pairs of like items to search."""


class IncompleteError(InputError):
    """Some documents could not be written in the format that was asked for. All the others were."""

    losses: Counter[str]
    """What `write` would have returned."""


class ModelError(DrsalignError):
    """A model, or the encoder under it, cannot be found or loaded."""


class DownloadError(DrsalignError):
    """An archive cannot be fetched, or is not what it should be."""


class ClusterError(DrsalignError):
    """A Dask cluster cannot be reached, or cannot do the work."""


class ResourceError(DrsalignError):
    """The machine refused something: memory, room on a disk, or writing a file."""


def is_shortage(error: BaseException) -> bool:
    """Whether an error comes from too little memory or a full disk, and so is not the fault of a file or a server."""
    return _lacks_memory(error) or _lacks_room(error)


@contextmanager
def naming_resources(name: str | PathLike[str] | None = None) -> Iterator[None]:
    """Turn what the machine refuses into a `ResourceError`. `name` is the file that is being written."""
    try:
        yield
    except (MemoryError, OSError, RuntimeError, ImportError) as error:
        if _lacks_memory(error):
            raise ResourceError("There is too little memory. Free some, or use a smaller model or input.") from error
        if not isinstance(error, OSError):
            raise
        cause = error.strerror or str(error)
        if _lacks_room(error):
            cause += ". The disk is full: free some room, or write to another"
        if file := name or error.filename:
            cause = f"{file}: {cause}"
        raise ResourceError(f"{cause}.") from error


def _lacks_memory(error: BaseException) -> bool:
    # An OSError's own text holds the name of its file, which can be anything.
    message = getattr(error, "strerror", None) or str(error)
    return isinstance(error, MemoryError) or bool(_NO_MEMORY.search(message))


def _lacks_room(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
