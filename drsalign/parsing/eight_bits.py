"""The weights as ONNX Runtime takes them: the adapters added into the encoder, and the large matrices in 8 bits.

A product in 8 bits rounds each row of its input to steps of that row's own size, so texts do not affect each other.
A few of an encoder's channels are fifty times the size of the rest, and would take all the steps. So each channel is
first multiplied by a *balance*, by which the matrix has been divided (Xiao et al. 2023, SmoothQuant).
"""

from collections.abc import Iterator

import numpy as np
from tqdm import tqdm

from drsalign.parsing.graphs import Graphs
from drsalign.parsing.pretrained import MATRICES
from drsalign.parsing.storage import Stored
from drsalign.parsing.tensor_files import Arrays, Floats

_MOST_STEPS = np.iinfo(np.int8).max


def prepare(model: Stored, graphs: Graphs) -> Arrays:
    """Every weight that the graphs name. The encoder is read a matrix at a time, to spare memory."""
    weights: Arrays = {}
    pretrained = model.settings.pretrained
    pretrained.file("model.safetensors")  # Fetching has a progress bar of its own.
    with tqdm(desc=f"Preparing {model.folder.name}", total=len(graphs.balances), unit="matrix", disable=None) as bar:
        for name, weight in _merged(model):
            product = name.removesuffix(".weight")
            if product in graphs.balances:
                balance = graphs.balances[product].astype(np.float32)
                weights[f"{product}.balance"] = balance
                weights[f"{product}.counts"], weights[f"{product}.steps"] = in_steps(weight / balance)
                bar.update()
            elif name == "encoder.pieces":
                weights[name] = weight.astype(np.float16)
            else:
                weights[name] = weight
    return {name: weights[name] for names in graphs.weights.values() for name in names}


def in_steps(matrix: Floats) -> tuple[np.ndarray, Floats]:
    """A matrix (outputs, inputs) as whole numbers of steps (inputs, outputs), and the size of each output's step.

    A processor without VNNI adds two neighbouring products in 16 bits, and clips what overflows. So the sum of two
    neighbours must fit a byte too. The product is then exact on every processor.
    """
    neighbours = matrix[:, 0:-1:2] + matrix[:, 1::2]
    largest = np.maximum(np.abs(matrix).max(1), np.abs(neighbours).max(1))
    steps = np.maximum(largest / _MOST_STEPS, np.finfo(np.float32).tiny)
    counts = np.rint(matrix / steps[:, None]).astype(np.int8)
    return np.ascontiguousarray(counts.T), steps


def _merged(model: Stored) -> Iterator[tuple[str, Floats]]:
    """The weights of the network after `Encoder.absorb_adapters`."""
    trained, settings = model.weights(), model.settings
    adapters = {}
    for part in MATRICES:
        downs, ups = trained.pop(f"encoder.down.{part}"), trained.pop(f"encoder.up.{part}")
        for layer, adapter in enumerate(zip(downs, ups, strict=True)):
            adapters[f"layers.{layer}.{part}.weight"] = adapter
    for name, weight in settings.pretrained.weights(settings.layers):
        if name in adapters:
            down, up = adapters[name]
            # In float64, the order in which a processor or its threads add up makes no difference to the rounding.
            weight += up.T.astype(np.float64) @ down.T
        yield f"encoder.{name}", weight
    yield from trained.items()
