"""Progress on standard error, for commands that take a while."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from drsalign.drs import Document

if TYPE_CHECKING:
    from tqdm import tqdm

_QUIET_SECONDS = 2
"""A run that is over sooner shows no progress."""


def counter(documents: Iterable[Document] | None = None) -> "tqdm":
    """A count of texts, shown if standard error is a terminal. Given documents, it counts them as they pass."""
    from tqdm import tqdm  # `--help` does without it.

    return tqdm(documents, unit=" texts", disable=None, delay=_QUIET_SECONDS, leave=False, smoothing=0)
