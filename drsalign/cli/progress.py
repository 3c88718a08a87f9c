"""Progress on standard error, for commands that take a while."""

from collections.abc import Iterable

from drsalign.drs import Document

_QUIET_SECONDS = 2
"""A run that is over sooner shows no progress."""


def counted(documents: Iterable[Document]) -> Iterable[Document]:
    """The same documents, counted as they pass if standard error is a terminal."""
    from tqdm import tqdm  # `--help` does without it.

    return tqdm(documents, unit=" texts", disable=None, delay=_QUIET_SECONDS, leave=False, smoothing=0)
