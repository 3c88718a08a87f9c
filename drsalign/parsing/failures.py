"""Putting a failure to read a model down to its true cause."""

from collections.abc import Iterator
from contextlib import contextmanager

from drsalign.errors import DrsalignError, ModelError, is_shortage, naming_resources


@contextmanager
def blaming(message: str) -> Iterator[None]:
    """Turn any failure into a ModelError with `message`, unless its cause is known or the machine ran out of room."""
    with naming_resources():
        try:
            yield
        except Exception as error:  # tokenizers raises plain Exception, and the hub's client those of its HTTP library.
            if isinstance(error, DrsalignError) or is_shortage(error):
                raise
            cause = " ".join(str(error).split())
            raise ModelError(f"{message} ({type(error).__name__}: {cause})") from error
