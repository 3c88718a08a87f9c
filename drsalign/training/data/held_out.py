"""The texts that a model will be scored on, and so must never learn from."""

from collections.abc import Iterable

from drsalign import formats
from drsalign.formats.files import StrPath
from drsalign.text.words import bare_text


def bare_texts(paths: Iterable[StrPath]) -> set[str]:
    """The texts of some files of DRSs, without case or punctuation."""
    return {bare_text(document.text) for path in paths for document in formats.read(path)}
