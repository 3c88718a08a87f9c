"""What every parser offers, and loading one by name or path."""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from itertools import chain
from os import PathLike, environ, fspath
from pathlib import Path
from typing import Protocol

from drsalign.drs import Document
from drsalign.drs.notation import CLAUSES, SBN
from drsalign.errors import ModelError, naming_resources

SHIPPED = Path(__file__).parent / "models"
MODELS = ("en", "en-small", "en-sbn")
_DEFAULT_ALIGNERS = {CLAUSES: "en", SBN: "en-sbn"}
_GPU_DRIVERS = ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg", "C:/Windows/System32/nvcuda.dll")
"""Of NVIDIA and AMD on Linux, of WSL, and of Windows. Without one, torch is not imported just to ask it."""


class Parser(Protocol):
    def parse(self, texts: Iterable[str]) -> Iterator[Document]:
        """One document for each text, lazily and in order."""


@naming_resources()
def load(model: str | PathLike[str] = "en", device: str | None = None) -> Parser:
    """Load `en`, `en-small`, `en-sbn`, a folder from `drsalign export`, or an archive from `allennlp train`.

    `device` is a name that torch knows, such as `cpu` or `cuda:1`. The default is a CUDA GPU if torch is
    installed and can use one. An exported model on `cpu` needs no torch.
    """
    path = model_path(model)
    if path.is_dir():
        from drsalign.parsing.opening import open_exported

        return open_exported(path, _device(device))
    if not path.is_file():
        raise ModelError(
            f'There is no model "{fspath(model)}". Give {", ".join(MODELS)}, an exported folder or an AllenNLP archive.'
        )
    require_allennlp(path)
    from drsalign.training.archives import open_archive

    return open_archive(path, _device(device))


def align(
    documents: Iterable[Document], model: str | PathLike[str] | Parser | None = None, device: str | None = None
) -> Iterator[Document]:
    """The same documents, lazily, with every clause aligned to its document's text. Only the spans change.

    `model` is an anchored parser, or what `load` takes to get one. The default is `en` or, for SBN, `en-sbn`.
    """
    documents = iter(documents)
    if (first := next(documents, None)) is None:
        return
    from drsalign.parsing import aligner

    model = model or _DEFAULT_ALIGNERS[first.signature.notation]
    parser = load(model, device) if isinstance(model, str | PathLike) else model
    if not isinstance(parser, aligner.AnchoredParser):
        raise ModelError("Aligning needs an anchored model: a shipped one, or a folder from `drsalign export`.")
    yield from aligner.align(parser, chain([first], documents))


def model_path(model: str | PathLike[str]) -> Path:
    return SHIPPED / model if isinstance(model, str) and model in MODELS else Path(model)


def require_allennlp(archive: Path) -> None:
    if find_spec("allennlp") is None:
        raise ModelError(f"{archive}: opening an archive needs AllenNLP, which `uv sync` installs in a checkout.")


def _device(name: str | None) -> str:
    """The name of a device that works."""
    if name == "cpu" or not (name or _may_have_gpu()):
        return "cpu"
    if find_spec("torch") is None:
        raise ModelError(f'The device "{name}" needs torch. Install drsalign\'s `gpu` extra.')
    import torch

    try:
        device = torch.device(name or "cuda")
        # A GPU that torch has no kernels for is "available", and fails only when it is made to compute.
        torch.ones(1, device=device).add(1).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        if not name:
            return "cpu"
        raise ModelError(f'The device "{name}" cannot be used: {str(error).splitlines()[0]}') from None
    return "cpu" if device.type == "cpu" else str(device)


def _may_have_gpu() -> bool:
    hidden = environ.get("CUDA_VISIBLE_DEVICES") == ""
    return not hidden and any(Path(driver).exists() for driver in _GPU_DRIVERS) and find_spec("torch") is not None
