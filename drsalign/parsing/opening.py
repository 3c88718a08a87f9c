"""A parser from an exported folder, on the back end that suits its device."""

from importlib.util import find_spec
from pathlib import Path

from drsalign.errors import ModelError
from drsalign.parsing import graphs, storage
from drsalign.parsing.parser import AnchoredParser


def open_exported(folder: Path, device: str) -> AnchoredParser:
    """`device` is one that is known to work."""
    model = storage.read(folder)
    if device == "cpu" and (derived := graphs.read_graphs(model)):
        from drsalign.parsing.onnx_backend import OnnxBackend

        return AnchoredParser(OnnxBackend(model, derived), model.release)
    if find_spec("torch") is None:
        raise ModelError(
            f"{folder} has no {storage.GRAPHS} for this drsalign, and without that it needs torch. Install drsalign's "
            f"`training` extra somewhere, and run `drsalign export {folder}` once to add the file."
        )
    from drsalign.parsing.torch_backend import backend_of

    return AnchoredParser(backend_of(model, device), model.release)
