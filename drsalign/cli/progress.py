"""Progress on standard error, for commands that take a while."""

from collections.abc import Iterable
from typing import TypeVar

_Item = TypeVar("_Item")

_QUIET_SECONDS = 2
"""A run that is over sooner shows no progress."""


def counted(texts: Iterable[_Item]) -> Iterable[_Item]:
    """The same texts or documents, counted as they pass if standard error is a terminal."""
    from tqdm import tqdm  # `--help` does without it.

    return tqdm(texts, unit=" texts", disable=None, delay=_QUIET_SECONDS, leave=False, smoothing=0)
