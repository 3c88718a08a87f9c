"""Deriving the graphs that ONNX Runtime runs from the network's one definition, in torch."""

from collections.abc import Container, Mapping
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from onnxscript import ir, opset20
from torch import Tensor, nn
from tqdm import tqdm

from drsalign.parsing.backend import Array
from drsalign.parsing.graphs import INPUT, OUTPUT, Graphs
from drsalign.parsing.network import Network
from drsalign.parsing.parser import AnchoredParser
from drsalign.parsing.pretrained import MATRICES
from drsalign.parsing.products import TRANSLATIONS, EightBit
from drsalign.parsing.stages import STAGES, Known, Stage
from drsalign.parsing.torch_backend import Tensors, TorchBackend

_SAMPLE = (
    "Marta opened the window.",
    "Why didn't you tell me that the ferry leaves at 6:15?",
    "The council, which met in Leeds on 3 March, voted to spend $40 million on two new bridges.",
    "If every lamp is broken, we will have to read by the fire.",
    "Please hand her the blue folder.",
    "Bees find their way home by the angle of the sun, even when clouds hide it.",
    '"Nobody has lived here since 1987," said the old farmer, and he locked the gate.',
    "i think its way too expensive but my brother really wants one",
    "Prices rose 2.5% last year; wages did not.",
)
"""Shows how large each channel of the network tends to be, and what each stage reads."""
_SMALLEST_SHARE = 0.1
"""A channel that the sample hardly used is taken to be this part of a typical one."""
_FREE_SIZE = 2
"""torch takes a size below this to be fixed."""


def derive(network: Network, release: str) -> Graphs:
    """The graphs of every stage that the network has. The network is used up."""
    network.encoder.absorb_adapters()
    products = _products(network)
    inputs: dict[str, list[Tensor]] = {name: [] for name in products}
    for name, rows in inputs.items():
        network.get_submodule(name).register_forward_pre_hook(partial(_keep_input, rows))
    recorder = _Recorder(network)
    AnchoredParser(recorder, release).parse_chunk(_SAMPLE)

    balances = {}
    for name, after_gelu in products.items():
        outputs, width = attrgetter(f"{name}.weight")(network).shape
        network.set_submodule(name, EightBit(outputs, width, after_gelu))
        balances[name] = np.ones(width, np.float16) if after_gelu else _balance(torch.cat(inputs[name]))
    network.encoder.pieces = network.encoder.pieces.half()

    given = {*network.state_dict(), *(name for name, _ in network.encoder.named_buffers("encoder"))}
    stages, weights = {}, {}
    for name, example in tqdm(recorder.examples.items(), "Deriving graphs", unit="stage", disable=None):
        stages[name], weights[name] = _graph(_Module(network, STAGES[name]), example, recorder.results[name], given)
    return Graphs(stages, weights, balances)


def _products(network: Network) -> dict[str, bool]:
    """The linear layers that run in 8 bits, and whether each follows a GELU."""
    layers = range(len(network.encoder.layers))
    return {f"encoder.layers.{layer}.{part}": part == "narrow" for layer in layers for part in MATRICES}


def _keep_input(rows: list[Tensor], module: nn.Module, arguments: tuple[Tensor, ...]) -> None:
    rows.append(arguments[0])


def _balance(inputs: Tensor) -> NDArray[np.float16]:
    """The square root splits a channel's excess evenly between the input and the matrix."""
    sizes = inputs.square().mean(0).sqrt()
    return (sizes / sizes.median()).clamp(min=_SMALLEST_SHARE).rsqrt().half().numpy()


class _Recorder(TorchBackend):
    """Notes the names, types and shapes of what each stage reads, and the names of its results."""

    def __init__(self, network: Network) -> None:
        super().__init__(network)
        self.examples: dict[str, Known] = {}
        self.results: dict[str, list[str]] = {}

    @torch.no_grad()
    def run(self, stage: str, known: Mapping[str, Array]) -> Mapping[str, Array]:
        read = Tensors(known, self.device)
        results = STAGES[stage](self.network, read)
        self.examples[stage] = {
            name: tensor.new_zeros([max(size, _FREE_SIZE) for size in tensor.shape]) for name, tensor in read.items()
        }
        self.results[stage] = list(results)
        return results


class _Module(nn.Module):
    """A stage in the form that torch exports."""

    def __init__(self, network: Network, stage: Stage) -> None:
        super().__init__()
        self.network, self.stage = network, stage

    def forward(self, known: Known) -> Known:
        return self.stage(self.network, known)


def _graph(stage: _Module, example: Known, results: list[str], given: Container[str]) -> tuple[bytes, list[str]]:
    """The graph of a stage, and those of the `given` weights that it uses."""
    shapes = {name: [torch.export.Dim.AUTO] * tensor.ndim for name, tensor in example.items()}
    with torch.no_grad():
        program = torch.onnx.export(
            stage.eval(),
            kwargs={"known": example},
            dynamic_shapes={"known": shapes},
            custom_translation_table=TRANSLATIONS,
            opset_version=opset20.version,
            optimize=False,
            verbose=False,
        )
    assert program is not None
    graph: Any = program.model.graph

    # As inputs, the weights cannot be folded into constants while the graph is simplified.
    weights = [value for name, value in graph.initializers.items() if name.removeprefix("network.") in given]
    for value in weights:
        del graph.initializers[value.name]
        value.name, value.const_value = value.name.removeprefix("network."), None
        graph.inputs.append(value)
    program.optimize()
    for value, name in zip(graph.inputs, example, strict=False):
        value.name = INPUT + name
    for value, name in zip(graph.outputs, results, strict=True):
        value.name = OUTPUT + name
    for value in list(graph.inputs):
        if value in weights or not value.uses():
            graph.inputs.remove(value)
    weights = [value for value in weights if value.uses()]
    for value in weights:
        value.const_value = ir.ExternalTensor("given", 0, None, value.dtype, shape=value.shape, name=value.name)
        graph.register_initializer(value)
    _strip(graph)
    return ir.to_proto(program.model).SerializeToString(), [value.name for value in weights]


def _strip(graph: ir.Graph) -> None:
    """The exporter's notes hold paths of this machine, and are most of the file."""
    graph.metadata_props.clear()
    for value in (*graph.inputs, *graph.initializers.values()):
        value.metadata_props.clear()
    for node in graph:
        node.metadata_props.clear()
        for value in node.outputs:
            value.metadata_props.clear()
