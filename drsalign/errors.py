"""The errors that drsalign raises. Each message names the cause and, where there is one, the remedy."""

from os import PathLike


class DrsalignError(Exception):
    """The base of every error that is the input's or the environment's fault, and not a bug."""


class InputError(DrsalignError):
    """A text or a file cannot be used as it is."""

    @classmethod
    def at(cls, path: str | PathLike[str], line: int, message: str) -> "InputError":
        """An error that points at a line, counted from 1."""
        return cls(f"{path}:{line}: {message}")


class ModelError(DrsalignError):
    """A model, or the encoder under it, cannot be found or loaded."""
