"""What every parser offers, and loading one by name or path."""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from drsalign.drs import Document
from drsalign.drs.errors import InputError, ModelError

if TYPE_CHECKING:
    import torch

SHIPPED = Path(__file__).parent / "models"
MODELS = ("en", "en-small", "en-sbn")
LONGEST_TEXT = 200_000
"""The most characters of one text that a parser takes."""

_CHUNK_TEXTS, _CHUNK_CHARACTERS = 1000, 100_000


class Parser(Protocol):
    def parse(self, texts: Iterable[str]) -> Iterator[Document]:
        """One document for each text, lazily and in order."""


def load(model: str | PathLike[str] = "en", device: str | None = None) -> Parser:
    """Load `en`, `en-small`, `en-sbn`, a folder from `drsalign export`, or an archive from `allennlp train`.

    `device` is a name that torch knows, such as `cpu` or `cuda:1`. The default is a CUDA GPU if there is one.
    """
    path = SHIPPED / model if isinstance(model, str) and model in MODELS else Path(model)
    if path.is_dir():
        from drsalign.anchored.storage import load_exported

        return load_exported(path, _device(device))
    if not path.is_file():
        raise ModelError(
            f'There is no model "{fspath(model)}". Give {", ".join(MODELS)}, an exported folder or an AllenNLP archive.'
        )
    require_allennlp(path)
    from drsalign.training.archives import open_archive

    return open_archive(path, _device(device))


def require_allennlp(archive: Path) -> None:
    if find_spec("allennlp") is None:
        raise ModelError(f"{archive}: opening an archive needs AllenNLP, which `uv sync` installs in a checkout.")


def in_chunks(texts: Iterable[str]) -> Iterator[list[str]]:
    """Enough texts at a time to fill batches of like length, and few enough to keep memory flat."""
    if isinstance(texts, str):
        raise InputError("`parse` takes several texts. Put a single one in a list.")
    chunk: list[str] = []
    size = 0
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise InputError(f"Text {number} is of type {type(text).__name__}, not a string.")
        if len(text) > LONGEST_TEXT:
            raise InputError(
                f"Text {number} has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}. Split it."
            )
        chunk.append(text)
        size += len(text)
        if len(chunk) == _CHUNK_TEXTS or size >= _CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _device(name: str | None) -> "torch.device":
    import torch

    try:
        device = torch.device(name or ("cuda" if torch.cuda.is_available() else "cpu"))
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise ModelError(f'The device "{name}" cannot be used: {str(error).splitlines()[0]}') from None
    return device
