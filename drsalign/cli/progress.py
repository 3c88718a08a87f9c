"""Progress on standard error, for commands that take a while."""

from collections.abc import Iterable

from tqdm import tqdm

from drsalign.drs import Document


def counted(documents: Iterable[Document]) -> Iterable[Document]:
    """The same documents, counted as they pass if standard error is a terminal."""
    return tqdm(documents, unit=" texts", disable=None, delay=2, leave=False, smoothing=0)
